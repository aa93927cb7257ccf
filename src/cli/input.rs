//! Opens the inputs that the arguments name, and reads the puzzles in them.

use std::ffi::OsStr;
use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use super::folders::{self, Input};
use super::opening::{name_of, open};
use super::options::{BatchArgs, FormatArg, GridArgs};
use super::parallel::Pace;
use super::{files, lines, progress, terminal};
use crate::formats::ReadError;
use crate::formats::original::Original;
use crate::formats::puzzles::{ReadOptions, Record, read_puzzles};
use crate::message::Unread;
use crate::report::{Failure, Place};
use crate::trusted::grid::Puzzle;

/// The `source` of a puzzle that is written out on the command line.
const ARGUMENT: &str = "argument";

const SHORTEST_PUZZLE: usize = 16;
const LONGEST_FILE_NAME: usize = 255;

/// Whether the argument is a puzzle written out, and not the name of a file, present or missing.
fn is_written_out(argument: &OsStr) -> bool {
    let Some(text) = argument.to_str().filter(|&text| text != "-" && !Path::new(text).exists()) else {
        return false;
    };
    let first_word = text.split_whitespace().next().unwrap_or_default();
    // Puzzles have long runs of dots and digits. Names have letters, and often folders or an extension.
    let plain = first_word.bytes().filter(|byte| b".0123456789_*-/".contains(byte)).count();
    let is_path = first_word.contains('/') && (plain < first_word.len() || text.len() < SHORTEST_PUZZLE);
    let has_extension = first_word
        .rsplit_once('.')
        .is_some_and(|(_, end)| end.len() > 1 && end.bytes().all(|byte| byte.is_ascii_lowercase()));
    let is_like_a_puzzle = plain * 2 > first_word.len() || text.len() > 2 * SHORTEST_PUZZLE;
    text.len() > LONGEST_FILE_NAME
        || text.contains(['\n', '?', '[', '{'])
        || (is_like_a_puzzle && !is_path && !has_extension)
}

/// A puzzle of the input, or the reason that there is none.
pub(super) struct Item<'a> {
    pub(super) source: &'a str,
    pub(super) record: Result<Record, ReadError>,
}

impl<'a> Item<'a> {
    pub(super) fn place(&self) -> Place<'a> {
        let line = self.record.as_ref().map_or_else(ReadError::line, |record| Some(record.line));
        Place { source: self.source, line }
    }

    pub(super) fn original(&self) -> Option<&Arc<Original>> {
        self.record.as_ref().map_or_else(ReadError::original, Record::original)
    }

    pub(super) fn has_conditions(&self) -> bool {
        self.record.as_ref().is_ok_and(|record| !record.puzzle.geometry().conditions().is_empty())
    }

    /// What the reader has to say of a puzzle that it read.
    pub(super) fn notes(&self) -> impl Iterator<Item = String> {
        let notes = self.record.iter().flat_map(Record::note_messages).map(terminal::worded);
        let unread = self.record.iter().flat_map(|record| &record.unread);
        (notes.map(|note| format!("{}: {note}", self.source)))
            .chain(unread.map(|Unread { line, text }| format!("{}:{line}: unread: {text}", self.source)))
    }
}

/// The puzzles of all inputs, in order. They are read as they are needed.
pub(super) struct Puzzles<'a> {
    pub(super) items: Box<dyn Iterator<Item = Item<'a>> + Send + 'a>,
    /// Whether there is just one.
    pub(super) is_single: bool,
    /// Whether one of the first two has conditions. Nothing is known of the later ones.
    pub(super) has_conditions: bool,
    pub(super) pace: Pace,
}

/// Whether reading may have to wait for another program, as on a pipe.
pub(super) fn pace(inputs: &[Input]) -> Pace {
    let are_files = folders::each(inputs).all(|input| input != "-" && Path::new(input).is_file());
    if are_files { Pace::AtHand } else { Pace::MayWait }
}

