//! XML documents: OpenSudoku's `<game data="...">`, and any attribute or text that is a puzzle.

use std::io::{self, BufRead, Read};

use itertools::Itertools;
use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

use super::columns::{pick, same_name};
use super::error::Fault;
use super::marks::is_digits;
use super::options::Dialect;
use super::own_rules::{RuleFields, is_regions_name, is_rules_name};
use super::window::Window;
use super::{MAX_NESTING, MAX_RECORD_BYTES, ReadError, Reading, Record};

const BLOCK_RECORDS: usize = 1024;

pub(super) struct Xml<R> {
    parser: quick_xml::Reader<LimitedSource<R>>,
    /// The names of the open elements.
    open: Vec<String>,
    /// Whether the last event opened a `<puzzle>` with no attributes.
    awaits_puzzle: bool,
}

impl<R: Read> Xml<R> {
    pub fn new(window: Window<R>) -> Self {
        let parser = quick_xml::Reader::from_reader(LimitedSource { window, taken: 0 });
        Self { parser, open: Vec::new(), awaits_puzzle: false }
    }

    /// A block's worth of records; none at the end of the input.
    pub fn next_records(&mut self, dialect: &Dialect) -> Result<Vec<Record>, ReadError> {
        let (mut records, mut buffer) = (Vec::new(), Vec::new());
        while records.len() < BLOCK_RECORDS {
            buffer.clear();
            self.parser.get_mut().taken = 0;
            let line = self.parser.get_ref().window.line();
            let syntax = |cause: String| Fault::Syntax("XML", cause).at(line);
            let event = self.parser.read_event_into(&mut buffer);
            let is_bare = |tag: &BytesStart<'_>| same_name(tag, "puzzle");
            let is_space = matches!(&event, Ok(Event::Text(text)) if text.trim().is_empty());
            let awaited_puzzle = self.awaits_puzzle;
            self.awaits_puzzle = matches!(&event, Ok(Event::Start(tag)) if is_bare(tag))
                || awaited_puzzle && is_space;
            let missing = || Err(Fault::Missing.about(""));
            let is_deepest = self.open.len() == MAX_NESTING;
            let is_too_long = self.parser.get_ref().taken > MAX_RECORD_BYTES;
            let puzzle = match event {
                Ok(Event::Start(_)) if is_deepest => return Err(Fault::TooDeep.at(line)),
                Ok(Event::Start(tag)) => {
                    self.open.push(tag.local_name().as_ref().to_owned());
                    read_tag(&tag, dialect)
                }
                Ok(Event::Empty(tag)) if is_bare(&tag) => Some(missing()),
                Ok(Event::Empty(tag)) => read_tag(&tag, dialect),
                Ok(Event::End(_)) => self.open.pop().filter(|_| awaited_puzzle).map(|_| missing()),
                Ok(Event::Text(text)) => self.read_text(&text, dialect),
                Ok(Event::CData(text)) => self.read_text(&text, dialect),
                Ok(Event::Eof) => match self.open.last() {
                    Some(name) if records.is_empty() => {
                        Err(syntax(format!("it ends inside <{name}>")))?
                    }
                    _ => break,
                },
                Ok(_) => None,
                Err(_) if is_too_long => return Err(Fault::TooLong.at(line)),
                Err(quick_xml::Error::Io(error)) => Err(io::Error::new(error.kind(), error))?,
                Err(error) => Err(syntax(error.to_string()))?,
            };
            records.extend(puzzle.map(|puzzle| Record::new(line, puzzle)));
        }
        Ok(records)
    }

    fn read_text(&self, text: &str, dialect: &Dialect) -> Option<Reading> {
        let name = self.open.last().filter(|_| !text.trim().is_empty())?;
        if is_regions_name(name) || is_rules_name(name) && text.trim_start().starts_with('{') {
            let what =
                "an element of regions or rules, which must be an attribute beside the puzzle";
            return Some(Err(Fault::Unsupported(what).about(text)));
        }
        puzzle_among(vec![(name.clone(), text.to_owned())], dialect)
    }
}

fn read_tag(tag: &BytesStart<'_>, dialect: &Dialect) -> Option<Reading> {
    let attributes = tag.attributes().map(|attribute| {
        let attribute = attribute?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0)?.into_owned();
        Ok::<_, quick_xml::Error>((attribute.key.local_name().as_ref().to_owned(), value))
    });
    let attributes: Vec<(String, String)> = match attributes.try_collect() {
        Ok(attributes) => attributes,
        Err(error) => return Some(Err(Fault::Syntax("XML", error.to_string()).about(tag))),
    };
    let is_game = same_name(tag.local_name().as_ref(), "game") && dialect.options.column.is_none();
    match attributes.iter().find(|(name, _)| is_game && same_name(name, "data")) {
        Some((_, data)) => Some(dialect.read_value(&open_sudoku_givens(data))),
        None => puzzle_among(attributes, dialect),
    }
}

/// The puzzle among some named values, if there is one.
fn puzzle_among(fields: Vec<(String, String)>, dialect: &Dialect) -> Option<Reading> {
    let rules = RuleFields::among(fields.iter().map(|(name, value)| (name, value)));
    let dialect = &Dialect { has_rules: rules.any(), ..dialect.clone() };
    let wanted = dialect.options.column.as_deref();
    let puzzle = match fields.iter().find(|(name, _)| same_name(name, wanted.unwrap_or("puzzle"))) {
        Some((_, value)) if wanted.is_some() || !is_digits(value) || value.len() > 9 => {
            dialect.read_value(value)
        }
        _ if wanted.is_some() => return None,
        _ => {
            let readings = fields.iter().map(|(name, value)| (&**name, dialect.read_value(value)));
            pick(readings.collect()).unwrap_or_else(|fault| Some(Err(fault.about(""))))?
        }
    };
    Some(puzzle.and_then(|puzzle| dialect.with_rules(puzzle, &rules)))
}

/// The givens of an OpenSudoku game. A saved game has a version, then `value|note|editable|` for
/// each cell; what the player may edit is not a given.
fn open_sudoku_givens(data: &str) -> String {
    if !data.contains('|') {
        return data.to_owned();
    }
    let cells = data.split('|').tuples().map(|(value, _note, editable): (&str, &str, &str)| {
        let value = value.split_whitespace().last().unwrap_or("?");
        match editable.trim() {
            "0" => value,
            "1" => "0",
            _ => "?",
        }
    });
    cells.collect()
}

/// The window as the parser's source. It fails once a single event has taken too much.
struct LimitedSource<R> {
    window: Window<R>,
    taken: usize,
}

impl<R: Read> BufRead for LimitedSource<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.taken > MAX_RECORD_BYTES {
            return Err(io::ErrorKind::InvalidData.into());
        }
        self.window.fill(1)?;
        Ok(self.window.bytes())
    }

    fn consume(&mut self, amount: usize) {
        self.taken += amount;
        self.window.skip(amount);
    }
}

impl<R: Read> Read for LimitedSource<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let amount = self.fill_buf()?.read(buffer)?;
        self.consume(amount);
        Ok(amount)
    }
}

pub(super) fn detect(head: &[u8]) -> bool {
    matches!(head.trim_ascii_start(), [b'<', b'?' | b'!' | b'a'..=b'z' | b'A'..=b'Z', ..])
}
