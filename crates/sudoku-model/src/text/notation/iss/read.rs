//! Reading ISS text.

use itertools::Itertools;

use super::{Form, ITEMS, KEY_DIGITS, lines};
use crate::ConstraintKind::{self, *};
use crate::text::error::Excerpt;
use crate::text::notation::draft::{Draft, boxes};
use crate::variant::geometry::all_cells;
use crate::{Cell, Constraint, Diagonal, Regions, Shape};

type Outcome = Result<(), String>;

/// Each two cells of a list are compared, so a longer one is refused.
const LONGEST_LIST: usize = 1024;

pub(in crate::text::notation) fn read(text: &str) -> Result<Draft, String> {
    let joined: String;
    let text = match text.bytes().filter(|byte| !byte.is_ascii_graphic()).count() == 0 {
        true => text,
        false => {
            joined = lines(text).flat_map(str::split_whitespace).collect();
            &joined
        }
    };
    let items = text.split('.').filter(|item| !item.is_empty());
    let items = items.map(|item| item.split_once(['~']).unwrap_or((item, ""))).collect_vec();
    let (mut draft, mut arguments, mut open) = (board(&items)?, Vec::new(), 0);
    draft.constraints.reserve(items.len().min(crate::variant::MOST_CONSTRAINTS));
    for &(name, rest) in &items {
        arguments.clear();
        arguments.extend(rest.split(['~']).filter(|_| !rest.is_empty()));
        let outcome = match name {
            _ if arguments.len() > LONGEST_LIST => Err("it has too many arguments".into()),
            "Shape" | "NoBoxes" | "Jigsaw" => Ok(()),
            // Its items hold as they would outside it.
            "And" => {
                open += 1;
                Ok(())
            }
            "End" if open > 0 => {
                open -= 1;
                Ok(())
            }
            _ => draft.add_item(name, &arguments),
        };
        let name = if name.is_empty() { "givens" } else { name };
        outcome.map_err(|cause| format!("{}: {cause}", Excerpt(name)))?;
        if draft.constraints.len() > crate::variant::MOST_CONSTRAINTS {
            return Err("it has too many constraints".into());
        }
    }
    Ok(draft)
}

/// The empty board with its boxes and regions, whose items may come anywhere.
fn board(items: &[(&str, &str)]) -> Result<Draft, String> {
    let all = |wanted: &'static str| items.iter().filter(move |it| it.0 == wanted).map(|it| it.1);
    let side = match all("Shape").dedup().at_most_one().map_err(|_| "Shape: there are two")? {
        Some(shape) => side_of(shape).map_err(|cause| format!("Shape: {cause}"))?,
        None => 9,
    };
    let (mut draft, mut regions) = (Draft::new(side)?, Vec::new());
    for arguments in all("Jigsaw").unique() {
        regions.extend(pieces(arguments, side).map_err(|cause| format!("Jigsaw: {cause}"))?);
    }
    match all("NoBoxes").next().is_some() || Shape::for_side(side).is_err() {
        true if regions.iter().flatten().all_unique() => draft.divide(regions),
        has_no_boxes => {
            if has_no_boxes {
                draft.divide(Vec::new());
            }
            regions.into_iter().for_each(|cells| draft.add_different(cells));
        }
    }
    Ok(draft)
}

fn side_of(shape: &str) -> Result<usize, String> {
    let mut arguments = shape.split('~').filter(|it| !it.is_empty());
    let (rows, columns) = arguments.next().unwrap_or("9x9").split_once('x').unwrap_or_default();
    let side = rows.parse().ok().filter(|_| rows == columns).ok_or("the board must be square")?;
    match arguments.find(|it| it.trim_start_matches("1-") != rows) {
        Some("Raw") => Err("xdoku knows no board without rows and columns".into()),
        Some(other) => {
            Err(format!("xdoku knows only the digits 1 to {side}, not {}", Excerpt(other)))
        }
        None => Ok(side),
    }
}

