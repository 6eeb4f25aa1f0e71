//! The text of formulas (DIMACS CNF) and of proofs (DRAT): a clause on each line, ended by 0.

use std::convert::Infallible;

use super::formula::{Formula, Literal};

pub(super) fn write_clause(literals: impl IntoIterator<Item = Literal>, out: &mut Vec<u8>) {
    for literal in literals {
        out.extend_from_slice(itoa::Buffer::new().format(literal).as_bytes());
        out.push(b' ');
    }
    out.extend_from_slice(b"0\n");
}

pub(super) fn write_formula(formula: &Formula) -> Vec<u8> {
    let mut out = format!("p cnf {} {}\n", formula.variables, formula.clause_count()).into_bytes();
    let Ok(()) = formula.try_each_clause(|clause| {
        write_clause(clause.iter().copied(), &mut out);
        Ok::<(), Infallible>(())
    });
    out
}

/// The numbered lines that are neither empty nor comments. Line endings make no difference.
pub(super) fn lines(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let lines = text.strip_prefix(b"\xef\xbb\xbf").unwrap_or(text).split(|&byte| byte == b'\n');
    (1..).zip(lines.map(<[u8]>::trim_ascii)).filter(|(_, line)| !matches!(line, [] | [b'c', ..]))
}

/// Reads a line's clause into `literals`; `None` if it is not numbers that end with their only 0.
pub(super) fn read_clause(line: &[u8], literals: &mut Vec<Literal>) -> Option<()> {
    literals.clear();
    for word in str::from_utf8(line).ok()?.split_ascii_whitespace() {
        literals.push(word.parse().ok()?);
    }
    (literals.pop()? == 0 && !literals.contains(&0)).then_some(())
}
