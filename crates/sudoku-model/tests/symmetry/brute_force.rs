//! Groups found by trying every order of the lines, with no knowledge of their structure.

use std::collections::HashSet;

use itertools::{Itertools, iproduct};
use sudoku_model::{Rules, UnitName};

/// For each cell, the cell that goes there.
pub type Sources = Vec<usize>;

/// The units, each as its cells' indices in rising order.
pub struct Units(HashSet<Vec<usize>>);

impl Units {
    pub fn of(rules: &Rules) -> Self {
        let units = rules.units().iter().map(|unit| unit.cells().iter());
        Self(units.map(|cells| cells.map(|cell| cell.index(rules.side())).collect()).collect())
    }

    pub fn are_kept_by(&self, sources: &[usize]) -> bool {
        let image = |unit: &Vec<usize>| unit.iter().map(|&i| sources[i]).sorted().collect_vec();
        self.0.iter().all(|unit| self.0.contains(&image(unit)))
    }
}

/// Every order of `side` lines that keeps each block of `size` together.
pub fn orders(side: usize, size: usize) -> Vec<Vec<usize>> {
    let mut orders = vec![vec![]];
    for place in 0..side {
        let fits = |order: &[usize], line: usize| {
            !order.contains(&line) && (place % size == 0 || order[place - 1] / size == line / size)
        };
        let longer = iproduct!(&orders, 0..side).filter(|(order, line)| fits(order, *line));
        orders = longer.map(|(order, line)| [order, &[line][..]].concat()).collect();
    }
    orders
}

pub fn sources(transposed: bool, rows: &[usize], columns: &[usize]) -> Sources {
    let side = rows.len();
    let source = |(row, column)| if transposed { column * side + row } else { row * side + column };
    iproduct!(rows, columns).map(source).collect()
}

/// Every way to move the cells that takes lines to lines and units to units, for rules with boxes.
pub fn group(rules: &Rules) -> HashSet<Sources> {
    let (side, shape, units) = (rules.side(), rules.shape().unwrap(), Units::of(rules));
    let has_diagonal = rules.units().iter().any(|u| matches!(u.name(), UnitName::Diagonal(_)));
    let any_columns = orders(side, shape.columns());
    let mut group = HashSet::new();
    for rows in orders(side, shape.rows()) {
        // A diagonal can only come from a diagonal, which leaves four orders of the columns to try.
        let mirrored = rows.iter().map(|row| side - 1 - row).collect_vec();
        let tied = [&rows, &mirrored].map(|o| [o.clone(), o.iter().rev().copied().collect()]);
        let columns = if has_diagonal { tied.as_flattened() } else { &any_columns };
        let all = iproduct!([false, true], columns).map(|(t, columns)| sources(t, &rows, columns));
        group.extend(all.filter(|sources| units.are_kept_by(sources)));
    }
    group
}

/// The rotations and reflections that take units to units.
pub fn rigid_group(rules: &Rules) -> HashSet<Sources> {
    let ways = [(0..rules.side()).collect_vec(), (0..rules.side()).rev().collect()];
    let all = iproduct!([false, true], &ways, &ways).map(|(t, r, c)| sources(t, r, c));
    let units = Units::of(rules);
    all.filter(|sources| units.are_kept_by(sources)).collect()
}
