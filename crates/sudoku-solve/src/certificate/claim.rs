//! What a certificate claims, and its JSON form.
//!
//! Users keep certificates, so each version must stay readable exactly as it is here. For that reason
//! boards are parsed strictly, and not by the reader that guesses at layouts.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use sudoku_model::{Board, Constraint, Diagonal, Regions, Rules, Symbol, Unit, UnitName};

use super::Rejection;
use crate::Verdict;

const FORMAT: &str = "xdoku certificate";

/// The version that added constraints. A puzzle with none still gets version 1, which every release reads.
const VERSION: u64 = 2;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Claim {
    format: String,
    version: u64,
    rules: StatedRules,
    puzzle: String,
    pub verdict: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    other_solution: Option<String>,
    /// A checksum, which notices a change even where the changed proof would still do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof_xxh3: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StatedRules {
    #[serde(rename = "box", skip_serializing_if = "Option::is_none")]
    shape: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    regions: Option<String>,
    /// `main diagonal`, `anti-diagonal`, or the layout of an extra region.
    extra_units: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    constraints: Vec<Constraint>,
}

const DIAGONALS: [(Diagonal, &str); 2] =
    [(Diagonal::Main, "main diagonal"), (Diagonal::Anti, "anti-diagonal")];

impl Claim {
    pub fn new(rules: &Rules, puzzle: &Board, verdict: &Verdict) -> Self {
        let side = rules.side();
        let diagonal = |name| DIAGONALS.iter().find(|(d, _)| name == UnitName::Diagonal(*d));
        let extra = |unit: &Unit| match diagonal(unit.name()) {
            Some((_, name)) => (*name).to_owned(),
            None => layout(std::slice::from_ref(unit), side),
        };
        let regions = || layout(&rules.units()[2 * side..3 * side], side);
        let rules = StatedRules {
            shape: rules.shape().map(|shape| shape.to_string()),
            regions: rules.shape().is_none().then(regions),
            extra_units: rules.extra_units().iter().map(extra).collect(),
            constraints: rules.constraints().to_vec(),
        };
        let other_solution = match verdict {
            Verdict::Multiple(_, other) => Some(other.to_string()),
            _ => None,
        };
        Self {
            format: FORMAT.to_owned(),
            version: if rules.constraints.is_empty() { 1 } else { VERSION },
            rules,
            puzzle: puzzle.to_string(),
            verdict: verdict.name().to_owned(),
            solution: verdict.solution().map(Board::to_string),
            other_solution,
            proof_xxh3: None,
        }
    }

    pub fn to_json(&self) -> Vec<u8> {
        let json =
            serde_json::to_string_pretty(self).expect("strings and numbers always serialise");
        (json + "\n").into_bytes()
    }

    pub fn from_json(json: &[u8]) -> Result<Self, Rejection> {
        #[derive(Deserialize)]
        struct Header {
            format: String,
            version: u64,
        }
        let json = json.strip_prefix(b"\xef\xbb\xbf").unwrap_or(json);
        let damaged = |error: serde_json::Error| Rejection::Damaged(error.to_string());
        match serde_json::from_slice(json).map_err(damaged)? {
            Header { format, .. } if format != FORMAT => {
                Err(Rejection::Damaged("it is of another format".into()))
            }
            Header { version: 1..=VERSION, .. } => serde_json::from_slice(json).map_err(damaged),
            Header { version, .. } => Err(Rejection::Version(version)),
        }
    }

    pub fn rules(&self) -> Result<Rules, Rejection> {
        let read = || -> Result<Rules, Box<dyn std::error::Error>> {
            let mut rules = match (&self.rules.shape, &self.rules.regions) {
                (Some(shape), None) => Rules::new(shape.parse()?),
                (None, Some(regions)) => Rules::jigsaw(&regions.parse()?)?,
                _ => Err("they need either a box or regions")?,
            };
            for unit in &self.rules.extra_units {
                rules = match DIAGONALS.iter().find(|(_, name)| name == unit) {
                    Some(&(diagonal, _)) => rules.with_diagonal(diagonal),
                    None => rules.with_extra_regions(&unit.parse()?)?,
                };
            }
            if self.version < VERSION && !self.rules.constraints.is_empty() {
                Err("version 1 has no constraints")?;
            }
            Ok(rules.with_constraints(&self.rules.constraints[..])?)
        };
        read().map_err(|cause| Rejection::Damaged(format!("the rules cannot be read: {cause}")))
    }

    /// The puzzle, and its solutions.
    pub fn boards(&self, side: usize) -> Result<(Board, Vec<Board>), Rejection> {
        let puzzle = board("puzzle", &self.puzzle, side)?;
        let texts = self.solution.iter().chain(&self.other_solution);
        Ok((puzzle, texts.map(|text| board("solution", text, side)).try_collect()?))
    }
}

fn layout(units: &[Unit], side: usize) -> String {
    let mut labels = vec![None; side * side];
    for (number, unit) in units.iter().enumerate() {
        unit.cells().iter().for_each(|cell| labels[cell.index(side)] = Some(number));
    }
    Regions::from_labels(&labels).expect("the units came from regions").to_string()
}

/// A board as it displays: in `1-9A-Z` or in numbers, with a place for each cell or each candidate.
fn board(what: &str, text: &str, side: usize) -> Result<Board, Rejection> {
    let read = || {
        let digit = |c: char| if c == '.' { Some(0) } else { Some(c.to_digit(36)? as u8) };
        let number = |word: &str| if word == "." { Some(0) } else { word.parse().ok() };
        let values: Vec<u8> = match side {
            ..=35 => text.chars().map(digit).collect::<Option<_>>()?,
            _ => text.split(',').map(number).collect::<Option<_>>()?,
        };
        let is_in_place =
            |(index, &value): (usize, &u8)| [0, index % side + 1].contains(&value.into());
        if values.len() == side.pow(3) && values.iter().enumerate().all(is_in_place) {
            let set = |cell: &[u8]| cell.iter().filter_map(|&value| Symbol::new(value)).collect();
            return Board::from_candidates(&values.chunks(side).map(set).collect_vec()).ok();
        }
        Board::from_values(&values).ok().filter(|board| board.side() == side)
    };
    read().ok_or_else(|| Rejection::Damaged(format!("its {what} is not a {side}x{side} board")))
}
