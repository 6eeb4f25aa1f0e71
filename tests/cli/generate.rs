//! `generate`.

use std::path::Path;

use itertools::Itertools;

use crate::run::{piped, run_in, xdoku};

#[test]
fn puzzles_come_with_the_one_solution_that_dancing_links_finds() {
    let jigsaw = "--regions aaabbbaacbbbacccddeccdddeeeefdefffff";
    for (size, rules) in [
        ("4", ""),
        ("6x6", "--box 3x2"),
        ("9", ""),
        ("9", "--diagonals"),
        ("6", jigsaw),
        ("10", ""),
    ] {
        let run = xdoku(&format!("generate --count 20 --seed 5 --solutions --size {size} {rules}"));
        let (puzzles, solutions): (Vec<_>, Vec<_>) =
            run.out.lines().map(|line| line.split_once('\t').unwrap()).unzip();
        assert_eq!((puzzles.len(), run.code), (20, 0));
        assert_eq!(
            piped(&format!("solve --strategy links {rules}"), puzzles.join("\n")).lines(),
            solutions
        );
        assert_eq!(
            piped(&format!("minimize --check {rules}"), puzzles.join("\n")).lines(),
            ["minimal"; 20]
        );
    }
}

#[test]
fn a_seed_gives_the_same_puzzles_whatever_the_threads_count_and_timeout() {
    let all = xdoku("generate --seed 9 --count 600 --threads 1");
    assert_eq!(all.out.lines().unique().count(), 600);
    assert_eq!(xdoku("generate --seed 9 --count 600 --threads 5").out, all.out);
    assert_eq!(xdoku("generate --seed 9 --count 7 --timeout 1000").lines(), all.lines()[..7]);
    assert_ne!(xdoku("generate --seed 10").lines(), all.lines()[..1]);
}

#[test]
fn a_seed_that_was_chosen_is_printed() {
    let run = xdoku("generate --count 2");
    let seed = run.err.lines().next().unwrap().strip_prefix("seed ").unwrap();
    assert_eq!(xdoku(&format!("generate --count 2 --seed {seed}")).out, run.out);
}

#[test]
fn the_grade_the_symmetry_and_the_clues_are_as_ordered() {
    for grade in ["easy", "medium", "hard", "diabolical"] {
        let flags = format!("--difficulty {grade} --symmetry rotate180 --clues 26..30");
        let puzzles = xdoku(&format!("generate --count 5 --seed 1 {flags}")).out;
        let grades = piped("rate --format jsonl", &*puzzles)
            .json()
            .into_iter()
            .map(|record| record["grade"].clone());
        assert_eq!(grades.collect_vec(), [grade; 5]);
        for blanks in puzzles.lines().map(|line| line.chars().map(|cell| cell == '.').collect_vec())
        {
            assert!(blanks.iter().eq(blanks.iter().rev()));
            assert!((26..=30).contains(&blanks.iter().filter(|&&is_blank| !is_blank).count()));
        }
    }
}

#[test]
fn every_format_reads_back_as_the_same_puzzles() {
    for flags in ["--size 6", "--size 12 --alphabet 1-12 --difficulty easy"] {
        let generate =
            |format| xdoku(&format!("generate --count 3 --seed 1 {flags} --format {format}")).out;
        let answers =
            ["line", "grid", "csv", "jsonl"].map(|format| piped("solve", generate(format)).out);
        assert!(answers.iter().all_equal() && answers[0].lines().count() == 3, "{answers:?}");
    }
}

#[test]
fn short_lines_are_not_taken_for_the_rows_of_a_larger_grid() {
    for (rules, size, count) in
        [("--box 1x5", "", 3), ("--box 1x5", "", 25), ("", "--size 4", 3), ("", "--size 4", 32)]
    {
        let run = xdoku(&format!("generate --seed 1 --solutions --count {count} {size} {rules}"));
        let (puzzles, solutions): (Vec<_>, Vec<_>) =
            run.out.lines().map(|line| line.split_once('\t').unwrap()).unzip();
        for text in [puzzles.join("\n"), run.out.clone(), run.out.replace('\t', " ")] {
            assert_eq!(piped(&format!("solve {rules}"), text).lines(), solutions);
        }
    }
    let numeric = xdoku("generate --seed 1 --solutions --size 10 --alphabet 1-10").out;
    assert_eq!(piped("solve", &*numeric).out, numeric.split_once('\t').unwrap().1);
}

#[test]
fn a_run_that_ends_short_keeps_its_puzzles_and_one_that_makes_none_keeps_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let generate =
        |flags: &str| run_in(folder.path(), &format!("generate -o made.txt {flags}"), "");
    let made = || std::fs::read_to_string(folder.path().join("made.txt")).unwrap();
    let short = generate("--size 6 --clues 8 --difficulty diabolical --count 9 --seed 1");
    let kept = made();
    assert_eq!(short.code, 2);
    assert!(
        short.err.contains(&format!("puzzle {}: found no such puzzle", kept.lines().count() + 1)),
        "{}",
        short.err
    );
    for hopeless in ["--clues 16", "--size 4 --difficulty diabolical", "--size 25 --timeout 0.001"]
    {
        assert_eq!((generate(hopeless).code, &made()), (2, &kept));
    }
}

#[test]
fn each_group_of_the_collection_follows_the_command_that_makes_it() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/puzzles");
    for name in ["sample", "4x4", "6x6", "9x9", "9x9-diagonal", "12x12", "16x16"] {
        let text = std::fs::read_to_string(folder.join(name).with_extension("txt")).unwrap();
        for group in text.strip_prefix("# xdoku ").unwrap().split("# xdoku ") {
            let (command, puzzles) = group.split_once('\n').unwrap();
            assert_eq!(xdoku(command).out, puzzles, "{command}");
        }
    }
}
