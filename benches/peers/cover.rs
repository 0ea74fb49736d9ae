//! Races at exact cover and at completing queens, whose answers are not known beforehand.

use std::cell::OnceCell;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use backtrail::queens::{self, Square, Verdict};
use backtrail_queens::read_board;

use crate::race::Race;
use crate::{Options, oracle};

/// Each program must print the count that backtrail does.
pub fn race(files: &[PathBuf], options: &Options) -> Result<()> {
    let mut ratios = Vec::new();
    for file in files {
        let ours = OnceCell::new();
        let medians = race_on(file, "cover count").run(options, |output| {
            let count = ours.get_or_init(|| output.trim().to_owned());
            ensure!(
                output.split_whitespace().any(|word| word == count),
                "the count is not {count}"
            );
            Ok(())
        })?;
        ratios.extend(medians.best_peer().map(|peer| peer / medians.ours));
    }
    if !ratios.is_empty() {
        let mean = geometric_mean(&ratios);
        println!("the best peer takes {mean:.2} times as long, as a geometric mean");
    }
    Ok(())
}

/// A solution must obey the file, and the verdicts must agree. A peer that gives up is credited
/// with the time that it took to.
pub fn race_to_solve(files: &[PathBuf], options: &Options) -> Result<()> {
    let mut all = Vec::new();
    for file in files {
        let problem = fs::read_to_string(file)?;
        let is_hopeless = OnceCell::new();
        all.push(race_on(file, "cover solve").run(options, |output| {
            let output = output.trim();
            if output != "stopped" {
                let says_none = output == "none";
                ensure!(*is_hopeless.get_or_init(|| says_none) == says_none, "the verdicts differ");
                let is_sound = says_none || output == "solved" || oracle::covers(&problem, output);
                ensure!(is_sound, "that is no solution");
            }
            Ok(())
        })?);
    }
    for (place, peer) in options.peer.iter().enumerate() {
        let ratios: Vec<_> = all.iter().map(|times| times.peers[place] / times.ours).collect();
        let mean = geometric_mean(&ratios);
        println!("{} takes {mean:.2} times as long, as a geometric mean", peer.name);
    }
    let longest = all.iter().map(|times| times.ours).fold(0.0, f64::max);
    println!("backtrail takes at most {longest:.3} s");
    Ok(())
}

fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}

/// Each program must print a completion of the board, or all must print `none`.
pub fn race_to_complete(files: &[PathBuf], options: &Options) -> Result<()> {
    let mut ours = 0.0;
    let mut theirs = 0.0;
    for file in files {
        let board = read_board(File::open(file)?, None)?;
        let is_hopeless = OnceCell::new();
        let medians = race_on(file, "queens complete").run(options, |output| {
            let says_none = output.trim() == "none";
            ensure!(*is_hopeless.get_or_init(|| says_none) == says_none, "the verdicts differ");
            if !says_none {
                let columns =
                    output.split_whitespace().map(|word| Ok(word.parse::<u32>()?.wrapping_sub(1)));
                let columns = columns.collect::<Result<Vec<_>>>()?;
                let mut whole = board.clone();
                (0..)
                    .zip(&columns)
                    .try_for_each(|(row, &column)| whole.place(Square { row, column }))?;
                let is_solution =
                    columns.len() == board.size() && queens::verify(&columns) == Verdict::Valid;
                ensure!(is_solution && whole.flaw().is_none(), "that is no completion");
            }
            Ok(())
        })?;
        (ours, theirs) = (ours + medians.ours, theirs + medians.best_peer().unwrap_or(0.0));
    }
    println!("in all: backtrail {ours:.3} s, the best peer {theirs:.3} s");
    Ok(())
}

fn race_on<'a>(file: &Path, command: &'a str) -> Race<'a> {
    let title = format!("{command} {}", file.file_name().unwrap_or_default().display());
    Race { title, command, argument: file.display().to_string(), items: None }
}
