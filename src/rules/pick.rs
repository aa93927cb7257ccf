//! Pick: attempts at a pivot cell, kept on a stack, with a backward move at each dead end.
//!
//! A *path* only reaches a completion. This gives a *solution*: it finds a path first, and then
//! proves every attempt that leaves the path wrong, so no step rests on a guess.

use itertools::Itertools;

use super::journal::Limit;
use super::layout::{CandidateId, Variable};
use super::singles::Singles;
use super::solver::{Solver, Status};
use super::trial::Hypothesis;
use crate::grid::Grid;

impl Solver {
    /// Solves the grid or refutes it. With several completions, it stops at a pivot that they differ in.
    pub(super) fn pick(&mut self) -> Result<(), Limit> {
        // The first completion met, sorted.
        let mut path: Vec<CandidateId> = Vec::new();
        while let Some(pivot) = self.pivot() {
            let off_path = self.board.domain(pivot).find(|attempt| path.binary_search(attempt).is_err());
            let Some(attempt) = off_path else { break };
            match self.prove_wrong(attempt)? {
                None => self.place_singles(Singles::All),
                Some(completion) if path.is_empty() => path = completion,
                Some(_) => break,
            }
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
        for _ in 0..max_moves {
            self.clock.tick()?;
            if !self.advance(&mut stack, &mut choose) {
                break;
            }
        }
        Ok(Grid::from_puzzle(&self.state()).filter(|_| self.status() == Status::Solved))
    }

    /// The first undecided cell with the fewest candidates, unless the grid is finished.
    fn pivot(&self) -> Option<Variable> {
        let undecided = self.board.layout.cells().filter(|&cell| self.board.mask(cell) != 0);
        undecided.min_by_key(|&cell| self.board.mask(cell).count_ones()).filter(|_| !self.board.is_finished())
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
            self.clock.tick()?;
            self.journal.check()?;
            if !self.advance(stack, |_| 0) {
                return Ok(Some(self.board.placed().iter().copied().sorted_unstable().collect()));
            }
        }
        Ok(None)
    }

    /// Places the singles, and then makes one attempt or one backward move if it can.
    fn advance(&mut self, stack: &mut Vec<Hypothesis>, choose: impl FnOnce(usize) -> usize) -> bool {
        self.place_singles(Singles::All);
        if self.board.empty().is_some() {
            return stack.pop().map(|hypothesis| self.retract(hypothesis)).is_some();
        }
        let attempt = self.pivot().and_then(|pivot| {
            self.board.domain(pivot).nth(choose(self.board.mask(pivot).count_ones() as usize))
        });
        attempt.map(|attempt| stack.push(self.suppose(attempt))).is_some()
    }
}
