//! Puzzles from and to text.

use axum::Json;
use serde::{Deserialize, Serialize};
use sudoku_model::text::{self, Alphabet, Notation, ReadError, ReadOptions, Reader, Record};
use sudoku_model::{Board, OptionNames, Shape, SymbolSet};
use sudoku_solve::Stop;

use super::Reply;
use super::puzzle::{LARGEST_SIDE, PuzzleData, PuzzleRequest, lists};
use crate::failure::Failure;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct Text {
    text: String,
}

#[derive(Serialize)]
pub struct Reading {
    puzzle: PuzzleData,
    /// Whether the text states rules, so that `box` and `diagonals` are not just the usual ones.
    has_rules: bool,
    warnings: Vec<String>,
}

#[derive(Serialize)]
pub struct Writing {
    line: String,
    grid: Option<String>,
    /// Whether the rules are other than the usual ones, so that the two above do not say all.
    has_rules: bool,
    iss: Option<String>,
    fpuzzles: Option<String>,
}

pub fn read(Text { text }: Text, _: &dyn Stop) -> Reply<Reading> {
    let (records, mut warnings) =
        read_any_side(&text).map_err(|cause| Failure::Unreadable(cause.to_string()))?;
    let first = records.first().ok_or(Failure::Unreadable("the text holds no puzzle".into()))?;
    let unreadable = |cause: String| Failure::Unreadable(format!("line {}: {cause}", first.line));
    let puzzle = first.puzzle.as_ref().map_err(|cause| unreadable(cause.to_string()))?;
    let side = puzzle.board.side();
    if side > LARGEST_SIDE {
        return Err(unreadable(format!(
            "the page shows boards up to {LARGEST_SIDE}x{LARGEST_SIDE}; \
             use the command line for this {side}x{side} one"
        )));
    }
    warnings.extend(puzzle.doubt.map(|doubt| doubt.describe(OptionNames::NONE)));
    if records.len() > 1 {
        warnings.push("the text holds more than one puzzle, and this is the first".into());
    }
    Ok(Json(Reading { puzzle: data_of(puzzle), has_rules: puzzle.rules.is_some(), warnings }))
}

pub fn write(PuzzleRequest { puzzle }: PuzzleRequest, _: &dyn Stop) -> Reply<Writing> {
    let (board, alphabet) = (&puzzle.board, puzzle.alphabet);
    // A grid would leave the candidates out, and so be another puzzle.
    let grid = (!board.has_candidates()).then(|| alphabet.grid(board, puzzle.rules.shape()));
    let [iss, fpuzzles] =
        [Notation::Iss, Notation::FPuzzles].map(|it| it.write(board, &puzzle.rules).ok());
    let has_rules = puzzle.stated.unusual(board.side()).is_some();
    Ok(Json(Writing { line: alphabet.line(board), grid, has_rules, iss, fpuzzles }))
}

/// At least two records if there are that many, and the reader's warnings.
type Start = Result<(Vec<Record>, Vec<String>), ReadError>;

/// The reader takes a side that has no boxes only when told to, so those are tried if it fails.
fn read_any_side(text: &str) -> Start {
    let has_puzzle = |start: &Start| {
        start.as_ref().is_ok_and(|(records, _)| records.first().is_some_and(|r| r.puzzle.is_ok()))
    };
    let usual = first_records(text, None);
    if has_puzzle(&usual) {
        return usual;
    }
    let sides = (4..=LARGEST_SIDE).filter(|&side| Shape::for_side(side).is_err());
    sides.map(|side| first_records(text, Some(side))).find(has_puzzle).unwrap_or(usual)
}

fn first_records(text: &str, side: Option<usize>) -> Start {
    let mut options = ReadOptions::default();
    (options.side, options.names) = (side, OptionNames::NONE);
    let mut reader = Reader::new(text.as_bytes(), &options)?;
    let mut records = Vec::new();
    while records.len() < 2
        && let Some(block) = reader.next_block()?
    {
        records.extend(block.records());
    }
    Ok((records, reader.warnings().to_vec()))
}

fn data_of(puzzle: &text::Puzzle) -> PuzzleData {
    let side = puzzle.board.side();
    PuzzleData {
        symbols: Some(symbols(puzzle.alphabet, side)),
        candidates: puzzle.board.has_candidates().then(|| candidates(&puzzle.board)),
        ..PuzzleData::new(&puzzle.board, puzzle.rules.as_deref().cloned().unwrap_or_default())
    }
}

/// One character for each symbol, so that each has a key: the numbers from 10 become letters.
fn symbols(alphabet: Alphabet, side: usize) -> String {
    let character = |spelling: String| match spelling.parse() {
        Ok(number) => char::from_digit(number, 36),
        Err(_) => spelling.chars().next(),
    };
    let spellings = SymbolSet::all(side).iter().map(|symbol| alphabet.spell(symbol));
    spellings.filter_map(character).collect::<String>().to_uppercase()
}

/// A filled cell is left unrestricted, so that its clue can be changed.
fn candidates(board: &Board) -> Vec<Vec<u8>> {
    let all = SymbolSet::all(board.side());
    lists(board.candidates().map(|set| if set.len() == 1 { all } else { set }))
}