/// A layout's regions. The cells of one label may be of another number, and are then in none.
fn pieces(arguments: &str, side: usize) -> Result<Vec<Vec<Cell>>, String> {
    let layout = arguments.rsplit('~').next().unwrap_or(arguments);
    if layout.chars().count() != side * side {
        return Err(format!("{} cells, expected {}", layout.chars().count(), side * side));
    }
    let groups = layout.chars().zip(all_cells(side)).into_group_map().into_values().sorted();
    let (pieces, others): (Vec<_>, Vec<_>) = groups.partition(|cells| cells.len() == side);
    match &others[..] {
        [_, second, ..] => Err(format!("the region at {} does not have {side} cells", second[0])),
        _ => Ok(pieces),
    }
}

fn number(text: &str) -> Result<i32, String> {
    text.parse().map_err(|_| format!("\"{}\" is not a number", Excerpt(text)))
}

/// A row's or a column's number, as one character.
fn coordinate(character: u8) -> Option<u8> {
    (char::from(character).to_digit(17)? as u8).checked_sub(1)
}

impl Draft {
    fn add_item(&mut self, name: &str, arguments: &[&str]) -> Outcome {
        if let Some(&(_, kind, form)) = ITEMS.iter().find(|item| item.0 == name) {
            return self.add_usual(kind, form, arguments);
        }
        match (name, arguments) {
            ("" | "Given", givens) => givens.iter().try_for_each(|given| self.add_given(given))?,
            ("Cage", [sum, cells @ ..]) => {
                self.add(Cage, self.cells(cells)?, Some(number(sum)?).filter(|&sum| sum != 0))
            }
            ("AllDifferent", cells) => self.add_different(self.cells(cells)?),
            ("Diagonal", ["1"]) => self.options.diagonals.push(Diagonal::Anti),
            ("Diagonal", ["-1"]) => self.options.diagonals.push(Diagonal::Main),
            ("Windoku", []) => self.add_windows(),
            ("DisjointSets", []) => self.add_disjoint_sets(),
            ("StrictKropki", []) => {
                self.add(NegativeDifference, Vec::new(), None);
                self.add(NegativeRatio, Vec::new(), None);
            }
            ("Sum", [total, cells @ ..]) => {
                let (total, weights) = total.split_once("_=_").unwrap_or((total, ""));
                let weights = weights.split_terminator('_').map(number).try_collect()?;
                let sum = Constraint::new(Sum, self.cells(cells)?).with_value(number(total)?);
                self.constraints.push(Constraint { weights, ..sum });
            }
            ("EqualSum", groups) => {
                let groups = groups.split(|it| *it == "-").map(|cells| self.cells(cells));
                self.constraints.push(Constraint::on_groups(EqualSums, groups.try_collect()?));
            }
            ("PillArrow", [length @ ("2" | "3"), cells @ ..]) => {
                let (length, mut cells) = (number(length)?, self.cells(cells)?);
                cells.get_mut(..length as usize).ok_or("it has too few cells")?.sort_unstable();
                self.add(Arrow, cells, Some(length));
            }
            ("RegionSumLine", cells) => self.add_region_sum_line(self.cells(cells)?),
            ("Whisper", [least, cells @ ..]) if number(least).is_ok() => {
                self.add(Whisper, self.cells(cells)?, Some(number(least)?))
            }
            ("Whisper", cells) => self.add(Whisper, self.cells(cells)?, Some(5)),
            ("SumLine", [line @ .., "LOOP"]) => self.add_usual(SumLoop, Form::Value, line)?,
            ("SumLine", line) => self.add_usual(SumLine, Form::Value, line)?,
            ("Quad", [corner, digits @ ..]) => {
                let square =
                    self.cell(corner)?.square(self.side).ok_or("it reaches off the board")?;
                let digits = self.digits(digits.iter().copied())?;
                self.constraints.push(Constraint { digits, ..Constraint::new(Contains, square) });
            }
            ("SameValues", [count, cells @ ..]) => {
                let count =
                    count.parse().ok().filter(|&it| it > 0 && cells.len().is_multiple_of(it));
                let length =
                    cells.len() / count.ok_or("its cells do not make that many equal groups")?;
                let groups =
                    cells.chunks(length.max(1)).map(|cells| self.cells(cells)).try_collect()?;
                self.constraints.push(Constraint::on_groups(SameDigits, groups));
            }
            ("Indexing", ["C", cells @ ..]) => self.add(ColumnIndex, self.cells(cells)?, None),
            ("Indexing", ["R", cells @ ..]) => self.add(RowIndex, self.cells(cells)?, None),
            ("LittleKiller", [sum, start]) => {
                let start = self.cell(start)?;
                let step =
                    little_killer_step(start, self.side).ok_or("its cell is not on the edge")?;
                self.add(LittleKiller, start.ray(step, self.side), Some(number(sum)?));
            }
            ("Sandwich", [sum, line]) => self.add(Sandwich, self.line(line)?, Some(number(sum)?)),
            ("Pair" | "PairX" | "Binary" | "BinaryX", [key, lists @ ..]) => {
                self.add_relation(name, key, lists)?
            }
            _ if is_known(name) => return Err(WRONG_ARGUMENTS.into()),
            _ => return Err("xdoku does not know this rule".into()),
        }
        Ok(())
    }

