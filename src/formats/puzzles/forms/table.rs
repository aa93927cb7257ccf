//! Reads CSV and the like, where a header names the puzzle's column.

use itertools::Itertools;

use super::leftovers::{Leftovers, Shape};
use super::sentence::read_sentence;
use crate::formats::parsing::quote;
use crate::formats::plural;
use crate::formats::puzzles::Reading;
use crate::formats::puzzles::cells::{Cells, Context, cell_name, in_field};
use crate::formats::puzzles::fields::{
    Beside, Companion, Declarations, Draft, Meaning, are_our_own, is_count, is_understood, meaning,
    read_solution, reconcile,
};
use crate::formats::puzzles::grid::{
    DELIMITERS, are_labels, find_in_line, read_grid, resembles_grid, split_fields,
};
use crate::message::{Setting, message};
use crate::trusted::limits::MAX_LINE_BYTES;

/// The cells of a 9x9 grid, which a table may give a column each.
const CELL_COLUMNS: usize = 81;

/// The columns that a header names.
pub(crate) struct Table {
    delimiter: char,
    /// Where each run of columns for single cells starts. A run counts as one column below.
    cell_runs: Vec<usize>,
    /// The fields of the header.
    width: usize,
    columns: Vec<(String, Meaning)>,
    /// The columns that may hold the puzzle, the likeliest first.
    puzzles: Vec<usize>,
    solution: Option<usize>,
    /// The user has named a column that is not there.
    lacks_field: bool,
}

impl Table {
    pub(crate) fn from_header(line: &str, context: &Context) -> Option<Self> {
        let field = context.options.field.as_deref();
        let is_field =
            |name: &str| field.is_some_and(|field| name.trim_matches(['*', '`']).eq_ignore_ascii_case(field));
        DELIMITERS.into_iter().find_map(|delimiter| {
            let fields = split_fields(line, delimiter).filter(|names| {
                names.len() > 1 || (delimiter == '|' && names.iter().any(|name| is_field(name)))
            })?;
            // A row of data may hold the word "sudoku", but a header holds no grid.
            let is_grid = |name: &&str| name.matches(|c: char| c.is_ascii_digit() || c == '.').count() > 12;
            let cell_runs = cell_runs(&fields);
            let has_words =
                fields.iter().any(|name| is_field(name) || name.matches(char::is_alphabetic).count() > 3);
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
            let named = columns.iter().position(|(name, _)| is_field(name));
            let puzzles = match named {
                Some(at) => vec![at],
                None => columns.iter().enumerate().filter_map(rank).sorted().map(|(_, at)| at).collect(),
            };
            let solution = (columns.iter().positions(|(_, meaning)| *meaning == Meaning::Solution))
                .find(|&at| Some(at) != named);
            let lacks_field = field.is_some() && named.is_none();
            let width = fields.len();
            (!puzzles.is_empty()).then_some(Self {
                delimiter,
                cell_runs,
                width,
                columns,
                puzzles,
                solution,
                lacks_field,
            })
        })
    }

