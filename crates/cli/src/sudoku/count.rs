//! `sudoku count`

use std::io::Write;

use backtrail_search::{Control, Method, Outcome};
use backtrail_sudoku::{Effort, Puzzle, count_briefly, count_up_to};
use clap::{Args, value_parser};
use serde_json::json;

use super::files::Files;
use super::pipeline::{self, Answers, Entry, Job};
use crate::args::{Limits, Report, Style};
use crate::method::Exhaustive;
use crate::session::{Session, Status};

#[derive(Args)]
pub struct Count {
    #[command(flatten)]
    files: Files,
    /// Stop counting a puzzle at K solutions, and print `K+`
    #[arg(long, value_name = "K", value_parser = value_parser!(u64).range(1..))]
    limit: Option<u64>,
    #[command(flatten)]
    method: Exhaustive,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    report: Report,
}

impl Count {
    pub fn run(self) -> Status {
        pipeline::run(&self.files, &self.limits, &self.report.destination, || {
            let limit = self.limit.unwrap_or(u64::MAX).into();
            Ok(Counting { style: self.report.style(), method: self.method.method()?, limit })
        })
    }
}

struct Counting {
    style: Style,
    method: Option<Method>,
    limit: u128,
}

impl Job for Counting {
    type Answer = u128;

    fn style(&self) -> Style {
        self.style
    }

    fn effort(&self) -> Effort {
        if self.method.is_some() { Effort::Slow } else { Effort::Solve }
    }

    fn answer(&self, puzzles: &[&Puzzle], control: &Control) -> Answers<u128> {
        match self.method {
            None => count_briefly(puzzles, self.limit, control),
            Some(_) => vec![None; puzzles.len()],
        }
    }

    fn show(&self, entry: Entry, &count: &u128, out: &mut Vec<u8>) -> Status {
        let reached = count >= self.limit;
        if self.style == Style::Json {
            entry.write_json("counted", json!({ "count": count, "limit_reached": reached }), out);
        } else {
            let _ = writeln!(out, "{count}{}", if reached { "+" } else { "" });
        }
        Status::Done
    }

    fn finish(&self, entry: Entry, session: &Session) -> Outcome<()> {
        let count = match self.method {
            None => count_up_to(entry.puzzle, self.limit, &session.control)?,
            Some(method) => method.count(entry.puzzle, self.limit, &session.control)?,
        };
        session.show(|out| self.show(entry, &count, out));
        Ok(())
    }
}
