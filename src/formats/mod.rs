//! Reads and writes files: puzzles, traces, DIMACS and certificates.

mod error;
pub(crate) mod puzzles;
pub(crate) mod text;
pub(crate) mod traces;

pub use error::ReadError;
