//! Sudoku as an exact-cover problem, and back.

use dlx::{ItemId, OptionId, Problem};

use crate::variant::Encoding;
use crate::{Board, Cell, Rules, SideMismatch, Symbol, SymbolSet};

/// The mapping between boards under some rules and exact cover.
///
/// There is an item for each cell ("this cell is filled") and for each unit and symbol ("this unit
/// has this symbol"), numbered in that order. There is an option for each cell and symbol.
/// [Constraints](Rules::constraints) add more items and options after those.
#[derive(Clone, Debug)]
pub struct ExactCover {
    side: usize,
    /// What each option stands for, in reading order and then by symbol.
    placements: Vec<(Cell, Symbol)>,
    option_count: usize,
}

impl ExactCover {
    /// The problem whose solutions are all full grids under the rules, and its mapping. It serves
    /// every puzzle without candidates: the givens are [options](Self::options) to preselect.
    pub fn of_rules(rules: &Rules) -> (Problem, Self) {
        Self::build(rules, &vec![SymbolSet::all(rules.side()); rules.side().pow(2)])
    }

    /// The problem whose solutions are those of one puzzle, and its mapping. It has only the options
    /// that the puzzle [leaves possible](Rules::possible), so it is much the smaller.
    ///
    /// # Errors
    /// The board is of another size than the rules.
    pub fn of_puzzle(rules: &Rules, puzzle: &Board) -> Result<(Problem, Self), SideMismatch> {
        Ok(Self::build(rules, &rules.possible(puzzle)?))
    }

    fn build(rules: &Rules, possible: &[SymbolSet]) -> (Problem, Self) {
        let (side, mut problem) = (rules.side(), Problem::new());
        let mut items = |count| (0..count).map(|_| problem.add_primary()).collect::<Vec<ItemId>>();
        let (cell_items, unit_items) = (items(side * side), items(rules.units().len() * side));
        let encoding = Encoding::new(rules, possible);
        let (kinds, of_placement, others) = match &encoding {
            Some(it) => (&it.is_primary[..], &it.of_placement[..], &it.options[..]),
            None => Default::default(),
        };
        let add =
            |&is_primary| if is_primary { problem.add_primary() } else { problem.add_secondary() };
        let more_items: Vec<ItemId> = kinds.iter().map(add).collect();
        let more = |&item: &usize| more_items[item];
        let sound = "each option has distinct items and a primary one, and the largest board fits";
        let mut placements = Vec::with_capacity(possible.iter().map(|set| set.len()).sum());
        for (index, (symbols, units)) in possible.iter().zip(rules.units_by_cell()).enumerate() {
            for symbol in symbols.iter() {
                let items = units.iter().map(|unit| unit_items[unit * side + symbol.index()]);
                let more =
                    of_placement.get(index * side + symbol.index()).into_iter().flatten().map(more);
                problem
                    .add_option(std::iter::once(cell_items[index]).chain(items).chain(more))
                    .expect(sound);
                placements.push((Cell::at(index, side), symbol));
            }
        }
        for items in others {
            problem.add_option(items.iter().map(more)).expect(sound);
        }
        let option_count = problem.option_count();
        (problem, Self { side, placements, option_count })
    }

    /// The options that stand for a board's filled cells, as far as the problem has them.
    pub fn options(&self, board: &Board) -> impl Iterator<Item = OptionId> {
        let has_all = self.placements.len() == self.side.pow(3) && board.side() == self.side;
        let position = move |(cell, symbol): (Cell, Symbol)| match has_all {
            true => Some(cell.index(self.side) * self.side + symbol.index()),
            false => self.placements.binary_search(&(cell, symbol)).ok(),
        };
        board.filled().filter_map(position).map(OptionId::new)
    }

    /// The cell and symbol that an option stands for; `None` if it is a constraint's, or not the problem's.
    pub fn placement(&self, option: OptionId) -> Option<(Cell, Symbol)> {
        self.placements.get(option.index()).copied()
    }

    /// The board that these options fill; `None` if one of them is not the problem's.
    pub fn board(&self, options: &[OptionId]) -> Option<Board> {
        let mut board = Board::empty(self.side).ok()?;
        let of_constraints = self.placements.len()..self.option_count;
        for &option in options.iter().filter(|it| !of_constraints.contains(&it.index())) {
            let (cell, symbol) = self.placement(option)?;
            board.set(cell, Some(symbol)).ok()?;
        }
        Some(board)
    }
}

impl Rules {
    /// For each cell, row by row, what it could hold at a first glance: a filled cell's symbol, or
    /// those of a blank cell's candidates that no filled cell in one of its units has.
    ///
    /// # Errors
    /// The board is of another size than the rules.
    pub fn possible(&self, board: &Board) -> Result<Vec<SymbolSet>, SideMismatch> {
        self.check_side(board)?;
        let mut possible: Vec<SymbolSet> = board.candidates().collect();
        for cells in self.units().iter().map(|unit| unit.cells()) {
            let taken: SymbolSet = cells.iter().filter_map(|&cell| board.get(cell)).collect();
            for cell in cells.iter().filter(|&&cell| board.get(cell).is_none()) {
                possible[cell.index(self.side())] = possible[cell.index(self.side())] - taken;
            }
        }
        Ok(possible)
    }
}
