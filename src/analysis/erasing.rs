//! Erases givens from many fair games in step, so that the search in lanes has a question from each.

use itertools::Itertools;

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

    /// Whether each game stays unique without its given. Any new solution would differ in that cell.
    pub(super) fn can_spare<'a>(
        &self,
        asked: impl Iterator<Item = (&'a Puzzle, Candidate)>,
    ) -> Result<Vec<bool>, ProveError> {
        let differing = |(game, given): (&Puzzle, Candidate)| {
            let mut puzzle = game.clone();
            puzzle.set_marks(given.cell, game.geometry().digits() - DigitSet::only(given.digit));
            puzzle
        };
        let puzzles = asked.map(differing).collect_vec();
        Ok(self
            .claims(&puzzles.iter().collect_vec(), 1)?
            .into_iter()
            .map(|claim| claim == Claim::Unsolvable)
            .collect())
    }

    /// Erases from each game, in the order beside it, every given that it can spare by then.
    pub(super) fn erase(&self, games: &mut [(Puzzle, Vec<Candidate>)]) -> Result<(), ProveError> {
        let erase =
            |game: &mut Puzzle, given: Candidate| game.set_marks(given.cell, game.geometry().digits());
        let mut turns = vec![0; games.len()];
        loop {
            let mut asking = Vec::new();
            for (index, ((game, order), turn)) in games.iter_mut().zip(&mut turns).enumerate() {
                for &given in &order[*turn..] {
                    *turn += 1;
                    if !is_naked_single(game, given) {
                        asking.push((index, given));
                        break;
                    }
                    erase(game, given);
                }
            }
            if asking.is_empty() {
                return Ok(());
            }
            let answers = self.can_spare(asking.iter().map(|&(index, given)| (&games[index].0, given)))?;
            for (&(index, given), _) in asking.iter().zip(answers).filter(|&(_, is_spare)| is_spare) {
                erase(&mut games[index].0, given);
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
