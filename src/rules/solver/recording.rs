//! Runs the solver with its journal on, and makes a trace of what it did.

use super::{Solver, Status};
use crate::deadline::Deadline;
use crate::rules::board::Board;
use crate::rules::journal::Limit;
use crate::rules::theory::Theory;
use crate::trace::{Ending, Event, Trace};
use crate::trusted::grid::{Grid, Literal, Puzzle};

/// A recorded run of the solver. Nothing in it has been verified.
pub(crate) struct Run {
    pub(crate) trace: Trace,
    pub(crate) status: Status,
    pub(crate) state: Puzzle,
    /// What stopped the run before its rules were used up.
    pub(crate) limit: Option<Limit>,
    /// Whether it ends because it has as many steps as were wanted.
    pub(crate) has_steps_wanted: bool,
}

impl Solver {
    /// Records the theory's first `wanted` steps, or all of them. A trial counts as one step.
    pub(crate) fn solve(
        puzzle: &Puzzle,
        assumptions: &[Literal],
        theory: Theory,
        wanted: Option<usize>,
        deadline: Deadline,
    ) -> Run {
        Self::record(puzzle, assumptions, deadline, |solver| {
            solver.journal.wanted = wanted;
            solver.foresee(puzzle, theory)?;
            solver.run(theory)
        })
    }

    /// Records what `work` does to the puzzle. The assumptions must lie in the grid.
    pub(crate) fn record(
        puzzle: &Puzzle,
        assumptions: &[Literal],
        deadline: Deadline,
        work: impl FnOnce(&mut Self) -> Result<Status, Limit>,
    ) -> Run {
        let mut solver = Self::new(puzzle, deadline);
        assumptions.iter().for_each(|&literal| solver.assume(literal));
        solver.journal.is_on = true;
        let limit = work(&mut solver).err();
        let has_steps_wanted = solver.drop_unwanted_steps(puzzle, assumptions);
        let (status, state) = (solver.status(), solver.state());
        let Self { board, mut journal, .. } = solver;
        let ending = match status {
            Status::Solved => Ending::Solved(Grid::from_puzzle(&state)),
            Status::Contradiction => {
                Ending::Contradiction(board.empty().map(|variable| board.incidence.constraint(variable)))
            }
            Status::Open => {
                // A grid above the first step is read as a later start, with its naked singles placed.
                if !journal.entries.is_empty() || (limit.is_none() && !has_steps_wanted) {
                    journal.record(|| Event::Printed(state.clone()));
                }
                Ending::Open(Some(board.undecided_cells()))
            }
        };
        journal.record(|| Event::Claim(ending));
        let (assumptions, entries) = (assumptions.to_vec(), journal.entries);
        let trace = Trace { assumptions, entries, ..Trace::new(puzzle.clone()) };
        Run { trace, status, state, limit: limit.filter(|_| !has_steps_wanted), has_steps_wanted }
    }

    /// Fails if the trace is too long, or has the steps that are wanted.
    pub(super) fn check_journal(&self) -> Result<(), Limit> {
        let has_enough = self.nesting == 0 && self.journal.end_of_wanted().is_some();
        if has_enough { Err(Limit::Steps) } else { self.journal.check() }
    }

    /// Singles are placed many at a time, so a run may overshoot. Returns whether it had the steps wanted.
    fn drop_unwanted_steps(&mut self, puzzle: &Puzzle, assumptions: &[Literal]) -> bool {
        let Some(end) = self.journal.end_of_wanted() else { return false };
        self.journal.entries.truncate(end);
        self.board = Board::new(puzzle);
        let concluded = self.journal.outermost().flat_map(|(_, event)| match event {
            Event::Step(step) => step.conclusions().collect(),
            Event::Retract { conclusion, .. } => vec![*conclusion],
            _ => Vec::new(),
        });
        assumptions.iter().copied().chain(concluded).for_each(|literal| self.board.assert(literal));
        true
    }
}
