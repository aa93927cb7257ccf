//! Says whether all that a part of a trace names lies in the grid, before anything is indexed by it.

use crate::trace::{Anchor, Clue, Deadly, Deduction, Ending, Event, Node, Pattern, Reason, Support};
use crate::trusted::grid::{Constraint, Geometry, Literal};

/// A step's [`pattern`] and each [`clue`] are left until they are used, since the step may stand without them.
pub(super) fn event(event: &Event, geometry: &Geometry) -> bool {
    let literal = |literal: &Literal| geometry.has_candidate(literal.candidate);
    let constraint = |constraint: &Constraint| geometry.has_constraint(*constraint);
    let deduction = |deduction: &Deduction| {
        deduction.conclusions.iter().chain(deduction.lemmas.iter().flatten()).all(literal)
            && reason(&deduction.reason, geometry)
    };
    match event {
        Event::Step(step) => step.deductions.iter().all(deduction),
        Event::Anchored { anchor, .. } => self::anchor(*anchor, geometry),
        Event::Suppose(hypothesis) => literal(hypothesis),
        Event::Retract { conclusion, empty } => literal(conclusion) && empty.iter().all(constraint),
        Event::Adopt { state, .. } | Event::Reach(state) => **state.geometry() == *geometry,
        Event::Claim(Ending::Contradiction(empty)) => empty.iter().all(constraint),
        _ => true,
    }
}

fn reason(reason: &Reason, geometry: &Geometry) -> bool {
    let support = |support: &Support| {
        support.constraints.iter().all(|&constraint| geometry.has_constraint(constraint))
            && support.conditions.iter().all(|id| id.0 < geometry.conditions().len())
            && support.relations.iter().flatten().all(|literal| geometry.has_candidate(literal.candidate))
    };
    match reason {
        Reason::Cites(cited) | Reason::Uniqueness(Deadly::Grave | Deadly::Rectangle { .. }, cited) => {
            support(cited)
        }
        Reason::OneOf(supports) => supports.iter().all(support),
        Reason::Uniqueness(Deadly::Cells { cells, .. }, cited) => {
            support(cited) && cells.iter().all(|&cell| geometry.has_cell(cell))
        }
        Reason::FirstOf(reasons) => reasons.iter().all(|next| self::reason(next, geometry)),
        Reason::None | Reason::Unreadable(_) | Reason::Flawed(_) => true,
    }
}

fn anchor(anchor: Anchor, geometry: &Geometry) -> bool {
    let has = |house, digit| geometry.has_constraint(Constraint::House(house, digit));
    let holds = |house, cell| geometry.has_cell(cell) && geometry.houses_of(cell).contains(&house);
    match anchor {
        Anchor::NakedPair { house, cell } => holds(house, cell),
        Anchor::HiddenPair { house, cell, digit } => holds(house, cell) && has(house, digit),
        Anchor::Pointing { line, digit } | Anchor::Claiming { line, digit } => has(line, digit),
    }
}

pub(super) fn pattern(pattern: &Pattern, geometry: &Geometry) -> bool {
    let houses = geometry.houses().len();
    match pattern {
        Pattern::Chain(chain) => chain.links.iter().all(|link| {
            link.constraint.is_none_or(|constraint| geometry.has_constraint(constraint))
                && link.left.iter().chain(&link.right).all(|&candidate| geometry.has_candidate(candidate))
        }),
        Pattern::Subset { house, cells, .. } => {
            house.index() < houses && cells.iter().all(|&cell| geometry.has_cell(cell))
        }
        Pattern::Fish { bases, covers, .. } => bases.iter().chain(covers).all(|house| house.index() < houses),
        Pattern::SkLoop { .. } | Pattern::Tridagon { .. } => true,
    }
}

pub(super) fn clue(clue: &Clue, geometry: &Geometry) -> bool {
    let node = |node: &Node| node.candidates().all(|candidate| geometry.has_candidate(candidate));
    match clue {
        Clue::Cells { cells, .. } => cells.iter().all(|&cell| geometry.has_cell(cell)),
        Clue::Implications(literals) => literals.iter().all(|it| geometry.has_candidate(it.candidate)),
        Clue::Confined(candidates) | Clue::Covered(candidates) => {
            candidates.iter().all(|&candidate| geometry.has_candidate(candidate))
        }
        Clue::Chain(first, rest) => node(first) && rest.iter().all(|(_, next)| node(next)),
        Clue::Branch(nodes) => nodes.iter().all(|(next, _)| node(next)),
    }
}
