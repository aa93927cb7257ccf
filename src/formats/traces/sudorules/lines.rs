//! The lines of a trace, without the noise that forums and authors add.

use std::borrow::Cow;

use itertools::Itertools;

use super::names::word;
use super::{conclusions, endings, steps};
use crate::formats::traces::pasted::unescaped;
use crate::formats::traces::sudorules_writer::{ASSUMPTIONS, HOUSES};

const ESCAPE: u8 = 0x1B;

#[derive(Clone)]
pub(super) struct Line<'a> {
    /// Counted from 1.
    pub(super) number: usize,
    pub(super) raw: &'a str,
    /// Trimmed, and without markup, prompt or comment. It is never empty.
    pub(super) text: Cow<'a, str>,
}

/// The lines that say something, with one of look-ahead.
#[derive(Clone)]
pub(super) struct Lines<'a> {
    raw: std::str::Lines<'a>,
    count: usize,
    next: Option<Line<'a>>,
    /// The line after the next, while one that was put back is waiting.
    held: Option<Line<'a>>,
}

impl<'a> Lines<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let mut lines = Self { raw: text.lines(), count: 0, next: None, held: None };
        lines.next();
        lines
    }

    pub(super) fn peek(&self) -> Option<&Line<'a>> {
        self.next.as_ref()
    }

    pub(super) fn next_if(&mut self, wanted: impl FnOnce(&Line<'a>) -> bool) -> Option<Line<'a>> {
        if self.peek().is_some_and(wanted) { self.next() } else { None }
    }

    /// Makes what is left of the line just taken the next line.
    pub(super) fn put_back(&mut self, rest: Line<'a>) {
        self.held = self.next.replace(rest);
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        let following = self.held.take().or_else(|| {
            self.raw.find_map(|raw| {
                self.count += 1;
                let text = clean(raw);
                (!text.is_empty()).then_some(Line { number: self.count, raw, text })
            })
        });
        std::mem::replace(&mut self.next, following)
    }
}

/// What follows the label of a comment in which certoku's own traces state their houses.
pub(super) fn stated_houses(text: &str) -> Option<&str> {
    text.strip_prefix(HOUSES).filter(|rest| rest.trim_start().starts_with('{'))
}

/// The same for their assumptions.
pub(super) fn stated_assumptions(text: &str) -> Option<&str> {
    text.strip_prefix(ASSUMPTIONS).map(str::trim_start).filter(|rest| conclusions::starts_with_one(rest))
}

fn clean(raw: &str) -> Cow<'_, str> {
    match plain(raw) {
        Cow::Borrowed(text) => tidy(text).into(),
        Cow::Owned(text) => tidy(&text).to_owned().into(),
    }
}

/// The line without tags or colour codes, and with one ordinary space between words.
pub(super) fn plain(raw: &str) -> Cow<'_, str> {
    let raw = raw.trim();
    // The last two open the no-break space, and Unicode's other spaces.
    let is_odd = |pair: &[u8]| matches!(pair, [b'\t' | ESCAPE, _] | b"  " | [0xC2, 0xA0] | [0xE2, 0x80]);
    let has_tag = memchr::memchr_iter(b'[', raw.as_bytes()).any(|at| tag_length(&raw[at..]).is_some());
    if has_tag || memchr::memchr(b'&', raw.as_bytes()).is_some() || raw.as_bytes().windows(2).any(is_odd) {
        unescaped(without_tags(raw)).replace('\u{200b}', "").split_whitespace().join(" ").into()
    } else {
        raw.into()
    }
}

pub(super) fn tidy(text: &str) -> &str {
    let text =
        text.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '"' | '>' | '`' | '\u{feff}'));
    let text = text.strip_prefix("CLIPS>").map_or(text, str::trim_start);
    if stated_houses(text).or(stated_assumptions(text)).is_some() {
        return text.trim_end();
    }
    // A lone semicolon before more of the trace only separates it from what came before.
    let opens_comment =
        |&at: &usize| at == 0 || !asserts(text[at + 1..].split(';').next().unwrap_or_default().trim());
    let comment = memchr::memchr_iter(b';', text.as_bytes()).find(opens_comment);
    text[..comment.unwrap_or(text.len())].trim_end()
}

/// Whether the text is a conclusion, a step that has one, or an ending.
fn asserts(text: &str) -> bool {
    let arrow = conclusions::split_at_arrow(text);
    let result = arrow.map_or(text, |(_, after)| after);
    endings::is_ending(result)
        || (conclusions::mentions_one(result) && (arrow.is_some() || steps::looks_like_step(text)))
}

/// The text without the bullets, numbers and joining words that it opens with.
pub(super) fn without_lead_in(mut text: &str) -> &str {
    const JOINS: &[&str] = &["and", "then", "so", "thus", "hence", "also", "now", "step"];
    loop {
        text = text.trim_start_matches(|c: char| !c.is_alphabetic());
        let (first, rest) = word(text);
        let is_letter = first.len() == 1 && rest.starts_with([')', '.']);
        if !is_letter && !JOINS.iter().any(|join| join.eq_ignore_ascii_case(first)) {
            return text;
        }
        text = rest;
    }
}

fn without_tags(mut rest: &str) -> String {
    let mut text = String::with_capacity(rest.len());
    while let Some(at) = rest.find(['[', char::from(ESCAPE)]) {
        let tag = tag_length(&rest[at..]);
        text.push_str(&rest[..at + usize::from(tag.is_none())]);
        rest = &rest[at + tag.unwrap_or(1)..];
    }
    text + rest
}

/// The length of the BBCode tag or the terminal's colour code that `text` starts with.
fn tag_length(text: &str) -> Option<usize> {
    const TAGS: &[&str] = &["b", "i", "u", "code", "quote", "color", "size", "hidden", "spoiler"];
    const LONGEST: usize = 80;
    if text.starts_with(char::from(ESCAPE)) {
        return text.bytes().take(LONGEST).position(|byte| byte.is_ascii_alphabetic()).map(|end| end + 1);
    }
    let inside = text[1..].strip_prefix('/').unwrap_or(&text[1..]);
    let name = &inside[..inside.bytes().take_while(u8::is_ascii_alphabetic).count()];
    if !inside[name.len()..].starts_with([']', '=']) || !TAGS.iter().any(|tag| tag.eq_ignore_ascii_case(name))
    {
        return None;
    }
    text.bytes().take(LONGEST).position(|byte| byte == b']').map(|end| end + 1)
}
