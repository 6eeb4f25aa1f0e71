//! Lines of bounded length, whichever of LF, CRLF and CR ends them.

use std::io::{BufRead, ErrorKind};

use super::{Fault, MAX_LINE};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub(super) struct Lines<R> {
    reader: R,
    line: Vec<u8>,
    /// The number of the line that was read last, or is being read.
    pub number: u64,
    /// Whether the last line ended with CR, so that an LF now belongs to it.
    after_return: bool,
}

impl<R: BufRead> Lines<R> {
    pub fn new(reader: R) -> Self {
        Self { reader, line: Vec::new(), number: 0, after_return: false }
    }

    /// The next line that is not a comment, and its number.
    pub fn next_statement(&mut self) -> Result<Option<(u64, &[u8])>, Fault> {
        while self.read_line()? {
            if self.number == 1 && self.line.starts_with(BYTE_ORDER_MARK) {
                self.line.drain(..BYTE_ORDER_MARK.len());
            }
            if self.line.trim_ascii_start().first().is_some_and(|&first| first != b'|') {
                return Ok(Some((self.number, &self.line)));
            }
        }
        Ok(None)
    }

    fn read_line(&mut self) -> Result<bool, Fault> {
        self.line.clear();
        self.number += 1;
        loop {
            let bytes = match self.reader.fill_buf() {
                Ok([]) => return Ok(!self.line.is_empty()),
                Ok(bytes) => bytes,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => return Err(error.into()),
            };
            if std::mem::take(&mut self.after_return) && bytes[0] == b'\n' {
                self.reader.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', bytes);
            let len = end.unwrap_or(bytes.len());
            if self.line.len() + len > MAX_LINE {
                return Err(Fault::LineTooLong);
            }
            self.line.extend_from_slice(&bytes[..len]);
            self.after_return = bytes.get(len) == Some(&b'\r');
            self.reader.consume(len + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(true);
            }
        }
    }
}
