//! The canvas that writes a PDF page.

use std::collections::BTreeMap;

use pdf_writer::types::LineCapStyle;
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

    /// A PDF measures up from the foot of the page.
    fn place(&self, point: Point) -> [f32; 2] {
        [point.x, self.height - point.y].map(rounded)
    }
}

impl Canvas for PageContent<'_> {
    fn fill(&mut self, rects: &[Rect], ink: Ink) {
        self.content.set_fill_gray(grey(ink));
        for rect in rects {
            let [x, y] = self.place(rect.at(0.0, 1.0));
            self.content.rect(x, y, rounded(rect.width), rounded(rect.height));
        }
        self.content.fill_nonzero();
    }

    fn stroke(&mut self, lines: &[[Point; 2]], width: f32, ink: Ink) {
        self.content.set_stroke_gray(grey(ink)).set_line_width(rounded(width));
        for line in lines {
            let [[x1, y1], [x2, y2]] = line.map(|end| self.place(end));
            self.content.move_to(x1, y1).line_to(x2, y2);
        }
        self.content.stroke();
    }

    fn write(&mut self, text: &str, at: Point, style: Style) {
        let start = at.x - style.anchor.fraction() * style.width_of(text);
        let [x, y] = self.place(Point { x: start, ..at });
        let subset = self.subsets.entry(style.weight).or_insert_with(|| Subset::new(style.weight));
        let codes = subset.encode(&visual_order(text));
        self.content.set_fill_gray(grey(style.ink)).begin_text();
        self.content.set_font(subset.name(), style.size).next_line(x, y).show(Str(&codes));
        self.content.end_text();
    }
}

fn grey(Ink(level): Ink) -> f32 {
    rounded(f32::from(level) / 255.0)
}
