//! Gathering the attributes and texts around each puzzle into its row.
//!
//! A row is the largest element that holds just one puzzle. Among several puzzles in one element, each
//! has the fields up to the next, and all have the rules that come before the first.

use std::borrow::Cow;

use super::open_sudoku_givens;
use crate::text::content::Content;
use crate::text::error::Fault;
use crate::text::header::Header;
use crate::text::marks::is_digits;
use crate::text::names::{Purpose, same_name};
use crate::text::options::Dialect;
use crate::text::{ReadError, Reading, Record, json};

/// The most bytes of fields that a row keeps, apart from one field for each kind of rule.
const KEPT_BYTES: usize = 64 << 10;

pub(super) type Fields = Vec<(String, String)>;

#[derive(Default)]
pub(super) struct Rows {
    open: Vec<Element>,
    pub records: Vec<Record>,
}

#[derive(Default)]
pub(super) struct Element {
    pub name: String,
    line: u64,
    /// The text since the last tag.
    pub text: String,
    /// Whether it has neither attributes nor elements.
    is_bare: bool,
    /// The fields before its first puzzle.
    fields: Kept,
    /// Its last puzzle, which more fields may follow.
    row: Option<Row>,
    has_several: bool,
}

struct Row {
    line: u64,
    puzzle: Reading,
    fields: Kept,
}

#[derive(Default)]
struct Kept(Fields, usize);

impl Kept {
    fn extend(&mut self, fields: Fields, dialect: &Dialect) {
        for (name, text) in fields {
            let limit = if is_rules(&name, dialect) { 2 * KEPT_BYTES } else { KEPT_BYTES };
            if self.1 < limit {
                self.1 += 16 + name.len() + text.len();
                self.0.push((name, text));
            }
        }
    }
}

fn is_rules(name: &str, dialect: &Dialect) -> bool {
    matches!(Purpose::of(name, &dialect.options), Purpose::Rules(_))
}

impl Rows {
    pub fn depth(&self) -> usize {
        self.open.len()
    }

    pub fn innermost(&mut self) -> Option<&mut Element> {
        self.open.last_mut()
    }

    pub fn add_text(&mut self, text: &str) {
        self.open.last_mut().into_iter().for_each(|element| element.text += text);
    }

    pub fn open(
        &mut self,
        name: String,
        attributes: Result<Fields, Fault>,
        line: u64,
        dialect: &Dialect,
    ) -> Result<(), ReadError> {
        self.take_text(dialect)?;
        self.open.last_mut().into_iter().for_each(|outer| outer.is_bare = false);
        let is_bare = attributes.as_ref().is_ok_and(Vec::is_empty);
        let is_game = same_name(&name, "game") && dialect.options.column.is_none();
        self.open.push(Element { name, line, is_bare, ..Element::default() });
        let mut fields = match attributes {
            Ok(fields) => fields,
            Err(fault) => return self.add(Some(Err(fault.about(""))), Vec::new(), line, dialect),
        };
        let is_data = |name: &str| ["data", "cells_data"].iter().any(|data| same_name(name, data));
        let puzzle = match fields.iter_mut().find(|(name, _)| is_game && is_data(name)) {
            Some((_, data)) => {
                *data = open_sudoku_givens(data);
                Some(dialect.read_value(data))
            }
            None => {
                fields.iter_mut().for_each(|(name, _)| *name = self.full_name(name, dialect));
                puzzle_among(&fields, dialect)
            }
        };
        self.add(puzzle, fields, line, dialect)
    }

    pub fn close(&mut self, dialect: &Dialect) -> Result<(), ReadError> {
        let is_empty = |it: &&mut Element| {
            it.is_bare && it.text.trim().is_empty() && same_name(&it.name, "puzzle")
        };
        if let Some(&mut Element { line, .. }) = self.open.last_mut().filter(is_empty) {
            self.add(Some(Err(Fault::Missing.about(""))), Vec::new(), line, dialect)?;
        }
        self.take_text(dialect)?;
        if self.open.len() == 1 || self.open.last().is_some_and(|last| last.has_several) {
            self.flush(dialect);
            self.open.pop();
            return Ok(());
        }
        let Some(Element { line, mut fields, row, .. }) = self.open.pop() else { return Ok(()) };
        let (line, puzzle) = row.map_or((line, None), |row| {
            fields.extend(row.fields.0, dialect);
            (row.line, Some(row.puzzle))
        });
        self.add(puzzle, fields.0, line, dialect)
    }

