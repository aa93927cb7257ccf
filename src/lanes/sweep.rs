//! One round of singles and locked candidates, on every lane at once.
//!
//! Everything here is inlined into the one function that is compiled for each instruction set. A
//! closure that is not inlined would lose that, and run several times slower.

use fearless_simd::prelude::*;

use super::LANES;
use crate::trusted::grid::{Crossing, Geometry};

const MAX_CELLS: usize = 256;
const NINE_DIGITS: u16 = 0x1ff;

/// An array of three, written out. As loops these would not be unrolled, and their values would go through memory.
macro_rules! thrice {
    ($index:ident => $value:expr) => {
        [
            {
                let $index = 0;
                $value
            },
            {
                let $index = 1;
                $value
            },
            {
                let $index = 2;
                $value
            },
        ]
    };
}

/// For each cell, the digits that it may hold in each lane.
#[repr(align(64))]
pub(super) struct Board([[u16; LANES]; MAX_CELLS]);

/// Sets of lanes, with one bit for each.
#[derive(Default)]
pub(super) struct Swept {
    pub(super) contradictory: u32,
    /// A cell has been decided. The rounds that only remove digits do not pay for themselves.
    pub(super) advancing: u32,
}

impl Board {
    pub(super) const EMPTY: Self = Self([[0; LANES]; MAX_CELLS]);

    #[inline(always)]
    pub(super) fn load(&mut self, lane: usize, cells: &[u16]) {
        self.0.iter_mut().zip(cells).for_each(|(cell, &digits)| cell[lane] = digits);
    }

    #[inline(always)]
    pub(super) fn save(&self, lane: usize, cells: &mut [u16]) {
        self.0.iter().zip(cells).for_each(|(cell, digits)| *digits = cell[lane]);
    }

    #[inline(always)]
    pub(super) fn set(&mut self, lane: usize, cell: usize, digits: u16) {
        self.0[cell][lane] = digits;
    }

    /// What happens in a lane depends on that lane alone, so it is the same with vectors of any width.
    #[inline(always)]
    pub(super) fn sweep<S: Simd>(&mut self, simd: S, geometry: &Geometry, busy: u32) -> Swept {
        let (width, mut swept) = (S::u16s::LEN, Swept::default());
        for first in (0..LANES / width).map(|slice| slice * width) {
            if u64::from(busy >> first) & ((1 << width) - 1) == 0 {
                continue;
            }
            let none = S::u16s::splat(simd, 0);
            let mut slice = Slice { simd, board: self, first, none, faults: none, decided: none };
            if geometry.is_classic() {
                slice.classic();
            } else {
                slice.any(geometry);
            }
            swept.contradictory |= (slice.faults.simd_ne(none).to_bitmask() as u32) << first;
            swept.advancing |= (slice.decided.simd_ne(none).to_bitmask() as u32) << first;
        }
        swept
    }
}

/// As many neighbouring lanes of the board as fit one vector.
struct Slice<'a, S: Simd> {
    simd: S,
    board: &'a mut Board,
    first: usize,
    none: S::u16s,
    /// Not zero in a lane that is contradictory.
    faults: S::u16s,
    /// How many cells this round has decided.
    decided: S::u16s,
}

