//! `bench`. These tests look at who is ranked and why, and never at who is faster.

use std::fs;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::PUZZLES;
use crate::run::{fixtures, piped, run_in, xdoku};

/// One round of a few puzzles, with a budget that is never reached.
const QUICK: &str = "bench --rounds 1 --budget 600";

fn result<'a>(rows: &'a [Value], strategy: &str) -> &'a Value {
    rows.iter().find(|row| row["strategy"] == strategy).unwrap()
}

#[test]
fn each_strategy_is_ranked_for_each_goal_and_thread_count() {
    let flags = "--goal prove,first --threads 1,2 --format jsonl";
    let run = xdoku(&format!("{QUICK} {flags} cases/4x4-not-unique.txt"));
    assert_eq!(run.code, 0, "{run:?}");
    for (goal, rows) in run.json().iter().into_group_map_by(|row| row["goal"].to_string()) {
        let names = rows.iter().map(|row| row["strategy"].as_str().unwrap()).sorted().dedup();
        let all = "auto backtrack bitset lanes learn links links-first links-random";
        assert_eq!(names.collect_vec().join(" "), all, "{goal}");
        assert!(rows.iter().all(|row| row["status"] == "complete"));
        assert!(rows.iter().map(|row| row["rank"].as_u64().unwrap()).eq(1..=16));
        assert!(rows.iter().map(|row| row["ratio_to_best"].as_f64()).is_sorted());
        assert_eq!(rows[0]["ratio_to_best"], 1.0);
    }
    assert_eq!(run.json().len(), 32);
}

#[test]
fn local_search_races_on_large_boards_or_when_it_is_named() {
    let status = |flags: &str, side: usize| {
        let arguments = format!("bench --first --rounds 1 --budget 0.2 --format jsonl {flags}");
        let rows = crate::run::piped(&arguments, ".".repeat(side * side)).json();
        rows.iter().find(|row| row["strategy"] == "local").map(|row| row["status"] != "skipped")
    };
    assert_eq!(
        [status("", 4), status("--strategies local", 4), status("", 18)],
        [None, Some(true), Some(true)]
    );
}

#[test]
fn guesses_are_counted_only_where_nothing_is_forced() {
    // Singles solve the first. The second has four cells left that can be filled in two ways.
    let run = |puzzle| piped(&format!("{QUICK} --no-shuffle --format jsonl"), puzzle).json();
    for row in run("1.3..4..2..3..2.") {
        if !["links-first", "links-random"].contains(&row["strategy"].as_str().unwrap()) {
            assert_eq!(row["guesses_per_puzzle"], 0.0, "{row}");
            assert_eq!(row["share_without_guessing"], 1.0, "{row}");
        }
    }
    for row in run("..343412..434321") {
        assert!(row["guesses_per_puzzle"].as_f64().unwrap() >= 1.0, "{row}");
        assert_eq!(row["share_without_guessing"], 0.0, "{row}");
    }
}

#[test]
fn a_strategy_that_cannot_finish_is_partial_and_one_that_cannot_start_is_skipped() {
    let flags = "--strategies links-first,lanes --budget 0.05 --format jsonl";
    let run = xdoku(&format!("bench {flags} hard-25x25.txt"));
    let rows = run.json();
    assert_eq!(run.code, 0);
    assert_eq!(result(&rows, "links-first")["status"], "partial");
    assert_eq!(result(&rows, "lanes")["status"], "skipped");
    assert!(rows.iter().all(|row| row["rank"].is_null()));
}

#[test]
fn a_malformed_record_is_named_and_left_out() {
    let run = xdoku(&format!("{QUICK} --strategies lanes cases/short-line-then-good.txt"));
    assert_eq!(run.code, 1);
    assert!(run.err.contains("short-line-then-good.txt:1: 80 cells"), "{run:?}");
    assert!(run.out.contains(": 2 puzzles, proving"), "{run:?}");
}

#[test]
fn every_format_has_the_results_and_shows_a_strange_name_as_text() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("=a&b_c"), PUZZLES.join("\n")).unwrap();
    let run = |flags: &str| {
        run_in(folder.path(), &format!("{QUICK} --strategies links {flags} =a&b_c"), "").out
    };
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();

    let table = run("--json saved.json --plot chart.svg");
    assert!(table.starts_with("=a&b_c: 2 puzzles, proving uniqueness\nrank  strategy"), "{table}");
    assert!(read("chart.svg").contains("=a&amp;b_c: 2 puzzles"));
    let saved: Value = serde_json::from_str(&read("saved.json")).unwrap();
    assert_eq!(saved["version"], 1);
    assert_eq!(saved["machine"]["instruction_set"], sudoku_solve::instruction_set());
    assert_eq!(saved["races"][0]["results"][0]["finished"], 2);
    assert!(run("--format markdown").starts_with(r"### =a\&b\_c: 2 puzzles"));
    let csv = run("--format csv");
    assert!(csv.lines().nth(1).unwrap().starts_with("'=a&b_c,prove,2,links,1,complete,1,2,"));
}

