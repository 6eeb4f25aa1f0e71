//! A report as flat rows for other programs: CSV and JSON Lines.

use serde::Serialize;

use super::{Profile, Race, Report, Standing, Status};
use crate::output::defused;

#[derive(Serialize)]
struct Row {
    corpus: String,
    goal: &'static str,
    puzzles: u64,
    strategy: String,
    threads: Option<usize>,
    status: Status,
    rank: Option<usize>,
    finished: u64,
    puzzles_per_second: Option<f64>,
    spread: Option<f64>,
    ratio_to_best: Option<f64>,
    change: Option<f64>,
    guesses_per_puzzle: Option<f64>,
    nodes_per_puzzle: Option<f64>,
    share_without_guessing: Option<f64>,
    median_seconds: Option<f64>,
    p99_seconds: Option<f64>,
    slowest_seconds: Option<f64>,
    slowest_line: Option<u64>,
    note: Option<String>,
}

/// Every result, with `text` applied to what the user or an outside solver wrote.
fn rows(report: &Report, text: fn(&str) -> String) -> impl Iterator<Item = Row> {
    let row = move |race: &Race, result: &Standing| {
        let profile: Option<&Profile> = result.profile.as_ref();
        Row {
            corpus: text(&race.corpus),
            goal: race.goal.name(),
            puzzles: race.puzzles,
            strategy: text(&result.strategy),
            threads: result.threads,
            status: result.status,
            rank: result.rank,
            finished: result.finished,
            puzzles_per_second: result.puzzles_per_second,
            spread: result.spread,
            ratio_to_best: result.ratio_to_best,
            change: result.change,
            guesses_per_puzzle: profile.and_then(|p| p.guesses_per_puzzle),
            nodes_per_puzzle: profile.and_then(|p| p.nodes_per_puzzle),
            share_without_guessing: profile.and_then(|p| p.share_without_guessing),
            median_seconds: profile.map(|p| p.median_seconds),
            p99_seconds: profile.map(|p| p.p99_seconds),
            slowest_seconds: profile.map(|p| p.slowest_seconds),
            slowest_line: profile.map(|p| p.slowest_line),
            note: result.note.as_deref().map(text),
        }
    };
    report
        .races
        .iter()
        .flat_map(move |race| race.results.iter().map(move |result| row(race, result)))
}

pub(super) fn csv(report: &Report) -> String {
    let mut bytes = Vec::new();
    let mut writer = csv::Writer::from_writer(&mut bytes);
    let written =
        rows(report, |text| defused(text).into_owned()).try_for_each(|row| writer.serialize(row));
    written.expect("a row is flat, and memory takes it");
    drop(writer);
    String::from_utf8_lossy(&bytes).into_owned()
}

pub(super) fn json_lines(report: &Report) -> String {
    let line = |row: Row| serde_json::to_string(&row).expect("a row is plain data") + "\n";
    rows(report, str::to_owned).map(line).collect()
}
