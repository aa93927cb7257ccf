//! Reads puzzles.

use std::io::Read;
use std::str::FromStr;

use super::ReadError;
use super::text::read_document;
use crate::grid::{Digit, DigitSet, Grid, Puzzle};
use crate::variant::Houses;

/// The order in which a file lists the cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Row by row.
    Rows,
    /// Box by box, each in reading order.
    Boxes,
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
}

/// A puzzle, and what its file said about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The line on which the puzzle starts, counted from 1.
    pub line: usize,
    /// The puzzle.
    pub puzzle: Puzzle,
    /// A solution that the file offers. It has not been checked.
    pub claimed_solution: Option<Grid>,
    /// Each usual reading that was taken where the form allows another.
    pub notes: Vec<String>,
}

/// Reads every puzzle in `input`. One that cannot be read gives an error, and the rest go on.
pub fn read_puzzles<'a>(
    input: impl Read + Send + 'a,
    options: &ReadOptions,
) -> Box<dyn Iterator<Item = Result<Record, ReadError>> + Send + 'a> {
    let text = match read_document(input) {
        Ok(text) => text,
        Err(error) => return Box::new(std::iter::once(Err(error))),
    };
    let records = text.lines().zip(1..).filter(|(text, _)| !text.trim().is_empty()).map(|(text, line)| {
        let puzzle = one_line(text, options).map_err(|error| ReadError::at(line, error.message()))?;
        Ok(Record { line, puzzle, claimed_solution: None, notes: Vec::new() })
    });
    Box::new(records.collect::<Vec<_>>().into_iter())
}

fn one_line(text: &str, options: &ReadOptions) -> Result<Puzzle, ReadError> {
    let cells = text.split_whitespace().next().unwrap_or_default();
    let is_pencil_marks = cells.len() == 729;
    let side = if is_pencil_marks { 9 } else { cells.len().isqrt() };
    let geometry = options.houses.geometry(side).map_err(ReadError::new)?;
    let digits: Vec<Option<Digit>> = cells.chars().map(Digit::from_symbol).collect();
    let marks = if is_pencil_marks {
        digits.chunks(9).map(|cell| cell.iter().flatten().copied().collect()).collect()
    } else {
        digits.iter().map(|cell| cell.map_or(geometry.digits(), DigitSet::only)).collect()
    };
    Puzzle::from_marks(geometry, marks).ok_or_else(|| ReadError::new("this is not a puzzle"))
}

impl Puzzle {
    /// Reads text that holds exactly one puzzle, in any form that [`read_puzzles`] knows.
    pub fn read(text: &str, options: &ReadOptions) -> Result<Self, ReadError> {
        let mut records = read_puzzles(text.as_bytes(), options);
        let first = records.next().ok_or_else(|| ReadError::new("no puzzle found"))??;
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
