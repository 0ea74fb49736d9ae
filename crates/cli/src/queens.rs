//! `backtrail queens …`

use backtrail_queens::Size;
use clap::{Args, Subcommand};

use crate::args::{Limits, Report};
use crate::session::{Session, Status};

#[derive(Subcommand)]
pub enum Command {
    /// Count the solutions
    #[command(after_help = "Example:\n  backtrail queens count 16 --unique")]
    Count(Count),
}

#[derive(Args)]
pub struct Count {
    /// The number of queens, from 1 to 32
    #[arg(value_name = "N", value_parser = parse_size, allow_negative_numbers = true)]
    size: Size,
    /// Count turns and reflections of a solution as one
    #[arg(long)]
    unique: bool,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    report: Report,
}

fn parse_size(text: &str) -> Result<Size, backtrail_queens::SizeError> {
    Size::new(text.parse().unwrap_or(0))
}

impl Command {
    pub fn run(self) -> Status {
        let Self::Count(count) = self;
        Session::run(&count.limits, &count.report.destination, &[], |session| {
            let engine =
                if count.unique { backtrail_queens::count_unique } else { backtrail_queens::count };
            match engine(count.size, &session.control) {
                Ok(total) => session.say(total),
                Err(stop) if session.note_stop(stop) => session.say("stopped"),
                Err(_) => {}
            }
            Ok(())
        })
    }
}
