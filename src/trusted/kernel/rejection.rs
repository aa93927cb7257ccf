//! Why evidence is refused.

use std::fmt;

use crate::trusted::grid::{Candidate, Literal};

/// Evidence that does not prove what it is offered for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rejection {
    /// Where the flaw lies, from the outside in, such as `step 3: move 7: `.
    place: String,
    pub(crate) flaw: Flaw,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Flaw {
    #[error("there is neither a solution nor a proof")]
    NoEvidence,
    #[error("something lies outside the grid")]
    OutsideGrid,
    #[error("the start state does not allow {0}")]
    NotAllowed(Candidate),
    #[error("{0} is required, but does not hold")]
    Broken(Literal),
    #[error("{0} does not have exactly one true candidate")]
    NotExactlyOne(String),
    #[error("{0} does not hold")]
    Unmet(String),
    #[error("a clause has no true literal")]
    ClauseFalse,
    #[error("the same solution is listed twice")]
    RepeatedSolution,
    #[error("the hint {0} still has more than one possibility")]
    NotUnit(String),
    #[error("{0} is not among the constraints cited")]
    NotCited(String),
    #[error("there is no lemma #{0} in scope")]
    NoSuchLemma(usize),
    #[error("there is no clause @{0}")]
    NoSuchClause(u32),
    #[error("a derived sum names no sum of this grid, or is too large")]
    BadSum,
    #[error("its definitions are over the limit")]
    TooManyDefinitions,
    #[error("no contradiction has been reached")]
    NoContradiction,
    #[error("a case does not lead to solution #{0}")]
    NotSolved(usize),
    #[error("a solution is listed that no case leads to")]
    NotReached,
    #[error(
        "a tree of cases needs a side of 16 or less, at most 128 houses, and no conditions or assumptions"
    )]
    NoPlaceForCases,
    #[error("no supposition is open")]
    NothingOpen,
    #[error("a supposition is never closed")]
    LeftOpen,
    #[error("suppositions nest past the limit")]
    TooDeep,
}

impl Rejection {
    pub(super) fn within(mut self, part: &str, index: usize) -> Self {
        self.place.insert_str(0, &format!("{part} {}: ", index + 1));
        self
    }
}

impl From<Flaw> for Rejection {
    fn from(flaw: Flaw) -> Self {
        Self { place: String::new(), flaw }
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.place, self.flaw)
    }
}

impl std::error::Error for Rejection {}
