//! Gathers the answers to one chunk of inputs, as the bytes and counts that a run will write.

use super::exit::catching_panics;
use super::input::Item;
use super::terminal;
use crate::certify::Prover;
use crate::formats::puzzles::Record;
use crate::report::{Answer, Failure, Format, Place, Question, Report, Status, Style};

/// What the work on some inputs has to say.
pub(super) struct Output {
    pub(super) format: Format,
    pub(super) style: Style,
    /// Whole lines for standard output.
    pub(super) results: Vec<u8>,
    pub(super) errors: String,
    /// For standard error, where each is said once.
    pub(super) notes: Vec<String>,
    /// `None` unless certificates are wanted.
    pub(super) certificates: Option<Vec<u8>>,
    pub(super) is_compact: bool,
    /// `None` unless a page is wanted.
    pub(super) page: Option<Report>,
    pub(super) tally: Tally,
}

impl Output {
    /// Puts the question to a puzzle of the input, and passes on the reader's notes.
    pub(super) fn ask<'a, Q>(&mut self, question: &'a Q, prover: Prover, item: &'a Item<'_>) -> Answer<'a, Q>
    where
        Q: Question<Input = Record>,
    {
        self.pass_on_notes(item);
        match &item.record {
            Ok(record) => question.ask(prover, item.place(), record),
            Err(error) => question.unanswered(item.place(), error.clone()),
        }
    }

    /// The same for several puzzles. `tell` gets each with its answer, in order.
    pub(super) fn ask_each<'a, Q>(
        &mut self,
        question: &'a Q,
        prover: Prover,
        items: &'a [Item<'_>],
        tell: impl Fn(&mut Self, &Item<'_>, &Answer<'a, Q>),
    ) where
        Q: Question<Input = Record>,
    {
        let input =
            |item: &'a Item<'_>| (item.place(), item.record.as_ref().map_err(|error| error.clone().into()));
        self.answer_each(question, prover, items, input, |output, item, answer| {
            output.pass_on_notes(item);
            tell(output, item, answer);
        });
    }

    /// Asks about the items in batches. `input` gives each one's input, or why it has none. A panic costs one answer.
    pub(super) fn answer_each<'a, Q: Question, T>(
        &mut self,
        question: &'a Q,
        prover: Prover,
        mut items: &'a [T],
        input: impl Fn(&'a T) -> (Place<'a>, Result<&'a Q::Input, Failure>),
        tell: impl Fn(&mut Self, &'a T, &mut Answer<'a, Q>),
    ) {
        while let Some(first) = items.first() {
            let mut inputs = Vec::new();
            for (place, input) in
                items.iter().map(&input).map_while(|(place, input)| Some((place, input.ok()?)))
            {
                inputs.push((place, input));
                // Answers may be large, so a batch is no longer than the question asks for.
                if inputs.len() >= question.batch_size(prover, input) {
                    break;
                }
            }
            if let (place, Err(why)) = input(first) {
                self.guarded(|output| tell(output, first, &mut question.unanswered(place, why)));
            }
            let mut asked = items.iter().zip(&inputs);
            let _ = catching_panics(|| {
                question.ask_many(prover, &inputs, |mut answer| {
                    if let Some((item, _)) = asked.next() {
                        self.guarded(|output| tell(output, item, &mut answer));
                    }
                });
            });
            // Any that are left were in a batch that panicked.
            for (item, &(place, input)) in asked {
                self.guarded(|output| tell(output, item, &mut question.ask(prover, place, input)));
            }
            items = &items[inputs.len().max(1)..];
        }
    }

    #[inline]
    pub(super) fn pass_on_notes(&mut self, item: &Item<'_>) {
        if let Ok(record) = &item.record
            && !(record.notes.is_empty() && record.unread.is_empty())
        {
            self.notes.extend(item.notes());
            self.tally.with_unread += u64::from(!record.unread.is_empty());
        }
    }

    /// Does the work on one input. If it panics, that is the input's result.
    pub(super) fn guarded(&mut self, work: impl FnOnce(&mut Self)) {
        let whole_lines = self.results.len();
        if let Err(panic) = catching_panics(|| work(self)) {
            self.results.truncate(whole_lines);
            self.add_panic(&panic);
        }
    }

    /// Adds a note if the results are text.
    pub(super) fn note_beside_text(&mut self, note: &str) {
        self.notes.extend((self.format == Format::Text).then(|| note.to_owned()));
    }

    /// Prints, counts, saves and draws an answer.
    pub(super) fn add(&mut self, answer: &Answer<'_, impl Question>) {
        answer.write(self.format, self.style, &mut self.results);
        if let Some(page) = &mut self.page {
            answer.draw(page);
        }
        if let (Some(saved), Some(certificate)) = (&mut self.certificates, answer.certificate()) {
            let json = if self.is_compact { certificate.to_compact_json() } else { certificate.to_json() };
            saved.extend(json.as_bytes());
            saved.push(b'\n');
        }
        if let Some(complaint) = answer.complaint(self.format, self.style) {
            self.errors += &terminal::error_line(&format!("{}: {complaint}", answer.place()));
        }
        self.tally.add(answer.heading(), 1, answer.status());
    }

    fn add_panic(&mut self, panic: &Failure) {
        let place = Place::new("one input", None);
        self.errors += &terminal::error_line(&format!("{place}: {}", terminal::worded(&panic.message)));
        self.tally.add(panic.verdict(), 1, panic.status);
        self.page.iter_mut().for_each(|page| page.add_unanswered(place, panic));
    }
}

/// How many inputs got each verdict, and the worst status among them.
#[derive(Default)]
pub(super) struct Tally {
    pub(super) counts: Vec<(&'static str, u64)>,
    pub(super) status: Status,
    /// How many puzzles have something unread beside them.
    pub(super) with_unread: u64,
}

impl Tally {
    pub(super) fn add(&mut self, verdict: &'static str, count: u64, status: Status) {
        self.status = self.status.max(status);
        match self.counts.iter_mut().find(|(known, _)| *known == verdict) {
            Some((_, total)) => *total += count,
            None => self.counts.push((verdict, count)),
        }
    }

    pub(super) fn total(&self) -> u64 {
        self.counts.iter().map(|(_, count)| count).sum()
    }
}
