//! Gives hint after hint. Each is a trace of one step, verified on the state that the hints before it leave.

mod steps;

use std::cell::RefCell;
use std::num::NonZeroUsize;

use certoku::report::{Failure, Place, Question, Verify};
use certoku::{Literal, Outcome, ProveError, Prover, Puzzle, Record, TraceVerdict};
use itertools::Itertools;

use self::steps::{Source, Step};
use crate::board::numbering;
use crate::results::Results;

thread_local! {
    /// The hints so far for the latest puzzle, so that the next one costs a step and not all of them again.
    static GIVEN: RefCell<Vec<Hint>> = const { RefCell::new(Vec::new()) };
}

struct Hint {
    step: Step,
    conclusions: Vec<Literal>,
    outcome: Outcome,
    after: Puzzle,
}

pub(crate) fn give(record: &Record, number: NonZeroUsize, prover: Prover, results: &mut Results<'_>) {
    let (question, name) = (Verify::default(), format!("hint {number}"));
    let place = Place::new(&name, None);
    GIVEN.with_borrow_mut(|given| match nth(given, &record.puzzle, number.get(), prover) {
        Ok(Ok(hint)) => {
            results.remark = Some(in_words(hint, number.get(), record));
            results.has_next_hint = hint.outcome == Outcome::Open;
            results.add(&question, &question.ask(prover, place, &hint.step.trace));
        }
        Ok(Err(why)) => results.remark = Some(format!("There is no hint {number}: {why}.")),
        Err(error) => results.add(&question, &question.unanswered(place, Failure::from(error))),
    });
}

/// The hint, or why there is none.
fn nth<'a>(
    given: &'a mut Vec<Hint>,
    puzzle: &Puzzle,
    number: usize,
    prover: Prover,
) -> Result<Result<&'a Hint, &'static str>, ProveError> {
    if given.first().is_some_and(|first| first.step.trace.puzzle() != puzzle) {
        given.clear();
    }
    while given.len() < number {
        match steps::next(given.last().map_or(puzzle, |last| &last.after), prover)? {
            Ok(step) => given.push(verified(step, prover)?),
            Err(why) => return Ok(Err(why)),
        }
    }
    Ok(Ok(&given[number - 1]))
}

fn verified(step: Step, prover: Prover) -> Result<Hint, ProveError> {
    let checked = prover.verify(&step.trace)?;
    match checked.verdict() {
        TraceVerdict::Valid => {}
        TraceVerdict::Undecided => return Err(ProveError::TimedOut),
        other => return Err(ProveError::Bug(format!("a hint is {other}"))),
    }
    let conclusions = checked.steps().flat_map(|step| step.conclusions()).copied().collect_vec();
    if conclusions.is_empty() {
        return Err(ProveError::Bug("a hint concludes nothing".to_owned()));
    }
    // Only the conclusions are applied. What they rule out is left to the next hints, as in a puzzle.
    let mut after = step.trace.puzzle().clone();
    for &Literal { candidate, holds } in &conclusions {
        if holds { after.give(candidate) } else { after.remove(candidate) }?;
    }
    Ok(Hint { step, conclusions, outcome: checked.outcome(), after })
}

fn in_words(hint: &Hint, number: usize, record: &Record) -> String {
    const MOST_NAMED: usize = 6;
    let spelt = |&Literal { candidate, holds }: &Literal| {
        format!("{}{}{}", candidate.cell, if holds { '=' } else { '≠' }, record.symbol(candidate.digit))
    };
    let mut named = hint.conclusions.iter().take(MOST_NAMED).map(spelt).join(", ");
    if hint.conclusions.len() > MOST_NAMED {
        named += &format!(" and {} more", hint.conclusions.len() - MOST_NAMED);
    }
    let source = match hint.step.source {
        Source::Rule => "",
        Source::Condition => " One condition rules out each of those digits.",
        Source::Search => " No simpler step was found, so a search proved this digit.",
    };
    let ending = match hint.outcome {
        Outcome::Solved => " That solves the puzzle.",
        Outcome::Contradiction => " That is a contradiction, so the puzzle has no solution.",
        _ => "",
    };
    let symbols = numbering(record).map(|numbering| {
        format!(" This line has the input’s symbols. The step below has numbers: {numbering}.")
    });
    format!("Hint {number}: {named}.{source}{ending}{}", symbols.unwrap_or_default())
}
