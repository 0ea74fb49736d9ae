//! Canonical forms and neighbours.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use backtrail::Control;
use backtrail::catalogue::{Distinct, Filter, canonical};
use backtrail::sudoku::{Puzzle, read};
use backtrail_search::Random;

use crate::Options;
use crate::race::{Peer, Race};

/// A peer may differ on this share of the puzzles, as some are wrong now and then.
const TOLERATED: f64 = 0.001;

pub fn race_to_canonise(files: &[PathBuf], options: &Options) -> Result<()> {
    let command = "sudoku canonical";
    for file in files {
        let folder = tempfile::tempdir()?;
        let argument = folder.path().join("puzzles.txt").display().to_string();
        let mut lines = lines(file)?;
        fs::write(&argument, lines.concat())?;
        let (seconds, _) = Peer::backtrail(command, 1, options).run(&argument)?;
        let count = lines.len() * (options.seconds / seconds).ceil() as usize;
        lines = lines.iter().cycle().take(count).cloned().collect();
        Random::new(0).shuffle(&mut lines);
        fs::write(&argument, lines.concat())?;
        let (_, ours) = Peer::backtrail(command, 1, options).run(&argument)?;
        let title = format!("{command} {}, {count} puzzles", file.display());
        Race { title, command, argument, items: Some(count) }.run(options, |output| {
            let output = output.replace('0', ".");
            let same = ours.lines().zip(output.lines()).filter(|(a, b)| a == b).count();
            ensure!((count - same) as f64 <= TOLERATED * count as f64, "{} differ", count - same);
            Ok(())
        })?;
    }
    Ok(())
}

/// Every program must find the same minimal puzzles, in whatever form.
pub fn race_to_neighbours(files: &[PathBuf], sample: usize, options: &Options) -> Result<()> {
    let command = "sudoku neighbours --remove 1 --add 1";
    for file in files {
        let folder = tempfile::tempdir()?;
        let argument = folder.path().join("puzzles.txt").display().to_string();
        let mut lines = lines(file)?;
        Random::new(0).shuffle(&mut lines);
        lines.truncate(sample);
        fs::write(&argument, lines.concat())?;
        let ours = minimal_forms(&Peer::backtrail(command, 1, options).run(&argument)?.1)?;
        let title = format!("{command} {}, {} puzzles", file.display(), lines.len());
        Race { title, command, argument, items: Some(lines.len()) }.run(options, |output| {
            ensure!(minimal_forms(output)? == ours, "the neighbours differ");
            Ok(())
        })?;
    }
    Ok(())
}

fn lines(file: &Path) -> Result<Vec<String>> {
    read(File::open(file)?).map(|puzzle| Ok(format!("{}\n", puzzle?.givens()))).collect()
}

fn minimal_forms(output: &str) -> Result<BTreeSet<String>> {
    let puzzles: Vec<Puzzle> = read(output.as_bytes()).collect::<Result<_, _>>()?;
    let mut filter = Filter::default();
    filter.minimal = true;
    let mut forms = BTreeSet::new();
    let passes = filter.test(&puzzles, &mut Distinct::new(), &Control::new());
    for (puzzle, passes) in puzzles.iter().zip(passes) {
        if passes?? {
            forms.insert(canonical(puzzle)?.grid.to_string());
        }
    }
    Ok(forms)
}
