//! Telling an argument that is a puzzle or a layout from one that names a file.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use sudoku_batch::Input;
use sudoku_model::text::{ReadOptions, read_all};
use sudoku_model::{Regions, RegionsError};

/// The length of the shortest puzzle, less a little for one that is mistyped.
const SHORTEST: usize = 12;

pub fn from_arguments(arguments: &[OsString], options: &ReadOptions) -> Vec<Input> {
    let input = |argument: &OsString| match argument.to_str() {
        Some(text) if !Path::new(text).exists() && is_puzzle(text, options) => {
            Input::text("<argument>", text)
        }
        _ => file(argument),
    };
    if arguments.is_empty() { vec![Input::stdin()] } else { arguments.iter().map(input).collect() }
}

/// A file, or standard input for `-`.
pub fn file(name: &OsStr) -> Input {
    if name == "-" { Input::stdin() } else { Input::file(name) }
}

/// Whether a text is a puzzle, sound or not, rather than the name of a file that is missing.
fn is_puzzle(text: &str, options: &ReadOptions) -> bool {
    let is_word = |part: &str| part.len() >= 2 && part.chars().all(char::is_alphabetic);
    let has_extension = text.rsplit_once('.').is_some_and(|(_, ending)| is_word(ending));
    let mut plain = ReadOptions::default();
    (plain.alphabet, plain.blanks) = (options.alphabet, options.blanks.clone());
    let records = read_all(text.as_bytes(), &plain).unwrap_or_default();
    let is_damaged_puzzle = !records.is_empty() && text.len() >= SHORTEST && !has_extension;
    is_damaged_puzzle || records.iter().any(|record| record.puzzle.is_ok())
}

/// Regions, and the file that they were read from if the argument did not spell them out.
#[derive(Clone, Debug)]
pub struct LayoutArgument {
    pub regions: Regions,
    pub file: Option<PathBuf>,
}

pub fn layout(argument: &str) -> anyhow::Result<LayoutArgument> {
    let file = Some(PathBuf::from(argument)).filter(|path| path.is_file());
    let regions = match &file {
        Some(path) => Input::file(path).read_to_string()?.parse()?,
        None => argument.parse().map_err(|error| match error {
            RegionsError::CellCount(_) => {
                anyhow::anyhow!("there is no such file, and as a layout {error}")
            }
            _ => error.into(),
        })?,
    };
    Ok(LayoutArgument { regions, file })
}

/// A puzzle whose blanks are dashes would be taken for a flag; with dots it is the same puzzle.
pub fn shield_dashes(argument: OsString) -> OsString {
    let is_cells = |text: &str| text.bytes().all(|byte| byte == b'-' || byte.is_ascii_digit());
    match argument.to_str() {
        Some(text) if text.len() >= SHORTEST && text.starts_with('-') && is_cells(text) => {
            text.replace('-', ".").into()
        }
        _ => argument,
    }
}
