//! Which puzzles the page means, and going through them without holding the library for long.

use backtrail_library::{Entry, Filter, Progress};
use backtrail_sudoku::Level;
use serde::Deserialize;

use crate::{Core, Result};

/// The puzzles that a filter is tried on while the library is held: a few milliseconds' worth.
const STRETCH: i64 = 8192;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Selection {
    search: String,
    level: String,
    progress: String,
    /// `all`, `classic`, `variant`, or a kind of rule. A caller that does not say may be unable to
    /// draw rules.
    pub(super) rules: String,
    removed: bool,
    pub(super) page: u32,
    pub(super) format: String,
    /// For an export: with titles and notes, if the format can carry them.
    pub(super) titles: bool,
    /// For a random game: make one if the library has none to offer.
    pub(super) generate: bool,
}

impl Selection {
    pub(super) fn filter(&self) -> Filter {
        let (variants, rule_kind) = match &*self.rules {
            "" | "classic" => (Some(false), None),
            "variant" => (Some(true), None),
            "all" => (None, None),
            kind => (None, Some(kind.into())),
        };
        // The page calls a puzzle without a title "Puzzle 53".
        let name = self.search.trim().to_lowercase();
        Filter {
            search: self.search.clone(),
            number: name.trim_start_matches("puzzle").trim_start_matches([' ', '#']).parse().ok(),
            level: Level::ALL.into_iter().find(|level| level.name() == self.level),
            progress: Progress::ALL.into_iter().find(|progress| progress.name() == self.progress),
            variants,
            rule_kind,
            removed: self.removed,
            ..Filter::default()
        }
    }
}

/// The filter for each stretch of the library, the oldest first.
pub(super) fn stretches(core: &Core, filter: &Filter) -> Result<Vec<Filter>> {
    let last = core.library().last_id()?;
    let stretch = |first| Filter { ids: Some(first..=first + STRETCH - 1), ..filter.clone() };
    Ok((1..=last).step_by(STRETCH as usize).map(stretch).collect())
}

/// How many puzzles pass a filter in each stretch, the newest first.
pub(super) struct StretchCounts(Vec<(Filter, u64)>);

impl StretchCounts {
    pub fn take(core: &Core, filter: &Filter) -> Result<Self> {
        let count = |stretch| Ok(core.library().count(&stretch).map(|count| (stretch, count))?);
        stretches(core, filter)?.into_iter().rev().map(count).collect::<Result<_>>().map(Self)
    }

    pub fn total(&self) -> u64 {
        self.0.iter().map(|(_, count)| count).sum()
    }

    /// Up to `limit` puzzles, the newest first, after skipping `skip`.
    pub fn page(&self, core: &Core, mut skip: u64, limit: u32) -> Result<Vec<Entry>> {
        let mut entries = Vec::new();
        for (stretch, count) in &self.0 {
            let wanted = limit - entries.len() as u32;
            if skip < *count && wanted > 0 {
                entries.extend(core.library().page(stretch, skip, wanted)?);
            }
            skip = skip.saturating_sub(*count);
        }
        Ok(entries)
    }
}
