//! `audit`, `score`, `canon`, `dedupe` and `augment`.

use std::fs;

use itertools::Itertools;

use crate::run::{Run, fixture, piped, run_in, xdoku};
use crate::{PUZZLES, SAMPLE, SOLUTIONS};

fn field(run: &Run, name: &str) -> String {
    run.json().iter().map(|row| row[name].as_str().unwrap().to_owned()).join(" ")
}

/// The same puzzle and label in each layout that has columns.
fn labelled_rows() -> [String; 9] {
    let (puzzle, label) = (PUZZLES[0], SOLUTIONS[0]);
    let list = |text: &str| {
        text.as_bytes()
            .chunks(9)
            .map(|row| row.iter().map(|&b| b.saturating_sub(b'0')).collect_vec())
            .collect_vec()
    };
    [
        format!("id,Answer,note,question\r\n7,{label},\"a, \"\"b\"\"\nc\",{puzzle}\r\n"),
        format!("label;puzzle;grid2\neasy;{puzzle};{label}\n"),
        format!("{puzzle}\t{label}\n"),
        format!("{puzzle} 3.4 {label} # first\n"),
        format!("{puzzle}:1:{label}\n"),
        format!("{{\"n\": 5, \"row\": {{\"puzzle\": \"{puzzle}\", \"gt\": \"{label}\"}}}}\n"),
        format!(
            "{{\"answer\": \"{label}\", \"meta\": {{\"puzzle\": \"{puzzle}\", \"solution\": \"{label}\"}}}}\n"
        ),
        format!("{{\"solution\": \"{label}\", \"id\": 7, \"puzzle\": \"{puzzle}\"}}\n"),
        format!("{{\"board\": {:?}, \"target\": {:?}}}\n", list(puzzle), list(label)),
    ]
}

#[test]
fn audit_tells_each_kind_of_bad_label() {
    let run = xdoku("audit --format jsonl cases/invalid-labels.csv");
    assert_eq!(field(&run, "label"), "correct breaks-givens breaks-rules correct breaks-givens");
    assert_eq!(
        (field(&run, "verdict").as_str(), run.code),
        ("unique unique unique multiple unsolvable", 1)
    );

    let labels = [SOLUTIONS[0], "", PUZZLES[0], &SOLUTIONS[0][1..], "1234341221434321"];
    let rows = labels.map(|label| format!("{},{label}\n", PUZZLES[0])).concat();
    let run = piped("audit --format jsonl", format!("puzzle,solution\n{rows}"));
    assert_eq!(field(&run, "label"), "correct absent malformed malformed malformed");
}

#[test]
fn the_label_is_found_in_any_layout_and_sound_rows_are_kept_byte_for_byte() {
    for text in labelled_rows() {
        assert_eq!(piped("audit", &*text).out, "unique correct\n", "{text}");
        for command in ["audit --keep", "dedupe"] {
            let run = piped(command, &*text);
            assert_eq!((run.out.as_str(), run.code), (text.as_str(), 0));
        }
    }
    let file = fixture("cases/invalid-labels.csv");
    assert_eq!(piped("audit --keep", &*file).lines(), file.lines().take(2).collect_vec());
}

