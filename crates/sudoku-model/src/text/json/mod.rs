//! JSON documents and JSON Lines.
//!
//! Whatever the layout, each puzzle ends up in a value of its own, which is read as a row with fields.

mod board;
mod divide;
mod document;
mod outline;
pub(super) mod row;
mod value;

use itertools::Itertools;
use serde::de::IgnoredAny;

pub(super) use self::board::read_board;
pub(super) use self::divide::Fragment;
pub(super) use self::document::Document;
use self::outline::Position;
use self::row::Leaves;
use self::value::Value;
use super::content::{Content, has_patches};
use super::encoding::text_of;
use super::error::Fault;
use super::header::{Header, Pick};
use super::line::is_comment;
use super::marks::{is_digits, is_space, span_of};
use super::names::Purpose;
use super::options::Dialect;
use super::window::lines;
use super::{Layout, Puzzle, ReadError, Reading, Record};

/// Makes records of JSON values.
pub(super) struct Rows<'a> {
    dialect: &'a Dialect,
    /// That of the last row, which the next most likely shares.
    header: Header,
    /// The field that holds the puzzle of any row with that header, unless another is as long.
    usual_field: Option<usize>,
    pub records: Vec<Record>,
    /// The name of the last field that held a puzzle, if the name does not say so.
    unnamed_column: Option<String>,
}

impl<'a> Rows<'a> {
    pub fn new(dialect: &'a Dialect) -> Self {
        let header = Header::new(Vec::new(), dialect);
        Self { dialect, header, usual_field: None, records: Vec::new(), unnamed_column: None }
    }

    pub fn read_lines(&mut self, bytes: &[u8], first_line: u64) {
        for (line, (start, bytes)) in (first_line..).zip(lines(bytes)) {
            let whole = text_of(bytes);
            let text = whole.trim_matches(is_space);
            if !text.starts_with('{') && (text.is_empty() || is_comment(text)) {
                continue;
            }
            let span = span_of(text, &whole);
            let record = |puzzle| Record::at(line, puzzle, start + span.start..start + span.end);
            let leaves =
                row::leaves(text, self.dialect).ok().filter(|_| whole.len() == bytes.len());
            if let Some(puzzle) = leaves.as_ref().and_then(|leaves| self.read_usual(leaves)) {
                self.records.push(record(Ok(puzzle)));
                continue;
            }
            match leaves.map(|leaves| self.read_leaves(text, &leaves)) {
                Some((puzzle, true)) => self.records.push(record(puzzle)),
                _ => self.read(&Fragment::new(Value::held(text.into(), line), Position::Entry)),
            }
        }
    }

    pub fn read(&mut self, fragment: &Fragment) {
        if let Err(error) = self.try_read(fragment) {
            let cause = match error {
                ReadError::Content { cause, .. } => cause,
                error => Fault::Syntax("JSON", error.to_string()).about(""),
            };
            self.records.push(Record::new(fragment.value.line, Err(cause)));
        }
    }

    fn try_read(&mut self, fragment: &Fragment) -> Result<(), ReadError> {
        let mut line = fragment.value.line;
        if fragment.value.is_too_deep {
            return Err(Fault::TooDeep.at(line));
        }
        let text = fragment.row(self.dialect)?;
        let row = self.read_row(&text);
        let is_sure =
            row.as_ref().is_some_and(|(_, is_sure)| *is_sure && fragment.value.first != b'[');
        if !is_sure && let Some(tables) = fragment.divide(self.dialect)? {
            for mut table in tables {
                while let Some(part) = table.next()? {
                    self.read(&part);
                }
            }
            return Ok(());
        }
        let mut puzzle = row.map(|(puzzle, _)| puzzle).unwrap_or_else(|| {
            let error =
                serde_json::from_str::<IgnoredAny>(&fragment.value.text().unwrap_or_default())
                    .err();
            line += error.as_ref().map_or(0, |error| error.line().saturating_sub(1) as u64);
            let cause =
                error.as_ref().map_or("a name or a field beside it is damaged".into(), cause_of);
            Err(Fault::Syntax("JSON", cause).about(&text))
        });
        if let Ok(puzzle) = &mut puzzle {
            puzzle.doubt = puzzle.doubt.or(fragment.shared.doubt);
        }
        self.records.push(Record::new(line, puzzle).with_text(text));
        Ok(())
    }

    /// A value's puzzle if it is taken as one row, and whether it surely is one; `None` if it is not
    /// valid JSON.
    fn read_row(&mut self, text: &str) -> Option<(Reading, bool)> {
        Some(self.read_leaves(text, &row::leaves(text, self.dialect).ok()?))
    }

    /// What [`Self::read_leaves`] would find in the commonest row: one with the last row's names, a 9x9
    /// puzzle, and nothing else that could be a puzzle or a layout.
    #[inline(always)]
    fn read_usual(&self, leaves: &Leaves<'_>) -> Option<Puzzle> {
        let at = self.usual_field.filter(|_| self.has_names_of(leaves))?;
        let is_rival = |((_, value), &purpose): (&(_, &str), _)| {
            purpose == Purpose::Unknown && value.len() >= 81
        };
        let text = leaves[at].1.strip_prefix('"')?.strip_suffix('"')?;
        let puzzle = self.dialect.decode_classic(text.as_bytes())?;
        let values = puzzle.board.values().first_chunk::<81>()?;
        let is_plain = values.contains(&0) && !has_patches(values, &0);
        (is_plain && !leaves.iter().zip(&self.header.purposes).any(is_rival)).then_some(puzzle)
    }

