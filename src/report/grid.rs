//! Draws a grid in a frame, in a form that certoku and other tools read back.

use itertools::Itertools;

use super::style::{BOLD, Ink, MARKED, PLAIN, Style};
use crate::formats::puzzles::Record;
use crate::trusted::grid::{Cell, Digit, Geometry, Grid};

/// A solution, with the puzzle's givens in bold and the `marked` cells picked out.
pub(super) fn solution(input: &Record, grid: &Grid, marked: &[Cell], style: Style) -> String {
    draw(input.puzzle.geometry(), style, |cell| {
        let given = if input.puzzle.marks(cell).single().is_some() { BOLD } else { PLAIN };
        (symbol(input, grid.digit(cell)), if marked.contains(&cell) { MARKED } else { given })
    })
}

/// The givens, with the `marked` cells picked out.
pub(super) fn givens(input: &Record, marked: &[Cell], style: Style) -> String {
    draw(input.puzzle.geometry(), style, |cell| {
        let ink = if marked.contains(&cell) { MARKED } else { PLAIN };
        (symbol(input, input.puzzle.marks(cell).single()), ink)
    })
}

fn symbol(Record { puzzle, spelling, .. }: &Record, digit: Option<Digit>) -> String {
    match (digit, digit.and_then(Digit::symbol)) {
        (_, Some(own)) if spelling.symbols().is_empty() && puzzle.geometry().has_symbols() => own.to_string(),
        (Some(digit), _) => spelling.digit(digit),
        (None, _) => ".".to_owned(),
    }
}

/// A rule runs wherever the boxes change along a whole line, so a jigsaw gets only its frame.
fn draw(geometry: &Geometry, style: Style, content: impl Fn(Cell) -> (String, Ink)) -> String {
    let side = geometry.side();
    let cells = geometry.cells().map(content).collect_vec();
    let widths = (0..side)
        .map(|column| {
            cells.iter().skip(column).step_by(side).map(|(text, _)| text.chars().count()).max().unwrap_or(1)
        })
        .collect_vec();
    let rule_after = |index: usize, at: fn(usize, usize) -> Cell| {
        index + 1 == side
            || (0..side)
                .all(|other| geometry.box_of(at(index, other)) != geometry.box_of(at(index + 1, other)))
    };
    let after_column = |column| rule_after(column, |column, row| Cell::at(row, column));
    let dashes =
        (0..side).map(|column| "-".repeat(widths[column] + 1) + if after_column(column) { "-+" } else { "" });
    let rule = format!("+{}\n", dashes.format(""));
    let mut drawn = rule.clone();
    for (row, cells) in cells.chunks(side).enumerate() {
        drawn.push('|');
        for (column, (text, ink)) in cells.iter().enumerate() {
            let padding = " ".repeat(widths[column] - text.chars().count());
            let bar = if after_column(column) { " |" } else { "" };
            drawn += &format!(" {}{padding}{bar}", style.paint(text, ink));
        }
        drawn.push('\n');
        if rule_after(row, Cell::at) {
            drawn += &rule;
        }
    }
    drawn
}
