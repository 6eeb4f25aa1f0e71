//! Puzzles with two solutions and with none, made from those of the corpus.
//!
//! On a corpus of proper puzzles, a solver that stops at the first solution prints just what one
//! that proves it unique does. Only a puzzle with a second solution tells them apart.

use itertools::{Itertools, izip};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sudoku_model::{Board, Rules, SymbolSet, Symmetries};
use sudoku_solve::{Budget, Solver, Strategy};

use super::same_side;
use super::workload::{Case, Workload};

/// How many of the puzzles with two solutions are nearly full, so that any solver is quick on them.
const EASY: usize = 2;

/// A planted puzzle starts from at most this many of a corpus puzzle's blanks, and is searched for
/// at most this many nodes at a time. Both keep it cheap to make and to solve at any size.
const MAX_BLANKS: usize = 256;
const MAX_NODES: u64 = 3_000;

/// A case of the corpus and a full grid under its rules.
pub(super) type Source<'a> = (&'a Case, Board);

#[derive(Default)]
pub(super) struct Planted {
    /// Those with two solutions. The [`EASY`] ones come first.
    pub multiple: Vec<Case>,
    pub unsolvable: Vec<Case>,
    seed: u64,
}

impl Planted {
    pub fn new(workload: &Workload, sources: &[Source<'_>], seed: u64) -> Self {
        let mut planted = Self { seed, ..Self::default() };
        let (mut rng, count) =
            (ChaCha8Rng::seed_from_u64(seed), (workload.cases.len() / 16).clamp(6, 24));
        for index in 0..count {
            let Some((source, grid)) = sources.choose(&mut rng) else { break };
            let rules = workload.rules_of(source);
            let blanks = source.board.values().iter().positions(|&value| value == 0);
            let mut blanks = blanks.collect_vec();
            blanks.shuffle(&mut rng);
            let most = if index < EASY { 0 } else { blanks.len().min(MAX_BLANKS) };
            let mut solver = Solver::new(rules, Strategy::Links);
            let mut attempts = [most, most / 2, most / 4, 0].into_iter().dedup();
            let attempt = |count| with_two_solutions(&mut solver, grid, &blanks[..count], &mut rng);
            let Some((puzzle, solutions)) = attempts.find_map(attempt) else { continue };
            let (unsolvable, symmetries) =
                (without_either(&puzzle, &solutions, rules, &mut rng), Symmetries::of(rules));
            // No planted puzzle shares a solution with its source, which may stand beside it.
            let mut case = |puzzle: &Board, solutions: &[Board]| {
                let symmetry = symmetries.random(rng.random(), 0);
                let moved = |board| same_side(symmetry.apply(board));
                let planted = Some(solutions.iter().map(moved).collect());
                Case { planted, ..in_form_of(source, moved(puzzle)) }
            };
            planted.multiple.push(case(&puzzle, &solutions));
            let unsolvable = unsolvable.filter(|_| index % 3 == 2);
            planted.unsolvable.extend(unsolvable.map(|puzzle| case(&puzzle, &[])));
        }
        planted
    }

    /// The planted puzzles at random places among the first cases of a workload. They take the place
    /// of as many where there are enough, so that the length does not give them away.
    pub fn among(&self, workload: &Workload, first: usize) -> Workload {
        let planted = self.multiple.iter().chain(&self.unsolvable).collect_vec();
        let kept = first.saturating_sub(planted.len()).max(first.min(planted.len()));
        let (mut cases, mut rng) =
            (workload.cases[..kept].to_vec(), ChaCha8Rng::seed_from_u64(self.seed));
        for case in planted {
            cases.insert(rng.random_range(0..=cases.len()), case.clone());
        }
        workload.with_cases(cases)
    }

    /// Only the easy ones.
    pub fn easy(&self, workload: &Workload) -> Workload {
        workload.with_cases(self.multiple.iter().take(EASY).cloned().collect())
    }
}

/// A puzzle with one blank, on which a solver has nothing to do but start.
pub(super) fn trivial((source, grid): &Source<'_>) -> Case {
    in_form_of(source, board(&[&[0], &grid.values()[1..]].concat()))
}

/// Blanks these cells of a grid and all that hold two of its symbols. The two can then be swapped
/// under any units, so there is a second solution; constraints may leave none. Cells are filled again until there is no third.
fn with_two_solutions(
    solver: &mut Solver,
    grid: &Board,
    blanks: &[usize],
    rng: &mut ChaCha8Rng,
) -> Option<(Board, [Board; 2])> {
    let (side, mut values) = (grid.side(), grid.values().to_vec());
    let swapped = grid.values()[..side].sample(rng, 2).copied().collect_vec();
    blanks.iter().for_each(|&cell| values[cell] = 0);
    values.iter_mut().filter(|value| swapped.contains(value)).for_each(|value| *value = 0);
    loop {
        let puzzle = board(&values);
        let solutions =
            same_side(solver.solutions(&puzzle, Budget::UNLIMITED.with_nodes(MAX_NODES)));
        let others = solutions.filter_ok(|solution| solution != grid).take(2);
        let mut others: Vec<Board> = others.try_collect().ok()?;
        // The one further from the grid is kept, since a short search is less likely to find both.
        others.sort_by_key(|other| differences(grid, other).count());
        let kept = others.pop()?;
        let Some(third) = others.pop() else { return Some((puzzle, [grid.clone(), kept])) };
        let only_in = |a: &Board, b: &Board| {
            differences(grid, a)
                .filter(|&cell| b.values()[cell] == grid.values()[cell])
                .collect_vec()
        };
        let cell = *only_in(&third, &kept).choose(rng).or(only_in(&kept, &third).first())?;
        values[cell] = grid.values()[cell];
    }
}

/// Adds a given from each of a puzzle's two solutions that rules out the other, with no clash.
fn without_either(
    puzzle: &Board,
    [first, second]: &[Board; 2],
    rules: &Rules,
    rng: &mut ChaCha8Rng,
) -> Option<Board> {
    let mut cells = differences(first, second).collect_vec();
    cells.shuffle(rng);
    let boards = cells.iter().array_combinations().map(|[&a, &b]| {
        let mut values = puzzle.values().to_vec();
        (values[a], values[b]) = (first.values()[a], second.values()[b]);
        board(&values)
    });
    boards.into_iter().find(|board| same_side(rules.clashes(board)).is_empty())
}

/// A case with the rules of its source. If that has candidates this has too, since a solver may read
/// no other form: each blank loses one that a given in its row rules out anyway.
fn in_form_of(source: &Case, mut board: Board) -> Case {
    if source.board.has_candidates() {
        let mut sets = board.candidates().collect_vec();
        for row in sets.chunks_mut(board.side()) {
            let given = row.iter().copied().find(|set| set.len() == 1).unwrap_or(SymbolSet::EMPTY);
            row.iter_mut().filter(|set| set.len() > 1).for_each(|set| *set = *set - given);
        }
        board = Board::from_candidates(&sets).expect("the sets are those of a board");
    }
    Case { board, ..source.clone() }
}

fn differences<'a>(a: &'a Board, b: &'a Board) -> impl Iterator<Item = usize> + 'a {
    izip!(a.values(), b.values()).positions(|(a, b)| a != b)
}

fn board(values: &[u8]) -> Board {
    Board::from_values(values).expect("the values are those of a board")
}

#[cfg(test)]
mod tests {
    use sudoku_solve::Count;

