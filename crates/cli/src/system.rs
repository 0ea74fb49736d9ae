//! Where the command must treat Windows differently.

use std::io;
use std::path::Path;

use console::Term;
use same_file::Handle;

/// As much as the main thread has on Linux and macOS.
pub const STACK: usize = 8 << 20;

/// Runs `work` with a stack of that size. On Windows the main thread has only 1 MiB.
pub fn with_whole_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    if !cfg!(windows) {
        return work();
    }
    std::thread::scope(|scope| {
        let worker = std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work);
        let ended = worker.expect("the system gives a thread").join();
        ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// The file on disk behind a standard stream, unless that is a pipe or a terminal.
pub fn file_behind(stream: io::Result<Handle>) -> Option<Handle> {
    let stream = stream.ok()?;
    // There the metadata of a pipe calls it a file.
    #[cfg(windows)]
    if !winapi_util::file::typ(stream.as_file()).ok()?.is_disk() {
        return None;
    }
    stream.as_file().metadata().ok()?.is_file().then_some(stream)
}

/// Whether a file or folder has this very name. Windows ignores the dots that end a name, so it
/// would take a Sudoku's last blanks for nothing, and an empty grid for the current folder.
pub fn is_existing_name(name: &str) -> bool {
    let loses_dots = cfg!(windows) && name.ends_with('.') && !matches!(name, "." | "..");
    !loses_dots && Path::new(name).exists()
}

/// A Windows console shows escape codes as text until it is asked not to, which this does.
pub fn obeys_escape_codes(terminal: &Term) -> bool {
    !cfg!(windows) || terminal.features().colors_supported()
}
