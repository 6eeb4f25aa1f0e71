//! Putting other boards in the place of a row's own, in the form that each was written in.

use std::borrow::Cow;

use itertools::Itertools;
use serde_json::Value;

use super::columns::{cell_groups, joined};
use super::names::{Purpose, RuleField};
use super::row::RowText;
use super::{Alphabet, Column, Notation, Puzzle, Row, sentence};
use crate::{Board, Rules, Symbol};

/// A board among a row's fields.
#[derive(Clone, Debug)]
pub struct WrittenBoard {
    /// The board.
    pub board: Board,
    alphabet: Alphabet,
    /// The places of its fields.
    places: Vec<usize>,
    form: Form,
}

#[derive(Clone, Debug)]
enum Form {
    /// One line, with the text before and after it.
    Line(String, String),
    /// A field for each cell, with this text for a blank.
    Fields(String),
    /// A list in a typed table, which must keep its shape.
    List(Value),
    /// A notation with these rules. Another board is written as ISS text, which can hold any.
    Notation(Rules),
}

impl Row<'_> {
    /// The boards that would go stale if the puzzle alone were moved: the puzzle's own field, the
    /// `label`, and any full grid or board with the puzzle's givens. A line that is nothing but the
    /// puzzle has none, since it is written anew.
    pub fn boards(&self, puzzle: &Puzzle, label: Option<&Column>) -> Vec<WrittenBoard> {
        if matches!(self.written, RowText::Line(text, _) if text.len() == puzzle.board.values().len())
            && puzzle.rules.is_none()
        {
            return Vec::new();
        }
        let (fields, givens, dialect) =
            (self.raw_fields(), puzzle.board.values(), self.dialect.any_side());
        let label = label.and_then(|column| column.places(&fields));
        let may_be_board = |text: &str| text.len() >= givens.len() || dialect.is_notation(text);
        let read = |places: Vec<usize>| {
            let text = joined(places.iter().map(|&at| Cow::from(&*fields[at].1)));
            let Puzzle { board, rules, .. } =
                may_be_board(&text).then(|| dialect.read_field(&text))?.ok()?;
            let mut cells = givens.iter().zip(board.values());
            let has_givens = cells.all(|(&given, &value)| given == 0 || given == value);
            let purpose = || Purpose::of(&fields[places[0]].0, &dialect.options);
            let goes_stale = has_givens || label.as_ref() == Some(&places) || {
                // A layout that is written in digits reads as a full grid.
                board.is_full()
                    && !matches!(
                        purpose(),
                        Purpose::Rules(RuleField::Regions | RuleField::MaybeRegions)
                            | Purpose::Ignored
                    )
            };
            if !goes_stale || board.side() != puzzle.board.side() {
                return None;
            }
            let blank = board.values().iter().position(|&value| value == 0);
            let form = match self.written {
                _ if places.len() > 1 => {
                    Form::Fields(blank.map_or("0", |cell| &fields[places[cell]].1).to_owned())
                }
                _ if dialect.is_notation(&text) => {
                    Form::Notation(rules.unwrap_or_default().rules(board.side()).ok()?)
                }
                RowText::Typed(..) if text.starts_with('[') && !board.has_candidates() => {
                    serde_json::from_str(&text).map_or(Form::line(), Form::List)
                }
                _ if dialect.read_value(&text).is_ok() => Form::line(),
                _ => {
                    let span = sentence::board_in(&text, dialect)?;
                    Form::Line(text[..span.start].to_owned(), text[span.end..].to_owned())
                }
            };
            Some(WrittenBoard { board, alphabet: puzzle.alphabet, places, form })
        };
        let groups = match self.table() {
            Some((header, _)) => {
                let groups = header.columns[header.names.len()..].iter();
                groups.filter_map(|column| column.places(&fields)).collect()
            }
            None => cell_groups(&fields.iter().map(|(name, _)| name).collect_vec()),
        };
        let long = fields.iter().positions(|(_, text)| may_be_board(text));
        long.map(|at| vec![at]).chain(groups).filter_map(read).collect()
    }
}

impl Form {
    fn line() -> Self {
        Self::Line(String::new(), String::new())
    }
}

impl WrittenBoard {
    /// Adds the changes for [`Row::write`] that put a board of the same size in this one's place.
    pub fn replace(&self, board: &Board, changes: &mut Vec<(usize, String)>) {
        let spell = |value: u8| Symbol::new(value).map(|symbol| self.alphabet.spell(symbol));
        match &self.form {
            Form::Line(before, after) => {
                changes
                    .push((self.places[0], [before, &*self.alphabet.line(board), after].concat()));
            }
            Form::Notation(_) if *board == self.board => {}
            Form::Notation(rules) => {
                changes.extend(Notation::Iss.write(board, rules).map(|text| (self.places[0], text)))
            }
            Form::Fields(blank) => {
                let cells =
                    board.values().iter().map(|&v| spell(v).unwrap_or_else(|| blank.clone()));
                changes.extend(self.places.iter().copied().zip(cells));
            }
            Form::List(list) => {
                let (mut list, mut leaves) = (list.clone(), Vec::new());
                leaves_of(&mut list, &mut leaves);
                let blank = self.board.values().iter().position(|&value| value == 0);
                let blank =
                    blank.and_then(|cell| leaves.get(cell)).map_or(0.into(), |it| (**it).clone());
                let between = if self.alphabet.characters().is_some() { "" } else { "," };
                let share = (board.values().len() / leaves.len()).max(1);
                for (leaf, cells) in leaves.into_iter().zip(board.values().chunks(share)) {
                    *leaf = match (cells, spell(cells[0])) {
                        ([_], None) => blank.clone(),
                        ([_], Some(symbol)) if leaf.is_string() => symbol.into(),
                        ([_], Some(symbol)) => {
                            symbol.parse::<u8>().map_or(symbol.into(), Value::from)
                        }
                        (row, _) => {
                            row.iter().map(|&v| spell(v).unwrap_or(".".into())).join(between).into()
                        }
                    };
                }
                changes.push((self.places[0], list.to_string()));
            }
        }
    }
}

fn leaves_of<'a>(value: &'a mut Value, leaves: &mut Vec<&'a mut Value>) {
    match value {
        Value::Array(entries) => entries.iter_mut().for_each(|entry| leaves_of(entry, leaves)),
        leaf => leaves.push(leaf),
    }
}
