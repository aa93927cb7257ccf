//! Pulls puzzles out of a stream of bytes, one at a time.

use std::io::Read;
use std::sync::Arc;

use super::Record;
use super::context::Context;
use super::lines::LineReader;
use crate::formats::ReadError;
use crate::formats::text::{Lines, decode, line_over_limit};
use crate::limits::MAX_DOCUMENT_BYTES;

pub(super) struct Stream<R> {
    /// `None` once the input has ended or failed.
    lines: Option<Lines<R>>,
    reader: LineReader,
}

impl<R: Read> Stream<R> {
    pub(super) fn new(input: R, context: Context) -> Result<Self, ReadError> {
        Ok(Self { lines: Some(Lines::new(input)?), reader: LineReader::new(Arc::new(context)) })
    }

    /// Reads one more line. False at the end of the input.
    fn advance(&mut self) -> Result<bool, ReadError> {
        let Some(lines) = &mut self.lines else { return Ok(false) };
        let Some(line) = lines.next_line()? else { return Ok(false) };
        let number = line.number;
        if line.is_cut {
            self.reader.flush();
            self.reader.output.push(Err(line_over_limit(number)));
            // Go on at the next line, unless this one seems to have no end.
            let last = lines.position().saturating_add(MAX_DOCUMENT_BYTES);
            while lines.position() < last && lines.next_line()?.is_some_and(|piece| piece.is_cut) {}
            return Ok(lines.position() < last);
        }
        if !self.reader.read_plain(number, line.bytes) {
            self.reader.read(number, &decode(line.bytes));
        }
        Ok(true)
    }
}

impl<R: Read> Iterator for Stream<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(item) = self.reader.output.pop() {
                return Some(item);
            }
            self.lines.as_ref()?;
            let progress = self.advance();
            if !matches!(progress, Ok(true)) {
                self.lines = None;
                self.reader.flush();
                let nothing = (!self.reader.output.has_items()).then(super::no_puzzle);
                if let Some(error) = progress.err().or(nothing) {
                    self.reader.output.push(Err(error));
                }
            }
        }
    }
}
