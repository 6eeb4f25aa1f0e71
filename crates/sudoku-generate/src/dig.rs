//! One puzzle whose clues are being removed, starting from a full grid.

use sudoku_model::{Board, Cell, Symbol};

use crate::pattern::Orbit;
use crate::singles::{Singles, Taken};

/// A puzzle that is being dug. Apart from a trial that is under way, it has just one solution.
#[derive(Clone)]
pub(crate) struct Dig {
    pub board: Board,
    pub solution: Board,
    pub clues: usize,
    /// The orbits still to try, by number, the next one last.
    pub untried: Vec<usize>,
    pub minimality: Minimality,
    /// The seed for any choices that follow the digging.
    pub seed: u64,
    taken: Taken,
}

/// Whether a puzzle is known to be minimal, and if not, why it has kept some orbits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Minimality {
    /// Each orbit of clues is proved to be needed for uniqueness.
    Minimal,
    /// Some are there for the grade or the number of clues.
    Limited,
    /// Some are there because a proof took too long.
    Unproved,
}

impl Dig {
    pub fn new(board: Board, solution: Board, singles: &Singles) -> Self {
        let clues = board.values().iter().filter(|&&value| value != 0).count();
        let (taken, minimality) = (singles.taken(&board), Minimality::Minimal);
        Self { board, solution, clues, untried: Vec::new(), minimality, seed: 0, taken }
    }

    /// The numbers of the orbits that are clues, and of those that are blank.
    pub fn partition(&self, orbits: &[Orbit]) -> (Vec<usize>, Vec<usize>) {
        (0..orbits.len()).partition(|&orbit| self.board.get(orbits[orbit][0]).is_some())
    }

    pub fn symbol(&self, cell: Cell) -> Symbol {
        self.solution.get(cell).expect("a solution is full")
    }

    /// Blanks an orbit, and says whether its symbols all follow from the other clues as singles.
    pub fn blank(&mut self, orbit: &[Cell], singles: &Singles) -> bool {
        self.clues -= orbit.len();
        orbit.iter().fold(true, |is_forced, &cell| {
            self.set(cell, false, singles);
            is_forced && singles.is_forced(&self.board, &self.taken, cell, self.symbol(cell))
        })
    }

    pub fn restore(&mut self, orbit: &[Cell], singles: &Singles) {
        self.clues += orbit.len();
        orbit.iter().for_each(|&cell| self.set(cell, true, singles));
    }

    fn set(&mut self, cell: Cell, is_clue: bool, singles: &Singles) {
        let symbol = self.symbol(cell);
        self.board.set(cell, is_clue.then_some(symbol)).expect("the cell is on the board");
        singles.update(&mut self.taken, cell, symbol, is_clue);
    }
}
