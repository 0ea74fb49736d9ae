//! Rating the hardest puzzles, against the figures that Sudoku Explainer gives them.

use std::cell::RefCell;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::Options;
use crate::race::Race;

/// Ratings that differ by no more tenths than this agree.
const TOLERANCE: u32 = 2;

pub fn race(files: &[PathBuf], options: &Options) -> Result<()> {
    for file in files {
        let table = fs::read_to_string(file).with_context(|| file.display().to_string())?;
        let known = table.lines().map(ratings).collect::<Result<Vec<_>>>()?;
        let puzzles = table.lines().filter_map(|line| line.split(' ').next());
        let folder = tempfile::tempdir()?;
        let argument = folder.path().join("puzzles.txt").display().to_string();
        fs::write(&argument, puzzles.flat_map(|puzzle| [puzzle, "\n"]).collect::<String>())?;

        let title = format!("sudoku rate --deep {}, {} puzzles", file.display(), known.len());
        let race = Race { title, command: "sudoku rate --deep", argument, items: None };
        let answers = RefCell::new(Vec::new());
        race.run(options, |output| {
            let own = output.lines().map(ratings).collect::<Result<Vec<_>>>()?;
            ensure!(own.len() == known.len(), "it does not print a line for each puzzle");
            answers.borrow_mut().push(own);
            Ok(())
        })?;

        // Each round starts with backtrail, and ends with the peers.
        let answers = answers.into_inner();
        report("backtrail", &answers[0], &known);
        for (peer, own) in options.peer.iter().zip(&answers[answers.len() - options.peer.len()..]) {
            report(&peer.name, own, &known);
        }
    }
    Ok(())
}

/// The three figures that end a line, in tenths.
fn ratings(line: &str) -> Result<[u32; 3]> {
    let mut words = line.trim_end().rsplit([' ', '/', '=']);
    let mut tenths = [0; 3];
    for figure in tenths.iter_mut().rev() {
        let word = words.next().unwrap_or_default().replace('.', "");
        *figure =
            word.parse().with_context(|| format!("{line:?} does not end in three ratings"))?;
    }
    Ok(tenths)
}

fn report(program: &str, own: &[[u32; 3]], known: &[[u32; 3]]) {
    print!("  {program:<22}");
    for (index, name) in ["ER", "EP", "ED"].into_iter().enumerate() {
        let differences = own.iter().zip(known).map(|(a, b)| a[index].abs_diff(b[index]));
        let equal = differences.clone().filter(|&difference| difference == 0).count();
        let near = differences.filter(|&difference| difference <= TOLERANCE).count();
        print!("  {name}: {equal} equal, {near} within 0.{TOLERANCE}");
    }
    println!();
}
