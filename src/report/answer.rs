//! A question, and the record of its answer for one input.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::sync::Arc;

use serde::Serialize;

use super::fields::{Format, Parts, Place, csv_row};
use super::html::Report;
use super::kept;
use super::status::{Failure, Status, Verdict};
use super::style::Style;
use crate::certify::Prover;
use crate::formats::original::Original;
use crate::formats::puzzles::Record;
use crate::trusted::kernel::Certificate;
use crate::trusted::text::{safe, write_json};

/// A command with its settings. Only this crate can implement it.
#[expect(private_bounds, reason = "how a question is answered is no part of the interface")]
pub trait Question: Describe<<Self as Question>::Input> + Sized {
    /// What it is put to.
    type Input: ?Sized;

    /// The names of its columns in CSV.
    fn columns(&self) -> impl Iterator<Item = &'static str>;

    /// The columns that follow those if [`Style::condition_columns`] is set.
    fn condition_columns(&self) -> impl Iterator<Item = &'static str> {
        std::iter::once("conditions")
    }

    /// Every word that [`Answer::verdict`] may give.
    fn verdicts(&self) -> impl Iterator<Item = &'static str> {
        Self::VERDICTS.split(',').chain(["unreadable", Verdict::UNDECIDED.0])
    }

    /// Puts it to one input. A time-out or any other failure is an answer too.
    fn ask<'a>(&'a self, prover: Prover, place: Place<'a>, input: &'a Self::Input) -> Answer<'a, Self> {
        Answer::new(self, prover, place, Some(input), self.examine(prover, input))
    }

    /// Puts it to several inputs, and gives `take` each answer in their order. Certifying, checking, minimizing
    /// and generating are several times faster so, and may show other solutions of a puzzle that has many.
    fn ask_many<'a>(
        &'a self,
        prover: Prover,
        inputs: &[(Place<'a>, &'a Self::Input)],
        mut take: impl FnMut(Answer<'a, Self>),
    ) {
        let (bare, mut inputs): (Vec<_>, _) =
            (inputs.iter().map(|&(_, input)| input).collect(), inputs.iter());
        self.examine_many(prover, &bare, |found| {
            if let Some(&(place, input)) = inputs.next() {
                take(Answer::new(self, prover, place, Some(input), found));
            }
        });
    }

    /// How many inputs like this one are best given to [`ask_many`](Self::ask_many) at a time.
    fn batch_size(&self, _: Prover, _: &Self::Input) -> usize {
        1
    }

    /// The record of an input to which it could not be put, such as one that cannot be read.
    fn unanswered<'a>(&'a self, place: Place<'a>, why: impl Into<Failure>) -> Answer<'a, Self> {
        Answer::new(self, Prover::default(), place, None, Err(why.into()))
    }
}

/// What each question has to supply. `I` is its input.
pub(crate) trait Describe<I: ?Sized = Record> {
    type Findings;

    /// Its own, with commas between them.
    const VERDICTS: &str;

    fn examine(&self, prover: Prover, input: &I) -> Result<Self::Findings, Failure>;

    /// Gives `take` the result for each input, in order.
    fn examine_many(&self, prover: Prover, inputs: &[&I], take: impl FnMut(Result<Self::Findings, Failure>)) {
        inputs.iter().map(|input| self.examine(prover, input)).for_each(take);
    }

    fn verdict(&self, found: &Self::Findings) -> Verdict;

    /// Appends whole lines.
    fn text(&self, case: Case<'_, Self::Findings, I>, out: &mut Vec<u8>) -> io::Result<()>;

    /// The record from which both JSON and CSV are made.
    fn fields<'a>(&'a self, parts: Parts<'a, Self::Findings, I>) -> impl Serialize;

    /// How the answer counts among many, where there is more to it than its verdict.
    fn tally(&self, found: &Self::Findings) -> Verdict {
        self.verdict(found)
    }

    /// What a summary counts besides the verdicts: a name, and the place in its order and the text of its value.
    fn values(&self, _: &Self::Findings) -> Vec<(&'static str, usize, String)> {
        Vec::new()
    }

    /// Whether its text is a file of puzzles or traces, in which a failure has no place.
    fn text_is_data(&self) -> bool {
        false
    }

    /// JSON in a format of its own, in place of the fields.
    fn own_json(_: &Self::Findings) -> Option<String> {
        None
    }

    fn complaint(&self, _: &Self::Findings, _: Format) -> Option<String> {
        None
    }

    fn certificate(_: &Self::Findings) -> Option<&Certificate> {
        None
    }

    fn draw(&self, _: Case<'_, Self::Findings, I>, _: &mut Report) {}
}

/// An input that got an answer, with all that is needed to tell of it.
pub(crate) struct Case<'a, F, I: ?Sized = Record> {
    pub(super) place: Place<'a>,
    pub(super) input: &'a I,
    pub(super) found: &'a F,
    pub(super) prover: Prover,
    pub(super) style: Style,
    verdict: Verdict,
}

impl<F, I: ?Sized> Case<'_, F, I> {
    pub(super) fn verdict(&self) -> impl Display {
        self.style.verdict(self.verdict)
    }

    /// Appends `file:line: verdict`. It spares each line of a collection the machinery of formatting.
    pub(super) fn write_heading(&self, out: &mut Vec<u8>) -> io::Result<()> {
        if self.style.colour {
            return write!(out, "{}: {}", self.place, self.verdict());
        }
        out.extend_from_slice(safe(self.place.source).as_bytes());
        if let Some(line) = self.place.line {
            out.push(b':');
            out.extend_from_slice(itoa::Buffer::new().format(line).as_bytes());
        }
        out.extend_from_slice(b": ");
        out.write_all(self.verdict.0.as_bytes())
    }
}

