//! The options that several commands share.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::time::Duration;

use backtrail_lanes::Vectors;
use backtrail_search::Control;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};
use console::Term;

// How much of the machine a search may use.
#[derive(Args, Default)]
#[command(next_help_heading = "Search")]
pub struct Limits {
    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Stop the whole run after this long, such as 500ms, 10s or 2h
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    pub time_limit: Option<Duration>,
    /// Stop the whole run after about this many nodes
    #[arg(long, value_name = "N")]
    node_limit: Option<u64>,
    /// Vector instructions to use; all give the same answers
    #[arg(long, value_name = "SET", default_value = "auto", value_parser = vectors_parser())]
    simd: Vectors,
    /// Report nodes, choices tried, backtracks, depth and time on standard error, and what they count
    #[arg(long)]
    pub stats: bool,
}

impl Limits {
    pub fn is_limited(&self) -> bool {
        self.time_limit.is_some() || self.node_limit.is_some()
    }

    pub fn control(&self) -> Control {
        let mut control = Control::new().with_vectors(self.simd);
        if let Some(threads) = self.threads {
            control = control.with_threads(threads.into());
        }
        if let Some(limit) = self.time_limit {
            control = control.with_time_limit(limit);
        }
        if let Some(limit) = self.node_limit {
            control = control.with_node_limit(limit);
        }
        control
    }
}

// Where results go.
#[derive(Args, Default)]
#[command(next_help_heading = "Output")]
pub struct Destination {
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Destination {
    pub fn file(&self) -> Option<&PathBuf> {
        self.output.as_ref().filter(|path| path.as_os_str() != "-")
    }

    /// What follows the last dot of the file's name, in lower case.
    pub fn ending(&self) -> Option<String> {
        Some(self.file()?.extension()?.to_str()?.to_lowercase())
    }

    pub fn is_terminal(&self) -> bool {
        self.file().is_none() && std::io::stdout().is_terminal()
    }
}

// Where results go, and whether as JSON.
#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct Report {
    #[command(flatten)]
    pub destination: Destination,
    /// Write JSON Lines
    #[arg(long)]
    pub json: bool,
}

// A report that can show boards.
#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct BoardReport {
    #[command(flatten)]
    pub report: Report,
    /// Draw boards even when not on a terminal
    #[arg(long, conflicts_with = "json")]
    board: bool,
}

/// The form that results take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Plain,
    Json,
    Drawn { colour: bool },
}

impl Report {
    pub fn style(&self) -> Style {
        if self.json { Style::Json } else { Style::Plain }
    }
}

impl BoardReport {
    pub fn style(&self) -> Style {
        let terminal = self.report.destination.is_terminal();
        if self.report.json || !(self.board || terminal) {
            return self.report.style();
        }
        Style::Drawn { colour: terminal && colour_is_welcome(&Term::stdout()) }
    }
}

pub fn colour_is_welcome(terminal: &Term) -> bool {
    std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
        && crate::system::obeys_escape_codes(terminal)
}

/// A parser of one of the names in a table, with the value beside it.
pub fn one_of<T: Clone + Send + Sync + 'static>(
    table: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let table: Vec<_> = table.into_iter().collect();
    PossibleValuesParser::new(table.iter().map(|(name, _)| *name)).try_map(move |chosen| {
        let row = table.iter().find(|(name, _)| name.eq_ignore_ascii_case(&chosen));
        row.map(|(_, value)| value.clone()).ok_or("unknown name")
    })
}

fn vectors_parser() -> impl TypedValueParser<Value = Vectors> {
    let names = [
        ("auto", Vectors::default()),
        ("avx512", Vectors::Avx512),
        ("avx2", Vectors::Avx2),
        ("portable", Vectors::Portable),
    ];
    one_of(names).try_map(|set| match set.is_available() {
        true => Ok(set),
        false => Err(format!("this CPU does not have {set}; its best is {}", Vectors::default())),
    })
}

/// A duration with a unit, or a number of seconds.
fn parse_time(text: &str) -> Result<Duration, String> {
    match text.parse::<f64>() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    }
    .ok_or_else(|| "give a time such as 500ms, 10s or 2h".into())
}
