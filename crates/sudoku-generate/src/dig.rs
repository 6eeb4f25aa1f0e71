//! One puzzle on its way down from a full grid.

use sudoku_model::{Board, Cell, Symbol};

use crate::singles::{Singles, Taken};

/// A puzzle that is being dug. Apart from a trial that is under way, it has just one solution.
#[derive(Clone)]
pub(crate) struct Dig {
    pub board: Board,
    pub solution: Board,
    pub clues: usize,
    /// The orbits still to try, by number, the next one last.
    pub untried: Vec<usize>,
    /// Whether each orbit that was tried and kept was proved to be needed for uniqueness.
    pub is_minimal: bool,
    taken: Taken,
}

impl Dig {
    pub fn new(board: Board, solution: Board, singles: &Singles) -> Self {
        let clues = board.values().iter().filter(|&&value| value != 0).count();
        let taken = singles.taken(&board);
        Self { board, solution, clues, untried: Vec::new(), is_minimal: true, taken }
    }

    pub fn has(&self, orbit: &[Cell]) -> bool {
        self.board.get(orbit[0]).is_some()
    }

    pub fn symbol(&self, cell: Cell) -> Symbol {
        self.solution.get(cell).expect("a solution is full")
    }

    /// Blanks an orbit, and says whether singles give it back.
    pub fn blank(&mut self, orbit: &[Cell], singles: &Singles) -> bool {
        self.clues -= orbit.len();
        orbit.iter().fold(true, |is_forced, &cell| {
            self.set(cell, false, singles);
            is_forced && singles.force(&self.board, &self.taken, cell, self.symbol(cell))
        })
    }

    pub fn restore(&mut self, orbit: &[Cell], singles: &Singles) {
        self.clues += orbit.len();
        orbit.iter().for_each(|&cell| self.set(cell, true, singles));
    }

    fn set(&mut self, cell: Cell, is_clue: bool, singles: &Singles) {
        let symbol = self.symbol(cell);
        self.board.set(cell, is_clue.then_some(symbol)).expect("the cell is on the board");
        singles.note(&mut self.taken, cell, symbol, is_clue);
    }
}
