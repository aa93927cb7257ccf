//! Gathers the answers to one chunk of inputs, as the bytes and counts that a run will write.

use std::sync::Arc;

use itertools::Itertools;

use super::exit::catching_panics;
use super::input::Item;
use super::options::BatchArgs;
use super::terminal;
use crate::certify::Prover;
use crate::formats::original::Original;
use crate::formats::puzzles::Record;
use crate::report::{Answer, Failure, Format, Place, Question, Report, Status, Style};
use crate::trusted::text::safe;

/// What `--only` takes besides the verdicts.
pub(super) const PASSED: &str = "passed";
pub(super) const FAILED: &str = "failed";

/// What the work on some inputs has to say.
pub(super) struct Output<'run> {
    /// `None` if the puzzles are copied in place of their results.
    pub(super) format: Option<Format>,
    pub(super) args: &'run BatchArgs,
    /// The puzzles for that copy, each with whether it is chosen.
    pub(super) originals: Vec<(Arc<Original>, bool)>,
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

impl Output<'_> {
    /// Puts the question to a puzzle of the input, and passes on the reader's notes.
    pub(super) fn ask<'a, Q>(&mut self, question: &'a Q, prover: Prover, item: &'a Item<'_>) -> Answer<'a, Q>
    where
        Q: Question<Input = Record>,
    {
        let mut answer = match &item.record {
            Ok(record) => question.ask(prover, item.place(), record),
            Err(error) => question.unanswered(item.place(), error.clone()),
        };
        self.introduce(item, &mut answer);
        answer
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
            output.introduce(item, answer);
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

    /// Passes on the reader's notes, and gives the answer what is kept of its puzzle.
    #[inline]
    pub(super) fn introduce<'a>(&mut self, item: &'a Item<'_>, answer: &mut Answer<'a, impl Question>) {
        if let Some(original) = item.original() {
            answer.keep(original);
            let missing = original.kept().filter(|(_, value)| value.is_none() && item.record.is_ok());
            self.notes.extend(missing.map(|(name, _)| {
                format!("{}: --keep {name}: a puzzle has no such column or key", item.source)
            }));
        }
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
        self.notes.extend((self.format == Some(Format::Text)).then(|| note.to_owned()));
    }

    /// Prints, counts, saves and draws an answer.
    pub(super) fn add(&mut self, answer: &Answer<'_, impl Question>) {
        let word = if answer.status() == Status::Holds { PASSED } else { FAILED };
        let is_chosen =
            self.args.only.is_empty() || self.args.only.iter().any(|it| it == word || it == answer.verdict());
        let mut complaint = answer.complaint(self.format.unwrap_or(Format::Json), self.style);
        match self.format {
            Some(format) if self.args.stream => self.add_as_one_line(answer, format, complaint.take()),
            Some(format) if is_chosen => answer.write(format, self.style, &mut self.results),
            Some(_) => {}
            None => self.copy(answer, is_chosen),
        }
        if let Some(page) = &mut self.page {
            answer.draw(page);
        }
        if let (Some(saved), Some(certificate)) = (&mut self.certificates, answer.certificate()) {
            let json = if self.is_compact { certificate.to_compact_json() } else { certificate.to_json() };
            saved.extend(json.as_bytes());
            saved.push(b'\n');
        }
        if let Some(complaint) = complaint {
            self.errors += &terminal::error_line(&format!("{}: {complaint}", answer.place()));
        }
        self.tally.add(answer.heading(), 1, answer.status());
        answer.values().into_iter().for_each(|value| self.tally.add_value(value, 1));
    }

    /// The reader of a stream may never look at standard error, and would block the run once that is full.
    fn add_as_one_line(
        &mut self,
        answer: &Answer<'_, impl Question>,
        format: Format,
        complaint: Option<String>,
    ) {
        let mut result = answer.render(format, self.style);
        if format == Format::Text {
            if result.is_empty() {
                result = format!("{}: {}", answer.place(), answer.verdict());
            }
            let complaint = complaint.iter().flat_map(|complaint| complaint.lines()).map(safe);
            result = result.lines().map(|line| line.trim().into()).chain(complaint).join(" | ") + "\n";
        }
        self.results.extend(result.bytes());
    }

    fn copy(&mut self, answer: &Answer<'_, impl Question>, is_chosen: bool) {
        let is_lost = is_chosen
            && answer.place().line.is_some()
            && !answer.original().is_some_and(|it| it.stands_alone());
        if is_lost {
            let why = "--format input cannot cut this puzzle out of its file; --format csv gives its cells";
            self.errors += &terminal::error_line(&format!("{}: {why}", answer.place()));
            self.tally.status = self.tally.status.max(Status::BadInput);
        }
        self.originals.extend(answer.original().map(|original| (Arc::clone(original), is_chosen)));
    }

    fn add_panic(&mut self, panic: &Failure) {
        let place = Place::new("one input", None);
        let message = terminal::worded(&panic.message);
        self.errors += &terminal::error_line(&format!("{place}: {message}"));
        if self.args.stream {
            self.results.extend(
                format!("{}\n", serde_json::json!({"verdict": panic.verdict(), "error": message})).bytes(),
            );
        }
        self.tally.add(panic.verdict(), 1, panic.status);
        self.page.iter_mut().for_each(|page| page.add_unanswered(place, panic));
    }
}

/// A rating, the place of a value in its order, and that value.
type Value = (&'static str, usize, String);

/// How many inputs got each verdict, and the worst status among them.
#[derive(Default)]
pub(super) struct Tally {
    pub(super) counts: Vec<(&'static str, u64)>,
    pub(super) status: Status,
    /// How many puzzles have something unread beside them.
    pub(super) with_unread: u64,
    /// How often each rating has each value, in the order in which they first came.
    pub(super) values: Vec<(Value, u64)>,
}

impl Tally {
    pub(super) fn add(&mut self, verdict: &'static str, count: u64, status: Status) {
        self.status = self.status.max(status);
        match self.counts.iter_mut().find(|(known, _)| *known == verdict) {
            Some((_, total)) => *total += count,
            None => self.counts.push((verdict, count)),
        }
    }

    pub(super) fn add_value(&mut self, value: Value, count: u64) {
        match self.values.iter_mut().find(|(known, _)| *known == value) {
            Some((_, total)) => *total += count,
            None => self.values.push((value, count)),
        }
    }

    /// One line for each rating, such as `  W  0: 12, 3: 1`.
    pub(super) fn lines_of_values(&self) -> String {
        let line = |name: &str| {
            let own = self.values.iter().filter(|((own, ..), _)| *own == name).sorted();
            format!(
                "  {name:<9} {}\n",
                own.map(|((.., value), count)| format!("{value}: {count}")).join(", ")
            )
        };
        self.values.iter().map(|((name, ..), _)| *name).unique().map(line).collect()
    }

    pub(super) fn total(&self) -> u64 {
        self.counts.iter().map(|(_, count)| count).sum()
    }
}
