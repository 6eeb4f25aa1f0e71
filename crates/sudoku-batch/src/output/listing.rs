//! Generated puzzles in each format.

use itertools::Itertools;
use serde::Serialize;
use sudoku_generate::Puzzle;
use sudoku_logic::Grade;
use sudoku_model::text::Alphabet;
use sudoku_model::{Rules, Shape};

use crate::{Format, Generation};

pub(crate) struct Listing {
    format: Format,
    alphabet: Alphabet,
    shape: Option<Shape>,
    solutions: bool,
    regions: Option<String>,
    grade: Option<Grade>,
}

#[derive(Serialize)]
struct Record<'a> {
    /// The puzzle's number, from 1.
    line: u64,
    puzzle: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    regions: Option<&'a str>,
    verdict: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<String>,
    clues: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    grade: Option<&'static str>,
}

impl Listing {
    pub fn new(generation: &Generation, rules: &Rules, alphabet: Alphabet) -> Self {
        let format = match generation.format {
            Format::GridIfAlone if generation.count == 1 => Format::Grid,
            format => format,
        };
        Self {
            format,
            alphabet,
            shape: rules.shape(),
            solutions: generation.solutions,
            regions: generation.rules.regions.as_ref().map(ToString::to_string),
            grade: generation.options.difficulty,
        }
    }

    /// The first puzzle comes with any header.
    pub fn write(&self, number: u64, puzzle: &Puzzle, out: &mut Vec<u8>) {
        const SOUND: &str = "a flat record always serialises into memory";
        let boards = [&puzzle.board].into_iter().chain(self.solutions.then_some(&puzzle.solution));
        match self.format {
            Format::Line | Format::GridIfAlone => out.extend(
                boards.map(|board| self.alphabet.line(board)).join("\t").bytes().chain([b'\n']),
            ),
            Format::Grid => boards.for_each(|board| {
                out.extend(self.alphabet.grid(board, self.shape).bytes().chain([b'\n']))
            }),
            Format::Jsonl => {
                serde_json::to_writer(&mut *out, &self.record(number, puzzle)).expect(SOUND);
                out.push(b'\n');
            }
            Format::Csv => {
                let mut writer =
                    csv::WriterBuilder::new().has_headers(number == 1).from_writer(out);
                writer.serialize(self.record(number, puzzle)).expect(SOUND);
            }
        }
    }

    fn record(&self, line: u64, puzzle: &Puzzle) -> Record<'_> {
        Record {
            line,
            puzzle: self.alphabet.line(&puzzle.board),
            regions: self.regions.as_deref(),
            verdict: "unique",
            solution: self.solutions.then(|| self.alphabet.line(&puzzle.solution)),
            clues: puzzle.board.filled().count(),
            grade: self.grade.map(Grade::name),
        }
    }
}
