//! Cages: a broken outline just inside some cells, and a sum in its corner.

use itertools::Itertools;
use sudoku_model::{Constraint, ConstraintKind};

use super::sentence::Drawn;
use super::shape::{Colour, Shape};
use super::{Pen, centre, corner};
use crate::canvas::{Anchor, Point, Rect};
use crate::font::Weight;
use crate::regions::connected;

const SUM_SIZE: f32 = 0.27;

impl Pen<'_> {
    pub(super) fn cage(&mut self, cage: &Constraint) -> Option<Drawn> {
        let cells = cage.cells.iter().copied().sorted().collect_vec();
        (connected(cells[0], &cells) == cells && cage.weights.is_empty()).then_some(())?;
        let centres = cells.iter().copied().map(centre).collect_vec();
        // A cage that overlaps another goes inside it, and a third could not be told from those.
        let depth = centres
            .iter()
            .map(|&it| self.claim(it, 2))
            .try_fold(0.0, |most, it| Some(it?.max(most)))?;
        let inset = 0.09 + 0.07 * depth;
        let (dashes, width, place) = match cage.kind {
            ConstraintKind::Sum => ([0.002, 0.09], 0.04, "in a dotted cage"),
            _ => ([0.08, 0.075], 0.022, "in a dashed cage"),
        };
        for points in outlines(&centres, inset) {
            self.marks.over.push(Shape::Path {
                points,
                width,
                dashes: Some(dashes),
                colour: Colour::Ink,
            });
        }
        if let Some(text) = cage.value.map(|sum| sum.to_string()) {
            let first = corner(cells[0]) + Point::new(0.055, 0.05);
            let Point { x: left, y: top } = first + Point::new(0.42, 0.0) * self.claim(first, 2)?;
            let clearing = Rect {
                left,
                top,
                width: SUM_SIZE * Weight::Regular.width_of(&text) + 0.03,
                height: SUM_SIZE,
            };
            let (at, anchor) = (clearing.at(0.0, 0.88), Anchor::Start);
            self.marks.over.push(Shape::Rects { rects: vec![clearing], colour: Colour::Paper });
            self.marks.over.push(Shape::Text {
                text,
                at,
                size: SUM_SIZE,
                anchor,
                colour: Colour::Ink,
            });
            self.marks.has_corner_text = true;
        }
        Some(Drawn::new(place).with_clue("the number in its corner"))
    }
}

/// The closed lines that run this far inside the edges of the cells with these centres.
fn outlines(centres: &[Point], inset: f32) -> Vec<Vec<Point>> {
    // An edge is a cell's centre and the way out of the cage. It is followed clockwise.
    let ways = std::iter::successors(Some(Point::new(0.0, -1.0)), |way| Some(way.turned())).take(4);
    let edges = centres.iter().copied().cartesian_product(ways.collect_vec());
    let mut edges = edges.filter(|&(cell, out)| !centres.contains(&(cell + out))).collect_vec();
    let (mut outlines, near) = (Vec::new(), 0.5 - inset);
    while let Some(&(mut cell, mut out)) = edges.first() {
        let mut points = Vec::new();
        while let Some(at) = edges.iter().position(|&edge| edge == (cell, out)) {
            edges.remove(at);
            let ahead = out.turned();
            if !centres.contains(&(cell + ahead)) {
                points.push(cell + (out + ahead) * near);
                out = ahead;
            } else if centres.contains(&(cell + ahead + out)) {
                points.push(cell + out * near + ahead * (1.0 - near));
                (cell, out) = (cell + ahead + out, ahead * -1.0);
            } else {
                cell = cell + ahead;
            }
        }
        points.push(points[0]);
        outlines.push(points);
    }
    outlines
}
