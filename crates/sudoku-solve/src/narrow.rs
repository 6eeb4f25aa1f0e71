//! Singles and locked candidates on a board of any size. They finish an easy puzzle with no matrix, and
//! leave a hard one much smaller for the engines that search.

use sudoku_model::{Board, Symbol, SymbolSet};

use crate::unit_table::{Bits, UnitTable, ones};

/// What each cell may still hold, in reading order. No set is empty.
pub(crate) struct Narrowed(pub Vec<Bits>);

impl Narrowed {
    /// `None` if the inferences show that the puzzle has no solution.
    pub fn new(table: &UnitTable, puzzle: &Board) -> Option<Self> {
        let sets = puzzle.candidates().map(SymbolSet::bits).collect();
        let mut work = Narrowing { table, sets, is_changed: vec![true; table.units] };
        loop {
            while work.is_changed.contains(&true) {
                (0..table.units).try_for_each(|unit| work.find_singles(unit))?;
            }
            if !work.sets.iter().copied().all(is_single) {
                (0..table.units).for_each(|unit| work.find_locked(unit));
            }
            if !work.is_changed.contains(&true) {
                return Some(Self(work.sets));
            }
        }
    }

    /// How many cells have a choice.
    pub fn open_cells(&self) -> usize {
        self.0.iter().filter(|&&set| !is_single(set)).count()
    }

    /// A puzzle with the same solutions. If no cell is open, it is the only one.
    pub fn board(&self) -> Board {
        let board = if self.open_cells() == 0 {
            let values = self.0.iter().map(|set| set.trailing_zeros() as u8 + 1);
            Board::from_values(&values.collect::<Vec<u8>>())
        } else {
            let symbols =
                |&set: &Bits| ones(set).filter_map(|at| Symbol::new(at as u8 + 1)).collect();
            Board::from_candidates(&self.0.iter().map(symbols).collect::<Vec<SymbolSet>>())
        };
        board.expect("the sets came from a board")
    }
}

struct Narrowing<'a> {
    table: &'a UnitTable,
    sets: Vec<Bits>,
    /// By unit: whether a cell has lost a candidate since singles were last looked for.
    is_changed: Vec<bool>,
}

impl Narrowing<'_> {
    /// Applies a unit's naked and hidden singles; `None` if it cannot be filled.
    fn find_singles(&mut self, unit: usize) -> Option<()> {
        if !std::mem::take(&mut self.is_changed[unit]) {
            return Some(());
        }
        let (mut placed, mut present, mut repeated) = (0, 0, 0);
        let (mut open, mut count) = ([0; Bits::BITS as usize], 0);
        for &cell in self.table.cells_of(unit) {
            let set = self.sets[usize::from(cell)];
            let is_open = !is_single(set);
            (open[count], count) = (cell, count + usize::from(is_open));
            placed |= if is_open { 0 } else { set };
            repeated |= present & set;
            present |= set;
        }
        // Each cell that has no choice must account for a symbol of its own.
        if present != self.table.all() || placed.count_ones() as usize + count != self.table.side {
            return None;
        }
        for cell in open[..count].iter().copied().map(usize::from) {
            let left = self.sets[cell] & !placed;
            self.keep(cell, if left & !repeated == 0 { left } else { left & !repeated });
        }
        Some(())
    }

    /// A symbol whose cells in this unit all lie in another is nowhere else in the other.
    fn find_locked(&mut self, unit: usize) {
        let (table, cells) = (self.table, self.table.cells_of(unit));
        let is_open = |&cell: &u16| Bits::from(!is_single(self.sets[usize::from(cell)]));
        let open = cells.iter().rfold(0, |open, cell| open << 1 | is_open(cell));
        for (other, &inside) in table.overlaps_of(unit).iter().enumerate() {
            if is_single(open & inside) {
                continue;
            }
            let symbols =
                |among| ones(among).fold(0, |all, at| all | self.sets[usize::from(cells[at])]);
            let locked = symbols(open & inside) & !symbols(!inside & table.all());
            if locked != 0 {
                for at in ones(table.all() & !table.overlaps_of(other)[unit]) {
                    self.keep(table.cell_at(other, at), !locked);
                }
            }
        }
    }

    #[inline(always)]
    fn keep(&mut self, cell: usize, symbols: Bits) {
        // Whether a cell changes is too hard to predict for a branch to pay.
        let changes = self.sets[cell] & !symbols != 0;
        self.sets[cell] &= symbols;
        self.table
            .places_of(cell)
            .iter()
            .for_each(|place| self.is_changed[place.unit()] |= changes);
    }
}

/// Whether a set has one member at most.
#[inline(always)]
fn is_single(set: Bits) -> bool {
    set & set.wrapping_sub(1) == 0
}
