//! From stored bytes to text: decompressing, and refusing what is not text.

use std::io::{self, Cursor, Read};

use flate2::read::MultiGzDecoder;
use sudoku_model::text::decode;

pub(super) type Bytes<'a> = Box<dyn Read + Send + 'a>;

const EXPORT: &str = "export it as CSV or text first";
const UNZIP: &str = "unpack it or save it as CSV first";
const UNPACK: &str = "unpack it first; gzip and zstd are read directly";

/// Formats that people try by mistake: where their signature is, what they are, and what to do.
const FOREIGN: &[(usize, &[u8], &str, &str)] = &[
    (0, b"PAR1", "a Parquet file", EXPORT),
    (0, b"ARROW1", "an Arrow (Feather) file", EXPORT),
    (0, b"PK\x03\x04", "an xlsx workbook or another zip archive", UNZIP),
    (0, b"\xd0\xcf\x11\xe0", "an xls workbook", EXPORT),
    (0, b"\x93NUMPY", "a NumPy array file", EXPORT),
    (0, b"\x89HDF", "an HDF5 file", EXPORT),
    (0, b"SQLite format 3", "an SQLite database", EXPORT),
    (0, b"%PDF-", "a PDF document", "copy the puzzles out as text first"),
    (0, b"\x89PNG", "a PNG image", "type the puzzle in as text"),
    (0, b"\xff\xd8\xff", "a JPEG image", "type the puzzle in as text"),
    (0, b"\xff\xfe\0\0", "UTF-32 text", "save it as UTF-8 first"),
    (0, b"\0\0\xfe\xff", "UTF-32 text", "save it as UTF-8 first"),
    (4, b"1AY&SY", "a bzip2 archive", UNPACK),
    (0, b"\xfd7zXZ", "an xz archive", UNPACK),
    (0, b"7z\xbc\xaf", "a 7z archive", UNPACK),
    (257, b"ustar", "a tar archive", UNPACK),
];

/// The text in some stored bytes, as UTF-8 unless it is in a single-byte encoding.
pub(super) fn unpack(stored: Bytes<'_>) -> io::Result<Bytes<'_>> {
    let (start, stored) = peek(stored)?;
    let unpacked = |format, decoder| peek(Box::new(Unpacker { format, decoder, pending: None }));
    let (start, bytes) = match start[..] {
        [0x1f, 0x8b, ..] => unpacked("gzip", Box::new(MultiGzDecoder::new(stored)))?,
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
            unpacked("zstd", Box::new(zstd::Decoder::new(stored)?))?
        }
        _ => (start, stored),
    };
    let is_here = |&&(at, signature, ..): &&(usize, &[u8], _, _)| {
        start.get(at..).is_some_and(|rest| rest.starts_with(signature))
    };
    let refuse = |what, advice| Err(io::Error::other(format!("it is {what}; {advice}")));
    if let Some((.., what, advice)) = FOREIGN.iter().find(is_here) {
        return refuse(format!("{what}, which is not a text layout"), *advice);
    }
    let (start, text) = peek(Box::new(decode(bytes)?))?;
    if is_binary(&start) { refuse("binary data".into(), EXPORT) } else { Ok(text) }
}

/// The first bytes of a stream, and the whole stream again.
fn peek(mut bytes: Bytes<'_>) -> io::Result<(Vec<u8>, Bytes<'_>)> {
    let mut start = Vec::with_capacity(512);
    bytes.by_ref().take(512).read_to_end(&mut start)?;
    // A terminal that has signalled its end would wait for more if it were read again.
    let rest = bytes.take(if start.len() < 512 { 0 } else { u64::MAX });
    Ok((start.clone(), Box::new(Cursor::new(start).chain(rest))))
}

/// Whether control characters are common. After a first line of text they are just damage.
fn is_binary(start: &[u8]) -> bool {
    let is_control = |byte: &&u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
    let first_line = start.split(|byte| b"\r\n".contains(byte)).next().unwrap_or_default();
    let opens_with_text =
        first_line.len() >= 6 && first_line.iter().all(|byte| (b' '..=b'~').contains(byte));
    let controls = start.iter().filter(is_control).count();
    controls >= 4 && controls * 20 >= start.len() && !opens_with_text
}

/// A decoder whose reads fill their buffer, so that blocks keep their size, and whose errors say
/// what it was decoding.
struct Unpacker<'a> {
    format: &'static str,
    decoder: Bytes<'a>,
    /// An error that has to wait until the bytes before it have been handed on.
    pending: Option<io::Error>,
}

impl Read for Unpacker<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut filled = 0;
        while filled < buffer.len() && self.pending.is_none() {
            match self.decoder.read(&mut buffer[filled..]) {
                Ok(0) => break,
                Ok(read) => filled += read,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => self.pending = Some(error),
            }
        }
        match self.pending.take_if(|_| filled == 0) {
            None => Ok(filled),
            Some(error) if error.raw_os_error().is_some() => Err(error),
            Some(error) => {
                let message = format!("the {} data is truncated or damaged ({error})", self.format);
                Err(io::Error::new(error.kind(), message))
            }
        }
    }
}
