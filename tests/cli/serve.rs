//! Starting the page's server. Its routes are tested in `sudoku-web`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Stdio};

use crate::run::{command, fixtures, xdoku};

struct Serving(Child);

impl Serving {
    fn start(flags: &str) -> Self {
        let mut command = command(&fixtures(), &format!("serve --quiet --port 0 {flags}"));
        Self(command.stdout(Stdio::piped()).spawn().unwrap())
    }

    /// Posts to the address that the server printed.
    fn post(&mut self, path: &str, body: &str) -> String {
        let line = BufReader::new(self.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let port = line.strip_prefix("http://127.0.0.1:").unwrap().strip_suffix('/').unwrap();
        let host = format!("127.0.0.1:{port}");
        let headers = format!("Content-Type: application/json\r\nContent-Length: {}", body.len());
        let mut stream = TcpStream::connect(&host).unwrap();
        write!(stream, "POST {path} HTTP/1.0\r\nHost: {host}\r\n{headers}\r\n\r\n{body}").unwrap();
        let mut reply = String::new();
        stream.read_to_string(&mut reply).unwrap();
        reply
    }
}

impl Drop for Serving {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

#[test]
fn it_answers_at_the_address_that_it_prints() {
    let reply = Serving::start("").post("/api/v1/read", r#"{"text": "1.3..4..2..3..2."}"#);
    assert!(reply.contains(r#""cells":[1,0,3,0,0,4,0,0,2,0,0,3,0,0,2,0]"#), "{reply}");
}

#[test]
fn the_timeout_ends_a_count_of_all_grids() {
    let puzzle = serde_json::json!({ "box": [3, 3], "cells": vec![0; 81] });
    let body = serde_json::json!({ "puzzle": puzzle, "limit": u64::MAX }).to_string();
    let reply = Serving::start("--timeout 0.05").post("/api/v1/solve", &body);
    assert!(reply.contains(r#""error":"timed-out""#), "{reply}");
}

#[test]
fn a_busy_port_is_named_with_the_way_out() {
    let occupant = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = occupant.local_addr().unwrap().port();
    let run = xdoku(&format!("serve --port {port}"));
    let message = format!(
        "error: port {port} is already in use; choose another with --port, or 0 for any free one\n"
    );
    assert_eq!((run.code, run.out.as_str(), run.err), (2, "", message));
}
