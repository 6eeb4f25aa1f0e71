//! What each task gives.

use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;

use sudoku_model::Board;
use sudoku_solve::Count::{AtLeast, Exactly};
use sudoku_solve::Goal;
use sudoku_tasks::{
    Audit, Augment, Canon, Count, Cover, Explain, Field, Generate, Label, Minimize, Outcome, Prove,
    Rate, Redundant, Row, Score, Solve, Task, Validate,
};

use crate::{EMPTY, PUZZLE, SOLUTION, answer, puzzle, workers};

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

#[test]
fn the_tasks_that_search_agree_on_every_verdict() {
    for (text, outcome) in [
        (PUZZLE, Outcome::Unique),
        (EMPTY, Outcome::Multiple),
        ("12....3........3", Outcome::Unsolvable),
        ("11..............", Outcome::Invalid),
    ] {
        let outcomes = [
            answer(&Solve(Goal::Prove), text).outcome,
            answer(&Count(None), text).outcome,
            answer(&Audit::default(), text).outcome,
            answer(&Rate, text).outcome,
            answer(&Explain::default(), text).outcome,
            answer(&Minimize, text).outcome,
            answer(&Prove { earlier_claim: &|_| None }, text).outcome,
        ];
        assert_eq!(outcomes, [outcome; 7], "{text}");
        assert_eq!(answer(&Validate, text).output.is_some(), outcome == Outcome::Invalid);
    }
}

#[test]
fn a_solution_comes_with_its_named_fields() {
    let task = Solve(Goal::Prove);
    assert_eq!(answer(&task, PUZZLE).solution, Some(board(SOLUTION)));
    let names: Vec<_> = task.fields().iter().map(Field::name).collect();
    assert_eq!(names, ["verdict", "solution", "other_solution", "error"]);
}

#[test]
fn a_count_stops_at_its_limit_and_a_list_has_as_many() {
    for (limit, count, length) in [(0, Exactly(288), 288), (10, AtLeast(10), 10)] {
        let (task, mut listed) = (Count(NonZeroU64::new(limit)), 0);
        let visit = |_: &Board| {
            listed += 1;
            ControlFlow::Continue(())
        };
        assert_eq!(task.list(&workers(2), Row::new(Ok(&puzzle(EMPTY))), visit).output, Some(count));
        assert_eq!((answer(&task, EMPTY).output, listed), (Some(count), length));
    }
}

#[test]
fn a_stop_signal_makes_the_outcome_unknown() {
    let (stop, empty) = (AtomicBool::new(true), puzzle(&".".repeat(81)));
    let workers = workers(1).with_stop(&stop);
    assert_eq!(workers.answer(&Count(None), Row::new(Ok(&empty))).outcome, Outcome::Unknown);
    assert_eq!(workers.answer(&Canon, Row::new(Ok(&puzzle(PUZZLE)))).outcome, Outcome::Unknown);
}

#[test]
fn labels_and_predictions_are_judged_by_the_rules() {
    let (puzzle, right) = (puzzle(PUZZLE), Ok(board(SOLUTION)));
    let wrong = Ok(board(&SOLUTION.replacen('4', "7", 1)));
    for (grid, label, exact_wrong_malformed) in [
        (&right, Label::Correct, (1, 0, 0)),
        (&wrong, Label::BreaksRules, (0, 1, 0)),
        (&Err("it is torn".into()), Label::Malformed, (0, 0, 1)),
    ] {
        let mut row = Row::new(Ok(&puzzle));
        row.label = Some(grid);
        assert_eq!(workers(1).answer(&Audit::default(), row).output.unwrap().label, label);
        (row.label, row.prediction) = (Some(&right), Some(grid));
        let score = workers(1).answer(&Score, row).output.unwrap();
        assert_eq!((score.exact, score.wrong, score.malformed), exact_wrong_malformed);
    }
}

#[test]
fn isomorphs_differ_and_share_their_canonical_form() {
    let isomorphs = answer(&Augment { copies: 5.try_into().unwrap(), seed: 1 }, PUZZLE);
    let copies = isomorphs.output.unwrap();
    assert_eq!(copies.symmetries().count(), 5);
    for symmetry in copies.symmetries() {
        let copy = symmetry.apply(&board(PUZZLE)).unwrap().to_string();
        assert_ne!(copy, PUZZLE);
        assert_eq!(answer(&Canon, &copy).output, answer(&Canon, PUZZLE).output);
    }
}

#[test]
fn generated_puzzles_are_minimal_and_the_same_on_any_threads() {
    let [alone, shared] = [1, 3].map(|threads| {
        let (workers, options, mut made) = (workers(threads), Default::default(), Vec::new());
        let keep = |answers: Vec<_>, failure: Option<_>| {
            made.extend(answers);
            failure.map_or(Ok(()), Err)
        };
        let task = Generate::new(&workers, Some(6), None, &options).unwrap();
        task.run(1, 0..20, |_, answers| answers, keep).unwrap();
        made
    });
    assert!(alone.len() == 20 && alone == shared);
    for made in alone {
        let text = made.output.unwrap().puzzle.board.to_string();
        assert_eq!(answer(&Redundant, &text).output, Some(Vec::new()));
    }
}

#[test]
fn an_exported_problem_has_the_puzzles_solutions() {
    let rules = sudoku_model::RuleOptions::default().rules(4).unwrap();
    let text = sudoku_tasks::export(&rules, &puzzle(EMPTY).board).unwrap();
    let document = dlx::text::read(&text[..]).unwrap();
    for threads in [1, 2] {
        let (workers, progress) = (&workers(threads), &dlx::Progress::default());
        let cover =
            Cover { workers, problem: document.model.problem(), part: dlx::Part::WHOLE, progress };
        let counted = cover.count(None, None, |_, _| ControlFlow::Continue(())).unwrap();
        assert_eq!((counted.found, counted.is_complete), (288_u32.into(), Ok(true)));
        let listed = cover.list(Some(5), |_| ControlFlow::Continue(())).unwrap();
        assert_eq!((listed.found, listed.is_complete), (5_u32.into(), Ok(false)));
    }
}
