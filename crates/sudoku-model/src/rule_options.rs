//! Rules as a user states them, for boards of whatever size turn up.

use std::fmt::{self, Display};
use std::str::FromStr;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::text::ReadOptions;
use crate::{Constraint, ConstraintKind, Diagonal, Regions, RegionsError, Rules, Shape};

/// The rules as a user states them. By default: the usual boxes for each board's size.
///
/// With serde, and when displayed, they are the object that a record has in its field `rules`.
///
/// ```
/// let rules: sudoku_model::RuleOptions = serde_json::from_str(r#"{"box": [3, 2], "diagonals": true}"#)?;
/// assert_eq!(rules.to_string(), r#"{"box":"3x2","diagonals":true}"#);
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "RuleData", try_from = "RuleData")]
#[non_exhaustive]
pub struct RuleOptions {
    /// The shape of the boxes.
    pub shape: Option<Shape>,
    /// A jigsaw's regions, in place of boxes. A puzzle that brings its own keeps those.
    pub regions: Option<Regions>,
    /// The diagonals that are units too.
    pub diagonals: Vec<Diagonal>,
    /// Whether Windoku's windows are units too.
    pub windoku: bool,
    /// More regions that are units too.
    pub extra_regions: Vec<Regions>,
    /// The rules that are not units, such as cages and the anti-knight rule.
    pub constraints: Arc<[Constraint]>,
}

impl RuleOptions {
    /// These rules and a puzzle's `own` together. Its boxes or regions replace these.
    #[must_use]
    pub fn with(&self, own: &Self) -> Self {
        let division = if own.assumes_shape() { self } else { own };
        let extra = self.extra_regions.iter().chain(&own.extra_regions);
        let has =
            |which: &Diagonal| self.diagonals.contains(which) || own.diagonals.contains(which);
        Self {
            shape: division.shape.filter(|_| division.regions.is_none()),
            regions: division.regions.clone(),
            diagonals: [Diagonal::Main, Diagonal::Anti].into_iter().filter(has).collect(),
            windoku: self.windoku || own.windoku,
            extra_regions: extra.unique().cloned().collect(),
            constraints: match (&*self.constraints, &*own.constraints) {
                (_, []) => Arc::clone(&self.constraints),
                ([], _) => Arc::clone(&own.constraints),
                (shared, own) => shared.iter().chain(own).unique().cloned().collect(),
            },
        }
    }

    /// The same rules in one order, so that two ways of listing them compare equal.
    #[must_use]
    pub fn sorted(&self) -> Self {
        let mut constraints = self.constraints.to_vec();
        let sets = constraints.iter_mut().filter(|it| it.kind.ignores_order());
        sets.for_each(|it| it.cells.sort_unstable());
        Self { constraints: constraints.into_iter().sorted().collect(), ..self.clone() }
    }

    /// What a record must state for a board of this side to be read back under these rules; `None`
    /// if they are the usual ones.
    pub fn unusual(&self, side: usize) -> Option<Self> {
        let mut rules = self.with(&Self::default());
        let shape = self.boxes(side).filter(|_| self.regions.is_none());
        rules.shape = shape.filter(|&shape| Shape::for_side(side) != Ok(shape));
        (rules != Self::default()).then_some(rules)
    }

    /// The side that the options are for, if they fix one.
    pub fn side(&self) -> Option<usize> {
        let of_division = self.regions.as_ref().map(Regions::side).or(self.shape.map(Shape::side));
        of_division.or(self.extra_regions.first().map(Regions::side))
    }

    /// The rules for boards of the [fixed side](Self::side), or else of this one. A prime side with no
    /// regions makes a Latin square.
    ///
    /// # Errors
    /// The options contradict each other or the side, or no board has that side.
    pub fn rules(&self, side: usize) -> Result<Rules, RegionsError> {
        let rules = match (&self.regions, self.boxes(self.side().unwrap_or(side))) {
            (Some(regions), _) => Rules::jigsaw(regions)?,
            (None, Some(shape)) => Rules::new(shape),
            (None, None) => return Err(RegionsError::CellCount(side.saturating_mul(side))),
        };
        let rules = self.diagonals.iter().copied().fold(rules, Rules::with_diagonal);
        let windows = self.windoku.then(|| Regions::windoku(rules.side())).transpose()?;
        let mut extra = windows.iter().chain(&self.extra_regions);
        extra.try_fold(rules, Rules::with_extra_regions)?.with_constraints(self.constraints.clone())
    }

    /// The boxes of a board of this side, unless it is a jigsaw; `None` if no board has that side.
    pub fn boxes(&self, side: usize) -> Option<Shape> {
        self.shape.or_else(|| Shape::for_side(side).or_else(|_| Shape::new(1, side)).ok())
    }

    /// Whether a board that brings no regions gets a box shape that nobody asked for.
    pub fn assumes_shape(&self) -> bool {
        self.shape.is_none() && self.regions.is_none()
    }

    /// The options for a reader of puzzles under these rules.
    ///
    /// # Errors
    /// The rules contradict each other.
    pub fn constrain(&self, options: &ReadOptions) -> Result<ReadOptions, RegionsError> {
        self.side().map(|side| self.rules(side)).transpose()?;
        Ok(ReadOptions { side: self.side().or(options.side), ..options.clone() })
    }
}