#[test]
fn a_column_in_doubt_is_never_guessed() {
    let text = format!("{},{},{}\n", PUZZLES[0], SOLUTIONS[0], SOLUTIONS[1]);
    for command in ["audit", "augment"] {
        let run = piped(command, &*text);
        assert_eq!((run.code, run.out.as_str()), (2, ""));
        assert!(run.err.contains(r#""column2", "column3" could each be"#), "{run:?}");
    }
    assert_eq!(piped("audit --label-column 3", &*text).out, "unique breaks-givens\n");
    assert_eq!(piped("score --label-column 3", &*text).out, "valid\n");
}

#[test]
fn audit_and_dedupe_agree_with_how_the_duplicates_were_made() {
    let text = format!("{SAMPLE}{}{SAMPLE}", piped("augment --copies 2", SAMPLE).out);
    let run = piped("audit", &*text);
    assert!(
        run.err.contains("duplicates: 1000 exact, 2000 isomorphic; 1000 distinct"),
        "{}",
        run.err
    );
    assert!(run.err.contains(
        "isomorphic duplicate: <stdin>:1002 repeats <stdin>:2, <stdin>:1003 repeats <stdin>:2,"
    ));
    assert!(run.err.contains("exact duplicate: <stdin>:3003 repeats <stdin>:2,"));
    for threads in [1, 3] {
        let kept = piped(&format!("dedupe --threads {threads}"), &*text);
        assert_eq!(kept.lines(), SAMPLE.lines().skip(1).collect_vec());
    }
}

#[test]
fn the_report_draws_offenders_and_keeps_text_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let text = fixture("cases/invalid-labels.csv")
        + &format!("<script>a</script>,x\n{},<img>\n", PUZZLES[0]);
    fs::write(folder.path().join("a&b.csv"), text).unwrap();
    run_in(folder.path(), "audit a&b.csv --report report.html", "");
    let page = fs::read_to_string(folder.path().join("report.html")).unwrap();
    for escaped in ["&lt;script&gt;a&lt;/script&gt;", "&lt;img&gt;", "a&amp;b.csv:3"] {
        assert!(page.contains(escaped), "{escaped}");
    }
    assert!(["<script", "<img", "<link", "http"].iter().all(|outside| !page.contains(outside)));
    assert_eq!(page.matches("Its label").count(), 3);
    assert_eq!(run_in(folder.path(), "audit a&b.csv --report a&b.csv", "").code, 2);
}

#[test]
fn score_goes_by_the_rules_and_counts_only_blank_cells() {
    let run = xdoku("score --format jsonl cases/predictions.csv");
    assert_eq!(field(&run, "outcome"), "valid wrong wrong malformed exact");

    // Each puzzle has 10 blanks. The wrong grid has two of them swapped, and is copied from its label.
    let (puzzle, right, wrong) = ("1.3..4..2..3..2.", "1234341221434321", "1432341221434321");
    let rows =
        [(10, right, right), (9, wrong, wrong), (9, "", wrong), (9, "", right), (10, right, "")];
    let rows =
        rows.map(|(rating, label, prediction)| format!("{rating},{puzzle},{label},{prediction}\n"));
    let run = piped(
        "score --group-by Rating",
        "rating,puzzle,solution,pred\n".to_owned() + &rows.concat(),
    );
    let summary = "\
solved 2 of 5 (40.00%): 1 exact, 1 valid, 2 wrong, 1 malformed; blank cells right: 36 of 50 (72.00%)
  \"9\": solved 1 of 3 (33.33%): 0 exact, 1 valid, 2 wrong, 0 malformed; blank cells right: 26 of 30 (86.67%)
  \"10\": solved 1 of 2 (50.00%): 1 exact, 0 valid, 0 wrong, 1 malformed; blank cells right: 10 of 20 (50.00%)
";
    assert!(run.err.ends_with(summary), "{}", run.err);
}

#[test]
fn canon_gives_the_known_minlex_forms() {
    let expected = fixture("cases/expected.tsv");
    let forms = expected.lines().filter(|row| row.starts_with("minlex.txt"));
    let forms = forms.map(|row| row.rsplit('\t').next().unwrap()).collect_vec();
    assert_eq!((xdoku("canon cases/minlex.txt").lines(), 5), (forms.clone(), forms.len()));
}

#[test]
fn grids_fall_into_their_published_classes() {
    // OEIS A109741 for 4x4 Sudoku. The Latin squares of order 4 have two isotopy classes (A040082).
    for (rules, grids) in [("", 288), ("--box 1x4", 576)] {
        let listed = xdoku(&format!("count --list {rules} ................"));
        let run = piped(&format!("dedupe {rules}"), listed.lines()[..grids].join("\n"));
        assert_eq!(run.lines().len(), 2);
    }
}

#[test]
fn dedupe_never_merges_puzzles_whose_rules_or_candidates_differ() {
    let jigsaws =
        "puzzle,regions\n1...............,aaababbbccddccdd\n1...............,aabbaabbccddccdd\n";
    let sizes = format!("{}\n{}\n{}\n", ".".repeat(16), ".".repeat(36), ".".repeat(81));
    let candidates =
        ["123.", "12.."].map(|first| first.to_owned() + &"1234".repeat(15) + "\n").concat();
    let sukaku = fixture("formats/sukaku-729.txt");
    for text in [jigsaws, &sizes, &candidates, &sukaku] {
        assert_eq!(piped("dedupe", text).out, text);
    }
}

#[test]
fn a_leak_is_dropped_and_named_and_the_training_set_is_never_overwritten() {
    let run = xdoku("dedupe cases/leak-test.csv --against cases/leak-train.csv");
    let test = fixture("cases/leak-test.csv");
    assert_eq!(run.lines(), test.lines().step_by(3).collect_vec());
    for line in [2, 3] {
        assert!(
            run.err.contains(&format!(
                "cases/leak-test.csv:{line} matches cases/leak-train.csv:{line}"
            ))
        );
    }
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("train"), &test).unwrap();
    assert_eq!(run_in(folder.path(), "dedupe --against train -o train", PUZZLES[0]).code, 2);
    assert_eq!(fs::read_to_string(folder.path().join("train")).unwrap(), test);
}

