//! Who takes part in a race.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use sudoku_model::Rules;
use sudoku_solve::{Rule, Solver, Strategy};

use super::contender::{BuiltIn, Contender};
use crate::Error;
use crate::error::printable;

/// Makes a contender from the rules and the benchmark's seed, unless it cannot take those rules.
pub(super) type ContenderFactory = dyn Fn(&Rules, u64) -> Option<Box<dyn Contender>> + Send + Sync;

/// A named strategy or outside solver.
#[derive(Clone)]
pub struct Entrant {
    name: String,
    pub(super) kind: Kind,
    /// It is left out of the race on a corpus whose boards are all smaller.
    pub(super) least_side: usize,
}

#[derive(Clone)]
pub(super) enum Kind {
    Library(Arc<ContenderFactory>),
    /// A program and its arguments.
    Command(Vec<String>),
}

impl Entrant {
    /// A strategy of your own. `make` is called on each thread for each set of rules, within the
    /// measured time, and gives `None` for rules that the strategy cannot take.
    pub fn new<C: Contender + 'static>(
        name: &str,
        make: impl Fn(&Rules) -> Option<C> + Send + Sync + 'static,
    ) -> Self {
        Self::library(name, move |rules, _| make(rules))
    }

    /// Every [`Strategy`], and then Dancing Links with its other two rules for choosing an item:
    /// `links-first` and `links-random`. Local search races only on a corpus with boards above 16x16.
    pub fn all_built_in() -> impl Iterator<Item = Self> {
        let strategy = |strategy: Strategy| {
            let entrant = Self::library(strategy.name(), move |rules, _| {
                let solver = Solver::new(rules, strategy);
                // Lanes pass a board that does not fit them to links, which would race in their name.
                (strategy != Strategy::Lanes || solver.works_in_bulk()).then_some(BuiltIn(solver))
            });
            Self { least_side: if strategy == Strategy::Local { 17 } else { 0 }, ..entrant }
        };
        let links = |name, rule: fn(u64) -> Rule| {
            Self::library(name, move |rules, seed| Some(BuiltIn(Solver::links(rules, rule(seed)))))
        };
        Strategy::all_and_local().map(strategy).chain([
            links("links-first", |_| Rule::First),
            links("links-random", |seed| Rule::Random { seed }),
        ])
    }

    /// One of [`Self::all_built_in`], by its name in any letter case. It races on any corpus.
    ///
    /// # Errors
    /// There is none of that name.
    pub fn built_in(name: &str) -> Result<Self, Error> {
        let named = Self::all_built_in().find(|entrant| entrant.name.eq_ignore_ascii_case(name));
        named.map(|entrant| Self { least_side: 0, ..entrant }).ok_or_else(|| {
            let names = Self::all_built_in().map(|entrant| entrant.name).join(", ");
            Error::Bench(format!("there is no strategy {name:?}; choose from {names}"))
        })
    }

    /// An outside solver. The command is split into words as a POSIX shell would split it, but no
    /// shell runs and a Windows path keeps its backslashes. `{}` stands for a file with a puzzle on
    /// each line; a command without it reads that file as its standard input. It must answer each
    /// puzzle with the solution, or with a verdict such as `multiple` or `unsolvable`.
    ///
    /// # Errors
    /// The name or the command is empty, or a quote is not closed.
    pub fn external(name: &str, command: &str) -> Result<Self, Error> {
        let name = printable(name.trim());
        let cause = match super::words::split(command) {
            _ if name.is_empty() => "it needs a name",
            None => "a quote is not closed",
            Some(words) if words.is_empty() => "it is empty",
            Some(words) => return Ok(Self { name, kind: Kind::Command(words), least_side: 0 }),
        };
        Err(Error::Bench(format!("cannot race the command {command:?}: {cause}")))
    }

    /// What reports call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    fn library<C: Contender + 'static>(
        name: &str,
        make: impl Fn(&Rules, u64) -> Option<C> + Send + Sync + 'static,
    ) -> Self {
        let boxed =
            move |rules: &Rules, seed| Some(Box::new(make(rules, seed)?) as Box<dyn Contender>);
        Self { name: printable(name), kind: Kind::Library(Arc::new(boxed)), least_side: 0 }
    }
}

impl fmt::Debug for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Entrant").field(&self.name).finish()
    }
}
