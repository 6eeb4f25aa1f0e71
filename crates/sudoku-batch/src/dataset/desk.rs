//! A piece of a dataset, and the page that a job writes for it.

use std::borrow::Cow;
use std::rc::Rc;

use itertools::Itertools;
use sudoku_model::Board;
use sudoku_model::text::{Column, Puzzle, Record, Row};
use sudoku_solve::{Budget, Stop};

use super::drive::Chosen;
use super::printer::{Printer, Value};
use super::rulebook::{Law, Rulebook};
use crate::Batch;
use crate::error::printable;
use crate::finding::{Answer, Finding};
use crate::input::Origin;
use crate::judge::fitting;
use crate::output::Entry;
use crate::piece::Piece;
use crate::shop::Shop;
use crate::summary::Tally;
use sudoku_model::Flaw;

/// What has been written for a piece.
pub(super) struct Page {
    pub text: Vec<u8>,
    /// Where each record ends.
    ends: Vec<usize>,
    pub tally: Tally,
}

impl Page {
    /// Drops the records that are not `kept`.
    pub fn retain(&mut self, kept: impl Iterator<Item = bool>) {
        let (spans, mut length) = ([0].into_iter().chain(self.ends.drain(..)).tuple_windows(), 0);
        for ((start, end), _) in spans.zip(kept).filter(|&(_, is_kept)| is_kept) {
            self.text.copy_within(start..end, length);
            length += end - start;
        }
        self.text.truncate(length);
    }
}

/// A job's view of a piece. Its methods take a record by its index.
pub(super) struct Desk<'a> {
    pub origin: &'a Origin,
    pub piece: &'a Piece,
    pub chosen: &'a Chosen,
    pub rows: Vec<Row<'a>>,
    pub page: Page,
    /// A table's fields, if the format has them.
    fields: Vec<Vec<Cow<'a, str>>>,
    rulebook: Rulebook<'a>,
    shop: &'a dyn Judging,
    printer: &'a Printer<'a>,
}

/// The [`Shop`], whatever its lifetime.
pub(super) trait Judging {
    fn judge(&self, records: &[Record]) -> Vec<Finding>;
    fn tally(&self, origin: &Origin, records: &[Record], findings: &[Finding]) -> Tally;
    fn stop_signal(&self) -> Box<dyn Stop + '_>;
}

impl Judging for Shop<'_> {
    fn judge(&self, records: &[Record]) -> Vec<Finding> {
        self.with_judge(|judge| judge.judge(records))
    }

    fn tally(&self, origin: &Origin, records: &[Record], findings: &[Finding]) -> Tally {
        Shop::tally(self, origin, records, findings)
    }

    fn stop_signal(&self) -> Box<dyn Stop + '_> {
        Box::new(self.with_judge(|judge| judge.stop_signal()))
    }
}

impl<'a> Desk<'a> {
    pub fn new(
        batch: &'a Batch,
        shop: &'a dyn Judging,
        printer: &'a Printer<'a>,
        origin: &'a Origin,
        piece: &'a Piece,
        chosen: &'a Chosen,
    ) -> Self {
        let fields = if printer.keeps_columns() { piece.fields().collect() } else { Vec::new() };
        let (rows, rulebook) = (piece.rows(), Rulebook::new(batch));
        let page = Page {
            text: Vec::with_capacity(82 * rows.len()),
            ends: Vec::with_capacity(rows.len()),
            tally: Tally::default(),
        };
        Self { origin, piece, chosen, rows, page, fields, rulebook, shop, printer }
    }

    pub fn finish(mut self) -> Page {
        let has_more = self.origin.columns.is_empty()
            && self.printer.keeps_columns()
            && self.rows.iter().any(|row| row.fields().len() > 1);
        if has_more {
            let text = format!(
                "{}: --format csv keeps only a table's columns; --format jsonl keeps these fields",
                self.origin.name
            );
            self.page.tally.warn(&text, || text.clone());
        }
        let roles = [("labels", &self.chosen.label), ("predictions", &self.chosen.prediction)];
        let chosen = roles
            .into_iter()
            .filter_map(|(noun, column)| Some((noun, printable(column.as_ref()?.name()))));
        self.page
            .tally
            .notes
            .extend(chosen.map(|(noun, name)| format!("read {noun} from \"{name}\"")));
        self.page
    }

    /// Does the job's task on some records.
    pub fn judge(&self, records: &[Record]) -> Vec<Finding> {
        self.shop.judge(records)
    }

