//! JSON documents and JSON Lines.

mod document;
mod kind;
pub(super) mod rows;
mod value;

use serde::de::IgnoredAny;
use serde_json::value::RawValue;

pub(super) use self::document::Document;
use super::encoding::text_of;
use super::error::Fault;
use super::line::is_comment;
use super::marks::{is_space, span_of};
use super::options::Dialect;
use super::window::{Text, line_breaks, lines};
use super::{Layout, Record};

/// A value that was cut out of a document.
#[derive(Debug)]
pub(super) struct Fragment {
    line: u64,
    pub bytes: Vec<u8>,
    /// The name of the object's field that it is in, which may hold anything. `None` at the top or
    /// in a list, where a puzzle is expected.
    field: Option<String>,
}

/// The records of a block.
#[derive(Default)]
pub(super) struct Output {
    pub records: Vec<Record>,
    pub wants_rows: bool,
    /// If wanted, for each record the largest value around it that holds no other.
    pub rows: Vec<String>,
}

impl Output {
    pub fn read_fragments(&mut self, fragments: &[Fragment], dialect: &Dialect) {
        for Fragment { line, bytes, field } in fragments {
            self.read(&text_of(bytes), *line, field.as_deref(), dialect);
        }
    }

    pub fn read_lines(&mut self, text: &Text, dialect: &Dialect) {
        for (line, (_, bytes)) in (text.first_line..).zip(lines(&text.bytes)) {
            let text = text_of(bytes);
            let text = text.trim_matches(is_space);
            if !text.is_empty() && !is_comment(text) {
                self.read(text, line, None, dialect);
            }
        }
    }

    fn read(&mut self, text: &str, mut line: u64, field: Option<&str>, dialect: &Dialect) {
        let mut found = Vec::new();
        match (serde_json::from_str::<&RawValue>(text), field) {
            (Ok(value), None) => value::find(value, 1, dialect, &mut found),
            (Ok(value), Some(name)) => value::find_in_field(name, value, 1, dialect, &mut found),
            (Err(error), _) => {
                let line = line + error.line().saturating_sub(1) as u64;
                let cause = Fault::Syntax("JSON", cause_of(&error)).about(text);
                self.records.push(Record::new(line, Err(cause)));
                self.rows.extend(self.wants_rows.then(|| rows::on_one_line(text)));
            }
        }
        if self.wants_rows {
            let values: Vec<&str> = found.iter().map(|(value, _)| value.get()).collect();
            rows::add_rows(text.trim(), &values, &mut self.rows);
        }
        // Each value is a slice of the text, and they come in the text's order.
        let mut counted = 0;
        for (value, puzzle) in found {
            let offset = span_of(value.get(), text).start;
            line += line_breaks(&text.as_bytes()[counted..offset]);
            counted = offset;
            self.records.push(Record::new(line, puzzle));
        }
    }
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
    let has_word = head.windows(3).any(|letters| letters.iter().all(u8::is_ascii_alphabetic));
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
