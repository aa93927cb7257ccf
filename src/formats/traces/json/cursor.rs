//! Walks the outer levels of JSON text and keeps count of lines, which serde cannot report.

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::formats::ReadError;

pub(super) struct Cursor<'a> {
    rest: &'a str,
    line: usize,
}

/// One value that is valid JSON, though perhaps not of the type that was wanted.
pub(super) struct Located<'a, T> {
    pub(super) line: usize,
    pub(super) source: &'a str,
    pub(super) item: Result<T, String>,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1 }
    }

    /// The line of the next token.
    pub(super) fn line(&mut self) -> usize {
        self.skip_space();
        self.line
    }

    /// Passes over the code fences and comment lines around a pasted trace. False at the end of the text.
    pub(super) fn seek_document(&mut self) -> bool {
        loop {
            self.skip_space();
            if !["```", "//", "#"].iter().any(|mark| self.rest.starts_with(mark)) {
                return !self.rest.is_empty();
            }
            self.advance(self.rest.find('\n').unwrap_or(self.rest.len()));
        }
    }

    pub(super) fn eat(&mut self, token: char) -> bool {
        self.skip_space();
        let found = self.rest.starts_with(token);
        if found {
            self.advance(token.len_utf8());
        }
        found
    }

    pub(super) fn expect(&mut self, token: char) -> Result<(), ReadError> {
        if self.eat(token) {
            return Ok(());
        }
        let found = self.rest.chars().next().map_or("the end of the text".to_owned(), |c| format!("{c:?}"));
        Err(ReadError::at(self.line, format!("invalid JSON trace: expected '{token}', found {found}")))
    }

    /// Calls `member` for each member of a list or object, whose opening bracket is next.
    pub(super) fn each(
        &mut self,
        [open, close]: [char; 2],
        mut member: impl FnMut(&mut Self) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        self.expect(open)?;
        if self.eat(close) {
            return Ok(());
        }
        member(self)?;
        while self.eat(',') {
            member(self)?;
        }
        self.expect(close)
    }

    /// Takes the next value. Only broken JSON is an error here, since nothing after it can be found.
    pub(super) fn value<T: Deserialize<'a>>(&mut self) -> Result<Located<'a, T>, ReadError> {
        let line = self.line();
        let (item, length) = match self.parse() {
            Ok((item, length)) => (Ok(item), length),
            Err(mismatch) => (Err(mismatch.message().to_owned()), {
                let broken = |error: ReadError| {
                    ReadError::at(error.line().unwrap_or(line), format!("invalid JSON: {}", error.message()))
                };
                self.parse::<IgnoredAny>().map_err(broken)?.1
            }),
        };
        Ok(Located { line, source: self.advance(length), item })
    }

    fn parse<T: Deserialize<'a>>(&self) -> Result<(T, usize), ReadError> {
        let mut values = serde_json::Deserializer::from_str(self.rest).into_iter();
        match values.next() {
            Some(Ok(value)) => Ok((value, values.byte_offset())),
            None => Err(ReadError::at(self.line, "the text ends where a value should be")),
            Some(Err(error)) => {
                // serde counts from the start of the value, so its own position would mislead.
                let message = error.to_string();
                let message = message.rsplit_once(" at line ").map_or(&*message, |(why, _)| why);
                Err(ReadError::at(self.line + error.line().saturating_sub(1), message))
            }
        }
    }

    fn skip_space(&mut self) {
        self.advance(self.rest.len() - self.rest.trim_ascii_start().len());
    }

    fn advance(&mut self, length: usize) -> &'a str {
        let (passed, rest) = self.rest.split_at(length);
        self.line += passed.bytes().filter(|&byte| byte == b'\n').count();
        self.rest = rest;
        passed
    }
}
