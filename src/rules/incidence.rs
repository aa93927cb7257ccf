//! A geometry as flat tables: which candidates each variable has, and where each candidate sits.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use super::groups::{Crossing, Crossings};
use crate::trusted::grid::{Candidate, Constraint, Digit, Geometry, HouseId};

/// A candidate, by its index in the geometry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct CandidateId(u32);

/// What a chain may hold to be true: a candidate, or a group. The groups are numbered after the candidates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Node(u32);

impl From<CandidateId> for Node {
    fn from(candidate: CandidateId) -> Self {
        Self(candidate.0)
    }
}

impl Node {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// A constraint, by its index in the geometry: the cells come first. A search numbers its relations after them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Variable(u32);

impl CandidateId {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Variable {
    pub(super) fn from_index(index: usize) -> Self {
        Self(index as u32)
    }

    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// A candidate's place in one variable: its digit in a cell, or its cell's rank in a house.
#[derive(Clone, Copy, Default)]
pub(super) struct Seat {
    pub(super) variable: Variable,
    position: u32,
}

impl Seat {
    pub(super) fn bit(self) -> u64 {
        1 << self.position
    }
}

/// Which candidates belong to which variables, both ways round.
pub(super) struct Incidence {
    pub(super) geometry: Arc<Geometry>,
    pub(super) side: usize,
    /// `side` candidates for each variable.
    members: Vec<CandidateId>,
    seats: Vec<Seat>,
    /// Where each candidate's seats start, and where the last one's end.
    seat_starts: Vec<u32>,
    candidate_count: usize,
    variable_count: usize,
    crossings: OnceCell<Crossings>,
}

impl Incidence {
    /// The puzzles of a collection share a geometry, so each thread keeps the last tables.
    pub(super) fn of(geometry: &Arc<Geometry>) -> Rc<Self> {
        thread_local!(static LAST: RefCell<Option<Rc<Incidence>>> = const { RefCell::new(None) });
        LAST.with_borrow_mut(|last| {
            last.take_if(|incidence| incidence.geometry != *geometry);
            Rc::clone(last.get_or_insert_with(|| Rc::new(Self::build(geometry))))
        })
    }

    fn build(geometry: &Arc<Geometry>) -> Self {
        let side = geometry.side();
        let members: Vec<CandidateId> = geometry
            .constraints()
            .flat_map(|constraint| geometry.members(constraint))
            .map(|candidate| CandidateId(geometry.candidate_index(candidate) as u32))
            .collect();
        let mut seat_starts = vec![0];
        let mut total = 0;
        for cell in geometry.cells() {
            for _ in 0..side {
                total += 1 + geometry.houses_of(cell).len() as u32;
                seat_starts.push(total);
            }
        }
        let mut seats = vec![Seat::default(); members.len()];
        let mut next = seat_starts.clone();
        for (index, member) in members.iter().enumerate() {
            let seat = Seat { variable: Variable::from_index(index / side), position: (index % side) as u32 };
            seats[next[member.index()] as usize] = seat;
            next[member.index()] += 1;
        }
        Self {
            geometry: Arc::clone(geometry),
            side,
            members,
            seats,
            seat_starts,
            candidate_count: geometry.candidate_count(),
            variable_count: geometry.constraint_count(),
            crossings: OnceCell::new(),
        }
    }

    pub(super) fn crossings(&self) -> &Crossings {
        self.crossings.get_or_init(|| Crossings::of(&self.geometry))
    }

    pub(super) fn node_count(&self, with_groups: bool) -> usize {
        self.candidate_count + if with_groups { self.crossings().all.len() * self.side } else { 0 }
    }

    /// The candidate that a node is, unless it is a group.
    #[inline]
    pub(super) fn single(&self, node: Node) -> Option<CandidateId> {
        (node.index() < self.candidate_count).then_some(CandidateId(node.0))
    }

