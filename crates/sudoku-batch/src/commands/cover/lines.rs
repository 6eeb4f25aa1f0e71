//! The lines that `cover` writes, as text or as JSON.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use dlx::text::Document;
use dlx::{Estimate, OptionId};
use itertools::{Itertools, chain};
use sudoku_tasks::Covers;

use crate::Error;
use crate::output::{Output, escape_controls};

/// Writes solutions as they come.
pub(super) struct SolutionWriter<'a, 'o> {
    output: &'a mut Output<'o>,
    json: bool,
    /// Each option as it is written.
    options: Vec<String>,
    text: String,
    flushed: Option<Instant>,
    written: Result<(), Error>,
}

impl<'a, 'o> SolutionWriter<'a, 'o> {
    pub fn new(document: &Document, json: bool, output: &'a mut Output<'o>) -> Self {
        let spell = |option: usize| {
            let entry = |(item, colour): (&String, Option<&String>)| {
                std::iter::once(item).chain(colour).join(":")
            };
            let entries = document.model.entries(OptionId::new(option)).map(entry);
            match json {
                true => escape_controls(&serde_json::Value::from_iter(entries).to_string()),
                false => entries.format(" ").to_string(),
            }
        };
        let options = (0..document.model.problem().option_count()).map(spell).collect();
        Self { output, json, options, text: String::new(), flushed: None, written: Ok(()) }
    }

    /// Breaks once writing has failed.
    pub fn write(&mut self, solution: &[OptionId]) -> ControlFlow<()> {
        self.write_after(if self.json { "{" } else { "" }, solution)
    }

    pub fn write_with_cost(
        &mut self,
        cost: u128,
        is_proved: bool,
        solution: &[OptionId],
    ) -> ControlFlow<()> {
        let start = match self.json {
            true => format!("{{\"cost\":{cost},\"proved\":{is_proved},"),
            false => format!("{cost}\t"),
        };
        self.write_after(&start, solution)
    }

    fn write_after(&mut self, start: &str, solution: &[OptionId]) -> ControlFlow<()> {
        let [open, between, close] =
            if self.json { ["\"options\":[", ",", "]}\n"] } else { ["", " | ", "\n"] };
        let spelled = solution.iter().sorted().map(|option| &*self.options[option.index()]);
        self.text.extend(chain!([start, open], Itertools::intersperse(spelled, between), [close]));
        // Rare solutions should appear as they are found, and frequent ones in large writes.
        let is_old = |then: Instant| then.elapsed() >= Duration::from_millis(100);
        if self.text.len() >= 64 << 10 || self.flushed.is_none_or(is_old) {
            self.written = self.output.write(std::mem::take(&mut self.text).into());
            self.flushed = Some(Instant::now());
        }
        if self.written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    pub fn finish(self) -> Result<(), Error> {
        self.written.and_then(|()| self.output.write(self.text.into()))
    }
}

/// The last line of a search that timed out.
pub(super) fn unknown(json: bool) -> String {
    if json { "{\"verdict\":\"unknown\"}\n" } else { "unknown\n" }.to_owned()
}

pub(super) fn count(Covers { found, is_complete }: &Covers, json: bool) -> String {
    match (is_complete, json) {
        (Ok(true), false) => format!("{found}\n"),
        (Ok(false), false) => format!(">={found}\n"),
        (Ok(exact), true) => format!("{{\"count\":{found},\"exact\":{exact}}}\n"),
        (Err(_), _) if found.bits() == 0 => unknown(json),
        (Err(_), false) => format!("unknown >={found}\n"),
        (Err(_), true) => {
            format!("{{\"verdict\":\"unknown\",\"count\":{found},\"exact\":false}}\n")
        }
    }
}

pub(super) fn estimate(estimate: Estimate, json: bool) -> String {
    let Estimate { solutions, solutions_error, nodes, nodes_error, .. } = estimate;
    if json {
        let fields = serde_json::json!({
            "solutions": solutions, "solutions_error": solutions_error,
            "nodes": nodes, "nodes_error": nodes_error,
        });
        return format!("{fields}\n");
    }
    let figure =
        |value: f64| if value < 1e15 { format!("{value:.0}") } else { format!("{value:.3e}") };
    let line = |what, value, error| {
        format!("{what} {} (standard error {})\n", figure(value), figure(error))
    };
    line("solutions", solutions, solutions_error) + &line("nodes", nodes, nodes_error)
}
