//! The shape of a grid: its side, its houses and its conditions.

use std::collections::HashMap;
use std::fmt;
use std::sync::OnceLock;

use itertools::Itertools;

use super::digit::SYMBOLS;
use super::{
    Candidate, Cell, Clauses, Condition, ConditionId, Digit, DigitSet, GeometryError, Kind, MAX_NARROW_SIDE,
    StoredCondition,
};
use crate::trusted::limits::{MAX_HOUSES, MAX_HOUSES_FOR_CASES, MAX_SIDE};

/// A named set of cells that holds each digit exactly once: a row, a column, a box, a diagonal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct House {
    pub(crate) name: String,
    pub(crate) cells: Vec<Cell>,
}

impl House {
    /// The name that constraints use, such as `b4` in `b4n6`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The cells, in reading order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }
}

/// A house's place in the list of its [`Geometry`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct HouseId(u16);

impl HouseId {
    pub(crate) const fn from_index(index: usize) -> Self {
        Self(index as u16)
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }
}

/// What notations call a house.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum HouseKind {
    Row,
    Column,
    /// Named `b1`, `b2` and so on, so a jigsaw's regions count.
    Box,
    Other,
}

/// A set of candidates of which exactly one is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Constraint {
    /// The digits of one cell, such as `r6c2`.
    Cell(Cell),
    /// The places for one digit in one house, such as `b4n6`.
    House(HouseId, Digit),
}

/// Two houses that share several cells.
pub(crate) struct Crossing {
    pub(crate) houses: [HouseId; 2],
    /// For each, the indices of its cells that the other lacks.
    pub(crate) rests: [Vec<u16>; 2],
}

/// A side of at most 64, a list of houses of that many cells, and any conditions.
///
/// The rows come first among the houses, and the columns next.
// Threads share one behind an `Arc`. This keeps its busy counters off the cache lines that they read.
#[repr(align(128))]
pub struct Geometry {
    side: usize,
    houses: Vec<House>,
    kinds: Vec<HouseKind>,
    ids_by_name: HashMap<String, HouseId>,
    houses_by_cell: Vec<Vec<HouseId>>,
    /// One cell set for each house, and one for each cell: see [`cell_set_words`].
    house_sets: Vec<u64>,
    peer_sets: Vec<u64>,
    /// The indices of each house's cells, end to end.
    cell_indices: Vec<u16>,
    crossings: OnceLock<Vec<Crossing>>,
    pub(in crate::trusted) description: OnceLock<String>,
    is_classic: bool,
    conditions: Vec<Condition>,
    condition_names: Vec<String>,
    clauses: Clauses,
}

/// How many words a set of cells takes. Bit `i` stands for the cell with index `i`.
///
/// There are only four sizes, so that code can be compiled for each.
pub(crate) const fn cell_set_words(side: usize) -> usize {
    match side {
        0..=9 => 2,
        10..=16 => 4,
        17..=32 => 16,
        _ => 64,
    }
}

impl Geometry {
    pub(crate) fn new(side: usize, mut houses: Vec<House>) -> Result<Self, GeometryError> {
        houses.iter_mut().for_each(|house| house.cells.sort_unstable());
        validate(side, &houses).map_err(GeometryError)?;
        let words = cell_set_words(side);
        let mut houses_by_cell = vec![Vec::new(); side * side];
        let mut house_sets = vec![0; houses.len() * words];
        let mut peer_sets = vec![0; side * side * words];
        for (id, (house, set)) in houses.iter().zip(house_sets.chunks_mut(words)).enumerate() {
            let indices = house.cells.iter().map(|cell| cell.row_index() * side + cell.column_index());
            indices.clone().for_each(|index| set[index / 64] |= 1 << (index % 64));
            for index in indices {
                houses_by_cell[index].push(HouseId::from_index(id));
                let peers = &mut peer_sets[index * words..][..words];
                peers.iter_mut().zip(&*set).for_each(|(peer, member)| *peer |= member);
                peers[index / 64] &= !(1 << (index % 64));
            }
        }
        let is_classic = side == 9
            && houses.len() == 27
            && houses[18..].iter().enumerate().all(|(number, house)| {
                let in_box = |cell: &Cell| cell.row_index() / 3 * 3 + cell.column_index() / 3 == number;
                house.cells.iter().all(in_box)
            });
        let numbered = houses.iter().enumerate();
        Ok(Self {
            side,
            kinds: numbered.clone().map(|(id, house)| kind_of(side, id, &house.name)).collect(),
            ids_by_name: numbered.map(|(id, house)| (house.name.clone(), HouseId::from_index(id))).collect(),
            cell_indices: houses
                .iter()
                .flat_map(|house| &house.cells)
                .map(|cell| (cell.row_index() * side + cell.column_index()) as u16)
                .collect(),
            houses,
            houses_by_cell,
            house_sets,
            peer_sets,
            crossings: OnceLock::new(),
            description: OnceLock::new(),
            is_classic,
            conditions: Vec::new(),
            condition_names: Vec::new(),
            clauses: Clauses::default(),
        })
    }

