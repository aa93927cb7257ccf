//! What a step says it is, as far as its notation prints it.
//!
//! A pattern serves to note a step that is misnamed, to print it, and to draw it.

use crate::trusted::grid::{Candidate, Cell, Constraint, DigitSet, HouseId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Pattern {
    Chain(Chain),
    /// `size` cells of a house and `size` digits, by the rule's name; the rest is as printed.
    Subset {
        hidden: bool,
        size: usize,
        house: HouseId,
        cells: Vec<Cell>,
        digits: DigitSet,
    },
    /// `size` base houses and `size` cover houses for the digit of the conclusions.
    Fish {
        finned: bool,
        size: usize,
        bases: Vec<HouseId>,
        covers: Vec<HouseId>,
    },
    /// An SK loop as the rule solver prints it. No notation's reader gives one, so it is held to no shape.
    SkLoop {
        /// In order round the loop, with the first two in one row.
        corners: [Cell; 4],
        /// The digits that link in each corner's box, and then in its line to the next corner.
        links: Box<[DigitSet; 8]>,
    },
    /// The same for a tridagon. The step cites its cells, box by box.
    Tridagon {
        digits: DigitSet,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Chain {
    pub(crate) kind: ChainKind,
    /// Whether a right candidate may be a group, as in a g-whip.
    pub(crate) grouped: bool,
    /// The one family that a typed chain keeps to.
    pub(crate) family: Option<Family>,
    /// The length in the rule's name, if it has one.
    pub(crate) length: Option<usize>,
    pub(crate) links: Vec<Link>,
}

impl Chain {
    /// The number of links; or the printed length, for a kind whose links may not be what its length counts.
    pub(crate) fn counted_length(&self) -> usize {
        let printed = self.length.filter(|_| matches!(self.kind, ChainKind::Other | ChainKind::ForcingWhip));
        printed.unwrap_or(self.links.len())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ChainKind {
    Bivalue,
    ZChain,
    TWhip,
    Whip,
    Braid,
    Oddagon,
    /// A partial whip for each case. A link with no constraint and no left side opens a case.
    ForcingWhip,
    /// A chain with no definition to hold it to. Its links are only drawn.
    Other,
}

/// The kinds of constraint that typed chains name: rc, rn, cn and bn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    Cell,
    Row,
    Column,
    Box,
}

/// One constraint of a chain: when its left side is false, its right side is true.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Link {
    /// `None` for an OR relation, or where the notation names no constraint.
    pub(crate) constraint: Option<Constraint>,
    /// One candidate, or several for a group or a relation's ruled-out guardians.
    pub(crate) left: Vec<Candidate>,
    /// One candidate, several for a group, or none at the end of a whip.
    pub(crate) right: Vec<Candidate>,
}
