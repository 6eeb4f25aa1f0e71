//! The `lanes` strategy: one puzzle in each SIMD lane.
//!
//! Other fast solvers vectorise within one puzzle, which takes shuffles and branches. Here a cell
//! is a vector of 16-bit candidate sets, one for each of 8, 16 or 32 puzzles, and inference is
//! straight-line AND/OR code that is the same for all of them:
//!
//! ```text
//!              lane 0     lane 1     lane 2    ...
//!   r1c1     ..3......  1...5...9  .2.......
//!   r1c2     12..5....  ...4.....  1.3..6.8.
//!   ...
//! ```
//!
//! A round has two halves. First the [`Logic`] narrows every lane at once. Then the [`Scheduler`]
//! deals with each lane that has failed, finished or stalled: it backtracks, takes the next puzzle,
//! or guesses. In between, [`LaneCells`] transposes the state so that one lane can be copied in a
//! few moves.

mod cells;
mod logic;
mod scheduler;
mod segments;
mod sets;
mod transpose;
mod triads;
mod units;
mod variant;

use fearless_simd::{Level, Simd, dispatch};
use sudoku_model::{Board, Rules, Shape};

use self::cells::LaneCells;
use self::logic::Logic;
use self::scheduler::{Lane, Scheduler};
use self::segments::Segments;
use self::sets::Sets;
use self::triads::Triads;
use self::units::Units;
pub(crate) use self::variant::VariantLanes;
use crate::engine::{Engine, Found, Job};

/// The largest side whose candidates fit in a lane.
pub(crate) const MAX_SIDE: usize = u16::BITS as usize;

/// With a smaller budget, a search ends before lending branches to idle lanes could save much.
const NODES_WORTH_LENDING: u64 = 10_000;

/// The vector instructions that are used on this processor: `avx512`, `avx2`, `sse4.2`, `sse2`,
/// `neon`, or `portable` for none of those.
pub fn instruction_set() -> &'static str {
    match dispatch!(Level::new(), simd => simd.level()) {
        #[cfg(target_arch = "x86_64")]
        Level::Avx512(_) => "avx512",
        #[cfg(target_arch = "x86_64")]
        Level::Avx2(_) => "avx2",
        #[cfg(target_arch = "x86_64")]
        Level::Sse4_2(_) => "sse4.2",
        #[cfg(target_arch = "x86_64")]
        Level::Sse2(_) => "sse2",
        #[cfg(target_arch = "aarch64")]
        Level::Neon(_) => "neon",
        _ => "portable",
    }
}

pub(crate) struct Lanes {
    level: Level,
    /// Whether the boxes are 3x3, which allows stronger logic.
    has_triads: bool,
    /// The units that triads do not cover: all of them, or just the extra ones.
    units: Units,
    /// These are kept from one search to the next, to reuse the memory of their stacks.
    lanes: Vec<Lane>,
}

impl Lanes {
    pub fn new(rules: &Rules) -> Self {
        let has_triads = rules.shape() == Some(Shape::CLASSIC);
        let mut units =
            Units::new(rules.side(), if has_triads { rules.extra_units() } else { rules.units() });
        units.segments = rules.shape().map_or(Vec::new(), Segments::of);
        Self { level: Level::new(), has_triads, units, lanes: Vec::new() }
    }

    /// The answer to a lone classic puzzle that needs few guesses.
    fn search_alone(&self, job: Job<'_>) -> Option<Found> {
        let applies = self.has_triads && self.units.is_empty();
        let (&[puzzle], true) = (job.puzzles, applies) else { return None };
        dispatch!(self.level, simd => triads::search_alone(simd, puzzle, job))
    }

    fn search_once(&mut self, job: Job<'_>, lends: bool) -> Vec<Found> {
        dispatch!(self.level, simd => self.search_natively(simd, job, lends))
    }

    #[inline(always)]
    fn search_natively<S: Simd>(&mut self, simd: S, job: Job<'_>, lends: bool) -> Vec<Found> {
        self.search_with::<S, S::u16s>(simd, job, lends)
    }

    #[inline(always)]
    fn search_with<S: Simd, V: Sets<S>>(
        &mut self,
        simd: S,
        job: Job<'_>,
        lends: bool,
    ) -> Vec<Found> {
        self.lanes.resize_with(V::LEN, Lane::default);
        let scheduler = Scheduler::new(&mut self.lanes, job, lends);
        match self.has_triads {
            true => run::<S, V>(simd, &Triads { extra: &self.units }, scheduler),
            false => run::<S, V>(simd, &self.units, scheduler),
        }
    }
}

impl Engine for Lanes {
    fn search(&mut self, job: Job<'_>) -> Vec<Found> {
        if let Some(found) = self.search_alone(job) {
            return vec![found];
        }
        // A long count spends its time among solutions, where there is little to rule out.
        let is_long_count = !job.goal.keeps_solutions() && job.budget.nodes() == u64::MAX;
        self.units.is_thorough = self.units.side() > 9 && !is_long_count;
        let lends = job.budget.nodes() >= NODES_WORTH_LENDING;
        let mut found = self.search_once(job, lends);
        // Borrowers spend nodes on branches that one lane alone might never have needed. Whether a
        // budget suffices must not depend on that, so each puzzle that ran out is tried alone.
        if lends && job.goal.keeps_solutions() && job.budget.nodes() < u64::MAX {
            let unfinished =
                found.iter_mut().zip(job.puzzles).filter(|(found, _)| found.is_out_of_work());
            let (unfinished, puzzles): (Vec<&mut Found>, Vec<&Board>) =
                unfinished.map(|(found, &p)| (found, p)).unzip();
            if !puzzles.is_empty() {
                let again = self.search_once(Job { puzzles: &puzzles, ..job }, false);
                unfinished.into_iter().zip(again).for_each(|(found, again)| *found = again);
            }
        }
        found
    }
}

