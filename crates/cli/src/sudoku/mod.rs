//! `backtrail sudoku …`

mod candidates;
mod canonical;
mod check;
mod convert;
mod count;
mod draw;
mod explain;
mod files;
mod filter;
mod generate;
mod minimize;
mod neighbours;
mod parts;
mod pipeline;
mod print;
mod rate;
mod solve;

use clap::Subcommand;

pub use self::files::{Files, located, suggest_boxes, warnings};
pub use self::rate::figure;
use crate::session::Status;

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Print each puzzle's solution, `none` or `invalid`
    #[command(after_help = "Example:\n  backtrail sudoku solve puzzles.txt > solutions.txt")]
    Solve(solve::Solve),
    /// Say of each puzzle `unique`, `multiple`, `none` or `invalid`
    #[command(after_help = "Example:\n  backtrail sudoku check puzzles.txt | sort | uniq -c")]
    Check(check::Check),
    /// Count each puzzle's solutions
    #[command(after_help = "Example:\n  backtrail sudoku count puzzles.txt --limit 1000")]
    Count(count::Count),
    /// Write puzzles in another format
    #[command(after_help = "Example:\n  backtrail sudoku convert puzzles.csv --to opensudoku")]
    Convert(convert::Convert),
    /// Print each puzzle with its difficulty on Sudoku Explainer's scale
    #[command(
        after_help = "Examples:\n  backtrail sudoku rate puzzles.txt | sort -n -k 2\n  backtrail sudoku rate --deep hardest.txt"
    )]
    Rate(rate::Options),
    /// Solve step by step as a person would, with reasons
    #[command(
        after_help = "Examples:\n  backtrail sudoku explain puzzle.sdk\n  backtrail sudoku explain puzzle.sdk --links --candidates 12"
    )]
    Explain(explain::Options),
    /// Make puzzles with exactly one solution
    #[command(
        after_help = "Examples:\n  backtrail sudoku generate -n 10 --level hard --symmetry rotational-180\n  backtrail sudoku generate --variant killer --level easy"
    )]
    Generate(generate::Generate),
    /// Remove the givens and clues that a puzzle does not need
    #[command(after_help = "Example:\n  backtrail sudoku minimize draft.txt --list")]
    Minimize(minimize::Minimize),
    /// Show the digits that each cell takes in some solution
    #[command(after_help = "Example:\n  backtrail sudoku candidates draft.txt --board")]
    Candidates(candidates::Candidates),
    /// Print the least line that is equivalent to each 9x9 puzzle
    #[command(after_help = "Example:\n  backtrail sudoku canonical puzzles.txt --automorphisms")]
    Canonical(canonical::Canonical),
    /// Print the rows of the input whose puzzles meet all conditions
    #[command(after_help = "Example:\n  backtrail sudoku filter heap.csv --level hard --distinct")]
    Filter(filter::Filter),
    /// Find the unique 9x9 puzzles that are a few givens away
    #[command(
        after_help = "Example:\n  backtrail sudoku neighbours puzzles.txt --remove 2 --add 1"
    )]
    Neighbours(neighbours::Neighbours),
    /// Lay puzzles out on pages, as PDF or SVG
    #[command(
        after_help = "Example:\n  backtrail sudoku print puzzles.txt --title 'Week 3' --answers -o week3.pdf"
    )]
    Print(print::Print),
}

impl Command {
    pub fn run(self) -> Status {
        match self {
            Self::Solve(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Count(command) => command.run(),
            Self::Convert(command) => command.run(),
            Self::Rate(options) => options.rate(),
            Self::Explain(options) => options.run(),
            Self::Generate(command) => command.run(),
            Self::Minimize(command) => command.run(),
            Self::Candidates(command) => command.run(),
            Self::Canonical(command) => command.run(),
            Self::Filter(command) => command.run(),
            Self::Neighbours(command) => command.run(),
            Self::Print(command) => command.run(),
        }
    }
}
