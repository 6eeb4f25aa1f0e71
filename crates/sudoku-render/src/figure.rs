//! A board with the words around it.
//!
//! ```text
//! 12            hard 4.2     label
//! +--------------------+
//! |                    |     board
//! +--------------------+
//! Each marked diagonal..     note
//! ```

use crate::canvas::{Anchor, Canvas, Point, Rect, Style};
use crate::paragraph::{LEADING, Paragraph};
use crate::{Entry, board, note::note};

/// The two parts of a booklet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Puzzles,
    Answers,
}

/// One entry, as it appears in one part.
pub(crate) struct Figure<'a> {
    pub entry: &'a Entry,
    part: Part,
    number: usize,
    pub note: String,
}

/// A part's heading, which may be empty, and its figures.
pub(crate) struct Section<'a> {
    pub part: Part,
    pub heading: &'a str,
    pub figures: Vec<Figure<'a>>,
}

impl<'a> Section<'a> {
    /// The puzzles, and then the answers if there are any. An answer has its puzzle's number.
    pub fn all(title: &'a str, entries: &'a [Entry]) -> Vec<Self> {
        let numbered = || entries.iter().zip(1..);
        let puzzle =
            |(entry, number)| Figure { entry, part: Part::Puzzles, number, note: note(entry) };
        let answer =
            |(entry, number)| Figure { entry, part: Part::Answers, number, note: String::new() };
        let puzzles = numbered().map(puzzle).collect();
        let answers: Vec<_> =
            numbered().filter(|(entry, _)| entry.solution.is_some()).map(answer).collect();

        let mut sections = vec![Self { part: Part::Puzzles, heading: title, figures: puzzles }];
        if !answers.is_empty() {
            sections.push(Self { part: Part::Answers, heading: "Answers", figures: answers });
        }
        sections
    }
}

/// The dimensions that figures side by side have in common.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    /// The side of the board, and the width of the whole.
    pub width: f32,
    /// The type size of the label.
    em: f32,
    /// The height that is kept for a note.
    note: f32,
}

impl Frame {
    /// The height of the label, the gap above the note and its type size, in ems.
    const LABEL: f32 = 1.7;
    const GAP: f32 = 0.5;
    const NOTE_TYPE: f32 = 0.78;

    /// The widest frame for these figures that fits a room, with space for the longest of their notes. A note
    /// that would take more than two fifths of the height is set smaller.
    pub fn new(width: f32, height: f32, em: f32, figures: &[Figure]) -> Self {
        let mut frame = Self { width, em, note: 0.0 };
        // A narrower board needs a taller note, which narrows the board again by less.
        for _ in 0..3 {
            let needed = |it: &Figure| {
                Self::GAP * em + Paragraph::new(&it.note, frame.note_style(), frame.width).height()
            };
            let notes = figures.iter().filter(|figure| !figure.note.is_empty());
            frame.note = notes.map(needed).fold(0.0, f32::max).min(0.4 * height);
            frame.width = width.min(height - Self::LABEL * em - frame.note);
        }
        frame
    }

    pub fn height(self) -> f32 {
        Self::LABEL * self.em + self.width + self.note
    }

    fn note_style(self) -> Style {
        Style::regular(Self::NOTE_TYPE * self.em).anchored(Anchor::Start)
    }
}

impl Figure<'_> {
    /// Draws the figure, given the top left corner of its frame.
    pub fn draw(&self, canvas: &mut impl Canvas, corner: Point, frame: Frame) {
        let Frame { width, em, .. } = frame;
        self.draw_label(canvas, corner, frame);

        let square = Rect::square(Point { y: corner.y + Frame::LABEL * em, ..corner }, width);
        let answer = self.entry.solution.as_ref().filter(|_| self.part == Part::Answers);
        board::draw(canvas, square, self.entry, answer);

        if !self.note.is_empty() {
            let gap = Frame::GAP * em;
            // The slack makes up for rounding.
            Paragraph::fit(&self.note, frame.note_style(), width, frame.note - 0.99 * gap)
                .draw(canvas, Point { y: square.top + width + gap, ..corner });
        }
    }

    fn draw_label(&self, canvas: &mut impl Canvas, corner: Point, Frame { width, em, .. }: Frame) {
        let (number, style) = (self.number.to_string(), Style::bold(em).anchored(Anchor::Start));
        canvas.write(&number, Point { y: corner.y + em, ..corner }, style);

        let room = f32::max(width - style.width_of(&number) - em, em);
        let style = Style::regular(0.9 * em).anchored(Anchor::End);
        let caption = Paragraph::fit(&self.entry.caption, style, room, LEADING * em);
        // A caption of one line shares the number's baseline, whatever its size.
        let y = corner.y + em - caption.height() / LEADING;
        caption.draw(canvas, Point { x: corner.x + width - room, y });
    }
}
