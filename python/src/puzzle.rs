//! A puzzle that has been read.

use std::sync::Arc;

use certoku::report::Place;
use certoku::{Record, Trace, Unread};
use pyo3::prelude::*;

use crate::wording::worded;

/// A puzzle with its rules, and what its file said about it. `read_puzzles` makes them.
#[pyclass(frozen, module = "certoku")]
#[derive(Clone)]
pub(crate) struct Puzzle {
    pub(crate) source: Arc<str>,
    pub(crate) record: Arc<Record>,
}

impl Puzzle {
    pub(crate) fn place(&self) -> Place<'_> {
        Place::new(&self.source, Some(self.record.line))
    }
}

/// What the reader has to say of a puzzle that it read.
pub(crate) fn notes_on(record: &Record) -> Vec<String> {
    let unread = record.unread.iter().map(|Unread { line, text, .. }| format!("line {line}: unread: {text}"));
    record.note_messages().iter().map(worded).chain(unread).collect()
}

#[pymethods]
impl Puzzle {
    /// The name of its file, or "argument".
    #[getter]
    fn source(&self) -> &str {
        &self.source
    }

    /// The line on which it starts, counted from 1.
    #[getter]
    fn line(&self) -> usize {
        self.record.line
    }

    /// Its sheet, in a workbook that has several.
    #[getter]
    fn sheet(&self) -> Option<&str> {
        self.record.sheet.as_deref()
    }

    /// The number of rows.
    #[getter]
    fn side(&self) -> usize {
        self.record.puzzle.geometry().side()
    }

    /// The givens as one string, without any pencil marks, variant or conditions.
    #[getter]
    fn puzzle(&self) -> String {
        self.record.puzzle.to_string()
    }

    /// The solution that its file offers, if any. It has not been checked.
    #[getter]
    fn offered_solution(&self) -> Option<String> {
        self.record.claimed_solution.as_ref().map(ToString::to_string)
    }

    /// Each reading that was taken where the form allows another, and any text that was not read.
    #[getter]
    fn notes(&self) -> Vec<String> {
        notes_on(&self.record)
    }

    /// A JSON trace that starts from this puzzle, with all its rules and pencil marks, and has no steps.
    #[pyo3(name = "_empty_trace")]
    fn empty_trace(&self) -> String {
        Trace::new(self.record.puzzle.clone()).to_json()
    }

    fn __repr__(&self) -> String {
        format!("<Puzzle {} at {}>", self.record.puzzle, self.place())
    }
}