#[test]
fn augment_moves_the_label_with_the_puzzle_in_any_layout_and_format() {
    for (text, format) in labelled_rows().iter().cartesian_product(["line", "csv", "jsonl"]) {
        let copies = piped(&format!("augment --copies 20 --format {format}"), &**text).out;
        let run = piped("audit", &*copies);
        assert_eq!(run.out, "unique correct\n".repeat(20), "{copies}{}", run.err);
        assert!(run.err.contains("0 exact, 19 isomorphic"), "{copies}");
    }
    let copies = piped("augment --copies 3", &*labelled_rows()[0]).out;
    assert_eq!(copies.matches(",\"a, \"\"b\"\"\nc\",").count(), 3);
}

#[test]
fn augment_keeps_any_rules() {
    for (rules, puzzle) in [
        ("--diagonals", fixture("cases/sudoku-x.txt")),
        ("--regions aaababbbccddccdd", "..43...1.2......".to_owned()),
        ("", fixture("formats/16x16-hex-0-F.txt")),
        ("", fixture("formats/sukaku-729.txt")),
    ] {
        let copies = piped(&format!("augment --copies 10 {rules}"), puzzle);
        assert!(copies.lines().iter().unique().count() > 1);
        assert_eq!(piped(&format!("solve {rules}"), copies.out).code, 0, "{rules}");
    }
}

#[test]
fn augment_depends_on_the_seed_and_not_on_the_threads() {
    let run = |flags: &str| piped(&format!("augment --copies 7 {flags}"), SAMPLE.repeat(3)).out;
    let copies = run("--seed 1 --threads 1");
    assert_eq!(copies.lines().unique().count(), 21_000);
    assert!(copies == run("--seed 1 --threads 4") && copies != run("--seed 2"));
}

#[test]
fn a_row_that_cannot_be_read_is_passed_on_and_is_a_finding() {
    let text = format!("puzzle,solution\n{0},oops\n{1},\n", PUZZLES[0], &PUZZLES[1][1..]);
    for command in ["dedupe", "augment --copies 5"] {
        let run = piped(command, &*text);
        assert_eq!((run.out.as_str(), run.code), (text.as_str(), 1));
    }
}

#[test]
fn labels_are_never_taken_for_predictions() {
    let row = format!("{},{}", PUZZLES[0], SOLUTIONS[0]);
    for header in ["puzzle,gt,completion", "puzzle,grid2,model_output"] {
        assert!(
            piped("score", format!("{header}\n{row},sorry\n")).out.starts_with("malformed"),
            "{header}"
        );
    }
    for text in [format!("x,y\n{row}\n"), format!("{row},sorry\n")] {
        assert_eq!(piped("score", text).code, 2);
    }
    assert_eq!(
        piped("score", format!("puzzle,out,solution\n{row},{}\n", SOLUTIONS[0])).out,
        "exact\n"
    );
}

