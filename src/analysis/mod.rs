//! Questions that need both the rule solver and a proof: solving, ratings, backdoors, minimal
//! games and the cross-check. Each is a method of [`Prover`](crate::Prover).

mod backdoors;
mod conditions;
mod crosscheck;
mod erasing;
mod generate;
mod minimal;
mod rate;
mod solve;
mod strong;
mod symmetry;
#[cfg(test)]
mod tests;

pub use backdoors::{BackdoorTest, Backdoors};
pub use crosscheck::{Crosscheck, Disagreement};
pub(crate) use generate::Recipe;
pub use minimal::{Kind, Minimality, NotAGame};
pub use rate::{Grade, Rated, Rating, UnknownRating};
pub use solve::Resolution;
pub use strong::{Focus, Strength};
pub use symmetry::Symmetry;

use crate::certify::{Prover, solutions};
use crate::deadline::Deadline;
use crate::engine::ProveError;
use crate::rules::Limit;
use crate::trusted::grid::{Grid, Puzzle};
use crate::trusted::kernel::Claim;

/// Where a search has no partial answer to give, any limit leaves the question undecided.
impl From<Limit> for ProveError {
    fn from(_: Limit) -> Self {
        Self::TimedOut
    }
}

impl Prover {
    /// The certified solution if there is exactly one, or else what is certified instead.
    fn only_solution(&self, puzzle: &Puzzle, deadline: Deadline) -> Result<Result<Grid, Claim>, ProveError> {
        let certificate = solutions(self.engines, puzzle, &[], 2, deadline)?.into_certificate();
        Ok(match (certificate.claim(), certificate.solutions()) {
            (Claim::Unique, [solution]) => Ok(solution.clone()),
            (claim, _) => Err(claim),
        })
    }

    /// This prover with only the time that is left.
    pub(crate) fn until(self, deadline: Deadline) -> Self {
        Self { timeout: deadline.remaining(), ..self }
    }
}
