//! Minimal games: erasing any given or condition leaves something that is no longer a game of that kind.

use std::fmt;

use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::conditions::require_houses_only;
use super::erasing::Eraser;
use super::solve::Trials;
use super::symmetry::Symmetry;
use crate::certify::{Prover, solutions};
use crate::deadline::Deadline;
use crate::engine::ProveError;
use crate::rules::{Rules, Solver, Status, Theory};
use crate::trusted::grid::{Candidate, ConditionId, Geometry, Grid, Puzzle};
use crate::trusted::kernel::Claim;
use crate::verify::Outcome;

/// A kind of game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Any puzzle with exactly one solution.
    Fair,
    /// A puzzle that these rules solve.
    SolvedBy(Theory),
}

impl Kind {
    /// The rules that must solve the game. Pick solves every fair game, and the engines say so sooner.
    fn theory(self) -> Option<Theory> {
        match self {
            Self::SolvedBy(theory) if theory.rules() != Rules::Pick => Some(theory),
            _ => None,
        }
    }

    /// Whether such games are erased down by the search in lanes.
    fn uses_lanes(self, prover: &Prover, puzzle: &Puzzle) -> bool {
        self.theory().is_none() && prover.engines.use_lanes(puzzle.geometry()) && !puzzle.has_pencil_marks()
    }

    /// Only a fair game can have conditions.
    pub(super) fn require_fit(self, geometry: &Geometry) -> Result<(), ProveError> {
        if self == Self::Fair { Ok(()) } else { require_houses_only(geometry) }
    }
}

impl From<Rules> for Kind {
    fn from(rules: Rules) -> Self {
        Self::SolvedBy(rules.into())
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fair => f.write_str("fair"),
            Self::SolvedBy(theory) => theory.fmt(f),
        }
    }
}

/// Why a puzzle is not a game of the kind asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotAGame {
    /// It is certified to have no solution.
    #[error("it has no solution")]
    Unsolvable,
    /// It is certified to have more than one.
    #[error("it has more than one solution")]
    Multiple,
    /// It has one solution, but the rules get stuck.
    #[error("it has one solution, but the rules get stuck")]
    Stuck,
}

impl NotAGame {
    fn of(claim: Claim) -> Option<Self> {
        match claim {
            Claim::Unique => None,
            Claim::Unsolvable => Some(Self::Unsolvable),
            _ => Some(Self::Multiple),
        }
    }
}

/// Whether a puzzle is a minimal game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Minimality {
    /// It is.
    Minimal,
    /// It is a game of the kind, and any one of these givens can be erased.
    Redundant(Vec<Candidate>),
    /// It is a game of the kind, and any one of these givens or conditions can be erased.
    RedundantConditions {
        /// There may be none.
        givens: Vec<Candidate>,
        /// There is at least one.
        conditions: Vec<ConditionId>,
    },
    /// It is not a game of the kind.
    NotAGame(NotAGame),
}

impl Minimality {
    /// What holds of a game that can spare just these.
    pub(crate) fn sparing(givens: Vec<Candidate>, conditions: Vec<ConditionId>) -> Self {
        match (givens.is_empty(), conditions.is_empty()) {
            (true, true) => Self::Minimal,
            (false, true) => Self::Redundant(givens),
            (_, false) => Self::RedundantConditions { givens, conditions },
        }
    }

    /// The givens and the conditions of which any one can be erased.
    pub fn spare(&self) -> (&[Candidate], &[ConditionId]) {
        match self {
            Self::Redundant(givens) => (givens, &[]),
            Self::RedundantConditions { givens, conditions } => (givens, conditions),
            Self::Minimal | Self::NotAGame(_) => (&[], &[]),
        }
    }
}

impl Prover {
    /// Tests whether the puzzle is a game of this kind that can spare no given and no condition.
    /// It must have no pencil marks.
    pub fn test_minimal(&self, puzzle: &Puzzle, kind: Kind) -> Result<Minimality, ProveError> {
        if kind.uses_lanes(self, puzzle) {
            return only(self.test_in_lanes(&[puzzle])?);
        }
        let game = match Game::checked(self, puzzle, kind, self.deadline())? {
            Ok(game) => game,
            Err(why) => return Ok(Minimality::NotAGame(why)),
        };
        let mut redundant = Vec::new();
        for given in puzzle.givens() {
            redundant.extend(game.without(puzzle, given, Symmetry::None)?.map(|_| given));
        }
        Ok(Minimality::sparing(redundant, self.spare_conditions(puzzle, game.deadline)?))
    }

    /// How many games of this kind are best worked on together.
    pub(crate) fn games_in_a_batch(&self, geometry: &Geometry, kind: Kind) -> usize {
        if kind.theory().is_none() { self.batch_size(geometry).div_ceil(4) } else { 1 }
    }

    /// As [`Self::test_minimal`] on each.
    pub(crate) fn test_each(&self, puzzles: &[&Puzzle], kind: Kind) -> Vec<Result<Minimality, ProveError>> {
        let fits = puzzles.len() > 1 && puzzles.iter().all(|puzzle| kind.uses_lanes(self, puzzle));
        together_or_apart(fits.then(|| self.test_in_lanes(puzzles)), puzzles, |puzzle| {
            self.test_minimal(puzzle, kind)
        })
    }

