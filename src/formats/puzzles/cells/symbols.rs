//! Reads grids in which each digit is one symbol, and works out which alphabet they use.

use itertools::Itertools;

use super::alphabet::{Alphabet, BLANKS, may_be_blank};
use super::context::Context;
use super::{Cells, cell_name};
use crate::formats::puzzles::Reading;
use crate::message::{Message, Setting, message};
use crate::trusted::grid::DigitSet;

/// The alphabet of the options, or else the one that the symbols fit best. A note says which.
pub(super) fn choose_alphabet(
    symbols: &[char],
    side: usize,
    context: &Context,
) -> Reading<(Alphabet, Vec<Message>)> {
    context.check_side(side)?;
    if let Some(alphabet) = &context.alphabet {
        return Ok((alphabet.clone(), Vec::new()));
    }
    let [Some(from_one), from_zero, letters] =
        ['1', '0', 'A'].map(|first| Alphabet::starting_at(first, side))
    else {
        return Err(message![
            format!("a {side}x{side} grid needs numbers separated by spaces, or "),
            Setting::Alphabet
        ]);
    };
    if side <= 9 && symbols.iter().all(|symbol| matches!(symbol, '1'..='9' | '.')) {
        return Ok((from_one, Vec::new()));
    }
    let misfits = |alphabet: &Alphabet| {
        symbols.iter().filter(|&&symbol| !may_be_blank(symbol) && alphabet.digit(symbol).is_none()).count()
    };
    let zeros = symbols.iter().filter(|&&symbol| symbol == '0').count();
    let has_other_blank = symbols.iter().any(|&symbol| symbol != '0' && from_one.is_blank(symbol));
    // A digit occurs once in a row, so any more zeros than rows are blanks.
    let zero_is_digit = (1..=side).contains(&zeros) && (has_other_blank || (side > 9 && zeros == side));
    let is_letter = |symbol: &char| symbol.is_ascii_alphabetic() && !may_be_blank(*symbol);
    let is_lettered = symbols.iter().filter(|symbol| is_letter(symbol)).count() > 1
        && !symbols.iter().any(|symbol| ('1'..='9').contains(symbol));
    let chosen = match (from_zero, letters) {
        (_, Some(letters)) if is_lettered && misfits(&letters) <= misfits(&from_one) => {
            if misfits(&from_one) == 0 {
                return Err(either(&letters, &from_one));
            }
            letters
        }
        (Some(from_zero), _) if zero_is_digit && misfits(&from_zero) <= misfits(&from_one) => {
            if side <= 9 && misfits(&from_zero) == 0 {
                return Err(message!["0 may be a digit or an empty cell: ", either(&from_zero, &from_one)]);
            }
            if side <= 9 { from_one.clone() } else { from_zero }
        }
        _ => from_one.clone(),
    };
    let note = (side > 9 || chosen != from_one).then(|| {
        message![
            format!("the symbols {} are read as the digits 1 to {side}; ", chosen.name()),
            Setting::Alphabet,
            " chooses others"
        ]
    });
    Ok((chosen, Vec::from_iter(note)))
}

fn either(one: &Alphabet, other: &Alphabet) -> Message {
    let (one, other) = (one.name(), other.name());
    message![
        format!("the symbols fit both {one} and {other}; choose with "),
        Setting::Alphabet.to(one),
        " or ",
        Setting::Alphabet.to(other)
    ]
}

/// Reads a grid that has one symbol for each cell.
pub(crate) fn read_symbols(symbols: &[char], side: usize, context: &Context) -> Reading<Cells> {
    let (alphabet, notes) = choose_alphabet(symbols, side, context)?;
    let blanks = symbols.iter().filter(|&&symbol| alphabet.is_blank(symbol));
    let has_one_blank = blanks.map(char::to_ascii_lowercase).all_equal();
    let read = |(index, &symbol): (usize, &char)| match alphabet.digit(symbol) {
        Some(digit) => Ok(DigitSet::only(digit)),
        None if BLANKS.contains(&symbol) || (has_one_blank && may_be_blank(symbol)) => {
            Ok(DigitSet::all(side))
        }
        None => Err(text!(
            "{} holds {symbol:?}, but a {side}x{side} grid takes {} and one symbol for an empty cell, such as '.'",
            cell_name(index, side),
            alphabet.name()
        )),
    };
    let marks = symbols.iter().enumerate().map(read).try_collect()?;
    let cells = Cells { side, marks, notes, spelling: alphabet.spelling(symbols) };
    // Such a grid is most likely smaller puzzles run together.
    if side > 10
        && context.declared_side().is_none()
        && cells.givens().count() > 4 * side
        && !symbols.iter().any(|&symbol| symbol.is_alphabetic() && alphabet.digit(symbol).is_some())
    {
        return Err(message![
            format!("{} cells make a {side}x{side} grid, but no digit is above 9; ", symbols.len()),
            Setting::Boxes,
            " says that it is one"
        ]);
    }
    Ok(cells)
}

/// Reads pencil marks that take `side` characters for each cell.
///
/// Some programs go by a mark's place and others by its symbol. Rising order is asked for, which
/// both give, and which whole puzzles run together do not.
pub(super) fn read_places(symbols: &[char], side: usize, context: &Context) -> Reading<Cells> {
    let (alphabet, notes) = choose_alphabet(symbols, side, context)?;
    let read = |(index, places): (usize, &[char])| {
        let add = |marks: DigitSet, &symbol: &char| match alphabet.digit(symbol).map(DigitSet::only) {
            Some(digit) => (digit > marks).then_some(marks | digit),
            None => may_be_blank(symbol).then_some(marks),
        };
        match places.iter().try_fold(DigitSet::EMPTY, add) {
            Some(marks) => Ok(marks),
            None => Err(text!(
                "as {side}x{side} pencil marks, {} holds {:?}, which is not {} in rising order; \
                 if these are several puzzles, put each on its own line",
                cell_name(index, side),
                places.iter().collect::<String>(),
                alphabet.name()
            )),
        }
    };
    let marks = symbols.chunks(side).enumerate().map(read).try_collect()?;
    Ok(Cells { side, marks, notes, spelling: alphabet.spelling(symbols) })
}
