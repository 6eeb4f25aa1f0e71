//! Keeping other sites out.
//!
//! Any site that the user visits can send requests to 127.0.0.1. `Origin` gives those away. `Host`
//! gives away a site that has pointed its own name at 127.0.0.1, so as to seem the same origin.

use axum::extract::{Request, State};
use axum::http::header::{CONTENT_SECURITY_POLICY, HOST, ORIGIN};
use axum::http::{HeaderMap, HeaderValue};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::failure::Failure;

/// Trusted types make the browser itself refuse to turn a string into markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'; trusted-types 'none'";

pub(crate) async fn admit(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = match check(request.headers(), port) {
        Ok(()) => next.run(request).await,
        Err(failure) => failure.into_response(),
    };
    response.headers_mut().insert(CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY));
    response
}

fn check(headers: &HeaderMap, port: u16) -> Result<(), Failure> {
    let all_are_ours = |name, scheme| {
        let mut values = headers.get_all(name).iter().map(|value| value.to_str().unwrap_or(""));
        values.all(|value| value.strip_prefix(scheme).is_some_and(|host| is_ours(host, port)))
    };
    if !headers.contains_key(HOST) || !all_are_ours(HOST, "") {
        Err(Failure::Host(port))
    } else if !all_are_ours(ORIGIN, "http://") {
        Err(Failure::Origin(port))
    } else {
        Ok(())
    }
}

fn is_ours(host: &str, port: u16) -> bool {
    let (name, stated_port) = host.split_once(':').unwrap_or((host, "80"));
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost"))
        && stated_port == port.to_string()
}
