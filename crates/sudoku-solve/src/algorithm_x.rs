//! The `links` and `bitset` strategies: Algorithm X on the puzzle as an exact-cover problem.

use dlx::{Budget, Interrupted, Problem, Rule, Search, Settings};
use sudoku_model::{Board, ExactCover, Rules};

use crate::engine::{Engine, Found, Job, Outcome, SearchGoal};

/// Above this side, selecting the givens in a whole matrix costs more than building a small one.
const LARGEST_SHARED_SIDE: usize = 16;

pub(crate) struct AlgorithmX {
    rules: Rules,
    engine: dlx::Engine,
    pub rule: Rule,
    /// The matrix of all grids, in which each puzzle's givens are preselected. Built on first use.
    shared: Option<(dlx::Solver, ExactCover)>,
    /// The matrix of the current puzzle, if it needs its own.
    own: Option<(dlx::Solver, ExactCover)>,
}

impl AlgorithmX {
    pub fn new(rules: &Rules, engine: dlx::Engine) -> Self {
        Self { rules: rules.clone(), engine, rule: Rule::Fewest, shared: None, own: None }
    }

    pub fn solutions<'a>(
        &'a mut self,
        puzzle: &Board,
        budget: Budget<'a>,
    ) -> impl Iterator<Item = Result<Board, Interrupted>> + use<'a> {
        self.start(puzzle, budget).into_iter().flat_map(|(search, cover)| {
            search.filter_map(|options| options.map(|options| cover.board(&options)).transpose())
        })
    }

    /// Starts a search from a puzzle's givens, unless they clash.
    fn start<'a>(
        &'a mut self,
        puzzle: &Board,
        budget: Budget<'a>,
    ) -> Option<(Search<'a>, &'a ExactCover)> {
        let prepare = |(problem, cover): (Problem, ExactCover)| {
            // Memoisation is off, so that these strategies are plain Algorithm X.
            let settings = Settings::default().with_rule(self.rule).with_memo_bytes(0);
            let with = |engine| dlx::Solver::with_settings(&problem, settings.with_engine(engine));
            let solver = with(self.engine).or_else(|_| with(dlx::Engine::Links));
            (solver.expect("links take any problem"), cover)
        };
        let needs_own = puzzle.has_candidates() || puzzle.side() > LARGEST_SHARED_SIDE;
        let (solver, cover) = if needs_own || self.engine == dlx::Engine::Bitset {
            self.own = None;
            self.own.insert(prepare(ExactCover::of_puzzle(&self.rules, puzzle).ok()?))
        } else {
            self.shared.get_or_insert_with(|| prepare(ExactCover::of_rules(&self.rules)))
        };
        solver.release_all();
        cover.options(puzzle).try_for_each(|option| solver.select(option)).ok()?;
        Some((solver.search(budget), cover))
    }

    fn search_one(&mut self, puzzle: &Board, job: Job<'_>, found: &mut Found) -> Outcome {
        let Some((mut search, cover)) = self.start(puzzle, job.budget) else { return Ok(()) };
        let outcome = run(job.goal, &mut search, cover, found);
        job.add_effort(search.stats().nodes, search.stats().guesses);
        outcome
    }
}

fn run(goal: SearchGoal, search: &mut Search, cover: &ExactCover, found: &mut Found) -> Outcome {
    if let SearchGoal::Count(limit) = goal {
        let ending = search.count_up_to(limit.into());
        found.count = u64::try_from(search.counted()).unwrap_or(limit);
        ending?;
    } else {
        while let Some(options) = search.next_solution()?
            && found.add(goal, || cover.board(options))
        {}
    }
    Ok(())
}

impl Engine for AlgorithmX {
    fn search(&mut self, job: Job<'_>) -> Vec<Found> {
        job.one_by_one(|puzzle, found| self.search_one(puzzle, job, found))
    }
}
