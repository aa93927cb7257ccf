//! The rule solver: singles, subsets, wings, whips, braids, trial and error, and pick.
//!
//! It is untrusted. It shares no deduction code with the verifier, and says what it did as a trace.
//! A *variable* here is a constraint seen as something to decide: one of its candidates is true.

mod board;
mod braids;
mod chains;
mod effects;
mod intersections;
mod journal;
mod layout;
mod pick;
mod probe;
mod singles;
mod solver;
mod subsets;
#[cfg(test)]
mod tests;
mod theory;
mod trial;
mod whips;
mod wings;

pub(crate) use chains::{Chains, Climb};
pub use journal::Limit;
pub(crate) use solver::{Run, Solver, Status};
pub use theory::{Rules, Theory, UnknownRules};
