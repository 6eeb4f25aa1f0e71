//! Searches in parts, and counts from checkpoints.

use dlx::{
    BigUint, Budget, Checkpoint, CheckpointError, Engine, Part, PartError, Portfolio, Problem,
};
use itertools::Itertools;

use crate::problems::{ENGINES, dominoes, fixture, listed, on_threads, portfolio, queens, total};
use crate::statement::small_statements;

fn parts(
    problem: &Problem,
    engine: Engine,
    of: u32,
) -> impl Iterator<Item = Portfolio<'static>> + use<> {
    let whole = portfolio(problem, engine);
    (1..=of).map(move |k| {
        whole.clone().with_part(Part::new(k, of).unwrap(), Budget::UNLIMITED).unwrap()
    })
}

#[test]
fn the_parts_together_have_each_solution_of_brute_force_once() {
    for (case, statement) in small_statements(1000).enumerate() {
        let (problem, mut all) = (statement.problem(), Vec::new());
        for part in parts(&problem, ENGINES[case % 2], 1 + case as u32 % 5) {
            let solutions = listed(part.clone(), usize::MAX);
            assert_eq!(total(part, None), solutions.len().into());
            all.extend(solutions);
        }
        assert_eq!(all.into_iter().sorted().collect_vec(), statement.solutions());
    }
}

#[test]
fn parts_are_of_similar_size_and_the_same_on_any_threads_and_engine() {
    for (problem, whole) in [
        (queens(11), 2680_u64),
        (fixture("domqueens8.dlx"), 4860),
        (fixture("debruijn3_3.dlx"), 373_248),
        (dominoes(10, 10), 258_584_046_368),
    ] {
        let counts = |engine, threads| {
            on_threads(threads, || {
                parts(&problem, engine, 5).map(|part| total(part, None)).collect_vec()
            })
        };
        let auto = counts(Engine::Auto, 1);
        assert_eq!(auto.iter().sum::<BigUint>(), whole.into());
        assert!(
            auto.iter().all(|count| ((whole / 8).into()..(whole / 3).into()).contains(count)),
            "{auto:?}"
        );
        assert!(ENGINES.into_iter().all(|engine| counts(engine, 3) == auto));
    }
}

/// Parts are added up across machines, so a change to the cut must not go unnoticed.
#[test]
fn the_parts_of_a_known_problem_stay_as_they_are() {
    let counts = parts(&queens(10), Engine::Auto, 3).map(|part| total(part, None).to_string());
    assert_eq!(counts.collect_vec(), ["224", "263", "237"]);
}

#[test]
fn a_part_that_does_not_exist_is_refused() {
    assert_eq!("2/3".parse(), Part::new(2, 3));
    for (text, error) in [
        ("0/3", PartError::BadNumber(3)),
        ("4/3", PartError::BadNumber(3)),
        ("1/0", PartError::BadTotal),
        ("1/99999999999", PartError::BadTotal),
        ("-1/3", PartError::Malformed),
        ("3", PartError::Malformed),
    ] {
        assert_eq!(text.parse::<Part>(), Err(error));
    }
}

#[test]
fn a_count_that_starts_afresh_from_every_checkpoint_comes_out_the_same() {
    for (problem, threads) in [queens(11), fixture("no3line8.dlx")].iter().cartesian_product([1, 3])
    {
        for part in ENGINES.into_iter().flat_map(|engine| parts(problem, engine, 2).take(1)) {
            on_threads(threads, || {
                let part = part.in_parallel();
                let (mut counter, mut runs) = (part.clone().count(None), 0);
                while !(0..9).any(|_| counter.advance(Budget::UNLIMITED).unwrap()) {
                    let checkpoint = counter.checkpoint().to_string().parse().unwrap();
                    (counter, runs) =
                        (part.clone().resume_count(None, &checkpoint).unwrap(), runs + 1);
                }
                assert_eq!(counter.found(), total(part, None));
                assert!(runs > 0);
            });
        }
    }
}

#[test]
fn a_checkpoint_of_another_count_or_with_damage_is_refused() {
    let mut counter = portfolio(&queens(11), Engine::Links).count(None);
    assert_eq!(counter.advance(Budget::UNLIMITED), Ok(false));
    let text = counter.checkpoint().to_string();
    let resume = |portfolio: Portfolio<'_>, text: &str| {
        portfolio.resume_count(None, &text.parse::<Checkpoint>()?).map(drop)
    };
    let same = || portfolio(&queens(11), Engine::Bitset);
    assert_eq!(resume(same(), &text), Ok(()));
    assert_eq!(
        resume(portfolio(&queens(12), Engine::Links), &text),
        Err(CheckpointError::Mismatch)
    );
    let part = parts(&queens(11), Engine::Links, 2).next().unwrap();
    assert_eq!(resume(part, &text), Err(CheckpointError::Mismatch));
    assert_eq!(resume(same(), &text.replace("links ", "links 1")), Err(CheckpointError::Mismatch));
    assert_eq!(resume(same(), &text.replace(':', "")), Err(CheckpointError::Malformed));
    assert_eq!(
        resume(same(), &text.replacen('1', "2", 1)),
        Err(CheckpointError::UnknownVersion(2))
    );
}