    fn test_in_lanes(&self, puzzles: &[&Puzzle]) -> Result<Vec<Minimality>, ProveError> {
        let eraser = Eraser { prover: self, symmetry: Symmetry::None, deadline: self.deadline() };
        let faults = eraser.claims(puzzles, 2)?.into_iter().map(NotAGame::of).collect_vec();
        let games = puzzles.iter().zip(&faults).filter(|(_, fault)| fault.is_none());
        let asked = games.flat_map(|(&game, _)| game.givens().map(move |given| (game, given)));
        let mut answers = eraser.can_spare(asked)?.into_iter();
        let minimality = |(game, fault): (&&Puzzle, Option<NotAGame>)| match fault {
            Some(why) => Minimality::NotAGame(why),
            None => Minimality::sparing(
                game.givens().filter(|_| answers.next() == Some(true)).collect(),
                Vec::new(),
            ),
        };
        Ok(puzzles.iter().zip(faults).map(minimality).collect())
    }

    /// Each condition without which the puzzle is certified unique. For every other, two solutions are checked.
    pub(crate) fn spare_conditions(
        &self,
        puzzle: &Puzzle,
        deadline: Deadline,
    ) -> Result<Vec<ConditionId>, ProveError> {
        let mut spare = Vec::new();
        for id in puzzle.geometry().condition_ids() {
            deadline.check()?;
            let without = puzzle.keeping_conditions(|other| other != id)?;
            spare.extend(self.only_solution(&without, deadline)?.map(|_| id));
        }
        Ok(spare)
    }

    /// Erases givens in a random order until none can be spared, and certifies the result.
    /// Every condition is kept, whether or not the game needs it.
    ///
    /// The order depends on `seed` and `number` alone; `number` counts the games drawn with one seed.
    ///
    /// ```
    /// use certoku::{Kind, Minimality, Prover, Puzzle};
    ///
    /// let prover = Prover::default();
    /// let game = prover.minimize(&"1234341221434321".parse()?, Kind::Fair, 7, 0)??;
    /// assert_eq!(prover.test_minimal(&game, Kind::Fair)?, Minimality::Minimal);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn minimize(
        &self,
        puzzle: &Puzzle,
        kind: Kind,
        seed: u64,
        number: u64,
    ) -> Result<Result<Puzzle, NotAGame>, ProveError> {
        self.erase_down(puzzle, kind, Symmetry::None, &mut random_stream(seed, number), self.deadline())
    }

    /// As [`Self::minimize`] on each puzzle, with the number beside it.
    pub(crate) fn minimize_each(
        &self,
        asked: &[(&Puzzle, u64)],
        kind: Kind,
        seed: u64,
    ) -> Vec<Result<Erased, ProveError>> {
        let fits = asked.len() > 1 && asked.iter().all(|(puzzle, _)| kind.uses_lanes(self, puzzle));
        let ordered = |&(puzzle, number): &(&Puzzle, u64)| {
            in_random_order(puzzle.clone(), Symmetry::None, &mut random_stream(seed, number))
        };
        let together = fits.then(|| {
            self.erase_in_lanes(asked.iter().map(ordered).collect(), Symmetry::None, self.deadline())
        });
        together_or_apart(together, asked, |&(puzzle, number)| self.minimize(puzzle, kind, seed, number))
    }

    /// Erases each puzzle down in the order beside it. Each is certified unique before and after.
    pub(super) fn erase_in_lanes(
        &self,
        mut games: Vec<(Puzzle, Vec<Candidate>)>,
        symmetry: Symmetry,
        deadline: Deadline,
    ) -> Result<Vec<Erased>, ProveError> {
        let eraser = Eraser { prover: self, symmetry, deadline };
        let faults = |games: &[(Puzzle, _)]| -> Result<Vec<_>, ProveError> {
            Ok(eraser
                .claims(&games.iter().map(|(game, _)| game).collect_vec(), 2)?
                .into_iter()
                .map(NotAGame::of)
                .collect())
        };
        let before = faults(&games)?;
        games
            .iter_mut()
            .zip(&before)
            .filter(|(_, fault)| fault.is_some())
            .for_each(|((_, order), _)| order.clear());
        eraser.erase(&mut games)?;
        if faults(&games)? != before {
            return Err(ProveError::Bug("a puzzle gained a solution as it was erased down".to_owned()));
        }
        Ok(games.into_iter().zip(before).map(|((game, _), fault)| fault.map_or(Ok(game), Err)).collect())
    }

    pub(super) fn erase_down(
        &self,
        puzzle: &Puzzle,
        kind: Kind,
        symmetry: Symmetry,
        random: &mut ChaCha8Rng,
        deadline: Deadline,
    ) -> Result<Result<Puzzle, NotAGame>, ProveError> {
        if kind.uses_lanes(self, puzzle) {
            return only(self.erase_in_lanes(
                vec![in_random_order(puzzle.clone(), symmetry, random)],
                symmetry,
                deadline,
            )?);
        }
        let game = match Game::checked(self, puzzle, kind, deadline)? {
            Ok(game) => game,
            Err(why) => return Ok(Err(why)),
        };
        let mut puzzle = puzzle.clone();
        loop {
            let (before, givens) = in_random_order(puzzle.clone(), symmetry, random);
            for &given in &givens {
                puzzle = game.without(&puzzle, given, symmetry)?.unwrap_or(puzzle);
            }
            // Whips are not confluent, so a given that was needed may have ceased to be.
            if kind.theory().is_none_or(Theory::is_confluent) || puzzle == before {
                break;
            }
        }
        match Game::checked(self, &puzzle, kind, deadline)? {
            Ok(_) => Ok(Ok(puzzle)),
            Err(why) => Err(ProveError::Bug(format!("{puzzle} was taken for a {kind} game, but {why}"))),
        }
    }
}

