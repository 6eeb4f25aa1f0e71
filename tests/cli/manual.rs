//! The README and the manual, run as they are written; and the help that the binary writes.

use std::fs;
use std::path::Path;
use std::process::Command;

use itertools::Itertools;

use crate::run::{run_in, xdoku};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Each command in a page's `sh` and `console` blocks, with the output that a `console` block shows.
fn commands(page: &str) -> Vec<(String, Option<String>)> {
    let text = fs::read_to_string(root().join(page)).unwrap();
    let blocks = text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    let commands = blocks.flat_map(|(language, block)| match language {
        "sh" => block
            .lines()
            .map(|line| (line.split(" # ").next().unwrap().trim().to_owned(), None))
            .collect(),
        "console" => {
            let runs = block.split("$ ").filter_map(|run| run.split_once('\n'));
            runs.map(|(command, output)| (command.to_owned(), Some(output.to_owned()))).collect()
        }
        _ => Vec::new(),
    });
    commands.collect()
}

#[cfg(unix)]
#[test]
fn the_commands_of_the_readme_and_the_guides_do_what_is_shown() {
    let binary = Path::new(env!("CARGO_BIN_EXE_xdoku"));
    let path = format!("{}:{}", binary.parent().unwrap().display(), std::env::var("PATH").unwrap());
    for page in [
        "README.md",
        "docs/commands.md",
        "docs/datasets.md",
        "docs/making.md",
        "docs/techniques.md",
        "docs/variants.md",
    ] {
        let folder = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink(root().join("examples"), folder.path().join("examples"))
            .unwrap();
        assert!(!commands(page).is_empty());
        for (command, shown) in commands(page) {
            // This installs the binary that is under test, which is on the path already.
            if command.starts_with("cargo install --locked --path .") {
                continue;
            }
            // These would be tests within a test, so `.ci/run` does them itself.
            if ["cargo test", "pip install"].iter().any(|start| command.starts_with(start)) {
                let read = |name| fs::read_to_string(root().join(".ci").join(name)).unwrap();
                let scripts = read("run") + &read("check-python");
                // The wheel is kept, to be installed twice.
                let command = command.replace("pip install", "pip wheel");
                assert!(scripts.lines().any(|line| line.trim().starts_with(&command)), "{command}");
                continue;
            }
            let mut shell = Command::new("sh");
            shell.args(["-c", &command.replace("cargo run --release --", "xdoku")]);
            let done = shell.env("PATH", &path).current_dir(folder.path()).output().unwrap();
            let (out, err) =
                (String::from_utf8(done.stdout).unwrap(), String::from_utf8(done.stderr).unwrap());
            match shown {
                Some(shown) => assert_eq!(out, shown, "{page}: {command}"),
                None => assert!(done.status.success(), "{page}: {command}: {err}"),
            }
        }
    }
}

#[test]
fn completions_and_man_pages_cover_every_command() {
    let help = xdoku("--help").out;
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let names = listed
        .map_while(|line| line.split_whitespace().next())
        .filter(|&name| name != "help")
        .collect_vec();
    assert!(names.contains(&"solve") && names.contains(&"serve"));

    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run_in(folder.path(), "man -o man1", "").code, 0);
    let page =
        |name: &str| fs::read_to_string(folder.path().join(format!("man1/{name}.1"))).unwrap();
    assert_eq!(xdoku("man").out, page("xdoku"));
    assert!(page("xdoku-generate").contains("difficulty"));
    let scripts = ["bash", "zsh", "fish"].map(|shell| xdoku(&format!("completions {shell}")).out);
    for name in names {
        assert!(page(&format!("xdoku-{name}")).contains(".TH"));
        assert!(scripts.iter().all(|script| script.contains(name) && script.contains("per-page")));
    }
}
