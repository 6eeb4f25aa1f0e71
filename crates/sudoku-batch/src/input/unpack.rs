//! From stored bytes to text or a table: decompressing, and refusing what is neither.

use std::io::{self, BufRead, BufReader, Read};

use bzip2::read::MultiBzDecoder;
use flate2::bufread::GzDecoder;
use lzma_rust2::XzReader;
use sudoku_model::text::{self, decode};

pub(super) type Bytes<'a> = Box<dyn Read + Send + 'a>;

const EXPORT: &str = "export it as CSV or text first";
const UNZIP: &str = "unpack it or save it as CSV first";
const UNPACK: &str = "unpack it first; gzip, zstd, bzip2 and xz are read directly";

/// The most memory that an archive may ask for. It is zstd's own default, and enough for `xz -9`.
const WINDOW_MIB: u32 = 128;

/// Formats that people try by mistake: where their signature is, what they are, and what to do.
const FOREIGN: &[(usize, &[u8], &str, &str)] = &[
    (0, b"PK\x03\x04", "an xlsx workbook, an npz file or another zip archive", UNZIP),
    (0, b"\xd0\xcf\x11\xe0", "an xls workbook", EXPORT),
    (0, b"FEA1", "a Feather file of version 1", "save it as version 2 or as Parquet first"),
    (0, b"\x89HDF", "an HDF5 file", EXPORT),
    (0, b"SQLite format 3", "an SQLite database", EXPORT),
    (0, b"%PDF-", "a PDF document", "copy the puzzles out as text first"),
    (0, b"\x89PNG", "a PNG image", "type the puzzle in as text"),
    (0, b"\xff\xd8\xff", "a JPEG image", "type the puzzle in as text"),
    (0, b"\xff\xfe\0\0", "UTF-32 text", "save it as UTF-8 first"),
    (0, b"\0\0\xfe\xff", "UTF-32 text", "save it as UTF-8 first"),
    (0, b"7z\xbc\xaf", "a 7z archive", UNPACK),
    (257, b"ustar", "a tar archive", UNPACK),
];

/// The formats of tables that have types.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TableFormat {
    Parquet,
    ArrowFile,
    ArrowStream,
    Npy,
}

impl TableFormat {
    fn of(start: &[u8]) -> Option<Self> {
        Some(match start {
            // Text may begin with these letters too, but then no control character follows.
            [b'P', b'A', b'R', b'1', rest @ ..]
                if rest.is_empty() || rest.iter().any(is_control) =>
            {
                Self::Parquet
            }
            [b'A', b'R', b'R', b'O', b'W', b'1', 0, ..] => Self::ArrowFile,
            [0xff, 0xff, 0xff, 0xff, _, _, _, 0, ..] => Self::ArrowStream,
            [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => Self::Npy,
            _ => return None,
        })
    }

    pub(super) fn is_not_text(self) -> io::Error {
        io::Error::other(format!(
            "it is a table in {}'s format, where text is expected",
            self.name()
        ))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Parquet => "Parquet",
            Self::ArrowFile | Self::ArrowStream => "Arrow",
            Self::Npy => "NumPy",
        }
    }
}

pub(super) enum Unpacked<'a> {
    /// In UTF-8, unless it is in a single-byte encoding.
    Text(Bytes<'a>),
    Table(Table<'a>),
}

/// With whether it was compressed.
pub(super) type Table<'a> = (TableFormat, Bytes<'a>, bool);

/// What some stored bytes hold.
pub(super) fn unpack(stored: Bytes<'_>) -> io::Result<Unpacked<'_>> {
    let (start, stored) = peek(stored)?;
    let (packing, decoder): (_, Bytes<'_>) = match start[..] {
        [0x1f, 0x8b, ..] => ("gzip", Box::new(Gzip(Some(GzDecoder::new(BufReader::new(stored)))))),
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
            ("zstd", Box::new(zstd::Decoder::new(stored)?))
        }
        [b'B', b'Z', b'h', b'1'..=b'9', 0x31 | 0x17, 0x41 | 0x72, ..] => {
            ("bzip2", Box::new(MultiBzDecoder::new(stored)))
        }
        [0xfd, b'7', b'z', b'X', b'Z', ..] => (
            "xz",
            Box::new(XzReader::new_mem_limit(BufReader::new(stored), true, WINDOW_MIB << 10)),
        ),
        _ => ("", stored),
    };
    let (start, bytes) = match packing {
        "" => (start, decoder),
        format => peek(Box::new(Unpacker { format, decoder, pending: None }))?,
    };
    if let Some(format) = TableFormat::of(&start) {
        return Ok(Unpacked::Table((format, bytes, !packing.is_empty())));
    }
    let is_here = |&&(at, signature, ..): &&(usize, &[u8], _, _)| {
        start.get(at..).is_some_and(|rest| rest.starts_with(signature))
    };
    let refuse = |what, advice| Err(io::Error::other(format!("it is {what}; {advice}")));
    if let Some((.., what, advice)) = FOREIGN.iter().find(is_here) {
        return refuse(format!("{what}, which is not a text layout"), *advice);
    }
    let (start, text) = peek(Box::new(decode(bytes)?))?;
    if is_binary(&start) { refuse("binary data".into(), EXPORT) } else { Ok(Unpacked::Text(text)) }
}

/// The members of a gzip file, which a tape or a disk image may have padded with zeros.
struct Gzip<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Read for Gzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let read = member.read(buffer)?;
            if read > 0 || buffer.is_empty() {
                return Ok(read);
            }
            let rest = member.get_mut().fill_buf()?;
            match rest.iter().take_while(|&&byte| byte == 0).count() {
                0 if rest.is_empty() => self.0 = None,
                0 => self.0 = self.0.take().map(|member| GzDecoder::new(member.into_inner())),
                zeros => member.get_mut().consume(zeros),
            }
        }
        Ok(0)
    }
}

/// The first bytes of a stream, and the whole stream again.
fn peek(bytes: Bytes<'_>) -> io::Result<(Vec<u8>, Bytes<'_>)> {
    text::peek(bytes).map(|(start, whole)| (start, Box::new(whole) as Bytes<'_>))
}

fn is_control(byte: &u8) -> bool {
    byte.is_ascii_control() && !byte.is_ascii_whitespace()
}

/// Whether control characters are common. After a first line of text they are just damage.
fn is_binary(start: &[u8]) -> bool {
    let first_line = start.split(|byte| b"\r\n".contains(byte)).next().unwrap_or_default();
    let opens_with_text =
        first_line.len() >= 6 && first_line.iter().all(|byte| (b' '..=b'~').contains(byte));
    let controls = start.iter().filter(|byte| is_control(byte)).count();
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
            Some(error)
                if error.kind() == io::ErrorKind::OutOfMemory
                    || error.to_string().contains("too much memory") =>
            {
                let (format, advice) =
                    (self.format, "unpack it first, or pack it with a smaller one");
                Err(io::Error::other(format!(
                    "the {format} data needs a window larger than the limit of {WINDOW_MIB} MiB; {advice}"
                )))
            }
            Some(error) => {
                let message = format!("the {} data is truncated or damaged ({error})", self.format);
                Err(io::Error::new(error.kind(), message))
            }
        }
    }
}
