//! Gives each puzzle and each error of a stream the text that it came from.
//!
//! The readers say only where each starts. The text between two starts is shared out here, and a share of
//! several lines counts only if it reads as the same puzzle alone.

mod json;
mod raw;

use std::collections::VecDeque;
use std::io::Read;
use std::sync::Arc;

use encoding_rs_io::DecodeReaderBytesBuilder;
use itertools::Itertools;

use self::raw::RawLines;
use super::cells::Context;
use super::forms::{Table, cells_in, is_ruled_off};
use super::grid::{Shape, shape};
use super::stream::{Landmark, Stream, Syntax, is_comment};
use super::{ReadOptions, Record};
use crate::formats::ReadError;
use crate::formats::original::Original;
use crate::trusted::text::json_line;

/// The syntax of a document, its text, and where each of its items starts.
type Document = (Syntax, String, Vec<usize>);

type Item = Result<Record, ReadError>;
type Line = Vec<u8>;

/// A title with this many digits may hold a solution, and so stays with its puzzle.
const CELLS_OF_A_GRID: usize = 16;

pub(super) struct Originals<'a> {
    stream: Stream<'a>,
    context: Context,
    lines: RawLines,
    /// The item that ended the last share.
    next: Option<Item>,
    /// The titles and borders that go with it.
    lead: Vec<Line>,
    /// Whether text came before the first puzzle. If none did, a title is about the puzzle above it.
    titles_lead: Option<bool>,
    table: Option<(Arc<Table>, Arc<[u8]>)>,
    ready: VecDeque<Item>,
}

fn line_of(item: &Item) -> Option<usize> {
    item.as_ref().map_or_else(ReadError::line, |record| Some(record.line))
}

fn text_of(line: &[u8]) -> String {
    String::from_utf8_lossy(line).trim_end_matches(['\r', '\n']).to_owned()
}

impl<'a> Originals<'a> {
    pub(super) fn new(input: impl Read + Send + 'a, options: &ReadOptions) -> Result<Self, ReadError> {
        // Only UTF-16 is decoded. Any other bytes are copied as they are, whatever their encoding.
        let (lines, input) =
            RawLines::copying(DecodeReaderBytesBuilder::new().utf8_passthru(true).build(input));
        let context = |options| Context::new(options).map_err(ReadError::new);
        let plain = ReadOptions { with_originals: false, keep: Vec::new(), ..options.clone() };
        let stream = Stream::new(input, context(options)?)?;
        let (context, lead, ready) = (context(&plain)?, Vec::new(), VecDeque::new());
        Ok(Self { stream, context, lines, next: None, lead, titles_lead: None, table: None, ready })
    }

    /// The first and last line of the document that the item is in, or else its own line.
    fn extent(&self, item: &Item) -> Option<(usize, usize)> {
        let line = line_of(item)?;
        let around = |landmark: &Landmark| match landmark {
            Landmark::Document { lines, .. } if lines.contains(&line) => Some((*lines.start(), *lines.end())),
            _ => None,
        };
        Some(self.stream.landmarks().iter().find_map(around).unwrap_or((line, line)))
    }

    /// Readies the next item, and any others that start in its line or its document.
    fn share_out(&mut self) -> Option<()> {
        let first = self.next.take().or_else(|| self.stream.next())?;
        let Some((start, last)) = self.extent(&first) else {
            self.ready.push_back(first);
            return Some(());
        };
        let mut items = vec![first];
        let end = loop {
            let Some(item) = self.stream.next() else { break None };
            match self.extent(&item) {
                Some((later, _)) if later > last => {
                    self.next = Some(item);
                    break Some(later);
                }
                _ => items.push(item),
            }
        };
        self.lead.extend(self.lines.take_before(Some(start)));
        self.titles_lead.get_or_insert(self.lead.iter().any(|line| !line.trim_ascii().is_empty()));
        let (before, document) = self.pass_landmarks(start);
        let (lead, mut own) = (std::mem::take(&mut self.lead), self.lines.take_before(end));
        if let Some(end) = end {
            self.lead = own.split_off(self.cut(&own, start, last, end));
        }
        let mut originals = match document {
            Some((Syntax::Json, text, offsets)) if !offsets.is_empty() => {
                json::share_out(&text, &offsets, self.stream.keep(), &lead, &own)
            }
            Some((Syntax::Xml, ..)) if items.len() > 1 => games_on_lines(&items, start, &lead, &own),
            _ => self.one_share(&items, before, &lead, &own).into_iter().collect(),
        };
        let unknown = Original {
            kept: self.stream.keep().iter().map(|name| (name.clone(), None)).collect(),
            ..Original::default()
        };
        if originals.len() != items.iter().filter_map(line_of).count() {
            originals.clear();
        }
        let mut originals = originals.into_iter();
        for mut item in items {
            let mut original =
                line_of(&item).and_then(|_| originals.next()).unwrap_or_else(|| unknown.clone());
            original.kept.extend(unknown.kept.iter().skip(original.kept.len()).cloned());
            original.has_byte_order_mark = self.lines.has_byte_order_mark;
            *item.as_mut().map_or_else(|error| &mut error.original, |record| &mut record.original) =
                Some(Arc::new(original));
            self.ready.push_back(item);
        }
        Some(())
    }

