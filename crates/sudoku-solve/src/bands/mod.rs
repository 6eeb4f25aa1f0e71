//! Counting by bands, for boxes up to 3x3. It extends Felgenhauer and Jarvis's count of the empty board to any clues.
//!
//! A *deal* says which digits each column of a stack has in each band. Once every stack has its deal, the
//! bands no longer affect each other, and the solutions are the product of the ways to fill each. So the count
//! is a sum over three deals. For each deal of the first stack, a table for each band has its fillings by the
//! partitions of its other two boxes, and the sum over the other deals only looks those up.

mod partitions;
mod stack;

use std::sync::Mutex;

use dlx::{Budget, Progress};
use itertools::Itertools;
use rayon::prelude::*;
use sudoku_model::{Board, Rules, SeededRng};

use self::partitions::Partitions;
use self::stack::{BoxTable, Candidates, Deal, Stack};

/// About how many terms of the sum take as long as listing one solution.
const TERMS_PER_SOLUTION: u128 = 100;

/// Bands are given up for listing once they are this many terms behind it, which is about 30 ms.
const MOST_BEHIND: u128 = 30_000_000;

/// The terms between two looks at the budget.
const TERMS_PER_PART: usize = 2_000_000;

/// How a count ended.
pub(crate) enum End {
    Complete,
    /// It reached its limit, or the budget's stop signal was raised.
    Early,
    /// Listing the solutions is the quicker way for this board.
    TooSlow,
}

/// One board's count.
pub(crate) struct BandCount {
    into_rows: &'static Partitions,
    /// By band, the tables of its three boxes.
    bands: Vec<[BoxTable; 3]>,
    /// The deals of the first two stacks in their boxes' classes, with how many each stands for.
    deals: [Vec<(Deal, u64)>; 2],
    /// Those of the third, in order, which all stand for as many.
    last_deals: Vec<Deal>,
    last_weight: u64,
}

/// What the threads of a count share.
pub(crate) struct Run<'a> {
    pub limit: u128,
    pub budget: Budget<'a>,
    pub is_parallel: bool,
    pub progress: Option<&'a Progress>,
}

#[derive(Default)]
struct Tally {
    solutions: u128,
    /// The work so far, in terms.
    work: u128,
    /// The pairs of deals of the first two stacks that are done.
    pairs: usize,
}

impl BandCount {
    pub fn suits(rules: &Rules) -> bool {
        rules.is_plain() && rules.shape().is_some_and(|it| it.rows().max(it.columns()) <= 3)
    }

    /// The rules must [suit](Self::suits).
    pub fn new(rules: &Rules, board: &Board) -> Self {
        let (shape, side) = (rules.shape().expect("the rules have boxes"), board.side());
        let sets = board.candidates().map(|set| set.bits() as u16).collect_vec();
        let ways = [
            ([shape.rows(), shape.columns()], [side, 1]),
            ([shape.columns(), shape.rows()], [1, side]),
        ];
        let terms = |(_, stacks): &(_, Vec<Stack>)| {
            stacks.iter().map(|it| it.deals.len()).map(|it| it as u64).product::<u64>()
        };
        let ways = ways.map(|(size, steps)| (size, stacks(&sets, size, steps)));
        let ([rows, columns], mut stacks) =
            ways.into_iter().min_by_key(terms).expect("there are two ways");
        // Each deal of the first stack costs new tables, so that is the one with the fewest.
        stacks.sort_by_key(|stack| stack.deals.len());
        stacks.resize_with(3, || Stack::absent([rows, columns]));
        let restricted = sets.iter().filter(|set| set.count_ones() as usize != side);
        stacks[0].merge_relabellings(!restricted.fold(0, |all, set| all | set));

        let bands =
            (0..3).map(|band| [0, 1, 2].map(|stack| stacks[stack].table(band))).collect_vec();
        let [mut first, mut second, last] = [0, 1, 2].map(|stack| {
            let classes = |deal: Deal| {
                [0, 1, 2].map(|band| bands[band][stack].class_of[usize::from(deal[band])])
            };
            stacks[stack].deals.iter().map(|&(deal, weight)| (classes(deal), weight)).collect_vec()
        });
        // In a random order, the first few show what the rest will cost and find.
        let rng = &mut SeededRng::new(0, 0);
        [&mut first, &mut second].into_iter().for_each(|deals| rng.shuffle(deals));
        let (last_weight, last_deals) =
            (last.first().map_or(0, |it| it.1), last.iter().map(|it| it.0).sorted().collect());
        Self {
            into_rows: Partitions::of(rows, columns),
            bands,
            deals: [first, second],
            last_deals,
            last_weight,
        }
    }

