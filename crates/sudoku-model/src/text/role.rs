//! Finding the columns beside the puzzle's: a label, a prediction, or one that the user names.

use std::borrow::Cow;
use std::collections::HashMap;

use itertools::Itertools;

use super::columns::{Column, find_columns};
use super::content::{Content, SHORTEST};
use super::error::{Excerpt, Names};
use super::header::SURVEYED_ROWS;
use super::names::{LABELS, PREDICTIONS, Purpose, RuleField, has_word, same_name};
use super::row::RowText;
use super::{Block, Record};
use crate::{Board, OptionNames};

/// Far more than any dataset has, and few enough to compare each with each.
const SURVEYED_COLUMNS: usize = 2000;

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
        let predictions = [PREDICTIONS, &["predicted", "response", "guess", "model"]];
        let labels = [LABELS, &["truth", "gt", "gold", "expected", "reference"]];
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
#[derive(Clone, Debug, Default)]
pub struct Columns {
    all: Vec<ColumnStats>,
    /// Where in `all` the columns of each name are. A table may have a name twice.
    places: HashMap<String, Vec<usize>>,
    names: OptionNames,
    /// Whether the column of labels was left to be found, so that later rows may have another.
    finds_labels: bool,
}

#[derive(Clone, Debug)]
struct ColumnStats {
    column: Column,
    purpose: Purpose,
    /// What its fields hold, leaving out the empty ones.
    contents: Vec<Content>,
    /// Those that are boards.
    boards: Vec<Board>,
    /// How many are the row's puzzle.
    puzzles: usize,
    /// Whether one was long enough to be a board, and so has shown what the column is for.
    is_known: bool,
    role: Option<Role>,
}

impl ColumnStats {
    fn new(column: Column, purpose: Purpose) -> Self {
        let (contents, boards, puzzles, is_known, role) = Default::default();
        Self { column, purpose, contents, boards, puzzles, is_known, role }
    }

    fn count(&self, is: impl Fn(Content) -> bool) -> usize {
        self.contents.iter().filter(|&&content| is(content)).count()
    }

