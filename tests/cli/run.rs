//! Running the binary and looking at what it did.

use std::path::{Path, PathBuf};
use std::process::Command;

pub fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures")
}

pub fn fixture(name: &str) -> String {
    std::fs::read_to_string(fixtures().join(name)).unwrap()
}

/// The binary with these arguments, which are parted by spaces, to be run in `folder`.
pub fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_xdoku"));
    command.current_dir(folder).args(arguments.split_whitespace());
    command
}

#[derive(Debug)]
pub struct Run {
    arguments: String,
    pub code: i32,
    pub out: String,
    pub err: String,
}

/// Runs the binary among the fixtures.
pub fn xdoku(arguments: &str) -> Run {
    piped(arguments, "")
}

pub fn piped(arguments: &str, input: impl Into<Vec<u8>>) -> Run {
    run_in(&fixtures(), arguments, input)
}

pub fn run_in(folder: &Path, arguments: &str, input: impl Into<Vec<u8>>) -> Run {
    let output = assert_cmd::Command::from_std(command(folder, arguments))
        .write_stdin(input)
        .output()
        .unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { arguments: arguments.to_owned(), code: output.status.code().unwrap(), out, err }
}

impl Run {
    pub fn lines(&self) -> Vec<&str> {
        self.out.lines().collect()
    }

    pub fn json(&self) -> Vec<serde_json::Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// All that the user saw, less the timing.
    pub fn transcript(&self) -> String {
        let untimed = |line: &str| match line.rsplit_once(" (") {
            Some((summary, timing)) if timing.ends_with("s)") => format!("! {summary}\n"),
            _ => format!("! {line}").trim_end().to_owned() + "\n",
        };
        let err: String = self.err.lines().map(untimed).collect();
        format!("$ xdoku {}\n{}{err}exit {}\n\n", self.arguments, self.out, self.code)
    }
}
