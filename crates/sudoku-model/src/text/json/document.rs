//! Cutting a JSON document of any size into values small enough to parse on their own.
//!
//! This only matches brackets and quotes. A list or object that is too large is opened, and its
//! parts are cut out in turn; whether they are valid JSON is for the parser to say.

use std::io::{self, Read};

use serde::de::IgnoredAny;

use super::Fragment;
use super::value::is_skipped;
use crate::text::encoding::text_of;
use crate::text::error::Fault;
use crate::text::line::is_comment;
use crate::text::options::Dialect;
use crate::text::window::{READ_BYTES, Window, line_at};
use crate::text::{MAX_NESTING, MAX_RECORD_BYTES, ReadError};

/// A longer list is not one puzzle, even with a line for each cell.
const LONGEST_BOARD: usize = 32 * crate::MAX_SIDE * crate::MAX_SIDE;

/// A longer list with a syntax error is opened, so that the error spoils only one element.
const LONGEST_DAMAGED: usize = 1024;

#[derive(Debug, Default)]
pub(in crate::text) struct Document {
    /// The lists and objects that have been opened.
    open: Vec<Container>,
}

#[derive(Debug)]
struct Container {
    closer: u8,
    is_skipped: bool,
}

impl Document {
    /// About a block's worth of values; none at the end of the input.
    pub fn next_fragments<R: Read>(
        &mut self,
        window: &mut Window<R>,
        dialect: &Dialect,
    ) -> Result<Vec<Fragment>, ReadError> {
        let (mut fragments, mut size) = (Vec::new(), 0);
        while size < READ_BYTES {
            let Some(first) = skip_punctuation(window, b",")? else {
                if !self.open.is_empty() && fragments.is_empty() {
                    let cause = "it ends inside a list or an object".to_owned();
                    return Err(Fault::Syntax("JSON", cause).at(window.line()));
                }
                break;
            };
            if self.open.pop_if(|open| open.closer == first).is_some() {
                window.skip(1);
            } else if matches!(first, b'#' | b'/' | b'`') && starts_with_comment(window)? {
                window.skip(line_at(window.bytes(), 0).1);
            } else if let Some(fragment) = self.next_fragment(window, dialect)? {
                size += fragment.bytes.len();
                fragments.push(fragment);
            }
        }
        Ok(fragments)
    }

    /// Takes the next value, or opens it.
    fn next_fragment<R: Read>(
        &mut self,
        window: &mut Window<R>,
        dialect: &Dialect,
    ) -> Result<Option<Fragment>, ReadError> {
        let mut field = None;
        let mut skips_value = self.open.last().is_some_and(|open| open.is_skipped);
        if self.open.last().is_some_and(|open| open.closer == b'}') {
            let length =
                measure(window, MAX_RECORD_BYTES)?.ok_or(Fault::TooLong.at(window.line()))?;
            let name: String = serde_json::from_slice(&window.bytes()[..length]).map_err(|_| {
                Fault::Syntax("JSON", "expected a field's name".into()).at(window.line())
            })?;
            window.skip(length);
            skips_value |= is_skipped(&name, dialect);
            field = Some(name);
        }
        let Some(first) = skip_punctuation(window, b":")? else { return Ok(None) };
        let limit = if first == b'[' { LONGEST_BOARD } else { MAX_RECORD_BYTES };
        let is_worth_opening = |value: &[u8]| {
            let is_list = first == b'[' && self.open.is_empty() && value.len() > LONGEST_DAMAGED;
            is_list && serde_json::from_slice::<IgnoredAny>(value).is_err()
        };
        match measure(window, limit)?.filter(|&length| !is_worth_opening(&window.bytes()[..length]))
        {
            Some(length) => {
                let (line, bytes) = (window.line(), window.bytes()[..length].to_vec());
                window.skip(length);
                Ok((!skips_value).then_some(Fragment { line, bytes, field }))
            }
            None if !matches!(first, b'[' | b'{') => Err(Fault::TooLong.at(window.line())),
            None if self.open.len() == MAX_NESTING => Err(Fault::TooDeep.at(window.line())),
            None => {
                let closer = if first == b'[' { b']' } else { b'}' };
                self.open.push(Container { closer, is_skipped: skips_value });
                window.skip(1);
                Ok(None)
            }
        }
    }
}

fn starts_with_comment<R: Read>(window: &mut Window<R>) -> io::Result<bool> {
    window.fill(READ_BYTES)?;
    let (line, _) = line_at(window.bytes(), 0);
    Ok(line.len() < READ_BYTES && is_comment(&text_of(line)))
}

/// Skips white space and `punctuation`, and returns the byte after them.
fn skip_punctuation<R: Read>(window: &mut Window<R>, punctuation: &[u8]) -> io::Result<Option<u8>> {
    loop {
        window.fill(1)?;
        let is_filler = |byte: &&u8| byte.is_ascii_whitespace() || punctuation.contains(byte);
        match window.bytes().iter().take_while(is_filler).count() {
            0 => return Ok(window.bytes().first().copied()),
            length => window.skip(length),
        }
    }
}

/// The length of the value at the start of the window; `None` if it is longer than `limit`.
fn measure<R: Read>(window: &mut Window<R>, limit: usize) -> io::Result<Option<usize>> {
    loop {
        let bytes = &window.bytes()[..window.bytes().len().min(limit + 1)];
        match value_length(bytes) {
            Some(length) => return Ok(Some(length).filter(|&length| length <= limit)),
            None if bytes.len() > limit => return Ok(None),
            None if window.ended() => return Ok(Some(bytes.len())),
            None => window.grow()?,
        }
    }
}

/// Where the value at the start of `bytes` ends, if it does. No string goes on past its line.
fn value_length(bytes: &[u8]) -> Option<usize> {
    let (mut depth, mut in_string, mut escaped) = (0_usize, false, false);
    for (at, &byte) in bytes.iter().enumerate() {
        match byte {
            _ if escaped => escaped = false,
            b'\\' if in_string => escaped = true,
            b'"' | b'\n' | b'\r' if in_string => {
                in_string = false;
                if depth == 0 {
                    return Some(at + 1);
                }
            }
            _ if in_string => {}
            b'"' => in_string = true,
            b'[' | b'{' => depth += 1,
            b']' | b'}' if depth == 1 => return Some(at + 1),
            b']' | b'}' if depth > 1 => depth -= 1,
            b']' | b'}' | b',' | b'\n' | b'\r' if depth == 0 => return Some(at.max(1)),
            _ => {}
        }
    }
    None
}
