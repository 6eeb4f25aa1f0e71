//! The text that people read. These snapshots pin wording and layout; other tests prove the answers.

use itertools::Itertools;

use crate::run::{piped, xdoku};

/// One record of each kind.
const MIXED: &str = "\
1.3..4..2..3..2.
.....1..1.43.31.
12..3.4.......1.
11.......2..2...
1.3..4..2..3..2
";

fn transcripts(commands: &[impl AsRef<str>], input: &str) -> String {
    commands.iter().map(|arguments| piped(arguments.as_ref().trim(), input).transcript()).collect()
}

#[test]
fn help() {
    insta::assert_snapshot!(transcripts(
        &[
            "",
            "solve",
            "validate",
            "count",
            "prove",
            "verify",
            "cover",
            "export",
            "bench",
            "audit",
            "score",
            "canon",
            "dedupe",
            "augment",
            "generate",
            "minimize",
            "explain",
            "rate",
            "render",
            "serve",
            "completions",
            "man"
        ]
        .map(|command| format!("{command} --help")),
        ""
    ));
}

#[test]
fn formats() {
    let commands = ["solve", "solve --first", "validate", "count", "count --list --limit 2"];
    let runs = commands.iter().cartesian_product(["line", "grid", "csv", "jsonl"]);
    let transcript =
        |(command, format)| piped(&format!("{command} --format {format}"), MIXED).transcript();
    insta::assert_snapshot!(runs.map(transcript).join(""));
}

#[test]
fn large_grids() {
    let files = ["16x16-hex-0-F.txt", "16x16-numbers.txt"];
    insta::assert_snapshot!(
        files
            .map(|file| xdoku(&format!("solve --format grid formats/{file}")).transcript())
            .concat()
    );
}

#[test]
fn datasets() {
    let commands = [
        "audit cases/invalid-labels.csv",
        "audit --format csv --no-isomorphs",
        "audit --format jsonl",
        "score cases/predictions.csv",
        "score cases/leak-test.csv --prediction-column answer --group-by rating --format jsonl",
        "canon",
        "canon --format grid",
        "canon --windoku",
        "dedupe cases/leak-test.csv --against cases/leak-train.csv",
        "augment --copies 2 --seed 1 cases/leak-train.csv",
        "augment --format csv",
        "score",
        "score cases/invalid-labels.csv",
        "audit --label-column truth cases/predictions.csv",
        "dedupe cases/leak-test.csv cases/predictions.csv",
    ];
    insta::assert_snapshot!(transcripts(&commands, MIXED));
}

#[test]
fn crafts() {
    let commands = ["explain", "explain --hint --boards", "rate", "minimize", "minimize --check"];
    let runs = commands.iter().cartesian_product(["line", "csv", "jsonl"]);
    let commands =
        runs.map(|(command, format)| format!("{command} --format {format}")).collect_vec();
    let generate = ["line", "grid", "csv", "jsonl"]
        .map(|format| format!("generate --size 4 --seed 1 --solutions --format {format}"));
    insta::assert_snapshot!(transcripts(&commands, MIXED) + &transcripts(&generate, ""));
}

#[test]
fn errors() {
    let commands = [
        "solve --box 3",
        "solve --box 12x12",
        "solve --box 3x3",
        "solve --strategy magic",
        "solve --threads 0",
        "solve --timeout soon",
        "solve --alphabet 1-4A-C2",
        "solve --alphabet 1-9",
        "solve --resume",
        "solve formats",
        "solve --column board formats/kaggle-1m.csv",
        "solve --column puzzle formats/v1.opensudoku",
        "count --limit many",
        "solve --regions aaabaabbccddccdd",
        "solve --regions aaababbbcc..cc..",
        "solve --box 3x3 --extra-regions .....aa..aa.....",
        "solve --box 2x3 --windoku",
        "verify formats/nothing",
        "export formats/line-plain.txt",
        "cover formats/ints.json",
        "bench --strategies links,magic",
        "bench --external mine",
        "bench --json -",
        "bench --plot chart.png",
        "bench --strategies links --external links=cat",
        "bench --strategies none",
        "bench --baseline formats/ints.json",
        "bench formats/line-plain.txt --json formats/line-plain.txt",
        "generate --seed 1 --clues 16",
        "generate --seed 1 --clues 30..20",
        "generate --seed 1 --clues few",
        "generate --seed 1 --size 4 --difficulty diabolical",
        "generate --seed 1 --size 7",
        "generate --seed 1 --size 36",
        "generate --seed 1 --size 2x3",
        "generate --seed 1 --size 9 --box 2x3",
        "generate --seed 1 --size 16 --alphabet 1-9",
        "render -o page.png",
        "render --per-page 0",
    ];
    insta::assert_snapshot!(transcripts(&commands, "1.3..4..2..3..2.\n"));
}
