//! Marks in cells, on their edges and at their corners.

use itertools::Itertools;
use sudoku_model::Constraint;
use sudoku_model::ConstraintKind::*;

use super::sentence::Drawn;
use super::shape::{Colour, Shape, turn};
use super::{Pen, centre, corner, distance};
use crate::canvas::{Point, Rect};

impl Pen<'_> {
    pub(super) fn between_neighbours(&mut self, mark: &Constraint) -> Option<Drawn> {
        let (first, second) = (mark.cells[0], mark.cells[1]);
        (distance(first, second).iter().sum::<u8>() == 1).then_some(())?;
        let (middle, way) =
            ((centre(first) + centre(second)) * 0.5, centre(second) - centre(first));
        let at = middle + way.turned() * (0.32 * self.claim(middle, 2)?);
        let disc = |radius, colour| Shape::Disc { at, radius, colour };
        let (fill, text, name, usual) = match mark.kind {
            Difference => (Colour::White, Colour::Black, "white", 1),
            Ratio => (Colour::Black, Colour::White, "black", 2),
            Greater => {
                // A sign that points down could be taken for a V.
                let has_letters = self.constraints.iter().any(|it| it.kind == V);
                let (ground, place) = if has_letters {
                    (Colour::Grey, "on either side of a sign on a grey dot")
                } else {
                    (Colour::Paper, "on either side of a sign")
                };
                self.marks.over.extend([
                    disc(0.15, ground),
                    Shape::chevron(at + way * 0.065, way, 0.13, Colour::Ink),
                ]);
                return Some(Drawn::new(place).with_clue("the one that it points at"));
            }
            _ => {
                let (letter, article) = if mark.kind == X { ("X", "an") } else { ("V", "a") };
                self.marks.over.extend([
                    disc(0.16, Colour::Paper),
                    Shape::label(letter, at, 0.32, Colour::Ink),
                ]);
                return Some(Drawn::new(&format!("on either side of {article} {letter}")));
            }
        };
        let value = mark.value.filter(|&value| value != usual);
        let radius = if value.is_some() { 0.16 } else { 0.125 };
        self.marks.over.extend([disc(radius, Colour::Ink), disc(radius - 0.025, fill)]);
        self.marks.over.extend(value.map(|value| Shape::label(value, at, 0.21, text)));
        let number = value.map(|value| format!(" marked {value}")).unwrap_or_default();
        Some(Drawn::new(&format!("on either side of a {name} dot{number}")))
    }

    pub(super) fn in_cells(&mut self, marks: &Constraint) -> Option<Drawn> {
        let sets = self.constraints.iter().filter(|it| it.kind == CountingCircles);
        if marks.kind == CountingCircles && sets.count() > 1 {
            return None;
        }
        let letter = [(ColumnIndex, "col"), (RowIndex, "row"), (BoxIndex, "box")]
            .into_iter()
            .find(|it| it.0 == marks.kind);
        for (cell, at) in marks.cells.iter().map(|&cell| (cell, centre(cell))) {
            let under = &mut self.marks.under;
            match marks.kind {
                Odd => under.push(Shape::Disc { at, radius: 0.38, colour: Colour::Grey }),
                Even => under.push(Shape::Rects {
                    rects: vec![Rect::square(corner(cell), 1.0).inset(0.14)],
                    colour: Colour::Grey,
                }),
                CountingCircles => {
                    under.extend([0.36, 0.42].map(|radius| Shape::ring(at, radius, Colour::Medium)))
                }
                Maximum | Minimum => under.extend([0.0, 0.25, 0.5, 0.75].map(|fraction| {
                    let (out, (tip, sense)) = (
                        turn(Point::new(1.0, 0.0), fraction),
                        if marks.kind == Maximum { (0.45, 1.0) } else { (0.34, -1.0) },
                    );
                    Shape::chevron(at + out * tip, out * sense, 0.11, Colour::Medium)
                })),
                _ => self.tag(cell, letter?.1.into()),
            }
        }
        Some(Drawn::new(&match marks.kind {
            Odd => "on grey discs".into(),
            Even => "on grey squares".into(),
            CountingCircles => "in double circles".into(),
            Maximum => "among arrows that point outwards".into(),
            Minimum => "among arrows that point inwards".into(),
            _ => format!("in cells marked “{}”", letter?.1),
        }))
    }

    pub(super) fn quadruple(&mut self, clue: &Constraint) -> Option<Drawn> {
        let corners = clue.cells.iter().copied().sorted().map(corner).collect_vec();
        let square = [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)]
            .map(|(x, y)| corners[0] + Point::new(x, y));
        let at = Some(square[3]).filter(|_| corners == square && clue.digits.len() <= 4)?;
        self.claim(at, 1)?;
        let (lines, size) =
            (clue.digits.chunks(2).collect_vec(), if self.side > 9 { 0.16 } else { 0.22 });
        self.marks.over.extend(
            [(0.31, Colour::Ink), (0.285, Colour::Paper)].map(|(radius, colour)| Shape::Disc {
                at,
                radius,
                colour,
            }),
        );
        for (index, digits) in lines.iter().enumerate() {
            let down = (index as f32 - (lines.len() - 1) as f32 / 2.0) * 0.22;
            self.marks.over.push(Shape::label(
                digits.iter().join(" "),
                at + Point::new(0.0, down),
                size,
                Colour::Ink,
            ));
        }
        Some(Drawn::new("round a circle on a corner").with_clue("those in the circle"))
    }

    /// Shading cannot show which cell goes with which, so the sentence still names them.
    pub(super) fn groups(&mut self, rule: &Constraint) -> Option<Drawn> {
        for group in &rule.groups {
            let rects = group.iter().map(|&cell| Rect::square(corner(cell), 1.0)).collect();
            self.marks.under.insert(0, Shape::Rects { rects, colour: Colour::Yellow });
        }
        None
    }
}
