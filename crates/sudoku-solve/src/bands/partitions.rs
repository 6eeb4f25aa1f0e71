//! The ways to deal a box's digits out to its rows, or to its columns.

use std::collections::HashMap;
use std::sync::OnceLock;

use itertools::Itertools;

/// The set of digits of each line. A box with two lines has an empty third.
pub(super) type Partition = [u16; 3];

pub(super) struct Partitions {
    pub all: Vec<Partition>,
    numbers: HashMap<Partition, u16>,
    /// For each, the ways to fill the other boxes along its lines, as the numbers of their partitions. With
    /// two lines there is one other box, and the second number is 0.
    pub completions: Vec<Vec<[u16; 2]>>,
}

impl Partitions {
    /// Those into 2 or 3 `lines` of 2 or 3 digits each.
    pub fn of(lines: usize, length: usize) -> &'static Self {
        static TABLES: [[OnceLock<Partitions>; 2]; 2] =
            [const { [const { OnceLock::new() }; 2] }; 2];
        TABLES[lines - 2][length - 2].get_or_init(|| Self::new(lines, length))
    }

    fn new(lines: usize, length: usize) -> Self {
        let digits = (1u16 << (lines * length)) - 1;
        let sets = (0..=digits).filter(|set| set.count_ones() as usize == length).collect_vec();
        let pairs = sets.iter().cartesian_product(&sets).filter(|(a, b)| *a & *b == 0);
        let all = pairs.map(|(a, b)| [*a, *b, digits ^ a ^ b]).collect_vec();
        let numbers: HashMap<Partition, u16> = all.iter().copied().zip(0..).collect();
        let packed = all
            .iter()
            .map(|it| it.iter().fold(0, |all, &set| all << 9 | u32::from(set)))
            .collect_vec();
        let mut by_first_two = vec![0; 1 << 18];
        (0..).zip(&packed).for_each(|(number, it)| by_first_two[*it as usize >> 9] = number);
        let whole = u32::from(digits) << 9 | u32::from(digits);
        let completions = |own: &u32| {
            let seconds = packed.iter().positions(|other| own & other == 0);
            let third = |second: usize| {
                if lines == 3 {
                    by_first_two[(whole ^ (own ^ packed[second]) >> 9) as usize]
                } else {
                    0
                }
            };
            seconds.map(|second| [second as u16, third(second)]).collect()
        };
        Self { completions: packed.iter().map(completions).collect(), all, numbers }
    }

    pub fn number(&self, partition: &Partition) -> u16 {
        self.numbers[partition]
    }
}
