//! Writes text and JSON that are safe to show on a terminal.

use std::borrow::Cow;
use std::io;

use serde::Serialize;
use serde_json::ser::Formatter;

/// Whether a terminal could act on the character, or reorder the text around it.
fn is_dangerous(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text with each character that a terminal could act on spelt out.
pub(crate) fn safe(text: &str) -> Cow<'_, str> {
    let is_plain = text.bytes().fold(true, |is_plain, byte| is_plain & (b' '..=b'~').contains(&byte));
    if is_plain || !text.contains(is_dangerous) {
        return Cow::Borrowed(text);
    }
    let spelt = |character: char| {
        if is_dangerous(character) { character.escape_default().to_string() } else { character.to_string() }
    };
    Cow::Owned(text.chars().map(spelt).collect())
}

/// The value as one line of JSON, without the line's end.
pub(crate) fn json_line(value: &impl Serialize) -> String {
    let mut line = Vec::new();
    write_json(value, &mut line);
    String::from_utf8(line).unwrap_or_default()
}

/// Appends the value as one line of JSON, without the line's end.
pub(crate) fn write_json(value: &impl Serialize, out: &mut Vec<u8>) {
    let written = value.serialize(&mut serde_json::Serializer::with_formatter(out, Guarded));
    written.expect("our own types have string keys, and writing to memory cannot fail");
}

/// JSON requires escapes below U+0020 only. This escapes the other control characters too.
struct Guarded;

impl Formatter for Guarded {
    fn write_string_fragment<W: ?Sized + io::Write>(
        &mut self,
        writer: &mut W,
        fragment: &str,
    ) -> io::Result<()> {
        if fragment.bytes().fold(0, u8::max) < 0x7f {
            return writer.write_all(fragment.as_bytes());
        }
        fragment.chars().try_for_each(|character| {
            if is_dangerous(character) {
                write!(writer, "\\u{:04x}", u32::from(character))
            } else {
                write!(writer, "{character}")
            }
        })
    }
}
