//! Sorts the lines of a text file, and hands each to the reader for its form.

mod documents;
mod sections;

use std::collections::VecDeque;
use std::sync::Arc;

use itertools::Itertools;

use super::comments::{is_comment, is_numbered};
use super::landmark::Landmark;
use super::leftovers::rest_of_line;
use super::prose::{is_code, is_statement};
use super::queue::Queue;
use crate::formats::puzzles::cells::{Cells, Context};
use crate::formats::puzzles::fields::{Draft, Label, Mention};
use crate::formats::puzzles::forms::{
    OpenRow, Rows, Table, cells_in, read_hodoku_line, read_link, read_plain_line,
};
use crate::formats::puzzles::grid::{
    DELIMITERS, Found, Gap, Kind, Lifted, Lists, Piece, Pieces, Shape, find_in_line, find_spread_out,
    line_words, read_stray, read_whole, remark, shape, without_markup,
};
use crate::formats::puzzles::{AtLine, Reading};
use crate::formats::text::clean::clean_grid;
use crate::message::Message;
use crate::trusted::limits::MAX_SIDE;

/// Twice what a row takes that has every pencil mark of the largest grid.
const MOST_ROW_BYTES: usize = 2 * MAX_SIDE * MAX_SIDE;

#[derive(Default)]
pub(super) struct Sorter {
    pub(super) context: Arc<Context>,
    pub(super) queue: Queue,
    rows: Rows,
    lists: Lists,
    table: Option<Arc<Table>>,
    pub(super) landmarks: VecDeque<Landmark>,
    open_row: Option<OpenRow>,
    is_in_progress_section: bool,
    has_puzzle_in_comment: bool,
    has_text: bool,
}

impl Sorter {
    pub(super) fn new(context: Context) -> Self {
        Self { context: Arc::new(context), ..Self::default() }
    }

    /// The hot path of a large collection. False if the line needs [`Self::read`].
    pub(super) fn read_plain(&mut self, number: usize, line: &[u8]) -> bool {
        let is_idle = self.rows.run.is_empty()
            && self.lists.is_idle()
            && self.table.is_none()
            && !self.rows.has_game()
            && !self.is_in_progress_section;
        let Some(draft) = is_idle.then(|| read_plain_line(line, &self.context)).flatten() else {
            return false;
        };
        self.queue.push_line(number, draft);
        true
    }

    /// The newest puzzle, for when the input pauses, unless lines that may bear on it are waiting.
    pub(super) fn release(&mut self) -> Option<AtLine<Draft>> {
        (self.rows.run.is_empty()
            && self.lists.is_idle()
            && !self.queue.has_code
            && !self.context.options.ignores_pauses)
            .then(|| self.queue.release())?
    }

