//! A reusable solver for one problem.

use std::fmt;
use std::num::NonZeroU64;
use std::sync::Arc;

use crate::bitset::Bitset;
use crate::links::LinkTree;
use crate::selection::Selection;
use crate::walk::{Walk, Walker};
use crate::{
    Budget, Engine, Estimate, Interrupted, OptionId, Problem, Search, SelectError, Settings,
    SettingsError,
};

/// Lists, counts and estimates the solutions of one [`Problem`].
///
/// Many related questions can share it: [`select`](Self::select) the options that one question
/// fixes, [`search`](Self::search), then [`release_all`](Self::release_all).
pub struct Solver {
    pub(crate) problem: Arc<Problem>,
    pub(crate) walker: Box<dyn Walker>,
    pub(crate) selection: Selection,
    pub(crate) settings: Settings,
    /// The latest solution, kept here so that one allocation serves every search.
    pub(crate) solution: Vec<OptionId>,
    engine: Engine,
}

impl Solver {
    /// A solver with the default [`Settings`], and nothing selected.
    pub fn new(problem: &Problem) -> Self {
        Self::with_settings(problem, Settings::default()).expect("auto takes any problem")
    }

    /// A solver with these settings, and nothing selected.
    ///
    /// # Errors
    /// Only if [`Engine::Bitset`] is asked for; see [`SettingsError`].
    pub fn with_settings(problem: &Problem, settings: Settings) -> Result<Self, SettingsError> {
        let engine = settings.engine_for(problem)?;
        let rule = settings.rule;
        let walker: Box<dyn Walker> = match (engine, problem.has_multiplicities()) {
            (Engine::Bitset, false) => Box::new(Walk::new(Bitset::<false>::new(problem))),
            (Engine::Bitset, true) => Box::new(Walk::new(Bitset::<true>::new(problem))),
            _ if problem.is_plain() => Box::new(Walk::new(LinkTree::<true>::new(problem, rule))),
            _ => Box::new(Walk::new(LinkTree::<false>::new(problem, rule))),
        };
        Ok(Self {
            problem: Arc::new(problem.clone()),
            walker,
            selection: Selection::new(problem),
            settings,
            solution: Vec::new(),
            engine,
        })
    }

    /// The engine in use, which is never [`Engine::Auto`].
    pub fn engine(&self) -> Engine {
        self.engine
    }

    /// Makes `option` part of every solution until it is released.
    ///
    /// # Errors
    /// See [`SelectError`]. The selection is then as it was.
    pub fn select(&mut self, option: OptionId) -> Result<(), SelectError> {
        self.selection.push(&self.problem, option)?;
        self.walker.select(option);
        Ok(())
    }

    /// Releases the option that was selected last, and returns it.
    pub fn release(&mut self) -> Option<OptionId> {
        self.selection.pop(&self.problem).inspect(|&option| self.walker.release(option))
    }

    /// Releases every selected option.
    pub fn release_all(&mut self) {
        while self.release().is_some() {}
    }

    /// Starts a search for the solutions that hold all selected options.
    pub fn search<'a>(&'a mut self, budget: Budget<'a>) -> Search<'a> {
        // A search that was leaked rather than dropped has left the walk where it was.
        self.walker.restart();
        Search::new(self, budget)
    }

    /// Estimates what a search would find, from this many random paths down its tree. The same
    /// seed gives the same estimate.
    ///
    /// # Errors
    /// The budget, which all the paths share, ran out first.
    pub fn estimate(
        &mut self,
        probes: NonZeroU64,
        seed: u64,
        budget: Budget<'_>,
    ) -> Result<Estimate, Interrupted> {
        self.walker.restart();
        Estimate::from_probes(&mut *self.walker, probes, seed, budget)
    }
}

impl Clone for Solver {
    fn clone(&self) -> Self {
        Self {
            problem: Arc::clone(&self.problem),
            walker: self.walker.duplicate(),
            selection: self.selection.clone(),
            solution: Vec::new(),
            ..*self
        }
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("engine", &self.engine)
            .field("selected", &self.selection.options())
            .finish_non_exhaustive()
    }
}
