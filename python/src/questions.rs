//! Sets each question up as the command line does, and puts it.

use std::num::NonZeroUsize;
use std::sync::atomic::Ordering;

use certoku::report::{Certify, Check, Failure, Place, Question, Rate, Refute, Solve, Status, Verify};
use certoku::{
    Infer, Notation, Prover, ReadError, Record, Rules, Theory, TraceOptions, read_certificates,
    read_document, read_traces,
};
use pyo3::prelude::*;

use crate::answer::{Answer, Gallery};
use crate::errors::bad_option;
use crate::puzzle::{Puzzle, notes_on};
use crate::reader::Reader;
use crate::search::Search;
use crate::wording::{one_of, parse, parse_each};
use crate::worker::{briefly, interruptibly};

/// On a larger grid, even setting a search up may take more than a moment.
const LARGEST_HASTY_SIDE: usize = 9;

fn ask<Q: Question<Input = Record> + Send + 'static>(
    py: Python<'_>,
    question: Q,
    puzzle: &Puzzle,
    search: &Search,
    keep: fn(&certoku::report::Answer<'_, Q>, Vec<String>) -> Answer,
) -> PyResult<Answer> {
    let (puzzle, search) = (puzzle.clone(), *search);
    interruptibly(py, move |stop| {
        keep(&question.ask(search.prover(stop), puzzle.place(), &puzzle.record), notes_on(&puzzle.record))
    })
}

pub(crate) fn certify_question(count: Option<NonZeroUsize>, explain: bool, strict: bool) -> Certify {
    let mut question = Certify::default();
    (question.count, question.explain, question.strict) = (count, Some(explain), strict);
    question
}

#[pyfunction]
pub(crate) fn certify(
    py: Python<'_>,
    puzzle: &Puzzle,
    search: &Search,
    count: Option<NonZeroUsize>,
    explain: bool,
    strict: bool,
) -> PyResult<Answer> {
    let question = certify_question(count, explain, strict);
    // Starting a thread costs more than a typical proof, so a good puzzle is first tried without one.
    let geometry = puzzle.record.puzzle.geometry();
    let is_small = geometry.side() <= LARGEST_HASTY_SIDE && geometry.conditions().is_empty();
    if let Some(prover) = search.hasty_prover().filter(|_| is_small && puzzle.record.unread.is_empty()) {
        let kept = briefly(py, || {
            let undiagnosed = certify_question(count, false, strict);
            let answer = undiagnosed.ask(prover, puzzle.place(), &puzzle.record);
            (answer.status() == Status::Holds).then(|| Answer::told(&answer, notes_on(&puzzle.record)))
        })?;
        if let Some(kept) = kept {
            return Ok(kept);
        }
    }
    ask(py, question, puzzle, search, Answer::drawn)
}

#[pyfunction]
pub(crate) fn refute(
    py: Python<'_>,
    puzzle: &Puzzle,
    search: &Search,
    assume: Vec<String>,
    using: Option<Vec<String>>,
    explain: bool,
) -> PyResult<Answer> {
    if assume.is_empty() {
        return Err(bad_option("assume", "there is nothing to refute; give a literal such as r6c2=1"));
    }
    let mut question = Refute::new(parse_each("assume", &assume)?);
    (question.using, question.explain) = (using, explain);
    ask(py, question, puzzle, search, Answer::drawn)
}

/// The keywords of `solve`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct SolveKeywords {
    rules: Option<String>,
    exotics: Vec<String>,
    max_length: Option<usize>,
    trial: u8,
    assume: Vec<String>,
    steps: Option<usize>,
}

#[pyfunction]
pub(crate) fn solve(
    py: Python<'_>,
    puzzle: &Puzzle,
    search: &Search,
    keywords: SolveKeywords,
) -> PyResult<Answer> {
    let SolveKeywords { rules, exotics, max_length, trial, assume, steps } = keywords;
    let usual = if trial > 0 && max_length.is_none() { Rules::Totem } else { Rules::Nrczt };
    let rules = rules.map_or(Ok(usual), |name| parse("rules", &name))?;
    let theory = parse_each("with_", &exotics)?.into_iter().fold(Theory::new(rules), Theory::with);
    let theory = max_length.into_iter().fold(theory, Theory::with_max_length);
    if theory.max_length() != max_length {
        return Err(bad_option("max_length", format!("it has no effect on {rules}, which has no chains")));
    }
    if trial > 0 && rules == Rules::Pick {
        return Err(bad_option("trial", "it has no effect on pick, which goes as deep as it must"));
    }
    let mut question = steps.into_iter().fold(Solve::new(theory.with_trial(trial)), Solve::with_max_steps);
    question.assume = parse_each("assume", &assume)?;
    ask(py, question, puzzle, search, Answer::drawn)
}

