//! Chooses the candidate on which to split a case.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x32};

use crate::trusted::grid::{Digit, Geometry};

/// A peer that would be left with one digit counts for this many more. From 2 to 4 does equally well.
const PAIR_WEIGHT: u32 = 3;

/// The cell and the digit, or `None` if every cell is decided. `cells` is filled up with zeros.
///
/// It comes from the cell with two digits whose peers have most to lose. That halves the tree of a
/// hard puzzle, against taking the first such cell.
#[inline(always)]
pub(super) fn choose<S: Simd, const CELLS: usize, const WORDS: usize>(
    simd: S,
    geometry: &Geometry,
    cells: &[u16; CELLS],
) -> Option<(usize, Digit)> {
    let (mut open, mut pairs) = ([0; WORDS], [0; WORDS]);
    for (part, cells) in cells.as_chunks::<32>().0.iter().enumerate() {
        let digits = u16x32::from_slice(simd, cells);
        let rest = digits & (digits - 1);
        let is_open = rest.simd_ne(0).to_bitmask();
        open[part / 2] |= is_open << (part % 2 * 32);
        pairs[part / 2] |= (is_open & (rest & (rest - 1)).simd_eq(0).to_bitmask()) << (part % 2 * 32);
    }
    if open == [0; WORDS] {
        return None;
    }
    // A vector tests twice as many bytes as words.
    let mut halves = [[0; CELLS]; 2];
    for (cell, digits) in cells.iter().enumerate() {
        [halves[0][cell], halves[1][cell]] = digits.to_le_bytes();
    }
    let mut places = [[0; WORDS]; 16];
    for (digit, places) in places.iter_mut().enumerate().take(geometry.side()) {
        for (part, half) in halves[digit / 8].as_chunks::<32>().0.iter().enumerate() {
            let has = (u8x32::from_slice(simd, half) & (1_u8 << (digit % 8))).simd_ne(0).to_bitmask();
            places[part / 2] |= has << (part % 2 * 32);
        }
    }
    let peer_sets = geometry.peer_sets().as_chunks::<WORDS>().0;
    let mut best = 0;
    for (word, mut untried) in pairs.into_iter().enumerate() {
        while untried != 0 {
            let cell = word * 64 + untried.trailing_zeros() as usize;
            untried &= untried - 1;
            let (low, high) =
                (cells[cell].trailing_zeros() as usize, 15 - cells[cell].leading_zeros() as usize);
            let mut score = 1;
            for word in 0..WORDS {
                let hit = (places[low % 16][word] | places[high % 16][word]) & peer_sets[cell][word];
                score += hit.count_ones() + PAIR_WEIGHT * (hit & pairs[word]).count_ones();
            }
            best = best.max((score as usize) << 8 | cell);
        }
    }
    let (cell, digit) = match best {
        0 => without_pairs(geometry, cells, &places),
        _ => (best & 0xff, cells[best & 0xff].trailing_zeros() as usize),
    };
    Some((cell, Digit::from_index(digit)))
}

/// A member of an open constraint with the fewest.
#[inline(always)]
fn without_pairs<const WORDS: usize>(
    geometry: &Geometry,
    cells: &[u16],
    places: &[[u64; WORDS]],
) -> (usize, usize) {
    let mut best = (u32::MAX, (0, 0));
    for (cell, digits) in cells.iter().enumerate() {
        if (2..best.0).contains(&digits.count_ones()) {
            best = (digits.count_ones(), (cell, digits.trailing_zeros() as usize));
        }
    }
    for house in geometry.house_sets().as_chunks::<WORDS>().0 {
        for (digit, places) in places.iter().enumerate().take(geometry.side()) {
            let (mut count, mut last) = (0, 0);
            for word in 0..WORDS {
                let members = places[word] & house[word];
                count += members.count_ones();
                last = if members == 0 { last } else { word * 64 + members.trailing_zeros() as usize };
            }
            if (2..best.0).contains(&count) {
                best = (count, (last, digit));
            }
        }
    }
    best.1
}
