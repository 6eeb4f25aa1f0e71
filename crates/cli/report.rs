//! What goes to standard error: the progress bar, warnings and the closing summary.

use std::cell::Cell;
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressStyle};
use itertools::Itertools;
use sudoku_batch::{Batch, Input, Progress, Summary};

/// The bar's length, in steps of the input.
const STEPS: u64 = 10_000;

pub struct Report {
    quiet: bool,
    /// Hidden unless standard error is a terminal.
    bar: ProgressBar,
    started: Instant,
    warnings_shown: Cell<usize>,
    resumed: Cell<u64>,
}

impl Report {
    pub fn start(batch: &Batch, quiet: bool) -> Self {
        let is_typed = batch.inputs.contains(&Input::stdin()) && io::stdin().is_terminal();
        let shows_bar = !quiet && !is_typed && io::stderr().is_terminal();
        let bar = if shows_bar { ProgressBar::no_length() } else { ProgressBar::hidden() };
        let bar = bar
            .with_style(style("{spinner} {elapsed} {msg}"))
            .with_finish(ProgressFinish::AndClear);
        if shows_bar {
            bar.enable_steady_tick(Duration::from_millis(100));
        }
        let report = Self {
            quiet,
            bar,
            started: Instant::now(),
            warnings_shown: Cell::new(0),
            resumed: Cell::new(0),
        };
        if is_typed {
            report.say("Type or paste puzzles, then press Ctrl-D on an empty line.");
        }
        report
    }

    /// Standard output, which may share the terminal with the bar.
    pub fn beside(&self, out: impl Write + IsTerminal) -> impl Write {
        Beside { bar: out.is_terminal().then(|| self.bar.clone()), out }
    }

    pub fn update(&self, progress: Progress<'_>) {
        self.resumed.set(progress.resumed);
        for warning in progress.summary.warnings().skip(self.warnings_shown.get()) {
            self.say(&format!("warning: {warning}"));
            self.warnings_shown.update(|shown| shown + 1);
        }
        if self.bar.is_hidden() {
            return;
        }
        if let Some(fraction) = progress.fraction {
            if self.bar.length().is_none() {
                self.bar.set_style(style("{bar:30.cyan/blue} {percent:>3}% {msg}, {eta} left"));
                self.bar.set_length(STEPS);
            }
            self.bar.set_position((fraction * STEPS as f64) as u64);
        }
        let total = progress.summary.total();
        self.bar.set_message(format!("{}, {}", puzzles(total), self.rate(total)));
    }

    pub fn finish(&self, summary: &Summary) {
        self.bar.finish_and_clear();
        let (total, seconds) = (summary.total(), self.started.elapsed().as_secs_f64());
        let tallies =
            summary.outcomes().map(|(outcome, count)| format!("{count} {}", outcome.name()));
        let tallies = tallies.format(", ");
        self.say(&format!("{}: {tallies} ({seconds:.3} s, {})", puzzles(total), self.rate(total)));
        if let resumed @ 1.. = self.resumed.get() {
            self.say(&format!("resumed after {}", puzzles(resumed)));
        }
        for shape in summary.assumed_shapes() {
            let side = shape.side();
            self.say(&format!(
                "assumed {shape} boxes for {side}x{side} boards; --box sets another shape"
            ));
        }
    }

    fn rate(&self, total: u64) -> String {
        match (total - self.resumed.get()) as f64 / self.started.elapsed().as_secs_f64() {
            slow @ ..10.0 => format!("{slow:.2}/s"),
            rate => format!("{}/s", HumanCount(rate as u64)),
        }
    }

    /// A closed standard error is no reason to stop.
    fn say(&self, line: &str) {
        if !self.quiet {
            let _ = self.bar.suspend(|| writeln!(io::stderr(), "{line}"));
        }
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the template is well formed")
}

fn puzzles(count: u64) -> String {
    format!("{count} puzzle{}", if count == 1 { "" } else { "s" })
}

/// A writer that takes the bar off the screen while it writes.
struct Beside<W> {
    bar: Option<ProgressBar>,
    out: W,
}

impl<W: Write> Write for Beside<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &self.bar {
            Some(bar) => bar.suspend(|| self.out.write_all(bytes).map(|()| bytes.len())),
            None => self.out.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
