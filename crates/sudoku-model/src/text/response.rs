//! Finding the answer in what a language model wrote.
//!
//! The answer is chosen by its place alone, and never by whether it is right or even readable. It is
//! the last one that is marked as an answer, or else the last attempt at a board.

use std::ops::Range;

use super::attempt::last_attempt;
use super::options::Dialect;
use super::{Malformed, Puzzle, markup};

/// The names of the tags and the JSON fields that mark an answer.
const NAMES: [&str; 6] =
    ["answer", "final_answer", "final answer", "solution", "final_solution", "prediction"];

/// Where an answer's marker starts, where its content does, and what ends that.
struct Marker {
    start: usize,
    content: usize,
    end: End,
}

#[derive(Clone, Copy)]
enum End {
    Tag,
    Brace,
    JsonValue,
}

impl Dialect {
    /// The answer in a response to a puzzle of this side.
    pub fn read_response(&self, text: &str, side: usize) -> Result<Puzzle, Malformed> {
        if let Some(puzzle) = self.decode_classic(text.as_bytes()) {
            return Ok(puzzle);
        }
        let last_in = |text: &str| last_attempt(&markup::plain(text), side, self);
        let Some(marked) = last_marked(text) else {
            return match last_in(text) {
                Some(Ok(puzzle)) => Ok(puzzle),
                // The whole text may be one board, in a layout that only its own reader knows.
                Some(Err(cause)) => self.read_value(text).map_err(|_| cause),
                None => self.read_field(text),
            };
        };
        // A marker with no board, such as one around a single digit, yields only to a later board.
        let (content, rest) = (&text[marked.clone()], &text[marked.end..]);
        let alone = || self.read_field(&markup::plain(content));
        last_in(content)
            .or_else(|| alone().ok().map(Ok))
            .or_else(|| last_in(rest))
            .unwrap_or_else(alone)
    }
}

/// The content of the last marker that has any. Each ends by the next, so no text is looked at twice.
fn last_marked(text: &str) -> Option<Range<usize>> {
    let starts = text.rmatch_indices(['<', '\\', '"', '\'']);
    let mut limit = text.len();
    for marker in starts.filter_map(|(start, _)| marker_at(text, start)) {
        let rest = text.get(marker.content..limit).unwrap_or_default();
        let length = match marker.end {
            End::Tag => rest
                .match_indices("</")
                .find(|&(at, _)| after_name(&rest[at + 2..], '>').is_some())
                .map(|it| it.0),
            End::Brace => closing(rest, '{', '}'),
            End::JsonValue => json_length(rest),
        };
        let content = &rest[..length.unwrap_or(rest.len())];
        // A marker that is never closed may have been cut off, or may just be spoken of.
        let is_meant = match length {
            Some(_) => content.contains(char::is_alphanumeric),
            None => content.bytes().filter(u8::is_ascii_digit).count() >= 8,
        };
        if is_meant {
            return Some(marker.content..marker.content + content.len());
        }
        limit = marker.start;
    }
    None
}

fn marker_at(text: &str, start: usize) -> Option<Marker> {
    let (first, rest) = text[start..].split_at(1);
    let (rest, end) = match first {
        "<" => (after_name(rest, '>')?, End::Tag),
        "\\" => (
            rest.strip_prefix("boxed")
                .or(rest.strip_prefix("fbox"))?
                .trim_start()
                .strip_prefix('{')?,
            End::Brace,
        ),
        quote => {
            let value = after_name(rest, quote.chars().next()?)?.trim_start().strip_prefix(':')?;
            (value.trim_start(), End::JsonValue)
        }
    };
    Some(Marker { start, content: text.len() - rest.len(), end })
}

/// What follows one of the names and this character, if the text starts with those.
fn after_name(text: &str, last: char) -> Option<&str> {
    NAMES.iter().find_map(|name| {
        let (word, rest) = text.split_at_checked(name.len())?;
        word.eq_ignore_ascii_case(name).then(|| rest.strip_prefix(last))?
    })
}

/// Where a bracket that is open before the text is closed.
fn closing(text: &str, open: char, close: char) -> Option<usize> {
    let mut depth = 1_usize;
    text.find(|character| {
        depth = depth + usize::from(character == open) - usize::from(character == close);
        depth == 0
    })
}

fn json_length(text: &str) -> Option<usize> {
    let inner = match text.chars().next()? {
        '[' => closing(&text[1..], '[', ']'),
        '{' => closing(&text[1..], '{', '}'),
        quote @ ('"' | '\'') => text[1..].find(quote),
        _ => return text.find([',', '}', '\n']),
    };
    inner.map(|length| length + 2)
}
