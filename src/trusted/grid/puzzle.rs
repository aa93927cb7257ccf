//! Puzzles, which are pencil marks, and filled grids.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use super::digit::SYMBOLS;
use super::storage::{MAX_NARROW_SIDE, Marks, PerCell};
use super::{Candidate, Cell, Digit, DigitSet, Geometry, Literal, NameError};

/// A puzzle or a partial state: the digits that each cell may hold.
///
/// A cell with exactly one digit is a given. Any other cell of an ordinary puzzle has every digit:
/// what the givens rule out is a deduction, and is not stored here.
#[derive(Clone, PartialEq, Eq)]
pub struct Puzzle {
    geometry: Arc<Geometry>,
    marks: Marks,
}

impl Puzzle {
    /// A grid in which every cell may hold every digit.
    pub fn empty(geometry: Arc<Geometry>) -> Self {
        Self { marks: Marks::open(geometry.side()), geometry }
    }

    /// Takes the cells in reading order. `None` if there are too few or too many, or a digit is too large.
    pub(crate) fn from_marks(geometry: Arc<Geometry>, marks: Vec<DigitSet>) -> Option<Self> {
        let used = marks.iter().fold(DigitSet::EMPTY, |all, &cell| all | cell);
        (marks.len() == geometry.cell_count() && (used - geometry.digits()).is_empty()).then(|| {
            let mut puzzle = Self::empty(geometry);
            marks.into_iter().enumerate().for_each(|(index, digits)| puzzle.marks.set(index, digits));
            puzzle
        })
    }

    /// The same for a side of 16 or less, from the bits of each cell's digits.
    #[inline]
    pub(crate) fn from_narrow_marks(geometry: Arc<Geometry>, marks: PerCell<u16>) -> Option<Self> {
        let used = DigitSet::from_bits(marks.iter().fold(0, |all, cell| all | cell).into());
        let fits = geometry.side() <= MAX_NARROW_SIDE && marks.len() == geometry.cell_count();
        (fits && (used - geometry.digits()).is_empty())
            .then_some(Self { geometry, marks: Marks::Narrow(marks) })
    }

    /// The side and the houses.
    pub fn geometry(&self) -> &Arc<Geometry> {
        &self.geometry
    }

    /// The digits that `cell` may hold; none for a cell outside the grid.
    pub fn marks(&self, cell: Cell) -> DigitSet {
        if self.geometry.has_cell(cell) {
            self.marks.get(self.geometry.cell_index(cell))
        } else {
            DigitSet::EMPTY
        }
    }

    /// Every cell's digits, in reading order.
    #[inline(always)]
    pub(crate) fn all_marks(&self) -> impl ExactSizeIterator<Item = DigitSet> + Clone {
        self.marks.iter()
    }

    /// The bits of every cell's digits, if the side is 16 or less; and otherwise nothing.
    #[inline(always)]
    pub(crate) fn narrow_marks(&self) -> &[u16] {
        if let Marks::Narrow(cells) = &self.marks { cells } else { &[] }
    }

    pub(crate) fn allows(&self, candidate: Candidate) -> bool {
        self.marks(candidate.cell).contains(candidate.digit)
    }

    /// The cells that have exactly one digit, with that digit.
    pub fn givens(&self) -> impl Iterator<Item = Candidate> {
        self.geometry
            .cells()
            .zip(self.marks.iter())
            .filter_map(|(cell, marks)| Some(cell.with(marks.single()?)))
    }

    pub(crate) fn given_count(&self) -> usize {
        self.marks.iter().filter(|marks| marks.single().is_some()).count()
    }

    /// Whether some cell is neither a given nor open to every digit.
    pub(crate) fn has_pencil_marks(&self) -> bool {
        let all = self.geometry.digits();
        self.marks.iter().fold(false, |has, marks| has | (marks != all) & marks.single().is_none())
    }

    /// Calls `visit` with the index and the digits of each cell that is a given or lacks some digit.
    #[inline(always)]
    pub(crate) fn for_each_marked(&self, mut visit: impl FnMut(usize, DigitSet)) {
        // The one cell of a 1x1 grid has every digit, and is a given too.
        let all = DigitSet::all(self.geometry.side().max(2));
        // Givens fall at random, so finding them first saves a mispredicted branch for each.
        for first in (0..self.geometry.cell_count()).step_by(64) {
            let chunk = first..self.geometry.cell_count().min(first + 64);
            let mut marked =
                chunk.rfold(0_u64, |marked, at| marked << 1 | u64::from(self.marks.get(at) != all));
            while marked != 0 {
                let index = first + marked.trailing_zeros() as usize;
                marked &= marked - 1;
                visit(index, self.marks.get(index));
            }
        }
    }

    /// The candidates that the cells other than givens lack.
    pub(crate) fn removed(&self) -> impl Iterator<Item = Candidate> {
        let open = self.geometry.cells().zip(self.marks.iter()).filter(|(_, marks)| marks.single().is_none());
        open.flat_map(|(cell, marks)| {
            (self.geometry.digits() - marks).iter().map(move |digit| cell.with(digit))
        })
    }

    /// Takes a candidate out of its cell's marks.
    pub fn remove(&mut self, candidate: Candidate) -> Result<(), NameError> {
        let Candidate { cell, digit } = self.geometry.require(candidate)?;
        self.set_marks(cell, self.marks(cell) - DigitSet::only(digit));
        Ok(())
    }