    /// How many rows, columns and digits there are.
    pub fn side(&self) -> usize {
        self.side
    }

    /// Every house.
    pub fn houses(&self) -> &[House] {
        &self.houses
    }

    /// The rules that are not houses.
    pub fn conditions(&self) -> &[Condition] {
        &self.conditions
    }

    /// The name that a support cites: the kind, and the number among those of the kind, as in `cage3`.
    pub fn condition_name(&self, id: ConditionId) -> String {
        self.condition_names.get(id.0).map_or("?", String::as_str).to_owned()
    }

    /// The condition with this name. A kind of which there is only one needs no number.
    pub fn condition_named(&self, name: &str) -> Option<ConditionId> {
        let name = name.trim();
        let named = self.condition_names.iter().position(|own| own.eq_ignore_ascii_case(name));
        let of_kind =
            self.conditions.iter().positions(|condition| condition.kind().eq_ignore_ascii_case(name));
        named.or_else(|| of_kind.exactly_one().ok()).map(ConditionId)
    }

    /// The places of the conditions, in order.
    pub fn condition_ids(&self) -> impl Iterator<Item = ConditionId> + Clone + use<> {
        (0..self.conditions.len()).map(ConditionId)
    }

    pub(crate) fn conditions_with_ids(&self) -> impl Iterator<Item = (ConditionId, &Condition)> {
        self.condition_ids().zip(&self.conditions)
    }

    pub(crate) fn stored_conditions(&self) -> Vec<StoredCondition> {
        self.conditions_with_ids().map(|(id, it)| StoredCondition::new(self.condition_name(id), it)).collect()
    }

    pub(crate) fn clauses(&self) -> &Clauses {
        &self.clauses
    }

    pub(in crate::trusted) fn next_name(&self, kind: Kind) -> String {
        format!("{}{}", kind.name(), self.conditions.iter().filter(|it| it.kind == kind).count() + 1)
    }

    /// Only for `with_conditions`, which fits each condition and goes on to set their clauses.
    pub(in crate::trusted) fn push_condition(&mut self, name: String, condition: Condition) {
        self.is_classic = false;
        self.description.take();
        self.conditions.push(condition);
        self.condition_names.push(name);
    }

    pub(in crate::trusted) fn set_clauses(&mut self, clauses: Clauses) {
        self.clauses = clauses;
    }

    /// Whether the rules are exactly the rows, columns and boxes of a 9x9 Sudoku, in that order.
    pub(crate) fn is_classic(&self) -> bool {
        self.is_classic
    }

    /// Whether a tree of cases can be evidence under these rules.
    pub(crate) fn allows_cases(&self) -> bool {
        self.side <= MAX_NARROW_SIDE
            && self.houses.len() <= MAX_HOUSES_FOR_CASES
            && self.conditions.is_empty()
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.side * self.side
    }

    pub(crate) fn candidate_count(&self) -> usize {
        self.cell_count() * self.side
    }

    /// The cell's place in reading order, from 0.
    pub(crate) fn cell_index(&self, cell: Cell) -> usize {
        cell.row_index() * self.side + cell.column_index()
    }

    pub(crate) fn cell_at(&self, index: usize) -> Cell {
        Cell::at(index / self.side, index % self.side)
    }

    /// The candidate's DIMACS variable, less one.
    pub(crate) fn candidate_index(&self, candidate: Candidate) -> usize {
        self.cell_index(candidate.cell) * self.side + candidate.digit.index()
    }

    pub(crate) fn candidate_at(&self, index: usize) -> Candidate {
        self.cell_at(index / self.side).with(Digit::from_index(index % self.side))
    }

