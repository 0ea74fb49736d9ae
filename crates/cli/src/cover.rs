//! `backtrail cover …`

use std::ffi::OsString;
use std::io::Write;
use std::ops::ControlFlow;
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use backtrail_cover::{Engine, Listing, Plain, Plan, Scheme, Solver, Tuning, read, subject};
use backtrail_search::stored::Shard;
use backtrail_search::walk::Recall;
use backtrail_search::{Control, Count, Event, Method, Outcome, iterative, recursive};
use clap::{Args, Subcommand, value_parser};
use serde_json::json;

use crate::args::{Limits, Report, one_of};
use crate::input::Input;
use crate::method::PlainMethod;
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
        /// The tree of a shard or checkpoint, to match earlier shards [default: the checkpoint's, or the one that suits]
        #[arg(long, value_name = "NAME", help_heading = "Long counts", value_parser = one_of(Scheme::NAMED))]
        scheme: Option<Scheme>,
    },
    /// Print any one solution, by whatever is quickest
    #[command(
        after_help = "Example:\n  backtrail cover solve examples/cover/pentominoes.dlx --seed 7"
    )]
    Solve(Solve),
    /// Print the first solution, as its options joined by ` | `
    #[command(after_help = "Example:\n  backtrail cover first examples/cover/diagonal-sudoku.dlx")]
    First(Search),
    /// Print every solution, one to a line
    #[command(after_help = "Example:\n  backtrail cover list examples/cover/langford.dlx")]
    List {
        /// Stop after K solutions
        #[arg(long, value_name = "K", value_parser = value_parser!(u64).range(1..))]
        limit: Option<u64>,
        #[command(flatten)]
        search: Search,
    },
}

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    file: File,
    /// Another seed may give another solution
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    report: Report,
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
    method: PlainMethod,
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
        let (file, limits, report) = match &self {
            Self::Count { search, .. } | Self::First(search) | Self::List { search, .. } => {
                (&search.file, &search.limits, &search.report)
            }
            Self::Solve(solve) => (&solve.file, &solve.limits, &solve.report),
        };
        Session::run(limits, &report.destination, &file.inputs(), |session| match &self {
            Self::Count { search, memo, parts, scheme } => {
                search.count(memo, parts, *scheme, session)
            }
            Self::Solve(solve) => solve.run(session),
            Self::First(search) => search.list(1, session),
            Self::List { search, limit } => search.list(limit.unwrap_or(u64::MAX), session),
        })
    }
}

impl Solve {
    fn run(&self, session: &Session) -> Result<()> {
        let listing = Arc::new(self.file.read(session)?);
        let shared = listing.clone();
        let solver = session.within_limit(move || Solver::new(shared.cover()));
        let end = solver.and_then(|solver| solver.solve(self.seed, &session.control));
        if let Ok(Some(solution)) = &end {
            let mut line = Vec::new();
            write(solution, &listing, &self.report, &mut line);
            session.document(|out| out.write_all(&line));
        }
        conclude(end.map(|solution| solution.is_some()), &self.report, session);
        Ok(())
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

    fn count(
        &self,
        memo: &Memo,
        parts: &Parts,
        scheme: Option<Scheme>,
        session: &Session,
    ) -> Result<()> {
        let method = self.method.method()?;
        let mut tuning = Tuning::default();
        parts.check(method.is_some(), &self.report.destination)?;
        ensure!(scheme.is_none() || parts.is_asked_for(), "--scheme needs --shard or --checkpoint");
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
                if !parts.is_asked_for() {
                    return solver.count(control).map(Some);
                }
                let shard = parts.shard.unwrap_or(Shard::WHOLE);
                let plan = Plan::new(&solver, shard, scheme, parts.checkpoint.as_deref(), control)?;
                parts.count(&plan, plan.subject(subject(listing.cover())), session)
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

    /// Prints the first solutions, up to `limit`.
    fn list(&self, limit: u64, session: &Session) -> Result<()> {
        let method = self.method.method()?;
        let listing = Arc::new(self.file.read(session)?);
        let mut found = 0;
        let end = session.stream(|stream| {
            let visit = |solution: &[usize]| {
                found += 1;
                stream.add(|out| write(solution, &listing, &self.report, out))?;
                if found < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            };
            anyhow::Ok(match method {
                Some(method) => classic(Plain::new(&listing)?, method, &session.control, visit),
                None => self
                    .solver(&listing, Tuning::default(), session)?
                    .and_then(|solver| solver.for_each_solution(&session.control, visit)),
            })
        })?;
        conclude(end.map(|()| found > 0), &self.report, session);
        Ok(())
    }
}

/// Says so if a search was stopped, or has found nothing.
fn conclude(has_found: Outcome<bool>, report: &Report, session: &Session) {
    match has_found {
        Ok(true) => {}
        Ok(false) => {
            session.say(if report.json { r#"{"result":"none"}"# } else { "none" });
            session.note(Status::No);
        }
        Err(stop) => session.say_stopped(stop, report.style()),
    }
}

fn write(solution: &[usize], listing: &Listing, report: &Report, out: &mut Vec<u8>) -> Status {
    let options = solution.iter().map(|&number| listing.option(number));
    if report.json {
        let options: Vec<_> = options.collect();
        let numbers: Vec<_> = solution.iter().map(|n| n + 1).collect();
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
