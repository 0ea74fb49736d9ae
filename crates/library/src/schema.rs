//! The file's layout, its versions, and refusing a file that must not be touched.

use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, MAIN_DB, TransactionBehavior};

use crate::{Error, Purpose, Result, adding, old_moves, read_only};

/// "Btrl", in the header of every library.
const APPLICATION_ID: i64 = 0x4274_726c;

/// A file up to this size is checked whatever it is opened for.
const QUICK_TO_CHECK: u64 = 32 << 20;

/// How long a process waits for another to finish writing.
const PATIENCE: Duration = Duration::from_secs(30);
const BETWEEN_TRIES: Duration = Duration::from_micros(500);

/// Entry `n` takes a library from version `n` to `n + 1`. A released entry never changes.
const MIGRATIONS: [fn(&Connection) -> Result<()>; 3] = [
    |db| Ok(db.execute_batch(PUZZLES)?),
    |db| Ok(db.execute_batch(VARIANTS)?),
    |db| {
        db.execute_batch(DOCUMENTS)?;
        old_moves::convert(db)?;
        db.execute_batch(RULE_KINDS)?;
        adding::store_all_kinds(db)
    },
];

const PUZZLES: &str = "
    CREATE TABLE puzzles (
        id       INTEGER PRIMARY KEY AUTOINCREMENT,
        puzzle   TEXT NOT NULL UNIQUE,        -- the line format, or JSON if it has pencil marks
        title    TEXT NOT NULL DEFAULT '',
        notes    TEXT NOT NULL DEFAULT '',
        words    TEXT NOT NULL DEFAULT '',    -- title and notes in lower case, for searching
        rating   INTEGER,                     -- in tenths, 255 for 9.5+, NULL until rated
        level    INTEGER,                     -- 0 for easy to 4 for extreme
        progress INTEGER NOT NULL DEFAULT 0,  -- 0 new, 1 started, 2 solved
        moves    INTEGER NOT NULL DEFAULT 0,  -- how many are in force; later ones can be redone
        revision INTEGER NOT NULL DEFAULT 0,  -- rises with every change to the game
        seconds  INTEGER NOT NULL DEFAULT 0,
        removed  INTEGER NOT NULL DEFAULT 0
    ) STRICT;
    CREATE INDEX by_level ON puzzles (level, id, progress) WHERE removed = 0;
    CREATE INDEX by_progress ON puzzles (progress, id, level) WHERE removed = 0;
    CREATE INDEX by_words ON puzzles (id, words, level, progress) WHERE removed = 0 AND words <> '';
    CREATE TABLE moves (
        puzzle  INTEGER NOT NULL REFERENCES puzzles,
        number  INTEGER NOT NULL,             -- from 0
        changes TEXT NOT NULL,                -- cell:digit:notes, with commas between
        PRIMARY KEY (puzzle, number)
    ) STRICT, WITHOUT ROWID;
";

const VARIANTS: &str = "
    CREATE TABLE variants (                   -- their text in `puzzles` is ISS's or f-puzzles'
        puzzle   INTEGER PRIMARY KEY REFERENCES puzzles,
        solution TEXT NOT NULL                -- finds one that was written another way
    ) STRICT;
    CREATE INDEX by_solution ON variants (solution);
";

const DOCUMENTS: &str = "
    CREATE TABLE documents (
        id       INTEGER PRIMARY KEY AUTOINCREMENT,
        kind     TEXT NOT NULL,               -- game, draft, queens or design
        puzzle   INTEGER UNIQUE REFERENCES puzzles,  -- a game's, which has its name and removal
        name     TEXT NOT NULL DEFAULT '',    -- a copy of that field, for lists
        changed  INTEGER NOT NULL DEFAULT 0,  -- seconds since 1970
        removed  INTEGER NOT NULL DEFAULT 0,
        revision INTEGER NOT NULL DEFAULT 0,  -- rises with every change to the content
        undoable INTEGER NOT NULL DEFAULT 0,  -- the steps in force
        redoable INTEGER NOT NULL DEFAULT 0,  -- the steps after those
        view     TEXT NOT NULL DEFAULT '{}',  -- JSON fields that undo leaves alone
        content  TEXT NOT NULL DEFAULT '{}'   -- JSON fields
    ) STRICT;
    CREATE TABLE history (
        document INTEGER NOT NULL REFERENCES documents,
        number   INTEGER NOT NULL,            -- from 0
        gesture  TEXT NOT NULL,
        patch    TEXT NOT NULL,               -- undoes a step in force, and redoes any other
        PRIMARY KEY (document, number)
    ) STRICT, WITHOUT ROWID;
    CREATE TABLE receipts (                   -- the latest change that was made for each tab
        sender TEXT PRIMARY KEY,
        serial INTEGER NOT NULL
    ) STRICT, WITHOUT ROWID;
    CREATE TABLE identity (name TEXT NOT NULL) STRICT;
    INSERT INTO identity VALUES (hex(randomblob(8)));
    ALTER TABLE puzzles ADD COLUMN result INTEGER;  -- the fewest seconds in which it was solved
    UPDATE puzzles SET result = seconds WHERE progress = 2;
