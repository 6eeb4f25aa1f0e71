//! Figures dealt onto pages, and placed on each.

use crate::Paper;
use crate::canvas::{Canvas, Ink, Point, Rect, Style};
use crate::figure::{Figure, Frame, Part, Section};
use crate::paragraph::{LEADING, Paragraph};

/// 17 millimetres, which any printer reaches and a hole punch clears.
const MARGIN: f32 = 48.0;
const HEADING: Style = Style::strong(22.0);
/// The style of running heads and page numbers.
const FURNITURE: Style = Style::quiet(9.0);

pub(crate) struct Page<'a> {
    number: usize,
    heading: &'a str,
    opens_section: bool,
    figures: &'a [Figure<'a>],
    /// How many figures the page is laid out for, so that a short last page matches the others.
    slots: usize,
}

/// Deals the figures out in order. Each section starts a page, even if it has no figures.
pub(crate) fn paginate<'a>(sections: &'a [Section], per_page: Option<usize>) -> Vec<Page<'a>> {
    let mut pages = Vec::new();
    for section @ Section { heading, .. } in sections {
        let capacity = |figure: &Figure| match (section.part, per_page) {
            (Part::Puzzles, Some(chosen)) => chosen,
            (Part::Puzzles, None) => puzzles_that_fit(figure).min(section.figures.len()),
            (Part::Answers, chosen) => answers_that_fit(figure).max(chosen.unwrap_or(1)),
        };
        let (mut rest, first_page) = (&section.figures[..], pages.len());
        while !rest.is_empty() || pages.len() == first_page {
            let (count, slots) = fill(rest.iter().map(capacity));
            let (number, opens_section) = (pages.len() + 1, pages.len() == first_page);
            pages.push(Page { number, heading, opens_section, figures: &rest[..count], slots });
            rest = &rest[count..];
        }
    }
    pages
}

/// How many figures go on a page and how many slots it has, given the most that each will bear.
fn fill(capacities: impl Iterator<Item = usize>) -> (usize, usize) {
    let least_so_far = capacities.scan(usize::MAX, |least, capacity| {
        *least = capacity.min(*least);
        Some(*least)
    });
    (1..).zip(least_so_far).take_while(|(count, slots)| count <= slots).last().unwrap_or((0, 1))
}

/// The most on a page that leave room to write in a cell, or to read its pencil marks.
fn puzzles_that_fit(figure: &Figure) -> usize {
    let puzzle = &figure.entry.puzzle;
    match if puzzle.has_candidates() { puzzle.side() * 3 / 2 } else { puzzle.side() } {
        ..=6 => 6,
        7..=10 => 4,
        11..=16 => 2,
        _ => 1,
    }
}

/// An answer is only read, so it can be smaller.
fn answers_that_fit(figure: &Figure) -> usize {
    match figure.entry.puzzle.side() {
        ..=10 => 12,
        11..=16 => 6,
        17..=25 => 2,
        _ => 1,
    }
}

impl Page<'_> {
    pub fn draw(&self, canvas: &mut impl Canvas, paper: Paper) {
        let area = paper.bounds().inset(MARGIN);
        let body = area.below(self.draw_heading(canvas, area));
        let grid = Grid::best(body, self.slots, self.figures);
        for (slot, figure) in self.figures.iter().enumerate() {
            figure.draw(canvas, grid.corner(slot), grid.frame);
        }
        let foot = area.at(0.5, 1.0);
        canvas.write(&self.number.to_string(), Point { y: foot.y + 20.0, ..foot }, FURNITURE);
    }

    /// Draws the heading over a rule, and returns the height that they take. After a section's
    /// first page it is a running head, or is left out if it is too long for one.
    fn draw_heading(&self, canvas: &mut impl Canvas, area: Rect) -> f32 {
        if self.heading.is_empty() {
            return 0.0;
        }
        let mut height = LEADING * HEADING.size;
        if self.opens_section {
            let heading = Paragraph::fit(self.heading, HEADING, area.width, 3.0 * height);
            heading.draw(canvas, area.at(0.0, 0.0));
            height = height.max(heading.height());
        } else if is_one_line(self.heading, area.width) {
            canvas.write(self.heading, area.below(height - 2.0).at(0.5, 0.0), FURNITURE);
        }
        let rule = area.below(height + 6.0);
        canvas.stroke(&[[rule.at(0.0, 0.0), rule.at(1.0, 0.0)]], 0.5, Ink::DARK);
        height + 20.0
    }
}

/// Whether a running head fits. It is asked on every page, so it reads no more than a line's worth.
fn is_one_line(heading: &str, width: f32) -> bool {
    heading.chars().nth(500).is_none() && FURNITURE.width_of(heading) <= width
}

/// Equal frames in rows and columns.
struct Grid {
    body: Rect,
    columns: usize,
    rows: usize,
    frame: Frame,
    /// The least space between frames.
    gap: f32,
}

impl Grid {
    /// The grid with the largest boards; of those that are equal, the one with the fewest columns.
    fn best(body: Rect, slots: usize, figures: &[Figure]) -> Self {
        let with_columns = |columns| Self::new(body, columns, slots.div_ceil(columns), figures);
        (2..=slots).map(with_columns).fold(with_columns(1), |best, grid| {
            if grid.frame.width > best.frame.width { grid } else { best }
        })
    }

    fn new(body: Rect, columns: usize, rows: usize, figures: &[Figure]) -> Self {
        let (across, down) = (columns as f32, rows as f32);
        let em = (f32::min(body.width / across, body.height / down) / 20.0).clamp(6.0, 13.0);
        let gap = 1.8 * em;
        let share = |length: f32, count: f32| (length + gap) / count - gap;
        let frame = Frame::new(share(body.width, across), em, figures);
        Self { body, columns, rows, frame: frame.within(share(body.height, down)), gap }
    }

    /// The top left corner of a slot, in reading order. Spare room is shared out evenly.
    fn corner(&self, slot: usize) -> Point {
        let offset = |index: usize, count: usize, size: f32, length: f32| {
            let spare = length + self.gap - count as f32 * (size + self.gap);
            index as f32 * (size + self.gap) + spare * (index + 1) as f32 / (count + 1) as f32
        };
        let Self { body, columns, rows, frame, .. } = *self;
        Point {
            x: body.left + offset(slot % columns, columns, frame.width, body.width),
            y: body.top + offset(slot / columns, rows, frame.height(), body.height),
        }
    }
}
