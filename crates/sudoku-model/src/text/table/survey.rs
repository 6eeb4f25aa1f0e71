//! Finding a table's delimiter, header and column of puzzles from its first rows.

use std::borrow::Cow;

use itertools::Itertools;

use super::Table;
use super::rows::{Quoting, rows, split};
use crate::text::Layout;
use crate::text::columns::{
    Choice, Content, SURVEYED_ROWS, choose, find_columns, is_answer_name, is_puzzle_name, same_name,
};
use crate::text::detect::{PlainLayout, Plan};
use crate::text::encoding::text_of;
use crate::text::error::{Excerpt, Fault};
use crate::text::line::{is_comment, is_ignorable};
use crate::text::marks::is_wrapping;
use crate::text::options::Dialect;
use crate::text::own_rules::RuleFields;
use crate::text::resemble::is_partial_puzzle;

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
    let dialect = &Dialect { has_rules: true, ..dialect.clone() };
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
        for row in rows(head, delimiter, true) {
            let (start, bytes) = (row.span.start, &head[row.span]);
            let text = text_of(bytes);
            let fields = match row.quoting {
                Quoting::Unclosed => bytes.split(|&byte| byte == delimiter).map(text_of).collect(),
                _ => split(bytes, delimiter),
            };
            if is_ignorable(&text) && !(is_comment(&text) && fields.len() > 1) {
                continue;
            }
            let content = |field: &Cow<'_, str>| match field.len() {
                0..4 => Content::Other,
                _ if is_comment(field) => Content::Other,
                _ => Content::of(&dialect.read_value(field)),
            };
            let contents = fields.iter().map(content).collect();
            let row = SampledRow { start, next: row.next, text, fields, contents };
            boards += usize::from(row.has_board());
            sampled.push(row);
            if boards == SURVEYED_ROWS {
                break;
            }
        }
        let first_board = sampled.iter().position(SampledRow::has_board).unwrap_or(sampled.len());
        let header = find_header(&sampled, first_board, dialect);
        let first_partial =
            sampled[..first_board].iter().position(|row| is_partial_puzzle(&row.text));
        let first = header.map_or(first_partial.unwrap_or(first_board), |header| header + 1);
        Self { head, delimiter, rows: sampled, header, first }
    }

    fn body(&self) -> impl Iterator<Item = &SampledRow<'a>> {
        self.rows[self.first..].iter().filter(|row| row.has_board() || !is_comment(&row.text))
    }

    fn boards(&self) -> usize {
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
        match (self.header, with_boards().count()) {
            (_, 0) => false,
            (Some(_), all) if self.width() > 1 => with_fields * 2 > all,
            (Some(_), _) => with_fields == 0 && self.boards() > 0 && self.has_one_plain_column(),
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

    /// What most of a column's fields hold.
    fn content(&self, column: usize) -> Content {
        let counts = self.body().filter_map(|row| row.contents.get(column).copied()).counts();
        let count = |content| counts.get(&content).copied().unwrap_or(0);
        let [unsolved, full, damaged] =
            [Content::Puzzle, Content::Full, Content::Damaged].map(count);
        match unsolved + full + damaged {
            boards if boards == 0 || boards * 4 < count(Content::Other) => Content::Other,
            _ if unsolved > 0 && unsolved * 4 >= full => Content::Puzzle,
            _ if full >= damaged => Content::Full,
            _ => Content::Damaged,
        }
    }

    fn into_plan(self, first_line: u64, dialect: &Dialect) -> Result<Plan, Fault> {
        let names: Vec<String> = match self.header {
            Some(header) => self.rows[header].fields.iter().map(|name| name.to_string()).collect(),
            None => (1..=self.width()).map(|number| format!("column{number}")).collect(),
        };
        let rule_columns = RuleFields::among(names.iter().zip(0..));
        let Choice { index: column, runner_up } = self.choose_column(&names, dialect)?;
        let warning = runner_up.map(|runner_up| {
            let (chosen, other) = (Excerpt(&names[column]), Excerpt(&names[runner_up]));
            let option = dialect.options.names.of("column");
            format!(
                "read the column \"{chosen}\"; \"{other}\" holds puzzles too, and {option} chooses"
            )
        });
        let fields = self.body().filter_map(|row| row.fields.get(column));
        let puzzles = fields.filter_map(|field| dialect.read_value(field).ok()).collect();
        // The header, if there is one, lies between these. Above it are titles.
        let (start, body) = match (self.header, self.rows.get(self.first)) {
            (Some(header), _) => (self.rows[header].start, self.rows[header].next),
            (None, first) => first.map_or((0, 0), |row| (row.start, row.start)),
        };
        let header = self.head[start..body].to_vec();
        let table = Table { delimiter: self.delimiter, names, header, column, rule_columns };
        let mut plan = Plan::new(PlainLayout::Table(table), body, puzzles);
        plan.note_titles(&self.head[..start], first_line);
        plan.warnings.extend(warning);
        Ok(plan)
    }

    fn choose_column(&self, names: &[String], dialect: &Dialect) -> Result<Choice, Fault> {
        let only = |index| Choice { index, runner_up: None };
        if let Some(wanted) = &dialect.options.column {
            return match &find_columns(names, wanted)[..] {
                &[index] => Ok(only(index)),
                [] => Err(Fault::NoSuchColumn(wanted.clone(), names.to_vec())),
                tied => Err(Fault::Ambiguous(tied.iter().map(|i| (i + 1).to_string()).collect())),
            };
        }
        let columns = names.iter().enumerate().map(|(i, name)| (name.as_str(), self.content(i)));
        let columns = columns.collect_vec();
        // A table of nothing but answers is there to be validated.
        let lone_answer =
            columns.iter().positions(|column| column.1 != Content::Other).exactly_one();
        let named = || names.iter().position(|name| is_puzzle_name(name));
        // In xdoku's own output the puzzle stands again after the input's columns and `line`.
        let added = names.iter().position(|name| name == "line").unwrap_or(0);
        let chosen =
            choose(&columns).or_else(|fault| choose(&columns[..added])?.ok_or(fault).map(Some));
        (chosen?.or(lone_answer.ok().or_else(named).map(only)))
            .ok_or_else(|| Fault::NoPuzzleField(names.to_vec()))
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
