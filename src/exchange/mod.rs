//! Trades evidence with outside solvers and checkers, in the plain DIMACS numbering.

mod audit;
mod export;
mod import;
mod replay;
#[cfg(test)]
pub(crate) mod tests;

pub use export::Export;
pub use import::{Import, ImportError};