    /// The cells in reading order.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        let side = self.side;
        (0..side).flat_map(move |row| (0..side).map(move |column| Cell::at(row, column)))
    }

    pub(crate) fn digits(&self) -> DigitSet {
        DigitSet::all(self.side)
    }

    /// Whether each digit can be written as one symbol.
    pub(crate) fn has_symbols(&self) -> bool {
        self.side <= SYMBOLS.len()
    }

    pub(crate) fn has_cell(&self, cell: Cell) -> bool {
        cell.row_index() < self.side && cell.column_index() < self.side
    }

    pub(crate) fn has_candidate(&self, candidate: Candidate) -> bool {
        self.has_cell(candidate.cell) && candidate.digit.index() < self.side
    }

    pub(crate) fn has_constraint(&self, constraint: Constraint) -> bool {
        match constraint {
            Constraint::Cell(cell) => self.has_cell(cell),
            Constraint::House(id, digit) => id.index() < self.houses.len() && digit.index() < self.side,
        }
    }

    pub(crate) fn house_ids(&self) -> impl Iterator<Item = HouseId> + Clone + use<> {
        (0..self.houses.len()).map(HouseId::from_index)
    }

    pub(crate) fn house(&self, id: HouseId) -> &House {
        &self.houses[id.index()]
    }

    pub(crate) fn house_kind(&self, id: HouseId) -> HouseKind {
        self.kinds[id.index()]
    }

    pub(crate) fn house_named(&self, name: &str) -> Option<HouseId> {
        self.ids_by_name.get(name).copied()
    }

    /// The cell's row, its column, and then its other houses.
    pub(crate) fn houses_of(&self, cell: Cell) -> &[HouseId] {
        &self.houses_by_cell[self.cell_index(cell)]
    }

    pub(crate) fn row_of(&self, cell: Cell) -> HouseId {
        HouseId::from_index(cell.row_index())
    }

    pub(crate) fn column_of(&self, cell: Cell) -> HouseId {
        HouseId::from_index(self.side + cell.column_index())
    }

    pub(crate) fn box_of(&self, cell: Cell) -> Option<HouseId> {
        self.house_of(HouseKind::Box, cell)
    }

    /// The first house of this kind that the cell lies in.
    pub(crate) fn house_of(&self, kind: HouseKind, cell: Cell) -> Option<HouseId> {
        self.houses_of(cell).iter().copied().find(|&id| self.house_kind(id) == kind)
    }

    /// The houses that hold all of the cells.
    pub(crate) fn houses_holding(&self, cells: &[Cell]) -> impl Iterator<Item = HouseId> {
        self.house_ids().filter(|&id| cells.iter().all(|&cell| self.in_house(id, cell)))
    }

    /// The cells' constraints, then each house's.
    pub(crate) fn constraints(&self) -> impl Iterator<Item = Constraint> + Clone + use<> {
        let digits = self.digits();
        let of_house = move |id| digits.iter().map(move |digit| Constraint::House(id, digit));
        self.cells().map(Constraint::Cell).chain(self.house_ids().flat_map(of_house))
    }

    pub(crate) fn constraint_count(&self) -> usize {
        self.cell_count() + self.houses.len() * self.side
    }

    /// The constraint's place in [`Self::constraints`].
    pub(crate) fn constraint_index(&self, constraint: Constraint) -> usize {
        match constraint {
            Constraint::Cell(cell) => self.cell_index(cell),
            Constraint::House(id, digit) => self.cell_count() + id.index() * self.side + digit.index(),
        }
    }

    /// The constraints that the candidate belongs to, its cell first.
    pub(crate) fn constraints_of(&self, candidate: Candidate) -> impl Iterator<Item = Constraint> + Clone {
        let houses = self.houses_of(candidate.cell).iter();
        std::iter::once(Constraint::Cell(candidate.cell))
            .chain(houses.map(move |&id| Constraint::House(id, candidate.digit)))
    }

    /// Every candidate of the constraint, alive or not.
    pub(crate) fn members(&self, constraint: Constraint) -> impl Iterator<Item = Candidate> + Clone {
        (0..self.side).map(move |index| match constraint {
            Constraint::Cell(cell) => cell.with(Digit::from_index(index)),
            Constraint::House(id, digit) => self.house(id).cells[index].with(digit),
        })
    }

    pub(crate) fn is_member(&self, constraint: Constraint, candidate: Candidate) -> bool {
        self.constraints_of(candidate).contains(&constraint)
    }

    /// The constraints that all of the candidates belong to; none if there is no candidate.
    pub(crate) fn shared_by(
        &self,
        candidates: impl IntoIterator<Item = Candidate> + Clone,
    ) -> impl Iterator<Item = Constraint> {
        let of_first = candidates.clone().into_iter().take(1).flat_map(|first| self.constraints_of(first));
        of_first.filter(move |&constraint| {
            candidates.clone().into_iter().all(|one| self.is_member(constraint, one))
        })
    }

    pub(crate) fn in_house(&self, id: HouseId, cell: Cell) -> bool {
        self.holds_cell(&self.house_sets, id.index(), cell)
    }

    /// Whether two different cells share a house.
    pub(crate) fn sees(&self, one: Cell, other: Cell) -> bool {
        self.holds_cell(&self.peer_sets, self.cell_index(one), other)
    }

    /// Whether two different candidates share a constraint, so that they cannot both be true.
    pub(crate) fn linked(&self, one: Candidate, other: Candidate) -> bool {
        if one.digit == other.digit { self.sees(one.cell, other.cell) } else { one.cell == other.cell }
    }

    /// For each house, the indices of its cells.
    pub(crate) fn house_cell_indices(&self) -> impl Iterator<Item = &[u16]> {
        self.cell_indices.chunks_exact(self.side)
    }

    /// Every pair of houses that share two cells or more.
    pub(crate) fn crossings(&self) -> &[Crossing] {
        self.crossings.get_or_init(|| {
            let rest = |own: HouseId, other: HouseId| {
                let cells = self.house(own).cells.iter().filter(move |&&cell| !self.in_house(other, cell));
                cells.map(|&cell| self.cell_index(cell) as u16)
            };
            let pairs = self.house_ids().array_combinations();
            let crossing = pairs.filter(|&[one, other]| rest(one, other).count() + 2 <= self.side);
            crossing
                .map(|[one, other]| Crossing {
                    houses: [one, other],
                    rests: [rest(one, other).collect(), rest(other, one).collect()],
                })
                .collect()
        })
    }

    /// The cell set of each house, end to end.
    pub(crate) fn house_sets(&self) -> &[u64] {
        &self.house_sets
    }

    /// For each cell, the set of the other cells that share a house with it, end to end.
    pub(crate) fn peer_sets(&self) -> &[u64] {
        &self.peer_sets
    }

    fn holds_cell(&self, sets: &[u64], set: usize, cell: Cell) -> bool {
        let index = self.cell_index(cell);
        sets[set * cell_set_words(self.side) + index / 64] >> (index % 64) & 1 == 1
    }
}