#[pyfunction]
pub(crate) fn rate(
    py: Python<'_>,
    puzzle: &Puzzle,
    search: &Search,
    rating: Option<Vec<String>>,
    max_length: Option<usize>,
) -> PyResult<Answer> {
    let mut question = Rate::default();
    if let Some(names) = rating {
        question.ratings = parse_each("rating", &names)?;
    }
    question.max_length = max_length;
    ask(py, question, puzzle, search, Answer::told)
}

/// The keywords of `verify`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct TraceKeywords<'py> {
    start: Option<Bound<'py, Puzzle>>,
    notation: Option<String>,
    infer: Option<String>,
    after_basics: bool,
    ignore_prose: bool,
    strict: bool,
}

fn refusal(question: &impl Question, source: &str, error: ReadError) -> Answer {
    Answer::told(&question.unanswered(Place::new(source, error.line()), error), Vec::new())
}

/// An answer for each trace of the text.
#[pyfunction]
pub(crate) fn verify(
    py: Python<'_>,
    text: &[u8],
    source: String,
    reader: &Reader,
    search: &Search,
    keywords: TraceKeywords<'_>,
) -> PyResult<Vec<Answer>> {
    let mut options = TraceOptions::default();
    options.start = keywords.start.map(|start| start.get().record.puzzle.clone());
    options.notation =
        keywords.notation.map(|name| one_of("notation", &name, Notation::NAMED)).transpose()?;
    options.infer = keywords.infer.map(|name| one_of("infer", &name, Infer::NAMED)).transpose()?;
    (options.after_basics, options.ignore_prose) = (keywords.after_basics, keywords.ignore_prose);
    options.puzzles = reader.options.clone();
    let mut question = Verify::default();
    question.strict = keywords.strict;
    let (text, remove, search) = (text.to_vec(), reader.remove.clone(), *search);
    interruptibly(py, move |stop| {
        let text = match read_document(&text[..]) {
            Ok(text) => text,
            Err(error) => return vec![refusal(&question, &source, error)],
        };
        let traces = read_traces(&text, &options).take_while(|_| !stop.load(Ordering::Relaxed));
        let mut gallery = Gallery::default();
        let answers = traces.map(|trace| {
            let mut trace = match trace {
                Ok(trace) => trace,
                Err(error) => return refusal(&question, &source, error),
            };
            let place = Place::new(&source, Some(trace.line()));
            let answer = match remove.iter().try_for_each(|&candidate| trace.remove(candidate)) {
                Ok(()) => question.ask(search.prover(stop), place, &trace),
                Err(why) => question.unanswered(place, Failure::input(format!("remove=: {why}"))),
            };
            gallery.keep(&answer, Vec::new())
        });
        answers.collect()
    })
}

/// An answer for each certificate of the text. Any puzzles are matched with them in order.
#[pyfunction]
pub(crate) fn check(
    py: Python<'_>,
    text: &[u8],
    source: String,
    reader: &Reader,
    puzzles: Option<Vec<Bound<'_, Puzzle>>>,
    claim: Option<String>,
) -> PyResult<Vec<Answer>> {
    if puzzles.is_none() && !reader.remove.is_empty() {
        return Err(bad_option("remove", "it changes the expected puzzle, and none is given"));
    }
    let puzzles: Option<Vec<_>> = puzzles.map(|all| all.iter().map(|one| one.get().clone()).collect());
    let (text, mut question) = (text.to_vec(), Check::default());
    question.houses = reader.names_houses.then(|| reader.options.houses.clone());
    interruptibly(py, move |stop| {
        let (mut answers, mut expected) = (Vec::new(), puzzles.iter().flatten());
        let failed =
            |place: Place<'_>, why| Answer::told(&Check::default().unanswered(place, why), Vec::new());
        for stored in read_certificates(&text[..]).take_while(|_| !stop.load(Ordering::Relaxed)) {
            question.puzzle = expected.next().map(|puzzle| puzzle.record.puzzle.clone());
            answers.push(match stored {
                Ok((line, json)) => {
                    let answer = question.ask(Prover::default(), Place::new(&source, Some(line)), &json);
                    // A fault of the certificate itself is told before the lack of a puzzle.
                    if puzzles.is_some() && question.puzzle.is_none() && answer.failure().is_none() {
                        failed(answer.place(), Failure::rejected("there is no puzzle left for it"))
                    } else if let Some((wanted, proved)) = claim.as_ref().zip(answer.certificate())
                        && proved.claim().name() != wanted
                    {
                        let why = format!("it claims {:?}, and not {wanted:?}", proved.claim().name());
                        failed(answer.place(), Failure::rejected(why))
                    } else {
                        Answer::told(&answer, Vec::new())
                    }
                }
                Err(error) => refusal(&question, &source, error),
            });
        }
        if answers.is_empty() {
            return vec![failed(Place::new(&source, None), Failure::input("no certificate found"))];
        }
        let lacking =
            |puzzle: &Puzzle| failed(puzzle.place(), Failure::rejected("this puzzle has no certificate"));
        answers.extend(expected.map(lacking));
        answers
    })
}
