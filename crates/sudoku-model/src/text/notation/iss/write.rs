//! Writing ISS text. A rule that ISS has no item for is written as its primitives.

use std::fmt::Display;

use itertools::Itertools;

use super::read::little_killer_step;
use super::{Form, ITEMS, KEY_DIGITS};
use crate::ConstraintKind::*;
use crate::variant::geometry::all_cells;
use crate::variant::{compile_alone, digits_in, relation};
use crate::{Board, Cell, Constraint, Diagonal, Primitive, Rules, Shape, UnitName};

pub(in crate::text::notation) fn write(board: &Board, rules: &Rules) -> String {
    let side = rules.side();
    let mut items = vec![format!("Shape~{side}x{side}")];
    if rules.shape() != Shape::for_side(side).ok() || rules.shape().is_none() {
        let label = |cell| rules.regions().iter().position(|it| it.cells().contains(&cell));
        let layout: Option<String> =
            all_cells(side).map(|it| Some((b'A' + label(it)? as u8) as char)).collect();
        items.push("NoBoxes".into());
        items.extend(layout.map(|layout| format!("Jigsaw~{layout}")));
    }
    items.extend(rules.extra_units().iter().map(|unit| match unit.name() {
        UnitName::Diagonal(Diagonal::Main) => "Diagonal~-1".into(),
        UnitName::Diagonal(Diagonal::Anti) => "Diagonal~1".into(),
        _ => format!("AllDifferent~{}", list(unit.cells())),
    }));
    let stated = all_cells(side).zip(board.candidates()).filter(|it| it.1.len() < side);
    let givens = stated.map(|(cell, set)| given(cell, set.bits() as u16)).join("");
    items.extend((!givens.is_empty()).then_some(givens));
    // A negative rule looks for marks, so those must be written in just the way that it is.
    let has_own_negatives = has_only_own_marks(rules);
    for constraint in rules.constraints() {
        match item(constraint, rules, has_own_negatives) {
            Some(item) => items.push(item),
            None => items
                .extend(compile_alone(rules, constraint).iter().map(|it| of_primitive(it, side))),
        }
    }
    items.iter().filter(|item| !item.is_empty()).map(|item| format!(".{item}")).collect()
}

/// Whether every mark has an item, and the negative rules for dots are both or neither of the usual two.
fn has_only_own_marks(rules: &Rules) -> bool {
    let of =
        |kinds: &'static [_]| rules.constraints().iter().filter(move |it| kinds.contains(&it.kind));
    let negatives = || of(&[NegativeDifference, NegativeRatio]);
    of(&[Difference, Ratio, X, V]).all(|mark| item(mark, rules, false).is_some())
        && negatives().all(has_usual_value)
        && negatives().map(|it| it.kind).unique().count() != 1
}

fn has_usual_value(dot: &Constraint) -> bool {
    dot.value
        .is_none_or(|value| value == if matches!(dot.kind, Ratio | NegativeRatio) { 2 } else { 1 })
}

