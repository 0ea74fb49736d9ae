//! Keeping other sites out. Any page in the browser can send requests to a local port, and can
//! give its own name the loopback address, so both Host and Origin must be ours.

use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("cache-control", "no-store"),
];

fn is_welcome(request: &Request, our_port: u16) -> bool {
    let header =
        |name: &str| request.headers().get(name).map(|value| value.to_str().unwrap_or("?"));
    let is_ours = |host: &str| {
        let (name, port) = host.rsplit_once(':').unwrap_or((host, "80"));
        ["127.0.0.1", "localhost"].contains(&name) && port.parse() == Ok(our_port)
    };
    // A link from another site may open the page, but nothing from there may reach the data.
    let from_elsewhere =
        header("sec-fetch-site").is_some_and(|site| !["same-origin", "none"].contains(&site));
    header("host").is_some_and(is_ours)
        && header("origin").is_none_or(|origin| origin.strip_prefix("http://").is_some_and(is_ours))
        && !(from_elsewhere && request.uri().path().starts_with("/api/"))
}

pub async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = match is_welcome(&request, port) {
        true => next.run(request).await,
        false => (StatusCode::FORBIDDEN, "Backtrail answers only its own page.\n").into_response(),
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
