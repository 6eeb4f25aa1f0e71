//! Finding a table's delimiter, header and column of puzzles from its first rows.

use std::borrow::Cow;

use itertools::Itertools;

use super::Table;
use super::rows::{Quoting, rows, split};
use crate::text::Layout;
use crate::text::columns::{Column, cell_groups};
use crate::text::content::Content;
use crate::text::detect::{PlainLayout, Plan};
use crate::text::encoding::text_of;
use crate::text::error::Fault;
use crate::text::header::{Header, SURVEYED_ROWS};
use crate::text::line::is_comment;
use crate::text::marks::is_wrapping;
use crate::text::names::{is_answer_name, is_puzzle_name, same_name};
use crate::text::options::Dialect;
use crate::text::resemble::is_partial_puzzle;
use crate::text::row::numbered;

struct SampledRow<'a> {
    start: usize,
    next: usize,
    text: Cow<'a, str>,
    fields: Vec<Cow<'a, str>>,
    contents: Vec<Content>,
}

impl SampledRow<'_> {
    fn has_board(&self) -> bool {
        self.contents.iter().any(|&content| content != Content::Other)
    }

    fn filled_fields(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().map(|field| field.trim_matches(is_wrapping)).filter(|f| !f.is_empty())
    }
}

/// The plan for the table that `head` starts, if it is one. `line` is the number of its first line.
pub fn survey(head: &[u8], line: u64, dialect: &Dialect) -> Result<Option<Plan>, Fault> {
    // Until the header is known, any square may be a jigsaw.
    let dialect = dialect.any_side();
    let is_forced =
        dialect.options.layout == Some(Layout::Table) || dialect.options.column.is_some();
    let delimiters = b"\t;,".iter().copied().filter(|&d| d == b',' || head.contains(&d));
    let samples = delimiters.map(|delimiter| Sample::new(head, delimiter, dialect));
    let samples = samples.filter(|sample| sample.is_table() || is_forced);
    let best =
        samples.max_by_key(|sample| (sample.boards(), sample.header.is_some(), sample.width()));
    let best = best.filter(|sample| !sample.rows.is_empty());
    best.map(|sample| sample.into_plan(line, dialect)).transpose()
}

/// The first rows, as one delimiter splits them.
struct Sample<'a> {
    head: &'a [u8],
    delimiter: u8,
    rows: Vec<SampledRow<'a>>,
    header: Option<usize>,
    /// The first row of data.
    first: usize,
}

