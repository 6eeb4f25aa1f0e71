//! Thermometers, arrows and coloured lines.

use itertools::Itertools;
use sudoku_model::ConstraintKind::{self, *};
use sudoku_model::{Cell, Constraint};

use super::sentence::Drawn;
use super::shape::{Colour, Shape, THIN, turn};
use super::{Pen, centre, distance, touch};
use crate::canvas::Point;
use crate::regions::letter;

/// The radius of a bulb or a circle.
const BULB: f32 = 0.37;

impl<'a> Pen<'a> {
    pub(super) fn thermometer(&mut self, line: &Constraint) -> Option<Drawn> {
        let points = path(&line.cells)?;
        self.marks.under.push(Shape::Disc { at: points[0], radius: BULB, colour: Colour::Grey });
        self.marks.under.push(Shape::line(points, 0.27, Colour::Grey));
        Some(Drawn::new("on a thermometer").with_clue("its bulb"))
    }

    pub(super) fn arrow(&mut self, arrow: &Constraint) -> Option<Drawn> {
        let (bulb, shaft) = arrow.cells.split_at(arrow.value.unwrap_or(1) as usize);
        let (first, last, length) = (bulb[0], bulb[bulb.len() - 1], bulb.len() as u8 - 1);
        // A number must read from the left or from the top.
        let is_straight =
            path(bulb).is_some() && [[0, length], [length, 0]].contains(&distance(first, last));
        let start = bulb
            .iter()
            .filter(|&&it| touch(it, shaft[0]))
            .min_by_key(|&&it| distance(it, shaft[0]).iter().sum::<u8>());
        let mut points =
            path(&[&[*start?], shaft].concat()).filter(|_| is_straight && first <= last)?;
        let (from, tip) = (points[points.len() - 2], points[points.len() - 1]);
        let tip = tip + (tip - from).unit() * 0.12;
        points[0] = points[0] + (points[1] - points[0]).unit() * BULB;
        points.splice(points.len() - 1.., [tip]);
        let aside =
            if last.row > first.row { Point::new(-BULB, 0.0) } else { Point::new(0.0, BULB) };
        let half = |end: Cell, from: u8| {
            (from..=from + 18).map(move |at| centre(end) + turn(aside, f32::from(at) / 36.0))
        };
        let outline = half(first, 0).chain(half(last, 18)).chain([centre(first) + aside]);
        self.marks.under.extend([
            Shape::line(outline, THIN, Colour::Medium),
            Shape::line(points, THIN, Colour::Medium),
            Shape::chevron(tip, tip - from, 0.17, Colour::Medium),
        ]);
        Some(Drawn::new("along an arrow").with_clue("the number in its circle"))
    }

    /// Colours may all print as one grey, so if there are several rules for lines, each has a letter too.
    pub(super) fn coloured_line(&mut self, line: &'a Constraint) -> Option<Drawn> {
        let (colour, name) = colour(line.kind)?;
        let cells = line.cells.iter().chain(line.cells.first().filter(|_| line.kind == SumLoop));
        let mut points = path(&cells.copied().collect_vec()).filter(|it| it.len() > 1)?;
        let is_alike = |other: &Constraint| {
            (other.kind, other.value, &other.pairs) == (line.kind, line.value, &line.pairs)
        };
        let style = self.styles.iter().copied().position(is_alike).unwrap_or_else(|| {
            self.styles.push(line);
            self.styles.len() - 1
        });
        let (corners, ends) = match line.kind {
            Between | DoubleArrow => (Some(36), " with circles at its ends"),
            Lockout => (Some(4), " with diamonds at its ends"),
            SlowThermo | Relation | RelationOnAll => (None, " from its bulb"),
            _ => (None, ""),
        };
        if let Some(corners) = corners {
            for _ in 0..2 {
                self.marks.under.push(Shape::polygon(
                    points[0],
                    Point::new(BULB + 0.03, 0.0),
                    corners,
                    Colour::Medium,
                ));
                points[0] = points[0] + (points[1] - points[0]).unit() * (BULB + 0.07);
                points.reverse();
            }
        } else if !ends.is_empty() {
            self.marks.under.push(Shape::Disc { at: points[0], radius: BULB - 0.07, colour });
        }
        // A later style is narrower, so that it does not hide an earlier one on the same cells.
        self.marks.under.push(Shape::line(
            points,
            f32::max(0.2 - 0.03 * style as f32, 0.08),
            colour,
        ));
        let is_alone =
            self.constraints.iter().all(|it| self::colour(it.kind).is_none() || is_alike(it));
        let tag = (!is_alone).then(|| letter(style).to_uppercase());
        tag.iter().for_each(|tag| self.tag(line.cells[0], tag.clone()));
        let tag = tag.map(|tag| format!(" ({tag})")).unwrap_or_default();
        Some(Drawn::new(&format!("on {name} line{tag}{ends}")))
    }
}

/// The colours are those that setters mostly use.
fn colour(kind: ConstraintKind) -> Option<(Colour, &'static str)> {
    Some(match kind {
        Whisper => (Colour::Green, "a green"),
        Renban | Zipper => (Colour::Purple, "a purple"),
        RegionSumLine | Lockout | Modular => (Colour::Blue, "a blue"),
        Entropic | SlowThermo | Lunchbox => (Colour::Orange, "an orange"),
        Relation | RelationOnAll | DoubleArrow => (Colour::Red, "a red"),
        Nabner | SumLine | SumLoop => (Colour::Yellow, "a yellow"),
        Palindrome | Between => (Colour::Grey, "a grey"),
        _ => return None,
    })
}

/// The centres of a line's cells. There are none if it jumps, since it would seem to have the cells on the way.
fn path(cells: &[Cell]) -> Option<Vec<Point>> {
    cells
        .windows(2)
        .all(|pair| touch(pair[0], pair[1]))
        .then(|| cells.iter().copied().map(centre).collect())
}
