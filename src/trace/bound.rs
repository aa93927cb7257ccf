//! How far the search for a support may go, where a notation prints none.

use std::sync::Arc;

use super::Widening;
use crate::trusted::grid::{Candidate, Cell, Constraint, DigitSet, HouseKind, Puzzle};

/// How far to look for the support of a conclusion that offers none. Each level includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Infer {
    /// One naked or hidden single.
    Singles,
    /// Any number of intersections and subsets, and then one single.
    Basics,
    /// Those, and then one fish or one alternating chain, which may have groups and almost locked sets.
    Chains,
}

impl Infer {
    /// Each value, with the name that the command line gives it.
    pub const NAMED: &[(&str, Self)] =
        &[("singles", Self::Singles), ("basics", Self::Basics), ("chains", Self::Chains)];
}

/// What the named technique may use. An unbounded search would accept every true removal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    /// The only digit of a cell.
    NakedSingle,
    /// The only place for a digit in a house.
    HiddenSingle,
    /// The last open cell of a house.
    FullHouse,
    /// One digit's places in a box, which lie in a line; or in a line, which lie in a box.
    Intersection { from_box: bool },
    /// `size` cells of a house that hold only `size` of these digits.
    NakedSubset { size: usize, digits: DigitSet },
    /// `size` of these digits that lie in only `size` cells of a house.
    HiddenSubset { size: usize, digits: DigitSet },
    /// `size` houses for the digit of the conclusion, covered by as many others.
    Fish { size: usize, shape: FishShape, finned: bool },
    /// A fish on one of these digits, whose fins and cover are reached by chains.
    Kraken { digits: DigitSet },
    /// Two houses for the digit of the conclusion.
    Turbot(Turbot),
    /// One or two clusters of houses that have two places for the digit of the conclusion.
    Colouring { two_clusters: bool },
    /// A pivot and two cells of two candidates, all on these digits.
    Wing { pivot: Pivot, digits: DigitSet },
    /// An alternating chain of at most `strong_links` such links.
    Chain { links: Links, strong_links: usize },
    /// Two almost locked sets, linked once or twice.
    AlsPair,
    /// A cell, and an almost locked set for each of its digits.
    DeathBlossom,
    /// Cells of a line and a box that crosses it, with as many digits between them.
    SueDeCoq,
    /// These cells, and those that see them all and hold no more digits than there are of them.
    AlignedExclusion(Vec<Cell>),
    /// The naked subset that the guardians of a deadly pattern complete, as in Uniqueness Test 3.
    GuardianSubset,
    /// The houses in which one of these digits lies only in the cells of a deadly pattern.
    PatternHouses(DigitSet),
    /// The houses of the digit of the conclusion.
    Templates {
        /// Also bar each digit from the cells that every template of another digit uses, as HoDoKu does.
        across_digits: bool,
    },
    /// A forcing chain or net: every branch reaches the conclusion or a contradiction.
    Forcing { branches: Branches, reach: Reach },
    /// What the bound allows in an earlier state, in which a solver found several steps at once.
    Earlier(Box<Puzzle>, Box<Bound>),
    /// What the bound allows in a state with implied houses. The grid's own are cited in their place.
    Widened(Arc<Widening>, Box<Bound>),
    /// No technique is named.
    Inferred(Infer),
    /// The first of these that gives the conclusion.
    AnyOf(Vec<Bound>),
}

impl Bound {
    pub(crate) fn any_of(bounds: Vec<Self>) -> Self {
        <[Self; 1]>::try_from(bounds).map_or_else(Self::AnyOf, |[only]| only)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FishShape {
    /// Rows against columns.
    Basic,
    /// Boxes too, on either side.
    Franken,
    /// Any houses.
    Mutant,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turbot {
    /// Two parallel lines with two places each.
    Skyscraper,
    /// A row and a column with two places each.
    Kite,
    /// A box, and a line with two places.
    EmptyRectangle,
    /// Any two houses with two places each.
    Any,
}

impl Turbot {
    /// Whether houses of these kinds, with these numbers of places, make the pattern in this order.
    pub(crate) fn admits(
        self,
        (one, places): (HouseKind, usize),
        (other, others): (HouseKind, usize),
    ) -> bool {
        use HouseKind::{Box, Column, Row};
        others == 2
            && match self {
                Self::Skyscraper => places == 2 && one == other && one != Box,
                Self::Kite => places == 2 && (one, other) == (Row, Column),
                Self::EmptyRectangle => one == Box && other != Box,
                Self::Any => places == 2,
            }
    }
}

/// What joins the two cells of a wing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pivot {
    /// A cell with this many candidates: two in an XY-wing, three in an XYZ-wing.
    Cell(usize),
    /// A house with two places for a digit, as in a W-wing.
    House,
}

/// The strong links that a chain may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Links {
    /// Houses with two places for the digit of the conclusion.
    Houses,
    /// Cells with two candidates, both among these digits.
    Cells(DigitSet),
    /// Cells with two candidates, and houses with two places for a digit.
    Plain,
    /// Those, and houses whose places for a digit fall into two groups.
    Grouped,
    /// Those, almost locked sets, and such sets with a cell that they force.
    GroupedAndSets,
    /// Almost locked sets alone.
    Sets,
}

/// The assumptions that a forcing chain or net starts from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Branches {
    /// The negated conclusion.
    Denial,
    /// One candidate, placed and then removed.
    BothWays(Candidate),
    /// Each candidate of one of these constraints.
    OneOf(Vec<Constraint>),
    /// Any of the above.
    Any,
}

/// What may be deduced inside a branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    /// One chain, of links that are strong before the step.
    Chain(Links),
    /// Hidden singles on the digit of the conclusion, as in a Nishio.
    OneDigit,
    Singles,
    /// Singles and intersections; failing that, one chain with groups and almost locked sets.
    Groups,
    /// Singles, intersections, pairs and X-wings.
    Pairs,
    /// Those, and the removal of a candidate that a chain refutes.
    NestedChains,
    /// Those, and the removal of a candidate that singles refute.
    NestedSingles,
}
