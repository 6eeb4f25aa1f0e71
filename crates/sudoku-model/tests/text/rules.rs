//! A field that holds rules is applied, refused or warned of, and never ignored.

use itertools::Itertools;
use serde_json::json;
use sudoku_model::RuleOptions;
use sudoku_model::text::{Doubt, Puzzle, ReadOptions, read_all};

use crate::A;

const JIGSAW: &str = "..43...1.2......";
const LAYOUT: &str = "aaababbbccddccdd";

fn puzzles(text: &str, options: &ReadOptions) -> Vec<Result<Puzzle, String>> {
    let records = read_all(text.as_bytes(), options).unwrap().into_iter();
    records.map(|record| record.puzzle.map_err(|cause| cause.to_string())).collect()
}

/// A puzzle with one more field, in each layout that has fields.
fn with_field(puzzle: &str, name: &str, value: &str) -> [String; 6] {
    [
        format!("{name},puzzle\n{value},{puzzle}"),
        json!({ "puzzle": puzzle, name: value }).to_string(),
        json!({ "puzzles": [puzzle], name: value }).to_string(),
        json!({ "data": [{ "puzzle": puzzle }], "meta": { name: value } }).to_string(),
        format!("<a><p puzzle='{puzzle}' {name}='{value}'/></a>"),
        format!("<a><p><puzzle>{puzzle}</puzzle><{name}>{value}</{name}></p></a>"),
    ]
}

fn layout_of(puzzle: &Result<Puzzle, String>) -> String {
    puzzle.as_ref().unwrap().regions.as_ref().unwrap().to_string()
}

#[test]
fn a_layout_is_read_under_its_usual_names() {
    let names = ["regions", "areas", "Layout", "region_map", "boxes", "jigsaw"];
    for (name, layout) in names.into_iter().cartesian_product([LAYOUT, "0001011122332233"]) {
        for text in with_field(JIGSAW, name, layout) {
            let layouts =
                puzzles(&text, &ReadOptions::default()).iter().map(layout_of).collect_vec();
            assert_eq!(layouts, [LAYOUT], "{text}");
        }
    }
}

#[test]
fn a_layout_under_another_name_is_refused_until_it_is_named() {
    let mut options = ReadOptions::default();
    options.regions_column = Some("colours".into());
    for text in with_field(JIGSAW, "colours", LAYOUT) {
        let refusal = puzzles(&text, &ReadOptions::default()).remove(0).unwrap_err();
        assert!(
            refusal.contains("colours") && refusal.contains("regions column"),
            "{text}: {refusal}"
        );
        assert_eq!(layout_of(&puzzles(&text, &options)[0]), LAYOUT, "{text}");
    }
    options.regions_column = Some("2".into());
    assert_eq!(layout_of(&puzzles(&format!("{JIGSAW} {LAYOUT}"), &options)[0]), LAYOUT);
}

#[test]
fn rules_beside_a_list_apply_however_long_it_is() {
    let list = json!(vec![format!("{JIGSAW}{}", " ".repeat(1000)); 4200]);
    for text in [
        format!(r#"{{"regions": "{LAYOUT}", "puzzles": {list}}}"#),
        format!(r#"{{"puzzles": {list}, "regions": "{LAYOUT}"}}"#),
    ] {
        let layouts = puzzles(&text, &ReadOptions::default()).iter().map(layout_of).counts();
        assert_eq!(layouts, [(LAYOUT.to_owned(), 4200)].into());
    }
}

#[test]
fn rules_that_cannot_be_read_make_the_record_malformed() {
    for (name, value) in [
        ("cages", "3:r1c1 r1c2"),
        ("cage_sums", "3"),
        ("antiKnight", "true"),
        ("thermos", "[1]"),
        ("constraints", "[[1]]"),
        ("box_rows", "2"),
    ] {
        let mut options = ReadOptions::default();
        options.ignored_fields = vec![name.to_owned()];
        for text in with_field(A, name, value) {
            let refusal = puzzles(&text, &ReadOptions::default()).remove(0).unwrap_err();
            assert!(
                refusal.contains(name) && refusal.contains("ignore field"),
                "{text}: {refusal}"
            );
            assert!(puzzles(&text, &options)[0].is_ok(), "{text}");
        }
    }
}

#[test]
fn rules_in_words_are_doubted_and_a_field_that_states_none_is_not() {
    for (name, value, doubt) in [
        ("rules", "No two knights match", Some(Doubt::RulesInWords)),
        ("variant", "killer", Some(Doubt::RulesInWords)),
        ("variant", "classic", None),
        ("cages", "[]", None),
        ("num_cages", "12", None),
        ("diagonal", "false", None),
        ("region", "Europe", None),
        ("box_size", "3", None),
    ] {
        for text in with_field(A, name, value) {
            let puzzle = puzzles(&text, &ReadOptions::default()).remove(0).unwrap();
            assert_eq!((puzzle.doubt, puzzle.rules), (doubt, None), "{text}");
        }
    }
}

#[test]
fn a_rule_with_the_wrong_kind_of_value_is_named() {
    let cause = |rules| serde_json::from_value::<RuleOptions>(rules).unwrap_err().to_string();
    let flags = "diagonals windoku anti_knight anti_king non_consecutive disjoint_groups";
    for name in flags.split(' ') {
        assert_eq!(cause(json!({ name: 1 })), format!("{name}: expected true or false, not 1"));
    }
    assert_eq!(
        cause(json!({ "diagonal": true })),
        r#"diagonal: expected "main" or "anti", not true; for both, give diagonals"#
    );
}

#[test]
fn a_diagonal_is_named_in_any_letter_case() {
    let rules: RuleOptions = serde_json::from_value(json!({ "diagonal": " Anti " })).unwrap();
    assert_eq!(rules.to_string(), r#"{"diagonal":"anti"}"#);
}
