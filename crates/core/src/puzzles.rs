//! The library's list, and what can be done with it.

use std::ops::ControlFlow;

use backtrail_library::{Entry, Fate, Filter, Progress};
use backtrail_search::Random;
use backtrail_sudoku::{Batch, Format, Level, Puzzle, ReadOptions, Reader, Shape, better_boxes};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::shapes::geometry;
use crate::{Core, Failure, Reply, Result, board};

const PAGE: u32 = 24;

/// The lines of an import that are named, of each kind.
const LINES_NAMED: usize = 10;

const VARIANTS_KEPT: &str = "variants are kept whole and can be exported, but the app cannot show their rules and hides them";

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Selection {
    search: String,
    level: String,
    progress: String,
    page: u32,
    format: String,
    /// For a random game: make one if the library has none to offer.
    generate: bool,
}

impl Selection {
    /// The page cannot draw rules, so it is shown no variants.
    fn filter(&self) -> Filter {
        Filter {
            variants: Some(false),
            search: self.search.clone(),
            level: Level::ALL.into_iter().find(|level| level.name() == self.level),
            progress: Progress::ALL.into_iter().find(|progress| progress.name() == self.progress),
        }
    }
}

pub fn describe(entry: &Entry) -> Value {
    json!({
        "id": entry.id, "title": entry.title, "notes": entry.notes, "seconds": entry.seconds,
        "shape": geometry(entry.puzzle.shape()), "givens": entry.puzzle.givens().digits(),
        "rules": board::rules(&entry.puzzle),
        "rating": entry.rating.map(|rating| rating.to_string()),
        "level": entry.rating.map(|rating| rating.level().name()),
        "progress": entry.progress.name(), "result": entry.result,
    })
}

pub fn list(core: &Core, selection: Selection) -> Result<Reply> {
    let (library, filter) = (core.library(), selection.filter());
    let (total, unrated) = (library.count(&filter)?, library.count_unrated()?);
    let variants = library.count(&Filter { variants: Some(true), ..filter.clone() })?;
    let pages = total.div_ceil(PAGE.into()).max(1);
    let page = u64::from(selection.page).min(pages - 1);
    let entries: Vec<_> =
        library.page(&filter, page * u64::from(PAGE), PAGE)?.iter().map(describe).collect();
    if unrated > 0 {
        // The command line may have added them.
        core.host.wake();
    }
    Ok(json!({ "entries": entries, "total": total, "page": page, "pages": pages, "unrated": unrated, "variants": variants }).into())
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Labels {
    title: String,
    notes: String,
}

pub fn import(core: &Core, labels: Labels, file: &[u8]) -> Result<Reply> {
    let unreadable =
        |error: &backtrail_sudoku::ReadError| Failure::bad(format!("{error}; nothing was added"));
    let mut library = core.library();
    let mut import = library.import(&labels.title, &labels.notes)?;
    // The lines of those added, of duplicates, and of those that are not unique.
    let (mut lines, mut first): ([Vec<u64>; 3], _) = Default::default();
    let mut warnings = Vec::new();
    let mut has_variants = false;
    for batch in Reader::new(file, ReadOptions::default()) {
        let Batch { records, warnings: more, .. } = batch.map_err(|error| unreadable(&error))?;
        warnings.extend(more.iter().map(ToString::to_string));
        let puzzles: Vec<_> = records
            .iter()
            .map(|r| r.puzzle.as_ref())
            .collect::<std::result::Result<_, _>>()
            .map_err(unreadable)?;
        for (fate, record) in import.add(&puzzles, &core.host.brief())?.into_iter().zip(&records) {
            let (kind, id) = match fate {
                Fate::Added(id) => (0, Some(id)),
                Fate::Duplicate(id) => (1, Some(id)),
                Fate::NotUnique(_) => (2, None),
            };
            lines[kind].push(record.line);
            if id.is_none()
                && warnings.len() < LINES_NAMED
                && let Some(boxes) =
                    record.puzzle.as_ref().ok().and_then(better_boxes).map(Shape::boxes)
            {
                let line = record.line;
                warnings.push(format!("line {line}: with boxes of {boxes} it has a solution; draw them, or add boxes={boxes}"));
            }
            let is_variant = record.puzzle.as_ref().is_ok_and(Puzzle::is_variant);
            has_variants |= is_variant && id.is_some();
            first = Option::or(first, id.filter(|_| !is_variant));
        }
    }
    import.commit()?;
    core.host.wake();
    warnings.truncate(LINES_NAMED);
    warnings.extend(has_variants.then(|| VARIANTS_KEPT.into()));
    let [added, duplicates, not_unique] = lines.map(
        |lines| json!({ "count": lines.len(), "lines": lines[..lines.len().min(LINES_NAMED)] }),
    );
    Ok(json!({ "added": added, "duplicates": duplicates, "notUnique": not_unique, "first": first, "warnings": warnings }).into())
}

pub fn export(core: &Core, selection: Selection) -> Result<Reply> {
    let (format, name) = match selection.format.as_str() {
        "grid" => (Format::Grid, "puzzles.txt"),
        "opensudoku" => (Format::OpenSudoku, "puzzles.opensudoku"),
        "csv" => (Format::Csv, "puzzles.csv"),
        "json" => (Format::Json, "puzzles.jsonl"),
        _ => (Format::Line, "puzzles.txt"),
    };
    let mut bytes = format.header().as_bytes().to_vec();
    let mut caveat = None;
    core.library().for_each(&Filter { variants: None, ..selection.filter() }, |entry| {
        caveat = caveat.or_else(|| format.caveat(&entry.puzzle, true));
        format.write_whole(&entry.puzzle, &mut bytes);
        ControlFlow::Continue(())
    })?;
    bytes.extend(format.footer().bytes());
    Ok(Reply::File { name: name.into(), bytes, warning: caveat })
}

pub fn random(core: &Core, selection: Selection) -> Result<Reply> {
    let (mut library, filter, seed) = (core.library(), selection.filter(), core.host.seed());
    let id = match (library.random(&filter, &mut Random::new(seed))?, filter.level) {
        (None, Some(level)) if selection.generate => {
            library.add_generated(&[level], 1, seed, &core.host.brief())?
        }
        (found, _) => found.map(|entry| entry.id),
    };
    Ok(json!({ "id": id.ok_or_else(|| Failure::bad("no puzzle matches"))? }).into())
}

pub fn edit(core: &Core, id: i64, labels: Labels) -> Result<Reply> {
    core.library().edit(id, Some(&labels.title), Some(&labels.notes))?;
    Ok(Reply::done())
}

pub fn set_removed(core: &Core, id: i64, removed: bool) -> Result<Reply> {
    core.library().set_removed(&[id], removed)?;
    Ok(Reply::done())
}
