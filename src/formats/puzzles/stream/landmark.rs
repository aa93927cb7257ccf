//! What the stream knows of a file's structure, for giving each puzzle its original text.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::document::Syntax;
use crate::formats::puzzles::forms::Table;

pub(crate) enum Landmark {
    Header {
        line: usize,
        table: Arc<Table>,
    },
    /// For well-formed JSON, it has the text, and where in it each puzzle or error was found.
    Document {
        lines: RangeInclusive<usize>,
        syntax: Syntax,
        text: String,
        offsets: Vec<usize>,
    },
}

impl Landmark {
    pub(super) fn line(&self) -> usize {
        match self {
            Self::Header { line, .. } => *line,
            Self::Document { lines, .. } => *lines.start(),
        }
    }
}
