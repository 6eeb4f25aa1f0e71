//! Looking at the start of a source without using it up.

use std::io::{self, Cursor, Read};

const MOST_BYTES: usize = 512;

/// The signatures that tell other formats from text are no longer.
const LEAST_BYTES: usize = 15;

/// The first bytes of a source, which show what it holds, and the whole source again.
///
/// They are 512, or just a line or so if that is plainly text, since the writer of a pipe may be
/// waiting for an answer. They do not depend on how the source's reads happen to be cut.
///
/// # Errors
/// The source failed.
pub fn peek<R: Read>(mut source: R) -> io::Result<(Vec<u8>, impl Read + use<R>)> {
    let (mut buffer, mut filled, mut has_ended) = (vec![0; MOST_BYTES], 0, false);
    while filled < MOST_BYTES && !has_ended && first_lines(&buffer[..filled]).is_none() {
        match source.read(&mut buffer[filled..]) {
            Ok(read) => (filled, has_ended) = (filled + read, read == 0),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    buffer.truncate(filled);
    let start = first_lines(&buffer).unwrap_or(&buffer).to_vec();
    // A terminal that has signalled its end would wait for more if it were read again.
    let rest = source.take(if has_ended { 0 } else { u64::MAX });
    Ok((start, Cursor::new(buffer).chain(rest)))
}

/// The first whole lines, if they have no control characters. An XML declaration may go on past them.
fn first_lines(bytes: &[u8]) -> Option<&[u8]> {
    let lines = &bytes[..LEAST_BYTES + memchr::memchr(b'\n', bytes.get(LEAST_BYTES..)?)? + 1];
    let is_text = |byte: &u8| !byte.is_ascii_control() || byte.is_ascii_whitespace();
    (lines.iter().all(is_text) && !lines.starts_with(b"<")).then_some(lines)
}
