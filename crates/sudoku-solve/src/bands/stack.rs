//! The ways to deal the digits out to the columns of a stack's boxes.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::partitions::{Partition, Partitions};

/// The digits that each cell of a box may hold, by row and column.
pub(super) type Candidates = [[u16; 3]; 3];

/// For each band, the number of a box's partition into columns.
pub(super) type Deal = [u16; 3];

pub(super) struct Stack {
    /// From the top.
    boxes: Vec<Candidates>,
    /// The boxes' rows and columns.
    size: [usize; 2],
    /// The columns in which every cell may hold every digit. Any order of those has as many solutions.
    free_columns: Vec<usize>,
    /// One deal for all the orders of the free columns, and the number of deals that it stands for.
    pub deals: Vec<(Deal, u64)>,
}

/// A box's partitions into columns, as far as its band can tell them apart, and how each can be filled.
pub(super) struct BoxTable {
    /// By partition into columns: its class.
    pub class_of: Vec<u16>,
    pub classes: usize,
    /// By partition into rows: the classes that it makes an allowed filling with.
    pub fits: Vec<Vec<u16>>,
}

impl Stack {
    pub fn new(boxes: Vec<Candidates>, size @ [rows, columns]: [usize; 2]) -> Self {
        let table = Partitions::of(columns, rows);
        let free_columns =
            (0..columns).filter(|&it| boxes.iter().all(|own| is_free(own, it, size))).collect_vec();
        let may_fill = |own: &Candidates, it: &Partition| {
            (0..rows)
                .cartesian_product(0..columns)
                .all(|(row, column)| own[row][column] & it[column] != 0)
        };
        let allowed = boxes
            .iter()
            .map(|own| table.all.iter().map(|it| may_fill(own, it)).collect_vec())
            .collect_vec();
        let (orders, mut deals) = ((1..=free_columns.len() as u64).product(), Vec::new());
        for (top, partition) in (0..).zip(&table.all) {
            if allowed[0][usize::from(top)]
                && free_columns.iter().map(|&it| partition[it]).is_sorted()
            {
                let all = table.completions[usize::from(top)]
                    .iter()
                    .map(|&[middle, bottom]| [top, middle, bottom]);
                let suits = |deal: &Deal| {
                    deal.iter().zip(&allowed).all(|(&own, allowed)| allowed[usize::from(own)])
                };
                deals.extend(all.filter(suits).map(|deal| (deal, orders)));
            }
        }
        Self { boxes, size, free_columns, deals }
    }

    /// Stands in for the third stack of a board that has two.
    pub fn absent(size: [usize; 2]) -> Self {
        Self { boxes: Vec::new(), size, free_columns: Vec::new(), deals: vec![([0; 3], 1)] }
    }

    /// Keeps one of all the deals that differ only in the `free` digits, which no cell tells apart.
    pub fn merge_relabellings(&mut self, free: u16) {
        let [rows, columns] = self.size;
        let table = Partitions::of(columns, rows);
        let orders =
            self.free_columns.iter().copied().permutations(self.free_columns.len()).map(|order| {
                let mut names = [0, 1, 2];
                self.free_columns
                    .iter()
                    .zip(order)
                    .for_each(|(&column, name)| names[column] = name);
                names
            });
        let (orders, mut merged) = (orders.collect_vec(), BTreeMap::new());
        for &(deal, weight) in &self.deals {
            // A digit's columns in two bands settle the third. For the free digits, the key only counts those.
            let key = |names: &[usize; 3]| {
                let pairs = (0..columns).cartesian_product(0..columns).map(|(top, middle)| {
                    let digits = table.all[usize::from(deal[0])][top]
                        & table.all[usize::from(deal[1])][middle];
                    u128::from((digits & !free) << 2 | (digits & free).count_ones() as u16)
                        << (11 * (3 * names[top] + names[middle]))
                });
                pairs.sum::<u128>()
            };
            merged.entry(orders.iter().map(key).min()).or_insert((deal, 0)).1 += weight;
        }
        self.deals = merged.into_values().collect();
    }

    /// The table of the box in a band, for the partitions that the deals have.
    pub fn table(&self, band: usize) -> BoxTable {
        let [rows, columns] = self.size;
        let (into_rows, into_columns) =
            (Partitions::of(rows, columns), Partitions::of(columns, rows));
        let Some(own) = self.boxes.get(band) else {
            return BoxTable {
                class_of: vec![0],
                classes: 1,
                fits: vec![vec![0]; into_rows.all.len()],
            };
        };
        let free = (0..columns).filter(|&it| is_free(own, it, self.size)).collect_vec();
        let (mut classes, mut class_of) = (Vec::new(), vec![u16::MAX; into_columns.all.len()]);
        for number in self.deals.iter().map(|it| usize::from(it.0[band])) {
            if class_of[number] == u16::MAX {
                let mut partition = into_columns.all[number];
                for sets in
                    free.iter().map(|&it| partition[it]).permutations(free.len()).collect_vec()
                {
                    free.iter().zip(sets).for_each(|(&column, set)| partition[column] = set);
                    class_of[usize::from(into_columns.number(&partition))] = classes.len() as u16;
                }
                classes.push(partition);
            }
        }
        // If every row and column share a digit, each share just one, and that is the cell's.
        let fits = |lines: &Partition| {
            let cells: Candidates = std::array::from_fn(|row| own[row].map(|it| it & lines[row]));
            let fills = |it: &Partition| {
                cells[..rows].iter().all(|row| (0..columns).all(|at| row[at] & it[at] != 0))
            };
            let is_possible = cells[..rows].iter().all(|row| !row[..columns].contains(&0));
            let classes = if is_possible { &classes[..] } else { &[] };
            classes.iter().positions(fills).map(|class| class as u16).collect()
        };
        BoxTable {
            fits: into_rows.all.iter().map(fits).collect(),
            classes: classes.len(),
            class_of,
        }
    }
}

fn is_free(own: &Candidates, column: usize, [rows, columns]: [usize; 2]) -> bool {
    own[..rows].iter().all(|row| row[column].count_ones() as usize == rows * columns)
}
