//! Cutting an input of any layout into blocks.

use std::fmt;
use std::io::{self, Read};
use std::sync::Arc;

use super::block::Payload;
use super::detect::{self, PlainLayout, Plan};
use super::encoding::{mark_length, text_of};
use super::error::Fault;
use super::grid::{Grids, among_lines};
use super::header::SURVEYED_ROWS;
use super::options::Dialect;
use super::table::Table;
use super::window::{Next, READ_BYTES, Text, Window, line_at, line_breaks, lines, whole_lines};
use super::xml::{self, Xml};
use super::{Block, Layout, MAX_RECORD_BYTES, ReadError, ReadOptions, Record, json};

/// Reads every record of a source into memory.
///
/// # Errors
/// As for [`Reader::new`] and [`Reader::next_block`].
pub fn read_all(source: impl Read, options: &ReadOptions) -> Result<Vec<Record>, ReadError> {
    let (mut reader, mut records) = (Reader::new(source, options)?, Vec::new());
    while let Some(block) = reader.next_block()? {
        records.append(&mut block.records());
    }
    Ok(records)
}

/// A stream of puzzles, in bounded memory. The records do not depend on how the source's reads
/// happen to be cut.
pub struct Reader<R> {
    framing: Framing<R>,
    dialect: Arc<Dialect>,
    /// Those that were met before the layout was known, such as overlong lines.
    early_records: Vec<Record>,
    announced: Option<u64>,
    warnings: Vec<String>,
}

enum Framing<R> {
    Lines(Window<R>),
    Table(Window<R>, Arc<Table>),
    Grids(Window<R>, Box<Grids>),
    JsonLines(Window<R>),
    Json(Box<json::Document<R>>),
    Xml(Box<Xml<R>>),
    Empty,
}

impl<R: Read> Reader<R> {
    /// Chooses a source's layout from its first few hundred lines, or from the first alone if that
    /// leaves no doubt.
    ///
    /// # Errors
    /// The source failed, or its layout or its column of puzzles cannot be told.
    pub fn new(source: R, options: &ReadOptions) -> Result<Self, ReadError> {
        Self::detect(source, options).map_err(|error| error.named(options.names))
    }

    fn detect(source: R, options: &ReadOptions) -> Result<Self, ReadError> {
        let dialect = Arc::new(Dialect::new(options));
        let (early_records, warnings) = (Vec::new(), Vec::new());
        let mut reader =
            Self { framing: Framing::Empty, dialect, early_records, announced: None, warnings };
        let mut window = Window::new(source);
        window.fill(3)?;
        window.skip(mark_length(window.bytes()));
        let settled = settle(&mut window, &reader.dialect)?;
        let (head, ended) = match settled {
            Some((length, _)) => (length, false),
            None => head_of(&mut window, READ_BYTES)?,
        };
        let head = &window.bytes()[..head.min(READ_BYTES)];
        let (ended, settled) =
            (ended && head.len() == window.bytes().len(), settled.map(|(_, layout)| layout));
        let markup = || json::detect(head, ended).or(xml::detect(head).then_some(Layout::Xml));
        reader.framing = match options.layout.or(settled).or_else(markup) {
            Some(Layout::Lines) if settled.is_some() => {
                let plan = detect::plan_lines(head, window.line(), &reader.dialect);
                reader.follow(plan.expect("the last line is a puzzle"), window)
            }
            Some(Layout::Json) => {
                let mut document = json::Document::new(window);
                reader.survey_json(|rows, dialect| {
                    document.first_fragments(SURVEYED_ROWS, dialect).for_each(|it| rows.read(it));
                });
                Framing::Json(document.into())
            }
            Some(Layout::JsonLines) => {
                let first = whole_lines(head, ended);
                let length =
                    lines(first).nth(SURVEYED_ROWS).map_or(first.len(), |(start, _)| start);
                reader.survey_json(|rows, _| rows.read_lines(&first[..length], 1));
                Framing::JsonLines(window)
            }
            Some(Layout::Xml) => Framing::Xml(Box::new(Xml::new(window))),
            _ => reader.frame_plain_text(window)?,
        };
        Ok(reader)
    }

