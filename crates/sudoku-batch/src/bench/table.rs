//! A report as tables for people: for a terminal, and in Markdown.

use comfy_table::{CellAlignment, Table, presets};
use itertools::Itertools;

use super::format::{amount, heading, method, planted, ratio, status, time};
use super::{Race, Report, Standing};

/// A heading, and what stands under it for a result. A column with nothing in it is left out.
type Column = (&'static str, fn(&Race, &Standing) -> Option<String>);

const COLUMNS: [Column; 18] = [
    ("rank", |_, result| Some(result.rank?.to_string())),
    ("strategy", |_, result| Some(result.strategy.clone())),
    ("threads", |_, result| Some(result.threads?.to_string())),
    ("puzzles/s", |_, result| result.puzzles_per_second.map(amount)),
    ("spread", |_, result| Some(format!("±{:.0}%", result.spread? * 100.0))),
    ("vs best", |_, result| result.ratio_to_best.map(ratio)),
    ("change", |_, result| Some(format!("{:+.1}%", result.change? * 100.0))),
    ("wall", |_, result| result.wall_seconds.map(time)),
    ("CPU", |_, result| result.cpu_seconds.map(time)),
    ("start-up", |_, result| result.startup_seconds.map(time)),
    ("guesses", |_, result| result.effort()[0].map(amount)),
    ("nodes", |_, result| result.effort()[1].map(amount)),
    ("no guess", |_, result| Some(format!("{:.0}%", result.effort()[2]? * 100.0))),
    ("median", |_, result| Some(time(result.profile.as_ref()?.median_seconds))),
    ("p99", |_, result| Some(time(result.profile.as_ref()?.p99_seconds))),
    ("slowest", |_, result| {
        let profile = result.profile.as_ref()?;
        Some(format!("{} (line {})", time(profile.slowest_seconds), profile.slowest_line))
    }),
    ("of first", |race, result| {
        let timed = result.profile.as_ref()?.puzzles;
        (timed < race.puzzles).then(|| timed.to_string())
    }),
    ("status", status),
];

fn columns(race: &Race) -> impl Iterator<Item = &Column> {
    let is_used = |(_, cell): &&Column| race.results.iter().any(|row| cell(race, row).is_some());
    COLUMNS.iter().filter(is_used)
}

fn is_text(heading: &str) -> bool {
    matches!(heading, "strategy" | "slowest" | "status")
}

fn cells<'a>(race: &'a Race, result: &'a Standing) -> impl Iterator<Item = String> {
    columns(race).map(|(_, cell)| cell(race, result).unwrap_or_default())
}

fn notes(race: &Race) -> impl Iterator<Item = String> {
    let note = |result: &Standing| {
        Some(format!("{} ({}): {}", result.strategy, result.status.name(), result.note.as_ref()?))
    };
    race.results.iter().filter_map(note).unique().chain(planted(race))
}

pub(super) fn for_terminal(report: &Report) -> String {
    let section = |race: &Race| {
        let mut table = Table::new();
        table.load_preset(presets::NOTHING).set_header(columns(race).map(|(heading, _)| heading));
        table.add_rows(race.results.iter().map(|result| cells(race, result)));
        for (column, (heading, _)) in table.column_iter_mut().zip(columns(race)) {
            let side = if is_text(heading) { CellAlignment::Left } else { CellAlignment::Right };
            column.set_padding((0, 2)).set_cell_alignment(side);
        }
        [heading(race), table.trim_fmt()].into_iter().chain(notes(race)).join("\n") + "\n\n"
    };
    report.races.iter().map(section).join("") + &method(report) + "\n"
}

pub(super) fn markdown(report: &Report) -> String {
    let section = |race: &Race| {
        let mut text = format!("### {}\n\n", escaped(&heading(race)));
        text += &format!("| {} |\n", columns(race).map(|(heading, _)| heading).format(" | "));
        let rule = |(heading, _): &Column| if is_text(heading) { "---" } else { "--:" };
        text += &format!("|{}|\n", columns(race).map(rule).format("|"));
        for result in &race.results {
            text +=
                &format!("| {} |\n", cells(race, result).map(|cell| escaped(&cell)).format(" | "));
        }
        text + "\n" + &notes(race).map(|note| escaped(&note) + "\n\n").join("")
    };
    report.races.iter().map(section).join("") + &escaped(&method(report)) + "\n"
}

/// Text that Markdown shows as it is.
fn escaped(text: &str) -> String {
    let escape = |c: char| "\\`*_[]<>|&~#".contains(c).then_some('\\').into_iter().chain([c]);
    text.chars().flat_map(escape).collect()
}
