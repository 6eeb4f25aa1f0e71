//! The text of the Interactive Sudoku Solver (ISS): items such as `.Cage~10~R1C1~R1C2`.

mod read;
mod write;

pub(super) use self::read::read;
pub(super) use self::write::write;
use crate::ConstraintKind::{self, *};

/// What comes between an item's name and its cells.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    /// It has no cells either.
    Flag,
    Cells,
    Value,
    /// The rule binds each two of the cells that are neighbours.
    Neighbours,
    /// It has no cells, but a row or column and a value for each end.
    Outside,
    /// Digits with `_` between them.
    Digits,
}

/// The items that are one kind of constraint and nothing more.
const ITEMS: &[(&str, ConstraintKind, Form)] = &[
    ("AntiKnight", AntiKnight, Form::Flag),
    ("AntiKing", AntiKing, Form::Flag),
    ("AntiConsecutive", NonConsecutive, Form::Flag),
    ("StrictXV", NegativeXv, Form::Flag),
    ("Thermo", Thermo, Form::Cells),
    ("Palindrome", Palindrome, Form::Cells),
    ("Renban", Renban, Form::Cells),
    ("Between", Between, Form::Cells),
    ("Zipper", Zipper, Form::Cells),
    ("Arrow", Arrow, Form::Cells),
    ("DoubleArrow", DoubleArrow, Form::Cells),
    ("Entropic", Entropic, Form::Cells),
    ("CountingCircles", CountingCircles, Form::Cells),
    ("Modular", Modular, Form::Value),
    ("Lockout", Lockout, Form::Value),
    ("Lunchbox", Lunchbox, Form::Value),
    ("WhiteDot", Difference, Form::Neighbours),
    ("BlackDot", Ratio, Form::Neighbours),
    ("X", X, Form::Neighbours),
    ("V", V, Form::Neighbours),
    ("GreaterThan", Greater, Form::Neighbours),
    ("XSum", XSum, Form::Outside),
    ("Skyscraper", Skyscraper, Form::Outside),
    ("NumberedRoom", NumberedRoom, Form::Outside),
    ("ContainAtLeast", Contains, Form::Digits),
    ("ContainExact", ContainsExactly, Form::Digits),
];

/// The characters of a relation's key, each of which stands for six bits.
const KEY_DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r'])
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// Whether a text starts with an item. A board that starts with a blank has no `~`, and no word.
pub(super) fn is_start(text: &str) -> bool {
    let start = if text.starts_with('#') { lines(text).next().unwrap_or_default() } else { text };
    let Some(items) = start.strip_prefix('.') else { return false };
    let first = items.trim_start_matches('.');
    let (name, rest) = first.split_at(first.bytes().take_while(u8::is_ascii_alphabetic).count());
    let is_word = name.len() >= 7
        && name.starts_with(|c: char| c.is_ascii_uppercase())
        && name.bytes().skip(1).take(3).all(|letter| letter.is_ascii_lowercase());
    let has_argument = rest.trim_start().strip_prefix('~').map(str::trim_start);
    is_word && (rest.is_empty() || rest.starts_with(['.', ' ', '\n', '\r']))
        || has_argument.is_some_and(|it| !name.is_empty() || it.starts_with(['R', 'r']))
        || matches!(name, "Or" | "And" | "NoBoxes") && text.contains('~')
}

/// Whether there are several lines that are each one item, and not all just givens.
pub(super) fn has_one_item_on_each_line(text: &str) -> bool {
    let is_one_item = |line: &str| line.starts_with('.') && !line.trim_matches('.').contains('.');
    lines(text).all(is_one_item)
        && lines(text).nth(1).is_some()
        && !lines(text).all(|line| line.starts_with(".~"))
}
