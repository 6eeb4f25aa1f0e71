//! The limits on size, time and searches.

use std::time::Duration;

use serde_json::{Value, json};

use crate::PUZZLE;
use crate::client::{Client, JSON, Reply, puzzle};

/// A count that would take centuries, since the diagonals rule out counting by bands.
fn endless() -> Value {
    let mut puzzle = puzzle(&".".repeat(81));
    puzzle["diagonals"] = true.into();
    json!({ "puzzle": puzzle, "limit": u64::MAX })
}

#[test]
fn a_body_may_be_as_large_as_the_limit_and_no_larger() {
    let body = json!({ "text": PUZZLE }).to_string();
    let client = Client::with_limits(|limits| limits.request_bytes = body.len());
    assert_eq!(client.request("POST /api/v1/read", JSON, &body).status, 200);
    let reply = client.request("POST /api/v1/read", JSON, &format!("{body} "));
    reply.assert_error(413, "too-large", &format!("{} bytes", body.len()));
}

#[test]
fn a_search_ends_when_its_time_is_up_and_frees_its_slot() {
    let client = Client::with_limits(|limits| {
        (limits.time, limits.searches) = (Duration::from_millis(50), 1)
    });
    for _ in 0..2 {
        client.post("solve", endless()).assert_error(504, "timed-out", "time ran out");
    }
}

#[test]
fn a_body_that_never_comes_is_timed_out() {
    let client = Client::with_limits(|limits| limits.time = Duration::from_millis(50));
    let head = format!("Host: {}\r\n{JSON}Content-Length: 9\r\n", client.address);
    let stream = client.send(&format!("POST /api/v1/solve HTTP/1.0\r\n{head}\r\n{{"));
    Reply::read(stream).assert_error(504, "timed-out", "time ran out");
}

#[test]
fn a_search_holds_its_slot_until_its_client_hangs_up() {
    let client = Client::with_limits(|limits| (limits.time, limits.searches) = (Duration::MAX, 1));
    let first_with = |status| {
        let mut replies = (0..60).map(|_| client.post("read", json!({ "text": PUZZLE })));
        replies.find(|reply| reply.status == status)
    };
    let hog = client.begin("POST /api/v1/solve", JSON, &endless().to_string());
    first_with(503).expect("the slot was never taken").assert_error(503, "busy", "busy");
    assert_eq!(client.request("GET /", "", "").status, 200);
    drop(hog);
    assert!(first_with(200).is_some(), "the slot was never freed");
}
