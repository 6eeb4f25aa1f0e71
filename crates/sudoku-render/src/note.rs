//! What a player must be told about a puzzle, beyond the usual rules.

use itertools::Itertools;
use sudoku_model::{Rules, UnitName};

use crate::{Entry, regions};

/// A sentence or two; empty for boxes that are filled with the numbers from 1.
pub(crate) fn note(entry: &Entry) -> String {
    [symbols(&entry.spellings()), units(&entry.rules)].into_iter().flatten().join(" ")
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

fn units(rules: &Rules) -> Option<String> {
    let names = rules.extra_units().iter().map(|unit| unit.name());
    let diagonals = names.filter(|name| matches!(name, UnitName::Diagonal(_))).count();
    let lettered = regions::lettered(rules);
    let shaded = regions::shaded(rules).any(|unit| !lettered.contains(&unit));
    let kinds = [
        (rules.shape().is_none(), "outlined region"),
        (diagonals > 0, "marked diagonal"),
        (shaded, "shaded region"),
        (!lettered.is_empty(), "set of cells with the same small letter"),
    ];
    let kinds = kinds.into_iter().filter_map(|(applies, kind)| applies.then_some(kind));
    let list = match kinds.collect_vec().split_last()? {
        (only, []) => only.to_string(),
        (last, others) => format!("{} and {last}", others.join(", ")),
    };
    Some(format!("Each {list} holds every symbol once."))
}
