//! Cages, each in one piece and with no digit twice.

use sudoku_model::SeededRng;

use super::{Marks, neighbours};

/// A cage aims at one of these sizes, and may then take in a cell that would be left alone.
const SIZES: [usize; 10] = [2, 2, 2, 3, 3, 3, 3, 4, 4, 5];
const LARGEST: usize = 6;

impl Marks<'_> {
    pub(super) fn draw_cages(&mut self, rng: &mut SeededRng) {
        self.cover_with_cages(rng);
        self.cages =
            std::mem::take(&mut self.cages).into_iter().filter(|_| self.is_kept(rng)).collect();
    }

    /// Replaces the cages of a cell and of its neighbours.
    pub fn redraw_cages_near(&mut self, cell: usize, rng: &mut SeededRng) {
        let near = neighbours(cell, self.side).chain([cell]);
        self.cages.retain(|cage| !near.clone().any(|it| cage.contains(&it)));
        self.cover_with_cages(rng);
    }

    /// Starts each cage at the cell with the fewest free neighbours, which leaves few cells alone.
    fn cover_with_cages(&mut self, rng: &mut SeededRng) {
        let (side, digits, order) = (self.side, self.digits, self.shuffled_cells(rng));
        let mut is_free = vec![true; digits.len()];
        self.cages.iter().flatten().for_each(|&cell| is_free[cell] = false);
        let admits =
            |cage: &[usize], cell: usize| cage.iter().all(|&it| digits[it] != digits[cell]);
        loop {
            let room = |&cell: &usize| neighbours(cell, side).filter(|&it| is_free[it]).count();
            let Some(first) = order.iter().copied().filter(|&it| is_free[it]).min_by_key(room)
            else {
                return;
            };
            // On a small board a large cage would hold every digit, and its sum would say nothing.
            let (mut cage, size) = (vec![first], SIZES[rng.below(SIZES.len())].min(side / 2 + 1));
            is_free[first] = false;
            while cage.len() < size {
                let around = cage.iter().flat_map(|&cell| neighbours(cell, side));
                let Some(next) = rng.pick(around.filter(|&it| is_free[it] && admits(&cage, it)))
                else {
                    break;
                };
                is_free[next] = false;
                cage.push(next);
            }
            let is_beside = |other: &[usize]| neighbours(first, side).any(|it| other.contains(&it));
            let hosts = self.cages.iter_mut().filter(|it| {
                cage.len() == 1
                    && it.len() < LARGEST.min(side - 1)
                    && is_beside(it)
                    && admits(it, first)
            });
            match hosts.min_by_key(|host| host.len()) {
                Some(host) => host.push(first),
                None => self.cages.push(cage),
            }
        }
    }
}
