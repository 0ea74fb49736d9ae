//! Which puzzles a list, a count or an export means.

use std::ops::RangeInclusive;

use backtrail_sudoku::{Level, Puzzle};
use rusqlite::types::Value;

use crate::Progress;

/// The cells of a 4x4.
const SHORTEST_PUZZLE: usize = 16;

/// Which puzzles are meant. The default is all that are not removed.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// Text in the title or notes, in any case; or `#` and a puzzle's number; or a puzzle itself.
    pub search: String,
    /// The number of a puzzle that a search for text finds too.
    pub number: Option<i64>,
    /// A puzzle that is not rated yet has none.
    pub level: Option<Level>,
    /// Only those that are not rated yet.
    pub unrated: bool,
    /// How far it has been played.
    pub progress: Option<Progress>,
    /// Only variants, or only classic puzzles.
    pub variants: Option<bool>,
    /// Only variants with a rule of this kind.
    pub rule_kind: Option<String>,
    /// The removed ones instead.
    pub removed: bool,
    /// Only those with these numbers, which bounds the time that the filter takes.
    pub ids: Option<RangeInclusive<i64>>,
}

impl Filter {
    /// The part of a query from `FROM` on, and its parameters.
    pub(crate) fn source(&self) -> (String, Vec<Value>) {
        let mut terms = vec![if self.removed { "removed = 1" } else { "removed = 0" }];
        let mut values = Vec::new();
        let mut require = |term, more: &[Value]| {
            terms.push(term);
            values.extend_from_slice(more);
        };
        let mut index = "";
        let search = self.search.trim();
        let text = Value::from(search.to_lowercase());
        if let Some(Ok(id)) = search.strip_prefix('#').map(str::parse::<i64>) {
            require("id = ?", &[id.into()]);
        } else if search.len() >= SHORTEST_PUZZLE
            && let Ok(puzzle) = Puzzle::parse_text(search, drop)
        {
            require("puzzle = ?", &[puzzle.to_text().into()]);
        } else if let Some(id) = self.number {
            require("(id = ? OR instr(words, ?))", &[id.into(), text]);
        } else if !search.is_empty() {
            require("words <> '' AND instr(words, ?)", &[text]);
            // Without statistics SQLite would not know which index is the narrow one.
            index = if self.removed { "" } else { "INDEXED BY by_words" };
        }
        if let Some(level) = self.level {
            require("level = ?", &[(level as i64).into()]);
        }
        if self.unrated {
            require("level IS NULL", &[]);
        }
        if let Some(progress) = self.progress {
            require("progress = ?", &[(progress as i64).into()]);
        }
        match self.variants {
            Some(true) => require("id IN (SELECT puzzle FROM variants)", &[]),
            Some(false) => require("id NOT IN (SELECT puzzle FROM variants)", &[]),
            None => {}
        }
        if let Some(kind) = &self.rule_kind {
            require("id IN (SELECT puzzle FROM rule_kinds WHERE kind = ?)", &[kind.clone().into()]);
        }
        if let Some(ids) = &self.ids {
            require("id BETWEEN ? AND ?", &[(*ids.start()).into(), (*ids.end()).into()]);
        }
        (format!("FROM puzzles {index} WHERE {}", terms.join(" AND ")), values)
    }
}
