//! What the records of JSON and CSV are made of. Text from a user's file passes through `safe` or its like.

use std::fmt::{self, Display};

use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::style::Style;
use super::words::safe;
use crate::certify::Proved;
use crate::formats::puzzles::Record;
use crate::message::Unread;
use crate::rules::Limit;
use crate::trusted::grid::{Candidate, ConditionId, Literal, Puzzle};

/// A way to write a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Lines for a person to read.
    Text,
    /// One object on one line.
    Json,
    /// One row, under the question's [columns](super::Question::columns).
    Csv,
}

/// Where something stands in the input. It prints as `file:line`, made safe for a terminal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Place<'a> {
    /// The name of the input.
    pub source: &'a str,
    /// The line, counted from 1.
    pub line: Option<usize>,
}

impl<'a> Place<'a> {
    /// A line of an input, or the input as a whole.
    pub fn new(source: &'a str, line: Option<usize>) -> Self {
        Self { source, line }
    }
}

impl Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&safe(self.source))?;
        self.line.map_or(Ok(()), |line| write!(f, ":{line}"))
    }
}

/// What a record's fields are made from, whether or not its input got an answer.
pub(crate) struct Parts<'a, F, I: ?Sized = Record> {
    pub(super) place: Place<'a>,
    pub(super) input: Option<&'a I>,
    pub(super) found: Option<&'a F>,
    pub(super) verdict: &'static str,
    pub(super) error: Option<&'a str>,
    pub(super) format: Format,
    pub(super) style: Style,
}

