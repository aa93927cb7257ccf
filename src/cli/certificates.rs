//! Reads the certificates in a file, for `check` and `export`.

use std::ffi::OsString;
use std::io::{BufRead, BufReader, Read};

use itertools::Either;

use super::folders::Input;
use super::{lines, opening};
use crate::formats::ReadError;
use crate::formats::text::{read_document, require_text};
use crate::report::{Failure, Place};
use crate::trusted::certificate;

/// The text of a certificate, or the reason that there is none.
pub(super) struct Stored<'a> {
    pub(super) place: Place<'a>,
    pub(super) text: Result<String, Failure>,
}

/// The certificates of one file. A file with none gives an error.
pub(super) fn in_file(file: &OsString) -> impl Iterator<Item = Stored<'_>> + Send {
    let mut texts = match open_text(file) {
        Ok(opened) => {
            Either::Left(certificate::file::split(opened).map(|text| text.map_err(ReadError::from)))
        }
        Err(error) => Either::Right(std::iter::once(Err(error))),
    };
    let first = texts.next().unwrap_or_else(|| Err(ReadError::new("no certificate found")));
    std::iter::once(first).chain(texts).map(|text| Stored {
        place: Place {
            source: opening::name_of(file),
            line: text.as_ref().map_or_else(ReadError::line, |(line, _)| Some(*line)),
        },
        text: text.map(|(_, text)| text).map_err(Failure::from),
    })
}

/// One for each line, as `--stream` reads them.
pub(super) fn on_lines(inputs: &[Input]) -> impl Iterator<Item = Stored<'_>> + Send {
    let text = |line: Vec<u8>| read_document(&line[..]);
    lines::each(inputs)
        .map(move |(place, line)| Stored { place, text: line.and_then(text).map_err(Failure::from) })
}

fn open_text(file: &OsString) -> Result<impl Read + Send, ReadError> {
    let mut opened = BufReader::new(opening::open(file)?);
    require_text(opened.fill_buf()?)?;
    Ok(opened)
}
