//! Finding the columns beside the puzzle's: a label, a prediction, or one that the user names.

use itertools::Itertools;

use super::columns::{Content, has_word, is_regions_name, same_name};
use super::error::{Excerpt, Names};
use super::row::Form;
use super::{Record, Row};

/// Rows that are looked at, beyond which another would hardly change the outcome.
const SURVEYED_ROWS: usize = 40;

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
    /// The role's name, and the flag that chooses its column.
    const fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Label => ("label", "--label-column"),
            Self::Prediction => ("prediction", "--prediction-column"),
            Self::Group => ("group", "--group-by"),
        }
    }

    /// The role that a name suggests.
    fn of(name: &str) -> Option<Self> {
        let predictions =
            ["prediction", "predicted", "pred", "completion", "response", "guess", "model"];
        let labels = ["solution", "solved", "sol", "answer", "label", "target", "truth"];
        (has_word(name, &predictions).then_some(Self::Prediction))
            .or(has_word(name, &labels).then_some(Self::Label))
    }

    /// Whether a name is for this role even if its column holds no boards. `label` could be a grade.
    fn is_named_exactly(self, name: &str) -> bool {
        let names: &[&str] = match self {
            Self::Label => &["solution", "solutions", "answer", "answers"],
            _ => &["prediction", "predictions", "pred"],
        };
        names.iter().any(|known| same_name(name, known))
    }
}

/// The columns of an input, going by its first rows.
pub struct Columns(Vec<Surveyed>);

struct Surveyed {
    column: Column,
    /// How many of its fields hold something, how many were meant as boards, and how many are full grids.
    filled: usize,
    boards: usize,
    grids: usize,
    is_taken: bool,
}

impl Columns {
    /// Looks at the first of an input's records, and at their rows.
    pub fn survey(records: &[Record], rows: &[Row<'_>]) -> Self {
        let mut columns: Vec<Surveyed> = Vec::new();
        for (record, row) in records.iter().zip(rows).take(SURVEYED_ROWS) {
            let mut fields = row.fields();
            let mut puzzle =
                record.puzzle.as_ref().ok().and_then(|p| row.index_of_puzzle(p, &fields));
            if let Form::Table(table, ..) = row.form {
                let missing = table.names.iter().skip(fields.len());
                fields.extend(missing.map(|name| (name.into(), "".into())));
                puzzle = Some(table.column);
            }
            for (index, (name, text)) in fields.into_iter().enumerate() {
                let is_json = matches!(row.form, Form::Json(_));
                let is_same = |known: &Surveyed| {
                    known.column.name == name && (is_json || known.column.index == index)
                };
                let at = columns.iter().position(is_same).unwrap_or(columns.len());
                if at == columns.len() {
                    let (is_taken, column) =
                        (is_regions_name(&name), Column { index, name: name.into_owned() });
                    columns.push(Surveyed { column, filled: 0, boards: 0, grids: 0, is_taken });
                }
                let content = Content::of(&row.dialect.read_value(&text));
                columns[at].filled += usize::from(!text.trim().is_empty());
                columns[at].boards += usize::from(content != Content::Other);
                columns[at].grids += usize::from(content == Content::Full);
                columns[at].is_taken |= puzzle == Some(index);
            }
        }
        Self(columns)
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
        let (noun, flag) = role.words();
        let fitting = match wanted {
            Some(wanted) => self.named(wanted),
            None => self.suiting(role),
        };
        match (&fitting[..], wanted) {
            (&[at], _) => {
                self.0[at].is_taken = true;
                Ok(Some(self.0[at].column.clone()))
            }
            ([], None) => Ok(None),
            ([], Some(wanted)) => {
                Err(self.lacking(&format!("there is no column \"{}\"", Excerpt(wanted)), flag))
            }
            _ => {
                let names = fitting.iter().map(|&at| self.0[at].column.name.clone()).collect_vec();
                Err(ColumnError(format!(
                    "{} could each be the {noun}; choose one with {flag}",
                    Names(&names)
                )))
            }
        }
    }

    /// Like [`Self::take`], for a column that there must be.
    ///
    /// # Errors
    /// No column suits, or several do.
    pub fn require(&mut self, role: Role, wanted: Option<&str>) -> Result<Column, ColumnError> {
        let (noun, flag) = role.words();
        self.take(role, wanted)?
            .ok_or_else(|| self.lacking(&format!("no column holds the {noun}s"), flag))
    }

    fn named(&self, wanted: &str) -> Vec<usize> {
        let named =
            self.0.iter().positions(|known| same_name(&known.column.name, wanted)).collect_vec();
        let numbered = wanted.parse().ok().filter(|number| (1..=self.0.len()).contains(number));
        if named.is_empty() { numbered.iter().map(|number| number - 1).collect() } else { named }
    }

    fn suiting(&self, role: Role) -> Vec<usize> {
        let rank = |Surveyed { column, filled, boards, grids, is_taken }: &Surveyed| match Role::of(
            &column.name,
        ) {
            _ if *is_taken || role == Role::Group => None,
            Some(named) if named != role => None,
            Some(_) if *boards > 0 => Some(0),
            Some(_) => role.is_named_exactly(&column.name).then_some(2),
            None => (*grids > 0 && 2 * boards > *filled).then_some(1),
        };
        let best = self.0.iter().filter_map(rank).min();
        self.0.iter().positions(|column| best.is_some() && rank(column) == best).collect()
    }

    fn lacking(&self, cause: &str, flag: &str) -> ColumnError {
        let names = self.0.iter().map(|known| known.column.name.clone()).collect_vec();
        ColumnError(match names.len() {
            0 | 1 => format!("{cause}: the input has nothing beside its puzzles"),
            _ => format!("{cause}; {flag} can be one of {}", Names(&names)),
        })
    }
}

impl Column {
    /// Its name; `column1`, `column2` and so on if the input has none.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its place in a table, from 0.
    pub fn index(&self) -> usize {
        self.index
    }
}