    /// The smallest group of the variable that has all these positions.
    pub(super) fn group(&self, variable: Variable, mask: u64) -> Option<Node> {
        let index = variable.index().checked_sub(self.side * self.side)?;
        let crossing = self.crossings().holding(index / self.side, mask)?;
        Some(Node((self.candidate_count + crossing * self.side + index % self.side) as u32))
    }

    fn crossing_of(&self, node: Node) -> Option<(&Crossing, Digit)> {
        let index = node.index().checked_sub(self.candidate_count)?;
        Some((&self.crossings().all[index / self.side], Digit::from_index(index % self.side)))
    }

    /// Each variable that holds all of the node, with the node's positions in it.
    pub(super) fn homes(&self, node: Node) -> impl Iterator<Item = (Variable, u64)> + Clone {
        let seats = self.single(node).into_iter().flat_map(|candidate| self.seats(candidate));
        let houses = self.crossing_of(node).into_iter().flat_map(move |(crossing, digit)| {
            crossing
                .houses
                .iter()
                .map(move |&(house, mask)| (self.variable(Constraint::House(house, digit)), mask))
        });
        seats.map(|seat| (seat.variable, seat.bit())).chain(houses)
    }

    /// The candidate, or all the members of the group, open or not.
    pub(super) fn candidates_of(&self, node: Node) -> Vec<Candidate> {
        match self.crossing_of(node) {
            Some((crossing, digit)) => crossing.cells.iter().map(|cell| cell.with(digit)).collect(),
            None => vec![self.candidate(CandidateId(node.0))],
        }
    }

    /// Which of a search's relations the variable is, unless it is a constraint.
    #[inline]
    pub(super) fn relation(&self, variable: Variable) -> Option<usize> {
        variable.index().checked_sub(self.variable_count)
    }

    /// The candidate's seats, the one in its cell first.
    pub(super) fn seats(&self, candidate: CandidateId) -> &[Seat] {
        let index = candidate.index();
        &self.seats[self.seat_starts[index] as usize..self.seat_starts[index + 1] as usize]
    }

    /// The variable's candidate at the lowest position in `mask`, which must not be empty.
    pub(super) fn first(&self, variable: Variable, mask: u64) -> CandidateId {
        self.members[variable.index() * self.side + mask.trailing_zeros() as usize]
    }

    /// The variable's candidates at the positions in `mask`.
    pub(super) fn members(&self, variable: Variable, mask: u64) -> impl Iterator<Item = CandidateId> + Clone {
        let start = variable.index() * self.side;
        positions(mask).map(move |position| self.members[start + position])
    }

    pub(super) fn is_cell(&self, variable: Variable) -> bool {
        variable.index() < self.side * self.side
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Variable> + Clone + use<> {
        (0..self.side * self.side).map(Variable::from_index)
    }

    pub(super) fn id(&self, candidate: Candidate) -> CandidateId {
        CandidateId(self.geometry.candidate_index(candidate) as u32)
    }

    pub(super) fn candidate(&self, id: CandidateId) -> Candidate {
        self.geometry.candidate_at(id.index())
    }

    pub(super) fn variable(&self, constraint: Constraint) -> Variable {
        Variable::from_index(self.geometry.constraint_index(constraint))
    }

    pub(super) fn constraint(&self, variable: Variable) -> Constraint {
        match variable.index().checked_sub(self.side * self.side) {
            None => Constraint::Cell(self.geometry.cell_at(variable.index())),
            Some(index) => Constraint::House(
                HouseId::from_index(index / self.side),
                Digit::from_index(index % self.side),
            ),
        }
    }
}

/// The set bits of `mask`, lowest first.
pub(super) fn positions(mut mask: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let position = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(position)
    })
}

pub(super) fn at_most_one(mask: u64) -> bool {
    mask & mask.wrapping_sub(1) == 0
}

pub(super) fn exactly_two(mask: u64) -> bool {
    !at_most_one(mask) && at_most_one(mask & (mask - 1))
}