#[test]
fn a_benchmark_saved_in_version_1_is_a_baseline() {
    let flags = "--strategies links,bitset --baseline benchmark-v1.json --format jsonl";
    let rows = xdoku(&format!("{QUICK} {flags} formats/line-plain.txt")).json();
    let saved: Value = serde_json::from_str(&crate::run::fixture("benchmark-v1.json")).unwrap();
    let speed = |rows: &[Value]| result(rows, "links")["puzzles_per_second"].as_f64().unwrap();
    let expected = speed(&rows) / speed(saved["races"][0]["results"].as_array().unwrap()) - 1.0;
    assert!((result(&rows, "links")["change"].as_f64().unwrap() - expected).abs() < 1e-9);
    assert_eq!(result(&rows, "bitset")["change"], json!(null));

    let input = sudoku_batch::Input::file(fixtures().join("benchmark-v1.json"));
    let opened = sudoku_batch::bench::Report::load(&input).unwrap();
    assert_eq!(serde_json::to_value(opened).unwrap(), saved);
}

#[cfg(unix)]
mod outside_solvers {
    use super::*;
    use crate::run::{command, fixture};

    /// Races shell scripts, in which `$X` is xdoku and `$1` the puzzles. The file of puzzles is in a
    /// folder whose name no shell would leave alone.
    fn race(flags: &str, corpus: &str, scripts: &[(&str, &str)]) -> (i32, Vec<Value>) {
        let folder = tempfile::Builder::new().prefix("a b;'$(exit 9)").tempdir().unwrap();
        fs::write(folder.path().join("corpus"), corpus).unwrap();
        let mut bench = command(folder.path(), &format!("{flags} --format jsonl corpus"));
        bench.args(["--strategies", "links"]).env("TMPDIR", folder.path());
        for (name, script) in scripts {
            fs::write(folder.path().join(name), script).unwrap();
            bench.arg("--external").arg(format!("{name}=sh '{name}' {{}}"));
        }
        let output = bench.env("X", env!("CARGO_BIN_EXE_xdoku")).output().unwrap();
        let rows = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
        (output.status.code().unwrap(), rows.map(Result::unwrap).collect())
    }

