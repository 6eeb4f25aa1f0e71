//! Writing f-puzzles JSON.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value, json};

use super::{DIRECTIONS, FLAGS, Form, LISTS, negative_values};
use crate::ConstraintKind::*;
use crate::variant::geometry::{Step, all_cells};
use crate::{Board, Cell, Constraint, Diagonal, Rules, Shape, Symbol, SymbolSet, UnitName};

#[derive(Serialize)]
struct Puzzle {
    size: usize,
    grid: Vec<Vec<Value>>,
    #[serde(flatten)]
    flags: BTreeMap<&'static str, bool>,
    #[serde(flatten)]
    lists: BTreeMap<&'static str, Vec<Value>>,
}

/// Fails with the first constraint that the format has no way to state.
pub(in crate::text::notation) fn write<'a>(
    board: &Board,
    rules: &'a Rules,
) -> Result<String, &'a Constraint> {
    let size = rules.side();
    let entries =
        all_cells(size).zip(board.candidates()).map(|(cell, set)| entry(cell, set, rules));
    let grid = entries.collect_vec().chunks(size).map(<[_]>::to_vec).collect();
    let mut puzzle = Puzzle { size, grid, flags: BTreeMap::new(), lists: BTreeMap::new() };
    for unit in rules.extra_units() {
        match unit.name() {
            UnitName::Diagonal(Diagonal::Main) => _ = puzzle.flags.insert("diagonal-", true),
            UnitName::Diagonal(Diagonal::Anti) => _ = puzzle.flags.insert("diagonal+", true),
            _ => puzzle.add("extraregion", json!({ "cells": names(unit.cells()) })),
        }
    }
    // An empty list of marks would allow every digit.
    for (cell, _) in all_cells(size).zip(board.candidates()).filter(|it| it.1.is_empty()) {
        ["odd", "even"]
            .into_iter()
            .for_each(|list| puzzle.add(list, json!({ "cell": name(cell) })));
    }
    for constraint in rules.constraints() {
        puzzle.add_constraint(constraint, rules.constraints()).ok_or(constraint)?;
    }
    Ok(serde_json::to_string(&puzzle).expect("it is all strings, numbers and lists"))
}

fn entry(cell: Cell, candidates: SymbolSet, rules: &Rules) -> Value {
    let mut entry = match candidates.iter().map(Symbol::value).collect_vec()[..] {
        [only] => json!({ "value": only, "given": true }),
        ref marks if (2..rules.side()).contains(&marks.len()) => {
            json!({ "givenPencilMarks": marks })
        }
        _ => json!({}),
    };
    if rules.shape().is_none_or(|shape| Shape::for_side(rules.side()) != Ok(shape)) {
        entry["region"] = json!(rules.regions().iter().position(|it| it.cells().contains(&cell)));
    }
    entry
}

impl Puzzle {
    fn add(&mut self, list: &'static str, object: Value) {
        self.lists.entry(list).or_default().push(object);
    }

    fn add_constraint(&mut self, constraint: &Constraint, all: &[Constraint]) -> Option<()> {
        let Constraint { kind, cells, groups, value, digits, .. } = constraint;
        let (side, named) = (self.size, names(cells));
        match kind {
            NegativeDifference if value.unwrap_or(1) == 1 => {
                _ = self.flags.insert("nonconsecutive", true)
            }
            NonConsecutive if !all.iter().any(|it| matches!(it.kind, Difference | Ratio)) => {
                self.flags.insert("nonconsecutive", true);
            }
            NegativeDifference | NegativeRatio | NegativeXv => {
                self.add_negative(constraint, all)?
            }
            AllDifferent => self.add("extraregion", json!({ "cells": named })),
            X | V => self.add("xv", json!({ "cells": named, "value": kind.name().to_uppercase() })),
            Greater => self.add("thermometer", json!({ "lines": [[&named[1], &named[0]]] })),
            Contains if cells.iter().copied().sorted().eq(cells.iter().min()?.square(side)?) => {
                self.add("quadruple", json!({ "cells": named, "values": digits }))
            }
            Clone | SameDigits if *kind == Clone || groups[0].len() == 1 => {
                for other in &groups[1..] {
                    self.add(
                        "clone",
                        json!({ "cells": names(&groups[0]), "cloneCells": names(other) }),
                    );
                }
            }
            Arrow => {
                let bulb = value.unwrap_or(1) as usize;
                self.add("arrow", json!({ "cells": named[..bulb], "lines": [&named[bulb - 1..]] }));
            }
            LittleKiller => {
                let is_whole = |(_, (down, across)): &&(_, Step)| {
                    cells[0].ray((*down, *across), side) == *cells
                        && cells[0].step((-down, -across), side).is_none()
                };
                let &(direction, step) = DIRECTIONS.iter().find(is_whole)?;
                let (cell, value) = (before(cells[0], step), value.map(|it| it.to_string()));
                self.add(
                    "littlekillersum",
                    json!({ "cell": cell, "cells": named, "direction": direction, "value": value }),
                );
            }
            Cage if *value == Some(0) || !cells.iter().all_unique() => return None,
            Lockout if value.is_some_and(|it| it != side as i32 / 2) => return None,
            Modular if value.is_some_and(|it| it != 3) => return None,
            _ => match FLAGS.iter().find(|flag| flag.1 == *kind) {
                Some(flag) => _ = self.flags.insert(flag.0, true),
                None => self.add_usual(constraint)?,
            },
        }
        Some(())
    }

    fn add_usual(&mut self, Constraint { kind, cells, value, .. }: &Constraint) -> Option<()> {
        let &(list, _, form, has_value) = LISTS.iter().find(|it| it.1 == *kind)?;
        let objects = match form {
            Form::Cell => cells.iter().map(|&cell| json!({ "cell": name(cell) })).collect(),
            Form::Cells => vec![json!({ "cells": names(cells) })],
            Form::Lines => vec![json!({ "lines": [names(cells)] })],
            Form::Outside => vec![json!({ "cell": before(cells[0], cells[0].towards(cells[1])) })],
        };
        for mut object in objects {
            if let Some(value) = value.filter(|_| has_value) {
                object["value"] = value.to_string().into();
            }
            self.add(list, object);
        }
        Some(())
    }

    /// The format forbids the values that the puzzle's dots have, so the rules must forbid just those.
    fn add_negative(&mut self, rule: &Constraint, all: &[Constraint]) -> Option<()> {
        let (name, dot, usual) = match rule.kind {
            NegativeRatio => ("ratio", Some(Ratio), 2),
            NegativeDifference => ("difference", Some(Difference), 1),
            _ => ("xv", None, 0),
        };
        let forbidden =
            all.iter().filter(|it| it.kind == rule.kind).map(|it| it.value.unwrap_or(usual));
        let (forbidden, implied) =
            (forbidden.collect_vec(), dot.map_or(vec![0], |dot| negative_values(all, dot)));
        if !self.lists.get("negative").is_some_and(|names| names.contains(&name.into())) {
            self.add("negative", name.into());
        }
        (implied.contains(&rule.value.unwrap_or(usual))
            && implied.iter().all(|it| forbidden.contains(it)))
        .then_some(())
    }
}

fn name(cell: Cell) -> String {
    cell.to_string().to_uppercase()
}

fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().copied().map(name).collect()
}

/// The place outside the grid from which a step leads to a cell.
fn before(cell: Cell, (down, across): Step) -> String {
    format!("R{}C{}", cell.row as i8 + 1 - down, cell.column as i8 + 1 - across)
}
