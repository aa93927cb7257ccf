//! How far the search for a support may go, where a notation prints none.

/// What the named technique may use. An unbounded search would accept every true removal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    /// Any one constraint.
    OneConstraint,
}
