//! Queues what has been read, and decides whether a line of text is a title or a fault.

use std::collections::VecDeque;

use super::Record;
use super::context::quote;
use super::names::rule_in_title;
use crate::formats::ReadError;
use crate::formats::parsing::Parsed;

#[derive(Default)]
pub(super) struct Output {
    ready: VecDeque<Result<Record, ReadError>>,
    /// Whether anything, a puzzle or an error, has been queued.
    has_items: bool,
    /// The last item was a puzzle on one line, and no empty line has come since.
    is_in_list: bool,
    /// A title has come since the last item.
    has_title: bool,
    /// Some puzzle came without a title.
    has_untitled: bool,
    /// The side of the last puzzle that was on one line.
    side: Option<usize>,
    /// A note on the titles since the last item.
    title_note: Option<String>,
}

impl Output {
    pub(super) fn pop(&mut self) -> Option<Result<Record, ReadError>> {
        self.ready.pop_front()
    }

    pub(super) fn has_items(&self) -> bool {
        self.has_items
    }

    /// The newest item, if it is still queued and is a puzzle.
    pub(super) fn last_record(&mut self) -> Option<&mut Record> {
        self.ready.back_mut()?.as_mut().ok()
    }

    #[inline]
    pub(super) fn push(&mut self, mut item: Result<Record, ReadError>) {
        if let (Some(note), Ok(record)) = (self.title_note.take(), &mut item) {
            record.notes.push(note);
        }
        self.has_untitled |= !self.has_title;
        (self.has_items, self.has_title, self.is_in_list) = (true, false, false);
        self.ready.push_back(item);
    }

    /// Queues a puzzle that is on one line.
    pub(super) fn push_line(&mut self, line: usize, mut item: Parsed<Record>) {
        if let Ok(record) = &mut item {
            let side = record.puzzle.geometry().side();
            // A line that lost its end can have a smaller puzzle's length by chance.
            if let Some(before) = self.side.replace(side).filter(|&before| before != side) {
                record.notes.push(format!("a {side}x{side} puzzle follows a {before}x{before} one"));
            }
            if self.has_title && self.has_items {
                record.notes.push("lines of text between puzzles are read as titles".to_owned());
            }
        }
        self.push(item.map_err(|fault| ReadError::at(line, fault)));
        self.is_in_list = true;
    }

    pub(super) fn end_list(&mut self) {
        self.is_in_list = false;
    }

    /// Text is a title, unless it interrupts a list whose puzzles have none.
    pub(super) fn push_text(&mut self, line: usize, text: &str) {
        // An odd quote ends a field that began on the puzzle's line.
        let is_meant = text.trim_end().ends_with(':') || text.matches('"').count() == 1;
        if self.is_in_list && self.has_untitled && !is_meant {
            let fault = format!("{} is not a puzzle; if it is a remark, start it with #", quote(text.trim()));
            self.push_line(line, Err(fault));
        } else {
            self.has_title = true;
            // Only a note, since "Killer" is also a name for a hard puzzle.
            if let Some(rule) = text.split(|symbol: char| !symbol.is_alphabetic()).find_map(rule_in_title) {
                let note =
                    format!("the text mentions {rule}, which certoku does not model; only the grid is read");
                match self.last_record() {
                    Some(record) => record.notes.push(note),
                    None => self.title_note = Some(note),
                }
            }
        }
    }
}
