//! Classes and ratings of puzzles that are certified to have one solution.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::conditions::require_houses_only;
use crate::certify::Prover;
use crate::engine::ProveError;
use crate::rules::{Chains, Climb, Limit, Rules, Solver, Status, TechniqueFamily, Theory};
use crate::trusted::grid::Puzzle;
use crate::trusted::kernel::Claim;

/// A measure of how hard a puzzle is. It reads and prints as on the command line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Rating {
    // They are worked out in this order.
    /// The simplest of taboo, totem, tower and pick that solves it.
    Class,
    /// The least depth of trial and error with singles that solves it.
    Depth,
    /// The least length such that singles and whips of that length solve it.
    W,
    /// The same for braids.
    B,
    /// The least length such that one level of trial and error with braids of that length solves it.
    BxB,
    /// The hardest family of techniques that it needs.
    Technique,
    /// As W, for whips with groups.
    GW,
    /// As B, for braids with groups.
    GB,
    /// As BxB, with two levels of trial and error.
    BxBB,
}

/// A name that is not a [`Rating`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a rating: use {names}", names = Rating::ALL.iter().join(", "))]
pub struct UnknownRating(String);

impl Rating {
    pub(crate) const ALL: &[Self] = &[
        Self::Class,
        Self::W,
        Self::B,
        Self::Depth,
        Self::BxB,
        Self::GW,
        Self::GB,
        Self::BxBB,
        Self::Technique,
    ];
    /// Those that are given unless others are asked for.
    pub(crate) const USUAL: &[Self] = Self::ALL.split_at(5).0;

    /// The name that the command line and JSON use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Class => "class",
            Self::W => "W",
            Self::B => "B",
            Self::Depth => "depth",
            Self::BxB => "BxB",
            Self::Technique => "technique",
            Self::GW => "gW",
            Self::GB => "gB",
            Self::BxBB => "BxBB",
        }
    }
}

impl FromStr for Rating {
    type Err = UnknownRating;
    fn from_str(text: &str) -> Result<Self, UnknownRating> {
        let named = Self::ALL.iter().find(|rating| rating.name().eq_ignore_ascii_case(text.trim()));
        named.copied().ok_or_else(|| UnknownRating(text.to_owned()))
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A puzzle's value in one [`Rating`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grade {
    /// The simplest class.
    Class(Rules),
    /// A length or a depth.
    Level(usize),
    /// The rules get stuck at every level.
    Infinite,
    /// A limit was reached first.
    Unknown(Limit),
    /// The hardest family that is needed.
    Technique(TechniqueFamily),
}

/// The grades of a puzzle, or why it has none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rated {
    claim: Claim,
    grades: Vec<(Rating, Grade)>,
}

impl Rated {
    /// What is certified about the puzzle's solutions.
    pub fn claim(&self) -> Claim {
        self.claim
    }

    /// The grade, if the rating was asked for and the puzzle has exactly one solution.
    pub fn grade(&self, rating: Rating) -> Option<Grade> {
        self.grades.iter().find(|(asked, _)| *asked == rating).map(|&(_, grade)| grade)
    }
}

impl Prover {
    /// Certifies the puzzle and, if it has one solution, rates it. No chain longer than
    /// `max_length` is tried. The ratings share one time-out.
    ///
    /// ```
    /// use certoku::{Grade, Prover, Puzzle, Rating};
    ///
    /// let puzzle: Puzzle = "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1".parse()?;
    /// let rated = Prover::default().rate(&puzzle, &[Rating::W, Rating::Depth], None)?;
    /// assert_eq!(rated.grade(Rating::W), Some(Grade::Infinite));
    /// assert_eq!(rated.grade(Rating::Depth), Some(Grade::Level(2)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rate(
        &self,
        puzzle: &Puzzle,
        ratings: &[Rating],
        max_length: Option<usize>,
    ) -> Result<Rated, ProveError> {
        require_houses_only(puzzle.geometry())?;
        let deadline = self.deadline();
        let solution = match self.only_solution(puzzle, deadline)? {
            Ok(solution) => solution,
            Err(claim) => return Ok(Rated { claim, grades: Vec::new() }),
        };
        let start = Solver::new(puzzle, deadline).knowing(&solution);
        let max_length = max_length.unwrap_or(usize::MAX);
        let mut rater = Rater { trial: start.fork(), depth: 0, is_solved: false, start, max_length };
        let grades = ratings.iter().sorted().dedup();
        let grades = grades.map(|&rating| (rating, rater.grade(rating).unwrap_or_else(Grade::Unknown)));
        Ok(Rated { claim: Claim::Unique, grades: grades.collect() })
    }
}