#[inline(always)]
fn run<S: Simd, V: Sets<S>>(
    simd: S,
    logic: &impl Logic,
    mut scheduler: Scheduler<'_>,
) -> Vec<Found> {
    let mut cells = LaneCells::<S, V, _>::new(simd, logic);
    let mut vectors = vec![V::splat(simd, 0); cells.groups() * cells::GROUP];
    let mut bands = [[[V::splat(simd, 0); 3]; 3]; 6];
    while scheduler.refill(&mut cells) {
        cells.copy_to(&mut vectors);
        let outcome = logic.narrow(simd, &mut vectors, &mut bands, scheduler.busy());
        cells.copy_from(&vectors);
        scheduler.end_branch(outcome.failed);
        for lane in sets::lanes_in(outcome.stalled) {
            match outcome.guess(lane) {
                Some(guess) => scheduler.guess(lane, &mut cells, guess),
                None => scheduler.record_solution(lane, &cells),
            }
        }
    }
    scheduler.into_found()
}

#[cfg(test)]
mod tests {
    use dlx::Budget;
    use fearless_simd::{u16x8, u16x16, u16x32};

    use super::*;
    use crate::algorithm_x::AlgorithmX;
    use crate::engine::SearchGoal;

    /// Every instruction set that this processor has.
    fn levels() -> Vec<Level> {
        let best = Level::new();
        #[cfg(target_arch = "x86_64")]
        let lower = [best.as_sse4_2().map(Simd::level), best.as_avx2().map(Simd::level)];
        #[cfg(not(target_arch = "x86_64"))]
        let lower = [None];
        lower.into_iter().flatten().chain([Level::baseline(), best]).collect()
    }

    /// Whatever this processor is, its baseline can stand in for any width.
    fn each_width<S: Simd>(simd: S, lanes: &mut Lanes, job: Job<'_>) -> [Vec<Found>; 3] {
        [
            lanes.search_with::<S, u16x8<S>>(simd, job, true),
            lanes.search_with::<S, u16x16<S>>(simd, job, true),
            lanes.search_with::<S, u16x32<S>>(simd, job, true),
        ]
    }

    #[test]
    fn a_lone_puzzle_takes_the_guesses_that_it_takes_in_one_lane() {
        let mut lanes = Lanes::new(&Rules::new(Shape::CLASSIC));
        let puzzle =
            "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";
        let changes = (0..81).flat_map(|cell| [0, cell % 9 + 1].map(|value| (cell, value as u8)));
        let mut counts = Vec::new();
        for (cell, value) in changes {
            let mut values = puzzle.parse::<Board>().unwrap().values().to_vec();
            values[cell] = value;
            let (board, effort) = (Board::from_values(&values).unwrap(), Default::default());
            let puzzles = [&board];
            let job = Job::new(&puzzles, SearchGoal::Two, Budget::UNLIMITED);
            let job = Job { effort: Some(&effort), ..job };
            let alone = (lanes.search_alone(job), effort.take());
            assert_eq!(alone, (lanes.search_once(job, false).pop(), effort.take()), "{board}");
            counts.extend(alone.0.map(|found| found.count));
        }
        assert!((0..=2).all(|count| counts.contains(&count)));
    }

    #[test]
    fn every_width_and_instruction_set_finds_the_solutions_of_one_lane_alone() {
        let classic = Rules::new(Shape::CLASSIC);
        for rules in
            [classic.clone(), classic.with_diagonals(), Rules::new(Shape::new(2, 5).unwrap())]
        {
            let (mut links, budget) =
                (AlgorithmX::new(&rules, dlx::Engine::Links), Budget::UNLIMITED);
            let empty = Board::empty(rules.side()).unwrap();
            let grid = links.solutions(&empty, budget).next().unwrap().unwrap();
            let board = |seed: usize| {
                let keep = |(cell, &value): (usize, &u8)| {
                    value * u8::from((cell * 37 + seed * 11) % 81 < 12 + seed)
                };
                Board::from_values(&grid.values().iter().enumerate().map(keep).collect::<Vec<_>>())
                    .unwrap()
            };
            let boards: Vec<Board> = (0..70).map(board).collect();
            let puzzles: Vec<&Board> = boards.iter().collect();
            let (mut lanes, job) =
                (Lanes::new(&rules), Job::new(&puzzles, SearchGoal::Two, budget));
            lanes.units.is_thorough = rules.side() > 9;
            let expected = lanes.search_once(job, false);
            let counts =
                |found: &[Found]| found.iter().map(|found| found.count).collect::<Vec<_>>();
            assert_eq!(counts(&expected), counts(&links.search(job)));
            assert!(counts(&expected).contains(&1) && counts(&expected).contains(&2));
            for level in levels() {
                let mut lanes = Lanes { level, ..Lanes::new(&rules) };
                assert_eq!(lanes.search(job), expected);
                let alone = |puzzle| lanes.search(Job { puzzles: &[puzzle], ..job }).swap_remove(0);
                assert_eq!(boards.iter().map(alone).collect::<Vec<_>>(), expected);
            }
            for found in dispatch!(Level::baseline(), simd => each_width(simd, &mut lanes, job)) {
                assert_eq!(found, expected);
            }
        }
    }
}