    fn add_usual(&mut self, kind: ConstraintKind, form: Form, arguments: &[&str]) -> Outcome {
        match (form, arguments) {
            (Form::Flag, []) | (Form::Cells, _) => self.add(kind, self.cells(arguments)?, None),
            (Form::Value, [value, cells @ ..]) => {
                self.add(kind, self.cells(cells)?, Some(number(value)?))
            }
            (Form::Neighbours, cells) => {
                let (cells, before) = (self.cells(cells)?, self.constraints.len());
                for (at, &first) in cells.iter().enumerate() {
                    let later = cells[at + 1..].iter().filter(|it| it.is_beside(first));
                    later.for_each(|&second| self.add(kind, vec![first, second], None));
                }
                if self.constraints.len() == before {
                    return Err("no two of its cells are neighbours".into());
                }
            }
            (Form::Outside, [line, values @ ..]) if (1..=2).contains(&values.len()) => {
                let mut line = self.line(line)?;
                for value in values {
                    if !value.is_empty() {
                        self.add(kind, line.clone(), Some(number(value)?));
                    }
                    line.reverse();
                }
            }
            (Form::Digits, [digits, cells @ ..]) => {
                let (digits, cells) = (self.digits(digits.split('_'))?, self.cells(cells)?);
                self.constraints.push(Constraint { digits, ..Constraint::new(kind, cells) });
            }
            _ => return Err(WRONG_ARGUMENTS.into()),
        }
        Ok(())
    }

    fn add_given(&mut self, given: &str) -> Outcome {
        if !given.is_empty() {
            let (cell, digits) = given.split_once('_').ok_or("a cell has no digit")?;
            self.restrict(self.cell(cell)?, &self.digits(digits.split('_'))?);
        }
        Ok(())
    }

    /// Windows are as large as a box, with a line between each two and all round them.
    fn add_windows(&mut self) {
        self.options.windoku = Regions::windoku(self.side).is_ok();
        let Some(shape) = Shape::for_side(self.side).ok().filter(|_| !self.options.windoku) else {
            return;
        };
        let (side, first) = (self.side, &boxes(shape)[0]);
        let starts = |length: usize| (1..side - length).step_by(length + 1).map(|it| it as u8);
        for (top, left) in starts(shape.rows()).cartesian_product(starts(shape.columns())) {
            self.add_different(
                first
                    .iter()
                    .map(|it| Cell { row: top + it.row, column: left + it.column })
                    .collect(),
            );
        }
    }

