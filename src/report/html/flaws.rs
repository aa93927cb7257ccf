//! Sorts the places at which a step or a grid is wrong by the mark that each gets.

use super::model::{Codes, Flaws};
use crate::trusted::grid::Literal;
use crate::verify::Culprit;

impl Flaws {
    pub(super) fn new<'a>(codes: Codes<'_>, culprits: impl IntoIterator<Item = &'a Culprit>) -> Self {
        let mut flaws = Self::default();
        let clause = |literals: &[Literal]| codes.literals(literals.iter().copied());
        for culprit in culprits {
            match *culprit {
                Culprit::Unproved(literal) => flaws.unproved.extend(clause(&[literal])),
                Culprit::UnprovedRelation(ref relation) => flaws.unproved_relations.push(clause(relation)),
                Culprit::BrokenLink(ref from, ref to) => {
                    flaws.broken_links.push([codes.candidates(from), codes.candidates(to)]);
                }
                Culprit::Overlooked(one) => flaws.overlooked.extend(codes.candidates(&[one])),
                Culprit::Gone(one) => flaws.gone.extend(codes.candidates(&[one])),
                Culprit::Misfit(one) => flaws.misfits.extend(codes.candidates(&[one])),
                Culprit::NoPattern(place) => flaws.no_pattern.extend(codes.constraints(&[place])),
                Culprit::Unfilled(cell) => flaws.unfilled.extend(codes.cells([cell])),
                Culprit::Conflicting(one) => flaws.conflicting.extend(codes.candidates(&[one])),
                Culprit::Unmet(id) => flaws.unmet.extend(codes.conditions(&[id])),
                Culprit::Differing(cell) => flaws.differing.extend(codes.cells([cell])),
                Culprit::StillShown(one) => flaws.still_shown.extend(codes.candidates(&[one])),
                Culprit::Lacking(one) => flaws.lacking.extend(codes.candidates(&[one])),
            }
        }
        flaws
    }
}
