//! The first few rows with each kind of fault, kept as examples.

use std::collections::BTreeMap;

use itertools::{Itertools, izip};
use sudoku_model::text::Puzzle;
use sudoku_model::{Board, Rules, Symbol};

use super::Label;
use crate::Outcome;
use crate::dataset::desk::Desk;
use crate::finding::Finding;

/// How many examples of each kind are kept.
pub(super) const EXAMPLES: usize = 10;

/// A larger board would not be legible.
const LARGEST_DRAWN: usize = 36;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Verdict(Outcome),
    Label(Label),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Offences(pub BTreeMap<Kind, Vec<Offence>>);

#[derive(Clone, Debug)]
pub(super) struct Offence {
    pub place: String,
    pub error: Option<String>,
    /// What stands in the row in place of a board.
    pub text: Option<String>,
    pub pictures: Vec<Picture>,
}

#[derive(Clone, Debug)]
pub(super) struct Picture {
    pub caption: &'static str,
    pub side: usize,
    pub squares: Vec<Square>,
}

#[derive(Clone, Debug)]
pub(super) struct Square {
    pub symbol: String,
    /// Tells its box or region from others.
    pub region: usize,
    pub is_given: bool,
    pub is_marked: bool,
}

impl Offences {
    /// Notes a row that is not sound, and returns its error, which includes the label's `fault`.
    pub fn note(
        &mut self,
        desk: &mut Desk<'_>,
        index: usize,
        finding: &Finding,
        label: Label,
        fault: Option<String>,
    ) -> Option<String> {
        let error =
            desk.error(index, finding).into_iter().chain(fault).reduce(|a, b| format!("{a}; {b}"));
        let verdict =
            Some(finding.outcome()).filter(|outcome| outcome.is_finding()).map(Kind::Verdict);
        for kind in verdict.into_iter().chain(label.is_finding().then_some(Kind::Label(label))) {
            self.keep_example(kind, desk, index, finding, error.as_deref());
        }
        error
    }

    fn keep_example(
        &mut self,
        kind: Kind,
        desk: &mut Desk<'_>,
        index: usize,
        finding: &Finding,
        error: Option<&str>,
    ) {
        let examples = self.0.entry(kind).or_default();
        if examples.len() == EXAMPLES {
            return;
        }
        let (puzzle, column) = (desk.puzzle(index), desk.chosen.label.as_ref());
        let label = column.and_then(|column| desk.rows[index].board(column));
        let (reading, mut pictures) = (&desk.piece.records()[index].puzzle, Vec::new());
        if let Some((puzzle, law)) =
            puzzle.filter(|(puzzle, _)| puzzle.board.side() <= LARGEST_DRAWN)
        {
            let mut draw = |caption, board, other| {
                pictures.extend(Picture::new(caption, board, other, puzzle, &law.rules))
            };
            draw("The puzzle", &puzzle.board, None);
            match (kind, finding.solutions(), &label) {
                (Kind::Label(_), _, Some(Ok(label))) => {
                    draw("Its label", label, Some(&puzzle.board))
                }
                (Kind::Verdict(_), [Some(first), Some(second)], _) => {
                    draw("One solution", first, Some(second));
                    draw("Another", second, Some(first));
                }
                _ => {}
            }
        }
        let unread = match kind {
            Kind::Verdict(_) => reading.as_ref().err(),
            Kind::Label(_) => label.as_ref().and_then(|label| label.as_ref().err()),
        };
        let (text, error) =
            (unread.map(|malformed| malformed.text().to_owned()), error.map(str::to_owned));
        examples.push(Offence { place: desk.place(index), error, text, pictures });
    }

    pub fn append(&mut self, later: Self) {
        for (kind, offences) in later.0 {
            let examples = self.0.entry(kind).or_default();
            examples.extend(offences.into_iter().take(EXAMPLES - examples.len()));
        }
    }
}

impl Picture {
    /// A board with its clashes marked, and the cells in which it contradicts an `other`. `None` if it
    /// is of the wrong size.
    fn new(
        caption: &'static str,
        board: &Board,
        other: Option<&Board>,
        puzzle: &Puzzle,
        rules: &Rules,
    ) -> Option<Self> {
        let (side, clashes) = (rules.side(), rules.clashes(board).ok()?);
        let clashing = clashes
            .iter()
            .flat_map(|clash| &clash.cells)
            .map(|cell| cell.index(side))
            .collect_vec();
        // After rows and columns, and before any extra units, come the boxes or regions.
        let own = 2 * side..rules.units().len() - rules.extra_units().len();
        let regions = rules
            .units_by_cell()
            .into_iter()
            .map(|units| units.into_iter().find(|unit| own.contains(unit)));
        let cells = izip!(
            0..,
            board.values(),
            puzzle.board.values(),
            other.unwrap_or(board).values(),
            regions
        );
        let squares = cells.map(|(index, &value, &given, &other, region)| Square {
            symbol: Symbol::new(value)
                .map(|symbol| puzzle.alphabet.spell(symbol))
                .unwrap_or_default(),
            region: region.unwrap_or(0),
            is_given: given != 0,
            is_marked: clashing.contains(&index) || (other != 0 && other != value),
        });
        Some(Self { caption, side, squares: squares.collect() })
    }
}
