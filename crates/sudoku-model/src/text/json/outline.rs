//! Telling how a JSON value holds its puzzles: as one row, as a sequence, or in columns.
//!
//! A column's entries are alike, and a row's are not. That tells each of the ways in which a table is
//! written from the others, whatever the names and the size.

use std::hash::{DefaultHasher, Hash, Hasher};

use itertools::Itertools;

use super::board::{LONGEST_BOARD, cell_of, read_board};
use super::row::scalar_of;
use super::value::{Entry, Value};
use crate::Board;
use crate::text::columns::cell_groups;
use crate::text::content::Content;
use crate::text::header::SURVEYED_ROWS;
use crate::text::marks::is_digits;
use crate::text::names::{Purpose, same_name};
use crate::text::notation::fpuzzles;
use crate::text::options::Dialect;
use crate::text::{MAX_RECORD_BYTES, ReadError};

/// An object with more fields is no row: its keys are an index.
const MOST_FIELDS: usize = 4096;

/// How many levels are looked into at once. Anything deeper is opened when its turn comes.
const LOOKAHEAD: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Position {
    Document,
    /// An entry of a sequence, or a line of JSON Lines.
    Entry,
    Field,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    /// A scalar, a list that is a board, or an f-puzzles object.
    Leaf,
    /// A list or an object that holds at most one puzzle.
    Row,
    /// Each entry is a row, or holds some.
    Sequence,
    /// The fields at these places hold the puzzles, and any beside them with as many entries are columns.
    Columns(Vec<usize>),
    /// One field has the names of the columns, and one has a list for each row.
    Split { names: usize, rows: usize },
    /// Numbered objects of numbered cells, which could be rows or columns.
    Unclear,
}

pub(super) struct Outline {
    pub shape: Shape,
    /// What its puzzles are like.
    pub content: Content,
    /// How many entries it has and a hash of their keys, which parallel columns have in common.
    pub index: Option<(u64, u64)>,
    /// Whether it has keys other than 0, 1, 2 and so on.
    pub has_own_keys: bool,
    pub is_object: bool,
    /// Whether it is a layout, or has a field of rules at any depth.
    pub has_rules: bool,
    /// Whether each entry is one cell.
    pub has_cells: bool,
    /// Its first entries, without theirs.
    pub fields: Vec<FieldOutline>,
}

pub(super) struct FieldOutline {
    pub name: String,
    pub purpose: Purpose,
    pub outline: Outline,
}

impl Outline {
    pub fn of(value: &Value, position: Position, dialect: &Dialect) -> Result<Self, ReadError> {
        Self::look_into(value, position, LOOKAHEAD, dialect.any_side())
    }

    fn new(shape: Shape, content: Content) -> Self {
        let (index, has_own_keys, is_object, has_rules, has_cells, fields) = Default::default();
        Self { shape, content, index, has_own_keys, is_object, has_rules, has_cells, fields }
    }

    fn look_into(
        value: &Value,
        position: Position,
        levels: usize,
        dialect: &Dialect,
    ) -> Result<Self, ReadError> {
        if !value.is_container() {
            let text = value.start(LONGEST_BOARD)?;
            return Ok(Self::new(
                Shape::Leaf,
                dialect.content(&scalar_of(&text).unwrap_or_default()),
            ));
        } else if value.is_too_deep || !value.is_closed {
            return Ok(Self::new(Shape::Row, Content::Damaged));
        }
        if value.first == b'{'
            && value.len() <= MAX_RECORD_BYTES
            && fpuzzles::is_puzzle(&value.text()?)
        {
            return Ok(Self::new(Shape::Leaf, Content::Puzzle));
        }
        let may_be_board = value.first == b'[' && value.len() <= LONGEST_BOARD;
        let text = may_be_board.then(|| value.text()).transpose()?;
        let board = text.as_ref().and_then(|text| read_board(text, dialect));
        if levels == 0 && board.is_none() {
            return Ok(Self::new(Shape::Sequence, Content::Quoted));
        }
        let mut outline = match Self::of_entries(value, board.is_none().then_some(levels), dialect)
        {
            // The parser will say what is wrong with a row.
            Err(ReadError::Content { .. }) if value.len() <= LONGEST_BOARD => {
                return Ok(Self::new(Shape::Row, Content::Damaged));
            }
            outline => outline?,
        };
        (outline.shape, outline.content) = match (board, text) {
            (Some(Ok(_)), Some(text)) => (Shape::Leaf, dialect.content(&text)),
            (Some(damaged), _) => (Shape::Leaf, Content::of(&damaged)),
            _ => outline.decide(position),
        };
        Ok(outline)
    }