    fn has_names_of(&self, leaves: &Leaves<'_>) -> bool {
        self.header.names.iter().eq(leaves.iter().map(|(name, _)| name))
    }

    fn read_leaves(&mut self, text: &str, leaves: &Leaves<'_>) -> (Reading, bool) {
        let field = |at: usize| row::text_of(leaves[at].1);
        if let [(name, value)] = &leaves[..]
            && name.is_empty()
            && value.len() == text.len()
        {
            return (self.dialect.read_field(&field(0)), true);
        }
        if !self.has_names_of(leaves) {
            let names = leaves.iter().map(|(name, _)| name.to_string());
            (self.header, self.usual_field) = (Header::new(names.collect(), self.dialect), None);
        }
        let header = &self.header;
        let dialect = if header.names_rules() { self.dialect.any_side() } else { self.dialect };
        let Pick { column, content, reading } = match header.pick(field, dialect) {
            Ok(pick) => pick,
            Err(fault) => return (Err(fault.about(text)), false),
        };
        let (name, is_named) =
            (&header.columns[column].name, header.purposes[column] == Purpose::Puzzle);
        if content == Content::Puzzle && !is_named {
            self.unnamed_column = Some(name.clone());
        }
        // A field of its own makes a row, unless a collection beside it is named for puzzles too.
        let is_rival = |name: &String| {
            let outer = name.split_once('.').map(|(outer, _)| outer);
            outer.is_some_and(|outer| Purpose::of(outer, &dialect.options) == Purpose::Puzzle)
        };
        let is_sure = is_named
            && content != Content::Other
            && !name.contains('.')
            && !is_digits(name)
            && !header.names.iter().any(is_rival);
        self.usual_field = header.only_named_field().filter(|&only| is_sure && only == column);
        (reading.and_then(|it| header.with_rules(it, Some(column), field, dialect)), is_sure)
    }

    /// The readable puzzles, and the field that holds them if its name does not say so.
    pub fn into_survey(self) -> (Vec<Puzzle>, Option<String>) {
        let puzzles = self.records.into_iter().filter_map(|record| record.puzzle.ok());
        (puzzles.collect_vec(), self.unnamed_column)
    }
}

/// Whether a line is an object with a puzzle in a field of its own, which leaves no doubt of how to read it.
pub(super) fn is_whole_row(line: &str, dialect: &Dialect) -> bool {
    let (text, mut rows) = (line.trim_matches(is_space), Rows::new(dialect));
    let row = text.starts_with('{').then(|| rows.read_row(text)).flatten();
    matches!(row, Some((Ok(Puzzle { doubt: None, .. }), true)))
}

/// What is wrong, without the parser's position, which counts from the start of the value.
pub(super) fn cause_of(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause).to_owned()
}

/// Which kind of JSON `head` starts, if any. Python's lists and NumPy's arrays are left to the
/// readers of lines and grids.
pub(super) fn detect(head: &[u8], ended: bool) -> Option<Layout> {
    let is_json = |bytes: &[u8]| serde_json::from_str::<IgnoredAny>(&text_of(bytes));
    let opens_records = |text: &[u8]| {
        let inside = text.strip_prefix(b"[").map(<[u8]>::trim_ascii_start);
        text.starts_with(b"{") || matches!(inside, Some([b'{' | b'[' | b'"', ..]))
    };
    let is_content = |line: &[u8]| !line.trim_ascii().is_empty() && !is_comment(&text_of(line));
    let content = || lines(head).filter(|(_, line)| is_content(line));
    let first: Vec<&[u8]> = content().map(|(_, line)| line.trim_ascii()).take(20).collect();
    let ((start, _), (last, last_line)) = (content().next()?, content().last()?);
    let head = head[start..last + last_line.len()].trim_ascii_start();
    let is_python = |word: &[u8]| [&b"Non"[..], b"nan", b"NaN"].contains(&word);
    let word = head.windows(3).find(|letters| letters.iter().all(u8::is_ascii_alphabetic));
    let has_word = word.is_some_and(|word| !is_python(word));
    let whole = first.iter().filter(|line| opens_records(line) && is_json(line).is_ok()).count();
    let opens_document = matches!(first.first(), Some(&(b"[" | b"{")));
    if first.len() > 1 && whole * 2 >= first.len() && !opens_document {
        return Some(Layout::JsonLines);
    }
    let has_text = || head.contains(&b'"') || has_word && first.len() == 1;
    let is_cut_short = |error: serde_json::Error| error.is_eof() && (!ended || opens_records(head));
    let is_document = match head.first()? {
        b'{' => true,
        b'[' => opens_records(head) && has_text() || is_json(head).err().is_none_or(is_cut_short),
        _ => false,
    };
    is_document.then_some(Layout::Json)
}
