//! Finds the puzzle, and any solution, among the other text of one line.

use itertools::Itertools;

use super::alphabet::may_be_blank;
use super::cell_string::{read_classic, read_string};
use super::context::{Cells, Context};
use super::rules::{may_have_word, mention};
use super::run::read_whole;
use super::solution_label::Label;
use crate::formats::parsing::{MIN_SIDE, Parsed};

const SEPARATORS: &[u8] = b" \t,;#|:\"'`=&()[]{}<>/";

/// A puzzle, and the solution that its line offers.
pub(super) type Found = (Cells, Option<Cells>);

/// The quick way through a line with one classic puzzle, at most its solution, and short words beside them.
pub(super) fn read_plain_line(line: &[u8], context: &Context) -> Option<Found> {
    let separates = |byte: &u8| matches!(byte, b' ' | b'\t' | b',' | b';');
    let is_long = |text: &&[u8]| text.len() > 81 / 2;
    let (start, rest) = line.split_at_checked(81)?;
    if rest.first().is_none_or(separates)
        && !is_long(&rest)
        && let Some(mut puzzle) = read_classic(start, context)
    {
        if !rest.is_empty()
            && let Some(note) = mention(rest, context)
        {
            puzzle.notes.push(note);
        }
        return Some((puzzle, None));
    }
    // Comments and documents start with a sign.
    line.first().filter(|&&first| first.is_ascii_alphanumeric() || first == b'.')?;
    // Only a line with words on it can name a rule, or call its grid a solution.
    let mut has_words = false;
    let fields = line.split(separates).inspect(|field| has_words |= !is_long(field) && may_have_word(field));
    let mut grids = fields.filter(is_long).map(|field| read_classic(field, context));
    let mut puzzle = grids.next()??;
    let solution = match (grids.next(), grids.next()) {
        (None, _) => None,
        (Some(Some(solution)), None) if solution.is_full() => Some(solution),
        _ => return None,
    };
    if has_words {
        if Label::of(line).is_some() {
            return None;
        }
        puzzle.notes.extend(mention(line, context));
    }
    Some((puzzle, solution))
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
pub(super) fn read_line(line: &str, context: &Context) -> Option<Parsed<Found>> {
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
    // Much shorter fields are counts, hashes and serial numbers, or else the rest of a 9x9 puzzle that broke in two.
    let largest = grids.iter().map(|(size, _)| *size).max()?;
    grids.retain(|(size, _)| size * 2 > largest || (49..81).contains(&largest));
    Some(choose(grids.into_iter().map(|(_, cells)| cells).collect()))
}

/// A line of prose with this many digits holds a puzzle with separators in it, or what is left of one.
pub(super) fn read_spread_out(line: &str, context: &Context) -> Option<Parsed<Found>> {
    let count = line.matches(|symbol: char| symbol.is_ascii_digit() || symbol == '.').count();
    (count >= 70).then(|| {
        let parts = ['"', ':', '#', ';', '\t', ','].into_iter().flat_map(|separator| line.split(separator));
        let grids = parts
            .filter(|part| part.len() >= 81)
            .filter_map(|part| read_whole(part, context))
            .filter(|(size, _)| *size >= 81);
        match grids.map(|(_, cells)| cells).at_most_one() {
            Ok(Some(cells)) => cells.map(|cells| (cells, None)),
            _ if fields(line, context).count() == 82 => {
                Err("the line has 82 fields, but a 9x9 puzzle has 81; \
                 if one is a number or a rating, add a header that names the cells c1 to c81"
                    .to_owned())
            }
            _ => Err(format!(
                "the line has {count} digits and dots, but no one puzzle stands apart from its text"
            )),
        }
    })
}

fn choose(mut grids: Vec<Parsed<Cells>>) -> Parsed<Found> {
    let is_open = |grid: &Parsed<Cells>| grid.as_ref().is_ok_and(|cells| !cells.is_full());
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
