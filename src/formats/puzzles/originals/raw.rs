//! Keeps the bytes that a stream has read, until they are asked for by line.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::{Arc, Mutex, PoisonError};

type Shared = Arc<Mutex<VecDeque<u8>>>;

pub(super) struct RawLines {
    bytes: Shared,
    /// The number of the first line that is still held.
    number: usize,
    pub(super) has_byte_order_mark: bool,
}

struct Copying<R>(R, Shared);

impl<R: Read> Read for Copying<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        // The stream drops NULs too.
        self.1
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .extend(buffer[..count].iter().filter(|&&byte| byte != 0));
        Ok(count)
    }
}

impl RawLines {
    /// The lines of all that will be read through the second.
    pub(super) fn copying<R: Read>(input: R) -> (Self, impl Read) {
        let bytes = Shared::default();
        (Self { bytes: Arc::clone(&bytes), number: 1, has_byte_order_mark: false }, Copying(input, bytes))
    }

    /// The lines before the one with this number, or all that are left. Each has its own ending.
    pub(super) fn take_before(&mut self, end: Option<usize>) -> Vec<Vec<u8>> {
        let (mut bytes, mut lines) = (self.bytes.lock().unwrap_or_else(PoisonError::into_inner), Vec::new());
        let mark = "\u{feff}".as_bytes();
        if self.number == 1 && bytes.iter().take(mark.len()).eq(mark) {
            bytes.drain(..mark.len());
            self.has_byte_order_mark = true;
        }
        while !bytes.is_empty() && end.is_none_or(|end| self.number < end) {
            let length = match bytes.iter().position(|byte| b"\r\n".contains(byte)) {
                Some(at) => at + 1 + usize::from(bytes[at] == b'\r' && bytes.get(at + 1) == Some(&b'\n')),
                None => bytes.len(),
            };
            lines.push(bytes.drain(..length).collect());
            self.number += 1;
        }
        lines
    }
}
