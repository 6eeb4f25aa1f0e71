//! Printable Sudoku puzzles, as SVG and as PDF booklets.
//!
//! An [`Entry`] is a puzzle with what is printed about it, and a [`Booklet`] lays entries out.
//!
//! ```
//! use sudoku_model::{Rules, Shape};
//! use sudoku_render::{Booklet, Entry, Paper};
//!
//! let entry = Entry::new("1... ..2. .3.. ...4".parse()?, Rules::new(Shape::for_side(4)?))?
//!     .with_solution("1243 3421 4312 2134".parse()?)?
//!     .with_caption("easy 1.2");
//! assert!(entry.to_svg().starts_with("<svg"));
//!
//! let booklet = Booklet::new([entry]).with_title("Rainy days").with_paper(Paper::Letter);
//! assert_eq!(booklet.page_count(), 2);
//! assert!(booklet.to_pdf().starts_with(b"%PDF"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Everything is drawn once, on a canvas of five operations that each format implements. No
//! meaning rests on colour alone, so a page means the same on any printer. The same input gives the same bytes.
//!
//! Text is set in DejaVu Sans, which is compiled in under the terms in `LICENSE-DEJAVU`. A PDF
//! embeds the glyphs that it uses. An SVG only names the font, and leaves the viewer to find
//! another for the characters that it lacks.

mod board;
mod booklet;
mod canvas;
mod entry;
mod figure;
mod font;
mod image;
mod marks;
mod note;
mod page;
mod paper;
mod paragraph;
mod pdf;
mod regions;
mod svg;

pub use booklet::{Booklet, PerPageError};
pub use entry::Entry;
pub use marks::Marks;
pub use paper::{Paper, UnknownPaper};
