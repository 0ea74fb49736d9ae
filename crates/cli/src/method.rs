//! `--method`, `--order`, `--prune` and `--watch`: the classic methods on the command line.

use std::io::IsTerminal;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use backtrail_search::{
    Chance, Classic, Event, Guess, Method, Order, Outcome, Pace, Prune, Snapshot, Stop, Strategy,
    spawn_job,
};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use crate::args::{Limits, one_of};
use crate::session::Session;

/// The tries that a random method gets for a puzzle when no limit is set: a few seconds' worth.
const DEFAULT_TRIES: u64 = 20_000_000;

const FRAME: Duration = Duration::from_millis(33);

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Name {
    /// The fastest engine
    Auto,
    /// Try each legal choice, descend, undo
    Recursive,
    /// The same search as one loop
    Iterative,
    /// Fill every open place at random, test, repeat
    MonteCarlo,
    /// Improve a random filling by small changes
    LocalSearch,
}

impl Name {
    /// `None` for the fastest engine.
    fn exhaustive(self) -> Result<Option<Method>> {
        Ok(match self {
            Self::Auto => None,
            Self::Recursive => Some(Method::Recursive),
            Self::Iterative => Some(Method::Iterative),
            _ => bail!(
                "a random method cannot tell when it has seen every solution; use recursive or iterative"
            ),
        })
    }
}

/// The random methods are not offered, but are still known, so that the refusal can say why.
fn exhaustive_parser() -> impl TypedValueParser<Value = Name> {
    let offer = |name: &Name| Some(name.to_possible_value()?.hide(name.exhaustive().is_err()));
    PossibleValuesParser::new(Name::value_variants().iter().filter_map(offer))
        .try_map(|name| Name::from_str(&name, false))
}

// How a classic search of queens or a Sudoku orders and prunes.
#[derive(Args)]
pub struct StrategyFlags {
    /// Which row or cell a classic search fills next: the first, or the one with the fewest candidates [default: reading]
    #[arg(long, value_parser = one_of(Order::NAMED), help_heading = "Search")]
    order: Option<Order>,
    /// How far a classic search looks ahead: not at all, by forward checking, or through single candidates too [default: none]
    #[arg(long, value_parser = one_of(Prune::NAMED), help_heading = "Search")]
    prune: Option<Prune>,
}

impl StrategyFlags {
    pub fn strategy(&self) -> Strategy {
        Strategy { order: self.order.unwrap_or_default(), prune: self.prune.unwrap_or_default() }
    }

    /// Either flag asks for a classic method, as the fastest engine has its own ways.
    fn apply(&self, method: Option<Method>) -> Result<Option<Method>> {
        if self.order.is_none() && self.prune.is_none() {
            return Ok(method);
        }
        let method = method.unwrap_or(Method::Iterative);
        ensure!(method.is_exhaustive(), "--order and --prune need --method recursive or iterative");
        Ok(Some(method.by(self.strategy())))
    }
}

// The method of a command that needs every solution of queens or a Sudoku.
#[derive(Args)]
pub struct Exhaustive {
    #[command(flatten)]
    plain: PlainMethod,
    #[command(flatten)]
    strategy: StrategyFlags,
}

impl Exhaustive {
    /// `None` for the fastest engine.
    pub fn method(&self) -> Result<Option<Method>> {
        self.strategy.apply(self.plain.method()?)
    }
}

// The same without a strategy, for exact cover.
#[derive(Args)]
pub struct PlainMethod {
    /// How to search
    #[arg(long, default_value = "auto", value_parser = exhaustive_parser(), help_heading = "Search")]
    method: Name,
}

impl PlainMethod {
    /// `None` for the fastest engine.
    pub fn method(&self) -> Result<Option<Method>> {
        self.method.exhaustive()
    }
}

// The method of a command that needs one solution.
#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct AnyMethod {
    /// How to search
    #[arg(long, value_enum, default_value = "auto")]
    method: Name,
    #[command(flatten)]
    strategy: StrategyFlags,
    /// The seed of whatever is random; the same seed gives the same answer
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// Animate the search on the terminal
    #[arg(long)]
    pub watch: bool,
    /// Steps a second to watch [default: 8, doubling every two seconds]
    #[arg(long, value_name = "N", requires = "watch", value_parser = clap::value_parser!(u32).range(1..))]
    speed: Option<u32>,
}

