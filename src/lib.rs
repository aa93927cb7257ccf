//! Proves things about Sudoku. Every verdict rests on evidence that a small kernel has checked.
//!
//! A [`Prover`] answers questions about a [`Puzzle`], and a [`Certificate`] holds the checked evidence.
//!
//! # Certify a puzzle
//!
//! ```
//! use certoku::{Certificate, Claim, Prover, Puzzle};
//!
//! let puzzle: Puzzle = "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1".parse()?;
//! let stored = Prover::default().certify(&puzzle)?.certificate().to_json();
//!
//! // Anyone can re-check it later, with no solver.
//! let certificate = Certificate::from_json(&stored)?;
//! assert_eq!((certificate.claim(), certificate.puzzle()), (Claim::Unique, &puzzle));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Refute a claim
//!
//! ```
//! use certoku::{Prover, Puzzle, Refutation};
//!
//! let puzzle: Puzzle = "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1".parse()?;
//! let Refutation::Refuted(proved) = Prover::default().explain(&puzzle, &["r1c3=7".parse()?], None)? else {
//!     panic!("r1c3 can be 7");
//! };
//! assert_eq!(proved.certificate().support().len(), 16);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Verify a trace
//!
//! [`Prover::verify_step`] checks a single step, as a solver's own tests might.
//!
//! ```
//! use certoku::{Prover, StepVerdict, TraceOptions, read_traces};
//!
//! let log = r#"(solve "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1")
//! naked-single ==> r1c2=7"#;
//! for trace in read_traces(log, &TraceOptions::default()) {
//!     let checked = Prover::default().verify(&trace?)?;
//!     // r1c2 is 7, but it is no naked single.
//!     let fault = checked.first_fault().expect("a fault");
//!     assert_eq!((fault.line(), fault.verdict()), (2, StepVerdict::Unjustified));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod canonical;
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
mod lanes;
mod message;
mod position;
pub mod report;
mod rules;
mod sat;
mod search;
#[cfg(test)]
mod testing;
mod trace;
mod trusted;
mod verify;

pub use analysis::{
    BackdoorTest, Backdoors, Crosscheck, Disagreement, Focus, Grade, Kind, Minimality, NotAGame, Rated,
    Rating, Resolution, Strength, Symmetry, UnknownRating,
};
pub use canonical::{Canonical, Transformation};
pub use certify::{CounterExample, Proved, Prover, Refutation};
pub use diagnose::Diagnosis;
pub use encode::{Encoding, Formula};
pub use engine::{Engine, Engines, ProveError};
pub use exchange::{Export, Import, ImportError};
pub use formats::ReadError;
pub use formats::certificate_file::read_certificates;
pub use formats::original::{Original, Selection};
pub use formats::puzzles::{Layout, ReadOptions, Record, read_puzzles};
pub use formats::text::read_document;
pub use formats::traces::{Notation, TraceOptions, read_traces};
pub use message::{Message, Remedy, Setting, Unread};
#[doc(no_inline)]
pub use report::Report;
pub use rules::{Exotic, Limit, Rules, TechniqueFamily, Theory, UnknownExotic, UnknownRules};
pub use trace::{Infer, Trace};
pub use trusted::certificate::{CertificateError, Mismatch};
pub use trusted::grid::{
    Candidate, Cell, Condition, ConditionId, Constraint, Digit, DigitSet, Geometry, GeometryError, Grid,
    House, HouseId, Literal, NameError, Puzzle,
};
pub use trusted::kernel::{Certificate, Claim};
pub use trusted::variant::{BoxShape, Houses, Variant};
pub use verify::{CheckedStep, Fault, Outcome, StepVerdict, TraceVerdict, Verification};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
