//! Trades evidence with outside solvers and checkers, in the plain DIMACS numbering.

mod audit;
mod export;
mod import;
mod replay;

pub use export::Export;
pub use import::{Import, ImportError};
