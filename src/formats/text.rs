//! Turns bytes into text.

use std::io::Read;

use super::ReadError;
use crate::limits::MAX_DOCUMENT_BYTES;

/// Reads a whole document as text whose lines end in `\n`.
pub(crate) fn read_document(input: impl Read) -> Result<String, ReadError> {
    let mut text = String::new();
    input.take(MAX_DOCUMENT_BYTES as u64 + 1).read_to_string(&mut text)?;
    if text.len() > MAX_DOCUMENT_BYTES {
        return Err(ReadError::new("the document is over the limit of 256 MiB"));
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}
