//! `cover` and `export`.

use std::fs;

use itertools::Itertools;

use crate::run::{fixture, piped, run_in, xdoku};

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
fn a_count_that_times_out_gives_unknown_and_a_lower_bound() {
    let (board, flags) = (".".repeat(144), "--timeout 0.5 --limit 0");
    let problem = xdoku(&format!("export {board}")).out;
    for (command, input) in [
        ("cover --count", &problem),
        ("count --threads 1", &board),
        ("count --threads 2", &board),
        ("count --strategy links", &board),
    ] {
        let run = piped(&format!("{command} {flags}"), &**input);
        let bound: u128 = run.out.trim().strip_prefix("unknown >=").unwrap().parse().unwrap();
        assert!(bound > 0 && run.code == 1, "{run:?}");
        let record = &piped(&format!("{command} {flags} --format jsonl"), &**input).json()[0];
        assert!(record["verdict"] == "unknown" && record["exact"] == false, "{record}");
        assert!(record["count"].as_f64().unwrap() > 0.0);
    }
}

#[test]
fn costs_and_samples_are_written_with_a_summary() {
    let commands = [
        "cover --cheapest 2",
        "cover --cheapest 9 --format jsonl",
        "cover --sample 3 --seed 1",
        "cover --part 2/2",
    ];
    let problem = "a b\na |3\nb |4\nb |1 |1\na b |6\n";
    insta::assert_snapshot!(commands.map(|command| piped(command, problem).transcript()).concat());
}

#[test]
fn the_cheapest_so_far_are_marked_as_not_proved() {
    let flags = format!("cover {} --cheapest 100000 --timeout 0.5", problem("costs/queens20"));
    let (run, records) = (xdoku(&flags), xdoku(&format!("{flags} --format jsonl")).json());
    assert!(run.code == 1 && run.out.ends_with("\nunknown\n") && run.err.contains("not proved"));
    assert_eq!(records[0]["proved"], false);
}

#[test]
fn a_count_has_any_size() {
    let items = (0..200).map(|item| format!("i{item}"));
    let problem =
        format!("{}\n{}\n", items.clone().join(" "), items.clone().chain(items).join("\n"));
    let count = "1606938044258990275541962092341162602522202993782792835301376";
    assert_eq!(piped("cover --count", &*problem).out, format!("{count}\n"));
    let record = piped("cover --count --format jsonl", &*problem).out;
    assert_eq!(record, format!("{{\"count\":{count},\"exact\":true}}\n"));
}

#[test]
fn the_counts_of_the_parts_add_up() {
    let count = |k| xdoku(&format!("cover {} --count --part {k}/3", problem("queens12"))).out;
    assert_eq!((1..=3).map(|k| count(k).trim().parse::<u32>().unwrap()).sum::<u32>(), 14_200);
}

#[test]
fn flags_that_make_no_sense_are_refused_with_the_cause() {
    for (flags, cause) in [
        ("--part 4/3", "numbered from 1 to 3"),
        ("--part -1/3", "written K/N"),
        ("--part 1/2 --strategy learn", "no search tree to cut into parts"),
        ("--cheapest 0", "from 1 up"),
        ("--cheapest 1 --count", "cannot be used with"),
        ("--sample 1 --limit 1", "cannot be used with"),
        ("--seed 1", "--sample"),
        ("--resume -o out.txt", "--count"),
    ] {
        let run = piped(&format!("cover {flags}"), "a\na\n");
        assert!(run.code == 2 && run.err.contains(cause), "{run:?}");
    }
}

#[test]
fn a_numpy_matrix_is_a_problem() {
    let header = format!("{:117}\n", "{'descr': '|b1', 'fortran_order': True, 'shape': (3, 2), }");
    let file = [b"\x93NUMPY\x01\x00\x76\x00", header.as_bytes(), &[1, 0, 1, 0, 1, 1]].concat();
    assert_eq!(piped("cover", file).out, "1 | 2\n1 2\n");
}

#[test]
fn a_count_that_times_out_can_be_carried_on() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run_in(folder.path(), "export -o p.dlx", ".".repeat(81)).code, 0);
    let [first, second] = ["0.5", "0.1"].map(|seconds| {
        let run = run_in(
            folder.path(),
            &format!("cover --count p.dlx -o n.txt --resume --timeout {seconds}"),
            "",
        );
        let count = fs::read_to_string(folder.path().join("n.txt")).unwrap();
        (run, count.trim().strip_prefix("unknown >=").unwrap().parse::<u128>().unwrap())
    });
    assert!(second.0.code == 1 && second.0.err.contains("resumed after"), "{second:?}");
    assert!(!first.0.err.contains("resumed") && second.1 >= first.1);
}

#[test]
fn a_count_carries_on_from_version_1_of_its_state_unless_that_is_of_another() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, stored) = (folder.path(), fixture("resume-cover-v1/count.txt.xdoku-resume"));
    fs::write(folder.join("queens13.dlx"), fixture(&problem("queens13"))).unwrap();
    let resume = |part: &str, saved: &str| {
        fs::write(folder.join("count.txt.xdoku-resume"), saved).unwrap();
        run_in(
            folder,
            &format!("cover --count --part {part} queens13.dlx -o count.txt --resume"),
            "",
        )
    };
    for (run, cause) in [
        (resume("2/2", &stored), "--part was 1/2, and is now 2/2"),
        (resume("1/2", &stored.replace("1 bitset ", "1 bitset 1")), "damaged"),
        (resume("1/2", &stored.replace("1 bitset ", "2 bitset ")), "version 2"),
    ] {
        assert!(run.code == 2 && run.err.contains(cause), "{run:?}");
    }
    assert!(folder.join("count.txt.xdoku-resume").exists());
    assert!(resume("1/2", &stored).err.contains("resumed after"));
    let unbroken = run_in(folder, "cover --count --part 1/2 queens13.dlx", "").out;
    assert_eq!(fs::read_to_string(folder.join("count.txt")).unwrap(), unbroken);
    assert_eq!(fs::read_dir(folder).unwrap().count(), 2);
}

#[test]
fn an_exported_puzzle_has_the_puzzles_solutions() {
    let folder = tempfile::tempdir().unwrap();
    for (name, count) in [("one-clue-short", "80\n"), ("unique-slow-for-naive", "1\n")] {
        assert_eq!(
            run_in(folder.path(), "export -o p.dlx", fixture(&format!("cases/{name}.txt"))).code,
            0
        );
        assert_eq!(run_in(folder.path(), "cover --count p.dlx", "").out, count);
    }
    assert_eq!(piped("cover --count", xdoku("export 11..............").out).out, "0\n");
}