    /// Takes up the header or the document that starts by this line. Returns what stood before a new header, and the document.
    fn pass_landmarks(&mut self, start: usize) -> (Vec<u8>, Option<Document>) {
        let (mut before, mut document) = (Vec::new(), None);
        while let Some(landmark) = self.stream.take_landmark_by(start) {
            match landmark {
                Landmark::Document { syntax, text, offsets, .. } => document = Some((syntax, text, offsets)),
                Landmark::Header { line, table } => {
                    let at = (self.lead.len() + line).saturating_sub(start).min(self.lead.len());
                    before.extend(self.lead.drain(..at).flatten());
                    let is_rule = |line: &Line| {
                        line.contains(&b'|')
                            && table.split(&text_of(line)).is_some_and(|fields| is_ruled_off(&fields))
                    };
                    let count = self.lead.len().min(1 + usize::from(self.lead.get(1).is_some_and(is_rule)));
                    self.table = Some((table, self.lead.drain(..count).flatten().collect()));
                }
            }
        }
        (before, document)
    }

    /// How many of the lines from `start` belong to the item there, and not to the one at `end`.
    fn cut(&self, lines: &[Line], start: usize, last: usize, end: usize) -> usize {
        let least = (last + 1 - start).min(lines.len());
        let header = self.stream.landmarks().iter().find_map(|landmark| match landmark {
            Landmark::Header { line, .. } => (start + least..end).contains(line).then(|| line - start),
            Landmark::Document { .. } => None,
        });
        let lines = &lines[..header.unwrap_or(lines.len()).min(lines.len())];
        let kind = |line: &Line| match text_of(line) {
            text if is_comment(text.trim()) => Some(Shape::Title),
            // A row of a table may go on over lines that look like anything.
            text if self.table.is_some() || cells_in(&text) >= CELLS_OF_A_GRID => {
                text.trim().is_empty().then_some(Shape::Empty)
            }
            text => Some(shape(&text, &self.context)).filter(|shape| !matches!(shape, Shape::Row(..))),
        };
        let gap = lines[least..].iter().rev().map_while(kind).collect_vec();
        let is_empty = |shape: &&Shape| matches!(shape, Shape::Empty);
        let given_away = match gap.iter().rposition(|shape| is_empty(&shape)) {
            _ if self.titles_lead == Some(false) => {
                gap.iter().take(1).filter(|shape| matches!(shape, Shape::Border)).count()
            }
            Some(first_empty) => first_empty - gap[..first_empty].iter().rev().take_while(is_empty).count(),
            None => gap
                .iter()
                .rposition(|shape| matches!(shape, Shape::Title))
                .map_or(gap.len().min(1), |first| first + 1),
        };
        lines.len() - given_away
    }

    fn one_share(&self, items: &[Item], before: Vec<u8>, lead: &[Line], own: &[Line]) -> Option<Original> {
        let item = items.iter().filter(|item| line_of(item).is_some()).exactly_one().ok()?;
        let (text, header) =
            (ended([lead, own].concat().concat()), self.table.as_ref().map(|(_, header)| Arc::clone(header)));
        let is_one_line = lead.iter().chain(own).filter(|line| !line.trim_ascii().is_empty()).count() == 1;
        let reads_alone = |record: &Record| {
            let alone = header.as_deref().unwrap_or_default().chain(&text[..]);
            let stream =
                Context::new(&self.context.options).ok().and_then(|context| Stream::new(alone, context).ok());
            let again = stream.and_then(|stream| stream.exactly_one().ok()?.ok());
            again.is_some_and(|again| {
                (&again.puzzle, &again.claimed_solution) == (&record.puzzle, &record.claimed_solution)
            })
        };
        let stands_alone = is_one_line || item.as_ref().map_or(true, reads_alone);
        let kept = self
            .table
            .as_ref()
            .map(|(table, header)| kept_fields(table, header, own, self.stream.keep()))
            .unwrap_or_default();
        Some(Original { before, header, text: stands_alone.then_some(text), kept, ..Original::default() })
    }
}

impl Iterator for Originals<'_> {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        if self.ready.is_empty() {
            self.share_out();
        }
        self.ready.pop_front()
    }
}

/// With a line ending, which the last line of a file may lack.
fn ended(mut text: Vec<u8>) -> Vec<u8> {
    text.extend(text.last().is_some_and(|last| !b"\r\n".contains(last)).then_some(b'\n'));
    text
}

fn kept_fields(table: &Table, header: &[u8], row: &[Line], keep: &[String]) -> Vec<(String, Option<String>)> {
    if keep.is_empty() {
        return Vec::new();
    }
    let header = text_of(header);
    let names = table.split(header.split(['\r', '\n']).next().unwrap_or_default()).unwrap_or_default();
    // The row ends with the first line that leaves no quote open.
    let mut rows = (1..=row.len()).map(|count| row[..count].iter().map(|line| text_of(line)).join("\n"));
    let row = rows.find(|row| table.split(row).is_some()).unwrap_or_default();
    let fields = table.split(&row).unwrap_or_default();
    let value = |name: &str| {
        let exact = names.iter().position(|own| *own == name);
        let field =
            fields.get(exact.or_else(|| names.iter().position(|own| own.eq_ignore_ascii_case(name)))?)?;
        Some(json_line(&field.replace("\"\"", "\"")))
    };
    keep.iter().map(|name| (name.clone(), value(name))).collect()
}

/// XML, if it has each game as one element on a line of its own. All its other lines stay.
fn games_on_lines(items: &[Item], start: usize, lead: &[Line], own: &[Line]) -> Vec<Original> {
    let (mut originals, mut before) = (Vec::<Original>::new(), lead.concat());
    let mut starts = items.iter().filter_map(line_of).peekable();
    for (number, line) in (start..).zip(own) {
        let is_one_element =
            || line.trim_ascii().ends_with(b"/>") && line.iter().filter(|&&byte| byte == b'<').count() == 1;
        match starts.next_if_eq(&number) {
            Some(_) if is_one_element() => originals.push(Original {
                before: std::mem::take(&mut before),
                text: Some(line.clone()),
                ..Original::default()
            }),
            _ => before.extend(line),
        }
    }
    if let Some(last) = originals.last_mut() {
        last.after = ended(before);
    }
    originals
}
