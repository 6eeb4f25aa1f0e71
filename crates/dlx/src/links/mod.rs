//! The `links` engine: Dancing Links, the reference that every other engine is tested against.

mod active;
mod matrix;
mod moves;

pub(crate) use self::moves::LinkTree;
use crate::{Budget, Engine, OptionId, Problem, Search, SelectError, Settings, Solver};

/// Dancing Links over one [`Problem`], and nothing else: a [`Solver`] that is fixed to
/// [`Engine::Links`] and counts solutions one by one.
///
/// Many related questions can share it: [`select`](Self::select) the options that one question
/// fixes, [`search`](Self::search), then [`release_all`](Self::release_all).
#[derive(Clone, Debug)]
pub struct Links(Solver);

impl Links {
    /// Links up the problem, with nothing selected.
    pub fn new(problem: &Problem) -> Self {
        let settings = Settings::default().with_engine(Engine::Links).with_memo_bytes(0);
        Self(Solver::with_settings(problem, settings).expect("links take any problem"))
    }

    /// Makes `option` part of every solution until it is released.
    ///
    /// # Errors
    /// See [`SelectError`]. The selection is then as it was.
    pub fn select(&mut self, option: OptionId) -> Result<(), SelectError> {
        self.0.select(option)
    }

    /// Releases the option that was selected last, and returns it.
    pub fn release(&mut self) -> Option<OptionId> {
        self.0.release()
    }

    /// Releases every selected option.
    pub fn release_all(&mut self) {
        self.0.release_all();
    }

    /// Starts a search for the solutions that hold all selected options.
    pub fn search<'a>(&'a mut self, budget: Budget<'a>) -> Search<'a> {
        self.0.search(budget)
    }
}
