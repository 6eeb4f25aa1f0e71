//! Which option to try next: one that recent conflicts have been most about (VSIDS).

use super::blocks::Blocks;
use super::heap::Heap;
use super::literal::{Literal, Var};
use super::trail::{Trail, Value};

/// How a search decides and restarts, which settles the order of its solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heuristics {
    /// Users rely on the order that these give, so they never change.
    Stable,
    Tuned,
}

/// The options by activity.
#[derive(Clone, Debug)]
pub(super) enum Order {
    Stable(Heap),
    Tuned(Blocks),
}

macro_rules! either {
    ($order:expr, $inner:ident => $call:expr) => {
        match $order {
            Order::Stable($inner) => $call,
            Order::Tuned($inner) => $call,
        }
    };
}

impl Order {
    /// Starts from these activities, which must be positive and should be well below 1.
    pub fn new(heuristics: Heuristics, activities: Vec<f32>) -> Self {
        match heuristics {
            Heuristics::Stable => Self::Stable(Heap::new(activities)),
            Heuristics::Tuned => Self::Tuned(Blocks::new(activities)),
        }
    }

    pub fn activity(&self, var: Var) -> f32 {
        either!(self, order => order.activity(var))
    }

    #[inline(always)]
    pub fn bump(&mut self, var: Var) {
        either!(self, order => order.bump(var));
    }

    pub fn decay(&mut self, factor: f32) {
        either!(self, order => order.decay(factor));
    }

    #[inline(always)]
    pub fn reopen(&mut self, var: Var) {
        either!(self, order => order.reopen(var));
    }

    /// The most active open option. The tuned order multiplies each activity by a `weight`.
    pub fn best(&mut self, trail: &Trail, weight: impl Fn(Var) -> f32) -> Option<Var> {
        match self {
            Self::Stable(heap) => heap.best(|var| trail.value(Literal::chosen(var)) == Value::Open),
            Self::Tuned(blocks) => blocks.best(trail, weight),
        }
    }
}