    /// Does something to one puzzle within the batch's timeout.
    pub fn within_timeout<T>(&self, act: impl FnOnce(Budget<'_>) -> T) -> T {
        act(Budget::UNLIMITED.with_stop(&*self.shop.stop_signal()))
    }

    /// Finds out of each record only whether it is a puzzle that the rules fit.
    pub fn read(&mut self) -> Vec<Finding> {
        let answer = |record: &'a Record| match &record.puzzle {
            Ok(puzzle) => self
                .rulebook
                .law(puzzle)
                .map_or_else(|cause| Answer::Unfit(cause.into()), |_| Answer::Read),
            Err(_) => Answer::Malformed,
        };
        self.piece.records().iter().map(answer).map(Finding::from).collect()
    }

    /// Starts the page's tally with a finding for each record.
    pub fn tally(&mut self, findings: &[Finding]) {
        self.page.tally = self.shop.tally(self.origin, self.piece.records(), findings);
    }

    /// A record's puzzle and its rules; `None` if it is malformed.
    pub fn puzzle(&mut self, index: usize) -> Option<(&'a Puzzle, Rc<Law>)> {
        let puzzle = self.piece.records()[index].puzzle.as_ref().ok()?;
        Some((puzzle, self.rulebook.law(puzzle).ok()?))
    }

    /// A puzzle's canonical form. The user is told if it does not use all the symmetries.
    pub fn canonical(&mut self, index: usize) -> Option<Board> {
        let (puzzle, law) = self.puzzle(index)?;
        let unmoved = puzzle
            .board
            .has_candidates()
            .then_some("for puzzles with candidates, no symmetries are used");
        if let Some(limitation) = unmoved.or(law.symmetries.limitation()) {
            self.page.tally.warn(limitation, || limitation.to_owned());
        }
        Some(fitting(law.symmetries.canonical(&puzzle.board)))
    }

    /// The board of the puzzle's size in a column, or why it is none; `None` if the field is empty.
    #[inline]
    pub fn board(
        &self,
        index: usize,
        column: Option<&Column>,
        noun: &str,
        puzzle: &Puzzle,
    ) -> Option<Result<Board, String>> {
        let cause = match self.rows[index].board(column?)? {
            Ok(board) if board.side() == puzzle.board.side() => return Some(Ok(board)),
            Ok(_) => Flaw::Size.words().to_owned(),
            Err(cause) => format!("cannot be read: {cause}"),
        };
        Some(Err(format!("{}: the {noun} {cause}", self.place(index))))
    }

    /// As `FILE:LINE`.
    pub fn place(&self, index: usize) -> String {
        format!("{}:{}", self.origin.name, self.piece.records()[index].line)
    }

    pub fn error(&self, index: usize, finding: &Finding) -> Option<String> {
        finding.error(&self.origin.name, &self.piece.records()[index])
    }

    /// Writes a record, with a value for each of the job's fields.
    pub fn print(&mut self, index: usize, values: &[Value<'_>], error: Option<String>) {
        self.write(index, |printer, entry, row, out| {
            printer.print(entry, row, &[], values, error, out)
        });
    }

    /// Writes a record as `solve` would, in a format that is for people.
    pub fn print_verdict(&mut self, index: usize, finding: &Finding) {
        self.write(index, |printer, entry, _, out| printer.print_verdict(entry, finding, out));
    }

    fn write(
        &mut self,
        index: usize,
        write: impl FnOnce(&Printer<'_>, Entry<'_>, &Row<'_>, &mut Vec<u8>),
    ) {
        let (origin, record) = (self.origin, &self.piece.records()[index]);
        let fields = self.fields.get(index).map_or(&[][..], Vec::as_slice);
        write(
            self.printer,
            Entry { origin, record, fields, number: 0 },
            &self.rows[index],
            &mut self.page.text,
        );
        self.page.ends.push(self.page.text.len());
    }

    /// Whether the format has named fields, rather than text for people.
    pub fn has_fields(&self) -> bool {
        self.printer.has_fields()
    }

    /// Writes a record with another board for its puzzle, other text in some of its fields, and a label.
    pub fn print_changed(
        &mut self,
        index: usize,
        board: &Board,
        changes: &[(usize, String)],
        label: Option<&Board>,
    ) {
        let mut fields = self.fields.get(index).cloned().unwrap_or_default();
        for (at, text) in changes {
            fields.get_mut(*at).into_iter().for_each(|field| *field = text.into());
        }
        let mut record = self.piece.records()[index].clone();
        record.puzzle.iter_mut().for_each(|puzzle| puzzle.board.clone_from(board));
        let (entry, out) = (
            Entry { origin: self.origin, record: &record, fields: &fields, number: 0 },
            &mut self.page.text,
        );
        if self.printer.writes_rows() && changes.is_empty() {
            return out.extend(entry.puzzle().bytes().chain([b'\n']));
        }
        self.printer.print(entry, &self.rows[index], changes, &[Value::Detail(label)], None, out);
    }
}
