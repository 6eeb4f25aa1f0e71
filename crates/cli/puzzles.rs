//! The commands that explain, rate, minimise and print puzzles.

use std::io::{self, IsTerminal};

use anyhow::{bail, ensure};
use clap::{Args, Subcommand};
use sudoku_batch::Task;
use sudoku_batch::dataset::{ExplainOptions, Medium, RenderOptions};
use sudoku_render::Paper;

use crate::options::{InputOutput, Options, boards_format, one_of};
use crate::report::Report;

#[derive(Debug, Subcommand)]
pub enum PuzzleCommand {
    /// Remove clues until none can go, keeping the solution
    #[command(mut_arg("format", boards_format))]
    Minimize {
        /// List the clues that could each be removed, and remove none
        #[arg(long)]
        check: bool,
        #[command(flatten)]
        options: Options,
    },
    /// Solve each puzzle step by step, as a person would
    Explain {
        /// Give only the first step
        #[arg(long)]
        hint: bool,
        /// Show the board after each step
        #[arg(long)]
        boards: bool,
        /// Go on through nested chains, where there would be a case split
        #[arg(long)]
        nested: bool,
        #[command(flatten)]
        options: Options,
    },
    /// Rate each puzzle on the Sudoku Explainer scale
    Rate {
        /// Go on through nested chains, up to about 11.9, and give EP and ED too
        #[arg(long)]
        nested: bool,
        #[command(flatten)]
        options: Options,
    },
    /// Draw the puzzles as a PDF booklet or an SVG image
    Render(RenderArgs),
}

#[derive(Debug, Args)]
pub struct RenderArgs {
    /// Add the answers after the puzzles
    #[arg(long)]
    solutions: bool,
    /// The text at the top
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    /// How many puzzles a page has [default: as many as stay legible]
    #[arg(long, value_name = "N")]
    per_page: Option<usize>,
    /// The size of the pages
    #[arg(long, value_name = "SIZE", default_value_t, value_parser = one_of(Paper::ALL, Paper::name), ignore_case = true)]
    paper: Paper,
    #[command(flatten)]
    files: InputOutput,
    /// The kind of file [default: by FILE's ending, or svg for standard output]
    #[arg(long, value_parser = ["pdf", "svg"], help_heading = "Output")]
    format: Option<String>,
}

impl PuzzleCommand {
    /// Runs the command, and says whether it had findings.
    pub fn run(&self, mut report: Report) -> anyhow::Result<bool> {
        let summary = match self {
            Self::Minimize { check: true, options } => {
                options.run(&mut report, |dataset| dataset.redundant())
            }
            Self::Minimize { check: false, options } => {
                let batch = options.batch(Task::Validate, true);
                options.files.run(&batch, &mut report, |dataset| dataset.minimize())
            }
            Self::Explain { hint, boards, nested, options } => {
                let mut explain = ExplainOptions::default();
                (explain.hint, explain.boards, explain.nested) = (*hint, *boards, *nested);
                options.run(&mut report, |dataset| dataset.explain(&explain))
            }
            Self::Rate { nested: false, options } => {
                options.run(&mut report, |dataset| dataset.rate())
            }
            Self::Rate { nested: true, options } => {
                options.run(&mut report, |dataset| dataset.rate_nested())
            }
            Self::Render(args) => {
                let (render, batch) = (args.options()?, args.files.batch(Task::Validate));
                args.files.run(&batch, &mut report, |dataset| dataset.render(&render))
            }
        }?;
        report.finish(&summary);
        Ok(summary.has_findings())
    }
}

impl RenderArgs {
    fn options(&self) -> anyhow::Result<RenderOptions> {
        let path = self.files.output.path();
        let ending = path.map_or(Some("svg"), |path| path.extension()?.to_str());
        let mut options = RenderOptions::default();
        options.medium = match self.format.as_deref().or(ending).unwrap_or_default() {
            kind if kind.eq_ignore_ascii_case("pdf") => Medium::Pdf,
            kind if kind.eq_ignore_ascii_case("svg") => Medium::Svg,
            _ => bail!("the output's name must end in .pdf or .svg, or --format must say which"),
        };
        let is_watched = path.is_none() && io::stdout().is_terminal();
        ensure!(!is_watched, "a picture is no use on a terminal; give -o FILE.pdf or -o FILE.svg");
        (options.solutions, options.title) =
            (self.solutions, self.title.clone().unwrap_or_default());
        (options.paper, options.per_page) = (self.paper, self.per_page);
        Ok(options)
    }
}
