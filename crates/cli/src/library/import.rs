//! `library import`

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use backtrail_library::{BETWEEN_TURNS, Finding, Import, Insertion, Library, Place, Tally};
use backtrail_sudoku::{Labels, Reader};

use crate::session::{Session, Status};
use crate::sudoku::{Files, located, suggest_boxes, warnings};

/// What an import has read.
struct Read {
    /// The files, by their numbers in the import.
    names: Vec<Arc<str>>,
    bytes: u64,
}

/// Adds the unique puzzles of `files`. If a record is damaged it adds none, unless it may skip that.
pub(super) fn import(
    library: &Library,
    files: &Files,
    labels: &super::Labels,
    skip_damaged: bool,
    session: &Session,
) -> Result<()> {
    let [title, notes] =
        [&labels.title, &labels.notes].map(|text| text.clone().unwrap_or_default());
    let mut import = Import::new(Labels { title, notes })?;
    let read = check(&mut import, files, session)?;
    let damaged = import.tally().damaged;
    if damaged > 0 && !skip_damaged {
        let hint = if import.waiting() > 0 { "; --skip-damaged adds the rest" } else { "" };
        bail!("nothing was added, as {damaged} of the records cannot be read{hint}");
    }
    session.while_saving(|| {
        store(&mut import, library, &read, session).inspect_err(|_| session.tell(import.if_ended()))
    })?;
    let Tally { added, duplicates, not_unique, .. } = import.tally();
    let skipped = if skip_damaged { format!(", damaged {damaged}") } else { String::new() };
    session.say(format_args!(
        "added {added}, duplicates {duplicates}, not unique {not_unique}{skipped}"
    ));
    session.note(if not_unique + damaged > 0 { Status::No } else { Status::Done });
    Ok(())
}

fn check(import: &mut Import, files: &Files, session: &Session) -> Result<Read> {
    let mut names = Vec::new();
    let mut bytes = 0;
    for batch in files.read(|input, options| Reader::new(input, options).for_keeps()) {
        let (file, batch) = batch.context("nothing was added")?;
        if names.last() != Some(&file) {
            names.push(file.clone());
        }
        let mut remarks: Vec<_> = warnings(&file, &batch).collect();
        let number = names.len() as u32 - 1;
        for (Place { line, .. }, finding) in import.check(number, &batch, &session.control)? {
            match finding {
                Finding::Damaged(error) => remarks.push(located(&file, &error)),
                Finding::NotUnique(why, better) => {
                    remarks.push(format!("{file}:{line}: left out as not unique ({why})"));
                    remarks.extend(better.map(|shape| suggest_boxes(&file, line, shape)));
                }
                Finding::Cut => remarks.push(format!("{file}:{line}: warning: {}", Finding::CUT)),
            }
        }
        tell_all(&remarks, session);
        // Storing is the other half of the work.
        session.progress.advance(batch.records.len() as u64, batch.bytes / 2);
        bytes += batch.bytes;
    }
    Ok(Read { names, bytes })
}

fn store(import: &mut Import, library: &Library, read: &Read, session: &Session) -> Result<()> {
    let puzzles = import.waiting();
    while import.waiting() > 0 {
        session.control.proceed()?;
        let is_shared = library.is_shared()?;
        let insertions = import.take_turn(library, is_shared)?;
        let remark = |&(Place { file, line }, insertion): &(Place, Insertion)| {
            let Insertion::Duplicate { id, has_other_labels } = insertion else { return None };
            let kept = if has_other_labels { ", which keeps its title and notes" } else { "" };
            Some(format!("{}:{line}: a duplicate of puzzle {id}{kept}", read.names[file as usize]))
        };
        tell_all(&insertions.iter().filter_map(remark).collect::<Vec<_>>(), session);
        session.progress.advance(0, read.bytes / 2 * insertions.len() as u64 / puzzles);
        std::thread::sleep(BETWEEN_TURNS);
    }
    Ok(())
}

fn tell_all(remarks: &[String], session: &Session) {
    if !remarks.is_empty() {
        session.tell(remarks.join("\n"));
    }
}
