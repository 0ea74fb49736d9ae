//! All that a user makes is a document: named fields, saved on each change, with one history.
//!
//! A change names only the fields that it sets, so two tabs that work on different cells keep each
//! other's work. Drafts, queens boards and designs are set field by field here. A game's fields are
//! set by its rules, in `games/`.

mod delivery;
pub mod history;
mod merge;

use backtrail_library::{Document, Fields, Kind, Library};
use serde::Deserialize;
use serde_json::{Value, json};

pub use delivery::{Change, Ticket};

use crate::{Core, Failure, Reply, Result};

/// A document's fields as JSON, with room for the largest outline.
pub const LARGEST: usize = backtrail_design::LARGEST_OUTLINE + (1 << 20);

const PAGE: u32 = 24;

fn describe(document: &Document) -> Value {
    json!({
        "id": document.id, "kind": document.kind.name(), "content": document.content,
        "view": document.view, "changed": document.changed, "removed": document.removed,
        "canUndo": document.undoable > 0, "canRedo": document.redoable > 0,
    })
}

/// Games are reached through their puzzles.
fn kind(name: &str) -> Result<Kind> {
    let kind = Kind::named(name).filter(|&kind| kind != Kind::Game);
    kind.ok_or_else(|| Failure::bad(format!("there are no documents of the kind `{name}`")))
}

fn open(library: &Library, id: i64) -> Result<Document> {
    let document = library.document(id)?;
    kind(document.kind.name())?;
    Ok(document)
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Selection {
    /// Empty for all.
    kind: String,
    search: String,
    removed: bool,
    page: u32,
}

/// The latest changed first.
pub fn list(core: &Core, selection: Selection) -> Result<Reply> {
    let kind = Some(&*selection.kind).filter(|name| !name.is_empty()).map(kind).transpose()?;
    let mut all = core.library().summaries(kind, selection.removed)?;
    let search = selection.search.trim().to_lowercase();
    all.retain(|summary| summary.name.to_lowercase().contains(&search));
    let pages = all.len().div_ceil(PAGE as usize).max(1);
    let page = (selection.page as usize).min(pages - 1);
    let shown = all.iter().skip(page * PAGE as usize).take(PAGE as usize).map(
        |it| json!({ "id": it.id, "kind": it.kind.name(), "name": it.name, "changed": it.changed }),
    );
    let entries: Value = shown.collect();
    Ok(json!({ "entries": entries, "total": all.len(), "page": page, "pages": pages }).into())
}

pub fn load(core: &Core, id: i64) -> Result<Reply> {
    Ok(describe(&open(&core.library(), id)?).into())
}

#[derive(Deserialize)]
pub struct Start {
    kind: String,
    #[serde(default)]
    content: Fields,
    #[serde(default)]
    view: Fields,
    /// For what must be added only once, such as a draft that a browser holds.
    ticket: Option<Ticket>,
}

/// The new document, or `null` if the ticket was used before.
pub fn create(core: &Core, start: Start) -> Result<Reply> {
    core.library().atomically(|library| {
        if !start.ticket.map_or(Ok(true), |ticket| ticket.punch(library))? {
            return Ok(Value::Null.into());
        }
        let mut document = library.add_document(kind(&start.kind)?)?;
        set(&mut document.content, start.content)?;
        set(&mut document.view, start.view)?;
        document.changed = core.host.now();
        library.save(&document)?;
        Ok(describe(&document).into())
    })
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum Edit {
    /// `null` takes a field out.
    Set {
        #[serde(default)]
        content: Fields,
        #[serde(default)]
        view: Fields,
        /// The texts from which those in `content` were typed.
        #[serde(default)]
        was: Fields,
    },
    Undo,
    Redo,
}

/// A removed document takes changes too, as a tab may have it open still.
pub fn change(core: &Core, id: i64, change: Change<Edit>) -> Result<Reply> {
    let now = core.host.now();
    core.library().atomically(|library| {
        let is_new = change.ticket.punch(library)?;
        let mut document = open(library, id)?;
        if !is_new {
            return Ok(describe(&document).into());
        }
        let mut copy = None;
        match change.act {
            Edit::Undo => history::undo(library, &mut document)?,
            Edit::Redo => history::redo(library, &mut document)?,
            Edit::Set { mut content, view, was } => {
                if !merge::texts(&was, &mut content, &document.content) {
                    copy = Some(merge::keep_copy(library, &document)?);
                }
                let mut next = document.content.clone();
                set(&mut next, content)?;
                set(&mut document.view, view)?;
                history::record(library, &mut document, next, &change.gesture)?;
            }
        }
        document.changed = now;
        library.save(&document)?;
        let mut reply = describe(&document);
        if let Some(name) = copy {
            let notice =
                format!("another tab changed the same lines; its version is kept as “{name}”");
            reply["notice"] = notice.into();
        }
        Ok(reply.into())
    })
}

fn set(fields: &mut Fields, changes: Fields) -> Result<()> {
    fields.extend(changes);
    fields.retain(|_, value| !value.is_null());
    match json!(fields).to_string().len() {
        0..=LARGEST => Ok(()),
        _ => Err(Failure::too_large()),
    }
}

pub fn set_removed(core: &Core, id: i64, removed: bool) -> Result<Reply> {
    core.library().atomically(|library| {
        library.save(&Document { removed, ..open(library, id)? })?;
        Ok(Reply::done())
    })
}
