//! Reads the puzzles of one JSON document, however it nests them.

mod arrays;
mod beside;
mod cells;
mod fpuzzles;
mod node;
mod setting;
mod sudokupad;

use std::sync::Arc;

use itertools::Itertools;
use serde::de::IgnoredAny;

use self::arrays::{is_list, read_grid, short_string};
use self::node::{Node, Object};
use super::companions::reconcile;
use super::context::{Cells, Context, LineCounter, quote};
use super::names::{Meaning, folded, grid_meaning};
use super::one_line::in_solution;
use super::{Record, table};
use crate::formats::ReadError;
use crate::formats::parsing::Parsed;

/// Keys under which a document may keep its puzzles, besides the names for a puzzle.
const WRAPPER_KEYS: [&str; 11] = [
    "grids", "boards", "games", "sudokus", "levels", "items", "results", "records", "data", "newboard",
    "value",
];

/// Any of these shows that `cells` are SudokuPad's.
const SUDOKUPAD_KEYS: [&str; 9] =
    ["cellSize", "regions", "metadata", "metaData", "cages", "lines", "arrows", "underlays", "overlays"];

/// How deep lists and wrappers may nest.
const MOST_DEPTH: usize = 8;

/// Yields a document's puzzles one by one, so that only its text is held.
pub(super) struct JsonPuzzles {
    text: String,
    lines: LineCounter,
    /// For each list that is being read, the offset of its next item. The document itself comes first.
    lists: Vec<usize>,
    /// Notes on the keys beside a list, which go with its first puzzle.
    notes: Vec<String>,
    context: Arc<Context>,
}

enum Visit<'a> {
    Puzzle(Record),
    List(Node<'a>, Vec<String>),
}

impl JsonPuzzles {
    pub(super) fn new(text: String, first_line: usize, context: Arc<Context>) -> Result<Self, ReadError> {
        check_syntax(&text, first_line)?;
        Ok(Self { text, lines: LineCounter::new(first_line), lists: vec![0], notes: Vec::new(), context })
    }
}

fn check_syntax(text: &str, first_line: usize) -> Result<(), ReadError> {
    let Err(error) = serde_json::from_str::<IgnoredAny>(text) else { return Ok(()) };
    let message = error.to_string();
    let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
    let rest = line.get(error.column().saturating_sub(1)..).unwrap_or_default();
    let why = match message.split(" at line").next().unwrap_or_default() {
        _ if error.is_eof() => "it ends too early".to_owned(),
        "expected value" | "key must be a string" if rest.starts_with([']', '}']) => {
            "trailing comma".to_owned()
        }
        why => format!("{why} at {}", quote(rest)),
    };
    let line = first_line + error.line().saturating_sub(1);
    Err(ReadError::at(line, format!("the JSON is not valid in column {}: {why}", error.column())))
}

impl Iterator for JsonPuzzles {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let offset = self.lists.pop()?;
            let Some((node, rest)) = Node::next_in(&self.text[offset..]) else { continue };
            self.lists.push(self.text.len() - rest.len());
            let offset_of = |node: Node<'_>| node.text().as_ptr().addr() - self.text.as_ptr().addr();
            let line = self.lines.line_at(&self.text, offset_of(node));
            match visit(node, line, self.lists.len(), &self.context) {
                Ok(Visit::List(list, notes)) => {
                    self.lists.push(offset_of(list) + 1);
                    self.notes = self.notes.drain(..).chain(notes).unique().collect();
                }
                Ok(Visit::Puzzle(mut record)) => {
                    record.notes.append(&mut self.notes);
                    return Some(Ok(record));
                }
                Err(fault) => return Some(Err(ReadError::at(line, fault))),
            }
        }
    }
}

/// Reads the JSON that a link holds, which is one puzzle.
pub(super) fn read_linked(text: &str, line: usize, context: &Context) -> Parsed<Record> {
    check_syntax(text, line).map_err(|error| format!("the link is damaged: {}", error.message()))?;
    let object = Node::next_in(text).map(|(node, _)| node.object()).transpose()?;
    let read = object.and_then(|object| read_setting(&object, line, context));
    read.unwrap_or_else(|| Err("the link holds no f-puzzles or SudokuPad grid".to_owned()))
}

/// `None` unless the object comes from a setter's tool.
fn read_setting(object: &Object<'_>, line: usize, context: &Context) -> Option<Parsed<Record>> {
    let objects_under = |key| {
        let grid = object.get(key)?;
        (grid.first()?.first()?.is_object() && !grid.text().contains("\"val\"")).then_some(grid)
    };
    let is_fpuzzles = |grid: &Node<'_>| object.get("size").is_some() || grid.text().contains("\"given");
    match objects_under("grid").filter(is_fpuzzles) {
        Some(grid) => Some(fpuzzles::read(object, grid, line, context)),
        None if SUDOKUPAD_KEYS.iter().all(|key| object.get(key).is_none()) => None,
        None => objects_under("cells").map(|grid| sudokupad::read(object, grid, line, context)),
    }
}

