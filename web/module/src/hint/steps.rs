//! Finds the simplest next step in a state. Nothing here is trusted: the step is verified afterwards.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use certoku::{Candidate, ConditionId, Exotic, ProveError, Prover, Puzzle, Refutation, Rules, Theory, Trace};
use itertools::Itertools;

use crate::board::{candidates, open_digits};

/// A longer whip tells a reader no more than a search does, and may take minutes to find.
const LONGEST_WHIP: usize = 12;

/// The digit is proved by then, so a hint should not wait long, or fail, for want of a minimal support.
const TIME_TO_SHORTEN: Duration = Duration::from_secs(3);

pub(super) struct Step {
    /// It starts from the state, and has just this step.
    pub(super) trace: Trace,
    pub(super) source: Source,
}

#[derive(Clone, Copy)]
pub(super) enum Source {
    Rule,
    Condition,
    Search,
}

/// The step, or why there is none.
pub(super) fn next(state: &Puzzle, prover: Prover) -> Result<Result<Step, &'static str>, ProveError> {
    let found = |source| move |trace| Step { trace, source };
    let simple = if state.geometry().conditions().is_empty() {
        by_rule(state, prover)?.map(found(Source::Rule))
    } else if let Some(trace) = by_houses(state, Rules::Totem, prover)? {
        Some(found(Source::Rule)(trace))
    } else if let Some(trace) = by_condition(state, prover)? {
        Some(found(Source::Condition)(trace))
    } else {
        by_houses(state, Rules::T0, prover)?.map(found(Source::Rule))
    };
    match simple {
        Some(step) => Ok(Ok(step)),
        None => Ok(by_search(state, prover)?.map(found(Source::Search))),
    }
}

fn by_rule(state: &Puzzle, prover: Prover) -> Result<Option<Trace>, ProveError> {
    let theory = Theory::new(Rules::Nrczt).with_max_length(LONGEST_WHIP).with(Exotic::SkLoop);
    let resolution = prover.solve_steps(state, theory, &[], 1)?;
    let has_step = resolution.verification().steps().next().is_some();
    Ok(has_step.then(|| resolution.trace().clone()))
}

/// The rule solver refuses conditions. What follows from the houses alone follows under them too.
fn by_houses(state: &Puzzle, rules: Rules, prover: Prover) -> Result<Option<Trace>, ProveError> {
    let houses =
        state.geometry().with_conditions(Vec::new()).map_err(|why| ProveError::Bug(why.to_string()))?;
    let mut plain = Puzzle::empty(Arc::new(houses));
    for (cell, _) in open_digits(state) {
        candidates((cell, plain.marks(cell) - state.marks(cell)))
            .try_for_each(|lacked| plain.remove(lacked))?;
    }
    let resolution = prover.solve_steps(&plain, rules, &[], 1)?;
    Ok(resolution.verification().steps().next().map(|step| {
        let mut trace = Trace::new(state.clone());
        trace.push_step(step.rule(), step.conclusions(), step.support());
        trace
    }))
}

/// Removes all that one condition rules out by itself. The smallest conditions go first.
fn by_condition(state: &Puzzle, prover: Prover) -> Result<Option<Trace>, ProveError> {
    let (geometry, open) = (state.geometry(), open_digits(state));
    let in_reach = geometry.condition_ids().zip(geometry.conditions()).map(|(id, condition)| {
        // A rule on the whole grid lists no cells.
        let reached =
            open.iter().filter(|(cell, _)| condition.cells().is_empty() || condition.cells().contains(cell));
        (id, reached.copied().flat_map(candidates).collect_vec())
    });
    for (id, tried) in in_reach.sorted_by_key(|(_, tried)| tried.len()) {
        let removals =
            ruled_out(state, id, &tried, prover)?.into_iter().map(Candidate::removed).collect_vec();
        if !removals.is_empty() {
            let mut trace = Trace::new(state.clone());
            trace.push_step_citing(&geometry.condition_name(id), &removals, &[], &[id]);
            return Ok(Some(trace));
        }
    }
    Ok(None)
}

fn ruled_out(
    state: &Puzzle,
    condition: ConditionId,
    tried: &[Candidate],
    prover: Prover,
) -> Result<Vec<Candidate>, ProveError> {
    let (mut possible, mut impossible) = (HashSet::new(), Vec::new());
    for &candidate in tried {
        if possible.contains(&candidate) {
            continue;
        }
        match prover.refute_citing(state, &[candidate.placed()], &[], &[condition])? {
            Refutation::Escape(escape) => possible.extend(escape.candidates().iter().copied()),
            _ => impossible.push(candidate),
        }
    }
    Ok(impossible)
}

/// Places a digit that every solution has, in a cell with as few candidates as can be.
fn by_search(state: &Puzzle, prover: Prover) -> Result<Result<Trace, &'static str>, ProveError> {
    let mut solutions = prover.certify(state)?.certificate().solutions().to_vec();
    let Some(first) = solutions.first().cloned() else {
        return Ok(Err("the puzzle has no solution, and “Check” shows what clashes"));
    };
    let open = open_digits(state).into_iter().filter(|(_, digits)| !digits.is_empty());
    for (cell, _) in open.sorted_by_key(|(_, digits)| digits.len()) {
        let placed = first.digit(cell).map(|digit| cell.with(digit).placed());
        let Some(placed) = placed.filter(|&placed| solutions.iter().all(|other| other.satisfies(placed)))
        else {
            continue;
        };
        match prover.refute(state, &[!placed])? {
            Refutation::Refuted(proved) => {
                let proved = match prover.with_timeout(TIME_TO_SHORTEN).explain(state, &[!placed], None) {
                    Ok(Refutation::Refuted(minimal)) => minimal,
                    Ok(_) | Err(ProveError::TimedOut) => proved,
                    Err(error) => return Err(error),
                };
                let (mut trace, proof) = (Trace::new(state.clone()), proved.certificate());
                trace.push_step_citing("search", &[placed], &proof.support(), &proof.cited_conditions());
                return Ok(Ok(trace));
            }
            Refutation::Solution(proved) => solutions.extend_from_slice(proved.certificate().solutions()),
            _ => {}
        }
    }
    Ok(Err(match solutions.len() {
        1 => "the grid is full",
        _ => "the puzzle has several solutions, and no further digit is the same in all of them",
    }))
}
