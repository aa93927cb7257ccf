//! Finds the least arrangement of a grid with ordinary boxes, one row at a time.
//!
//! Every arrangement that gives the least rows so far is kept. Columns and stacks that have been empty so
//! far can still go in any order, so they are not told apart until a given lands in them. They come first
//! among their kind, since an empty cell is the least.

use std::cmp::Ordering;

use super::Transformation;
use crate::trusted::grid::{MAX_NARROW_SIDE as SIDE, Puzzle};
use crate::trusted::variant::BoxShape;

/// A full 9x9 grid has 23,328 equal first rows.
const MOST_ARRANGEMENTS: usize = 1_000_000;

/// With more arrangements than this, those that differ only in the order of their rows are merged.
const MERGED_FROM: usize = 1000;

#[derive(Clone, Copy)]
struct Arrangement {
    transposed: bool,
    rows: [u8; SIDE],
    columns: [u8; SIDE],
    /// The rows that have been used, and the columns in which they have a given, as bits.
    used_rows: u16,
    filled_columns: u16,
    /// What each digit has become, or 0. Place 0 is for an empty cell.
    labels: [u8; SIDE + 1],
    label_count: u8,
}

struct Search {
    shape: BoxShape,
    /// The cells of the row that is being tried, and those of them that are givens, as bits.
    row: [u8; SIDE],
    givens: u16,
    /// The least that the new row can be, so far, and the arrangements that give it.
    least: [u8; SIDE],
    kept: Vec<Arrangement>,
}

/// `None` if there are too many arrangements to compare.
pub(super) fn least(puzzle: &Puzzle, shape: BoxShape) -> Option<Transformation> {
    let side = shape.side();
    let mut grids = [[([0; SIDE], 0_u16); SIDE]; 2];
    for given in puzzle.givens() {
        let (row, column) = (given.cell.row_index(), given.cell.column_index());
        for (grid, (line, place)) in grids.iter_mut().zip([(row, column), (column, row)]) {
            grid[line].0[place] = given.digit.value() as u8;
            grid[line].1 |= 1 << place;
        }
    }
    let start = |transposed| Arrangement {
        transposed,
        rows: [0; SIDE],
        columns: std::array::from_fn(|column| column as u8),
        used_rows: 0,
        filled_columns: 0,
        labels: [0; SIDE + 1],
        label_count: 0,
    };
    let mut arrangements = vec![start(false)];
    arrangements.extend((shape.rows == shape.columns).then(|| start(true)));
    let mut search = Search { shape, row: [0; SIDE], givens: 0, least: [0; SIDE], kept: Vec::new() };
    for place in 0..side {
        search.least = [u8::MAX; SIDE];
        for mut arrangement in arrangements.drain(..) {
            let used = arrangement.used_rows;
            let band = usize::from(arrangement.rows[place.saturating_sub(1)]) / shape.rows * shape.rows;
            let choices = if place % shape.rows == 0 { 0..side } else { band..band + shape.rows };
            for row in choices.filter(|row| used >> row & 1 == 0) {
                (search.row, search.givens) = grids[usize::from(arrangement.transposed)][row];
                (arrangement.rows[place], arrangement.used_rows) = (row as u8, used | 1 << row);
                search.choose_stack(arrangement, 0)?;
            }
        }
        std::mem::swap(&mut arrangements, &mut search.kept);
        if arrangements.len() > MERGED_FROM && place > 0 {
            let future = |it: &Arrangement| (it.transposed, it.used_rows, it.columns, it.labels);
            arrangements.sort_unstable_by_key(future);
            arrangements.dedup_by_key(|it| future(it));
        }
    }
    let Arrangement { transposed, rows, columns, .. } = arrangements.first()?;
    let from_one = |lines: &[u8]| lines[..side].iter().map(|&line| usize::from(line) + 1).collect();
    let moves = Transformation {
        transposed: *transposed,
        rows: from_one(rows),
        columns: from_one(columns),
        digits: Vec::new(),
    };
    Some(moves.relabelling(puzzle))
}

impl Search {
    /// Goes on from the first column of a stack.
    fn choose_stack(&mut self, mut arrangement: Arrangement, place: usize) -> Option<()> {
        let (side, width) = (self.shape.side(), self.shape.columns);
        if place == side {
            arrangement.filled_columns |= self.givens;
            self.kept.push(arrangement);
            return (self.kept.len() <= MOST_ARRANGEMENTS).then_some(());
        }
        let columns =
            |at: usize| ((1 << width) - 1) << (usize::from(arrangement.columns[at]) / width * width);
        let free =
            (place..side).step_by(width).take_while(|&at| arrangement.filled_columns & columns(at) == 0);
        let empty = free.clone().find(|&at| self.givens & columns(at) == 0);
        let (first, count) = empty.map_or((place, free.count().max(1)), |at| (at, 1));
        (first..).step_by(width).take(count).try_for_each(|at| {
            let mut next = arrangement;
            (0..width).for_each(|offset| next.columns.swap(place + offset, at + offset));
            self.choose_columns(next, place, place + width)
        })
    }

    /// Goes on from this column to the end of its stack.
    fn choose_columns(&mut self, mut arrangement: Arrangement, start: usize, end: usize) -> Option<()> {
        for place in start..end {
            let has = |set: u16, at: usize| set >> arrangement.columns[at] & 1 == 1;
            let free = (place..end).take_while(|&at| !has(arrangement.filled_columns, at));
            match (free.clone().find(|&at| !has(self.givens, at)), free.count()) {
                (Some(empty), _) => arrangement.columns.swap(place, empty),
                (None, count @ 2..) => {
                    return (place..place + count).try_for_each(|at| {
                        let mut next = arrangement;
                        next.columns.swap(place, at);
                        if self.is_least(&mut next, place) {
                            self.choose_columns(next, place + 1, end)
                        } else {
                            Some(())
                        }
                    });
                }
                (None, _) => {}
            }
            if !self.is_least(&mut arrangement, place) {
                return Some(());
            }
        }
        self.choose_stack(arrangement, end)
    }

    /// Labels the cell at this place. False if the row is then greater than one that is known.
    fn is_least(&mut self, arrangement: &mut Arrangement, place: usize) -> bool {
        let digit = usize::from(self.row[usize::from(arrangement.columns[place])]);
        if digit != 0 && arrangement.labels[digit] == 0 {
            arrangement.label_count += 1;
            arrangement.labels[digit] = arrangement.label_count;
        }
        let order = arrangement.labels[digit].cmp(&self.least[place]);
        if order == Ordering::Less {
            self.least[place..].fill(u8::MAX);
            self.least[place] = arrangement.labels[digit];
            self.kept.clear();
        }
        order != Ordering::Greater
    }
}
