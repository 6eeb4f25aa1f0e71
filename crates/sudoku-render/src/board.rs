//! The drawing of a board.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};
use sudoku_model::{Board, Cell, Diagonal, Rules, SymbolSet, Unit, UnitName};

use crate::Entry;
use crate::canvas::{Anchor, Canvas, Ink, Point, Rect, Style};
use crate::font::{CAP_HEIGHT, Weight};
use crate::regions::{self, Corner};

/// The height of the strip for regions' letters at the top of a cell, in cells.
const LETTER_STRIP: f32 = 0.22;

/// Draws a puzzle in a square, and an answer in its blank cells. The frame straddles the edge.
pub(crate) fn draw(canvas: &mut impl Canvas, square: Rect, entry: &Entry, answer: Option<&Board>) {
    let (side, rules) = (entry.puzzle.side(), &*entry.rules);
    let mut drawing = Drawing { canvas, square, side, pitch: square.width / side as f32 };
    let lettered = regions::lettered(rules);
    drawing.shading(rules);
    drawing.diagonals(rules);
    drawing.cell_lines();
    drawing.borders(rules);
    drawing.letters(&lettered);
    drawing.symbols(entry, answer, !lettered.is_empty());
}

struct Drawing<'a, C> {
    canvas: &'a mut C,
    square: Rect,
    side: usize,
    /// The width of a cell.
    pitch: f32,
}

impl<C: Canvas> Drawing<'_, C> {
    fn shading(&mut self, rules: &Rules) {
        let cells = regions::shaded(rules).flat_map(Unit::cells).sorted().dedup();
        let rects = cells.map(|&cell| self.rect(cell)).collect_vec();
        if !rects.is_empty() {
            self.canvas.fill(&rects, Ink::SHADE);
        }
    }

    fn diagonals(&mut self, rules: &Rules) {
        for unit in rules.extra_units() {
            let ends = match unit.name() {
                UnitName::Diagonal(Diagonal::Main) => [(0, 0), (self.side, self.side)],
                UnitName::Diagonal(Diagonal::Anti) => [(self.side, 0), (0, self.side)],
                _ => continue,
            };
            // Any wider, and its square ends would stick out from under the frame.
            self.stroke([ends], 0.7 * self.border_width(), Ink::LIGHT);
        }
    }

    fn cell_lines(&mut self) {
        let side = self.side;
        let lines = (1..side).flat_map(|at| [[(0, at), (side, at)], [(at, 0), (at, side)]]);
        self.stroke(lines, 0.24 * self.border_width(), Ink::MEDIUM);
    }

    fn borders(&mut self, rules: &Rules) {
        let corners = [(0, 0), (self.side, 0), (self.side, self.side), (0, self.side)];
        let frame = corners.into_iter().circular_tuple_windows().map(|(from, to)| [from, to]);
        self.stroke(frame.chain(regions::borders(rules)), self.border_width(), Ink::BLACK);
    }

    /// Writes each region's letter in the corner of its cells.
    fn letters(&mut self, lettered: &[&Unit]) {
        let mut letters = BTreeMap::<Cell, Vec<String>>::new();
        for (index, unit) in lettered.iter().enumerate() {
            for &cell in unit.cells() {
                letters.entry(cell).or_default().push(regions::letter(index));
            }
        }
        for (cell, letters) in letters {
            let text = letters.join(" ");
            let size = self.pitch * LETTER_STRIP.min(0.84 / Weight::Regular.width_of(&text));
            let at = self.rect(cell).at(0.08, LETTER_STRIP + 0.02);
            self.canvas.write(&text, at, Style::regular(size).anchored(Anchor::Start));
        }
    }

    /// Fills the cells in reading order, which is then the order of text copied from the page.
    fn symbols(&mut self, entry: &Entry, answer: Option<&Board>, has_letters: bool) {
        let spellings = entry.spellings();
        let widest = spellings.iter().map(|text| Weight::Bold.width_of(text)).fold(0.0, f32::max);
        let size = self.pitch * f32::min(0.6, 0.74 / widest);
        let cells = iproduct!(0..self.side as u8, 0..self.side as u8);
        for ((row, column), candidates) in cells.zip(entry.puzzle.candidates()) {
            let cell = Cell { row, column };
            let rect = self.rect(cell);
            let given = entry.puzzle.get(cell).map(|symbol| (symbol, Style::bold(size)));
            let answered = || Some((answer?.get(cell)?, Style::regular(size)));
            if let Some((symbol, style)) = given.or_else(answered) {
                self.centre(&spellings[symbol.index()], rect.at(0.5, 0.5), style);
            } else if entry.puzzle.has_candidates() {
                let strip = if has_letters { LETTER_STRIP * self.pitch } else { 0.0 };
                let room = rect.inset(0.07 * self.pitch).below(strip);
                self.pencil_marks(room, candidates, &spellings, widest);
            }
        }
    }

    /// Each symbol has its own place in the cell, as on a keypad.
    fn pencil_marks(&mut self, room: Rect, marks: SymbolSet, spellings: &[String], widest: f32) {
        let columns = (self.side - 1).isqrt() + 1;
        let (across, down) = (columns as f32, self.side.div_ceil(columns) as f32);
        let fits = f32::min(0.9 * room.height / down, room.width / across / widest);
        let style = Style::regular(fits.min(0.28 * self.pitch));
        for symbol in marks.iter() {
            let (row, column) = (symbol.index() / columns, symbol.index() % columns);
            let at = room.at((column as f32 + 0.5) / across, (row as f32 + 0.5) / down);
            self.centre(&spellings[symbol.index()], at, style);
        }
    }

    fn centre(&mut self, text: &str, at: Point, style: Style) {
        self.canvas.write(text, Point { y: at.y + CAP_HEIGHT * style.size / 2.0, ..at }, style);
    }

    fn stroke(&mut self, lines: impl IntoIterator<Item = [Corner; 2]>, width: f32, ink: Ink) {
        let lines = lines.into_iter().map(|ends| ends.map(|end| self.point(end))).collect_vec();
        self.canvas.stroke(&lines, width, ink);
    }

    /// It grows more slowly than the cells, so that small boards print and large ones stay light.
    fn border_width(&self) -> f32 {
        f32::min(0.42 * self.pitch.sqrt(), 0.15 * self.pitch)
    }

    fn point(&self, (column, row): Corner) -> Point {
        self.square.at(column as f32 / self.side as f32, row as f32 / self.side as f32)
    }

    fn rect(&self, cell: Cell) -> Rect {
        Rect::square(self.point((cell.column.into(), cell.row.into())), self.pitch)
    }
}
