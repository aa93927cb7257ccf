//! Tells a false step from an unjustified or an assumed one, and gathers the evidence against it.

use itertools::Itertools;

use super::findings::Findings;
use super::goal::{Goal, Premises, Reconstruction};
use super::result::{Fault, StepVerdict};
use super::solvers::Solvers;
use super::state::State;
use crate::certify::CounterExample;
use crate::deadline::Deadline;
use crate::encode::Query;
use crate::engine::{self, Answer, ProveError};
use crate::message::{Message, message};
use crate::trusted::grid::{Candidate, Cited, Grid, Literal};

/// A mend is a courtesy. One early slip can bring hundreds of faults, and only the first few get one.
pub(super) const MAX_MENDS: usize = 8;

/// Records that `model` satisfies the premises and escapes the goal.
pub(super) fn escaped(
    findings: &mut Findings,
    goal: &Goal<'_>,
    premises: &Premises,
    model: &[Candidate],
) -> Result<(), ProveError> {
    findings.current.support.extend(&premises.constraints);
    findings.current.conditions.extend(&premises.conditions);
    let escape = goal.with_query(premises, |query| {
        CounterExample::check(goal.state.position(), &goal.negated(), query, model)
    })?;
    let escaped =
        Cited { constraints: premises.constraints.clone(), conditions: premises.conditions.clone() };
    unproved(
        findings,
        goal,
        Fault { escape: Some(escape), escaped, ..Fault::new(shortfall(goal, premises)) },
    )?;
    if let Some(deadline) = findings.time_to_mend(goal.solvers.deadline) {
        match goal.with_query(premises, |query| mend(goal, query, &findings.mend(), deadline)) {
            Ok(Some(more)) => findings.extend_mend(more),
            Ok(None) | Err(ProveError::TimedOut) => {}
            Err(other) => return Err(other),
        }
    }
    Ok(())
}

/// How the premises fall short of the goal.
fn shortfall(goal: &Goal<'_>, premises: &Premises) -> Message {
    let claimed = goal.literals.iter().unique().join(" or ");
    let what = if let Some(relation) = premises.unproved.first() {
        format!("it cites the relation {}, which no earlier step proves", relation.iter().join(" or "))
    } else if goal.literals.is_empty() {
        let geometry = goal.state.position().geometry();
        let names = geometry.cited_names(&premises.constraints, &premises.conditions);
        format!("there is no contradiction in {}", names.join(", "))
    } else if premises.reconstruction == Reconstruction::NotFound {
        format!("{claimed} does not follow from any pattern that fits the named technique")
    } else {
        format!("{claimed} does not follow from what the step cites")
    };
    match &premises.flaw {
        Some(flaw) => message![what, "; ", flaw.clone()],
        None => what.into(),
    }
}

/// The fewest further constraints and conditions found that prove the goal, beyond those that mend earlier goals.
fn mend(
    goal: &Goal<'_>,
    query: Query<'_>,
    earlier: &Cited,
    deadline: Deadline,
) -> Result<Option<Cited>, ProveError> {
    let constraints = query.constraints.iter().chain(&earlier.constraints).copied().unique().collect_vec();
    let conditions = query.conditions.iter().chain(&earlier.conditions).copied().unique().collect_vec();
    let query = Query { constraints: &constraints, conditions: &conditions, ..query };
    let all = goal.state.position().geometry().all_cited();
    let Some(extra) = engine::small_cited(query, &all, deadline)? else { return Ok(None) };
    let constraints = query.constraints.iter().chain(&extra.constraints).copied().collect_vec();
    let conditions = [query.conditions, &extra.conditions].concat();
    let mended = Query { constraints: &constraints, conditions: &conditions, ..query };
    match engine::answer_quickly(mended, deadline)? {
        Answer::Refuted(proof) => goal.confirm(mended, &proof).map(|()| Some(extra)),
        Answer::Model(_) => Err(ProveError::Bug("varisat's core does not mend the step".to_owned())),
    }
}

/// Records a goal that is not proved: as false if a solution contradicts it, else as unjustified.
pub(super) fn unproved(findings: &mut Findings, goal: &Goal<'_>, mut fault: Fault) -> Result<(), ProveError> {
    if findings.current.verdict == StepVerdict::False {
        return Ok(());
    }
    fault.conclusion = goal.literals.iter().copied().exactly_one().ok();
    match solution_with(goal.state, goal.solvers, &goal.negated()) {
        Err(ProveError::TimedOut) => {
            fault.append("; time ran out before it was known whether a solution contradicts it");
        }
        other => fault.solution = other?,
    }
    findings
        .fail(if fault.solution.is_some() { StepVerdict::False } else { StepVerdict::Unjustified }, fault);
    Ok(())
}

/// Records a goal whose support could not be found, though it may have one.
pub(super) fn not_found(findings: &mut Findings, goal: &Goal<'_>, why: &str) -> Result<(), ProveError> {
    match goal.literals {
        [] => bare(findings, goal.state, goal.solvers, None, why),
        [_] => bare(findings, goal.state, goal.solvers, Some(goal.literals), why),
        _ => bare(findings, goal.state, goal.solvers, Some(&[]), why),
    }
}

/// Records conclusions that come with no reason: as false if they contradict every solution
/// of a solvable state, else as assumed. `None` is a bare contradiction, which contradicts every solution.
pub(super) fn bare(
    findings: &mut Findings,
    state: &State,
    solvers: Solvers,
    conclusions: Option<&[Literal]>,
    why: &str,
) -> Result<(), ProveError> {
    findings.fail(StepVerdict::Assumed, Fault::new(why));
    let agreeing = conclusions.map(|conclusions| solution_with(state, solvers, conclusions)).transpose()?;
    if agreeing.flatten().is_none()
        && let Some(solution) = solution_with(state, solvers, &[])?
    {
        let conclusion =
            conclusions.into_iter().flatten().copied().find(|&literal| !solution.satisfies(literal));
        let fault = Fault::new(format!("{why}, and no solution agrees with it"));
        findings.fail(StepVerdict::False, Fault { conclusion, solution: Some(solution), ..fault });
    }
    Ok(())
}

/// A checked solution of the state in which the literals hold, or a checked proof of none.
fn solution_with(state: &State, solvers: Solvers, literals: &[Literal]) -> Result<Option<Grid>, ProveError> {
    Ok(solvers.solutions(&state.position().to_puzzle(), literals, 1)?.solutions().first().cloned())
}
