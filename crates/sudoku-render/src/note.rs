//! What a player must be told about a puzzle, beyond the usual rules.

use itertools::Itertools;

use crate::{Entry, Marks};

/// A sentence for each rule; empty for boxes that are filled with the numbers from 1.
pub(crate) fn note(entry: &Entry) -> String {
    symbols(&entry.spellings()).into_iter().chain(Marks::of(&entry.rules).sentences).join(" ")
}

fn symbols(spellings: &[String]) -> Option<String> {
    if spellings.iter().zip(1..).all(|(spelling, number)| spelling.parse() == Ok(number)) {
        return None;
    }
    let ranges = spellings.chunk_by(|a, b| follows(a, b)).map(|run| match run {
        [first, _, .., last] => format!("{first}–{last}"),
        _ => run.join(", "),
    });
    Some(format!("Use {}.", ranges.format(", ")))
}

/// Whether `next` is the number or the letter after `previous`.
fn follows(previous: &str, next: &str) -> bool {
    match (previous.parse::<u16>(), next.parse::<u16>()) {
        (Ok(previous), Ok(next)) => previous + 1 == next,
        _ => previous.bytes().map(|letter| letter + 1).eq(next.bytes()),
    }
}
