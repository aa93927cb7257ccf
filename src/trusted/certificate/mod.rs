//! Stored certificates: reading and re-checking them, and saying what they prove and of which puzzle.

mod cases;
mod error;
mod evidence;
pub(crate) mod fields;
pub(crate) mod file;
mod moves;
mod read;
mod rules;
mod statement;
mod subject;
#[cfg(test)]
mod tests;

pub use error::CertificateError;
pub(crate) use statement::{Statement, texts};
pub use subject::Mismatch;