struct Rater {
    start: Solver,
    max_length: usize,
    /// Trial and error is stuck at every depth below `depth`; it may be known to solve at `depth`.
    trial: Solver,
    depth: u8,
    is_solved: bool,
}

impl Rater {
    fn grade(&mut self, rating: Rating) -> Result<Grade, Limit> {
        match rating {
            Rating::Class => self.class(),
            Rating::Depth => {
                self.depth_up_to(u8::MAX - 1)?.map(|depth| Grade::Level(depth.into())).ok_or(Limit::Length)
            }
            Rating::W => self.length(Chains::WHIPS),
            Rating::B => self.length(Chains::BRAIDS),
            Rating::GW => self.grouped_length(Chains::G_WHIPS),
            Rating::GB => self.grouped_length(Chains::G_BRAIDS),
            Rating::BxB => self.inner_length(1),
            Rating::BxBB => self.inner_length(2),
            Rating::Technique => self.technique().map(Grade::Technique),
        }
    }

    fn class(&self) -> Result<Grade, Limit> {
        for rules in [Rules::Taboo, Rules::Totem, Rules::Tower] {
            if self.start.fork().run(rules.into())? == Status::Solved {
                return Ok(Grade::Class(rules));
            }
        }
        Ok(Grade::Class(Rules::Pick))
    }

    /// The depth, unless it is more than `most`.
    fn depth_up_to(&mut self, most: u8) -> Result<Option<u8>, Limit> {
        while !self.is_solved && self.depth <= most {
            self.is_solved =
                self.trial.run(Theory::new(Rules::Totem).with_trial(self.depth))? == Status::Solved;
            self.depth += u8::from(!self.is_solved);
        }
        Ok((self.depth <= most).then_some(self.depth))
    }

    /// Braids of any length solve just the puzzles of depth 1 or less, and whips are braids.
    fn length(&mut self, chains: Chains) -> Result<Grade, Limit> {
        match self.depth_up_to(1)? {
            None => Ok(Grade::Infinite),
            Some(0) => Ok(Grade::Level(0)),
            Some(_) => self.climb(chains),
        }
    }

    /// With groups, they solve some puzzles of depth 2 as well.
    fn grouped_length(&mut self, chains: Chains) -> Result<Grade, Limit> {
        if self.depth_up_to(1)?.is_some() {
            self.length(chains)
        } else if self.start.fork().run(Rules::GBraids.into())? == Status::Solved {
            self.climb(chains)
        } else {
            Ok(Grade::Infinite)
        }
    }

    fn climb(&self, chains: Chains) -> Result<Grade, Limit> {
        match self.start.fork().climb(chains, self.max_length)? {
            Climb::Finished(length) => Ok(Grade::Level(length)),
            Climb::Stuck => Ok(Grade::Infinite),
            Climb::AtBound => Err(Limit::Length),
        }
    }

    /// The least length of braids under trials of this depth. Those of any length are one more level of trial.
    fn inner_length(&mut self, depth: u8) -> Result<Grade, Limit> {
        match self.depth_up_to(depth + 1)? {
            None => return Ok(Grade::Infinite),
            Some(needed) if needed <= depth => return Ok(Grade::Level(0)),
            Some(_) => {}
        }
        let mut solver = self.start.fork();
        for length in 1..=self.max_length {
            if solver.run(Theory::new(Rules::Braids).with_max_length(length).with_trial(depth))?
                == Status::Solved
            {
                return Ok(Grade::Level(length));
            }
        }
        Err(Limit::Length)
    }

    fn technique(&self) -> Result<TechniqueFamily, Limit> {
        let mut solver = self.start.fork();
        if let Some(family) = solver.easiest_family()? {
            return Ok(family);
        }
        // What chains remove may let a subset or a fish apply again.
        let solves = |chains: Theory| -> Result<bool, Limit> {
            let mut solver = solver.fork();
            loop {
                solver.run(chains)?;
                let stuck = solver.state();
                if solver.easiest_family()?.is_some() || solver.state() == stuck {
                    return Ok(solver.status() == Status::Solved);
                }
            }
        };
        let chains = Theory::new(Rules::GBraids);
        if !solves(chains)? {
            Ok(TechniqueFamily::TrialAndError)
        } else if self.max_length == usize::MAX || solves(chains.with_max_length(self.max_length))? {
            Ok(TechniqueFamily::Chains)
        } else {
            Err(Limit::Length)
        }
    }
}