    /// Counts the entries, and with some `levels` to go outlines the first.
    fn of_entries(
        value: &Value,
        levels: Option<usize>,
        dialect: &Dialect,
    ) -> Result<Self, ReadError> {
        let mut outline = Self::new(Shape::Row, Content::Other);
        (outline.is_object, outline.has_cells) = (value.first == b'{', true);
        let (mut entries, mut keys, mut count, mut boards) =
            (value.entries()?, DefaultHasher::new(), 0, 0);
        while let Some(Entry { name, value }) = entries.next()? {
            let is_numbered = name.as_deref().is_none_or(is_digits);
            name.iter().for_each(|name| name.hash(&mut keys));
            outline.has_own_keys |= name.as_ref().is_some_and(|name| name.parse() != Ok(count));
            count += 1;
            if count > MOST_FIELDS as u64 {
                continue;
            }
            outline.has_cells =
                outline.has_cells && value.len() < 32 && cell_of(&value.text()?).is_some();
            if let Some(levels) = levels.filter(|_| !is_numbered || boards < SURVEYED_ROWS) {
                let position = if is_numbered { Position::Entry } else { Position::Field };
                let mut inner = Self::look_into(&value, position, levels - 1, dialect)?;
                let name = name.unwrap_or_else(|| count.to_string());
                let purpose = if is_numbered && dialect.options.column.is_none() {
                    Purpose::Unknown
                } else {
                    Purpose::of(&name, &dialect.options)
                };
                boards += usize::from(
                    inner.content != Content::Other && !(inner.has_cells && inner.is_object),
                );
                inner.has_rules |= purpose == Purpose::Unknown && inner.content == Content::Layout;
                outline.has_rules |= matches!(purpose, Purpose::Rules(_)) || inner.has_rules;
                inner.fields = Vec::new();
                outline.fields.push(FieldOutline { name, purpose, outline: inner });
            }
        }
        outline.index = Some((count, keys.finish()));
        Ok(outline)
    }

    pub fn holds_several(&self) -> bool {
        !matches!(self.shape, Shape::Leaf | Shape::Row)
    }

    fn count(&self) -> usize {
        self.index.map_or(0, |(count, _)| count as usize)
    }

    /// The places of the fields that may hold the puzzles, have boards, and pass a test.
    fn holders(&self, is: impl Fn(&FieldOutline) -> bool) -> Vec<usize> {
        let holds =
            |it: &FieldOutline| it.purpose.may_be_puzzle() && it.outline.content != Content::Other;
        self.fields.iter().positions(|field| holds(field) && is(field)).collect()
    }

    fn decide(&self, position: Position) -> (Shape, Content) {
        let is_numbered = self.fields.iter().all(|field| is_digits(&field.name));
        let shape = match self.as_split().or_else(|| self.as_cells(is_numbered, position)) {
            Some(shape) => return (shape, Content::Puzzle),
            None if is_numbered || self.count() > MOST_FIELDS => self.as_numbered(position),
            None => self.as_named(position),
        };
        let contents = self.holders(|_| true).into_iter().map(|at| self.fields[at].outline.content);
        let content = match shape {
            Shape::Sequence => Content::of_column(contents),
            _ => contents.min().unwrap_or(Content::Other),
        };
        (shape, content)
    }

    fn as_split(&self) -> Option<Shape> {
        let list = |names: &[&str]| {
            let is_named = |field: &FieldOutline| names.iter().any(|it| same_name(it, &field.name));
            self.fields
                .iter()
                .position(|it| is_named(it) && it.outline.index.is_some() && !it.outline.is_object)
        };
        let names = list(&["columns", "column_names", "header", "headers"])?;
        let rows = list(&["data", "rows", "values"])?;
        (!(self.fields[rows].outline.shape == Shape::Leaf
            && self.fields[rows].outline.content.is_readable()))
        .then_some(Shape::Split { names, rows })
    }

    /// The shape of an object whose names number the cells of a board, or whose entries' names do.
    fn as_cells(&self, is_numbered: bool, position: Position) -> Option<Shape> {
        let names = self.fields.iter().map(|field| &field.name).collect_vec();
        let is_whole = self.is_object && names.len() == self.count();
        let cell = is_whole.then(|| cell_groups(&names).first().map(|cells| cells[0])).flatten();
        let first = &self.fields.get(cell.unwrap_or(0)).filter(|_| self.is_object)?.outline;
        let is_board = Board::side_for(first.count()).is_some();
        // Entries that are as long as a board are boards, except in a whole table with names for cells.
        let are_columns = match is_numbered {
            true => !is_board && first.is_object,
            false => !is_board || position == Position::Document,
        };
        match cell {
            Some(_) if first.index.is_none() => {
                self.holders(|_| true).is_empty().then_some(Shape::Row)
            }
            _ if !first.has_cells => None,
            _ if is_numbered && first.is_object && cell.is_some() == is_board => {
                (self.fields.iter().all(|it| it.outline.has_cells)
                    && names.len() >= crate::MIN_SIDE)
                    .then_some(Shape::Unclear)
            }
            Some(cell) if are_columns => Some(Shape::Columns(vec![cell])),
            _ => None,
        }
    }

