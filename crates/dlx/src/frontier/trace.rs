//! From ranks to solutions, by going back through the layers.
//!
//! The ways to reach a state are ranked in the order that the count added them up. So to replay one
//! step tells each rank which state it came from, and its rank there. Layers that there was no memory
//! to save are computed again from the nearest saved one.

use std::sync::Arc;

use hashbrown::HashTable;
use num_bigint::BigUint;

use super::Frontier;
use super::layer::{Layer, hash};
use super::plan::{State, Step};
use crate::budget::MILLISECOND;
use crate::walk::Cube;
use crate::{Budget, Interrupted, OptionId};

/// The layers before every so many steps, as close together as their memory allows.
pub(super) struct SavedLayers {
    layers: Vec<(usize, Layer)>,
    stride: usize,
    bytes: usize,
    max_bytes: usize,
}

impl SavedLayers {
    pub fn offer(&mut self, step: usize, layer: &Layer) {
        let first = self.layers.first().map_or(step, |&(first, _)| first);
        let size = |layer: &Layer| layer.bytes() + size_of::<Layer>();
        if (step - first).is_multiple_of(self.stride) {
            self.layers.push((step, layer.snapshot()));
            self.bytes += size(layer);
        }
        // Two layers stay, so that the stretches between saved ones always get shorter.
        while self.bytes > self.max_bytes && self.layers.len() > 2 {
            self.stride *= 2;
            self.layers.retain(|(step, _)| (step - first).is_multiple_of(self.stride));
            self.bytes = self.layers.iter().map(|(_, layer)| size(layer)).sum();
        }
    }
}

/// A solution that is known from some step on.
struct Trace {
    state: State,
    /// Among the ways to reach the state.
    rank: BigUint,
    options: Vec<OptionId>,
}

impl Frontier {
    /// Saves layers in at most `bytes` as it goes, for [`Self::solutions`]. It must not have run.
    pub fn saving_layers(self, max_bytes: usize) -> Self {
        Self {
            saved: Some(SavedLayers { layers: Vec::new(), stride: 1, bytes: 0, max_bytes }),
            ..self
        }
    }

    /// The solutions with these ranks, from a count of these cubes that has ended and has saved layers.
    pub fn solutions(
        &self,
        ranks: &[BigUint],
        cubes: &[Cube],
        budget: Budget<'_>,
    ) -> Result<Vec<Vec<OptionId>>, Interrupted> {
        let start = |rank: &BigUint| Trace { state: 0, rank: rank.clone(), options: Vec::new() };
        let mut traces: Vec<Trace> = ranks.iter().map(start).collect();
        self.trace_back(&mut traces, budget)?;
        let mut arrivals = Arrivals::at(&traces);
        self.plan
            .starts
            .iter()
            .zip(cubes)
            .for_each(|(&state, cube)| arrivals.add(state, &[1], cube));
        let finish = |mut trace: Trace| {
            let cube = arrivals.follow(&mut trace);
            trace.options.extend(&cube.chosen);
            trace.options
        };
        Ok(traces.into_iter().map(finish).collect())
    }

    /// Takes the traces from the layer after the last step to that before the first.
    fn trace_back(&self, traces: &mut [Trace], budget: Budget<'_>) -> Result<(), Interrupted> {
        let (saved, mut end) = (self.saved.as_ref().expect("layers were saved"), self.steps.end);
        for &(start, ref layer) in saved.layers.iter().rev() {
            budget.check_stop()?;
            if start + 1 == end {
                step_back(&self.plan.steps[start], layer, traces);
            } else {
                let stretch =
                    Self::between(Arc::clone(&self.plan), start..end, layer.snapshot(), usize::MAX);
                let mut stretch = stretch.saving_layers(saved.max_bytes / 2);
                while !stretch.steps.is_empty() {
                    budget.check_stop()?;
                    stretch.run(MILLISECOND).ok().expect("it has no limit on memory");
                }
                stretch.free_working_layers();
                stretch.trace_back(traces, budget)?;
            }
            end = start;
        }
        Ok(())
    }

    fn free_working_layers(&mut self) {
        (self.current, self.next) = (Layer::new(0), Layer::new(0));
    }
}

/// Takes the traces back over one step, to the layer before it.
fn step_back(step: &Step, layer: &Layer, traces: &mut [Trace]) {
    let mut arrivals = Arrivals::at(traces);
    for (state, count) in (0..layer.len()).map(|at| layer.get(at)) {
        step.for_each_successor(state, |option, next| arrivals.add(next, count, (state, option)));
    }
    for trace in traces {
        let (origin, option) = arrivals.follow(trace);
        trace.state = origin;
        trace.options.extend(option);
    }
}

/// For each state that a trace is at, where the ways into it come from. Each origin has the rank at
/// which its ways end.
struct Arrivals<T>(HashTable<(State, Vec<(BigUint, T)>)>);

impl<T: Copy> Arrivals<T> {
    fn at(traces: &[Trace]) -> Self {
        let mut table = HashTable::<(State, _)>::new();
        for &Trace { state, .. } in traces {
            table
                .entry(hash(state), |it| it.0 == state, |it| hash(it.0))
                .or_insert((state, Vec::new()));
        }
        Self(table)
    }

    /// Notes the next `count` ways into a state.
    #[inline(always)]
    fn add(&mut self, state: State, count: &[u32], origin: T) {
        if let Some((_, origins)) = self.0.find_mut(hash(state), |it| it.0 == state) {
            let count = BigUint::from_slice(count);
            origins
                .push((origins.last().iter().fold(count, |count, last| count + &last.0), origin));
        }
    }

    /// Where a trace came from. Its rank becomes that among the ways from there.
    fn follow(&self, trace: &mut Trace) -> T {
        let (_, origins) =
            self.0.find(hash(trace.state), |it| it.0 == trace.state).expect("it is there");
        let (before, rest) =
            origins.split_at(origins.partition_point(|(end, _)| *end <= trace.rank));
        before.last().into_iter().for_each(|(start, _)| trace.rank -= start);
        rest[0].1
    }
}
