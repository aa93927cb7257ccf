//! The last stage: pulls lines and documents out of the input, and hands out their puzzles one at a time.
//!
//! The `sorter` gives each line to its form. What comes back waits in the `queue` while later lines may
//! still bear on it.

mod comments;
mod document;
mod landmark;
mod leftovers;
mod lookalike;
mod prose;
mod queue;
mod sorter;

use std::collections::VecDeque;
use std::io::Read;
use std::sync::Arc;

pub(super) use self::comments::is_comment;
pub(super) use self::document::Syntax;
use self::document::{Gatherer, opening};
pub(super) use self::landmark::Landmark;
use self::prose::assigned_value;
use self::sorter::Sorter;
use crate::formats::ReadError;
use crate::formats::puzzles::cells::Context;
use crate::formats::puzzles::fields::Draft;
use crate::formats::puzzles::forms::{JsonPuzzles, XmlPuzzles, read_iss};
use crate::formats::puzzles::{AtLine, Record};
use crate::formats::text::{Lines, line_over_limit};
use crate::trusted::limits::MAX_DOCUMENT_BYTES;

pub(super) struct Stream<'a> {
    /// `None` once the input has ended or failed.
    lines: Option<Lines<'a>>,
    sorter: Sorter,
    /// The JSON, XML or ISS document that is being read.
    document: Option<Box<dyn Iterator<Item = AtLine<Draft>> + Send>>,
    /// What ended the input, to be told after every puzzle.
    failure: Option<ReadError>,
    /// The last document was one line of JSON, so a broken one is most likely one line too.
    is_json_lines: bool,
}

impl<'a> Stream<'a> {
    pub(super) fn new(input: impl Read + Send + 'a, context: Context) -> Result<Self, ReadError> {
        let (lines, sorter) = (Some(Lines::new(input)?), Sorter::new(context));
        Ok(Self { lines, sorter, document: None, failure: None, is_json_lines: false })
    }

    /// The headers and documents that have been read and not taken. They are noted only for originals.
    pub(super) fn landmarks(&self) -> &VecDeque<Landmark> {
        &self.sorter.landmarks
    }

    /// The first of them, if it starts by this line.
    pub(super) fn take_landmark_by(&mut self, line: usize) -> Option<Landmark> {
        self.sorter.landmarks.pop_front_if(|landmark| landmark.line() <= line)
    }

    pub(super) fn keep(&self) -> &[String] {
        &self.sorter.context.options.keep
    }

    /// Reads one more line or document. False at the end of the input.
    fn advance(&mut self) -> Result<bool, ReadError> {
        let Some(lines) = &mut self.lines else { return Ok(false) };
        let start = lines.position();
        let Some(line) = lines.next_line()? else { return Ok(false) };
        let number = line.number;
        if !line.is_cut && self.sorter.read_plain(number, line.text.as_bytes()) {
            return Ok(true);
        }
        let syntax =
            opening(line.text.as_bytes()).or_else(|| assigned_value(line.text).map(|_| Syntax::Json));
        if let Some(syntax) = syntax.filter(|_| self.sorter.may_open_document(line.text)) {
            let is_one_line = self.is_json_lines && line.text.trim_ascii().len() > 1;
            let text = Gatherer::new(line, syntax, is_one_line)?.finish(lines, start)?;
            match self.sorter.document_in(syntax, text) {
                Ok(text) => self.open(syntax, text, number),
                Err(code) => {
                    code.lines().zip(number..).for_each(|(line, number)| self.sorter.read(number, line))
                }
            }
        } else if line.is_cut {
            self.sorter.flush();
            self.sorter.queue.push(number, Err(line_over_limit(number).reason().clone()));
            // Go on at the next line, unless this one seems to have no end.
            let is_within = |lines: &Lines<'_>| lines.position() - start < MAX_DOCUMENT_BYTES;
            while is_within(lines) && lines.next_line()?.is_some_and(|piece| piece.is_cut) {}
            return Ok(is_within(lines));
        } else {
            self.sorter.read(number, line.text);
        }
        Ok(true)
    }

    fn open(&mut self, syntax: Syntax, text: String, line: usize) {
        self.sorter.flush();
        let context = Arc::clone(&self.sorter.context);
        self.is_json_lines = syntax == Syntax::Json && !text.contains('\n');
        let lines = context.options.wants_originals().then(|| line..=line + text.matches('\n').count());
        let (mut json, mut offsets) = (String::new(), Vec::new());
        self.document = Some(match syntax {
            // ISS would add the rules to a grid that stands before them, which has gone as a puzzle of its own.
            Syntax::Iss if self.sorter.queue.has_items() => {
                let fault = "ISS text follows another puzzle or a grid; give it a file of its own, with the givens as .~R1C1_5";
                Box::new(std::iter::once((line, Err(fault.into()))))
            }
            Syntax::Iss => Box::new(std::iter::once(read_iss(&text, line, &context))),
            Syntax::Xml => Box::new(XmlPuzzles::new(text, line, context)),
            Syntax::Json => match JsonPuzzles::new(text, line, context) {
                Ok(mut puzzles) if lines.is_some() => {
                    let items: Vec<_>;
                    (items, offsets) =
                        std::iter::from_fn(|| Some((puzzles.next()?, puzzles.last_offset))).unzip();
                    json = puzzles.text;
                    Box::new(items.into_iter())
                }
                Ok(puzzles) => Box::new(puzzles),
                Err(error) => {
                    Box::new(std::iter::once((error.line().unwrap_or(line), Err(error.reason().clone()))))
                }
            },
        });
        self.sorter.landmarks.extend(lines.map(|lines| Landmark::Document {
            lines,
            syntax,
            text: json,
            offsets,
        }));
    }

    #[inline]
    fn next_draft(&mut self) -> Option<AtLine<Draft>> {
        loop {
            if let Some(item) = self.sorter.queue.pop() {
                return Some(item);
            }
            if let Some(document) = &mut self.document {
                match document.next() {
                    Some((line, item)) => self.sorter.queue.push(line, item),
                    None => self.document = None,
                }
                continue;
            }
            if self.lines.as_ref()?.would_wait()
                && let Some(item) = self.sorter.release()
            {
                return Some(item);
            }
            let progress = self.advance();
            if !matches!(progress, Ok(true)) {
                self.lines = None;
                self.sorter.flush();
                self.sorter.queue.finish();
                let nothing = (!self.sorter.queue.has_items()).then(super::no_puzzle);
                self.failure = progress.err().or(nothing);
            }
        }
    }
}

impl Iterator for Stream<'_> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.next_draft() {
            Some((line, Ok(draft))) => Some(Ok(draft.into_record(line))),
            Some((line, Err(fault))) => Some(Err(ReadError::at(line, fault))),
            None => self.failure.take().map(Err),
        }
    }
}
