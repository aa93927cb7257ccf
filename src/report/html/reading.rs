//! What a page says of how a puzzle was read from its file.

use itertools::Itertools;

use super::model::Section;
use crate::formats::puzzles::Record;
use crate::formats::spelling::Spelling;
use crate::message::Unread;
use crate::report::words;

/// How many unread texts are quoted above one grid.
const MAX_UNREAD: usize = 5;

/// The default is for a puzzle that comes from no file.
#[derive(Default)]
pub(crate) struct Reading<'a> {
    pub(super) spelling: Spelling,
    unread: &'a [Unread],
}

impl<'a> Reading<'a> {
    pub(crate) fn of(record: &'a Record) -> Self {
        Self { spelling: record.spelling.clone(), unread: &record.unread }
    }

    pub(super) fn annotate(&self, mut section: Section) -> Section {
        if let Some(numbering) = words::numbering(&self.spelling) {
            let conditions = if section.has_conditions { ", conditions" } else { "" };
            section.sentences.push(format!(
                "The grid has the input's symbols. In options{conditions} and traces, {numbering}."
            ));
        }
        section.sentences.extend(self.unread.iter().take(MAX_UNREAD).map(|Unread { line, text }| {
            let text = words::excerpt(&text.split_whitespace().join(" "));
            format!("Line {line} is unread, and the verdict leaves this out: {text}")
        }));
        if let Some(rest) = self.unread.get(MAX_UNREAD..).filter(|rest| !rest.is_empty()) {
            section.sentences.push(format!("It also leaves {}.", words::unread_lines(rest)));
        }
        section
    }
}
