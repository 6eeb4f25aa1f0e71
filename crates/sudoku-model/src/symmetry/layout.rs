//! Where a symmetry takes each cell from.

use smallvec::SmallVec;

/// For each place from the top or the left, the line that goes there.
pub(super) type Order = SmallVec<[u8; 16]>;

/// The [`identity`] of as many lines as an [`Order`] holds inline.
pub(super) const IDENTITY: [u8; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// The order that leaves every line where it is.
#[inline]
pub(super) fn identity(side: usize) -> Order {
    match side {
        ..=16 => Order::from_buf_and_len(IDENTITY, side),
        _ => (0..side).map(|line| line as u8).collect(),
    }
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