impl AnyMethod {
    /// The method for every solution, where a flag asks for those.
    pub fn exhaustive(&self) -> Result<Option<Method>> {
        self.strategy.apply(self.method.exhaustive()?)
    }

    /// `None` for the fastest engine.
    pub fn method(&self, limits: &Limits) -> Result<Option<Method>> {
        let tries = if limits.is_limited() { u64::MAX } else { DEFAULT_TRIES };
        let chance = Chance { seed: self.seed.unwrap_or(0), tries };
        self.strategy.apply(match self.method {
            Name::Auto if !self.watch => None,
            Name::Auto | Name::Iterative => Some(Method::Iterative),
            Name::Recursive => Some(Method::Recursive),
            Name::MonteCarlo => Some(Method::MonteCarlo(chance)),
            Name::LocalSearch => Some(Method::LocalSearch(chance)),
        })
    }

    /// One solution by `method`, with what a person should hear and see on the way.
    pub fn solve<C: Classic + Clone + Send + 'static>(
        &self,
        method: Method,
        puzzle: &C,
        session: &Session,
        draw: impl Fn(&C::Board) -> Vec<String>,
    ) -> Outcome<Option<C::Board>> {
        if matches!(method, Method::MonteCarlo(_)) {
            let (places, values) = puzzle.guessing().places_and_values();
            session.tell(format_args!(
                "monte-carlo: {values}^{places} = {} fillings",
                power(values, places)
            ));
        }
        let before = session.control.stats().tried;
        let solution = if self.watch && std::io::stderr().is_terminal() {
            self.animate(method, puzzle.clone(), session, draw)
        } else {
            method.first(puzzle, 1, &session.control).map(|mut found| found.pop())
        };
        if !method.is_exhaustive() && solution.as_ref().err() != Some(&Stop::Cancelled) {
            let end = if solution.is_ok() { "solved in" } else { "no solution met in" };
            session.tell(format_args!("{end} {} tries", session.control.stats().tried - before));
        }
        solution
    }

    fn animate<C: Classic + Send + 'static>(
        &self,
        method: Method,
        puzzle: C,
        session: &Session,
        draw: impl Fn(&C::Board) -> Vec<String>,
    ) -> Outcome<Option<C::Board>> {
        let speed = |seconds: u64| {
            self.speed.map_or(8.0 * 2f64.powi(seconds.min(60) as i32 / 2), f64::from)
        };
        let start = Instant::now();
        let mut current = speed(0);
        let board = puzzle.backtracking().as_ref().clone();
        let job = spawn_job(
            board,
            Pace::PerSecond(current),
            &session.control,
            move |control, watcher| method.run(&puzzle, control, watcher),
        );
        loop {
            let snapshot = job.snapshot();
            if snapshot.end.is_some() {
                session.progress.show_picture("");
                return job.finish();
            }
            session
                .progress
                .show_picture(&(draw(&snapshot.board).join("\n") + &caption(method, &snapshot)));
            if speed(start.elapsed().as_secs()) != current {
                current = speed(start.elapsed().as_secs());
                job.set_pace(Pace::PerSecond(current));
            }
            std::thread::sleep(FRAME);
        }
    }
}

fn caption<B>(method: Method, Snapshot { stats, event, .. }: &Snapshot<B>) -> String {
    let step = match event {
        _ if !method.is_exhaustive() => return format!("\n{} tries", stats.tried),
        Some(Event::Reject(())) => "reject",
        Some(Event::Undo(())) => "undo",
        _ => "place",
    };
    format!(
        "\n{step:6}  {} tried, {} nodes, {} backtracks",
        stats.tried, stats.nodes, stats.backtracks
    )
}

/// A power in full, or roughly if it is very large.
fn power(base: usize, exponent: usize) -> String {
    match (base as u64).checked_pow(exponent as u32) {
        Some(exact) => exact.to_string(),
        None => {
            let logarithm = exponent as f64 * (base as f64).log10();
            format!("about {:.1}e{}", 10f64.powf(logarithm.fract()), logarithm.trunc())
        }
    }
}
