//! Reads the cells of puzzles and of printed grids. SudoRules writes 10 as `A`, or in decimal in a list.

use std::sync::Arc;

use super::Parsed;
use super::lines::Lines;
use crate::grid::{Digit, DigitSet, Geometry, Grid, Puzzle};
use crate::limits::MAX_SIDE;

/// Each cell's digits in reading order, or `None` for a cell that is open to all.
pub(super) type Cells = Vec<Option<DigitSet>>;

/// The side of the smallest grid that a line of text is taken for when nothing announces one.
pub(super) const SMALLEST_SIDE: usize = 4;

pub(super) fn side_of(count: usize) -> Option<usize> {
    Some(count.isqrt()).filter(|side| side * side == count && count > 0)
}

pub(super) fn puzzle(geometry: &Arc<Geometry>, cells: &[Option<DigitSet>]) -> Option<Puzzle> {
    Puzzle::from_marks(
        Arc::clone(geometry),
        cells.iter().map(|cell| cell.unwrap_or(geometry.digits())).collect(),
    )
}

/// One given: a decimal number, a letter, or `.` or `0` for none.
pub(super) fn given(token: &str) -> Option<Option<DigitSet>> {
    let digit = match token.as_bytes() {
        b"." | b"0" => return Some(None),
        &[symbol] => Digit::from_symbol(symbol.into()),
        _ => Digit::new(token.parse().ok()?),
    };
    Some(Some(DigitSet::only(digit?)))
}

/// One given for each character.
pub(super) fn givens(text: &str) -> Option<Cells> {
    text.split_inclusive(|_| true).map(given).collect()
}

/// One cell's candidates, with any marks. Where the letters run out, they are numbers with commas between.
pub(super) fn marks(token: &str, side: usize) -> Option<Option<DigitSet>> {
    let digits: Option<DigitSet> = match token.trim_matches(['#', '@', '*']) {
        "." | "0" => return Some(None),
        "?" => Some(DigitSet::EMPTY),
        symbols if Digit::new(side)?.symbol().is_some() => symbols.chars().map(Digit::from_symbol).collect(),
        numbers => numbers.split(',').map(|number| Digit::new(number.parse().ok()?)).collect(),
    };
    digits.map(Some)
}

/// The words of a line, without the bars of a frame.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = &str> + Clone {
    let is_frame = |token: &str| token.bytes().all(|byte| matches!(byte, b'+' | b'-' | b'*' | b'#' | b'@'));
    text.split(|c: char| c.is_whitespace() || matches!(c, '!' | '|')).filter(move |token| !is_frame(token))
}

fn is_border(text: &str) -> bool {
    text.contains("--") && text.bytes().all(|byte| b"+-*|!:.' ".contains(&byte))
}

/// Rows are capitals and digits. Words in capitals have no digit, which a row nearly always has.
fn is_row(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'A'..=b'Z') || b".,?!|#@* \t".contains(&byte))
        && text.bytes().any(|byte| matches!(byte, b'0'..=b'9' | b'.'))
}

/// Takes the rows of a square grid, if one is next. Otherwise it takes nothing.
///
/// `row` reads one line. A failure looks at no more lines than the side, so reading stays linear.
fn square(lines: &mut Lines, side: Option<usize>, row: impl Fn(&str) -> Option<Cells>) -> Option<Cells> {
    let first = &lines.peek()?.text;
    if !is_border(first) && !is_row(first) {
        return None;
    }
    let mut ahead = lines.clone();
    let mut cells = Vec::new();
    let mut side = side;
    while side.is_none_or(|side| cells.len() < side * side) {
        ahead.next_if(|line| is_border(&line.text));
        let mut row = row(&ahead.next_if(|line| is_row(&line.text))?.text)?;
        let fits = side.is_some() || (SMALLEST_SIDE..=MAX_SIDE).contains(&row.len());
        if !fits || *side.get_or_insert(row.len()) != row.len() {
            return None;
        }
        cells.append(&mut row);
    }
    ahead.next_if(|line| is_border(&line.text));
    *lines = ahead;
    Some(cells)
}

/// Takes a grid of candidates, of the given side or of any.
pub(super) fn state(lines: &mut Lines, side: Option<usize>) -> Option<Cells> {
    // A row with empty cells holds givens, in which `12` is twelve.
    square(lines, side, |text| {
        let side = side.unwrap_or_else(|| tokens(text).count());
        let has_givens = text.contains('.');
        tokens(text).map(|token| if has_givens { given(token) } else { marks(token, side) }).collect()
    })
}

/// Takes the solution under a claim, if one is printed: on one line or in rows, with or without spaces.
pub(super) fn solution(geometry: &Arc<Geometry>, lines: &mut Lines) -> Parsed<Option<Grid>> {
    let side = geometry.side();
    let row = |text: &str| match tokens(text).count() {
        count if count == side => tokens(text).map(given).collect(),
        _ => givens(&tokens(text).collect::<String>()),
    };
    let is_full = |text: &str| is_row(text) && !text.contains(['.', '0']);
    let whole = lines
        .next_if(|line| line.text.len() == side * side && is_full(&line.text) && !line.text.contains(' '));
    let cells = whole.map_or_else(|| square(lines, Some(side), row), |line| givens(&line.text));
    let is_numbers = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit() || byte == b' ');
    // Above side 9, numbers that are printed end to end cannot be told apart.
    let is_started = || {
        let is_first_row = |text: &str| is_numbers(text) && text.replace(' ', "").len().abs_diff(side) <= 1;
        side <= 9 && lines.peek().is_some_and(|line| is_first_row(&line.text))
    };
    if cells.is_none() && !is_started() {
        return Ok(None);
    }
    let grid = cells.and_then(|cells| Grid::from_puzzle(&puzzle(geometry, &cells)?));
    grid.map(Some).ok_or_else(|| format!("the solution under this line is not a full {side}x{side} grid"))
}
