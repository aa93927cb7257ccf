//! Each command's result as a record, with its text, JSON, CSV and HTML. Front ends only wire these up.
//!
//! A [`Question`] holds a command's settings. Putting it to one input gives an [`Answer`], and so does an
//! input that cannot be read.
//!
//! | Command | Question | Input |
//! |---|---|---|
//! | `certify` | [`Certify`] | a puzzle's [`Record`](crate::Record) |
//! | `refute` | [`Refute`] | the same |
//! | `solve` | [`Solve`] | the same |
//! | `rate` | [`Rate`] | the same |
//! | `backdoors` | [`FindBackdoors`] | the same |
//! | `minimize` | [`Minimize`] | the same |
//! | `crosscheck` | [`CrosscheckRules`] | the same |
//! | `dedupe` | [`Dedupe`] | the same |
//! | `verify` | [`Verify`] | a [`Trace`](crate::Trace) |
//! | `check`, `import` | [`Check`] | a certificate's text, or what an [`Import`](crate::Import) gave |
//! | `generate` | [`Generate`] | the game's number, from 0 |
//!
//! ```
//! use certoku::report::{Certify, Format, Place, Question, Status, Style};
//! use certoku::{Prover, Puzzle};
//!
//! let (question, input) = (Certify::default(), "1..4.4..2..3.3.1".parse::<Puzzle>()?.into());
//! let answer = question.ask(Prover::default(), Place::new("bank", Some(7)), &input);
//! assert_eq!((answer.verdict(), answer.status()), ("unique", Status::Holds));
//! assert_eq!(answer.render(Format::Text, Style::default()), "bank:7: unique 1234341221434321\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
pub(crate) mod diagnostic;
mod fields;
mod grid;
mod html;
pub(crate) mod kept;
mod questions;
mod status;
mod style;
mod words;

pub use answer::{Answer, Question};
pub use fields::{Format, Place};
pub use html::Report;
pub use questions::{
    Certify, Check, CrosscheckRules, Dedupe, FindBackdoors, Generate, Minimize, Rate, Refute, Solve, Verify,
};
pub use status::{Failure, Status};
pub use style::Style;
