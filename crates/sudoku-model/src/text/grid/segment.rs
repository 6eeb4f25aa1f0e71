//! Finding where each grid starts and ends in a run of rows.
//!
//! Counting off rows would let one missing row shift every later grid. So a run is first cut at
//! its widest gaps, then at narrower ones, and only pieces too short to be a grid are joined again.

use std::ops::Range;

use itertools::Itertools;

use super::row::{Gap, GridRow, are_whole_puzzles, has_clash, usual_width};

#[derive(Clone, Debug)]
pub(super) struct Segment {
    pub rows: Range<usize>,
    /// Whether it is one grid, whole or damaged. If not, it is about one grid, in a stretch where
    /// their bounds cannot be told.
    pub is_aligned: bool,
}

/// The stretches of rows that are whole puzzles, one to a row, and must be taken out first.
pub(super) fn whole_puzzles(rows: &[GridRow]) -> Vec<Range<usize>> {
    let is_alike =
        |a: &GridRow, b: &GridRow| b.gap < Gap::TEXT && a.width().abs_diff(b.width()) <= 2;
    let mut start = 0;
    let stretches = rows.chunk_by(is_alike).map(|stretch| {
        start += stretch.len();
        start - stretch.len()..start
    });
    stretches.filter(|stretch| are_whole_puzzles(&rows[stretch.clone()])).collect()
}

/// Cuts a run of rows into grids. Unless it has `ended`, the last segments are provisional.
pub(super) fn cut(rows: &[GridRow], run: Range<usize>, ended: bool) -> Vec<Segment> {
    let inner = || run.clone().skip(1);
    let (narrowest, widest) =
        inner().map(|i| rows[i].gap).minmax().into_option().unwrap_or_default();
    if narrowest == widest && widest < Gap::TEXT {
        let ended = ended || run.end < rows.len();
        return count_off(rows, run, ended);
    }
    let bounds = [run.start].into_iter().chain(inner().filter(|&i| rows[i].gap == widest));
    let pieces = bounds.chain([run.end]).tuple_windows().flat_map(|(a, b)| cut(rows, a..b, ended));
    let join = |a: Segment, b: Segment| {
        let is_one_grid = belong_together(&rows[a.rows.clone()], &rows[b.rows.clone()]);
        if is_one_grid { Ok(Segment { rows: a.rows.start..b.rows.end, ..a }) } else { Err((a, b)) }
    };
    pieces.coalesce(join).collect()
}

/// Whether two neighbouring pieces are nearer to one grid together than apart.
fn belong_together(a: &[GridRow], b: &[GridRow]) -> bool {
    let (side, together) = (usual_width(if a.len() > 1 { a } else { b }), a.len() + b.len());
    let are_short = a.len() < side && b.len() < usual_width(b);
    are_short
        && match b[0].gap {
            // A line of text may be a badly damaged row, but never lies within a whole grid.
            Gap::TEXT => together + 1 == side && b[0].line <= a[a.len() - 1].line + 3,
            _ => together.abs_diff(side) < side - a.len(),
        }
}

/// Cuts rows that have nothing to show where a grid ends.
fn count_off(rows: &[GridRow], run: Range<usize>, ended: bool) -> Vec<Segment> {
    let side = usual_width(&rows[run.clone()]).max(1);
    let pieces = |Range { start, end }: Range<usize>, is_aligned: bool| {
        let segment = move |start| Segment { rows: start..end.min(start + side), is_aligned };
        (start..end).step_by(side).map(segment)
    };
    let spare = run.len() % side;
    if spare == 0 || run.len() < side || !ended {
        return pieces(run, true).collect();
    }
    // One grid has the wrong number of rows. Those before it line up with the start of the run and
    // those after it with the end, and grids that do not line up tend to clash.
    let damaged = if spare * 2 > side { spare } else { side + spare };
    let clashes = |start: usize| i64::from(has_clash(&rows[start..start + side]));
    let mut cost = 0;
    let costs = (run.start..=run.end - damaged).step_by(side).map(|start| {
        if start > run.start {
            cost += clashes(start - side) - clashes(start - side + damaged);
        }
        (start, cost)
    });
    let likeliest = costs.min_set_by_key(|&(_, cost)| cost);
    let (first, last) = (likeliest[0].0, likeliest[likeliest.len() - 1].0);
    let is_aligned = first == last;
    (pieces(run.start..first, true).chain(pieces(first..last, is_aligned)))
        .chain([Segment { rows: last..last + damaged, is_aligned }])
        .chain(pieces(last + damaged..run.end, true))
        .collect()
}
