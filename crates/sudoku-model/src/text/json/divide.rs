//! Turning a JSON value that holds several puzzles into rows, however its table is laid out.

use std::sync::Arc;

use itertools::Itertools;

use super::outline::{FieldOutline, Outline, Position, Shape};
use super::row::{list_of, on_one_line, quoted, scalar_of};
use super::value::{Entries, Entry, Span, Value};
use crate::Regions;
use crate::text::content::Content;
use crate::text::error::Fault;
use crate::text::names::Purpose;
use crate::text::options::Dialect;
use crate::text::{Doubt, ReadError};

/// Rules beside a list are copied into each row, so longer ones are cut short, and then refused.
const LONGEST_SHARED: usize = 16 << 10;

/// A value, with what it inherits from those around it.
#[derive(Clone)]
pub(in crate::text) struct Fragment {
    pub(super) value: Value,
    pub(super) position: Position,
    pub(super) shared: Shared,
}

/// What the rows of a table have in common.
#[derive(Clone, Default)]
pub(super) struct Shared {
    /// Fields of rules as JSON, each with a comma after it.
    fields: Arc<str>,
    pub doubt: Option<Doubt>,
}

impl Fragment {
    pub(super) fn new(value: Value, position: Position) -> Self {
        Self { value, position, shared: Shared::default() }
    }

    pub(super) fn len(&self) -> usize {
        self.value.len() + self.shared.fields.len()
    }

    /// Its text as a row, on one line and with the fields that it inherits.
    pub(super) fn row(&self, dialect: &Dialect) -> Result<String, ReadError> {
        let name = dialect.options.column.as_deref().unwrap_or("puzzle");
        Ok(with_fields(&self.shared.fields, name, on_one_line(&self.value.text()?)))
    }

    /// Its parts, unless it is one row.
    pub(super) fn divide(&self, dialect: &Dialect) -> Result<Option<Vec<Table>>, ReadError> {
        let outline = Outline::of(&self.value, self.position, dialect)?;
        let (places, names) = match &outline.shape {
            Shape::Leaf | Shape::Row => return Ok(None),
            Shape::Unclear => {
                let what = "a table of numbered cells, which could run by rows or by columns";
                return Err(Fault::Unsupported(what).at(self.value.line));
            }
            Shape::Sequence => {
                let mut table = Table::new(&self.value, "puzzle", self.shared.clone())?;
                table.keeps_keys = outline.has_own_keys;
                return Ok(Some(vec![table]));
            }
            Shape::Columns(places) => (places.clone(), None),
            &Shape::Split { names, rows } => (vec![rows], Some(names)),
        };
        let (mut entries, mut values) = (self.value.entries()?, Vec::new());
        while let Some(entry) = entries.next()? {
            values.push(entry.value);
        }
        let object = Object { fields: &outline.fields, values, places: &places, names };
        places.iter().map(|&place| object.table_at(place, &self.shared)).try_collect().map(Some)
    }
}

/// An object that holds its puzzles in some of its fields.
struct Object<'a> {
    fields: &'a [FieldOutline],
    values: Vec<Value>,
    places: &'a [usize],
    /// The field that names the columns of lists that are rows.
    names: Option<usize>,
}

impl Object<'_> {
    /// The rows of one field, joined with the columns beside it.
    fn table_at(&self, place: usize, outer: &Shared) -> Result<Table, ReadError> {
        let (own, mut shared) = (&self.fields[place], outer.fields.to_string());
        let mut table = Table::new(&self.values[place], &own.name, outer.clone())?;
        let is_column = self.is_column(place);
        let has_objects = self.values[place].entries()?.peek()? == Some(b'{');
        let (mut has_labels, mut has_stray_labels) = (false, false);
        for (at, (field, value)) in self.fields.iter().zip(&self.values).enumerate() {
            let FieldOutline { name, purpose, outline } = field;
            let (is_rules, is_answer) =
                (matches!(purpose, Purpose::Rules(_)), *purpose == Purpose::Answer);
            let is_one_layout = || {
                is_rules
                    && value.start(LONGEST_SHARED).is_ok_and(|it| it.parse::<Regions>().is_ok())
            };
            // Rows that are objects have their own columns, and a list beside them matches by chance.
            let is_parallel = is_column
                && outline.index == own.outline.index
                && (is_rules || is_answer || !has_objects);
            if at == place {
                table.own_place = table.columns.len();
            } else if self.places.contains(&at) || Some(at) == self.names {
                continue;
            } else if is_parallel && !is_one_layout() {
                has_labels |= is_answer;
                table.columns.push((quoted(name), value.entries()?));
            } else if is_rules
                || (outline.has_rules && *purpose != Purpose::Ignored && !outline.holds_several())
            {
                let text = on_one_line(&value.start(32 * LONGEST_SHARED)?);
                let start =
                    || quoted(&text.trim_start_matches('"').chars().take(256).collect::<String>());
                let text =
                    if shared.len() + text.len() > LONGEST_SHARED { start() } else { text.clone() };
                shared += &format!("{}:{text},", quoted(name));
            } else {
                has_stray_labels |=
                    is_answer && outline.holds_several() && outline.content != Content::Other;
            }
        }
        if let Some(names) = self.names {
            let names = self.values[names].text()?;
            let name = |name: &&serde_json::value::RawValue| {
                quoted(&scalar_of(name.get()).unwrap_or(name.get().into()))
            };
            table.names = list_of(&names).unwrap_or_default().iter().map(name).collect();
        }
        let doubt = (has_stray_labels && !has_labels).then_some(Doubt::UnevenLists);
        table.shared = Shared { fields: shared.into(), doubt: doubt.or(outer.doubt) };
        table.keeps_keys = own.outline.has_own_keys;
        table.whole = (!is_column).then(|| self.values[place].clone());
        Ok(table)
    }

    /// Whether a field has an entry for each row, and is not one row or a table of its own.
    fn is_column(&self, place: usize) -> bool {
        let outline = &self.fields[place].outline;
        outline.shape == Shape::Sequence || self.names.is_some() || outline.has_cells
    }
}

