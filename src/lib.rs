//! Proves things about Sudoku.

mod deadline;
mod formats;
mod grid;
mod limits;
mod trace;
mod variant;

pub use formats::ReadError;
pub use formats::puzzles::{Layout, ReadOptions, Record, read_puzzles};
pub use formats::traces::{Notation, TraceOptions, read_traces};
pub use grid::{
    Candidate, Cell, Constraint, Digit, DigitSet, Geometry, GeometryError, Grid, House, HouseId, Literal,
    NameError, Puzzle,
};
pub use trace::Trace;
pub use variant::{BoxShape, Houses, Variant};