    /// The solutions that were counted, and why no more were.
    pub fn run(&self, run: &Run<'_>) -> (u128, End) {
        let ([firsts, seconds], tally) = (&self.deals, Mutex::new(Tally::default()));
        let runs = self.last_deals.chunk_by(|a, b| a[0] == b[0]).collect_vec();
        let parts =
            seconds.chunks(TERMS_PER_PART.div_ceil(self.last_deals.len().max(1))).collect_vec();
        let end = run.for_each(firsts, |&(first, weight)| {
            let (tables, work): (Vec<_>, Vec<_>) =
                (0..3).map(|band| self.fillings(band, first[band])).unzip();
            let tables_work = work.iter().sum::<usize>() / parts.len().max(1);
            run.for_each(&parts, |part| {
                let (sum, work) = self.sum(&tables, part, &runs);
                let mut tally = tally.lock().expect("no thread panics with the lock");
                tally.solutions += sum * u128::from(weight) * u128::from(self.last_weight);
                (tally.work, tally.pairs) =
                    (tally.work + (work + tables_work) as u128, tally.pairs + part.len());
                run.review(&tally, firsts.len() * seconds.len())
            })
        });
        (
            tally.into_inner().expect("no thread panics with the lock").solutions,
            end.err().unwrap_or(End::Complete),
        )
    }

    /// A band's fillings with its first box in a class, by the classes of its other two; and the work that it took.
    fn fillings(&self, band: usize, class: u16) -> (Vec<u16>, usize) {
        let [first, second, third] = &self.bands[band];
        if first.class_of.len() == 1 {
            // The board has no such band, which leaves the product as it is.
            return (vec![1], 0);
        }
        let (mut table, mut work) = (vec![0; second.classes * third.classes], 0);
        let starts =
            first.fits.iter().zip(&self.into_rows.completions).filter(|it| it.0.contains(&class));
        for &[in_second, in_third] in starts.flat_map(|it| it.1) {
            let (seconds, thirds) =
                (&second.fits[usize::from(in_second)], &third.fits[usize::from(in_third)]);
            for &own in if thirds.is_empty() { &[][..] } else { seconds } {
                let row = &mut table[usize::from(own) * third.classes..][..third.classes];
                thirds.iter().for_each(|&it| row[usize::from(it)] += 1);
            }
            work += 1 + seconds.len() * thirds.len();
        }
        (table, work)
    }

    /// The sum over some deals of the second stack and all of the third, and the work that it took. Each of
    /// the `runs` has one class in the top band.
    fn sum(&self, tables: &[Vec<u16>], seconds: &[(Deal, u64)], runs: &[&[Deal]]) -> (u128, usize) {
        let (mut total, mut work) = (0, seconds.len() * runs.len());
        for &(second, weight) in seconds {
            let [top, middle, bottom] = [0, 1, 2].map(|band| {
                let length = self.bands[band][2].classes;
                &tables[band][usize::from(second[band]) * length..][..length]
            });
            let mut sum = 0;
            for run in runs.iter().filter(|run| top[usize::from(run[0][0])] != 0) {
                let below = |it: &Deal| {
                    u64::from(middle[usize::from(it[1])]) * u64::from(bottom[usize::from(it[2])])
                };
                sum += u64::from(top[usize::from(run[0][0])]) * run.iter().map(below).sum::<u64>();
                work += run.len();
            }
            total += u128::from(sum) * u128::from(weight);
        }
        (total, work)
    }
}

impl Run<'_> {
    fn for_each<T: Sync>(
        &self,
        items: &[T],
        work: impl Fn(&T) -> Result<(), End> + Sync + Send,
    ) -> Result<(), End> {
        if self.is_parallel {
            items.par_iter().try_for_each(work)
        } else {
            items.iter().try_for_each(work)
        }
    }

    /// Shows how far a count has come, and ends it if it should not go on.
    fn review(&self, tally: &Tally, all_pairs: usize) -> Result<(), End> {
        self.progress.iter().for_each(|it| it.raise_to(tally.pairs as f64 / all_pairs as f64));
        if tally.solutions >= self.limit || self.budget.is_stopped() {
            Err(End::Early)
        } else if tally.work > tally.solutions * TERMS_PER_SOLUTION + MOST_BEHIND
            && 2 * tally.pairs < all_pairs
        {
            Err(End::TooSlow)
        } else {
            Ok(())
        }
    }
}

/// The board's stacks, where a row down and a column across are these `steps` among its cells' candidates.
fn stacks(
    sets: &[u16],
    size @ [rows, columns]: [usize; 2],
    [down, across]: [usize; 2],
) -> Vec<Stack> {
    let candidates = |band: usize, stack: usize| {
        let mut own = Candidates::default();
        for (row, column) in (0..rows).cartesian_product(0..columns) {
            own[row][column] =
                sets[(band * rows + row) * down + (stack * columns + column) * across];
        }
        own
    };
    (0..rows)
        .map(|stack| Stack::new((0..columns).map(|band| candidates(band, stack)).collect(), size))
        .collect()
}
