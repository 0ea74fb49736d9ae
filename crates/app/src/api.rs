//! The core's requests and replies, over HTTP.

use axum::body::to_bytes;
use axum::extract::{Request, State};
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Response};
use backtrail_core::{Cause, Failure, Reply, at_once, largest_body};

use crate::App;

const JSON: [(&str, &str); 1] = [("content-type", "application/json")];

pub async fn answer(State(app): State<App>, request: Request) -> Response {
    let (head, body) = request.into_parts();
    let target = head.uri.path_and_query().map_or("", |target| target.as_str());
    let address = target.strip_prefix("/api/").unwrap_or_default().to_owned();
    let Ok(body) = to_bytes(body, largest_body(&address)).await else {
        return refusal(Failure::too_large());
    };
    // The core blocks, and this thread serves everyone.
    let work = tokio::task::spawn_blocking(move || {
        let body = (head.method == Method::POST).then_some(&body[..]);
        let request = backtrail_core::Request { address: &address, body };
        at_once(app.core.answer(request)).map_or_else(refusal, response)
    });
    work.await.unwrap_or_else(|_| refusal(Failure::new(Cause::Broken, "the server failed")))
}

fn response(reply: Reply) -> Response {
    match reply {
        Reply::Json(value) => (JSON, value.to_string()).into_response(),
        Reply::File { name, bytes, warning } => {
            let disposition = format!("attachment; filename=\"{name}\"");
            let headers =
                [(CONTENT_TYPE, "application/octet-stream"), (CONTENT_DISPOSITION, &disposition)];
            (headers, warning.map(|warning| [("x-warning", warning)]), bytes).into_response()
        }
    }
}

fn refusal(failure: Failure) -> Response {
    let status = StatusCode::from_u16(failure.cause.status()).expect("each cause has a status");
    (status, JSON, failure.to_json().to_string()).into_response()
}
