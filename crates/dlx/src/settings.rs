//! How a [`Solver`](crate::Solver) searches, and what it chooses when left to itself.

use crate::{Problem, bitset};

/// A way to run Algorithm X. Every engine finds the same solutions, each in an order of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Whichever should be faster, going by the problem's size and density.
    #[default]
    Auto,
    /// Dancing Links with forced moves. It takes any problem, and suits large sparse ones.
    Links,
    /// Sets of live options as bits. It suits problems with up to a few hundred primary items.
    Bitset,
}

/// Which item to branch on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// An item with the fewest options. This is nearly always the fastest rule.
    #[default]
    Fewest,
    /// The open item that was added first. For [`Engine::Links`] only.
    First,
    /// An open item at random. For [`Engine::Links`] only.
    Random {
        /// The same seed gives the same search.
        seed: u64,
    },
}

/// Why a solver cannot be made with the settings that were asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SettingsError {
    /// The bitset engine's masks would take too much memory.
    #[error(
        "the bitset engine would need more than {} MiB for this problem; use links or auto",
        bitset::MAX_BYTES >> 20
    )]
    TooLargeForBitset,
    /// The bitset engine has only [`Rule::Fewest`].
    #[error("the bitset engine always branches on the fewest options; use links for other rules")]
    RuleNeedsLinks,
}

/// The settings of a [`Solver`](crate::Solver).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub(crate) engine: Engine,
    pub(crate) rule: Rule,
    pub(crate) memo_bytes: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self { engine: Engine::Auto, rule: Rule::Fewest, memo_bytes: 256 << 20 }
    }
}

impl Settings {
    /// Uses this engine, in place of [`Engine::Auto`].
    #[must_use]
    pub const fn with_engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Branches by this rule, in place of [`Rule::Fewest`].
    #[must_use]
    pub const fn with_rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// Lets each count remember subproblems in at most this much memory over all its threads, in
    /// place of 256 MiB. With 0, every solution is visited.
    #[must_use]
    pub const fn with_memo_bytes(self, memo_bytes: usize) -> Self {
        Self { memo_bytes, ..self }
    }

    /// The engine that will run, which is never [`Engine::Auto`].
    pub(crate) fn engine_for(self, problem: &Problem) -> Result<Engine, SettingsError> {
        let bitset_allowed = || match self.rule {
            Rule::Fewest if bitset::fits(problem) => Ok(Engine::Bitset),
            Rule::Fewest => Err(SettingsError::TooLargeForBitset),
            _ => Err(SettingsError::RuleNeedsLinks),
        };
        match self.engine {
            Engine::Bitset => bitset_allowed(),
            Engine::Auto if is_dense(problem) => bitset_allowed().or(Ok(Engine::Links)),
            Engine::Auto | Engine::Links => Ok(Engine::Links),
        }
    }
}

/// Whether to measure every item at a node costs less than to unlink an option's rivals.
fn is_dense(problem: &Problem) -> bool {
    let figure = |count: usize| count.max(1) as f64;
    let (primaries, items) =
        (figure(problem.primary_items().count()), figure(problem.item_count()));
    let (options, entries) = (figure(problem.option_count()), figure(problem.entry_count()));
    let (option_len, item_len) = (entries / options, entries / items);
    let lines_read = (primaries + option_len) * options / 512.0;
    // The options of the item that is branched on are hidden once for all its branches.
    let rivals = (option_len - 1.0) * item_len * (1.0 - item_len / options);
    let links_undone = rivals * (option_len - 1.0);
    // Both figures are for the root. Deeper down the bitsets shrink, which the weights allow for.
    lines_read <= 512.0 + 16.0 * links_undone
}