    /// The shape of a list, or of an object whose keys are an index.
    fn as_numbered(&self, position: Position) -> Shape {
        let with = |content| self.fields.iter().filter(|it| it.outline.content == content).count();
        let unsolved = with(Content::Puzzle) + with(Content::Damaged) + with(Content::Quoted);
        let is_whole = self.fields.len() == self.count();
        let columns = self.holders(|it| it.outline.holds_several());
        let is_alike = [unsolved, with(Content::Full)].contains(&self.fields.len());
        let is_named = !self.holders(|field| field.purpose == Purpose::Puzzle).is_empty();
        match self.without_labels(columns.clone())[..] {
            [column] if is_whole && self.count() > 1 && self.are_parallel() => {
                Shape::Columns(vec![column])
            }
            [] if is_whole && position == Position::Entry && self.count() > 1 => {
                if is_named || (!is_alike && unsolved <= 2) { Shape::Row } else { Shape::Sequence }
            }
            // A dialogue has one puzzle among its messages, and a row has one beside its solution.
            [] if is_whole
                && unsolved == 1
                && self.count() > 1
                && (with(Content::Quoted) == 1
                    || (self.is_object
                        && with(Content::Full) == 1
                        && with(Content::Other) > 0)) =>
            {
                Shape::Row
            }
            _ => Shape::Sequence,
        }
    }

    fn as_named(&self, position: Position) -> Shape {
        let is_named = |field: &FieldOutline| field.purpose == Purpose::Puzzle;
        // A collection that is named for puzzles comes before a lone board, which may be anything.
        let named = self.holders(|it| is_named(it) && it.outline.holds_several());
        if !named.is_empty() {
            return Shape::Columns(self.without_labels(named));
        }
        // An entry whose puzzle is missing still has the fields of the others.
        let rows = self.holders(|it| it.outline.shape == Shape::Row);
        let is_like_rows = |it: &FieldOutline| {
            rows.first().is_some_and(|&at| it.outline.index == self.fields[at].outline.index)
                && it.purpose != Purpose::Answer
                && !(it.outline.holds_several() && it.outline.content != Content::Other)
        };
        let leaves = self.holders(|it| it.outline.shape == Shape::Leaf);
        let alike =
            leaves.iter().map(|&at| self.fields[at].outline.content == Content::Full).all_equal();
        let named = self.holders(is_named).len();
        let are_entries = |holders: usize, least: usize| {
            let needed =
                if position == Position::Field { self.count() / 2 + 1 } else { self.count() };
            named != 1 && holders >= needed.max(least)
        };
        let least = if position == Position::Field { 2 } else { 3 };
        if (alike && are_entries(leaves.len(), least))
            || are_entries(self.fields.iter().filter(|it| is_like_rows(it)).count(), 2)
        {
            return Shape::Sequence;
        }
        let holders = self.without_labels(self.holders(|it| it.outline.content != Content::Layout));
        let outline = |at: usize| &self.fields[at].outline;
        let (own, inner): (Vec<usize>, Vec<usize>) =
            holders.into_iter().partition(|&at| outline(at).shape == Shape::Leaf);
        let is_several = inner.len() > 1 || inner.iter().any(|&at| outline(at).holds_several());
        match is_several && named == 0 && !own.iter().any(|&at| outline(at).content.is_readable()) {
            true => Shape::Columns(inner),
            false => Shape::Row,
        }
    }

    /// Some fields, less those that hold a full grid, a layout or a number for each puzzle of another.
    fn without_labels(&self, mut places: Vec<usize>) -> Vec<usize> {
        let outline = |at: usize| &self.fields[at].outline;
        let is_full = |at: usize| {
            outline(at).has_cells || matches!(outline(at).content, Content::Full | Content::Layout)
        };
        let is_column = |at: &usize| outline(*at).shape == Shape::Sequence;
        let unsolved = places.iter().copied().filter(|at| is_column(at) && !is_full(*at));
        let indices = unsolved.map(|at| outline(at).index).counts();
        places.retain(|at| !(is_full(*at) && indices.contains_key(&outline(*at).index)));
        places
    }

    fn are_parallel(&self) -> bool {
        self.fields.iter().map(|field| field.outline.index).all_equal()
    }
}
