//! `backtrail pack …`

use std::ffi::OsString;
use std::io::Write;
use std::ops::ControlFlow;

use anyhow::{Result, anyhow};
use backtrail_pack::{Cell, Placed, Solution, Solver, read};
use backtrail_search::{Outcome, Stop};
use clap::{Args, Subcommand, value_parser};
use serde_json::json;

use crate::args::{BoardReport, Destination, Limits, Report, Style};
use crate::input::Input;
use crate::picture::{self, Picture};
use crate::session::{Session, Status};

/// One picture holds no more boards than have this many cells together, or browsers would stall.
const MOST_CELLS_DRAWN: usize = 250_000;

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Count the solutions
    #[command(
        after_help = "Example:\n  backtrail pack count examples/pack/pentominoes-6x10.pack --unique"
    )]
    Count {
        #[command(flatten)]
        file: File,
        /// Count the board's rotations and reflections of a solution as one
        #[arg(long)]
        unique: bool,
        #[command(flatten)]
        limits: Limits,
        #[command(flatten)]
        report: Report,
    },
    /// Show any one solution; `-o FILE.svg` draws it
    #[command(after_help = "Examples:
  backtrail pack solve examples/pack/calendar.pack Oct 6
  backtrail pack solve examples/pack/soma.pack -o soma.svg")]
    Solve {
        #[command(flatten)]
        file: File,
        /// Another seed may find another solution
        #[arg(long, value_name = "S", default_value_t = 0)]
        seed: u64,
        #[command(flatten)]
        limits: Limits,
        #[command(flatten)]
        output: BoardReport,
    },
    /// Show every solution; `-o FILE.svg` draws them on one sheet
    #[command(
        after_help = "Example:\n  backtrail pack list examples/pack/soma.pack --unique --limit 12"
    )]
    List {
        #[command(flatten)]
        file: File,
        /// Show only one of the board's rotations and reflections of a solution
        #[arg(long)]
        unique: bool,
        /// Stop after this many
        #[arg(long, value_name = "K", value_parser = value_parser!(u64).range(1..))]
        limit: Option<u64>,
        #[command(flatten)]
        limits: Limits,
        #[command(flatten)]
        output: BoardReport,
    },
    /// Write the puzzle as an exact cover problem, in Knuth's format
    #[command(
        after_help = "Example:\n  backtrail pack convert examples/pack/soma.pack -o soma.dlx"
    )]
    Convert {
        #[command(flatten)]
        file: File,
        #[command(flatten)]
        destination: Destination,
    },
}

#[derive(Args)]
pub struct File {
    /// The pieces and the board, drawn as text [default: standard input]
    #[arg(value_name = "FILE")]
    file: Option<OsString>,
    /// Cells to leave open, by label, as in `Oct 6`, or by place, as in `r2c3` and `l1r2c3`
    #[arg(value_name = "CELL")]
    open: Vec<String>,
}

impl Command {
    pub fn run(self) -> Status {
        match self {
            Self::Count { file, unique, limits, report } => {
                file.run(unique, &limits, &report.destination, |solver, session| {
                    count(solver, &report, session);
                })
            }
            Self::Solve { file, seed, limits, output } => {
                file.run(false, &limits, &output.report.destination, |solver, session| {
                    show(solver, &output, session, |solver, visit| {
                        let _ = solver.solve(seed, &session.control)?.map(visit);
                        Ok(())
                    });
                })
            }
            Self::List { file, unique, limit, limits, output } => {
                file.run(unique, &limits, &output.report.destination, |solver, session| {
                    show(solver, &output, session, |solver, visit| {
                        list(solver, limit, session, visit)
                    });
                })
            }
            Self::Convert { file, destination } => {
                file.run(false, &Limits::default(), &destination, |solver, session| {
                    if let Ok(solver) = solver {
                        session.document(|out| solver.write_cover(out));
                    }
                })
            }
        }
    }
}

impl File {
    /// Reads and prepares the puzzle, which the time limit may cut short, for `command`.
    fn run(
        &self,
        unique: bool,
        limits: &Limits,
        destination: &Destination,
        command: impl FnOnce(Outcome<Solver>, &Session),
    ) -> Status {
        let inputs = Input::all(self.file.as_slice(), |text| text.contains('\n'));
        Session::run(limits, destination, &inputs, |session| {
            command(self.prepare(&inputs[0], unique, session)?, session);
            Ok(())
        })
    }

