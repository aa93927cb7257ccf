//! Yields the puzzles of one JSON document, however it nests them.

use std::sync::Arc;

use regex::{Captures, regex};

use super::json_object::{Visit, Walk};
use super::line_counter::LineCounter;
use crate::formats::ReadError;
use crate::formats::puzzles::AtLine;
use crate::formats::puzzles::cells::Context;
use crate::formats::puzzles::fields::{Draft, Remarks};
use crate::formats::text::json::{Node, check_syntax};

/// Yields a document's puzzles one by one, so that only its text is held.
pub(crate) struct JsonPuzzles {
    pub(crate) text: String,
    /// Where the last puzzle or error was found.
    pub(crate) last_offset: usize,
    lines: LineCounter,
    /// The keys that lead to the puzzles, if the user has named them.
    path: Vec<String>,
    /// What is still to do, the next thing last.
    tasks: Vec<Task>,
    /// What the keys beside a list have to say, which goes with its first puzzle.
    remarks: Remarks,
    /// Whether the newest row has given a puzzle or an error.
    has_result: bool,
    context: Arc<Context>,
}

#[derive(Clone, Copy)]
struct Task {
    kind: Kind,
    offset: usize,
    /// How many keys of the path are still to follow.
    keys_left: usize,
    depth: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// One value that must give a result: the document, or an item of a document that is a list.
    Row,
    /// The rest of a list of rows.
    Rows,
    Value,
    /// The rest of any other list.
    Items,
    /// A row has been visited in full. It started on this line.
    EndOfRow(usize),
}

impl JsonPuzzles {
    pub(crate) fn new(mut text: String, first_line: usize, context: Arc<Context>) -> Result<Self, ReadError> {
        if check_syntax(&text, first_line).is_err() {
            text = without_nan(&text);
            check_syntax(&text, first_line)?;
        }
        let keys = context.options.field.iter().flat_map(|field| field.split('.'));
        let path: Vec<String> = keys.map(str::to_owned).collect();
        let tasks = vec![Task { kind: Kind::Row, offset: 0, keys_left: path.len(), depth: 1 }];
        let (lines, remarks) = (LineCounter::new(first_line), Remarks::default());
        Ok(Self { text, last_offset: 0, lines, path, tasks, remarks, has_result: false, context })
    }
}

/// Python writes a missing number as `NaN`, which JSON lacks.
fn without_nan(text: &str) -> String {
    let mend =
        |found: &Captures<'_>| if &found[0] == "NaN" { "null".to_owned() } else { found[0].to_owned() };
    regex!(r#""(?:[^"\\\n]|\\.)*"|NaN"#).replace_all(text, mend).into_owned()
}

impl Iterator for JsonPuzzles {
    type Item = AtLine<Draft>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let task = self.tasks.pop()?;
            if matches!(task.kind, Kind::EndOfRow(_)) && self.has_result {
                continue;
            }
            let Some((node, rest)) = Node::next_in(&self.text[task.offset..]) else { continue };
            let path = &self.path[self.path.len() - task.keys_left..];
            let walk = Walk { path, depth: task.depth, context: &self.context };
            let (offset, depth) = (node.offset_in(&self.text), task.depth + 1);
            self.last_offset = offset;
            match task.kind {
                Kind::EndOfRow(line) => return Some((line, Err(walk.nothing_at_field(node)))),
                Kind::Rows | Kind::Items => {
                    self.tasks.push(Task { offset: self.text.len() - rest.len(), ..task })
                }
                Kind::Row | Kind::Value => {}
            }
            let line = self.lines.line_at(&self.text, offset);
            let is_row = matches!(task.kind, Kind::Row | Kind::Rows);
            if is_row && !path.is_empty() && !node.is_array() {
                self.tasks.push(Task { kind: Kind::EndOfRow(line), offset, ..task });
                self.has_result = false;
            }
            let result = match walk.visit(node) {
                Ok(Visit::Nothing) => continue,
                Ok(Visit::Items) => {
                    let kind = if is_row { Kind::Rows } else { Kind::Items };
                    self.tasks.push(Task { kind, offset: offset + 1, depth, ..task });
                    continue;
                }
                Ok(Visit::Values(values, keys_left, remarks)) => {
                    let offsets = values.iter().rev().map(|value| value.offset_in(&self.text));
                    self.tasks.extend(offsets.map(|offset| Task {
                        kind: Kind::Value,
                        offset,
                        keys_left,
                        depth,
                    }));
                    self.remarks.append(remarks);
                    continue;
                }
                Ok(Visit::Puzzle(mut draft)) => {
                    std::mem::take(&mut self.remarks).give_to(&mut draft);
                    Ok(draft)
                }
                Err(fault) => Err(fault),
            };
            self.has_result = true;
            return Some((line, result));
        }
    }
}
