//! What a board's symmetry saves.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use backtrail::pack::{self, Solver};
use backtrail::{Control, Count};

use crate::Options;
use crate::race::Race;

const PENTOMINOES: &str = "examples/pack/pentominoes-6x10.pack";

/// The peers get the converted file, and print the count of all solutions.
pub fn race(files: &[PathBuf], options: &Options) -> Result<()> {
    let own = [Path::new(env!("CARGO_MANIFEST_DIR")).join(PENTOMINOES)];
    let folder = tempfile::tempdir()?;
    let converted = folder.path().join("converted.dlx");
    for file in if files.is_empty() { &own[..] } else { files } {
        let solver = Solver::new(&pack::read(File::open(file)?)?)?;
        let mut text = Vec::new();
        solver.write_cover(&mut text)?;
        fs::write(&converted, text)?;

        let time = |command, argument: &Path, count: Count, options: &Options| {
            let title = format!("{command} {}", file.file_name().unwrap_or_default().display());
            let race =
                Race { title, command, argument: argument.display().to_string(), items: None };
            race.run(options, |output| {
                let is_right = output.split_whitespace().any(|word| word == count.to_string());
                ensure!(is_right, "the count is not {count}");
                Ok(())
            })
        };
        let control = Control::new();
        let alone = Options { peer: Vec::new(), ..options.clone() };
        let unique = time("pack count --unique", file, solver.unique().count(&control)?, &alone)?;
        let all = time("cover count", &converted, solver.count(&control)?, options)?;
        println!("the unique solutions take {:.3} of the time for all", unique.ours / all.ours);
    }
    Ok(())
}
