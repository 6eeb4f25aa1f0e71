//! Whole explanations of seeded puzzles, checked against solutions from Dancing Links.
//!
//! `LOGIC_PUZZLES=N` multiplies the number of puzzles of each kind.

use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;

use sudoku_generate::{Generator, Options};
use sudoku_logic::{Effect, Explainer, Grade, Refusal, Technique};
use sudoku_model::text::Alphabet;
use sudoku_model::{Board, Regions, Rules, Shape, Symbol, SymbolSet};
use sudoku_solve::{Budget, Interrupted, Solver, Strategy, Verdict};

/// Arto Inkala's puzzle of 2012, which Sudoku Explainer rates above 10.
const INKALA: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

fn boxes(rows: usize, columns: usize) -> Rules {
    Rules::new(Shape::new(rows, columns).unwrap())
}

/// Checks every step, and gives the techniques that were used.
fn check(explainer: &mut Explainer, puzzle: &Board, solution: &Board) -> BTreeSet<Technique> {
    let mut explanation = explainer.explain(puzzle, Alphabet::STANDARD, Budget::UNLIMITED).unwrap();
    let (mut marks, mut steps) = (explanation.candidates(), Vec::new());
    while let Some(step) = explanation.next().transpose().unwrap() {
        assert!(!step.effects.is_empty() && !step.cells.is_empty(), "{puzzle}: {step}");
        for &effect in &step.effects {
            let (Effect::Place(cell, symbol) | Effect::Remove(cell, symbol)) = effect;
            let is_true = solution.get(cell) == Some(symbol);
            assert_eq!(is_true, matches!(effect, Effect::Place(..)), "{puzzle}: {step}");
            assert!(
                marks[cell.index(puzzle.side())].contains(symbol),
                "{puzzle}: {step} is no news"
            );
        }
        marks = explanation.candidates();
        steps.push(step);
    }
    assert_eq!(&explanation.board(), solution);
    let difficulty = explanation.difficulty();
    assert_eq!(
        steps.iter().map(|step| step.rating.tenths()).max().unwrap_or(0),
        difficulty.rating.tenths()
    );
    assert_eq!(explainer.rate(puzzle, Budget::UNLIMITED), Ok(difficulty));
    for hardest in Grade::ALL {
        let expected = Some(difficulty.rating.grade()).filter(|&grade| grade <= hardest);
        assert_eq!(explainer.grade(puzzle, hardest, Budget::UNLIMITED), Ok(expected), "{puzzle}");
    }
    steps.iter().map(|step| step.technique).collect()
}

/// Checks seeded puzzles with at least so many clues, and gives the techniques that were used.
fn sweep(rules: &Rules, count: u64, clues: usize) -> BTreeSet<Technique> {
    let count = count * std::env::var("LOGIC_PUZZLES").map_or(1, |times| times.parse().unwrap());
    let mut options = Options::default();
    options.clues = (clues > 0).then_some(clues..=usize::MAX);
    let (mut explainer, mut links) = (Explainer::new(rules), Solver::new(rules, Strategy::Links));
    let mut generator = Generator::new(rules, &options).unwrap();
    let puzzles =
        generator.generate(1, 0..count, Budget::UNLIMITED).map(|puzzle| puzzle.unwrap().board);
    let used = puzzles.flat_map(|puzzle| match links.solve(&puzzle).unwrap() {
        Verdict::Unique(solution) => check(&mut explainer, &puzzle, &solution),
        verdict => panic!("{puzzle} is {}", verdict.name()),
    });
    used.collect()
}

#[test]
fn steps_are_sound_on_classic_boards() {
    let used = sweep(&boxes(3, 3), 2000, 0);
    assert!(used.len() >= 30, "only {used:?}");
}

#[test]
fn steps_are_sound_on_small_boards() {
    assert!(sweep(&boxes(2, 2), 2000, 0).contains(&Technique::HiddenSingle));
    for rules in [boxes(2, 3), boxes(3, 2), boxes(1, 5), boxes(2, 4)] {
        assert!(sweep(&rules, 2000, 0).contains(&Technique::ForcingChain));
    }
}

#[test]
fn steps_are_sound_with_extra_units() {
    let windoku = boxes(3, 3).with_extra_regions(&Regions::windoku(9).unwrap()).unwrap();
    for (rules, clues) in
        [(boxes(2, 3).with_diagonals(), 0), (boxes(3, 3).with_diagonals(), 26), (windoku, 23)]
    {
        assert!(sweep(&rules, 2000, clues).contains(&Technique::ForcingChain));
    }
}

#[test]
fn steps_are_sound_on_jigsaws() {
    let six = "aaabbb aacbbb acccdd eccddd eeeefd efffff";
    let nine =
        "aaaabbccc aaabbbccc aadbbbbcc dddeeeefc dddeeffff ddgeeeffi ggghhhffi ggghhhiii gghhhiiii";
    for (layout, clues) in [(six, 0), (nine, 26)] {
        let rules = Rules::jigsaw(&layout.parse().unwrap()).unwrap();
        assert!(sweep(&rules, 2000, clues).contains(&Technique::UniqueRectangle));
    }
}

#[test]
fn steps_are_sound_on_large_boards() {
    for (rules, count, clues) in [
        (boxes(2, 5), 1000, 38),
        (boxes(3, 4), 1000, 62),
        (boxes(4, 4), 200, 118),
        (boxes(5, 5), 6, 318),
    ] {
        assert!(sweep(&rules, count, clues).contains(&Technique::Pointing));
    }
}

