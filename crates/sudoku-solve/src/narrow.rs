//! Singles and locked candidates on a board of any size. They finish an easy puzzle with no matrix, and
//! leave a hard one much smaller for the engines that search.

use sudoku_model::{Board, Symbol, SymbolSet};

use crate::unit_table::{Bits, UnitTable, ones};

/// What each cell may still hold, in reading order. No set is empty.
pub(crate) struct Narrowed(pub Vec<Bits>);

impl Narrowed {
    /// `None` if the inferences show that the puzzle has no solution.
    pub fn new(table: &UnitTable, puzzle: &Board) -> Option<Self> {
        let sets: Vec<Bits> = puzzle.candidates().map(SymbolSet::bits).collect();
        let unit =
            UnitState { open: table.all(), repeated_before: table.all(), ..UnitState::default() };
        let open = Vec::with_capacity(sets.len());
        let mut work = Narrowing { table, sets, open, units: vec![unit; table.units] };
        for cell in 0..work.sets.len() {
            match has_no_choice(work.sets[cell]) {
                true => work.place(cell)?,
                false => work.open.push(cell),
            }
        }
        loop {
            while work.find_singles()? {}
            if work.open.is_empty() || !work.find_locked() {
                return Some(Self(work.sets));
            }
        }
    }

    /// How many cells have a choice.
    pub fn open_cells(&self) -> usize {
        self.0.iter().filter(|&&set| !has_no_choice(set)).count()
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
    /// The cells that are not placed yet.
    open: Vec<usize>,
    units: Vec<UnitState>,
}

#[derive(Clone, Copy, Default)]
struct UnitState {
    /// The unit's cells that are not placed yet, and the symbols of the others.
    open: Bits,
    placed: Bits,
    /// The symbols that this pass has met in open cells at least once, and at least twice.
    present: Bits,
    repeated: Bits,
    /// Those that the last pass met twice, or all of them before the first. Any other has one cell at most.
    repeated_before: Bits,
}

impl Narrowing<'_> {
    /// Notes that a cell has no choice; `None` if it has no symbol, or one that its units have already.
    #[inline(always)]
    fn place(&mut self, cell: usize) -> Option<()> {
        let (set, mut taken) = (self.sets[cell], 0);
        for place in self.table.places_of(cell) {
            let unit = &mut self.units[place.unit()];
            taken |= unit.placed;
            (unit.open, unit.placed) = (unit.open ^ place.bit(), unit.placed | set);
        }
        (set & !taken != 0 && has_no_choice(set)).then_some(())
    }

    /// One pass over the open cells for naked and hidden singles. It says whether another could find
    /// more, or is `None` if a unit cannot be filled.
    fn find_singles(&mut self) -> Option<bool> {
        let (before, mut kept) = (self.open.len(), 0);
        for index in 0..before {
            let (cell, mut placed, mut repeated) = (self.open[index], 0, Bits::MAX);
            let places = self.table.places_of(cell);
            for place in places {
                placed |= self.units[place.unit()].placed;
                repeated &= self.units[place.unit()].repeated_before;
            }
            let left = self.sets[cell] & !placed;
            if has_no_choice(left) || left & !repeated != 0 {
                self.sets[cell] = if has_no_choice(left) { left } else { left & !repeated };
                self.place(cell)?;
                continue;
            }
            (self.sets[cell], self.open[kept], kept) = (left, cell, kept + 1);
            for place in places {
                let unit = &mut self.units[place.unit()];
                unit.repeated |= unit.present & left;
                unit.present |= left;
            }
        }
        self.open.truncate(kept);
        let mut is_changed = kept < before;
        for unit in &mut self.units {
            (unit.present | unit.placed == self.table.all()).then_some(())?;
            is_changed |= unit.repeated != unit.repeated_before;
            (unit.present, unit.repeated, unit.repeated_before) = (0, 0, unit.repeated);
        }
        Some(is_changed)
    }

    /// A symbol whose cells in one unit all lie in another is nowhere else in the other. Says whether
    /// that removed a candidate.
    fn find_locked(&mut self) -> bool {
        let (table, mut removed) = (self.table, 0);
        for (unit, &UnitState { open, .. }) in self.units.iter().enumerate() {
            for (other, &inside) in table.overlaps_of(unit).iter().enumerate() {
                if has_no_choice(open & inside) {
                    continue;
                }
                let symbols =
                    |among| ones(among).fold(0, |all, at| all | self.sets[table.cell_at(unit, at)]);
                let locked = symbols(open & inside) & !symbols(open & !inside);
                if locked != 0 {
                    for at in ones(self.units[other].open & !table.overlaps_of(other)[unit]) {
                        let set = &mut self.sets[table.cell_at(other, at)];
                        (removed, *set) = (removed | *set & locked, *set & !locked);
                    }
                }
            }
        }
        removed != 0
    }
}

/// Whether a set has one member at most.
#[inline(always)]
fn has_no_choice(set: Bits) -> bool {
    set & set.wrapping_sub(1) == 0
}
