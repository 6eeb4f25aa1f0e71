//! A buffer over the input that knows which line it is on, and splitting text into lines.

use std::io::{self, Read};

use memchr::{memchr, memchr_iter, memchr2, memrchr2};

use super::MAX_RECORD_BYTES;

/// How much is read at once, and so the usual size of a block: small enough to stay in cache.
pub(super) const READ_BYTES: usize = 96 << 10;

/// The part of the input that has been read and not yet taken.
pub(super) struct Window<R> {
    source: R,
    buffer: Vec<u8>,
    start: usize,
    ended: bool,
    line: u64,
    /// How many bytes have been taken.
    offset: u64,
    /// The last byte taken was a CR, so an LF that comes next ends no further line.
    after_cr: bool,
}

/// Whole lines from the input.
pub(super) struct Text {
    pub bytes: Vec<u8>,
    pub first_line: u64,
}

/// What comes next in an input that is read by lines.
pub(super) enum Next {
    /// This many bytes at the start of the window are whole lines.
    Lines(usize),
    /// The line with this number was over the limit, and has been skipped.
    Overlong(u64),
    End,
}

impl<R: Read> Window<R> {
    pub fn new(source: R) -> Self {
        Self::resumed(source, None, 1)
    }

    /// A window on a part of the input that starts on this line, and may all be `held` already.
    pub fn resumed(source: R, held: Option<Vec<u8>>, line: u64) -> Self {
        let (ended, buffer) = (held.is_some(), held.unwrap_or_default());
        Self { source, buffer, start: 0, ended, line, offset: 0, after_cr: false }
    }

    pub fn offset(&self) -> u64 {
        self.offset
    }

    pub fn bytes(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    /// Whether the window holds all that is left of the input.
    pub fn ended(&self) -> bool {
        self.ended
    }

    /// The number of the line that the window starts on.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Reads until the window holds `length` bytes or the input ends.
    pub fn fill(&mut self, length: usize) -> io::Result<()> {
        if self.bytes().len() >= length || self.ended {
            return Ok(());
        }
        self.buffer.drain(..std::mem::take(&mut self.start));
        let mut filled = self.buffer.len();
        self.buffer.resize(length.max(filled + READ_BYTES), 0);
        let mut outcome = Ok(());
        while filled < length && !self.ended && outcome.is_ok() {
            match self.source.read(&mut self.buffer[filled..]) {
                Ok(0) => self.ended = true,
                Ok(read) => filled += read,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => outcome = Err(error),
            }
        }
        self.buffer.truncate(filled);
        outcome
    }

    /// Reads more. A large window doubles, so that scanning it again each time stays linear.
    pub fn grow(&mut self) -> io::Result<()> {
        let length = self.bytes().len();
        self.fill(if length < READ_BYTES { length + 1 } else { length * 2 })
    }

    pub fn skip(&mut self, length: usize) {
        let skipped = &self.buffer[self.start..][..length];
        let continues_crlf = self.after_cr && skipped.starts_with(b"\n");
        self.line += line_breaks(skipped) - u64::from(continues_crlf);
        self.after_cr = skipped.last().map_or(self.after_cr, |&byte| byte == b'\r');
        self.start += length;
        self.offset += length as u64;
    }

    /// Takes the first `length` bytes. What is copied is the remainder, which is usually tiny.
    pub fn take(&mut self, length: usize) -> Text {
        let (first_line, start) = (self.line, self.start);
        self.skip(length);
        let rest = self.buffer.split_off(std::mem::take(&mut self.start));
        let mut bytes = std::mem::replace(&mut self.buffer, rest);
        bytes.drain(..start);
        Text { bytes, first_line }
    }

    /// Reads until the window starts with at least one whole line.
    pub fn next_lines(&mut self) -> io::Result<Next> {
        loop {
            let bytes = self.bytes();
            if memchr2(b'\n', b'\r', bytes).unwrap_or(bytes.len()) > MAX_RECORD_BYTES {
                return self.skip_line().map(Next::Overlong);
            }
            match whole_lines(&bytes[..bytes.len().min(MAX_RECORD_BYTES + 2)], self.holds_end()) {
                [] if self.ended => return Ok(Next::End),
                [] => self.grow()?,
                lines => return Ok(Next::Lines(lines.len())),
            }
        }
    }

    /// Whether the input ends within a record's length of the window's start.
    pub fn holds_end(&self) -> bool {
        self.ended && self.bytes().len() <= MAX_RECORD_BYTES + 2
    }

    /// Skips the current line without holding it, and returns its number.
    fn skip_line(&mut self) -> io::Result<u64> {
        let line = self.line;
        while !self.bytes().is_empty() {
            if let Some(end) = memchr2(b'\n', b'\r', self.bytes()) {
                self.fill(end + 2)?;
                self.skip(line_at(self.bytes(), 0).1);
                break;
            }
            self.skip(self.bytes().len());
            self.fill(1)?;
        }
        Ok(line)
    }
}

/// The whole lines at the start of `bytes`. A CR at the very end may be half of a CRLF.
pub(super) fn whole_lines(bytes: &[u8], ended: bool) -> &[u8] {
    if ended {
        return bytes;
    }
    let settled = bytes.strip_suffix(b"\r").unwrap_or(bytes);
    &bytes[..memrchr2(b'\n', b'\r', settled).map_or(0, |last| last + 1)]
}

/// The line that starts at `start`, without its LF, CRLF or CR; and where the next line starts.
#[inline]
pub(super) fn line_at(bytes: &[u8], start: usize) -> (&[u8], usize) {
    let rest = &bytes[start..];
    match memchr2(b'\n', b'\r', rest) {
        Some(end) => {
            (&rest[..end], start + end + if rest[end..].starts_with(b"\r\n") { 2 } else { 1 })
        }
        None => (rest, bytes.len()),
    }
}

/// The lines of a text, each with the offset at which it starts.
#[inline]
pub(super) fn lines(bytes: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let start = (next < bytes.len()).then_some(next)?;
        let line;
        (line, next) = line_at(bytes, start);
        Some((start, line))
    })
}

pub(super) fn line_breaks(bytes: &[u8]) -> u64 {
    if bytes.len() < 8 && !bytes.iter().any(u8::is_ascii_control) {
        return 0;
    }
    let feeds = memchr_iter(b'\n', bytes).count();
    if memchr(b'\r', bytes).is_none() {
        return feeds as u64;
    }
    // Counted in runs short enough for a byte to hold the sum, which vectorises.
    let runs = bytes.chunks(128).zip(bytes[1..].chunks(128));
    let pairs = runs.map(|(these, next)| {
        let pairs = these.iter().zip(next).map(|(&a, &b)| u8::from((a == b'\r') & (b == b'\n')));
        usize::from(pairs.fold(0, u8::wrapping_add))
    });
    (feeds + memchr_iter(b'\r', bytes).count() - pairs.sum::<usize>()) as u64
}
