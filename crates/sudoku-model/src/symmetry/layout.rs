//! Where a symmetry takes each cell from.

use smallvec::SmallVec;

/// For each place from the top or the left, the line that goes there.
pub(super) type Order = SmallVec<[u8; 16]>;

/// The order that leaves every line where it is.
pub(super) fn identity(side: usize) -> Order {
    (0..side).map(|line| line as u8).collect()
}

/// Replaces each line by its mirror image, the line as far from the other edge.
pub(super) fn mirror(order: &mut [u8]) {
    let last = order.len() as u8 - 1;
    order.iter_mut().for_each(|line| *line = last - *line);
}

/// A permutation of the cells that maps lines to lines: transpose or not, then reorder the lines.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Layout {
    pub(super) transposed: bool,
    pub(super) rows: Order,
    pub(super) columns: Order,
}

impl Layout {
    pub(super) fn side(&self) -> usize {
        self.rows.len()
    }

    /// Calls `visit` with each cell and its [source](Self::sources). On a 9x9 board the loops unroll.
    #[inline(always)]
    pub(super) fn for_each_source(&self, mut visit: impl FnMut(usize, usize)) {
        let (Ok::<[u8; 9], _>(rows), Ok::<[u8; 9], _>(columns)) =
            (self.rows[..].try_into(), self.columns[..].try_into())
        else {
            return self.sources().enumerate().for_each(|(cell, source)| visit(cell, source));
        };
        let (down, across) = if self.transposed { (1, 9) } else { (9, 1) };
        for (r, row) in rows.into_iter().enumerate() {
            for (c, column) in columns.into_iter().enumerate() {
                visit(9 * r + c, usize::from(row) * down + usize::from(column) * across);
            }
        }
    }

    /// For each cell in reading order, the index of the cell that goes there.
    #[inline]
    pub(super) fn sources(&self) -> impl Iterator<Item = usize> {
        let (down, across) = if self.transposed { (1, self.side()) } else { (self.side(), 1) };
        let columns = self.columns.as_slice();
        self.rows.iter().flat_map(move |&row| {
            let start = usize::from(row) * down;
            columns.iter().map(move |&column| start + usize::from(column) * across)
        })
    }
}
