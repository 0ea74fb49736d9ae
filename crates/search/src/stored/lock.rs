//! Opening a file that no other process may write meanwhile, though any may read it.

use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind};
use std::path::Path;

/// The error is `WouldBlock` if another process has the file.
///
/// Some cluster file systems have no locks. Two processes there waste work, but each saves a true
/// account, so the count is still right.
#[cfg(not(windows))]
pub fn open_locked(options: &mut OpenOptions, path: &Path) -> io::Result<File> {
    let file = options.open(path)?;
    match file.try_lock() {
        Err(std::fs::TryLockError::WouldBlock) => Err(ErrorKind::WouldBlock.into()),
        _ => Ok(file),
    }
}

/// The error is `WouldBlock` if another process has the file.
///
/// A lock on Windows would keep out readers too, such as a backup and `merge`.
#[cfg(windows)]
pub fn open_locked(options: &mut OpenOptions, path: &Path) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_SHARE_READ: u32 = 1;
    /// It also allows a rename.
    const FILE_SHARE_DELETE: u32 = 4;
    const ERROR_SHARING_VIOLATION: i32 = 32;

    let opened = options.share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE).open(path);
    opened.map_err(|error| match error.raw_os_error() {
        Some(ERROR_SHARING_VIOLATION) => ErrorKind::WouldBlock.into(),
        _ => error,
    })
}
