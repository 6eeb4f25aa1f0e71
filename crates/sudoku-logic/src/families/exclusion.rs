//! Aligned pair and triple exclusion.
//!
//! Try every way to fill two or three *base* cells. A way fails if it repeats a symbol in a unit,
//! or takes all the candidates of an *excluder*: a cell that sees the whole base. A candidate that
//! is in no other way goes. As in Sudoku Explainer, a base must have at least two excluders.

use itertools::Itertools;
use smallvec::SmallVec;

use crate::Technique;
use crate::bits::Bits;
use crate::deduction::{Conclusion, Deduction, Support, View};
use crate::position::{Candidate, Position};
use crate::wording::list;

/// With a candidate true, each excluder that has it takes its other one. That must empty the second cell.
pub(crate) fn pair(view: &View<'_>) -> Option<Deduction> {
    let (position, geometry) = (view.position, view.position.geometry);
    let (blanks, mut near) = (open_cells(position), Vec::new());
    let changed = blanks.iter().copied().filter(|&cell| is_changed(view, cell)).collect_vec();
    blanks.iter().find_map(|&cell| {
        gather_excluders(position, cell, 2, &mut near);
        position.symbols(cell).iter().find_map(|symbol| {
            let forced = || near.iter().copied().filter(|&e| position.symbols(e).has(symbol));
            forced().nth(1)?;
            let reach = forced().fold(Bits::EMPTY, |reach, e| reach | position.symbols(e));
            let fits = |&other: &usize| position.symbols(other).is_within(reach) && other != cell;
            let others = if forced().any(|e| is_changed(view, e)) { &blanks } else { &changed };
            others.iter().copied().filter(fits).find_map(|other| {
                let excluders = near.iter().copied().filter(|&e| geometry.sees(e, other));
                exclude(view, [cell, other], excluders)
            })
        })
    })
}

pub(crate) fn triple(view: &View<'_>) -> Option<Deduction> {
    let (position, geometry) = (view.position, view.position.geometry);
    let blanks = open_cells(position);
    let (mut near, mut seen) = (Vec::new(), vec![Bits::EMPTY; geometry.cells().len()]);
    let mut firsts = blanks.iter().enumerate().take_while(|_| !view.budget.is_stopped());
    firsts.find_map(|(index, &first)| {
        gather_excluders(position, first, 3, &mut near);
        seen.fill(Bits::EMPTY);
        for (number, &excluder) in near.iter().enumerate() {
            geometry.peers[excluder].iter().for_each(|&peer| seen[peer] |= Bits::of(number));
        }
        let changed: Bits = near.iter().positions(|&excluder| is_changed(view, excluder)).collect();
        let later = blanks[index + 1..].iter().copied();
        let later = later.filter(|&cell| seen[cell].has_several()).collect_vec();
        later.iter().enumerate().find_map(|(index, &second)| {
            later[index + 1..].iter().find_map(|&third| {
                let (base, shared) = ([first, second, third], seen[second] & seen[third]);
                let is_tied = |&cell: &usize| {
                    position.symbols(cell).size() <= 3
                        && base.iter().any(|&other| geometry.sees(cell, other))
                };
                let is_new =
                    || !(shared & changed).is_empty() || base.iter().any(|&c| is_changed(view, c));
                (shared.has_several() && is_new() && base.iter().any(is_tied))
                    .then(|| exclude(view, base, shared.iter().map(|number| near[number])))?
            })
        })
    })
}

fn is_changed(view: &View<'_>, cell: usize) -> bool {
    view.position.changes.cells[cell] > view.since
}

fn open_cells(position: &Position<'_>) -> Vec<usize> {
    position.geometry.cells().filter(|&cell| position.symbols(cell).has_several()).collect()
}

/// The peers of a cell that have from two to `size` candidates.
fn gather_excluders(position: &Position<'_>, cell: usize, size: usize, into: &mut Vec<usize>) {
    let is_small = |&&peer: &&usize| {
        position.symbols(peer).has_several() && position.symbols(peer).size() <= size
    };
    into.clear();
    into.extend(position.geometry.peers[cell].iter().filter(is_small).take(Bits::CAPACITY));
}

fn exclude<const N: usize>(
    view: &View<'_>,
    base: [usize; N],
    excluders: impl Iterator<Item = usize> + Clone,
) -> Option<Deduction> {
    let position = view.position;
    let reach = base.iter().fold(Bits::EMPTY, |reach, &cell| reach | position.symbols(cell));
    let excluders = excluders.filter(|&cell| position.symbols(cell).is_within(reach));
    let sets: SmallVec<[Bits; 8]> = excluders.clone().map(|cell| position.symbols(cell)).collect();
    // With one excluder, a pair is only a naked pair.
    let is_tight = sets.len() + N >= 4;
    let removals = is_tight.then(|| Ways { position, base, excluders: &sets }.unused())?;
    let kinds = [(Technique::AlignedPairExclusion, 62), (Technique::AlignedTripleExclusion, 75)];
    view.deduce(kinds[N - 2], Conclusion::Remove(removals.clone()), |words| {
        let with = |c: &Candidate| format!("{} in {}", words.symbol(c.symbol), words.cell(c.cell));
        let reason = format!(
            "Every way to fill {} with {} repeats a symbol in a unit or leaves no candidate in {}.",
            words.cells(base, "and"),
            list(removals.iter().map(with), "or"),
            words.cells(excluders.clone(), "or")
        );
        Support::new(reason, position.all_in(base.into_iter().chain(excluders)))
    })
}

struct Ways<'a, const N: usize> {
    position: &'a Position<'a>,
    base: [usize; N],
    /// Their candidates.
    excluders: &'a [Bits],
}

impl<const N: usize> Ways<'_, N> {
    /// The base's candidates that are in no way that works.
    fn unused(&self) -> Vec<Candidate> {
        let all = self.base.map(|cell| self.position.symbols(cell));
        let (mut used, mut unused) = ([Bits::EMPTY; N], Vec::new());
        for (index, cell) in self.base.into_iter().enumerate() {
            for symbol in (all[index] - used[index]).iter() {
                let mut way = all;
                way[index] = Bits::of(symbol);
                match self.complete(way, 0, Bits::EMPTY) {
                    Some(way) => used = std::array::from_fn(|at| used[at] | way[at]),
                    None => unused.push(Candidate { cell, symbol }),
                }
            }
        }
        unused
    }

    /// A way that works, from one in which the cells before `next` are down to the `taken` symbols.
    fn complete(&self, mut way: [Bits; N], next: usize, taken: Bits) -> Option<[Bits; N]> {
        if self.excluders.iter().any(|excluder| excluder.is_within(taken)) {
            return None;
        }
        let Some(&cell) = self.base.get(next) else { return Some(way) };
        let peers =
            (0..next).filter(|&earlier| self.position.geometry.sees(cell, self.base[earlier]));
        peers.fold(way[next], |free, earlier| free - way[earlier]).iter().find_map(|symbol| {
            way[next] = Bits::of(symbol);
            self.complete(way, next + 1, taken | way[next])
        })
    }
}
