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
//! A round has two halves. First the [`Logic`] narrows every lane at once. Then each lane that has
//! failed, finished or stalled is seen to on its own by the [`Crew`](crew::Crew): it backtracks,
//! takes the next puzzle, or guesses. In between, the [`Sheet`](sheet::Sheet) turns the state on
//! its side so that one lane can be copied in a few moves.

mod crew;
mod logic;
mod sets;
mod sheet;
mod triads;
mod units;

use dlx::Budget;
use fearless_simd::{Level, Simd, dispatch};
use sudoku_model::{Board, Rules};

use self::crew::{Crew, Lane};
use self::logic::Logic;
use self::sets::Sets;
use self::sheet::Sheet;
use self::triads::Triads;
use self::units::Units;
use crate::engine::{Engine, Found, Quest};

/// The largest side whose candidates fit in a lane.
pub(crate) const MAX_SIDE: usize = u16::BITS as usize;

pub(crate) struct Lanes {
    level: Level,
    /// `None` under the classic rules, which have stronger logic of their own.
    units: Option<Units>,
    /// Kept from one search to the next for the room in their stacks.
    lanes: Vec<Lane>,
}

impl Lanes {
    pub fn new(rules: &Rules) -> Self {
        let units = (!rules.is_classic()).then(|| Units::new(rules));
        Self { level: Level::new(), units, lanes: Vec::new() }
    }

    #[inline(always)]
    fn search_natively<S: Simd>(&mut self, simd: S, job: Job<'_>) -> Vec<Found> {
        self.search_with::<S, S::u16s>(simd, job)
    }

    #[inline(always)]
    fn search_with<S: Simd, V: Sets<S>>(&mut self, simd: S, job: Job<'_>) -> Vec<Found> {
        self.lanes.resize_with(V::LEN, Lane::default);
        let crew = Crew::new(&mut self.lanes, job);
        match &self.units {
            None => run::<S, V, _>(simd, &Triads, crew),
            Some(units) => run::<S, V, _>(simd, units, crew),
        }
    }
}

impl Engine for Lanes {
    fn search(&mut self, puzzles: &[&Board], quest: Quest, budget: Budget<'_>) -> Vec<Found> {
        dispatch!(self.level, simd => self.search_natively(simd, Job { puzzles, quest, budget }))
    }
}

/// The arguments of one search.
#[derive(Clone, Copy)]
struct Job<'a> {
    puzzles: &'a [&'a Board],
    quest: Quest,
    budget: Budget<'a>,
}

#[inline(always)]
fn run<S: Simd, V: Sets<S>, L: Logic>(simd: S, logic: &L, mut crew: Crew<'_>) -> Vec<Found> {
    let mut sheet = Sheet::<S, V>::new(simd, logic.side());
    let mut cells = vec![V::splat(simd, 0); sheet.groups() * sheet::GROUP];
    while crew.refill(&mut sheet) {
        sheet.copy_to(&mut cells);
        let outcome = logic.narrow(simd, &mut cells, crew.busy());
        sheet.copy_from(&cells);
        crew.abandon(outcome.failed);
        for lane in sets::lanes_in(outcome.stalled) {
            match outcome.guess(lane) {
                Some(guess) => crew.guess(lane, &mut sheet, logic, guess),
                None => crew.solved(lane, &sheet),
            }
        }
    }
    crew.into_found()
}

#[cfg(test)]
mod tests {
    use fearless_simd::{u16x8, u16x16, u16x32};
    use sudoku_model::Shape;

    use super::*;
    use crate::links::LinksEngine;

    /// Every instruction set that this processor has.
    fn levels() -> Vec<Level> {
        let best = Level::new();
        #[cfg(target_arch = "x86_64")]
        let lower = [best.as_sse4_2().map(Simd::level), best.as_avx2().map(Simd::level)];
        #[cfg(not(target_arch = "x86_64"))]
        let lower = [None];
        lower.into_iter().flatten().chain([Level::baseline(), best]).collect()
    }

    #[test]
    fn every_width_and_instruction_set_finds_the_same_solutions() {
        for rules in [Rules::new(Shape::CLASSIC), Rules::new(Shape::CLASSIC).with_diagonals()] {
            let (mut links, budget) = (LinksEngine::new(&rules), Budget::UNLIMITED);
            let grid = links.solutions(&Board::empty(9).unwrap(), budget).next().unwrap().unwrap();
            let boards: Vec<Board> = (0..70)
                .map(|seed| {
                    let keep = |(cell, &value): (usize, &u8)| {
                        value * u8::from((cell * 37 + seed * 11) % 81 < 12 + seed)
                    };
                    Board::from_values(
                        &grid.values().iter().enumerate().map(keep).collect::<Vec<_>>(),
                    )
                    .unwrap()
                })
                .collect();
            let puzzles: Vec<&Board> = boards.iter().collect();
            let job = Job { puzzles: &puzzles, quest: Quest::Two, budget };
            let mut lanes = Lanes::new(&rules);
            let expected = lanes.search(&puzzles, job.quest, budget);
            let counts =
                |found: &[Found]| found.iter().map(|found| found.count).collect::<Vec<_>>();
            assert_eq!(counts(&expected), counts(&links.search(&puzzles, job.quest, budget)));
            assert!(counts(&expected).contains(&1) && counts(&expected).contains(&2));
            for level in levels() {
                assert_eq!(
                    Lanes { level, ..Lanes::new(&rules) }.search(&puzzles, job.quest, budget),
                    expected
                );
            }
            // Whatever this processor is, its baseline can stand in for any width.
            fn each_width<S: Simd>(simd: S, lanes: &mut Lanes, job: Job<'_>) -> [Vec<Found>; 3] {
                [
                    lanes.search_with::<S, u16x8<S>>(simd, job),
                    lanes.search_with::<S, u16x16<S>>(simd, job),
                    lanes.search_with::<S, u16x32<S>>(simd, job),
                ]
            }
            for found in dispatch!(Level::baseline(), simd => each_width(simd, &mut lanes, job)) {
                assert_eq!(found, expected);
            }
        }
    }
}