    fn take_text(&mut self, dialect: &Dialect) -> Result<(), ReadError> {
        let Some(element) = self.open.last_mut() else { return Ok(()) };
        let (name, text, line) =
            (element.name.clone(), std::mem::take(&mut element.text), element.line);
        if text.trim().is_empty() {
            return Ok(());
        }
        let fields = vec![(self.full_name(&name, dialect), text)];
        self.add(puzzle_among(&fields, dialect), fields, line, dialect)
    }

    /// A field's name, after that of an element around it that holds rules or an answer.
    fn full_name(&self, name: &str, dialect: &Dialect) -> String {
        let is_telling = |outer: &&Element| {
            let purpose = Purpose::of(&outer.name, &dialect.options);
            outer.name != name && !purpose.may_be_puzzle()
        };
        // The outermost element names the document.
        self.open
            .iter()
            .skip(1)
            .find(is_telling)
            .map_or(name.to_owned(), |outer| format!("{}.{name}", outer.name))
    }

    /// Adds some fields, and the puzzle among them, to the innermost element.
    fn add(
        &mut self,
        puzzle: Option<Reading>,
        fields: Fields,
        line: u64,
        dialect: &Dialect,
    ) -> Result<(), ReadError> {
        if puzzle.is_some() && self.open.last().is_some_and(|last| last.row.is_some()) {
            self.flush(dialect);
        }
        let Some(element) = self.open.last_mut() else { return Ok(()) };
        let is_unclear = element.has_several && puzzle.is_none();
        if let Some((name, _)) =
            fields.iter().find(|(name, _)| is_unclear && is_rules(name, dialect))
        {
            let cause = "they follow several puzzles, and could be for the last or for all".into();
            return Err(Fault::InField { name: name.clone(), cause }.at(line));
        }
        if let Some(puzzle) = puzzle {
            element.row = Some(Row { line, puzzle, fields: Kept::default() });
        }
        element
            .row
            .as_mut()
            .map_or(&mut element.fields, |row| &mut row.fields)
            .extend(fields, dialect);
        Ok(())
    }

    /// Makes a record of each row that waits, now that its element is known to hold several.
    pub fn flush(&mut self, dialect: &Dialect) {
        let mut shared = Fields::new();
        for element in &mut self.open {
            if !std::mem::replace(&mut element.has_several, true) {
                element.fields.0.retain(|(name, _)| is_rules(name, dialect));
            }
            shared.extend(
                element.fields.0.iter().filter(|(name, _)| is_rules(name, dialect)).cloned(),
            );
            let Some(Row { line, puzzle, fields }) = element.row.take() else { continue };
            let fields = [&shared[..], &fields.0].concat();
            let (header, field) =
                (header_of(&fields, dialect), |at: usize| Cow::from(&fields[at].1));
            let puzzle = puzzle.and_then(|puzzle| header.with_rules(puzzle, None, field, dialect));
            self.records.push(Record::new(line, puzzle).with_text(json::row::object(&fields)));
        }
    }
}

fn header_of(fields: &Fields, dialect: &Dialect) -> Header {
    Header::new(fields.iter().map(|(name, _)| name.clone()).collect(), dialect)
}

/// The puzzle among some fields, if one is meant as that.
fn puzzle_among(fields: &Fields, dialect: &Dialect) -> Option<Reading> {
    // An attribute such as `puzzle="12"` only counts them.
    let is_named = |(name, text): &&(String, String)| {
        same_name(name, "puzzle") && (!is_digits(text) || text.len() > 9)
    };
    if let Some((_, text)) =
        fields.iter().find(is_named).filter(|_| dialect.options.column.is_none())
    {
        return Some(dialect.any_side().read_field(text));
    }
    let header = header_of(fields, dialect);
    match header.pick(|at| Cow::from(&fields[at].1), dialect.any_side()) {
        Ok(pick)
            if pick.content == Content::Layout
                && header.purposes[pick.column] != Purpose::Puzzle =>
        {
            None
        }
        Ok(pick) => Some(pick.reading),
        Err(fault @ Fault::Ambiguous(_)) => Some(Err(fault.about(""))),
        Err(_) => None,
    }
}
