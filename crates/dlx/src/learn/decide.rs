//! Choosing the next option to try. A decision always chooses an option, since excluding one
//! decides almost nothing.
//!
//! Activity says where on the board to work. When tuned it counts for more in an item with few options left, as
//! in Boussemart and others' dom/wdeg, since a refuted choice then forces another.
//!
//! What to put there comes from the *target*, the longest assignment without a conflict of late, so that
//! the search closes in on a solution (as in Biere and Fleury's target phases). After a solution, that is
//! the target: a second is often near it.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::literal::{Literal, Var};
use super::order::{Heuristics, Order};
use super::trail::{Trail, Value};
use crate::incidence::Incidence;

const DECAY: f32 = 0.98;
/// Conflicts after which a shorter assignment may become the target.
const TARGET_LIFE: u64 = 2000;
/// For this many conflicts the first activities still favour small items, with no need for weights.
const UNWEIGHTED: u64 = 128;

#[derive(Clone, Debug)]
pub(super) struct Decider {
    pub order: Order,
    /// By option: whether the target chooses it.
    target: Vec<bool>,
    target_length: usize,
}

impl Decider {
    /// At first, options whose items have few others come first. The seed breaks ties.
    pub fn new(incidence: &Incidence, heuristics: Heuristics, seed: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let activity = |option: Var| {
            let items = incidence.items_of(option).iter();
            let shares = items.map(|&item| 1.0 / incidence.options_of(item).len() as f32);
            0.01 * shares.sum::<f32>() * rng.random_range(1.0..1.01)
        };
        let order =
            Order::new(heuristics, (0..incidence.option_count() as Var).map(activity).collect());
        Self { order, target: vec![false; incidence.option_count()], target_length: 0 }
    }

    /// The best open option, or a rival of it that the target chooses; `None` if none is open.
    pub fn next(&mut self, trail: &Trail, incidence: &Incidence, conflicts: u64) -> Option<Var> {
        let is_open = |option: Var| trail.value(Literal::chosen(option)) == Value::Open;
        let weight = |option| match conflicts < UNWEIGHTED {
            true => 1.0,
            false => 2.0 / trail.fewest_left(option, incidence).clamp(2, 8) as f32,
        };
        let best = self.order.best(trail, weight)?;
        if self.target[best as usize] {
            return Some(best);
        }
        let rivals =
            incidence.items_of(best).iter().flat_map(|&item| incidence.options_of(item)).copied();
        let in_target = rivals.filter(|&rival| self.target[rival as usize] && is_open(rival));
        let activity = |option: Var| self.order.activity(option);
        Some(in_target.max_by(|&a, &b| activity(a).total_cmp(&activity(b))).unwrap_or(best))
    }

    pub fn note_conflict(&mut self, trail: &Trail, conflicts: u64) {
        self.order.decay(DECAY);
        if trail.settled() > self.target_length || conflicts.is_multiple_of(TARGET_LIFE) {
            self.set_target(&trail.literals[..trail.settled()]);
        }
    }

    pub fn set_target(&mut self, literals: &[Literal]) {
        literals
            .iter()
            .for_each(|literal| self.target[literal.var() as usize] = literal.is_chosen());
        self.target_length = literals.len();
    }
}