/// The rows of a sequence, with the entries of other columns joined to them.
pub(super) struct Table {
    /// The name of the field that the sequence is in, as JSON.
    name: String,
    /// `None` after the last.
    entries: Option<Entries<Span>>,
    /// Set if the field is not a sequence, and is handed on as it is.
    whole: Option<Value>,
    /// The other columns with their names as JSON, and where the sequence stands among those.
    columns: Vec<(String, Entries<Span>)>,
    own_place: usize,
    /// If each entry is a list of fields, their names as JSON.
    names: Vec<String>,
    keeps_keys: bool,
    shared: Shared,
}

impl Table {
    fn new(value: &Value, name: &str, shared: Shared) -> Result<Self, ReadError> {
        let (whole, columns, own_place, names, keeps_keys) = Default::default();
        let (name, entries) = (quoted(name), Some(value.entries()?));
        Ok(Self { name, entries, whole, columns, own_place, names, keeps_keys, shared })
    }

    pub fn next(&mut self) -> Result<Option<Fragment>, ReadError> {
        let shared = self.shared.clone();
        if let Some(value) = self.whole.take() {
            self.entries = None;
            return Ok(Some(Fragment { value, position: Position::Field, shared }));
        }
        let Some(Entry { name: key, mut value }) =
            self.entries.as_mut().map_or(Ok(None), Entries::next)?
        else {
            self.entries = None;
            return Ok(None);
        };
        let key =
            key.filter(|_| self.keeps_keys && (value.first == b'{' || !self.columns.is_empty()));
        let mut fields = Vec::new();
        for (name, column) in &mut self.columns {
            let entry =
                column.next()?.map(|entry| Ok::<_, ReadError>(on_one_line(&entry.value.text()?)));
            fields.push(format!("{name}:{}", entry.transpose()?.unwrap_or_default()));
        }
        let is_joined = key.is_some() || !fields.is_empty() || !self.names.is_empty();
        if is_joined && (value.len() <= crate::text::MAX_RECORD_BYTES || !fields.is_empty()) {
            fields.insert(self.own_place, self.own_fields(on_one_line(&value.text()?)));
            let key = key.map(|key| format!("\"index\":{}", quoted(&key)));
            let fields = key.into_iter().chain(fields).filter(|field| !field.is_empty());
            value = Value::held(format!("{{{}}}", fields.format(",")).into_bytes(), value.line);
        }
        Ok(Some(Fragment { value, position: Position::Entry, shared }))
    }

    /// An entry as the fields of an object.
    fn own_fields(&self, entry: String) -> String {
        match list_of(&entry).filter(|_| !self.names.is_empty()) {
            Some(values) => {
                let unnamed = (self.names.len() + 1..).map(|number| format!("\"column{number}\""));
                let named = self.names.iter().cloned().chain(unnamed).zip(values);
                named.map(|(name, value)| format!("{name}:{value}")).join(",")
            }
            None if entry.starts_with('{') => fields_of(&entry).to_owned(),
            None => format!("{}:{entry}", self.name),
        }
    }
}

/// A row with more fields before its own. One that is no object becomes the field `name`.
fn with_fields(fields: &str, name: &str, row: String) -> String {
    match row.starts_with('{') {
        _ if fields.is_empty() => row,
        true => format!("{{{}}}", [fields, fields_of(&row)].concat().trim_end_matches(',')),
        false => format!("{{{fields}{}:{row}}}", quoted(name)),
    }
}

/// What lies between an object's braces.
fn fields_of(object: &str) -> &str {
    object[1..].strip_suffix('}').unwrap_or(object).trim()
}
