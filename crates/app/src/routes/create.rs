//! What there is to say of a puzzle in the making.

use axum::extract::State;
use backtrail_sudoku::play::Game;
use backtrail_sudoku::{Grid, NotUnique, Puzzle, rate, redundant_givens, true_candidates};
use serde_json::json;

use super::{Json, Shared, geometry, index};
use crate::failure::{Failure, Reply, aside};

pub async fn analyse(State(app): Shared, axum::Json(digits): axum::Json<Vec<u8>>) -> Reply<Json> {
    aside(move || {
        let (puzzle, control) = (Puzzle::from(Grid::from_digits(&digits).map_err(Failure::bad)?), app.brief());
        let shape = puzzle.shape();
        let mut reply = json!({
            "shape": geometry(shape), "text": puzzle.givens().to_string(), "clashes": Game::new(puzzle.clone()).clashes(),
            "redundant": [], "options": [], "rating": null, "level": null, "reason": null,
        });
        let redundant = redundant_givens(&puzzle, &control)?;
        reply["verdict"] = redundant.as_ref().map_or_else(ToString::to_string, |_| "unique".into()).into();
        match redundant {
            Ok(cells) => {
                reply["redundant"] = cells.into_iter().map(|cell| index(cell, shape)).collect();
                let rating = rate(&puzzle, &control)?.ok();
                reply["rating"] = json!(rating.map(|rating| rating.to_string()));
                reply["level"] = json!(rating.map(|rating| rating.level().name()));
            }
            Err(NotUnique::Multiple) => reply["options"] = json!(true_candidates(&puzzle, &control)?.map(|p| p.allowed())),
            Err(NotUnique::None) => reply["reason"] = json!(puzzle.flaw().map(|flaw| flaw.to_string())),
        }
        Ok(reply.into())
    })
    .await
}

/// The givens of a pasted puzzle.
pub async fn read(axum::Json(text): axum::Json<String>) -> Reply<Json> {
    let puzzle: Puzzle = text.parse().map_err(Failure::bad)?;
    if puzzle.has_marks() {
        return Err(Failure::bad(
            "that puzzle has pencil marks, and only givens can be designed here",
        ));
    }
    let grid = puzzle.givens();
    Ok(json!({ "shape": geometry(grid.shape()), "digits": grid.digits() }).into())
}
