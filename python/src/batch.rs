//! Certifies a collection, with one answer for each item.

use std::borrow::Cow;
use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};

use certoku::report::{self, Certify, Failure, Place, Question, Status};
use certoku::{Prover, Record};
use pyo3::exceptions::PyBaseException;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::answer::{Answer, Gallery};
use crate::errors::{Unreadable, panicked};
use crate::puzzle::{Puzzle, notes_on};
use crate::questions::certify_question;
use crate::reader::{Given, Reader};
use crate::search::Search;
use crate::worker::interruptibly;

/// The `source` of an item that comes from no file. Its `line` is its position, counted from 1.
const ARGUMENT: &str = "argument";

/// How many items are read at a time. The question may ask for smaller batches.
const CHUNK: usize = 1024;

enum Item {
    Given(Given),
    Read(Puzzle),
    Refused(Box<Unreadable>),
}

/// An item's place, and its puzzle or the reason that it has none.
type Input<'a> = (Place<'a>, Result<Cow<'a, Record>, Failure>);

impl Item {
    /// Takes a `Puzzle`, a `ReadError`, or what a reader takes.
    fn from_python(item: &Bound<'_, PyAny>) -> PyResult<Self> {
        if item.is_instance_of::<PyBaseException>() {
            let (reason, source, line) = item.getattr("args")?.extract()?;
            Ok(Self::Refused(Box::new(Unreadable { source, line, reason })))
        } else if let Ok(puzzle) = item.cast_exact::<Puzzle>() {
            Ok(Self::Read(puzzle.get().clone()))
        } else {
            Given::from_python(item).map(Self::Given)
        }
    }

    fn read(&self, reader: &Reader, position: usize) -> Input<'_> {
        match self {
            Self::Given(given) => {
                let record = match catch_unwind(AssertUnwindSafe(|| reader.only_record(given, ARGUMENT))) {
                    Ok(record) => record.map(Cow::Owned).map_err(|why| Failure::input(why.reason)),
                    Err(panic) => Err(panicked(&*panic)),
                };
                (Place::new(ARGUMENT, Some(position)), record)
            }
            Self::Read(puzzle) => (puzzle.place(), Ok(Cow::Borrowed(&puzzle.record))),
            Self::Refused(why) => (Place::new(&why.source, why.line), Err(Failure::input(&why.reason))),
        }
    }
}

struct Run {
    question: Certify,
    prover: Prover,
    answers: Vec<Answer>,
    keeper: Keeper,
}

impl Run {
    /// Answers the readable inputs together, so that a bad row does not break up a batch.
    fn answer(&mut self, inputs: &[Input<'_>], stop: &AtomicBool) {
        let Self { question, prover, answers, keeper } = self;
        let readable: Vec<_> =
            inputs.iter().filter_map(|(place, record)| Some((*place, record.as_deref().ok()?))).collect();
        let mut found = Vec::with_capacity(readable.len());
        while let Some(&(_, first)) = readable.get(found.len()).filter(|_| !stop.load(Ordering::Relaxed)) {
            let end = readable.len().min(found.len() + question.batch_size(*prover, first).max(1));
            let batch = &readable[found.len()..end];
            let _ = catch_unwind(AssertUnwindSafe(|| {
                question.ask_many(*prover, batch, |answer| {
                    found.push(keeper.keep(&answer, readable[found.len()].1));
                });
            }));
            // Any that are left were in a batch that panicked, which must cost only the puzzle to blame.
            for &(place, record) in &readable[found.len()..end] {
                let ask = || keeper.keep(&question.ask(*prover, place, record), record);
                found.push(catch_unwind(AssertUnwindSafe(ask)).unwrap_or_else(|panic| {
                    Answer::told(&question.unanswered(place, panicked(&*panic)), Vec::new())
                }));
            }
        }
        let mut found = found.into_iter();
        answers.extend(inputs.iter().map_while(|(place, record)| match record {
            Ok(_) => found.next(),
            Err(why) => Some(Answer::told(&question.unanswered(*place, why.clone()), Vec::new())),
        }));
    }
}

/// Keeps more than the fields and the certificate only where there is more to tell.
#[derive(Default)]
struct Keeper {
    is_explaining: bool,
    gallery: Gallery,
    scratch: Vec<u8>,
}

impl Keeper {
    fn keep(&mut self, answer: &report::Answer<'_, Certify>, record: &Record) -> Answer {
        let may_have_more = self.is_explaining || record.claimed_solution.is_some();
        if (may_have_more && answer.status() != Status::Holds) || !record.unread.is_empty() {
            self.gallery.keep(answer, notes_on(record))
        } else if !record.notes.is_empty() || answer.failure().is_some() {
            Answer::told(answer, notes_on(record))
        } else {
            Answer::brief(answer, &mut self.scratch)
        }
    }
}

/// Wraps each answer. The cycle collector is paused, or it would walk the growing list again and again.
fn wrapped<'py>(answers: Vec<Answer>, wrap: &Bound<'py, PyAny>) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let collector = wrap.py().import("gc")?;
    let was_enabled = collector.call_method0("isenabled")?.is_truthy()?;
    collector.call_method0("disable")?;
    let results = answers.into_iter().map(|answer| wrap.call1((answer,))).collect();
    if was_enabled {
        collector.call_method0("enable")?;
    }
    results
}

/// The results that `wrap` makes of the answers, in order, and each different note once.
#[pyfunction]
pub(crate) fn certify_many<'py>(
    items: &Bound<'_, PyList>,
    reader: &Reader,
    search: &Search,
    count: Option<NonZeroUsize>,
    explain: bool,
    strict: bool,
    wrap: &Bound<'py, PyAny>,
) -> PyResult<(Vec<Bound<'py, PyAny>>, Vec<String>)> {
    let (py, reader, search) = (items.py(), reader.clone(), *search);
    let items = items.iter().map(|item| Item::from_python(&item)).collect::<PyResult<Vec<_>>>()?;
    let (answers, notes) = interruptibly(py, move |stop| {
        let (question, answers) = (certify_question(count, explain, strict), Vec::with_capacity(items.len()));
        let keeper = Keeper { is_explaining: explain, ..Keeper::default() };
        let mut run = Run { question, prover: search.prover(stop), answers, keeper };
        let (mut inputs, mut positions) = (Vec::new(), 1..);
        for chunk in items.chunks(CHUNK).take_while(|_| !stop.load(Ordering::Relaxed)) {
            inputs.clear();
            inputs.extend(chunk.iter().zip(&mut positions).map(|(item, at)| item.read(&reader, at)));
            run.answer(&inputs, stop);
        }
        // A puzzle that was read before has had its warnings.
        let fresh = run.answers.iter().zip(&items).filter(|(_, item)| matches!(item, Item::Given(_)));
        let mut said = HashSet::new();
        let notes = fresh.flat_map(|(answer, _)| answer.notes()).filter(|note| said.insert(note.clone()));
        let notes = notes.collect();
        (run.answers, notes)
    })?;
    Ok((wrapped(answers, wrap)?, notes))
}
