//! Up to version 2 a game was a list of moves. Each becomes a document with the same history.

use rusqlite::{Connection, params};
use serde_json::json;

use crate::{Error, Fields, Patch, Result};

pub(crate) fn convert(db: &Connection) -> Result<()> {
    let played = "SELECT id, moves, revision FROM puzzles WHERE id IN (SELECT puzzle FROM moves)";
    for game in db.prepare(played)?.query_map([], |row| row.try_into())? {
        let (puzzle, in_force, revision): (i64, i64, i64) = game?;
        convert_game(db, puzzle, in_force, revision)?;
    }
    Ok(db.execute_batch(
        "DROP TABLE moves;
         ALTER TABLE puzzles DROP COLUMN moves;
         ALTER TABLE puzzles DROP COLUMN revision;",
    )?)
}

fn convert_game(db: &Connection, puzzle: i64, in_force: i64, revision: i64) -> Result<()> {
    let insert =
        "INSERT INTO documents (kind, puzzle, revision, undoable) VALUES ('game', ?, ?, ?)";
    let id = db.prepare_cached(insert)?.insert([puzzle, revision, in_force])?;
    let mut moves =
        db.prepare_cached("SELECT changes FROM moves WHERE puzzle = ? ORDER BY number")?;
    let mut before = Fields::new();
    let mut content = Fields::new();
    let mut redoable = 0;
    for (number, changes) in (0..).zip(moves.query_map([puzzle], |row| row.get::<_, String>(0))?) {
        let damaged = || Error::Damaged(format!("a move of puzzle {puzzle} cannot be read"));
        let after = after_move(before.clone(), &changes?).ok_or_else(damaged)?;
        let patch = if number < in_force {
            content.clone_from(&after);
            Patch::between(&after, &before)
        } else {
            redoable += 1;
            Patch::between(&before, &after)
        };
        db.prepare_cached("INSERT INTO history VALUES (?, ?, '', ?)")?.execute(params![
            id,
            number,
            json!(patch).to_string()
        ])?;
        before = after;
    }
    let update = "UPDATE documents SET content = ?, redoable = ? WHERE id = ?";
    db.execute(update, params![json!(content).to_string(), redoable, id])?;
    Ok(())
}

/// A move is `cell:digit:notes` for each changed cell, with commas between.
fn after_move(mut fields: Fields, changes: &str) -> Option<Fields> {
    for change in changes.split(',') {
        let numbers: Option<Vec<u32>> = change.split(':').map(|it| it.parse().ok()).collect();
        let [cell, digit, notes] = numbers?[..] else { return None };
        fields.insert(format!("digit.{cell}"), digit.into());
        fields.insert(format!("notes.{cell}"), notes.into());
    }
    Some(fields)
}
