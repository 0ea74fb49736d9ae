//! Undo and redo, for every kind of document.
//!
//! Each step holds the patch that crosses it from the side that the document is on. Crossing it
//! leaves the patch that leads back, so undo and redo are the same move.

use backtrail_library::{Document, Fields, Library, Patch, Result, Step};

/// Gives the document new content, which ends the chance to redo. The caller saves it.
pub fn record(
    library: &Library,
    document: &mut Document,
    content: Fields,
    gesture: &str,
) -> Result<()> {
    if content == document.content {
        return Ok(());
    }
    if !gesture.is_empty() && document.undoable > 0 && document.redoable == 0 {
        let latest = library.step(document.id, document.undoable - 1)?;
        if latest.gesture == gesture {
            latest.patch.apply(&mut document.content)?;
            document.undoable -= 1;
        }
    }
    library.forget_steps(document.id, document.undoable)?;
    let patch = Patch::between(&content, &document.content);
    library.put_step(document.id, document.undoable, &Step { patch, gesture: gesture.into() })?;
    document.content = content;
    document.undoable += 1;
    document.redoable = 0;
    document.revision += 1;
    Ok(())
}

pub fn undo(library: &Library, document: &mut Document) -> Result<()> {
    if document.undoable > 0 {
        cross(library, document, document.undoable - 1)?;
        document.undoable -= 1;
        document.redoable += 1;
    }
    Ok(())
}

pub fn redo(library: &Library, document: &mut Document) -> Result<()> {
    if document.redoable > 0 {
        cross(library, document, document.undoable)?;
        document.undoable += 1;
        document.redoable -= 1;
    }
    Ok(())
}

fn cross(library: &Library, document: &mut Document, number: i64) -> Result<()> {
    let left = document.content.clone();
    library.step(document.id, number)?.patch.apply(&mut document.content)?;
    document.revision += 1;
    let patch = Patch::between(&document.content, &left);
    library.put_step(document.id, number, &Step { patch, gesture: String::new() })
}