    /// The sets go by the usual boxes, even where a jigsaw has taken their place.
    fn add_disjoint_sets(&mut self) {
        if self.options.assumes_shape() {
            self.add(DisjointGroups, Vec::new(), None);
        } else if let Ok(boxes) = Shape::for_side(self.side).map(boxes) {
            (0..self.side)
                .for_each(|at| self.add_different(boxes.iter().map(|cells| cells[at]).collect()));
        }
    }

    fn add_relation(&mut self, name: &str, key: &str, lists: &[&str]) -> Outcome {
        let (side, mut pairs) = (self.side, Vec::new());
        for (at, character) in key.bytes().enumerate() {
            let bits =
                KEY_DIGITS.iter().position(|&it| it == character).ok_or("its key is damaged")?;
            // The older items have the last two digits the other way round.
            let bits = if bits >= 62 && name.starts_with("Binary") { bits ^ 1 } else { bits };
            for bit in (0..6).filter(|bit| bits >> bit & 1 == 1).map(|bit| 6 * at + bit) {
                let pair = [bit / side, bit % side].map(|it| it as u8 + 1);
                pairs.push(
                    (bit < side * side).then_some(pair).ok_or("its key is for a larger board")?,
                );
            }
        }
        let kind = if name.ends_with('X') { RelationOnAll } else { Relation };
        for cells in
            lists.split(|it| it.is_empty() || it.starts_with('_')).filter(|it| !it.is_empty())
        {
            let relation = Constraint::new(kind, self.cells(cells)?);
            self.constraints.push(Constraint { pairs: pairs.clone(), ..relation });
        }
        Ok(())
    }

    fn cell(&self, text: &str) -> Result<Cell, String> {
        let cell = match *text.as_bytes() {
            [b'R' | b'r', row, b'C' | b'c', column] => coordinate(row).zip(coordinate(column)),
            _ => None,
        };
        let (row, column) = cell.ok_or_else(|| format!("\"{}\" is not a cell", Excerpt(text)))?;
        self.on_board(Cell { row, column })
    }

    fn cells(&self, texts: &[&str]) -> Result<Vec<Cell>, String> {
        texts.iter().map(|text| self.cell(text)).collect()
    }

    fn digits<'a>(&self, texts: impl Iterator<Item = &'a str>) -> Result<Vec<u8>, String> {
        texts.map(|text| self.digit(number(text)?)).collect()
    }

    /// The cells of `R3` from the left, or of `C3` from the top.
    fn line(&self, text: &str) -> Result<Vec<Cell>, String> {
        let index = text.get(1..).and_then(|it| match *it.as_bytes() {
            [character] => coordinate(character),
            _ => it.parse::<u8>().ok()?.checked_sub(1),
        });
        let (start, step) = match (text.bytes().next(), index) {
            (Some(b'R' | b'r'), Some(row)) => (Cell { row, column: 0 }, (0, 1)),
            (Some(b'C' | b'c'), Some(column)) => (Cell { row: 0, column }, (1, 0)),
            _ => return Err(format!("\"{}\" is not a row or a column", Excerpt(text))),
        };
        Ok(self.on_board(start)?.ray(step, self.side))
    }
}

/// The way that a little killer runs from a cell on the edge.
pub(super) fn little_killer_step(Cell { row, column }: Cell, side: usize) -> Option<(i8, i8)> {
    let last = side as u8 - 1;
    let edges = [
        (column == 0, (1, 1)),
        (row == 0, (1, -1)),
        (column == last, (-1, -1)),
        (row == last, (-1, 1)),
    ];
    edges.into_iter().find(|edge| edge.0).map(|edge| edge.1)
}

const WRONG_ARGUMENTS: &str = "its arguments are not those that it takes";

/// Whether an item that takes only certain arguments has this name.
fn is_known(name: &str) -> bool {
    "Cage Diagonal Windoku DisjointSets StrictKropki Sum PillArrow Quad SameValues Indexing LittleKiller \
     Sandwich Pair PairX Binary BinaryX End"
        .split(' ')
        .any(|known| known == name)
}