/// Makes a value that serializes as an object with these fields, in this order.
/// A field marked `(optional)` is given as an `Option`, and is left out if that is `None`.
macro_rules! object {
    (@field $value:expr) => { Some($value) };
    (@field $value:expr, optional) => { $value };
    ($($(#[$attribute:meta])* $name:ident $(($optional:ident))?: $value:expr,)*) => {{
        #[allow(non_camel_case_types, reason = "each field's type is a parameter of the same name")]
        let object = {
            #[derive(serde::Serialize)]
            struct Object<$($name),*> {
                $($(#[$attribute])* #[serde(skip_serializing_if = "Option::is_none")] $name: Option<$name>,)*
            }
            Object { $($name: $crate::report::fields::object!(@field $value $(, $optional)?),)* }
        };
        object
    }};
}
pub(super) use object;

impl<'a, F> Parts<'a, F> {
    pub(super) fn puzzle(&self) -> Option<&'a Puzzle> {
        self.input.map(|record| &record.puzzle)
    }

    pub(super) fn sheet(&self) -> Option<&'a str> {
        self.input?.sheet.as_deref()
    }

    pub(super) fn unread(&self) -> Option<&'a [Unread]> {
        self.input.map(|record| &record.unread[..]).filter(|unread| !unread.is_empty())
    }

    /// The fields that most records of a puzzle start with.
    pub(super) fn subject(&self, puzzle: Option<&'a Puzzle>) -> impl Serialize + use<'a, F> {
        object! {
            #[serde(flatten)] place: self.place,
            sheet (optional): self.sheet(),
            puzzle: puzzle.map(AsText),
            removed (optional): removed(puzzle),
            conditions (optional): conditions(puzzle),
            verdict: self.verdict,
            unread (optional): self.unread(),
            error (optional): self.error,
        }
    }
}

/// Appends the given columns of a record, and then `more`, as one row. A column `a.b` is field `b` of field `a`.
pub(super) fn csv_row(
    record: &impl Serialize,
    columns: impl Iterator<Item = &'static str>,
    more: impl Iterator<Item = String>,
    out: &mut Vec<u8>,
) {
    let (mut value, columns) = (serde_json::to_value(record).unwrap_or_default(), columns.collect_vec());
    if let Some(conditions) = value.get("conditions").map(ToString::to_string) {
        // The header went out before any puzzle had conditions, and the givens alone are another puzzle.
        if !columns.iter().any(|column| ["conditions", "variant"].contains(column)) {
            value["puzzle"] = format!("{} with conditions {conditions}", csv_field(&value["puzzle"])).into();
        }
        value["conditions"] = conditions.into();
    }
    let fields =
        columns.iter().map(|column| csv_field(column.split('.').fold(&value, |value, key| &value[key])));
    write_csv(fields.chain(more), out);
}

pub(super) fn write_csv(fields: impl Iterator<Item = String>, out: &mut Vec<u8>) {
    // One row to memory cannot fail.
    let _ = csv::WriterBuilder::new()
        .buffer_capacity(256)
        .from_writer(out)
        .write_record(fields.map(|field| defused(&field)));
}

/// A list is joined with spaces, or with semicolons if its items have spaces.
fn csv_field(value: &serde_json::Value) -> String {
    match value {
        serde_json::Value::Null => String::new(),
        serde_json::Value::String(text) => text.clone(),
        serde_json::Value::Array(items) => {
            let items = items.iter().map(csv_field).collect_vec();
            items.join(if items.iter().any(|item| item.contains(' ')) { "; " } else { " " })
        }
        other => other.to_string(),
    }
}

/// A field that a spreadsheet would run as a formula gets an apostrophe before it.
fn defused(field: &str) -> String {
    let field = safe(field);
    let is_formula = field.trim_start().starts_with(['=', '+', '-', '@']) && field != "-";
    let field = if is_formula { format!("'{field}") } else { field.into_owned() };
    // Where the list separator is a semicolon, a spreadsheet starts a new cell after each one.
    ["=", "+", "-", "@"]
        .iter()
        .fold(field, |field, sign| field.replace(&format!(";{sign}"), &format!(";'{sign}")))
}

/// Serializes a value as the string that it prints as.
pub(super) struct AsText<T>(pub(super) T);

impl<T: Display> Serialize for AsText<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// Serializes an iterator as a list.
pub(super) struct Each<I>(pub(super) I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Each<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// Each item, to be serialized as a string.
pub(super) fn texts<T: Display>(items: impl IntoIterator<Item = T>) -> Vec<AsText<T>> {
    items.into_iter().map(AsText).collect()
}

/// What a record needs beside the givens to tell its start state.
pub(super) fn removed(puzzle: Option<&Puzzle>) -> Option<Vec<AsText<Candidate>>> {
    Some(texts(puzzle.filter(|puzzle| puzzle.has_pencil_marks())?.removed())).filter(|list| !list.is_empty())
}

/// The conditions in force, if there are any.
pub(super) fn conditions(puzzle: Option<&Puzzle>) -> Option<impl Serialize> {
    let geometry = puzzle?.geometry();
    (!geometry.conditions().is_empty()).then(|| geometry.stored_conditions())
}

/// The names of some of a puzzle's conditions, if it has any at all.
pub(super) fn condition_names(puzzle: Option<&Puzzle>, ids: &[ConditionId]) -> Option<Vec<String>> {
    let geometry = puzzle?.geometry();
    (!geometry.conditions().is_empty()).then(|| ids.iter().map(|&id| geometry.condition_name(id)).collect())
}

/// The candidates as placements.
pub(super) fn placed(candidates: &[Candidate]) -> Vec<AsText<Literal>> {
    texts(candidates.iter().map(|candidate| candidate.placed()))
}

pub(super) fn engine_names(proved: Option<&Proved>) -> impl Serialize + use<> {
    Each(proved.map_or(&[][..], Proved::engines).iter().map(|engine| engine.name()))
}

/// What JSON calls a limit.
pub(super) fn limit_name(limit: Limit) -> &'static str {
    match limit {
        Limit::Time => "timeout",
        Limit::Steps => "steps",
        Limit::Length => "max-length",
        Limit::Size => "max-size",
    }
}
