//! Sudoku as an exact-cover problem, and back.

use dlx::{ItemId, OptionId, Problem};

use crate::{Board, Cell, Rules, Symbol};

/// The mapping between boards under some rules and exact cover.
///
/// There is an item for each cell ("this cell is filled") and for each unit and symbol ("this unit
/// has this symbol"). There is an option for each cell and symbol. One problem serves every puzzle
/// under the rules: a puzzle's givens are options to preselect.
#[derive(Clone, Debug)]
pub struct ExactCover {
    rules: Rules,
}

impl ExactCover {
    /// The mapping for these rules.
    pub fn new(rules: &Rules) -> Self {
        Self { rules: rules.clone() }
    }

    /// The problem whose solutions are all the full grids under the rules.
    pub fn problem(&self) -> Problem {
        let side = self.rules.side();
        let mut problem = Problem::new();
        let mut items = |count| (0..count).map(|_| problem.add_primary()).collect::<Vec<ItemId>>();
        let (cell_items, unit_items) = (items(side * side), items(self.rules.units().len() * side));
        for (cell_item, units) in cell_items.into_iter().zip(self.rules.units_by_cell()) {
            for symbol in 0..side {
                let items = units.iter().map(|unit| unit_items[unit * side + symbol]);
                problem
                    .add_option(std::iter::once(cell_item).chain(items))
                    .expect("the items are distinct and primary, and the largest board fits");
            }
        }
        problem
    }

    /// The options that stand for a board's filled cells.
    pub fn options(&self, board: &Board) -> impl Iterator<Item = OptionId> {
        let side = self.rules.side();
        board
            .filled()
            .map(move |(cell, symbol)| OptionId::new(cell.index(side) * side + symbol.index()))
    }

    /// The cell and symbol that an option stands for; `None` if the problem has no such option.
    pub fn placement(&self, option: OptionId) -> Option<(Cell, Symbol)> {
        let side = self.rules.side();
        let (cell, symbol) = (option.index() / side, option.index() % side);
        (cell < side * side).then(|| (Cell::at(cell, side), Symbol::at(symbol)))
    }

    /// The board that these options fill; `None` if one of them is not the problem's.
    pub fn board(&self, options: &[OptionId]) -> Option<Board> {
        let mut board = Board::empty(self.rules.side()).ok()?;
        for &option in options {
            let (cell, symbol) = self.placement(option)?;
            board.set(cell, Some(symbol)).ok()?;
        }
        Some(board)
    }
}
