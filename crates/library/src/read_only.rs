//! Libraries that cannot be written, as in a backup or on another user's disk.

use std::path::Path;

use rusqlite::backup::{Backup, StepResult};
use rusqlite::{Connection, ErrorCode, MAIN_DB, OpenFlags};

use crate::{Error, Result};

/// Whether the file is read-only, or its folder, where even a reader would start a log.
pub(crate) fn is_unwritable(db: &Connection) -> Result<bool> {
    let read = || db.query_row("PRAGMA user_version", [], |_| Ok(()));
    let is_refusal = |error: rusqlite::Error| {
        matches!(error.sqlite_error_code(), Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen))
    };
    Ok(db.is_readonly(MAIN_DB)? || read().is_err_and(is_refusal))
}

/// Opens a library without a log or locks, which suits one that no writer has open.
pub(crate) fn open(path: &Path) -> Result<Connection> {
    let bytes = path.as_os_str().as_encoded_bytes();
    let escaped: Vec<_> = bytes.iter().map(|byte| format!("%{byte:02x}")).collect();
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    Ok(Connection::open_with_flags(format!("file:{}?immutable=1", escaped.concat()), flags)?)
}

/// A copy that can be written, and is gone once it is closed.
pub(crate) fn passing_copy(db: &Connection) -> Result<Connection> {
    const EVERY_PAGE: i32 = -1;
    let mut copy = Connection::open("")?;
    let end = Backup::new(db, &mut copy)?.step(EVERY_PAGE)?;
    match end {
        StepResult::Done => Ok(copy),
        _ => Err(Error::Storage("the library is busy".into())),
    }
}
