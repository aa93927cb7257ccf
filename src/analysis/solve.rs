//! Solves by rules, and has the verifier check the trace.

use super::conditions::require_houses_only;
use crate::certify::{Prover, require_inside};
use crate::deadline::Deadline;
use crate::engine::ProveError;
use crate::rules::{Limit, Run, Solver, Status, Theory};
use crate::trace::Trace;
use crate::trusted::grid::{Candidate, Literal, Puzzle};
use crate::verify::{Outcome, TraceVerdict, Verification};

/// A run of the rule solver whose trace is valid.
#[derive(Clone, Debug)]
pub struct Resolution {
    trace: Trace,
    verification: Verification,
    state: Puzzle,
    limit: Option<Limit>,
    is_stopped: bool,
}

impl Resolution {
    /// Where the steps lead.
    pub fn outcome(&self) -> Outcome {
        self.verification.outcome()
    }

    /// The steps.
    pub fn trace(&self) -> &Trace {
        &self.trace
    }

    /// The steps in SudoRules notation. [`Trace::to_json`] gives the JSON trace format.
    pub fn to_sudorules(&self) -> String {
        self.trace.to_sudorules()
    }

    /// The verifier's report on them, with its certificate.
    pub fn verification(&self) -> &Verification {
        &self.verification
    }

    /// The state reached, as pencil marks.
    pub fn state(&self) -> &Puzzle {
        &self.state
    }

    /// What stopped the solver while rules might still have applied. `None` with an open outcome
    /// means that the rules are stuck, unless [`Self::is_stopped`].
    pub fn limit(&self) -> Option<Limit> {
        self.limit
    }

    /// Whether the grid is open only because [`Prover::solve_steps`] was asked for no more steps.
    pub fn is_stopped(&self) -> bool {
        self.is_stopped
    }
}

impl Prover {
    /// Applies the rules to the puzzle and the assumptions, simplest first, and verifies the trace.
    ///
    /// If the search runs out of time, the steps so far are returned: see [`Resolution::limit`].
    /// Verifying them has a time-out of its own.
    ///
    /// ```
    /// use certoku::{Outcome, Prover, Puzzle, Rules};
    ///
    /// let puzzle: Puzzle = "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1".parse()?;
    /// let resolution = Prover::default().solve(&puzzle, Rules::Nrczt, &["r6c2=1".parse()?])?;
    /// assert_eq!(resolution.outcome(), Outcome::Contradiction);
    /// assert_eq!(resolution.verification().longest_chain(), Some(7));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve(
        &self,
        puzzle: &Puzzle,
        theory: impl Into<Theory>,
        assumptions: &[Literal],
    ) -> Result<Resolution, ProveError> {
        self.solve_up_to(puzzle, theory.into(), assumptions, None)
    }

    /// The first `count` steps of what [`Self::solve`] gives. One step is a hint. A whole trial counts as one.
    ///
    /// ```
    /// use certoku::{Prover, Rules};
    ///
    /// let hint = Prover::default().solve_steps(&"1..4.4..2..3.3.1".parse()?, Rules::Nrczt, &[], 1)?;
    /// assert!(hint.is_stopped());
    /// assert_eq!(hint.verification().steps().count(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_steps(
        &self,
        puzzle: &Puzzle,
        theory: impl Into<Theory>,
        assumptions: &[Literal],
        count: usize,
    ) -> Result<Resolution, ProveError> {
        self.solve_up_to(puzzle, theory.into(), assumptions, Some(count))
    }

    pub(crate) fn solve_up_to(
        &self,
        puzzle: &Puzzle,
        theory: Theory,
        assumptions: &[Literal],
        steps: Option<usize>,
    ) -> Result<Resolution, ProveError> {
        require_houses_only(puzzle.geometry())?;
        require_inside(puzzle, assumptions)?;
        self.vouch_for(Solver::solve(puzzle, assumptions, theory, steps, self.deadline()))
    }

    fn vouch_for(&self, run: Run) -> Result<Resolution, ProveError> {
        let Run { trace, status, state, limit, has_steps_wanted } = run;
        let verification = self.verify(&trace)?;
        if verification.verdict() == TraceVerdict::Undecided {
            return Err(ProveError::TimedOut);
        } else if let Some((_, objection)) = objection(&verification, status) {
            return Err(ProveError::Bug(format!("the rule solver's trace is rejected: {objection}")));
        }
        let is_open = status == Status::Open;
        Ok(Resolution {
            trace,
            verification,
            state,
            limit: limit.filter(|_| is_open),
            is_stopped: has_steps_wanted && is_open,
        })
    }
}

/// Asks where the rules lead on one puzzle once some candidates are placed.
pub(super) struct Trials<'a> {
    pub(super) prover: &'a Prover,
    pub(super) puzzle: &'a Puzzle,
    pub(super) theory: Theory,
    pub(super) deadline: Deadline,
}

impl Trials<'_> {
    /// The verified outcome of a whole run.
    pub(super) fn outcome(&self, placed: &[Candidate]) -> Result<Outcome, ProveError> {
        let assumptions: Vec<_> = placed.iter().map(|candidate| candidate.placed()).collect();
        let run = Solver::solve(self.puzzle, &assumptions, self.theory, None, self.deadline);
        match run.limit {
            Some(limit) => Err(limit.into()),
            None => Ok(self.prover.until(self.deadline).vouch_for(run)?.outcome()),
        }
    }

    /// Whether the run has this ending. A yes rests on a verified trace.
    pub(super) fn reaches(&self, ending: Outcome, placed: &[Candidate]) -> Result<bool, ProveError> {
        let mut solver = Solver::new(self.puzzle, self.deadline);
        solver.foresee(self.puzzle, self.theory)?;
        placed.iter().for_each(|candidate| solver.assume(candidate.placed()));
        Ok(solver.might_finish(self.theory)? && self.outcome(placed)? == ending)
    }
}

/// What the verifier holds against a run, and the index of the entry that it is about.
pub(super) fn objection(verification: &Verification, status: Status) -> Option<(Option<usize>, String)> {
    let unsound = verification.entries.iter().enumerate().find(|(_, entry)| !entry.verdict().is_sound());
    if let Some((index, step)) = unsound {
        let why = step.fault().map_or("", |fault| &fault.message);
        return Some((
            Some(index),
            format!("step {}, {}, is {}: {why}", index + 1, step.rule(), step.verdict()),
        ));
    }
    let (said, found) = (outcome(status), verification.outcome());
    (said != found).then(|| (None, format!("the solver's outcome is {said}, and the verifier's is {found}")))
}

pub(super) fn outcome(status: Status) -> Outcome {
    match status {
        Status::Solved => Outcome::Solved,
        Status::Contradiction => Outcome::Contradiction,
        Status::Open => Outcome::Open,
    }
}
