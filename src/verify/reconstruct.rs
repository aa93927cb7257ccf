//! Searches for a support within the bound of a named technique.

use crate::deadline::Deadline;
use crate::encode::Query;
use crate::engine::ProveError;
use crate::grid::{Constraint, Literal};
use crate::position::Position;
use crate::trace::Bound;

/// Further constraints with which `query`, whose position is `before` with `goal` negated, should be
/// refuted. They are not trusted: the local check is run on them.
pub(super) fn find(
    _before: &Position,
    _goal: &[Literal],
    query: Query<'_>,
    bound: &Bound,
    deadline: Deadline,
) -> Result<Option<Vec<Constraint>>, ProveError> {
    deadline.check()?;
    let Bound::OneConstraint = bound;
    let is_empty = |&constraint: &Constraint| query.position.live(constraint).next().is_none();
    Ok(query.position.geometry().constraints().find(is_empty).map(|constraint| vec![constraint]))
}
