//! Finds the puzzle, and any solution, among the other text of one line.

use itertools::Itertools;

use super::alphabet::may_be_blank;
use super::cell_string::{read_classic, read_string};
use super::context::{Cells, Context, MIN_SIDE, Outcome};

const SEPARATORS: &[u8] = b" \t,;#|:\"'`=&()[]{}<>/";

/// A puzzle, and the solution that its line offers.
pub(super) type Found = (Cells, Option<Cells>);

/// The quick way through a line that starts with a classic puzzle and has no other grid after it.
pub(super) fn read_plain_line(line: &[u8], context: &Context) -> Option<Cells> {
    let (cells, rest) = line.split_at_checked(81)?;
    let ends_there = rest.first().is_none_or(|next| b" \t,;#".contains(next));
    let is_short = |text: &[u8]| text.len() <= 81 / 2;
    let is_alone = is_short(rest) || rest.split(|byte| b" \t,;".contains(byte)).all(is_short);
    (ends_there && is_alone).then(|| read_classic(cells, context))?
}

/// The words of a line, whatever separates them.
pub(super) fn fields<'a>(line: &'a str, context: &'a Context) -> impl Iterator<Item = &'a str> {
    let separates = |symbol: char| {
        (symbol.is_control() || u8::try_from(symbol).is_ok_and(|byte| SEPARATORS.contains(&byte)))
            && context.alphabet.as_ref().is_none_or(|alphabet| alphabet.digit(symbol).is_none())
    };
    line.split(separates).filter(|field| !field.is_empty())
}

/// Whether a field that cannot be read was meant to be a grid, and so must not pass as a remark.
pub(super) fn resembles_grid(field: &str, context: &Context) -> bool {
    let length = field.chars().count();
    let count = |test: &dyn Fn(char) -> bool| field.chars().filter(|&symbol| test(symbol)).count();
    let is_digit = |symbol: char| match &context.alphabet {
        Some(alphabet) => alphabet.digit(symbol).is_some(),
        None => symbol.is_ascii_digit(),
    };
    let is_hash = matches!(length, 32 | 40 | 64)
        && count(&|symbol| symbol.is_ascii_hexdigit()) == length
        && count(&|symbol| symbol.is_ascii_alphabetic()) > 2;
    let is_large =
        length > 80 && count(&|symbol| symbol.is_alphanumeric() || may_be_blank(symbol)) * 20 >= length * 19;
    let is_mostly_cells = count(&|symbol| is_digit(symbol) || may_be_blank(symbol)) * 5 >= length * 4;
    length >= MIN_SIDE * MIN_SIDE - 2 && !is_rule(field) && !is_hash && (is_mostly_cells || is_large)
}

/// A line drawn with dashes or stars. One of dots or zeros is an empty grid.
fn is_rule(field: &str) -> bool {
    !field.contains(char::is_alphanumeric) && field.contains(|symbol| symbol != '.')
}

/// `None` if nothing on the line looks like a grid.
pub(super) fn read_line(line: &str, context: &Context) -> Option<Outcome<Found>> {
    let shortest = context.smallest_side().pow(2).min(MIN_SIDE * MIN_SIDE - 2);
    let mut grids = fields(line, context)
        .filter(|field| field.len() >= shortest && !is_rule(field))
        .map(|field| (field, read_string(field, context)))
        .filter(|(field, cells)| match cells {
            // A word of sixteen letters is no puzzle.
            Ok(cells) => !cells.is_full() || resembles_grid(field, context) || context.alphabet.is_some(),
            Err(_) => resembles_grid(field, context),
        })
        .map(|(field, cells)| (cells.as_ref().map_or(field.len(), |cells| cells.marks.len()), cells))
        .collect_vec();
    // Much shorter fields are counts, hashes and serial numbers.
    let largest = grids.iter().map(|(size, _)| *size).max()?;
    grids.retain(|(size, _)| size * 2 > largest);
    Some(choose(grids.into_iter().map(|(_, cells)| cells).collect()))
}

fn choose(mut grids: Vec<Outcome<Cells>>) -> Outcome<Found> {
    let is_open = |grid: &Outcome<Cells>| grid.as_ref().is_ok_and(|cells| !cells.is_full());
    if grids.iter().filter(|grid| is_open(grid)).count() > 1 {
        return Err(
            "the line holds two grids with empty cells: if the second is the solution, complete it; \
             otherwise put each puzzle on its own line, or name one column \"puzzle\" in a header"
                .to_owned(),
        );
    }
    let puzzle = grids.remove(grids.iter().position(is_open).unwrap_or(0))?;
    let solutions: Vec<Cells> = grids.into_iter().try_collect().map_err(in_solution)?;
    Ok((puzzle, solutions.into_iter().next()))
}

/// Says that a fault lies in the solution that a file offers, and not in its puzzle.
pub(super) fn in_solution(fault: String) -> String {
    format!("the solution cannot be read: {fault}")
}
