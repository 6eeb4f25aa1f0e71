//! A position's candidates, numbered, and the links between them.

use std::ops::{Index, Not};

use crate::position::{Candidate, Choice, Position};

/// The statement that a numbered candidate is true, or that it is false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Claim(u32);

impl Claim {
    pub fn on(candidate: u32) -> Self {
        Self(2 * candidate + 1)
    }

    pub fn off(candidate: u32) -> Self {
        Self(2 * candidate)
    }

    pub fn is_on(self) -> bool {
        self.0 & 1 == 1
    }

    pub fn candidate(self) -> u32 {
        self.0 / 2
    }

    /// Below twice the number of candidates.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Claim {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Numbered lists of numbers, end to end.
#[derive(Clone)]
pub(super) struct Lists {
    items: Vec<u32>,
    bounds: Vec<u32>,
}

impl Lists {
    pub fn with_capacity(lists: usize, items: usize) -> Self {
        let mut bounds = Vec::with_capacity(lists + 1);
        bounds.push(0);
        Self { items: Vec::with_capacity(items), bounds }
    }

    pub fn push(&mut self, list: impl IntoIterator<Item = u32>) {
        list.into_iter().for_each(|item| self.items.push(item));
        self.end_list();
    }

    /// Adds to a list that is not yet ended.
    pub fn extend_last(&mut self, items: &[u32]) {
        self.items.extend_from_slice(items);
    }

    pub fn end_list(&mut self) {
        self.bounds.push(self.items.len() as u32);
    }

    pub fn clear(&mut self) {
        self.items.clear();
        self.bounds.truncate(1);
    }
}

impl Index<u32> for Lists {
    type Output = [u32];

    #[inline]
    fn index(&self, list: u32) -> &[u32] {
        let list = list as usize;
        &self.items[self.bounds[list] as usize..self.bounds[list + 1] as usize]
    }
}

pub(crate) struct Graph {
    /// In reading order, and then by symbol.
    pub(super) candidates: Vec<Candidate>,
    /// The open choices: the cells, and then the places.
    pub(super) choices: Vec<Choice>,
    /// For each choice, its candidates.
    pub(super) options: Lists,
    /// For each candidate, its choices. The first is its cell.
    pub(super) memberships: Lists,
    /// For each candidate, those that share a choice with it. Those of its cell come first.
    pub(super) rivals: Lists,
    /// For each candidate, those that are the only other option of one of its choices, in the same order.
    pub(super) partners: Lists,
    /// For each candidate, how many others its cell has.
    cellmates: Vec<u8>,
    /// For each cell and symbol, the candidate's number if there is one.
    numbers: Vec<u32>,
    side: usize,
}

impl Graph {
    pub fn new(position: &Position<'_>) -> Self {
        let (geometry, side) = (position.geometry, position.geometry.side);
        let candidates: Vec<Candidate> = position.all_in(geometry.cells()).collect();
        let (count, mut numbers) = (candidates.len(), vec![0; side.pow(3)]);
        (0..).zip(&candidates).for_each(|(number, c)| numbers[c.cell * side + c.symbol] = number);

        let cells = geometry.cells().map(Choice::Cell);
        let places = (0..geometry.units.len())
            .flat_map(|unit| (0..side).map(move |symbol| Choice::Place { unit, symbol }));
        let all = geometry.cells().len() + geometry.units.len() * side;
        let (mut choices, mut options) =
            (Vec::with_capacity(all), Lists::with_capacity(all, 4 * count));
        let mut choice_numbers = Vec::with_capacity(all);
        cells.chain(places).for_each(|choice| {
            choice_numbers.push(choices.len() as u32);
            if position.options(choice).next().is_some() {
                options.push(position.options(choice).map(|c| numbers[c.cell * side + c.symbol]));
                choices.push(choice);
            }
        });

        let (of_cells, of_places) = choice_numbers.split_at(geometry.cells().len());
        let mut memberships = Lists::with_capacity(count, 4 * count);
        for &Candidate { cell, symbol } in &candidates {
            let places =
                geometry.slots_of[cell].iter().map(|at| of_places[at.unit * side + symbol]);
            memberships.push([of_cells[cell]].into_iter().chain(places));
        }
        let cellmates = |c: &Candidate| position.symbols(c.cell).size() as u8 - 1;
        Self {
            rivals: neighbours(count, &memberships, &options, usize::MAX),
            partners: neighbours(count, &memberships, &options, 2),
            cellmates: candidates.iter().map(cellmates).collect(),
            candidates,
            choices,
            options,
            memberships,
            numbers,
            side,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.candidates.len()
    }

    pub(super) fn candidate(&self, claim: Claim) -> Candidate {
        self.candidates[claim.candidate() as usize]
    }

    pub(super) fn cellmates(&self, candidate: u32) -> usize {
        self.cellmates[candidate as usize].into()
    }

    pub(super) fn choice_number(&self, choice: Choice) -> u32 {
        self.choices.partition_point(|&earlier| earlier < choice) as u32
    }

    pub(super) fn number(&self, candidate: Candidate) -> u32 {
        self.numbers[candidate.cell * self.side + candidate.symbol]
    }
}

/// For each candidate, the others in its choices that have at most so many options, each once.
fn neighbours(count: usize, memberships: &Lists, options: &Lists, most: usize) -> Lists {
    let mut lists = Lists::with_capacity(count, most.min(12) * count);
    let mut last_met = vec![u32::MAX; count];
    for own in 0..count as u32 {
        last_met[own as usize] = own;
        let small =
            memberships[own].iter().map(|&choice| &options[choice]).filter(|all| all.len() <= most);
        for &other in small.flatten() {
            // Pushing and taking back costs less than a branch that cannot be predicted.
            let is_known = std::mem::replace(&mut last_met[other as usize], own) == own;
            lists.items.push(other);
            lists.items.truncate(lists.items.len() - usize::from(is_known));
        }
        lists.end_list();
    }
    lists
}
