//! The SK loop, or Steve's rule.
//!
//! Four solved cells are the corners of a rectangle in four boxes. A corner's *arms* are the other cells
//! of its box in its row, and those in its column. The eight arms form a cycle in which neighbours share
//! a house. A *link* is a digit in such a house, and can fill one cell at most. If as many links as the
//! arms have cells cover all their candidates, each link is used, and its digit leaves the rest of its house.

use itertools::Itertools;

use crate::rules::board::Board;
use crate::rules::journal::{Clock, Limit};
use crate::rules::sighting::Sighting;
use crate::trace::{Pattern, Reason, Step};
use crate::trusted::grid::{Cell, Constraint, Digit, DigitSet, Geometry, HouseId, Literal};

/// The arms in order round the loop. `houses[i]` holds `arms[i]` and the next arm.
struct Cycle {
    arms: [Vec<Cell>; 8],
    houses: [HouseId; 8],
}

/// The arm in the corner's row, and the one in its column.
fn arms(geometry: &Geometry, corner: Cell) -> Option<[Vec<Cell>; 2]> {
    let others = geometry.house(geometry.box_of(corner)?).cells().iter().filter(|&&cell| cell != corner);
    let arm = |line| others.clone().copied().filter(|&cell| geometry.in_house(line, cell)).collect();
    Some([arm(geometry.row_of(corner)), arm(geometry.column_of(corner))])
}

impl Cycle {
    fn new(geometry: &Geometry, [a, b, c, d]: [Cell; 4]) -> Option<Self> {
        let ([a_row, a_column], [b_row, b_column]) = (arms(geometry, a)?, arms(geometry, b)?);
        let ([c_row, c_column], [d_row, d_column]) = (arms(geometry, c)?, arms(geometry, d)?);
        Some(Self {
            arms: [a_column, a_row, b_row, b_column, c_column, c_row, d_row, d_column],
            houses: [
                geometry.box_of(a)?,
                geometry.row_of(a),
                geometry.box_of(b)?,
                geometry.column_of(b),
                geometry.box_of(c)?,
                geometry.row_of(c),
                geometry.box_of(d)?,
                geometry.column_of(d),
            ],
        })
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        self.arms.iter().flatten().copied()
    }

    /// What these links of one digit remove. Bit `i` stands for `houses[i]`.
    fn removals<'a>(&'a self, board: &'a Board, digit: Digit, links: u8) -> impl Iterator<Item = Literal> {
        (0..8).filter(move |link| links >> link & 1 == 1).flat_map(move |link| {
            let house = board.incidence.geometry.house(self.houses[link]).cells().iter();
            let is_linked =
                move |cell| self.arms[link].contains(cell) || self.arms[(link + 1) % 8].contains(cell);
            let losers = house.filter(move |&cell| !is_linked(cell) && board.digits(*cell).contains(digit));
            losers.map(move |cell| cell.with(digit).removed())
        })
    }

    /// For each digit, the fewest links that cover it. Of those, the ones that remove the most.
    fn cover(&self, board: &Board, allowed: &[DigitSet]) -> Vec<(Digit, u8)> {
        let geometry = &board.incidence.geometry;
        let links_of = |digit| {
            let has_it = |&cell: &Cell| allowed[geometry.cell_index(cell)].contains(digit);
            let arms =
                self.arms.iter().rev().fold(0, |arms, arm| arms << 1 | u8::from(arm.iter().any(has_it)));
            let covers = (0..=u8::MAX).filter(|links| arms & !(links | links.rotate_left(1)) == 0);
            let fewest = covers.min_set_by_key(|links| links.count_ones()).into_iter();
            Some((digit, fewest.max_by_key(|&links| self.removals(board, digit, links).count())?))
        };
        geometry.digits().iter().filter_map(links_of).collect()
    }
}

fn size(cover: &[(Digit, u8)]) -> usize {
    cover.iter().map(|(_, links)| links.count_ones() as usize).sum()
}

/// The loops that are whole: no cell of an arm is solved.
pub(super) fn sight(board: &Board, clock: &mut Clock) -> Result<Vec<Sighting>, Limit> {
    let (geometry, allowed) = (&board.incidence.geometry, board.allowed());
    // A corner, and by how much the digits of its arms exceed two for each cell, which is all that links cover.
    let corner = |cell: Cell| {
        let mut excess = 0;
        for arm in arms(geometry, cell)? {
            let digits = arm.iter().map(|&cell| board.digits(cell));
            if arm.is_empty() || digits.clone().any(DigitSet::is_empty) {
                return None;
            }
            excess +=
                digits.fold(DigitSet::EMPTY, |all, one| all | one).len() as isize - 2 * arm.len() as isize;
        }
        Some((cell, excess))
    };
    let corners =
        geometry.cells().filter(|&cell| board.digits(cell).is_empty()).filter_map(corner).collect_vec();
    let in_rows =
        corners.iter().array_combinations().filter(|[(a, _), (b, _)]| a.row() == b.row()).collect_vec();
    let mut loops = Vec::new();
    for [&[a, b], &[d, c]] in in_rows.iter().array_combinations() {
        clock.tick()?;
        let corners = [a.0, b.0, c.0, d.0];
        if (a.0.column(), b.0.column()) == (d.0.column(), c.0.column())
            && a.1 + b.1 + c.1 + d.1 <= 0
            && corners.iter().map(|&cell| geometry.box_of(cell)).all_unique()
            && let Some(cycle) = Cycle::new(geometry, corners)
            && size(&cycle.cover(board, &allowed)) <= cycle.cells().count()
        {
            loops.push(Sighting::SkLoop(corners));
        }
    }
    Ok(loops)
}

/// The first sighted loop that removes something.
pub(super) fn find(board: &Board) -> Option<Step> {
    board.sightings.iter().find_map(|&sighting| match sighting {
        Sighting::SkLoop(corners) => step(board, corners),
        Sighting::Tridagon(_) | Sighting::Proved(_) => None,
    })
}

fn step(board: &Board, corners: [Cell; 4]) -> Option<Step> {
    let cycle = Cycle::new(&board.incidence.geometry, corners)?;
    let cover = cycle.cover(board, &board.allowed());
    let conclusions: Vec<Literal> = match size(&cover).cmp(&cycle.cells().count()) {
        // The links cannot fill the arms, so no candidate of an arm can be true.
        std::cmp::Ordering::Less => {
            let cell = cycle.cells().find(|&cell| !board.digits(cell).is_empty())?;
            board.digits(cell).iter().map(|digit| cell.with(digit).removed()).collect()
        }
        std::cmp::Ordering::Equal => {
            let removals = cover.iter().flat_map(|&(digit, links)| cycle.removals(board, digit, links));
            removals
                .sorted_by_key(|removal| (removal.candidate.cell, removal.candidate.digit))
                .dedup()
                .collect()
        }
        std::cmp::Ordering::Greater => return None,
    };
    let digits_of = |link: usize| {
        cover.iter().filter(|(_, links)| links >> link & 1 == 1).map(|&(digit, _)| digit).collect()
    };
    let pattern = Pattern::SkLoop { corners, links: Box::new(std::array::from_fn(digits_of)) };
    let reason = Reason::citing(cycle.cells().map(Constraint::Cell));
    (!conclusions.is_empty()).then(|| Step::new("sk-loop", conclusions, reason).with_pattern(pattern))
}
