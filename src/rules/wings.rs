//! XY-wings and XYZ-wings: a pivot cell with x and y, which sees a cell {x, z} and a cell {y, z}.
//!
//! They are written as SudoRules writes them, as chains of three cells.

use itertools::Itertools;

use super::board::Board;
use super::chain::chain_step;
use super::journal::{Clock, Limit};
use crate::trace::{ChainKind, Family, Link, Step};
use crate::trusted::grid::{Cell, Constraint, Digit, DigitSet};

/// The first wing that removes something: an XY-wing if there is one.
pub(super) fn find(board: &Board, clock: &mut Clock) -> Result<Option<Step>, Limit> {
    let geometry = &board.incidence.geometry;
    let with_digits = |count| geometry.cells().filter(move |&cell| board.digits(cell).len() == count);
    let bivalue = with_digits(2).collect_vec();
    let mut pincers = Vec::new();
    for pivot in bivalue.iter().copied().chain(with_digits(3)) {
        clock.tick()?;
        pincers.clear();
        pincers.extend(bivalue.iter().filter(|&&cell| geometry.sees(pivot, cell)));
        for (index, &first) in pincers.iter().enumerate() {
            if let Some(step) = pincers[index + 1..].iter().find_map(|&last| wing(board, first, pivot, last))
            {
                return Ok(Some(step));
            }
        }
    }
    Ok(None)
}

fn wing(board: &Board, first: Cell, pivot: Cell, last: Cell) -> Option<Step> {
    let geometry = &board.incidence.geometry;
    let shared = board.digits(first) & board.digits(last);
    let z = shared.single()?;
    let (x, y) = ((board.digits(first) - shared).single()?, (board.digits(last) - shared).single()?);
    if board.digits(pivot) - shared != DigitSet::from_iter([x, y]) {
        return None;
    }
    let is_xyz = board.digits(pivot).contains(z);
    let sees_every_z = |&cell: &Cell| {
        geometry.sees(cell, first) && geometry.sees(cell, last) && (!is_xyz || geometry.sees(cell, pivot))
    };
    let cells = geometry.cells().filter(|&cell| board.digits(cell).contains(z)).filter(sees_every_z);
    let mut targets = cells.map(|cell| cell.with(z)).peekable();
    targets.peek()?;
    let link = |cell: Cell, left: Digit, right: Option<Digit>| Link {
        constraint: Some(Constraint::Cell(cell)),
        left: vec![cell.with(left)],
        right: right.map(|digit| cell.with(digit)).into_iter().collect(),
    };
    let (kind, end) = if is_xyz { (ChainKind::ZChain, None) } else { (ChainKind::Bivalue, Some(z)) };
    let links = vec![link(first, z, Some(x)), link(pivot, x, Some(y)), link(last, y, end)];
    Some(chain_step(kind, Some(Family::Cell), links, targets))
}
