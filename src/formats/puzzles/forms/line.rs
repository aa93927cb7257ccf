//! The quick way through the commonest form: a collection with one puzzle on each line.

use crate::formats::puzzles::Reading;
use crate::formats::puzzles::cells::{Context, classic_marks, read_string};
use crate::formats::puzzles::fields::{Draft, Label, Mention, may_have_word};

/// `None` unless the line has one classic puzzle, at most its solution, and short words beside them;
/// or one larger puzzle alone.
#[inline]
pub(crate) fn read_plain_line(line: &[u8], context: &Context) -> Option<Reading<Draft>> {
    let separates = |byte: &u8| matches!(byte, b' ' | b'\t' | b',' | b';');
    let is_long = |text: &&[u8]| text.len() > 81 / 2;
    let note =
        |has_words: bool, text| has_words.then(|| Mention::in_text(text, context)?.note(&[])).flatten();
    let (start, rest) = line.split_at_checked(81)?;
    if rest.first().is_none_or(separates)
        && !is_long(&rest)
        && !needs_closer_look(rest)
        && let Some(puzzle) = classic_marks(start, context)
    {
        return Some(Draft::classic(puzzle, None, note(!rest.is_empty(), rest), context));
    }
    if is_bare_and_large(line) {
        return Some(Draft::new(read_string(str::from_utf8(line).ok()?, context).ok()?, None, context));
    }
    // Comments and documents start with a sign.
    line.first().filter(|&&first| first.is_ascii_alphanumeric() || first == b'.')?;
    // Only a line with words on it can name a rule, or call its grid a solution.
    let (mut has_words, mut may_matter, mut beside) = (false, false, 0);
    let fields = line.split(separates).inspect(|field| {
        if !is_long(field) {
            has_words |= may_have_word(field);
            may_matter |= needs_closer_look(field);
            beside += field.len() + 1;
        }
    });
    let mut grids = fields.filter(is_long).map(|field| classic_marks(field, context));
    let puzzle = grids.next()??;
    let solution = match (grids.next(), grids.next()) {
        (None, _) => None,
        (Some(Some(solution)), None) if solution.iter().all(|digits| digits.is_power_of_two()) => {
            Some(solution)
        }
        _ => return None,
    };
    // So much text may be a second grid, with separators in it.
    let is_cell_or_gap = |byte: &&u8| is_cell(byte) || separates(byte);
    let rest = || line.iter().filter(is_cell_or_gap).count() - 81 * (1 + usize::from(solution.is_some()));
    if may_matter || (beside > 81 && rest() >= 81) || (has_words && Label::of(line).is_some()) {
        return None;
    }
    Some(Draft::classic(puzzle, solution, note(has_words, line), context))
}

/// Whether the line is just the symbols of a grid from 10x10 to 16x16. With a letter, it is no row of numbers.
fn is_bare_and_large(line: &[u8]) -> bool {
    (10..=16).any(|side| side * side == line.len())
        && line.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'A'..=b'G' | b'.'))
        && line.iter().any(u8::is_ascii_uppercase)
}

fn is_cell(byte: &u8) -> bool {
    byte.is_ascii_digit() || b"._".contains(byte)
}

/// Whether text beside a puzzle may be a small grid, or name cells.
#[inline]
fn needs_closer_look(text: &[u8]) -> bool {
    let names_cell =
        |part: &[u8]| part[0].is_ascii_digit() && part[1] | 0x20 == b'c' && part[2].is_ascii_digit();
    // A hash has such parts too, but no `r`.
    (text.len() >= 16 && text.split(|byte| !is_cell(byte)).any(|word| word.len() >= 16))
        || (text.len() >= 4 && text.iter().any(|byte| byte | 0x20 == b'r') && text.windows(3).any(names_cell))
}