fn visit<'a>(node: Node<'a>, line: usize, depth: usize, context: &Context) -> Parsed<Visit<'a>> {
    if depth > MOST_DEPTH {
        return Err(format!("no puzzle found within {MOST_DEPTH} levels of the JSON"));
    }
    if node.is_object() {
        visit_object(&node.object()?, line, depth, context)
    } else if is_list(node, context)? {
        Ok(Visit::List(node, Vec::new()))
    } else {
        let grid = read_grid(node, context)?;
        let solution = cells::read_claim(node, grid.side, context)?;
        context.record(line, grid, solution).map(Visit::Puzzle)
    }
}

fn visit_object<'a>(object: &Object<'a>, line: usize, depth: usize, context: &Context) -> Parsed<Visit<'a>> {
    if let Some(record) = read_setting(object, line, context) {
        return record.map(Visit::Puzzle);
    }
    let rank = |(key, value): &(&str, Node<'_>)| match grid_meaning(key) {
        // `clues` may be a count, `puzzle` a serial number and `initial` a flag or a mask.
        Some(Meaning::Puzzle { rank }) if table::is_count(value.text().trim_matches('"')) => {
            (rank == 0).then_some(usize::MAX)
        }
        Some(Meaning::Puzzle { .. }) if is_flags(*value) => Some(usize::MAX),
        Some(Meaning::Puzzle { rank }) => Some(rank),
        _ => (WRAPPER_KEYS.contains(&&*folded(key)) && value.number().is_none()).then_some(usize::MAX - 1),
    };
    let named =
        object.members().filter_map(|member| Some((rank(&member)?, member))).min_by_key(|(rank, _)| *rank);
    let declarations = beside::declarations(object, named.map_or("", |(_, (key, _))| key), context)?;
    let Some((_, (key, value))) = named else {
        let keys = object.members().take(8).map(|(key, _)| quote(key)).join(", ");
        return Err(format!("no puzzle found: expected a key such as \"puzzle\" or \"grid\" among [{keys}]"));
    };
    let solution =
        object.members().find(|(key, value)| grid_meaning(key) == Some(Meaning::Solution) && value.is_set());
    let in_key = |fault| if value.is_object() { fault } else { format!("{}: {fault}", quote(key)) };
    match (visit(value, line, depth + 1, context).map_err(in_key)?, solution) {
        (Visit::Puzzle(mut record), solution) => {
            let side = record.puzzle.geometry().side();
            if let Some((name, solution)) = solution {
                let cells =
                    read_solution(name, solution, context)?.map(|cells| context.in_reading_order(cells));
                record.claimed_solution = cells.map(|cells| cells.into_solution(side)).transpose()?;
            }
            let others = beside::other_members(object, &[key, solution.map_or(key, |(name, _)| name)]);
            let companions = others
                .iter()
                .filter_map(|(name, value)| Some((name.as_str(), beside::companion(*value, side, context)?)));
            reconcile(&mut record, key, companions.collect(), context)?;
            declarations.apply_to(&mut record, context)?;
            Ok(Visit::Puzzle(record))
        }
        (Visit::List(..), Some((name, _))) => Err(format!(
            "{} stands beside a list of puzzles; put each solution in its puzzle's object",
            quote(name)
        )),
        (Visit::List(list, mut notes), None) => {
            notes.extend(declarations.into_notes_on_list(context)?);
            Ok(Visit::List(list, notes))
        }
    }
}

/// Whether a value is `true` or `false`, or an array of them.
fn is_flags(value: Node<'_>) -> bool {
    let start = value.text().trim_start_matches(|symbol: char| symbol == '[' || symbol.is_whitespace());
    start.starts_with("true") || start.starts_with("false")
}

/// Of a list of solutions, as certoku writes one, the first is the claim.
fn read_solution(name: &str, value: Node<'_>, context: &Context) -> Parsed<Option<Cells>> {
    if value.is_array() {
        let grid = if is_list(value, context)? { value.first() } else { Some(value) };
        grid.map(|grid| read_grid(grid, context).map_err(in_solution)).transpose()
    } else {
        let text = if value.number().is_some() { Ok(value.plain_text()) } else { short_string(value) };
        table::read_solution(name, &text.map_err(in_solution)?, context)
    }
}
