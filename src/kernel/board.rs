//! What is known of each candidate, as one set of cells for each digit.

use crate::grid::{Candidate, Constraint, Digit, Geometry, Literal, Puzzle};

/// How many possibilities a constraint or a lemma has left.
pub(super) enum Left {
    None,
    One(Literal),
    Several,
}

/// Knowledge only grows: a candidate leaves `alive` or joins `placed`, and never goes back.
///
/// `WORDS` and `DIGITS` are large enough for the geometry. Every candidate and constraint that is
/// passed in must lie in the grid.
#[derive(Clone, Copy)]
pub(super) struct Board<const WORDS: usize, const DIGITS: usize> {
    alive: [[u64; WORDS]; DIGITS],
    placed: [[u64; WORDS]; DIGITS],
    /// Something false has been asserted since the current scope was opened.
    pub(super) contradictory: bool,
}

impl<const WORDS: usize, const DIGITS: usize> Board<WORDS, DIGITS> {
    /// The puzzle's marks, with its givens placed.
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let geometry = &**puzzle.geometry();
        let mut board =
            Self { alive: [[u64::MAX; WORDS]; DIGITS], placed: [[0; WORDS]; DIGITS], contradictory: false };
        for (cell, &marks) in geometry.cells().zip(puzzle.all_marks()) {
            match marks.single() {
                Some(given) => board.assert(geometry, cell.with(given).placed()),
                None => (geometry.digits() - marks)
                    .iter()
                    .for_each(|digit| board.assert(geometry, cell.with(digit).removed())),
            }
        }
        board
    }

    pub(super) fn is_false(&self, geometry: &Geometry, literal: Literal) -> bool {
        let (digit, word, bit) = locate(geometry, literal.candidate);
        if literal.holds { self.alive[digit][word] & bit == 0 } else { self.placed[digit][word] & bit != 0 }
    }

    /// Takes the literal as true. A placement removes every candidate linked to it.
    pub(super) fn assert(&mut self, geometry: &Geometry, literal: Literal) {
        self.contradictory |= self.is_false(geometry, literal);
        let (digit, word, bit) = locate(geometry, literal.candidate);
        if !literal.holds {
            self.alive[digit][word] &= !bit;
            return;
        }
        let mut own = self.alive[digit];
        let peers = &geometry.peer_sets().as_chunks::<WORDS>().0[geometry.cell_index(literal.candidate.cell)];
        own.iter_mut().zip(peers).for_each(|(alive, peers)| *alive &= !peers);
        self.alive.iter_mut().for_each(|alive| alive[word] &= !bit);
        self.alive[digit] = own;
        self.placed[digit][word] |= bit;
    }

    pub(super) fn left_in(&self, geometry: &Geometry, constraint: Constraint) -> Left {
        let (count, last) = match constraint {
            Constraint::Cell(cell) => {
                let index = geometry.cell_index(cell);
                let bits = self
                    .alive
                    .iter()
                    .rev()
                    .fold(0, |bits, alive| bits << 1 | (alive[index / 64] >> (index % 64) & 1));
                let bits = bits & geometry.digits().bits();
                (bits.count_ones(), cell.with(Digit::from_index(bits.trailing_zeros() as usize % 64)))
            }
            Constraint::House(house, digit) => {
                let members = &geometry.house_sets().as_chunks::<WORDS>().0[house.index()];
                let (mut count, mut last) = (0, 0);
                for (word, (alive, members)) in self.alive[digit.index()].iter().zip(members).enumerate() {
                    let left = alive & members;
                    count += left.count_ones();
                    last = if left == 0 { last } else { word * 64 + left.trailing_zeros() as usize };
                }
                (count, geometry.cell_at(last).with(digit))
            }
        };
        match count {
            0 => Left::None,
            1 => Left::One(last.placed()),
            _ => Left::Several,
        }
    }

    pub(super) fn left_of(&self, geometry: &Geometry, clause: &[Literal]) -> Left {
        let mut possible = clause.iter().filter(|&&literal| !self.is_false(geometry, literal));
        match possible.next() {
            None => Left::None,
            Some(first) if possible.all(|other| other == first) => Left::One(*first),
            Some(_) => Left::Several,
        }
    }
}

/// The candidate's digit, word and bit.
fn locate(geometry: &Geometry, candidate: Candidate) -> (usize, usize, u64) {
    let index = geometry.cell_index(candidate.cell);
    (candidate.digit.index(), index / 64, 1 << (index % 64))
}
