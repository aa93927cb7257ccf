//! Tests of `read_puzzles` as a whole, and what they share.

mod collections;
mod declarations;
mod documents;
mod fixtures;
mod grids;
mod properties;
mod saved_games;
mod sheets;
mod sizes;
mod solutions;
mod tables;

use itertools::Itertools;

use super::{ReadOptions, Record, read_puzzles};
use crate::formats::ReadError;

const PUZZLE: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLUTION: &str = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

fn read_with(input: impl AsRef<[u8]>, options: &ReadOptions) -> Vec<Result<Record, ReadError>> {
    read_puzzles(input.as_ref(), options).collect()
}

fn read(input: impl AsRef<[u8]>) -> Vec<Result<Record, ReadError>> {
    read_with(input, &ReadOptions::default())
}

#[track_caller]
fn only_with(text: &str, options: &ReadOptions) -> Record {
    match &read_with(text, options)[..] {
        [Ok(record)] => record.clone(),
        other => panic!("expected one puzzle from\n{text}\nbut got {other:?}"),
    }
}

#[track_caller]
fn only(text: &str) -> Record {
    only_with(text, &ReadOptions::default())
}

/// The text must give no puzzle, and an error that says `why`.
#[track_caller]
fn assert_refused_with(text: &str, options: &ReadOptions, why: &str) {
    let items = read_with(text, options);
    let says_why = items.iter().any(|item| item.as_ref().is_err_and(|error| error.to_string().contains(why)));
    assert!(
        says_why && items.iter().all(Result::is_err),
        "expected {why:?} from\n{text:.2000}\nbut got {items:?}"
    );
}

#[track_caller]
fn assert_refused(text: &str, why: &str) {
    assert_refused_with(text, &ReadOptions::default(), why);
}

#[track_caller]
fn assert_noted(record: &Record, what: &str) {
    assert!(record.notes.iter().any(|note| note.contains(what)), "expected {what:?} in {:?}", record.notes);
}

/// Each item's line, and its puzzle or `None` for an error.
fn outline(text: &str) -> Vec<(usize, Option<String>)> {
    let item = |item: Result<Record, ReadError>| match item {
        Ok(record) => (record.line, Some(record.puzzle.to_string())),
        Err(error) => (error.line().unwrap_or(0), None),
    };
    read(text).into_iter().map(item).collect()
}

/// What [`outline`] gives for `PUZZLE` on this line.
fn good(line: usize) -> (usize, Option<String>) {
    (line, Some(PUZZLE.to_owned()))
}

fn with_boxes(shape: &str) -> ReadOptions {
    let houses = crate::Houses::default().with_boxes(shape.parse().unwrap());
    ReadOptions { houses, ..ReadOptions::default() }
}

fn with_entries() -> ReadOptions {
    ReadOptions { with_entries: true, ..ReadOptions::default() }
}

/// The rows of a one-line grid, with `blank` for an empty cell and `separator` between cells.
fn rows(grid: &str, blank: &str, separator: &str) -> Vec<String> {
    let cell = |symbol: char| if symbol == '.' { blank.to_owned() } else { symbol.to_string() };
    grid.chars().chunks(grid.len().isqrt()).into_iter().map(|row| row.map(cell).join(separator)).collect()
}

/// Nine rows with `rule` after each band but the last.
fn banded(rows: &[String], rule: &str) -> String {
    rows.chunks(3).map(|band| band.join("\n")).join(&format!("\n{rule}\n"))
}
