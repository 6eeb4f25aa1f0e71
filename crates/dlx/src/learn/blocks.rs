//! The options in blocks by activity.
//!
//! Activities change far more often than a decision is made, so no heap keeps them in order. Each block
//! of options has an upper bound instead, which is lowered only when a decision looks into the block.

use super::literal::Var;
use super::trail::Trail;

/// Activities stay above this, so that 0 can stand for an option that is not open.
const LEAST: f32 = 1e-20;

/// The options that one decision weighs. Past that many close rivals, activity alone decides.
const MOST_WEIGHED: usize = 128;

#[derive(Clone, Debug)]
pub(super) struct Blocks {
    activities: Vec<f32>,
    /// What a bump adds. Letting it grow makes all earlier bumps decay.
    increment: f32,
    /// A block has two to this power options, a few times the cube root of their number.
    block_bits: u32,
    /// By block: none of its open options is more active.
    bounds: Vec<f32>,
}

impl Blocks {
    pub fn new(activities: Vec<f32>) -> Self {
        let block_bits = (activities.len() + 1).ilog2() / 3 + 2;
        let bounds = vec![f32::MAX; activities.len().div_ceil(1 << block_bits)];
        Self { activities, increment: 1.0, block_bits, bounds }
    }

    pub fn activity(&self, var: Var) -> f32 {
        self.activities[var as usize]
    }

    /// The option must not be open, since its block's bound is raised only when it is reopened.
    #[inline(always)]
    pub fn bump(&mut self, var: Var) {
        self.activities[var as usize] += self.increment;
    }

    pub fn decay(&mut self, factor: f32) {
        self.increment /= factor;
        if self.increment > 1e30 {
            let all = self.activities.iter_mut().chain(&mut self.bounds);
            all.for_each(|activity| *activity = (*activity * 1e-20).max(LEAST));
            self.increment *= 1e-20;
        }
    }

    #[inline(always)]
    pub fn reopen(&mut self, var: Var) {
        let bound = &mut self.bounds[(var >> self.block_bits) as usize];
        *bound = greater(*bound, self.activities[var as usize]);
    }

    /// The open option whose activity times its `weight` is greatest. Weights are at most 1.
    pub fn best(&mut self, trail: &Trail, weight: impl Fn(Var) -> f32) -> Option<Var> {
        let (size, blocks) = (1 << self.block_bits, self.bounds.len());
        let (mut best, mut most, mut weighed) = (None, 0.0, 0);
        // A high score early on lets most blocks be passed over.
        let highest = self.bounds.iter().copied().fold(0.0, greater);
        let first = self.bounds.iter().position(|&bound| bound == highest)?;
        for block in (first..blocks).chain(0..first) {
            if self.bounds[block] <= most {
                continue;
            }
            let options = block * size..self.activities.len().min((block + 1) * size);
            let activities = (self.activities[options.clone()].iter())
                .zip(trail.are_open(options.clone()))
                .map(|(&activity, is_open)| activity * f32::from(is_open));
            self.bounds[block] = activities.clone().fold(0.0, greater);
            if self.bounds[block] <= most {
                continue;
            }
            for (option, activity) in (options.start as Var..).zip(activities) {
                if activity > most {
                    weighed += 1;
                    let score =
                        activity * if weighed <= MOST_WEIGHED { weight(option) } else { 1.0 };
                    (best, most) = if score > most { (Some(option), score) } else { (best, most) };
                }
            }
        }
        best
    }
}

/// Floats that are not negative are in the order of their bits, which the compiler can vectorise.
#[inline(always)]
fn greater(a: f32, b: f32) -> f32 {
    f32::from_bits(a.to_bits().cast_signed().max(b.to_bits().cast_signed()).cast_unsigned())
}
