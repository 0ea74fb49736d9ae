//! Puzzles and documents in SQLite. Every puzzle in a library has exactly one solution.

mod adding;
mod documents;
mod filter;
mod import;
mod old_moves;
mod patch;
mod progress;
mod puzzles;
mod ratings;
mod read_only;
mod schema;
mod stock;

use std::path::{Path, PathBuf};
use std::time::Duration;

use backtrail_search::Stop;
use rusqlite::{Connection, ErrorCode, Transaction, TransactionBehavior};

pub use adding::Insertion;
pub use documents::{Document, Kind, LONGEST_NAME, Step, Summary};
pub use filter::Filter;
pub use import::{Finding, Import, Place, Tally};
pub use patch::{Fields, Patch};
pub use progress::Progress;
pub use puzzles::{Entry, LONGEST_NOTES, rule_kinds};
pub use ratings::rate_all;
pub use stock::Generated;

/// How long a process leaves a shared library alone between the turns of a long job. Others that
/// wait for it try several times within this.
pub const BETWEEN_TURNS: Duration = Duration::from_millis(2);

/// What can go wrong with a library.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The file is damaged, or is no library.
    #[error("this is no Backtrail library, or a damaged one ({0}); it was left as it is")]
    Damaged(String),
    /// A later release wrote the file.
    #[error("a newer Backtrail wrote this library (version {0}); it was left as it is")]
    Newer(i64),
    /// No puzzle has this number.
    #[error("there is no puzzle {0} in the library")]
    Missing(i64),
    /// No document has this number.
    #[error("there is no document {0} in the library")]
    MissingDocument(i64),
    /// A title or notes are too long.
    #[error("a title has at most 200 characters, and notes 10,000")]
    TooLong,
    /// The control stopped the work.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// The file could not be read or written.
    #[error("{0}")]
    Storage(String),
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => {
                Self::Damaged(error.to_string())
            }
            Some(ErrorCode::ReadOnly) => Self::Storage("the library is read-only".into()),
            Some(ErrorCode::DiskFull) => Self::Storage("the library's storage is full".into()),
            _ => Self::Storage(error.to_string()),
        }
    }
}

/// The result of using a library.
pub type Result<T> = std::result::Result<T, Error>;

/// What a library is opened for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// A very large file is not searched for damage first, which would take seconds.
    Read,
    /// To read, once ratings are stored. A read-only library has them stored in a passing copy.
    ReadRated,
    /// The whole file is checked first.
    Write,
}

/// An open library. Several processes may have the same one open.
#[derive(Debug)]
pub struct Library {
    db: Connection,
    /// SQLite's `data_version` at the start, if no other process had the file open then.
    found_alone: Option<u32>,
}

impl Library {
    /// Where the library is kept unless the user says otherwise.
    pub fn default_path() -> Option<PathBuf> {
        Some(directories::ProjectDirs::from("", "", "backtrail")?.data_dir().join("library.sqlite"))
    }

    /// Opens a library, creating it or bringing it up to date if need be.
    pub fn open(path: &Path, purpose: Purpose) -> Result<Self> {
        let is_alone = !schema::has_log(path);
        let mut library = Self { db: schema::open(path, purpose)?, found_alone: None };
        library.found_alone = Some(library.changes_by_others()?).filter(|_| is_alone);
        Ok(library)
    }

    /// Opens the library that SQLite's default VFS has under `name`, where there is no file system.
    pub fn open_virtual(name: &str, purpose: Purpose) -> Result<Self> {
        Ok(Self { db: schema::open_virtual(name, purpose)?, found_alone: None })
    }

    /// Fails if a later release has upgraded the file since it was opened.
    pub fn check_version(&self) -> Result<()> {
        schema::version(&self.db).map(drop)
    }

    /// The whole library as one file, with all that its log holds.
    pub fn to_bytes(&mut self) -> Result<Vec<u8>> {
        Ok(self.db.serialize(rusqlite::MAIN_DB)?.to_vec())
    }

    /// Moves all that the log holds into the file, so that a copy of that alone is whole.
    pub fn checkpoint(&self) -> Result<()> {
        Ok(self.db.pragma(None, "wal_checkpoint", "TRUNCATE", |_| Ok(()))?)
    }

    /// Whether another process had the library open first, or has written to it since.
    pub fn is_shared(&self) -> Result<bool> {
        Ok(self.found_alone != Some(self.changes_by_others()?))
    }

    fn changes_by_others(&self) -> Result<u32> {
        Ok(self.db.query_row("PRAGMA data_version", [], |row| row.get(0))?)
    }

    /// Keeps all that `work` writes, or none of it if it fails. No other process writes meanwhile.
    pub fn atomically<T, E: From<Error>>(
        &self,
        work: impl FnOnce(&Self) -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        let change = Transaction::new_unchecked(&self.db, TransactionBehavior::Immediate);
        let change = change.map_err(Error::from)?;
        let result = work(self)?;
        change.commit().map_err(Error::from)?;
        Ok(result)
    }

    /// A random name that tells this library from others.
    pub fn identity(&self) -> Result<String> {
        Ok(self.db.query_row("SELECT name FROM identity", [], |row| row.get(0))?)
    }

    /// Gives a copy a name of its own, so that no change meant for its original reaches it.
    pub fn renew_identity(&self) -> Result<()> {
        Ok(self.db.execute_batch("UPDATE identity SET name = hex(randomblob(8))")?)
    }

    /// A number that rises whenever any process has changed the library since it was opened.
    pub fn stamp(&self) -> Result<u64> {
        Ok(u64::from(self.changes_by_others()?) + self.db.total_changes())
    }
}
