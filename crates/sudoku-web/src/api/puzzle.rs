//! A puzzle as the routes take and give it. Cells are numbered from 0 in reading order, and symbols
//! from 1.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, de};
use sudoku_model::text::{self, Alphabet};
use sudoku_model::{Board, Cell, Diagonal, Regions, RuleOptions, Rules, Shape, Symbol, SymbolSet};
use sudoku_solve::Stop;
use sudoku_tasks::{Answer, Outcome, Row, Settings, Task, Workers};

use crate::failure::Failure;

/// Larger boards do not fit on a screen.
pub const LARGEST_SIDE: usize = 16;

/// A puzzle in JSON, not yet checked.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct PuzzleData {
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
    /// Rules as a record has them, which are added to those above.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules: Option<RuleOptions>,
}

/// A puzzle whose parts agree with each other.
#[derive(Deserialize)]
#[serde(try_from = "PuzzleData")]
pub struct Puzzle {
    pub board: Board,
    pub rules: Rules,
    pub alphabet: Alphabet,
    pub stated: RuleOptions,
    /// The clues that their cells' candidates lack, which the board has as cells with none.
    pub barred_clues: Vec<Placement>,
}

/// The fields of a route that takes nothing but a puzzle.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct PuzzleRequest {
    pub puzzle: Puzzle,
}

/// A symbol in a cell.
pub type Placement = (usize, u8);

impl PuzzleData {
    /// A board under its rules, of which only those that have no field of their own are in `rules`.
    pub fn new(board: &Board, mut rules: RuleOptions) -> Self {
        let shape = rules.boxes(board.side()).expect("a board's side is in range");
        let diagonals = rules.diagonals.len() == 2;
        rules.diagonals.retain(|_| !diagonals);
        let regions = rules.regions.take().as_ref().map(labels);
        rules.shape = None;
        Self {
            shape: [shape.rows() as u8, shape.columns() as u8],
            diagonals,
            cells: board.values().to_vec(),
            symbols: None,
            candidates: None,
            regions,
            rules: Some(rules).filter(|rules| *rules != RuleOptions::default()),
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

    fn jigsaw(&self, side: usize) -> Result<Option<Regions>, Failure> {
        let Some(labels) = &self.regions else { return Ok(None) };
        check_length("regions", labels.len(), side * side)?;
        let regions = Regions::from_labels(&labels.iter().map(Some).collect::<Vec<_>>());
        regions.map(Some).map_err(|cause| Failure::field("regions", cause))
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

impl TryFrom<PuzzleData> for Puzzle {
    type Error = Failure;

    fn try_from(data: PuzzleData) -> Result<Self, Failure> {
        let shape = shape(data.shape)?;
        let (board, regions) = (data.board(shape.side())?, data.jigsaw(shape.side())?);
        let (stated, rules) = rules_of(shape, regions, data.diagonals, data.rules.as_ref())?;
        let clues = data.cells.iter().copied().enumerate().zip(board.candidates());
        let barred_clues = clues
            .filter(|((_, clue), left)| *clue != 0 && left.is_empty())
            .map(|it| it.0)
            .collect();
        Ok(Self { board, rules, alphabet: data.alphabet(shape.side())?, stated, barred_clues })
    }
}

/// The rules that a request's fields state together.
pub fn rules_of(
    shape: Shape,
    regions: Option<Regions>,
    diagonals: bool,
    more: Option<&RuleOptions>,
) -> Result<(RuleOptions, Rules), Failure> {
    let mut stated = RuleOptions::default();
    (stated.shape, stated.regions) = (Some(shape), regions);
    stated.diagonals.extend([Diagonal::Main, Diagonal::Anti].into_iter().filter(|_| diagonals));
    let stated = stated.with(more.unwrap_or(&RuleOptions::default()));
    let rules = stated.rules(shape.side()).map_err(|cause| Failure::field("rules", cause))?;
    if rules.side() != shape.side() {
        let cause = format!("they are for a side of {}, not {}", rules.side(), shape.side());
        return Err(Failure::field("rules", cause));
    }
    Ok((stated, rules))
}

/// Workers on the request's own thread, whose searches end with the request.
pub fn workers(rules: RuleOptions, stop: &dyn Stop) -> Result<Workers<'_>, Failure> {
    let mut settings = Settings::default();
    (settings.rules, settings.threads) = (rules, Some(NonZeroUsize::MIN));
    Workers::new(settings).map(|workers| workers.with_stop(stop)).map_err(|_| Failure::Internal)
}

/// Why a task that needs exactly one solution has no result.
pub fn refusal<T>(answer: &Answer<T>) -> Failure {
    match answer.outcome {
        Outcome::Unknown => Failure::TimedOut,
        Outcome::Malformed => {
            Failure::Unsupported(answer.error.as_deref().unwrap_or_default().into())
        }
        Outcome::Multiple => Failure::NotUnique("several"),
        _ => Failure::NotUnique("none"),
    }
}

impl Puzzle {
    pub fn answer<T: Task>(&self, task: &T, stop: &dyn Stop) -> Result<Answer<T::Output>, Failure> {
        let puzzle = text::Puzzle::new(self.board.clone(), self.alphabet);
        Ok(workers(self.stated.clone(), stop)?.answer(task, Row::new(Ok(&puzzle))))
    }

    /// The output of a task, or why it has none.
    pub fn output<T: Task>(&self, task: &T, stop: &dyn Stop) -> Result<T::Output, Failure> {
        let mut answer = self.answer(task, stop)?;
        // What a task had when its time ran out is no answer here.
        let output = answer.output.take().filter(|_| answer.outcome != Outcome::Unknown);
        output.ok_or_else(|| refusal(&answer))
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

fn labels(regions: &Regions) -> Vec<u8> {
    let mut labels = vec![0; regions.side().pow(2)];
    for (label, cells) in (1..).zip(regions.cells()) {
        cells.iter().for_each(|cell| labels[cell.index(regions.side())] = label);
    }
    labels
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
