//! Walks JSON text, and parses a part only when it is asked for.
//!
//! A `serde_json::Value` takes many times the size of its text, and forgets lines and repeated keys.
//! A [`Cursor`] moves through text and counts its lines. A [`Node`] looks inside one well-formed value.

use itertools::Itertools;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::formats::ReadError;
use crate::formats::parsing::{Parsed, quote};

/// serde's message without its position, which counts from the start of the value and would mislead.
fn cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(&*message, |(why, _)| why).to_owned()
}

/// Refuses text that is not exactly one well-formed value.
pub(crate) fn check_syntax(text: &str, first_line: usize) -> Result<(), ReadError> {
    let Err(error) = serde_json::from_str::<IgnoredAny>(text) else { return Ok(()) };
    let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
    let rest = line.get(error.column().saturating_sub(1)..).unwrap_or_default();
    let why = match &*cause(&error) {
        _ if error.is_eof() => "it ends too early".to_owned(),
        "expected value" | "key must be a string" if rest.starts_with([']', '}']) => {
            "trailing comma".to_owned()
        }
        why => format!("{why} at {}", quote(rest)),
    };
    let line = first_line + error.line().saturating_sub(1);
    Err(ReadError::at(line, format!("the JSON is not valid in column {}: {why}", error.column())))
}

/// A place in JSON text that may be broken further on, and its line.
pub(crate) struct Cursor<'a> {
    rest: &'a str,
    line: usize,
}

/// One value that is valid JSON, though perhaps not of the type that was wanted.
pub(crate) struct Located<'a, T> {
    pub(crate) line: usize,
    pub(crate) source: &'a str,
    pub(crate) item: Result<T, String>,
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1 }
    }

    /// For text that starts on this line of its file.
    pub(crate) fn on_line(text: &'a str, line: usize) -> Self {
        Self { rest: text, line }
    }

    /// The line of the next token.
    pub(crate) fn line(&mut self) -> usize {
        self.skip_space();
        self.line
    }

    /// Passes over the code fences and comment lines around pasted JSON. False at the end of the text.
    pub(crate) fn seek_document(&mut self) -> bool {
        loop {
            self.skip_space();
            if !["```", "//", "#"].iter().any(|mark| self.rest.starts_with(mark)) {
                return !self.rest.is_empty();
            }
            self.advance(self.rest.find('\n').unwrap_or(self.rest.len()));
        }
    }

    pub(crate) fn eat(&mut self, token: char) -> bool {
        self.skip_space();
        let found = self.rest.starts_with(token);
        if found {
            self.advance(token.len_utf8());
        }
        found
    }

    pub(crate) fn expect(&mut self, token: char) -> Result<(), ReadError> {
        if self.eat(token) {
            return Ok(());
        }
        let found = self.rest.chars().next().map_or("the end of the text".to_owned(), |c| format!("{c:?}"));
        Err(ReadError::at(self.line, format!("invalid JSON trace: expected '{token}', found {found}")))
    }

    /// Calls `member` for each member of a list or object, whose opening bracket is next.
    pub(crate) fn each(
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
    pub(crate) fn value<T: Deserialize<'a>>(&mut self) -> Result<Located<'a, T>, ReadError> {
        let line = self.line();
        let (item, length) = match self.parse() {
            Ok((item, length)) => (Ok(item), length),
            Err(mismatch) => {
                let (IgnoredAny, length) = self.parse().map_err(|error| {
                    ReadError::at(error.line().unwrap_or(line), format!("invalid JSON: {}", error.message()))
                })?;
                (Err(mismatch.message().to_owned()), length)
            }
        };
        Ok(Located { line, source: self.advance(length), item })
    }

    fn parse<T: Deserialize<'a>>(&self) -> Result<(T, usize), ReadError> {
        let mut values = serde_json::Deserializer::from_str(self.rest).into_iter();
        match values.next() {
            Some(Ok(value)) => Ok((value, values.byte_offset())),
            None => Err(ReadError::at(self.line, "the text ends where a value should be")),
            Some(Err(error)) => Err(ReadError::at(self.line + error.line().saturating_sub(1), cause(&error))),
        }
    }

    fn skip_space(&mut self) {
        self.advance(self.rest.len() - self.rest.trim_ascii_start().len());
    }

    fn advance(&mut self, length: usize) -> &'a str {
        let (passed, rest) = self.rest.split_at(length);
        self.line += memchr::memchr_iter(b'\n', passed.as_bytes()).count();
        self.rest = rest;
        passed
    }
}

