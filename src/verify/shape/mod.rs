//! Notes the ways in which a step is not the pattern that it names. Soundness is decided elsewhere.

mod chains;
mod sets;
#[cfg(test)]
mod tests;

use super::in_grid;
use crate::position::Position;
use crate::trace::{Pattern, Step};
use crate::trusted::grid::Candidate;

/// `Err` says how the step departs from its pattern.
type Conformity = Result<(), String>;

/// `position` is the state just before the step. Each independent check gives its first flaw.
pub(super) fn notes(position: &Position, step: &Step) -> Vec<String> {
    let Some(pattern) = &step.pattern else { return Vec::new() };
    let checks = match *pattern {
        _ if !in_grid::pattern(pattern, position.geometry()) => {
            vec![Err("its pattern lies outside the grid".to_owned())]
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
    if holds { Ok(()) } else { Err(flaw()) }
}

/// Fails on the first of `offenders`.
fn forbid<T>(mut offenders: impl Iterator<Item = T>, flaw: impl FnOnce(T) -> String) -> Conformity {
    offenders.next().map_or(Ok(()), |offender| Err(flaw(offender)))
}

/// The candidates that the step removes.
fn targets(step: &Step) -> impl Iterator<Item = Candidate> + Clone {
    step.conclusions().filter(|literal| !literal.holds).map(|literal| literal.candidate)
}

fn targets_are_alive(position: &Position, step: &Step) -> Conformity {
    let dead = targets(step).filter(|&target| !position.is_alive(target));
    forbid(dead, |target| format!("it removes {target}, which is already gone"))
}
