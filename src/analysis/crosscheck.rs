//! Sets the rule solver against the SAT solvers, step by step and on the whole puzzle.

use super::conditions::require_houses_only;
use super::solve::{objection, outcome};
use crate::certify::{Prover, solutions};
use crate::deadline::Deadline;
use crate::engine::{Engines, ProveError};
use crate::rules::{Rules, Run, Solver, Status, Theory};
use crate::trace::{Event, Trace};
use crate::trusted::grid::{Literal, Puzzle};
use crate::trusted::kernel::{Certificate, Claim};
use crate::verify::{Outcome, TraceVerdict};

/// How the rule solver and the engines compare on one puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Crosscheck {
    /// What every engine certifies about the puzzle's solutions.
    pub claim: Claim,
    /// Where the rule solver says that its steps lead.
    pub outcome: Outcome,
    /// How many steps its trace has, retractions included.
    pub steps: usize,
    /// How many hypotheses it says lead to a contradiction.
    pub contradictions: usize,
    /// The first point on which they differ. It shows a bug in certoku.
    pub disagreement: Option<Disagreement>,
}

/// A point on which the rule solver and an engine differ.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Disagreement {
    /// Who says what.
    pub message: String,
    /// The puzzle and the solver's steps, as far as the one in question.
    pub trace: Trace,
}

impl Prover {
    /// Runs the rule solver, and checks all that it says with every engine, whichever are chosen.
    ///
    /// If any of them runs out of time, the answer is [`ProveError::TimedOut`].
    ///
    /// ```
    /// use certoku::{Outcome, Prover, Rules};
    ///
    /// let check = Prover::default().crosscheck(&"1..4.4..2..3.3.1".parse()?, Rules::Pick)?;
    /// assert_eq!(check.outcome, Outcome::Solved);
    /// assert!(check.disagreement.is_none());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn crosscheck(&self, puzzle: &Puzzle, theory: impl Into<Theory>) -> Result<Crosscheck, ProveError> {
        require_houses_only(puzzle.geometry())?;
        let (theory, deadline) = (theory.into(), self.deadline());
        let run = Solver::solve(puzzle, &[], theory, None, deadline);
        compare(&run, theory.rules() == Rules::Pick, deadline)
    }
}

/// `is_complete` says that the rules get stuck only where there are several solutions.
pub(super) fn compare(run: &Run, is_complete: bool, deadline: Deadline) -> Result<Crosscheck, ProveError> {
    if let Some(limit) = run.limit {
        return Err(limit.into());
    }
    let certificate = ask_every_engine(run.trace.puzzle(), &[], 2, deadline)?;
    let mut difference = check_steps(run, deadline)?;
    if difference.is_none() {
        difference = check_contradictions(&run.trace, deadline)?;
    }
    let difference = difference.or_else(|| Some((None, check_ending(run, is_complete, &certificate)?)));
    let disagreement = difference.map(|(entry, message)| {
        let mut trace = run.trace.clone();
        trace.entries.truncate(entry.map_or(usize::MAX, |entry| entry + 1));
        Disagreement { message, trace }
    });
    let count = |is_counted: fn(&Event) -> bool| {
        run.trace.entries.iter().filter(|entry| is_counted(&entry.event)).count()
    };
    Ok(Crosscheck {
        claim: certificate.claim(),
        outcome: outcome(run.status),
        steps: count(|event| matches!(event, Event::Step(_) | Event::Retract { .. })),
        contradictions: count(|event| matches!(event, Event::Retract { .. })),
        disagreement,
    })
}

/// The index of the entry in question, if there is one, and what is wrong.
type Difference = (Option<usize>, String);

fn ask_every_engine(
    puzzle: &Puzzle,
    assumptions: &[Literal],
    limit: usize,
    deadline: Deadline,
) -> Result<Certificate, ProveError> {
    let proved = solutions(Engines::All, puzzle, assumptions, limit, deadline)?;
    if proved.engines() != Engines::All.for_grid(puzzle.geometry())? {
        return Err(ProveError::TimedOut);
    }
    Ok(proved.into_certificate())
}

fn check_steps(run: &Run, deadline: Deadline) -> Result<Option<Difference>, ProveError> {
    for &engine in Engines::All.for_grid(run.trace.puzzle().geometry())? {
        let verifier = Prover::default().with_engines(Engines::Only(engine)).until(deadline);
        let verification = verifier.verify(&run.trace)?;
        if verification.verdict() == TraceVerdict::Undecided {
            return Err(ProveError::TimedOut);
        }
        let misnamed = || {
            let (index, step) =
                verification.entries.iter().enumerate().find(|(_, step)| !step.notes().is_empty())?;
            let why = format!("step {}, {}, has a note: {}", index + 1, step.rule(), step.notes()[0]);
            Some((Some(index), why))
        };
        if let Some((entry, why)) = objection(&verification, run.status).or_else(misnamed) {
            return Ok(Some((entry, format!("with {engine}, {why}"))));
        }
    }
    Ok(None)
}

/// Refutes each retracted hypothesis again, with those around it, from the puzzle alone.
pub(super) fn check_contradictions(
    trace: &Trace,
    deadline: Deadline,
) -> Result<Option<Difference>, ProveError> {
    let mut hypotheses = Vec::new();
    for (index, entry) in trace.entries.iter().enumerate() {
        match entry.event {
            Event::Suppose(hypothesis) => hypotheses.push(hypothesis),
            Event::Retract { conclusion, .. } => {
                if let Some(solution) =
                    ask_every_engine(trace.puzzle(), &hypotheses, 1, deadline)?.solutions().first()
                {
                    let message =
                        format!("{} is said to lead to a contradiction, but {solution} has it", !conclusion);
                    return Ok(Some((Some(index), message)));
                }
                hypotheses.pop();
            }
            _ => {}
        }
    }
    Ok(None)
}

pub(super) fn check_ending(run: &Run, is_complete: bool, certificate: &Certificate) -> Option<String> {
    let claim = certificate.claim();
    let fits = match run.status {
        Status::Solved => claim == Claim::Unique,
        Status::Contradiction => claim == Claim::Unsolvable,
        Status::Open => !is_complete || certificate.solutions().len() > 1,
    };
    if !fits {
        return Some(format!(
            "the solver's outcome is {}, but the puzzle is certified {}",
            outcome(run.status),
            claim.name()
        ));
    }
    certificate.solutions().iter().find_map(|solution| {
        let lost = solution.candidates().find(|&candidate| !run.state.allows(candidate))?;
        Some(format!("the solver removes {lost}, which is in the solution {solution}"))
    })
}
