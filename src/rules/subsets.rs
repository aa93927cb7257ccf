//! Naked, hidden and super-hidden subsets (fish), up to quads. A tower move is a naked pair.
//!
//! All three are one rule on a table of variables whose positions line up: if `k` of them have only
//! `k` positions between them, the others lose those positions.

use super::board::Board;
use super::incidence::{Incidence, Variable, positions};
use super::journal::{Clock, Limit};
use super::singles::house_noun;
use crate::trace::{Pattern, Reason, Step, Support};
use crate::trusted::grid::{Cell, Constraint, Digit, DigitSet, HouseId};

#[derive(Clone, Copy)]
enum Table {
    /// The cells of a house, against digits.
    Naked(HouseId),
    /// The digits of a house, against its cells.
    Hidden(HouseId),
    /// The rows that need a digit, against columns.
    Rows(Digit),
    /// The columns that need a digit, against rows.
    Columns(Digit),
}

impl Table {
    fn constraint(self, incidence: &Incidence, line: usize) -> Constraint {
        match self {
            Self::Naked(house) => Constraint::Cell(incidence.geometry.house(house).cells()[line]),
            Self::Hidden(house) => Constraint::House(house, Digit::from_index(line)),
            Self::Rows(digit) => Constraint::House(HouseId::from_index(line), digit),
            Self::Columns(digit) => Constraint::House(HouseId::from_index(incidence.side + line), digit),
        }
    }

    fn variable(self, incidence: &Incidence, line: usize) -> Variable {
        incidence.variable(self.constraint(incidence, line))
    }
}

/// Some lines of a table, and the positions that they have between them.
#[derive(Clone, Copy, Default)]
struct Subset {
    lines: u64,
    positions: u64,
}

pub(super) fn naked_pair(board: &Board, clock: &mut Clock) -> Result<Option<Step>, Limit> {
    search(board, board.incidence.geometry.house_ids().map(Table::Naked), 2, clock)
}

/// The first naked or hidden subset of this size that removes something. Smaller ones must be used up.
pub(super) fn in_a_house(board: &Board, size: usize, clock: &mut Clock) -> Result<Option<Step>, Limit> {
    let houses = board.incidence.geometry.house_ids();
    search(board, houses.clone().map(Table::Naked).chain(houses.map(Table::Hidden)), size, clock)
}

/// The same for fish.
pub(super) fn fish(board: &Board, size: usize, clock: &mut Clock) -> Result<Option<Step>, Limit> {
    let digits = board.incidence.geometry.digits();
    search(board, digits.iter().map(Table::Rows).chain(digits.iter().map(Table::Columns)), size, clock)
}

fn search(
    board: &Board,
    tables: impl Iterator<Item = Table>,
    size: usize,
    clock: &mut Clock,
) -> Result<Option<Step>, Limit> {
    let incidence = &board.incidence;
    let mut masks = vec![0; incidence.side];
    for table in tables {
        clock.tick()?;
        let mut eligible = 0;
        for (line, mask) in masks.iter_mut().enumerate() {
            *mask = board.mask(table.variable(incidence, line));
            eligible |= u64::from(*mask != 0 && has_at_most(*mask, size)) << line;
        }
        if let Some(subset) = grow(&masks, Subset::default(), eligible, size, size) {
            return Ok(Some(step(board, table, subset)));
        }
    }
    Ok(None)
}

fn has_at_most(mask: u64, count: usize) -> bool {
    (0..count).fold(mask, |rest, _| rest & rest.wrapping_sub(1)) == 0
}

/// Adds `missing` more of the `eligible` lines, so that the subset removes something.
fn grow(masks: &[u64], subset: Subset, eligible: u64, missing: usize, size: usize) -> Option<Subset> {
    if missing == 0 {
        let loses =
            |(line, mask): (usize, &u64)| subset.lines >> line & 1 == 0 && mask & subset.positions != 0;
        return masks.iter().enumerate().any(loses).then_some(subset);
    }
    positions(eligible).find_map(|line| {
        let larger = Subset { lines: subset.lines | 1 << line, positions: subset.positions | masks[line] };
        let later = eligible & (!1 << line);
        has_at_most(larger.positions, size).then(|| grow(masks, larger, later, missing - 1, size))?
    })
}

fn step(board: &Board, table: Table, subset: Subset) -> Step {
    let incidence = &board.incidence;
    let conclusions = (0..incidence.side)
        .filter(|line| subset.lines >> line & 1 == 0)
        .map(|line| table.variable(incidence, line))
        .flat_map(|variable| incidence.members(variable, board.mask(variable) & subset.positions))
        .map(|target| incidence.candidate(target).removed())
        .collect();
    let support = Support::of(positions(subset.lines).map(|line| table.constraint(incidence, line)));
    let size = support.constraints.len();
    let in_house = |hidden, house, cells, digits| {
        let kind = if hidden { "hidden" } else { "naked" };
        let count = ["pairs", "triplets", "quads"][size - 2];
        let cells: Vec<Cell> =
            positions(cells).map(|rank| incidence.geometry.house(house).cells()[rank]).collect();
        let pattern = Pattern::Subset { hidden, size, house, cells, digits: DigitSet::from_bits(digits) };
        (format!("{kind}-{count}-in-{}", house_noun(&incidence.geometry, house)), pattern)
    };
    let fish = |lines, first_base, first_cover| {
        let houses = |mask, first| positions(mask).map(|line| HouseId::from_index(first + line)).collect();
        let (bases, covers) = (houses(subset.lines, first_base), houses(subset.positions, first_cover));
        let name = ["x-wing", "swordfish", "jellyfish"][size - 2];
        (format!("{name}-in-{lines}"), Pattern::Fish { finned: false, size, bases, covers })
    };
    let (rule, pattern) = match table {
        Table::Naked(house) => in_house(false, house, subset.lines, subset.positions),
        Table::Hidden(house) => in_house(true, house, subset.positions, subset.lines),
        Table::Rows(_) => fish("rows", 0, incidence.side),
        Table::Columns(_) => fish("columns", incidence.side, 0),
    };
    Step::new(rule, conclusions, Reason::Cites(support)).with_pattern(pattern)
}