/// The record of what a [`Question`] found out about one input, or of why it found nothing.
pub struct Answer<'a, Q: Question> {
    pub(super) question: &'a Q,
    pub(super) prover: Prover,
    pub(super) place: Place<'a>,
    pub(super) input: Option<&'a Q::Input>,
    pub(super) found: Result<Q::Findings, Failure>,
    original: Option<&'a Arc<Original>>,
}

impl<'a, Q: Question> Answer<'a, Q> {
    #[inline]
    pub(super) fn new(
        question: &'a Q,
        prover: Prover,
        place: Place<'a>,
        input: Option<&'a Q::Input>,
        found: Result<Q::Findings, Failure>,
    ) -> Self {
        Self { question, prover, place, input, found, original: None }
    }

    /// Copies the original's [kept](Original::kept) values into the result: in JSON under `kept`, and in CSV as the last columns.
    pub fn keep(&mut self, original: &'a Arc<Original>) {
        self.original = Some(original);
    }

    #[cfg(feature = "cli")]
    pub(crate) fn original(&self) -> Option<&'a Arc<Original>> {
        self.original
    }

    #[cfg(feature = "cli")]
    pub(crate) fn values(&self) -> Vec<(&'static str, usize, String)> {
        self.found.as_ref().map(|found| self.question.values(found)).unwrap_or_default()
    }

    /// Where the input stands.
    pub fn place(&self) -> Place<'a> {
        self.place
    }

    /// The word for the result, as in the field `verdict`.
    pub fn verdict(&self) -> &'static str {
        self.judge(Q::verdict).0
    }

    /// The word under which a summary counts it. Only a rating's differs from its verdict.
    pub fn heading(&self) -> &'static str {
        self.judge(Q::tally).0
    }

    /// What the result means. The command line's exit code follows from it.
    pub fn status(&self) -> Status {
        self.judge(Q::tally).1
    }

    /// Why the input got no answer, if it got none.
    pub fn failure(&self) -> Option<&Failure> {
        self.found.as_ref().err()
    }

    /// The checked evidence, if there is any to keep.
    pub fn certificate(&self) -> Option<&Certificate> {
        Q::certificate(self.found.as_ref().ok()?)
    }

    /// What the user must be told beside the result in this format, as on standard error.
    pub fn complaint(&self, format: Format, style: Style) -> Option<String> {
        match &self.found {
            Ok(found) => self.question.complaint(found, format),
            Err(failure) => Some(style.word(&failure.message)),
        }
    }

    /// The result in whole lines. Text that is a file of puzzles or traces has no line for a failure.
    pub fn render(&self, format: Format, style: Style) -> String {
        let mut out = Vec::new();
        self.write(format, style, &mut out);
        String::from_utf8_lossy(&out).into_owned()
    }

    /// Appends what [`render`](Self::render) returns.
    pub fn write(&self, format: Format, style: Style, out: &mut Vec<u8>) {
        let Self { question, place, input, .. } = *self;
        let (start, kept) = (out.len(), self.original.into_iter().flat_map(|original| original.kept()));
        if format == Format::Text {
            // Writing to memory cannot fail.
            let _ = match self.case(style) {
                Some(case) => question.text(case, out),
                None if question.text_is_data() => Ok(()),
                None => writeln!(out, "{place}: {}", style.verdict(self.judge(Q::verdict))),
            };
            if self.original.is_some() && !question.text_is_data() {
                kept::add_to_text(kept, start, out);
            }
            return;
        }
        let (found, error) = (self.found.as_ref().ok(), self.failure().map(|why| style.word(&why.message)));
        let (verdict, error) = (self.verdict(), error.as_deref());
        let fields = question.fields(Parts { place, input, found, verdict, error, format, style });
        if format == Format::Csv {
            let more = question.condition_columns().filter(|_| style.condition_columns);
            return csv_row(
                &fields,
                question.columns().chain(more),
                kept.map(|(_, value)| kept::plain(value)),
                out,
            );
        }
        match found.and_then(Q::own_json) {
            Some(json) => out.extend(json.bytes()),
            None => write_json(&fields, out),
        }
        kept::add_to_json(kept, out);
        out.push(b'\n');
    }

    /// Adds it to a page. Certifying, refuting, verifying and solving have pictures; of the other
    /// questions only a failure is added.
    pub fn draw(&self, page: &mut Report) {
        if let Some(case) = self.case(Style::default()) {
            self.question.draw(case, page);
        } else if let Some(failure) = self.failure() {
            page.add_unanswered(self.place, failure);
        }
    }

    fn judge(&self, judge: impl FnOnce(&Q, &Q::Findings) -> Verdict) -> Verdict {
        match &self.found {
            Ok(found) => judge(self.question, found),
            Err(failure) => Verdict(failure.verdict(), failure.status),
        }
    }

    fn case(&self, style: Style) -> Option<Case<'_, Q::Findings, Q::Input>> {
        let (input, found) = (self.input?, self.found.as_ref().ok()?);
        let verdict = self.question.verdict(found);
        Some(Case { place: self.place, input, found, prover: self.prover, style, verdict })
    }
}

impl<Q: Question> fmt::Debug for Answer<'_, Q> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Answer({}: {})", self.place, self.verdict())
    }
}
