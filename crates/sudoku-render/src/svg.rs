//! The canvas that writes SVG.
//!
//! All styling is in attributes and nothing has an id, so images on one HTML page cannot clash.

use std::fmt::{self, Display, Write};

use itertools::Itertools;

use crate::canvas::{Anchor, Canvas, Ink, Point, Rect, Style, rounded};
use crate::font::Weight;

/// Text is measured in the first font. The others are hardly wider, so it still fits in them.
const FONTS: &str = "'DejaVu Sans', Verdana, Arial, sans-serif";

#[derive(Default)]
pub(crate) struct Svg {
    elements: String,
}

impl Svg {
    /// The image, on a white background of this size. The title is tidy text.
    pub fn finish(self, width: f32, height: f32, title: &str) -> String {
        let (width, height, background) = (rounded(width), rounded(height), Ink::WHITE);
        let title = Escaped(if title.is_empty() { "Sudoku" } else { title });
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" role=\"img\" font-family=\"{FONTS}\" \
             text-anchor=\"middle\" stroke-linecap=\"square\">\n\
             <title>{title}</title>\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"{background}\"/>\n\
             {}</svg>\n",
            self.elements
        )
    }

    fn add(&mut self, element: fmt::Arguments) {
        writeln!(self.elements, "{element}").expect("a string takes any text");
    }
}

impl Canvas for Svg {
    fn fill(&mut self, rects: &[Rect], ink: Ink) {
        let path = rects.iter().format_with("", |rect, emit| {
            let (from, to) = (rect.at(0.0, 0.0), rect.at(1.0, 1.0));
            let [left, top, right, bottom] = [from.x, from.y, to.x, to.y].map(rounded);
            emit(&format_args!("M{left} {top}H{right}V{bottom}H{left}Z"))
        });
        self.add(format_args!(r#"<path d="{path}" fill="{ink}"/>"#));
    }

    fn stroke(&mut self, lines: &[[Point; 2]], width: f32, ink: Ink) {
        let path = lines.iter().format_with("", |[from, to], emit| {
            let [x1, y1, x2, y2] = [from.x, from.y, to.x, to.y].map(rounded);
            emit(&format_args!("M{x1} {y1}L{x2} {y2}"))
        });
        let width = rounded(width);
        self.add(format_args!(
            r#"<path d="{path}" fill="none" stroke="{ink}" stroke-width="{width}"/>"#
        ));
    }

    fn path(&mut self, points: &[Point], width: f32, dashes: Option<[f32; 2]>, ink: Ink) {
        let path = points.iter().format_with("L", |at, emit| {
            emit(&format_args!("{} {}", rounded(at.x), rounded(at.y)))
        });
        let dashes = dashes
            .map(|it| format!(r#" stroke-dasharray="{}""#, it.map(rounded).iter().format(" ")));
        let (width, dashes) = (rounded(width), dashes.unwrap_or_default());
        let round = r#"fill="none" stroke-linecap="round" stroke-linejoin="round""#;
        self.add(format_args!(
            r#"<path d="M{path}" {round} stroke="{ink}" stroke-width="{width}"{dashes}/>"#
        ));
    }

    fn disc(&mut self, centre: Point, radius: f32, ink: Ink) {
        let [x, y, radius] = [centre.x, centre.y, radius].map(rounded);
        self.add(format_args!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{ink}"/>"#));
    }

    fn write(&mut self, text: &str, at: Point, style: Style) {
        let [x, y, size] = [at.x, at.y, style.size].map(rounded);
        let (text, ink) = (Escaped(text), style.ink);
        let weight = match style.weight {
            Weight::Regular => "",
            Weight::Bold => r#" font-weight="bold""#,
        };
        let anchor = match style.anchor {
            Anchor::Start => r#" text-anchor="start""#,
            Anchor::Middle => "",
            Anchor::End => r#" text-anchor="end""#,
        };
        self.add(format_args!(
            r#"<text x="{x}" y="{y}" font-size="{size}" fill="{ink}"{weight}{anchor}>{text}</text>"#
        ));
    }
}

/// As a colour in SVG.
impl Display for Ink {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self([red, green, blue]) = self;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

/// Displays tidy text as the content of an element.
struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            _ => f.write_char(character),
        })
    }
}
