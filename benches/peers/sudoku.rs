//! Sets of puzzles for a race, and checking the answers.

use std::cell::OnceCell;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use backtrail::sudoku::{Puzzle, Verdict, check, check_batch, read};
use backtrail::{Control, Vectors};
use backtrail_search::Random;

use crate::race::{CHECK_EACH, Peer, Race};
use crate::{Options, oracle};

const OWN_PUZZLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/sudoku/puzzles.txt");

pub fn race(command: &str, files: &[PathBuf], options: &Options) -> Result<()> {
    let own = [PathBuf::from(OWN_PUZZLES)];
    for file in if files.is_empty() { &own } else { files } {
        race_file(command, file, options).with_context(|| file.display().to_string())?;
    }
    Ok(())
}

/// Every program must print what the first one does.
pub fn race_to_count(files: &[PathBuf], options: &Options) -> Result<()> {
    for file in files {
        let argument = file.display().to_string();
        let first = OnceCell::new();
        let title = format!("sudoku count {argument}");
        Race { title, command: "sudoku count", argument, items: None }.run(options, |output| {
            ensure!(output == first.get_or_init(|| output.to_owned()), "the counts differ");
            Ok(())
        })?;
    }
    Ok(())
}

/// Prints each puzzle's verdict, asking the library about one puzzle at a time.
pub fn check_each(file: &Path, threads: usize, options: &Options) -> Result<()> {
    let vectors = Vectors::available().find(|vectors| vectors.to_string() == options.simd);
    let control = Control::new().with_threads(threads).with_vectors(vectors.unwrap_or_default());
    let mut out = BufWriter::new(std::io::stdout().lock());
    for puzzle in read(File::open(file)?) {
        let word = match check(&puzzle?, &control)? {
            Verdict::None => "none",
            Verdict::Unique(_) => "unique",
            Verdict::Multiple(..) => "multiple",
        };
        writeln!(out, "{word}")?;
    }
    Ok(out.flush()?)
}

pub fn race_to_generate(count: usize, options: &Options) -> Result<()> {
    let title = format!("sudoku generate, {count} puzzles");
    let argument = count.to_string();
    Race { title, command: "sudoku generate -n", argument, items: Some(count) }.run(
        options,
        |output| {
            ensure!(output.lines().count() == count, "it does not print {count} lines");
            ensure!(
                output.lines().all(|line| oracle::count(line, 2) == 1),
                "a puzzle is not unique"
            );
            Ok(())
        },
    )?;
    Ok(())
}

fn race_file(command: &str, file: &Path, options: &Options) -> Result<()> {
    let puzzles: Vec<Puzzle> = read(File::open(file)?).collect::<Result<_, _>>()?;
    ensure!(!puzzles.is_empty(), "there is no puzzle");
    let lines: Vec<_> = puzzles.iter().map(|puzzle| puzzle.givens().to_string()).collect();
    let counts = verified_counts(&puzzles, &lines)?;
    let folder = tempfile::tempdir()?;
    let argument = folder.path().join("puzzles.txt").display().to_string();

    // Shuffled copies, so that no branch predictor learns the set by heart.
    let mut order = Vec::new();
    let mut random = Random::new(0);
    let mut wanted = puzzles.len();
    while order.len() < wanted {
        while order.len() < wanted {
            let mut copy: Vec<_> = (0..puzzles.len()).collect();
            random.shuffle(&mut copy);
            order.extend(copy);
        }
        fs::write(&argument, order.iter().flat_map(|&i| [&lines[i], "\n"]).collect::<String>())?;
        let (seconds, _) = Peer::backtrail(command, 1, options).run(&argument)?;
        if seconds < 0.7 * options.seconds {
            wanted = (order.len() as f64 * options.seconds / seconds) as usize;
        }
    }

    let name = file.file_name().unwrap_or_default().display();
    let title = format!("{command} {name}, {} puzzles", order.len());
    Race { title, command, argument, items: Some(order.len()) }.run(options, |output| {
        if command == "sudoku rate" {
            return Ok(());
        }
        ensure!(output.lines().count() == order.len(), "it does not print a line for each puzzle");
        let mut accepted = vec![""; puzzles.len()];
        for (answer, &index) in output.lines().zip(&order) {
            let right = match (command, counts[index]) {
                _ if !answer.is_empty() && answer == accepted[index] => true,
                ("sudoku check" | CHECK_EACH, count) => {
                    [["none", "0"], ["unique", "1"], ["multiple", "2"]][count].contains(&answer)
                }
                (_, 0) => answer == "none",
                _ => oracle::solves(&lines[index], answer),
            };
            ensure!(right, "it says {answer:?} of {}", lines[index]);
            accepted[index] = answer;
        }
        Ok(())
    })?;
    Ok(())
}

/// Each puzzle's solutions, up to two. The oracle checks every solution, and recounts a sample.
fn verified_counts(puzzles: &[Puzzle], lines: &[String]) -> Result<Vec<usize>> {
    let verdicts = check_batch(puzzles, &Control::new()).into_iter().zip(lines).enumerate();
    let count = |(index, (verdict, line)): (usize, (Result<_, _>, &String))| {
        let mut solutions = match verdict? {
            Verdict::None => vec![],
            Verdict::Unique(only) => vec![only.to_string()],
            Verdict::Multiple(one, other) => vec![one.to_string(), other.to_string()],
        };
        solutions.dedup();
        ensure!(solutions.iter().all(|solution| oracle::solves(line, solution)), "wrong on {line}");
        let sampled = line.len() == 81 && index % puzzles.len().div_ceil(100) == 0;
        ensure!(!sampled || oracle::count(line, 2) == solutions.len(), "miscounted {line}");
        Ok(solutions.len())
    };
    verdicts.map(count).collect()
}
