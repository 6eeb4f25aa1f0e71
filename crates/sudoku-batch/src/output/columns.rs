//! The columns of a format that has a header: the inputs' own, and then the added ones.

use itertools::{Itertools, chain};
use sudoku_tasks::{Field, Value};

use super::{Schema, Source};
use crate::Error;
use crate::input::InputInfo;

/// What a column's values are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Text,
    Integer,
    Number,
    Flag,
    /// Several texts.
    List,
}

impl Kind {
    /// A field's name, and its kind.
    pub fn of<T>(field: &Field<T>) -> (&'static str, Self) {
        let kind = match field {
            Field::Integer(..) => Self::Integer,
            Field::Number(..) => Self::Number,
            Field::Flag(..) => Self::Flag,
            Field::Text(..) | Field::Board(..) | Field::Json(..) => Self::Text,
        };
        (field.name(), kind)
    }
}

pub(super) struct Columns {
    pub schema: Schema,
    /// The columns of all inputs together; those of the same name are one.
    pub own: Vec<String>,
    /// For each input and each of `own`, which of the input's columns that is.
    pub positions: Vec<Vec<Option<usize>>>,
    /// These are false if the input's own column of that name would only be repeated.
    adds_puzzle: bool,
    adds_rules: bool,
}

impl Columns {
    /// `names_of` gives the names of an input's own columns.
    pub fn new(schema: Schema, names_of: impl Fn(&InputInfo) -> Vec<String>) -> Self {
        // A name that one table has twice stands for two columns.
        let keys = |names: Vec<String>| {
            let earlier =
                |index: usize| names[..index].iter().filter(|&it| *it == names[index]).count();
            (0..names.len()).map(|index| (names[index].clone(), earlier(index))).collect_vec()
        };
        let inputs = &schema.inputs;
        let keys = inputs.iter().map(|input| keys(names_of(input))).collect_vec();
        let own = keys.iter().flatten().unique().collect_vec();
        let positions =
            |keys: &Vec<_>| own.iter().map(|&key| keys.iter().position(|k| k == key)).collect();
        let has_puzzle =
            |input: &InputInfo| input.puzzle_column.is_some_and(|c| input.columns[c] == "puzzle");
        let lacks_rules = match &inputs[..] {
            [only] if only.columns.iter().any(|name| name == "rules") => false,
            _ => inputs.iter().any(|input| input.has_rules),
        };
        Self {
            positions: keys.iter().map(positions).collect(),
            own: own.iter().map(|(name, _)| name.clone()).collect(),
            adds_puzzle: inputs.is_empty() || !inputs.iter().all(|input| has_puzzle(input)),
            adds_rules: (schema.has_shared_rules || lacks_rules) && !schema.omits_rules,
            schema,
        }
    }

    /// The added columns, each with `xdoku_` before its name if an input has that too.
    pub fn added(&self) -> Vec<(String, Kind)> {
        let Schema { fields, list, has_sources, names_file, .. } = &self.schema;
        let first = chain!(
            [("line", Kind::Integer)],
            names_file.then_some(("file", Kind::Text)),
            self.adds_puzzle.then_some(("puzzle", Kind::Text)),
        );
        // The rules come last, so that the other columns have the same places with and without them.
        let (list, last) =
            (list.map(|name| (name, Kind::List)), self.adds_rules.then_some(("rules", Kind::Text)));
        let renamed = |(name, kind): (&str, Kind)| {
            let mut name = name.to_owned();
            while self.own.iter().any(|own| own.trim() == name) {
                name.insert_str(0, "xdoku_");
            }
            (name, kind)
        };
        chain!(first.filter(|_| *has_sources), list, fields.iter().copied(), last)
            .map(renamed)
            .collect()
    }

    /// Calls `write` with each added value that says where a record is from.
    #[inline(always)]
    pub fn place<'a>(&self, source: &Source<'a>, mut write: impl FnMut(Value<'a>)) {
        write(Value::Integer(source.line.into()));
        if let Some(input) = source.input().filter(|_| self.schema.names_file) {
            write(Value::Text((&input.name).into()));
        }
        if self.adds_puzzle {
            write(source.value());
        }
    }

    /// The value of the last column, if there is one for rules.
    #[inline]
    pub fn rules(
        &self,
        source: Option<&Source<'_>>,
    ) -> Result<Option<Option<Value<'static>>>, Error> {
        let rules = source.and_then(|source| source.rules).filter(|_| !self.schema.omits_rules);
        match source.and_then(|source| Some((source.input()?, source.line))) {
            // A table's own columns carry its rules.
            Some((input, line))
                if rules.is_some() && !self.adds_rules && input.columns.is_empty() =>
            {
                Err(Error::LateRules(format!("{}:{line}", input.name)))
            }
            _ => Ok(self.adds_rules.then(|| rules.map(|rules| Value::Json(rules.to_string())))),
        }
    }
}