#[test]
fn steps_are_sound_on_puzzles_given_as_candidates() {
    let (rules, mut explainer) = (boxes(2, 3), Explainer::new(&boxes(2, 3)));
    let (mut links, mut used) = (Solver::new(&rules, Strategy::Links), BTreeSet::new());
    let mut generator = Generator::new(&rules, &Options::default()).unwrap();
    for (index, puzzle) in generator.generate(2, 0..2000, Budget::UNLIMITED).flatten().enumerate() {
        // Every third clue is blurred by a second candidate.
        let blur = |(cell, set): (usize, SymbolSet)| match cell % 3 {
            0 => set | Symbol::new(((cell + index) % 6) as u8 + 1).unwrap().into(),
            _ => set,
        };
        let board = Board::from_candidates(
            &puzzle.board.candidates().enumerate().map(blur).collect::<Vec<_>>(),
        )
        .unwrap();
        if let Verdict::Unique(solution) = links.solve(&board).unwrap() {
            used.extend(check(&mut explainer, &board, &solution));
        }
    }
    assert!(used.contains(&Technique::UniqueRectangle) && used.contains(&Technique::ForcingChain));
}

#[test]
fn a_case_split_finishes_what_the_chains_cannot_and_makes_the_rating_a_bound() {
    let (puzzle, mut explainer) = (INKALA.parse().unwrap(), Explainer::new(&boxes(3, 3)));
    let verdict = Solver::new(&boxes(3, 3), Strategy::Links).solve(&puzzle).unwrap();
    assert!(
        check(&mut explainer, &puzzle, verdict.solution().unwrap()).contains(&Technique::CaseSplit)
    );
    let rating = explainer.rate(&puzzle, Budget::UNLIMITED).unwrap().rating;
    assert!(rating.tenths() >= 95 && rating.to_string().ends_with('+'), "{rating}");
}

#[test]
fn an_improper_puzzle_has_a_verdict_and_no_steps_or_grade() {
    let mut explainer = Explainer::new(&boxes(2, 2));
    for (puzzle, name) in [
        ("..343412..434321", "multiple"),
        ("12..3.4.......1.", "unsolvable"),
        ("11..............", "invalid"),
    ] {
        let puzzle = puzzle.parse().unwrap();
        let Err(Refusal::Improper(verdict)) = explainer.rate(&puzzle, Budget::UNLIMITED) else {
            panic!("{puzzle}")
        };
        assert_eq!(verdict.name(), name);
        assert_eq!(explainer.grade(&puzzle, Grade::Diabolical, Budget::UNLIMITED), Ok(None));
    }
    assert!(matches!(
        explainer.rate(&INKALA.parse().unwrap(), Budget::UNLIMITED),
        Err(Refusal::Side(_))
    ));
}

#[test]
fn a_stop_ends_an_explanation_with_an_error() {
    let (mut explainer, stop) = (Explainer::new(&boxes(3, 3)), AtomicBool::new(false));
    let budget = Budget::UNLIMITED.with_stop(&stop);
    let mut explanation =
        explainer.explain(&INKALA.parse().unwrap(), Alphabet::STANDARD, budget).unwrap();
    assert!(explanation.next().unwrap().is_ok());
    stop.store(true, std::sync::atomic::Ordering::Relaxed);
    assert_eq!(explanation.collect::<Vec<_>>(), [Err(Interrupted::Stopped)]);
}

/// Puzzles of the enjoysudoku forum with their published ratings in tenths: one of coloin's, and tarek's Golden Nugget.
const PUBLISHED: [(&str, u8); 2] = [
    ("1.......2.9.4...5...6...7...5.3.4......96.........8.4...2...6...3...9.8.7.......1", 117),
    (".......39.....1..5..3.5.8....8.9...6.7...2...1..4.......9.8..5..2....6..4..7.....", 119),
];

#[test]
fn nested_chains_are_sound_and_leave_no_case_split() {
    let (rules, mut used) = (boxes(3, 3), BTreeSet::new());
    let (mut explainer, mut links) =
        (Explainer::new(&rules).with_nested_chains(), Solver::new(&rules, Strategy::Links));
    for (text, published) in PUBLISHED {
        let puzzle: Board = text.parse().unwrap();
        used.extend(check(
            &mut explainer,
            &puzzle,
            &links.only_solution(&puzzle, Budget::UNLIMITED).unwrap(),
        ));
        let found = explainer.rate(&puzzle, Budget::UNLIMITED).unwrap();
        assert!(found.rating.tenths().abs_diff(published) <= 2, "{text} is rated {found}");
        assert!(found.diamond <= found.pearl && found.pearl <= found.rating, "{found:?}");
    }
    let nested =
        [Technique::NestedChains, Technique::NestedMultipleChains, Technique::NestedDynamicChains];
    assert!(
        nested.iter().all(|it| used.contains(it)) && !used.contains(&Technique::CaseSplit),
        "{used:?}"
    );
}

#[test]
fn nested_chains_change_no_rating_that_needs_none() {
    let rules = boxes(3, 3);
    let (mut plain, mut nesting) =
        (Explainer::new(&rules), Explainer::new(&rules).with_nested_chains());
    for puzzle in
        Generator::new(&rules, &Options::default()).unwrap().generate(1, 0..200, Budget::UNLIMITED)
    {
        let board = puzzle.unwrap().board;
        assert_eq!(nesting.rate(&board, Budget::UNLIMITED), plain.rate(&board, Budget::UNLIMITED));
    }
}
