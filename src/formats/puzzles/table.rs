//! Reads CSV and the like, where a header names the puzzle's column.

use itertools::Itertools;

use super::Record;
use super::cell_string::read_string;
use super::companions::{Companion, reconcile};
use super::context::{Cells, Context, cell_name, quote};
use super::declarations::Declarations;
use super::names::{Meaning, meaning};
use super::one_line::{in_solution, resembles_grid};
use super::row::{DELIMITERS, are_labels};
use super::run::read_whole;
use crate::formats::parsing::Parsed;
use crate::formats::plural;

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

/// The cells of a 9x9 grid, which a table may give a column each.
const CELL_COLUMNS: usize = 81;

/// The columns that a header names.
pub(super) struct Table {
    delimiter: char,
    /// Where each run of columns for single cells starts. A run counts as one column below.
    cell_runs: Vec<usize>,
    /// The fields of the header.
    width: usize,
    columns: Vec<(String, Meaning)>,
    /// The columns that may hold the puzzle, the likeliest first.
    puzzles: Vec<usize>,
    solution: Option<usize>,
}

impl Table {
    pub(super) fn from_header(line: &str) -> Option<Self> {
        DELIMITERS.into_iter().find_map(|delimiter| {
            let fields = split_fields(line, delimiter).filter(|names| names.len() > 1)?;
            // A row of data may hold the word "sudoku", but a header holds no grid.
            let is_grid = |name: &&str| name.matches(|c: char| c.is_ascii_digit() || c == '.').count() > 12;
            let cell_runs = cell_runs(&fields);
            let has_words = fields.iter().any(|name| name.matches(char::is_alphabetic).count() > 3);
            if fields.iter().any(is_grid) || (!has_words && cell_runs.is_empty()) {
                return None;
            }
            let run_names = ["puzzle", "solution"].map(str::to_owned);
            let names = merge_runs(&fields, &cell_runs, &run_names);
            let columns = names.into_iter().map(|name| (name.to_owned(), meaning(name))).collect_vec();
            let rank = |(at, (_, meaning)): (usize, &(String, Meaning))| match meaning {
                Meaning::Puzzle { rank } => Some((*rank, at)),
                _ => None,
            };
            let puzzles =
                columns.iter().enumerate().filter_map(rank).sorted().map(|(_, at)| at).collect_vec();
            let solution = columns.iter().position(|(_, meaning)| *meaning == Meaning::Solution);
            let width = fields.len();
            (!puzzles.is_empty()).then_some(Self { delimiter, cell_runs, width, columns, puzzles, solution })
        })
    }

