//! The state of a grid: placing, removing, and taking both back.

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

use super::incidence::{CandidateId, Incidence, Node, Variable, at_most_one};
use super::sighting::Sighting;
use crate::trusted::grid::{Cell, Constraint, DigitSet, Literal, Puzzle};

#[derive(Clone)]
pub(super) struct Board {
    pub(super) incidence: Rc<Incidence>,
    /// For each variable, the positions of its open candidates. A decided variable has none.
    masks: Vec<u64>,
    placed: Vec<CandidateId>,
    /// The candidates placed or removed since the start, in order.
    closed: Vec<CandidateId>,
    open_at_start: usize,
    /// Variables that have come down to one candidate, and may since have been decided.
    singles: VecDeque<Variable>,
    /// The first variable that lost all its candidates.
    empty: Option<Variable>,
    pub(super) sightings: Vec<Sighting>,
}

/// A state to go back to. Singles that were waiting then are forgotten, so apply them first.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    placed: usize,
    closed: usize,
    sightings: usize,
    empty: Option<Variable>,
}

impl Board {
    /// Places the givens. One that clashes with an earlier one leaves its cell empty.
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let geometry = puzzle.geometry();
        let incidence = Incidence::of(geometry);
        let mut taken = vec![DigitSet::EMPTY; geometry.houses().len()];
        let seen_from = |taken: &[DigitSet], cell| {
            geometry.houses_of(cell).iter().fold(DigitSet::EMPTY, |seen, house| seen | taken[house.index()])
        };
        let mut decided = vec![false; geometry.constraint_count()];
        let mut placed = Vec::with_capacity(geometry.cell_count());
        for given in puzzle.givens() {
            if !seen_from(&taken, given.cell).contains(given.digit) {
                geometry.houses_of(given.cell).iter().for_each(|id| taken[id.index()].insert(given.digit));
                incidence
                    .seats(incidence.id(given))
                    .iter()
                    .for_each(|seat| decided[seat.variable.index()] = true);
                placed.push(incidence.id(given));
            }
        }
        let mut masks = vec![0; decided.len()];
        let mut open_at_start = 0;
        for (variable, (cell, marks)) in incidence.cells().zip(geometry.cells().zip(puzzle.all_marks())) {
            if !decided[variable.index()] {
                for candidate in incidence.members(variable, (marks - seen_from(&taken, cell)).bits()) {
                    incidence
                        .seats(candidate)
                        .iter()
                        .for_each(|seat| masks[seat.variable.index()] |= seat.bit());
                    open_at_start += 1;
                }
            }
        }
        let mut singles = VecDeque::with_capacity(masks.len());
        let mut empty = None;
        for (index, (&mask, &decided)) in masks.iter().zip(&decided).enumerate() {
            if at_most_one(mask) && !decided {
                match mask {
                    0 => empty = empty.or(Some(Variable::from_index(index))),
                    _ => singles.push_back(Variable::from_index(index)),
                }
            }
        }
        let closed = Vec::with_capacity(open_at_start);
        Self { incidence, masks, placed, closed, open_at_start, singles, empty, sightings: Vec::new() }
    }

    pub(super) fn masks(&self) -> &[u64] {
        &self.masks
    }

    pub(super) fn mask(&self, variable: Variable) -> u64 {
        self.masks[variable.index()]
    }

    /// The open candidates of a cell; none if it is decided.
    pub(super) fn digits(&self, cell: Cell) -> DigitSet {
        DigitSet::from_bits(self.mask(self.incidence.variable(Constraint::Cell(cell))))
    }

    /// For each cell, its open candidates or its placed digit.
    pub(super) fn allowed(&self) -> Vec<DigitSet> {
        let mut allowed: Vec<_> =
            self.incidence.cells().map(|it| DigitSet::from_bits(self.mask(it))).collect();
        for seat in self.placed.iter().map(|&candidate| self.incidence.seats(candidate)[0]) {
            allowed[seat.variable.index()] = DigitSet::from_bits(seat.bit());
        }
        allowed
    }

    /// The open candidates of a variable.
    pub(super) fn domain(&self, variable: Variable) -> impl Iterator<Item = CandidateId> + Clone {
        self.incidence.members(variable, self.mask(variable))
    }

    /// Those of them that are at these positions, and are no part of `node`.
    pub(super) fn beside(
        &self,
        variable: Variable,
        node: Option<Node>,
        positions: u64,
    ) -> impl Iterator<Item = CandidateId> {
        let mut homes = node.into_iter().flat_map(|node| self.incidence.homes(node));
        let taken = homes.find(|&(home, _)| home == variable).map_or(0, |(_, taken)| taken);
        self.incidence.members(variable, self.mask(variable) & positions & !taken)
    }

    /// Every candidate that is neither placed nor removed.
    pub(super) fn open(&self) -> impl Iterator<Item = CandidateId> {
        self.incidence.cells().flat_map(|cell| self.domain(cell))
    }

    pub(super) fn open_count(&self) -> usize {
        self.open_at_start - self.closed.len()
    }

    pub(super) fn is_open(&self, candidate: CandidateId) -> bool {
        let seat = self.incidence.seats(candidate)[0];
        self.mask(seat.variable) & seat.bit() != 0
    }

    pub(super) fn placed(&self) -> &[CandidateId] {
        &self.placed
    }

    pub(super) fn placed_since(&self, mark: Mark) -> &[CandidateId] {
        &self.placed[mark.placed..]
    }

    pub(super) fn undecided_cells(&self) -> usize {
        self.incidence.side * self.incidence.side - self.placed.len()
    }

    /// The variable that shows the state to be contradictory, if one does.
    pub(super) fn empty(&self) -> Option<Variable> {
        self.empty
    }

    /// Whether the grid is solved or contradictory.
    pub(super) fn is_finished(&self) -> bool {
        self.empty.is_some() || self.undecided_cells() == 0
    }

    /// Places an open candidate, and removes those that are linked to it.
    pub(super) fn place(&mut self, candidate: CandidateId) {
        let incidence = Rc::clone(&self.incidence);
        self.placed.push(candidate);
        self.closed.push(candidate);
        for seat in incidence.seats(candidate) {
            let rivals = std::mem::take(&mut self.masks[seat.variable.index()]) & !seat.bit();
            incidence.members(seat.variable, rivals).for_each(|rival| self.remove(rival));
        }
    }

    /// Removes an open candidate.
    #[inline]
    pub(super) fn remove(&mut self, candidate: CandidateId) {
        self.closed.push(candidate);
        for seat in self.incidence.seats(candidate) {
            let mask = &mut self.masks[seat.variable.index()];
            let before = std::mem::replace(mask, *mask & !seat.bit());
            if (before != 0) & at_most_one(*mask) {
                match *mask {
                    0 => self.empty = self.empty.or(Some(seat.variable)),
                    _ => self.singles.push_back(seat.variable),
                }
            }
        }
    }

    /// Makes any literal of the grid true. One that is already false leaves its cell empty.
    pub(super) fn assert(&mut self, literal: Literal) {
        let candidate = self.incidence.id(literal.candidate);
        if !self.is_open(candidate) {
            if self.placed.contains(&candidate) != literal.holds {
                self.empty = self.empty.or(Some(self.incidence.seats(candidate)[0].variable));
            }
        } else if literal.holds {
            self.place(candidate);
        } else {
            self.remove(candidate);
        }
    }

    /// The undecided variable that has waited longest with one candidate, and that candidate.
    pub(super) fn next_single(&mut self) -> Option<(Variable, CandidateId)> {
        loop {
            let variable = self.singles.pop_front()?;
            if self.mask(variable) != 0 {
                return Some((variable, self.incidence.first(variable, self.mask(variable))));
            }
        }
    }

    pub(super) fn mark(&self) -> Mark {
        Mark {
            placed: self.placed.len(),
            closed: self.closed.len(),
            sightings: self.sightings.len(),
            empty: self.empty,
        }
    }

    pub(super) fn back_to(&mut self, mark: Mark) {
        for candidate in self.closed.drain(mark.closed..) {
            self.incidence
                .seats(candidate)
                .iter()
                .for_each(|seat| self.masks[seat.variable.index()] |= seat.bit());
        }
        self.placed.truncate(mark.placed);
        self.sightings.truncate(mark.sightings);
        self.singles.clear();
        self.empty = mark.empty;
    }

    /// The state as pencil marks.
    pub(super) fn to_puzzle(&self) -> Puzzle {
        let geometry = &self.incidence.geometry;
        let mut puzzle = Puzzle::empty(Arc::clone(geometry));
        geometry.cells().zip(self.allowed()).for_each(|(cell, digits)| puzzle.set_marks(cell, digits));
        puzzle
    }
}
