//! The rules that come with a puzzle, in the other fields of its row. None is passed over in silence.

use std::sync::Arc;

use super::content::{Content, is_layout};
use super::error::Fault;
use super::json::cause_of;
use super::marks::{Mark, Marks, Spacing, is_space, is_wrapping};
use super::names::{Purpose, RuleField};
use super::options::Dialect;
use super::{Doubt, Malformed, Puzzle, Reading};
use crate::{Board, Constraint, Regions, RegionsError, RuleOptions, Shape};

/// What people put in a field of rules when there are none.
const NOTHING: &[&str] = &[
    "", "0", "0.0", "-", "false", "no", "none", "null", "nan", "na", "n/a", "classic", "standard",
    "normal", "regular", "vanilla", "plain", "sudoku",
];

/// A puzzle, and what the fields so far say of its rules.
pub(super) struct StatedRules<'a> {
    puzzle: Puzzle,
    dialect: &'a Dialect,
    rules: RuleOptions,
    /// The field that gave the boxes or the regions.
    divided_by: &'a str,
    /// Fields that look like a layout, under a name that does not say so.
    unnamed_layouts: Vec<(&'a str, Option<Regions>)>,
}

impl<'a> StatedRules<'a> {
    pub fn new(puzzle: Puzzle, dialect: &'a Dialect) -> Self {
        let (divided_by, unnamed_layouts) = ("puzzle", Vec::new());
        let rules = puzzle.rules.as_deref().cloned().unwrap_or_default();
        Self { puzzle, dialect, rules, divided_by, unnamed_layouts }
    }

    /// Adds what a field states. A later field of the same name is on top of an earlier one.
    pub fn add(&mut self, name: &'a str, purpose: Purpose, text: &str) -> Result<(), Malformed> {
        let (text, cells) = (text.trim_matches(is_space), self.puzzle.board.values().len());
        let kind = match purpose {
            Purpose::Rules(kind) if !states_nothing(text) => kind,
            Purpose::Unknown if self.dialect.is_notation(text) => RuleField::Options,
            Purpose::Unknown if (cells..=6 * cells).contains(&text.len()) && is_layout(text) => {
                self.unnamed_layouts.push((name, text.parse().ok()));
                return Ok(());
            }
            _ => return Ok(()),
        };
        let more = self.read(kind, text).and_then(|more| self.check(name, more));
        // The rules stay in a malformed record's text, so that it never reads back as a plain puzzle.
        let more = more.map_err(|cause| self.fault(name, cause, text))?;
        self.divided_by = if more.assumes_shape() { self.divided_by } else { name };
        self.rules = self.rules.with(&more);
        Ok(())
    }

    pub fn finish(mut self) -> Reading {
        let side = self.puzzle.board.side();
        let is_applied =
            |layout: &Option<Regions>| layout.is_some() && *layout == self.rules.regions;
        if let Some((name, _)) = self.unnamed_layouts.iter().find(|(_, it)| !is_applied(it)) {
            return Err(Fault::UnnamedLayout(name.to_string()).about(&self.line()));
        }
        let needs_boxes = self.rules.assumes_shape() && self.dialect.options.side.is_none();
        if needs_boxes && let Err(cause) = Shape::for_side(side) {
            return Err(Fault::Shape { cells: side * side, cause }.about(&self.line()));
        }
        if self.rules != RuleOptions::default() {
            self.puzzle.regions = self.rules.regions.clone().map(Arc::new);
            self.puzzle.rules = Some(Arc::new(self.rules));
        }
        Ok(self.puzzle)
    }

