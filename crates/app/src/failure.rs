//! Why a request came to nothing, in words for the player.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use backtrail_library::Error;
use backtrail_search::Stop;
use serde_json::json;

pub struct Failure {
    pub status: StatusCode,
    pub message: String,
}

pub type Reply<T> = Result<T, Failure>;

impl Failure {
    pub fn bad(message: impl ToString) -> Self {
        Self { status: StatusCode::BAD_REQUEST, message: message.to_string() }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::Stopped(stop) => return stop.into(),
            Error::Missing(_) => StatusCode::NOT_FOUND,
            Error::Stale => StatusCode::CONFLICT,
            Error::TooLong | Error::Variant(_) => StatusCode::BAD_REQUEST,
            _ => StatusCode::INTERNAL_SERVER_ERROR,
        };
        Self { status, message: error.to_string() }
    }
}

impl From<Stop> for Failure {
    fn from(_: Stop) -> Self {
        Self {
            status: StatusCode::SERVICE_UNAVAILABLE,
            message: "that takes too long to work out here".into(),
        }
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (self.status, Json(json!({ "error": self.message }))).into_response()
    }
}

/// Runs work that may block, off the thread that serves requests.
pub async fn aside<T: Send + 'static>(
    work: impl FnOnce() -> Reply<T> + Send + 'static,
) -> Reply<T> {
    let failed = |_| Failure {
        status: StatusCode::INTERNAL_SERVER_ERROR,
        message: "the server failed".into(),
    };
    tokio::task::spawn_blocking(work).await.map_err(failed)?
}
