//! The few shapes that marks are made of.

use std::f32::consts::TAU;

use serde::Serialize;

use crate::canvas::{Anchor, Canvas, Ink, Point, Rect, Style};
use crate::font::CAP_HEIGHT;

/// A colour by its name, so that a page can choose its own for a dark theme.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Colour {
    /// That of the symbols.
    Ink,
    /// That of a blank cell.
    Paper,
    /// These two are the same in any theme.
    Black,
    White,
    Medium,
    Grey,
    Shade,
    Green,
    Purple,
    Blue,
    Orange,
    Red,
    Yellow,
}

impl Colour {
    /// The hues are pale, so that a digit can be read on one that is printed as a grey.
    fn ink(self) -> Ink {
        match self {
            Self::Ink | Self::Black => Ink::BLACK,
            Self::Paper | Self::White => Ink::WHITE,
            Self::Medium => Ink::MEDIUM,
            Self::Grey => Ink::LIGHT,
            Self::Shade => Ink::SHADE,
            Self::Green => Ink([0x7f, 0xd6, 0x8a]),
            Self::Purple => Ink([0xd9, 0xa3, 0xf0]),
            Self::Blue => Ink([0x8c, 0xc4, 0xf5]),
            Self::Orange => Ink([0xf7, 0xb0, 0x6b]),
            Self::Red => Ink([0xf5, 0x9a, 0x9a]),
            Self::Yellow => Ink([0xe3, 0xcb, 0x4f]),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "shape", rename_all = "lowercase")]
pub(crate) enum Shape {
    Rects {
        rects: Vec<Rect>,
        colour: Colour,
    },
    Disc {
        at: Point,
        radius: f32,
        colour: Colour,
    },
    /// With round ends and corners. The `dashes` are the lengths of a dash and of a gap.
    Path {
        points: Vec<Point>,
        width: f32,
        dashes: Option<[f32; 2]>,
        colour: Colour,
    },
    /// `at` is on the baseline.
    Text {
        text: String,
        at: Point,
        size: f32,
        anchor: Anchor,
        colour: Colour,
    },
}

/// The width of an outline or an arrow.
pub(super) const THIN: f32 = 0.035;

impl Shape {
    pub(super) fn line(
        points: impl IntoIterator<Item = Point>,
        width: f32,
        colour: Colour,
    ) -> Self {
        Self::Path { points: points.into_iter().collect(), width, dashes: None, colour }
    }

    /// The outline of a regular polygon with a corner at this offset from its centre.
    pub(super) fn polygon(centre: Point, first: Point, corners: u8, colour: Colour) -> Self {
        Self::line(
            (0..=corners).map(|at| centre + turn(first, f32::from(at) / f32::from(corners))),
            THIN,
            colour,
        )
    }

    pub(super) fn ring(centre: Point, radius: f32, colour: Colour) -> Self {
        Self::polygon(centre, Point::new(radius, 0.0), 36, colour)
    }

    /// The two strokes of an arrow's head, or of a sign, with its point at the `tip`.
    pub(super) fn chevron(tip: Point, direction: Point, size: f32, colour: Colour) -> Self {
        let (back, aside) =
            (tip - direction.unit() * size, direction.unit().turned() * (0.85 * size));
        Self::line([back + aside, tip, back - aside], THIN, colour)
    }

    /// Text with its middle at a point.
    pub(super) fn label(text: impl ToString, middle: Point, size: f32, colour: Colour) -> Self {
        let at = middle + Point::new(0.0, CAP_HEIGHT * size / 2.0);
        Self::Text { text: text.to_string(), at, size, anchor: Anchor::Middle, colour }
    }

    /// Draws it on a grid whose top left cell is this square.
    pub fn draw(&self, canvas: &mut impl Canvas, cell: Rect) {
        let (place, scale) = (|at: Point| cell.at(at.x, at.y), cell.width);
        match *self {
            Self::Rects { ref rects, colour } => {
                let placed = |it: &Rect| {
                    let Point { x: left, y: top } = place(it.at(0.0, 0.0));
                    Rect { left, top, width: it.width * scale, height: it.height * scale }
                };
                canvas.fill(&rects.iter().map(placed).collect::<Vec<_>>(), colour.ink());
            }
            Self::Disc { at, radius, colour } => {
                canvas.disc(place(at), radius * scale, colour.ink())
            }
            Self::Path { ref points, width, dashes, colour } => {
                let (points, dashes) = (
                    Vec::from_iter(points.iter().copied().map(place)),
                    dashes.map(|it| it.map(|length| length * scale)),
                );
                canvas.path(&points, width * scale, dashes, colour.ink());
            }
            Self::Text { ref text, at, size, anchor, colour } => {
                canvas.write(
                    text,
                    place(at),
                    Style { ink: colour.ink(), anchor, ..Style::regular(size * scale) },
                );
            }
        }
    }
}

/// An offset after this fraction of a whole turn.
pub(super) fn turn(offset: Point, fraction: f32) -> Point {
    let (sine, cosine) = (TAU * fraction).sin_cos();
    offset * cosine + offset.turned() * sine
}
