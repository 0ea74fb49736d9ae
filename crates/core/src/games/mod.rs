//! Playing one puzzle.

mod hint;
mod rules;
mod saved;
pub mod start;
mod writing;

use std::collections::BTreeSet;

use backtrail_print::Item;
use backtrail_sudoku::play::{Action, Advice};
use serde::Deserialize;
use serde_json::json;

use crate::documents::Change;
use crate::printing::{printed, sheet};
use crate::{Cause, Core, Failure, Reply, Result, puzzles};
use saved::{Saved, Turn};
use writing::{Pen, Writing};

fn describe(Saved { entry, document, writing, removed }: &Saved) -> Reply {
    let Writing { game, corners, colours, .. } = writing;
    let digits = game.grid().digits();
    let breaches = entry.puzzle.rules().map(|rules| rules::breaches(rules, digits));
    let breaches = breaches.unwrap_or_default();
    let clashes = BTreeSet::from_iter(game.clashes().into_iter().chain(breaches.cells));
    Reply::Json(json!({
        "entry": puzzles::describe(entry), "text": entry.puzzle.to_text(),
        "digits": digits, "notes": game.notes(), "corners": corners, "colours": colours,
        "clashes": clashes, "broken": breaches.rules,
        "peers": entry.puzzle.is_variant().then(|| game.peers()),
        "solved": game.is_solved(), "revision": document.revision, "removed": removed,
        "canUndo": document.undoable > 0, "canRedo": document.redoable > 0,
    }))
}

pub fn load(core: &Core, id: i64) -> Result<Reply> {
    Ok(describe(&Saved::load(&core.library(), id)?))
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum Command {
    Put { cell: usize, digit: u8 },
    Note { cell: usize, digit: u8 },
    Write { pen: Pen, cells: Vec<usize>, digit: u8 },
    FillNotes,
    ClearNotes,
    Restart,
    FollowHint,
    Follow { placements: Vec<(usize, u8)>, eliminations: Vec<(usize, u8)>, candidates: Vec<u32> },
    Undo,
    Redo,
    Played { from: i64, to: i64 },
}

impl Command {
    /// A hint takes a search, so this is done before the library is held.
    async fn turn(self, core: &Core, id: i64) -> Result<Turn> {
        Ok(match self {
            Self::Put { cell, digit } => Turn::Act(Action::Put(cell, digit)),
            Self::Note { cell, digit } => Turn::Act(Action::Note(cell, digit)),
            Self::Write { pen, cells, digit } => Turn::Write(pen, cells, digit),
            Self::FillNotes => Turn::Act(Action::FillNotes),
            Self::ClearNotes => Turn::Act(Action::ClearNotes),
            Self::Restart => Turn::Act(Action::Restart),
            Self::Undo => Turn::Undo,
            Self::Redo => Turn::Redo,
            Self::Played { from, to } => Turn::Played(from..to),
            Self::Follow { placements, eliminations, candidates } => {
                Turn::Act(Action::Follow(Advice { placements, eliminations, candidates }))
            }
            Self::FollowHint => {
                let Writing { game, struck, .. } = Saved::load(&core.library(), id)?.writing;
                let hint = core.search(|control| game.hint(&struck, control)).await?;
                let hint = hint.ok_or_else(|| Failure::bad("there is no hint to follow"))?;
                Turn::Act(Action::Follow(hint.advice()))
            }
        })
    }
}

/// Makes a move on the game as it stands, whatever other tabs have done to it, even removed it.
pub async fn change(core: &Core, id: i64, change: Change<Command>) -> Result<Reply> {
    let turn = change.act.turn(core, id).await;
    core.library().atomically(|library| {
        let is_new = change.ticket.punch(library)?;
        let mut saved = Saved::load_any(library, id)?;
        if is_new {
            saved.take(library, &turn?, core.host.now())?;
        }
        Ok(describe(&saved))
    })
}

#[derive(Deserialize)]
pub struct Play {
    revision: i64,
    seconds: u32,
    wish: Command,
}

/// Makes a move only if the game is still at the revision that the caller saw.
pub async fn play(core: &Core, id: i64, play: Play) -> Result<Reply> {
    let turn = play.wish.turn(core, id).await?;
    clock(core, id, play.seconds)?;
    core.library().atomically(|library| {
        let mut saved = Saved::load(library, id)?;
        if saved.document.revision != play.revision {
            return Err(Failure::new(Cause::Stale, "the game has changed elsewhere"));
        }
        saved.take(library, &turn, core.host.now())?;
        Ok(describe(&saved))
    })
}

/// Raises the clock to `seconds`. A page reports it on leaving, when the puzzle may be gone.
pub fn clock(core: &Core, id: i64, seconds: u32) -> Result<Reply> {
    core.library().atomically(|library| {
        match Saved::load(library, id) {
            Err(backtrail_library::Error::Missing(_)) => {}
            saved => saved?.take(library, &Turn::Clock(seconds), core.host.now())?,
        }
        Ok(Reply::done())
    })
}

pub async fn mistakes(core: &Core, id: i64) -> Result<Reply> {
    let game = Saved::load(&core.library(), id)?.writing.game;
    Ok(json!(core.search(|control| game.mistakes(control)).await?).into())
}

/// The next step, or `null` if there is none to give.
pub async fn hint(core: &Core, id: i64) -> Result<Reply> {
    let Saved { entry, writing, .. } = Saved::load(&core.library(), id)?;
    let hint = core.search(|control| writing.game.hint(&writing.struck, control)).await?;
    Ok(json!(hint.map(|hint| hint::describe(&entry.puzzle, &hint))).into())
}

/// The sets of digits that each cage on a cell may still hold.
pub fn combinations(core: &Core, id: i64, cell: usize) -> Result<Reply> {
    let Saved { entry, writing, .. } = Saved::load(&core.library(), id)?;
    let cages = entry.puzzle.rules().map(|rules| rules::remaining(rules, &writing.game, cell));
    let describe = |(rule, sets)| json!({ "rule": rule, "sets": sets });
    Ok(Reply::Json(cages.into_iter().flatten().map(describe).collect()))
}

pub fn print(core: &Core, id: i64) -> Result<Reply> {
    let entry = core.library().get(id)?;
    let item = Item { puzzle: entry.puzzle, rating: entry.rating, fault: None, answer: None };
    printed(&sheet(entry.title), &[item], &format!("puzzle-{id}"))
}
