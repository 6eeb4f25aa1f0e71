//! Digits that say where another digit is.

use crate::variant::compiler::{Compiler, Outcome};
use crate::{Cell, Constraint};

pub(super) fn numbered_room(line: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    locate(&line.cells, 0, line.clue(), to)
}

pub(super) fn column_index(marks: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    let side = to.side();
    index(marks, |cell| Cell { column: 0, ..cell }.ray((0, 1), side), to)
}

pub(super) fn row_index(marks: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    let side = to.side();
    index(marks, |cell| Cell { row: 0, ..cell }.ray((1, 0), side), to)
}

pub(super) fn box_index(marks: &Constraint, to: &mut Compiler<'_>) -> Outcome {
    let regions = to.regions()?.iter().map(|region| region.cells());
    index(
        marks,
        |cell| regions.clone().filter(|it| it.contains(&cell)).flatten().copied().collect(),
        to,
    )
}

fn index(
    marks: &Constraint,
    unit_of: impl Fn(Cell) -> Vec<Cell>,
    to: &mut Compiler<'_>,
) -> Outcome {
    marks.cells.iter().try_for_each(|&cell| {
        let unit = unit_of(cell);
        let place = unit.iter().take_while(|&&other| other != cell).count();
        locate(&unit, place, place as i32 + 1, to)
    })
}

/// The digit at the place `pointer` of a unit says which of its cells holds `wanted`, and so no other does.
fn locate(unit: &[Cell], pointer: usize, wanted: i32, to: &mut Compiler<'_>) -> Outcome {
    let suits =
        |place: usize, says: i32, digit: i32| (says == place as i32 + 1) == (digit == wanted);
    to.restrict(unit[pointer], |digit| suits(pointer, digit, digit))?;
    let mut others = unit.iter().enumerate().filter(|&(place, _)| place != pointer);
    others.try_for_each(|(place, &cell)| {
        to.pairs([[unit[pointer], cell]], |says, digit| says != digit && suits(place, says, digit))
    })
}
