//! Reads and writes files: puzzles, traces and DIMACS.

mod certificate;
pub(crate) mod certificate_file;
pub(crate) mod conditions;
pub(crate) mod dimacs;
mod error;
pub(crate) mod original;
mod parsing;
pub(crate) mod puzzles;
pub(crate) mod text;
pub(crate) mod traces;

pub(crate) use crate::trusted::text::plural;
pub use error::ReadError;
