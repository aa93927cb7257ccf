//! Exotic patterns that have been seen on a board.
//!
//! A pattern loses its look as digits are placed and removed, but what it proves stays true. So the
//! board remembers where each one is, and its rule reads the candidates afresh every time.

use crate::trusted::grid::{Cell, DigitSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sighting {
    /// The corners of an SK loop, in order round it, with the first two in one row.
    SkLoop([Cell; 4]),
    Tridagon(Tridagon),
    /// The tridagon's relation has been proved as a lemma, so chains may cite it.
    Proved(Tridagon),
}

/// Twelve cells that three digits cannot fill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Tridagon {
    /// Three cells in each of four boxes.
    pub(super) cells: [[Cell; 3]; 4],
    pub(super) digits: DigitSet,
}
