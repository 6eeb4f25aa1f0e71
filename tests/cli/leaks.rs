//! `split`, and the other ways to keep a test set apart from a training set.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use itertools::Itertools;

use crate::run::{fixture, fixtures, piped, run_in, xdoku};
use crate::{PUZZLES, SAMPLE, SOLUTIONS};

/// A puzzle with the same solution as the first of the usual two, and one more clue.
fn with_another_clue() -> String {
    format!("4{}", &PUZZLES[0][1..])
}

/// The canonical forms of the solutions of some puzzles.
fn solution_forms(puzzles: &str) -> HashSet<String> {
    piped("canon", piped("solve", puzzles).out).out.lines().map(str::to_owned).collect()
}

/// 300 puzzles of two levels. Each has an isomorph, and every third a puzzle with the same solution.
fn leaky_table() -> String {
    let puzzles = SAMPLE.lines().skip(1).take(300).join("\n");
    let (isomorphs, solutions) = (piped("augment", &*puzzles).out, piped("solve", &*puzzles).out);
    let easier = solutions.lines().step_by(3).map(|solution| format!(".{}", &solution[1..]));
    let all = puzzles.lines().chain(isomorphs.lines()).map(str::to_owned).chain(easier);
    let row =
        |(id, puzzle): (usize, String)| format!("{id},{},{puzzle}\r\n", ["a", "b", "b"][id % 3]);
    format!("id,level,puzzle\r\n{}", all.enumerate().map(row).join(""))
}

fn names_in(folder: &Path) -> Vec<String> {
    let names =
        fs::read_dir(folder).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap());
    names.sorted().collect()
}

#[test]
fn a_split_has_every_row_once_and_no_solution_twice() {
    let (folder, table) = (tempfile::tempdir().unwrap(), leaky_table());
    let split = |flags: &str| {
        let command = format!("split --test 0.2 --validation 0.1 --group-by level -o sets {flags}");
        let run = run_in(folder.path(), &command, &*table);
        assert!(run.code == 0 && run.err.contains("test.csv: 140 rows (20.0%)"), "{run:?}");
        ["train", "validation", "test"]
            .map(|set| fs::read_to_string(folder.path().join(format!("sets/{set}.csv"))).unwrap())
    };
    let sets = split("--seed 1 --threads 1");
    assert!(sets == split("--seed 1 --threads 3") && sets != split("--seed 2"));
    assert!(sets.iter().all(|set| set.starts_with("id,level,puzzle\r\n")));
    let rows = |text: &str| text.split_inclusive('\n').skip(1).map(str::to_owned).collect_vec();
    assert!(sets.iter().flat_map(|set| rows(set)).sorted().eq(rows(&table).into_iter().sorted()));
    assert_eq!(sets.iter().map(|set| solution_forms(set).len()).sum::<usize>(), 300);
    assert!((44..=50).contains(&sets[2].matches(",a,").count()));
}

#[test]
fn puzzles_with_several_solutions_stay_with_their_labels() {
    let folder = tempfile::tempdir().unwrap();
    let few_clues = |kept: usize| format!("{:.<81},{}\n", &SOLUTIONS[0][..kept], SOLUTIONS[0]);
    let table = format!("puzzle,solution\n{}{},\n", (1..20).map(few_clues).join(""), PUZZLES[0]);
    let run = run_in(folder.path(), "split --test 0.5 -o sets", table);
    assert!(run.err.contains("groups that stay together: 1; rows in the largest: 20"), "{run:?}");
}

#[test]
fn a_split_is_in_the_layout_of_its_input() {
    let folder = tempfile::tempdir().unwrap();
    let files =
        ["formats", "tables"].into_iter().flat_map(|it| fs::read_dir(fixtures().join(it)).unwrap());
    let mut extensions = HashSet::new();
    for (at, file) in files.map(|file| file.unwrap().path()).enumerate() {
        let solve = |path: &Path| run_in(folder.path(), &format!("solve {}", path.display()), "");
        let whole = solve(&file);
        if whole.code == 0 {
            let run =
                run_in(folder.path(), &format!("split {} --test 0.5 -o {at}", file.display()), "");
            let sets = fs::read_dir(folder.path().join(at.to_string()))
                .unwrap()
                .map(|it| it.unwrap().path())
                .collect_vec();
            let solved = sets.iter().map(|set| solve(set).out).join("");
            assert_eq!(
                solved.lines().sorted().collect_vec(),
                whole.out.lines().sorted().collect_vec(),
                "{run:?}"
            );
            extensions.insert(sets[0].extension().unwrap().to_str().unwrap().to_owned());
        }
    }
    assert!(
        ["txt", "csv", "json", "jsonl", "parquet", "npy"].iter().all(|it| extensions.contains(*it)),
        "{extensions:?}"
    );
}

