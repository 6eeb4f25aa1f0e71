//! Writing a problem.

use std::fmt::Display;
use std::io::{self, Write};

use indexmap::IndexSet;

use super::{WriteError, is_word};
use crate::{Model, OptionId};

/// Writes a model, with its items and colours as they are displayed. Labels are left out, and the
/// primary items come first. `out` should be buffered.
///
/// Knuth's own programs need names of at most 8 bytes and colours of one.
///
/// # Errors
/// The text would not be read back as the same problem, or `out` failed.
pub fn write<I: Display, L, C: Display>(
    model: &Model<I, L, C>,
    mut out: impl Write,
) -> Result<(), WriteError> {
    let problem = model.problem();
    // A reader drops a byte-order mark that opens the text.
    let names = spell(&model.items, &[':', '|', '\u{feff}'])?;
    spell(&model.colours, &[])?;
    let (mut primary, mut secondary) = (Vec::new(), Vec::new());
    for (item, name) in problem.item_ids().zip(names) {
        match problem.bounds(item).map(|bounds| bounds.into_inner()) {
            None => secondary.push(name),
            Some((1, 1)) => primary.push(name),
            Some((fewest, most)) if fewest == most => primary.push(format!("{most}|{name}")),
            Some((fewest, most)) => primary.push(format!("{fewest}:{most}|{name}")),
        }
    }
    if primary.is_empty() {
        return Err(WriteError::NoPrimaryItem);
    }
    let bar = if secondary.is_empty() { "" } else { " | " };
    writeln!(out, "{}{bar}{}", primary.join(" "), secondary.join(" "))?;
    Ok(problem.option_ids().try_for_each(|option| write_option(model, option, &mut out))?)
}

/// Writes one option as a line of the format, with its cost unless that is 0.
///
/// # Errors
/// `out` failed.
///
/// # Panics
/// If the option is not the model's.
pub fn write_option<I: Display, L, C: Display>(
    model: &Model<I, L, C>,
    option: OptionId,
    mut out: impl Write,
) -> io::Result<()> {
    for (at, (item, colour)) in model.entries(option).enumerate() {
        let space = if at == 0 { "" } else { " " };
        match colour {
            Some(colour) => write!(out, "{space}{item}:{colour}")?,
            None => write!(out, "{space}{item}")?,
        }
    }
    match model.problem().cost(option) {
        0 => writeln!(out),
        cost => writeln!(out, " |{cost}"),
    }
}

/// Displays each name, and checks that it is a word of its own with no `reserved` character.
fn spell(
    names: &IndexSet<impl Display>,
    reserved: &[char],
) -> Result<IndexSet<String>, WriteError> {
    let mut words = IndexSet::with_capacity(names.len());
    for word in names.iter().map(ToString::to_string) {
        if !is_word(&word) || word.contains(reserved) {
            return Err(WriteError::BadName(word));
        }
        if let Some(word) = words.replace(word) {
            return Err(WriteError::AmbiguousName(word));
        }
    }
    Ok(words)
}
