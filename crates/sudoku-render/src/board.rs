//! The drawing of a board.

use itertools::{Itertools, iproduct};
use sudoku_model::{Board, Cell, Rules, SymbolSet};

use crate::canvas::{Canvas, Ink, Point, Rect, Style};
use crate::font::{CAP_HEIGHT, Weight};
use crate::regions::{self, Corner};
use crate::{Entry, Marks};

/// The height of the strip for sums and letters at the top of a cell, in cells.
const CORNER_STRIP: f32 = 0.22;

/// Draws a puzzle in a square, and an answer in its blank cells. The frame straddles the edge, unless clues
/// outside the grid need room.
pub(crate) fn draw(canvas: &mut impl Canvas, room: Rect, entry: &Entry, answer: Option<&Board>) {
    let (side, marks) = (entry.puzzle.side(), Marks::of(&entry.rules));
    let [before, after] = marks.margins;
    let pitch = room.width / (before + side as f32 + after);
    let square =
        Rect::square(room.at(0.0, 0.0) + Point::new(before, before) * pitch, side as f32 * pitch);
    let first_cell = Rect::square(square.at(0.0, 0.0), pitch);
    let mut drawing = Drawing { canvas, square, side, pitch };
    marks.under.iter().for_each(|shape| shape.draw(drawing.canvas, first_cell));
    drawing.cell_lines();
    drawing.borders(&entry.rules);
    marks.over.iter().for_each(|shape| shape.draw(drawing.canvas, first_cell));
    drawing.symbols(entry, answer, marks.has_corner_text);
}

struct Drawing<'a, C> {
    canvas: &'a mut C,
    square: Rect,
    side: usize,
    /// The width of a cell.
    pitch: f32,
}

impl<C: Canvas> Drawing<'_, C> {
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

    /// Fills the cells in reading order, which is then the order of text copied from the page.
    fn symbols(&mut self, entry: &Entry, answer: Option<&Board>, has_corner_text: bool) {
        let spellings = entry.spellings();
        let widest = spellings.iter().map(|text| Weight::Bold.width_of(text)).fold(0.0, f32::max);
        let size = self.pitch * f32::min(if has_corner_text { 0.54 } else { 0.6 }, 0.74 / widest);
        let cells = iproduct!(0..self.side as u8, 0..self.side as u8);
        for ((row, column), candidates) in cells.zip(entry.puzzle.candidates()) {
            let cell = Cell { row, column };
            let rect = self.rect(cell);
            let given = entry.puzzle.get(cell).map(|symbol| (symbol, Style::bold(size)));
            let answered = || Some((answer?.get(cell)?, Style::regular(size)));
            if let Some((symbol, style)) = given.or_else(answered) {
                self.centre(&spellings[symbol.index()], rect.at(0.5, 0.5), style);
            } else if entry.puzzle.has_candidates() {
                let strip = if has_corner_text { CORNER_STRIP * self.pitch } else { 0.0 };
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
