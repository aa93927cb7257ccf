//! Notes the ways in which a step is not the pattern that it names. Soundness is decided elsewhere.

mod chains;
mod sets;
#[cfg(test)]
mod tests;

use super::culprit::{Culprit, Objection};
use super::in_grid;
use crate::position::Position;
use crate::trace::{Pattern, Step};
use crate::trusted::grid::Candidate;

/// `Err` says how the step departs from its pattern.
type Conformity = Result<(), Objection>;

/// `position` is the state just before the step. Each independent check gives its first flaw.
pub(super) fn notes(position: &Position, step: &Step) -> Vec<Objection> {
    let Some(pattern) = &step.pattern else { return Vec::new() };
    let checks = match *pattern {
        _ if !in_grid::pattern(pattern, position.geometry()) => {
            vec![Err(Objection::new("its pattern lies outside the grid", []))]
        }
        Pattern::Chain(ref chain) => chains::check(position, chain, step).into(),
        Pattern::Subset { hidden, size, house, ref cells, digits } => {
            sets::Subset { hidden, size, house, cells, digits }.check(position, step).into()
        }
        Pattern::Fish { finned, size, ref bases, ref covers } => {
            sets::Fish { finned, size, bases, covers }.check(position, step).into()
        }
        Pattern::SkLoop { .. } | Pattern::Tridagon { .. } => vec![targets_are_alive(position, step)],
    };
    checks.into_iter().filter_map(Result::err).collect()
}

fn require(holds: bool, flaw: impl FnOnce() -> String) -> Conformity {
    if holds { Ok(()) } else { Err(Objection::new(flaw(), [])) }
}

/// Fails on the first of `offenders`.
fn forbid<T>(mut offenders: impl Iterator<Item = T>, flaw: impl FnOnce(T) -> String) -> Conformity {
    offenders.next().map_or(Ok(()), |offender| Err(Objection::new(flaw(offender), [])))
}

/// The same, and points at them all.
fn forbid_as(
    culprit: fn(Candidate) -> Culprit,
    offenders: impl Iterator<Item = Candidate>,
    flaw: impl FnOnce(Candidate) -> String,
) -> Conformity {
    let mut offenders = offenders.peekable();
    let Some(&first) = offenders.peek() else { return Ok(()) };
    Err(Objection::new(flaw(first), offenders.map(culprit)))
}

/// Says where a flaw lies, if there is one.
fn at<I: IntoIterator<Item = Culprit>>(found: Conformity, culprits: impl FnOnce() -> I) -> Conformity {
    found.map_err(|objection| Objection::new(objection.words, culprits()))
}

/// Fails in the words of the first that does, and points at the flaws of all.
fn every(checks: impl Iterator<Item = Conformity>) -> Conformity {
    let merged = checks.filter_map(Result::err).reduce(|mut first, later| {
        first.culprits.extend(later.culprits);
        first
    });
    merged.map_or(Ok(()), Err)
}

/// The candidates that the step removes.
fn targets(step: &Step) -> impl Iterator<Item = Candidate> + Clone {
    step.conclusions().filter(|literal| !literal.holds).map(|literal| literal.candidate)
}

fn targets_are_alive(position: &Position, step: &Step) -> Conformity {
    let dead = targets(step).filter(|&target| !position.is_alive(target));
    forbid_as(Culprit::Gone, dead, |target| format!("it removes {target}, which is already gone"))
}
