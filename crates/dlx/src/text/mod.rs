//! Knuth's text format, as his programs DLX1, DLX2, DLX3 and DLX5 read it.
//!
//! The first line names the primary items, then `|` and the secondary ones. Each later line is an
//! option. `u:v|name` or `v|name` gives a primary item a multiplicity, and `name:colour` gives a
//! secondary item a colour. `|n` adds n to an option's cost. A line that is blank or begins with `|`
//! is a comment. A text that is not in this format may be a matrix of 0s and 1s.
//!
//! ```
//! use dlx::{Budget, Solver, text};
//!
//! let document = text::read("a 1:2|b | x\na x:red\nb x:red\nb x:blue\n".as_bytes())?;
//! let mut solver = Solver::new(document.model.problem());
//! let mut printed = Vec::new();
//! for solution in solver.search(Budget::UNLIMITED) {
//!     for option in solution? {
//!         text::write_option(&document.model, option, &mut printed)?;
//!     }
//! }
//! assert_eq!(printed, b"a x:red\nb x:red\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod lines;
mod matrix;
mod names;
mod read;
mod write;

pub use self::error::{Fault, ReadError, Warning, WriteError};
pub use self::read::{Document, read};
pub use self::write::{write, write_option};

/// The most bytes in a line.
pub const MAX_LINE: usize = 1 << 26;

/// The most bytes in the name of an item or a colour.
pub const MAX_NAME: usize = 255;

/// The most items, and the most different colours.
pub const MAX_NAMES: usize = 1 << 21;

/// The limit on items, options and the options' lengths, all added together.
pub const MAX_SIZE: usize = 1 << 26;

/// Whether `name` can stand for a colour: whether it would be read back as one word, and is safe
/// to print.
fn is_word(name: &str) -> bool {
    (1..=MAX_NAME).contains(&name.len()) && !name.contains(|c: char| c == ' ' || c.is_control())
}

/// As much of a word as a message should quote.
fn excerpt(word: impl AsRef<[u8]>) -> String {
    let word = word.as_ref();
    let text = String::from_utf8_lossy(&word[..word.len().min(MAX_NAME)]);
    if word.len() <= MAX_NAME {
        text.into()
    } else {
        text.chars().take(40).chain("...".chars()).collect()
    }
}
