//! `--db`, which `library` and `app` share.

use std::path::PathBuf;

use anyhow::{Context, Result};
use backtrail_library::{Error, Library, Purpose};
use clap::Args;

use crate::session::Session;

// Which library is meant.
#[derive(Args)]
pub struct LibraryFile {
    /// The library's file [default: library.sqlite in your data folder]
    #[arg(long, value_name = "PATH", global = true)]
    db: Option<PathBuf>,
}

impl LibraryFile {
    pub(super) fn path(&self) -> Result<PathBuf> {
        self.db
            .clone()
            .or_else(Library::default_path)
            .context("you have no data folder; name a file with --db")
    }

    /// Opens the library for `work`, and names its file in any error of the library's.
    pub fn with<T>(
        &self,
        purpose: Purpose,
        session: &Session,
        work: impl FnOnce(Library) -> Result<T>,
    ) -> Result<T> {
        let path = self.path()?;
        let is_new = !path.metadata().is_ok_and(|file| file.len() > 0);
        let opened = Library::open(&path, purpose);
        if is_new && opened.is_ok() {
            session.tell(format_args!("note: made a new library at {}", path.display()));
        }
        let result = opened.map_err(Into::into).and_then(work);
        result.map_err(|error| {
            if error.is::<Error>() { error.context(path.display().to_string()) } else { error }
        })
    }
}