    use super::*;
    use crate::Input;
    use crate::bench::Bench;

    #[test]
    fn planted_puzzles_have_two_solutions_or_none_and_no_clash_at_any_size() {
        let sukaku = "12.4".to_owned() + &"1234".repeat(15);
        let empty = [4, 6, 9, 16, 25].map(|side| (".".repeat(side * side), side == 9));
        for (corpus, diagonals) in empty.into_iter().chain([(sukaku, false)]) {
            let mut bench = Bench::new(vec![Input::text("corpus", corpus.clone())]);
            bench.rules.diagonals.extend(diagonals.then_some(sudoku_model::Diagonal::Main));
            let workload = Workload::read(&bench, &bench.inputs[0]).unwrap();
            let source = &workload.cases[0];
            let mut solver = Solver::new(workload.rules_of(source), Strategy::Auto);
            let grid = solver.solve(&source.board).unwrap().solution().unwrap().clone();
            let planted = Planted::new(&workload, &[(source, grid)], 7);
            assert_eq!((planted.multiple.len(), planted.unsolvable.len()), (6, 2), "{corpus}");
            for (cases, count) in [(planted.multiple, 2), (planted.unsolvable, 0)] {
                for Case { board, .. } in cases {
                    let counted = solver.count_all(&[&board], 9, Budget::UNLIMITED).unwrap();
                    assert_eq!(counted, [Ok(Count::Exactly(count))], "{board}");
                    assert_eq!(solver.rules().clashes(&board).unwrap(), []);
                    assert_eq!(board.has_candidates(), source.board.has_candidates());
                }
            }
        }
    }
}
