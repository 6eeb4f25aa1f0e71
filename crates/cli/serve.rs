//! The `serve` command.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::anyhow;
use clap::Args;
use sudoku_web::{Limits, Server};

use crate::options::seconds;
use crate::report::Report;

#[derive(Debug, Args)]
pub struct ServeArgs {
    /// The port on 127.0.0.1; 0 for any free one
    #[arg(long, value_name = "N", default_value_t = 8181)]
    port: u16,
    /// Give up on a request after this long [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
}

impl ServeArgs {
    pub fn run(&self, report: &Report) -> anyhow::Result<()> {
        let mut limits = Limits::default();
        limits.time = self.timeout.unwrap_or(limits.time);
        let server = Server::bind(self.port, limits).map_err(|error| {
            let cause = match error.kind() {
                io::ErrorKind::AddrInUse => "is already in use".to_owned(),
                _ => format!("cannot be opened: {error}"),
            };
            anyhow!("port {} {cause}; choose another with --port, or 0 for any free one", self.port)
        })?;
        writeln!(io::stdout(), "http://{}/", server.address())?;
        report.say("Open this address in a browser. Ctrl+C stops the server.");
        Ok(server.run()?)
    }
}
