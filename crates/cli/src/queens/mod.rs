//! `backtrail queens …`

mod complete;
mod count;
mod draw;
mod solutions;
mod verify;

use std::ffi::OsString;

use backtrail_queens::{MOST_QUEENS, Size, SizeError};
use clap::Subcommand;

use crate::input::Input;
use crate::session::Status;

/// The largest board for the classic methods, which keep every column of every row in memory.
const MOST_CLASSIC: u16 = 1000;

#[derive(Subcommand)]
#[command(defer = true)]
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
    /// Finish a board that has queens placed or squares blocked, or prove that it cannot be done
    #[command(after_help = "Example:\n  backtrail queens complete --size 8 'r4c2 r5c4' --all")]
    Complete(complete::Complete),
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
            Self::Complete(command) => command.run(),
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

/// The inputs that hold boards: files, or boards typed in their place.
fn boards(arguments: &[OsString]) -> Vec<Input> {
    let is_typed = |text: &str| {
        let squares = text.replace("blocked", "");
        text.contains('\n')
            || (text != "blocked"
                && squares.chars().all(|c| c.is_ascii_digit() || " ,;:[]()rcRCQ.".contains(c)))
    };
    let inputs = Input::all(arguments, is_typed);
    // A board that the shell has split into words is still one.
    let words: Option<Vec<_>> = inputs.iter().map(single_word).collect();
    words.map(|words| vec![Input::Typed(words.join(" "))]).unwrap_or(inputs)
}

fn single_word(input: &Input) -> Option<&str> {
    match input {
        Input::Typed(text) if !text.trim_end_matches(',').contains([' ', ',', ';', '\n']) => {
            Some(text)
        }
        _ => None,
    }
}
