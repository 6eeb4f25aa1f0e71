//! The `jsonl` format.

use serde::Serialize;
use sudoku_model::Board;
use sudoku_model::text::Puzzle;
use sudoku_solve::Count;

use super::{Entry, Writer};
use crate::finding::Finding;
use crate::{Batch, Task};

pub(crate) struct Jsonl {
    names_file: bool,
    lists: bool,
}

impl Jsonl {
    pub fn new(batch: &Batch) -> Self {
        Self { names_file: batch.inputs.len() > 1, lists: matches!(batch.task, Task::List(_)) }
    }

    /// Ends an object with these fields.
    pub fn end_with<'a>(
        fields: impl Iterator<Item = (&'a str, impl Serialize)>,
        out: &mut Vec<u8>,
    ) {
        for (name, value) in fields {
            write(",", name, out);
            write(":", &value, out);
        }
        out.extend_from_slice(b"}\n");
    }
}

impl Writer for Jsonl {
    fn begin(&self, entry: Entry<'_>, out: &mut Vec<u8>) {
        write(r#"{"line":"#, &entry.record.line, out);
        if self.names_file {
            write(r#","file":"#, &entry.origin.name, out);
        }
        match &entry.record.puzzle {
            Ok(puzzle) => write_board(r#","puzzle":"#, entry, &puzzle.board, out),
            Err(_) => write(r#","puzzle":"#, &entry.puzzle(), out),
        }
        if let Ok(Puzzle { regions: Some(regions), .. }) = &entry.record.puzzle {
            write(r#","regions":"#, &regions.to_string(), out);
        }
        if self.lists {
            out.extend_from_slice(br#","solutions":["#);
        }
    }

    fn listed(&self, entry: Entry<'_>, before: u64, solution: &Board, out: &mut Vec<u8>) {
        write_board(if before == 0 { "" } else { "," }, entry, solution, out);
    }

    fn end(&self, entry: Entry<'_>, finding: &Finding, out: &mut Vec<u8>) {
        if self.lists {
            out.push(b']');
        }
        write(r#","verdict":"#, finding.outcome().name(), out);
        for (lead, solution) in
            [r#","solution":"#, r#","other_solution":"#].into_iter().zip(finding.solutions())
        {
            solution.into_iter().for_each(|solution| write_board(lead, entry, solution, out));
        }
        if let Some(count @ (Count::Exactly(number) | Count::AtLeast(number))) = finding.count() {
            write(r#","count":"#, &number, out);
            write(r#","exact":"#, &matches!(count, Count::Exactly(_)), out);
        }
        if let Some(name) = entry.certificate(finding) {
            write(r#","certificate":"#, &name, out);
        }
        Self::end_with(entry.error(finding).map(|error| ("error", error)).into_iter(), out);
    }
}

fn write(lead: &str, value: &(impl Serialize + ?Sized), out: &mut Vec<u8>) {
    out.extend_from_slice(lead.as_bytes());
    serde_json::to_writer(out, value).expect("strings and numbers always serialise into memory");
}

/// No character of a board needs an escape.
fn write_board(lead: &str, entry: Entry<'_>, board: &Board, out: &mut Vec<u8>) {
    out.extend_from_slice(lead.as_bytes());
    out.push(b'"');
    entry.alphabet().write_line(board, out);
    out.push(b'"');
}
