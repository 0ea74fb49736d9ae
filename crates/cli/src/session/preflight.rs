//! What is found out about the output before any work, and without changing it.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;

use anyhow::{Context, Result, bail};
use same_file::Handle;

use crate::args::Destination;
use crate::input::Input;

/// Refuses an output that cannot be written, or that is still to be read.
pub fn check(destination: &Destination, inputs: &[Input]) -> Result<()> {
    let Some(path) = destination.file() else {
        return match same_input(Handle::stdout(), inputs) {
            Some(input) => {
                bail!("{}: this input is also the output; name another file", input.name())
            }
            None => Ok(()),
        };
    };
    let is_new =
        try_opening(path).with_context(|| format!("cannot write to {}", path.display()))?;
    let is_input = path.is_file() && same_input(Handle::from_path(path), inputs).is_some();
    if is_new {
        // A command that fails, or is killed, leaves no empty file to pass for a result.
        let _ = fs::remove_file(path);
    }
    if is_input {
        bail!("{}: the output would overwrite an input; name another file", path.display());
    }
    Ok(())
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

fn same_input(output: io::Result<Handle>, inputs: &[Input]) -> Option<&Input> {
    let is_file = |output: &Handle| output.as_file().metadata().is_ok_and(|found| found.is_file());
    let output = output.ok().filter(is_file)?;
    let is_output = |path| Handle::from_path(path).is_ok_and(|input| input == output);
    inputs.iter().find(|input| input.bytes().is_some() && input.path().is_some_and(is_output))
}
