//! Locked candidates for boxes of any shape. A *segment* is the cells where a line meets a box.

use fearless_simd::prelude::*;
use itertools::iproduct;
use sudoku_model::Shape;

use super::logic::Flags;
use super::sets::Sets;

/// The most lines, and so the most boxes, that a band has on a board that fits the lanes.
const MOST_LINES: usize = super::MAX_SIDE / 2;

/// The bands that run one way across the board.
#[derive(Clone)]
pub(super) struct Segments {
    /// How many lines a band has, which is also how many boxes.
    lines: usize,
    /// How many cells a segment has.
    length: usize,
    /// Line after line, so that each segment's are together.
    cells: Vec<u8>,
}

impl Segments {
    /// Those across and those down; none for a Latin square, whose boxes are its lines.
    pub fn of(shape: Shape) -> Vec<Self> {
        let (side, rows, columns) = (shape.side(), shape.rows(), shape.columns());
        let segments = |lines, length, [line_step, step]: [usize; 2]| {
            let cells =
                iproduct!(0..side, 0..side).map(|(line, at)| (line * line_step + at * step) as u8);
            Self { lines, length, cells: cells.collect() }
        };
        let both = [segments(rows, columns, [side, 1]), segments(columns, rows, [1, side])];
        both.into_iter().filter(|_| rows.min(columns) > 1).collect()
    }

    /// If only one segment of a line can hold a symbol, the rest of that segment's box cannot, and likewise
    /// with line and box swapped.
    #[inline(always)]
    pub fn sweep<S: Simd, V: Sets<S>>(&self, cells: &mut [V], flags: &mut Flags<V>) {
        let (none, lines) = (flags.changed.none(), self.lines.min(MOST_LINES));
        let mut symbols = [[none; MOST_LINES]; MOST_LINES];
        for band in self.cells.chunks_exact(lines * lines * self.length) {
            let segment =
                |l: usize, b: usize| &band[(l * lines + b) * self.length..][..self.length];
            let (mut in_line, mut in_box) = (
                [Tally { present: none, repeated: none }; MOST_LINES],
                [Tally { present: none, repeated: none }; MOST_LINES],
            );
            for l in 0..lines {
                for b in 0..lines {
                    let mut present = none;
                    for &cell in segment(l, b) {
                        present |= cells[usize::from(cell)];
                    }
                    (symbols[l][b], in_line[l], in_box[b]) =
                        (present, in_line[l].with(present), in_box[b].with(present));
                }
            }
            let (mut taken_in_line, mut taken_in_box) = ([none; MOST_LINES], [none; MOST_LINES]);
            for l in 0..lines {
                for b in 0..lines {
                    let required = symbols[l][b] & !(in_line[l].repeated & in_box[b].repeated);
                    taken_in_line[l] |= required;
                    taken_in_box[b] |= required;
                }
            }
            for l in 0..lines {
                for b in 0..lines {
                    let optional = symbols[l][b] & in_line[l].repeated & in_box[b].repeated;
                    let lost = optional & (taken_in_line[l] | taken_in_box[b]);
                    flags.changed |= lost;
                    for &cell in segment(l, b) {
                        cells[usize::from(cell)] &= !lost;
                    }
                }
            }
        }
    }
}

/// The symbols that some segments have at least once, and at least twice.
#[derive(Clone, Copy)]
struct Tally<V> {
    present: V,
    repeated: V,
}

impl<V> Tally<V> {
    #[inline(always)]
    fn with<S: Simd>(self, symbols: V) -> Self
    where
        V: Sets<S>,
    {
        Self { present: self.present | symbols, repeated: self.repeated | (self.present & symbols) }
    }
}
