//! Figures divided among pages, and placed on each.

use crate::Paper;
use crate::canvas::{Canvas, Ink, Point, Rect, Style};
use crate::figure::{Figure, Frame, Part, Section};
use crate::paragraph::{LEADING, Paragraph};

/// 17 millimetres, which any printer reaches and a hole punch clears.
const MARGIN: f32 = 48.0;
const HEADING: Style = Style::bold(22.0);
/// It has the heading's weight, and so has glyphs for the same characters.
const RUNNING_HEAD: Style = Style { size: 9.0, ink: Ink::DARK, ..HEADING };
const PAGE_NUMBER: Style = Style::regular(9.0);

pub(crate) struct Page<'a> {
    number: usize,
    heading: &'a str,
    opens_section: bool,
    figures: &'a [Figure<'a>],
    /// How many figures the page is laid out for, so that a short last page matches the others.
    slots: usize,
}

/// Divides the figures among pages. Each section starts a page, even if it has no figures.
pub(crate) fn paginate<'a>(
    sections: &'a [Section],
    per_page: Option<usize>,
    paper: Paper,
) -> Vec<Page<'a>> {
    let mut pages = Vec::new();
    for section @ Section { heading, .. } in sections {
        let that_fit = |on_a4: usize| {
            let most = if paper.is_book() { (on_a4 / 3).max(1) } else { on_a4 };
            // Too few to fill a page are enlarged.
            most.min(section.figures.len())
        };
        let capacity = |figure: &Figure| match (section.part, per_page) {
            (Part::Puzzles, Some(chosen)) => chosen,
            (Part::Puzzles, None) => that_fit(puzzles_that_fit(figure)),
            (Part::Answers, chosen) => that_fit(answers_that_fit(figure)).max(chosen.unwrap_or(1)),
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

/// How many figures go on a page and how many slots it has, given each figure's limit for its page.
fn fill(capacities: impl Iterator<Item = usize>) -> (usize, usize) {
    let least_so_far = capacities.scan(usize::MAX, |least, capacity| {
        *least = capacity.min(*least);
        Some(*least)
    });
    (1..).zip(least_so_far).take_while(|(count, slots)| count <= slots).last().unwrap_or((0, 1))
}

/// The most on a page that leave room to write in a cell, or to read its pencil marks and its note.
fn puzzles_that_fit(figure: &Figure) -> usize {
    let puzzle = &figure.entry.puzzle;
    let side = if puzzle.has_candidates() { puzzle.side() * 3 / 2 } else { puzzle.side() };
    match (side, figure.note.len()) {
        (..=6, ..=300) => 6,
        (..=10, ..=450) => 4,
        (..=14, ..=900) => 2,
        _ => 1,
    }
}

/// An answer is only read, so it can be smaller, though less so with the small print of constraints.
fn answers_that_fit(figure: &Figure) -> usize {
    let side = figure.entry.puzzle.side();
    match if figure.entry.rules.constraints().is_empty() { side } else { side * 3 / 2 } {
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
        canvas.write(&self.number.to_string(), Point { y: foot.y + 22.0, ..foot }, PAGE_NUMBER);
    }

    /// Draws the heading over a rule, and returns the height that they take. After a section's
    /// first page it is a running head, or is left out if it is too long for one.
    fn draw_heading(&self, canvas: &mut impl Canvas, area: Rect) -> f32 {
        if self.heading.is_empty() {
            return 0.0;
        }
        let mut height = LEADING * HEADING.size;
        if self.opens_section {
            let heading = Paragraph::heading(self.heading, HEADING, area.width);
            heading.draw(canvas, area.at(0.0, 0.0));
            height = height.max(heading.height());
        } else if is_one_line(self.heading, area.width) {
            canvas.write(self.heading, area.below(height - 2.0).at(0.5, 0.0), RUNNING_HEAD);
        }
        let rule = area.below(height + 6.0);
        canvas.stroke(&[[rule.at(0.0, 0.0), rule.at(1.0, 0.0)]], 0.5, Ink::DARK);
        height + 20.0
    }
}

/// Whether a running head fits. It is asked on every page, so it reads no more than a line's worth.
fn is_one_line(heading: &str, width: f32) -> bool {
    heading.chars().nth(500).is_none() && RUNNING_HEAD.width_of(heading) <= width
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
        let frame = Frame::new(share(body.width, across), share(body.height, down), em, figures);
        Self { body, columns, rows, frame, gap }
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

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};
    use sudoku_model::{Board, Rules, Shape};

    use super::*;
    use crate::{Booklet, Entry};

    /// Keeps the outline of each board, and a box around each line of text.
    #[derive(Default)]
    struct Outlines {
        boards: Vec<Rect>,
        texts: Vec<Rect>,
    }

    impl Canvas for Outlines {
        fn fill(&mut self, _: &[Rect], _: Ink) {}

        fn stroke(&mut self, lines: &[[Point; 2]], _: f32, ink: Ink) {
            if ink == Ink::BLACK {
                let [left, right] = lines[0];
                self.boards.push(Rect::square(left, right.x - left.x));
            }
        }

        fn path(&mut self, _: &[Point], _: f32, _: Option<[f32; 2]>, _: Ink) {}

        fn disc(&mut self, _: Point, _: f32, _: Ink) {}

        fn write(&mut self, text: &str, at: Point, style: Style) {
            let width = style.width_of(text);
            let left = at.x - width * style.anchor.fraction();
            self.texts.push(Rect { left, top: at.y - 0.8 * style.size, width, height: style.size });
        }
    }

    fn first_page(title: &str, entry: &Entry, per_page: usize, paper: Paper) -> Outlines {
        let (entries, mut outlines) = (vec![entry.clone(); per_page], Outlines::default());
        paginate(&Section::all(title, &entries), Some(per_page), paper)[0]
            .draw(&mut outlines, paper);
        outlines
    }

    fn blank_diagonal() -> Entry {
        let rules = Rules::new(Shape::for_side(9).unwrap()).with_diagonals();
        Entry::new(Board::empty(9).unwrap(), rules).unwrap()
    }

    fn overlap(a: Rect, b: Rect) -> bool {
        let precedes = |a: Rect, b: Rect| a.left + a.width <= b.left || a.top + a.height <= b.top;
        !precedes(a, b) && !precedes(b, a)
    }

    #[test]
    fn nothing_overlaps_or_leaves_the_page() {
        let entry = blank_diagonal().with_caption("a caption that is too long for a small board");
        let titles = [String::new(), "Sudoku".into(), "many words ".repeat(60), "W".repeat(900)];
        for (title, per_page, &paper) in iproduct!(&titles, 1..=Booklet::MAX_PER_PAGE, Paper::ALL) {
            let Outlines { boards, texts } = first_page(title.trim(), &entry, per_page, paper);
            assert_eq!(boards.len(), per_page);
            let (marks, page) = ([boards, texts].concat(), paper.bounds());
            for (index, &mark) in marks.iter().enumerate() {
                let Point { x: right, y: bottom } = mark.at(1.0, 1.0);
                assert!(mark.left.min(mark.top).min(page.width - right) > MARGIN - 0.1, "{mark:?}");
                assert!(page.height - bottom > 20.0, "{mark:?}");
                assert!(!marks[..index].iter().any(|&other| overlap(mark, other)), "{mark:?}");
            }
        }
    }

    #[test]
    fn boards_take_the_grid_that_makes_them_largest() {
        for (per_page, columns, millimetres) in [(1, 1, 175), (2, 1, 100), (4, 2, 83), (6, 2, 62)] {
            let boards = first_page("", &blank_diagonal(), per_page, Paper::A4).boards;
            assert_eq!(boards.iter().unique_by(|board| board.left as u32).count(), columns);
            assert!(boards[0].width * 25.4 / 72.0 >= millimetres as f32, "{per_page}: {boards:?}");
        }
    }
}
