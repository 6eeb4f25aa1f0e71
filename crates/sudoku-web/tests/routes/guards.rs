//! Requests that are refused.

use serde_json::json;

use crate::PUZZLE;
use crate::client::{Client, JSON, Reply, puzzle};

#[test]
fn it_listens_on_loopback_and_only_under_its_own_names() {
    let client = Client::new();
    assert_eq!(client.address.ip().to_string(), "127.0.0.1");
    let port = client.address.port();
    let get =
        |headers: String| Reply::read(client.send(&format!("GET / HTTP/1.0\r\n{headers}\r\n")));
    assert_eq!(get(format!("Host: localhost:{port}\r\n")).status, 200);
    for headers in [
        String::new(),
        "Host: 127.0.0.1\r\n".to_owned(),
        format!("Host: other.test:{port}\r\n"),
        format!("Host: localhost.other.test:{port}\r\n"),
        format!("Host: localhost:{port}\r\nHost: other.test\r\n"),
    ] {
        get(headers).assert_error(403, "wrong-host", &format!("127.0.0.1:{port}"));
    }
}

#[test]
fn only_its_own_page_may_call_it() {
    let client = Client::new();
    let (address, body) = (client.address, json!({ "text": PUZZLE }).to_string());
    let post = |origin: &str| {
        client.request("POST /api/v1/read", &format!("{JSON}Origin: {origin}\r\n"), &body)
    };
    assert_eq!(post(&format!("http://{address}")).status, 200);
    for origin in ["null", "http://other.test", "http://127.0.0.1:1", &format!("https://{address}")]
    {
        post(origin).assert_error(403, "wrong-origin", "Origin");
    }
}

#[test]
fn a_bad_request_names_its_cause_and_the_server_stays_up() {
    let client = Client::new();
    for (request, headers, body, status, code, cause) in [
        ("POST /api/v2/solve", JSON, "{}", 404, "not-found", "/api/v2/solve"),
        ("GET /api/v1/solve", "", "", 405, "wrong-method", "GET"),
        ("POST /", "", "", 405, "wrong-method", "POST"),
        ("POST /api/v1/solve", "", "{}", 415, "wrong-content-type", "application/json"),
        ("POST /api/v1/solve", JSON, "{", 400, "bad-json", "line 1 column 1"),
        ("POST /api/v1/solve", JSON, "{}", 400, "bad-field", "missing field `puzzle`"),
        (
            "POST /api/v1/solve",
            JSON,
            r#"{"puzzle":{"box":[2,2,2]}}"#,
            400,
            "bad-field",
            "puzzle.box",
        ),
        (
            "POST /api/v1/solve",
            JSON,
            r#"{"puzzle":"1..."}"#,
            400,
            "bad-field",
            "expected an object",
        ),
        ("POST /api/v1/read", JSON, r#"{"txt":""}"#, 400, "bad-field", "unknown field `txt`"),
    ] {
        client.request(request, headers, body).assert_error(status, code, cause);
    }
    let reply = client.post("solve", json!({ "puzzle": puzzle(PUZZLE), "limit": 1 }));
    reply.assert_error(400, "bad-field", "limit: expected at least 2");
    assert_eq!(client.ask("solve", json!({ "puzzle": puzzle(PUZZLE) }))["verdict"], "unique");
}

#[test]
fn a_puzzle_whose_parts_disagree_names_the_field() {
    let client = Client::new();
    for (field, value, cause) in [
        ("box", json!([5, 5]), "box: 5x5 does not make a side from 4 to 16"),
        ("box", json!([0, 4]), "box: 0x4"),
        ("box", json!([2, 3]), "cells: 16 items, expected 36"),
        ("cells", json!(vec![5; 16]), "cells: r1c1 holds 5"),
        ("cells", json!([-1]), "puzzle.cells[0]"),
        ("symbols", json!("ABCA"), "symbols: the symbol A occurs twice"),
        ("symbols", json!("ABC"), "symbols: 3 items, expected 4"),
        ("symbols", json!("1-16"), "symbols: expected digits and letters"),
        ("candidates", json!([[1]]), "candidates: 1 items, expected 16"),
        ("candidates", json!(vec![[5]; 16]), "candidates: expected symbols 1 to 4"),
        ("regions", json!(vec![1; 16]), "regions: region 1"),
    ] {
        let mut broken = puzzle(".... .... .... ....");
        broken[field] = value;
        client.post("solve", json!({ "puzzle": broken })).assert_error(400, "bad-field", cause);
    }
}