pub(super) fn puzzles<'a>(
    inputs: &'a [Input],
    grid: &'a GridArgs,
    format: &FormatArg,
    batch: &BatchArgs,
) -> Result<Puzzles<'a>, Failure> {
    let options = ReadOptions {
        // Every shard must count the same items.
        ignores_pauses: batch.shard.is_some(),
        with_originals: format.of_results().is_none(),
        keep: batch.keep.iter().unique().cloned().collect(),
        ..grid.read_options()?
    };
    if batch.stream {
        let item = move |(Place { source, line }, text): (Place<'a>, Result<Vec<u8>, ReadError>)| {
            let record = text
                .and_then(|text| adjusted(lines::only(read_puzzles(&text[..], &options), "puzzle")?, grid));
            let record = record.map_err(|error| error.clone().restated(line, error.reason().clone())).map(
                |mut record| {
                    record.line = line.unwrap_or(1);
                    record.unread.iter_mut().for_each(|unread| unread.line = record.line);
                    record
                },
            );
            Item { source, record }
        };
        let items = Box::new(lines::each(inputs).map(item));
        return Ok(Puzzles { items, is_single: false, has_conditions: false, pace: Pace::InTurns });
    }
    progress::expect(folders::each(inputs));
    let mut opened = folders::each(inputs).map(move |argument| records(argument, &options));
    let mut current = opened.next();
    // Written as `flat_map`, this would copy each record four times more.
    let items = std::iter::from_fn(move || {
        loop {
            let (source, records) = current.as_mut()?;
            match records.next() {
                Some(record) if grid.remove.is_empty() => return Some(Item { source, record }),
                Some(record) => {
                    return Some(Item { source, record: record.and_then(|record| adjusted(record, grid)) });
                }
                None => current = opened.next(),
            }
        }
    });
    let mut has_conditions = false;
    let (items, is_single) = peek_for_second(items, &mut |item| has_conditions |= item.has_conditions());
    Ok(Puzzles { items: Box::new(items), is_single, has_conditions, pace: pace(inputs) })
}

fn adjusted(mut record: Record, grid: &GridArgs) -> Result<Record, ReadError> {
    grid.adjust(&mut record.puzzle).map_err(|why| record.refused(why))?;
    Ok(record)
}

/// The same items, and whether there is at most one. `look` is shown the first two.
pub(super) fn peek_for_second<I: Iterator>(
    items: I,
    look: &mut dyn FnMut(&I::Item),
) -> (impl Iterator<Item = I::Item> + use<I>, bool) {
    let mut items = items.fuse();
    let first: Vec<I::Item> = items.by_ref().take(2).inspect(look).collect();
    let is_single = first.len() < 2;
    (first.into_iter().chain(items), is_single)
}

type Records = Box<dyn Iterator<Item = Result<Record, ReadError>> + Send>;

fn records<'a>(argument: &'a OsStr, options: &ReadOptions) -> (&'a str, Records) {
    if is_written_out(argument) {
        return (ARGUMENT, read_puzzles(Cursor::new(argument.as_encoded_bytes().to_vec()), options));
    }
    let records = match open(argument) {
        Ok(input) => read_puzzles(input, options),
        Err(error) => Box::new(std::iter::once(Err(error.into()))),
    };
    (name_of(argument), records)
}

/// The puzzle of an input that must hold exactly one, before `--remove`.
pub(super) fn read_one(argument: &OsStr, options: &ReadOptions) -> Result<Puzzle, Failure> {
    let (source, mut records) = records(argument, options);
    let fail = |error: ReadError| Failure::input(error.reason().clone()).of(Place::new(source, error.line()));
    let first = records.next().unwrap_or_else(|| Err(ReadError::new("no puzzle found"))).map_err(fail)?;
    if let Some(second) = records.next().transpose().map_err(fail)? {
        return Err(fail(ReadError::at(
            second.line,
            "one puzzle is expected here, but a second starts on this line",
        )));
    }
    let puzzle = first.puzzle.clone();
    Item { source, record: Ok(first) }.notes().for_each(|note| files::note(&note));
    Ok(puzzle)
}

/// The puzzle of an input that must hold exactly one.
pub(super) fn one_puzzle(argument: &OsStr, grid: &GridArgs) -> Result<Puzzle, Failure> {
    let mut puzzle = read_one(argument, &grid.read_options()?)?;
    grid.adjust(&mut puzzle).map_err(Failure::input)?;
    Ok(puzzle)
}
