//! The rules that come with a puzzle, in a field named `rules` or `regions`.

use std::sync::Arc;

use super::columns::same_name;
use super::error::Fault;
use super::marks::{is_space, is_wrapping};
use super::options::Dialect;
use super::{Doubt, Puzzle, Reading};
use crate::{Regions, RegionsError, RuleOptions, Shape};

/// Where the fields of rules are among a record's fields, or what they hold.
#[derive(Clone, Copy, Debug)]
pub(super) struct RuleFields<T> {
    pub rules: Option<T>,
    pub regions: Option<T>,
}

impl<T> RuleFields<T> {
    /// xdoku adds its own `xdoku_rules` after an input's `rules`, so the last of those counts.
    pub fn among<N: AsRef<str>>(fields: impl IntoIterator<Item = (N, T)>) -> Self {
        let mut found = Self { rules: None, regions: None };
        for (name, value) in fields {
            if is_regions_name(name.as_ref()) {
                found.regions.get_or_insert(value);
            } else if is_rules_name(name.as_ref()) {
                found.rules = Some(value);
            }
        }
        found
    }

    pub fn any(&self) -> bool {
        self.rules.is_some() || self.regions.is_some()
    }

    pub fn map<'a, U>(&'a self, change: impl Fn(&'a T) -> Option<U>) -> RuleFields<U> {
        let changed = |field: &'a Option<T>| field.as_ref().and_then(&change);
        RuleFields { rules: changed(&self.rules), regions: changed(&self.regions) }
    }
}

pub(super) fn is_regions_name(name: &str) -> bool {
    same_name(name, "regions")
}

pub(super) fn is_rules_name(name: &str) -> bool {
    same_name(name.trim_start_matches("xdoku_"), "rules")
}

/// Whether a field, perhaps a nested one such as `meta.rules`, holds rules and so is no board.
pub(super) fn holds_rules(name: &str) -> bool {
    name.rsplit('.').next().is_some_and(|name| is_regions_name(name) || is_rules_name(name))
}

impl Dialect {
    /// A puzzle with the rules that its fields state. An empty field states none. Any that it has
    /// already are from a JSON object closer to it, and so are on top.
    pub fn with_rules(&self, mut puzzle: Puzzle, fields: &RuleFields<impl AsRef<str>>) -> Reading {
        let (side, line) = (puzzle.board.side(), || puzzle.alphabet.line(&puzzle.board));
        let [text, layout] = [&fields.rules, &fields.regions].map(|field| {
            let text = field.as_ref().map(|text| text.as_ref().trim_matches(is_space));
            text.filter(|text| !text.chars().all(is_wrapping))
        });
        let regions = layout.map(|layout| jigsaw(layout, side)).transpose();
        let regions = regions.map_err(|cause| Fault::Regions(cause).about(&line()))?;
        let data = text.filter(|text| text.starts_with('{'));
        // The rules stay in a malformed record's text, so that it never reads back as a plain puzzle.
        let rules = parse(data, regions, side).map_err(|cause| {
            Fault::Rules(cause).about(&format!("{} {}", line(), data.unwrap_or_default()))
        })?;
        let rules = puzzle.rules.iter().fold(rules, |outer, inner| outer.with(inner));
        let needs_boxes = rules.assumes_shape() && self.options.side.is_none();
        if needs_boxes && let Err(cause) = Shape::for_side(side) {
            return Err(Fault::Shape { cells: side * side, cause }.about(&line()));
        }
        puzzle.doubt = puzzle.doubt.or((text != data).then_some(Doubt::RulesInWords));
        puzzle.regions = rules.regions.clone().map(Arc::new);
        puzzle.rules = (rules != RuleOptions::default()).then(|| Arc::new(rules));
        Ok(puzzle)
    }
}

fn jigsaw(layout: &str, side: usize) -> Result<Regions, RegionsError> {
    let regions: Regions = layout.parse()?;
    if regions.side() != side {
        return Err(RegionsError::Side { regions: regions.side(), rules: side });
    }
    regions.check_cover().map(|()| regions)
}

/// The rules in JSON `data` together with these regions, if they agree and are for this side.
fn parse(data: Option<&str>, regions: Option<Regions>, side: usize) -> Result<RuleOptions, String> {
    let rules = data.map(serde_json::from_str::<RuleOptions>).transpose();
    let mut rules = rules.map_err(|error| super::json::cause_of(&error))?.unwrap_or_default();
    if let Some(regions) = regions {
        if rules.shape.is_some() || rules.regions.as_ref().is_some_and(|other| *other != regions) {
            return Err("they divide the board otherwise than the field \"regions\" does".into());
        }
        rules.regions = Some(regions);
    }
    match rules.side().filter(|&other| other != side) {
        Some(other) => Err(format!("they are for {other}x{other}, but the board is {side}x{side}")),
        None => Ok(rules),
    }
}
