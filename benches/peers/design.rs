//! The interpreter of designs, against CPython on the code that is generated from them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use backtrail_design::{Language, Outline};

use crate::Options;
use crate::race::{Peer, Race};

const QUEENS: &str = "examples/design/queens-all.outline";

/// Any further peers get the outline.
pub fn race(files: &[PathBuf], options: &Options) -> Result<()> {
    let own = [Path::new(env!("CARGO_MANIFEST_DIR")).join(QUEENS)];
    let folder = tempfile::tempdir()?;
    let script = folder.path().join("design.py");
    let python = format!("CPython=exec python3 '{}'", script.display());
    let python: Peer = python.parse().map_err(anyhow::Error::msg)?;
    let mut options = options.clone();
    options.peer.push(python.clone());
    for file in if files.is_empty() { &own[..] } else { files } {
        let outline = Outline::parse(&fs::read_to_string(file)?)?;
        fs::write(&script, outline.program(Language::Python)?.source)?;
        let (_, expected) = python.run("")?;
        let title = format!("design run {}", file.file_name().unwrap_or_default().display());
        let argument = file.display().to_string();
        Race { title, command: "design run", argument, items: None }.run(&options, |output| {
            ensure!(output == expected, "it does not print what CPython does");
            Ok(())
        })?;
    }
    Ok(())
}
