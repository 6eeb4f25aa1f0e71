//! Diagonals, jigsaws, extra regions and candidates, through every command that takes rules.

use crate::run::{fixture, piped, run_in, xdoku};

const EMPTY: &str = "................";

#[test]
fn each_rule_gives_the_count_of_brute_force() {
    // Every 4x4 Latin square, to be filtered by hand.
    let squares = xdoku(&format!("count --list --box 1x4 {EMPTY}")).out;
    let squares: Vec<&[u8]> =
        squares.lines().filter(|line| line.len() == 16).map(str::as_bytes).collect();
    assert_eq!(squares.len(), 576);
    let (boxes, jigsaw, middle) = ("aabbaabbccddccdd", "aaababbbccddccdd", ".....aa..aa.....");
    let (main, anti) = ("a....a....a....a", "...a..a..a..a...");
    for (flags, layouts) in [
        ("--diagonal main", &[boxes, main][..]),
        ("--diagonal anti", &[boxes, anti]),
        ("--diagonals", &[boxes, main, anti]),
        ("--windoku", &[boxes, middle]),
        (&format!("--regions {jigsaw}"), &[jigsaw]),
        (&format!("--regions {jigsaw} --diagonal anti"), &[jigsaw, anti]),
        (&format!("--extra-regions {middle} --extra-regions {jigsaw}"), &[boxes, middle, jigsaw]),
    ] {
        let keeps = |square: &[u8], layout: &str| {
            let labelled: Vec<_> =
                layout.bytes().zip(square).filter(|(label, _)| *label != b'.').collect();
            std::collections::HashSet::<_>::from_iter(&labelled).len() == labelled.len()
        };
        let expected = squares
            .iter()
            .filter(|square| layouts.iter().all(|layout| keeps(square, layout)))
            .count();
        assert_eq!(
            xdoku(&format!("count {flags} {EMPTY}")).out.trim(),
            expected.to_string(),
            "{flags}"
        );
        let verdicts = piped(&format!("validate {flags}"), squares.join(&b'\n')).out;
        assert_eq!(verdicts.lines().filter(|&line| line == "valid").count(), expected, "{flags}");
        let exported = xdoku(&format!("export {flags} {EMPTY}")).out;
        assert_eq!(piped("cover --count", exported).out.trim(), expected.to_string(), "{flags}");
    }
}

#[test]
fn jigsaws_and_candidates_are_solved_and_proved() {
    let folder = tempfile::tempdir().unwrap();
    let sukaku = fixture("formats/sukaku-729.txt");
    let table = format!(
        "puzzle,regions\n1234.5123..512.3..5.....1,aaaabacbbbcccdbecdddeeeed\n\
         1......1........,aaababbbccddccdd\n...1.1..........,aaababbbccddccdd\n{},\n",
        sukaku.trim()
    );
    let solved = piped("solve --format jsonl", &*table).json();
    let by_links = piped("solve --format jsonl --strategy links", &*table).json();
    let proved = run_in(folder.path(), "prove -o proofs", &*table);
    for ((solved, by_links), proved) in solved.iter().zip(by_links).zip(proved.lines()) {
        assert!(
            solved["verdict"] == by_links["verdict"]
                && proved.starts_with(solved["verdict"].as_str().unwrap())
        );
    }
    assert_eq!(solved[2]["error"], "r1c4 r2c2 (1 in region 2)");
    assert_eq!(
        (&solved[3]["puzzle"], &solved[3]["solution"]),
        (&sukaku.trim().into(), &crate::SOLUTIONS[0].into())
    );
    assert!(run_in(folder.path(), "verify proofs", "").err.contains("4 verified, 0 rejected"));
}

#[test]
fn rules_that_do_not_suit_a_board_make_it_malformed() {
    let run = piped("validate --windoku", format!("{EMPTY}\n{}\n", ".".repeat(36)));
    assert_eq!(
        run.lines(),
        ["valid", "malformed <stdin>:2: Windoku needs square boxes, as on a 9x9 or 16x16 board"]
    );
}

#[test]
fn one_puzzle_is_counted_alike_on_any_number_of_threads() {
    // A 6x6 has 28,200,960 grids (Jarvis and Russell), and four given symbols divide that by 360.
    let puzzle = format!("1234{}", ".".repeat(32));
    for threads in [1, 3] {
        for (limit, count) in
            [(0, "78336"), (78_337, "78336"), (78_336, ">=78336"), (60_000, ">=60000")]
        {
            assert_eq!(
                xdoku(&format!("count --threads {threads} --limit {limit} {puzzle}")).lines(),
                [count]
            );
        }
    }
}
