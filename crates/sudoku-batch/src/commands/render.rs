//! All the puzzles as one printable booklet.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use itertools::Itertools;
use sudoku_render::{Booklet, Paper};
use sudoku_tasks::Render;

use crate::dataset::Dataset;
use crate::output::Plan;
use crate::runner::{Chunk, Command};
use crate::{Batch, Error, Format, Progress, Summary};

/// The kind of file to draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Medium {
    /// A booklet of pages.
    #[default]
    Pdf,
    /// One image.
    Svg,
}

/// How to print puzzles.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RenderOptions {
    /// The kind of file.
    pub medium: Medium,
    /// Whether the answers follow the puzzles.
    pub solutions: bool,
    /// The text at the top; none if it is empty.
    pub title: String,
    /// The size of a PDF's pages.
    pub paper: Paper,
    /// How many puzzles a page has; by default as many as stay legible.
    pub per_page: Option<usize>,
}

impl Dataset<'_> {
    /// Draws every puzzle that can be read, with its grade. One that is not proper has its verdict
    /// instead, and no answer. All the puzzles are held in memory.
    ///
    /// # Errors
    /// As for [`Batch::run`](crate::Batch::run); also if no puzzle can be read, or the number on a
    /// page is out of range.
    pub fn render(self, options: &RenderOptions) -> Result<Summary, Error> {
        let bind = |entries| {
            let booklet =
                Booklet::new(entries).with_title(&options.title).with_paper(options.paper);
            options.per_page.into_iter().try_fold(booklet, Booklet::with_per_page)
        };
        bind(Vec::new())?;
        let (batch, mut progress) =
            (Batch { format: Format::Line, ..self.batch.clone() }, self.progress);
        let plan = Plan { protected: batch.protected(), ..Plan::default() };
        self.destination.open(&plan, |output| {
            let task = Render { solutions: options.solutions };
            // Each chunk's entries, by the number of its first row.
            let chunks = Mutex::new(BTreeMap::new());
            let chunks = || chunks.lock().unwrap_or_else(PoisonError::into_inner);
            let keep = |chunk: &mut Chunk<'_, '_, Render>| {
                let entries = chunk.answers().into_iter().filter_map(|answer| answer.output);
                chunks().insert(chunk.row(0).number, entries.collect_vec());
                Ok(())
            };
            let dataset = Dataset::new(&batch, std::io::sink()).with_progress(&mut progress);
            let command = Command { is_numbered: true, ..Command::new("render", task) };
            let mut summary = dataset.run_with(&command, keep, |(), _| {})?;
            let entries = std::mem::take(&mut *chunks()).into_values().concat();
            if entries.is_empty() {
                return Err(Error::NoPuzzle(batch.input_names()));
            }
            let booklet = bind(entries)?;
            output.write(match options.medium {
                Medium::Pdf => booklet.to_pdf(),
                Medium::Svg => booklet.to_svg().into_bytes(),
            })?;
            let missing = booklet.missing_characters();
            if options.medium == Medium::Pdf && !missing.is_empty() {
                let missing = missing.iter().take(10).map(|c| c.escape_debug()).join(" ");
                let advice = "an SVG uses the reader's fonts";
                summary.0.warn("font", || {
                    format!("the PDF's font cannot draw all of the title ({missing}); {advice}")
                });
                progress(Progress { summary: &summary, resumed: 0, fraction: None });
            }
            Ok(summary)
        })
    }
}
