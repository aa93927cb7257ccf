//! Reads a grid from a JSON string or array, and tells such an array from a list of puzzles.

use itertools::Itertools;

use super::node::Node;
use crate::formats::parsing::{Parsed, side_of};
use crate::formats::puzzles::cell_words::read_words;
use crate::formats::puzzles::context::{Cells, Context, ENTRIES_LEFT_OUT, cell_name, counted, quote};
use crate::formats::puzzles::names::{Meaning, folded, meaning, unmodelled};
use crate::formats::puzzles::run::{Vote, read_whole, undecided, vote};
use crate::formats::puzzles::table::read_field;
use crate::formats::puzzles::{one_line, read_rows};
use crate::limits::{MAX_LINE_BYTES, MAX_SIDE};

/// The keys under which programs keep a cell's digit.
const VALUE_KEYS: [&str; 6] = ["value", "val", "digit", "number", "num", "v"];

/// Keys that say that a cell is a given, and keys that say that it is not.
const GIVEN_KEYS: [&str; 9] =
    ["given", "fixed", "initial", "clue", "readonly", "locked", "prefilled", "original", "preset"];
const ENTRY_KEYS: [&str; 3] = ["editable", "modifiable", "userinput"];

/// Whether an array holds puzzles, and not the cells or rows of one.
pub(super) fn is_list(array: Node<'_>, context: &Context) -> Parsed<bool> {
    let Some(first) = array.first() else { return Ok(array.is_array()) };
    if first.is_object() {
        return Ok(!is_cell(first));
    }
    if first.first().is_some_and(|inner| inner.is_array()) || first.text().len() > MAX_LINE_BYTES {
        return Ok(first.first().is_none_or(|inner| inner.is_array()) || first.items().count() > MAX_SIDE);
    }
    let as_puzzle = |item: Node<'_>| match item.string() {
        Some(text) => read_whole(&text, context),
        None => {
            let count = item.items().count();
            side_of(count)
                .filter(|&side| side >= context.smallest_side())
                .map(|_| (count, read_flat(item, context)))
        }
    };
    let Some((width, _)) = as_puzzle(first) else {
        let is_long = |text: String| text.contains('\n') || one_line::read_line(&text, context).is_some();
        let width = first.string().map_or_else(|| first.items().count(), |text| text.chars().count());
        let is_square = array.items().take(width + 1).count() == width;
        return Ok(
            !is_square && (first.string().is_some_and(is_long) || (first.is_array() && width > MAX_SIDE))
        );
    };
    let items =
        array.items().take(width.min(2 * MAX_SIDE) + 1).filter(|item| item.text().len() <= MAX_LINE_BYTES);
    let lines = items.filter_map(as_puzzle).map(|(_, cells)| cells).collect_vec();
    match vote(lines.iter(), width, context) {
        Vote::Undecided if lines.iter().flatten().any(|cells| cells.givens().count() > 0) => {
            Err(undecided(width))
        }
        vote => Ok(vote == Vote::Puzzles),
    }
}

fn is_cell(node: Node<'_>) -> bool {
    node.object().is_ok_and(|object| {
        let is_digit = |value: Node<'_>| !value.is_array() && !value.is_object() && value.text().len() < 12;
        let has_digit = object.members().any(|(key, value)| VALUE_KEYS.contains(&key) && is_digit(value));
        let has_puzzle = object
            .members()
            .any(|(key, value)| matches!(meaning(key), Meaning::Puzzle { .. }) && !is_digit(value));
        !has_puzzle && (has_digit || !node.is_set())
    })
}

/// Reads a string, an array of cells, or an array of rows.
pub(super) fn read_grid(node: Node<'_>, context: &Context) -> Parsed<Cells> {
    if !node.is_array() {
        return read_field(&short_string(node)?, context);
    }
    let count = node.items().count();
    let is_row_text = |first: Node<'_>| {
        first
            .string()
            .is_some_and(|text| side_of(count).is_none_or(|side| side < 4) || text.chars().count() >= count)
    };
    match node.first() {
        Some(first) if first.is_array() => {
            let (side, cells) = square(node, context)?;
            read_cells(&cells, side, context)
        }
        Some(first) if is_row_text(first) && first.text().len() > 5 => {
            context.check_side(count)?;
            let rows: Vec<String> = node.items().map(short_string).try_collect()?;
            read_rows(&rows.join("\n"), context).map_err(|error| error.message().to_owned())
        }
        _ => read_flat(node, context),
    }
}

/// The largest grid, as pencil marks, is well within the limit of a line.
pub(super) fn short_string(node: Node<'_>) -> Parsed<String> {
    if node.text().len() > MAX_LINE_BYTES {
        return Err(format!("the string is too long for any grid within the limit of side {MAX_SIDE}"));
    }
    node.string()
        .ok_or_else(|| format!("expected a grid as a string or an array, but found {}", quote(node.text())))
}

