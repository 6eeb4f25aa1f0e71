//! `explain`, `rate`, `minimize` and `render`.

use itertools::Itertools;

use crate::run::{piped, run_in, xdoku};
use crate::{PUZZLES, SAMPLE, SOLUTIONS};

fn sample(count: usize) -> String {
    SAMPLE.lines().skip(1).take(count).map(|line| format!("{line}\n")).collect()
}

#[test]
fn the_effects_of_an_explanation_lead_to_the_solution() {
    let run = xdoku("explain cases/underscore-grid.txt");
    assert!(run.out.contains("=> r1c3=4\n") && run.code == 0, "{}", run.out);

    let puzzles = sample(30);
    let (texts, solutions) = (piped("explain", &*puzzles).out, piped("solve", &*puzzles).out);
    assert!(texts.contains("<>"));
    for ((puzzle, text), solution) in
        puzzles.lines().zip_eq(texts.split_terminator("\n\n")).zip(solutions.lines())
    {
        let mut board = puzzle.as_bytes().to_vec();
        // A reason may suppose what is false, so it must have no word that reads as an effect.
        for word in text.split_whitespace().map(str::as_bytes) {
            let cell = |row: u8, column: u8| usize::from((row - b'1') * 9 + column - b'1');
            match *word {
                [b'r', row, b'c', column, b'=', symbol, ..] => board[cell(row, column)] = symbol,
                [b'r', row, b'c', column, b'<', b'>', symbol, ..] => {
                    assert_ne!(solution.as_bytes()[cell(row, column)], symbol)
                }
                _ => {}
            }
        }
        assert_eq!(board, solution.as_bytes());
    }
}

#[test]
fn a_hint_is_the_first_step_and_gives_nothing_else_away() {
    let (hint, all) = (piped("explain --hint", PUZZLES[0]), piped("explain", PUZZLES[0]));
    assert_eq!(hint.lines(), all.lines()[..1]);
    let record = &piped("explain --hint --format jsonl", PUZZLES[0]).json()[0];
    assert_eq!((record["steps"].as_array().unwrap().len(), record.get("solution")), (1, None));
}

#[test]
fn json_has_each_step_and_the_board_after_it() {
    let record = &piped("explain --boards --format json", PUZZLES[0]).json()[0];
    let (steps, boards) =
        (record["steps"].as_array().unwrap(), record["boards"].as_array().unwrap());
    assert_eq!((steps.len(), boards.len()), (PUZZLES[0].matches('.').count(), steps.len()));
    assert_eq!([boards.last().unwrap(), &record["solution"]], [SOLUTIONS[0]; 2]);
    assert_eq!(record["rating"], 2.3);
}

#[test]
fn reasons_and_effects_use_the_alphabet_of_the_input() {
    let hint = piped("explain --hint --alphabet A-D", "A.C..D..B..C..B.");
    assert_eq!(hint.out, "1. hidden single (1.2): In box 1, only r1c2 can hold B. => r1c2=B\n");
}

#[test]
fn ratings_are_the_published_one_and_the_same_on_any_threads() {
    // The file's own last line gives Sudoku Explainer's rating.
    assert_eq!(xdoku("rate cases/framed-grid-with-rating.txt").out, "2.3 naked single\n");
    let [one, three] =
        [1, 3].map(|threads| piped(&format!("rate --threads {threads}"), sample(200)).out);
    assert_eq!((one.lines().count(), &one), (200, &three));
}

#[test]
fn an_improper_puzzle_gets_the_line_that_solve_gives_it() {
    let files = "cases/two-solutions-77-clues.txt cases/duplicate-givens.txt cases/no-solution-no-clash.txt";
    let solved = xdoku(&format!("solve {files}"));
    for command in ["explain", "explain --hint", "rate", "minimize", "minimize --check"] {
        let run = xdoku(&format!("{command} {files}"));
        assert_eq!((&run.out, run.code), (&solved.out, 1), "{command}");
    }
    assert_eq!(xdoku("rate --timeout 0.000001 hard-25x25.txt").out, "unknown\n");
}

#[test]
fn minimizing_keeps_the_solution_and_leaves_no_clue_that_can_go() {
    let minimal = piped("minimize", SOLUTIONS.join("\n")).out;
    assert_eq!(piped("solve --strategy links", &*minimal).lines(), SOLUTIONS);
    assert_eq!(piped("minimize --check", &*minimal).lines(), ["minimal"; 2]);

    let puzzle = minimal.lines().next().unwrap().replacen(
        '.',
        &SOLUTIONS[0][minimal.find('.').unwrap()..][..1],
        1,
    );
    let clues =
        puzzle.char_indices().filter(|&(_, clue)| clue != '.').map(|(at, _)| at).collect_vec();
    let without =
        clues.iter().map(|&at| format!("{}.{}\n", &puzzle[..at], &puzzle[at + 1..])).join("");
    let counts = piped("count --strategy links --limit 2", without);
    let spare = clues.iter().zip_eq(counts.lines()).filter(|&(_, count)| count == "1");
    let expected = spare.map(|(at, _)| format!("r{}c{}", at / 9 + 1, at % 9 + 1)).join(" ");
    assert_eq!(piped("minimize --check", puzzle).out, format!("redundant {expected}\n"));
}

#[test]
fn the_ending_of_the_output_chooses_the_kind_of_picture() {
    let folder = tempfile::tempdir().unwrap();
    let render = |flags: &str| run_in(folder.path(), &format!("render {flags}"), sample(5));
    let read = |name| {
        String::from_utf8_lossy(&std::fs::read(folder.path().join(name)).unwrap()).into_owned()
    };
    assert_eq!(render("-o book.PDF --solutions --per-page 2 --paper letter").code, 0);
    let book = read("book.PDF");
    assert!(book.starts_with("%PDF-") && book.contains("/Count 4") && book.contains("612 792"));
    assert_eq!(render("-o sheet.svg --title <b>&").code, 0);
    assert!(read("sheet.svg").contains("&lt;b&gt;&amp;") && read("sheet.svg").contains("medium"));
    for refused in ["-o page.png", "-o none.pdf --per-page 0"] {
        assert_eq!(render(refused).code, 2);
    }
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn an_improper_puzzle_is_drawn_with_its_verdict() {
    let run = xdoku("render --solutions --title Draft cases/two-solutions-77-clues.txt");
    assert!(run.out.contains("several solutions") && !run.out.contains("Answers"));
    assert!(run.code == 1 && run.err.contains("two-solutions-77-clues.txt:1"), "{}", run.err);
}

#[test]
fn a_lower_bound_points_to_nested_chains_which_settle_it() {
    let inkala =
        "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    let plain = xdoku(&format!("rate {inkala}"));
    assert!(plain.out.contains("+ case split") && plain.err.contains("--nested"), "{plain:?}");
    let rated = xdoku(&format!("rate --nested --format jsonl {inkala}"));
    let explained = &xdoku(&format!("explain --nested --format jsonl {inkala}")).json()[0];
    assert!(
        rated.json()[0]["lower_bound"] == false && !rated.err.contains("--nested"),
        "{rated:?}"
    );
    for field in ["rating", "pearl", "diamond"] {
        assert!(explained[field].is_number() && rated.json()[0][field] == explained[field]);
    }
    assert_eq!(explained["steps"][0]["rating"], explained["diamond"]);
    assert!(explained["steps"].to_string().contains("Chain 1: If "));
    assert_eq!(xdoku(&format!("rate --nested --timeout 0.000001 {inkala}")).out, "unknown\n");
}
