//! `cover` and `export`.

use crate::run::{piped, run_in, xdoku};

const SMALL: &str = "a b | x\na x:red\nb x:red\nb x:blue\na b\nx\n";

fn problem(name: &str) -> String {
    format!("../../crates/dlx/tests/fixtures/{name}.dlx")
}

#[test]
fn solutions_are_listed_and_the_summary_tells_a_limit_from_the_end() {
    let commands = [
        "cover",
        "cover --limit 1",
        "cover --count",
        "cover --count --limit 2",
        "cover --format jsonl",
    ];
    insta::assert_snapshot!(commands.map(|command| piped(command, SMALL).transcript()).concat());
}

#[test]
fn every_strategy_and_thread_count_gives_the_published_count_and_one_listing() {
    for strategy in ["auto", "links", "bitset"] {
        let run = |flags: &str| {
            xdoku(&format!("cover {} --strategy {strategy} {flags}", problem("queens12"))).out
        };
        assert_eq!(run("--count"), "14200\n");
        let listing = run("--threads 1");
        assert!(listing.lines().count() == 14200 && listing == run("--threads 3"), "{strategy}");
    }
}

#[test]
fn clause_learning_takes_plain_problems_only() {
    let run =
        |flags: &str| xdoku(&format!("cover {} --strategy learn {flags}", problem("sudoku4")));
    assert_eq!([run("--count").out, run("--count --limit 7").out], ["288\n", ">=7\n"]);
    assert_eq!((run("").lines().len(), run("--estimate").code), (288, 2));
    assert!(piped("cover --strategy learn", SMALL).err.contains("takes no colours"));
}

#[test]
fn an_estimate_is_near_the_count() {
    let run = xdoku(&format!("cover {} --estimate --format jsonl", problem("queens12")));
    assert!(
        (12_000.0..16_500.0).contains(&run.json()[0]["solutions"].as_f64().unwrap()),
        "{run:?}"
    );
}

#[test]
fn a_timeout_gives_unknown_and_no_count() {
    let empty = xdoku(&format!("export {}", ".".repeat(81))).out;
    let run = piped("cover --count --timeout 0.2", empty);
    assert_eq!((&*run.out, run.code), ("unknown\n", 1));
}

#[test]
fn an_exported_puzzle_has_the_puzzles_solutions() {
    let folder = tempfile::tempdir().unwrap();
    for (name, count) in [("one-clue-short", "80\n"), ("unique-slow-for-naive", "1\n")] {
        assert_eq!(
            run_in(
                folder.path(),
                "export -o p.dlx",
                crate::run::fixture(&format!("cases/{name}.txt"))
            )
            .code,
            0
        );
        assert_eq!(run_in(folder.path(), "cover --count p.dlx", "").out, count);
    }
    assert_eq!(piped("cover --count", xdoku("export 11..............").out).out, "0\n");
}
