//! Reading f-puzzles JSON.

use itertools::Itertools;
use serde_json::{Map, Value};

use super::{DIRECTIONS, FLAGS, Form, LISTS, negative_values};
use crate::ConstraintKind::{self, *};
use crate::text::Doubt;
use crate::text::error::Excerpt;
use crate::text::notation::draft::{Draft, boxes};
use crate::variant::geometry::{Step, all_cells, coordinates, parse_cell};
use crate::{Cell, Constraint, Diagonal, Shape};

type Outcome = Result<(), String>;

const NOT_RULES: &[&str] = &[
    "size",
    "grid",
    "solution",
    "metadata",
    "ruleset",
    "disabledlogic",
    "truecandidatesoptions",
    "fogofwar",
    "foglight",
    "highlightConflicts",
];
const DRAWINGS: &[&str] = &["line", "rectangle", "circle", "text", "cage"];

pub(in crate::text::notation) fn read(text: &str) -> Result<Draft, String> {
    let puzzle: Map<String, Value> =
        serde_json::from_str(text).map_err(|error| crate::text::json::cause_of(&error))?;
    let field = |name: &str| puzzle.get(name).unwrap_or(&Value::Null);
    let side = number(field("size")).ok().flatten().and_then(|it| it.try_into().ok());
    let mut draft = Draft::new(side.ok_or("size: expected a number")?)?;
    draft.read_grid(field("grid")).map_err(|cause| format!("grid: {cause}"))?;
    // The negative rules go by the dots, so they come last.
    for (name, value) in puzzle.iter().sorted_by_key(|(name, _)| *name == "negative") {
        draft.read_field(name, value).map_err(|cause| format!("{}: {cause}", Excerpt(name)))?;
    }
    Ok(draft)
}

/// A number, which may be written as a string; `None` if there is none.
fn number(value: &Value) -> Result<Option<i32>, String> {
    let text = value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_owned());
    let parse =
        || text.parse().map_err(|_| format!("\"{}\" is not a whole number", Excerpt(&text)));
    (!value.is_null() && !text.is_empty()).then(parse).transpose()
}

fn list<'a>(value: &'a Value, of: &str) -> Result<&'a [Value], String> {
    value.as_array().map(Vec::as_slice).ok_or_else(|| format!("expected a list of {of}"))
}

impl Draft {
    fn read_grid(&mut self, grid: &Value) -> Outcome {
        let (side, rows) = (self.side, list(grid, "rows")?);
        let rows: Vec<_> = rows.iter().map(|row| list(row, "cells")).try_collect()?;
        if rows.len() != side || rows.iter().any(|row| row.len() != side) {
            return Err(format!("expected {side} rows of {side} cells"));
        }
        let (usual, mut labels) = (Shape::for_side(side).map_or(Vec::new(), boxes), Vec::new());
        for (cell, entry) in all_cells(side).zip(rows.into_iter().flatten()) {
            let in_place = |cause| format!("{cell}: {cause}");
            self.read_entry(cell, entry).map_err(in_place)?;
            let label = match entry.get("region") {
                Some(region) => number(region).map_err(in_place)?,
                None => usual.iter().position(|cells| cells.contains(&cell)).map(|it| it as i32),
            };
            labels.extend(label.filter(|&label| label >= 0).map(|label| (label, cell)));
        }
        self.divide(labels.into_iter().into_group_map().into_values().sorted().collect());
        Ok(())
    }

    /// A value that is not given is a player's entry, and no part of the puzzle.
    fn read_entry(&mut self, cell: Cell, entry: &Value) -> Outcome {
        entry.as_object().ok_or("expected an object")?;
        let given = std::slice::from_ref(&entry["value"]);
        let marks = entry["givenPencilMarks"].as_array().map_or(&[][..], Vec::as_slice);
        for digits in [if entry["given"] == true { given } else { &[] }, marks] {
            let digits = self.digit_list(digits)?;
            if !digits.is_empty() {
                self.restrict(cell, &digits);
                break;
            }
        }
        Ok(())
    }

    fn read_field(&mut self, name: &str, value: &Value) -> Outcome {
        let flag = FLAGS.iter().find(|flag| flag.0 == name);
        match (name, value) {
            (_, Value::Null | Value::Bool(false)) => {}
            _ if NOT_RULES.contains(&name) => {}
            ("diagonal+", Value::Bool(true)) => self.options.diagonals.push(Diagonal::Anti),
            ("diagonal-", Value::Bool(true)) => self.options.diagonals.push(Diagonal::Main),
            ("disjointgroups", Value::Bool(true)) if self.uneven_regions.is_some() => {
                let regions = self.uneven_regions.clone().unwrap_or_default();
                let group = |at: usize| {
                    regions.iter().filter_map(|cells| cells.get(at).copied()).collect_vec()
                };
                (0..self.side)
                    .map(group)
                    .filter(|it| it.len() > 1)
                    .for_each(|it| self.add_different(it));
            }
            (_, Value::Bool(true)) if flag.is_some() => {
                flag.iter().for_each(|it| self.add(it.1, Vec::new(), None))
            }
            ("diagonal+" | "diagonal-", _) => return Err("expected true or false".into()),
            _ if flag.is_some() => return Err("expected true or false".into()),
            ("negative", _) => {
                list(value, "names")?.iter().try_for_each(|it| self.read_negative(it))?
            }
            (_, Value::Array(drawings)) if DRAWINGS.contains(&name) => {
                if drawings.iter().any(|drawing| drawing["fromConstraint"].is_null()) {
                    self.doubt = Some(Doubt::Drawings);
                }
            }
            (_, Value::Array(objects)) => {
                objects.iter().try_for_each(|it| self.read_object(name, it))?
            }
            // A title or a message.
            (_, Value::String(_) | Value::Number(_)) if !LISTS.iter().any(|it| it.0 == name) => {}
            _ => self.read_object(name, value)?,
        }
        Ok(())
    }

