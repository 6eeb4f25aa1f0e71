//! Clues outside the grid.

use sudoku_model::Constraint;
use sudoku_model::ConstraintKind::*;

use super::sentence::Drawn;
use super::shape::{Colour, Shape, THIN};
use super::{Pen, centre};
use crate::canvas::Point;

/// The room that one clue takes. Several for one line stand behind each other.
const DEPTH: f32 = 0.95;

impl Pen<'_> {
    pub(super) fn outside(&mut self, clue: &Constraint) -> Option<Drawn> {
        let (first, value) = (centre(clue.cells[0]), clue.value?);
        let inwards = match clue.cells[..] {
            [_, second, ..] => centre(second) - first,
            // Only a little killer in a corner has one cell, and it cuts across the corner.
            _ => Point::new(if first.x == first.y { -1.0 } else { 1.0 }, 1.0),
        };
        let place = first - inwards;
        let at = place
            - inwards
                * (DEPTH * self.claim(place, if clue.kind == LittleKiller { 1 } else { 3 })?);
        let [before, after] = &mut self.marks.margins;
        *before = before.max(0.45 - at.x.min(at.y));
        *after = after.max(0.45 + at.x.max(at.y) - self.side as f32);

        let is_alone = |it: &Constraint| {
            it.kind == clue.kind || !matches!(it.kind, Sandwich | XSum | Skyscraper | NumberedRoom)
        };
        let (frame, name) = match clue.kind {
            LittleKiller => {
                let (at, tip) = (at - inwards * 0.1, at + inwards * 0.42);
                let shaft = Shape::line([at + inwards * 0.26, tip], THIN, Colour::Ink);
                let head = Shape::chevron(tip, inwards, 0.1, Colour::Ink);
                self.marks.over.extend([Shape::label(value, at, 0.38, Colour::Ink), shaft, head]);
                return Some(
                    Drawn::new("along the diagonal of a small arrow")
                        .with_clue("the number at that arrow"),
                );
            }
            _ if clue.kind == Sandwich || self.constraints.iter().all(is_alone) => {
                (None, "A plain number outside the grid")
            }
            XSum => (Some((Point::new(0.38, 0.0), 36)), "A number in a circle outside the grid"),
            Skyscraper => {
                (Some((Point::new(0.34, 0.34), 4)), "A number in a square outside the grid")
            }
            _ => (Some((Point::new(0.42, 0.0), 4)), "A number in a diamond outside the grid"),
        };
        self.marks.over.extend(
            frame.map(|(first, corners)| Shape::polygon(at, first, corners, Colour::Medium)),
        );
        self.marks.over.push(Shape::label(value, at, 0.42, Colour::Ink));
        Some(Drawn::new("in its row or column").with_clue(name))
    }
}