fn kind_of(side: usize, id: usize, name: &str) -> HouseKind {
    let is_box = name.strip_prefix('b').is_some_and(|number| number.parse::<usize>().is_ok());
    match id / side {
        0 => HouseKind::Row,
        1 => HouseKind::Column,
        _ if is_box => HouseKind::Box,
        _ => HouseKind::Other,
    }
}

fn validate(side: usize, houses: &[House]) -> Result<(), String> {
    if !(1..=MAX_SIDE).contains(&side) {
        return Err(format!("a side of {side} is outside the limit of 1 to {MAX_SIDE}"));
    }
    if houses.len() > MAX_HOUSES {
        return Err(format!("{} houses are over the limit of {MAX_HOUSES}", houses.len()));
    }
    for House { name, cells } in houses {
        // Letters and then a number, so that `NAMEn5` can be read in only one way.
        let number = name.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '_');
        if number.len() == name.len() || name.len() > 32 || !number.bytes().all(|b| b.is_ascii_digit()) {
            return Err(format!(
                "{name:?} cannot name a house: use letters, then a number, 32 characters at most"
            ));
        }
        if let Some(cell) = cells.iter().find(|cell| cell.row() > side || cell.column() > side) {
            return Err(format!("house {name} has {cell}, which is outside a {side}x{side} grid"));
        }
        if let Some(cell) = cells.iter().duplicates().next() {
            return Err(format!("house {name} lists {cell} twice"));
        }
        if cells.len() != side {
            return Err(format!("house {name} has {} cells, but needs {side}", cells.len()));
        }
    }
    if let Some(name) = houses.iter().map(House::name).duplicates().next() {
        return Err(format!("two houses are named {name}"));
    }
    let lines = [("r", Cell::row as fn(Cell) -> usize), ("c", Cell::column)];
    for (id, ((letter, line_of), number)) in lines.into_iter().cartesian_product(1..=side).enumerate() {
        let is_line = |house: &House| {
            house.name == format!("{letter}{number}")
                && house.cells.iter().all(|&cell| line_of(cell) == number)
        };
        if !houses.get(id).is_some_and(is_line) {
            return Err(format!(
                "house number {} must be {letter}{number}: the rows and columns come first",
                id + 1
            ));
        }
    }
    Ok(())
}

impl PartialEq for Geometry {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
            || (self.side == other.side && self.houses == other.houses && self.conditions == other.conditions)
    }
}

impl Eq for Geometry {}

impl fmt::Debug for Geometry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Geometry({0}x{0}, {1} houses", self.side, self.houses.len())?;
        self.condition_names.iter().try_for_each(|name| write!(f, ", {name}"))?;
        f.write_str(")")
    }
}
