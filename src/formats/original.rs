//! A puzzle as its file had it, and the copying of chosen puzzles into a file of the same kind.

use std::sync::Arc;

/// Stands where JSON needs a comma unless a bracket has just opened. No input that is kept has one.
pub(crate) const COMMA_IF_NEEDED: u8 = 0;

/// The text that a puzzle or an error came from. [`ReadOptions`](crate::ReadOptions) asks for it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Original {
    pub(crate) has_byte_order_mark: bool,
    /// That of its table.
    pub(crate) header: Option<Arc<[u8]>>,
    /// What the file needs before and after it, whichever puzzles are chosen.
    pub(crate) before: Vec<u8>,
    pub(crate) after: Vec<u8>,
    /// `None` if it cannot be told apart from its neighbours.
    pub(crate) text: Option<Vec<u8>>,
    /// Each name that is to be kept, with its value as JSON.
    pub(crate) kept: Vec<(String, Option<String>)>,
}

impl Original {
    /// False if the puzzle shares its text with another, so that a [`Selection`] cannot copy it.
    pub fn stands_alone(&self) -> bool {
        self.text.is_some()
    }

    /// Each name in [`ReadOptions::keep`](crate::ReadOptions::keep), with its value as JSON if the puzzle has one.
    pub fn kept(&self) -> impl Iterator<Item = (&str, Option<&str>)> + Clone {
        self.kept.iter().map(|(name, value)| (name.as_str(), value.as_deref()))
    }
}

/// Copies some puzzles of a file, under its header or inside its brackets. It must be shown every puzzle, in order.
///
/// ```
/// use certoku::{ReadOptions, Selection, read_puzzles};
///
/// let mut options = ReadOptions::default();
/// options.with_originals = true;
/// let (mut selection, mut copy) = (Selection::default(), Vec::new());
/// for record in read_puzzles(&b"id,puzzle\n7,1..4.4..2..3.3.1\n8,1...............\n"[..], &options) {
///     let record = record?;
///     selection.add(record.original().unwrap(), record.puzzle.givens().count() > 1, &mut copy);
/// }
/// assert_eq!(copy, b"id,puzzle\n7,1..4.4..2..3.3.1\n");
/// # Ok::<(), certoku::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Selection {
    header: Option<Arc<[u8]>>,
    /// The last byte that was written and is no white space.
    last: Option<u8>,
    has_mark: bool,
}

impl Selection {
    /// Appends the puzzle if it is chosen, and in any case what the file needs around it.
    pub fn add(&mut self, original: &Original, is_chosen: bool, out: &mut Vec<u8>) {
        // A spreadsheet needs the mark to read the file as UTF-8.
        if original.has_byte_order_mark && self.last.is_none() && !std::mem::replace(&mut self.has_mark, true)
        {
            out.extend("\u{feff}".bytes());
        }
        let repeats_header = (original.header.as_deref().zip(self.header.as_deref()))
            .is_some_and(|(own, last)| own.trim_ascii_end() == last.trim_ascii_end());
        if !repeats_header {
            self.header.clone_from(&original.header);
            self.write(&original.before, out);
            self.write(original.header.as_deref().unwrap_or_default(), out);
        }
        self.write(original.text.as_deref().filter(|_| is_chosen).unwrap_or_default(), out);
        self.write(&original.after, out);
    }

    fn write(&mut self, text: &[u8], out: &mut Vec<u8>) {
        for (index, part) in text.split(|&byte| byte == COMMA_IF_NEEDED).enumerate() {
            out.extend((index > 0 && !matches!(self.last, Some(b'[' | b'{'))).then_some(b','));
            out.extend(part);
            self.last = part.trim_ascii_end().last().copied().or(self.last);
        }
    }
}
