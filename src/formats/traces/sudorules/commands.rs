//! Reads the lines that open a run: its command, its banner and its echoed puzzle.

use super::grids::{self, Cells};
use super::lines::{Line, Lines, tidy};
use super::statement::is_statement;
use super::{Parsed, conclusions};
use crate::formats::parsing::{MIN_SIDE, side_of};
use crate::formats::puzzles::Alphabet;
use crate::formats::text::clean::{clean, squeezed};
use crate::formats::traces::TraceOptions;
use crate::formats::traces::nine_by_nine::{CELLS, SIDE, loose_pencil_marks};
use crate::trusted::grid::{Digit, DigitSet};

/// What a command says of its puzzle.
#[derive(PartialEq)]
pub(super) enum Stated {
    Cells(Cells),
    InFile,
    /// It works on a variable, or on the state that an earlier command left.
    Earlier,
}

pub(super) fn opens_trace(text: &str) -> bool {
    is_command(text) || is_banner(text) || (text.starts_with("(defglobal") && text.contains("(create$"))
}

pub(super) fn is_command(text: &str) -> bool {
    text.strip_prefix('(').is_some_and(|rest| {
        let name = rest.trim_start().split([' ', '\t', '"', ')']).next().unwrap_or_default();
        // `(solve it by hand)` is prose.
        let is_prose = rest.strip_prefix("solve ").is_some_and(|rest| rest.starts_with(char::is_alphabetic));
        let stems = ["solve-", "init-", "reconstruct-", "find-"];
        !is_prose && (matches!(name, "solve" | "init") || stems.iter().any(|stem| name.starts_with(stem)))
    })
}

pub(super) fn is_banner(text: &str) -> bool {
    text.starts_with("***")
        && (text.contains("SudoRules") || text.contains("LatinRules"))
        && !conclusions::mentions_one(text)
}

/// The puzzle on a line by itself, as SudoRules echoes it: one string, or a list in parentheses.
pub(super) fn echoed(text: &str) -> Option<Cells> {
    let cells = match text.strip_prefix('(') {
        Some(list) => list.strip_suffix(')')?.split_whitespace().map(grids::given).collect(),
        None if text.starts_with(char::is_lowercase) => None,
        None => one_line(text, None),
    }?;
    let side = side_of(cells.len()).filter(|&side| side >= MIN_SIDE)?;
    let fits = cells.iter().flatten().all(|&digits| (digits - DigitSet::all(side)).is_empty());
    // Rows of dots show progress.
    (fits && cells.iter().any(Option::is_some)).then_some(cells)
}

/// Takes a command up to its closing parenthesis, and gives the puzzle in it.
pub(super) fn command(lines: &mut Lines, options: &TraceOptions) -> Parsed<Stated> {
    let mut text = String::new();
    let mut depth = 0_isize;
    while let Some(line) = lines.next_if(|line| {
        text.is_empty() || (depth > 0 && !opens_trace(&line.text) && !is_statement(&line.text))
    }) {
        // A semicolon in a string opens no comment, so a line with a string is taken as written.
        let written = if line.raw.contains('"') { squeezed(clean(line.raw)) } else { line.text };
        let written = if text.is_empty() { &written[written.find('(').unwrap_or(0)..] } else { &written };
        let (own, rest) = written.split_at(command_end(written, &mut depth));
        // Without its parenthesis, the rest is never taken for a command again.
        let rest = tidy(rest).trim_start_matches(['(', ' ']);
        if is_statement(rest) {
            lines.put_back(Line { number: line.number, raw: line.raw, text: rest.to_owned().into() });
        }
        text.push_str(own);
        text.push('\n');
        // A string is often left unclosed, and holds all that is needed.
        depth = if written.contains('"') { 0 } else { depth };
    }
    let text = text.trim_start_matches(['(', ' ']);
    let (name, arguments) = text.split_at(text.find([' ', '\t', '\n', '"', ')']).unwrap_or(text.len()));
    if name.contains("sdk") || name.contains("file") {
        return Ok(Stated::InFile);
    }
    let alphabet = options.puzzles.alphabet.as_deref().map(Alphabet::parse).transpose()?;
    let cells = match arguments.split('"').nth(1) {
        Some(string) if name.contains("pattern") => pattern(arguments, string.trim()),
        Some(string) if name.contains("sukaku") && !string.contains(' ') => pencil_marks(string.trim()),
        Some(string) => one_line(string.trim(), alphabet.as_ref()).or_else(|| list(name, string)),
        None => list(name, arguments),
    };
    let is_indirect = !arguments.contains('"') && (name.starts_with("find-") || arguments.contains("?*"));
    let stated = cells.map(Stated::Cells).or(is_indirect.then_some(Stated::Earlier));
    stated.ok_or_else(|| format!("the puzzle of {name:.60} is not a square grid of digits").into())
}

