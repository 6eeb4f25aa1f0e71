//! Shell completions and man pages, from the definitions of the commands.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;
use clap::{CommandFactory, Subcommand};
use clap_complete::Shell;
use clap_mangen::Man;

use crate::args::Cli;

#[derive(Debug, Subcommand)]
pub enum ManualCommand {
    /// Print a script that completes commands and flags in a shell
    Completions {
        /// The shell
        shell: Shell,
    },
    /// Print the man page, or write one for each command
    Man {
        /// Write xdoku.1, xdoku-solve.1 and the rest into this folder
        #[arg(short, long, value_name = "DIR")]
        output: Option<PathBuf>,
    },
}

impl ManualCommand {
    pub fn run(&self) -> anyhow::Result<()> {
        let (mut command, mut text) = (Cli::command().disable_help_subcommand(true), Vec::new());
        match self {
            Self::Completions { shell } => {
                clap_complete::generate(*shell, &mut command, "xdoku", &mut text)
            }
            Self::Man { output: None } => Man::new(command).render(&mut text)?,
            Self::Man { output: Some(folder) } => fs::create_dir_all(folder)
                .and_then(|()| clap_mangen::generate_to(command, folder))
                .with_context(|| format!("cannot write into {folder:?}"))?,
        }
        match io::stdout().write_all(&text) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            written => written.context("cannot write the output"),
        }
    }
}
