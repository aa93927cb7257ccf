//! Queues what has been read, and decides whether a line of text is a title or a fault.

use std::collections::VecDeque;

use super::leftovers::Leftovers;
use super::lookalike::Lookalikes;
use super::prose::may_replace_puzzle;
use crate::formats::parsing::quote;
use crate::formats::puzzles::cells::Context;
use crate::formats::puzzles::fields::{Draft, Label, LabelledGrid, Mention};
use crate::formats::puzzles::{AtLine, Reading};
use crate::message::{Message, Unread};
use crate::trusted::grid::Grid;
use crate::trusted::kernel::check_solution;

#[derive(Default)]
pub(super) struct Queue {
    ready: VecDeque<AtLine<Draft>>,
    /// The newest puzzle is kept back, since its solution or a remark on it may follow.
    is_holding: bool,
    /// The newest puzzle, if it had to be let go before anything followed it.
    released: Option<(usize, Draft)>,
    pub(super) lookalikes: Lookalikes,
    pub(super) leftovers: Leftovers,
    /// Some line was a program's, so no text is out of place, and a grid needs no label to be a solution.
    pub(super) has_code: bool,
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
    notes: Vec<(usize, Note)>,
}

#[derive(PartialEq)]
enum Note {
    Worded(Message),
    /// Whether it is worth a note depends on the conditions of the puzzle that it is for.
    Mention(Mention),
}

impl Note {
    fn give_to(self, draft: &mut Draft) {
        let note = match self {
            Self::Worded(note) => Some(note),
            Self::Mention(mention) => mention.note(draft.puzzle.geometry().conditions()),
        };
        note.into_iter().for_each(|note| draft.add_note(note));
    }
}

impl Queue {
    pub(super) fn pop(&mut self) -> Option<AtLine<Draft>> {
        if self.ready.len() > usize::from(self.is_holding) { self.ready.pop_front() } else { None }
    }

    /// Lets the newest puzzle go, so that a slow pipe gets its answers one by one.
    ///
    /// That is done only once the input has shown that no solution follows its puzzles.
    pub(super) fn release(&mut self) -> Option<AtLine<Draft>> {
        if !self.has_several || self.has_solutions || self.label.is_some() || self.lookalikes.are_waiting() {
            return None;
        }
        self.stop_holding();
        let (line, item) = self.ready.pop_front()?;
        self.released = item.clone().ok().map(|draft| (line, draft));
        Some((line, item))
    }

    /// Lets everything go at the end of the input.
    pub(super) fn finish(&mut self) {
        self.settle_lookalikes(None);
        self.stop_holding();
        // No puzzle is left to report it with.
        if let Some(Unread { line, text }) = self.leftovers.unread.first().filter(|_| self.has_items) {
            let fault = text!("{} may be a grid or name cells, and is not read", quote(text));
            self.ready.push_back((*line, Err(fault)));
        }
    }

    /// Text with no puzzle after it is about the puzzle before it.
    fn stop_holding(&mut self) {
        if let Some(draft) = self.ready.iter_mut().flat_map(|(_, item)| item).next_back() {
            self.notes.drain(..).for_each(|(_, note)| note.give_to(draft));
            draft.unread.append(&mut self.leftovers.unread);
        }
        self.is_holding = false;
    }

    pub(super) fn has_items(&self) -> bool {
        self.has_items
    }

    /// The newest item, if it is still queued and is a puzzle.
    pub(super) fn last_draft(&mut self) -> Option<&mut Draft> {
        self.ready.back_mut()?.1.as_mut().ok()
    }

    pub(super) fn add_note(&mut self, line: usize, note: Message) {
        self.keep_once(line, Note::Worded(note));
    }

    pub(super) fn add_mention(&mut self, line: usize, mention: Mention) {
        self.keep_once(line, Note::Mention(mention));
    }

    fn keep_once(&mut self, line: usize, note: Note) {
        if self.notes.iter().all(|(_, own)| *own != note) {
            self.notes.push((line, note));
        }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, line: usize, item: Reading<Draft>) {
        self.has_untitled |= !self.has_title;
        (self.has_title, self.is_in_list) = (false, false);
        let side = item.as_ref().ok().map(Draft::side);
        if self.lookalikes.are_waiting() {
            self.settle_lookalikes(side);
        }
        self.lookalikes.side_before = side.or(self.lookalikes.side_before);
        // Taking the item apart costs two copies of it, which a plain collection is spared.
        if self.label.is_none() && !self.has_code {
            return self.enqueue(line, item);
        }
        match (self.label.take(), item) {
            (Some(label), Ok(grid)) => self.push_labelled(line, label, grid),
            (None, Ok(grid)) if self.has_code && grid.is_full() && self.follows_puzzle() => {
                self.push_labelled(line, Label::Worded, grid)
            }
            (_, item) => self.enqueue(line, item),
        }
    }

