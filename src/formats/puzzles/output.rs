//! Queues what has been read, and decides whether a line of text is a title or a fault.

use std::collections::VecDeque;

use super::Record;
use super::context::quote;
use super::lookalike::Lookalikes;
use super::solution_label::{Label, Verdict};
use crate::formats::ReadError;
use crate::formats::parsing::Parsed;

type Item = Result<Record, ReadError>;

#[derive(Default)]
pub(super) struct Output {
    ready: VecDeque<Item>,
    /// The newest puzzle is kept back, since its solution or a remark on it may follow.
    is_holding: bool,
    /// The newest puzzle, if it had to be let go before anything followed it.
    released: Option<Record>,
    pub(super) lookalikes: Lookalikes,
    /// Whether anything, a puzzle or an error, has been queued.
    has_items: bool,
    /// Whether more than one has.
    has_several: bool,
    /// Some puzzle was followed by its labelled solution.
    has_solutions: bool,
    /// The last item was a puzzle on one line, and no empty line has come since.
    is_in_list: bool,
    /// A title has come since the last item.
    has_title: bool,
    /// Some puzzle came without a title.
    has_untitled: bool,
    /// The side of the last puzzle that was on one line.
    side: Option<usize>,
    /// The next grid is called a solution.
    pub(super) label: Option<Label>,
    /// Notes on text, each for the first puzzle from its line on.
    notes: Vec<(usize, String)>,
}

impl Output {
    pub(super) fn pop(&mut self) -> Option<Item> {
        if self.ready.len() > usize::from(self.is_holding) { self.ready.pop_front() } else { None }
    }

    /// Lets the newest puzzle go, so that a slow pipe gets its answers one by one.
    ///
    /// That is done only once the input has shown that no solution follows its puzzles.
    pub(super) fn release(&mut self) -> Option<Item> {
        if !self.has_several || self.has_solutions || self.label.is_some() || self.lookalikes.are_waiting() {
            return None;
        }
        self.stop_holding();
        let item = self.ready.pop_front()?;
        self.released = item.clone().ok();
        Some(item)
    }

    /// Lets everything go at the end of the input.
    pub(super) fn finish(&mut self) {
        self.settle_lookalikes(None);
        self.stop_holding();
    }

    /// Text with no puzzle after it is about the puzzle before it.
    fn stop_holding(&mut self) {
        if let Some(record) = self.ready.iter_mut().flatten().next_back() {
            self.notes.drain(..).for_each(|(_, note)| record.add_note(note));
        }
        self.is_holding = false;
    }

    pub(super) fn has_items(&self) -> bool {
        self.has_items
    }

    /// The newest item, if it is still queued and is a puzzle.
    pub(super) fn last_record(&mut self) -> Option<&mut Record> {
        self.ready.back_mut()?.as_mut().ok()
    }

    pub(super) fn add_note(&mut self, line: usize, note: String) {
        if self.notes.iter().all(|(_, own)| *own != note) {
            self.notes.push((line, note));
        }
    }

    #[inline]
    pub(super) fn push(&mut self, item: Item) {
        self.has_untitled |= !self.has_title;
        (self.has_title, self.is_in_list) = (false, false);
        let side = item.as_ref().ok().map(side_of);
        if self.lookalikes.are_waiting() {
            self.settle_lookalikes(side);
        }
        self.lookalikes.side_before = side.or(self.lookalikes.side_before);
        let item = match (self.label.take(), item) {
            (Some(label), Ok(record)) => self.take_solution(label, record),
            (_, item) => Some(item),
        };
        if let Some(item) = item {
            self.enqueue(item);
        }
    }

    #[inline]
    fn enqueue(&mut self, mut item: Item) {
        if let Ok(record) = &mut item
            && !self.notes.is_empty()
        {
            let start = record.line;
            self.notes.extract_if(.., |(line, _)| *line <= start).for_each(|(_, note)| record.add_note(note));
        }
        self.has_several = self.has_items;
        (self.has_items, self.is_holding, self.released) = (true, item.is_ok(), None);
        self.ready.push_back(item);
    }

    /// Gives a labelled grid to the puzzle before it. Returns what is left to queue.
    fn take_solution(&mut self, label: Label, mut grid: Record) -> Option<Item> {
        let mut released = self.released.take();
        let has_items = self.has_items;
        let mut puzzle = released.as_mut().or(self.last_record());
        match label.judge(&grid, puzzle.as_deref()) {
            Verdict::Claim(solution) => {
                puzzle.as_mut()?.claimed_solution = Some(solution);
                self.has_solutions = true;
                // A puzzle that has gone already comes once more, so that the claim is still checked.
                return released.map(Ok);
            }
            Verdict::Fault(fault) => return Some(Err(ReadError::at(grid.line, fault))),
            Verdict::Unattached if has_items => grid.add_note(
                "a solution that does not directly follow its puzzle is read as a puzzle, and not compared"
                    .to_owned(),
            ),
            Verdict::Unattached | Verdict::Puzzle => {}
        }
        Some(Ok(grid))
    }

    fn settle_lookalikes(&mut self, next_side: Option<usize>) {
        for (line, settled) in self.lookalikes.settle(next_side) {
            match settled {
                Some(item) => self.enqueue(item.map_err(|fault| ReadError::at(line, fault))),
                None => {
                    self.add_note(0, "a line of dots beside a larger grid is read as decoration".to_owned())
                }
            }
        }
    }

    /// Queues a puzzle that is on one line.
    pub(super) fn push_line(&mut self, line: usize, mut item: Parsed<Record>) {
        if let Ok(record) = &mut item {
            if self.lookalikes.keep_back(record) {
                return;
            }
            let side = side_of(record);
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
        self.label = Label::of(text.as_bytes());
        // An odd quote ends a field that began on the puzzle's line.
        let is_meant = text.trim_end().ends_with(':')
            || text.matches('"').count() == 1
            || self.label == Some(Label::Plain);
        if self.is_in_list && self.has_untitled && !is_meant {
            let fault = format!("{} is not a puzzle; if it is a remark, start it with #", quote(text.trim()));
            self.push_line(line, Err(fault));
        } else {
            self.has_title = true;
        }
    }
}

fn side_of(record: &Record) -> usize {
    record.puzzle.geometry().side()
}
