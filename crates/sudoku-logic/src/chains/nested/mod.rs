//! Nested chains: dynamic chains in which a link may rest on a whole chain of its own.
//!
//! As in Sudoku Explainer, the step comes from the lowest level that has any. One search of a level finds
//! many proofs, and only the hardest step counts. So those that are no harder than an earlier step are kept, and
//! each is proved again on the board of its turn, before anything else is searched.

mod lemmas;
mod search;
mod set;
mod trail;

use self::search::Search;
use self::set::GraphSets;
use super::{Strength, rating};
use crate::Technique;
use crate::deduction::{Deduction, View};
use crate::families::split::split;
use crate::finders::StepFinder;
use crate::position::{Candidate, Choice};

/// Where the chains begin that nest twice.
const BEYOND: u8 = 110;

/// What a chain may use where its singles run out.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Singles,
    Patterns,
    Chains,
    MultipleChains,
    DynamicChains,
}

impl Level {
    const ALL: [Self; 5] =
        [Self::Singles, Self::Patterns, Self::Chains, Self::MultipleChains, Self::DynamicChains];

    fn rating(self, nodes: usize) -> u8 {
        rating(Strength::Dynamic.rating() + 5 * self as u8, nodes)
    }

    fn technique(self) -> Technique {
        match self {
            Self::Singles => Technique::DynamicChains,
            Self::Patterns => Technique::DynamicChainsWithPatterns,
            Self::Chains => Technique::NestedChains,
            Self::MultipleChains => Technique::NestedMultipleChains,
            Self::DynamicChains => Technique::NestedDynamicChains,
        }
    }
}

/// A way to remove a candidate, in terms that outlast the position.
#[derive(Clone, Copy)]
struct Proof {
    level: Level,
    nodes: usize,
    target: Candidate,
    /// The choice whose options all rule it out. With none, it leads to a contradiction.
    cases: Option<Choice>,
}

/// The search for steps in one position as it changes.
#[derive(Default)]
pub(crate) struct NestedSearch {
    /// Whether a step has needed nested chains.
    has_begun: bool,
    /// Proofs from the last search, the shortest last.
    pending: Vec<Proof>,
}

impl NestedSearch {
    /// The next step, given the rating of the `hardest` so far.
    pub fn next_step(
        &mut self,
        finder: &mut StepFinder,
        view: &View<'_>,
        hardest: u8,
    ) -> Deduction {
        // Finding the very shortest dynamic chain for each step would take most of the time.
        let ceiling = if self.has_begun { Strength::Nishio.rating() - 1 } else { u8::MAX };
        if let Some(step) = finder.easiest(view, ceiling) {
            return step;
        }
        self.has_begun = true;
        let step = match view.graph().len() {
            ..=256 => self.find::<4>(view, hardest),
            257..=512 => self.find::<8>(view, hardest),
            513..=2048 => self.find::<32>(view, hardest),
            _ => return split(view, Level::Chains.rating(0)),
        };
        step.unwrap_or_else(|| split(view, BEYOND))
    }

    fn find<const W: usize>(&mut self, view: &View<'_>, hardest: u8) -> Option<Deduction> {
        let sets = GraphSets::<W>::new(view.graph());
        let mut search = Search::new(view, &sets);
        while let Some(proof) = self.pending.pop() {
            if let Some(step) = search.deduce(proof).filter(|step| step.tenths <= hardest) {
                return Some(step);
            }
        }
        self.pending = search.lowest_level(hardest)?;
        self.pending.sort_by_key(|proof| std::cmp::Reverse(proof.nodes));
        let best = self.pending.pop()?;
        let most = hardest.max(best.level.rating(best.nodes));
        self.pending.retain(|proof| proof.level.rating(proof.nodes) <= most);
        search.deduce(best)
    }
}
