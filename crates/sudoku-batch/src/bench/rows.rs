//! A report as flat rows for other programs: CSV and JSON Lines.

use serde_json::json;
use sudoku_tasks::Value;

use super::{Race, Report, Standing};
use crate::Format;
use crate::output::{Kind, Record, Schema};

fn fields(race: &Race, result: &Standing) -> [(&'static str, serde_json::Value); 25] {
    let profile = result.profile.as_ref();
    let [guesses, nodes, share_without_guessing] = result.effort();
    [
        ("corpus", json!(race.corpus)),
        ("goal", json!(race.goal.name())),
        ("puzzles", json!(race.puzzles)),
        ("strategy", json!(result.strategy)),
        ("threads", json!(result.threads)),
        ("status", json!(result.status)),
        ("rank", json!(result.rank)),
        ("finished", json!(result.finished)),
        ("puzzles_per_second", json!(result.puzzles_per_second)),
        ("spread", json!(result.spread)),
        ("ratio_to_best", json!(result.ratio_to_best)),
        ("change", json!(result.change)),
        ("guesses_per_puzzle", json!(guesses)),
        ("nodes_per_puzzle", json!(nodes)),
        ("share_without_guessing", json!(share_without_guessing)),
        ("median_seconds", json!(profile.map(|p| p.median_seconds))),
        ("p99_seconds", json!(profile.map(|p| p.p99_seconds))),
        ("slowest_seconds", json!(profile.map(|p| p.slowest_seconds))),
        ("slowest_line", json!(profile.map(|p| p.slowest_line))),
        ("note", json!(result.note)),
        ("wall_seconds", json!(result.wall_seconds)),
        ("cpu_seconds", json!(result.cpu_seconds)),
        ("startup_seconds", json!(result.startup_seconds)),
        ("planted_multiple", json!(race.planted_multiple)),
        ("planted_unsolvable", json!(race.planted_unsolvable)),
    ]
}

pub(super) fn write(report: &Report, format: Format) -> String {
    let value = |(_, value)| match value {
        serde_json::Value::String(text) => Some(Value::Text(text.into())),
        // JSON Lines have every field in every row.
        serde_json::Value::Null if format == Format::Csv => None,
        other => Some(Value::Json(other.to_string())),
    };
    let mut out = Vec::new();
    for row in report.races.iter().flat_map(|race| race.results.iter().map(|r| fields(race, r))) {
        let schema = Schema {
            fields: row.iter().map(|&(name, _)| (name, Kind::Text)).collect(),
            ..Schema::default()
        };
        let writer = format.writer(schema, || false);
        out.extend(if out.is_empty() { writer.header(None) } else { Vec::new() });
        let results = &(&row.map(value)[..], "");
        writer.end(Record { source: None, results }, &mut out).expect("the rows have no rules");
    }
    String::from_utf8_lossy(&out).into_owned()
}
