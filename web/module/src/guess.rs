//! Tells a puzzle, a trace and a certificate apart.
//!
//! The other two hold a puzzle, which the puzzle reader would find. Its verdict could then pass for theirs, so
//! they go first, and the reader is told whenever a grid is checked without what stands beside it.

use std::collections::BTreeMap;

use certoku::{ReadError, TraceOptions, Variant, read_document, read_puzzles, read_traces};
use serde::de::IgnoredAny;

use crate::request::Kind;
use crate::settings::worded;

/// How many puzzles or traces are read in search of a sound one.
const ITEMS_TRIED: usize = 100;

/// A line with this many words may be an argument in a notation that no reader knows.
const WORDS_IN_A_SENTENCE: usize = 5;

/// How the input is taken.
pub(crate) struct Reading {
    pub(crate) kind: Kind,
    /// What this leaves unchecked.
    pub(crate) caution: Option<String>,
}

/// What an input seems to hold.
enum Content {
    Certificate,
    Trace,
    /// A grid that can be read, beside what looks like a trace and cannot.
    RefusedTrace(ReadError),
    VariantFile,
    Prose,
    Puzzles,
}

pub(crate) fn reading(input: &[u8], options: &TraceOptions, chosen: Option<Kind>) -> Reading {
    let content = content(input, options);
    let kind = chosen.unwrap_or(match content {
        Content::Certificate => Kind::Certificate,
        Content::Trace => Kind::Trace,
        _ => Kind::Puzzle,
    });
    Reading { kind, caution: caution(&content).filter(|_| kind == Kind::Puzzle) }
}

/// For content that is read as puzzles.
fn caution(content: &Content) -> Option<String> {
    Some(match content {
        Content::Certificate => "This looks like a certificate. Its evidence was not checked.".to_owned(),
        Content::Trace => {
            "This has solving steps. They were not checked: the result is about the grid alone.".to_owned()
        }
        Content::RefusedTrace(error) => {
            let line = error.line().map(|line| format!("line {line}: ")).unwrap_or_default();
            let why = worded(error.reason());
            format!(
                "Only the grid was checked. The input looks like a trace too, but is refused as one: {line}{why}."
            )
        }
        Content::VariantFile => {
            "This is a variant file. Put it in the setting “Variant file”, and the puzzle here.".to_owned()
        }
        Content::Prose => "No solving step was recognised in the text, so none was checked.".to_owned(),
        Content::Puzzles => return None,
    })
}

fn content(input: &[u8], options: &TraceOptions) -> Content {
    // A workbook is no text. Of anything else that is none, the puzzle reader says what it is.
    let Ok(text) = read_document(input) else { return Content::Puzzles };
    let keys = first_keys(&text);
    let has =
        |key: &str| keys.as_ref().map_or_else(|| mentions_key(&text, key), |keys| keys.contains_key(key));
    if has("format") && has("claim") {
        return Content::Certificate;
    }
    let no_trace = read_traces("", &TraceOptions::default()).find_map(Result::err);
    let mut refusal = None;
    for trace in read_traces(&text, options).take(ITEMS_TRIED) {
        match trace {
            Ok(_) => return Content::Trace,
            Err(error) if Some(&error) == no_trace.as_ref() => {}
            Err(error) => refusal = refusal.or(Some(error)),
        }
    }
    // The reader of JSON traces lays claim to any JSON.
    let is_json = text.trim_start().starts_with(['{', '[']) && text.contains("\":");
    let has_grid = || read_puzzles(input, &options.puzzles).take(ITEMS_TRIED).any(|record| record.is_ok());
    match refusal {
        Some(_) if is_json && !mentions_key(&text, "steps") => Content::Puzzles,
        Some(_) if has("format") && has("steps") => Content::Trace,
        Some(error) if has_grid() => Content::RefusedTrace(error),
        Some(_) => Content::Trace,
        None if Variant::from_toml(&text).is_ok() => Content::VariantFile,
        None if text.lines().any(is_sentence) && has_grid() => Content::Prose,
        None => Content::Puzzles,
    }
}

/// Those of the JSON object with which the text opens, if it does.
fn first_keys(text: &str) -> Option<BTreeMap<String, IgnoredAny>> {
    serde_json::Deserializer::from_str(text).into_iter().next()?.ok()
}

/// It works on JSON that is cut short, or has prose around it.
fn mentions_key(text: &str, key: &str) -> bool {
    text.split(&format!("\"{key}\"")).skip(1).any(|after| after.trim_start().starts_with(':'))
}

fn is_sentence(line: &str) -> bool {
    let is_word = |word: &&str| word.chars().count() > 1 && word.chars().all(char::is_alphabetic);
    line.split([' ', '.']).filter(is_word).count() >= WORDS_IN_A_SENTENCE
}
