//! Primitives as more items and options of an exact-cover problem.
//!
//! The problem needs no colours, so clause learning takes it too, and each solution of the puzzle is just
//! one of the problem. Certificates number their variables by this order, so it must never change.

use super::{Automaton, Primitive, all_digits, bit, digits_in};
use crate::{Rules, SymbolSet};

/// An item, numbered from 0 among these.
type Item = usize;

pub(crate) struct Encoding {
    side: usize,
    possible: Vec<u16>,
    /// For each item.
    pub is_primary: Vec<bool>,
    /// By cell and then digit: the items that the placement's option gets.
    pub of_placement: Vec<Vec<Item>>,
    /// By cell and then digit: the items of an option that is chosen if the cell has another digit.
    of_absence: Vec<Vec<Item>>,
    /// The options that are no placements.
    pub options: Vec<Vec<Item>>,
}

impl Encoding {
    /// `None` if the rules have no primitives. `possible` has the digits that each cell has options for.
    pub fn new(rules: &Rules, possible: &[SymbolSet]) -> Option<Self> {
        rules.primitives().first()?;
        let (side, possible) = (rules.side(), possible.iter().map(|it| it.bits() as u16).collect());
        let (of_placement, of_absence) =
            (vec![Vec::new(); side.pow(3)], vec![Vec::new(); side.pow(3)]);
        let (is_primary, options) = Default::default();
        let mut it = Self { side, possible, is_primary, of_placement, of_absence, options };
        rules.primitives().iter().for_each(|primitive| it.add(primitive));
        let absences = std::mem::take(&mut it.of_absence).into_iter();
        it.options.extend(absences.filter(|items| !items.is_empty()));
        Some(it)
    }

    fn add(&mut self, primitive: &Primitive) {
        match primitive {
            Primitive::Different(cells) => _ = self.digits_of(cells, cells.len() == self.side),
            Primitive::Sets { cells, sets } => {
                // A digit is either in one of the cells or not in the chosen set.
                let (digits, choice) = (self.digits_of(cells, true), self.item(true));
                for set in sets.iter() {
                    let others = digits_in(all_digits(self.side) & !set);
                    self.options
                        .push(others.map(|it| digits[it as usize - 1]).chain([choice]).collect());
                }
            }
            Primitive::Sum { terms, total } => {
                self.add_paths(&Automaton::of_sum(self.side, terms, *total))
            }
            Primitive::Pair([a, b], relation) => {
                let (firsts, seconds) = (self.reading(*a), self.reading(*b));
                for (digit, first) in firsts {
                    let may_follow =
                        seconds.iter().filter(|it| relation[digit as usize - 1] & bit(it.0) != 0);
                    self.options.extend(may_follow.map(|it| vec![first, it.1]));
                }
            }
            Primitive::Automaton(automaton) => self.add_paths(automaton),
        }
    }

    /// An option for each transition and digit. A state is entered once and left once, unless the option
    /// that does both at once marks it as unused.
    fn add_paths(&mut self, automaton: &Automaton) {
        let last = automaton.states - 1;
        let (mut entries, mut exits) = (Vec::new(), Vec::new());
        for state in 0..=last {
            entries.push((state != 0).then(|| self.item(true)));
            exits.push((state != last).then(|| self.item(true)));
            self.options.extend(entries[state].zip(exits[state]).map(|(a, b)| vec![a, b]));
        }
        for (&cell, layer) in automaton.cells.iter().zip(&automaton.layers) {
            let digits = self.reading(cell);
            for it in layer {
                let ends = [exits[it.from as usize], entries[it.to as usize]].into_iter().flatten();
                let read = digits.iter().filter(|(digit, _)| it.digits & bit(*digit) != 0);
                self.options.extend(read.map(|&(_, item)| ends.clone().chain([item]).collect()));
            }
        }
    }

    /// For each possible digit of a cell, a new item that is left to be covered only if the cell holds it.
    fn reading(&mut self, cell: u8) -> Vec<(i32, Item)> {
        let digits = digits_in(self.possible[usize::from(cell)]);
        let item = |digit: i32| {
            let placement = self.placement(cell, digit);
            if self.of_absence[placement].is_empty() {
                let held_or_not = self.item(true);
                self.of_placement[placement].push(held_or_not);
                self.of_absence[placement].push(held_or_not);
            }
            let item = self.item(true);
            self.of_absence[placement].push(item);
            (digit, item)
        };
        digits.map(item).collect()
    }

    /// For each digit, a new item that any of the cells covers by holding it.
    fn digits_of(&mut self, cells: &[u8], is_primary: bool) -> Vec<Item> {
        let digits = digits_in(all_digits(self.side));
        let item = |digit: i32| {
            let item = self.item(is_primary);
            for &cell in cells {
                let placement = self.placement(cell, digit);
                self.of_placement[placement].push(item);
            }
            item
        };
        digits.map(item).collect()
    }

    fn placement(&self, cell: u8, digit: i32) -> usize {
        usize::from(cell) * self.side + digit as usize - 1
    }

    fn item(&mut self, is_primary: bool) -> Item {
        self.is_primary.push(is_primary);
        self.is_primary.len() - 1
    }
}
