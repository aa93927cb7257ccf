//! The error that every reader gives.

use std::fmt;
use std::sync::Arc;

use super::original::Original;
use crate::message::Message;
use crate::trusted::certificate::file::FileError;

/// Input that could not be read: where, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    line: Option<usize>,
    message: Message,
    pub(super) original: Option<Arc<Original>>,
}

impl ReadError {
    /// A fault of the input as a whole.
    pub(crate) fn new(message: impl Into<Message>) -> Self {
        Self { line: None, message: message.into(), original: None }
    }

    /// A fault on one line, counted from 1.
    pub(crate) fn at(line: usize, message: impl Into<Message>) -> Self {
        Self { line: Some(line), message: message.into(), original: None }
    }

    /// The line of the fault, counted from 1, if it lies on one.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// What is wrong, without the line number.
    pub fn message(&self) -> &str {
        self.message.as_str()
    }

    /// The same, with the settings that would help as data.
    pub fn reason(&self) -> &Message {
        &self.message
    }

    /// The row or the lines that could not be read, if [`ReadOptions`](crate::ReadOptions) asked for them.
    pub fn original(&self) -> Option<&Arc<Original>> {
        self.original.as_ref()
    }

    /// The same fault, in other words and perhaps on another line.
    pub(crate) fn restated(self, line: Option<usize>, message: Message) -> Self {
        Self { line, message, ..self }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.message()),
            None => f.write_str(self.message()),
        }
    }
}

impl std::error::Error for ReadError {}

impl From<std::io::Error> for ReadError {
    fn from(error: std::io::Error) -> Self {
        Self::new(error)
    }
}

impl From<FileError> for ReadError {
    fn from(error: FileError) -> Self {
        Self { line: error.line(), message: error.into(), original: None }
    }
}
