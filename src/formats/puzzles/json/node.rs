//! A view of a JSON value that parses its parts only when they are asked for.
//!
//! A `serde_json::Value` takes many times the size of its text, and forgets lines and repeated keys.

use itertools::Itertools;
use serde::de::IgnoredAny;

use crate::formats::parsing::Parsed;
use crate::formats::puzzles::context::quote;

/// No puzzle's object comes near this many keys.
const MOST_KEYS: usize = 1024;

/// The text of one well-formed value.
#[derive(Clone, Copy)]
pub(super) struct Node<'a>(&'a str);

impl<'a> Node<'a> {
    /// The value that comes next inside a well-formed array or object, and the text after it.
    pub(super) fn next_in(text: &'a str) -> Option<(Self, &'a str)> {
        let text = text.trim_start_matches([' ', '\t', '\n', '\r', ',', ':']);
        if text.starts_with([']', '}']) {
            return None;
        }
        let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
        values.next()?.ok()?;
        text.split_at_checked(values.byte_offset()).map(|(value, rest)| (Self(value), rest))
    }

    pub(super) fn text(self) -> &'a str {
        self.0
    }

    pub(super) fn is_array(self) -> bool {
        self.0.starts_with('[')
    }

    pub(super) fn is_object(self) -> bool {
        self.0.starts_with('{')
    }

    pub(super) fn is_null(self) -> bool {
        self.0 == "null"
    }

    /// False for the values with which programs say that something is absent.
    pub(super) fn is_set(self) -> bool {
        let is_empty = (self.is_array() || self.is_object()) && self.parts().next().is_none();
        !is_empty && !matches!(self.0, "null" | "false" | "0" | "\"\"")
    }

    pub(super) fn string(self) -> Option<String> {
        self.0.starts_with('"').then(|| serde_json::from_str(self.0).ok())?
    }

    /// A string's content, or any other value as it is written.
    pub(super) fn plain_text(self) -> String {
        self.string().unwrap_or_else(|| self.0.to_owned())
    }

    /// A number, even one in quotes.
    pub(super) fn number(self) -> Option<f64> {
        self.0.trim_matches('"').parse().ok()
    }

    pub(super) fn whole_number(self) -> Option<usize> {
        self.number().filter(|number| *number >= 0.0 && number.fract() == 0.0).map(|number| number as usize)
    }

    fn parts(self) -> impl Iterator<Item = Self> + Clone {
        let inside = self.0.strip_prefix(['[', '{']).unwrap_or_default();
        std::iter::successors(Self::next_in(inside), |(_, rest)| Self::next_in(rest)).map(|(part, _)| part)
    }

    /// An array's items; none for any other value.
    pub(super) fn items(self) -> impl Iterator<Item = Self> + Clone {
        (if self.is_array() { self } else { Self("") }).parts()
    }

    pub(super) fn first(self) -> Option<Self> {
        self.items().next()
    }

    pub(super) fn object(self) -> Parsed<Object<'a>> {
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
pub(super) struct Object<'a>(Vec<(String, Node<'a>)>);

impl<'a> Object<'a> {
    pub(super) fn members(&self) -> impl Iterator<Item = (&str, Node<'a>)> {
        self.0.iter().map(|(key, value)| (key.as_str(), *value))
    }

    pub(super) fn get(&self, key: &str) -> Option<Node<'a>> {
        self.members().find(|(own, _)| *own == key).map(|(_, value)| value)
    }

    /// The value, unless it is absent, empty, zero or false.
    pub(super) fn get_set(&self, key: &str) -> Option<Node<'a>> {
        self.get(key).filter(|value| value.is_set())
    }
}
