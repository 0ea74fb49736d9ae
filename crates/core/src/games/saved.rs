//! A game as a document.
//!
//! | Field | Holds |
//! |---|---|
//! | `digit.CELL`, `notes.CELL` | what the player has written there; notes have bit `d - 1` for digit `d` |
//! | `start` | the seconds that were played before the latest restart |
//! | `played`, of the view | the latest stretch of play, from and to, in seconds since 1970 |

use std::ops::Range;

use backtrail_library::{Document, Entry, Error, Fields, Library, Progress, Result};
use backtrail_sudoku::play::{Action, Game, Move};
use serde_json::{Value, json};

use crate::documents::history;

/// A puzzle's game as it stands.
pub struct Saved {
    pub entry: Entry,
    pub document: Document,
    pub game: Game,
}

/// A change to a game.
pub enum Turn {
    Act(Action),
    Undo,
    Redo,
    /// The game was in view and running for these seconds since 1970.
    Played(Range<i64>),
    /// The clock shows at least this much.
    Clock(u32),
}

fn number(fields: &Fields, name: &str) -> Option<u32> {
    fields.get(name)?.as_u64()?.try_into().ok()
}

fn replay(entry: &Entry, content: &Fields) -> Result<Game> {
    let mut game = Game::new(entry.puzzle.clone());
    let written = game.notes().iter().enumerate().filter_map(|(cell, &own_notes)| {
        let digit = number(content, &format!("digit.{cell}"));
        let notes = number(content, &format!("notes.{cell}"));
        let entered = digit.map_or(0, |digit| digit.try_into().unwrap_or(u8::MAX));
        digit.or(notes).map(|_| (cell, entered, notes.unwrap_or(own_notes)))
    });
    game.apply(&Move(written.collect())).map_err(|error| Error::Damaged(error.to_string()))?;
    Ok(game)
}

impl Saved {
    pub fn load(library: &Library, id: i64) -> Result<Self> {
        let entry = library.get(id)?;
        let document = library.game(id)?;
        let game = replay(&entry, &document.content)?;
        Ok(Self { entry, document, game })
    }

    /// Makes the turn and saves the game.
    pub fn take(&mut self, library: &Library, turn: &Turn, now: i64) -> Result<()> {
        self.document.id = library.start_game(self.entry.id)?;
        let start = |document: &Document| number(&document.content, "start").unwrap_or(0);
        let old_start = start(&self.document);
        match turn {
            Turn::Undo => history::undo(library, &mut self.document)?,
            Turn::Redo => history::redo(library, &mut self.document)?,
            Turn::Played(stretch) => self.add_time(stretch),
            Turn::Clock(seconds) => self.entry.seconds = self.entry.seconds.max(*seconds),
            Turn::Act(action) => {
                let content = self.content_after(action);
                history::record(library, &mut self.document, content, "")?;
            }
        }
        self.game = replay(&self.entry, &self.document.content)?;
        let entry = &mut self.entry;
        // So a restart sets the clock to 0, and undoing it gives the time back.
        entry.seconds =
            entry.seconds.saturating_add(old_start).saturating_sub(start(&self.document));
        if self.game.is_solved() {
            entry.result = Some(entry.result.map_or(entry.seconds, |best| best.min(entry.seconds)));
        }
        entry.progress = match self.document.undoable {
            _ if entry.result.is_some() => Progress::Solved,
            0 => Progress::New,
            _ => Progress::Started,
        };
        self.document.changed = now;
        library.save(&self.document)?;
        library.set_standing(entry)
    }

    fn content_after(&self, action: &Action) -> Fields {
        let mut content = self.document.content.clone();
        let Some(Move(changes)) = self.game.consider(action) else { return content };
        if matches!(action, Action::Restart) {
            let start = number(&content, "start").unwrap_or(0).saturating_add(self.entry.seconds);
            return [("start".into(), start.into())].into();
        }
        // A stray key must not spoil a solved game.
        for (cell, digit, notes) in changes.into_iter().filter(|_| !self.game.is_solved()) {
            content.insert(format!("digit.{cell}"), digit.into());
            content.insert(format!("notes.{cell}"), notes.into());
        }
        content
    }

    /// Tabs that are used in turn add up. Two that are in view together count once.
    fn add_time(&mut self, stretch: &Range<i64>) {
        if stretch.is_empty() {
            return;
        }
        let latest = self.document.view.get("played");
        let bound =
            |at: usize| latest.and_then(|it| it.get(at)).and_then(Value::as_i64).unwrap_or(0);
        let latest = bound(0)..bound(1);
        let length = |range: &Range<i64>| range.end.saturating_sub(range.start).max(0);
        let shared = stretch.start.max(latest.start)..stretch.end.min(latest.end);
        let added = u32::try_from(length(stretch) - length(&shared)).unwrap_or(u32::MAX);
        let joined = match shared.start <= shared.end {
            true => [stretch.start.min(latest.start), stretch.end.max(latest.end)],
            false => [stretch.start, stretch.end],
        };
        self.entry.seconds = self.entry.seconds.saturating_add(added);
        self.document.view.insert("played".into(), json!(joined));
    }
}
