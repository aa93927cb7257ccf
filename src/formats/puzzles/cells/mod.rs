//! The first stage: symbols, strings and words become cells.

mod alphabet;
mod context;
mod string;
mod symbols;
mod words;

pub(crate) use self::alphabet::Alphabet;
pub(super) use self::alphabet::may_be_blank;
pub(super) use self::context::{Context, boxes};
pub(super) use self::string::{classic_marks, read_string, split_pairs};
pub(super) use self::symbols::read_symbols;
pub(super) use self::words::{is_null, read_words};
use crate::formats::parsing::quote;
use crate::formats::puzzles::Reading;
use crate::formats::spelling::Spelling;
use crate::message::{Message, Setting, message};
use crate::trusted::grid::{Digit, DigitSet, Grid};

/// The note for a saved game of which only the givens are read.
pub(super) fn entries_left_out() -> Message {
    message![
        "only the givens of the saved game count; ",
        Setting::WithEntries,
        " adds the player's entries and notes"
    ]
}

pub(super) const LONE_DIGIT_NOTE: &str = "a lone digit among pencil marks is read as a given";

/// The cells of one grid, in the order of the file.
#[derive(Clone, Debug)]
pub(super) struct Cells {
    pub(super) side: usize,
    pub(super) marks: Vec<DigitSet>,
    pub(super) notes: Vec<Message>,
    pub(super) spelling: Spelling,
}

impl Cells {
    pub(super) fn new(side: usize, marks: Vec<DigitSet>) -> Self {
        Self { side, marks, notes: Vec::new(), spelling: Spelling::default() }
    }

    pub(super) fn with_note(mut self, note: impl Into<Message>) -> Self {
        self.notes.push(note.into());
        self
    }

    /// Takes these as the givens of a game that a player has brought to `state`. The options say which counts.
    pub(super) fn played_to(self, state: Vec<DigitSet>, context: &Context) -> Self {
        match context.options.with_entries {
            true => Self { marks: state, ..self },
            false => self.with_note(entries_left_out()),
        }
    }

    pub(super) fn is_full(&self) -> bool {
        self.givens().count() == self.marks.len()
    }

    pub(super) fn givens(&self) -> impl Iterator<Item = Digit> {
        self.marks.iter().filter_map(|marks| marks.single())
    }

    /// The grid that a file offers as the solution of a puzzle of this side.
    pub(super) fn into_solution(self, side: usize) -> Reading<Grid> {
        if self.side != side {
            return Err(text!("the solution is {0}x{0}, but the puzzle is {side}x{side}", self.side));
        }
        if let Some(index) = self.marks.iter().position(|marks| marks.single().is_none()) {
            return Err(text!("the solution has no digit in {}", cell_name(index, side)));
        }
        Grid::new(side, self.givens().collect()).ok_or_else(|| "the solution does not fit the grid".into())
    }
}

/// The name of the cell with this place in reading order.
pub(super) fn cell_name(index: usize, side: usize) -> String {
    format!("r{}c{}", index / side + 1, index % side + 1)
}

/// Says under which key or column a fault lies.
pub(super) fn in_field(name: &str) -> impl Fn(Message) -> Message {
    move |fault| message![quote(name), ": ", fault]
}

/// Says in which cell a fault lies.
pub(super) fn in_cell(index: usize, side: usize) -> impl Fn(Message) -> Message {
    move |fault| message![cell_name(index, side), ": ", fault]
}

/// Says that a fault lies in the solution that a file offers, and not in its puzzle.
pub(super) fn in_solution(fault: Message) -> Message {
    message!["the solution cannot be read: ", fault]
}

/// Whether `after` comes from `before` by placing digits and removing marks.
pub(super) fn narrows(before: &[DigitSet], after: &[DigitSet]) -> bool {
    before.len() == after.len() && before.iter().zip(after).all(|(old, new)| (*new - *old).is_empty())
}

/// Adds the notes that are not there yet.
pub(super) fn add_once(notes: &mut Vec<Message>, more: impl IntoIterator<Item = Message>) {
    for note in more {
        if !notes.contains(&note) {
            notes.push(note);
        }
    }
}
