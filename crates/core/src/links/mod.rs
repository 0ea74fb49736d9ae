//! Links that carry a whole puzzle, draft, queens board or design. All of it is in the fragment,
//! which a browser sends nowhere.

mod packing;
mod parcel;

use backtrail_library::{Document, Fields, Kind};
use backtrail_sudoku::{Labels, Puzzle};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

pub use packing::is_link;
pub use parcel::Parcel;

use crate::{Core, Failure, Reply, Result, create, games, puzzles};
use parcel::DesignView;

/// The field of a document's view that has the digest of the link from which it came.
const ORIGIN: &str = "link";

fn fragment(parcel: Parcel) -> Result<Reply> {
    Ok(json!(packing::pack(&parcel.write()?)?).into())
}

/// A link to a puzzle, with nothing of its game.
pub fn to_puzzle(core: &Core, id: i64) -> Result<Reply> {
    let entry = core.library().get_any(id)?;
    let text = entry.puzzle.to_text();
    fragment(Parcel::Puzzle { text, title: entry.title, notes: entry.notes })
}

/// A link to the puzzle that a draft makes. Whether that is unique is checked when it is opened.
pub fn to_drafted_puzzle(core: &Core, id: i64) -> Result<Reply> {
    let (puzzle, title, _) = create::finished(core, id)?;
    fragment(Parcel::Puzzle { text: puzzle.to_text(), title, notes: String::new() })
}

/// A link to a document as it stands, without its history.
pub fn to_document(core: &Core, id: i64) -> Result<Reply> {
    let Document { kind, content, view, .. } = core.library().document(id)?;
    fragment(match kind {
        Kind::Draft => Parcel::Draft { content },
        Kind::Queens => Parcel::Queens { content },
        Kind::Design => Parcel::Design { content, view: DesignView::of(view)? },
        Kind::Game => return Err(Failure::bad("a link carries a puzzle, and never its game")),
    })
}

pub fn read(link: &str) -> Result<Parcel> {
    Parcel::read(&packing::unpack(link)?)
}

/// Adds what a link holds to the library, unless it is there, and answers with its `kind` and `id`.
/// One that was removed comes back as it was left.
pub async fn open(core: &Core, link: String) -> Result<Reply> {
    let json = packing::unpack(&link)?;
    let origin = BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(&json));
    let start = |kind, content| Document { kind, content, ..Document::default() };
    match Parcel::read(&json)? {
        Parcel::Puzzle { text, title, notes } => {
            open_puzzle(core, &text, &Labels { title, notes }).await
        }
        Parcel::Draft { content } => open_document(core, start(Kind::Draft, content), origin),
        Parcel::Queens { content } => open_document(core, start(Kind::Queens, content), origin),
        Parcel::Design { content, view } => {
            let view: Fields = serde_json::from_value(json!(view)).map_err(Failure::bad)?;
            open_document(core, Document { view, ..start(Kind::Design, content) }, origin)
        }
    }
}

/// The link's title and notes go only where the library has none.
async fn open_puzzle(core: &Core, text: &str, labels: &Labels) -> Result<Reply> {
    let puzzle = Puzzle::parse_text(text, drop).map_err(|error| {
        Failure::bad(format!("the puzzle in the link cannot be read: {}", error.cause()))
    })?;
    let Some(id) = puzzles::add(core, &puzzle).await? else {
        return Err(Failure::bad(
            core.search(|control| games::start::why_not_unique(&puzzle, control)).await?,
        ));
    };
    core.library().atomically(|library| {
        let own = library.get(id)?;
        let title = own.title.is_empty().then_some(&*labels.title);
        let notes = own.notes.is_empty().then_some(&*labels.notes);
        library.relabel(id, title, notes)?;
        let differ = |own: &str, sent: &str| !own.is_empty() && !sent.is_empty() && own != sent;
        let keeps_labels = differ(&own.title, &labels.title) || differ(&own.notes, &labels.notes);
        Ok(json!({ "kind": "puzzle", "id": id, "keepsLabels": keeps_labels }).into())
    })
}

/// If the document has been worked on since, `original` is the start of a fresh one.
fn open_document(core: &Core, start: Document, origin: String) -> Result<Reply> {
    core.library().atomically(|library| {
        let mut original = Value::Null;
        let id = match library.document_viewed_with(ORIGIN, &origin)? {
            Some(known) => {
                if known.content != start.content {
                    original = json!({ "content": start.content, "view": start.view });
                }
                if known.removed {
                    library.save(&Document { removed: false, ..known.clone() })?;
                }
                known.id
            }
            None => {
                let id = library.add_document(start.kind)?.id;
                let mut added = Document { id, changed: core.host.now(), ..start.clone() };
                added.view.insert(ORIGIN.into(), origin.into());
                library.save(&added)?;
                id
            }
        };
        Ok(json!({ "kind": start.kind.name(), "id": id, "original": original }).into())
    })
}