/// No puzzle's object comes near this many keys.
const MOST_KEYS: usize = 1024;

/// The text of one well-formed value.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a>(&'a str);

impl<'a> Node<'a> {
    /// The value that comes next inside a well-formed array or object, and the text after it.
    pub(crate) fn next_in(text: &'a str) -> Option<(Self, &'a str)> {
        let text = text.trim_start_matches([' ', '\t', '\n', '\r', ',', ':']);
        if text.starts_with([']', '}']) {
            return None;
        }
        let (IgnoredAny, length) = Cursor::new(text).parse().ok()?;
        text.split_at_checked(length).map(|(value, rest)| (Self(value), rest))
    }

    /// Where the value starts in the document that it was taken from.
    pub(crate) fn offset_in(self, document: &str) -> usize {
        self.0.as_ptr().addr() - document.as_ptr().addr()
    }

    pub(crate) fn text(self) -> &'a str {
        self.0
    }

    pub(crate) fn is_array(self) -> bool {
        self.0.starts_with('[')
    }

    pub(crate) fn is_object(self) -> bool {
        self.0.starts_with('{')
    }

    pub(crate) fn is_null(self) -> bool {
        self.0 == "null"
    }

    /// False for the values with which programs say that something is absent.
    pub(crate) fn is_set(self) -> bool {
        let is_empty = (self.is_array() || self.is_object()) && self.parts().next().is_none();
        !is_empty && !matches!(self.0, "null" | "false" | "0" | "\"\"")
    }

    pub(crate) fn string(self) -> Option<String> {
        self.0.starts_with('"').then(|| serde_json::from_str(self.0).ok())?
    }

    /// A string's content, or any other value as it is written.
    pub(crate) fn plain_text(self) -> String {
        self.string().unwrap_or_else(|| self.0.to_owned())
    }

    /// A number, even one in quotes.
    pub(crate) fn number(self) -> Option<f64> {
        self.0.trim_matches('"').parse().ok()
    }

    pub(crate) fn whole_number(self) -> Option<usize> {
        self.number().filter(|number| *number >= 0.0 && number.fract() == 0.0).map(|number| number as usize)
    }

    fn parts(self) -> impl Iterator<Item = Self> + Clone {
        let inside = self.0.strip_prefix(['[', '{']).unwrap_or_default();
        std::iter::successors(Self::next_in(inside), |(_, rest)| Self::next_in(rest)).map(|(part, _)| part)
    }

    /// An array's items; none for any other value.
    pub(crate) fn items(self) -> impl Iterator<Item = Self> + Clone {
        (if self.is_array() { self } else { Self("") }).parts()
    }

    /// An array's items, or the values of an object's members.
    pub(crate) fn values(self) -> impl Iterator<Item = Self> {
        let keys = usize::from(self.is_object());
        self.parts().skip(keys).step_by(keys + 1)
    }

    pub(crate) fn first(self) -> Option<Self> {
        self.items().next()
    }

    pub(crate) fn object(self) -> Parsed<Object<'a>> {
        if !self.is_object() {
            return Err(format!("expected an object, but found {}", quote(self.0)));
        }
        let members = self.parts().tuples().map(|(key, value)| (key.plain_text(), value));
        let members = members.take(MOST_KEYS + 1).collect_vec();
        if members.len() > MOST_KEYS {
            return Err(format!("an object has more than {MOST_KEYS} keys; list puzzles in an array"));
        }
        match members.iter().map(|(key, _)| key).duplicates().next() {
            Some(key) => Err(format!("the key {} occurs twice in one object", quote(key))),
            None => Ok(Object(members)),
        }
    }
}

/// An object's members, in the order of the file.
pub(crate) struct Object<'a>(Vec<(String, Node<'a>)>);

impl<'a> Object<'a> {
    pub(crate) fn members(&self) -> impl Iterator<Item = (&str, Node<'a>)> {
        self.0.iter().map(|(key, value)| (key.as_str(), *value))
    }

    pub(crate) fn get(&self, key: &str) -> Option<Node<'a>> {
        self.members().find(|(own, _)| *own == key).map(|(_, value)| value)
    }

    /// The value, unless it is absent, empty, zero or false.
    pub(crate) fn get_set(&self, key: &str) -> Option<Node<'a>> {
        self.get(key).filter(|value| value.is_set())
    }
}
