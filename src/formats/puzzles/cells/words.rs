//! Reads a grid whose cells are separate words: symbols, numbers, or lists of pencil marks.

use std::borrow::Cow;

use itertools::Itertools;

use super::alphabet::may_be_blank;
use super::context::Context;
use super::symbols::{choose_alphabet, read_places, read_symbols};
use super::{Cells, LONE_DIGIT_NOTE, cell_name, entries_left_out};
use crate::formats::parsing::quote;
use crate::formats::puzzles::Reading;
use crate::formats::spelling::Spelling;
use crate::message::Message;
use crate::trusted::grid::{Digit, DigitSet};

const MARKED_NOTE: &str = "a marked candidate, such as the 3 of 689-3, is read as still present";

/// What people put beside pencil marks to point at them. In grids of digits, letters serve too.
const MARKERS: &str = "*#@+-()[]{}<>'\"`^~&%$=_";

/// Reads `side * side` words in the one way that fits them all.
pub(crate) fn read_words(words: &[impl AsRef<str>], side: usize, context: &Context) -> Reading<Cells> {
    context.check_side(side)?;
    let words = &words.iter().map(AsRef::as_ref).collect_vec();
    let plain = words.iter().map(|word| simplify(word)).collect_vec();
    let symbols: Option<Vec<char>> = plain.iter().map(|word| word.chars().exactly_one().ok()).collect();
    let has_symbol = |word: &str| word.chars().any(|symbol| symbol.is_alphabetic() && !may_be_blank(symbol));
    let lettered = plain.iter().filter(|word| has_symbol(word)).count();
    match symbols {
        Some(symbols) if side <= 9 || lettered > 0 || context.alphabet.is_some() => {
            read_symbols(&symbols, side, context)
        }
        _ if side > 2 && words.iter().all(|word| word.chars().count() == side) => {
            Ok(read_places(&words.concat().chars().collect_vec(), side, context)?.with_note(LONE_DIGIT_NOTE))
        }
        _ if side > 9 && lettered < side => read_numbers(&plain, side),
        _ => read_marks(words, side, context),
    }
}

/// Spells an empty cell as `.`, and a whole number without padding or a decimal point.
fn simplify(word: &str) -> Cow<'_, str> {
    if matches!(word, "" | "-1" | "-1.0" | ".." | "__" | "--") || is_null(word) {
        return Cow::Borrowed(".");
    }
    let is_padded = word.len() == 2 && word.starts_with('0');
    let is_decimal = word.starts_with(|first: char| first.is_ascii_digit()) && word.contains(['.', 'e', 'E']);
    // `1e0` is a number, but `1E2` may be the pencil marks of a large grid.
    let may_be_number = is_padded || (is_decimal && (word.contains(['.', '+']) || word.ends_with('0')));
    match word.parse::<f64>() {
        Ok(number) if may_be_number && number.fract() == 0.0 && number < 1000.0 => {
            Cow::Owned(number.to_string())
        }
        _ => Cow::Borrowed(word),
    }
}

fn is_blank(word: &str) -> bool {
    simplify(word).chars().exactly_one().is_ok_and(may_be_blank)
}

/// Numbers from 1 with 0 for an empty cell, or from 0 if empty cells have a symbol of their own.
fn read_numbers(words: &[Cow<'_, str>], side: usize) -> Reading<Cells> {
    let count = |wanted: &str| words.iter().filter(|word| *word == wanted).count();
    let has_other_blank = words.iter().any(|word| word != "0" && is_blank(word));
    let from_zero = has_other_blank && (1..=side).contains(&count("0")) && count(&side.to_string()) == 0;
    let read = |(index, word): (usize, &Cow<'_, str>)| {
        let number = word.parse::<u8>().ok().map(|number| usize::from(number) + usize::from(from_zero));
        match number.filter(|&number| number <= side).and_then(Digit::new) {
            Some(digit) => Ok(DigitSet::only(digit)),
            None if is_blank(word) => Ok(DigitSet::all(side)),
            None => Err(not_a_digit(index, word, side)),
        }
    };
    let marks = words.iter().enumerate().map(read).try_collect()?;
    let cells =
        Cells { spelling: Spelling::of_numbers(usize::from(!from_zero), side), ..Cells::new(side, marks) };
    let note = || format!("the numbers 0 to {} are read as the digits 1 to {side}", side - 1);
    Ok(if from_zero { cells.with_note(note()) } else { cells })
}

fn not_a_digit(index: usize, word: &str, side: usize) -> Message {
    text!(
        "{} holds {}, which is not a digit from 1 to {side} or an empty cell",
        cell_name(index, side),
        quote(word)
    )
}

/// Pencil marks with their markers, or a SudoCue game, in which `u` marks a player's digit.
fn read_marks(words: &[&str], side: usize, context: &Context) -> Reading<Cells> {
    let is_long = |word: &&str| simplify(word).chars().count() > 1;
    let is_entry = |word: &str| side <= 9 && matches!(word.as_bytes(), [b'u', b'1'..=b'9']);
    let is_saved_game = words.iter().any(|word| is_entry(word))
        && words.iter().all(|word| is_entry(word) || word.bytes().all(|byte| byte.is_ascii_digit()));
    // Among empty cells, a few long ones are typing mistakes and not pencil marks.
    if !is_saved_game
        && words.iter().any(|word| is_blank(word))
        && words.iter().copied().filter(is_long).count() < side
        && let Some((index, word)) = words.iter().copied().find_position(is_long)
    {
        return Err(not_a_digit(index, word, side));
    }
    let is_symbol =
        |symbol: &char| if side <= 9 { ('1'..='9').contains(symbol) } else { symbol.is_alphanumeric() };
    let mut used = words.iter().flat_map(|word| word.chars()).filter(is_symbol).unique().collect_vec();
    used.push('.');
    let (alphabet, notes) = choose_alphabet(&used, side, context)?;
    let is_marker = |symbol: char| MARKERS.contains(symbol) || (side <= 9 && symbol.is_ascii_alphabetic());
    let read = |(index, word): (usize, &&str)| {
        let digits = word.chars().filter_map(|symbol| alphabet.digit(symbol)).collect_vec();
        let marks: DigitSet = digits.iter().copied().collect();
        let is_clean = word.chars().all(|symbol| alphabet.digit(symbol).is_some() || is_marker(symbol));
        match digits.len() {
            0 if is_blank(word) => Ok(DigitSet::all(side)),
            count @ 1.. if is_clean && count == marks.len() => Ok(marks),
            _ => Err(text!(
                "{} holds {}, but pencil marks of a {side}x{side} grid are {}, each at most once",
                cell_name(index, side),
                quote(word),
                alphabet.name()
            )),
        }
    };
    let marks = words.iter().enumerate().map(read).try_collect()?;
    let mut cells =
        Cells { side, marks, notes, spelling: alphabet.spelling(&used) }.with_note(LONE_DIGIT_NOTE);
    if is_saved_game && !context.options.with_entries {
        for (marks, _) in cells.marks.iter_mut().zip(words).filter(|(_, word)| is_long(word)) {
            *marks = DigitSet::all(side);
        }
        return Ok(cells.with_note(entries_left_out()));
    }
    let is_marked = words.iter().any(|word| is_long(word) && word.contains('-'));
    Ok(if is_marked { cells.with_note(MARKED_NOTE) } else { cells })
}

/// How programs print a missing value.
pub(crate) fn is_null(word: &str) -> bool {
    matches!(word, "null" | "None" | "NA")
}