    pub(super) fn read(&mut self, number: usize, line: &str) {
        let line = clean_grid(line, |symbol| self.context.has_symbol(symbol));
        let text = line.trim();
        if self.read_table_row(number, &line) || self.read_progress(number, text) {
            return;
        }
        // A plain row, of which a large file has many, can be none of the forms below.
        let is_plain = text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b' ' | b',' | b'|'));
        if is_plain && self.lists.is_idle() && !text.ends_with("|.") {
            return self.read_grid_text(number, &line);
        }
        if let Some(label) = Label::of(text.as_bytes()) {
            self.flush();
            self.queue.label = Some(label);
        }
        let is_numbered_puzzle = || is_numbered(text) && find_in_line(text, &self.context).is_some();
        // A column of serial numbers is often headed `#`.
        let is_header = || {
            text.strip_prefix('#').is_some_and(|rest| rest.starts_with(DELIMITERS))
                && Table::from_header(text, &self.context).is_some()
        };
        if is_comment(text) && !is_numbered_puzzle() && !is_header() {
            return self.read_comment(number, text);
        }
        if let Some(draft) = read_link(text, &self.context) {
            self.flush();
            return self.queue.push_line(number, draft);
        }
        // The columns of a header are checked row by row.
        if let Some(mention) = Mention::in_text(text.as_bytes(), &self.context)
            .filter(|_| Table::from_header(text, &self.context).is_none())
        {
            self.queue.add_mention(number, mention);
        }
        if let Some(cells) = read_hodoku_line(text, &self.context) {
            self.flush();
            // Its candidates have three digits each, and its grid is the first long word.
            let words = line_words(text, &self.context).skip_while(|word| word.len() < 81).skip(1);
            let rest = words.filter(|word| word.len() > 3).join(" ");
            self.queue.leftovers.add(number, &rest, &self.context);
            return self.push_found(number, cells.map(|cells| (cells, None)).map_err(Message::from));
        }
        self.queue.has_code |= is_code(text);
        let line = without_markup(&line);
        if !self.read_lists(number, &line) {
            self.read_grid_text(number, &line);
        }
    }

    /// True if the line is one of lists or strings of cells, as a program has them.
    fn read_lists(&mut self, number: usize, line: &str) -> bool {
        let rest = self.lists.add_line(number, line, &self.context);
        if let Some(rest) = &rest {
            self.flush_rows();
            self.queue.leftovers.add(number, rest, &self.context);
        }
        self.push_lifted();
        rest.is_some()
    }

    fn push_lifted(&mut self) {
        for (line, lifted) in self.lists.take() {
            match lifted {
                Lifted::Grid(cells) => {
                    self.queue.push(line, cells.and_then(|cells| Draft::new(cells, None, &self.context)))
                }
                Lifted::Places(text) => self.queue.leftovers.report(line, &text),
            }
        }
    }

    /// Takes a line that is none of the special forms: a puzzle, a row, a border, a header or a title.
    fn read_grid_text(&mut self, number: usize, line: &str) {
        let text = line.trim();
        let (count, longest) = line_words(text, &self.context)
            .fold((0, 0), |(count, longest), field| (count + 1, longest.max(field.chars().count())));
        let found = match find_in_line(text, &self.context) {
            Some(found) if longest > MAX_SIDE => return self.push_line(number, text, found),
            // A program has long numbers of its own.
            Some(Err(_)) if longest < 32 && is_code(text) => {
                return self.queue.leftovers.report(number, text);
            }
            found => found,
        };
        if let Some(Ok((cells, None))) = &found {
            self.queue.lookalikes.forget_before(self.rows.run.first_line().unwrap_or(number));
            self.queue.lookalikes.inspect(number, text, cells);
        }
        // A short string alone on its line may be a row of a larger grid.
        let may_be_row = |row: &str, found: &Reading<Found>| {
            found.is_err() || count == 1 || line_words(row, &self.context).count() == 1
        };
        let is_program = self.queue.has_code && (is_code(text) || is_statement(text));
        let shape = if is_program { Shape::Title } else { shape(line, &self.context) };
        if found.is_none()
            && text.len() >= 81
            && let Some(found @ Ok(_)) = find_spread_out(text, &self.context)
            && read_whole(text, &self.context).is_none_or(|(_, cells)| cells.is_err())
        {
            return self.push_line(number, text, found);
        }
        let is_taken = match (&shape, &found) {
            (Shape::Row(_, row), Some(found)) => may_be_row(row, found),
            (shape, found) => found.is_none() && !matches!(shape, Shape::Title),
        };
        if is_taken && text.bytes().any(|byte| byte >= b'A') {
            self.queue.leftovers.add(number, remark(line), &self.context);
        }
        match (shape, found) {
            (Shape::Row(_, row), Some(_)) if is_taken => self.add_row(number, Kind::Row, row),
            (_, Some(found)) => self.push_line(number, text, found),
            (Shape::Empty, None) => {
                self.rows.run.add_gap(Gap::Space);
                self.queue.end_list();
            }
            (Shape::Border, None) => self.rows.add_border(text),
            (_, None)
                if !(is_program && (is_code(text) || line.starts_with([' ', '\t'])))
                    && let Some(table) = Table::from_header(line, &self.context) =>
            {
                self.flush();
                let table = Arc::clone(self.table.insert(Arc::new(table)));
                self.landmarks.extend(
                    self.context
                        .options
                        .wants_originals()
                        .then_some(Landmark::Header { line: number, table }),
                );
            }
            (Shape::Title, None) if let Some(found) = find_spread_out(text, &self.context) => {
                self.push_line(number, text, found);
            }
            (Shape::Title, None) => self.push_text(number, text),
            (Shape::Row(Kind::RowOrTitle, row), None)
                if read_whole(&row, &self.context).is_some_and(|(_, cells)| cells.is_ok())
                    || find_spread_out(&row, &self.context).is_some() =>
            {
                self.add_row(number, Kind::Row, row);
            }
            (Shape::Row(kind, row), None) => self.add_row(number, kind, row),
        }
    }

    fn push_text(&mut self, number: usize, text: &str) {
        self.flush();
        self.has_text = true;
        self.queue.push_text(number, text, &self.context);
    }

    /// Queues the puzzle that was found in a line, and accounts for the rest of the line.
    fn push_line(&mut self, number: usize, text: &str, found: Reading<Found>) {
        self.flush();
        if let Ok(found) = &found {
            self.queue.leftovers.add(number, &rest_of_line(text, found, &self.context), &self.context);
        }
        self.push_found(number, found);
    }

    fn read_comment(&mut self, number: usize, text: &str) {
        self.has_text = true;
        self.rows.run.add_gap(Gap::Space);
        if let Some(mention) = Mention::in_text(text.as_bytes(), &self.context) {
            self.queue.add_mention(number, mention);
        }
        let is_puzzle = |(cells, _): Found| cells.givens().next().is_some() && !cells.is_full();
        let body = text.trim_start_matches(['#', '/']);
        if !self.has_puzzle_in_comment
            && (find_in_line(body, &self.context).or_else(|| find_spread_out(body, &self.context)))
                .is_some_and(|found| found.map_or(cells_in(body) >= 81, is_puzzle))
        {
            self.has_puzzle_in_comment = true;
            let note =
                text!("line {number} is a comment, so its puzzle is not read, nor any in a later comment");
            self.queue.add_note(number, note);
        }
    }

    fn add_row(&mut self, number: usize, kind: Kind, row: String) {
        if row.len() > MOST_ROW_BYTES && !matches!(kind, Kind::RowOrLine(_)) {
            return self.push_found(number, read_stray(&row, &self.context));
        }
        self.rows.run.add_row(number, kind, row);
        if self.rows.run.is_full() {
            let pieces = self.rows.run.read(true, &self.context);
            self.push_pieces(pieces);
        }
    }

    /// Queues everything that was waiting for more lines.
    pub(super) fn flush(&mut self) {
        while let Some(row) = self.open_row.take() {
            self.abandon(row);
        }
        self.lists.close(&self.context);
        self.push_lifted();
        self.flush_rows();
    }

    fn flush_rows(&mut self) {
        let pieces = self.rows.take(&self.context);
        self.push_pieces(pieces);
    }

    fn push_pieces(&mut self, pieces: Pieces) {
        let draft = |cells: Reading<Cells>, solution| Draft::new(cells?, solution, &self.context);
        for (line, piece) in pieces {
            match piece {
                Piece::Grid(cells) => self.queue.push(line, draft(cells, None)),
                Piece::Line(cells, solution) => self.queue.push_line(line, draft(cells, solution)),
                Piece::Title(text) => self.queue.push_text(line, &text, &self.context),
            }
        }
    }

    fn push_found(&mut self, line: usize, found: Reading<Found>) {
        self.flush();
        let draft = found.and_then(|(puzzle, solution)| Draft::new(puzzle, solution, &self.context));
        self.queue.push_line(line, draft);
    }
}
