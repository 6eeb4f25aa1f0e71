//! The marks that show a board's rules, and the sentences that explain them. Lengths are in cells.

mod cages;
mod lines;
mod outside;
mod sentence;
mod shape;
mod signs;
mod units;

use itertools::Itertools;
use serde::Serialize;
use sudoku_model::{Cell, Constraint, ConstraintKind, Rules};

use self::sentence::{Drawn, sentence};
pub(crate) use self::shape::Shape;
use crate::canvas::Point;

/// All that shows a board's rules but for its grid and its boxes. It serialises as the reply of the page's route
/// `marks` has it, so that another program can draw the same.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Marks {
    /// What lies under the grid's lines.
    pub(crate) under: Vec<Shape>,
    /// What lies over them, and under the symbols.
    pub(crate) over: Vec<Shape>,
    /// The room that is needed above and to the left of the grid, and below and to the right.
    pub(crate) margins: [f32; 2],
    /// Whether any cell has small text along its top.
    pub(crate) has_corner_text: bool,
    /// One for each rule.
    pub(crate) sentences: Vec<String>,
}

impl Marks {
    /// The marks of these rules. A constraint that has no usual picture, or whose cells do not suit that, is
    /// stated in a sentence that names them.
    pub fn of(rules: &Rules) -> Self {
        let constraints = rules.constraints();
        let mut pen = Pen {
            side: rules.side(),
            constraints,
            marks: Self::default(),
            places: Vec::new(),
            styles: Vec::new(),
        };
        pen.units(rules);
        let explained = constraints.iter().map(|it| sentence(it, pen.constraint(it), rules.side()));
        let sentences = explained.unique().collect_vec();
        pen.marks.sentences.extend(sentences);
        pen.marks
    }
}

/// Marks that are being drawn.
struct Pen<'a> {
    side: usize,
    constraints: &'a [Constraint],
    marks: Marks,
    /// The places that have a mark, once for each.
    places: Vec<Point>,
    /// A constraint of each kind and value that has been drawn as a coloured line.
    styles: Vec<&'a Constraint>,
}

impl<'a> Pen<'a> {
    /// Draws a constraint, if it has a picture.
    fn constraint(&mut self, it: &'a Constraint) -> Option<Drawn> {
        use ConstraintKind::*;
        match it.kind {
            Cage | AllDifferent | Sum => self.cage(it),
            Thermo => self.thermometer(it),
            Arrow => self.arrow(it),
            Difference | Ratio | X | V | Greater => self.between_neighbours(it),
            Odd | Even | Maximum | Minimum | CountingCircles | ColumnIndex | RowIndex
            | BoxIndex => self.in_cells(it),
            Contains => self.quadruple(it),
            Clone | SameDigits | EqualSums => self.groups(it),
            LittleKiller | Sandwich | XSum | Skyscraper | NumberedRoom => self.outside(it),
            _ => self.coloured_line(it),
        }
    }

    /// Takes a place for a mark, and says how many others are there. None is given past the `most`.
    fn claim(&mut self, place: Point, most: usize) -> Option<f32> {
        let earlier = self.places.iter().filter(|&&it| it == place).count();
        self.places.extend((earlier < most).then_some(place));
        (earlier < most).then_some(earlier as f32)
    }
}

fn corner(cell: Cell) -> Point {
    Point::new(cell.column.into(), cell.row.into())
}

fn centre(cell: Cell) -> Point {
    corner(cell) + Point::new(0.5, 0.5)
}

/// How many rows and how many columns apart two cells are.
fn distance(a: Cell, b: Cell) -> [u8; 2] {
    [a.row.abs_diff(b.row), a.column.abs_diff(b.column)]
}

/// Whether a king could go from one to the other.
fn touch(a: Cell, b: Cell) -> bool {
    distance(a, b).into_iter().max() == Some(1)
}
