//! A board with a symbol in every cell, and what is wrong with it.

use crate::unit_table::{Bits, UnitTable};

/// A unit and a symbol that it must hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Item(u32);

impl Item {
    #[inline(always)]
    pub fn new(unit: usize, symbol: usize) -> Self {
        Self((unit * Bits::BITS as usize + symbol) as u32)
    }

    #[inline(always)]
    pub fn unit(self) -> usize {
        (self.0 / Bits::BITS) as usize
    }

    #[inline(always)]
    pub fn symbol(self) -> usize {
        (self.0 % Bits::BITS) as usize
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The cells of a unit that hold one symbol.
#[derive(Clone, Copy, Default)]
struct Holders {
    count: u16,
    /// Their numbers XORed together, which is the cell itself if there is just one.
    cells: u16,
    /// If there are none: where the item is in the list of missing ones.
    listed_at: u32,
}

/// Symbols count from 0 here. The filling is a solution once no item is missing.
#[derive(Clone)]
pub(super) struct Filling<'a> {
    table: &'a UnitTable,
    pub symbols: Vec<u8>,
    holders: Vec<Holders>,
    pub missing: Vec<Item>,
    /// By symbol: the units that lack it.
    lacking: Vec<Vec<u32>>,
    /// By cell: in how many of its units another cell has its symbol.
    clashes: Vec<u32>,
    /// By unit: its cells that have a clash, in this unit or another.
    clashing: Vec<Bits>,
}

impl<'a> Filling<'a> {
    pub fn new(table: &'a UnitTable, symbols: Vec<u8>) -> Self {
        let mut filling = Self {
            table,
            holders: vec![Holders::default(); Item::new(table.units, 0).index()],
            missing: Vec::new(),
            lacking: vec![Vec::new(); table.side],
            clashes: vec![0; symbols.len()],
            clashing: vec![0; table.units],
            symbols,
        };
        for (unit, symbol) in itertools::iproduct!(0..table.units, 0..table.side) {
            filling.list_as_missing(Item::new(unit, symbol));
        }
        (0..table.side.pow(2)).for_each(|cell| filling.enter(cell));
        filling
    }

    #[inline(always)]
    pub fn clashes_of(&self, cell: usize) -> usize {
        self.clashes[cell] as usize
    }

    /// In how many of a cell's units a symbol is missing.
    #[inline(always)]
    pub fn gain(&self, cell: usize, symbol: usize) -> usize {
        let holders = |unit| self.holders[Item::new(unit, symbol).index()].count;
        self.table.places_of(cell).iter().map(|place| usize::from(holders(place.unit()) == 0)).sum()
    }

    /// The cells that could take a missing item with less harm than most: those that have a clash, and
    /// those in two more units that lack the symbol.
    #[inline(always)]
    pub fn promising_cells(&self, item: Item) -> Bits {
        let (overlaps, mut in_one, mut in_two) = (self.table.overlaps_of(item.unit()), 0, 0);
        for &other in &self.lacking[item.symbol()] {
            in_two |= in_one & overlaps[other as usize];
            in_one |= overlaps[other as usize];
        }
        self.clashing[item.unit()] | in_two
    }

    #[inline(always)]
    pub fn set(&mut self, cell: usize, symbol: usize) {
        self.leave(cell);
        self.symbols[cell] = symbol as u8;
        self.enter(cell);
    }

    /// Takes a cell's symbol out of its units' counts.
    #[inline(always)]
    fn leave(&mut self, cell: usize) {
        for place in self.table.places_of(cell) {
            let item = Item::new(place.unit(), self.symbols[cell].into());
            let holders = &mut self.holders[item.index()];
            (holders.count, holders.cells) = (holders.count - 1, holders.cells ^ cell as u16);
            match (holders.count, usize::from(holders.cells)) {
                (0, _) => self.list_as_missing(item),
                (1, other) => self.set_clashes(other, self.clashes[other] - 1),
                _ => {}
            }
        }
    }

    #[inline(always)]
    fn enter(&mut self, cell: usize) {
        let mut clashes = 0;
        for place in self.table.places_of(cell) {
            let item = Item::new(place.unit(), self.symbols[cell].into());
            let holders = &mut self.holders[item.index()];
            let before = (holders.count, usize::from(holders.cells));
            (holders.count, holders.cells) = (holders.count + 1, holders.cells ^ cell as u16);
            clashes += u32::from(before.0 > 0);
            match before {
                (0, _) => self.unlist(item),
                (1, other) => self.set_clashes(other, self.clashes[other] + 1),
                _ => {}
            }
        }
        self.set_clashes(cell, clashes);
    }

    #[inline(always)]
    fn set_clashes(&mut self, cell: usize, clashes: u32) {
        if (std::mem::replace(&mut self.clashes[cell], clashes) == 0) != (clashes == 0) {
            let places = self.table.places_of(cell);
            places.iter().for_each(|place| self.clashing[place.unit()] ^= place.bit());
        }
    }

    #[inline(always)]
    fn list_as_missing(&mut self, item: Item) {
        self.holders[item.index()].listed_at = self.missing.len() as u32;
        self.missing.push(item);
        self.lacking[item.symbol()].push(item.unit() as u32);
    }

    #[inline(always)]
    fn unlist(&mut self, item: Item) {
        let at = self.holders[item.index()].listed_at;
        self.holders[self.missing[self.missing.len() - 1].index()].listed_at = at;
        self.missing.swap_remove(at as usize);
        let units = &mut self.lacking[item.symbol()];
        let at = units.iter().position(|&unit| unit as usize == item.unit());
        units.swap_remove(at.expect("a missing item's unit lacks its symbol"));
    }
}
