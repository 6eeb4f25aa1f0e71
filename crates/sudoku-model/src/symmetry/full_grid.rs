//! The least image of a solved 9x9 grid.
//!
//! The general search is slow on these, since every first row ties at 123456789. But the second row
//! all but settles the order of the columns. Say that a column *leads to* the one in which the first row
//! has its symbol of the second row. The least second row starts with 45, so the first two columns lead
//! to the fourth and fifth; and it goes on with 6 or 7, which places the rest up to one exchange.

use itertools::Itertools;

use super::Minlex;
use crate::Board;

/// Symbols and columns count from 0. The room past 9 spares each look-up a check of its index.
type Row = [u8; 16];

/// Rows of an image, with four bits for each cell and the first cell highest.
type Image = [u64; 8];

const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// `None` unless the board is a solved grid with the usual boxes.
pub(super) fn least_image(board: &Board) -> Option<Minlex> {
    let values: &[u8; 81] = board.values().try_into().ok().filter(|&values| is_solved(values))?;
    let (mut least, mut automorphisms) = ([u64::MAX; 8], 0);
    for (down, across) in [(9, 1), (1, 9)] {
        let cell =
            |row, column| if column < 9 { values[row * down + column * across] - 1 } else { 0 };
        let rows: [Row; 9] =
            std::array::from_fn(|row| std::array::from_fn(|column| cell(row, column)));
        for (band, order) in (0..3).cartesian_product(ORDERS) {
            let top = order.map(|row| &rows[3 * band + row]);
            let mut column_of = Row::default();
            (0..9).for_each(|column| column_of[usize::from(top[0][column]) % 16] = column as u8);
            let leads_to = top[1].map(|symbol| column_of[usize::from(symbol) % 16]);
            for_each_order_of_columns(&leads_to, |columns| {
                match image(&rows, band, top, columns, &least) {
                    Some(image) if image < least => (least, automorphisms) = (image, 1),
                    Some(image) if image == least => automorphisms += 1,
                    _ => {}
                }
            });
        }
    }
    let value = |cell: usize| match (cell / 9).checked_sub(1) {
        None => cell as u8 + 1,
        Some(row) => (least[row] >> (32 - cell % 9 * 4)) as u8 % 16 + 1,
    };
    let board = Board::from_values(&std::array::from_fn::<_, 81, _>(value)).ok()?;
    Some(Minlex { board, automorphisms })
}

fn is_solved(values: &[u8; 81]) -> bool {
    let mut units = [0_u16; 27];
    for (cell, &value) in values.iter().enumerate() {
        let (row, column) = (cell / 9, cell % 9);
        [row, 9 + column, 18 + row / 3 * 3 + column / 3]
            .into_iter()
            .for_each(|unit| units[unit] |= 1 << value);
    }
    units == [0b11_1111_1110; 27]
}

/// Visits the orders that could give the least second row.
#[inline(always)]
fn for_each_order_of_columns(leads_to: &Row, mut visit: impl FnMut([u8; 9])) {
    let next = |column: u8| leads_to[usize::from(column) % 16];
    for (stack, order) in (0..3).cartesian_product(ORDERS) {
        let [a, b, c] = order.map(|column| 3 * stack + column as u8);
        let (d, e, led) = (next(a), next(b), next(c));
        if d / 3 != e / 3 {
            continue;
        }
        // The columns of a stack add up to three times its middle one.
        let f = d / 3 * 9 + 3 - d - e;
        if led == f {
            visit([a, b, c, d, e, f, next(d), next(e), next(f)]);
        } else {
            let [h, i] = [1, 2].map(|step| led / 3 * 3 + (led + step) % 3);
            visit([a, b, c, d, e, f, led, h, i]);
            visit([a, b, c, d, e, f, led, i, h]);
        }
    }
}

/// The rows after the first, with the lower bands in their best order; `None` if the top band is
/// greater than that of the least image so far.
#[inline(always)]
fn image(
    rows: &[Row; 9],
    band: usize,
    top: [&Row; 3],
    columns: [u8; 9],
    least: &Image,
) -> Option<Image> {
    let symbol = |row: &Row, column: u8| usize::from(row[usize::from(column) % 16]) % 16;
    let mut labels = Row::default();
    (0..).zip(columns).for_each(|(label, column)| labels[symbol(top[0], column)] = label);
    let key = |row: &Row| {
        columns.iter().fold(0, |key, &column| key << 4 | u64::from(labels[symbol(row, column)]))
    };
    let second = Some(key(top[1])).filter(|&second| second <= least[0])?;
    let third = Some(key(top[2])).filter(|&third| (second, third) <= (least[0], least[1]))?;
    let mut lower = [1, 2].map(|step| {
        let mut keys = [0, 1, 2].map(|row| key(&rows[(band + step) % 3 * 3 + row]));
        keys.sort_unstable();
        keys
    });
    lower.sort_unstable();
    let [[a, b, c], [d, e, f]] = lower;
    Some([second, third, a, b, c, d, e, f])
}

#[cfg(test)]
mod tests {
    use dlx::{Budget, Solver};

    use super::*;
    use crate::symmetry::minlex;
    use crate::{ExactCover, Rules, Shape, Symmetries};

    /// The first grids of a search are much alike in their bands, and so tie often. Later ones do not.
    #[test]
    fn forms_and_automorphisms_are_those_of_the_general_search() {
        let rules = Rules::new(Shape::CLASSIC);
        let ((problem, cover), symmetries) = (ExactCover::of_rules(&rules), Symmetries::of(&rules));
        let mut solver = Solver::new(&problem);
        let mut counts = Vec::new();
        for seed in 0..60 {
            solver.release_all();
            let clues =
                (0..seed % 12).map(|clue| dlx::OptionId::new((seed * 131 + clue * 251) % 729));
            clues.for_each(|option| _ = solver.select(option));
            let options = solver.search(Budget::UNLIMITED).nth(seed % 5).unwrap().unwrap();
            let grid =
                symmetries.random(1, seed as u64).apply(&cover.board(&options).unwrap()).unwrap();
            let found = least_image(&grid).unwrap();
            assert_eq!(
                Some(&found),
                minlex::least_image(Shape::CLASSIC, &grid, Budget::UNLIMITED).as_ref()
            );
            counts.push(found.automorphisms);
        }
        assert!(counts.contains(&1) && counts.iter().any(|&count| count > 1), "{counts:?}");
    }
}
