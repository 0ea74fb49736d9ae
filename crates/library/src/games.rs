//! Saved games: each puzzle's moves, and how many of them are in force.

use backtrail_sudoku::play::{Action, BadMove, Game};
use rusqlite::{Transaction, TransactionBehavior, params};

use crate::{Entry, Error, Library, Progress, Result};

/// A puzzle's game as it stands.
#[derive(Clone, Debug)]
pub struct Saved {
    /// The puzzle.
    pub entry: Entry,
    /// After the moves in force.
    pub game: Game,
    /// It rises with every change, so that a player who missed one can be told.
    pub revision: i64,
    /// The moves in force.
    pub undoable: i64,
    /// The moves that were undone.
    pub redoable: i64,
}

/// A change to a game.
#[derive(Clone, Debug)]
pub enum Turn {
    /// A new move, which ends the chance to redo.
    Act(Action),
    /// Take back the latest move.
    Undo,
    /// Make the latest undone move again.
    Redo,
}

impl Library {
    /// A puzzle's game, replayed from its moves.
    pub fn game(&self, id: i64) -> Result<Saved> {
        let _one_view =
            self.db.is_autocommit().then(|| self.db.unchecked_transaction()).transpose()?;
        let entry = self.get_classic(id)?;
        let counters = "SELECT revision, moves, (SELECT count(*) FROM moves WHERE puzzle = ?1) FROM puzzles WHERE id = ?1";
        let (revision, undoable, all): (_, _, i64) =
            self.db.query_row(counters, [id], |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?)))?;
        let mut game = Game::new(entry.puzzle.clone());
        let mut moves = self.db.prepare_cached(
            "SELECT changes FROM moves WHERE puzzle = ? AND number < ? ORDER BY number",
        )?;
        for changes in moves.query_map([id, undoable], |row| row.get::<_, String>(0))? {
            let replayed = changes?.parse().and_then(|changes| game.apply(&changes));
            replayed.map_err(|error: BadMove| Error::Damaged(error.to_string()))?;
        }
        Ok(Saved { entry, game, revision, undoable, redoable: all - undoable })
    }

    /// Changes a game and saves it, unless it has changed since `revision`.
    pub fn play(&mut self, id: i64, revision: i64, turn: &Turn) -> Result<Saved> {
        let change = Transaction::new_unchecked(&self.db, TransactionBehavior::Immediate)?;
        let before = self.game(id)?;
        if before.revision != revision {
            return Err(Error::Stale);
        }
        let in_force = match turn {
            Turn::Undo if before.undoable > 0 => before.undoable - 1,
            Turn::Redo if before.redoable > 0 => before.undoable + 1,
            Turn::Undo | Turn::Redo => return Ok(before),
            Turn::Act(action) => {
                let Some(changes) = before.game.consider(action) else { return Ok(before) };
                change.execute(
                    "DELETE FROM moves WHERE puzzle = ? AND number >= ?",
                    [id, before.undoable],
                )?;
                change.execute(
                    "INSERT INTO moves VALUES (?, ?, ?)",
                    params![id, before.undoable, changes.to_string()],
                )?;
                before.undoable + 1
            }
        };
        change.execute(
            "UPDATE puzzles SET moves = ?, revision = revision + 1 WHERE id = ?",
            [in_force, id],
        )?;
        let mut after = self.game(id)?;
        after.entry.progress = match in_force {
            _ if after.game.is_solved() => Progress::Solved,
            0 => Progress::New,
            _ => Progress::Started,
        };
        change.execute(
            "UPDATE puzzles SET progress = ? WHERE id = ?",
            [after.entry.progress as i64, id],
        )?;
        change.commit()?;
        Ok(after)
    }

    /// Notes the time played. It never goes down, whichever of two tabs reports last.
    pub fn clock(&mut self, id: i64, seconds: u32) -> Result<()> {
        self.db.execute(
            "UPDATE puzzles SET seconds = ?1 WHERE id = ?2 AND seconds < ?1",
            params![seconds, id],
        )?;
        Ok(())
    }
}
