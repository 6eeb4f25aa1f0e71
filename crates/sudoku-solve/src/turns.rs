//! Clause learning and local search taking turns on one large board.
//!
//! Only the learner can prove that there are no more solutions, and on a board with many open cells
//! only a walk is likely to find any. A turn is a fixed number of nodes for each, and their solutions
//! count in a fixed order, so it makes no difference whether they work together or one after another.

use std::collections::HashSet;

use dlx::{Budget, Interrupted};
use rayon::prelude::*;
use sudoku_model::{Board, Rules};

use crate::engine::{Found, Job, Outcome};
use crate::learn::LearnSearch;
use crate::local::Walk;
use crate::narrow::Narrowed;
use crate::unit_table::UnitTable;

/// From this many open cells on, the walks get most of the time.
const MANY_OPEN_CELLS: usize = 450;

/// The turns after which the walks are doubled. By then the time to a solution is mostly luck, so several
/// walks cost one thread little, and give more threads something to do.
const DOUBLING_TURNS: [u64; 3] = [16, 64, 256];

/// Where the walks lead, the learner waits until their nodes reach the number of candidates divided by this.
/// Its matrix then takes a small part of the time to build, and a sparse board never needs one.
const CANDIDATES_PER_NODE: u64 = 4;

/// Whether local search is the likelier to finish first.
pub(crate) fn favours_walks(narrowed: &Narrowed) -> bool {
    narrowed.open_cells() >= MANY_OPEN_CELLS
}

/// The solutions that an engine found in a turn, and why it found no more.
type Turn = (Vec<Board>, Outcome);

pub(crate) fn take_turns(
    rules: &Rules,
    table: &UnitTable,
    narrowed: &Narrowed,
    job: Job<'_>,
    found: &mut Found,
) -> Outcome {
    let (puzzle, walks_lead) = (narrowed.board(), favours_walks(narrowed));
    // The leader's turn takes about a tenth of a second, and the other's a tenth of that or less.
    let (walk_nodes, learner_nodes) = if walks_lead { (4096, 256) } else { (256, 8192) };
    let (mut walks, mut learner, mut known) = (Vec::new(), None, HashSet::new());
    let candidates: u64 = narrowed.0.iter().map(|set| u64::from(set.count_ones())).sum();
    for turn in 1_u64.. {
        let wanted = (job.goal.limit() - found.count) as usize;
        let [walk_budget, learner_budget] =
            [walk_nodes, learner_nodes].map(|nodes| job.within(nodes * turn).budget);
        if DOUBLING_TURNS.contains(&(turn - 1)) {
            let forks: Vec<_> =
                (walks.len()..).zip(&walks).map(|(seed, it)| Walk::fork(it, seed)).collect();
            walks.extend(forks);
        }
        for is_leader in [true, false] {
            let turns = if is_leader == walks_lead {
                if walks.is_empty() {
                    walks.push(Walk::new(rules, table, &puzzle, narrowed));
                }
                walk(&mut walks, wanted, walk_budget, job)
            } else if walks_lead && walk_nodes * turn < candidates / CANDIDATES_PER_NODE {
                continue;
            } else {
                let learner =
                    learner.get_or_insert_with(|| LearnSearch::new(rules, &puzzle, false));
                vec![learn(learner, wanted, Job { budget: learner_budget, ..job })]
            };
            for (solutions, outcome) in turns {
                // A walk that falls short always ends in an error, so only the learner can prove this.
                let is_exhausted = outcome.is_ok() && solutions.len() < wanted;
                let mut new = solutions.into_iter().filter(|grid| known.insert(grid.clone()));
                if !new.all(|grid| found.add(job.goal, || Some(grid))) || is_exhausted {
                    return Ok(());
                } else if outcome == Err(Interrupted::Stopped) {
                    return outcome;
                }
            }
        }
        if walk_nodes.max(learner_nodes) * (turn - 1) >= job.budget.nodes() {
            break;
        }
    }
    Err(Interrupted::OutOfWork)
}

fn walk(walks: &mut [Walk<'_>], wanted: usize, budget: Budget<'_>, job: Job<'_>) -> Vec<Turn> {
    let nodes = |walks: &[Walk<'_>]| walks.iter().map(Walk::nodes).sum::<u64>();
    let turn = |walk: &mut Walk<'_>| gather(wanted, || walk.next_solution(budget).map(Some));
    let before = nodes(walks);
    let turns = match walks.len() > 1 && (job.has_spare_threads)() {
        true => walks.par_iter_mut().map(turn).collect(),
        false => walks.iter_mut().map(turn).collect(),
    };
    job.add_effort(nodes(walks) - before, nodes(walks) - before);
    turns
}

fn learn(learner: &mut LearnSearch, wanted: usize, job: Job<'_>) -> Turn {
    gather(wanted, || learner.next_solution(job))
}

fn gather(wanted: usize, next: impl FnMut() -> Result<Option<Board>, Interrupted>) -> Turn {
    let mut solutions = Vec::new();
    let results = std::iter::repeat_with(next).map_while(Result::transpose);
    let outcome = results.take(wanted).try_for_each(|grid| grid.map(|grid| solutions.push(grid)));
    (solutions, outcome)
}

#[cfg(test)]
mod tests {
    use sudoku_model::Shape;

    use super::*;
    use crate::engine::SearchGoal;

    #[test]
    fn walks_find_the_same_solutions_together_as_one_after_another() {
        let (rules, puzzle) = (Rules::new(Shape::new(3, 6).unwrap()), Board::empty(18).unwrap());
        let table = UnitTable::new(&rules);
        let first = Walk::new(&rules, &table, &puzzle, &Narrowed::new(&table, &puzzle).unwrap());
        let [apart, together] = [false, true].map(|has_threads| {
            let job = Job::new(&[], SearchGoal::Two, Budget::UNLIMITED);
            let job = Job { has_spare_threads: &|| has_threads, ..job };
            walk(&mut [1, 2, 3].map(|seed| first.fork(seed)), 2, job.budget, job)
        });
        assert_eq!(apart, together);
        assert_eq!(HashSet::<&Board>::from_iter(apart.iter().flat_map(|turn| &turn.0)).len(), 6);
    }
}
