//! Judging a model's predictions by the rules.

use std::collections::BTreeMap;
use std::fmt;

use itertools::{Itertools, izip};
use sudoku_model::Board;
use sudoku_model::text::{ColumnError, Columns, Puzzle, Role};
use sudoku_solve::Goal;

use super::Dataset;
use super::desk::Desk;
use super::drive::{Chosen, Job, drive};
use super::printer::Value;
use super::rulebook::Law;
use crate::error::printable;
use crate::{Error, Summary, Task};
use sudoku_model::Flaw;

/// The settings of [`Dataset::score`]. Columns are given by name or by number.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ScoreOptions {
    /// The column of predictions; by default it is detected.
    pub prediction_column: Option<String>,
    /// The column of labels; by default it is detected. There need be none.
    pub label_column: Option<String>,
    /// A column for each of whose values the accuracy is given apart.
    pub group_by: Option<String>,
}

/// What came of [`Dataset::score`]. It displays as a line for all rows, and one for each group.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    /// The tallies of the puzzles, and the warnings.
    pub summary: Summary,
    /// Over all rows.
    pub overall: Accuracy,
    /// For each value of [`ScoreOptions::group_by`].
    pub groups: BTreeMap<String, Accuracy>,
}

/// How some rows' predictions did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Accuracy {
    /// Solutions that equal the label.
    pub exact: u64,
    /// Solutions that differ from the label, or have none to equal.
    pub valid: u64,
    /// Grids that are no solution.
    pub wrong: u64,
    /// Rows whose puzzle or prediction is missing or cannot be read.
    pub malformed: u64,
    /// The blank cells of the puzzles that could be read.
    pub blank_cells: u64,
    /// Those that were filled rightly: all of a solution's, and of a wrong grid's those that agree
    /// with the label. If the label is no solution, one that xdoku finds stands in for it.
    pub right_cells: u64,
}

impl Dataset<'_> {
    /// Writes the outcome of each row's prediction: `exact`, `valid`, `wrong` or `malformed`.
    ///
    /// # Errors
    /// As for [`Batch::run`](crate::Batch::run); also if a column is missing or in doubt.
    pub fn score(self, options: &ScoreOptions) -> Result<Score, Error> {
        self.open(&[], |batch, sink, progress| {
            let mut score = Score::default();
            let summary =
                drive(options, batch, Summary::default(), sink, progress, |_, groups, _| {
                    for (group, accuracy) in groups {
                        score.overall.add(accuracy);
                        group
                            .into_iter()
                            .for_each(|group| score.groups.entry(group).or_default().add(accuracy));
                    }
                })?;
            Ok(Score { summary, ..score })
        })
    }
}

impl Job for ScoreOptions {
    type Notes = BTreeMap<Option<String>, Accuracy>;
    const FIELDS: &[&str] = &["outcome"];
    const TASK: Task = Task::Solve(Goal::First);

    fn choose(&self, columns: &mut Columns) -> Result<Chosen, ColumnError> {
        // A column that is named for one role is not to be guessed for another.
        let named_label = self
            .label_column
            .as_deref()
            .map(|name| columns.require(Role::Label, Some(name)))
            .transpose()?;
        let prediction =
            Some(columns.require(Role::Prediction, self.prediction_column.as_deref())?);
        let label =
            named_label.map_or_else(|| columns.take(Role::Label, None), |label| Ok(Some(label)))?;
        Ok(Chosen {
            label,
            prediction,
            group: columns.take(Role::Group, self.group_by.as_deref())?,
        })
    }

    fn work(&self, desk: &mut Desk<'_>) -> Self::Notes {
        let (findings, mut groups) = (desk.read(), Self::Notes::new());
        desk.tally(&findings);
        for (index, finding) in findings.iter().enumerate() {
            let (accuracy, error) = match desk.puzzle(index) {
                Some((puzzle, law)) => mark(desk, index, puzzle, &law),
                None => {
                    (Accuracy { malformed: 1, ..Accuracy::default() }, desk.error(index, finding))
                }
            };
            let outcome = accuracy.outcomes().into_iter().find(|&(_, count)| count > 0);
            desk.print(index, &[Value::Word(outcome.map_or("malformed", |(name, _)| name))], error);
            let group =
                desk.chosen.group.as_ref().map(|column| {
                    desk.rows[index].get(column).unwrap_or_default().trim().to_owned()
                });
            groups.entry(group).or_default().add(accuracy);
        }
        groups
    }
}

