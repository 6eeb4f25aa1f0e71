//! The resume file: what an interrupted run was, and how far it came.
//!
//! Users keep these across releases. Version 2 is this module's [`Checkpoint`] as JSON, with the
//! fields of [`Tally`], beside a file of each command's notes as JSON Lines. A change that old files
//! would not survive needs a new version and a migration. An option at its default is left out, so
//! that adding one changes no old run.

use std::collections::BTreeMap;
use std::io::{self, BufReader, Write};

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use sudoku_model::{OptionNames, RuleOptions};
use xxhash_rust::xxh3::Xxh3Default;

use crate::summary::Tally;
use crate::{Error, Input};

const VERSION: u64 = 2;

/// Whatever could change a run's output.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct RunKey {
    pub command: String,
    /// By the words of their names.
    pub options: BTreeMap<String, String>,
    pub rules: RuleOptions,
    pub inputs: Vec<(String, Digest)>,
}

impl RunKey {
    /// A run with no inputs yet. An option that is `None` is at its default.
    pub fn new<'a>(
        command: &str,
        options: impl IntoIterator<Item = (&'a str, Option<String>)>,
        rules: &RuleOptions,
    ) -> Self {
        let options = options.into_iter().filter_map(|(name, value)| Some((name.into(), value?)));
        let (command, rules) = (command.to_owned(), rules.clone());
        Self { command, options: options.collect(), rules, inputs: Vec::new() }
    }

    /// This run with its inputs; `None` if one is a stream, which no later run could be checked against.
    pub fn with_inputs<'a>(
        mut self,
        inputs: impl IntoIterator<Item = &'a Input>,
    ) -> Result<Option<Self>, Error> {
        for input in inputs {
            if input.size()?.is_none() {
                return Ok(None);
            }
            self.inputs.push((input.name().to_owned(), Hasher::default().add(input)?.digest()));
        }
        Ok(Some(self))
    }

    /// The options and the rules together.
    fn settings(&self) -> BTreeMap<String, String> {
        let rules = json!(self.rules).as_object().cloned().unwrap_or_default();
        let rules = rules.into_iter().map(|(name, value)| match value {
            Value::Bool(_) => (name.replace('_', " "), "given".to_owned()),
            Value::String(text) => (name.replace('_', " "), text),
            list => (name.replace('_', " "), list.to_string()),
        });
        rules.chain(self.options.clone()).collect()
    }

    /// How another run differs from this earlier one, in words.
    fn difference(&self, other: &Self, names: OptionNames) -> Option<String> {
        let (before, now) = (self.settings(), other.settings());
        let changed =
            before.keys().chain(now.keys()).find(|&name| before.get(name) != now.get(name));
        let inputs = |run: &Self| run.inputs.iter().map(|(name, _)| name).join(", ");
        if self.command != other.command {
            Some(format!("the command was {}, and is now {}", self.command, other.command))
        } else if let Some(name) = changed {
            let [before, now] =
                [&before, &now].map(|all| all.get(name).map_or("not given", |value| value));
            Some(format!("the options differ: {} was {before}, and is now {now}", names.of(name)))
        } else if inputs(self) != inputs(other) {
            Some(format!("the input was {}, and is now {}", inputs(self), inputs(other)))
        } else {
            let (_, (name, _)) = self.inputs.iter().zip(&other.inputs).find(|(a, b)| a != b)?;
            Some(format!("the input {name} has changed"))
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Checkpoint {
    version: u64,
    #[serde(flatten)]
    pub key: RunKey,
    /// The run began in version 1, whose records have no rules, and all must have the same columns.
    pub omits_rules: bool,
    /// The starts of the partial file and of the notes file that hold the records of `tally`.
    pub output: Digest,
    pub notes: Digest,
    pub tally: Tally,
    /// How far a search has come that writes nothing until its end, in a format with its own version.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub state: Option<String>,
}

impl Checkpoint {
    pub fn new(key: RunKey) -> Self {
        let (output, notes, tally) = Default::default();
        Self { version: VERSION, key, omits_rules: false, output, notes, tally, state: None }
    }

    /// The checkpoint in a resume file, if it is of the run with this key.
    pub fn continued(saved: &[u8], key: &RunKey, names: OptionNames) -> Result<Self, String> {
        let saved = Self::parse(saved)?;
        saved.key.difference(key, names).map_or(Ok(saved), Err)
    }

    pub fn parse(saved: &[u8]) -> Result<Self, String> {
        let damaged = |error: serde_json::Error| format!("its resume file is damaged ({error})");
        let mut saved: Map<String, Value> = serde_json::from_slice(saved).map_err(damaged)?;
        match u64::deserialize(saved.get("version").unwrap_or(&Value::Null)).map_err(damaged)? {
            1 => migrate(&mut saved).map_err(damaged)?,
            VERSION => {}
            other => Err(format!(
                "its resume file has format version {other}, which this release does not know"
            ))?,
        }
        let saved: Self = serde_json::from_value(saved.into()).map_err(damaged)?;
        let disagree = "its resume file is damaged (the tallies disagree)";
        if saved.tally.is_consistent() { Ok(saved) } else { Err(disagree.to_owned()) }
    }
}

/// Version 1 had the command, the options and the rules as text under `settings`, by their flags.
fn migrate(saved: &mut Map<String, Value>) -> serde_json::Result<()> {
    let settings =
        BTreeMap::<String, String>::deserialize(saved.remove("settings").unwrap_or_default())?;
    let (mut options, mut rules) = (Map::new(), Map::new());
    for (flag, value) in settings {
        let name = flag.trim_start_matches("the ").trim_start_matches('-');
        match (name, &*value) {
            ("command", _) => saved.insert(name.into(), value.into()),
            ("box" | "regions", _) => rules.insert(name.into(), value.into()),
            ("diagonals", "main" | "anti") => rules.insert("diagonal".into(), value.into()),
            ("diagonals" | "windoku", _) => rules.insert(name.into(), true.into()),
            ("extra-regions", _) => {
                rules.insert("extra_regions".into(), value.split(' ').collect())
            }
            _ => options.insert(name.replace('-', " "), value.into()),
        };
    }
    let has_output = saved.get("output").is_some_and(|output| output["bytes"] != 0);
    let added = json!({
        "version": VERSION, "options": options, "rules": rules, "omits_rules": has_output,
        "notes": Digest::default(),
    });
    saved.extend(Map::deserialize(added)?);
    Ok(())
}

/// Tells one run of bytes from another.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Digest {
    pub bytes: u64,
    xxh3_128: String,
}

#[derive(Default)]
pub(crate) struct Hasher {
    bytes: u64,
    state: Xxh3Default,
}

impl Hasher {
    /// Adds an input's stored bytes.
    pub fn add(&mut self, input: &Input) -> Result<&Self, Error> {
        let mut stored = BufReader::with_capacity(128 << 10, input.open()?);
        io::copy(&mut stored, self).map(|_| &*self).map_err(|cause| input.error(cause))
    }

    pub fn digest(&self) -> Digest {
        Digest { bytes: self.bytes, xxh3_128: format!("{:032x}", self.state.digest128()) }
    }
}

impl Write for Hasher {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes += bytes.len() as u64;
        self.state.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
