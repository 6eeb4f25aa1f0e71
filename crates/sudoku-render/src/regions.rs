//! How a board's boxes and regions are shown: by borders, by shading, and by letters if need be.

use std::collections::BTreeSet;

use itertools::Itertools;
use sudoku_model::{Cell, Rules, Unit, UnitName};

/// A crossing of grid lines: its column and its row, from 0 to the board's side.
pub(crate) type Corner = (usize, usize);

/// The longest straight lines that part one box or jigsaw region from another.
pub(crate) fn borders(rules: &Rules) -> Vec<[Corner; 2]> {
    let side = rules.side();
    let mut owners = vec![0; side * side];
    for (owner, unit) in bordered(rules).enumerate() {
        unit.cells().iter().for_each(|cell| owners[cell.index(side)] = owner);
    }
    let owner = |row: usize, column: usize| owners[row * side + column];
    let mut lines = Vec::new();
    for line in 1..side {
        let across = runs(side, |column| owner(line - 1, column) != owner(line, column));
        lines.extend(across.into_iter().map(|ends| ends.map(|column| (column, line))));
        let down = runs(side, |row| owner(row, line - 1) != owner(row, line));
        lines.extend(down.into_iter().map(|ends| ends.map(|row| (line, row))));
    }
    lines
}

/// The start and the end of each stretch of `0..len` where something holds.
fn runs(len: usize, holds: impl Fn(usize) -> bool) -> Vec<[usize; 2]> {
    let steps = (0..len).filter(|&step| holds(step)).map(|step| [step, step + 1]);
    steps.coalesce(|a, b| if a[1] == b[0] { Ok([a[0], b[1]]) } else { Err((a, b)) }).collect()
}

fn bordered(rules: &Rules) -> impl Iterator<Item = &Unit> {
    // A Latin square's boxes are its lines.
    let is_latin = rules.shape().is_some_and(|shape| shape.rows().min(shape.columns()) == 1);
    let units = rules.units().iter().filter(move |_| !is_latin);
    units.filter(|unit| matches!(unit.name(), UnitName::Box(_) | UnitName::Region(_)))
}

/// The extra regions.
pub(crate) fn shaded(rules: &Rules) -> impl Iterator<Item = &Unit> {
    rules.extra_units().iter().filter(|unit| matches!(unit.name(), UnitName::ExtraRegion(_)))
}

/// The regions whose cells need a letter, because borders or shading leave their extent in doubt:
/// a jigsaw's region that is in pieces, and extra regions that are in pieces or run together.
pub(crate) fn lettered(rules: &Rules) -> Vec<&Unit> {
    let is_whole = |unit: &Unit, among: &[Cell]| connected(unit.cells()[0], among) == unit.cells();
    let jigsaw = bordered(rules).filter(|unit| matches!(unit.name(), UnitName::Region(_)));
    let mut lettered = jigsaw.filter(|unit| !is_whole(unit, unit.cells())).collect_vec();

    let shade = shaded(rules).flat_map(Unit::cells).copied().sorted().dedup().collect_vec();
    if shaded(rules).count() > 1 && !shaded(rules).all(|unit| is_whole(unit, &shade)) {
        lettered.extend(shaded(rules));
    }
    lettered
}

/// The cells that can be reached from `start` across edges. They and `among` are in reading order.
pub(crate) fn connected(start: Cell, among: &[Cell]) -> Vec<Cell> {
    let (mut reached, mut pending) = (BTreeSet::new(), vec![start]);
    while let Some(cell @ Cell { row, column }) = pending.pop() {
        if among.binary_search(&cell).is_ok() && reached.insert(cell) {
            for step in [-1, 1] {
                pending.push(Cell { row: row.wrapping_add_signed(step), column });
                pending.push(Cell { row, column: column.wrapping_add_signed(step) });
            }
        }
    }
    reached.into_iter().collect()
}

/// The letter of a lettered region: `a` to `z`, then `aa`, `ab` and so on.
pub(crate) fn letter(index: usize) -> String {
    let mut name = if index < 26 { String::new() } else { letter(index / 26 - 1) };
    name.push(char::from(b'a' + (index % 26) as u8));
    name
}
