//! Tells a puzzle, a trace and a certificate apart.
//!
//! The other two hold a puzzle, which the puzzle reader would find. Its verdict could then pass for theirs, so
//! they go first, and the reader is told whenever a grid is checked without what stands beside it.

use std::collections::BTreeMap;

use certoku::{TraceOptions, Variant, read_document, read_puzzles, read_traces};
use serde::de::IgnoredAny;

use crate::request::{Kind, Request};

/// How many puzzles or traces are read in search of a sound one.
const ITEMS_TRIED: usize = 100;

/// A line with this many words may be an argument in a notation that no reader knows.
const WORDS_IN_A_SENTENCE: usize = 3;

/// How the input is taken.
pub(crate) struct Reading {
    pub(crate) kind: Kind,
    /// What this leaves unchecked.
    pub(crate) cautions: Vec<String>,
}

/// What an input seems to hold.
enum Content {
    Certificate,
    Trace,
    /// Puzzles of which a few have steps, or steps in some other program's JSON.
    PuzzlesWithSteps,
    VariantFile,
    Prose,
    Puzzles,
}

pub(crate) fn reading(input: &[u8], options: &TraceOptions, request: &Request) -> Reading {
    let content = content(input, options);
    let kind = request.kind.unwrap_or(match content {
        Content::Certificate => Kind::Certificate,
        Content::Trace => Kind::Trace,
        _ => Kind::Puzzle,
    });
    let cautions = [caution(&content).filter(|_| kind == Kind::Puzzle), request.settings.unused(kind)];
    Reading { kind, cautions: cautions.into_iter().flatten().collect() }
}

/// For content that is read as puzzles.
fn caution(content: &Content) -> Option<String> {
    Some(match content {
        Content::Certificate => "This looks like a certificate. Its evidence was not checked.".to_owned(),
        Content::Trace | Content::PuzzlesWithSteps => {
            "This has solving steps. They were not checked: the result is about the grid alone.".to_owned()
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
    // A damaged certificate must be rejected, and not have its puzzle certified.
    if ["format", "claim", "proof", "cases"].into_iter().filter(|key| has(key)).count() >= 2 {
        return Content::Certificate;
    }
    let has_grid = || read_puzzles(input, &options.puzzles).take(ITEMS_TRIED).any(|record| record.is_ok());
    // The reader of JSON traces lays claim to any JSON, so its keys must decide.
    if is_json(&text) {
        let is_read = || read_traces(&text, options).take(ITEMS_TRIED).any(|trace| trace.is_ok());
        return match mentions_key(&text, "steps") {
            true if mentions_key(&text, "format") || !has_grid() => Content::Trace,
            true => Content::PuzzlesWithSteps,
            false if is_read() => Content::Trace,
            false => Content::Puzzles,
        };
    }
    let (with_steps, without_steps) = count_traces(&text, options);
    // A list of rated puzzles looks like a log without steps, but it has no line besides them.
    let lines = text.lines().filter(|line| !line.trim().is_empty()).take(ITEMS_TRIED);
    let is_log = without_steps > 0 && lines.count() > without_steps;
    if with_steps > 0 {
        if with_steps >= without_steps { Content::Trace } else { Content::PuzzlesWithSteps }
    } else if Variant::from_toml(&text).is_ok() {
        Content::VariantFile
    } else if (is_log || text.lines().any(is_sentence)) && has_grid() {
        Content::Prose
    } else {
        Content::Puzzles
    }
}

/// How many of the first traces have steps, whether or not they can be read, and how many are a bare puzzle.
///
/// Only its words tell the refusal of a bare puzzle. Any other is shown, and no grid is checked in its place.
fn count_traces(text: &str, options: &TraceOptions) -> (usize, usize) {
    let no_trace = read_traces("", &TraceOptions::default()).find_map(Result::err);
    let refusals = read_traces(text, options).take(ITEMS_TRIED).map(Result::err);
    refusals.filter(|refusal| *refusal != no_trace).fold((0, 0), |(with, without), refusal| {
        let is_bare = refusal.is_some_and(|why| why.message().contains("no step"));
        (with + usize::from(!is_bare), without + usize::from(is_bare))
    })
}

/// Those of the JSON object with which the text opens, if it does.
fn first_keys(text: &str) -> Option<BTreeMap<String, IgnoredAny>> {
    serde_json::Deserializer::from_str(text).into_iter().next()?.ok()
}

/// It works on JSON that is cut short, or has prose around it.
fn mentions_key(text: &str, key: &str) -> bool {
    text.split(&format!("\"{key}\"")).skip(1).any(|after| after.trim_start().starts_with(':'))
}

/// Comments or a code fence may come first. Other notations have braces too, but never with a key after them.
fn is_json(text: &str) -> bool {
    text.split_once('{').is_some_and(|(_, rest)| rest.trim_start().starts_with('"'))
}

fn is_sentence(line: &str) -> bool {
    let is_word = |word: &&str| word.chars().count() > 1 && word.chars().all(char::is_alphabetic);
    line.split([' ', '.']).filter(is_word).count() >= WORDS_IN_A_SENTENCE
}