impl<'a> Sample<'a> {
    fn new(head: &'a [u8], delimiter: u8, dialect: &Dialect) -> Self {
        let (mut sampled, mut boards) = (Vec::new(), 0);
        // The last row whose fields are named for cells, and the columns that those make.
        let mut cells: Option<(usize, Vec<Column>)> = None;
        for row in rows(head, delimiter, true) {
            let (start, bytes) = (row.span.start, &head[row.span]);
            let text = text_of(bytes);
            let fields = match row.quoting {
                Quoting::Unclosed => bytes.split(|&byte| byte == delimiter).map(text_of).collect(),
                _ => split(bytes, delimiter),
            };
            if dialect.is_ignorable(&text) && !(is_comment(&text) && fields.len() > 1) {
                continue;
            }
            let content = |field: &Cow<'_, str>| match dialect.is_comment(field) {
                true => Content::Other,
                false => dialect.content(field),
            };
            let mut contents = fields.iter().map(content).collect_vec();
            if boards == 0 && !cell_groups(&fields).is_empty() {
                cells = Some((sampled.len(), Column::all_of(&fields).split_off(fields.len())));
            } else if let Some((_, columns)) = &cells {
                let field = |at: usize| Cow::from(fields.get(at).map_or("", |field| field));
                let joined = columns.iter().map(|column| dialect.content(&column.text(field)));
                contents.extend(joined.filter(|content| content.is_readable()));
            }
            let row = SampledRow { start, next: row.next, text, fields, contents };
            boards += usize::from(row.has_board());
            sampled.push(row);
            if boards == SURVEYED_ROWS {
                break;
            }
        }
        let first_board = sampled.iter().position(SampledRow::has_board).unwrap_or(sampled.len());
        // A row of a large grid that counts its columns has few small boards below it.
        let has_boards =
            |&header: &usize| boards * 2 >= sampled.len() - header && header < first_board;
        let named_cells = cells.map(|(header, _)| header).filter(has_boards);
        let header = named_cells.or_else(|| find_header(&sampled, first_board, dialect));
        let first_partial =
            sampled[..first_board].iter().position(|row| is_partial_puzzle(&row.text));
        let first = header.map_or(first_partial.unwrap_or(first_board), |header| header + 1);
        Self { head, delimiter, rows: sampled, header, first }
    }

    fn body(&self) -> impl Iterator<Item = &SampledRow<'a>> {
        self.rows[self.first..].iter().filter(|row| row.has_board() || !is_comment(&row.text))
    }

    fn boards(&self) -> usize {
        // A board that is only quoted may be one that the wrong delimiter has left among other fields.
        let is_readable = |content: &Content| matches!(content, Content::Puzzle | Content::Full);
        self.body().filter(|row| row.contents.iter().any(is_readable)).count()
    }

    fn width(&self) -> usize {
        match self.header {
            Some(header) => self.rows[header].fields.len(),
            None => self.body().map(|row| row.fields.len()).max().unwrap_or(1),
        }
    }

    /// Whether the rows are plainly a table's, and not lines that happen to hold the delimiter.
    fn is_table(&self) -> bool {
        let with_boards = || self.body().filter(|row| row.has_board());
        let with_fields = with_boards().filter(|row| row.fields.len() > 1).count();
        let is_quoted =
            || with_boards().any(|row| row.text.starts_with('"') && row.text.contains('\n'));
        let is_prose = |content: &Content| matches!(content, Content::Quoted | Content::Other);
        match (self.header, with_boards().count()) {
            (_, 0) => false,
            (Some(_), all) if self.width() > 1 => with_fields * 2 > all,
            (Some(_), _) => with_fields == 0 && self.boards() > 0 && self.has_one_plain_column(),
            // A sentence may have a comma in it.
            (None, _) if self.body().all(|row| row.contents.iter().all(is_prose)) => false,
            (None, all) => {
                with_fields == all && self.body().any(|row| row.filled_fields().count() > 1)
                    || is_quoted()
            }
        }
    }

    /// Whether a lone name such as `puzzle` heads a column, and not a grid or lines with more fields.
    fn has_one_plain_column(&self) -> bool {
        self.body().all(|row| {
            row.text.starts_with('"') || (row.text.len() > 36 && !row.text.contains([' ', ':']))
        })
    }

    fn into_plan(self, first_line: u64, dialect: &Dialect) -> Result<Plan, Fault> {
        let names: Vec<String> = match self.header {
            Some(header) => self.rows[header].fields.iter().map(|name| name.to_string()).collect(),
            None => (0..self.width()).map(numbered).collect(),
        };
        let mut header = Header::new(names, dialect);
        let survey =
            header.survey(&self.body().map(|row| &row.fields[..]).collect_vec(), dialect)?;
        // The header, if there is one, lies between these. Above it are titles.
        let (start, body) = match (self.header, self.rows.get(self.first)) {
            (Some(header), _) => (self.rows[header].start, self.rows[header].next),
            (None, first) => first.map_or((0, 0), |row| (row.start, row.start)),
        };
        let written_header = self.head[start..body].to_vec();
        let table =
            Table { delimiter: self.delimiter, header, written_header, column: survey.column };
        let mut plan = Plan::new(PlainLayout::Table(table.into()), body, survey.puzzles);
        plan.note_titles(&self.head[..start], first_line);
        plan.warnings.extend(survey.warning);
        Ok(plan)
    }
}

/// The header among the rows above the first board: the last that has a known name and is as wide
/// as the table, or else the last that could be a row of names.
fn find_header(rows: &[SampledRow<'_>], first_board: usize, dialect: &Dialect) -> Option<usize> {
    let width = rows.get(first_board).map(|row| row.fields.len());
    let could_be_names = |row: &SampledRow<'_>| {
        let is_as_wide = width.is_none_or(|width| (row.fields.len() > 1) == (width > 1));
        // A spreadsheet pads a title with empty fields; a header has few.
        is_as_wide
            && row.filled_fields().count() >= row.fields.len().min(2)
            && !is_partial_puzzle(&row.text)
    };
    let is_known = |name: &str| match &dialect.options.column {
        Some(wanted) if same_name(name, wanted) => true,
        _ => (is_puzzle_name(name) || is_answer_name(name)) && !name.contains(' '),
    };
    let has_known_name = |row: &SampledRow<'_>| row.filled_fields().any(is_known);
    let fits = |row: &SampledRow<'_>| {
        !is_comment(&row.text) && row.fields.len() > 1 && Some(row.fields.len()) == width
    };
    let above = &rows[..first_board];
    let last = |is: &dyn Fn(&SampledRow<'_>) -> bool| {
        above.iter().rposition(|r| could_be_names(r) && is(r))
    };
    last(&|row| has_known_name(row) && (!is_comment(&row.text) || Some(row.fields.len()) == width))
        .or_else(|| last(&fits))
}
