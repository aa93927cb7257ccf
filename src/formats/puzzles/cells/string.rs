//! Reads an unbroken string of cells: one symbol each, two digits each, or a place for each pencil mark.

use itertools::Itertools;

use super::alphabet::may_be_blank;
use super::context::Context;
use super::symbols::{read_places, read_symbols};
use super::words::read_words;
use super::{Cells, LONE_DIGIT_NOTE};
use crate::formats::parsing::{MIN_SIDE, side_of};
use crate::formats::puzzles::Reading;
use crate::message::{Message, Setting, message};
use crate::trusted::grid::{Digit, DigitSet};
use crate::trusted::limits::MAX_SIDE;

/// The marks that each byte of a classic puzzle stands for.
static CLASSIC: [DigitSet; 256] = {
    let mut table = [DigitSet::all(9); 256];
    let mut index = 0;
    while index < 9 {
        table[b'1' as usize + index] = DigitSet::only(Digit::from_index(index));
        index += 1;
    }
    table
};

/// The quick way through the commonest string: 81 of `1`-`9`, with either `.` or `0` for an empty cell.
fn read_classic(bytes: &[u8], context: &Context) -> Option<Cells> {
    let marks = classic_marks(bytes, context)?;
    Some(Cells::new(9, marks.iter().map(|&bits| DigitSet::from_bits(bits.into())).collect()))
}

/// The same as the bits of each cell's digits, with no allocation.
#[inline]
pub(crate) fn classic_marks(bytes: &[u8], context: &Context) -> Option<[u16; 81]> {
    let bytes: &[u8; 81] = bytes.try_into().ok()?;
    if context.alphabet.is_some() || context.declared_side().is_some_and(|side| side != 9) {
        return None;
    }
    // A fold with no early exit compiles to a few vector instructions.
    let fits = |blank: u8| {
        bytes.iter().fold(true, |fits, &byte| fits & ((byte == blank) | (byte.wrapping_sub(b'1') < 9)))
    };
    (fits(b'.') || fits(b'0'))
        .then(|| std::array::from_fn(|cell| CLASSIC[usize::from(bytes[cell])].bits() as u16))
}

/// Reads a string by its length.
pub(crate) fn read_string(text: &str, context: &Context) -> Reading<Cells> {
    if let Some(cells) = read_classic(text.as_bytes(), context) {
        return Ok(cells);
    }
    // Where zeros are the empty cells, a point after the last cell ends a sentence.
    if let Some(sentence) = text.strip_suffix('.').filter(|rest| rest.contains('0'))
        && let Some(cells) = read_classic(sentence.as_bytes(), context)
    {
        return Ok(cells);
    }
    let symbols = text.chars().collect_vec();
    let length = symbols.len();
    let declared = context.declared_side();
    let is_wanted = |side: &usize| declared.map_or(*side >= MIN_SIDE, |declared| declared == *side);
    let square = side_of(length).filter(is_wanted);
    if let Some(side) = (2..=MAX_SIDE).find(|side| side.pow(3) == length).filter(is_wanted) {
        let marks = read_places(&symbols, side, context);
        let is_usual =
            side == 9 && symbols.iter().all(|&symbol| symbol.is_ascii_digit() || may_be_blank(symbol));
        let is_clear = marks.as_ref().is_ok_and(|cells| !cells.marks.contains(&DigitSet::EMPTY));
        let letters = symbols.iter().filter(|symbol| symbol.is_alphabetic()).count();
        if is_usual || is_clear || declared.is_some() || (side == 9 && letters < 3) {
            let other = square
                .map(|other| message!["; ", Setting::Boxes, format!(" chooses a {other}x{other} grid")])
                .unwrap_or_default();
            let note = message![
                format!("{length} characters are read as the pencil marks of a {side}x{side} grid"),
                other
            ];
            return Ok(marks?.with_note(note).with_note(LONE_DIGIT_NOTE));
        }
    }
    if let Some(side) = square {
        return read_symbols(&symbols, side, context);
    }
    if let Some(side) = side_of(length / 2).filter(|side| *side > 9 && is_wanted(side))
        && let Some(pairs) = split_pairs(text)
    {
        return read_words(&pairs, side, context);
    }
    Err(wrong_length(text, length, context))
}

/// Splits `0311..15` into its cells.
pub(crate) fn split_pairs(text: &str) -> Option<Vec<&str>> {
    let is_plain =
        text.len().is_multiple_of(2) && text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    is_plain.then(|| (0..text.len()).step_by(2).map(|at| &text[at..at + 2]).collect())
}

fn wrong_length(text: &str, length: usize, context: &Context) -> Message {
    let is_number = text.bytes().all(|byte| byte.is_ascii_digit());
    if text.contains(['e', 'E']) && text.replace(',', ".").parse::<f64>().is_ok() {
        return "the grid was saved as a rounded number; in a spreadsheet, format its column as text".into();
    }
    let is_grouped = |groups: std::str::Split<'_, char>| groups.skip(1).all(|group| group.len() == 3);
    if length > 81
        && text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
        && (text.split_once('.').is_some_and(|(_, end)| end == "0")
            || (!is_number && is_grouped(text.split('.'))))
    {
        return "the grid was saved as a number with points in it; in a spreadsheet, format its column as text".into();
    }
    let found = format!("found {length} characters");
    match context.declared_side() {
        Some(side) => message![found, ", but ", context.request(side), ", which takes ", side * side],
        None if is_number && (70..81).contains(&length) && text.contains('0') && !text.starts_with('0') => {
            text!("{found}, but a 9x9 puzzle has 81; a spreadsheet may have dropped leading zeros")
        }
        None if length == 82 && text.ends_with('.') => {
            text!("{found}, but a 9x9 puzzle has 81; if the last point ends a sentence, remove it")
        }
        None if (700..760).contains(&length) => text!("{found}, but 9x9 pencil marks have 729"),
        None if length <= MAX_SIDE || (72..100).contains(&length) => {
            text!("{found}, but a 9x9 puzzle has 81")
        }
        None => {
            text!("{found}, which fit no grid within the limit of side {MAX_SIDE}; a 9x9 puzzle has 81")
        }
    }
}
