//! Proves things about Sudoku.

mod analysis;
mod certify;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod cnf;
mod deadline;
mod diagnose;
mod encode;
mod engine;
mod exchange;
mod formats;
mod grid;
mod kernel;
mod limits;
mod position;
mod proof;
mod report;
mod rules;
mod sat;
mod search;
#[cfg(test)]
mod testing;
mod trace;
mod variant;
mod verify;

pub use analysis::{
    BackdoorTest, Backdoors, Crosscheck, Disagreement, Focus, Grade, Kind, Minimality, NotAGame, Rated,
    Rating, Resolution, Strength, UnknownRating,
};
pub use certify::{CounterExample, Proved, Prover, Refutation};
pub use diagnose::Diagnosis;
pub use encode::{Encoding, Formula};
pub use engine::{Engine, Engines, ProveError};
pub use exchange::{Export, Import, ImportError};
pub use formats::ReadError;
pub use formats::certificate::CertificateError;
pub use formats::puzzles::{Layout, ReadOptions, Record, read_puzzles};
pub use formats::traces::{Notation, TraceOptions, read_traces};
pub use grid::{
    Candidate, Cell, Constraint, Digit, DigitSet, Geometry, GeometryError, Grid, House, HouseId, Literal,
    NameError, Puzzle,
};
pub use kernel::{Certificate, Claim};
pub use report::Report;
pub use rules::{Limit, Rules, Theory, UnknownRules};
pub use trace::Trace;
pub use variant::{BoxShape, Houses, Variant};
pub use verify::{CheckedStep, Fault, Outcome, StepVerdict, TraceVerdict, Verification};