#[test]
fn a_split_that_fails_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::create_dir_all(folder.join("old/test.txt")).unwrap();
    fs::write(folder.join("old/train.txt"), SAMPLE).unwrap();
    for (arguments, cause) in [
        ("--test 1 -o new", "add up to less than 1"),
        ("--test -0.1 -o new", "from 0 up"),
        ("--group-by level -o new", "no column \"level\""),
        ("-o old", "it is a folder"),
        ("old/train.txt -o old", "input"),
    ] {
        let run = run_in(folder, &format!("split {arguments}"), PUZZLES.join("\n"));
        assert!(run.code == 2 && run.err.contains(cause), "{run:?}");
        assert_eq!(
            (names_in(folder), names_in(&folder.join("old")).len()),
            (vec!["old".to_owned()], 2)
        );
        assert_eq!(fs::read_to_string(folder.join("old/train.txt")).unwrap(), SAMPLE);
    }
}

#[test]
fn puzzles_that_share_a_solution_are_found_by_dedupe_and_audit() {
    let (folder, moved) = (tempfile::tempdir().unwrap(), piped("augment", with_another_clue()).out);
    // Both of the last two have many solutions, of which none counts.
    let rows = format!("{}\n{moved}{}\n{:.<81}\n{:.<81}\n", PUZZLES[0], PUZZLES[1], "1", "12");
    assert_eq!(
        [piped("dedupe", &*rows), piped("dedupe --same-solution", &*rows)]
            .map(|run| run.lines().len()),
        [5, 4]
    );
    let audit = piped("audit", &*rows).err;
    assert!(
        audit.contains("symmetry: 1 more") && audit.contains("<stdin>:2 repeats <stdin>:1"),
        "{audit}"
    );
    fs::write(folder.path().join("train.txt"), PUZZLES[0]).unwrap();
    let run = run_in(folder.path(), "dedupe --same-solution --against train.txt", moved);
    assert!(
        run.out.is_empty() && run.err.contains("leak: <stdin>:1 matches train.txt:1"),
        "{run:?}"
    );
}

#[test]
fn requests_that_differ_share_no_solution_under_one_seed() {
    let requests = [
        "",
        "--difficulty easy",
        "--difficulty medium",
        "--symmetry mirror",
        "--clues 30..",
        "--clues 31..",
    ];
    let puzzles = requests.map(|flags| xdoku(&format!("generate --count 30 --seed 1 {flags}")).out);
    assert_eq!(solution_forms(&puzzles.concat()).len(), 180);
}

#[test]
fn distinct_puzzles_run_out_at_the_published_number() {
    // There are 36 minimal 4x4 puzzles up to symmetry.
    let run = |flags: &str| xdoku(&format!("generate --size 4 --seed 1 --distinct {flags}"));
    let all = run("--count 40 --threads 1");
    assert!(all.code == 2 && all.err.contains("no more distinct puzzles"), "{all:?}");
    assert_eq!([all.lines().len(), piped("dedupe", &*all.out).lines().len()], [36; 2]);
    let some = run("--count 20 --threads 3");
    assert!(some.code == 0 && some.lines() == all.lines()[..20]);
}

#[test]
fn the_most_symmetric_grid_has_648_automorphisms() {
    let grid = "123456789456789123789123456231564897564897231897231564312645978645978312978312645";
    let run = piped("canon --automorphisms", format!("{grid}\n{}\n{}", PUZZLES[0], ".".repeat(81)));
    let counts = run.lines().into_iter().map(|line| line.split_once(' ').unwrap().1).collect_vec();
    assert_eq!(counts, ["648", "1", "3359232"]);
}

#[test]
fn the_statistics_of_a_puzzle_depend_on_nothing_else() {
    let stats = |flags: &str, puzzles: &str| {
        let records = piped(&format!("solve --stats --format jsonl {flags}"), puzzles).json();
        records
            .iter()
            .map(|it| ["clues", "guesses", "nodes"].map(|name| it[name].as_u64().unwrap()))
            .collect_vec()
    };
    let all = stats("--threads 1", SAMPLE);
    let reversed = stats(
        "--threads 3 --strategy learn",
        &SAMPLE.lines().skip(1).collect_vec().into_iter().rev().join("\n"),
    );
    assert!(all.iter().eq(reversed.iter().rev()));
    // Up to this rating a puzzle needs only hidden singles.
    let ratings = piped("rate --format jsonl", SAMPLE).json();
    assert!(
        (0..all.len())
            .filter(|&at| ratings[at]["rating"].as_f64() < Some(1.6))
            .all(|at| all[at][1] == 0)
    );
    assert!(all.iter().all(|&[clues, guesses, nodes]| (guesses == 0) == (clues + nodes == 81)));
    assert!(all.iter().any(|it| it[1] > 3));
}

#[test]
fn a_score_shows_the_board_that_it_judged() {
    let records = xdoku("score --format jsonl faults/model-answers.jsonl").json();
    let rows = fixture("faults/model-answers.jsonl");
    let first: serde_json::Value = serde_json::from_str(rows.lines().next().unwrap()).unwrap();
    assert!(records[..13].iter().all(|record| record["prediction"] == first["answer"]));
    assert!(records[13]["prediction"].as_str().unwrap().starts_with("249"));
    assert!(records[14].get("prediction").is_none());
}
