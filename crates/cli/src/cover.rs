//! `backtrail cover …`

use std::ffi::OsString;
use std::io::Write;
use std::ops::ControlFlow;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use backtrail_cover::{Engine, Listing, Plain, Solver, Tuning, read, subject};
use backtrail_search::walk::Recall;
use backtrail_search::{Control, Count, Event, Method, Outcome, iterative, recursive};
use clap::{Args, Subcommand};
use serde_json::json;

use crate::args::{Limits, Report, one_of};
use crate::input::Input;
use crate::method::Exhaustive;
use crate::parts::Parts;
use crate::session::{Session, Status};

/// More dropped options than this are counted, not named.
const MOST_WARNINGS: usize = 10;

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Count the solutions
    #[command(after_help = "Example:\n  backtrail cover count examples/cover/pentominoes.dlx")]
    Count {
        #[command(flatten)]
        search: Search,
        #[command(flatten)]
        memo: Memo,
        #[command(flatten)]
        parts: Parts,
    },
    /// Print the first solution, as its options joined by ` | `
    #[command(after_help = "Example:\n  backtrail cover first examples/cover/diagonal-sudoku.dlx")]
    First(Search),
    /// Print every solution, one to a line
    #[command(after_help = "Example:\n  backtrail cover list examples/cover/langford.dlx")]
    List(Search),
}

#[derive(Args)]
pub struct File {
    /// A problem in Knuth's format: a line of items, then an option on each line [default: standard input]
    #[arg(value_name = "FILE")]
    file: Option<OsString>,
}

impl File {
    pub fn inputs(&self) -> Vec<Input> {
        Input::all(self.file.as_slice(), |text| text.contains('\n'))
    }

    pub fn read(&self, session: &Session) -> Result<Listing> {
        let input = &self.inputs()[0];
        let name = input.name();
        let listing = read(input.open()?).map_err(|error| anyhow!("{name}:{error}"))?;
        session.progress.end_reading();
        if let Some(item) = listing.unmet_item() {
            session.tell(format_args!(
                "{name}: note: item {item} is in no option, so there is no solution"
            ));
        }
        let dropped = listing.dropped_lines();
        for line in dropped.iter().take(MOST_WARNINGS) {
            session.tell(format_args!(
                "{name}:{line}: warning: the option has no primary item, and is dropped"
            ));
        }
        if dropped.len() > MOST_WARNINGS {
            session.tell(format_args!(
                "{name}: warning: so are {} more",
                dropped.len() - MOST_WARNINGS
            ));
        }
        Ok(listing)
    }
}

#[derive(Args)]
pub struct Search {
    #[command(flatten)]
    file: File,
    /// How the live options are kept; all give the same answers
    #[arg(long, default_value = "auto", help_heading = "Search")]
    #[arg(value_parser = one_of([("auto", Engine::Auto), ("bitset", Engine::Bitset), ("sparse", Engine::Sparse)]))]
    engine: Engine,
    #[command(flatten)]
    method: Exhaustive,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    report: Report,
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct Memo {
    /// Remember the counts of subproblems: where it pays, everywhere, or nowhere
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    #[arg(value_parser = one_of([("auto", Recall::Auto), ("always", Recall::Always), ("never", Recall::Never)]))]
    memo: Recall,
    /// The memory to remember them in, such as 64M or 8G
    #[arg(long, value_name = "SIZE", default_value = "256M", value_parser = parse_bytes)]
    memory: usize,
}

fn parse_bytes(text: &str) -> Result<usize, &'static str> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = unit.to_ascii_uppercase();
    let power = ["K", "M", "G", "T"]
        .iter()
        .position(|&name| unit.trim_end_matches('B').trim_end_matches('I') == name);
    let number = number.trim().parse::<f64>().ok().filter(|number| *number >= 0.0);
    let bytes = number.zip(power).map(|(number, power)| number * 1024f64.powi(power as i32 + 1));
    bytes.map(|bytes| bytes as usize).ok_or("give a size such as 64M or 8G")
}

impl Command {
    pub fn run(self) -> Status {
        let (Self::Count { search, .. } | Self::First(search) | Self::List(search)) = &self;
        Session::run(&search.limits, &search.report.destination, &search.file.inputs(), |session| {
            match &self {
                Self::Count { memo, parts, .. } => search.count(memo, parts, session),
                Self::First(_) => search.list(ControlFlow::Break(()), session),
                Self::List(_) => search.list(ControlFlow::Continue(()), session),
            }
        })
    }
}

