//! The first few rows with each kind of fault, kept as examples.

use itertools::{Itertools, izip};
use serde::{Deserialize, Serialize};
use sudoku_model::text::Puzzle;
use sudoku_model::{Board, Rules, Symbol};
use sudoku_tasks::{Answer, Audit, Audited, Label, Outcome};

use crate::runner::Chunk;

/// How many examples of each kind are kept.
pub(super) const EXAMPLES: usize = 10;

/// A larger board would not be legible.
const LARGEST_DRAWN: usize = 36;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Kind {
    Verdict(Outcome),
    Label(Label),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Example {
    pub place: String,
    pub error: Option<String>,
    /// What stands in the row in place of a board.
    pub text: Option<String>,
    pub pictures: Vec<Picture>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Picture {
    pub caption: String,
    pub side: usize,
    pub squares: Vec<Square>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Square {
    pub symbol: String,
    /// Tells its box or region from others.
    pub region: usize,
    pub is_given: bool,
    pub is_marked: bool,
}

impl Example {
    pub fn new(
        kind: Kind,
        chunk: &Chunk<'_, '_, Audit>,
        index: usize,
        answer: &Answer<Audited>,
    ) -> Self {
        let (record, mut pictures) = (&chunk.records[index], Vec::new());
        let label =
            chunk.label_column(index).and_then(|column| chunk.text_row(index).board(column));
        if let Ok(puzzle) = &record.puzzle
            && puzzle.board.side() <= LARGEST_DRAWN
            && let Ok(rules) =
                answer.rules.as_deref().cloned().unwrap_or_default().rules(puzzle.board.side())
        {
            let mut draw = |caption, board, other| {
                pictures.extend(Picture::new(caption, board, other, puzzle, &rules))
            };
            draw("The puzzle", &puzzle.board, None);
            match (kind, &answer.solution, &answer.other_solution, &label) {
                (Kind::Label(_), .., Some(Ok(label))) => {
                    draw("Its label", label, Some(&puzzle.board))
                }
                (Kind::Verdict(_), Some(first), Some(second), _) => {
                    draw("One solution", first, Some(second));
                    draw("Another", second, Some(first));
                }
                _ => {}
            }
        }
        let unread = match kind {
            Kind::Verdict(_) => record.puzzle.as_ref().err(),
            Kind::Label(_) => label.as_ref().and_then(|label| label.as_ref().err()),
        };
        let place = format!("{}:{}", chunk.input.name, record.line);
        let text = unread.map(|cause| cause.text().to_owned());
        Self { place, error: answer.error.clone(), text, pictures }
    }
}

impl Picture {
    /// A board with its clashes marked, and the cells in which it contradicts an `other`. `None` if it
    /// is of the wrong size.
    fn new(
        caption: &str,
        board: &Board,
        other: Option<&Board>,
        puzzle: &Puzzle,
        rules: &Rules,
    ) -> Option<Self> {
        let (side, clashes) = (rules.side(), rules.clashes(board).ok()?);
        let clashing = clashes.iter().flat_map(|c| &c.cells).map(|c| c.index(side)).collect_vec();
        // After rows and columns, and before any extra units, come the boxes or regions.
        let own = 2 * side..rules.units().len() - rules.extra_units().len();
        let others = other.unwrap_or(board).values();
        let cells =
            izip!(0.., board.values(), puzzle.board.values(), others, rules.units_by_cell());
        let squares = cells.map(|(index, &value, &given, &other, units)| Square {
            symbol: Symbol::new(value).map(|it| puzzle.alphabet.spell(it)).unwrap_or_default(),
            region: units.into_iter().find(|unit| own.contains(unit)).unwrap_or(0),
            is_given: given != 0,
            is_marked: clashing.contains(&index) || (other != 0 && other != value),
        });
        Some(Self { caption: caption.to_owned(), side, squares: squares.collect() })
    }
}
