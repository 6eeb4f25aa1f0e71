//! Finding the columns beside the puzzle's: a label, a prediction, or one that the user names.

use itertools::Itertools;

use super::Block;
use super::columns::{
    Content, LABEL_NAMES, PREDICTION_NAMES, SURVEYED_ROWS, find_columns, has_word, same_name,
};
use super::error::{Excerpt, Names};
use super::own_rules::holds_rules;
use super::row::RowText;
use crate::{Board, OptionNames};

/// Far more than any dataset has, and few enough to compare each with each.
const SURVEYED_COLUMNS: usize = 1000;

/// What a column is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// The solution that a dataset gives for its puzzle.
    Label,
    /// A model's attempt at the solution.
    Prediction,
    /// Any text that sorts the rows into groups. It is found only by name.
    Group,
}

/// A column of a table, a field of JSON objects, or the nth field of each line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    pub(super) index: usize,
    pub(super) name: String,
}

/// Why a [`Column`] was not found. It displays as the cause and the way out, and lists the columns.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ColumnError(String);

impl Role {
    /// The role's name, and the option that chooses its column.
    const fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Label => ("label", "label column"),
            Self::Prediction => ("prediction", "prediction column"),
            Self::Group => ("group", "group by"),
        }
    }

    /// The role that a name suggests.
    fn of(name: &str) -> Option<Self> {
        let predictions = [PREDICTION_NAMES, &["predicted", "response", "guess", "model"]];
        let labels = [LABEL_NAMES, &["truth", "gt", "gold", "expected", "reference"]];
        (has_word(name, &predictions).then_some(Self::Prediction))
            .or(has_word(name, &labels).then_some(Self::Label))
    }

    /// Whether a name that suggests this role holds even for a column with no boards. `label` could be
    /// a grade, and `model` a model's name.
    fn is_sure_of(self, name: &str) -> bool {
        let is_one_of = |names: &[&str]| names.iter().any(|known| same_name(name, known));
        match self {
            Self::Label => is_one_of(&["solution", "solutions", "answer", "answers"]),
            _ => !is_one_of(&["model", "model_name", "model_id"]),
        }
    }
}

/// The columns of an input, going by its first rows.
#[derive(Debug)]
pub struct Columns(Vec<ColumnStats>, OptionNames);

#[derive(Debug)]
struct ColumnStats {
    column: Column,
    /// What its fields hold, leaving out the empty ones.
    contents: Vec<Content>,
    /// Those that are boards.
    boards: Vec<Board>,
    /// How many are the row's puzzle.
    puzzles: usize,
    role: Option<Role>,
}

impl ColumnStats {
    fn new(column: Column) -> Self {
        Self { column, contents: Vec::new(), boards: Vec::new(), puzzles: 0, role: None }
    }

    fn count(&self, is: impl Fn(Content) -> bool) -> usize {
        self.contents.iter().filter(|&&content| is(content)).count()
    }

    /// How well it suits a role: the lower the better. If `guessed`, the name need not suggest it.
    fn rank(&self, role: Role, guessed: bool) -> Option<u8> {
        let (name, boards) = (&self.column.name, self.count(|content| content != Content::Other));
        let is_added = name.starts_with("xdoku_") || name == "other_solution";
        match Role::of(name) {
            _ if self.role.is_some() || is_added || holds_rules(name) => None,
            _ if 2 * self.puzzles > self.contents.len() => None,
            Some(named) if named != role => None,
            Some(_) if boards > 0 => Some(0),
            Some(_) => role.is_sure_of(name).then_some(1),
            None if 2 * boards <= self.contents.len() => None,
            None => (guessed && self.count(|content| content == Content::Full) > 0).then_some(2),
        }
    }
}

