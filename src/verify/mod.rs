//! Checks a trace step by step.
//!
//! A step is checked locally: only the constraints that it cites may be used, cut down to the
//! candidates alive just before it. Asking whether the whole grid implies the step would accept any
//! true removal whatever its reason, and under a false hypothesis would accept everything.
//!
//! `checker` takes each conclusion along one path:
//!
//! 1. It becomes a `goal` in the current `state`.
//! 2. `judge` tries the reason. Where that is not a list of constraints, `implied`, `reconstruct` or
//!    `deadly` works one out. `anchored` and `basics` find conclusions that are not printed either.
//! 3. A proof goes into the `kernel_copy` of the trace. A failure goes to `blame`, which says how bad it is,
//!    unless there are `doubts` about the state.
//! 4. The verdict joins the `findings`, and the conclusion is applied to the state, proved or not.

mod anchored;
mod basics;
mod blame;
mod checker;
mod claims;
mod culprit;
mod deadly;
mod doubts;
mod findings;
mod goal;
mod implied;
mod in_grid;
mod judge;
mod kernel_copy;
mod leftovers;
mod lemmas;
mod original;
mod reconstruct;
mod result;
mod shape;
mod solvers;
mod state;
#[cfg(test)]
mod tests;
mod twins;

pub(crate) use culprit::Culprit;
pub(crate) use result::Role;
pub use result::{CheckedStep, Fault, Outcome, StepVerdict, TraceVerdict, Verification};

use self::solvers::Solvers;
use crate::certify::Prover;
use crate::engine::ProveError;
use crate::trace::Trace;
use crate::trusted::grid::{Literal, Puzzle};

impl Prover {
    /// Checks every step of a trace, and goes on past a fault with its conclusions applied.
    ///
    /// Running out of time is not an error: the steps checked so far are returned.
    pub fn verify(&self, trace: &Trace) -> Result<Verification, ProveError> {
        let solvers = Solvers { engines: self.engines, deadline: self.deadline() };
        checker::check(trace, solvers, blame::MAX_MENDS)
    }

    /// Checks one step from a state. Both lists are separated by commas.
    ///
    /// ```
    /// use certoku::{Prover, Puzzle, StepVerdict};
    ///
    /// let state: Puzzle = "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1".parse()?;
    /// let cells = "r1c2,r3c2,r2c1,r2c3,r2c7,r2c9,r1c8,r3c8,r7c8,r9c8,r8c7,r8c9,r8c1,r8c3,r7c2,r9c2";
    /// let step = Prover::default().verify_step(&state, "r1c3<>7, r2c5<>3", cells)?;
    /// assert_eq!(step.verdict(), StepVerdict::Justified);
    ///
    /// // The removal is true, but these cells are not the reason for it.
    /// let step = Prover::default().verify_step(&state, "r1c3<>7", "r1c2,r3c2")?;
    /// assert_eq!(step.verdict(), StepVerdict::Unjustified);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn verify_step(
        &self,
        state: &Puzzle,
        conclusions: &str,
        support: &str,
    ) -> Result<CheckedStep, ProveError> {
        let geometry = state.geometry();
        let conclusions: Vec<Literal> =
            items(conclusions).map(|name| geometry.literal(name)).collect::<Result<_, _>>()?;
        let support = geometry.cited(items(support))?;
        if conclusions.is_empty() {
            return Err(ProveError::Input("the step has no conclusion".to_owned()));
        }
        let mut trace = Trace::new(state.clone());
        trace.push_step_citing("step", &conclusions, &support.constraints, &support.conditions);
        self.verify(&trace)?.entries.pop().ok_or(ProveError::TimedOut)
    }
}

fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').filter(|item| !item.trim().is_empty())
}