    fn read(&mut self, kind: RuleField, text: &str) -> Result<RuleOptions, String> {
        let (side, mut rules) = (self.puzzle.board.side(), RuleOptions::default());
        let unreadable = || Err("they are not in a form that xdoku knows".to_owned());
        match kind {
            RuleField::Options if text.starts_with('{') && !self.dialect.is_notation(text) => {
                return serde_json::from_str(text).map_err(|error| cause_of(&error));
            }
            RuleField::Options if is_list_of_data(text) => {
                let constraints = serde_json::from_str::<Vec<Constraint>>(text);
                let cause = |error| {
                    format!("they are not in a form that xdoku knows ({})", cause_of(&error))
                };
                rules.constraints = constraints.map_err(cause)?.into();
            }
            RuleField::Options if self.dialect.is_notation(text) => {
                let stated =
                    self.dialect.any_side().read_value(text).map_err(|cause| cause.to_string())?;
                if stated.board != self.puzzle.board
                    && Ok(&stated.board) != Board::empty(side).as_ref()
                {
                    return Err("they have another size or other givens than the puzzle".into());
                }
                self.puzzle.doubt = self.puzzle.doubt.or(stated.doubt);
                rules = stated.rules.as_deref().cloned().unwrap_or_default();
            }
            RuleField::Options => {
                self.puzzle.doubt = self.puzzle.doubt.or(Some(Doubt::RulesInWords))
            }
            RuleField::MaybeRegions if !self.may_be_layout(text) => {}
            RuleField::Regions | RuleField::MaybeRegions => {
                rules.regions = Some(jigsaw(text, side).map_err(|cause| cause.to_string())?);
            }
            RuleField::BoxShape { .. } if text.len() >= side * side => {
                return self.read(RuleField::MaybeRegions, text);
            }
            RuleField::BoxShape { height, width } => {
                let numbers = text.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse);
                let usual = Shape::for_side(side).map(|shape| (shape.rows(), shape.columns())).ok();
                let agrees = |size: usize| {
                    usual.is_some_and(|(rows, columns)| {
                        height && size == rows || width && size == columns
                    })
                };
                match numbers.filter(|&number| number > 0).collect::<Vec<usize>>()[..] {
                    [rows, columns] if height && width => {
                        let shape = Shape::new(rows, columns).map_err(|cause| cause.to_string())?;
                        rules.shape = Some(shape).filter(|_| usual != Some((rows, columns)));
                    }
                    // A lone number may count a box's rows, or the rows of boxes.
                    [size] if height != width && !agrees(size) => return unreadable(),
                    _ => {}
                }
            }
            RuleField::Unreadable => return unreadable(),
        }
        Ok(rules)
    }

    /// Whether a text is as long as a layout, and is neither prose nor another board.
    fn may_be_layout(&self, text: &str) -> bool {
        let marks = Marks::of(&text.replace(['\n', '\r'], " "));
        let letters = marks.cells.iter().filter(|mark| matches!(mark, Mark::Letter(_))).count();
        let is_prose = marks.spacing == Spacing::Ragged && letters * 2 > marks.cells.len();
        marks.cells.len() * 2 > self.puzzle.board.values().len()
            && (!is_prose || text.starts_with(['[', '{']) || is_layout(text))
            && !matches!(self.dialect.content(text), Content::Puzzle | Content::Quoted)
    }

    /// The rules of one more field, if they suit the board and the fields before it.
    fn check(&self, name: &str, more: RuleOptions) -> Result<RuleOptions, String> {
        let (side, earlier) = (self.puzzle.board.side(), &self.rules);
        let is_rival = !more.assumes_shape() && !earlier.assumes_shape() && name != self.divided_by;
        match more.side() {
            Some(other) if other != side => {
                Err(format!("they are for {other}x{other}, but the board is {side}x{side}"))
            }
            _ if is_rival && (more.shape, &more.regions) != (earlier.shape, &earlier.regions) => {
                Err(format!("they divide the board otherwise than \"{}\" does", self.divided_by))
            }
            _ => Ok(more),
        }
    }

    fn fault(&self, name: &str, cause: String, text: &str) -> Malformed {
        let text: String = text.chars().take(Malformed::KEPT).collect();
        Fault::InField { name: name.to_owned(), cause }.about(&format!("{} {text}", self.line()))
    }

    fn line(&self) -> String {
        self.puzzle.alphabet.line(&self.puzzle.board)
    }
}

fn states_nothing(text: &str) -> bool {
    let word = text.trim_matches(|c| is_wrapping(c) || c == ',');
    NOTHING.iter().any(|nothing| nothing.eq_ignore_ascii_case(word))
}

/// Whether a text is a list of objects, lists or numbers, and not of sentences.
fn is_list_of_data(text: &str) -> bool {
    let first = text.strip_prefix('[').map(str::trim_start);
    first.is_some_and(|first| first.starts_with(|c: char| "{[(".contains(c) || c.is_ascii_digit()))
}

fn jigsaw(layout: &str, side: usize) -> Result<Regions, RegionsError> {
    let regions: Regions = layout.parse()?;
    if regions.side() != side {
        return Err(RegionsError::Side { regions: regions.side(), rules: side });
    }
    regions.check_cover().map(|()| regions)
}
