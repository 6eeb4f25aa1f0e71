//! What goes to standard error: the progress bar, warnings and the closing summary.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use itertools::Itertools;
use sudoku_batch::{Input, Progress, Summary};

/// The bar's length, in steps of the input.
const STEPS: u64 = 10_000;
const TICK: Duration = Duration::from_millis(100);

#[derive(Clone)]
pub struct Report {
    quiet: bool,
    /// Hidden unless standard error is a terminal.
    bar: ProgressBar,
    started: Instant,
    warnings_shown: usize,
    resumed: u64,
}

impl Report {
    pub fn new(quiet: bool) -> Self {
        let bar = ProgressBar::hidden().with_style(style("{spinner} {elapsed} {msg}"));
        let bar = bar.with_finish(ProgressFinish::AndClear);
        Self { quiet, bar, started: Instant::now(), warnings_shown: 0, resumed: 0 }
    }

    /// Shows the bar, unless someone is about to type on the same terminal.
    pub fn start(&self, inputs: &[Input]) {
        if inputs.contains(&Input::stdin()) && io::stdin().is_terminal() {
            self.say("Type or paste the input, then press Ctrl-D on an empty line.");
        } else if !self.quiet && io::stderr().is_terminal() {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
            self.bar.enable_steady_tick(TICK);
        }
    }

    /// Moves the bar along with a search, from a thread that ends when the bar does.
    pub fn follow(&self, progress: Arc<dlx::Progress>) {
        if self.bar.is_hidden() {
            return;
        }
        let bar = self.bar.downgrade();
        std::thread::spawn(move || {
            while let Some(bar) = bar.upgrade() {
                if progress.fraction() > 0.0 {
                    advance(&bar, "of the search, about {eta} left", progress.fraction());
                }
                drop(bar);
                std::thread::sleep(TICK);
            }
        });
    }

    /// Shows what comes next in a job that knows how far it has come.
    pub fn step(&self, what: &str, fraction: f64) {
        advance(&self.bar, "{wide_msg}", fraction);
        self.bar.set_message(what.to_owned());
    }

    pub fn finish_with(&self, warnings: &[String]) {
        const SHOWN: usize = 10;
        self.bar.finish_and_clear();
        warnings.iter().take(SHOWN).for_each(|warning| self.say(&format!("warning: {warning}")));
        if let more @ 1.. = warnings.len().saturating_sub(SHOWN) {
            self.say(&format!("and {more} more warnings"));
        }
    }

    pub fn seconds(&self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }

    /// Standard output, which may share the terminal with the bar.
    pub fn beside(&self, out: io::Stdout) -> impl Write + Send + use<> {
        Beside {
            bar: if out.is_terminal() { self.bar.clone() } else { ProgressBar::hidden() },
            out,
        }
    }

    /// Shows the warnings that have not been shown yet.
    pub fn warn_of_the_rest(&mut self, summary: &Summary) {
        for warning in summary.warnings().skip(self.warnings_shown) {
            self.say(&format!("warning: {warning}"));
            self.warnings_shown += 1;
        }
    }

    pub fn update(&mut self, progress: Progress<'_>) {
        self.resumed = progress.resumed;
        self.warn_of_the_rest(progress.summary);
        if self.bar.is_hidden() {
            return;
        }
        progress.fraction.iter().for_each(|&done| advance(&self.bar, "{msg}, {eta} left", done));
        let total = progress.summary.total();
        self.bar.set_message(format!("{}, {}", puzzles(total), self.rate(total - self.resumed)));
    }

    pub fn finish(&self, summary: &Summary) {
        self.bar.finish_and_clear();
        let (total, timing) = (summary.total(), self.timing(summary.total() - self.resumed));
        let tallies = summary.outcomes().map(|(outcome, n)| format!("{n} {}", outcome.name()));
        self.say(&format!("{}: {} {timing}", puzzles(total), tallies.format(", ")));
        self.say_resumed(self.resumed);
        summary.notes().for_each(|note| self.say(note));
        for shape in summary.assumed_shapes() {
            let boards = format!("{0}x{0} boards", shape.side());
            self.say(&format!("assumed {shape} boxes for {boards}; --box sets another shape"));
        }
    }

    pub fn say_resumed(&self, earlier: u64) {
        if earlier > 0 {
            self.say(&format!("resumed after {}", puzzles(earlier)));
        }
    }

    /// The time so far, and the rate if this many puzzles were done in it.
    pub fn timing(&self, done: u64) -> String {
        format!("({:.3} s, {})", self.seconds(), self.rate(done))
    }

    fn rate(&self, done: u64) -> String {
        match done as f64 / self.seconds() {
            slow @ ..10.0 => format!("{slow:.2}/s"),
            rate => format!("{}/s", HumanCount(rate as u64)),
        }
    }

    /// A closed standard error is no reason to stop.
    pub fn say(&self, line: &str) {
        if !self.quiet {
            let _ = self.bar.suspend(|| writeln!(io::stderr(), "{line}"));
        }
    }
}

/// Moves the bar. The first move turns the spinner into a bar with this `label`.
fn advance(bar: &ProgressBar, label: &str, fraction: f64) {
    if bar.length().is_none() {
        bar.set_style(style(&format!("{{bar:30.cyan/blue}} {{percent:>3}}% {label}")));
        bar.set_length(STEPS);
    }
    bar.set_position((fraction * STEPS as f64) as u64);
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the template is well formed")
}

pub fn puzzles(count: u64) -> String {
    format!("{count} puzzle{}", if count == 1 { "" } else { "s" })
}

/// A writer that takes the bar off the screen while it writes.
struct Beside<W> {
    bar: ProgressBar,
    out: W,
}

impl<W: Write + IsTerminal> Write for Beside<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_vectored(&[io::IoSlice::new(bytes)])
    }

    fn write_vectored(&mut self, pieces: &[io::IoSlice<'_>]) -> io::Result<usize> {
        let start = pieces.first().map_or(&[][..], |piece| piece);
        let is_table =
            [&b"PAR1"[..], b"ARROW1", b"\xff\xff\xff\xff"].iter().any(|it| start.starts_with(it));
        if is_table && self.out.is_terminal() {
            return Err(io::Error::other(
                "a terminal cannot show Parquet or Arrow; give -o FILE or --format csv",
            ));
        }
        self.bar.suspend(|| self.out.write_vectored(pieces))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
