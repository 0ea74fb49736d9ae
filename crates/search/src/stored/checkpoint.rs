//! The file that keeps how far a count has come.
//!
//! A save writes a new file beside the old one and renames it over that, so the path always names a
//! whole checkpoint. The new file is locked before the rename, so the path is never without a lock
//! while its process lives, and no lock file is left when it dies.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use same_file::Handle;
use serde::{Deserialize, Serialize};

use super::lock::open_locked;
use super::record::Fields;
use super::sealed::{FormatError, seal, unseal};
use super::{Record, Shard, Subject};
use crate::walk::{Cursor, Frontier};

const FORMAT: &str = "checkpoint";

/// Some thousand times the size of a usual checkpoint.
const MOST_BYTES: u64 = 256 << 20;

/// With their growing pauses they take about half a second.
const RENAME_RETRIES: u32 = 10;
const RENAME_BACKOFF: Duration = Duration::from_millis(10);

/// Why a checkpoint cannot be used or saved. The file is as it was.
#[derive(Debug, thiserror::Error)]
pub enum CheckpointError {
    /// Another process has it.
    #[error("the checkpoint is in use by another process")]
    InUse,
    /// It is damaged, or no checkpoint.
    #[error("{0}; remove the file or name another to start afresh")]
    Format(#[from] FormatError),
    /// It is of another count.
    #[error("the checkpoint is {0}")]
    Other(String),
    /// It cannot be read.
    #[error("cannot read the checkpoint: {0}")]
    Read(io::Error),
    /// It cannot be written.
    #[error("cannot save the checkpoint: {0}")]
    Write(io::Error),
}

#[derive(Serialize, Deserialize)]
struct Body {
    #[serde(flatten)]
    so_far: Fields,
    open: Vec<Cursor>,
}

impl Body {
    fn read(file: &File) -> Result<Self, CheckpointError> {
        let mut bytes = Vec::new();
        file.take(MOST_BYTES).read_to_end(&mut bytes).map_err(CheckpointError::Read)?;
        let text = String::from_utf8_lossy(&bytes);
        Ok(unseal(FORMAT, text.trim_start_matches('\u{feff}'))?)
    }
}

/// The scheme in which the checkpoint at `path` was begun, if a sound one is there.
pub fn scheme_of_checkpoint(path: &Path) -> Option<String> {
    let file = File::open(Some(path).filter(|path| path.is_file())?).ok()?;
    Some(Record::try_from(Body::read(&file).ok()?.so_far).ok()?.subject.scheme)
}

pub(super) struct Checkpoint<'a> {
    path: PathBuf,
    subject: &'a Subject,
    shard: Shard,
    /// The file at the path, locked.
    held: Option<File>,
    /// Whether there is a file to replace.
    exists: bool,
}

impl<'a> Checkpoint<'a> {
    /// Takes the checkpoint for this process, and reads it if it exists.
    pub fn open(
        path: &Path,
        subject: &'a Subject,
        shard: Shard,
    ) -> Result<(Self, Option<Frontier>), CheckpointError> {
        // A link is followed, not replaced.
        let target = fs::read_link(path).map_or(path.into(), |to| path.with_file_name("").join(to));
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(target));
        let path = path.map_err(CheckpointError::Read)?;
        let held = hold(&path)?;
        let checkpoint = Self { path, subject, shard, exists: held.is_some(), held };
        let frontier = checkpoint.held.as_ref().map(|file| checkpoint.read(file)).transpose()?;
        Ok((checkpoint, frontier))
    }

    fn read(&self, file: &File) -> Result<Frontier, CheckpointError> {
        let Body { so_far, open } = Body::read(file)?;
        let Record { subject, shard, count } = so_far.try_into()?;
        let other_shard = || format!("of shard {shard}, not {}", self.shard);
        match subject.difference(self.subject).or((shard != self.shard).then(other_shard)) {
            Some(difference) => Err(CheckpointError::Other(difference)),
            None => Ok(Frontier { count, open }),
        }
    }

    pub fn save(&mut self, frontier: &Frontier) -> Result<(), CheckpointError> {
        let record = Record {
            subject: self.subject.clone(),
            shard: self.shard,
            count: frontier.count.clone(),
        };
        let text =
            seal(FORMAT, &Body { so_far: (&record).into(), open: frontier.open.clone() }) + "\n";
        self.replace(text.as_bytes()).map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists if !self.exists => CheckpointError::InUse,
            // The message would name the temporary file.
            kind => CheckpointError::Write(kind.into()),
        })
    }

    fn replace(&mut self, bytes: &[u8]) -> io::Result<()> {
        let path = self.path.clone();
        let (folder, name) = path.parent().zip(path.file_name()).ok_or(ErrorKind::IsADirectory)?;
        let mut prefix = OsString::from(".");
        prefix.extend([name, ".saving".as_ref()]);
        let mut builder = tempfile::Builder::new();
        builder.prefix(&prefix);
        if self.held.is_some() {
            // With the lock held one name will do, so that a kill never leaves more than one file.
            builder.rand_bytes(0);
            let _ = fs::remove_file(folder.join(&prefix));
        }
        let create = |path: &Path| open_locked(File::options().write(true).create_new(true), path);
        let mut new = builder.make_in(folder, create)?;
        new.write_all(bytes)?;
        new.as_file().sync_all()?;
        self.held = Some(if self.exists {
            self.rename_over(new.path())?;
            new.disable_cleanup(true);
            new.into_file()
        } else {
            new.persist_noclobber(&self.path)?
        });
        self.exists = true;
        // Not every system can sync a folder, and the old checkpoint is good too.
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
        Ok(())
    }

    /// Unlike `persist`, a rename can replace an open file on NTFS too. The other file systems of
    /// Windows need the old one closed: by us, which leaves the path without a lock for a moment,
    /// and by any reader, for which we wait.
    fn rename_over(&mut self, new: &Path) -> io::Result<()> {
        let mut renamed = fs::rename(new, &self.path);
        for retry in 0..RENAME_RETRIES {
            if renamed.is_ok() || !cfg!(windows) {
                break;
            }
            std::thread::sleep(retry * RENAME_BACKOFF);
            self.held = None;
            renamed = fs::rename(new, &self.path);
            if renamed.is_err() {
                self.held = hold(&self.path).or(Err(ErrorKind::ResourceBusy))?;
            }
        }
        renamed
    }
}

fn hold(path: &Path) -> Result<Option<File>, CheckpointError> {
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        Ok(metadata) if !metadata.is_file() => return Err(FormatError::Foreign(FORMAT).into()),
        _ => {}
    }
    // NFS gives an exclusive lock only to a file that is open for writing.
    let file = match open_locked(File::options().read(true).write(true), path) {
        Err(error) if error.kind() == ErrorKind::WouldBlock => return Err(CheckpointError::InUse),
        opened => opened.map_err(CheckpointError::Read)?,
    };
    // Its owner may have replaced it between the opening and the lock.
    let handles = file
        .try_clone()
        .and_then(Handle::from_file)
        .and_then(|ours| Ok(ours == Handle::from_path(path)?));
    if handles.map_err(CheckpointError::Read)? {
        Ok(Some(file))
    } else {
        Err(CheckpointError::InUse)
    }
}
