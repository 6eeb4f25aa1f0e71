//! One symmetry, and what it does to a board.

use super::classic;
use super::layout::{Layout, Order, identity};
use crate::{Board, SeededRng, SideMismatch, Symbol, SymbolSet};

/// A permutation of a board's cells, and a relabelling of its symbols.
///
/// The same symmetry takes a puzzle's solutions to those of its image:
///
/// ```
/// use sudoku_model::{Board, Rules, Shape, Symmetries};
///
/// let rules = Rules::new(Shape::new(2, 2)?);
/// let symmetry = Symmetries::of(&rules).random(7, 0);
/// let puzzle = symmetry.apply(&"12.. ..1. .3.. ...3".parse::<Board>()?)?;
/// let solution = symmetry.apply(&"1234 3412 2341 4123".parse::<Board>()?)?;
/// assert!(rules.clashes(&solution)?.is_empty());
/// assert!(puzzle.filled().all(|(cell, symbol)| solution.get(cell) == Some(symbol)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    layout: Layout,
    /// For each value, the value that it becomes. A blank, 0, stays blank.
    labels: Order,
}

impl Symmetry {
    /// This layout, and a uniformly random relabelling if there is a generator for it.
    pub(super) fn new(layout: Layout, rng: Option<&mut SeededRng>) -> Self {
        let mut labels = identity(layout.side() + 1);
        if let Some(rng) = rng {
            rng.shuffle(&mut labels[1..]);
        }
        Self { layout, labels }
    }

    /// The board's image, with its candidates moved and relabelled as its symbols are.
    ///
    /// # Errors
    /// The symmetry is for boards of another size.
    pub fn apply(&self, board: &Board) -> Result<Board, SideMismatch> {
        SideMismatch::check(board, self.layout.side())?;
        let (values, labels) = (board.values(), &self.labels);
        let image = match classic::image(&self.layout, labels, values) {
            Some(image) => Board::new(9, &image, None),
            None => {
                let image = self.layout.sources().map(|source| labels[usize::from(values[source])]);
                Board::new(board.side(), &image.collect::<Vec<u8>>(), None)
            }
        };
        let Some(sets) = board.while_blank() else { return Ok(image) };
        let moved = self.layout.sources().map(|source| self.relabel(sets[source]));
        Ok(image.with_while_blank(Some(moved.collect())))
    }

    fn relabel(&self, set: SymbolSet) -> SymbolSet {
        let label = |symbol: Symbol| Symbol::new(self.labels[usize::from(symbol.value())]);
        set.iter().filter_map(label).collect()
    }
}
