//! Rows of nothing but empty fields, as a spreadsheet saves them. One may be a grid's row of blanks,
//! or the space between two grids.

use super::row::{Gap, GridRow, has_clash, usual_width};

/// For each row, whether it is an empty one that lies outside every grid.
pub(super) fn find_spacers(rows: &[GridRow]) -> Vec<bool> {
    rows.chunk_by(|_, next| next.gap < Gap::EMPTY_LINE).flat_map(spacers_in).collect()
}

fn spacers_in(run: &[GridRow]) -> Vec<bool> {
    let (side, is_empty) = (usual_width(run).max(1), |row: &GridRow| row.filler() == Some(b' '));
    let are_whole_grids = || run.len().is_multiple_of(side) && !run.chunks(side).any(has_clash);
    let mut spacers: Vec<bool> = run.iter().map(is_empty).collect();
    if run.len() <= side || !spacers.contains(&true) || are_whole_grids() {
        return vec![false; run.len()];
    }
    // Empty rows separate these grids, so one is inside a grid only if that then ends at the next.
    let mut start = 0;
    while start < run.len() {
        let (end, filled) =
            (start + side, spacers[start..].iter().take_while(|&&spacer| !spacer).count());
        let is_bounded =
            end <= run.len() && spacers.get(end).map_or(!spacers[end - 1], |&spacer| spacer);
        if filled > 0 && is_bounded {
            spacers[start..end].fill(false);
            start = end;
        } else {
            start += filled.max(1);
        }
    }
    spacers
}
