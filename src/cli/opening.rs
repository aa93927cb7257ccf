//! Opens the file that an argument names.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::{folders, progress};

/// The name under which a file is reported.
pub(super) fn name_of(argument: &OsStr) -> &str {
    argument.to_str().unwrap_or("(a file whose name is not UTF-8)")
}

/// Opens a file, or standard input for `-`.
pub(super) fn open(argument: &OsStr) -> io::Result<Box<dyn Read + Send>> {
    if argument == "-" {
        return Ok(Box::new(io::stdin()));
    }
    if Path::new(argument).is_dir() {
        return Err(folders::refusal(argument));
    }
    Ok(Box::new(progress::Counted(File::open(argument)?)))
}
