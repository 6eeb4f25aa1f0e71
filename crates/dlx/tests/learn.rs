//! Clause learning against Dancing Links.

use dlx::{Budget, Interrupted, Learner, Links, OptionId, Problem};
use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn random_problem(rng: &mut ChaCha8Rng, size: usize) -> Problem {
    let mut problem = Problem::new();
    let mut item =
        |_| if rng.random_bool(0.85) { problem.add_primary() } else { problem.add_secondary() };
    let items = (0..size).map(&mut item).collect_vec();
    for _ in 0..size * 2 {
        let length = rng.random_range(1..=4).max(size / 15);
        let _ = problem.add_option(items.sample(rng, length).copied());
    }
    problem
}

fn all_solutions(learner: &mut Learner, step: u64) -> Vec<Vec<OptionId>> {
    let (mut solutions, mut nodes) = (Vec::new(), step);
    loop {
        match learner.next_solution(Budget::UNLIMITED.with_nodes(nodes)) {
            Ok(Some(solution)) => solutions.push(solution.to_vec()),
            Ok(None) => return solutions,
            Err(_) => nodes += step,
        }
    }
}

/// The hash is of the order that the first release gives, over several restarts and reductions.
#[test]
fn the_order_of_solutions_is_the_released_one() {
    let document = dlx::text::read(&include_bytes!("fixtures/soma.dlx")[..]).unwrap();
    let mut learner = Learner::new(document.model.problem()).unwrap();
    let mut lines = String::new();
    for _ in 0..3000 {
        let solution = learner.next_solution(Budget::UNLIMITED).unwrap().unwrap();
        lines += &format!("{}\n", document.model.labels(solution).format(" "));
    }
    let hash =
        lines.bytes().fold(0_u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
    assert_eq!(hash, 4_233_559_805);
}

#[test]
fn the_solutions_are_those_of_dancing_links_however_the_budget_is_cut() {
    let (mut rng, mut counts) = (ChaCha8Rng::seed_from_u64(5), Vec::new());
    for size in (0..48).cycle().take(1000) {
        let problem = random_problem(&mut rng, size);
        let mut links = Links::new(&problem);
        let expected =
            links.search(Budget::UNLIMITED).map(|s| s.unwrap().into_iter().sorted().collect_vec());
        let learner =
            || if size % 2 == 0 { Learner::new(&problem) } else { Learner::tuned(&problem, false) };
        let [whole, in_steps] =
            [u64::MAX, 3].map(|step| all_solutions(&mut learner().unwrap(), step));
        assert_eq!(whole, in_steps);
        assert_eq!(whole.iter().cloned().sorted().collect_vec(), expected.sorted().collect_vec());
        counts.push(whole.len().min(2));
    }
    assert!(counts.into_iter().counts().values().all(|&count| count > 50));
}

/// One more pigeon than holes, which takes clause learning many conflicts to refute.
fn pigeons(holes: usize) -> Problem {
    let mut problem = Problem::new();
    let pigeons = (0..=holes).map(|_| problem.add_primary()).collect_vec();
    let holes = (0..holes).map(|_| problem.add_secondary()).collect_vec();
    for (&pigeon, &hole) in pigeons.iter().cartesian_product(&holes) {
        problem.add_option([pigeon, hole]).unwrap();
    }
    problem
}

#[test]
fn a_long_proof_forgets_clauses_and_ends_in_the_empty_one() {
    let mut learner = Learner::with_proof(&pigeons(8)).unwrap();
    assert_eq!(
        learner.next_solution(Budget::UNLIMITED.with_nodes(100)),
        Err(Interrupted::OutOfWork)
    );
    assert_eq!(learner.stats().nodes, 100);
    assert_eq!(learner.next_solution(Budget::UNLIMITED), Ok(None));
    assert!(learner.proof().any(|step| step.is_deletion()));
    assert!(
        learner
            .proof()
            .last()
            .is_some_and(|step| !step.is_deletion() && step.literals().len() == 0)
    );
}

#[test]
fn multiplicities_are_refused() {
    let mut problem = Problem::new();
    problem.add_primary_within(0..=2).unwrap();
    assert!(Learner::new(&problem).is_err());
}
