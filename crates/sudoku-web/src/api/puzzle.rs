//! A puzzle as the routes take and give it. Cells are numbered from 0 in reading order, and symbols
//! from 1.

use std::fmt::Display;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, de};
use sudoku_model::text::Alphabet;
use sudoku_model::{Board, Cell, Regions, Rules, Shape, Symbol, SymbolSet};
use sudoku_solve::{Budget, Goal, Solver, Strategy, Verdict};

use crate::failure::Failure;

/// Larger boards do not fit on a screen.
pub const LARGEST_SIDE: usize = 16;

/// A puzzle in JSON, not yet checked.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct Form {
    #[serde(rename = "box")]
    pub shape: [u8; 2],
    #[serde(default)]
    pub diagonals: bool,
    pub cells: Vec<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub symbols: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub candidates: Option<Vec<Vec<u8>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub regions: Option<Vec<u8>>,
}

/// A puzzle whose parts agree with each other.
#[derive(Deserialize)]
#[serde(try_from = "Form")]
pub struct Puzzle {
    pub board: Board,
    pub rules: Rules,
    pub alphabet: Alphabet,
}

/// The fields of a route that takes nothing but a puzzle.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct JustPuzzle {
    pub puzzle: Puzzle,
}

/// A symbol in a cell.
pub type Placement = (usize, u8);

impl Form {
    pub fn plain(shape: Shape, board: &Board) -> Self {
        Self {
            shape: [shape.rows() as u8, shape.columns() as u8],
            diagonals: false,
            cells: board.values().to_vec(),
            symbols: None,
            candidates: None,
            regions: None,
        }
    }

    fn board(&self, side: usize) -> Result<Board, Failure> {
        check_length("cells", self.cells.len(), side * side)?;
        let board = Board::from_values(&self.cells).map_err(|e| Failure::field("cells", e))?;
        let Some(candidates) = &self.candidates else { return Ok(board) };
        check_length("candidates", candidates.len(), side * side)?;
        let narrow = |(stated, values): (SymbolSet, &Vec<u8>)| {
            let symbol = |&value| Symbol::new(value).filter(|symbol| symbol.index() < side);
            Some(stated & values.iter().map(symbol).collect::<Option<SymbolSet>>()?)
        };
        let sets: Option<Vec<_>> = board.candidates().zip(candidates).map(narrow).collect();
        sets.and_then(|sets| Board::from_candidates(&sets).ok())
            .ok_or_else(|| Failure::field("candidates", format!("expected symbols 1 to {side}")))
    }

    fn rules(&self, shape: Shape) -> Result<Rules, Failure> {
        let Some(labels) = &self.regions else { return Ok(Rules::new(shape)) };
        check_length("regions", labels.len(), shape.side().pow(2))?;
        Regions::from_labels(&labels.iter().map(Some).collect::<Vec<_>>())
            .and_then(|regions| Rules::jigsaw(&regions))
            .map_err(|cause| Failure::field("regions", cause))
    }

    fn alphabet(&self, side: usize) -> Result<Alphabet, Failure> {
        let Some(symbols) = &self.symbols else { return Ok(Alphabet::STANDARD) };
        if !symbols.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            return Err(Failure::field("symbols", "expected digits and letters"));
        }
        check_length("symbols", symbols.len(), side)?;
        symbols.parse().map_err(|cause| Failure::field("symbols", cause))
    }
}

impl TryFrom<Form> for Puzzle {
    type Error = Failure;

    fn try_from(form: Form) -> Result<Self, Failure> {
        let shape = shape(form.shape)?;
        Ok(Self {
            board: form.board(shape.side())?,
            rules: with_diagonals(form.rules(shape)?, form.diagonals),
            alphabet: form.alphabet(shape.side())?,
        })
    }
}

impl Puzzle {
    pub fn solver(&self) -> Solver {
        Solver::new(&self.rules, Strategy::Auto)
    }

    pub fn verdict(&self, budget: Budget<'_>) -> Result<Verdict, Failure> {
        match self.solver().solve_all(&[&self.board], Goal::Prove, budget)?.swap_remove(0) {
            Verdict::Unknown(interrupted) => Err(interrupted.into()),
            verdict => Ok(verdict),
        }
    }

    pub fn only_solution(&self, budget: Budget<'_>) -> Result<Board, Failure> {
        match self.verdict(budget)? {
            Verdict::Unique(solution) => Ok(solution),
            Verdict::Multiple(..) => Err(Failure::NotUnique("several")),
            _ => Err(Failure::NotUnique("none")),
        }
    }

    /// Why a search that needs exactly one solution gave no answer.
    pub fn refusal(&self, budget: Budget<'_>) -> Failure {
        self.only_solution(budget).err().unwrap_or(Failure::TimedOut)
    }

    pub fn numbers(&self, cells: &[Cell]) -> Vec<usize> {
        cells.iter().map(|cell| cell.index(self.board.side())).collect()
    }

    pub fn placement(&self, (cell, symbol): (Cell, Symbol)) -> Placement {
        (cell.index(self.board.side()), symbol.value())
    }
}

pub fn shape([rows, columns]: [u8; 2]) -> Result<Shape, Failure> {
    let shape = Shape::new(rows.into(), columns.into()).ok();
    shape.filter(|shape| shape.side() <= LARGEST_SIDE).ok_or_else(|| {
        let cause = format!("{rows}x{columns} does not make a side from 4 to {LARGEST_SIDE}");
        Failure::field("box", cause)
    })
}

pub fn with_diagonals(rules: Rules, diagonals: bool) -> Rules {
    if diagonals { rules.with_diagonals() } else { rules }
}

pub fn lists(sets: impl IntoIterator<Item = SymbolSet>) -> Vec<Vec<u8>> {
    sets.into_iter().map(|set| set.iter().map(Symbol::value).collect()).collect()
}

/// Deserialises an optional field from the name that the command line uses for it.
pub fn by_name<'de, D, T>(deserializer: D) -> Result<Option<T>, D::Error>
where
    D: Deserializer<'de>,
    T: FromStr<Err: Display>,
{
    let name = Option::<String>::deserialize(deserializer)?;
    name.map(|name| name.parse().map_err(de::Error::custom)).transpose()
}

fn check_length(field: &str, found: usize, expected: usize) -> Result<(), Failure> {
    match found == expected {
        true => Ok(()),
        false => Err(Failure::field(field, format!("{found} items, expected {expected}"))),
    }
}
