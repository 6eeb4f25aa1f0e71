//! The one place where bytes become text.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;
use quick_xml::events::Event;

use super::peek;

/// A source with no byte-order mark, and in UTF-8 if it was in UTF-16 or is XML that declares an
/// encoding. Other bytes pass unchanged, so that rows can be written again as they were.
///
/// # Errors
/// The source failed.
pub fn decode<R: Read>(source: R) -> io::Result<impl Read + use<R>> {
    let (start, source) = peek(source)?;
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder
        .encoding(unmarked_utf16(&start).or_else(|| declared(&start)))
        .bom_override(true)
        .utf8_passthru(true)
        .strip_bom(true);
    Ok(decoder.build(source))
}

/// UTF-16 with no byte-order mark shows by the zero in every other byte.
fn unmarked_utf16(start: &[u8]) -> Option<&'static Encoding> {
    let pairs = start.as_chunks::<2>().0;
    let mostly = |is: fn(&&[u8; 2]) -> bool| pairs.iter().filter(is).count() * 4 > pairs.len() * 3;
    (mostly(|pair| matches!(pair, [1..=255, 0])).then_some(UTF_16LE))
        .or(mostly(|pair| matches!(pair, [0, 1..=255])).then_some(UTF_16BE))
}

/// The encoding that an XML declaration names. One that is legible as ASCII cannot be UTF-16.
fn declared(start: &[u8]) -> Option<&'static Encoding> {
    let Ok(Event::Decl(declaration)) = quick_xml::Reader::from_reader(start).read_event() else {
        return None;
    };
    let encoding = Encoding::for_label(declaration.encoding()?.ok()?.as_bytes());
    encoding.filter(|&encoding| encoding.is_ascii_compatible() && encoding != UTF_8)
}

/// The length of the UTF-8 byte-order mark at the start of some bytes, or else 0.
pub(super) fn mark_length(start: &[u8]) -> usize {
    Encoding::for_bom(start).filter(|(of, _)| of.is_ascii_compatible()).map_or(0, |(_, n)| n)
}

/// Bytes as text: UTF-8 if they are valid as that, and Windows-1252 if not.
pub(super) fn text_of(bytes: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(bytes) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) => WINDOWS_1252.decode_without_bom_handling(bytes).0,
    }
}
