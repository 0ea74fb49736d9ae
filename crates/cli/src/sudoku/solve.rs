//! `sudoku solve`

use backtrail_search::{Control, Method, Outcome};
use backtrail_sudoku::{
    Effort, Grid, Puzzle, Verdict, check_batch, for_each_solution, solve_batch,
};
use clap::Args;
use serde_json::json;

use super::check::show_none;
use super::draw;
use super::files::Files;
use super::pipeline::{self, Answers, Entry, Job};
use crate::args::{BoardReport, Limits, Style, colour_is_welcome};
use crate::method::AnyMethod;
use crate::session::{Session, Status};

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    files: Files,
    /// Print every solution, a line each, as it is found
    #[arg(long, conflicts_with = "watch")]
    all: bool,
    #[command(flatten)]
    method: AnyMethod,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    output: BoardReport,
}

impl Solve {
    pub fn run(self) -> Status {
        pipeline::run(&self.files, &self.limits, &self.output.report.destination, || {
            let method = match self.all {
                true => self.method.exhaustive()?,
                false => self.method.method(&self.limits)?,
            };
            Ok(Solving { style: self.output.style(), method, command: &self })
        })
    }
}

struct Solving<'a> {
    style: Style,
    method: Option<Method>,
    command: &'a Solve,
}

impl Job for Solving<'_> {
    type Answer = Option<Grid>;

    fn style(&self) -> Style {
        self.style
    }

    fn effort(&self) -> Effort {
        if self.method.is_some() { Effort::Slow } else { Effort::Solve }
    }

    fn answer(&self, puzzles: &[&Puzzle], control: &Control) -> Answers<Option<Grid>> {
        let only_solution = |verdict| match verdict {
            Verdict::None => Some(None),
            Verdict::Unique(solution) => Some(Some(solution)),
            Verdict::Multiple(..) => None,
        };
        match (self.method, self.command.all) {
            (None, false) => solve_batch(puzzles, control).into_iter().map(Some).collect(),
            (None, true) => {
                let verdicts = check_batch(puzzles, control).into_iter();
                verdicts.map(|verdict| verdict.map(only_solution).transpose()).collect()
            }
            (Some(method), false) if method.is_exhaustive() && !self.command.method.watch => {
                let first = |puzzle: &&Puzzle| method.first(*puzzle, 1, control);
                puzzles.iter().map(|puzzle| Some(first(puzzle).map(|mut one| one.pop()))).collect()
            }
            // The others have things to say as they go.
            (Some(_), _) => vec![None; puzzles.len()],
        }
    }

    fn show(&self, entry: Entry, solution: &Option<Grid>, out: &mut Vec<u8>) -> Status {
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
                draw::write_lines(draw::board(solution, entry.puzzle, &[], colour), out);
            }
        }
        Status::Done
    }

    fn finish(&self, entry: Entry, session: &Session) -> Outcome<()> {
        let puzzle = entry.puzzle;
        let control = &session.control;
        if let (Some(method), false) = (self.method, self.command.all) {
            let colour = || colour_is_welcome(&console::Term::stderr());
            let picture = |grid: &Grid| draw::board(grid, puzzle, &[], colour());
            let solution = self.command.method.solve(method, puzzle, session, picture)?;
            session.show(|out| self.show(entry, &solution, out));
            return Ok(());
        }
        let mut any = false;
        session.stream(|stream| {
            let mut visit = |solution| {
                any = true;
                stream.add(|out| self.show(entry, &Some(solution), out))
            };
            match self.method {
                Some(method) => method.solutions(puzzle, control, |grid| visit(grid.clone())),
                None => for_each_solution(puzzle, control, visit),
            }
        })?;
        if !any {
            session.show(|out| self.show(entry, &None, out));
        }
        Ok(())
    }
}
