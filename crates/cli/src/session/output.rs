//! Writing results so that an interrupt never leaves half a line.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use same_file::Handle;

use crate::system::file_behind;

/// A pipe takes a write of this many bytes whole or not at all (`PIPE_BUF`).
const ATOMIC_WRITE: usize = if cfg!(target_os = "linux") { 4096 } else { 512 };

/// A file takes any write whole. This much takes about a millisecond.
const FILE_WRITE: usize = 1 << 20;

/// It rises for as long as output is being taken, even within one very long line.
pub static WRITES: AtomicU64 = AtomicU64::new(0);

pub struct Output {
    path: Option<PathBuf>,
    /// Opened at the first write, with the most to write at once.
    open: Option<(Box<dyn Write + Send>, usize)>,
    closed: bool,
}

impl Output {
    pub fn new(path: Option<PathBuf>) -> Self {
        Self { path, open: None, closed: false }
    }

    pub fn name(&self) -> String {
        self.path.as_ref().map_or("standard output".into(), |path| path.display().to_string())
    }

    /// Whether a write has failed.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// Writes `lines` in pieces that end with a line, until `interrupted` is set.
    pub fn write(&mut self, lines: &[u8], interrupted: &AtomicBool) -> io::Result<()> {
        self.write_pieces(lines, interrupted).inspect_err(|_| self.closed = true)
    }

    fn write_pieces(&mut self, mut lines: &[u8], interrupted: &AtomicBool) -> io::Result<()> {
        let (writer, most) = match &mut self.open {
            Some(open) => open,
            unopened => unopened.insert(open(self.path.as_ref())?),
        };
        while !lines.is_empty() {
            let (head, tail) = lines.split_at(lines.len().min(*most));
            let end = memchr::memrchr(b'\n', head)
                .or_else(|| memchr::memchr(b'\n', tail).map(|end| head.len() + end))
                .map_or(lines.len(), |end| end + 1);
            for part in lines[..end].chunks(FILE_WRITE) {
                writer.write_all(part)?;
                WRITES.fetch_add(1, Relaxed);
            }
            lines = &lines[end..];
            if !lines.is_empty() && interrupted.load(Relaxed) {
                return Err(ErrorKind::Interrupted.into());
            }
        }
        writer.flush()
    }
}

fn open(path: Option<&PathBuf>) -> io::Result<(Box<dyn Write + Send>, usize)> {
    let (writer, is_file): (Box<dyn Write + Send>, _) = match path {
        Some(path) => (Box::new(File::create(path)?), path.is_file()),
        None => (Box::new(io::stdout()), file_behind(Handle::stdout()).is_some()),
    };
    Ok((writer, if is_file { FILE_WRITE } else { ATOMIC_WRITE }))
}
