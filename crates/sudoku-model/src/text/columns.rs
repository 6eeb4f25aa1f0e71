//! The columns that a row's fields make: each field alone, and any that are the cells of one board.

use std::borrow::Cow;

use itertools::Itertools;

use super::content::SHORTEST;
use super::marks::is_digits;
use super::names::same_name;
use super::row::Field;
use crate::Board;

/// A column of a table, a field of JSON objects, or the nth field of each line; or several of those
/// that each hold one cell of a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    pub(super) name: String,
    /// The place and the name of each of its fields, in the order of the cells.
    pub(super) fields: Vec<(usize, String)>,
}

impl Column {
    /// Its name; `column1`, `column2` and so on if the input has none.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The columns of a row whose fields have these names. The first are the fields, in order.
    pub(super) fn all_of(names: &[impl AsRef<str>]) -> Vec<Self> {
        let field = |index: usize| (index, names[index].as_ref().to_owned());
        let alone = |index| Self { name: field(index).1, fields: vec![field(index)] };
        let joined = |cells: Vec<usize>| {
            let (first, last) = (field(cells[0]).1, field(cells[cells.len() - 1]).1);
            Self { name: format!("{first}-{last}"), fields: cells.into_iter().map(field).collect() }
        };
        (0..names.len()).map(alone).chain(cell_groups(names).into_iter().map(joined)).collect()
    }

    /// Its text, given that of the field at each place.
    pub(super) fn text<'a>(&self, field: impl Fn(usize) -> Cow<'a, str>) -> Cow<'a, str> {
        joined(self.fields.iter().map(|&(index, _)| field(index)))
    }

    /// Where its fields are in a row, if that has them all. Those of JSON objects come in any order.
    pub(super) fn places(&self, row: &[Field<'_>]) -> Option<Vec<usize>> {
        let place = |(index, name): &(usize, String)| match row.get(*index) {
            Some((usual, _)) if usual == name => Some(*index),
            _ => row.iter().position(|(other, _)| other == name),
        };
        self.fields.iter().map(place).collect()
    }
}

/// The text of one field, or of several as the cells of a board.
pub(super) fn joined<'a>(fields: impl Iterator<Item = Cow<'a, str>>) -> Cow<'a, str> {
    fields.exactly_one().unwrap_or_else(|cells| {
        let cells = cells.collect_vec();
        if cells.iter().all(|cell| cell.trim().is_empty()) {
            return "".into();
        }
        cells.iter().map(|cell| if cell.trim().is_empty() { "." } else { cell }).join(",").into()
    })
}

/// The columns that have the `wanted` name, or else the one that has it as its number from 1.
pub(super) fn find_columns(names: &[impl AsRef<str>], wanted: &str) -> Vec<usize> {
    let named = names.iter().positions(|name| same_name(name.as_ref(), wanted)).collect_vec();
    let numbered = wanted.parse().ok().filter(|number| (1..=names.len()).contains(number));
    if named.is_empty() { numbered.iter().map(|number| number - 1).collect() } else { named }
}

/// The places of fields whose names number the cells of a board, in the order of the cells: `r1c1` to
/// `r9c9`, `cell_0` to `cell_80`, `A1` to `I9`, or `0` to `161` for a puzzle and its solution.
pub(super) fn cell_groups(names: &[impl AsRef<str>]) -> Vec<Vec<usize>> {
    if names.len() < SHORTEST {
        return Vec::new();
    }
    let numbered = names.iter().map(|name| Numbered::of(name.as_ref())).enumerate();
    let numbered = numbered.filter_map(|(index, name)| Some((name?, index))).collect_vec();
    let boards_in = |places: Vec<usize>| {
        let is_board = |cells: usize| Board::side_for(cells).is_some();
        let boards =
            (1..=3).find(|&n| places.len().is_multiple_of(n) && is_board(places.len() / n));
        let cells = boards.map(|boards| places.chunks(places.len() / boards));
        cells.into_iter().flatten().map(<[usize]>::to_vec).collect_vec()
    };
    let by_stem = numbered.iter().sorted().collect_vec();
    let alike = by_stem.chunk_by(|a, b| a.0.stem == b.0.stem);
    let alike = alike.filter(|group| group.windows(2).all(|pair| pair[0].0 != pair[1].0));
    // Bare numbers that neither count up nor stand in order are a row of a large grid, and no names.
    let alike = alike.filter(|group| {
        let counts_up = |pair: &[&(Numbered, _)]| pair[1].0.numbers[0] - pair[0].0.numbers[0] == 1;
        group[0].0.stem != "#"
            || group.windows(2).all(counts_up)
            || group.is_sorted_by_key(|it| it.1)
    });
    let groups = alike.flat_map(|group| boards_in(group.iter().map(|name| name.1).collect()));
    let groups = groups.sorted().collect_vec();
    // In `A1` the letter is a row to some and a column to others, so the order written counts.
    let lettered = numbered.iter().filter(|(name, _)| name.stem.len() == 2).collect_vec();
    let letters = lettered.iter().map(|(name, _)| &name.stem).unique().count();
    match letters * letters == lettered.len() && lettered.len() >= SHORTEST {
        true => vec![lettered.iter().map(|name| name.1).collect()],
        false => groups,
    }
}

/// A name with one or two numbers in it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Numbered {
    /// The name with `#` for each number.
    stem: String,
    /// The row comes first.
    numbers: Vec<u32>,
}

impl Numbered {
    fn of(name: &str) -> Option<Self> {
        let (mut stem, mut numbers) = (String::new(), Vec::new());
        for part in name.trim().as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
        {
            match str::from_utf8(part).ok()? {
                digits if is_digits(digits) => {
                    numbers.push(digits.parse().ok()?);
                    stem.push('#');
                }
                letters => stem += &letters.to_ascii_lowercase(),
            }
        }
        let initials =
            stem.split(|c: char| !c.is_ascii_alphabetic()).flat_map(|w| w.chars().next());
        if matches!(initials.tail(2).collect_tuple(), Some(('c', 'r') | ('x', 'y'))) {
            numbers.reverse();
        }
        // `puzzle.3` is the third entry of a list, which is no board or it would be one field.
        (matches!(numbers.len(), 1 | 2) && !stem.contains(".#")).then_some(Self { stem, numbers })
    }
}
