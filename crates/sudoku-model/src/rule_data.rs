//! [`RuleOptions`] as plain data: the one form that records, requests and stored runs hold.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Diagonal, Regions, RuleOptions, Shape};

/// The fields are named after the options. One that is absent or `null` has its default.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object of rules")]
pub(crate) struct RuleData {
    #[serde(rename = "box", skip_serializing_if = "Option::is_none")]
    shape: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    regions: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    diagonals: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    diagonal: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    windoku: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    extra_regions: Option<Value>,
}

const DIAGONALS: [(&str, Diagonal); 2] = [("main", Diagonal::Main), ("anti", Diagonal::Anti)];

impl From<RuleOptions> for RuleData {
    fn from(rules: RuleOptions) -> Self {
        let mut diagonals = DIAGONALS.iter().filter(|(_, which)| rules.diagonals.contains(which));
        let (first, has_both) = (diagonals.next(), diagonals.next().is_some());
        let extra = rules.extra_regions.iter().map(Regions::to_string);
        Self {
            shape: rules.shape.filter(|_| rules.regions.is_none()).map(|s| s.to_string().into()),
            regions: rules.regions.as_ref().map(|regions| regions.to_string().into()),
            diagonals: has_both.then_some(true),
            diagonal: first.filter(|_| !has_both).map(|&(name, _)| name.to_owned()),
            windoku: rules.windoku.then_some(true),
            extra_regions: (extra.len() > 0).then(|| extra.collect()),
        }
    }
}

impl TryFrom<RuleData> for RuleOptions {
    type Error = String;

    fn try_from(data: RuleData) -> Result<Self, String> {
        if data.shape.is_some() && data.regions.is_some() {
            return Err(
                "regions take the place of boxes, so give only one of box and regions".into()
            );
        }
        let one = data.diagonal.as_deref();
        if let Some(other) = one.filter(|one| DIAGONALS.iter().all(|(name, _)| name != one)) {
            return Err(format!("diagonal: expected \"main\" or \"anti\", not {other:?}"));
        }
        let counts = |(name, _): &(&str, _)| data.diagonals == Some(true) || one == Some(name);
        let extra = match &data.extra_regions {
            Some(Value::Array(layouts)) => layouts,
            one => one.as_slice(),
        };
        let extra = extra.iter().map(|layout| parse("extra_regions", layout, " "));
        Ok(Self {
            shape: data.shape.map(|shape| parse::<Shape>("box", &shape, "x")).transpose()?,
            regions: data.regions.map(|layout| parse("regions", &layout, " ")).transpose()?,
            diagonals: DIAGONALS.into_iter().filter(counts).map(|(_, which)| which).collect(),
            windoku: data.windoku == Some(true),
            extra_regions: extra.collect::<Result<_, _>>()?,
        })
    }
}

/// Parses a string, or a list of its parts, such as `[2, 3]` for `2x3`.
fn parse<T: FromStr<Err: fmt::Display>>(
    name: &str,
    value: &Value,
    joint: &str,
) -> Result<T, String> {
    fn text_of(value: &Value, joint: &str) -> String {
        match value {
            Value::String(text) => text.clone(),
            Value::Array(parts) => itertools::join(parts.iter().map(|p| text_of(p, joint)), joint),
            Value::Null => ".".to_owned(),
            other => other.to_string(),
        }
    }
    text_of(value, joint).parse().map_err(|cause| format!("{name}: {cause}"))
}

impl fmt::Display for RuleOptions {
    /// The rules as JSON on one line.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}