    /// The line's fields. `None` if a quote is still open, so that the row goes on in the next line.
    pub(super) fn split<'a>(&self, line: &'a str) -> Option<Vec<&'a str>> {
        split_fields(line, self.delimiter)
    }

    /// The puzzle's column in this row. One named `clues` or `puzzle` may hold a number instead.
    fn puzzle_column(&self, fields: &[&str]) -> usize {
        let is_grid = |at: &&usize| fields.get(**at).is_none_or(|field| !is_count(field));
        self.puzzles.iter().find_or_first(is_grid).copied().unwrap_or(0)
    }

    /// Whether a line that starts like a comment is a row, named `# 1` or the like.
    pub(super) fn has_name_before_grid(&self, fields: &[&str], context: &Context) -> bool {
        let at = self.cell_runs.first().copied().unwrap_or_else(|| self.puzzle_column(fields));
        let holds_grid = |field: &&str| {
            !self.cell_runs.is_empty() || resembles_grid(field, context) || read_field(field, context).is_ok()
        };
        at > 0
            && (self.cell_runs.is_empty() || fields.len() == self.width)
            && fields.get(at).is_some_and(holds_grid)
    }

    pub(super) fn read(&self, line: usize, fields: &[&str], context: &Context) -> Parsed<Record> {
        if self.cell_runs.is_empty() {
            return self.read_columns(line, fields, context);
        }
        if fields.len() != self.width {
            return Err(format!(
                "the row has {}, but the header has {}",
                plural(fields.len(), "field"),
                self.width
            ));
        }
        let grids = self.cell_runs.iter().map(|&at| fields[at..at + CELL_COLUMNS].join(",")).collect_vec();
        self.read_columns(line, &merge_runs(fields, &self.cell_runs, &grids), context)
    }

    fn read_columns(&self, line: usize, fields: &[&str], context: &Context) -> Parsed<Record> {
        let own = self.puzzle_column(fields);
        let others = || {
            let named = self.columns.iter().zip(fields).enumerate();
            named.filter(|(at, _)| *at != own && Some(*at) != self.solution).map(|(_, column)| column)
        };
        let mut declarations = Declarations::default();
        for ((name, meaning), field) in others() {
            declarations.add(name, *meaning, field, context)?;
        }
        let own_name = &self.columns[own].0;
        let puzzle = match fields.get(own) {
            None => Err(format!("the row has only {}", plural(fields.len(), "field"))),
            Some(text) => read_field(text, context),
        }
        .map_err(|fault| format!("column {}: {fault}", quote(own_name)))?;
        let claim = |at: usize| read_solution(&self.columns[at].0, fields.get(at).unwrap_or(&""), context);
        let side = puzzle.side;
        let mut record = context.record(line, puzzle, self.solution.map(claim).transpose()?.flatten())?;
        let companions = others().filter_map(|((name, _), field)| {
            Some((name.as_str(), Companion::from_text(field, side, context)?))
        });
        reconcile(&mut record, own_name, companions.collect(), context)?;
        declarations.apply_to(&mut record, context)?;
        Ok(record)
    }
}

/// Where a header names 81 cells in turn, as `c0` to `c80` or `r1c1` to `r9c9`. A second run is the solution.
fn cell_runs(names: &[&str]) -> Vec<usize> {
    let is_run = |run: &[&str]| {
        let numbers = run.iter().map(|name| name.trim_start_matches(|symbol: char| !symbol.is_ascii_digit()));
        let names_cells =
            run.iter().enumerate().all(|(at, name)| name.eq_ignore_ascii_case(&cell_name(at, 9)));
        // The bare numbers 1 to 81 may be a row of a large grid.
        names_cells || (run.first() != Some(&"1") && are_labels(numbers))
    };
    // A longer run is the header of a larger grid.
    let find = |from: usize| {
        let start = from + names.get(from..)?.windows(CELL_COLUMNS).position(is_run)?;
        let goes_on = names.get(start..=start + CELL_COLUMNS).is_some_and(is_run);
        (!goes_on).then_some(start)
    };
    std::iter::successors(find(0), |start| find(start + CELL_COLUMNS)).take(2).collect()
}

/// The fields, with one of `merged` in place of each run of cells.
fn merge_runs<'a>(fields: &[&'a str], runs: &[usize], merged: &'a [String]) -> Vec<&'a str> {
    let mut fields = fields.to_vec();
    for (&start, merged) in runs.iter().zip(merged).rev() {
        fields.splice(start..start + CELL_COLUMNS, [merged.as_str()]);
    }
    fields
}

/// Whether a field is a count or a serial number, which is too short for any grid.
pub(super) fn is_count(field: &str) -> bool {
    field.len() < 10 && field.trim_start_matches('#').parse::<u32>().is_ok()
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
    // Above side 35 a grid has spaces in it, so they separate grids only where nothing else does.
    let first_listed = |separators: &[char]| {
        let parts = text.split(separators).filter(|part| !part.trim().is_empty());
        let all: Option<Vec<Cells>> = parts.map(|part| read_field(part, context).ok()).collect();
        all?.into_iter().next().filter(|_| is_plural)
    };
    read_field(text, context)
        .or_else(|fault| {
            first_listed(&[';', '|']).or_else(|| first_listed(&[' ', ';', '|', ','])).ok_or(fault)
        })
        .map(Some)
        .map_err(in_solution)
}
