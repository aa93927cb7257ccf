//! Makes random minimal games: fills a grid, and erases it down.

use std::sync::Arc;

use itertools::Itertools;
use rand::RngExt;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::minimal::{Kind, NotAGame, in_random_order, random_stream, together_or_apart};
use super::symmetry::Symmetry;
use crate::certify::{Prover, solutions};
use crate::deadline::Deadline;
use crate::engine::ProveError;
use crate::rules::{Solver, Status};
use crate::trusted::grid::{Candidate, Digit, DigitSet, Geometry, Grid, Puzzle};

/// How often a random search starts afresh before a grid is sought in another way.
const RESTARTS: usize = 12;

/// How many moves one random search may make for each cell.
const MOVES_PER_CELL: usize = 3;

/// How many digits are erased and filled in again in one round of stirring.
const STIRRED_DIGITS: usize = 3;

/// All that a game depends on, but for its number.
#[derive(Clone, Copy)]
pub(crate) struct Recipe<'a> {
    pub(crate) geometry: &'a Arc<Geometry>,
    pub(crate) kind: Kind,
    pub(crate) symmetry: Symmetry,
    pub(crate) seed: u64,
}

impl Prover {
    /// A random minimal game of this kind, certified to have one solution. `None` if it is
    /// certified that the geometry has no complete grid. Conditions are all kept, and allow only a fair game.
    ///
    /// The game depends on `seed` and `number` alone; `number` counts the games drawn with one seed.
    ///
    /// ```
    /// use certoku::{Claim, Houses, Prover, Rules};
    ///
    /// let prover = Prover::default();
    /// let game = prover.generate(&Houses::default().geometry(6)?, Rules::Taboo.into(), 1, 0)?.unwrap();
    /// assert_eq!(prover.certify(&game)?.certificate().claim(), Claim::Unique);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn generate(
        &self,
        geometry: &Arc<Geometry>,
        kind: Kind,
        seed: u64,
        number: u64,
    ) -> Result<Option<Puzzle>, ProveError> {
        self.generate_one(Recipe { geometry, kind, symmetry: Symmetry::None, seed }, number)
    }

    pub(crate) fn generate_one(&self, recipe: Recipe<'_>, number: u64) -> Result<Option<Puzzle>, ProveError> {
        let Recipe { geometry, kind, symmetry, seed } = recipe;
        kind.require_fit(geometry)?;
        let deadline = self.deadline();
        let mut filler = Filler { geometry, random: random_stream(seed, number), deadline };
        let Some(grid) = filler.grid(self)? else { return Ok(None) };
        let full = filler.puzzle(grid.candidates());
        let game = self.erase_down(&full, kind, symmetry, &mut filler.random, deadline)?;
        game.map(Some).map_err(not_a_grid)
    }

    /// As [`Self::generate`] for each number.
    pub(crate) fn generate_each(
        &self,
        recipe: Recipe<'_>,
        numbers: &[u64],
    ) -> Vec<Result<Option<Puzzle>, ProveError>> {
        let Recipe { geometry, kind, symmetry, seed } = recipe;
        let together = || {
            let (deadline, mut games) = (self.deadline(), Vec::new());
            for &number in numbers {
                let mut filler = Filler { geometry, random: random_stream(seed, number), deadline };
                let Some(grid) = filler.grid(self)? else { return Ok(vec![None; numbers.len()]) };
                games.push(in_random_order(filler.puzzle(grid.candidates()), symmetry, &mut filler.random));
            }
            self.erase_in_lanes(games, symmetry, deadline)?
                .into_iter()
                .map(|game| game.map(Some).map_err(not_a_grid))
                .collect()
        };
        let fits = numbers.len() > 1 && self.games_in_a_batch(geometry, kind) > 1;
        together_or_apart(fits.then(together), numbers, |&number| self.generate_one(recipe, number))
    }
}

fn not_a_grid(why: NotAGame) -> ProveError {
    ProveError::Bug(format!("something was taken for a complete grid, but {why}"))
}

struct Filler<'a> {
    geometry: &'a Arc<Geometry>,
    random: ChaCha8Rng,
    deadline: Deadline,
}

