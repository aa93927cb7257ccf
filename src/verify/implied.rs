//! Works out the houses that a step's printed cells imply.

use crate::grid::Constraint;
use crate::position::Position;
use crate::trace::Implied;

pub(super) fn constraints(position: &Position, implied: &Implied) -> Vec<Constraint> {
    let is_implied = |&constraint: &Constraint| {
        matches!(constraint, Constraint::House(_, digit) if implied.digits.contains(digit))
            && !position.is_satisfied(constraint)
            && position.live(constraint).all(|candidate| implied.cells.contains(&candidate.cell))
    };
    position.geometry().constraints().filter(is_implied).collect()
}
