//! Spells a tree of cases out as ordinary moves, which format 1 and LRAT need.

use std::borrow::Cow;

use itertools::Itertools;

use crate::trusted::grid::{Candidate, Constraint, Digit, DigitSet, Geometry, PerCell, Puzzle};
use crate::trusted::kernel::Certificate;
use crate::trusted::proof::{Argument, LemmaId, Move, Node};

impl Certificate {
    /// The constraints that a refutation was confined to; for one on the whole grid, those it uses.
    pub fn support(&self) -> Vec<Constraint> {
        if let Argument::Local { support, .. } = &self.evidence().argument {
            return support.constraints.clone();
        }
        let used = |next: &Move| if let Move::Use(constraint) = next { Some(*constraint) } else { None };
        self.no_other().unwrap_or_default().iter().filter_map(used).sorted().dedup().collect()
    }

    /// The refutation of any solution beyond those that are listed, if the evidence is of that kind.
    pub(crate) fn no_other(&self) -> Option<Cow<'_, [Move]>> {
        match &self.evidence().argument {
            Argument::Solutions { no_other, .. } => no_other.as_deref().map(Cow::Borrowed),
            Argument::Cases { tree, .. } => Some(spell_out(self.puzzle(), self.puzzle(), tree).into()),
            Argument::Local { .. } | Argument::Trace(_) => None,
        }
    }
}

/// The moves for a tree of `narrowed`, which is the puzzle with any assumptions in its marks.
pub(super) fn spell_out(puzzle: &Puzzle, narrowed: &Puzzle, tree: &[Node]) -> Vec<Move> {
    let geometry = &**puzzle.geometry();
    let mut state = State { marks: PerCell::filled(geometry.cell_count(), 0), placed: [false; 256] };
    state.marks.copy_from_slice(narrowed.narrow_marks());
    let mut writer = Writer { geometry, tree, moves: Vec::new() };
    for given in puzzle.givens() {
        writer.place(&mut state, given);
    }
    writer.case(state, 0);
    writer.moves
}

/// What the kernel will know at a point of the proof, at the least.
#[derive(Clone)]
struct State {
    marks: PerCell<u16>,
    placed: [bool; 256],
}

/// The moves so far have reached a contradiction.
struct Contradiction;

struct Writer<'a> {
    geometry: &'a Geometry,
    tree: &'a [Node],
    moves: Vec<Move>,
}

fn digits(bits: u16) -> impl Iterator<Item = Digit> {
    DigitSet::from_bits(bits.into()).iter()
}

impl Writer<'_> {
    /// Refutes a case. It calls itself only after deciding a cell, so it nests no deeper than there are cells.
    fn case(&mut self, mut state: State, mut node: usize) {
        while self.singles(&mut state).is_ok() {
            match self.tree.get(node) {
                Some(&Node::Split { cell, digit, first }) => {
                    let (cell, bit) = (usize::from(cell), 1 << digit.index());
                    node = first as usize + usize::from(state.marks[cell] != bit);
                    if state.marks[cell] != bit && state.marks[cell] & bit != 0 {
                        let (candidate, mut inner) = (self.geometry.cell_at(cell).with(digit), state.clone());
                        self.moves.push(Move::Suppose(candidate.placed()));
                        self.place(&mut inner, candidate);
                        self.case(inner, first as usize);
                        self.moves.push(Move::Close);
                        state.marks[cell] &= !bit;
                    }
                }
                _ if self.locked_candidates(&mut state) => {}
                Some(&Node::Solved(index)) => return self.moves.push(Move::Recall(LemmaId(index))),
                Some(Node::Refuted) | None => return,
            }
        }
    }

    fn place(&self, state: &mut State, Candidate { cell, digit }: Candidate) {
        let (index, bit) = (self.geometry.cell_index(cell), 1 << digit.index());
        let kept = state.marks[index] & bit;
        for &house in self.geometry.houses_of(cell) {
            for &peer in self.geometry.house(house).cells() {
                state.marks[self.geometry.cell_index(peer)] &= !bit;
            }
        }
        (state.marks[index], state.placed[index]) = (kept, true);
    }

    /// Places every single.
    fn singles(&mut self, state: &mut State) -> Result<(), Contradiction> {
        let geometry = self.geometry;
        loop {
            let before = self.moves.len();
            for (index, cell) in geometry.cells().enumerate() {
                let marks = state.marks[index];
                if marks == 0 || (marks.is_power_of_two() && !state.placed[index]) {
                    self.moves.push(Move::Use(Constraint::Cell(cell)));
                    self.place(state, cell.with(digits(marks).next().ok_or(Contradiction)?));
                }
            }
            if self.moves.len() > before {
                continue;
            }
            for (id, house) in geometry.house_ids().zip(geometry.house_cell_indices()) {
                let (mut twice, mut once, mut placed) = (0, 0, 0);
                for cell in house.iter().map(|&cell| usize::from(cell)) {
                    placed |= if state.placed[cell] { state.marks[cell] } else { 0 };
                    (twice, once) = (twice | once & state.marks[cell], once | state.marks[cell]);
                }
                for digit in digits(geometry.digits().bits() as u16 & !twice & !placed) {
                    self.moves.push(Move::Use(Constraint::House(id, digit)));
                    let has_it = |&&cell: &&u16| state.marks[usize::from(cell)] >> digit.index() & 1 == 1;
                    let cell = house.iter().find(has_it).ok_or(Contradiction)?;
                    self.place(state, geometry.cell_at(usize::from(*cell)).with(digit));
                }
            }
            if self.moves.len() == before {
                return Ok(());
            }
        }
    }

    /// Refutes each candidate that would leave its digit no place in another house. True if there is one.
    fn locked_candidates(&mut self, state: &mut State) -> bool {
        let before = self.moves.len();
        for crossing in self.geometry.crossings() {
            for (own, other) in [(0, 1), (1, 0)] {
                let elsewhere =
                    crossing.rests[other].iter().fold(0, |all, &cell| all | state.marks[usize::from(cell)]);
                for cell in crossing.rests[own].iter().map(|&cell| usize::from(cell)) {
                    for digit in digits(state.marks[cell] & !elsewhere) {
                        self.moves.extend([
                            Move::Suppose(self.geometry.cell_at(cell).with(digit).placed()),
                            Move::Use(Constraint::House(crossing.houses[other], digit)),
                            Move::Close,
                        ]);
                    }
                    state.marks[cell] &= elsewhere;
                }
            }
        }
        self.moves.len() > before
    }
}
