//! `backtrail queens …`

mod count;
mod draw;
mod solutions;
mod verify;

use backtrail_queens::{MOST_QUEENS, Size, SizeError};
use clap::Subcommand;

use crate::session::Status;

/// The largest board for the classic methods, which keep every column of every row in memory.
const MOST_CLASSIC: u16 = 1000;

#[derive(Subcommand)]
pub enum Command {
    /// Count the solutions
    #[command(after_help = "Example:\n  backtrail queens count 16 --unique")]
    Count(count::Count),
    /// Print the first solution in lexicographic order, as each row's column
    #[command(after_help = "Example:\n  backtrail queens first 8 --watch")]
    First(solutions::First),
    /// Print every solution in lexicographic order
    #[command(after_help = "Example:\n  backtrail queens list 8 --unique --board")]
    List(solutions::List),
    /// Print one solution of a board of any size, by formula or, with --seed, at random
    #[command(after_help = "Example:\n  backtrail queens place 1000000 --seed 7 -o big.txt")]
    Place(solutions::Place),
    /// Say of each board `valid`, or name two queens that attack each other
    #[command(after_help = "Example:\n  backtrail queens verify '1 5 8 6 3 7 2 4'")]
    Verify(verify::Verify),
}

impl Command {
    pub fn run(self) -> Status {
        match self {
            Self::Count(command) => command.run(),
            Self::First(command) => command.run(),
            Self::List(command) => command.run(),
            Self::Place(command) => command.run(),
            Self::Verify(command) => command.run(),
        }
    }
}

fn parse_size(text: &str) -> Result<Size, SizeError> {
    Size::new(text.parse().unwrap_or(0))
}

pub fn parse_classic(text: &str) -> Result<u16, String> {
    let n = text.parse().ok().filter(|n| (1..=MOST_CLASSIC).contains(n));
    n.ok_or(format!("N must be from 1 to {MOST_CLASSIC}; `queens place` takes more"))
}

fn parse_huge(text: &str) -> Result<u32, String> {
    let n = text.parse().ok().filter(|n| (1..=MOST_QUEENS).contains(n));
    n.ok_or(format!("N must be from 1 to {MOST_QUEENS}"))
}
