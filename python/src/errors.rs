//! The errors that reach Python. Their classes are defined in `certoku/_errors.py`.

use std::any::Any;

use certoku::report::{Failure, Status};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::wording::worded;

pyo3::import_exception!(certoku._errors, ReadError);
pyo3::import_exception!(certoku._errors, InternalError);

/// Input that cannot be read: where, and why.
#[derive(Clone, Debug)]
pub(crate) struct Unreadable {
    pub(crate) source: String,
    pub(crate) line: Option<usize>,
    pub(crate) reason: String,
}

impl Unreadable {
    pub(crate) fn new(source: &str, line: Option<usize>, reason: impl Into<String>) -> Self {
        Self { source: source.to_owned(), line, reason: reason.into() }
    }

    pub(crate) fn of(source: &str, error: &certoku::ReadError) -> Self {
        Self::new(source, error.line(), worded(error.reason()))
    }
}

impl From<Unreadable> for PyErr {
    fn from(Unreadable { source, line, reason }: Unreadable) -> Self {
        ReadError::new_err((reason, source, line))
    }
}

/// A keyword argument with a value that it cannot have.
pub(crate) fn bad_option(keyword: &str, why: impl std::fmt::Display) -> PyErr {
    PyValueError::new_err(format!("{keyword}=: {why}"))
}

/// The failure of a bug.
pub(crate) fn panicked(panic: &(dyn Any + Send)) -> Failure {
    let text = panic.downcast_ref::<String>().map(String::as_str).or_else(|| panic.downcast_ref().copied());
    let mut failure = Failure::input(format!("certoku has a bug: {}", text.unwrap_or("it panicked")));
    failure.status = Status::Bug;
    failure
}