    fn prepare(&self, input: &Input, unique: bool, session: &Session) -> Result<Outcome<Solver>> {
        let name = input.name();
        let named = |error| anyhow!("{name}:{error}");
        let mut puzzle = read(input.open()?).map_err(named)?;
        session.progress.end_reading();
        puzzle.leave_open(&self.open.join(" ")).map_err(named)?;
        let prepare = move || {
            Solver::new(&puzzle).map(|solver| if unique { solver.unique() } else { solver })
        };
        let solver = match session.within_limit(prepare) {
            Ok(solver) => solver.map_err(named)?,
            Err(stop) => return Ok(Err(stop)),
        };
        for (line, piece) in solver.misfits() {
            session.tell(format_args!("{name}:{line}: note: piece {piece} fits nowhere"));
        }
        Ok(Ok(solver))
    }
}

fn count(solver: Outcome<Solver>, report: &Report, session: &Session) {
    match solver.and_then(|solver| solver.count(&session.control)) {
        Ok(count) if report.json => {
            session.say_count(format_args!(r#"{{"result":"counted","count":{count}}}"#));
        }
        Ok(count) => session.say_count(count),
        Err(stop) => session.say_stopped(stop, report.style()),
    }
}

type Visit<'a> = &'a mut (dyn FnMut(Solution) -> ControlFlow<()> + Send);

fn list(solver: &Solver, limit: Option<u64>, session: &Session, visit: Visit) -> Outcome<()> {
    let mut shown = 0;
    solver.for_each_solution(&session.control, |solution| {
        visit(solution)?;
        shown += 1;
        if Some(shown) == limit { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })
}

/// Writes the solutions that `search` finds, in the form that is asked for.
fn show(
    solver: Outcome<Solver>,
    output: &BoardReport,
    session: &Session,
    search: impl FnOnce(&Solver, Visit) -> Outcome<()>,
) {
    let offered = [
        (Picture::Text, Some(output.style())),
        (Picture::Json, Some(Style::Json)),
        (Picture::Svg, None),
    ];
    let style = match output.report.json {
        true => Some(Style::Json),
        false => picture::by_name(&offered, &output.report.destination, session),
    };
    let search = |visit: Visit| search(solver.as_ref().map_err(Stop::clone)?, visit);
    match (style, &solver) {
        (Some(style), _) => write_each(style, session, search),
        (None, Ok(solver)) => draw_sheet(solver, session, search),
        (None, &Err(stop)) => drop(session.note_stop(stop)),
    }
}

fn write_each(style: Style, session: &Session, search: impl FnOnce(Visit) -> Outcome<()>) {
    let mut found = false;
    let end = session.stream(|stream| {
        search(&mut |solution| {
            let is_first = !std::mem::replace(&mut found, true);
            stream.add(|out| write(&solution, is_first, style, out))
        })
    });
    match end {
        Ok(()) if !found => {
            session.say(if style == Style::Json { r#"{"result":"none"}"# } else { "none" });
            session.note(Status::No);
        }
        Ok(()) => {}
        Err(stop) => session.say_stopped(stop, style),
    }
}

fn write(solution: &Solution, is_first: bool, style: Style, out: &mut Vec<u8>) -> Status {
    let gap = if is_first { "" } else { "\n" };
    let _ = match style {
        Style::Plain => writeln!(out, "{solution}"),
        Style::Drawn { colour: true } => write!(out, "{gap}{}", solution.to_ansi()),
        Style::Drawn { colour: false } => write!(out, "{gap}{}", solution.to_text()),
        Style::Json => {
            let place = |cell: &Cell| [cell.layer + 1, cell.row + 1, cell.column + 1];
            let piece = |Placed { name, cells, .. }| json!({ "name": name, "cells": cells.iter().map(place).collect::<Vec<_>>() });
            let pieces: Vec<_> = solution.pieces().map(piece).collect();
            writeln!(out, "{}", json!({ "result": "solved", "pieces": pieces }))
        }
    };
    Status::Done
}

/// A search that a limit stops leaves a picture of what it has found, if anything.
fn draw_sheet(solver: &Solver, session: &Session, search: impl FnOnce(Visit) -> Outcome<()>) {
    let most = MOST_CELLS_DRAWN / solver.board_cells();
    let mut solutions = Vec::new();
    let end = search(&mut |solution| {
        if solutions.len() == most {
            session.tell(format_args!("stopped: one picture holds only {most} such boards"));
            session.note(Status::Stopped);
            return ControlFlow::Break(());
        }
        solutions.push(solution);
        ControlFlow::Continue(())
    });
    match end {
        Err(stop) if !session.note_stop(stop) || solutions.is_empty() => return,
        Ok(()) if solutions.is_empty() => {
            session.tell("there is no solution, so the picture shows the bare board");
            session.note(Status::No);
        }
        _ => {}
    }
    session.document(|out| out.write_all(solver.sheet(&solutions).as_bytes()));
}
