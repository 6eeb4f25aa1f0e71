//! Reading a problem.

use std::io::BufRead;
use std::ops::RangeInclusive;

use super::lines::Lines;
use super::matrix::{MatrixReader, is_row};
use super::names::Names;
use super::{Fault, MAX_NAMES, MAX_SIZE, ReadError, Warning, excerpt, is_word};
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

/// Reads a problem in Knuth's format, or else as a matrix of 0s and 1s. A word that is not UTF-8 is
/// taken as single bytes. A byte-order mark is skipped, and lines may end with LF, CRLF or CR.
///
/// # Errors
/// The first [`Fault`], with its line. Each limit of this module is checked as the text comes in.
pub fn read(reader: impl BufRead) -> Result<Document, ReadError> {
    // A narrow matrix can begin like Knuth's format, so each reader goes on until it fails.
    let (mut knuth, mut matrix) = (Ok(KnuthReader::default()), Ok(MatrixReader::default()));
    let (mut lines, mut has_rows, mut fails_at_row) = (Lines::new(reader), false, false);
    loop {
        let (line, text) = match lines.next_statement() {
            Ok(Some(statement)) => statement,
            Ok(None) => break,
            Err(fault) => return Err(ReadError { line: lines.number, fault }),
        };
        if let Ok(reader) = &mut knuth
            && let Err(fault) = reader.read_line(line, text)
        {
            fails_at_row = is_row(text);
            let is_binary = str::from_utf8(text).is_err() && text.contains(&0);
            knuth = Err(ReadError { line, fault: if is_binary { Fault::NotUtf8 } else { fault } });
        }
        if let Ok(reader) = &mut matrix {
            let read = reader.read_line(line, text);
            has_rows = reader.has_rows();
            matrix = read.map_err(|fault| ReadError { line, fault }).and(matrix);
        }
        if knuth.is_err() && matrix.is_err() {
            break;
        }
    }
    let last = |fault| ReadError { line: lines.number - 1, fault };
    let matrix = matrix.and_then(|reader| reader.finish().map_err(last));
    match (knuth.map(|reader| reader.document), matrix) {
        (Ok(Some(document)), Ok(Some(matrix))) => Ok(document.or_matrix(matrix)),
        (Ok(Some(document)), _) | (Err(_), Ok(Some(document))) => Ok(document),
        (Ok(None), _) => Err(ReadError { line: lines.number, fault: Fault::NoItems }),
        (Err(first), Err(second)) if fails_at_row || has_rows && second.line >= first.line => {
            Err(second)
        }
        (Err(error), _) => Err(error),
    }
}

#[derive(Default)]
struct KnuthReader {
    /// `None` before the line of items.
    document: Option<Document>,
    names: Names,
    /// Options that are dropped count too, since each leaves a warning in memory.
    size: usize,
    entries: Vec<(ItemId, Option<Colour>)>,
}

impl KnuthReader {
    fn read_line(&mut self, number: u64, line: &[u8]) -> Result<(), Fault> {
        let Self { document, names, size, entries } = self;
        let mut words = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        let Some(document) = document else {
            let document = document.insert(Document::empty());
            document.declare_items(words.map(|word| names.spell_parts(word, b'|')))?;
            *size = document.model.items.len();
            return Ok(());
        };
        let mut cost: u64 = 0;
        entries.clear();
        *size += 1;
        // More entries than items means a repeat, which the model is about to name.
        while entries.len() <= document.model.items.len()
            && let Some(word) = words.next()
        {
            *size += 1;
            if *size > MAX_SIZE {
                return Err(Fault::TooLarge);
            }
            match word.strip_prefix(b"|") {
                Some(digits) => cost = add_cost(cost, digits, word)?,
                None => entries.push(document.look_up(&names.spell_parts(word, b':'))?),
            }
        }
        document.add_option(number, entries, cost)
    }
}

fn add_cost(cost: u64, digits: &[u8], word: &[u8]) -> Result<u64, Fault> {
    if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
        return Err(Fault::MalformedCost(excerpt(word)));
    }
    let more = str::from_utf8(digits).ok().and_then(|digits| digits.parse().ok());
    more.and_then(|more| cost.checked_add(more)).ok_or(Fault::CostTooLarge)
}

impl Document {
    pub(super) fn empty() -> Self {
        Self { model: Model::default(), warnings: Vec::new() }
    }

    /// Chooses between two readings of one text, of which this is in Knuth's format.
    fn or_matrix(mut self, matrix: Self) -> Self {
        let (problem, columns) = (self.model.problem(), matrix.model.items.len());
        let has_brackets = self.model.items.iter().any(|name| name.starts_with('['));
        if has_brackets || problem.option_count() == 0 && columns > 1 {
            return matrix;
        }
        self.warnings.extend((columns > 1).then_some(Warning::MayBeMatrix));
        self
    }

    pub(super) fn add_option(
        &mut self,
        line: u64,
        entries: &[(ItemId, Option<Colour>)],
        cost: u64,
    ) -> Result<(), Fault> {
        match self.model.add_numbered_option(line, entries) {
            Ok(option) if cost > 0 => self.model.set_cost(option, cost),
            Ok(_) => {}
            Err(ModelError::NoPrimaryItem) => self.warnings.push(Warning::NoPrimaryItem { line }),
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }

    fn declare_items(&mut self, words: impl Iterator<Item: AsRef<str>>) -> Result<(), Fault> {
        let mut secondary = false;
        for word in words {
            let mut word = word.as_ref();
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
        let item = self.model.items.get_index_of(name).ok_or_else(|| match name.contains('|') {
            true => Fault::MalformedCost(excerpt(word)),
            false => ModelError::UnknownItem(excerpt(name)).into(),
        })?;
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
pub(super) fn item_name(name: &str, word: &str) -> Result<String, Fault> {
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
