//! Queens placed by hand, and browsing the solutions.

use std::ops::ControlFlow;

use axum::extract::State;
use backtrail_queens::{Size, Square, Verdict, for_each_solution, verify_squares};
use serde::Deserialize;
use serde_json::json;

use super::{Json, Shared};
use crate::failure::{Failure, Reply, aside};

#[derive(Deserialize)]
pub struct Board {
    n: usize,
    /// Squares, numbered row by row.
    queens: Vec<u32>,
}

/// The squares that a queen on another square attacks, and whether the board is a solution.
pub async fn judge(axum::Json(board): axum::Json<Board>) -> Reply<Json> {
    let n = Size::new(board.n).map_err(Failure::bad)?.get() as u32;
    let square = |index: u32| Square { row: index / n, column: index % n };
    let queens = board.queens.iter().take((n * n) as usize).copied().map(square);
    let is_attacked = |&index: &u32| {
        queens.clone().any(|queen| queen != square(index) && queen.attacks(square(index)))
    };
    let attacked: Vec<_> = (0..n * n).filter(is_attacked).collect();
    Ok(json!({ "attacked": attacked, "solved": verify_squares(board.n, queens) == Verdict::Valid })
        .into())
}

#[derive(Deserialize)]
pub struct Wanted {
    n: usize,
    /// From 1.
    number: u64,
}

/// The solution of that number in lexicographic order, or the last if there are fewer.
pub async fn solution(State(app): Shared, axum::Json(wanted): axum::Json<Wanted>) -> Reply<Json> {
    aside(move || {
        let (mut number, mut found) = (0, Vec::new());
        for_each_solution(Size::new(wanted.n).map_err(Failure::bad)?, &app.brief(), |columns| {
            number += 1;
            columns.clone_into(&mut found);
            if number < wanted.number { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        Ok(json!({ "number": number, "columns": found }).into())
    })
    .await
}
