//! Which of a table's fields is the puzzle, and which hold its rules.
//!
//! CSV, JSON, XML and typed tables all become rows of named fields, and this is the one place that
//! chooses among those. A table with fixed columns is [surveyed](Header::survey) once. Any other row
//! has its puzzle [picked](Header::pick) by the same ranks.

use std::borrow::Cow;

use itertools::Itertools;
use smallvec::SmallVec;

use super::columns::{Column, find_columns};
use super::content::{Content, SHORTEST};
use super::error::{Excerpt, Fault};
use super::names::{Purpose, RuleField};
use super::options::Dialect;
use super::own_rules::StatedRules;
use super::{Doubt, Puzzle, Reading};

/// Rows that are looked at, beyond which another would hardly change which column is chosen.
pub(super) const SURVEYED_ROWS: usize = 40;

/// The names of a row's fields, and what they are for.
#[derive(Clone, Debug)]
pub(super) struct Header {
    pub names: Vec<String>,
    pub columns: Vec<Column>,
    /// One for each of the columns.
    pub purposes: Vec<Purpose>,
    /// The columns that may hold rules.
    rules: Vec<usize>,
}

/// The column that holds a row's puzzle.
pub(super) struct Pick {
    pub column: usize,
    pub content: Content,
    pub reading: Reading,
}

/// What the first rows of a table show.
pub(super) struct Survey {
    /// The column of puzzles.
    pub column: usize,
    /// The puzzles that can be read.
    pub puzzles: Vec<Puzzle>,
    pub warning: Option<String>,
}

impl Header {
    pub fn new(names: Vec<String>, dialect: &Dialect) -> Self {
        let (columns, options) = (Column::all_of(&names), &dialect.options);
        let purpose = |column: &Column| match Purpose::of(&column.name, options) {
            Purpose::Unknown if dialect.usual_column.as_ref() == Some(&column.name) => {
                Purpose::Puzzle
            }
            // `s0` to `s80` beside `p0` to `p80`, as `solution_0` to `solution_80` would be.
            Purpose::Unknown => Purpose::of(&column.fields[0].1, options),
            purpose => purpose,
        };
        let mut purposes = columns.iter().map(purpose).collect_vec();
        // A board's cells are of no use one by one.
        let cells = columns[names.len()..].iter().flat_map(|board| &board.fields);
        for &(cell, _) in cells {
            if matches!(purposes[cell], Purpose::Rules(_)) {
                purposes[cell] = Purpose::Ignored;
            }
        }
        // Columns can also be given by number.
        let regions =
            options.regions_column.iter().map(|it| (it, Purpose::Rules(RuleField::Regions)));
        let ignored = options.ignored_fields.iter().map(|name| (name, Purpose::Ignored));
        let puzzle = options.column.iter().map(|name| (name, Purpose::Puzzle));
        for (wanted, purpose) in ignored.chain(regions).chain(puzzle) {
            find_columns(&names, wanted).into_iter().for_each(|index| purposes[index] = purpose);
        }
        let rules =
            purposes.iter().positions(|p| matches!(p, Purpose::Rules(_) | Purpose::Unknown));
        Self { rules: rules.collect(), names, columns, purposes }
    }

    /// Whether a field is named for rules, which may suit a board whose side has no boxes.
    pub fn names_rules(&self) -> bool {
        self.purposes.iter().any(|purpose| matches!(purpose, Purpose::Rules(_)))
    }

    /// The field that is named for puzzles, if no other is, none is named for rules, and none is a cell.
    pub fn only_named_field(&self) -> Option<usize> {
        let named = self.purposes.iter().positions(|&purpose| purpose == Purpose::Puzzle);
        let is_plain = self.columns.len() == self.names.len() && !self.names_rules();
        named.exactly_one().ok().filter(|_| is_plain)
    }

    /// Whether a row's puzzle can be read with no look at its other fields.
    #[inline]
    pub fn has_no_rules(&self) -> bool {
        self.rules.is_empty()
    }

