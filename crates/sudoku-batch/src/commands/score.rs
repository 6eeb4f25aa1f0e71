//! `score`: the accuracy of a model's predictions, over all rows and by group.

use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;
use sudoku_model::text::{ColumnError, Columns, Role};
use sudoku_tasks::Accuracy;

use crate::dataset::Dataset;
use crate::error::printable;
use crate::runner::{Chosen, Chunk, Command};
use crate::{Error, Summary};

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

impl Dataset<'_> {
    /// Writes the outcome of each row's prediction: `exact`, `valid`, `wrong` or `malformed`.
    ///
    /// # Errors
    /// As for [`Batch::run`](crate::Batch::run); also if a column is missing or in doubt.
    pub fn score(self, options: &ScoreOptions) -> Result<Score, Error> {
        let command = Command {
            options: vec![
                ("prediction column", options.prediction_column.clone()),
                ("label column", options.label_column.clone()),
                ("group by", options.group_by.clone()),
            ],
            choose: Some(&|columns| options.choose(columns)),
            ..Command::new("score", sudoku_tasks::Score)
        };
        let mut score = Score::default();
        score.summary = self.run_with(&command, score_by_group, |groups, _| {
            for (group, accuracy) in groups {
                score.overall += accuracy;
                if let Some(group) = group {
                    *score.groups.entry(group).or_default() += accuracy;
                }
            }
        })?;
        Ok(score)
    }
}

fn score_by_group(
    chunk: &mut Chunk<'_, '_, sudoku_tasks::Score>,
) -> Result<Vec<(Option<String>, Accuracy)>, Error> {
    let mut groups = BTreeMap::<_, Accuracy>::new();
    for (index, answer) in chunk.write_answers()?.iter().enumerate() {
        *groups.entry(chunk.group(index)).or_default() += answer.output.unwrap_or_default();
    }
    Ok(groups.into_iter().collect())
}

impl ScoreOptions {
    fn choose(&self, columns: &mut Columns) -> Result<Chosen, ColumnError> {
        // A column that is named for one role is not to be guessed for another.
        let named = self.label_column.as_deref();
        let label = named.map(|_| columns.require(Role::Label, named)).transpose()?;
        let prediction = columns.require(Role::Prediction, self.prediction_column.as_deref())?;
        let label = if label.is_some() { label } else { columns.take(Role::Label, None)? };
        let group = columns.take(Role::Group, self.group_by.as_deref())?;
        Ok(Chosen { label, prediction: Some(prediction), group })
    }
}

impl Score {
    /// Whether a row is wrong or malformed.
    pub fn has_findings(&self) -> bool {
        self.overall.wrong + self.overall.malformed > 0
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
