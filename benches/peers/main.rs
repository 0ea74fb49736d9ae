//! Times the release binary against other programs. See docs/performance.md.

mod catalogue;
mod cover;
mod deep;
mod design;
#[path = "../../tests/oracle.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod oracle;
mod pack;
mod projection;
mod race;
mod shards;
mod sudoku;
mod variants;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, Parser, Subcommand};

use self::race::{CHECK_EACH, Peer, Race};

/// Runs backtrail and each peer in turn, verifies what they print, and reports ratios of the
/// median times. With no command it times Sudoku and queens by themselves.
#[derive(Parser)]
#[command(name = "cargo bench --")]
struct Cli {
    #[command(subcommand)]
    work: Option<Work>,
    #[command(flatten)]
    options: Options,
}

#[derive(Args, Clone)]
struct Options {
    /// A peer, as NAME=COMMAND; `{}` in the command stands for the file or for N. One whose last
    /// line is `seconds T` is credited with that time instead of its process's
    #[arg(long, global = true, value_name = "NAME=COMMAND")]
    peer: Vec<Peer>,
    /// Runs of each program
    #[arg(long, global = true, default_value_t = 5)]
    runs: usize,
    /// The vector instructions that backtrail uses
    #[arg(long, global = true, default_value = "auto")]
    simd: String,
    /// Repeat each set of puzzles until backtrail takes about this long
    #[arg(long, global = true, default_value_t = 1.0)]
    seconds: f64,
    /// Time the static site's engines in Chromium, for `check` or `variants`, after `scripts/site`
    #[arg(long, global = true)]
    in_browser: bool,
    /// Cargo passes this
    #[arg(long, global = true, hide = true)]
    bench: bool,
}

#[derive(Subcommand)]
enum Work {
    /// `sudoku check`; a peer prints unique, multiple or none (or 1, 2 or 0) for each line
    Check { files: Vec<PathBuf> },
    /// `sudoku solve`; a peer prints a solution or `none` for each line
    Solve { files: Vec<PathBuf> },
    /// The library's `check`, on one puzzle at a time; peers as for `check`
    Single { files: Vec<PathBuf> },
    #[command(name = CHECK_EACH, hide = true)]
    CheckEach {
        file: PathBuf,
        #[arg(long)]
        threads: usize,
    },
    /// `sudoku count`; a peer prints the count for each line
    Count { files: Vec<PathBuf> },
    /// `sudoku rate`; a peer prints anything, as raters differ
    Rate { files: Vec<PathBuf> },
    /// `sudoku rate --deep` on lines of `PUZZLE ER EP ED`, and each program's agreement with those;
    /// a peer takes a file of the puzzles, and prints a line that ends in ER/EP/ED for each
    Deep { files: Vec<PathBuf> },
    /// `sudoku generate`; a peer prints `{}` unique puzzles, a line each
    Generate { count: usize },
    /// `sudoku canonical`; a peer prints the least line for each, with `.` or 0 for a blank
    Canonical { files: Vec<PathBuf> },
    /// `sudoku neighbours --remove 1 --add 1`; a peer prints at least the minimal ones, in any form
    Neighbours {
        files: Vec<PathBuf>,
        /// Start from this many puzzles of each file, chosen at random
        #[arg(long, default_value_t = 300)]
        sample: usize,
    },
    /// `sudoku check` on each row of tables of variants; the peer takes a file of them and prints
    /// for each line its verdict, or `stopped`, and its seconds
    Variants { files: Vec<PathBuf> },
    /// `sudoku candidates` on each 9x9 row of such tables, also with fewer clues
    Candidates { files: Vec<PathBuf> },
    /// `queens count`; a peer prints the count
    Queens { sizes: Vec<usize> },
    /// `queens complete`; a peer prints each row's column from 1, or `none`
    Complete { files: Vec<PathBuf> },
    /// `cover count`; a peer prints the count
    Cover { files: Vec<PathBuf> },
    /// `cover solve`; a peer prints a solution as backtrail does, `solved`, `none`, or `stopped` if
    /// it gives up
    CoverSolve { files: Vec<PathBuf> },
    /// `pack count --unique`, against `cover count` of all solutions of the converted file
    Pack { files: Vec<PathBuf> },
    /// `design run`, against `python3` on the generated code; by default, all eight queens
    Design { files: Vec<PathBuf> },
    /// The time of each shard of `queens count N`
    Shards {
        n: usize,
        shards: usize,
        /// Time only this many, chosen at random, and project the whole
        #[arg(long)]
        sample: Option<usize>,
    },
    /// The time of `queens count N`, projected from the leaves of random paths
    Project { n: usize, paths: usize },
}

fn main() -> Result<()> {
    let Cli { work, options } = Cli::parse();
    let has_browser_form = matches!(work, Some(Work::Check { .. } | Work::Variants { .. }));
    ensure!(has_browser_form || !options.in_browser, "--in-browser is for check and variants");
    match work {
        Some(Work::Check { files }) => sudoku::race("sudoku check", &files, &options),
        Some(Work::Solve { files }) => sudoku::race("sudoku solve", &files, &options),
        Some(Work::Single { files }) => sudoku::race(CHECK_EACH, &files, &options),
        Some(Work::CheckEach { file, threads }) => sudoku::check_each(&file, threads, &options),
        Some(Work::Count { files }) => sudoku::race_to_count(&files, &options),
        Some(Work::Rate { files }) => sudoku::race("sudoku rate", &files, &options),
        Some(Work::Deep { files }) => deep::race(&files, &options),
        Some(Work::Generate { count }) => sudoku::race_to_generate(count, &options),
        Some(Work::Canonical { files }) => catalogue::race_to_canonise(&files, &options),
        Some(Work::Neighbours { files, sample }) => {
            catalogue::race_to_neighbours(&files, sample, &options)
        }
        Some(Work::Variants { files }) => variants::race(&files, &options),
        Some(Work::Candidates { files }) => variants::time_candidates(&files, &options),
        Some(Work::Queens { sizes }) => queens(&sizes, &options),
        Some(Work::Complete { files }) => cover::race_to_complete(&files, &options),
        Some(Work::Cover { files }) => cover::race(&files, &options),
        Some(Work::CoverSolve { files }) => cover::race_to_solve(&files, &options),
        Some(Work::Pack { files }) => pack::race(&files, &options),
        Some(Work::Design { files }) => design::race(&files, &options),
        Some(Work::Shards { n, shards, sample }) => shards::time(n, shards, sample, &options),
        Some(Work::Project { n, paths }) => {
            Ok(projection::project(backtrail::queens::Size::new(n)?, paths)?)
        }
        None => {
            ensure!(
                options.peer.is_empty(),
                "say what the peers do: check, solve, queens or the like"
            );
            sudoku::race("sudoku check", &[], &options)?;
            sudoku::race("sudoku solve", &[], &options)?;
            queens(&[], &options)
        }
    }
}

fn queens(sizes: &[usize], options: &Options) -> Result<()> {
    for &n in if sizes.is_empty() { &[17] } else { sizes } {
        let known = oracle::QUEENS.get(n.wrapping_sub(1)).map(|(all, _)| all.to_string());
        let Some(known) = known else { anyhow::bail!("no count is known for {n} queens") };
        let title = format!("queens count {n}");
        let race = Race { title, command: "queens count", argument: n.to_string(), items: None };
        race.run(options, |output| {
            ensure!(
                output.split_whitespace().any(|word| word == known),
                "the count is not {known}"
            );
            Ok(())
        })?;
    }
    Ok(())
}
