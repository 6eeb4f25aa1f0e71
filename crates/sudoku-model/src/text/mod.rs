//! Puzzles as text: reading the layouts that people use, and writing lines and grids.
//!
//! A [`Reader`] looks at the start of its input, chooses a [`Layout`], and cuts the input into
//! [`Block`]s of whole records. Blocks are independent, so they can be parsed on any thread. A
//! record that cannot be read is [`Malformed`] and never disturbs its neighbours.
//!
//! ```
//! use sudoku_model::text::{ReadOptions, read_all};
//!
//! let csv = "id,puzzle\n1,1.3..4..2..3..2.\n2,1.3..4..2..3..2\n";
//! let records = read_all(csv.as_bytes(), &ReadOptions::default())?;
//! assert_eq!(records[0].puzzle.as_ref().unwrap().board.side(), 4);
//! assert_eq!(records[1].line, 3);
//! assert_eq!(records[1].puzzle.as_ref().unwrap_err().to_string(), "15 cells, expected 16");
//! # Ok::<(), sudoku_model::text::ReadError>(())
//! ```
//!
//! Input is UTF-8; text that is not valid UTF-8 is taken as Windows-1252. Pass a source through
//! [`decode`] if it may be UTF-16.

mod alphabet;
mod array;
mod attempt;
mod block;
mod cells;
mod columns;
mod content;
mod detect;
mod encoding;
mod error;
mod fields;
mod grid;
mod header;
mod json;
mod line;
mod marks;
mod markup;
mod names;
mod notation;
mod options;
mod own_rules;
mod peek;
mod reader;
mod record;
mod resemble;
mod response;
mod rewrite;
mod role;
mod row;
mod sentence;
mod sukaku;
mod table;
mod typed;
mod value;
mod window;
mod write;
mod xml;

pub use alphabet::{Alphabet, AlphabetError};
pub use block::Block;
pub use columns::Column;
pub use encoding::decode;
pub(crate) use error::Excerpt;
pub use error::{Malformed, ReadError};
pub use fields::{FieldReader, read_one};
pub use notation::{Notation, Unwritable};
pub use options::{Layout, ReadOptions};
pub use peek::peek;
pub use reader::{Reader, read_all};
use record::Reading;
pub use record::{Doubt, Puzzle, Record};
pub use rewrite::WrittenBoard;
pub use role::{ColumnError, Columns, Role};
pub use row::Row;
pub use typed::{TypedReader, TypedRows};

/// The most bytes that one line, table row, JSON record or XML tag may have.
pub const MAX_RECORD_BYTES: usize = 4 << 20;

/// How deeply JSON values and XML elements may nest.
pub const MAX_NESTING: usize = 64;
