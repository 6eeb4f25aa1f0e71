//! An audit as one page of HTML. The templates escape all text.

use itertools::Itertools;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::Audit;
use super::examples::{Example, Picture};
use crate::error::printable;

impl Audit {
    /// A page that needs no other file, with histograms and the first offending boards drawn.
    pub fn html(&self) -> String {
        let verdicts = self.summary.outcomes().map(|(o, n)| (o.name().into(), n, o.is_finding()));
        let labels = self.labels.iter().map(|(l, &n)| (l.name().into(), n, l.is_finding()));
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { "Audit of " (self.inputs) }
                    style { (PreEscaped(include_str!("page.css"))) }
                }
                body {
                    h1 { "Audit of " (self.inputs) }
                    p { "Rows: " (self.summary.total()) ". Puzzles: " (self.distinct()) "." }
                    @for warning in self.summary.warnings() { p.note { "Warning: " (warning) } }
                    .row {
                        div { (histogram("Verdicts", verdicts)) (histogram("Labels", labels)) }
                        div { (histogram("Clues", self.clue_bars().into_iter())) }
                    }
                    @for (kind, found) in self.repeats() {
                        h2 { "Duplicates, " (kind) ": " (found.count) }
                        ul { @for (place, earlier) in &found.examples { li { (place) " repeats " (earlier) } } }
                        (rest(found.count, found.examples.len()))
                    }
                    @for (&kind, examples) in &self.examples {
                        @let (name, count) = self.describe(kind);
                        h2 { "Rows with " @if !name.starts_with("label") { "verdict " } (name) ": " (count) }
                        @for example in examples { (section(example)) }
                        (rest(count, examples.len()))
                    }
                    p.note { "Givens are bold. Underlined cells clash, change a given, or differ between two solutions." }
                }
            }
        };
        page.into_string() + "\n"
    }

    /// A bar for each number of clues, and an empty one for each gap between those.
    fn clue_bars(&self) -> Vec<(String, u64, bool)> {
        let (mut bars, mut next) = (Vec::new(), usize::MAX);
        for (&clues, &count) in &self.clues {
            match clues.saturating_sub(next) {
                0 => {}
                1 => bars.push((next.to_string(), 0, false)),
                _ => bars.push((format!("{next}–{}", clues - 1), 0, false)),
            }
            bars.push((clues.to_string(), count, false));
            next = clues + 1;
        }
        bars
    }
}

/// Each bar has a name and a count, and may be of faults.
fn histogram(title: &str, bars: impl Iterator<Item = (String, u64, bool)>) -> Markup {
    let bars = bars.collect_vec();
    let longest = bars.iter().map(|&(_, count, _)| count).max().unwrap_or(0).max(1);
    html! {
        h2 { (title) }
        table.histogram {
            @for (name, count, is_fault) in bars {
                @let width = format!("width:{:.1}%", 100.0 * count as f64 / longest as f64);
                tr { th { (name) } td { (count) } td { @if count > 0 { .bar.fault[is_fault] style=(width) {} } } }
            }
        }
    }
}

fn rest(count: u64, shown: usize) -> Markup {
    html! { @if count > shown as u64 { p.note { "And " (count - shown as u64) " more." } } }
}

fn section(example: &Example) -> Markup {
    html! {
        h3 { (example.place) }
        @if let Some(error) = &example.error { p { (error) } }
        @if let Some(text) = &example.text { pre { (printable(text)) } }
        .row { @for picture in &example.pictures { (board(picture)) } }
    }
}

fn board(Picture { caption, side, squares }: &Picture) -> Markup {
    let parts = |index: usize, step: usize| {
        squares.get(index + step).is_some_and(|next| next.region != squares[index].region)
    };
    html! {
        table.board {
            caption { (caption) }
            @for (start, row) in (0..).step_by(*side).zip(squares.chunks(*side)) {
                tr {
                    @for (index, square) in (start..).zip(row) {
                        td.given[square.is_given].marked[square.is_marked].right[parts(index, 1)].below[parts(index, *side)] { (square.symbol) }
                    }
                }
            }
        }
    }
}
