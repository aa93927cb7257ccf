//! Reads CSV and the like, where a header names the puzzle's column.

use itertools::Itertools;

use super::cell_string::read_string;
use super::context::{Cells, Context, counted, quote};
use super::names::{Meaning, meaning, refuse_rule};
use super::one_line::{Found, in_solution};
use super::row::DELIMITERS;
use super::run::read_whole;
use crate::formats::parsing::Parsed;

/// The fields of a line without their quotes and padding. `None` if a quote is still open at its end.
///
/// The `csv` crate wants the whole stream in one dialect, and here any line may be in another form.
pub(super) fn split_fields(line: &str, delimiter: char) -> Option<Vec<&str>> {
    let mut fields = Vec::new();
    let mut rest = Some(line);
    while let Some(text) = rest {
        // `="0012"` is how a spreadsheet is made to keep leading zeros.
        let opened = text.trim_start_matches([' ', '=']).strip_prefix('"');
        let quoted_length = match opened {
            Some(inner) => text.len() - inner.len() + closing_quote(inner)?,
            None => 0,
        };
        let end = text[quoted_length..].find(delimiter).map(|at| at + quoted_length);
        let field = text[..end.unwrap_or(text.len())].trim();
        let inner = field.trim_start_matches('=').strip_prefix('"').and_then(|field| field.strip_suffix('"'));
        fields.push(inner.map_or(field, str::trim));
        rest = end.map(|end| &text[end + 1..]);
    }
    Some(fields)
}

fn closing_quote(text: &str) -> Option<usize> {
    let mut from = 0;
    loop {
        let at = from + text[from..].find('"')?;
        if !text[at + 1..].starts_with('"') {
            return Some(at);
        }
        from = at + 2;
    }
}

/// The columns that a header names.
pub(super) struct Table {
    delimiter: char,
    names: Vec<String>,
    puzzle: usize,
    solution: Option<usize>,
    rules: Vec<usize>,
}

impl Table {
    pub(super) fn from_header(line: &str) -> Option<Self> {
        DELIMITERS.into_iter().find_map(|delimiter| {
            let names = split_fields(line, delimiter).filter(|names| names.len() > 1)?;
            let meanings = names.iter().map(|name| meaning(name)).collect_vec();
            let rank = |(at, meaning): (usize, &Meaning)| match meaning {
                Meaning::Puzzle { rank } => Some((*rank, at)),
                _ => None,
            };
            // A row of data may hold the word "sudoku", but a header holds no grid.
            let has_grid =
                names.iter().any(|name| name.matches(|c: char| c.is_ascii_digit() || c == '.').count() > 12);
            Some(Self {
                delimiter,
                puzzle: meanings.iter().enumerate().filter_map(rank).min().filter(|_| !has_grid)?.1,
                solution: meanings.iter().position(|meaning| *meaning == Meaning::Solution),
                rules: meanings
                    .iter()
                    .positions(|meaning| matches!(meaning, Meaning::Rule(_) | Meaning::Variant))
                    .collect(),
                names: names.into_iter().map(str::to_owned).collect(),
            })
        })
    }

    /// The line's fields. `None` if a quote is still open, so that the row goes on in the next line.
    pub(super) fn split<'a>(&self, line: &'a str) -> Option<Vec<&'a str>> {
        split_fields(line, self.delimiter)
    }

    pub(super) fn read(&self, fields: &[&str], context: &Context) -> Parsed<Found> {
        let field = |at: usize| fields.get(at).copied().unwrap_or_default();
        for &at in &self.rules {
            refuse_rule(&self.names[at], field(at), context)?;
        }
        let in_column = |fault: &str| format!("column {}: {fault}", quote(&self.names[self.puzzle]));
        let puzzle = match fields.get(self.puzzle) {
            None => Err(format!("the row has only {}", counted(fields.len(), "field"))),
            Some(text) => read_field(text, context),
        }
        .map_err(|fault| in_column(&fault))?;
        let solution =
            self.solution.map(|at| read_solution(&self.names[at], field(at), context)).transpose()?;
        Ok((puzzle, solution.flatten()))
    }
}

/// Reads text that must be one grid, as a CSV field or a JSON string is.
pub(super) fn read_field(text: &str, context: &Context) -> Parsed<Cells> {
    // An apostrophe makes a spreadsheet keep a field as text.
    let trimmed = text.trim().trim_start_matches('\'');
    if trimmed.is_empty() {
        Err("the grid is missing".to_owned())
    } else if !trimmed.contains([' ', '\t', '\n', ',', ';', '|', '/']) {
        let is_word = trimmed.len() < 14 && !trimmed.parse::<f64>().is_ok_and(f64::is_finite);
        read_string(trimmed, context)
            .map_err(|fault| if is_word { format!("{} is not a grid", quote(trimmed)) } else { fault })
    } else if let Some((_, cells)) = read_whole(text, context) {
        cells
    } else {
        super::read_rows(text, context).map_err(|error| error.message().to_owned())
    }
}

/// Reads the field of a claimed solution. It may be empty, and under `solutions` it may be a count or a list.
pub(super) fn read_solution(name: &str, text: &str, context: &Context) -> Parsed<Option<Cells>> {
    let is_plural = name.trim().ends_with(['s', 'S']);
    let is_count = is_plural && text.len() < 16 && text.trim_end_matches('+').parse::<u64>().is_ok();
    if matches!(text, "" | "-") || is_count {
        return Ok(None);
    }
    let listed = || text.split([' ', ';', '|', ',']).filter(|part| !part.is_empty());
    read_field(text, context)
        .or_else(|fault| {
            let all: Option<Vec<Cells>> = listed().map(|part| read_string(part, context).ok()).collect();
            all.and_then(|all| all.into_iter().next()).filter(|_| is_plural).ok_or(fault)
        })
        .map(Some)
        .map_err(in_solution)
}
