//! Text of any length, wrapped and shrunk to fit the room that there is.

use itertools::Itertools;

use crate::canvas::{Canvas, Point, Style};

/// The distance between baselines, in ems.
pub(crate) const LEADING: f32 = 1.25;

/// The text's words, with one space between each two. What cannot be printed, or cannot be put in
/// XML, counts as space.
pub(crate) fn tidy(text: &str) -> String {
    let is_space = |character: char| {
        character.is_control()
            || matches!(character, ' ' | '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}')
    };
    text.split(is_space).filter(|word| !word.is_empty()).join(" ")
}

/// Lines that hold the whole of a text.
pub(crate) struct Paragraph<'a> {
    lines: Vec<&'a str>,
    style: Style,
    width: f32,
}

impl<'a> Paragraph<'a> {
    /// Sets tidy text in as many lines as it takes.
    pub fn new(text: &'a str, style: Style, width: f32) -> Self {
        Self { lines: wrap(text, style, width), style, width }
    }

    /// Sets tidy text in this style, or as much smaller as it takes to fit a room of positive size.
    pub fn fit(text: &'a str, mut style: Style, width: f32, height: f32) -> Self {
        // No larger size can fit, since the text would have more area than the room.
        let ems = style.weight.width_of(text).max(1.0);
        style.size = style.size.min((width * height / (LEADING * ems)).sqrt());
        loop {
            let paragraph = Self::new(text, style, width);
            if paragraph.height() <= height {
                return paragraph;
            }
            style.size *= 0.95;
        }
    }

    /// Sets a heading, which shrinks by up to two fifths before it wraps, and is never taller than
    /// three lines of its full size.
    pub fn heading(text: &'a str, style: Style, width: f32) -> Self {
        let for_one_line = 0.99 * width / style.weight.width_of(text).max(1.0);
        let size = for_one_line.clamp(0.6 * style.size, style.size);
        Self::fit(text, Style { size, ..style }, width, 3.0 * LEADING * style.size)
    }

    pub fn height(&self) -> f32 {
        self.lines.len() as f32 * LEADING * self.style.size
    }

    /// Draws the lines, given the top left corner of their room.
    pub fn draw(&self, canvas: &mut impl Canvas, corner: Point) {
        let x = corner.x + self.width * self.style.anchor.fraction();
        for (index, line) in self.lines.iter().enumerate() {
            let y = corner.y + (index as f32 * LEADING + 1.0) * self.style.size;
            canvas.write(line, Point { x, y }, self.style);
        }
    }
}

fn wrap(mut text: &str, style: Style, width: f32) -> Vec<&str> {
    let mut lines = Vec::new();
    while !text.is_empty() {
        let (line, rest) = text.split_at(line_end(text, style, width));
        lines.push(line);
        text = rest.trim_start_matches(' ');
    }
    lines
}

/// Where the first line ends: at its last space, or failing that within a word. Never at 0.
fn line_end(text: &str, style: Style, width: f32) -> usize {
    let (mut used, mut last_space) = (0.0, None);
    for (position, character) in text.char_indices() {
        if character == ' ' {
            last_space = Some(position);
        }
        used += style.size * style.weight.advance(character);
        if used > width && position > 0 {
            return last_space.unwrap_or(position);
        }
    }
    text.len()
}
