//! Clues that follow from the others at once, as a naked or hidden single. About half of a grid's
//! clues are removed this way, with no search.

use sudoku_model::{Board, Cell, Rules, Symbol, SymbolSet};

/// The rules, arranged for finding singles.
pub(crate) struct Singles {
    side: usize,
    units_by_cell: Vec<Vec<usize>>,
    cells_by_unit: Vec<Vec<usize>>,
}

/// For each unit, the symbols of its clues.
#[derive(Clone)]
pub(crate) struct Taken(Vec<SymbolSet>);

impl Singles {
    pub fn new(rules: &Rules) -> Self {
        let side = rules.side();
        let indices = |cells: &[Cell]| cells.iter().map(|cell| cell.index(side)).collect();
        let cells_by_unit = rules.units().iter().map(|unit| indices(unit.cells())).collect();
        Self { side, units_by_cell: rules.units_by_cell(), cells_by_unit }
    }

    pub fn taken(&self, board: &Board) -> Taken {
        let values = board.values();
        let symbols = |cells: &Vec<usize>| {
            cells.iter().filter_map(|&cell| Symbol::new(values[cell])).collect()
        };
        Taken(self.cells_by_unit.iter().map(symbols).collect())
    }

    /// Notes that a cell has gained or lost its clue.
    pub fn update(&self, taken: &mut Taken, cell: Cell, symbol: Symbol, is_clue: bool) {
        for &unit in &self.units_by_cell[cell.index(self.side)] {
            let set = &mut taken.0[unit];
            *set = if is_clue { *set | symbol.into() } else { *set - symbol.into() };
        }
    }

    /// Whether the clues leave a blank cell only this symbol, or the symbol only this cell in a unit.
    pub fn is_forced(&self, board: &Board, taken: &Taken, cell: Cell, symbol: Symbol) -> bool {
        let (index, values) = (cell.index(self.side), board.values());
        let seen_from = |cell: usize| {
            self.units_by_cell[cell].iter().fold(SymbolSet::EMPTY, |set, &u| set | taken.0[u])
        };
        let is_closed = |&other: &usize| {
            values[other] != 0 || other == index || seen_from(other).contains(symbol)
        };
        let mut units = self.units_by_cell[index].iter().rev();
        seen_from(index) | symbol.into() == SymbolSet::all(self.side)
            || units.any(|&u| self.cells_by_unit[u].iter().all(is_closed))
    }
}