/// A minimal game, or why the puzzle that it was to come from is no game.
pub(super) type Erased = Result<Puzzle, NotAGame>;

pub(super) fn in_random_order(
    puzzle: Puzzle,
    symmetry: Symmetry,
    random: &mut ChaCha8Rng,
) -> (Puzzle, Vec<Candidate>) {
    let mut givens = symmetry.givens(&puzzle);
    givens.shuffle(random);
    (puzzle, givens)
}

/// The results of a batch. If it failed, as by sharing one time-out, each input is tried again alone.
pub(super) fn together_or_apart<I, T>(
    together: Option<Result<Vec<T>, ProveError>>,
    inputs: &[I],
    apart: impl Fn(&I) -> Result<T, ProveError>,
) -> Vec<Result<T, ProveError>> {
    match together {
        Some(Ok(all)) => all.into_iter().map(Ok).collect(),
        Some(Err(bug @ ProveError::Bug(_))) => inputs.iter().map(|_| Err(bug.clone())).collect(),
        _ => inputs.iter().map(apart).collect(),
    }
}

fn only<T>(mut results: Vec<T>) -> Result<T, ProveError> {
    results.pop().ok_or_else(|| ProveError::Bug("a batch of one had no result".to_owned()))
}

pub(super) fn random_stream(seed: u64, number: u64) -> ChaCha8Rng {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    random.set_stream(number);
    random
}

/// What stays the same while the givens of a game are erased.
struct Game<'a> {
    prover: &'a Prover,
    theory: Option<Theory>,
    solution: Grid,
    deadline: Deadline,
}

impl<'a> Game<'a> {
    /// Certifies that the puzzle is unique, and verifies a trace if the kind has rules.
    fn checked(
        prover: &'a Prover,
        puzzle: &Puzzle,
        kind: Kind,
        deadline: Deadline,
    ) -> Result<Result<Self, NotAGame>, ProveError> {
        kind.require_fit(puzzle.geometry())?;
        if puzzle.has_pencil_marks() {
            let why = "a minimal game has givens only, and this puzzle has pencil marks";
            return Err(ProveError::Input(why.to_owned()));
        }
        let theory = kind.theory();
        let solution = match prover.only_solution(puzzle, deadline)? {
            Ok(solution) => solution,
            Err(Claim::Unsolvable) => return Ok(Err(NotAGame::Unsolvable)),
            Err(_) => return Ok(Err(NotAGame::Multiple)),
        };
        if let Some(theory) = theory
            && !(Trials { prover, puzzle, theory, deadline }).reaches(Outcome::Solved, &[])?
        {
            return Ok(Err(NotAGame::Stuck));
        }
        Ok(Ok(Self { prover, theory, solution, deadline }))
    }

    /// The game without one given and its partner, if that is still a game of the kind.
    fn without(
        &self,
        puzzle: &Puzzle,
        given: Candidate,
        symmetry: Symmetry,
    ) -> Result<Option<Puzzle>, ProveError> {
        let mut smaller = puzzle.clone();
        symmetry.erase(&mut smaller, given);
        let solver = || Solver::new(&smaller, self.deadline);
        let is_game = match self.theory {
            Some(theory) => {
                let mut solver = solver().knowing(&self.solution);
                solver.foresee(&smaller, theory)?;
                solver.ending(theory)? == Status::Solved
            }
            None if symmetry != Symmetry::None => self.prover.only_solution(&smaller, self.deadline)?.is_ok(),
            None => {
                // Any new solution differs in this cell. Singles often rule that out, and cost little.
                let is_ruled_out = smaller.geometry().conditions().is_empty() && {
                    let mut solver = solver();
                    solver.assume(given.removed());
                    solver.run(Rules::Totem.into())? == Status::Contradiction
                };
                is_ruled_out || {
                    self.deadline.check()?;
                    let other =
                        solutions(self.prover.engines, &smaller, &[given.removed()], 1, self.deadline)?;
                    other.certificate().solutions().is_empty()
                }
            }
        };
        Ok(is_game.then_some(smaller))
    }
}