impl<S: Simd> Slice<'_, S> {
    #[inline(always)]
    fn get(&self, cell: usize) -> S::u16s {
        S::u16s::from_slice(self.simd, &self.board.0[cell % MAX_CELLS][self.first..][..S::u16s::LEN])
    }

    #[inline(always)]
    fn set(&mut self, cell: usize, digits: S::u16s) {
        digits.store_slice(&mut self.board.0[cell % MAX_CELLS][self.first..][..S::u16s::LEN]);
    }

    /// All ones in the lanes that are zero.
    #[inline(always)]
    fn where_none(&self, digits: S::u16s) -> S::u16s {
        digits.simd_eq(self.none).to_vector().cast_unsigned()
    }

    #[inline(always)]
    fn where_decided(&self, digits: S::u16s) -> S::u16s {
        self.where_none(digits & (digits - 1))
    }

    /// The cell's digits, or just those of them that are needed if there are any.
    #[inline(always)]
    fn favouring(&self, digits: S::u16s, needed: S::u16s) -> S::u16s {
        digits & (needed | self.where_none(digits & needed))
    }

    /// Ends the count of decided cells, of which the round began by taking away as many as there were.
    #[inline(always)]
    fn finish(&mut self, cells: usize) {
        let mut least = !self.none;
        for cell in 0..cells {
            self.decided -= self.where_decided(self.get(cell));
            least = least.min(self.get(cell));
        }
        self.faults |= self.where_none(least);
    }

    /// A round on any houses.
    #[inline(always)]
    fn any(&mut self, geometry: &Geometry) {
        for cell in 0..geometry.cell_count() {
            self.decided += self.where_decided(self.get(cell));
        }
        for house in geometry.house_cell_indices() {
            self.singles(house, geometry.digits().bits() as u16);
        }
        for Crossing { rests: [one, other], .. } in geometry.crossings() {
            let (mut in_one, mut in_other) = (self.none, self.none);
            for (&one, &other) in one.iter().zip(other) {
                (in_one, in_other) = (in_one | self.get(one.into()), in_other | self.get(other.into()));
            }
            for (&one, &other) in one.iter().zip(other) {
                self.set(one.into(), self.get(one.into()) & in_other);
                self.set(other.into(), self.get(other.into()) & in_one);
            }
        }
        self.finish(geometry.cell_count());
    }

    #[inline(always)]
    fn singles(&mut self, house: &[u16], all: u16) {
        let [mut once, mut twice, mut placed] = [self.none; 3];
        for &cell in house {
            let digits = self.get(cell.into());
            let single = digits & self.where_decided(digits);
            self.faults |= placed & single;
            placed |= single;
            twice |= once & digits;
            once |= digits;
        }
        self.faults |= once ^ all;
        for &cell in house {
            let digits = self.get(cell.into());
            self.set(cell.into(), self.favouring(digits & (!placed | self.where_decided(digits)), !twice));
        }
    }

    /// A round on a classic grid, which takes about half the instructions: three bands, and three stacks.
    #[inline(always)]
    fn classic(&mut self) {
        for band in 0..3 {
            self.chute::<9, 1>(band * 27);
        }
        for stack in 0..3 {
            self.chute::<1, 9>(stack * 3);
        }
        self.finish(81);
    }

    /// Three lines and the three boxes that they run through. Those cross in nine segments of three cells.
    ///
    /// `ACROSS` leads from one line to the next, and `ALONG` from one cell of a line to the next.
    #[inline(always)]
    fn chute<const ACROSS: usize, const ALONG: usize>(&mut self, corner: usize) {
        let cell =
            |line: usize, block: usize, place: usize| corner + line * ACROSS + (block * 3 + place) * ALONG;
        let none = self.none;
        let singles = thrice!(line => thrice!(block => thrice!(place => {
            let digits = self.get(cell(line, block, place));
            let is_decided = self.where_decided(digits);
            self.decided += if ALONG == 1 { is_decided } else { none };
            digits & is_decided
        })));
        let placed = thrice!(line => thrice!(block => {
            let [a, b, c] = singles[line][block];
            a | b | c
        }));
        let others = |line: usize, block: usize| {
            ([(line + 1) % 3, (line + 2) % 3], [(block + 1) % 3, (block + 2) % 3])
        };
        let free = thrice!(line => thrice!(block => {
            let ([a, b], [c, d]) = others(line, block);
            let [x, y, z] = thrice!(place => self.get(cell(line, block, place)));
            (x | y | z) & !(placed[line][c] | placed[line][d] | placed[a][block] | placed[b][block])
        }));
        // A digit takes one segment of each line and each box. These are the segments that allow that.
        let kept = thrice!(line => thrice!(block => {
            let ([a, b], [c, d]) = others(line, block);
            free[line][block] & (free[a][c] & free[b][d] | free[a][d] & free[b][c])
        }));
        self.faults |= (kept[0][0] | kept[0][1] | kept[0][2]) ^ NINE_DIGITS;
        thrice!(line => thrice!(block => {
            let (_, [c, d]) = others(line, block);
            let open = kept[line][block] & !placed[line][block];
            let cells @ [x, y, z] = thrice!(place => self.get(cell(line, block, place)) & open | singles[line][block][place]);
            let needed = !(kept[line][c] | kept[line][d] | x & y | z & (x | y));
            thrice!(place => self.set(cell(line, block, place), self.favouring(cells[place], needed)));
        }));
    }
}
