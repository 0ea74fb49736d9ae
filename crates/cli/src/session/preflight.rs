//! What is found out about the output before any work, and without changing it.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;

use anyhow::{Context, Result, bail};
use same_file::Handle;

use crate::args::Destination;
use crate::input::Input;
use crate::system::file_behind;

/// Refuses an output that cannot be written, or that is still to be read.
pub fn check(destination: &Destination, inputs: &[Input]) -> Result<()> {
    let Some(path) = destination.file() else {
        return match file_behind(Handle::stdout()).and_then(|output| same_input(output, inputs)) {
            Some(input) => {
                bail!("{}: this input is also the output; name another file", input.name())
            }
            None => Ok(()),
        };
    };
    if would_overwrite(path, inputs)? {
        bail!("{}: the output would overwrite an input; name another file", path.display());
    }
    Ok(())
}

/// Whether `output` is one of `inputs`, or will be once it is made. Only the file system knows
/// which names are the same: it may follow links, and on macOS and Windows it ignores case.
pub fn would_overwrite(output: &Path, inputs: &[Input]) -> Result<bool> {
    let is_new =
        try_opening(output).with_context(|| format!("cannot write to {}", output.display()))?;
    let is_input = output.is_file()
        && Handle::from_path(output).is_ok_and(|output| same_input(output, inputs).is_some());
    if is_new {
        // A command that fails, or is killed, leaves no empty file to pass for a result.
        let _ = fs::remove_file(output);
    }
    Ok(is_input)
}

/// Returns whether that made the file.
fn try_opening(path: &Path) -> io::Result<bool> {
    match fs::metadata(path) {
        // Closing a named pipe would end its reader.
        Ok(found) if !found.is_file() && !found.is_dir() => Ok(false),
        Ok(_) => File::options().write(true).open(path).map(|_| false),
        Err(_) => match File::create_new(path) {
            // It is a link to a file that is yet to be made.
            Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
            made => made.map(|_| true),
        },
    }
}

fn same_input(output: Handle, inputs: &[Input]) -> Option<&Input> {
    inputs.iter().find(|input| input.file().is_some_and(|input| input == output))
}
