//! Cutting a table into rows and fields, in such a way that a stray quote spoils only its own row.
//!
//! A CSV parser lets an unclosed quote run on through the rows below it. Here a quote may span
//! lines only if it closes as RFC 4180 says, within the limit on a record's size.

use std::borrow::Cow;
use std::cell::RefCell;
use std::ops::Range;

use csv_core::ReadFieldResult;
use memchr::{memchr, memchr_iter, memchr3};

use crate::text::MAX_RECORD_BYTES;
use crate::text::encoding::text_of;
use crate::text::window::line_at;

/// Where a row is in its text.
pub(super) struct RowSpan {
    /// The row without its line ending.
    pub span: Range<usize>,
    /// Where the next row starts.
    pub next: usize,
    pub quoting: Quoting,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Quoting {
    None,
    Closed,
    /// A quote opens and does not close. The row is just the line that it starts on.
    Unclosed,
}

/// The row that starts at `start`; `None` if it may go on past the text, which has not `ended`.
#[inline]
pub(super) fn row_at(text: &[u8], start: usize, delimiter: u8, ended: bool) -> Option<RowSpan> {
    let line = |quoting| {
        let (line, next) = line_at(text, start);
        RowSpan { span: start..start + line.len(), next, quoting }
    };
    let limit = text.len().min(start + MAX_RECORD_BYTES);
    let (mut at, mut quoting) = (start, Quoting::None);
    loop {
        at = memchr3(b'"', b'\n', b'\r', &text[at..]).map_or(text.len(), |offset| at + offset);
        if text.get(at) != Some(&b'"') {
            return Some(RowSpan { span: start..at, next: line_at(text, at).1, quoting });
        }
        if at > start && text[at - 1] != delimiter {
            at += 1;
            continue;
        }
        let Some(close) = closing_quote(&text[..limit], at) else {
            return (ended || limit < text.len()).then(|| line(Quoting::Unclosed));
        };
        let follower = text[close + 1..].iter().find(|&&byte| byte != b' ');
        let ends_field = follower.is_none_or(|byte| [delimiter, b'\n', b'\r'].contains(byte));
        if !ends_field && close > line(Quoting::Unclosed).span.end {
            return Some(line(Quoting::Unclosed));
        }
        (at, quoting) = (close + 1, Quoting::Closed);
    }
}

/// The quote that closes the one at `open`. Two quotes together stand for one, and close nothing.
fn closing_quote(text: &[u8], open: usize) -> Option<usize> {
    let mut at = open + 1;
    loop {
        at += memchr(b'"', text.get(at..)?)?;
        if text.get(at + 1) != Some(&b'"') {
            return Some(at);
        }
        at += 2;
    }
}

/// The rows of a text of whole lines.
#[inline]
pub(super) fn rows(text: &[u8], delimiter: u8, ended: bool) -> impl Iterator<Item = RowSpan> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let row = (next < text.len()).then(|| row_at(text, next, delimiter, ended))??;
        next = row.next;
        Some(row)
    })
}

/// A field of a row that has no quoted fields.
#[inline]
pub(super) fn plain_field(row: &[u8], delimiter: u8, index: usize) -> Option<&[u8]> {
    let mut ends = memchr_iter(delimiter, row);
    let start = if index == 0 { 0 } else { ends.nth(index - 1)? + 1 };
    Some(&row[start..ends.next().unwrap_or(row.len())])
}

thread_local! {
    /// The last parser and its delimiter, since building one takes as long as splitting many rows.
    static PARSER: RefCell<Option<(u8, csv_core::Reader)>> = const { RefCell::new(None) };
}

/// Splits a row into its fields.
pub(super) fn split(row: &[u8], delimiter: u8) -> Vec<Cow<'_, str>> {
    if memchr(b'"', row).is_none() {
        return row.split(|&byte| byte == delimiter).map(text_of).collect();
    }
    PARSER.with_borrow_mut(|kept| {
        kept.take_if(|(known, _)| *known != delimiter);
        let build = || (delimiter, csv_core::ReaderBuilder::new().delimiter(delimiter).build());
        let (_, parser) = kept.get_or_insert_with(build);
        parser.reset();
        let (mut rest, mut field, mut length) = (row, vec![0; row.len() + 1], 0);
        let mut fields = Vec::new();
        loop {
            let (outcome, read, written) = parser.read_field(rest, &mut field[length..]);
            (rest, length) = (&rest[read..], length + written);
            match outcome {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::Field { .. } => {
                    fields.push(text_of(&field[..std::mem::take(&mut length)]).into_owned().into());
                }
                ReadFieldResult::OutputFull | ReadFieldResult::End => return fields,
            }
        }
    })
}