    /// Makes a candidate a given, in place of whatever its cell had.
    pub fn give(&mut self, candidate: Candidate) -> Result<(), NameError> {
        let Candidate { cell, digit } = self.geometry.require(candidate)?;
        self.set_marks(cell, DigitSet::only(digit));
        Ok(())
    }

    /// `cell` must lie in the grid. Digits that are too large are dropped.
    pub(crate) fn set_marks(&mut self, cell: Cell, marks: DigitSet) {
        self.marks.set(self.geometry.cell_index(cell), marks & self.geometry.digits());
    }
}

/// A digit in every cell. Whether it solves anything is for the kernel to say.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid {
    side: usize,
    digits: PerCell<Digit>,
}

impl Grid {
    /// Takes the cells in reading order. `None` if there are too few or too many, or a digit is too large.
    pub(crate) fn new(side: usize, digits: Vec<Digit>) -> Option<Self> {
        Self::from_digits(side, digits.into_iter())
    }

    /// The same with no vector.
    #[inline(always)]
    pub(crate) fn from_digits(side: usize, cells: impl ExactSizeIterator<Item = Digit>) -> Option<Self> {
        let mut digits = PerCell::filled(cells.len(), Digit::from_index(0));
        digits.iter_mut().zip(cells).for_each(|(place, digit)| *place = digit);
        let largest = digits.iter().fold(0, |largest, digit| largest.max(digit.index() as u8));
        (side.checked_mul(side) == Some(digits.len()) && usize::from(largest) < side)
            .then_some(Self { side, digits })
    }

    /// The grid that a puzzle spells out, if every cell is a given.
    pub(crate) fn from_puzzle(puzzle: &Puzzle) -> Option<Self> {
        let is_full = puzzle.marks.iter().all(|marks| marks.single().is_some());
        let digit = |marks: DigitSet| Digit::from_index(marks.bits().trailing_zeros() as usize);
        is_full.then(|| Self::from_digits(puzzle.geometry.side(), puzzle.marks.iter().map(digit)))?
    }

    /// The digit in `cell`, unless the cell is outside the grid.
    pub fn digit(&self, cell: Cell) -> Option<Digit> {
        let inside = cell.row_index() < self.side && cell.column_index() < self.side;
        inside.then(|| self.digits[cell.row_index() * self.side + cell.column_index()])
    }

    /// Whether the literal is true of this grid.
    pub fn satisfies(&self, literal: Literal) -> bool {
        (self.digit(literal.candidate.cell) == Some(literal.candidate.digit)) == literal.holds
    }

    pub(crate) fn side(&self) -> usize {
        self.side
    }

    /// Every cell's digit, in reading order.
    pub(crate) fn digits(&self) -> &[Digit] {
        &self.digits
    }

    /// The true candidates, in reading order.
    pub(crate) fn candidates(&self) -> impl Iterator<Item = Candidate> + Clone {
        self.digits.chunks(self.side).enumerate().flat_map(|(row, digits)| {
            digits.iter().enumerate().map(move |(column, &digit)| Cell::at(row, column).with(digit))
        })
    }

    /// The clause that some cell differs from this grid.
    pub(crate) fn negation(&self) -> Vec<Literal> {
        let mut clause = Vec::with_capacity(self.digits.len());
        for (row, digits) in self.digits.chunks(self.side).enumerate() {
            clause.extend(
                digits.iter().enumerate().map(|(column, &digit)| Cell::at(row, column).with(digit).removed()),
            );
        }
        clause
    }

    /// Appends the grid as one line, as `Display` writes it.
    pub(crate) fn write_line(&self, out: &mut Vec<u8>) {
        if self.side <= SYMBOLS.len() {
            out.extend(self.digits.iter().copied().map(symbol));
        } else {
            out.extend(self.to_string().bytes());
        }
    }
}

/// One symbol a cell and `.` for an empty one; above side 35, numbers separated by spaces.
fn write_cells(
    f: &mut fmt::Formatter<'_>,
    side: usize,
    cells: impl ExactSizeIterator<Item = Option<Digit>>,
) -> fmt::Result {
    if side > SYMBOLS.len() {
        return f
            .write_str(&cells.map(|cell| cell.map_or(".".to_owned(), |digit| digit.to_string())).join(" "));
    }
    let mut line = PerCell::filled(cells.len(), b'.');
    let symbols = &mut *line;
    cells.enumerate().for_each(|(index, cell)| symbols[index] = cell.map_or(b'.', symbol));
    f.write_str(str::from_utf8(symbols).map_err(|_| fmt::Error)?)
}

/// Arithmetic, unlike a table, compiles to vector instructions.
#[inline(always)]
fn symbol(digit: Digit) -> u8 {
    let index = digit.index() as u8;
    index + b'1' + u8::from(index >= 9) * (b'A' - b'9' - 1)
}

/// The givens on one line. Other pencil marks are not shown.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_cells(f, self.geometry.side(), self.marks.iter().map(DigitSet::single))
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_cells(f, self.side, self.digits.iter().copied().map(Some))
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Puzzle({self}{})", if self.has_pencil_marks() { ", with pencil marks" } else { "" })
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}