    fn follows_puzzle(&mut self) -> bool {
        let is_open = |draft: &Draft| !draft.is_full() && draft.solution.is_none();
        self.released.as_ref().is_some_and(|(_, draft)| is_open(draft))
            || self.last_draft().is_some_and(|draft| is_open(draft))
    }

    #[inline(always)]
    fn enqueue(&mut self, start: usize, mut item: Reading<Draft>) {
        if let Ok(draft) = &mut item
            && !(self.notes.is_empty() && self.leftovers.unread.is_empty())
        {
            draft.unread.extend(self.leftovers.unread.extract_if(.., |unread| unread.line <= start));
            self.notes.extract_if(.., |(line, _)| *line <= start).for_each(|(_, note)| note.give_to(draft));
        }
        self.has_several = self.has_items;
        (self.has_items, self.is_holding, self.released) = (true, item.is_ok(), None);
        self.ready.push_back((start, item));
    }

    /// Gives a labelled grid to the puzzle before it, or else queues it.
    fn push_labelled(&mut self, line: usize, label: Label, mut grid: Draft) {
        let mut released = self.released.take();
        let has_items = self.has_items;
        let puzzle = released.as_mut().map(|(_, draft)| draft).or(self.last_draft());
        match (label.judge(&grid, puzzle.as_deref()), puzzle) {
            (LabelledGrid::Claim(solution), Some(puzzle)) => {
                puzzle.solution = Some(solution.clone());
                self.has_solutions = true;
                if let Some(released) = released {
                    self.check_late(line, &solution, released);
                }
            }
            (LabelledGrid::Fault(fault), _) => self.enqueue(line, Err(fault)),
            (LabelledGrid::Unattached, _) if has_items => {
                let note = "a solution that does not directly follow its puzzle is read as a puzzle, and not compared";
                grid.add_note(note);
                self.enqueue(line, Ok(grid));
            }
            _ => self.enqueue(line, Ok(grid)),
        }
    }

    /// A puzzle that has gone is not answered twice, so a solution that comes after it is checked here.
    fn check_late(&mut self, line: usize, solution: &Grid, (start, draft): (usize, Draft)) {
        match check_solution(&draft.puzzle, &[], solution) {
            Ok(()) => self.add_note(line, text!("line {line} came after the puzzle on line {start} was answered, and solves it")),
            Err(fault) => self.ready.push_back((line, Err(text!("this does not solve the puzzle on line {start}, which was answered before it came: {fault}")))),
        }
        self.released = Some((start, draft));
    }

    fn settle_lookalikes(&mut self, next_side: Option<usize>) {
        for (line, settled) in self.lookalikes.settle(next_side) {
            match settled {
                Some(item) => self.enqueue(line, item),
                None => self.add_note(0, "a line of dots beside a larger grid is read as decoration".into()),
            }
        }
    }

    /// Queues a puzzle that is on one line.
    #[inline(always)]
    pub(super) fn push_line(&mut self, line: usize, mut item: Reading<Draft>) {
        if let Ok(draft) = &mut item {
            if self.lookalikes.keep_back(line, draft) {
                return;
            }
            let side = draft.side();
            // A line that lost its end can have a smaller puzzle's length by chance.
            if let Some(before) = self.side.replace(side).filter(|&before| before != side) {
                draft.notes.push(text!("a {side}x{side} puzzle follows a {before}x{before} one"));
            }
            if self.has_title && self.has_items {
                draft.notes.push("lines of text between puzzles are read as titles".into());
            }
        }
        self.push(line, item);
        self.is_in_list = true;
    }

    pub(super) fn end_list(&mut self) {
        self.is_in_list = false;
    }

    /// Text is a title, unless it stands in for a puzzle in a list that has no titles.
    pub(super) fn push_text(&mut self, line: usize, text: &str, context: &Context) {
        let is_unread = self.leftovers.add(line, text, context);
        self.label = Label::of(text.as_bytes());
        // An odd quote ends a field that began on the puzzle's line.
        let is_meant = is_unread
            || self.has_code
            || !may_replace_puzzle(text.trim())
            || text.matches('"').count() == 1
            || self.label == Some(Label::Plain);
        if self.is_in_list && self.has_untitled && !is_meant {
            let fault = text!("{} is not a puzzle; if it is a remark, start it with #", quote(text.trim()));
            self.push_line(line, Err(fault));
        } else {
            self.has_title = true;
        }
    }
}
