//! `--db`, which `library` and `app` share.

use std::path::PathBuf;

use anyhow::{Context, Result};
use backtrail_library::{Error, Library, Purpose};
use clap::Args;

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
    pub fn with<T>(&self, purpose: Purpose, work: impl FnOnce(Library) -> Result<T>) -> Result<T> {
        let path = self.path()?;
        let result = Library::open(&path, purpose).map_err(Into::into).and_then(work);
        result.map_err(|error| {
            if error.is::<Error>() { error.context(path.display().to_string()) } else { error }
        })
    }
}
