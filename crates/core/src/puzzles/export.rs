//! The library's puzzles as a file.

use std::ops::ControlFlow;

use backtrail_library::{Entry, Filter};
use backtrail_sudoku::{Format, Labels};

use super::selection::{Selection, stretches};
use crate::{Core, Reply, Result};

/// The classic puzzles that are fetched while the library is held.
const HANDFUL: usize = 512;

/// A variant takes about as long to read as this many of those.
const VARIANT_COST: usize = 64;

pub fn export(core: &Core, selection: Selection) -> Result<Reply> {
    let (format, name) = match selection.format.as_str() {
        "grid" => (Format::Grid, "puzzles.txt"),
        "opensudoku" => (Format::OpenSudoku, "puzzles.opensudoku"),
        "csv" => (Format::Csv, "puzzles.csv"),
        "json" => (Format::Json, "puzzles.jsonl"),
        _ => (Format::Line, "puzzles.txt"),
    };
    let mut filter = selection.filter();
    if selection.rules.is_empty() {
        // A file needs no drawing of the rules.
        filter.variants = None;
    }
    let titled_header = Labels::header(format).filter(|_| selection.titles);
    let mut bytes = titled_header.unwrap_or(format.header()).as_bytes().to_vec();
    let mut caveat = None;
    for_each(core, &filter, |Entry { puzzle, title, notes, .. }| {
        if titled_header.is_some() {
            caveat = caveat.or(Labels { title, notes }.write(&puzzle, format, &mut bytes));
        } else {
            caveat = caveat.or_else(|| format.caveat(&puzzle, true));
            format.write_whole(&puzzle, &mut bytes);
        }
    })?;
    bytes.extend(format.footer().bytes());
    Ok(Reply::File { name: name.into(), bytes, warning: caveat })
}

/// Shows `visit` the puzzles, the oldest first, while the library is free.
fn for_each(core: &Core, filter: &Filter, mut visit: impl FnMut(Entry)) -> Result<()> {
    for mut rest in stretches(core, filter)? {
        while let Some(ids) = rest.ids.clone() {
            let mut entries = Vec::new();
            let mut cost = 0;
            core.library().for_each(&rest, |entry| {
                cost += if entry.puzzle.is_variant() { VARIANT_COST } else { 1 };
                entries.push(entry);
                if cost < HANDFUL { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })?;
            rest.ids =
                entries.last().filter(|_| cost >= HANDFUL).map(|last| last.id + 1..=*ids.end());
            entries.into_iter().for_each(&mut visit);
        }
    }
    Ok(())
}
