//! Knuth's estimate of the size of a search, from random paths down its tree.

use std::num::NonZeroU64;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::walk::Walker;
use crate::{Budget, Interrupted};

/// What a whole search is expected to find.
///
/// The figures are unbiased, but a few rare paths often carry most of the total. With too few
/// probes they tend to fall short, and so do their errors: 0 solutions does not prove that there
/// are none. A figure beyond the range of `f64` is infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The [nodes](crate::Stats::nodes) of a search that visits every solution.
    pub nodes: f64,
    /// The standard error of `nodes`; infinite after one probe.
    pub nodes_error: f64,
    /// The number of solutions.
    pub solutions: f64,
    /// The standard error of `solutions`; infinite after one probe.
    pub solutions_error: f64,
}

impl Estimate {
    pub(crate) fn from_probes(
        walker: &mut dyn Walker,
        probes: NonZeroU64,
        seed: u64,
        budget: Budget<'_>,
    ) -> Result<Self, Interrupted> {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let (mut nodes, mut solutions) = (Sample::default(), Sample::default());
        for _ in 0..probes.get() {
            let probe = walker.probe(&mut rng, budget)?;
            nodes.add(probe.nodes);
            solutions.add(probe.solutions);
            if probe.nodes == 0.0 {
                // The root is a leaf, so every probe is the same, and none would heed the budget.
                let solutions = probe.solutions;
                return Ok(Self { nodes: 0.0, nodes_error: 0.0, solutions, solutions_error: 0.0 });
            }
        }
        Ok(Self {
            nodes: nodes.mean(),
            nodes_error: nodes.standard_error(),
            solutions: solutions.mean(),
            solutions_error: solutions.standard_error(),
        })
    }
}

#[derive(Default)]
struct Sample {
    size: f64,
    sum: f64,
    /// The root of the sum of squares, which stays in range for as long as the sum does.
    norm: f64,
}

impl Sample {
    fn add(&mut self, value: f64) {
        self.size += 1.0;
        self.sum += value;
        self.norm = self.norm.hypot(value);
    }

    fn mean(&self) -> f64 {
        self.sum / self.size
    }

    fn standard_error(&self) -> f64 {
        if self.size < 2.0 || self.sum.is_infinite() {
            return f64::INFINITY;
        }
        let level = self.sum / self.size.sqrt();
        let spread = (self.norm - level).max(0.0).sqrt() * (self.norm + level).sqrt();
        spread / (self.size * (self.size - 1.0)).sqrt()
    }
}
