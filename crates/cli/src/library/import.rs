//! `library import`

use anyhow::{Context, Result, bail};
use backtrail_library::{Fate, Library};

use super::Labels;
use crate::session::{Session, Status};
use crate::sudoku::{Files, hint_at_boxes, located, warnings};

/// Adds the unique puzzles of `files`, or none if a record is damaged.
pub(super) fn import(
    library: &mut Library,
    files: &Files,
    labels: &Labels,
    session: &Session,
) -> Result<()> {
    let (title, notes) =
        (labels.title.as_deref().unwrap_or(""), labels.notes.as_deref().unwrap_or(""));
    let mut import = library.import(title, notes)?;
    let (mut added, mut duplicates, mut not_unique, mut damaged) = (0u64, 0u64, 0u64, 0u64);
    for batch in files.batches() {
        let (file, batch) = batch.context("nothing was added")?;
        let (mut lines, mut puzzles) = (Vec::new(), Vec::new());
        let mut remarks: Vec<_> = warnings(&file, &batch).collect();
        for record in &batch.records {
            match &record.puzzle {
                Ok(puzzle) => {
                    lines.push(record.line);
                    puzzles.push(puzzle);
                }
                Err(error) => {
                    damaged += 1;
                    remarks.push(located(&file, error));
                }
            }
        }
        let fates = import.add(&puzzles, &session.control)?;
        for ((fate, line), puzzle) in fates.into_iter().zip(lines).zip(puzzles) {
            let (tally, remark) = match fate {
                Fate::Added(_) => (&mut added, None),
                Fate::Duplicate(id) => {
                    (&mut duplicates, Some(format!("a duplicate of puzzle {id}")))
                }
                Fate::NotUnique(why) => {
                    (&mut not_unique, Some(format!("left out as not unique ({why})")))
                }
            };
            *tally += 1;
            remarks.extend(remark.map(|remark| format!("{file}:{line}: {remark}")));
            if matches!(fate, Fate::NotUnique(_)) {
                remarks.extend(hint_at_boxes(&file, line, puzzle));
            }
        }
        if !remarks.is_empty() {
            session.tell(remarks.join("\n"));
        }
        session.progress.advance(batch.records.len() as u64, batch.bytes);
    }
    if damaged > 0 {
        bail!("nothing was added, as {damaged} of the records cannot be read");
    }
    session.control.proceed()?;
    import.commit()?;
    session.say(format_args!("added {added}, duplicates {duplicates}, not unique {not_unique}"));
    session.note(if not_unique > 0 { Status::No } else { Status::Done });
    Ok(())
}
