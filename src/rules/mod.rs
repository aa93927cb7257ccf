//! The rule solver: singles, subsets, wings, chains, exotic patterns, trial and error, and pick.
//!
//! It is untrusted. It shares no deduction code with the verifier, and says what it did as a trace.
//! A *variable* here is a constraint seen as something to decide: one of its candidates is true.

mod board;
mod braids;
mod chain;
mod effects;
mod exotic;
mod groups;
mod incidence;
mod intersections;
mod journal;
mod probe;
mod sighting;
mod singles;
mod solver;
mod subsets;
mod technique;
#[cfg(test)]
mod tests;
mod theory;
mod whips;
mod wings;

pub use journal::Limit;
pub(crate) use solver::{Climb, Run, Solver, Status};
pub use technique::TechniqueFamily;
pub(crate) use theory::Chains;
pub use theory::{Exotic, Rules, Theory, UnknownExotic, UnknownRules};
