//! Storing documents and their histories. What a change or an undo does is the app's to decide.

use rusqlite::{Row, params};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::{Error, Fields, Library, Patch, Result};

/// The characters of a document's name or a puzzle's title.
pub const LONGEST_NAME: usize = 200;

/// What a document is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    /// What a player has written in a puzzle.
    #[default]
    Game,
    /// A puzzle in the making.
    Draft,
    /// Queens and blocked squares.
    Queens,
    /// An outline.
    Design,
}

impl Kind {
    /// As it is stored.
    pub fn name(self) -> &'static str {
        ["game", "draft", "queens", "design"][self as usize]
    }

    /// The kind with this name.
    pub fn named(name: &str) -> Option<Self> {
        [Self::Game, Self::Draft, Self::Queens, Self::Design]
            .into_iter()
            .find(|it| it.name() == name)
    }
}

/// Something that a user has made.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    /// Its number, which is never given to another; 0 for a game that was never played.
    pub id: i64,
    /// What it is.
    pub kind: Kind,
    /// The work, which undo and redo change.
    pub content: Fields,
    /// What they leave alone, such as how it is shown.
    pub view: Fields,
    /// It rises with every change to the content.
    pub revision: i64,
    /// The steps of its history that are in force.
    pub undoable: i64,
    /// The steps after those.
    pub redoable: i64,
    /// When, in seconds since 1970.
    pub changed: i64,
    /// It is hidden until it is restored.
    pub removed: bool,
}

impl Document {
    /// The content's field of that name. It may be empty.
    pub fn name(&self) -> &str {
        self.content.get("name").and_then(Value::as_str).unwrap_or_default()
    }
}

/// What a list says of a document.
#[derive(Clone, Debug)]
pub struct Summary {
    /// Its number.
    pub id: i64,
    /// What it is.
    pub kind: Kind,
    /// May be empty.
    pub name: String,
    /// When, in seconds since 1970.
    pub changed: i64,
}

/// One entry of a history.
#[derive(Clone, Debug)]
pub struct Step {
    /// It undoes a step that is in force, and redoes any other.
    pub patch: Patch,
    /// Further changes of this gesture join the step. It may be empty.
    pub gesture: String,
}

const COLUMNS: &str = "id, kind, content, view, revision, undoable, redoable, changed, removed";

fn damaged() -> Error {
    Error::Damaged("a document cannot be read".into())
}

fn parsed<T: DeserializeOwned>(row: &Row, column: &str) -> Result<T> {
    serde_json::from_str(&row.get::<_, String>(column)?).map_err(|_| damaged())
}

fn kind(row: &Row) -> Result<Kind> {
    Kind::named(&row.get::<_, String>("kind")?).ok_or_else(damaged)
}

fn document(row: &Row) -> Result<Document> {
    Ok(Document {
        id: row.get("id")?,
        kind: kind(row)?,
        content: parsed(row, "content")?,
        view: parsed(row, "view")?,
        revision: row.get("revision")?,
        undoable: row.get("undoable")?,
        redoable: row.get("redoable")?,
        changed: row.get("changed")?,
        removed: row.get("removed")?,
    })
}

impl Library {
    fn document_where(&self, column: &str, value: i64) -> Result<Option<Document>> {
        let query = format!("SELECT {COLUMNS} FROM documents WHERE {column} = ?");
        self.db.prepare_cached(&query)?.query([value])?.next()?.map(document).transpose()
    }

    /// The document with this number, even if it is removed.
    pub fn document(&self, id: i64) -> Result<Document> {
        self.document_where("id", id)?.ok_or(Error::MissingDocument(id))
    }

    /// The earliest document, other than a game, whose view has this text in this field.
    pub fn document_viewed_with(&self, field: &str, text: &str) -> Result<Option<Document>> {
        let query = format!(
            "SELECT {COLUMNS} FROM documents WHERE puzzle IS NULL AND view ->> ? = ? ORDER BY id"
        );
        self.db.prepare_cached(&query)?.query([field, text])?.next()?.map(document).transpose()
    }

