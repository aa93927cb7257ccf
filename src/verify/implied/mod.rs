//! Works out the constraints that a step's printed cells and links imply.
//!
//! What it finds goes through the local check like any cited constraint.

mod covered;
mod links;

use std::collections::HashSet;

use itertools::Itertools;

pub(super) use self::covered::{covered_lemmas, external_houses};
use super::culprit::Culprit;
use super::{basics, in_grid, reconstruct};
use crate::message::{Message, Setting, message};
use crate::position::Position;
use crate::trace::{Basics, Clue, Implied, Node};
use crate::trusted::grid::{Candidate, Cell, Constraint, DigitSet, Literal};

/// What the clues come to in one state.
#[derive(Default)]
pub(super) struct ImpliedSupport {
    pub(super) constraints: Vec<Constraint>,
    /// The first clue that does not hold, and why.
    pub(super) flaw: Option<Message>,
    /// Where every clue that does not hold lies.
    pub(super) culprits: Vec<Culprit>,
    /// Whether singles that are not printed had to be put in.
    pub(super) has_filled_gaps: bool,
}

pub(super) fn read(position: &Position, implied: &Implied) -> ImpliedSupport {
    let mut support = ImpliedSupport::default();
    for clue in &implied.clues {
        if !in_grid::clue(clue, position.geometry()) {
            support.flag([], || "it names something outside the grid".to_owned());
            continue;
        }
        match clue {
            Clue::Cells { cells, digits } => support.cells(position, cells, *digits),
            Clue::Confined(candidates) => support.constraints.extend(confining(position, candidates)),
            Clue::Chain(first, rest) => support.chain(position, first, rest),
            Clue::Branch(nodes) => support.branch(position, nodes),
            Clue::Implications(literals) => support.implications(position, literals),
            Clue::Covered(printed) => support.constraints.extend(covered::constraints(position, printed)),
        }
    }
    support.constraints = support.constraints.into_iter().unique().collect();
    if let Some(flaw) = support.flaw.as_mut().filter(|_| implied.is_binding)
        && !basics::next(position, Basics::Subsets).is_empty()
    {
        let hint = " (basics still apply here: if the chain comes after them, use ";
        *flaw = message![std::mem::take(flaw), hint, Setting::AfterBasics, ")"];
    }
    support
}

fn confining(position: &Position, candidates: &[Candidate]) -> Option<Constraint> {
    position
        .geometry()
        .shared_by(candidates.iter().copied())
        .find(|&constraint| position.live(constraint).all(|live| candidates.contains(&live)))
}

impl ImpliedSupport {
    fn flag(&mut self, culprits: impl IntoIterator<Item = Culprit>, flaw: impl FnOnce() -> String) {
        self.culprits.extend(culprits);
        self.flaw.get_or_insert_with(|| flaw().into());
    }

    fn cells(&mut self, position: &Position, cells: &[Cell], digits: DigitSet) {
        for &cell in cells {
            self.constraints.push(Constraint::Cell(cell));
            for other in (position.alive(cell) - digits).iter() {
                self.flag([Culprit::Overlooked(cell.with(other))], || {
                    format!("{cell} also holds {other}, which the step does not print")
                });
            }
        }
    }

    fn implications(&mut self, position: &Position, literals: &[Literal]) {
        let Some((&premise, implied)) = literals.split_first() else { return };
        let mut branch = position.supposing([premise]);
        for &literal in implied {
            let printed = reconstruct::single(&branch, literal);
            self.has_filled_gaps |= printed.is_none();
            match printed.or_else(|| reconstruct::by_singles(position, premise, literal)) {
                Some(constraints) => self.constraints.extend(constraints),
                None => self
                    .flag([Culprit::BrokenLink(vec![premise.candidate], vec![literal.candidate])], || {
                        format!("singles do not lead from {premise} to {literal}")
                    }),
            }
            branch.apply(literal);
        }
        self.constraints
            .extend(position.geometry().constraints().find(|&it| branch.live(it).next().is_none()));
    }

    fn branch(&mut self, position: &Position, nodes: &[(Node, bool)]) {
        let geometry = position.geometry();
        let denied = nodes.iter().filter(|(_, holds)| !holds).flat_map(|(node, _)| node.candidates());
        let denied_anywhere: HashSet<Candidate> = denied.collect();
        let (mut denied, mut placed) = (HashSet::new(), HashSet::new());
        for (index, (node, holds)) in nodes.iter().enumerate() {
            let own = node.candidates().collect_vec();
            if !holds {
                denied.extend(own);
                continue;
            }
            if index > 0 && !own.iter().any(|candidate| placed.contains(candidate)) {
                let is_crowded_out = |other| placed.iter().any(|&earlier| geometry.linked(earlier, other));
                // A reason that is printed before the node comes first: a later one may rest on the node.
                let tests: [&dyn Fn(Candidate) -> bool; 3] = [
                    &|other| denied.contains(&other),
                    &|other| denied.contains(&other) || is_crowded_out(other),
                    &|other| denied_anywhere.contains(&other) || is_crowded_out(other),
                ];
                let forcing = tests.iter().find_map(|is_out| {
                    geometry.shared_by(own.iter().copied()).find(|&constraint| {
                        position.live(constraint).all(|other| own.contains(&other) || is_out(other))
                    })
                });
                match forcing {
                    Some(constraint) => self.constraints.push(constraint),
                    None => self.flag(node.candidates().map(Culprit::Misfit), || {
                        format!("nothing that its branch prints forces {node}")
                    }),
                }
            }
            placed.extend(own.into_iter().exactly_one().ok());
        }
    }
}
