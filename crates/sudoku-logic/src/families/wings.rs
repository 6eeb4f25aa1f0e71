//! Wings: a pivot with x and y sees a cell with x and z, and a cell with y and z. One holds z.

use smallvec::SmallVec;

use crate::Technique;
use crate::deduction::{Conclusion, Deduction, Support, View};

/// The pivot has `SIZE` candidates: in an XYZ-wing it has z too.
pub(crate) fn find<const SIZE: usize>(view: &View<'_>) -> Option<Deduction> {
    let kind = [(Technique::XyWing, 42), (Technique::XyzWing, 44)][SIZE - 2];
    let (position, geometry) = (view.position, view.position.geometry);
    geometry.cells().filter(|&cell| position.symbols(cell).size() == SIZE).find_map(|pivot| {
        let own = position.symbols(pivot);
        let is_wing = |&cell: &usize| {
            position.symbols(cell).is_pair() && (position.symbols(cell) | own).size() == 3
        };
        let peers = geometry.peers[pivot].iter().copied();
        let wings: SmallVec<[usize; 8]> = peers.filter(is_wing).collect();
        let after = |at: usize| wings[at + 1..].iter().map(move |&right| (at, right));
        (0..wings.len()).flat_map(after).find_map(|(at, right)| {
            let (xz, yz) = (position.symbols(wings[at]), position.symbols(right));
            let z = (xz & yz).only().filter(|_| own | (xz & yz) == xz | yz)?;
            let cells = [wings[at], right, pivot];
            let holders = &cells[..SIZE];
            view.deduce(kind, Conclusion::Remove(position.seen_by_all(holders, z)), |words| {
                let (x, y) = (words.symbols(xz - yz, ""), words.symbols(yz - xz, ""));
                let ([left, right, pivot], z) = (cells.map(|c| words.cell(c)), words.symbol(z));
                let reason = format!(
                    "If {pivot} is {x} then {left} is {z}, and if it is {y} then {right} is {z}. \
                     So {} holds {z}, and no cell that sees {} does.",
                    words.cells(holders.iter().copied(), "or"),
                    if SIZE == 2 { "both" } else { "all three" }
                );
                Support::new(reason, position.all_in(cells))
            })
        })
    })
}
