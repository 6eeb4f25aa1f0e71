//! The two forms that have a 9x9 killer on one line.

use super::Draft;
use crate::{Cell, ConstraintKind, Diagonal};

const CELLS: usize = 81;

/// The characters that point to a cell of the same cage, with the way that each points.
const POINTERS: [(u8, (i8, i8)); 8] = [
    (b'<', (0, -1)),
    (b'>', (0, 1)),
    (b'^', (-1, 0)),
    (b'v', (1, 0)),
    (b'`', (-1, -1)),
    (b'\'', (-1, 1)),
    (b',', (1, -1)),
    (b'.', (1, 1)),
];

/// A line that has lost or gained a few characters counts too, so that it is refused as what it is.
pub(super) fn is_line(text: &str) -> bool {
    let is_own = |byte: u8| byte.is_ascii_alphanumeric() || POINTERS.iter().any(|it| it.0 == byte);
    let points = || text.bytes().filter(|byte| b"<>^`".contains(byte)).count();
    numbers_of(text).is_some()
        || text.len().abs_diff(CELLS) < 16 && points() > 8 && text.bytes().all(is_own)
}

/// Whether the diagonals count, and the numbers, if the line is of the form that has those.
fn numbers_of(text: &str) -> Option<(bool, &str)> {
    let plain = text.strip_prefix("3x3::k:").map(|numbers| (false, numbers));
    plain.or_else(|| Some((true, text.strip_prefix("3x3:d:k:")?)))
}

pub(super) fn read(text: &str) -> Result<Draft, String> {
    let mut draft = Draft::new(9)?;
    let cages = match numbers_of(text) {
        Some((has_diagonals, numbers)) => {
            let diagonals = [Diagonal::Main, Diagonal::Anti].into_iter();
            draft.options.diagonals = diagonals.filter(|_| has_diagonals).collect();
            numbered(numbers)?
        }
        None => pointing(text.as_bytes())?,
    };
    let mut places = [None; 256];
    for (index, (cage, sum)) in cages.into_iter().enumerate().filter_map(|(at, it)| Some((at, it?)))
    {
        let (cell, sum) = (Cell::at(index, 9), Some(sum).filter(|&sum| sum != 0));
        let place = *places[usize::from(cage)].get_or_insert_with(|| {
            draft.add(ConstraintKind::Cage, Vec::new(), sum);
            draft.constraints.len() - 1
        });
        let cage = &mut draft.constraints[place];
        if cage.value != sum {
            return Err(format!(
                "{cell} and {} are in one cage, but give it two sums",
                cage.cells[0]
            ));
        }
        cage.cells.push(cell);
    }
    Ok(draft)
}

/// For each cell, its cage's number and sum, if it is in one.
type Cages = Vec<Option<(u8, i32)>>;

fn numbered(numbers: &str) -> Result<Cages, String> {
    let cage = |(index, number): (usize, &str)| match number.parse::<u16>().map(u16::to_be_bytes) {
        Ok([sum, cage]) => Ok((sum != 0).then_some((cage, sum.into()))),
        Err(_) => Err(format!("entry {} is not a number up to 65535", index + 1)),
    };
    let cages: Cages =
        numbers.split_terminator([':']).enumerate().map(cage).collect::<Result<_, _>>()?;
    check_length(cages.len()).map(|()| cages)
}

fn pointing(text: &[u8]) -> Result<Cages, String> {
    check_length(text.len())?;
    let cage = |index: usize| {
        let mut cell = Cell::at(index, 9);
        for _ in 0..CELLS {
            let (head, mark) = (cell.index(9) as u8, text[cell.index(9)]);
            let sum = match (POINTERS.iter().find(|it| it.0 == mark), mark) {
                (Some(&(_, step)), _) => {
                    cell =
                        cell.step(step, 9).ok_or_else(|| format!("{cell} points off the board"))?;
                    continue;
                }
                (_, b'0'..=b'9') => mark - b'0',
                (_, b'A'..=b'Z') => mark - b'A' + 10,
                (_, b'a'..=b'j') => mark - b'a' + 36,
                _ => return Err(format!("{cell} holds '{}', which is no sum", char::from(mark))),
            };
            return Ok(Some((head, sum.into())));
        }
        Err(format!("the cells from {cell} point round in a circle, and have no sum"))
    };
    (0..CELLS).map(cage).collect()
}

fn check_length(found: usize) -> Result<(), String> {
    (found == CELLS).then_some(()).ok_or_else(|| format!("{found} cells, expected {CELLS}"))
}
