//! Verdicts, counts and exit codes.

use itertools::Itertools;
use sudoku_solve::Strategy;

use crate::run::{fixture, piped, xdoku};
use crate::{PUZZLES, SAMPLE, SOLUTIONS};

#[test]
fn every_strategy_gives_the_counts_and_solutions_of_other_solvers() {
    let expected = fixture("cases/expected.tsv");
    let rows = expected.lines().skip(1).filter_map(|row| row.split('\t').collect_array());
    let rows = rows.filter(|[_, _, rules, _, _]| *rules != "minlex").collect_vec();
    assert_eq!(rows.len(), 13);
    for ([file, line, rules, count, solution], strategy) in
        rows.into_iter().cartesian_product(Strategy::ALL)
    {
        let rules = if rules == "diagonals" { "--diagonals" } else { "" };
        let limit = count.strip_prefix(">=").unwrap_or("0");
        let (flags, index) = (
            format!("--strategy {strategy} {rules} cases/{file}"),
            line.parse::<usize>().unwrap() - 1,
        );
        assert_eq!(
            xdoku(&format!("count --limit {limit} {flags}")).lines()[index],
            count,
            "{flags}"
        );
        if solution != "-" {
            assert_eq!(xdoku(&format!("solve {flags}")).lines()[index], solution, "{flags}");
        }
    }
}

#[test]
fn the_sample_is_all_unique() {
    let [lanes, links] = ["solve", "solve --strategy links"].map(|command| piped(command, SAMPLE));
    assert!(lanes.err.starts_with("1000 puzzles: 1000 unique"), "{}", lanes.err);
    assert_eq!((lanes.code, lanes.out), (0, links.out));
}

#[test]
fn the_output_is_in_input_order_and_the_same_at_any_thread_count() {
    let kinds = [PUZZLES[0], "11..............", &PUZZLES[0].replace('3', "."), "oops", PUZZLES[1]];
    let input = (0..9000).map(|index| kinds[index * index % 11 % 5]).join("\n");
    for command in
        ["solve", "solve --first", "validate", "count --limit 5", "count --limit 2 --list"]
    {
        let [one, two, five] =
            [1, 2, 5].map(|n| piped(&format!("{command} --format jsonl --threads {n}"), &*input));
        assert!(one.out == two.out && one.out == five.out, "{command}");
        let places =
            one.json().into_iter().map(|record| (record["line"].clone(), record["puzzle"].clone()));
        assert!(
            places.eq(input.lines().zip(1..).map(|(text, line)| (line.into(), text.into()))),
            "{command}"
        );
    }
}

#[test]
fn exit_codes_tell_findings_from_failures() {
    let code = |arguments: &str| xdoku(arguments).code;
    assert_eq!(code("solve formats/line-plain.txt"), 0);
    assert_eq!(code("solve cases/4x4-not-unique.txt"), 1);
    assert_eq!(code("solve --first cases/4x4-not-unique.txt"), 0);
    assert_eq!(code("validate cases/no-solution-no-clash.txt"), 0);
    assert_eq!(code("validate cases/duplicate-givens.txt"), 1);
    assert_eq!(code("validate cases/short-line-then-good.txt"), 1);
    assert_eq!(code("solve formats/line-plain.txt no-such-file.txt"), 2);
    assert_eq!(code("solve"), 2);
}

#[test]
fn a_puzzle_can_be_an_argument() {
    for blank in [".", "0", "-", "_"] {
        let run = xdoku(&format!("solve -q {} {}", PUZZLES[0].replace('.', blank), PUZZLES[1]));
        assert_eq!((run.lines(), &*run.err), (SOLUTIONS.to_vec(), ""));
    }
    assert!(xdoku(&format!("solve {}", &PUZZLES[0][1..])).out.contains("80 cells, expected 81"));
}

#[test]
fn listing_gives_the_solutions_and_then_their_count() {
    let run = xdoku("count --list cases/one-clue-short.txt");
    let lines = run.lines();
    assert_eq!((lines[80], lines[..80].iter().unique().count()), ("80", 80));
    assert!(lines.contains(&SOLUTIONS[0]));
    assert_eq!(piped("validate", lines[..80].join("\n")).code, 0);
    assert_eq!(
        xdoku("count --list --limit 3 cases/one-clue-short.txt").lines(),
        [&lines[..3], &[">=3"]].concat()
    );
}

#[test]
fn a_hard_large_board_is_solved_counted_and_listed_alike() {
    let solution = xdoku("solve hard-25x25.txt").out;
    assert_eq!(piped("validate", &*solution).out, "valid\n");
    assert!(
        fixture("hard-25x25.txt")
            .bytes()
            .zip(solution.bytes())
            .all(|(given, s)| given == b'.' || given == s)
    );
    assert_eq!(xdoku("count hard-25x25.txt").out, "1\n");
    assert_eq!(xdoku("count --list hard-25x25.txt").out, solution + "1\n");
}

#[test]
fn an_empty_large_board_reaches_a_small_limit() {
    assert_eq!(piped("count --limit 50", ".".repeat(36 * 36)).out, ">=50\n");
}

#[test]
fn a_timeout_gives_unknown_and_spares_the_other_puzzles() {
    let input = format!("{}\n{}\n{}\n", PUZZLES[0], ".".repeat(256), PUZZLES[1]);
    for strategy in Strategy::ALL {
        // Counting every grid would take millennia.
        let run = piped(&format!("count --limit 0 --timeout 0.5 --strategy {strategy}"), &*input);
        let verdicts: Vec<_> = run.out.lines().filter_map(|line| line.split(' ').next()).collect();
        assert_eq!((verdicts, run.code), (vec!["1", "unknown", "1"], 1), "{strategy}");
    }
}

#[test]
fn a_board_that_needs_another_box_shape_says_which() {
    let tall = "123456 345612 561234 214365 436521 65214.".replace(' ', "");
    let run = piped("solve", &*tall);
    assert!(run.out.starts_with("invalid ") && run.out.contains("--box 3x2"), "{run:?}");
    assert!(run.err.contains("assumed 2x3 boxes"), "{run:?}");
    let run = piped("solve --box 3x2", &*tall);
    assert_eq!(run.lines(), [tall.replace('.', "3")]);
    assert!(!run.err.contains("assumed"));
}

#[test]
fn local_search_shows_solutions_and_never_calls_one_unique() {
    let run = |arguments: &str| {
        crate::run::xdoku(&format!("{arguments} --strategy local --format jsonl")).json().remove(0)
    };
    let puzzle = crate::PUZZLES[0];
    assert_eq!(run(&format!("solve --first {puzzle}"))["solution"], crate::SOLUTIONS[0]);
    assert_eq!(run("solve 1...............")["verdict"], "multiple");
    for arguments in ["solve 1.3..4..2..3..2.", "solve 12....3.....4...", "count 1.3..4..2..3..2."]
    {
        let record = run(arguments);
        assert_eq!(record["verdict"], "unknown");
        assert_eq!(record["error"], "local search gave up, which proves nothing");
    }
}