    fn survey_json(&mut self, read_first: impl FnOnce(&mut json::Rows<'_>, &Dialect)) {
        let mut rows = json::Rows::new(&self.dialect);
        read_first(&mut rows, &self.dialect);
        let (puzzles, column) = rows.into_survey();
        let dialect = Arc::make_mut(&mut self.dialect);
        dialect.usual_column = column;
        dialect.infer_from(&puzzles);
    }

    fn frame_plain_text(&mut self, mut window: Window<R>) -> Result<Framing<R>, ReadError> {
        while let Next::Overlong(line) = window.next_lines()? {
            self.early_records.push(overlong(line));
        }
        if let Some(record) = self.read_items_on_lines(&mut window)? {
            self.warnings
                .push("each line has one item of ISS text, so all were read as one puzzle".into());
            self.early_records.push(record);
            return Ok(Framing::Lines(window));
        }
        let (head, ended) = head_of(&mut window, usize::MAX)?;
        let (head, line) = (&window.bytes()[..head], window.line());
        let Some(plan) = detect::plan(head, line, &self.dialect).map_err(|fault| fault.at(line))?
        else {
            return match detect::sample(window.bytes()) {
                _ if ended => Ok(Framing::Empty),
                None if head.len() < MAX_RECORD_BYTES / 2 => {
                    Err(Fault::TooLong.at(line + line_breaks(head)))
                }
                _ => Err(Fault::UnknownLayout(line_breaks(head)).at(line)),
            };
        };
        Ok(self.follow(plan, window))
    }

    /// Takes the whole input, if that is one puzzle in ISS text with an item on each line.
    fn read_items_on_lines(&self, window: &mut Window<R>) -> io::Result<Option<Record>> {
        let (head, _) = head_of(window, usize::MAX)?;
        let read = |bytes: &[u8]| self.dialect.read_items_on_lines(&text_of(bytes));
        if self.dialect.options.layout.is_some() || read(&window.bytes()[..head]).is_none() {
            return Ok(None);
        }
        window.fill(MAX_RECORD_BYTES)?;
        let puzzle = read(window.bytes()).filter(|_| window.ended());
        let record = puzzle.map(|puzzle| Record::new(window.line(), puzzle));
        Ok(record.inspect(|_| window.skip(window.bytes().len())))
    }

    fn follow(&mut self, plan: Plan, mut window: Window<R>) -> Framing<R> {
        Arc::make_mut(&mut self.dialect).infer_from(&plan.puzzles);
        window.skip(plan.preamble);
        (self.announced, self.warnings) = (plan.announced, plan.warnings);
        match plan.layout {
            PlainLayout::Lines => Framing::Lines(window),
            PlainLayout::Table(table) => Framing::Table(window, table.into()),
            PlainLayout::Grids => Framing::Grids(window, Box::default()),
        }
    }

    /// The next block; `None` at the end of the input. A block may hold no records.
    ///
    /// # Errors
    /// The source failed, or a JSON or XML document is broken so that the rest cannot be trusted.
    pub fn next_block(&mut self) -> Result<Option<Block>, ReadError> {
        let payload =
            self.next_payload().map_err(|error| error.named(self.dialect.options.names))?;
        Ok(payload.map(|payload| Block::new(payload, Arc::clone(&self.dialect))))
    }

    fn next_payload(&mut self) -> Result<Option<Payload>, ReadError> {
        let dialect = &*self.dialect;
        let some = |records: Vec<Record>| (!records.is_empty()).then_some(Payload::Parsed(records));
        Ok(match &mut self.framing {
            _ if !self.early_records.is_empty() => some(std::mem::take(&mut self.early_records)),
            Framing::Lines(window) => match among_lines::next_lines(window, dialect)? {
                Some(Next::Lines(length)) => Some(Payload::Lines(window.take(length))),
                Some(Next::Overlong(line)) => some(vec![overlong(line)]),
                Some(Next::End) => None,
                None => {
                    if let Framing::Lines(window) =
                        std::mem::replace(&mut self.framing, Framing::Empty)
                    {
                        self.framing = Framing::Grids(window, Box::default());
                    }
                    return self.next_payload();
                }
            },
            Framing::JsonLines(window) => next_text(window, None, Payload::JsonLines)?,
            Framing::Table(window, table) => {
                next_text(window, Some(table), |text| Payload::Rows(text, Arc::clone(table)))?
            }
            Framing::Grids(window, grids) => next_grids(window, grids, dialect)?,
            Framing::Json(document) => {
                let fragments = document.next_fragments(dialect)?;
                (!fragments.is_empty()).then_some(Payload::Json(fragments))
            }
            Framing::Xml(xml) => some(xml.next_records(dialect)?),
            Framing::Empty => None,
        })
    }

    fn table(&self) -> Option<&Table> {
        let Framing::Table(_, table) = &self.framing else { return None };
        Some(table)
    }

    /// The names of a table's columns; empty for any other layout.
    pub fn columns(&self) -> &[String] {
        self.table().map_or(&[], |table| &table.header.names)
    }

    /// The layout that the input is read in; `None` if it holds no puzzle.
    pub fn layout(&self) -> Option<Layout> {
        Some(match self.framing {
            Framing::Lines(_) => Layout::Lines,
            Framing::Table(..) => Layout::Table,
            Framing::Grids(..) => Layout::Grids,
            Framing::JsonLines(_) => Layout::JsonLines,
            Framing::Json(..) => Layout::Json,
            Framing::Xml(_) => Layout::Xml,
            Framing::Empty => return None,
        })
    }

    /// A table's header as it was written, with its line ending; empty if there is none.
    pub fn header(&self) -> &[u8] {
        self.table().map_or(&[], |table| &table.written_header)
    }

    /// Which of [`Self::columns`] holds the puzzles, unless each holds one cell.
    pub fn puzzle_column(&self) -> Option<usize> {
        self.table().map(|table| table.column).filter(|&column| column < self.columns().len())
    }

    /// The number of puzzles that the input's first line announces, if it does.
    pub fn announced_count(&self) -> Option<u64> {
        self.announced
    }

    /// What the user should know of how the input is read, such as titles that were skipped.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

/// Reads as far as the first line with anything on it. If that settles the layout, returns the length
/// up to its end too.
fn settle<R: Read>(
    window: &mut Window<R>,
    dialect: &Dialect,
) -> io::Result<Option<(usize, Layout)>> {
    loop {
        let bytes = &window.bytes()[..window.bytes().len().min(READ_BYTES)];
        if let Some(first) = detect::through_first_line(whole_lines(bytes, false), dialect) {
            return Ok(detect::settled_layout(first, dialect).map(|layout| (first.len(), layout)));
        } else if window.ended() || bytes.len() == READ_BYTES {
            return Ok(None);
        }
        window.grow()?;
    }
}

/// Reads the lines that detection looks at: a sample's worth, or `enough` bytes if that comes sooner.
/// Returns their length, and whether they are the whole input.
fn head_of<R: Read>(window: &mut Window<R>, enough: usize) -> io::Result<(usize, bool)> {
    loop {
        let bytes = &window.bytes()[..window.bytes().len().min(MAX_RECORD_BYTES + 2)];
        let whole = whole_lines(bytes, window.holds_end());
        match detect::sample(whole) {
            Some(sample) => return Ok((sample.len(), false)),
            None if bytes.len() >= enough => return Ok((bytes.len(), window.holds_end())),
            None if window.ended() || bytes.len() == MAX_RECORD_BYTES + 2 => {
                return Ok((whole.len(), window.holds_end()));
            }
            None => window.grow()?,
        }
    }
}

fn overlong(line: u64) -> Record {
    Record::new(line, Err(Fault::TooLong.about("")))
}

/// Takes whole lines, or whole rows if they are a table's.
fn next_text<R: Read>(
    window: &mut Window<R>,
    table: Option<&Table>,
    payload: impl FnOnce(Text) -> Payload,
) -> io::Result<Option<Payload>> {
    loop {
        let lines = match window.next_lines()? {
            Next::Lines(length) => &window.bytes()[..length],
            Next::Overlong(line) => return Ok(Some(Payload::Parsed(vec![overlong(line)]))),
            Next::End => return Ok(None),
        };
        // A quoted field may go on past these lines. If the first row's does, it needs more of them.
        let length = match table.map_or(lines.len(), |t| t.whole_rows(lines, window.holds_end())) {
            0 if window.bytes().len() > MAX_RECORD_BYTES + 2 => line_at(lines, 0).1,
            0 => {
                window.grow()?;
                continue;
            }
            length => length,
        };
        return Ok(Some(payload(window.take(length))));
    }
}

fn next_grids<R: Read>(
    window: &mut Window<R>,
    grids: &mut Grids,
    dialect: &Dialect,
) -> io::Result<Option<Payload>> {
    match window.next_lines()? {
        Next::Lines(length) => {
            grids.read(&window.bytes()[..length], window.line(), dialect);
            window.skip(length);
        }
        Next::Overlong(line) => {
            grids.finish(dialect);
            grids.records.push(overlong(line));
        }
        Next::End => {
            grids.finish(dialect);
            if grids.records.is_empty() {
                return Ok(None);
            }
        }
    }
    Ok(Some(Payload::Parsed(std::mem::take(&mut grids.records))))
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}
