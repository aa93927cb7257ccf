//! A state in the course of an argument: which candidates are alive, and which are placed.
//!
//! The engines and the verifier work on this. The kernel and the rule solver keep their own.

use std::sync::Arc;

use crate::trusted::grid::{Candidate, Cell, Constraint, Digit, DigitSet, Geometry, Grid, Literal, Puzzle};

/// Every candidate, literal and constraint that is passed in must lie in the grid.
#[derive(Clone, Debug)]
pub(crate) struct Position {
    geometry: Arc<Geometry>,
    cells: Vec<CellState>,
    /// Something false has been applied, such as the second of two clashing givens.
    clashed: bool,
}

#[derive(Clone, Copy, Debug)]
struct CellState {
    alive: DigitSet,
    /// At most one digit, which is alive, unless there has been a clash.
    placed: DigitSet,
}

impl Position {
    /// The puzzle with its givens placed and the assumptions applied.
    pub(crate) fn new(puzzle: &Puzzle, assumptions: &[Literal]) -> Self {
        let cells = puzzle.all_marks().map(|alive| CellState { alive, placed: DigitSet::EMPTY }).collect();
        let mut position = Self { geometry: Arc::clone(puzzle.geometry()), cells, clashed: false };
        puzzle
            .givens()
            .map(Candidate::placed)
            .chain(assumptions.iter().copied())
            .for_each(|literal| position.apply(literal));
        position
    }

    /// This position with the literals applied. It has clashed only if one of *them* is false.
    pub(crate) fn supposing(&self, literals: impl IntoIterator<Item = Literal>) -> Self {
        let mut position = Self { clashed: false, ..self.clone() };
        literals.into_iter().for_each(|literal| position.apply(literal));
        position
    }

    pub(crate) fn geometry(&self) -> &Arc<Geometry> {
        &self.geometry
    }

    pub(crate) fn has_clashed(&self) -> bool {
        self.clashed
    }

    /// The live digits of the cell. A placed digit stays alive.
    pub(crate) fn alive(&self, cell: Cell) -> DigitSet {
        self.cells[self.geometry.cell_index(cell)].alive
    }

    pub(crate) fn is_alive(&self, candidate: Candidate) -> bool {
        self.alive(candidate.cell).contains(candidate.digit)
    }

    pub(crate) fn is_placed(&self, candidate: Candidate) -> bool {
        self.cells[self.geometry.cell_index(candidate.cell)].placed.contains(candidate.digit)
    }

    /// The digit that has been placed in the cell.
    pub(crate) fn value(&self, cell: Cell) -> Option<Digit> {
        self.cells[self.geometry.cell_index(cell)].placed.iter().next()
    }

    pub(crate) fn is_false(&self, literal: Literal) -> bool {
        if literal.holds { !self.is_alive(literal.candidate) } else { self.is_placed(literal.candidate) }
    }

    pub(crate) fn is_true(&self, literal: Literal) -> bool {
        self.is_false(!literal)
    }

    /// Whether the literal is neither true nor false.
    pub(crate) fn is_open(&self, literal: Literal) -> bool {
        !self.is_true(literal) && !self.is_false(literal)
    }

    /// The live candidates of the constraint.
    pub(crate) fn live(&self, constraint: Constraint) -> impl Iterator<Item = Candidate> + Clone {
        self.geometry.members(constraint).filter(|&candidate| self.is_alive(candidate))
    }

    /// The live candidates that conflict with every one of these. Some may come twice.
    pub(crate) fn linked_to_all(&self, members: &[Candidate]) -> Vec<Candidate> {
        let shared = members.first().into_iter().flat_map(|&first| self.geometry.constraints_of(first));
        let near = shared.flat_map(|constraint| self.live(constraint));
        near.filter(|&other| members.iter().all(|&member| self.geometry.linked(member, other))).collect()
    }

    /// Whether a live candidate of the constraint has been placed.
    pub(crate) fn is_satisfied(&self, constraint: Constraint) -> bool {
        self.live(constraint).any(|candidate| self.is_placed(candidate))
    }

    /// Every placed candidate, in reading order.
    pub(crate) fn placements(&self) -> impl Iterator<Item = Candidate> {
        self.geometry
            .cells()
            .zip(&self.cells)
            .flat_map(|(cell, state)| state.placed.iter().map(move |digit| cell.with(digit)))
    }

    /// Takes the literal as true. A placement removes every candidate linked to it.
    pub(crate) fn apply(&mut self, literal: Literal) {
        self.clashed |= self.is_false(literal);
        let Candidate { cell, digit } = literal.candidate;
        let (geometry, index) = (&*self.geometry, self.geometry.cell_index(cell));
        if literal.holds {
            let kept = self.cells[index].alive & DigitSet::only(digit);
            for &house in geometry.houses_of(cell) {
                for &peer in geometry.house(house).cells() {
                    self.cells[geometry.cell_index(peer)].alive.remove(digit);
                }
            }
            self.cells[index].alive = kept;
            self.cells[index].placed.insert(digit);
        } else {
            self.cells[index].alive.remove(digit);
        }
    }

    /// The live candidates as pencil marks. The puzzle has the same solutions as the position.
    pub(crate) fn to_puzzle(&self) -> Puzzle {
        let mut puzzle = Puzzle::empty(Arc::clone(&self.geometry));
        self.geometry.cells().zip(&self.cells).for_each(|(cell, state)| puzzle.set_marks(cell, state.alive));
        puzzle
    }

    /// The placed digits, if every cell has one.
    pub(crate) fn to_grid(&self) -> Option<Grid> {
        Grid::new(
            self.geometry.side(),
            self.cells.iter().map(|state| state.placed.single()).collect::<Option<_>>()?,
        )
    }
}
