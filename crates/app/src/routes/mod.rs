//! What the page can ask. These routes are private to it, and change with it.

mod create;
mod games;
mod library;
mod outline;
mod queens;
mod tree;

use std::sync::Arc;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};

use crate::{App, socket};

type Shared = axum::extract::State<Arc<App>>;
type Json = axum::Json<serde_json::Value>;

const LARGEST_REQUEST: usize = 256 << 10;

/// Over a million one-line puzzles.
const LARGEST_IMPORT: usize = 128 << 20;

pub fn all() -> Router<Arc<App>> {
    let diagram_limit = DefaultBodyLimit::max(backtrail_design::LARGEST_DIAGRAM);
    let outlines = Router::new()
        .route("/show", post(outline::show))
        .route("/edit", post(outline::edit))
        .route("/export", post(outline::export))
        .layer(DefaultBodyLimit::max(backtrail_design::LARGEST_OUTLINE))
        .route("/open", post(outline::open).layer(diagram_limit))
        .route("/read", post(outline::read).layer(diagram_limit));
    Router::new()
        .nest("/api/outline", outlines)
        .route("/api/puzzles", get(library::list))
        .route(
            "/api/puzzles/import",
            post(library::import).layer(DefaultBodyLimit::max(LARGEST_IMPORT)),
        )
        .route("/api/puzzles/export", get(library::export))
        .route("/api/puzzles/random", post(library::random))
        .route("/api/puzzles/{id}/edit", post(library::edit))
        .route("/api/puzzles/{id}/removed", post(library::set_removed))
        .route("/api/games/{id}", get(games::load).post(games::play))
        .route("/api/games/{id}/clock", post(games::clock))
        .route("/api/games/{id}/mistakes", get(games::mistakes))
        .route("/api/games/{id}/hint", get(games::hint))
        .route("/api/games/{id}/print", get(games::print))
        .route("/api/design", post(create::analyse))
        .route("/api/design/read", post(create::read))
        .route("/api/queens/judge", post(queens::judge))
        .route("/api/queens/complete", post(queens::complete))
        .route("/api/queens/solution", post(queens::solution))
        .route("/api/tree", post(tree::layout))
        .route("/api/tree/export", post(tree::export))
        .route("/api/solvers", get(socket::connect))
        .layer(DefaultBodyLimit::max(LARGEST_REQUEST))
}

/// A file for the browser to save.
fn download(name: &str, bytes: Vec<u8>) -> Response {
    let disposition = format!("attachment; filename=\"{name}\"");
    ([(CONTENT_TYPE, "application/octet-stream"), (CONTENT_DISPOSITION, &disposition)], bytes)
        .into_response()
}

/// The fields that tell the page how to draw a grid.
fn geometry(shape: backtrail_sudoku::Shape) -> serde_json::Value {
    serde_json::json!({ "size": shape.size(), "boxRows": shape.box_rows(), "boxColumns": shape.box_columns() })
}

fn index(cell: backtrail_sudoku::Cell, shape: backtrail_sudoku::Shape) -> usize {
    cell.row * shape.size() + cell.column
}
