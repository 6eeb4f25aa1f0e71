//! The least image of a board under a group that is small enough to enumerate.

use std::cmp::Ordering;
use std::ops::ControlFlow;

use dlx::Budget;

use super::Minlex;
use super::group::Group;
use super::layout::Layout;
use crate::{Board, MAX_SIDE};

/// `None` if the budget ran out.
pub(super) fn least_image(
    group: &Group,
    relabels: bool,
    board: &Board,
    budget: Budget<'_>,
) -> Option<Minlex> {
    let (mut least, mut automorphisms, mut visited) = (vec![u8::MAX; board.values().len()], 0, 0);
    let search = group.try_for_each(&mut |layout| {
        match image(layout, relabels, board).cmp(least.iter().copied()) {
            Ordering::Less => {
                (least, automorphisms) = (image(layout, relabels, board).collect(), 1)
            }
            Ordering::Equal => automorphisms += 1,
            Ordering::Greater => {}
        }
        visited += 1;
        budget.allow_node(visited).map_or(ControlFlow::Break(()), ControlFlow::Continue)
    });
    search.continue_value()?;
    let board = Board::from_values(&least).expect("labels are no more than symbols");
    Some(Minlex { board, automorphisms })
}

/// The board's values in this layout, with the symbols numbered as they first appear if it `relabels`.
fn image(layout: &Layout, relabels: bool, board: &Board) -> impl Iterator<Item = u8> {
    let (values, mut labels, mut last) = (board.values(), [0; MAX_SIDE + 1], 0);
    layout.sources().map(move |source| {
        let value = usize::from(values[source]);
        if value != 0 && labels[value] == 0 {
            last += 1;
            labels[value] = last;
        }
        if relabels { labels[value] } else { values[source] }
    })
}
