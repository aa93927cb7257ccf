//! A bit-parallel search of a classic 9x9 grid, which logs its tree as a proof.

use crate::deadline::{Deadline, TimedOut};
use crate::grid::{Cell, Constraint, Digit, Grid, HouseId, Literal, Puzzle};
use crate::proof::{Argument, LemmaId, Move};

const ALL: u128 = (1 << 81) - 1;

const HOUSES: [u128; 27] = {
    let mut houses = [0; 27];
    let mut cell = 0;
    while cell < 81 {
        houses[cell / 9] |= 1 << cell;
        houses[9 + cell % 9] |= 1 << cell;
        houses[18 + cell / 27 * 3 + cell % 9 / 3] |= 1 << cell;
        cell += 1;
    }
    houses
};

#[derive(Clone, Copy)]
struct Board {
    alive: [u128; 9],
    open: u128,
}

fn cell_at(index: usize) -> Cell {
    Cell::at(index / 9, index % 9)
}

impl Board {
    fn place(&mut self, cell: usize, digit: usize) {
        let peers = HOUSES[cell / 9] | HOUSES[9 + cell % 9] | HOUSES[18 + cell / 27 * 3 + cell % 9 / 3];
        self.alive.iter_mut().for_each(|alive| *alive &= !(1 << cell));
        self.alive[digit] = self.alive[digit] & !peers | 1 << cell;
        self.open &= !(1 << cell);
    }

    fn digit(&self, cell: usize) -> Option<usize> {
        self.alive.iter().position(|alive| alive >> cell & 1 == 1)
    }

    /// Places singles. `None` at a contradiction, else the cells with two candidates.
    fn propagate(&mut self, moves: &mut Vec<Move>) -> Option<u128> {
        loop {
            let (mut one, mut two, mut three) = (0, 0, 0);
            for alive in self.alive {
                three |= two & alive;
                two |= one & alive;
                one |= alive;
            }
            let singles = self.open & !two;
            if singles != 0 {
                let cell = singles.trailing_zeros() as usize;
                moves.push(Move::Use(Constraint::Cell(cell_at(cell))));
                self.place(cell, self.digit(cell)?);
                continue;
            }
            let before = self.open;
            for digit in 0..9 {
                for (house, members) in HOUSES.iter().enumerate() {
                    let left = self.alive[digit] & members;
                    if left == 0 || (left.is_power_of_two() && left & self.open != 0) {
                        moves.push(Move::Use(Constraint::House(
                            HouseId::from_index(house),
                            Digit::from_index(digit),
                        )));
                        if left == 0 {
                            return None;
                        }
                        self.place(left.trailing_zeros() as usize, digit);
                    }
                }
            }
            if before == self.open {
                return Some(two & !three);
            }
        }
    }
}

/// Finds up to `limit` solutions, and a proof that there is no other if there are fewer.
pub(crate) fn enumerate(
    puzzle: &Puzzle,
    assumptions: &[Literal],
    limit: usize,
    deadline: Deadline,
) -> Result<Argument, TimedOut> {
    let position = crate::position::Position::new(puzzle, assumptions);
    let (mut solutions, mut moves) = (Vec::new(), Vec::new());
    let mut board = Board { alive: [0; 9], open: ALL };
    for cell in 0..81 {
        position.alive(cell_at(cell)).iter().for_each(|digit| board.alive[digit.index()] |= 1 << cell);
        board.open &= !(u128::from(position.value(cell_at(cell)).is_some()) << cell);
    }
    let mut outer = Vec::new();
    while !position.has_clashed() {
        match board.propagate(&mut moves) {
            Some(_) if board.open == 0 => {
                moves.push(Move::Recall(LemmaId::from_index(solutions.len())));
                solutions.extend(Grid::new(
                    9,
                    (0..81).filter_map(|cell| board.digit(cell)).map(Digit::from_index).collect(),
                ));
                if solutions.len() >= limit {
                    return Ok(Argument::Solutions { solutions, no_other: None });
                }
            }
            Some(pairs) => {
                deadline.check()?;
                let cell = if pairs == 0 { board.open } else { pairs }.trailing_zeros() as usize;
                let digit = board.digit(cell).unwrap_or(0);
                moves.push(Move::Suppose(cell_at(cell).with(Digit::from_index(digit)).placed()));
                let mut without = board;
                without.alive[digit] &= !(1 << cell);
                outer.push(without);
                board.place(cell, digit);
                continue;
            }
            None => {}
        }
        let Some(without) = outer.pop() else { break };
        moves.push(Move::Close);
        board = without;
    }
    Ok(Argument::Solutions { solutions, no_other: Some(moves) })
}
