//! `sudoku solve`

use backtrail_search::{Control, Outcome};
use backtrail_sudoku::{Grid, Puzzle, Verdict, check_batch, for_each_solution, solve_batch};
use clap::Args;
use serde_json::json;

use super::check::show_none;
use super::draw;
use super::files::Files;
use super::pipeline::{self, Answers, Entry, Job};
use crate::args::{Limits, Look, Style};
use crate::session::{Session, Status};

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    files: Files,
    /// Print every solution, a line each, as it is found
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    look: Look,
}

impl Solve {
    pub fn run(self) -> Status {
        let job = Solving { style: self.look.style(), all: self.all };
        pipeline::run(&job, &self.files, &self.limits, &self.look.report.destination)
    }
}

struct Solving {
    style: Style,
    all: bool,
}

impl Job for Solving {
    type Answer = Option<Grid>;

    fn style(&self) -> Style {
        self.style
    }

    fn answer(&self, puzzles: &[&Puzzle], control: &Control) -> Answers<Option<Grid>> {
        if !self.all {
            return solve_batch(puzzles, control).into_iter().map(Some).collect();
        }
        let only_solution = |verdict| match verdict {
            Verdict::None => Some(None),
            Verdict::Unique(solution) => Some(Some(solution)),
            Verdict::Multiple(..) => None,
        };
        let verdicts = check_batch(puzzles, control).into_iter();
        verdicts.map(|verdict| verdict.map(only_solution).transpose()).collect()
    }

    fn show(&self, entry: Entry, solution: Option<Grid>, out: &mut Vec<u8>) -> Status {
        let Some(solution) = solution else { return show_none(entry, self.style, out) };
        match self.style {
            Style::Plain => {
                solution.write_line(out);
                out.push(b'\n');
            }
            Style::Json => {
                entry.write_json("solved", json!({ "solution": solution.to_string() }), out)
            }
            Style::Drawn { colour } => {
                entry.place.write_heading("solved", out);
                draw::write_lines(draw::board(&solution, entry.puzzle.givens(), &[], colour), out);
            }
        }
        Status::Done
    }

    fn finish(&self, entry: Entry, session: &Session) -> Outcome<()> {
        session.stream(|stream| {
            for_each_solution(entry.puzzle, &session.control, |solution| {
                stream.add(|out| self.show(entry, Some(solution), out))
            })
        })
    }
}