/// [`RuleOptions`] as plain data: the one form that records, requests and stored runs hold.
/// The fields are named after the options. One that is absent or `null` has its default.
/// Most are read as any value and checked afterwards, so that an error can name its field.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object of rules")]
struct RuleData {
    #[serde(rename = "box", skip_serializing_if = "Option::is_none")]
    shape: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    regions: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    diagonals: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    diagonal: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    windoku: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    extra_regions: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    anti_knight: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    anti_king: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    non_consecutive: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    disjoint_groups: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    constraints: Option<Vec<Constraint>>,
}

/// The constraints that have a field of their own, in the order of those.
const FLAGS: [ConstraintKind; 4] = [
    ConstraintKind::AntiKnight,
    ConstraintKind::AntiKing,
    ConstraintKind::NonConsecutive,
    ConstraintKind::DisjointGroups,
];

const DIAGONALS: [(&str, Diagonal); 2] = [("main", Diagonal::Main), ("anti", Diagonal::Anti)];

impl From<RuleOptions> for RuleData {
    fn from(rules: RuleOptions) -> Self {
        let mut diagonals = DIAGONALS.iter().filter(|(_, which)| rules.diagonals.contains(which));
        let (first, has_both) = (diagonals.next(), diagonals.next().is_some());
        let extra = rules.extra_regions.iter().map(Regions::to_string);
        let flags = FLAGS.map(|kind| Constraint::new(kind, Vec::new()));
        let [anti_knight, anti_king, non_consecutive, disjoint_groups] =
            flags.each_ref().map(|flag| rules.constraints.contains(flag).then_some(true.into()));
        let others =
            rules.constraints.iter().filter(|it| !flags.contains(it)).cloned().collect_vec();
        Self {
            anti_knight,
            anti_king,
            non_consecutive,
            disjoint_groups,
            constraints: (!others.is_empty()).then_some(others),
            shape: rules.shape.filter(|_| rules.regions.is_none()).map(|s| s.to_string().into()),
            regions: rules.regions.as_ref().map(|regions| regions.to_string().into()),
            diagonals: has_both.then_some(true.into()),
            diagonal: first.filter(|_| !has_both).map(|&(name, _)| name.into()),
            windoku: rules.windoku.then_some(true.into()),
            extra_regions: (extra.len() > 0).then(|| extra.collect()),
        }
    }
}

impl TryFrom<RuleData> for RuleOptions {
    type Error = String;

    fn try_from(data: RuleData) -> Result<Self, String> {
        if data.shape.is_some() && data.regions.is_some() {
            let cause = "regions take the place of boxes, so give only one of box and regions";
            return Err(cause.into());
        }
        let one = data.diagonal.as_ref().map(diagonal).transpose()?;
        let has_both = flag("diagonals", data.diagonals)?;
        let counts = |&(_, which): &(_, Diagonal)| has_both || one == Some(which);
        let extra = match &data.extra_regions {
            Some(Value::Array(layouts)) => layouts,
            one => one.as_slice(),
        };
        let extra = extra.iter().map(|layout| parse("extra_regions", layout, " "));
        let flags = [
            flag("anti_knight", data.anti_knight)?,
            flag("anti_king", data.anti_king)?,
            flag("non_consecutive", data.non_consecutive)?,
            flag("disjoint_groups", data.disjoint_groups)?,
        ];
        let flags = FLAGS.into_iter().zip(flags).filter(|&(_, is_set)| is_set);
        let flags = flags.map(|(kind, _)| Constraint::new(kind, Vec::new()));
        Ok(Self {
            constraints: flags.chain(data.constraints.into_iter().flatten()).collect(),
            shape: data.shape.map(|shape| parse::<Shape>("box", &shape, "x")).transpose()?,
            regions: data.regions.map(|layout| parse("regions", &layout, " ")).transpose()?,
            diagonals: DIAGONALS.into_iter().filter(counts).map(|(_, which)| which).collect(),
            windoku: flag("windoku", data.windoku)?,
            extra_regions: extra.collect::<Result<_, _>>()?,
        })
    }
}

fn diagonal(value: &Value) -> Result<Diagonal, String> {
    let text = value.as_str().unwrap_or_default().trim();
    let found = DIAGONALS.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
    found.map(|(_, which)| which).ok_or_else(|| {
        let advice = if *value == true { "; for both, give diagonals" } else { "" };
        format!("diagonal: expected \"main\" or \"anti\", not {value}{advice}")
    })
}

fn flag(name: &str, value: Option<Value>) -> Result<bool, String> {
    let Some(value) = value else { return Ok(false) };
    value.as_bool().ok_or_else(|| format!("{name}: expected true or false, not {value}"))
}

/// Parses a string, or a list of its parts, such as `[2, 3]` for `2x3`.
fn parse<T: FromStr<Err: Display>>(name: &str, value: &Value, between: &str) -> Result<T, String> {
    text_of(value, between).parse().map_err(|cause| format!("{name}: {cause}"))
}

fn text_of(value: &Value, between: &str) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(parts) => parts.iter().map(|part| text_of(part, between)).join(between),
        Value::Null => ".".to_owned(),
        other => other.to_string(),
    }
}

impl Display for RuleOptions {
    /// The rules as JSON on one line.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}
