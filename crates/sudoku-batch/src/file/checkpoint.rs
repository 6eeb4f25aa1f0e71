//! The resume file: what an interrupted run was, and how far it came.
//!
//! Users keep these across releases. Version 1 is this module's [`Checkpoint`] as JSON, with the
//! fields of [`Tally`]; a change that old files would not survive needs a new version and a
//! migration. A setting at its default is left out, so that adding one changes no old run.

use std::collections::BTreeMap;
use std::io::{self, Read};

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use sudoku_model::Diagonal;
use sudoku_solve::{Goal, Strategy};
use xxhash_rust::xxh3::Xxh3Default;

use crate::summary::Tally;
use crate::{Batch, Error, Format, Input, Task};

const VERSION: u64 = 1;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Checkpoint {
    version: u64,
    /// Whatever could change the output, by the name of its flag.
    settings: BTreeMap<String, String>,
    inputs: Vec<(String, Digest)>,
    /// The start of the partial file that holds the records of `tally`.
    pub output: Digest,
    pub tally: Tally,
}

/// Tells one run of bytes from another.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Digest {
    pub bytes: u64,
    xxh3_128: String,
}

#[derive(Default)]
pub(super) struct Hasher {
    bytes: u64,
    state: Xxh3Default,
}

impl Hasher {
    pub fn of(mut source: impl Read) -> io::Result<Self> {
        let (mut hasher, mut buffer) = (Self::default(), vec![0; 128 << 10]);
        loop {
            match source.read(&mut buffer) {
                Ok(0) => return Ok(hasher),
                Ok(read) => hasher.update(&buffer[..read]),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
    }

    pub fn update(&mut self, bytes: &[u8]) {
        self.bytes += bytes.len() as u64;
        self.state.update(bytes);
    }

    pub fn digest(&self) -> Digest {
        Digest { bytes: self.bytes, xxh3_128: format!("{:032x}", self.state.digest128()) }
    }
}

impl Checkpoint {
    /// The start of a run; `None` if an input is a stream, which a later run could not check.
    pub fn start(batch: &Batch) -> Result<Option<Self>, Error> {
        let mut inputs = Vec::new();
        for input in &batch.inputs {
            if input.size()?.is_none() {
                return Ok(None);
            }
            inputs.push((input.name().to_owned(), digest_of(input)?));
        }
        let (output, tally) = (Hasher::default().digest(), Tally::default());
        Ok(Some(Self { version: VERSION, settings: settings_of(batch), inputs, output, tally }))
    }

    /// The checkpoint in a resume file, if it is of the same run as this one.
    pub fn continued(&self, saved: &[u8]) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Header {
            version: u64,
        }
        let damaged = |error: serde_json::Error| format!("its resume file is damaged ({error})");
        let Header { version } = serde_json::from_slice(saved).map_err(damaged)?;
        if version != VERSION {
            return Err(format!(
                "its resume file has format version {version}, which this release does not know"
            ));
        }
        let saved: Self = serde_json::from_slice(saved).map_err(damaged)?;
        let mut flags = saved.settings.keys().chain(self.settings.keys());
        let names = |run: &Self| run.inputs.iter().map(|(name, _)| name).join(", ");
        if let Some(flag) = flags.find(|&flag| saved.settings.get(flag) != self.settings.get(flag))
        {
            let value =
                |run: &Self| run.settings.get(flag).cloned().unwrap_or("not given".to_owned());
            Err(format!(
                "the flags differ: {flag} was {}, and is now {}",
                value(&saved),
                value(self)
            ))
        } else if names(&saved) != names(self) {
            Err(format!("the input was {}, and is now {}", names(&saved), names(self)))
        } else if let Some((_, (name, _))) =
            saved.inputs.iter().zip(&self.inputs).find(|(a, b)| a != b)
        {
            Err(format!("the input {name} has changed"))
        } else if !saved.tally.is_consistent() {
            Err("its resume file is damaged (the tallies disagree)".to_owned())
        } else {
            Ok(saved)
        }
    }
}

fn digest_of(input: &Input) -> Result<Digest, Error> {
    Ok(Hasher::of(input.open()?).map_err(|cause| input.error(cause))?.digest())
}

fn settings_of(batch: &Batch) -> BTreeMap<String, String> {
    let given = |is_given: bool| is_given.then(|| "given".to_owned());
    let listed = |values: Vec<String>| (!values.is_empty()).then(|| values.join(" "));
    let diagonal =
        |diagonal: &Diagonal| if *diagonal == Diagonal::Main { "main" } else { "anti" }.to_owned();
    let (command, limit) = match batch.task {
        Task::Solve(_) => ("solve", None),
        Task::Validate => ("validate", None),
        Task::Prove(_) => ("prove", None),
        Task::Count(limit) | Task::List(limit) => ("count", Some(limit.map_or(0, u64::from))),
    };
    let format = match batch.format {
        Format::Line => None,
        Format::Grid => Some("grid"),
        Format::GridIfAlone => Some("grid if alone"),
        Format::Csv => Some("csv"),
        Format::Jsonl => Some("jsonl"),
    };
    let settings = [
        ("the command", Some(command.to_owned())),
        ("--first", given(batch.task == Task::Solve(Goal::First))),
        ("--list", given(matches!(batch.task, Task::List(_)))),
        ("--limit", limit.map(|limit| limit.to_string())),
        ("--input-format", batch.read.layout.map(|layout| layout.name().to_owned())),
        ("--alphabet", batch.read.alphabet.map(|alphabet| alphabet.to_string())),
        ("--column", batch.read.column.clone()),
        ("the side", batch.read.side.map(|side| side.to_string())),
        ("--box", batch.rules.shape.map(|shape| shape.to_string())),
        ("--regions", batch.rules.regions.as_ref().map(ToString::to_string)),
        ("--diagonals", listed(batch.rules.diagonals.iter().map(diagonal).collect())),
        ("--windoku", given(batch.rules.windoku)),
        (
            "--extra-regions",
            listed(batch.rules.extra_regions.iter().map(ToString::to_string).collect()),
        ),
        ("--strategy", (batch.strategy != Strategy::Auto).then(|| batch.strategy.to_string())),
        ("--timeout", batch.timeout.map(|timeout| timeout.as_secs_f64().to_string())),
        ("--format", format.map(str::to_owned)),
    ];
    settings.into_iter().filter_map(|(flag, value)| Some((flag.to_owned(), value?))).collect()
}