/// The accuracy of one row, and what is wrong with its prediction.
fn mark(
    desk: &mut Desk<'_>,
    index: usize,
    puzzle: &Puzzle,
    law: &Law,
) -> (Accuracy, Option<String>) {
    let blank_cells = puzzle.board.values().iter().filter(|&&value| value == 0).count() as u64;
    let none = Accuracy { blank_cells, ..Accuracy::default() };
    let missing = || Err(format!("{}: the prediction is missing", desk.place(index)));
    let prediction = match desk
        .board(index, desk.chosen.prediction.as_ref(), "prediction", puzzle)
        .unwrap_or_else(missing)
    {
        Ok(prediction) => prediction,
        Err(fault) => return (Accuracy { malformed: 1, ..none }, Some(fault)),
    };
    let label = desk.board(index, desk.chosen.label.as_ref(), "label", puzzle).transpose();
    let label = label.unwrap_or_else(|fault| {
        desk.page
            .tally
            .warn("label", || fault + " (the first such row; they count as having none)");
        None
    });
    let flaw_of = |grid: &Board| Flaw::of(grid, &puzzle.board, &law.rules);
    let Some(flaw) = flaw_of(&prediction) else {
        let exact = u64::from(label == Some(prediction));
        return (Accuracy { exact, valid: 1 - exact, right_cells: blank_cells, ..none }, None);
    };
    let solve = || desk.judge(&desk.piece.records()[index..=index])[0].solutions()[0].cloned();
    let right_cells =
        label.filter(|label| flaw_of(label).is_none()).or_else(solve).map_or(0, |truth| {
            let cells = izip!(puzzle.board.values(), prediction.values(), truth.values());
            cells.filter(|&(given, predicted, right)| *given == 0 && predicted == right).count()
                as u64
        });
    (Accuracy { wrong: 1, right_cells, ..none }, Some(format!("the prediction {}", flaw.words())))
}

impl Score {
    /// Whether a row is wrong or malformed.
    pub fn has_findings(&self) -> bool {
        self.overall.wrong + self.overall.malformed > 0
    }
}

impl Accuracy {
    fn outcomes(&self) -> [(&'static str, u64); 4] {
        [
            ("exact", self.exact),
            ("valid", self.valid),
            ("wrong", self.wrong),
            ("malformed", self.malformed),
        ]
    }

    fn add(&mut self, other: Self) {
        self.exact += other.exact;
        self.valid += other.valid;
        self.wrong += other.wrong;
        self.malformed += other.malformed;
        self.blank_cells += other.blank_cells;
        self.right_cells += other.right_cells;
    }
}

impl fmt::Display for Accuracy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let share = |part: u64, whole: u64| match whole {
            0 => "0 of 0".to_owned(),
            _ => format!("{part} of {whole} ({:.2}%)", 100.0 * part as f64 / whole as f64),
        };
        let outcomes = self.outcomes().map(|(name, count)| format!("{count} {name}")).join(", ");
        let solved =
            share(self.exact + self.valid, self.outcomes().iter().map(|(_, count)| count).sum());
        write!(
            f,
            "solved {solved}: {outcomes}; blank cells right: {}",
            share(self.right_cells, self.blank_cells)
        )
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Numbers come in their own order, and before words.
        let number = |group: &str| group.parse().unwrap_or(f64::INFINITY);
        let mut groups = self.groups.iter().sorted_by(|a, b| number(a.0).total_cmp(&number(b.0)));
        self.overall.fmt(f)?;
        groups
            .try_for_each(|(group, accuracy)| write!(f, "\n  \"{}\": {accuracy}", printable(group)))
    }
}
