//! Where on the grid a fault or a note lies, so that a page can point at it. No verdict depends on this.

use itertools::Itertools;

use crate::position::Position;
use crate::trace::{Anchor, Clause};
use crate::trusted::conditions;
use crate::trusted::grid::{Candidate, Cell, ConditionId, Constraint, Digit, Grid, Literal, Puzzle};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Culprit {
    /// A conclusion that is not proved.
    Unproved(Literal),
    /// A cited relation that no lemma bears out.
    UnprovedRelation(Clause),
    /// The step goes from the one side to the other, and the state does not bear that out.
    BrokenLink(Vec<Candidate>, Vec<Candidate>),
    /// It is alive, and the step needs it to be gone.
    Overlooked(Candidate),
    /// It is gone, and the step takes it to be alive.
    Gone(Candidate),
    /// It does not fit the part that the step's pattern gives it.
    Misfit(Candidate),
    /// The pattern that the step names is not in this cell or house.
    NoPattern(Constraint),
    /// A cell that has no digit yet.
    Unfilled(Cell),
    /// A digit of a full grid that repeats in a house, or that the puzzle or a step rules out.
    Conflicting(Candidate),
    Unmet(ConditionId),
    /// A printed solution has another digit here than the steps reach.
    Differing(Cell),
    /// A printed grid has it, and the state does not.
    StillShown(Candidate),
    /// The state has it, and a printed grid does not.
    Lacking(Candidate),
}

/// What is wrong, in words and on the grid.
#[derive(Clone, Debug, Default)]
pub(super) struct Objection {
    pub(super) words: String,
    pub(super) culprits: Vec<Culprit>,
}

impl Objection {
    pub(super) fn new(words: impl Into<String>, culprits: impl IntoIterator<Item = Culprit>) -> Self {
        Self { words: words.into(), culprits: culprits.into_iter().collect() }
    }
}

impl Culprit {
    /// All that keeps a full grid from solving the puzzle.
    pub(crate) fn of_solution(puzzle: &Puzzle, grid: &Grid) -> Vec<Self> {
        let geometry = puzzle.geometry();
        if grid.side() != geometry.side() {
            return Vec::new();
        }
        let repeats = |one: Candidate| {
            let mut peers = geometry.houses_of(one.cell).iter().flat_map(|&id| geometry.house(id).cells());
            peers.any(|&peer| peer != one.cell && grid.digit(peer) == Some(one.digit))
        };
        let conflicting = grid.candidates().filter(|&one| !puzzle.allows(one) || repeats(one));
        let digit = |cell| grid.digit(cell).map(Digit::value);
        let unmet =
            geometry.conditions_with_ids().filter(|(_, it)| !conditions::holds(it, geometry.side(), &digit));
        conflicting.map(Self::Conflicting).chain(unmet.map(|(id, _)| Self::Unmet(id))).collect_vec()
    }

    /// For a clause that is not proved. Only one of a single literal has a place.
    pub(super) fn of_unproved(position: &Position, clause: &[Literal]) -> Vec<Self> {
        let &[literal] = clause else { return Vec::new() };
        let is_gone = literal.holds && !position.is_alive(literal.candidate);
        [Self::Unproved(literal)]
            .into_iter()
            .chain(is_gone.then_some(Self::Gone(literal.candidate)))
            .collect()
    }

    pub(super) fn of_anchor(anchor: Anchor) -> Self {
        Self::NoPattern(match anchor {
            Anchor::NakedPair { cell, .. } | Anchor::HiddenPair { cell, .. } => Constraint::Cell(cell),
            Anchor::Pointing { line, digit } | Anchor::Claiming { line, digit } => {
                Constraint::House(line, digit)
            }
        })
    }
}
