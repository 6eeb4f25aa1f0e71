//! Entries gathered for printing.

use itertools::Itertools;

use crate::figure::Section;
use crate::font::Weight;
use crate::{Entry, Paper, image, page, paragraph, pdf};

/// Puzzles numbered from 1, followed by the answers of those that have solutions.
///
/// Under a puzzle with special rules or unusual symbols, a note says what they are.
#[derive(Clone, Debug)]
pub struct Booklet {
    entries: Vec<Entry>,
    /// It has been through [`paragraph::tidy`], and is empty if there is none.
    title: String,
    paper: Paper,
    per_page: Option<usize>,
}

/// A number of puzzles for each page is out of range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a page holds from 1 to {most} puzzles, not {0}", most = Booklet::MAX_PER_PAGE)]
pub struct PerPageError(usize);

impl Booklet {
    /// The most puzzles that a page can hold.
    pub const MAX_PER_PAGE: usize = 48;

    /// A booklet with no title, on A4. With no entries it has one empty page.
    pub fn new(entries: impl IntoIterator<Item = Entry>) -> Self {
        let entries = entries.into_iter().collect();
        Self { entries, title: String::new(), paper: Paper::default(), per_page: None }
    }

    /// Adds a title, which is plain text whatever it contains. Each run of spaces, line breaks and
    /// control characters becomes one space. A long title shrinks and wraps; it is never cut.
    #[must_use]
    pub fn with_title(self, title: &str) -> Self {
        Self { title: paragraph::tidy(title), ..self }
    }

    /// Sets the size of the PDF's pages.
    #[must_use]
    pub fn with_paper(self, paper: Paper) -> Self {
        Self { paper, ..self }
    }

    /// Puts this many puzzles on each page of the PDF, and at least this many answers.
    ///
    /// Otherwise the largest board on a page decides:
    ///
    /// | Side | Puzzles | Answers |
    /// |---|---|---|
    /// | 4 to 6 | 6 | 12 |
    /// | 7 to 10 | 4 | 12 |
    /// | 11 to 14 | 2 | 6 |
    /// | 15 and 16 | 1 | 6 |
    /// | 17 to 25 | 1 | 2 |
    /// | more | 1 | 1 |
    ///
    /// There a puzzle with pencil marks counts as half as large again, and so does an answer under
    /// constraints. A long note means fewer puzzles, a book's page holds a third as many, and too few puzzles or
    /// answers for one page are enlarged.
    ///
    /// # Errors
    /// The number is 0, or more than [`Self::MAX_PER_PAGE`].
    pub fn with_per_page(self, puzzles: usize) -> Result<Self, PerPageError> {
        match puzzles {
            1..=Self::MAX_PER_PAGE => Ok(Self { per_page: Some(puzzles), ..self }),
            _ => Err(PerPageError(puzzles)),
        }
    }

    /// The number of pages in the PDF.
    pub fn page_count(&self) -> usize {
        page::paginate(&self.sections(), self.per_page, self.paper).len()
    }

    /// The characters of the title and captions that the PDF draws as empty boxes, each once, in
    /// order of appearance. They can still be searched for and copied.
    ///
    /// Latin, Greek, Cyrillic, Hebrew and many symbols are drawn. Chinese, Japanese, Korean, Arabic,
    /// the Indic scripts and most emoji are not.
    pub fn missing_characters(&self) -> Vec<char> {
        let in_captions =
            self.entries.iter().flat_map(|entry| Weight::Regular.missing(&entry.caption));
        Weight::Bold.missing(&self.title).chain(in_captions).unique().collect()
    }

    /// The booklet as a PDF file, with its fonts embedded.
    pub fn to_pdf(&self) -> Vec<u8> {
        pdf::document(
            &self.title,
            self.paper,
            &page::paginate(&self.sections(), self.per_page, self.paper),
        )
    }

    /// The whole booklet as one SVG image, which has no pages. A single puzzle with no title and no
    /// solution is just [its picture](Entry::to_svg).
    pub fn to_svg(&self) -> String {
        match &self.entries[..] {
            [only] if only.solution.is_none() && self.title.is_empty() => only.to_svg(),
            _ => image::of_sections(&self.title, &self.sections()),
        }
    }

    fn sections(&self) -> Vec<Section<'_>> {
        Section::all(&self.title, &self.entries)
    }
}
