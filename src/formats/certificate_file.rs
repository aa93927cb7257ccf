//! Finds the certificates in a file, for a front end to have checked.

use std::io::Read;

use super::ReadError;
use crate::trusted::certificate::file::split;

/// The line and the unchecked text of each certificate in a file. They stand one to a line, or pretty-printed.
///
/// ```
/// let texts = certoku::read_certificates(&b"\n{}\n"[..]).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(texts, [(2, "{}".to_owned())]);
/// # Ok::<(), certoku::ReadError>(())
/// ```
pub fn read_certificates(
    input: impl Read + Send,
) -> impl Iterator<Item = Result<(usize, String), ReadError>> + Send {
    split(input).map(|text| text.map_err(ReadError::from))
}
