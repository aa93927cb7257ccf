//! The families of techniques by which publishers grade puzzles, and the steps of T0 in each.

use std::fmt;

use super::board::Board;
use super::journal::{Clock, Limit};
use super::{intersections, subsets, wings};
use crate::trace::Step;

/// A family of solving techniques. A later one is harder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum TechniqueFamily {
    /// Naked and hidden singles.
    Singles,
    /// Pointing and claiming, or locked candidates.
    Intersections,
    /// Naked and hidden pairs.
    Pairs,
    /// Naked and hidden triples and quads.
    TriplesAndQuads,
    /// X-wings, swordfish and jellyfish.
    Fish,
    /// XY-wings and XYZ-wings.
    Wings,
    /// Whips and braids of any length, with groups or without.
    Chains,
    /// Hypotheses, under which chains are needed as well.
    TrialAndError,
}

impl TechniqueFamily {
    /// Those that T0 is made of.
    pub(super) const ELEMENTARY: [Self; 6] =
        [Self::Singles, Self::Intersections, Self::Pairs, Self::TriplesAndQuads, Self::Fish, Self::Wings];

    /// The words that it is printed as.
    pub fn name(self) -> &'static str {
        match self {
            Self::Singles => "singles",
            Self::Intersections => "intersections",
            Self::Pairs => "pairs",
            Self::TriplesAndQuads => "triples and quads",
            Self::Fish => "fish",
            Self::Wings => "wings",
            Self::Chains => "chains",
            Self::TrialAndError => "trial and error",
        }
    }
}

impl fmt::Display for TechniqueFamily {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

type Finder = fn(&Board, &mut Clock) -> Result<Option<Step>, Limit>;

/// The rules of T0 after singles, by the number of variables that they use.
const FINDERS: [(TechniqueFamily, Finder); 8] = [
    (TechniqueFamily::Intersections, |board, _| Ok(intersections::find(board))),
    (TechniqueFamily::Pairs, |board, clock| subsets::in_a_house(board, 2, clock)),
    (TechniqueFamily::Fish, |board, clock| subsets::fish(board, 2, clock)),
    (TechniqueFamily::TriplesAndQuads, |board, clock| subsets::in_a_house(board, 3, clock)),
    (TechniqueFamily::Fish, |board, clock| subsets::fish(board, 3, clock)),
    (TechniqueFamily::Wings, wings::find),
    (TechniqueFamily::TriplesAndQuads, |board, clock| subsets::in_a_house(board, 4, clock)),
    (TechniqueFamily::Fish, |board, clock| subsets::fish(board, 4, clock)),
];

/// The simplest step of T0 after singles that is of no harder family than `hardest`.
pub(super) fn elementary_step(
    board: &Board,
    hardest: TechniqueFamily,
    clock: &mut Clock,
) -> Result<Option<Step>, Limit> {
    let allowed = FINDERS.iter().filter(|(family, _)| *family <= hardest);
    allowed.map(|(_, find)| find(board, clock)).find_map(Result::transpose).transpose()
}