impl Filler<'_> {
    fn grid(&mut self, prover: &Prover) -> Result<Option<Grid>, ProveError> {
        if !self.geometry.conditions().is_empty() {
            return self.grid_under_conditions(prover);
        }
        for _ in 0..RESTARTS {
            if let Some(grid) = self.complete(&self.puzzle([]))? {
                return Ok(Some(grid));
            }
        }
        // Large or tightly bound grids defeat that search. Take any grid, and stir it.
        let any = match self.cyclic_grid()? {
            Some(grid) => Some(grid),
            None => {
                // Every grid is a relabelling of one whose first row is in order.
                let digits = self.geometry.digits().iter();
                let first_row =
                    self.puzzle(self.geometry.cells().zip(digits).map(|(cell, digit)| cell.with(digit)));
                let proved = solutions(prover.engines, &first_row, &[], 1, self.deadline)?;
                proved.certificate().solutions().first().cloned()
            }
        };
        any.map(|grid| self.stir(grid)).transpose()
    }

    /// The rule solver would ignore conditions, and relabelling digits would break them. So random digits
    /// are tried in a few random cells, and an engine fills in the rest.
    fn grid_under_conditions(&mut self, prover: &Prover) -> Result<Option<Grid>, ProveError> {
        let (mut puzzle, side, deadline) = (self.puzzle([]), self.geometry.side(), self.deadline);
        let find = |puzzle: &Puzzle, limit| -> Result<Vec<Grid>, ProveError> {
            deadline.check()?;
            Ok(solutions(prover.engines, puzzle, &[], limit, deadline)?.certificate().solutions().to_vec())
        };
        let mut grids = find(&puzzle, 2)?;
        let mut cells = self.geometry.cells().collect_vec();
        cells.shuffle(&mut self.random);
        for &cell in cells.iter().take(if grids.len() < 2 { 0 } else { side }) {
            let mut digits = self.geometry.digits().iter().collect_vec();
            digits.shuffle(&mut self.random);
            // The last grid has one of the digits, so one fits.
            for digit in digits {
                puzzle.give(cell.with(digit))?;
                if let found @ [_] = &find(&puzzle, 1)?[..] {
                    grids = found.to_vec();
                    break;
                }
            }
        }
        Ok(grids.pop())
    }

    fn puzzle(&self, givens: impl IntoIterator<Item = Candidate>) -> Puzzle {
        let mut puzzle = Puzzle::empty(Arc::clone(self.geometry));
        givens.into_iter().for_each(|given| puzzle.set_marks(given.cell, DigitSet::only(given.digit)));
        puzzle
    }

    fn complete(&mut self, puzzle: &Puzzle) -> Result<Option<Grid>, ProveError> {
        let moves = MOVES_PER_CELL * self.geometry.cell_count();
        Ok(Solver::new(puzzle, self.deadline).find_path(|count| self.random.random_range(0..count), moves)?)
    }

    /// A grid in which each row is the one above, shifted, with a further shift at each band.
    fn cyclic_grid(&self) -> Result<Option<Grid>, ProveError> {
        let side = self.geometry.side();
        for (band, shift) in (1..=side).filter(|&band| side.is_multiple_of(band)).cartesian_product(1..side) {
            self.deadline.check()?;
            let puzzle = self.puzzle(self.geometry.cells().map(|cell| {
                let (row, column) = (cell.row_index(), cell.column_index());
                cell.with(Digit::from_index((row * shift + row / band + column) % side))
            }));
            if Solver::new(&puzzle, self.deadline).status() == Status::Solved {
                return Ok(Grid::from_puzzle(&puzzle));
            }
        }
        Ok(None)
    }

    /// Erases a few digits and fills them in at random, many times, and relabels the digits.
    fn stir(&mut self, mut grid: Grid) -> Result<Grid, ProveError> {
        let mut digits = self.geometry.digits().iter().collect_vec();
        for _ in 0..4 * digits.len() {
            digits.shuffle(&mut self.random);
            let erased: DigitSet = digits.iter().copied().take(STIRRED_DIGITS).collect();
            let rest = self.puzzle(grid.candidates().filter(|candidate| !erased.contains(candidate.digit)));
            grid = self.complete(&rest)?.unwrap_or(grid);
        }
        let relabelled = grid.digits().iter().map(|digit| digits[digit.index()]).collect();
        Ok(Grid::new(grid.side(), relabelled).unwrap_or(grid))
    }
}
