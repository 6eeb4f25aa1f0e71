//! All the puzzles as one printable booklet.

use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;
use sudoku_logic::{Explainer, Grade};
use sudoku_model::Rules;
use sudoku_render::{Booklet, Entry, Paper};
use sudoku_solve::Goal;

use super::Dataset;
use super::desk::Desk;
use super::drive::{Job, drive};
use super::rulebook::Law;
use crate::finding::Finding;
use crate::judge::fitting;
use crate::{Batch, Error, Format, Outcome, Summary, Task};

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
        self.open(&[], |batch, sink, progress| {
            let (batch, mut entries) = (Batch { format: Format::Line, ..batch.clone() }, Vec::new());
            let (job, keep) = (Render(options), |_: &_, more, _: &mut _| entries.extend::<Vec<Entry>>(more));
            let mut summary = drive(&job, &batch, Summary::default(), sink, progress, keep)?;
            if entries.is_empty() {
                return Err(Error::NoPuzzle(batch.input_names()));
            }
            let booklet = bind(entries)?;
            match options.medium {
                Medium::Pdf => sink.write(&booklet.to_pdf())?,
                Medium::Svg => sink.write(booklet.to_svg().as_bytes())?,
            }
            let missing = booklet.missing_characters();
            if options.medium == Medium::Pdf && !missing.is_empty() {
                let missing = missing.iter().take(10).map(|c| c.escape_debug()).join(" ");
                let text = format!("the PDF's font cannot draw all of the title ({missing}); an SVG uses the reader's fonts");
                summary.0.warn("font", || text);
                progress(crate::Progress { summary: &summary, resumed: 0, fraction: None });
            }
            Ok(summary)
        })
    }
}

struct Render<'a>(&'a RenderOptions);

impl Job for Render<'_> {
    type Notes = Vec<Entry>;
    const FIELDS: &'static [&'static str] = &[];
    const TASK: Task = Task::Solve(Goal::Prove);

    fn work(&self, desk: &mut Desk<'_>) -> Vec<Entry> {
        let findings = desk.judge(desk.piece.records());
        desk.tally(&findings);
        let mut kept = None::<(Rc<Law>, Arc<Rules>, Explainer)>;
        let entry = |(index, finding): (usize, &Finding)| {
            let (puzzle, law) = desk.puzzle(index)?;
            kept.take_if(|(known, ..)| !Rc::ptr_eq(known, &law));
            let (_, rules, explainer) = kept.get_or_insert_with(|| {
                (Rc::clone(&law), Arc::new(law.rules.clone()), Explainer::new(&law.rules))
            });
            let entry = fitting(Entry::new(puzzle.board.clone(), Arc::clone(rules)))
                .with_alphabet(puzzle.alphabet);
            let [Some(solution), None] = finding.solutions() else {
                let (place, caption) = (desk.place(index), caption(finding.outcome()));
                desk.page.tally.warn(caption, || {
                    format!("{place}: {caption}; it is drawn with no grade or answer")
                });
                return Some(entry.with_caption(caption));
            };
            let grade = desk
                .within_timeout(|budget| explainer.grade(&puzzle.board, Grade::Diabolical, budget));
            let grade = grade.ok().flatten().filter(|_| !puzzle.board.is_full());
            let entry = entry.with_caption(grade.map_or("", Grade::name));
            Some(if self.0.solutions {
                fitting(entry.with_solution(solution.clone()))
            } else {
                entry
            })
        };
        findings.iter().enumerate().filter_map(entry).collect()
    }
}

fn caption(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Multiple => "several solutions",
        Outcome::Unsolvable => "no solution",
        Outcome::Invalid => "clues clash",
        _ => "not proved unique",
    }
}
