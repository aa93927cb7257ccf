//! Pick: attempts at a pivot cell, kept on a stack, with a backward move at each dead end.
//!
//! A *path* only reaches a completion. This gives a *solution*: it finds a path first, and then
//! proves every attempt that leaves the path wrong, so no step rests on a guess.

use itertools::Itertools;

use super::trial::Hypothesis;
use super::{Solver, Status};
use crate::rules::incidence::{CandidateId, Variable};
use crate::rules::journal::Limit;
use crate::rules::singles::Singles;
use crate::trusted::grid::Grid;

/// How many cells are weighed as the next pivot, and the most candidates that one may have.
const WEIGHED_CELLS: usize = 96;
const WEIGHED_CANDIDATES: u32 = 4;

/// The share of the work under an attempt that is taken to be left after each single it gives.
const WORK_LEFT_BY_A_SINGLE: f64 = 0.88;

impl Solver {
    /// Solves the grid or refutes it. With several completions, it stops at a pivot that they differ in.
    pub(super) fn pick(&mut self) -> Result<(), Limit> {
        // The first completion met, sorted.
        let mut path: Vec<CandidateId> = Vec::new();
        while let Some(attempt) = self.attempts().into_iter().find(|one| path.binary_search(one).is_err()) {
            match self.prove_wrong(attempt)? {
                None => self.place_singles(Singles::All),
                Some(completion) if path.is_empty() => path = completion,
                Some(_) => break,
            }
            self.check_journal()?;
        }
        Ok(())
    }

    /// Looks for a path, with `choose(n)` saying which of `n` attempts to make. Gives up after
    /// `max_moves` attempts and backward moves.
    pub(crate) fn find_path(
        mut self,
        mut choose: impl FnMut(usize) -> usize,
        max_moves: usize,
    ) -> Result<Option<Grid>, Limit> {
        let mut stack = Vec::new();
        let mut any_attempt = |solver: &mut Self| {
            let pivot = solver.undecided_cells().min_by_key(|&cell| solver.size_of(cell))?;
            solver.board.domain(pivot).nth(choose(solver.size_of(pivot) as usize))
        };
        for _ in 0..max_moves {
            self.clock.tick()?;
            if !self.advance(&mut stack, &mut any_attempt) {
                break;
            }
        }
        Ok(Grid::from_puzzle(&self.state()).filter(|_| self.status() == Status::Solved))
    }

    fn undecided_cells(&self) -> impl Iterator<Item = Variable> {
        self.board.incidence.cells().filter(|&cell| self.board.mask(cell) != 0)
    }

    fn size_of(&self, cell: Variable) -> u32 {
        self.board.mask(cell).count_ones()
    }

    /// The candidates of the pivot that promises the shortest proof, the quickest to settle first.
    /// There are none if the grid is finished.
    fn attempts(&mut self) -> Vec<CandidateId> {
        let cells = self
            .undecided_cells()
            .k_smallest_by_key(WEIGHED_CELLS, |&cell| (self.size_of(cell), cell.index()));
        let cells = cells.collect_vec();
        let Some(&smallest) = cells.first().filter(|_| !self.board.is_finished()) else { return Vec::new() };
        let most = WEIGHED_CANDIDATES.min(self.size_of(smallest) + 1);
        let mut best = (f64::INFINITY, self.board.domain(smallest).collect_vec());
        self.load_probe(false);
        for cell in cells {
            if self.size_of(cell) > most || best.0 == 0.0 {
                break;
            }
            let work = |attempt| match self.probe.rounds_to_refute(attempt, usize::MAX) {
                Some(_) => (0.0, attempt),
                None => {
                    (self.probe.implied().iter().fold(1.0, |work, _| work * WORK_LEFT_BY_A_SINGLE), attempt)
                }
            };
            let weighed = self.board.domain(cell).map(work).sorted_by(|one, other| one.0.total_cmp(&other.0));
            let total: f64 = weighed.as_slice().iter().map(|(work, _)| work).sum();
            if total < best.0 {
                best = (total, weighed.map(|(_, attempt)| attempt).collect());
            }
        }
        best.1
    }

    /// Removes the attempt, or changes nothing and returns a completion that has it.
    fn prove_wrong(&mut self, attempt: CandidateId) -> Result<Option<Vec<CandidateId>>, Limit> {
        let mut stack = vec![self.suppose(attempt)];
        let result = self.unwind(&mut stack);
        stack.into_iter().rev().for_each(|hypothesis| self.forget(hypothesis));
        result
    }

    /// Makes attempts and backward moves until the stack is empty or the grid is complete.
    fn unwind(&mut self, stack: &mut Vec<Hypothesis>) -> Result<Option<Vec<CandidateId>>, Limit> {
        while !stack.is_empty() {
            self.clock.deadline().check()?;
            self.journal.check()?;
            if !self.advance(stack, |solver| solver.attempts().first().copied()) {
                return Ok(Some(self.board.placed().iter().copied().sorted_unstable().collect()));
            }
        }
        Ok(None)
    }

    /// Places the singles, and then makes one attempt or one backward move if it can.
    fn advance(
        &mut self,
        stack: &mut Vec<Hypothesis>,
        choose: impl FnOnce(&mut Self) -> Option<CandidateId>,
    ) -> bool {
        self.place_singles(Singles::All);
        if self.board.empty().is_some() {
            return stack.pop().map(|hypothesis| self.retract(hypothesis)).is_some();
        }
        choose(self).map(|attempt| stack.push(self.suppose(attempt))).is_some()
    }
}
