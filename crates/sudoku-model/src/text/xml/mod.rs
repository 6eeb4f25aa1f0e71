//! XML documents: OpenSudoku's `<game data="...">`, and any attribute or text that is a puzzle.

mod rows;

use std::io::{self, BufRead, Read};

use itertools::Itertools;
use quick_xml::XmlVersion;
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesRef, BytesStart, Event};

use self::rows::{Fields, Rows};
use super::error::Fault;
use super::options::Dialect;
use super::window::Window;
use super::{MAX_NESTING, MAX_RECORD_BYTES, ReadError, Record};

const BLOCK_RECORDS: usize = 1024;

pub(super) struct Xml<R> {
    parser: quick_xml::Reader<LimitedSource<R>>,
    rows: Rows,
}

impl<R: Read> Xml<R> {
    pub fn new(window: Window<R>) -> Self {
        let mut parser = quick_xml::Reader::from_reader(LimitedSource { window, taken: 0 });
        parser.config_mut().expand_empty_elements = true;
        Self { parser, rows: Rows::default() }
    }

    /// A block's worth of records; none at the end of the input.
    pub fn next_records(&mut self, dialect: &Dialect) -> Result<Vec<Record>, ReadError> {
        let (rows, mut buffer) = (&mut self.rows, Vec::new());
        while rows.records.len() < BLOCK_RECORDS {
            buffer.clear();
            self.parser.get_mut().taken = rows.innermost().map_or(0, |element| element.text.len());
            let line = self.parser.get_ref().window.line();
            let syntax = |cause: String| Fault::Syntax("XML", cause).at(line);
            let event = self.parser.read_event_into(&mut buffer);
            let is_too_long = self.parser.get_ref().taken > MAX_RECORD_BYTES;
            match event {
                Ok(Event::Start(_)) if rows.depth() == MAX_NESTING => {
                    return Err(Fault::TooDeep.at(line));
                }
                Ok(Event::Start(tag)) => rows.open(
                    tag.local_name().as_ref().to_owned(),
                    attributes(&tag),
                    line,
                    dialect,
                )?,
                Ok(Event::End(_)) => rows.close(dialect)?,
                Ok(Event::Text(text)) => rows.add_text(&text),
                Ok(Event::CData(text)) => rows.add_text(&text),
                Ok(Event::GeneralRef(reference)) => rows.add_text(&resolved(&reference)),
                Ok(Event::Eof) => {
                    rows.flush(dialect);
                    let is_last = rows.records.is_empty();
                    match rows.innermost().filter(|_| is_last) {
                        Some(element) => Err(syntax(format!("it ends inside <{}>", element.name)))?,
                        None => break,
                    }
                }
                Ok(_) => {}
                Err(_) if is_too_long => return Err(Fault::TooLong.at(line)),
                Err(quick_xml::Error::Io(error)) => Err(io::Error::new(error.kind(), error))?,
                Err(error) => Err(syntax(error.to_string()))?,
            }
        }
        Ok(std::mem::take(&mut rows.records))
    }
}

fn attributes(tag: &BytesStart<'_>) -> Result<Fields, Fault> {
    let attributes = tag.attributes().map(|attribute| {
        let attribute = attribute?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0)?.into_owned();
        Ok((attribute.key.local_name().as_ref().to_owned(), value))
    });
    attributes
        .try_collect()
        .map_err(|error: quick_xml::Error| Fault::Syntax("XML", error.to_string()))
}

/// What a reference such as `&#13;` or `&amp;` stands for. An unknown one stays as it is.
fn resolved(reference: &BytesRef<'_>) -> String {
    let character = reference.resolve_char_ref().ok().flatten().map(String::from);
    (character.or_else(|| resolve_predefined_entity(reference).map(String::from)))
        .unwrap_or_else(|| format!("&{};", &**reference))
}

/// The givens of an OpenSudoku game. A saved game has a version, and then for each cell its value, its
/// notes and whether the player may edit it, each with a `|` after it. Version 4 has two sets of notes.
fn open_sudoku_givens(data: &str) -> String {
    if !data.contains('|') {
        return data.to_owned();
    }
    let fields = data.split('|').map(str::trim).filter(|field| !field.is_empty()).collect_vec();
    let cell = |fields: &[&str]| match fields {
        [value, _, .., "0"] => value.split_whitespace().last().unwrap_or("!").to_owned(),
        [_, _, .., "1"] => "0".to_owned(),
        _ => "!".to_owned(),
    };
    let has_two_notes = data.trim_start().starts_with("version: 4");
    fields.chunks(if has_two_notes { 4 } else { 3 }).map(cell).collect()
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
