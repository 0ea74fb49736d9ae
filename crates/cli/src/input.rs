//! What a `FILE` argument names: a file, standard input, or a puzzle typed in its place.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};
use same_file::Handle;

use crate::system::{file_behind, is_existing_name};

#[derive(Clone, Debug)]
pub enum Input {
    Standard,
    File(PathBuf),
    Typed(String),
}

impl Input {
    /// The inputs that the arguments name, or standard input if there are none. An argument is
    /// taken as typed if no file has its name and `is_typed` says so.
    pub fn all(arguments: &[OsString], is_typed: fn(&str) -> bool) -> Vec<Self> {
        let input = |argument: &OsString| match argument.to_str() {
            Some("-") => Self::Standard,
            Some(text) if is_typed(text) && !is_existing_name(text) => Self::Typed(text.into()),
            _ => Self::File(argument.into()),
        };
        if arguments.is_empty() {
            vec![Self::Standard]
        } else {
            arguments.iter().map(input).collect()
        }
    }

    /// What messages call it.
    pub fn name(&self) -> String {
        match self {
            Self::Standard => "<stdin>".into(),
            Self::File(path) => path.display().to_string(),
            Self::Typed(_) => "<argument>".into(),
        }
    }

    /// The file on disk that it is read from, if any.
    pub fn file(&self) -> Option<Handle> {
        match self {
            Self::Standard => file_behind(Handle::stdin()),
            // Opening a named pipe would wait for its writer.
            Self::File(path) if path.is_file() => Handle::from_path(path).ok(),
            Self::File(_) | Self::Typed(_) => None,
        }
    }

    /// Its length, unless it is a stream.
    pub fn bytes(&self) -> Option<u64> {
        let metadata = match self {
            Self::Standard => self.file()?.as_file().metadata(),
            Self::File(path) => fs::metadata(path),
            Self::Typed(text) => return Some(text.len() as u64),
        };
        metadata.ok().filter(fs::Metadata::is_file).map(|found| found.len())
    }

    /// Whether a person is typing it.
    pub fn is_keyboard(&self) -> bool {
        matches!(self, Self::Standard) && io::stdin().is_terminal()
    }

    pub fn open(&self) -> Result<Box<dyn Read + Send>> {
        Ok(match self {
            Self::Standard => Box::new(io::stdin()),
            Self::File(path) if path.is_dir() => bail!("{}: this is a folder", self.name()),
            Self::File(path) => {
                Box::new(File::open(path).map_err(|error| anyhow!("{}: {error}", self.name()))?)
            }
            Self::Typed(text) => Box::new(Cursor::new(text.clone())),
        })
    }
}

/// Rewrites a typed Sudoku that starts with `-` for a blank, which would be taken for an option.
pub fn disarm_dashes(argument: OsString) -> OsString {
    let is_puzzle = |text: &&str| {
        let cell = |c: char| c == '-' || c.is_ascii_digit() || c.is_ascii_uppercase();
        text.starts_with('-') && text.len() >= 16 && text.chars().all(cell)
    };
    let typed = OsStr::to_str(&argument).filter(is_puzzle);
    typed.map(|text| text.replace('-', ".").into()).unwrap_or(argument)
}