fn read_flat(array: Node<'_>, context: &Context) -> Parsed<Cells> {
    let count = array.items().count();
    let side = side_of(count).filter(|&side| side >= context.smallest_side()).ok_or_else(|| {
        let found = counted(count, "cell");
        format!("the array has {found}, which fill no square grid within the limit of side {MAX_SIDE}; a 9x9 puzzle has 81")
    })?;
    context.check_side(side)?;
    read_cells(&array.items().collect_vec(), side, context)
}

/// The side and the cells of an array of rows.
pub(super) fn square<'a>(rows: Node<'a>, context: &Context) -> Parsed<(usize, Vec<Node<'a>>)> {
    let side = rows.items().count();
    let widths = || rows.items().map(|row| row.items().count());
    if let Ok(width) = widths().take(MAX_SIDE).all_equal_value()
        && width != side
    {
        return Err(format!("the grid has {} of {}", counted(side, "row"), counted(width, "cell")));
    }
    context.check_side(side)?;
    match widths().find_position(|&width| width != side) {
        _ if side == 0 => Err("the grid has no rows".to_owned()),
        Some((row, width)) => {
            Err(format!("row {} has {}, but there are {side} rows", row + 1, counted(width, "cell")))
        }
        None => Ok((side, rows.items().flat_map(Node::items).collect())),
    }
}

/// A cell's digit or symbol as text, which is empty for an empty cell.
pub(super) fn word(value: Node<'_>) -> Parsed<String> {
    match value.text() {
        "null" => Ok(String::new()),
        text if value.is_array() || value.is_object() || text.len() > 2 * MAX_SIDE => {
            Err(format!("{} is not a digit or an empty cell", quote(text)))
        }
        _ => Ok(value.plain_text().trim().to_owned()),
    }
}

pub(super) fn read_owned_words(words: &[String], side: usize, context: &Context) -> Parsed<Cells> {
    read_words(&words.iter().map(String::as_str).collect_vec(), side, context)
}

fn read_cells(cells: &[Node<'_>], side: usize, context: &Context) -> Parsed<Cells> {
    let read = |(index, &cell)| {
        read_cell(cell, index, side).map_err(|fault| format!("{}: {fault}", cell_name(index, side)))
    };
    let cells: Vec<(String, Option<bool>)> = cells.iter().enumerate().map(read).try_collect()?;
    // Some programs mark only the givens, and others only the entries.
    let marks_givens = cells.iter().any(|(_, is_given)| *is_given == Some(true));
    let is_left_out = |(word, is_given): &(String, Option<bool>)| {
        !is_given.unwrap_or(!marks_givens)
            && !context.options.with_entries
            && !matches!(&**word, "" | "0" | "." | "-1")
    };
    let words =
        cells.iter().map(|cell| if is_left_out(cell) { String::new() } else { cell.0.clone() }).collect_vec();
    let grid = read_owned_words(&words, side, context)?;
    Ok(if cells.iter().any(is_left_out) { grid.with_note(ENTRIES_LEFT_OUT) } else { grid })
}

/// The cell's word, and whether it is a given if the cell says so.
fn read_cell(cell: Node<'_>, index: usize, side: usize) -> Parsed<(String, Option<bool>)> {
    if !cell.is_object() {
        return Ok((word(cell)?, None));
    }
    let (mut value, mut is_given, mut has_other_number) = (None, None, false);
    for (key, member) in cell.object()?.members() {
        let name = folded(key);
        let flag = name.strip_prefix("is").unwrap_or(&name);
        let is_at = |place: usize| member.whole_number().is_some_and(|own| own == place || own == place + 1);
        match &*name {
            _ if VALUE_KEYS.contains(&&*name) && value.is_none() => value = Some(word(member)?),
            _ if GIVEN_KEYS.contains(&flag) => is_given = Some(member.is_set()),
            _ if ENTRY_KEYS.contains(&flag) => is_given = Some(!member.is_set()),
            "row" if is_at(index / side) => {}
            "col" | "column" if is_at(index % side) => {}
            "row" | "col" | "column" => return Err("the cells are not listed row by row".to_owned()),
            "region" => return Err("a region is not read here; give the houses with --variant".to_owned()),
            _ => match meaning(key) {
                Meaning::Rule(rule) if member.is_set() => return Err(unmodelled(rule, &quote(key))),
                _ => has_other_number |= member.is_set() && member.number().is_some(),
            },
        }
    }
    match value {
        None if has_other_number => {
            Err(format!("expected the digit under \"value\" in {}", quote(cell.text())))
        }
        value => Ok((value.unwrap_or_default(), is_given)),
    }
}
