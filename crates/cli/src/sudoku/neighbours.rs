//! `sudoku neighbours`

use std::io::Write;

use backtrail_catalogue as catalogue;
use backtrail_search::Outcome;
use backtrail_sudoku::{Grid, Puzzle};
use clap::{Args, value_parser};
use serde_json::json;

use super::files::{Files, classics};
use crate::args::{Limits, Report, Style};
use crate::session::{Session, Status};

/// Puzzles for each thread between two steps of the progress bar.
const STEP: usize = 256;

#[derive(Args)]
pub struct Neighbours {
    #[command(flatten)]
    files: Files,
    /// How many givens to remove
    #[arg(long, value_name = "A", default_value_t = 1, value_parser = value_parser!(u8).range(..=81))]
    remove: u8,
    /// How many to add then, which may be those that were removed
    #[arg(long, value_name = "B", default_value_t = 1, value_parser = value_parser!(u8).range(..=81))]
    add: u8,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    report: Report,
}

impl Neighbours {
    pub fn run(self) -> Status {
        Session::run(&self.limits, &self.report.destination, &self.files.inputs(), |session| {
            let end = self.search(session);
            end.unwrap_or_else(|stop| session.say_stopped(stop, self.report.style()));
            Ok(())
        })
    }

    fn search(&self, session: &Session) -> Outcome<()> {
        let mut neighbours = catalogue::Neighbours::new(self.remove.into(), self.add.into());
        let style = self.report.style();
        for (puzzles, bytes) in classics(self.files.batches(), session) {
            let share = |step: &[Puzzle]| bytes * step.len() as u64 / puzzles.len() as u64;
            for step in puzzles.chunks(STEP * session.control.threads()) {
                let end = session.stream(|stream| {
                    let visit = |grid| stream.add(|out| show(&grid, style, out));
                    neighbours.of(step, &session.control, visit)
                });
                end?.unwrap_or_else(|refusal| session.complain(refusal));
                session.progress.advance(step.len() as u64, share(step));
            }
            session.control.proceed()?;
        }
        Ok(())
    }
}

fn show(grid: &Grid, style: Style, out: &mut Vec<u8>) -> Status {
    if style == Style::Json {
        let _ = write!(out, "{}", json!({ "puzzle": grid.to_string(), "clues": grid.filled() }));
    } else {
        grid.write_line(out);
    }
    out.push(b'\n');
    Status::Done
}
