//! Wings: a pivot with x and y sees a cell with x and z, and a cell with y and z. One holds z.

use smallvec::SmallVec;

use crate::Technique;
use crate::deduction::{Conclusion, Deduction, Support, View};

pub(crate) fn xy(view: &View<'_>) -> Option<Deduction> {
    find(view, 2, (Technique::XyWing, 42))
}

/// The pivot has z too.
pub(crate) fn xyz(view: &View<'_>) -> Option<Deduction> {
    find(view, 3, (Technique::XyzWing, 44))
}

fn find(view: &View<'_>, pivot_size: usize, kind: (Technique, u8)) -> Option<Deduction> {
    let position = view.position;
    let mut pivots =
        position.geometry.cells().filter(|&cell| position.symbols(cell).size() == pivot_size);
    pivots.find_map(|pivot| {
        let own = position.symbols(pivot);
        let is_wing = |&cell: &usize| {
            position.symbols(cell).is_pair() && (position.symbols(cell) | own).size() == 3
        };
        let wings: SmallVec<[usize; 8]> = position.geometry.peers(pivot).iter().copied().filter(is_wing).collect();
let mut pairs = wings.iter().enumerate().flat_map(|(at, &left)| wings[at + 1..].iter().map(move |&right| (left, right)));
        pairs.find_map(|(left, right)| {
            let (xz, yz) = (position.symbols(left), position.symbols(right));
            let z = (xz & yz).only().filter(|_| own | (xz & yz) == xz | yz)?;
            let cells = [left, right, pivot];
            let holders = &cells[..pivot_size];
            view.deduce(kind, Conclusion::Remove(position.seen_by_all(holders, z)), |words| {
                let (x, y) = (words.symbols(xz - yz, ""), words.symbols(yz - xz, ""));
                let ([left, right, pivot], z) = (cells.map(|cell| words.cell(cell)), words.symbol(z));
                let reason = format!(
                    "If {pivot} is {x} then {left} is {z}, and if it is {y} then {right} is {z}. So {} \
                     holds {z}, and no cell that sees {} does.",
                    words.cells(holders.iter().copied(), "or"),
                    if pivot_size == 2 { "both" } else { "all three" }
                );
                Support::new(reason, position.all_in(cells))
            })
        })
    })
}
