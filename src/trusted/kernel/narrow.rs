//! The deductions that a tree of cases leaves unsaid: singles and locked candidates, in every lane at once.

use fearless_simd::prelude::*;

use crate::trusted::grid::{Crossing, Digit, Geometry, Grid};

/// For each cell, the bits of the digits that it may hold in each lane. A `u8` can index every cell.
pub(super) struct Board<S: Simd> {
    cells: [S::u16s; 256],
    before: [S::u16s; 256],
}

impl<S: Simd> Board<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        Self { cells: [S::u16s::splat(simd, 0); 256], before: [S::u16s::splat(simd, 0); 256] }
    }

    #[inline(always)]
    pub(super) fn load(&mut self, lane: usize, marks: &[u16]) {
        self.cells.iter_mut().zip(marks).for_each(|(cell, &marks)| cell.as_mut_slice()[lane] = marks);
    }

    /// Leaves the cell only this digit, and fills `without` with the case in which it lacks it.
    #[inline(always)]
    pub(super) fn split(&mut self, lane: usize, cell: usize, digit: Digit, without: &mut [u16]) {
        without.iter_mut().zip(&self.cells).for_each(|(marks, cell)| *marks = cell.as_slice()[lane]);
        without[cell] &= !(1 << digit.index());
        self.cells[cell].as_mut_slice()[lane] &= 1 << digit.index();
    }

    /// Whether each cell has exactly the grid's digit.
    #[inline(always)]
    pub(super) fn is(&self, lane: usize, grid: &Grid) -> bool {
        let pairs = grid.digits().iter().zip(&self.cells);
        pairs.fold(0, |odd, (digit, cell)| odd | (cell.as_slice()[lane] ^ (1 << digit.index()))) == 0
    }
}

/// One round. Returns the lanes that are contradictory and those that have changed, as bits.
#[inline(always)]
pub(super) fn narrow<S: Simd>(simd: S, board: &mut Board<S>, geometry: &Geometry) -> (u64, u64) {
    let (Board { cells, before }, count, none) = (board, geometry.cell_count(), S::u16s::splat(simd, 0));
    let (mut faults, mut changes, mut least) = (none, none, !none);
    before[..count].copy_from_slice(&cells[..count]);
    if geometry.is_classic() {
        // The same deductions in half the time: the boxes' own singles follow from those of the lines.
        for line in geometry.house_cell_indices().take(18) {
            faults |= singles::<S>(cells, &line[..9], none);
        }
        for third in 0..3 {
            chute::<S, 9, 1>(&mut cells[27 * third..][..27], none);
            chute::<S, 1, 9>(&mut cells[3 * third..][..75], none);
        }
    } else {
        for house in geometry.house_cell_indices() {
            faults |= singles::<S>(cells, house, none);
        }
        for Crossing { rests: [one, other], .. } in geometry.crossings() {
            crossing::<S>(cells, one, other, none);
        }
    }
    for (&digits, &before) in cells[..count].iter().zip(&*before) {
        (changes, least) = (changes | (digits ^ before), least.min(digits));
    }
    ((faults.simd_ne(none) | least.simd_eq(none)).to_bitmask(), changes.simd_ne(none).to_bitmask())
}

/// Returns the digits that have no place in the house, or are placed in it twice.
#[inline(always)]
fn singles<S: Simd>(cells: &mut [S::u16s; 256], house: &[u16], none: S::u16s) -> S::u16s {
    let [mut once, mut twice, mut placed, mut repeated] = [none; 4];
    for &cell in house {
        let digits = cells[usize::from(cell as u8)];
        let single = (digits & (digits - 1)).simd_eq(none).select(digits, none);
        (repeated, placed) = (repeated | placed & single, placed | single);
        (twice, once) = (twice | once & digits, once | digits);
    }
    for &cell in house {
        let digits = &mut cells[usize::from(cell as u8)];
        let free = (*digits & (*digits - 1)).simd_eq(none).select(*digits, *digits & !placed);
        // A digit with no other place must go here. If two must, the next round misses the higher one.
        let needed = *digits & !twice;
        *digits = needed.simd_eq(none).select(free, needed & (none - needed));
    }
    repeated | (once ^ (u16::MAX >> (16 - house.len())))
}

/// Two houses have the same digits, so the cells that they do not share have the same digits too.
#[inline(always)]
fn crossing<S: Simd>(cells: &mut [S::u16s; 256], one: &[u16], other: &[u16], none: S::u16s) {
    let (mut in_one, mut in_other) = (none, none);
    for (&one, &other) in one.iter().zip(other) {
        in_one |= cells[usize::from(one as u8)];
        in_other |= cells[usize::from(other as u8)];
    }
    for (&one, &other) in one.iter().zip(other) {
        cells[usize::from(one as u8)] &= in_other;
        cells[usize::from(other as u8)] &= in_one;
    }
}

/// Three lines and their three boxes. A digit in one line and box needs the other two of each, one way or the other.
#[inline(always)]
fn chute<S: Simd, const ACROSS: usize, const ALONG: usize>(cells: &mut [S::u16s], none: S::u16s) {
    let mut held = [none; 9];
    for (part, held) in held.iter_mut().enumerate() {
        let first = part / 3 * ACROSS + part % 3 * 3 * ALONG;
        *held = cells[first] | cells[first + ALONG] | cells[first + 2 * ALONG];
    }
    for (line, [a, b]) in [[3, 6], [0, 6], [0, 3]].into_iter().enumerate() {
        for (block, [c, d]) in [[1, 2], [0, 2], [0, 1]].into_iter().enumerate() {
            let possible = held[a + c] & held[b + d] | held[a + d] & held[b + c];
            for place in 3 * block..3 * block + 3 {
                cells[line * ACROSS + place * ALONG] &= possible;
            }
        }
    }
}
