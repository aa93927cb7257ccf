//! Tells a comment from the lines that only start like one.

use regex::regex;

/// Comments, and the fences that Markdown and forums put round a grid.
pub(crate) fn is_comment(text: &str) -> bool {
    // A fence may open on the grid's own line, and C's `#define` only looks like a comment.
    let is_fence =
        (text.starts_with("```") || text.starts_with("~~~")) && text.matches(char::is_numeric).count() < 4;
    let is_directive = || regex!(r#"^#[a-z]+ +\w+ +["{\\]"#).is_match(text);
    is_fence
        || text.starts_with("//")
        || (text.starts_with('#') && !is_spreadsheet_error(text) && !is_directive())
        || ["[code]", "[/code]"].iter().any(|tag| text.eq_ignore_ascii_case(tag))
}

/// Whether the line starts with a serial number such as `#12` or `#3a`.
pub(super) fn is_numbered(text: &str) -> bool {
    let first_word = text.split([' ', '\t', ',', ';', ':']).next().unwrap_or_default();
    let number =
        first_word.trim_end_matches(|symbol: char| symbol.is_ascii_alphabetic() || ".)".contains(symbol));
    first_word.len() <= 10 && number.strip_prefix('#').is_some_and(|number| number.parse::<u32>().is_ok())
}

/// What a spreadsheet writes in place of a value that it has lost.
fn is_spreadsheet_error(text: &str) -> bool {
    ["#N/A", "#VALUE!", "#REF!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"]
        .iter()
        .any(|error| text.starts_with(error))
}
