//! Reads input for `--stream`, where each line stands alone and is handed on as soon as it ends.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader, Read};

use itertools::{Either, Itertools};

use super::folders::{self, Input};
use super::opening;
use crate::formats::ReadError;
use crate::formats::text::document_over_limit;
use crate::report::Place;
use crate::trusted::limits::MAX_DOCUMENT_BYTES;

/// Each line of the inputs, or of standard input if there are none.
pub(super) fn each(inputs: &[Input]) -> impl Iterator<Item = (Place<'_>, Result<Vec<u8>, ReadError>)> + Send {
    let named = folders::each(inputs).map(|input| input.as_os_str());
    named.chain(inputs.is_empty().then_some(OsStr::new("-"))).flat_map(|argument| {
        let source = opening::name_of(argument);
        match opening::open(argument) {
            Ok(opened) => Either::Left(
                lines(BufReader::new(opened))
                    .zip(1..)
                    .map(move |(line, number)| (Place::new(source, Some(number)), line)),
            ),
            Err(error) => Either::Right(std::iter::once((Place::new(source, None), Err(error.into())))),
        }
    })
}

fn lines(mut input: impl BufRead) -> impl Iterator<Item = Result<Vec<u8>, ReadError>> {
    let read = std::iter::from_fn(move || {
        let mut line = Vec::new();
        match input.by_ref().take(MAX_DOCUMENT_BYTES as u64).read_until(b'\n', &mut line) {
            Ok(0) => None,
            Ok(MAX_DOCUMENT_BYTES) => Some(Err(document_over_limit())),
            Ok(_) => Some(Ok(line)),
            Err(error) => Some(Err(error.into())),
        }
    });
    read.take_while_inclusive(Result::is_ok)
}

/// The one item that a line must hold.
pub(super) fn only<T>(
    mut items: impl Iterator<Item = Result<T, ReadError>>,
    noun: &str,
) -> Result<T, ReadError> {
    let first = items.next().unwrap_or_else(|| Err(ReadError::new(format!("no {noun} found"))))?;
    match items.next().transpose()? {
        Some(_) => {
            Err(ReadError::new(format!("under --stream a line holds one {noun}, and this holds several")))
        }
        None => Ok(first),
    }
}