";

const RULE_KINDS: &str = "
    CREATE TABLE rule_kinds (                 -- each kind of rule that a variant has
        kind   TEXT NOT NULL,
        puzzle INTEGER NOT NULL REFERENCES puzzles,
        PRIMARY KEY (kind, puzzle)
    ) STRICT, WITHOUT ROWID;
";

/// A library has a log while a process has it open, and after a crash.
pub(crate) fn has_log(path: &Path) -> bool {
    let mut log = path.as_os_str().to_owned();
    log.push("-wal");
    Path::new(&log).exists()
}

/// SQLite's own handler tries ever more rarely, and would miss the gaps in a long import.
fn wait_for_turn(tries: i32) -> bool {
    std::thread::sleep(BETWEEN_TRIES);
    BETWEEN_TRIES * tries.unsigned_abs() < PATIENCE
}

pub(crate) fn open(path: &Path, purpose: Purpose) -> Result<Connection> {
    if let Some(folder) = path.parent().filter(|folder| !folder.as_os_str().is_empty()) {
        std::fs::create_dir_all(folder).map_err(|error| Error::Storage(error.to_string()))?;
    }
    // An absolute path is never taken for a URI or for `:memory:`.
    let path = std::path::absolute(path).map_err(|error| Error::Storage(error.to_string()))?;
    let has_log = has_log(&path);
    let mut db = Connection::open(&path)?;
    db.busy_handler(Some(wait_for_turn))?;
    if !has_log && read_only::is_unwritable(&db)? {
        db = read_only::open(&path)?;
    }
    // Until the file has passed, not even its log may be written back into it.
    let keep_log = rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE;
    db.set_db_config(keep_log, has_log)?;
    let found = version(&db)?;
    if purpose != Purpose::Read || path.metadata().is_ok_and(|file| file.len() <= QUICK_TO_CHECK) {
        check_for_damage(&db)?;
    }
    db.set_db_config(keep_log, false)?;
    let needs_copy = match purpose {
        Purpose::Read => found < MIGRATIONS.len(),
        Purpose::ReadRated => true,
        Purpose::Write => false,
    };
    if needs_copy && db.is_readonly(MAIN_DB)? {
        db = read_only::passing_copy(&db)?;
    }
    // A library that comes from a browser has no log yet.
    if found < MIGRATIONS.len() || purpose == Purpose::Write && !db.is_readonly(MAIN_DB)? {
        db.pragma_update(None, "journal_mode", "WAL")?;
    }
    prepare(db, found)
}

pub(crate) fn open_virtual(name: &str, purpose: Purpose) -> Result<Connection> {
    let db = Connection::open(name)?;
    let found = version(&db)?;
    if purpose == Purpose::Write {
        check_for_damage(&db)?;
    }
    prepare(db, found)
}

fn check_for_damage(db: &Connection) -> Result<()> {
    let finding: String = db.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    if finding == "ok" { Ok(()) } else { Err(Error::Damaged(finding.replace('\n', " "))) }
}

/// Sets a connection up, and upgrades its file from the version that was `found`.
fn prepare(mut db: Connection, found: usize) -> Result<Connection> {
    db.execute_batch("PRAGMA synchronous = FULL; PRAGMA cache_size = -65536")?;
    if found < MIGRATIONS.len() {
        let upgrade = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        // Another process may have got here first.
        MIGRATIONS[version(&upgrade)?..].iter().try_for_each(|step| step(&upgrade))?;
        upgrade.pragma_update(None, "application_id", APPLICATION_ID)?;
        upgrade.pragma_update(None, "user_version", MIGRATIONS.len() as i64)?;
        upgrade.commit()?;
    }
    Ok(db)
}

/// The version of a library that this release can use; 0 for an empty file.
pub(crate) fn version(db: &Connection) -> Result<usize> {
    let facts = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
                 FROM pragma_application_id, pragma_user_version";
    match db.query_row(facts, [], |row| Ok((row.get(0)?, row.get(1)?, row.get::<_, i64>(2)?)))? {
        (0, 0, 0) => Ok(0),
        (APPLICATION_ID, version, _) if version > MIGRATIONS.len() as i64 => {
            Err(Error::Newer(version))
        }
        (APPLICATION_ID, version @ 1.., _) => Ok(version as usize),
        _ => Err(Error::Damaged("it belongs to another program".into())),
    }
}
