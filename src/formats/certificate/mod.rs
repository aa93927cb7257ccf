//! Certificates as self-contained JSON, one to a line.

mod moves;
mod stored;
#[cfg(test)]
mod tests;

use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::Deserialize;

use self::stored::{FORMAT, Stored};
use super::ReadError;
use crate::kernel::{self, Certificate, Claim};
use crate::limits::MAX_DOCUMENT_BYTES;

/// Why a stored certificate is not accepted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CertificateError {
    /// It is not a certificate that this version can read.
    #[error("{0}")]
    Unreadable(String),
    /// Its evidence does not prove its claim.
    #[error("{0}")]
    Rejected(String),
}

impl Claim {
    /// The name that certificates and JSON use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unsolvable => "unsolvable",
            Self::Refuted => "refuted",
            Self::Solvable => "solvable",
            Self::Unique => "unique",
            Self::UniqueIfAssumed => "unique-if-assumed",
            Self::Multiple => "multiple",
            Self::Deductions => "deductions",
        }
    }
}

impl Certificate {
    /// The certificate as one line of JSON.
    pub fn to_json(&self) -> String {
        super::json::to_line(&Stored::new(self.evidence(), self.claim().name()))
    }

    /// Reads a certificate and re-checks it with the kernel alone. No solver runs.
    ///
    /// It proves its claim about *its own* puzzle, houses and assumptions: compare those with yours.
    ///
    /// ```
    /// use certoku::{Certificate, Claim, Prover, Puzzle};
    ///
    /// let puzzle: Puzzle = "1..4..1..3....2.".parse()?;
    /// let json = Prover::default().certify(&puzzle)?.certificate().to_json();
    /// let checked = Certificate::from_json(&json)?;
    /// assert_eq!(checked.puzzle(), &puzzle);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_json(text: &str) -> Result<Self, CertificateError> {
        #[derive(Deserialize)]
        struct Version {
            format: u64,
        }
        let unreadable =
            |error: serde_json::Error| CertificateError::Unreadable(format!("not a certificate: {error}"));
        if text.len() > MAX_DOCUMENT_BYTES {
            return Err(CertificateError::Unreadable(TOO_LARGE.to_owned()));
        }
        let Version { format } = serde_json::from_str(text).map_err(unreadable)?;
        if format != FORMAT {
            return Err(CertificateError::Unreadable(format!(
                "the certificate has format {format}, and this certoku reads format {FORMAT}"
            )));
        }
        let stored: Stored = serde_json::from_str(text).map_err(unreadable)?;
        // Well-formed JSON that makes no sense as evidence has been tampered with.
        let evidence = stored.evidence().map_err(CertificateError::Rejected)?;
        let certificate =
            kernel::check(evidence).map_err(|rejection| CertificateError::Rejected(rejection.to_string()))?;
        let proved = certificate.claim().name();
        if stored.claim != proved {
            let claimed: String = stored.claim.chars().take(40).collect();
            return Err(CertificateError::Rejected(format!(
                "it claims {claimed:?}, but its evidence proves {proved:?}"
            )));
        }
        Ok(certificate)
    }
}

const TOO_LARGE: &str = "the certificate is over the limit of 256 MiB";

/// The text of each certificate in a file, with its line. They stand one to a line, or pretty-printed.
pub(crate) fn split(
    input: impl Read + Send,
) -> impl Iterator<Item = Result<(usize, String), ReadError>> + Send {
    let mut input = Some(BufReader::new(
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input),
    ));
    let mut line = 0;
    std::iter::from_fn(move || {
        let next = next_text(input.as_mut()?, &mut line);
        if next.is_err() {
            input = None;
        }
        next.transpose()
    })
}

fn next_text(input: &mut impl BufRead, line: &mut usize) -> Result<Option<(usize, String)>, ReadError> {
    let mut text = Vec::new();
    let mut first_line = *line + 1;
    let mut is_pretty = false;
    loop {
        let start = text.len();
        // Two more for the line's end.
        let room = (MAX_DOCUMENT_BYTES + 2).saturating_sub(start);
        let at_end = read_line(input, &mut text, room)? == 0;
        *line += 1;
        if text.trim_ascii_end().len() > MAX_DOCUMENT_BYTES || room == 0 {
            return Err(ReadError::at(first_line, TOO_LARGE));
        }
        let added = text[start..].trim_ascii_end();
        match added.trim_ascii_start() {
            [] if start == 0 && at_end => return Ok(None),
            [] if start == 0 => {
                text.clear();
                first_line += 1;
            }
            b"{" if start == 0 => is_pretty = true,
            _ if at_end || !is_pretty || added == b"}" => {
                return Ok(Some((
                    first_line,
                    String::from_utf8(text)
                        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()),
                )));
            }
            _ => {}
        }
    }
}

/// Appends one line, or `room` bytes of it. The buffer never grows far past the limit.
fn read_line(input: &mut impl BufRead, text: &mut Vec<u8>, room: usize) -> std::io::Result<usize> {
    let start = text.len();
    loop {
        let (chunk, left) = (input.fill_buf()?, room - (text.len() - start));
        let chunk = &chunk[..chunk.len().min(left)];
        let end = memchr::memchr(b'\n', chunk);
        let taken = end.map_or(chunk.len(), |end| end + 1);
        if text.capacity() - text.len() < taken {
            text.reserve_exact(text.len().max(taken).min(left));
        }
        text.extend_from_slice(&chunk[..taken]);
        input.consume(taken);
        if end.is_some() || taken == 0 {
            return Ok(text.len() - start);
        }
    }
}
