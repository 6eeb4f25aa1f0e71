//! Reading a problem.

use std::io::BufRead;
use std::ops::RangeInclusive;

use super::lines::Lines;
use super::{Fault, MAX_NAME, MAX_NAMES, MAX_SIZE, ReadError, Warning, is_word};
use crate::{Colour, ItemId, Model, ModelError};

/// A problem that was read from text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Document {
    /// The items and colours have their names, and each option's label is its line, from 1.
    pub model: Model<String, u64, String>,
    /// What was passed over, in the order of the lines.
    pub warnings: Vec<Warning>,
}

/// Reads a problem from UTF-8 text. A byte-order mark is skipped, and lines may end with LF, CRLF
/// or CR.
///
/// # Errors
/// The first [`Fault`], with its line. Each limit of this module is checked as the text comes in.
pub fn read(reader: impl BufRead) -> Result<Document, ReadError> {
    let mut lines = Lines::new(reader);
    read_lines(&mut lines).map_err(|fault| ReadError { line: lines.number, fault })
}

fn read_lines(lines: &mut Lines<impl BufRead>) -> Result<Document, Fault> {
    let mut document = Document { model: Model::default(), warnings: Vec::new() };
    let (_, items) = lines.next_statement()?.ok_or(Fault::NoItems)?;
    document.declare_items(items)?;
    // Options that are dropped count too, since each leaves a warning in memory.
    let (mut size, mut entries) = (document.model.items.len(), Vec::new());
    while let Some((line, option)) = lines.next_statement()? {
        entries.clear();
        size += 1;
        for word in option.split_ascii_whitespace() {
            size += 1;
            if size > MAX_SIZE {
                return Err(Fault::TooLarge);
            }
            entries.push(document.look_up(word)?);
            // More entries than items means a repeat, which the model is about to name.
            if entries.len() > document.model.items.len() {
                break;
            }
        }
        match document.model.add_numbered_option(line, &entries) {
            Ok(_) => {}
            Err(ModelError::NoPrimaryItem) => {
                document.warnings.push(Warning::NoPrimaryItem { line })
            }
            Err(error) => return Err(error.into()),
        }
    }
    Ok(document)
}

impl Document {
    fn declare_items(&mut self, line: &str) -> Result<(), Fault> {
        let mut secondary = false;
        for mut word in line.split_ascii_whitespace() {
            while let Some(rest) = word.strip_prefix('|') {
                if std::mem::replace(&mut secondary, true) {
                    return Err(Fault::SecondBar);
                }
                word = rest;
            }
            if word.is_empty() {
                continue;
            }
            if self.model.items.len() == MAX_NAMES {
                return Err(Fault::TooManyNames);
            }
            match word.split_once('|') {
                None if secondary => self.model.add_secondary(item_name(word, word)?)?,
                None => self.model.add_primary(item_name(word, word)?)?,
                Some((bounds, name)) => {
                    let covers = match parse_bounds(bounds) {
                        Some(_) if secondary => Err(Fault::BoundsOnSecondary(excerpt(word))),
                        None if secondary => Err(Fault::SecondBar),
                        covers => covers.ok_or_else(|| Fault::MalformedBounds(excerpt(word))),
                    }?;
                    self.model.add_primary_within(item_name(name, word)?, covers)?;
                }
            }
        }
        Ok(())
    }

    /// The item and colour that a word of an option stands for.
    fn look_up(&mut self, word: &str) -> Result<(ItemId, Option<Colour>), Fault> {
        let (name, colour) = word.split_once(':').map_or((word, None), |(n, c)| (n, Some(c)));
        if name.is_empty() || colour == Some("") {
            return Err(Fault::EmptyName(excerpt(word)));
        }
        let item = self.model.items.get_index_of(name);
        let item = item.ok_or_else(|| ModelError::UnknownItem(excerpt(name)))?;
        Ok((ItemId::new(item), colour.map(|colour| self.colour(colour)).transpose()?))
    }

    fn colour(&mut self, name: &str) -> Result<Colour, Fault> {
        let colours = &mut self.model.colours;
        let number = match colours.get_index_of(name) {
            Some(number) => number,
            None if colours.len() == MAX_NAMES => return Err(Fault::TooManyNames),
            None if !is_word(name) => return Err(Fault::BadName(excerpt(name))),
            None => colours.insert_full(name.to_owned()).0,
        };
        Ok(Colour::new(number as u32))
    }
}

/// Checks the name that `word` declares.
fn item_name(name: &str, word: &str) -> Result<String, Fault> {
    let fault = match name.split_once(':') {
        _ if name.is_empty() => Fault::EmptyName,
        _ if !is_word(name) => Fault::BadName,
        Some((_, bounds)) if parse_bounds(bounds).is_some() => Fault::MiniexactBounds,
        _ if name.contains([':', '|']) => Fault::ReservedCharacter,
        _ => return Ok(name.to_owned()),
    };
    Err(fault(excerpt(word)))
}

/// Reads `u:v` or `v`.
fn parse_bounds(text: &str) -> Option<RangeInclusive<u32>> {
    let number = |digits: &str| digits.parse().ok().filter(|_| !digits.starts_with('+'));
    let (fewest, most) = text.split_once(':').unwrap_or((text, text));
    Some(number(fewest)?..=number(most)?)
}

/// As much of a word as a message should quote.
fn excerpt(word: &str) -> String {
    if word.len() <= MAX_NAME {
        return word.to_owned();
    }
    word.chars().take(40).chain("...".chars()).collect()
}