    /// The line's fields. `None` if a quote is still open, so that the row goes on in the next line.
    pub(crate) fn split<'a>(&self, line: &'a str) -> Option<Vec<&'a str>> {
        split_fields(line, self.delimiter)
    }

    /// The puzzle's column in this row. One named `clues` or `puzzle` may hold a number instead.
    fn puzzle_column(&self, fields: &[&str]) -> usize {
        let is_grid = |at: &&usize| fields.get(**at).is_none_or(|field| !is_count(field));
        self.puzzles.iter().find_or_first(is_grid).copied().unwrap_or(0)
    }

    /// Whether a line that starts like a comment is a row, named `# 1` or the like.
    pub(crate) fn has_name_before_grid(&self, fields: &[&str], context: &Context) -> bool {
        let at = self.cell_runs.first().copied().unwrap_or_else(|| self.puzzle_column(fields));
        let holds_grid = |field: &&str| {
            !self.cell_runs.is_empty() || resembles_grid(field, context) || read_grid(field, context).is_ok()
        };
        at > 0
            && (self.cell_runs.is_empty() || fields.len() == self.width)
            && fields.get(at).is_some_and(holds_grid)
    }

    pub(crate) fn read(&self, fields: &[&str], context: &Context) -> Reading<Draft> {
        if self.cell_runs.is_empty() {
            return self.read_columns(fields, context);
        }
        if fields.len() != self.width {
            return Err(text!(
                "the row has {}, but the header has {}",
                plural(fields.len(), "field"),
                self.width
            ));
        }
        let grids = self.cell_runs.iter().map(|&at| fields[at..at + CELL_COLUMNS].join(",")).collect_vec();
        self.read_columns(&merge_runs(fields, &self.cell_runs, &grids), context)
    }

    fn read_columns(&self, fields: &[&str], context: &Context) -> Reading<Draft> {
        let own = self.puzzle_column(fields);
        let own_name = &self.columns[own].0;
        if let Some(field) = context.options.field.as_ref().filter(|_| self.lacks_field) {
            let names = self.columns.iter().take(8).map(|(name, _)| quote(name)).join(", ");
            return Err(message![Setting::Field.to(field), format!(" names none of the columns [{names}]")]);
        }
        // A row may have more fields than the header has names.
        let nameless = ("a field past the last column".to_owned(), Meaning::Other);
        let others = || {
            let named = self.columns.iter().chain(std::iter::repeat(&nameless)).zip(fields).enumerate();
            named.filter(|(at, _)| *at != own && Some(*at) != self.solution).map(|(_, column)| column)
        };
        let mut declarations = Declarations::default();
        for ((name, meaning), field) in others() {
            declarations.add(name, *meaning, field, context)?;
        }
        let (puzzle, has_others) = self
            .read_puzzle(own, fields, context)
            .map_err(|fault| message!["column ", in_field(own_name)(fault)])?;
        let claim =
            |at: usize| read_solution(&self.columns[at].0, bare(fields.get(at).unwrap_or(&"")), context);
        let (solution, has_more) = self.solution.map(claim).transpose()?.unwrap_or_default();
        let mut draft = Draft::new(puzzle, solution, context)?;
        for at in has_others.then_some(own).into_iter().chain(self.solution.filter(|_| has_more)) {
            draft.leave_unread(None, &format!("{}: {}", self.columns[at].0, fields[at]));
        }
        let (mut companions, mut rest) = (Vec::new(), Vec::new());
        for ((name, _), &text) in others() {
            match Companion::from_text(bare(text), draft.side(), context) {
                Some(companion) => companions.push(Beside { name, text, companion }),
                None => rest.push((name, text)),
            }
        }
        reconcile(&mut draft, own_name, companions, context)?;
        let leftovers = Leftovers::new(draft.side(), draft.is_full(), own_name, context);
        for (name, text) in rest {
            // A quoted field still has its own quotes doubled.
            let shape = match text.contains('"') {
                true => leftovers.of_text(&text.replace("\"\"", "\"")),
                false => leftovers.of_text(text),
            };
            if shape != Shape::Plain
                && !is_understood(name)
                && !are_our_own(self.columns.iter().map(|it| &*it.0))
            {
                leftovers.account(name, text, shape)?.inspect(|text| draft.leave_unread(None, text));
            }
        }
        declarations.apply_to(&mut draft, context)?;
        Ok(draft)
    }

    /// The puzzle of a row, and whether its field holds other grids too.
    fn read_puzzle(&self, own: usize, fields: &[&str], context: &Context) -> Reading<(Cells, bool)> {
        let text =
            bare(fields.get(own).ok_or_else(|| text!("the row has only {}", plural(fields.len(), "field")))?);
        if context.options.field.is_some()
            && let Some(found) = read_sentence(text, context)
        {
            return found;
        }
        read_grid(text, context).map(|cells| (cells, false)).map_err(|fault| {
            let has_puzzle = |text: &&&str| {
                read_sentence(text, context)
                    .is_some_and(|found| found.is_ok_and(|(cells, _)| !cells.is_full()))
            };
            match self.columns.iter().zip(fields).find(|(_, text)| has_puzzle(text)) {
                Some(((name, _), _)) => {
                    message![fault, "; ", Setting::Field.to(name), " reads the grid that is there"]
                }
                None => fault,
            }
        })
    }
}

/// A field of a Markdown table may be set as code.
fn bare(field: &str) -> &str {
    field.trim_matches('`')
}

/// Whether the fields are the rule under the header of a Markdown table.
pub(crate) fn is_ruled_off(fields: &[&str]) -> bool {
    fields.iter().all(|field| field.len() < 200 && field.trim_matches(':').bytes().all(|byte| byte == b'-'))
        && fields.iter().filter(|field| field.contains('-')).count()
            > usize::from(fields.first() != Some(&""))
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

/// A quote that is open for longer than this is taken for a stray one.
const MOST_LINES: usize = 256;

/// A row with a quote still open.
pub(crate) struct OpenRow {
    /// The line on which the row began.
    pub(crate) start: usize,
    text: String,
    line_count: usize,
}

#[expect(clippy::large_enum_variant, reason = "it is returned and taken apart at once")]
pub(crate) enum Progress {
    Open,
    Closed(Reading<Draft>),
    /// The quote opened no field, so the lines after it are rows of their own.
    Stray,
}

impl OpenRow {
    pub(crate) fn new(start: usize, line: &str) -> Self {
        Self { start, text: line.to_owned(), line_count: 1 }
    }

    /// Each line but the first, with its number.
    pub(crate) fn later_lines(&self) -> impl Iterator<Item = (usize, &str)> {
        (self.start..).zip(self.text.split('\n')).skip(1)
    }

    pub(crate) fn add(&mut self, line: &str, table: &Table, context: &Context) -> Progress {
        self.text.extend(["\n", line]);
        self.line_count += 1;
        let Some(fields) = line.contains('"').then(|| table.split(&self.text)).flatten() else {
            let has_room = self.line_count < MOST_LINES && self.text.len() < MAX_LINE_BYTES;
            return if has_room { Progress::Open } else { Progress::Stray };
        };
        let spanning = || fields.iter().filter(|field| field.contains('\n'));
        // Inside a field quotes come in pairs, so a lone one was meant to open a field of a later row.
        if spanning().any(|field| field.replace("\"\"", "").contains('"')) {
            return Progress::Stray;
        }
        let mut draft = table.read(&fields, context);
        // Two stray quotes look like one field.
        let holds_puzzle =
            |line: &str| line.len() > 80 && find_in_line(line, context).is_some_and(|found| found.is_ok());
        if let Ok(draft) = &mut draft
            && spanning().flat_map(|field| field.lines()).any(holds_puzzle)
        {
            draft.add_note("a puzzle inside a quoted field of several lines is not read");
        }
        Progress::Closed(draft)
    }
}
