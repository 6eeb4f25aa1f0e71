//! Every way that a request can fail, and the JSON that says so.

use std::fmt::Display;

use axum::Json;
use axum::http::{Method, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use serde_json::json;
use sudoku_model::SideMismatch;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("the Host header must be 127.0.0.1:{0} or localhost:{0}")]
    Host(u16),
    #[error("the Origin header must be absent, http://127.0.0.1:{0} or http://localhost:{0}")]
    Origin(u16),
    #[error("there is nothing at {}", .0.path())]
    NotFound(Uri),
    #[error("{path} does not take {0} requests", path = .1.path())]
    Method(Method, Uri),
    #[error("the Content-Type header must be application/json")]
    ContentType,
    #[error("the request is larger than {0} bytes")]
    TooLarge(usize),
    #[error("the body is not JSON: {0}")]
    Json(String),
    /// A field is missing, unknown or out of range.
    #[error("{0}")]
    Field(String),
    /// The text holds no puzzle that the page can show.
    #[error("{0}")]
    Unreadable(String),
    #[error("this needs a puzzle with exactly one solution, and this one has {0}")]
    NotUnique(&'static str),
    /// The techniques do not know one of the rules.
    #[error("{0}")]
    Unsupported(String),
    /// No puzzle was made to the order.
    #[error("{0}")]
    NotGenerated(String),
    #[error("the server is busy with as many searches as it allows; try again shortly")]
    Busy,
    #[error("time ran out; start the server with a longer timeout to allow more")]
    TimedOut,
    #[error("the search failed unexpectedly, which is a bug in xdoku")]
    Internal,
}

impl Failure {
    pub fn field(name: &str, cause: impl Display) -> Self {
        Self::Field(format!("{name}: {cause}"))
    }

    fn status_and_code(&self) -> (StatusCode, &'static str) {
        match self {
            Self::Host(_) => (StatusCode::FORBIDDEN, "wrong-host"),
            Self::Origin(_) => (StatusCode::FORBIDDEN, "wrong-origin"),
            Self::NotFound(_) => (StatusCode::NOT_FOUND, "not-found"),
            Self::Method(..) => (StatusCode::METHOD_NOT_ALLOWED, "wrong-method"),
            Self::ContentType => (StatusCode::UNSUPPORTED_MEDIA_TYPE, "wrong-content-type"),
            Self::TooLarge(_) => (StatusCode::PAYLOAD_TOO_LARGE, "too-large"),
            Self::Json(_) => (StatusCode::BAD_REQUEST, "bad-json"),
            Self::Field(_) => (StatusCode::BAD_REQUEST, "bad-field"),
            Self::Unreadable(_) => (StatusCode::UNPROCESSABLE_ENTITY, "unreadable"),
            Self::NotUnique(_) => (StatusCode::UNPROCESSABLE_ENTITY, "not-unique"),
            Self::Unsupported(_) => (StatusCode::UNPROCESSABLE_ENTITY, "unsupported"),
            Self::NotGenerated(_) => (StatusCode::UNPROCESSABLE_ENTITY, "not-generated"),
            Self::Busy => (StatusCode::SERVICE_UNAVAILABLE, "busy"),
            Self::TimedOut => (StatusCode::GATEWAY_TIMEOUT, "timed-out"),
            Self::Internal => (StatusCode::INTERNAL_SERVER_ERROR, "internal"),
        }
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let (status, code) = self.status_and_code();
        (status, Json(json!({ "error": code, "message": self.to_string() }))).into_response()
    }
}

impl From<SideMismatch> for Failure {
    fn from(mismatch: SideMismatch) -> Self {
        Self::field("puzzle", mismatch)
    }
}
