//! Telling a damaged puzzle, which must be reported, from a title or a note, which is none.

use itertools::Itertools;

use super::marks::{Mark, is_digits, is_wrapping};

/// Whether a text that could not be read as a puzzle was plainly meant as one.
pub(super) fn resembles_puzzle(text: &str) -> bool {
    let text = text.trim_matches(is_wrapping);
    if is_exponent(text) || is_numbering(text) {
        return is_exponent(text);
    }
    let (mut length, mut digits, mut blanks, mut dashes, mut letters) = (0, 0, 0, 0, 0);
    for character in text.chars().filter(|&c| !is_wrapping(c) && !matches!(c, ',' | '|')) {
        length += 1;
        match Mark::of(character) {
            Mark::Blank(b'-') => dashes += 1,
            mark if mark.is_blank() || mark.is_stand_in() => blanks += 1,
            Mark::Number(_) => digits += 1,
            Mark::Letter(_) => letters += 1,
            _ => {}
        }
    }
    let percent = |part: usize| part * 100 / length.max(1);
    let is_decoration = digits == 0 && !text.contains("....");
    match length {
        0..10 => false,
        10..40 if is_digits(text) => length >= 12 && !text.contains(['7', '8', '9']),
        10..40 => blanks >= 4 && percent(digits + blanks) >= 85 && !is_decoration,
        _ if is_hash(text) => false,
        _ if percent(digits + blanks + dashes) >= 75 => !is_decoration && !text.contains("-----+"),
        _ => {
            length >= 90
                && percent(digits + blanks) >= 30
                && percent(digits + blanks + letters) >= 98
        }
    }
}

/// Whether a line above the first puzzle is part of an earlier one. Here little is enough:
/// any run of cells that is not a count, a date or an underline.
pub(super) fn is_partial_puzzle(line: &str) -> bool {
    let mut fields = line.split([',', ';', '\t']).map(|field| field.trim_matches(is_wrapping));
    let first = fields.next().unwrap_or_default();
    let length = first.chars().count();
    let plain = first.chars().filter(|&c| Mark::of(c).is_plain()).count();
    let has_cell = first.contains(|c: char| c == '.' || c.is_ascii_digit());
    let is_cells = length >= 2 && has_cell && plain * 5 >= length * 4 && !first.contains(' ');
    // One word as long as a 9x9 puzzle is no title, whatever it is made of, unless it is a link.
    let word = first.split(' ').next().unwrap_or_default();
    let is_puzzle_sized =
        word.len() >= 75 && word.contains(char::is_alphanumeric) && !word.contains('/');
    (is_cells && !is_count(first) && !is_date(first))
        || is_puzzle_sized
        || resembles_puzzle(first)
        || fields.any(resembles_puzzle)
        || resembles_puzzle(line)
}

/// A whole number that could say how many puzzles follow.
pub(super) fn is_count(text: &str) -> bool {
    is_digits(text) && text.len() <= 9 && (text == "0" || !text.starts_with('0'))
}

/// A long number as a spreadsheet writes it: `3.008E+78`, `3,008e78`.
pub(super) fn is_exponent(text: &str) -> bool {
    text.split_once(['e', 'E']).is_some_and(|(mantissa, exponent)| {
        let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, "0"));
        let exponent = exponent.strip_prefix('+').unwrap_or(exponent);
        whole.len() == 1
            && [whole, fraction, exponent].into_iter().all(is_digits)
            && (2..=3).contains(&exponent.len())
    })
}

fn is_date(text: &str) -> bool {
    let lengths =
        text.split(['-', '.', '/']).map(|part| if is_digits(part) { part.len() } else { 0 });
    matches!(lengths.collect_tuple(), Some((4, 1 | 2, 1 | 2) | (1 | 2, 1 | 2, 4)))
}

/// A header that numbers its columns: `0,1,2,...,80` or `c1,c2,...,c81`.
fn is_numbering(line: &str) -> bool {
    let number =
        |field: &str| field.trim_matches(|c: char| !c.is_ascii_digit()).parse::<u64>().ok();
    let numbers = line.split([',', ';', '\t']).map(number);
    let mut steps = numbers.tuple_windows().map(|(a, b)| b?.checked_sub(a?)).peekable();
    steps.peek().is_some() && steps.all(|step| step == Some(1))
}

/// A SHA-1 or SHA-256 digest, which some collections put before each puzzle.
fn is_hash(text: &str) -> bool {
    matches!(text.len(), 40 | 64)
        && text.bytes().all(|byte| byte.is_ascii_hexdigit())
        && text.bytes().filter(u8::is_ascii_alphabetic).count() >= 3
}