    /// A puzzle's game, which is empty if it was never played.
    pub fn game(&self, puzzle: i64) -> Result<Document> {
        Ok(self.document_where("puzzle", puzzle)?.unwrap_or_default())
    }

    /// The number of a puzzle's game, which gets one if it has none.
    pub fn start_game(&self, puzzle: i64) -> Result<i64> {
        let insert = "INSERT INTO documents (kind, puzzle) VALUES ('game', ?)";
        match self.game(puzzle)?.id {
            0 => Ok(self.db.prepare_cached(insert)?.insert([puzzle])?),
            id => Ok(id),
        }
    }

    /// A new, empty document.
    pub fn add_document(&self, kind: Kind) -> Result<Document> {
        let mut insert = self.db.prepare_cached("INSERT INTO documents (kind) VALUES (?)")?;
        Ok(Document { id: insert.insert([kind.name()])?, kind, ..Document::default() })
    }

    /// Stores a document that the library has given out.
    pub fn save(&self, document: &Document) -> Result<()> {
        if document.name().chars().count() > LONGEST_NAME {
            return Err(Error::TooLong);
        }
        let Document { id, revision, undoable, redoable, changed, removed, .. } = document;
        let content = json!(document.content).to_string();
        let view = json!(document.view).to_string();
        let name = document.name();
        self.db
            .prepare_cached(
                "UPDATE documents SET (name, content, view, revision, undoable, redoable, changed, removed)
                 = (?, ?, ?, ?, ?, ?, ?, ?) WHERE id = ?",
            )?
            .execute(params![name, content, view, revision, undoable, redoable, changed, removed, id])?;
        Ok(())
    }

    /// The documents of one kind or of all but games, the latest changed first.
    pub fn summaries(&self, wanted: Option<Kind>, removed: bool) -> Result<Vec<Summary>> {
        let mut query = self.db.prepare_cached(
            "SELECT id, kind, name, changed FROM documents
             WHERE puzzle IS NULL AND kind = coalesce(?, kind) AND removed = ?
             ORDER BY changed DESC, id DESC",
        )?;
        let summary = |row: &Row| {
            Ok(Summary {
                id: row.get(0)?,
                kind: kind(row)?,
                name: row.get(2)?,
                changed: row.get(3)?,
            })
        };
        query.query_and_then(params![wanted.map(Kind::name), removed], summary)?.collect()
    }

    /// A step of a document's history, counted from 0.
    pub fn step(&self, document: i64, number: i64) -> Result<Step> {
        let query = "SELECT patch, gesture FROM history WHERE document = ? AND number = ?";
        let mut query = self.db.prepare_cached(query)?;
        let mut rows = query.query([document, number])?;
        let row = rows.next()?.ok_or_else(damaged)?;
        Ok(Step { patch: parsed(row, "patch")?, gesture: row.get("gesture")? })
    }

    /// Adds or replaces a step.
    pub fn put_step(&self, document: i64, number: i64, step: &Step) -> Result<()> {
        let values = params![document, number, step.gesture, json!(step.patch).to_string()];
        self.db.prepare_cached("REPLACE INTO history VALUES (?, ?, ?, ?)")?.execute(values)?;
        Ok(())
    }

    /// Drops a document's steps from `number` on.
    pub fn forget_steps(&self, document: i64, number: i64) -> Result<()> {
        let delete = "DELETE FROM history WHERE document = ? AND number >= ?";
        self.db.prepare_cached(delete)?.execute([document, number])?;
        Ok(())
    }

    /// Notes that a sender's change has come, and says whether it is later than all that had.
    pub fn note_receipt(&self, sender: &str, serial: i64) -> Result<bool> {
        let upsert = "INSERT INTO receipts VALUES (?1, ?2)
                      ON CONFLICT DO UPDATE SET serial = ?2 WHERE serial < ?2";
        Ok(self.db.prepare_cached(upsert)?.execute(params![sender, serial])? == 1)
    }
}
