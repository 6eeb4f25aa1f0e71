//! The layouts that other tools write.

use crate::SOLUTIONS;
use crate::run::{fixture, fixtures, xdoku};

/// What `solve` should print for a file in `formats`.
fn expected(name: &str) -> Result<Vec<String>, &'static str> {
    let answers = fixture("formats/answers.txt");
    let answer = |key| {
        answers.lines().find(|line| line.starts_with(key)).unwrap().split(' ').nth(1).unwrap()
    };
    let respelled = |key, spell: &dyn Fn(u32) -> String, between| {
        let symbols = answer(key).chars().map(|symbol| spell(symbol.to_digit(36).unwrap()));
        Ok(vec![symbols.collect::<Vec<_>>().join(between)])
    };
    let from = |first: u32| {
        move |n: u32| char::from_digit(first + n - 1, 36).unwrap().to_uppercase().to_string()
    };
    let classic =
        |indices: &[usize]| Ok(indices.iter().map(|&index| SOLUTIONS[index].to_owned()).collect());
    match name {
        "16x16-1-9A-G.txt" => respelled("solution16", &from(1), ""),
        "16x16-hex-0-F.txt" => respelled("solution16", &from(0), ""),
        "16x16-A-P.txt" => respelled("solution16", &from(10), ""),
        "16x16-numbers.txt" | "16x16-two-digit.txt" => {
            respelled("solution16", &|n| n.to_string(), ",")
        }
        "25x25-1-9A-P.txt" => respelled("solution25", &from(1), ""),
        "25x25-A-Y.txt" => respelled("solution25", &from(10), ""),
        "25x25-numbers.txt" => respelled("solution25", &|n| n.to_string(), ","),
        "collection.sdm"
        | "euler96.txt"
        | "kaggle-1m.csv"
        | "line-plain.txt"
        | "line-puzzle-bank.txt"
        | "sudoku-extreme.csv"
        | "v1.opensudoku" => classic(&[0, 1]),
        "line-trailing-fields.txt" => classic(&[0, 1, 0, 1, 0]),
        "qqwing-compact.txt" | "qqwing-one-line.txt" | "qqwing-readable.txt" => classic(&[0, 0]),
        "hodoku-library.txt" => Err("HoDoKu"),
        "progress.sdx" => Err(".sdx"),
        _ => classic(&[0]),
    }
}

#[test]
fn every_layout_is_read_or_refused_by_name() {
    let files = fixtures().join("formats").read_dir().unwrap();
    let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
    let names: Vec<String> = names.filter(|name| name != "answers.txt").collect();
    assert_eq!(names.len(), 33);
    for name in names {
        let run = xdoku(&format!("solve formats/{name}"));
        match expected(&name) {
            Ok(solutions) => assert_eq!(
                (run.lines(), run.code),
                (solutions.iter().map(|s| &**s).collect(), 0),
                "{name}"
            ),
            Err(format) => assert!(run.lines().len() == 1 && run.out.contains(format), "{run:?}"),
        }
    }
}

#[test]
fn pasted_grids_are_read() {
    for (name, solution) in [
        (
            "underscore-grid",
            "534678912672195348198342567859761423426853791713924856961537284287419635345286179",
        ),
        (
            "pipe-table",
            "268719345134825697759364182397182564642953718581476239825641973976538421413297856",
        ),
        ("framed-grid-with-rating", SOLUTIONS[0]),
    ] {
        assert_eq!(xdoku(&format!("solve cases/{name}.txt")).lines(), [solution]);
    }
    let expected = ["valid", "invalid r2c2 r3c1 (2 in box 1)", "invalid r1c1 r9c1 (5 in column 1)"];
    assert_eq!(xdoku("validate cases/row-strings.jsonl").lines(), expected);
}

#[test]
fn a_damaged_record_is_reported_and_the_run_goes_on() {
    let malformed = "malformed cases/short-line-then-good.txt:1: 80 cells, expected 81";
    assert_eq!(
        xdoku("solve cases/short-line-then-good.txt").lines(),
        [malformed, SOLUTIONS[1], SOLUTIONS[0]]
    );
    let run = xdoku("solve cases/leading-zeros-lost.csv");
    let [zeros, exponent, sound] = run.lines()[..] else { panic!("{run:?}") };
    assert!(zeros.contains("csv:2: ") && zeros.contains("leading zeros"));
    assert!(exponent.contains("csv:3: ") && exponent.contains("exponent"));
    assert_eq!(sound, SOLUTIONS[1]);
}