    #[test]
    fn a_right_solver_is_ranked_on_shuffled_puzzles_under_any_rules() {
        let jigsaw = "--regions aaababbbccddccdd";
        for (rules, corpus) in [
            ("", PUZZLES.join("\n")),
            ("--diagonals", fixture("cases/sudoku-x.txt")),
            (jigsaw, "..43...1.2......".to_owned()),
        ] {
            let script = format!(r#""$X" solve {rules} "$1""#);
            let (code, rows) =
                race(&format!("{QUICK} --puzzles 9 {rules}"), &corpus, &[("right", &script)]);
            assert_eq!(code, 0, "{rows:?}");
            assert_eq!(result(&rows, "right")["finished"], 9);
            assert!(result(&rows, "right")["rank"].is_u64());
        }
    }

    #[test]
    fn every_kind_of_wrong_answer_gets_no_rank() {
        let corpus = PUZZLES.join("\n") + "\n" + &fixture("cases/two-solutions-77-clues.txt");
        let solve = r#""$X" solve "$1""#;
        let faults = [
            ("echo", r#"cat "$1""#.to_owned(), "wrong", "said otherwise"),
            ("hasty", format!("{solve} --first"), "wrong", "has several solutions"),
            ("relabel", format!("{solve} | tr 12 21"), "wrong", "keep the givens"),
            ("gloomy", format!("{solve} | sed s/.*/unsolvable/"), "wrong", "said otherwise"),
            ("vague", format!("{solve} | sed s/.*/multiple/"), "wrong", "exactly one solution"),
            ("short", format!("{solve} | head -n 2"), "wrong", "2 answers for 3 puzzles"),
            ("long", format!("{solve}; {solve}"), "wrong", "6 answers for 3 puzzles"),
            ("crash", format!("{solve}; echo oops >&2; exit 3"), "failed", "oops"),
            ("mute", "echo oops >&2; exit 1".to_owned(), "failed", "oops"),
            ("foreign", format!("{solve} | sed 1s/.*/gelöst/"), "unreadable", "\"gelöst\""),
            ("flood", "yes".to_owned(), "failed", "far more than its answers"),
        ];
        let scripts = faults.iter().map(|(name, script, ..)| (*name, script.as_str()));
        let (code, rows) = race(QUICK, &corpus, &scripts.collect_vec());
        assert_eq!((code, &result(&rows, "links")["rank"]), (1, &json!(1)));
        for (name, _, status, cause) in faults {
            let row = result(&rows, name);
            assert_eq!((&row["status"], &row["rank"]), (&json!(status), &json!(null)), "{row}");
            assert!(row["note"].as_str().unwrap().contains(cause), "{row}");
        }
    }

    #[test]
    fn planted_puzzles_expose_a_solver_that_proves_nothing() {
        let scripts = [
            ("right", r#""$X" solve "$1""#),
            ("hasty", r#""$X" solve --first "$1""#),
            ("hopeful", r#""$X" solve "$1" | sed s/^unsolvable.*/multiple/"#),
        ];
        let (code, rows) = race(QUICK, &PUZZLES.join("\n"), &scripts);
        assert!(code == 1 && result(&rows, "right")["rank"].is_u64(), "{rows:?}");
        for row in ["hasty", "hopeful"].map(|name| result(&rows, name)) {
            assert_eq!((&row["status"], &row["rank"]), (&json!("wrong"), &json!(null)), "{row}");
            assert!(row["note"].as_str().unwrap().contains("planted"), "{row}");
            assert_eq!([&row["planted_multiple"], &row["planted_unsolvable"]], [6, 2]);
        }
        let (code, rows) = race(&format!("{QUICK} --first"), PUZZLES[0], &scripts[1..2]);
        assert_eq!((code, &result(&rows, "hasty")["planted_multiple"]), (0, &json!(0)));
    }

    #[test]
    fn a_solver_may_count_in_words_and_report_its_guesses() {
        let script = r#""$X" solve --format csv "$1" | awk -F, 'NR > 1 {
            for (i = NF; i > 2; i--) if (length($i) == 81) grid = $i
            if (/unsolvable/) { print "Puzzle has no solution."; next }
            print grid
            print /multiple/ ? "There are 872 solutions to the puzzle." : "The solution is unique."
            print "Number of Guesses: 3"
        }'"#;
        let corpus = PUZZLES.join("\n") + "\n" + &fixture("cases/two-solutions-77-clues.txt");
        let (code, rows) = race(QUICK, &corpus, &[("wordy", script)]);
        let row = result(&rows, "wordy");
        assert_eq!((code, &row["status"]), (0, &json!("complete")), "{row}");
        assert_eq!(row["guesses_per_puzzle"], 3.0);
    }

    #[test]
    fn outside_solvers_race_alone_and_one_may_be_missing() {
        let mut bench = command(&fixtures(), &format!("{QUICK} --strategies none --format jsonl"));
        let real = format!("real='{}' solve {{}}", env!("CARGO_BIN_EXE_xdoku"));
        bench.args(["--external", &real, "--external", r"gone=C:\tools\solver.exe {}"]);
        let output = bench.arg("formats/line-plain.txt").output().unwrap();
        let rows = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
        let [real, gone]: [Value; 2] = rows.map(Result::unwrap).collect_array().unwrap();
        assert_eq!((output.status.code(), &gone["status"]), (Some(1), &json!("failed")));
        assert!(gone["note"].as_str().unwrap().contains(r"C:\tools\solver.exe"), "{gone}");
        assert_eq!((&real["strategy"], &real["rank"]), (&json!("real"), &json!(1)));
        for time in ["wall_seconds", "cpu_seconds", "startup_seconds"] {
            assert!(real[time].as_f64().unwrap() > 0.0, "{real}");
        }
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_run_that_is_ended_leaves_no_file() {
        let folder = tempfile::tempdir().unwrap();
        let mut bench = command(&fixtures(), "bench --strategies none formats/line-plain.txt");
        bench.args(["--external", "last=sh -c 'test -s $0 && kill -KILL $PPID' {}"]);
        let status = bench.env("TMPDIR", folder.path()).output().unwrap().status;
        assert_eq!((status.code(), folder.path().read_dir().unwrap().count()), (None, 0));
    }

    #[test]
    fn a_solver_that_is_to_find_a_solution_must_show_it() {
        let corpus = fixture("cases/two-solutions-77-clues.txt");
        let (code, rows) = race(&format!("{QUICK} --first"), &corpus, &[("lazy", "echo multiple")]);
        assert_eq!((code, &result(&rows, "lazy")["status"]), (1, &json!("wrong")));
    }

    #[test]
    fn a_solver_gets_no_credit_past_a_puzzle_that_it_gives_up_on() {
        let script = r#""$X" solve --format csv "$1" | sed 4s/.*/unknown/"#;
        let (code, rows) = race(&format!("{QUICK} --puzzles 9"), PUZZLES[0], &[("picky", script)]);
        assert_eq!((code, &result(&rows, "picky")["finished"]), (0, &json!(2)));
    }

    #[test]
    fn a_solver_that_hangs_is_not_waited_for() {
        let (code, rows) = race("bench --budget 0.1", PUZZLES[0], &[("stuck", "sleep 100000")]);
        assert_eq!((code, &result(&rows, "stuck")["status"]), (0, &json!("partial")));
    }
}
