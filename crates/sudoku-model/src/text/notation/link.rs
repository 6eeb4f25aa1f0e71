//! Links that carry their puzzle. Nothing is ever fetched.

use std::ops::Range;

use percent_encoding::percent_decode_str;

use super::{Draft, fpuzzles, iss};
use crate::text::MAX_RECORD_BYTES;

/// What comes just before packed f-puzzles JSON. SudokuPad has the last three.
const BEFORE_JSON: [&str; 5] = ["?load=", "/fpuzzles", "/fpuz", "=fpuzzles", "=fpuz"];

/// Sites whose other links name a puzzle that is stored there, or pack it in a form of their own.
const SITES: [&str; 3] = ["sudokupad.app/", "crackingthecryptic.com/", "f-puzzles.com/"];

/// Every packed object starts so, since it starts with `{"`.
const PACKED_START: &str = "N4I";

pub(super) fn is_link(text: &str) -> bool {
    let is_address =
        || text.split(' ').next().is_some_and(|it| it.contains('/') && it.contains('.'));
    let is_known = || SITES.iter().any(|site| text.contains(site)) || text.contains("?q=.");
    packed_in(text).is_some() || is_address() && is_known()
}

/// The packed JSON of a link, or of a text that is nothing else.
fn packed_in(text: &str) -> Option<&str> {
    // A large board in letters could start as packed JSON does, but would not be in mixed case.
    let is_bare = text.starts_with(PACKED_START) && text.contains(|c: char| c.is_ascii_lowercase());
    let after = |mark: &&str| {
        text.split_once(mark).map(|it| it.1).filter(|it| it.starts_with(PACKED_START))
    };
    let packed = match text.trim_start_matches("fpuzzles") {
        _ if is_bare => text,
        rest if rest.len() < text.len() => Some(rest).filter(|it| it.starts_with(PACKED_START))?,
        _ => text.contains(PACKED_START).then(|| BEFORE_JSON.iter().find_map(after))??,
    };
    packed.split(['?', '&', '#']).next()
}

pub(super) fn read(link: &str) -> Result<Draft, String> {
    let unescaped = |text| percent_decode_str(text).decode_utf8_lossy();
    if let Some(packed) = packed_in(link) {
        fpuzzles::read(&unpack(&unescaped(packed))?)
    } else if let Some((_, query)) = link.split_once("?q=") {
        iss::read(&unescaped(query.split(['&', '#']).next().unwrap_or(query)))
    } else {
        Err("it does not carry f-puzzles JSON or ISS text, and nothing is fetched".into())
    }
}

/// Undoes the base64 form of Pieroxy's lz-string. The crates for it have no limit, and the text can grow
/// with the square of its packed length.
fn unpack(packed: &str) -> Result<String, String> {
    let sextet = |byte: u8| match byte {
        b'A'..=b'Z' => Ok(byte - b'A'),
        b'a'..=b'z' => Ok(byte - b'a' + 26),
        b'0'..=b'9' => Ok(byte - b'0' + 52),
        // A plus sign in a query often comes back as a space.
        b'+' | b' ' => Ok(62),
        b'/' | b'-' => Ok(63),
        _ => Err(format!("'{}' has no place in a packed puzzle", byte.escape_ascii())),
    };
    let sextets =
        packed.trim_end_matches(['=', '$']).bytes().map(sextet).collect::<Result<Vec<u8>, _>>()?;
    let mut bits =
        sextets.iter().flat_map(|sextet| (0..6).rev().map(move |at| usize::from(sextet >> at & 1)));
    let mut number = |width: u32| {
        (0..width)
            .try_fold(0, |number, at| Some(number | bits.next()? << at))
            .ok_or("it is cut short")
    };
    // The codes 0 and 1 bring a new character, and 2 is the end. Each later one is a stretch of the text.
    let (mut text, mut stretches) = (Vec::<u16>::new(), vec![0..0; 3]);
    let mut previous: Option<Range<usize>> = None;
    loop {
        let (start, code) =
            (text.len(), number(previous.as_ref().map_or(2, |_| stretches.len().ilog2() + 1))?);
        match (code, stretches.get(code), &previous) {
            (0 | 1, ..) => {
                text.push(number(8 << code)? as u16);
                stretches.push(start..start + 1);
            }
            (2, ..) => return Ok(String::from_utf16_lossy(&text)),
            (_, Some(stretch), _) => text.extend_from_within(stretch.clone()),
            (_, None, Some(last)) if code == stretches.len() => {
                text.extend_from_within(last.clone());
                text.push(text[last.start]);
            }
            _ => return Err("it is damaged".into()),
        }
        if text.len() > MAX_RECORD_BYTES {
            return Err(format!(
                "it unpacks to more than the limit of {} MiB",
                MAX_RECORD_BYTES >> 20
            ));
        }
        stretches.extend(previous.replace(start..text.len()).map(|last| last.start..last.end + 1));
    }
}