    /// Chooses the column of puzzles for a whole table, from the fields of its first rows.
    pub fn survey(&mut self, rows: &[&[Cow<'_, str>]], dialect: &Dialect) -> Result<Survey, Fault> {
        let options = &dialect.options;
        let texts = |column: usize| {
            let field = |row: &[Cow<'_, str>], at| {
                row.get(at).map_or("", |text: &Cow<'_, str>| text).to_owned()
            };
            let column = &self.columns[column];
            rows.iter().map(|row| column.text(|at| field(row, at).into())).collect_vec()
        };
        let texts = (0..self.columns.len()).map(texts).collect_vec();
        let content = |texts: &Vec<Cow<'_, str>>| {
            Content::of_column(texts.iter().map(|text| dialect.any_side().content(text)))
        };
        let contents = texts.iter().map(content).enumerate().collect_vec();
        let regions = Purpose::Rules(RuleField::Regions);
        if let Some(name) =
            options.regions_column.as_ref().filter(|_| !self.purposes.contains(&regions))
        {
            return Err(Fault::NoSuchColumn("regions column", name.clone(), self.names.clone()));
        }
        let are_same = |a: usize, b: usize| texts[a] == texts[b];
        let (column, runner_up) = match self.wanted(dialect) {
            Some(wanted) => (wanted?, None),
            None => self.choose_for_table(&contents, are_same)?,
        };
        let warning = runner_up.map(|runner_up| {
            let [chosen, other] = [column, runner_up].map(|at| Excerpt(&self.columns[at].name));
            let advice = options.names.advice(format!("{} chooses", options.names.of("column")));
            format!("read the column \"{chosen}\", though \"{other}\" holds puzzles too{advice}")
        });
        let is_plain =
            |at: usize| self.purposes[at] == Purpose::Unknown && contents[at].1 != Content::Layout;
        self.rules.retain(|&at| at != column && !is_plain(at));
        let puzzles =
            texts[column].iter().filter_map(|text| dialect.any_side().read_field(text).ok());
        Ok(Survey { column, puzzles: puzzles.collect(), warning })
    }

    fn choose_for_table(
        &self,
        contents: &[(usize, Content)],
        are_same: impl Fn(usize, usize) -> bool,
    ) -> Result<(usize, Option<usize>), Fault> {
        // In xdoku's own output the puzzle stands again after the input's columns and `line`.
        let own = &contents[..self.names.iter().position(|name| name == "line").unwrap_or(0)];
        let chosen = (self.choose(contents, &are_same))
            .or_else(|fault| self.choose(own, &are_same)?.ok_or(fault).map(Some))?;
        // A table of nothing but answers is there to be validated.
        let lone_answer = contents.iter().filter(|(_, content)| *content != Content::Other);
        let lone_answer = lone_answer.exactly_one().ok().map(|&(column, _)| column);
        let named = self.purposes.iter().position(|&purpose| purpose == Purpose::Puzzle);
        (chosen.or(lone_answer.or(named).map(|column| (column, None))))
            .ok_or_else(|| Fault::NoPuzzleField(self.names.clone()))
    }

    /// The puzzle among one row's fields, without its rules.
    pub fn pick<'a>(
        &self,
        field: impl Fn(usize) -> Cow<'a, str> + Copy,
        dialect: &Dialect,
    ) -> Result<Pick, Fault> {
        let examine = |column: usize| {
            let (content, reading) = dialect.examine(&self.columns[column].text(field));
            // With no other rows to show that a field is the puzzle's, its name has to.
            let is_missing = reading.as_ref().is_err_and(|cause| *cause.fault() == Fault::Missing);
            Pick { column, content: if is_missing { Content::Damaged } else { content }, reading }
        };
        if let Some(wanted) = self.wanted(dialect) {
            return wanted.map(examine);
        }
        let named = self.purposes.iter().positions(|&purpose| purpose == Purpose::Puzzle);
        let mut picks: SmallVec<[Pick; 2]> = named.map(examine).collect();
        // Beside a named puzzle only another of its size matters, so prose need not be read.
        let named = picks.iter().find(|pick| pick.content == Content::Puzzle);
        let cells = named.and_then(|pick| Some(pick.reading.as_ref().ok()?.board.values().len()));
        let lengths = cells.map_or(SHORTEST / 2..=usize::MAX, |cells| cells..=6 * cells);
        for (column, &purpose) in self.purposes.iter().enumerate() {
            if purpose != Purpose::Puzzle
                && purpose.may_be_puzzle()
                && lengths.contains(&self.columns[column].text(field).trim().len())
            {
                picks.push(examine(column));
            }
        }
        let contents: SmallVec<[_; 4]> = picks.iter().map(|p| (p.column, p.content)).collect();
        let reading = |column| picks.iter().find(|pick| pick.column == column).map(|p| &p.reading);
        let (column, runner_up) = (self.choose(&contents, |a, b| reading(a) == reading(b))?)
            .ok_or_else(|| Fault::NoPuzzleField(self.names.clone()))?;
        let mut pick =
            picks.into_iter().find(|pick| pick.column == column).expect("it was offered");
        if let Ok(puzzle) = &mut pick.reading {
            puzzle.doubt = puzzle.doubt.or(runner_up.map(|_| Doubt::SecondPuzzle));
        }
        Ok(pick)
    }

    /// The column that the caller asks for, if any.
    fn wanted(&self, dialect: &Dialect) -> Option<Result<usize, Fault>> {
        let wanted = dialect.options.column.as_ref()?;
        let named = || self.purposes.iter().positions(|&purpose| purpose == Purpose::Puzzle);
        let board_with = |field: usize| {
            self.columns.iter().rposition(|column| column.fields.iter().any(|it| it.0 == field))
        };
        // Of nested fields with that name, the outermost is meant.
        let depth = |&column: &usize| self.columns[column].name.matches('.').count();
        let found = named().map(|at| board_with(at).unwrap_or(at)).unique().min_set_by_key(depth);
        Some(match found[..] {
            [column] => Ok(column),
            [] => Err(Fault::NoSuchColumn("column", wanted.clone(), self.names.clone())),
            _ => Err(Fault::Ambiguous(found.iter().map(|at| (at + 1).to_string()).collect())),
        })
    }

    /// The column that holds the puzzle, by content first and by name where that does not decide, and
    /// another that holds other puzzles but has a less fitting name.
    fn choose(
        &self,
        contents: &[(usize, Content)],
        are_same: impl Fn(usize, usize) -> bool,
    ) -> Result<Option<(usize, Option<usize>)>, Fault> {
        let any_board = contents.iter().any(|&(_, content)| content != Content::Other);
        let rank = |&(column, content): &(usize, Content)| {
            let purpose = self.purposes[column];
            Some(match (content, purpose == Purpose::Puzzle) {
                _ if !purpose.may_be_puzzle() => None?,
                (Content::Puzzle, true) => 0,
                (Content::Damaged, true) => 1,
                (Content::Puzzle, false) => 2,
                (Content::Full | Content::Layout, true) => 3,
                (Content::Quoted, true) => 4,
                (Content::Damaged, false) if purpose == Purpose::Unknown => 5,
                (Content::Quoted, false) => 6,
                (Content::Other, true) if any_board => 7,
                (Content::Full, false) => 8,
                (Content::Layout, false) if purpose == Purpose::Unknown => 9,
                _ => None?,
            })
        };
        let ranked = |wanted| contents.iter().filter(move |field| rank(field) == Some(wanted));
        let Some(best) = contents.iter().filter_map(rank).min() else { return Ok(None) };
        let &(first, content) = ranked(best).next().expect("the best rank is a column's");
        let differs = |field: &&(usize, Content)| field.0 != first && !are_same(first, field.0);
        // Of columns that are all damaged, the first is the one to complain about.
        if content != Content::Damaged && ranked(best).any(|field| differs(&field)) {
            let names = ranked(best).map(|&(column, _)| self.columns[column].name.clone());
            return Err(Fault::Ambiguous(names.collect()));
        }
        let runner_up = ranked(2).find(differs).filter(|_| best < 2);
        Ok(Some((first, runner_up.map(|field| field.0))))
    }

    /// The puzzle from one column of a row, with the rules that the others state.
    pub fn with_rules<'a>(
        &self,
        puzzle: Puzzle,
        column: Option<usize>,
        field: impl Fn(usize) -> Cow<'a, str> + Copy,
        dialect: &Dialect,
    ) -> Reading {
        let mut stated = StatedRules::new(puzzle, dialect);
        for &at in self.rules.iter().filter(|&&at| Some(at) != column) {
            stated.add(&self.columns[at].name, self.purposes[at], &self.columns[at].text(field))?;
        }
        stated.finish()
    }
}
