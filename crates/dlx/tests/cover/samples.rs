//! Uniform samples.

use std::ops::ControlFlow;

use dlx::{Budget, Engine, OptionId, Part, Portfolio};
use itertools::Itertools;

use crate::problems::{dominoes, fixture, is_solution, listed, on_threads, portfolio, queens};
use crate::statement::small_statements;

fn drawn(portfolio: Portfolio<'_>, samples: usize, seed: u64) -> Vec<Vec<OptionId>> {
    let mut all = Vec::new();
    let keep = |solution: &[OptionId]| {
        all.push(solution.iter().copied().sorted().collect());
        ControlFlow::Continue(())
    };
    portfolio.sample(samples as u64, seed, Budget::UNLIMITED, keep).unwrap();
    all
}

#[test]
fn enough_samples_are_the_solutions_that_brute_force_finds() {
    for statement in small_statements(500) {
        let expected = statement.solutions();
        let samples =
            drawn(portfolio(&statement.problem(), Engine::Auto), 20 * expected.len() + 1, 0);
        assert_eq!(samples.into_iter().sorted().dedup().collect_vec(), expected);
    }
}

/// These are counted by the tree search whole and in subtrees, with its memo, by the frontier of a whole
/// problem and of a part, and by the learner.
#[test]
fn samples_are_uniform_whichever_method_counts() {
    let part = |whole: Portfolio<'static>| {
        whole.with_part(Part::new(2, 40).unwrap(), Budget::UNLIMITED).unwrap()
    };
    for portfolio in [
        portfolio(&queens(8), Engine::Auto),
        portfolio(&queens(11), Engine::Links),
        portfolio(&dominoes(6, 6), Engine::Bitset),
        portfolio(&dominoes(2, 20), Engine::Auto),
        part(portfolio(&dominoes(4, 12), Engine::Auto)),
        portfolio(&fixture("sudoku25.dlx"), Engine::Auto),
    ] {
        let all = listed(portfolio.clone(), usize::MAX);
        let counts = drawn(portfolio, 10 * all.len(), 1).into_iter().counts();
        let seen = all.iter().map(|solution| counts.get(solution).copied().unwrap_or(0));
        assert_eq!(seen.clone().sum::<usize>(), 10 * all.len());
        // Pearson's statistic, within four standard deviations of its mean.
        let (statistic, freedom) =
            (seen.map(|it| (it as f64 - 10.0).powi(2) / 10.0).sum::<f64>(), all.len() as f64 - 1.0);
        assert!(
            (statistic - freedom).abs() < 4.0 * (2.0 * freedom).sqrt(),
            "{statistic} of {freedom}"
        );
    }
}

#[test]
fn samples_depend_on_the_seed_and_not_on_their_number_or_the_threads() {
    for problem in [queens(12), dominoes(2, 200), dominoes(10, 10)] {
        let draw = |threads, samples, seed| {
            on_threads(threads, || drawn(portfolio(&problem, Engine::Auto), samples, seed))
        };
        let samples = draw(1, 50, 1);
        assert!(samples.iter().all(|solution| is_solution(&problem, solution)));
        assert!(samples[..10] == draw(3, 10, 1) && samples[..10] != draw(1, 10, 2));
    }
}