impl Search {
    fn solver(
        &self,
        listing: &Arc<Listing>,
        mut tuning: Tuning,
        session: &Session,
    ) -> Result<Outcome<Solver>> {
        tuning.engine = self.engine;
        let name = self.file.inputs()[0].name();
        let listing = listing.clone();
        let solver = match session.within_limit(move || Solver::tuned(listing.cover(), tuning)) {
            Ok(solver) => solver.map_err(|error| anyhow!("{name}: {error}"))?,
            Err(stop) => return Ok(Err(stop)),
        };
        if self.limits.stats {
            session.tell(format!("engine: {:?}", solver.engine()).to_lowercase());
        }
        Ok(Ok(solver))
    }

    fn count(&self, memo: &Memo, parts: &Parts, session: &Session) -> Result<()> {
        let (method, mut tuning) = (self.method.method()?, Tuning::default());
        parts.check(method.is_some(), &self.report.destination)?;
        (tuning.recall, tuning.memory) = (memo.memo, memo.memory);
        let listing = Arc::new(self.file.read(session)?);
        let control = &session.control;
        let count = match method {
            Some(method) => {
                let mut count = 0;
                let end = classic(Plain::new(&listing)?, method, control, |_| {
                    count += 1;
                    ControlFlow::Continue(())
                });
                end.map(|()| Some(Count::from(count)))
            }
            None => self.solver(&listing, tuning, session)?.and_then(|solver| {
                match parts.is_asked_for() {
                    true => parts.count(&solver, subject(listing.cover()), session),
                    false => solver.count(control).map(Some),
                }
            }),
        };
        match count {
            Ok(Some(count)) if self.report.json => {
                session.say_count(format_args!(r#"{{"result":"counted","count":{count}}}"#))
            }
            Ok(Some(count)) => session.say_count(count),
            Ok(None) => {}
            Err(stop) => session.say_stopped(stop, self.report.style()),
        }
        Ok(())
    }

    /// Prints solutions, doing `after_each` of them.
    fn list(&self, after_each: ControlFlow<()>, session: &Session) -> Result<()> {
        let method = self.method.method()?;
        let listing = Arc::new(self.file.read(session)?);
        let mut found = false;
        let end = session.stream(|stream| {
            let visit = |solution: &[usize]| {
                found = true;
                stream.add(|out| self.write(solution, &listing, out))?;
                after_each
            };
            anyhow::Ok(match method {
                Some(method) => classic(Plain::new(&listing)?, method, &session.control, visit),
                None => self
                    .solver(&listing, Tuning::default(), session)?
                    .and_then(|solver| solver.for_each_solution(&session.control, visit)),
            })
        })?;
        match end {
            Ok(()) if !found => {
                session.say(if self.report.json { r#"{"result":"none"}"# } else { "none" });
                session.note(Status::No);
            }
            Ok(()) => {}
            Err(stop) => session.say_stopped(stop, self.report.style()),
        }
        Ok(())
    }

    fn write(&self, solution: &[usize], listing: &Listing, out: &mut Vec<u8>) -> Status {
        let options = solution.iter().map(|&number| listing.option(number));
        if self.report.json {
            let (options, numbers): (Vec<_>, Vec<_>) =
                (options.collect(), solution.iter().map(|n| n + 1).collect());
            let _ = write!(
                out,
                "{}",
                json!({ "result": "solved", "options": options, "numbers": numbers })
            );
        } else {
            for (place, option) in options.enumerate() {
                out.extend_from_slice(if place == 0 { b"" } else { b" | " });
                out.extend_from_slice(option.as_bytes());
            }
        }
        out.push(b'\n');
        Status::Done
    }
}

fn classic(
    mut plain: Plain,
    method: Method,
    control: &Control,
    mut visit: impl FnMut(&[usize]) -> ControlFlow<()>,
) -> Outcome<()> {
    let observer = |event, state: &Plain| match event {
        Event::Solution => visit(&state.taken()),
        _ => ControlFlow::Continue(()),
    };
    match method {
        Method::Recursive => recursive(&mut plain, control, observer),
        _ => iterative(plain, control, observer),
    }
}
