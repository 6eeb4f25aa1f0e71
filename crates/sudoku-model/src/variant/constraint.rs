//! One rule as a setter states it, and its form in JSON.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::Value;

use super::ConstraintKind;
use crate::Cell;
use crate::text::Excerpt;

/// One variant rule. Its [kind](ConstraintKind) says which of the other fields it needs and what they mean.
/// [`Rules::with_constraints`](crate::Rules::with_constraints) checks them.
///
/// ```
/// use sudoku_model::{Constraint, ConstraintKind};
///
/// let cage: Constraint = serde_json::from_str(r#"{"rule": "cage", "cells": "r1c1-r1c3", "value": 7}"#)?;
/// assert_eq!((cage.kind, cage.cells.len(), cage.value), (ConstraintKind::Cage, 3, Some(7)));
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with a rule and its cells")]
#[non_exhaustive]
pub struct Constraint {
    /// Which rule it is.
    #[serde(rename = "rule")]
    pub kind: ConstraintKind,
    /// The cells, in the order of the line if it is one.
    #[serde(default, with = "cells", skip_serializing_if = "Vec::is_empty")]
    pub cells: Vec<Cell>,
    /// Several lists of cells, for a rule that compares those.
    #[serde(default, with = "groups", skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<Vec<Cell>>,
    /// The clue, such as a sum or a difference.
    #[serde(default, deserialize_with = "whole_number", skip_serializing_if = "Option::is_none")]
    pub value: Option<i32>,
    /// The digits that the cells must hold.
    #[serde(default, deserialize_with = "or_empty", skip_serializing_if = "Vec::is_empty")]
    pub digits: Vec<u8>,
    /// What each cell of a sum is multiplied by.
    #[serde(default, deserialize_with = "or_empty", skip_serializing_if = "Vec::is_empty")]
    pub weights: Vec<i32>,
    /// The pairs of digits that a relation allows.
    #[serde(default, deserialize_with = "or_empty", skip_serializing_if = "Vec::is_empty")]
    pub pairs: Vec<[u8; 2]>,
}

impl Constraint {
    /// A constraint on these cells, with no other field set.
    pub fn new(kind: ConstraintKind, cells: Vec<Cell>) -> Self {
        let (groups, value, digits, weights, pairs) = Default::default();
        Self { kind, cells, groups, value, digits, weights, pairs }
    }

    /// This constraint with a value.
    #[must_use]
    pub fn with_value(self, value: impl Into<Option<i32>>) -> Self {
        Self { value: value.into(), ..self }
    }

    pub(crate) fn on_groups(kind: ConstraintKind, groups: Vec<Vec<Cell>>) -> Self {
        Self { groups, ..Self::new(kind, Vec::new()) }
    }

    pub(crate) fn all_cells(&self) -> impl Iterator<Item = Cell> {
        self.cells.iter().chain(self.groups.iter().flatten()).copied()
    }
}

impl fmt::Display for Constraint {
    /// The rule's name and its value: `cage 10`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.kind.name())?;
        self.value.iter().try_for_each(|value| write!(f, " {value}"))
    }
}

/// pandas writes `12.0` in a column that has gaps, and f-puzzles writes `"12"`.
fn whole_number<'de, D: Deserializer<'de>>(data: D) -> Result<Option<i32>, D::Error> {
    let Some(value) = Option::<Value>::deserialize(data)? else { return Ok(None) };
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
    match number.filter(|&number| f64::from(number as i32) == number) {
        Some(number) => Ok(Some(number as i32)),
        None => {
            let shown = Excerpt(&value.to_string()).to_string();
            Err(de::Error::custom(format!("the value {shown} is not a whole number of 32 bits")))
        }
    }
}

/// A typed table writes `null` for a field that only other rows have.
fn or_empty<'de, D: Deserializer<'de>, T: Deserialize<'de>>(data: D) -> Result<Vec<T>, D::Error> {
    Option::deserialize(data).map(Option::unwrap_or_default)
}

/// Cells are written as one text, and read from that or from a list of such texts.
mod cells {
    use itertools::Itertools;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};
    use serde_json::Value;

    use crate::Cell;
    use crate::variant::geometry::parse_cells;

    pub fn serialize<S: Serializer>(cells: &[Cell], out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(&cells.iter().format(" "))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(data: D) -> Result<Vec<Cell>, D::Error> {
        of(&Value::deserialize(data)?).map_err(D::Error::custom)
    }

    pub fn of(value: &Value) -> Result<Vec<Cell>, String> {
        match value {
            Value::Null => Ok(Vec::new()),
            Value::String(text) => parse_cells(text),
            Value::Array(parts) => parts.iter().map(of).flatten_ok().collect(),
            _ => Err("cells are written as \"r1c1 r1c2\"".into()),
        }
    }
}

mod groups {
    use itertools::Itertools;
    use serde::de::Error;
    use serde::{Deserializer, Serializer};

    use crate::Cell;

    pub fn serialize<S: Serializer>(groups: &[Vec<Cell>], out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(groups.iter().map(|cells| cells.iter().join(" ")))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(data: D) -> Result<Vec<Vec<Cell>>, D::Error> {
        super::or_empty(data)?.iter().map(super::cells::of).try_collect().map_err(D::Error::custom)
    }
}
