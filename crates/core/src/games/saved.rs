//! A game as a document.
//!
//! | Field | Holds |
//! |---|---|
//! | `NAME.CELL` | what the player has written there: see [`super::writing`] |
//! | `start` | the seconds that were played before the latest restart |
//! | `played`, of the view | the latest stretch of play, from and to, in seconds since 1970 |

use std::ops::Range;

use backtrail_library::{Document, Entry, Library, Progress, Result};
use backtrail_sudoku::play::Action;
use serde_json::{Value, json};

use super::writing::{Pen, Writing, number};
use crate::documents::history;

/// A puzzle's game as it stands.
pub struct Saved {
    pub entry: Entry,
    pub document: Document,
    pub writing: Writing,
    pub removed: bool,
}

/// A change to a game.
pub enum Turn {
    Act(Action),
    /// A digit, note or colour for some cells, as one step.
    Write(Pen, Vec<usize>, u8),
    Undo,
    Redo,
    /// The game was in view and running for these seconds since 1970.
    Played(Range<i64>),
    /// The clock shows at least this much.
    Clock(u32),
}

impl Saved {
    pub fn load(library: &Library, id: i64) -> Result<Self> {
        Self::of(library, library.get(id)?)
    }

    /// The same, even if the puzzle is removed.
    pub fn load_any(library: &Library, id: i64) -> Result<Self> {
        let removed = library.get(id).is_err();
        Ok(Self { removed, ..Self::of(library, library.get_any(id)?)? })
    }

    fn of(library: &Library, entry: Entry) -> Result<Self> {
        let document = library.game(entry.id)?;
        let writing = Writing::read(&entry.puzzle, &document.content)?;
        Ok(Self { entry, document, writing, removed: false })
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
            Turn::Act(Action::Restart) => self.restart(library)?,
            Turn::Act(action) => self.record(library, |writing| writing.act(action))?,
            Turn::Write(pen, cells, digit) => {
                self.record(library, |writing| writing.write(*pen, cells, *digit))?;
            }
        }
        self.writing = Writing::read(&self.entry.puzzle, &self.document.content)?;
        let entry = &mut self.entry;
        // So a restart sets the clock to 0, and undoing it gives the time back.
        entry.seconds =
            entry.seconds.saturating_add(old_start).saturating_sub(start(&self.document));
        if self.writing.game.is_solved() {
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

    fn record(&mut self, library: &Library, change: impl FnOnce(&mut Writing)) -> Result<()> {
        // A stray key must not spoil a solved game.
        if self.writing.game.is_solved() {
            return Ok(());
        }
        let mut after = self.writing.clone();
        change(&mut after);
        let mut content = self.document.content.clone();
        after.store(&self.writing, &mut content);
        history::record(library, &mut self.document, content, "")
    }

    fn restart(&mut self, library: &Library) -> Result<()> {
        let content = &self.document.content;
        if content.keys().all(|name| name == "start") {
            return Ok(());
        }
        let start = number(content, "start").unwrap_or(0).saturating_add(self.entry.seconds);
        history::record(library, &mut self.document, [("start".into(), start.into())].into(), "")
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