/// Where the command ends on this line: at its closing parenthesis or, if a step follows without one, its string.
fn command_end(line: &str, depth: &mut isize) -> usize {
    let mut in_string = false;
    for (at, symbol) in line.match_indices(['"', '(', ')']) {
        match symbol {
            "\"" => in_string = !in_string,
            _ if in_string => {}
            "(" => *depth += 1,
            _ if *depth > 1 => *depth -= 1,
            _ => {
                *depth = 0;
                return at + 1;
            }
        }
    }
    let quote = line.rfind('"').filter(|_| conclusions::mentions_one(line));
    quote.and_then(|at| Some(at + line[at..].find(' ')?)).unwrap_or(line.len())
}

fn list(name: &str, arguments: &str) -> Option<Cells> {
    let tokens = arguments.split(['(', ')']).flat_map(grids::tokens).filter(|&token| token != "create$");
    let side = side_of(tokens.clone().count())?;
    let has_marks = name.contains("sukaku");
    tokens.map(|token| if has_marks { grids::marks(token, side) } else { grids::given(token) }).collect()
}

/// One symbol a cell, and then any text.
fn one_line(text: &str, alphabet: Option<&Alphabet>) -> Option<Cells> {
    let symbols = text.split(|c: char| !c.is_alphanumeric() && c != '.').next()?;
    if let Some(alphabet) = alphabet {
        let given = |symbol| match alphabet.digit(symbol) {
            Some(digit) => Some(Some(DigitSet::only(digit))),
            None => matches!(symbol, '.' | '0').then_some(None),
        };
        return square(symbols, given);
    }
    // Text may follow the 81 digits with no space.
    let decimal = symbols.bytes().take_while(|byte| !byte.is_ascii_alphabetic()).count();
    let length = if decimal == 81 && side_of(symbols.len()).is_none() { decimal } else { symbols.len() };
    let is_list = length <= 2 && length < text.len();
    side_of(length).filter(|_| !is_list).and_then(|_| grids::givens(symbols.get(..length)?))
}

/// A cell for each symbol, if they make a square.
fn square(symbols: &str, cell: impl Fn(char) -> Option<Option<DigitSet>>) -> Option<Cells> {
    symbols.chars().map(cell).collect::<Option<Cells>>().filter(|cells| side_of(cells.len()).is_some())
}

/// `k "0110..."`: a cell with a one is limited to the first `k` digits.
fn pattern(arguments: &str, cells: &str) -> Option<Cells> {
    let limit = Digit::new(arguments.split_whitespace().next()?.parse().ok()?)?;
    let cell = |symbol| match symbol {
        '0' | '.' => Some(None),
        '1' | 'X' | 'x' => Some(Some(DigitSet::all(limit.value()))),
        _ => None,
    };
    square(cells, cell)
}

/// 729 characters, nine to a cell.
fn pencil_marks(text: &str) -> Option<Cells> {
    let is_marks = text.len() == CELLS * SIDE && grids::givens(text).is_some();
    is_marks.then(|| loose_pencil_marks(text).into_iter().map(Some).collect())
}
