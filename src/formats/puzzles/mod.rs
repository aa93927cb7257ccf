//! Reads puzzles in the forms that people save them in, and tells the forms apart by content.
//!
//! The work is done in stages, and each imports only those before it: `cells`, `grid`, `fields`, `forms`,
//! and then `stream`, which drives them.

/// Formats a [`Message`] that mentions no setting.
macro_rules! text {
    ($($format:tt)+) => { $crate::message::Message::from(format!($($format)+)) };
}

mod cells;
mod fields;
mod forms;
mod grid;
mod originals;
mod stream;
#[cfg(test)]
mod tests;
mod whole_file;

use std::io::Read;
use std::str::FromStr;
use std::sync::Arc;

pub(super) use self::cells::Alphabet;
use self::cells::Context;
use self::fields::Draft;
pub(super) use self::forms::{LibraryLine, read_triples};
use self::grid::read_rows;
use self::whole_file::open;
use super::ReadError;
use super::original::Original;
use super::spelling::Spelling;
use crate::message::{Message, Unread};
use crate::trusted::grid::{Digit, Grid, Puzzle};
use crate::trusted::variant::Houses;

/// What was read, or why it could not be. The stream adds the line.
type Reading<T> = Result<T, Message>;

/// What was read from a line, counted from 1, or the fault on it.
type AtLine<T> = (usize, Reading<T>);

/// The order in which a file lists the cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// Row by row.
    Rows,
    /// Box by box, each in reading order.
    Boxes,
}

impl Layout {
    /// Each value, with the name that the command line gives it.
    pub const NAMED: &[(&str, Self)] = &[("rows", Self::Rows), ("boxes", Self::Boxes)];
}

/// What a puzzle file cannot say for itself.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The boxes and variants.
    pub houses: Houses,
    /// The order of the cells, where the file leaves it open.
    pub layout: Option<Layout>,
    /// The symbols for the digits, in rising order.
    pub alphabet: Option<String>,
    /// Count a player's entries and notes in a saved game, as well as the givens.
    pub with_entries: bool,
    /// The column, or the dotted path of JSON keys, that holds the puzzle.
    pub field: Option<String>,
    /// Give each puzzle and each error its [`Original`]. Each then comes only once the next has been read.
    pub with_originals: bool,
    /// The columns, or the dotted paths of JSON keys, whose values each [`Original`] is to have.
    pub keep: Vec<String>,
    /// Always wait for what follows a puzzle, so that the items never depend on a pipe's timing.
    pub(crate) ignores_pauses: bool,
}

/// A puzzle, and what its file said about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The line on which the puzzle starts, counted from 1.
    pub line: usize,
    /// The sheet that the line is a row of, in a workbook that has several.
    pub sheet: Option<String>,
    /// The puzzle.
    pub puzzle: Puzzle,
    /// A solution that the file offers. It has not been checked.
    pub claimed_solution: Option<Grid>,
    /// Each usual reading that was taken where the form allows another.
    pub notes: Vec<String>,
    /// What stands in or near it that may matter, and was not read.
    pub unread: Vec<Unread>,
    pub(crate) spelling: Spelling,
    note_messages: Vec<Message>,
    original: Option<Arc<Original>>,
}

impl ReadOptions {
    fn wants_originals(&self) -> bool {
        self.with_originals || !self.keep.is_empty()
    }
}

impl Record {
    /// The text that it came from, if [`ReadOptions`] asked for that.
    pub fn original(&self) -> Option<&Arc<Original>> {
        self.original.as_ref()
    }

    /// The error that stands in its place if it turns out to be of no use.
    #[cfg(feature = "cli")]
    pub(crate) fn refused(&self, why: String) -> ReadError {
        let mut error = ReadError::at(self.line, why);
        error.original.clone_from(&self.original);
        error
    }

    /// How the input writes this digit. Literals number the digits from 1, whatever their symbols.
    ///
    /// ```
    /// use certoku::{Digit, ReadOptions, read_puzzles};
    ///
    /// let mut options = ReadOptions::default();
    /// options.alphabet = Some("WXYZ".to_owned());
    /// let record = read_puzzles(&b"W..Z.Z..X..Y.Y.W"[..], &options).next().ok_or("no puzzle")??;
    /// assert_eq!(record.symbol(Digit::new(2).ok_or("no digit")?), "X");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn symbol(&self, digit: Digit) -> String {
        self.spelling.digit(digit)
    }

    /// The notes, with the settings that they mention as data.
    pub fn note_messages(&self) -> &[Message] {
        &self.note_messages
    }
}

/// A puzzle that comes from no file, as the input of a question.
impl From<Puzzle> for Record {
    fn from(puzzle: Puzzle) -> Self {
        Draft::from(puzzle).into_record(1)
    }
}

/// Reads every puzzle in `input`. One that cannot be read gives an error, and the rest go on.
///
/// The form and the encoding are told from the content. A file of lines is read as it is needed, in
/// flat memory. Input with no puzzle in it gives one error.
///
/// ```
/// use certoku::{ReadOptions, read_puzzles};
///
/// let file = "# two small ones\n1..4.4..2..3.3.1\n1..4.4..2..3.3.\n";
/// let mut records = read_puzzles(file.as_bytes(), &ReadOptions::default());
/// assert_eq!(records.next().unwrap()?.puzzle.givens().count(), 7);
/// assert_eq!(records.next().unwrap().unwrap_err().line(), Some(3));
/// # Ok::<(), certoku::ReadError>(())
/// ```
pub fn read_puzzles<'a>(
    input: impl Read + Send + 'a,
    options: &ReadOptions,
) -> Box<dyn Iterator<Item = Result<Record, ReadError>> + Send + 'a> {
    open(input, options).unwrap_or_else(|error| Box::new(std::iter::once(Err(error))))
}

fn no_puzzle() -> ReadError {
    ReadError::new("no puzzle found")
}

/// Reads one pasted grid of pencil marks or givens, with its borders and markers.
///
/// Lines of prose before and after it are passed over. An error counts lines from the start of `text`.
pub(super) fn read_pasted_grid(text: &str, options: &ReadOptions) -> Result<Puzzle, ReadError> {
    let context = Context::new(options).map_err(ReadError::new)?;
    let draft = Draft::new(read_rows(text, &context)?, None, &context);
    draft.map(|draft| draft.puzzle).map_err(ReadError::new)
}

impl Puzzle {
    /// Reads text that holds exactly one puzzle, in any form that [`read_puzzles`] knows.
    pub fn read(text: &str, options: &ReadOptions) -> Result<Self, ReadError> {
        let mut records = read_puzzles(text.as_bytes(), options);
        let first = records.next().ok_or_else(no_puzzle)??;
        match records.next() {
            None => Ok(first.puzzle),
            Some(second) => Err(ReadError::at(second?.line, "expected one puzzle, but a second starts here")),
        }
    }
}

impl FromStr for Puzzle {
    type Err = ReadError;
    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::read(text, &ReadOptions::default())
    }
}
