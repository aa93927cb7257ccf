//! A rearrangement of a grid's lines and digits.

use std::sync::Arc;

use itertools::{Itertools, iproduct};
use serde::Serialize;

use crate::trusted::grid::{Cell, Digit, DigitSet, Geometry, Puzzle, cell_set_words};

/// First the grid is transposed or not, then its rows and columns are reordered, and then its digits are relabelled.
///
/// All numbers count from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Transformation {
    /// Whether rows and columns change places.
    pub transposed: bool,
    /// The old row that comes first, second, and so on.
    pub rows: Vec<usize>,
    /// The same for the columns.
    pub columns: Vec<usize>,
    /// What the digit 1 becomes, what 2 becomes, and so on.
    pub digits: Vec<usize>,
}

impl Transformation {
    pub(super) fn identity(side: usize) -> Self {
        let in_order = || (1..=side).collect();
        Self { transposed: false, rows: in_order(), columns: in_order(), digits: in_order() }
    }

    /// The eight turns and reflections.
    pub(super) fn of_square(side: usize) -> impl Iterator<Item = Self> {
        let orders = [(1..=side).collect_vec(), (1..=side).rev().collect_vec()];
        iproduct!([false, true], orders.clone(), orders).map(move |(transposed, rows, columns)| Self {
            transposed,
            rows,
            columns,
            ..Self::identity(side)
        })
    }

    /// The cell whose content moves to this one.
    fn source(&self, cell: Cell) -> Cell {
        let (row, column) = (self.rows[cell.row_index()] - 1, self.columns[cell.column_index()] - 1);
        if self.transposed { Cell::at(column, row) } else { Cell::at(row, column) }
    }

    /// The same moves, with the digits numbered in the order in which they then appear.
    pub(super) fn relabelling(mut self, puzzle: &Puzzle) -> Self {
        let geometry = puzzle.geometry();
        let givens = geometry.cells().filter_map(|cell| puzzle.marks(self.source(cell)).single());
        let (mut digits, mut count) = (vec![0; geometry.side()], 0);
        for digit in givens.chain(geometry.digits().iter()) {
            if digits[digit.index()] == 0 {
                count += 1;
                digits[digit.index()] = count;
            }
        }
        self.digits = digits;
        self
    }

    /// It must be a symmetry of the puzzle's geometry.
    pub(super) fn apply(&self, puzzle: &Puzzle) -> Puzzle {
        let geometry = puzzle.geometry();
        let mut moved = Puzzle::empty(Arc::clone(geometry));
        for cell in geometry.cells() {
            let marks = puzzle.marks(self.source(cell));
            if marks != geometry.digits() {
                moved.set_marks(
                    cell,
                    marks.iter().map(|digit| Digit::from_index(self.digits[digit.index()] - 1)).collect(),
                );
            }
        }
        moved
    }

    /// Whether it loses no line or digit, and maps every house onto a house.
    pub(super) fn is_symmetry_of(&self, geometry: &Geometry) -> bool {
        let is_order = |list: &Vec<usize>| {
            list.len() == geometry.side()
                && list.iter().filter_map(|&number| Digit::new(number)).collect::<DigitSet>()
                    == geometry.digits()
        };
        let mut image = vec![0_u64; cell_set_words(geometry.side())];
        // Lines always go onto lines.
        [&self.rows, &self.columns, &self.digits].into_iter().all(is_order)
            && geometry.houses()[2 * geometry.side()..].iter().all(|house| {
                image.fill(0);
                for index in house.cells().iter().map(|&cell| geometry.cell_index(self.source(cell))) {
                    image[index / 64] |= 1 << (index % 64);
                }
                geometry.house_sets().chunks_exact(image.len()).rev().any(|set| set.iter().eq(&image))
            })
    }
}
