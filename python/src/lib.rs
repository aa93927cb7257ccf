//! The native half of the Python package. It wires up the library's questions, and the Python half in
//! `certoku/` turns arguments into text and answers into results.

mod answer;
mod batch;
mod errors;
mod puzzle;
mod questions;
mod reader;
mod search;
mod wording;
mod worker;

use std::ffi::OsString;
use std::io::Write;

use pyo3::prelude::*;

/// Runs the command line, and returns its exit code.
#[pyfunction]
fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| {
        let code = certoku::cli::run(arguments);
        // Only a Rust `main` does this on its way out. The command has reported any error in writing.
        let _ = std::io::stdout().flush();
        code
    })
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        answer::Answer,
        batch::certify_many,
        puzzle::Puzzle,
        questions::{certify, check, rate, refute, solve, verify},
        reader::Reader,
        run_command,
        search::Search,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
