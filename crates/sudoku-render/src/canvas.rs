//! What a format must be able to draw.
//!
//! Lengths are points in a PDF and pixels in an SVG. The origin is at the top left.

use std::ops::{Add, Mul, Sub};

use serde::Serialize;

use crate::font::Weight;

/// A surface on which later marks cover earlier ones.
pub(crate) trait Canvas {
    /// Fills rectangles as one shape, with no seams where they meet.
    fn fill(&mut self, rects: &[Rect], ink: Ink);

    /// Draws straight lines. Their ends are square, so that two of them meet in a full corner.
    fn stroke(&mut self, lines: &[[Point; 2]], width: f32, ink: Ink);

    /// Draws a line through some points, with round ends and corners. Its `dashes` are the lengths of a dash
    /// and of a gap.
    fn path(&mut self, points: &[Point], width: f32, dashes: Option<[f32; 2]>, ink: Ink);

    /// Fills a circle.
    fn disc(&mut self, centre: Point, radius: f32, ink: Ink);

    /// Sets one line of [tidy](crate::paragraph::tidy) text, with `at` on its baseline.
    fn write(&mut self, text: &str, at: Point, style: Style);
}

/// A hundredth of a point or a pixel is finer than can be seen; more digits would only swell a file.
pub(crate) fn rounded(number: f32) -> f32 {
    (number * 100.0).round() / 100.0
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The same direction, with the length 1.
    pub fn unit(self) -> Self {
        self * (1.0 / self.x.hypot(self.y))
    }

    /// A quarter turn clockwise.
    pub fn turned(self) -> Self {
        Self::new(-self.y, self.x)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Rect {
    pub left: f32,
    pub top: f32,
    pub width: f32,
    pub height: f32,
}

impl Rect {
    pub fn square(corner: Point, side: f32) -> Self {
        Self { left: corner.x, top: corner.y, width: side, height: side }
    }

    /// The point that is these fractions of the way across and down.
    pub fn at(self, across: f32, down: f32) -> Point {
        Point { x: self.left + across * self.width, y: self.top + down * self.height }
    }

    /// What is left when a strip of this height is cut from the top.
    pub fn below(self, strip: f32) -> Self {
        Self { top: self.top + strip, height: self.height - strip, ..self }
    }

    /// What is left when a margin is cut from every side.
    pub fn inset(self, margin: f32) -> Self {
        let (width, height) = (self.width - 2.0 * margin, self.height - 2.0 * margin);
        Self { left: self.left + margin, top: self.top + margin, width, height }
    }
}

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ink(pub [u8; 3]);

impl Ink {
    pub const BLACK: Self = Self([0x00; 3]);
    pub const DARK: Self = Self([0x48; 3]);
    pub const MEDIUM: Self = Self([0x70; 3]);
    pub const LIGHT: Self = Self([0xbc; 3]);
    pub const SHADE: Self = Self([0xe2; 3]);
    pub const WHITE: Self = Self([0xff; 3]);
}

/// Which part of a line of text lies at the point given for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
}

impl Anchor {
    /// How far along the line that part is.
    pub fn fraction(self) -> f32 {
        match self {
            Self::Start => 0.0,
            Self::Middle => 0.5,
            Self::End => 1.0,
        }
    }
}

/// How text is set.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    pub size: f32,
    pub weight: Weight,
    pub ink: Ink,
    pub anchor: Anchor,
}

impl Style {
    /// Bold, black and centred.
    pub const fn bold(size: f32) -> Self {
        Self { size, weight: Weight::Bold, ink: Ink::BLACK, anchor: Anchor::Middle }
    }

    /// Regular, grey and centred. The weight tells it from bold text where grey prints as black.
    pub const fn regular(size: f32) -> Self {
        Self { size, weight: Weight::Regular, ink: Ink::DARK, anchor: Anchor::Middle }
    }

    pub const fn anchored(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }

    pub fn width_of(self, text: &str) -> f32 {
        self.size * self.weight.width_of(text)
    }
}
