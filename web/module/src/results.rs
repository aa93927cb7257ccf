//! Gathers answers, and sends them to the page now and then. What was sent outlasts a worker that is stopped.

use std::mem::take;
use std::time::Duration;

use certoku::report::{Answer, Format, Question, Status, Style};
use certoku::{Certificate, Report};
use itertools::Itertools;
use serde::Serialize;
use web_time::Instant;

use crate::board::Board;
use crate::guess::Reading;
use crate::host::{self, Reply};
use crate::request::{Kind, Request};
use crate::settings::wording;

/// The first answers of a collection are each sent at once, in case the next one takes for ever.
const SENT_ONE_BY_ONE: usize = 16;
const LEAST_PAUSE: Duration = Duration::from_millis(250);
/// A full report is megabytes, so the pause is this many times what the last sending took.
const PAUSE_PER_SENDING: u32 = 10;

/// All the results so far. Only `more` leaves out what was sent before.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Update<'a> {
    kind: Kind,
    cautions: &'a [String],
    remark: Option<&'a str>,
    /// Whether a hint can follow this one.
    has_next_hint: bool,
    tally: &'a [Count],
    board: Option<&'a Board>,
    report: Option<String>,
    /// Whether it takes the place of all earlier updates.
    is_first: bool,
    more: Files,
}

#[derive(Serialize)]
struct Count {
    verdict: &'static str,
    /// The class by which a report colours it.
    tone: &'static str,
    count: usize,
}

/// Whole lines, for every result. A report shows only so many.
#[derive(Default, Serialize)]
struct Files {
    notes: String,
    text: String,
    csv: String,
    certificates: String,
}

pub(crate) struct Results<'a> {
    request: &'a Request,
    reading: &'a Reading,
    pub(crate) is_single: bool,
    /// What the reader should know of the answer, beyond what its report says.
    pub(crate) remark: Option<String>,
    pub(crate) has_next_hint: bool,
    /// The grid of a single puzzle, from which to choose a candidate.
    pub(crate) board: Option<Board>,
    pub(crate) report: Report,
    tally: Vec<Count>,
    unsent: Files,
    has_sent: bool,
    next_sending: Instant,
}

impl<'a> Results<'a> {
    pub(crate) fn new(request: &'a Request, reading: &'a Reading) -> Self {
        Self {
            request,
            reading,
            is_single: true,
            remark: None,
            has_next_hint: false,
            board: None,
            report: Report::new().with_style(style(true)),
            tally: Vec::new(),
            unsent: Files::default(),
            has_sent: false,
            next_sending: Instant::now(),
        }
    }

    /// Empty results for the same request, which take the place of these once they are sent.
    pub(crate) fn afresh(&self) -> Self {
        Self::new(self.request, self.reading)
    }

    /// Something that the reader of the input has to say.
    pub(crate) fn note(&mut self, place: &str, words: &str) {
        self.unsent.notes += &format!("{place}: {words}").split_whitespace().join(" ");
        self.unsent.notes.push('\n');
    }

    pub(crate) fn add<Q: Question>(&mut self, question: &Q, answer: &Answer<'_, Q>) {
        let style = style(self.is_single);
        self.unsent.text += &answer.render(Format::Text, style);
        if let Some(complaint) = answer.complaint(Format::Text, style) {
            self.unsent.text += &format!("{}: {complaint}\n", answer.place());
        }
        if !self.is_single {
            if self.tally.is_empty() {
                self.unsent.csv = question.columns().chain(question.condition_columns()).join(",") + "\n";
            }
            self.unsent.csv += &answer.render(Format::Csv, style);
        }
        if let Some(certificate) = answer.certificate().filter(|_| self.reading.kind != Kind::Certificate) {
            self.keep(certificate);
        }
        answer.draw(&mut self.report);
        self.count(answer.verdict(), answer.status());
        let total: usize = self.tally.iter().map(|count| count.count).sum();
        if !self.is_single && (total <= SENT_ONE_BY_ONE || Instant::now() >= self.next_sending) {
            self.send();
        }
    }

    fn keep(&mut self, certificate: &Certificate) {
        let json = if self.is_single { certificate.to_json() } else { certificate.to_compact_json() };
        self.unsent.certificates.extend([&json, "\n"]);
    }

    fn count(&mut self, verdict: &'static str, status: Status) {
        let tone = match status {
            Status::Holds => "holds",
            Status::Undecided => "open",
            _ => "fails",
        };
        match self.tally.iter_mut().find(|count| (count.verdict, count.tone) == (verdict, tone)) {
            Some(count) => count.count += 1,
            None => self.tally.push(Count { verdict, tone, count: 1 }),
        }
    }

    pub(crate) fn send(&mut self) {
        let started = Instant::now();
        host::send(&Reply::Update(Update {
            kind: self.reading.kind,
            cautions: &self.reading.cautions,
            remark: self.remark.as_deref(),
            has_next_hint: self.has_next_hint,
            tally: &self.tally,
            board: self.board.as_ref(),
            report: (!self.tally.is_empty()).then(|| self.report.to_html()),
            is_first: !self.has_sent,
            more: take(&mut self.unsent),
        }));
        self.has_sent = true;
        self.next_sending = Instant::now() + LEAST_PAUSE.max(PAUSE_PER_SENDING * started.elapsed());
    }

    pub(crate) fn finish(mut self) {
        self.send();
    }
}

fn style(alone: bool) -> Style {
    let mut style = Style::default();
    (style.alone, style.condition_columns, style.wording) = (alone, true, wording);
    style
}