/// The constraint's own item, if it has one.
fn item(constraint: &Constraint, rules: &Rules, has_own_negatives: bool) -> Option<String> {
    let Constraint { kind, cells, groups, value, digits, weights, .. } = constraint;
    let (side, all, clue) = (rules.side(), list(cells), value.unwrap_or(0));
    let has_usual_boxes = rules.shape().is_some_and(|shape| Shape::for_side(side) == Ok(shape));
    let is_square =
        || cells.iter().copied().sorted().eq(cells[0].square(side).into_iter().flatten());
    Some(match kind {
        NegativeDifference | NegativeRatio | NegativeXv if !has_own_negatives => None?,
        NegativeDifference => "StrictKropki".into(),
        NegativeRatio => String::new(),
        Cage if *value != Some(0) => format!("Cage~{clue}~{all}"),
        Sum if weights.is_empty() => format!("Sum~{clue}~{all}"),
        EqualSums => format!("EqualSum~{}", groups.iter().map(|it| list(it)).format("~-~")),
        Arrow if clue > 1 => {
            cells[..clue as usize].is_sorted().then(|| format!("PillArrow~{clue}~{all}"))?
        }
        RegionSumLine => format!("RegionSumLine~{all}"),
        SumLine => format!("SumLine~{clue}~{all}"),
        SumLoop => format!("SumLine~{clue}~{all}~LOOP"),
        Whisper => format!("Whisper~{}~{all}", value.unwrap_or(side.div_ceil(2) as i32)),
        Lockout => format!("Lockout~{}~{all}", value.unwrap_or(side as i32 / 2)),
        Modular => format!("Modular~{}~{all}", value.unwrap_or(3)),
        Entropic if side != 9 => None?,
        Renban if !cells.iter().all_unique() => {
            format!("Renban~{}", list(&cells.iter().copied().unique().collect_vec()))
        }
        Nabner => {
            let cells = list(&cells.iter().copied().unique().collect_vec());
            format!("PairX~{}~~{cells}", key(&relation(side, |a, b| (a - b).abs() > 1), side))
        }
        DisjointGroups if has_usual_boxes => "DisjointSets".into(),
        LittleKiller => {
            let runs_from = |end: &&Cell| {
                little_killer_step(**end, side).is_some_and(|step| {
                    end.ray(step, side).iter().sorted().eq(cells.iter().sorted())
                })
            };
            let start = [cells.first()?, cells.last()?]
                .into_iter()
                .find(runs_from)
                .filter(|_| cells.len() > 1)?;
            format!("LittleKiller~{clue}~{}", name(*start))
        }
        Sandwich => format!("Sandwich~{clue}~{}", line(cells)),
        ColumnIndex => format!("Indexing~C~{all}"),
        RowIndex => format!("Indexing~R~{all}"),
        Contains if digits.len() <= 4 && is_square() => {
            format!("Quad~{}~{}", name(cells[0]), digits.iter().format("~"))
        }
        SameDigits => format!("SameValues~{}~{}", groups.len(), list(&groups.concat())),
        _ => match ITEMS.iter().find(|it| it.1 == *kind)? {
            (name, _, Form::Flag) => (*name).to_owned(),
            (name, _, Form::Cells) => format!("{name}~{all}"),
            (name, _, Form::Value) => format!("{name}~{clue}~{all}"),
            (name, _, Form::Digits) => format!("{name}~{}~{all}", digits.iter().format("_")),
            (name, _, Form::Neighbours) => (has_usual_value(constraint)
                && cells[0].is_beside(cells[1]))
            .then(|| format!("{name}~{all}"))?,
            (name, _, Form::Outside) if cells.is_sorted() => {
                format!("{name}~{}~{clue}~", line(cells))
            }
            (name, _, Form::Outside) => format!("{name}~{}~~{clue}", line(cells)),
        },
    })
}

fn of_primitive(primitive: &Primitive, side: usize) -> String {
    let cell = |index: u8| Cell::at(index.into(), side);
    let cells = |indices: &[u8]| indices.iter().map(|&it| name(cell(it))).join("~");
    match primitive {
        Primitive::Different(indices) => format!("AllDifferent~{}", cells(indices)),
        // A cage with the sum 0 has no sets. Any other that has several cells has an item of its own.
        Primitive::Sets { cells, sets } => {
            given(cell(cells[0]), sets.iter().fold(0, |all, set| all | set))
        }
        Primitive::Sum { terms, total } => {
            let (indices, weights): (Vec<u8>, Vec<i32>) = terms.iter().copied().unzip();
            format!("Sum~{total}_=_{}~{}", weights.iter().format("_"), cells(&indices))
        }
        Primitive::Pair(pair, relation) => format!("Pair~{}~~{}", key(relation, side), cells(pair)),
        Primitive::Automaton(_) => unreachable!("every rule that has an automaton has an item"),
    }
}

fn key(relation: &crate::Relation, side: usize) -> String {
    let bits = (0..side * side)
        .map(|bit| usize::from(relation[bit / side] >> (bit % side) & 1))
        .collect_vec();
    let digit =
        |six: &[usize]| char::from(KEY_DIGITS[six.iter().rfold(0, |all, bit| all << 1 | bit)]);
    bits.chunks(6).map(digit).collect::<String>().trim_end_matches('A').to_owned()
}

fn given(cell: Cell, digits: u16) -> String {
    match digits {
        0 => given(cell, 1) + &given(cell, 2),
        _ => format!("~{}_{}", name(cell), digits_in(digits).format("_")),
    }
}

fn coordinate(index: u8) -> impl Display {
    char::from_digit(u32::from(index) + 1, 17).unwrap_or('?')
}

fn name(cell: Cell) -> String {
    format!("R{}C{}", coordinate(cell.row), coordinate(cell.column))
}

fn list(cells: &[Cell]) -> String {
    cells.iter().copied().map(name).join("~")
}

/// The name of the row or column that some cells fill.
fn line(cells: &[Cell]) -> String {
    match cells[0].row == cells[1].row {
        true => format!("R{}", coordinate(cells[0].row)),
        false => format!("C{}", coordinate(cells[0].column)),
    }
}
