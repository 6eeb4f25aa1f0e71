//! The canvas that writes a PDF page.

use std::collections::BTreeMap;

use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Str};

use super::bidi::visual_order;
use super::subset::Subset;
use crate::canvas::{Canvas, Ink, Point, Rect, Style, rounded};
use crate::font::Weight;

pub(super) struct PageContent<'a> {
    pub content: Content,
    height: f32,
    subsets: &'a mut BTreeMap<Weight, Subset>,
}

impl<'a> PageContent<'a> {
    pub fn new(height: f32, subsets: &'a mut BTreeMap<Weight, Subset>) -> Self {
        let mut content = Content::new();
        content.set_line_cap(LineCapStyle::ProjectingSquareCap);
        Self { content, height, subsets }
    }

    /// Sets it for both filling and stroking. A grey stays one, so that a press prints it in black alone.
    fn use_ink(&mut self, Ink(levels): Ink) -> &mut Content {
        match levels.map(|level| rounded(f32::from(level) / 255.0)) {
            [grey, ..] if levels == [levels[0]; 3] => {
                self.content.set_fill_gray(grey).set_stroke_gray(grey)
            }
            [red, green, blue] => {
                self.content.set_fill_rgb(red, green, blue).set_stroke_rgb(red, green, blue)
            }
        }
    }

    /// A PDF measures up from the foot of the page.
    fn place(&self, point: Point) -> [f32; 2] {
        [point.x, self.height - point.y].map(rounded)
    }
}

impl Canvas for PageContent<'_> {
    fn fill(&mut self, rects: &[Rect], ink: Ink) {
        self.use_ink(ink);
        for rect in rects {
            let [x, y] = self.place(rect.at(0.0, 1.0));
            self.content.rect(x, y, rounded(rect.width), rounded(rect.height));
        }
        self.content.fill_nonzero();
    }

    fn stroke(&mut self, lines: &[[Point; 2]], width: f32, ink: Ink) {
        self.use_ink(ink).set_line_width(rounded(width));
        for line in lines {
            let [[x1, y1], [x2, y2]] = line.map(|end| self.place(end));
            self.content.move_to(x1, y1).line_to(x2, y2);
        }
        self.content.stroke();
    }

    fn path(&mut self, points: &[Point], width: f32, dashes: Option<[f32; 2]>, ink: Ink) {
        self.content
            .save_state()
            .set_line_cap(LineCapStyle::RoundCap)
            .set_line_join(LineJoinStyle::RoundJoin);
        self.use_ink(ink).set_line_width(rounded(width));
        self.content.set_dash_pattern(dashes.into_iter().flatten().map(rounded), 0.0);
        for (index, &point) in points.iter().enumerate() {
            let [x, y] = self.place(point);
            if index == 0 {
                self.content.move_to(x, y)
            } else {
                self.content.line_to(x, y)
            };
        }
        self.content.stroke().restore_state();
    }

    fn disc(&mut self, centre: Point, radius: f32, ink: Ink) {
        /// How far along the tangents the control points of a quarter circle lie.
        const HANDLE: f32 = 0.5523;
        let mut from = Point::new(radius, 0.0);
        let [x, y] = self.place(centre + from);
        self.use_ink(ink).move_to(x, y);
        for _ in 0..4 {
            let to = from.turned();
            let [[x1, y1], [x2, y2], [x, y]] =
                [from + to * HANDLE, to + from * HANDLE, to].map(|it| self.place(centre + it));
            self.content.cubic_to(x1, y1, x2, y2, x, y);
            from = to;
        }
        self.content.fill_nonzero();
    }

    fn write(&mut self, text: &str, at: Point, style: Style) {
        let start = at.x - style.anchor.fraction() * style.width_of(text);
        let [x, y] = self.place(Point { x: start, ..at });
        let subset = self.subsets.entry(style.weight).or_insert_with(|| Subset::new(style.weight));
        let codes = subset.encode(&visual_order(text));
        let font = subset.name();
        self.use_ink(style.ink)
            .begin_text()
            .set_font(font, style.size)
            .next_line(x, y)
            .show(Str(&codes));
        self.content.end_text();
    }
}
