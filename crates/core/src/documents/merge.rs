//! A text that two tabs changed without seeing each other, as when the server was down.

use backtrail_library::{Document, Fields, LONGEST_NAME, Library, Result};
use serde_json::Value;

const COPY_MARK: &str = " (other tab)";

/// Brings into the `typed` texts what has changed from `was` to `saved`. Says whether all of it
/// fitted; a text where it did not stays as typed.
pub fn texts(was: &Fields, typed: &mut Fields, saved: &Fields) -> bool {
    let mut fitted = true;
    for (name, ours) in typed {
        let base = was.get(name).and_then(Value::as_str);
        let theirs = saved.get(name).and_then(Value::as_str);
        if let (Some(base), Some(theirs), Value::String(ours)) = (base, theirs, ours)
            && theirs != base
            && theirs != ours
        {
            match diffy::merge(base, ours, theirs) {
                Ok(merged) => *ours = merged,
                Err(_) => fitted = false,
            }
        }
    }
    fitted
}

/// Keeps the document as it stands under another name, and returns that.
pub fn keep_copy(library: &Library, document: &Document) -> Result<String> {
    let stem: String = document.name().chars().take(LONGEST_NAME - COPY_MARK.len()).collect();
    let name = stem + COPY_MARK;
    let mut copy = library.add_document(document.kind)?;
    copy.content = document.content.clone();
    copy.content.insert("name".into(), name.trim().into());
    copy.view = document.view.clone();
    copy.changed = document.changed;
    library.save(&copy)?;
    Ok(copy.name().into())
}