impl Columns {
    /// Looks at the first rows of an input's block; `None` if it has no rows to go by.
    pub fn survey(block: &Block) -> Option<Self> {
        let (records, mut columns) = (block.records(), Vec::<ColumnStats>::new());
        let rows = || records.iter().map(|record| (record, block.row(record)));
        // A line that was too long to hold comes alone, and says nothing of the columns.
        let (_, first) =
            rows().find(|(record, row)| record.puzzle.is_ok() || row.text().is_some())?;
        for (record, row) in rows().take(SURVEYED_ROWS) {
            let (mut fields, is_json) = (row.fields(), matches!(row.written, RowText::Json(_)));
            if let RowText::Table(table, ..) = row.written {
                let missing = table.names.iter().skip(fields.len());
                fields.extend(missing.map(|name| (name.into(), "".into())));
            }
            let mut puzzle = record.puzzle.as_ref().ok().map(|puzzle| &puzzle.board);
            for (index, (name, text)) in fields.into_iter().enumerate().take(SURVEYED_COLUMNS) {
                let is_same = |known: &ColumnStats| {
                    known.column.name == name && (is_json || known.column.index == index)
                };
                let at = columns.iter().position(is_same).unwrap_or(columns.len());
                if at == columns.len() {
                    columns.push(ColumnStats::new(Column { index, name: name.into_owned() }));
                }
                let (known, reading) = (&mut columns[at], row.read(&text));
                let is_chosen =
                    matches!(row.written, RowText::Table(table, ..) if table.column == index);
                known.contents.extend((!text.trim().is_empty()).then(|| Content::of(&reading)));
                let board = reading.ok().map(|read| read.board);
                let is_puzzle = puzzle.take_if(|puzzle| board.as_ref() == Some(puzzle)).is_some();
                known.puzzles += usize::from(is_chosen || is_puzzle);
                known.boards.extend(board);
            }
        }
        Some(Self(columns, first.dialect.options.names))
    }

    /// The column that is `wanted`, by its name or its number from 1; or else the one that suits the
    /// role, if any does. No column suits two roles, nor does the puzzle's.
    ///
    /// # Errors
    /// There is no such column, or several suit equally well.
    pub fn take(
        &mut self,
        role: Role,
        wanted: Option<&str>,
    ) -> Result<Option<Column>, ColumnError> {
        let (noun, option) = role.words();
        let names = self.names();
        let found = wanted.map_or_else(|| self.best_for(role), |name| find_columns(&names, name));
        match (&found[..], wanted) {
            (&[at], _) => {
                self.0[at].role = Some(role);
                Ok(Some(self.0[at].column.clone()))
            }
            ([], None) => Ok(None),
            ([], Some(wanted)) => {
                Err(self.not_found(&format!("there is no column \"{}\"", Excerpt(wanted)), option))
            }
            _ => {
                let tied = found.iter().map(|&at| names[at].clone()).collect_vec();
                let (tied, option) = (Names(&tied), self.1.of(option));
                let cause = format!("{tied} could each be the {noun}; choose one with {option}");
                Err(ColumnError(cause))
            }
        }
    }

    /// Like [`Self::take`], for a column that there must be.
    ///
    /// # Errors
    /// No column suits, or several do.
    pub fn require(&mut self, role: Role, wanted: Option<&str>) -> Result<Column, ColumnError> {
        let (noun, option) = role.words();
        self.take(role, wanted)?
            .ok_or_else(|| self.not_found(&format!("no column holds the {noun}s"), option))
    }

    fn names(&self) -> Vec<String> {
        self.0.iter().map(|known| known.column.name.clone()).collect()
    }

    fn best_for(&self, role: Role) -> Vec<usize> {
        // To take the labels for predictions would give any model full marks.
        let is_label = |known: &ColumnStats| {
            known.role == Some(Role::Label) || known.rank(Role::Label, false) == Some(0)
        };
        let guessed =
            role == Role::Label || (role == Role::Prediction && self.0.iter().any(is_label));
        let best = self.0.iter().filter_map(|known| known.rank(role, guessed)).min();
        let tied =
            self.0.iter().positions(|known| best.is_some() && known.rank(role, guessed) == best);
        tied.unique_by(|&at| &self.0[at].boards).collect()
    }

    fn not_found(&self, cause: &str, option: &str) -> ColumnError {
        ColumnError(match self.0.len() {
            0 | 1 => format!("{cause}: the input has nothing beside its puzzles"),
            _ => format!("{cause}; {} can be one of {}", self.1.of(option), Names(&self.names())),
        })
    }
}

impl Column {
    /// Its name; `column1`, `column2` and so on if the input has none.
    pub fn name(&self) -> &str {
        &self.name
    }
}
