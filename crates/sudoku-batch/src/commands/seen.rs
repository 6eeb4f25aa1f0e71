//! A set of boards that remembers where each was first seen.
//!
//! Boards are kept whole, never as hashes, so two that differ are never taken for one. Up to 9x9 a
//! board takes 48 bytes in a list, and 6 to 12 in the table that leads there.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

use hashbrown::HashTable;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::place::Place;

/// Four bits for each of 81 cells, with zeros after the last.
type Packed = [u8; 41];

/// The list grows by this many at a time, so it is never copied.
const CHUNK: usize = 1 << 14;

/// A board's text in few bytes, if it is no more than 81 dots and digits.
fn pack(key: &str) -> Option<Packed> {
    let mut packed = [0; 41];
    for (at, cell) in key.bytes().enumerate() {
        let code = cell.checked_sub(b'-').filter(|code| (1..=12).contains(code) && at < 81)?;
        packed[at / 2] |= code << (at % 2 * 4);
    }
    Some(packed)
}

pub(super) struct Seen {
    list: Vec<Vec<(Packed, Place)>>,
    table: HashTable<u32>,
    /// Drawn at random, so that no file can be made to collide.
    seed: u64,
    others: HashMap<Box<str>, Place>,
}

impl Seen {
    pub fn new() -> Self {
        let seed = RandomState::new().hash_one(());
        Self { list: Vec::new(), table: HashTable::new(), seed, others: HashMap::new() }
    }

    /// Adds a board, or says where it was seen before.
    pub fn insert(&mut self, key: &str, place: Place) -> Option<Place> {
        let Some(packed) = pack(key) else {
            return self.others.get(key).copied().or_else(|| self.others.insert(key.into(), place));
        };
        let hash = xxh3_64_with_seed(&packed, self.seed);
        let at = |index: &u32| &self.list[*index as usize / CHUNK][*index as usize % CHUNK];
        if let Some(index) = self.table.find(hash, |index| at(index).0 == packed) {
            return Some(at(index).1);
        }
        let index =
            u32::try_from(self.table.len()).expect("four billion boards do not fit in memory");
        if self.table.len() == self.table.capacity() {
            self.grow();
        }
        self.list.resize_with(index as usize / CHUNK + 1, || Vec::with_capacity(CHUNK));
        self.list[index as usize / CHUNK].push((packed, place));
        self.table.insert_unique(hash, index, |_| unreachable!("the table has room"));
        None
    }

    /// Builds a larger table from the list. The table's own way would hold both tables at once, and
    /// read the list in no order.
    fn grow(&mut self) {
        let length = std::mem::take(&mut self.table).len();
        self.table = HashTable::with_capacity((2 * length).max(1));
        for (index, (packed, _)) in (0..).zip(self.list.iter().flatten()) {
            let hash = xxh3_64_with_seed(packed, self.seed);
            self.table.insert_unique(hash, index, |_| unreachable!("the table has room"));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_board_is_found_again_with_its_place_as_the_set_grows() {
        let key = |number: u32| format!("{number:.<81}");
        let (mut seen, place) =
            (Seen::new(), |number: u32| Place::new(number as usize, u64::from(number) << 20));
        let numbers = 0..3 * CHUNK as u32;
        assert!(numbers.clone().all(|number| seen.insert(&key(number), place(number)).is_none()));
        for number in numbers {
            let earlier = seen.insert(&key(number), place(0)).unwrap();
            assert_eq!((earlier, earlier.input()), (place(number), number as usize));
        }
    }
}