    /// How well it suits a role: the lower the better. If `guessed`, the name need not suggest it.
    fn rank(&self, role: Role, guessed: bool) -> Option<u8> {
        let (name, boards) = (&self.column.name, self.count(|content| content != Content::Other));
        let is_added = name.starts_with("xdoku_") || name == "other_solution";
        let is_rules =
            matches!(self.purpose, Purpose::Rules(kind) if kind != RuleField::MaybeRegions);
        // The cells of a board count only together.
        let is_cell = !self.is_known && name.contains(|c: char| c.is_ascii_digit());
        match Role::of(name) {
            _ if self.role.is_some() || is_added || is_rules || is_cell => None,
            _ if self.purpose == Purpose::Ignored => None,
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
        let (records, mut columns) = (block.records(), Self::default());
        // A line that was too long to hold comes alone, and says nothing of the columns.
        let has_fields = |it: &Record| !matches!(block.row(it).written, RowText::NotKept);
        records.iter().find(|record| record.puzzle.is_ok() || has_fields(record))?;
        records
            .iter()
            .take(SURVEYED_ROWS)
            .for_each(|record| columns.add(block, record, |_, _| true));
        Some(columns)
    }

    /// Looks for fields in a later block that the first rows lack, and says whether it found any.
    pub fn extend(&mut self, block: &Block) -> bool {
        let before = self.all.len();
        for record in block.records() {
            let fields = block.row(&record).raw_fields();
            if fields.iter().any(|(name, _)| !self.places.contains_key(&**name)) {
                self.add(block, &record, |_, _| true);
            }
        }
        self.all.len() > before
    }

    /// The column of a record's label, if it is one that the first rows showed nothing of.
    ///
    /// # Errors
    /// Several suit equally well.
    pub fn late_label(
        &self,
        block: &Block,
        record: &Record,
    ) -> Result<Option<Column>, ColumnError> {
        let (row, Ok(puzzle), true) = (block.row(record), &record.puzzle, self.finds_labels) else {
            return Ok(None);
        };
        let cells = puzzle.board.values().len();
        let is_short = row.text().is_some_and(|text| text.len() < 2 * cells);
        let is_new = |name: &str, text: &str| {
            let mut seen = self.places.get(name).into_iter().flatten().map(|&at| &self.all[at]);
            (text.len() >= cells || !text.is_empty() && Role::Label.is_sure_of(name))
                && !seen.any(|known| known.is_known || known.role.is_some())
        };
        if (is_short && !matches!(row.written, RowText::Json(_)))
            || (row.table().is_some() && self.all.iter().all(|known| known.is_known))
            || !row.raw_fields().iter().any(|(name, text)| is_new(name, text))
        {
            return Ok(None);
        }
        let mut alone = Self::default();
        alone.add(block, record, is_new);
        alone.take(Role::Label, None)
    }

    /// Adds those columns of a record whose name and text are `wanted`.
    fn add(&mut self, block: &Block, record: &Record, wanted: impl Fn(&str, &str) -> bool) {
        let row = block.row(record);
        let (fields, table, dialect) = (row.raw_fields(), row.table(), row.dialect.any_side());
        let names = fields.iter().map(|(name, _)| name).collect_vec();
        let columns = table.map_or_else(|| Column::all_of(&names), |(it, _)| it.columns.clone());
        let mut puzzle = record.puzzle.as_ref().ok().map(|puzzle| &puzzle.board);
        self.names = dialect.options.names;
        for (index, column) in columns.into_iter().enumerate() {
            let text = column.text(|at| fields.get(at).map_or("".into(), |it| Cow::from(&*it.1)));
            let places = self.places.get(&column.name).map_or(&[][..], Vec::as_slice);
            let is_same = |&at: &usize| table.is_none() || self.all[at].column == column;
            let at = places.iter().copied().find(is_same).unwrap_or(self.all.len());
            if at >= SURVEYED_COLUMNS || !wanted(&column.name, &text) {
                continue;
            } else if at == self.all.len() {
                let purpose = table.map_or_else(
                    || Purpose::of(&column.name, &dialect.options),
                    |(it, _)| it.purposes[index],
                );
                self.places.entry(column.name.clone()).or_default().push(at);
                self.all.push(ColumnStats::new(column, purpose));
            }
            let (known, (content, reading)) = (&mut self.all[at], dialect.examine(&text));
            known.contents.extend((!text.trim().is_empty()).then_some(content));
            known.is_known |= text.len() >= SHORTEST;
            let board = reading.ok().map(|read| read.board);
            let is_puzzle = puzzle.take_if(|puzzle| board.as_ref() == Some(puzzle)).is_some();
            known.puzzles += usize::from(is_puzzle || table.is_some_and(|(_, own)| own == index));
            known.boards.extend(board);
        }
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
        self.finds_labels |= role == Role::Label && wanted.is_none();
        let found = wanted.map_or_else(|| self.best_for(role), |name| find_columns(&names, name));
        match (&found[..], wanted) {
            (&[at], _) => {
                self.all[at].role = Some(role);
                Ok(Some(self.all[at].column.clone()))
            }
            ([], None) => Ok(None),
            ([], Some(wanted)) => {
                Err(self.not_found(&format!("there is no column \"{}\"", Excerpt(wanted)), option))
            }
            _ => {
                let tied = found.iter().map(|&at| names[at].clone()).collect_vec();
                let (tied, option) = (Names(&tied), self.names.of(option));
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
        self.all.iter().map(|known| known.column.name.clone()).collect()
    }

    fn best_for(&self, role: Role) -> Vec<usize> {
        // To take the labels for predictions would give any model full marks.
        let is_label = |known: &ColumnStats| {
            known.role == Some(Role::Label) || known.rank(Role::Label, false) == Some(0)
        };
        let guessed =
            role == Role::Label || (role == Role::Prediction && self.all.iter().any(is_label));
        let best = self.all.iter().filter_map(|known| known.rank(role, guessed)).min();
        let tied =
            self.all.iter().positions(|known| best.is_some() && known.rank(role, guessed) == best);
        tied.unique_by(|&at| &self.all[at].boards).collect()
    }

    fn not_found(&self, cause: &str, option: &str) -> ColumnError {
        ColumnError(match self.all.len() {
            0 | 1 => format!("{cause}: the input has nothing beside its puzzles"),
            _ => {
                format!("{cause}; {} can be one of {}", self.names.of(option), Names(&self.names()))
            }
        })
    }
}
