//! Queens placed by hand, completing their board, and browsing the solutions.

use std::ops::ControlFlow;

use backtrail_library::Fields;
use backtrail_queens::{Size, Square, Verdict, for_each_solution, verify_squares};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::shapes::is_index;
use crate::{Core, Failure, Reply, Result};

#[derive(Deserialize)]
pub struct Board {
    n: usize,
    /// Squares, numbered row by row.
    queens: Vec<u32>,
    #[serde(default)]
    blocked: Vec<u32>,
}

/// Refuses a board's fields unless they are its `size`, and a piece for each `ROW,COLUMN`, from 0.
pub fn check_fields(content: &Fields) -> Result<()> {
    let size = content.get("size").and_then(Value::as_u64).and_then(|it| it.try_into().ok());
    Size::new(size.unwrap_or(0)).map_err(Failure::bad)?;
    for (field, piece) in content.iter().filter(|(field, _)| *field != "size") {
        let is_square = field.split_once(',').is_some_and(|(r, c)| is_index(r) && is_index(c));
        if !is_square || !matches!(piece.as_str(), Some("queen" | "added" | "blocked")) {
            return Err(Failure::field(field));
        }
    }
    Ok(())
}

/// The squares that a queen on another square attacks, and whether the board is a solution.
pub fn judge(board: Board) -> Result<Reply> {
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

/// A solution that keeps the queens and avoids the blocked squares, or why there is none.
pub fn complete(core: &Core, given: Board) -> Result<Reply> {
    let n = Size::new(given.n).map_err(Failure::bad)?.get();
    let mut board = backtrail_queens::Board::new(n).map_err(Failure::bad)?;
    let square = |index: &u32| Square { row: index / n as u32, column: index % n as u32 };
    given.queens.iter().try_for_each(|index| board.place(square(index))).map_err(Failure::bad)?;
    given.blocked.iter().try_for_each(|index| board.block(square(index))).map_err(Failure::bad)?;
    let columns = backtrail_queens::complete(&board, &core.host.brief())?;
    Ok(json!({ "columns": columns, "flaw": board.flaw().map(|flaw| flaw.to_string()) }).into())
}

#[derive(Deserialize)]
pub struct Wanted {
    n: usize,
    /// From 1.
    number: u64,
}

/// The solution of that number in lexicographic order, or the last if there are fewer.
pub fn solution(core: &Core, wanted: Wanted) -> Result<Reply> {
    let mut number = 0;
    let mut found = Vec::new();
    for_each_solution(Size::new(wanted.n).map_err(Failure::bad)?, &core.host.brief(), |columns| {
        number += 1;
        columns.clone_into(&mut found);
        if number < wanted.number { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    Ok(json!({ "number": number, "columns": found }).into())
}