    fn read_negative(&mut self, name: &Value) -> Outcome {
        let (dot, kind) = match name.as_str() {
            Some("xv") => {
                self.add(NegativeXv, Vec::new(), None);
                return Ok(());
            }
            Some("ratio") => (Ratio, NegativeRatio),
            Some("difference") => (Difference, NegativeDifference),
            _ => {
                return Err(format!("xdoku does not know the rule {}", Excerpt(&name.to_string())));
            }
        };
        let values = negative_values(&self.constraints, dot);
        values.into_iter().for_each(|value| self.add(kind, Vec::new(), Some(value)));
        Ok(())
    }

    fn read_object(&mut self, name: &str, object: &Value) -> Outcome {
        if let Some(&(_, kind, form, has_value)) = LISTS.iter().find(|it| it.0 == name) {
            let value = number(&object["value"])?.filter(|&value| kind != Cage || value != 0);
            let takes_value = has_value || matches!(kind, Lockout | Modular);
            return match value {
                Some(_) if !takes_value => Err("xdoku does not know what its value means".into()),
                _ => self.read_usual(kind, form, value, object),
            };
        }
        let cells = || self.cell_list(&object["cells"]);
        match name {
            "extraregion" => self.add_different(cells()?),
            "xv" => match object["value"].as_str().unwrap_or_default().trim() {
                "X" | "x" => self.add(X, cells()?, None),
                "V" | "v" => self.add(V, cells()?, None),
                "" if number(&object["value"]) == Ok(None) => {}
                _ => return Err("its value is neither X nor V".into()),
            },
            "quadruple" => {
                let (cells, digits) =
                    (cells()?, self.digit_list(list(&object["values"], "values")?)?);
                let quadruple = Constraint { digits, ..Constraint::new(Contains, cells) };
                self.constraints.extend(Some(quadruple).filter(|it| !it.digits.is_empty()));
            }
            "clone" => {
                let groups = vec![cells()?, self.cell_list(&object["cloneCells"])?];
                self.constraints.push(Constraint::on_groups(Clone, groups));
            }
            "arrow" => {
                let bulb = cells()?;
                for line in self.paths(object)? {
                    let length = (bulb.len() != 1).then_some(bulb.len() as i32);
                    self.add(Arrow, [&bulb, &line[1..]].concat(), length);
                }
            }
            "littlekillersum" => {
                let direction = DIRECTIONS.iter().find(|it| object["direction"] == it.0);
                let line = self.line_from(
                    object,
                    Some(direction.ok_or("it needs a direction such as DR")?.1),
                )?;
                number(&object["value"])?
                    .into_iter()
                    .for_each(|sum| self.add(LittleKiller, line.clone(), Some(sum)));
            }
            _ => return Err("xdoku does not know this rule".into()),
        }
        Ok(())
    }

    fn read_usual(
        &mut self,
        kind: ConstraintKind,
        form: Form,
        value: Option<i32>,
        object: &Value,
    ) -> Outcome {
        match form {
            Form::Cell => self.add(kind, vec![self.named_cell(&object["cell"])?], value),
            Form::Cells => self.add(kind, self.cell_list(&object["cells"])?, value),
            Form::Lines if kind == RegionSumLine => {
                self.paths(object)?.into_iter().for_each(|line| self.add_region_sum_line(line))
            }
            Form::Lines => {
                self.paths(object)?.into_iter().for_each(|line| self.add(kind, line, value))
            }
            Form::Outside if value.is_some() => {
                self.add(kind, self.line_from(object, None)?, value)
            }
            Form::Outside => {}
        }
        Ok(())
    }

    fn named_cell(&self, name: &Value) -> Result<Cell, String> {
        self.on_board(parse_cell(name.as_str().ok_or("expected a cell such as R1C2")?)?)
    }

    fn cell_list(&self, names: &Value) -> Result<Vec<Cell>, String> {
        list(names, "cells")?.iter().map(|name| self.named_cell(name)).collect()
    }

    fn digit_list(&self, values: &[Value]) -> Result<Vec<u8>, String> {
        values
            .iter()
            .filter_map(|value| number(value).transpose())
            .map(|it| self.digit(it?))
            .collect()
    }

    /// An object's lines. A click leaves one of a single cell, which says nothing.
    fn paths(&self, object: &Value) -> Result<Vec<Vec<Cell>>, String> {
        let paths = list(&object["lines"], "lines")?.iter().map(|line| self.cell_list(line));
        paths.filter_ok(|path| path.len() > 1).collect()
    }

    /// The cells that a clue outside the grid looks along: in this direction, or else straight in.
    fn line_from(&self, clue: &Value, direction: Option<Step>) -> Result<Vec<Cell>, String> {
        let name = clue["cell"].as_str().unwrap_or_default();
        let inwards = |line: u8| i8::from(line == 0) - i8::from(usize::from(line) == self.side + 1);
        let line = coordinates(name).and_then(|(row, column)| {
            let straight = (inwards(row), inwards(column));
            let step = direction
                .or(Some(straight).filter(|it| it.0 * it.1 == 0))
                .filter(|_| straight != (0, 0))?;
            let (row, column) =
                (row.checked_add_signed(step.0 - 1)?, column.checked_add_signed(step.1 - 1)?);
            Some(self.on_board(Cell { row, column }).ok()?.ray(step, self.side))
        });
        line.ok_or_else(|| format!("\"{}\" is not a place that looks into the grid", Excerpt(name)))
    }
}
