//! The patterns that the givens of a generated game can be held to.

use crate::trusted::grid::{Candidate, Cell, Puzzle};

/// A symmetry of the cells that are given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetry {
    /// The givens lie anywhere.
    #[default]
    None,
    /// They are the same after half a turn, as in a newspaper.
    Rotational,
    /// The left half mirrors the right.
    Mirror,
    /// They are mirrored in the diagonal from r1c1.
    Diagonal,
}

impl Symmetry {
    /// The cell that is given exactly if this one is. It may be the same.
    pub(super) fn partner(self, cell: Cell, side: usize) -> Cell {
        let (row, column) = (cell.row_index(), cell.column_index());
        match self {
            Self::None => cell,
            Self::Rotational => Cell::at(side - 1 - row, side - 1 - column),
            Self::Mirror => Cell::at(row, side - 1 - column),
            Self::Diagonal => Cell::at(column, row),
        }
    }

    /// One given of each pair.
    pub(super) fn givens(self, puzzle: &Puzzle) -> Vec<Candidate> {
        puzzle
            .givens()
            .filter(|given| given.cell <= self.partner(given.cell, puzzle.geometry().side()))
            .collect()
    }

    /// Erases the given and its partner.
    pub(super) fn erase(self, puzzle: &mut Puzzle, given: Candidate) {
        let (side, digits) = (puzzle.geometry().side(), puzzle.geometry().digits());
        puzzle.set_marks(given.cell, digits);
        puzzle.set_marks(self.partner(given.cell, side), digits);
    }
}
