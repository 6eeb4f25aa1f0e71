//! The `line` and `grid` formats.

use sudoku_model::Board;
use sudoku_solve::Count;

use super::{Entry, Writer};
use crate::finding::Finding;
use crate::judge::division_of;
use crate::{Batch, Outcome};

pub(crate) struct Lines;

/// The `line` format with no solutions, which are in the certificates.
pub(crate) struct Verdicts;

impl Writer for Verdicts {
    fn end(&self, entry: Entry<'_>, finding: &Finding, out: &mut Vec<u8>) {
        write_verdict(entry, finding, out);
        out.push(b'\n');
    }
}

impl Writer for Lines {
    fn end(&self, entry: Entry<'_>, finding: &Finding, out: &mut Vec<u8>) {
        match finding.solutions() {
            [Some(only), None] => entry.alphabet().write_line(only, out),
            solutions => {
                write_verdict(entry, finding, out);
                for solution in solutions.into_iter().flatten() {
                    out.push(b' ');
                    entry.alphabet().write_line(solution, out);
                }
            }
        }
        out.push(b'\n');
    }
}

pub(crate) struct Grids<'a>(pub &'a Batch);

impl Writer for Grids<'_> {
    fn listed(&self, entry: Entry<'_>, _before: u64, solution: &Board, out: &mut Vec<u8>) {
        let boxes = entry
            .record
            .puzzle
            .as_ref()
            .ok()
            .and_then(|puzzle| division_of(self.0, puzzle).shape());
        out.extend(entry.alphabet().grid(solution, boxes).bytes());
        out.push(b'\n');
    }

    fn end(&self, entry: Entry<'_>, finding: &Finding, out: &mut Vec<u8>) {
        let solutions = finding.solutions();
        if !matches!(solutions, [Some(_), None]) {
            write_verdict(entry, finding, out);
            out.extend_from_slice(if solutions[0].is_some() { b"\n" } else { b"\n\n" });
        }
        solutions.into_iter().flatten().for_each(|solution| self.listed(entry, 0, solution, out));
    }
}

/// The count, or the verdict with what explains it.
fn write_verdict(entry: Entry<'_>, finding: &Finding, out: &mut Vec<u8>) {
    match (finding.count(), finding.outcome()) {
        (Some(Count::Exactly(count)), _) => out.extend(count.to_string().bytes()),
        (Some(Count::AtLeast(count)), _) => out.extend(format!(">={count}").bytes()),
        (None, outcome) => {
            out.extend_from_slice(outcome.name().as_bytes());
            if matches!(outcome, Outcome::Invalid | Outcome::Malformed) {
                out.extend(
                    entry.error(finding).iter().flat_map(|error| " ".bytes().chain(error.bytes())),
                );
            }
        }
    }
}
