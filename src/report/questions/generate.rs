//! `generate`: makes random minimal games.

use std::io::{self, Write};
use std::sync::Arc;

use serde::Serialize;

use crate::analysis::{Kind, Recipe, Symmetry};
use crate::certify::Prover;
use crate::report::answer::{Case, Describe, Question};
use crate::report::fields::{AsText, Format, Parts, conditions, object};
use crate::report::status::{Failure, Verdict};
use crate::trusted::grid::{Geometry, GeometryError, Puzzle};
use crate::trusted::kernel::Claim;
use crate::trusted::limits::MAX_SIDE;
use crate::trusted::variant::Houses;

const USUAL_SIDE: usize = 9;

/// Which minimal game has this number among those of the seed? The text is that game alone.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generate {
    /// The grid.
    pub geometry: Arc<Geometry>,
    /// The kind of game.
    pub kind: Kind,
    /// The pattern of the givens. With one, a game is minimal in that no pair of them can be erased.
    pub symmetry: Symmetry,
    /// The same seed gives the same games.
    pub seed: u64,
}

impl Generate {
    /// Asks for the fair games of seed 0. With no side given it is 9, or else the least that the houses fit.
    pub fn new(houses: &Houses, side: Option<usize>) -> Result<Self, GeometryError> {
        let fitting =
            || [USUAL_SIDE].into_iter().chain(2..=MAX_SIDE).find(|&side| houses.geometry(side).is_ok());
        let geometry = houses.geometry(side.or_else(fitting).unwrap_or(USUAL_SIDE))?;
        Ok(Self { geometry, kind: Kind::Fair, symmetry: Symmetry::None, seed: 0 })
    }

    fn recipe(&self) -> Recipe<'_> {
        Recipe { geometry: &self.geometry, kind: self.kind, symmetry: self.symmetry, seed: self.seed }
    }
}

impl Question for Generate {
    type Input = u64;

    fn columns(&self) -> impl Iterator<Item = &'static str> {
        "seed,number,puzzle,verdict,kind,givens,error".split(',')
    }

    fn batch_size(&self, prover: Prover, _: &u64) -> usize {
        prover.games_in_a_batch(&self.geometry, self.kind)
    }
}

impl Describe<u64> for Generate {
    /// `None` if the geometry has no complete grid.
    type Findings = Option<Puzzle>;
    const VERDICTS: &str = "unique,unsolvable";

    fn examine(&self, prover: Prover, &number: &u64) -> Result<Option<Puzzle>, Failure> {
        Ok(prover.generate_one(self.recipe(), number)?)
    }

    fn examine_many(
        &self,
        prover: Prover,
        numbers: &[&u64],
        take: impl FnMut(Result<Option<Puzzle>, Failure>),
    ) {
        let numbers: Vec<u64> = numbers.iter().map(|&&number| number).collect();
        let games = prover.generate_each(self.recipe(), &numbers);
        games.into_iter().map(|game| Ok(game?)).for_each(take);
    }

    fn verdict(&self, game: &Option<Puzzle>) -> Verdict {
        Verdict::of_uniqueness(if game.is_some() { Claim::Unique } else { Claim::Unsolvable })
    }

    fn text_is_data(&self) -> bool {
        true
    }

    fn complaint(&self, game: &Option<Puzzle>, _: Format) -> Option<String> {
        game.is_none().then(|| format!("a {} has no complete grid", self.geometry.describe()))
    }

    fn text(&self, case: Case<'_, Option<Puzzle>, u64>, out: &mut Vec<u8>) -> io::Result<()> {
        case.found.iter().try_for_each(|game| writeln!(out, "{game}"))
    }

    fn fields<'a>(&'a self, parts: Parts<'a, Option<Puzzle>, u64>) -> impl Serialize {
        let Parts { input: number, found, .. } = parts;
        let game = found.and_then(Option::as_ref);
        object! {
            seed: self.seed,
            number: number.map(|&number| number.saturating_add(1)),
            puzzle: game.map(AsText),
            conditions (optional): conditions(game),
            verdict: parts.verdict,
            kind: AsText(self.kind),
            givens: game.map(Puzzle::given_count),
            error (optional): found.map_or(parts.error.map(str::to_owned), |game| self.complaint(game, parts.format)),
        }
    }
}