#[test]
fn one_odd_row_does_not_hide_the_labels() {
    let text = format!("{} {}\n", PUZZLES[0], SOLUTIONS[1]).repeat(3) + "xx " + SOLUTIONS[0];
    assert_eq!(piped("audit", text).lines()[..3], ["unique breaks-givens"; 3]);
}

#[test]
fn augment_leaves_no_copy_of_the_puzzle_or_its_solution_behind() {
    let (puzzle, grid) = (PUZZLES[0], SOLUTIONS[0]);
    let row = serde_json::json!({"prompt": puzzle, "puzzle": puzzle, "more": {"completion": grid}, "id": 5});
    let moved = piped("augment", row.to_string()).json().remove(0);
    let puzzle = moved["puzzle"].as_str().unwrap();
    assert_eq!((&moved["prompt"], &moved["id"]), (&moved["puzzle"], &row["id"]));
    assert_ne!(puzzle, PUZZLES[0]);
    assert_eq!(moved["more"]["completion"], piped("solve", puzzle).out.trim());
}

#[test]
fn a_jigsaw_with_no_box_shape_has_its_label_read_in_json() {
    let row = r#"{"puzzle":"..5....1..4..........23..","regions":"aabbbaaacbddecbdeeccddeec","solution":"2354154132452133142512354"}"#;
    assert_eq!(
        piped("audit", piped("augment --copies 2", row).out).out,
        "unique correct\n".repeat(2)
    );
}

#[test]
fn each_row_of_a_json_document_is_kept_whole() {
    let rows = [0, 1].map(|id| serde_json::json!({"id": id, "row": {"puzzle": PUZZLES[id]}}));
    let document =
        serde_json::to_string_pretty(&serde_json::json!({"rows": [rows[0], rows[1], rows[0]]}));
    assert_eq!(piped("dedupe", document.unwrap()).json(), rows);
}

#[test]
fn labels_that_first_appear_late_are_checked() {
    let ([a, b], wrong) = (PUZZLES, SOLUTIONS[0]);
    let json = format!("{{\"puzzle\": \"{a}\"}}\n").repeat(1500)
        + &format!(r#"{{"puzzle": "{b}", "gold": "{wrong}"}}"#);
    let folder = tempfile::tempdir().unwrap();
    for (flags, text) in [
        ("", format!("puzzle,target\n{}{b},{wrong}", format!("{a},\n").repeat(1500))),
        ("", format!("{}{b} {wrong}", format!("{a}\n").repeat(1500))),
        ("", json.clone()),
        ("--label-column gold", json),
    ] {
        std::fs::write(folder.path().join("in"), text).unwrap();
        let run =
            crate::run::run_in(folder.path(), &format!("audit --no-isomorphs in {flags}"), "");
        assert!(
            run.code == 1 && run.lines()[1500].starts_with("unique breaks-givens"),
            "{}",
            run.err
        );
    }
}

#[test]
fn a_table_by_columns_is_written_as_whole_rows() {
    let table = serde_json::json!({"id": {"0": 7, "1": 8}, "puzzle": {"0": PUZZLES[0], "1": PUZZLES[0]}, "solution": {"0": SOLUTIONS[0], "1": ""}});
    let row = serde_json::json!({"id": 7, "puzzle": PUZZLES[0], "solution": SOLUTIONS[0]});
    assert_eq!(piped("dedupe", table.to_string()).json(), [row]);
}

#[test]
fn augmenting_keeps_the_sentence_around_a_board_and_the_columns_of_its_cells() {
    let row = serde_json::json!({"question": format!("Solve {} now", PUZZLES[0]), "answer": SOLUTIONS[0]});
    let header =
        ["p", "s"].map(|stem| (0..81).map(|cell| format!("{stem}{cell}")).join(",")).join(",");
    let cells = format!(
        "{header}\n{}\n",
        PUZZLES[0].replace('.', "0").chars().chain(SOLUTIONS[0].chars()).join(",")
    );
    for text in [row.to_string(), cells] {
        let moved = piped("augment", &*text).out;
        assert!(moved.trim().len() == text.trim().len() && moved.trim() != text.trim(), "{moved}");
        assert_eq!(piped("audit", moved).lines(), ["unique correct"]);
    }
}
