//! Erases givens from many fair games in step, so that the search in lanes has a question from each.

use itertools::Itertools;

use super::symmetry::Symmetry;
use crate::certify::{Prover, solutions, solutions_of_each};
use crate::deadline::Deadline;
use crate::engine::ProveError;
use crate::trusted::grid::{Candidate, DigitSet, Puzzle};
use crate::trusted::kernel::Claim;

/// With fewer questions than this, the search of one classic grid at a time is the faster.
const FEW: usize = 4;

/// Every answer here is checked. An error in one game is an error of them all.
pub(super) struct Eraser<'a> {
    pub(super) prover: &'a Prover,
    pub(super) symmetry: Symmetry,
    pub(super) deadline: Deadline,
}

impl Eraser<'_> {
    /// What is certified of each puzzle, on looking for up to `limit` solutions.
    pub(super) fn claims(&self, puzzles: &[&Puzzle], limit: usize) -> Result<Vec<Claim>, ProveError> {
        let (engines, deadline) = (self.prover.engines, self.deadline);
        deadline.check()?;
        if puzzles.len() < FEW && puzzles.iter().all(|puzzle| puzzle.geometry().is_classic()) {
            let claim = |&puzzle| Ok(solutions(engines, puzzle, &[], limit, deadline)?.certificate().claim());
            return puzzles.iter().map(claim).collect();
        }
        let mut claims = Vec::with_capacity(puzzles.len());
        solutions_of_each(engines, puzzles, limit, &|| deadline, |_, proved| {
            claims.push(proved.map(|proved| proved.certificate().claim()));
        });
        claims.into_iter().collect()
    }

    /// Whether each game stays unique without its given, and that given's partner.
    pub(super) fn can_spare<'a>(
        &self,
        asked: impl Iterator<Item = (&'a Puzzle, Candidate)>,
    ) -> Result<Vec<bool>, ProveError> {
        // Where just one given goes, any new solution differs in its cell.
        let is_alone = self.symmetry == Symmetry::None;
        let without = |(game, given): (&Puzzle, Candidate)| {
            let mut puzzle = game.clone();
            match is_alone {
                true => puzzle.set_marks(given.cell, game.geometry().digits() - DigitSet::only(given.digit)),
                false => self.symmetry.erase(&mut puzzle, given),
            }
            puzzle
        };
        let (limit, if_spare) = if is_alone { (1, Claim::Unsolvable) } else { (2, Claim::Unique) };
        let puzzles = asked.map(without).collect_vec();
        Ok(self
            .claims(&puzzles.iter().collect_vec(), limit)?
            .into_iter()
            .map(|claim| claim == if_spare)
            .collect())
    }

    /// Erases from each game, in the order beside it, every given that it can spare by then.
    pub(super) fn erase(&self, games: &mut [(Puzzle, Vec<Candidate>)]) -> Result<(), ProveError> {
        let mut turns = vec![0; games.len()];
        loop {
            let mut asking = Vec::new();
            for (index, ((game, order), turn)) in games.iter_mut().zip(&mut turns).enumerate() {
                for &given in &order[*turn..] {
                    *turn += 1;
                    if self.symmetry != Symmetry::None || !is_naked_single(game, given) {
                        asking.push((index, given));
                        break;
                    }
                    self.symmetry.erase(game, given);
                }
            }
            if asking.is_empty() {
                return Ok(());
            }
            let answers = self.can_spare(asking.iter().map(|&(index, given)| (&games[index].0, given)))?;
            for (&(index, given), _) in asking.iter().zip(answers).filter(|&(_, is_spare)| is_spare) {
                self.symmetry.erase(&mut games[index].0, given);
            }
        }
    }
}

/// Whether the given's houses have every digit among their givens. The finished game is certified, so this needs no proof.
fn is_naked_single(game: &Puzzle, given: Candidate) -> bool {
    let (geometry, marks) = (game.geometry(), game.narrow_marks());
    let all = geometry.digits().bits() as u16;
    let mut seen = 0;
    for &house in geometry.houses_of(given.cell) {
        for &cell in geometry.house(house).cells() {
            let digits = marks[geometry.cell_index(cell)];
            seen |= if digits == all { 0 } else { digits };
        }
    }
    seen == all
}
