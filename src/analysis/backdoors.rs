//! Backdoors: sets of candidates which, once placed, let the rules finish the grid.

use itertools::Itertools;

use super::conditions::require_houses_only;
use super::solve::Trials;
use crate::certify::Prover;
use crate::engine::ProveError;
use crate::rules::{Limit, Solver, Status, Theory};
use crate::trusted::grid::{Candidate, Puzzle};
use crate::trusted::kernel::Claim;
use crate::verify::Outcome;

/// What a search for the smallest backdoors found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Backdoors {
    claim: Claim,
    least_possible: usize,
    found: Vec<Vec<Candidate>>,
    limit: Option<Limit>,
}

impl Backdoors {
    /// What is certified about the puzzle's solutions. Only a unique puzzle is searched.
    pub fn claim(&self) -> Claim {
        self.claim
    }

    /// The least size of a backdoor, if one was found. It is 0 if the rules solve the puzzle unaided.
    pub fn size(&self) -> Option<usize> {
        self.found.first().map(Vec::len)
    }

    /// Every smaller size has been searched in full, and has no backdoor.
    pub fn least_possible_size(&self) -> usize {
        self.least_possible
    }

    /// The backdoors found. Each has a verified trace, which [`Prover::solve`] gives again.
    pub fn found(&self) -> &[Vec<Candidate>] {
        &self.found
    }

    /// What cut the search short. With `None`, every backdoor of the least size is listed.
    pub fn limit(&self) -> Option<Limit> {
        self.limit
    }
}

/// Whether a given set is a backdoor.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BackdoorTest {
    /// With it the rules solve the puzzle, and with no strict subset do they.
    Backdoor,
    /// With it the rules solve the puzzle, but this strict subset is enough.
    NotMinimal(Vec<Candidate>),
    /// With it the rules get stuck.
    Stuck,
    /// With it the rules reach a contradiction.
    Contradiction,
    /// The puzzle has several solutions, so a guess that solves it shows nothing.
    NotUnique,
}

impl Prover {
    /// Lists the backdoors of least size, trying no size above `max_size`.
    ///
    /// ```
    /// use certoku::{Limit, Prover, Puzzle, Rules};
    ///
    /// let puzzle: Puzzle = "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1".parse()?;
    /// let backdoors = Prover::default().backdoors(&puzzle, Rules::Totem, Some(2))?;
    /// assert_eq!((backdoors.size(), backdoors.limit()), (None, Some(Limit::Size)));
    /// assert_eq!(backdoors.least_possible_size(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn backdoors(
        &self,
        puzzle: &Puzzle,
        theory: impl Into<Theory>,
        max_size: Option<usize>,
    ) -> Result<Backdoors, ProveError> {
        require_houses_only(puzzle.geometry())?;
        let deadline = self.deadline();
        let mut result =
            Backdoors { claim: Claim::Unique, least_possible: 0, found: Vec::new(), limit: None };
        let solution = match self.only_solution(puzzle, deadline)? {
            Ok(solution) => solution,
            Err(claim) => return Ok(Backdoors { claim, ..result }),
        };
        let mut solver = Solver::new(puzzle, deadline).knowing(&solution);
        let pool = solution.candidates().filter(|&candidate| solver.is_open(candidate)).collect_vec();
        let trials = Trials { prover: self, puzzle, theory: theory.into(), deadline };
        result.limit = solver.foresee(puzzle, trials.theory).err();
        let mut search = Search { trials, chosen: Vec::new(), found: Vec::new() };
        while search.found.is_empty() && result.limit.is_none() {
            match search.extend(&mut solver, &pool, result.least_possible) {
                Ok(()) if search.found.is_empty() => {
                    result.limit = (Some(result.least_possible) == max_size).then_some(Limit::Size);
                    result.least_possible += 1;
                }
                Ok(()) => {}
                Err(ProveError::TimedOut) => result.limit = Some(Limit::Time),
                Err(error) => return Err(error),
            }
        }
        Ok(Backdoors { found: search.found, ..result })
    }

    /// Tests one set. Where the rules lead with it is shown by a verified trace.
    pub fn test_backdoor(
        &self,
        puzzle: &Puzzle,
        theory: impl Into<Theory>,
        candidates: &[Candidate],
    ) -> Result<BackdoorTest, ProveError> {
        require_houses_only(puzzle.geometry())?;
        let (theory, deadline) = (theory.into(), self.deadline());
        let set = distinct(puzzle, candidates)?;
        if self.only_solution(puzzle, deadline)? == Err(Claim::Multiple) {
            return Ok(BackdoorTest::NotUnique);
        }
        let trials = Trials { prover: self, puzzle, theory, deadline };
        match trials.outcome(&set)? {
            Outcome::Open => return Ok(BackdoorTest::Stuck),
            Outcome::Contradiction => return Ok(BackdoorTest::Contradiction),
            Outcome::Solved => {}
        }
        // Where more givens can never hurt, only the largest subsets need trying.
        let sizes = (0..set.len()).rev().take(if theory.is_confluent() { 1 } else { set.len() });
        for subset in sizes.flat_map(|size| set.iter().copied().combinations(size)) {
            if trials.reaches(Outcome::Solved, &subset)? {
                return Ok(BackdoorTest::NotMinimal(subset));
            }
        }
        Ok(BackdoorTest::Backdoor)
    }
}

/// The candidates as a set, which must lie in the grid.
pub(super) fn distinct(puzzle: &Puzzle, candidates: &[Candidate]) -> Result<Vec<Candidate>, ProveError> {
    Ok(candidates.iter().unique().map(|&candidate| puzzle.geometry().require(candidate)).try_collect()?)
}

struct Search<'a> {
    trials: Trials<'a>,
    chosen: Vec<Candidate>,
    found: Vec<Vec<Candidate>>,
}

impl Search<'_> {
    /// Tries every way to add `missing` candidates of the pool to those chosen, which are placed.
    fn extend(&mut self, solver: &mut Solver, pool: &[Candidate], missing: usize) -> Result<(), ProveError> {
        // Sets that start alike share what follows from that start, as far as order cannot matter.
        let theory = self.trials.theory;
        let is_confluent = theory.is_confluent();
        let status = solver.run(if is_confluent { theory } else { theory.singles() })?;
        if missing == 0 {
            let is_hopeful = status == Status::Solved
                || (!is_confluent && solver.fork().ending(theory)? == Status::Solved);
            if is_hopeful && self.trials.outcome(&self.chosen)? == Outcome::Solved {
                self.found.push(self.chosen.clone());
            }
            return Ok(());
        }
        for (index, &candidate) in pool.iter().enumerate() {
            // With a candidate that already follows, the set is no better than a smaller one.
            if solver.is_open(candidate) {
                self.chosen.push(candidate);
                solver
                    .with_placed(candidate, |solver| self.extend(solver, &pool[index + 1..], missing - 1))?;
                self.chosen.pop();
            }
        }
        Ok(())
    }
}
