//! Geometry, candidates, constraints and states, as plain data.
//!
//! Nothing here deduces anything. The kernel, the verifier and the rule solver each do their
//! own propagation, so that none can confirm another's mistake.

mod candidate;
mod clauses;
mod condition;
mod digit;
mod error;
mod geometry;
mod kind;
mod names;
mod puzzle;
mod storage;

pub use candidate::{Candidate, Cell, Literal};
pub(crate) use clauses::{Auxiliary, Clauses, Equation, Proposition};
pub(crate) use condition::StoredCondition;
pub use condition::{Condition, ConditionId};
pub use digit::{Digit, DigitSet};
pub use error::GeometryError;
pub use geometry::{Constraint, Geometry, House, HouseId};
pub(crate) use geometry::{Crossing, HouseKind, cell_set_words};
pub(crate) use kind::{Cells, Kind};
pub(crate) use names::Cited;
pub use names::NameError;
pub use puzzle::{Grid, Puzzle};
pub(crate) use storage::{MAX_NARROW_SIDE, PerCell};
