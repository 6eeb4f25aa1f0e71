//! Automata that read the digits along a line, unrolled into one layer for each cell.

use std::collections::BTreeMap;

use super::primitive::bit;

/// An automaton with no cycles, also called a decision diagram. Digits that it accepts have just one path.
///
/// State 0 is the start, and the last state accepts. Every state lies on a path between those.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Automaton {
    /// The cells, in the order that they are read. One may come twice.
    pub cells: Vec<u8>,
    /// For each cell, the transitions that read it, ordered by the state that they leave.
    pub layers: Vec<Vec<Transition>>,
    /// The number of states. Each layer's come after those of the layer before.
    pub states: usize,
}

/// A way from one state to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Transition {
    /// The state that it leaves.
    pub from: u32,
    /// The state that it enters.
    pub to: u32,
    /// The set of digits that take it.
    pub digits: u16,
}

/// A rule as a machine that reads digits.
pub(crate) struct Machine<S, Step, Accepts> {
    /// No digits may be accepted from two of these, or a solution would be counted twice.
    pub starts: Vec<S>,
    /// The state after a digit at a place on the line, from 0; `None` if the digit cannot be there.
    pub step: Step,
    pub accepts: Accepts,
}

impl Automaton {
    /// The machine on at least one cell, with states of the same future merged. Each step that is tried is
    /// taken from the `budget`, and there is none if that runs out.
    pub(crate) fn unroll<S: Copy + Ord>(
        cells: Vec<u8>,
        side: usize,
        machine: Machine<S, impl Fn(S, usize, i32) -> Option<S>, impl Fn(S) -> bool>,
        budget: &mut usize,
    ) -> Option<Self> {
        let (mut states, mut layers, mut moves) = (machine.starts, Vec::new(), Vec::new());
        for place in 0..cells.len() {
            *budget = budget.checked_sub(states.len() * side)?;
            for (from, &state) in (0..).zip(&states) {
                let from = if place == 0 { 0 } else { from };
                let step = |digit| Some(((machine.step)(state, place, digit)?, from, bit(digit)));
                moves.extend((1..side as i32 + 1).filter_map(step));
            }
            moves.sort_unstable_by_key(|it| it.0);
            states.clear();
            let transition = |(state, from, digits)| {
                if states.last() != Some(&state) {
                    states.push(state);
                }
                Transition { from, to: states.len() as u32 - 1, digits }
            };
            layers.push(moves.drain(..).map(transition).collect());
        }
        let accepting = states.into_iter().map(|state| (machine.accepts)(state).then_some(0));
        Some(Self::reduced(cells, layers, accepting.collect()))
    }

    /// The layers number their own states. `classes` has what each state after the last layer becomes, and
    /// `None` for one that leads nowhere.
    fn reduced(
        cells: Vec<u8>,
        mut layers: Vec<Vec<Transition>>,
        mut classes: Vec<Option<u32>>,
    ) -> Self {
        for layer in layers.iter_mut().rev() {
            let to_class =
                |it: &Transition| Some(Transition { to: (*classes.get(it.to as usize)?)?, ..*it });
            let mut live: Vec<Transition> = layer.iter().filter_map(to_class).collect();
            live.sort_unstable();
            live.dedup_by(|later, kept| {
                let is_parallel = (later.from, later.to) == (kept.from, kept.to);
                kept.digits |= if is_parallel { later.digits } else { 0 };
                is_parallel
            });
            classes = vec![None; live.last().map_or(0, |it| it.from as usize + 1)];
            layer.clear();
            let mut known = BTreeMap::new();
            for exits in live.chunk_by(|a, b| a.from == b.from) {
                let (future, new) =
                    (Vec::from_iter(exits.iter().map(|it| (it.to, it.digits))), known.len() as u32);
                let class = *known.entry(future).or_insert_with(|| {
                    layer.extend(exits.iter().map(|&it| Transition { from: new, ..it }));
                    new
                });
                classes[exits[0].from as usize] = Some(class);
            }
        }
        let mut first = 0;
        for layer in &mut layers {
            let next = first + layer.last().map_or(1, |it| it.from + 1);
            layer.iter_mut().for_each(|it| (it.from, it.to) = (first + it.from, next + it.to));
            first = next;
        }
        Self { cells, layers, states: first as usize + 1 }
    }

    /// Whether it accepts some digits, each of which is `possible` in its cell.
    pub(super) fn accepts_any(&self, possible: impl Fn(u8) -> u16) -> bool {
        let mut is_reached = vec![false; self.states];
        is_reached[0] = true;
        for (&cell, layer) in self.cells.iter().zip(&self.layers) {
            for it in layer.iter().filter(|it| it.digits & possible(cell) != 0) {
                is_reached[it.to as usize] |= is_reached[it.from as usize];
            }
        }
        is_reached[self.states - 1]
    }

    /// The partial sums of these terms, of which there is at least one.
    pub(crate) fn of_sum(side: usize, terms: &[(u8, i32)], total: i32) -> Self {
        let step = |sum: i32, place: usize, digit| Some(sum + terms[place].1 * digit);
        let machine = Machine { starts: vec![0], step, accepts: |sum| sum == total };
        Self::unroll(terms.iter().map(|it| it.0).collect(), side, machine, &mut { usize::MAX })
            .expect("the sum's size was checked when it was compiled")
    }
}
