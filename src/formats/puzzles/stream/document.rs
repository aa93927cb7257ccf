//! Finds where a JSON, XML or ISS document starts among lines of text, and where it ends.

use std::sync::LazyLock;

use regex::bytes::Regex;

use crate::formats::ReadError;
use crate::formats::puzzles::forms::starts_iss;
use crate::formats::text::{Document, Line, Lines, document_over_limit};
use crate::trusted::limits::{MAX_DOCUMENT_BYTES, MAX_SIDE};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Syntax {
    Json,
    Xml,
    Iss,
}

/// The syntax of the document that starts on this line, if one does.
pub(super) fn opening(line: &[u8]) -> Option<Syntax> {
    static JSON: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?-u)^(\{\s*($|["'}]|\w+\s*:)|(\[\s*){3}[0-9]+\s*\]|\[[\s\[]*($|[{"\]]|(-?[0-9][0-9.eE+]*|null|true|false|NaN|Infinity)\s*(,|$)))"#)
            .expect("a fixed pattern")
    });
    let line = line.trim_ascii();
    match line {
        [b'<', next, ..] if next.is_ascii_alphabetic() || b"?!".contains(next) => Some(Syntax::Xml),
        [b'{' | b'[', ..] if JSON.is_match(line) && !is_row(line) => Some(Syntax::Json),
        _ if starts_iss(line) => Some(Syntax::Iss),
        _ => None,
    }
}

/// A short list alone on its line is one row, as a program prints it.
fn is_row(line: &[u8]) -> bool {
    // The last row may also end a call, as in `array([..., [0, 7, 9]], dtype=int8)`.
    let end = line.iter().rposition(|&byte| byte == b']').map_or(0, |last| last + 1);
    let (list, rest) = line.split_at(end);
    let ends_row = rest.iter().all(|byte| b",;)".contains(byte)) || rest.starts_with(b", dtype=");
    let inside = list.strip_prefix(b"[").and_then(|list| list.strip_suffix(b"]")).filter(|_| ends_row);
    inside.is_some_and(|inside| {
        let mut items = inside.split(|&byte| byte == b',');
        (2..=MAX_SIDE).contains(&items.clone().count())
            && items.all(|item| item.trim_ascii().len() <= 4 && !item.iter().any(|byte| b"[{".contains(byte)))
    })
}

/// A document's text so far, and how far its brackets and quotes are from closing.
pub(super) struct Gatherer {
    document: Document,
    syntax: Syntax,
    /// The document is one of many, each on its own line.
    is_one_line: bool,
    depth: usize,
    is_in_string: bool,
    is_escaped: bool,
    is_cut: bool,
}

impl Gatherer {
    pub(super) fn new(first: Line<'_>, syntax: Syntax, is_one_line: bool) -> Result<Self, ReadError> {
        let document = Document::default();
        let mut gatherer = Self {
            document,
            syntax,
            is_one_line,
            depth: 0,
            is_in_string: false,
            is_escaped: false,
            is_cut: true,
        };
        gatherer.add(first)?;
        Ok(gatherer)
    }

    /// Reads on to the end of the document, which began at the position `start`.
    pub(super) fn finish(mut self, lines: &mut Lines<'_>, start: usize) -> Result<String, ReadError> {
        while self.is_open()
            && let Some(line) = lines.next_line()?
        {
            self.add(line)?;
            if lines.position() - start > MAX_DOCUMENT_BYTES {
                return Err(document_over_limit());
            }
        }
        Ok(self.document.into_text())
    }

    /// A string cannot go on in the next line, so a line that ends in one ends a broken document.
    fn is_open(&self) -> bool {
        self.is_cut
            || self.syntax != Syntax::Json
            || (self.depth > 0 && !self.is_in_string && !self.is_one_line)
    }

    fn add(&mut self, line: Line<'_>) -> Result<(), ReadError> {
        if !std::mem::replace(&mut self.is_cut, line.is_cut) {
            self.document.append("\n")?;
        }
        if self.syntax == Syntax::Json {
            self.follow_brackets(line.text.as_bytes());
        }
        Ok(self.document.append(line.text)?)
    }

    fn follow_brackets(&mut self, bytes: &[u8]) {
        let Self { mut depth, mut is_in_string, mut is_escaped, .. } = *self;
        for byte in bytes {
            match byte {
                _ if is_escaped => is_escaped = false,
                b'"' => is_in_string = !is_in_string,
                b'\\' => is_escaped = is_in_string,
                b'[' | b'{' if !is_in_string => depth += 1,
                b']' | b'}' if !is_in_string => depth = depth.saturating_sub(1),
                _ => {}
            }
        }
        (self.depth, self.is_in_string, self.is_escaped) = (depth, is_in_string, is_escaped);
    }
}
