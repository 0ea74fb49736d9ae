//! `backtrail sudoku …`

mod check;
mod convert;
mod count;
mod draw;
mod files;
mod pipeline;
mod solve;

use clap::Subcommand;

pub use self::files::Files;
use crate::session::Status;

#[derive(Subcommand)]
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
}

impl Command {
    pub fn run(self) -> Status {
        match self {
            Self::Solve(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Count(command) => command.run(),
            Self::Convert(command) => command.run(),
        }
    }
}
