//! `queens first`, `list` and `place`

use std::io::Write;
use std::ops::ControlFlow;

use anyhow::{Result, anyhow};
use backtrail_queens::{self as queens, Puzzle, Queens, Size, is_least_of_class};
use backtrail_search::{Method, Outcome};
use clap::Args;

use super::draw;
use crate::args::{BoardReport, Limits, Style};
use crate::method::{AnyMethod, Exhaustive};
use crate::session::{Session, Status};

#[derive(Args)]
pub struct First {
    /// The number of queens; the search grows long from about 34
    #[arg(value_name = "N", value_parser = super::parse_classic, allow_negative_numbers = true)]
    n: u16,
    #[command(flatten)]
    one: One,
}

#[derive(Args)]
pub struct Place {
    /// The number of queens, up to 100000000
    #[arg(value_name = "N", value_parser = super::parse_huge, allow_negative_numbers = true)]
    n: u32,
    #[command(flatten)]
    one: One,
}

// The options of a command that prints one solution.
#[derive(Args)]
struct One {
    #[command(flatten)]
    method: AnyMethod,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    output: BoardReport,
}

/// Three columns a square, in 80 columns and 24 lines.
const MOST_WATCHED: u16 = 22;

type Found = Outcome<Option<Vec<u32>>>;

impl First {
    pub fn run(self) -> Status {
        self.one.run(self.n.into(), |session| match Size::new(self.n.into()) {
            Ok(size) => queens::first(size, &session.control),
            Err(_) => backtrail_search::first(Queens::new(self.n), &session.control)
                .map(|solved| solved.map(|board| board.columns().to_vec())),
        })
    }
}

impl Place {
    pub fn run(self) -> Status {
        let n = self.n;
        self.one.run(n, |session| match self.one.method.seed {
            Some(seed) => queens::place_at_random(n, seed, &session.control),
            None => session.within_limit(move || queens::place(n)),
        })
    }
}

impl One {
    /// Prints what `fastest` finds, unless a classic method is asked for.
    fn run(&self, n: u32, fastest: impl FnOnce(&Session) -> Found) -> Status {
        Session::run(&self.limits, &self.output.report.destination, &[], |session| {
            let style = self.output.style();
            let found = match self.method.method(&self.limits)? {
                Some(method) => self.classic(n, method, session)?,
                None => fastest(session),
            };
            // The line of the largest board has nearly a gigabyte.
            let answer = move |solution: Option<Vec<u32>>| {
                let mut out = Vec::new();
                match &solution {
                    Some(columns) => draw::solution(columns, style, &mut out),
                    None => draw::none(n as usize, style, &mut out),
                }
                (out, if solution.is_some() { Status::Done } else { Status::No })
            };
            match found.and_then(|solution| session.within_limit(move || answer(solution))) {
                Ok((lines, status)) => {
                    session.note(status);
                    let _ = session.write(&lines);
                }
                Err(stop) => session.say_stopped(stop, style),
            }
            Ok(())
        })
    }

    fn classic(&self, n: u32, method: Method, session: &Session) -> Result<Found> {
        let too_many =
            |_| anyhow!("the classic methods take at most {} queens", super::MOST_CLASSIC);
        let n = super::parse_classic(&n.to_string()).map_err(too_many)?;
        anyhow::ensure!(
            !self.method.watch || n <= MOST_WATCHED,
            "--watch shows at most {MOST_WATCHED} queens, which fit a terminal"
        );
        let colour = || crate::args::colour_is_welcome(&console::Term::stderr());
        let picture = |columns: &Vec<u32>| draw::board(n.into(), columns, colour());
        Ok(self.method.solve(method, &Puzzle(n), session, picture))
    }
}

#[derive(Args)]
pub struct List {
    /// The number of queens, from 1 to 32
    #[arg(value_name = "N", value_parser = super::parse_size, allow_negative_numbers = true)]
    size: Size,
    /// Print only the first of each solution's turns and reflections
    #[arg(long)]
    unique: bool,
    #[command(flatten)]
    method: Exhaustive,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    output: BoardReport,
}

impl List {
    pub fn run(self) -> Status {
        Session::run(&self.limits, &self.output.report.destination, &[], |session| {
            let n = self.size.get();
            let style = self.output.style();
            let method = self.method.method()?;
            let drawn = matches!(style, Style::Drawn { .. });
            let mut total = 0u64;
            let end = session.stream(|stream| {
                let mut visit = |columns: &[u32]| {
                    if self.unique && !is_least_of_class(columns) {
                        // The mirror image of any later solution came earlier.
                        let past_middle = 2 * columns[0] as usize >= n;
                        return if past_middle {
                            ControlFlow::Break(())
                        } else {
                            ControlFlow::Continue(())
                        };
                    }
                    total += 1;
                    stream.add(|out| {
                        if drawn {
                            let _ = writeln!(out, "Solution {total}");
                        }
                        draw::solution(columns, style, out);
                        out.extend(drawn.then_some(b'\n'));
                        Status::Done
                    })
                };
                match method {
                    Some(method) => {
                        method.solutions(&Puzzle(n as u16), &session.control, |c| visit(c))
                    }
                    None => queens::for_each_solution(self.size, &session.control, visit),
                }
            });
            match end {
                Err(stop) => session.say_stopped(stop, style),
                Ok(()) if total == 0 => session.show(|out| {
                    draw::none(n, style, out);
                    Status::No
                }),
                Ok(()) if drawn => {
                    session.say(format!("{total} solution{}", if total == 1 { "" } else { "s" }))
                }
                Ok(()) => {}
            }
            Ok(())
        })
    }
}
