//! A server of the test's own, and just enough HTTP to ask it anything, well formed or not.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};

use serde_json::{Value, json};
use sudoku_model::{Board, Shape};
use sudoku_web::{Limits, Server};

pub const JSON: &str = "Content-Type: application/json\r\n";

pub struct Client {
    pub address: SocketAddr,
}

pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Client {
    pub fn new() -> Self {
        Self::with_limits(|_| {})
    }

    pub fn with_limits(change: impl FnOnce(&mut Limits)) -> Self {
        let mut limits = Limits::default();
        change(&mut limits);
        let server = Server::bind(0, limits).unwrap();
        let address = server.address();
        std::thread::spawn(|| server.run());
        Self { address }
    }

    pub fn send(&self, request: &str) -> TcpStream {
        let mut stream = TcpStream::connect(self.address).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    /// Sends a request such as `GET /`, and leaves its reply unread.
    pub fn begin(&self, request: &str, headers: &str, body: &str) -> TcpStream {
        let (host, length) = (self.address, body.len());
        self.send(&format!(
            "{request} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\
             Content-Length: {length}\r\n{headers}\r\n{body}"
        ))
    }

    pub fn request(&self, request: &str, headers: &str, body: &str) -> Reply {
        Reply::read(self.begin(request, headers, body))
    }

    pub fn post(&self, route: &str, fields: Value) -> Reply {
        self.request(&format!("POST /api/v1/{route}"), JSON, &fields.to_string())
    }

    /// The reply of a route that should succeed.
    pub fn ask(&self, route: &str, fields: Value) -> Value {
        let reply = self.post(route, fields);
        assert_eq!(reply.status, 200, "{}", reply.body);
        serde_json::from_str(&reply.body).unwrap()
    }
}

impl Reply {
    pub fn read(mut stream: TcpStream) -> Self {
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).unwrap();
        let text = String::from_utf8_lossy(&bytes);
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Self { status: head[9..12].parse().unwrap(), head: head.to_owned(), body: body.to_owned() }
    }

    /// Checks that this is a JSON error, whose message mentions the `cause`.
    #[track_caller]
    pub fn assert_error(&self, status: u16, code: &str, cause: &str) {
        assert!(self.head.contains("content-type: application/json"), "{}", self.head);
        let error: Value = serde_json::from_str(&self.body).unwrap();
        assert_eq!((self.status, &error["error"]), (status, &json!(code)), "{error}");
        assert!(error["message"].as_str().unwrap().contains(cause), "{error}");
    }
}

/// A puzzle with the usual rules, as the routes take it.
pub fn puzzle(text: &str) -> Value {
    let board: Board = text.parse().unwrap();
    let shape = Shape::for_side(board.side()).unwrap();
    json!({ "box": [shape.rows(), shape.columns()], "cells": board.values() })
}
