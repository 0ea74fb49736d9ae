//! `backtrail tree …`

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::Result;
use backtrail_cover::Plain;
use backtrail_diagram::Format;
use backtrail_queens::Queens;
use backtrail_search::{
    Figure, Lookahead, NodeKind, Places, Problem, SearchTree, TreeOptions, estimate_until_stopped,
};
use backtrail_sudoku::Sudoku;
use clap::{Args, Subcommand, ValueEnum, value_parser};
use serde_json::json;

use crate::args::{Destination, Limits};
use crate::method::StrategyFlags;
use crate::picture::{self, Picture};
use crate::session::{Session, Status};
use crate::sudoku::Files;

/// A node takes about 300 bytes while it is drawn.
pub const MOST_NODES: u64 = 20_000_000;

/// So many nodes are drawn in a moment, even once the time is up.
pub const QUICKLY_DRAWN: usize = 20_000;

pub const DRAWINGS: [(Picture, Target); 5] = [
    (Picture::Svg, Target::Svg),
    (Picture::Graphml, Target::Graphml),
    (Picture::Dot, Target::Dot),
    (Picture::Json, Target::Json),
    (Picture::Text, Target::Text),
];
const ESTIMATES: [(Picture, Target); 2] =
    [(Picture::Text, Target::Text), (Picture::Json, Target::Json)];

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Draw the search for N queens, row by row
    #[command(after_help = "Example:\n  backtrail tree queens 6 -o queens.svg")]
    Queens {
        /// The number of queens
        #[arg(value_name = "N", value_parser = crate::queens::parse_classic, allow_negative_numbers = true)]
        n: u16,
        #[command(flatten)]
        strategy: StrategyFlags,
        #[command(flatten)]
        drawing: Drawing,
    },
    /// Draw the search of one Sudoku, cell by cell
    #[command(after_help = "Example:\n  backtrail tree sudoku puzzle.sdk --first --to graphml")]
    Sudoku {
        #[command(flatten)]
        files: Files,
        #[command(flatten)]
        strategy: StrategyFlags,
        #[command(flatten)]
        drawing: Drawing,
    },
    /// Draw the search of an exact cover problem, option by option
    #[command(
        after_help = "Example:\n  backtrail tree cover examples/cover/langford.dlx -o langford.svg"
    )]
    Cover {
        #[command(flatten)]
        file: crate::cover::File,
        #[command(flatten)]
        drawing: Drawing,
    },
    /// Run an outline, and draw the tree of its calls
    #[command(
        after_help = "Example:\n  backtrail tree design examples/design/subset-sum.outline -o calls.svg"
    )]
    Design(crate::design::Calls),
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Target {
    Svg,
    Graphml,
    Dot,
    Json,
    Text,
}

#[derive(Args)]
#[command(next_help_heading = "Tree")]
pub struct Drawing {
    /// The format [default: by the name after -o, else text on a terminal, else svg]
    #[arg(long, value_name = "FORMAT", value_enum)]
    to: Option<Target>,
    /// Search no more than K choices deep
    #[arg(long, value_name = "K")]
    depth: Option<usize>,
    /// Search no more than this many nodes
    #[arg(long, value_name = "N", default_value_t = TreeOptions::default().max_nodes)]
    #[arg(value_parser = value_parser!(u64).range(1..=MOST_NODES))]
    max_nodes: u64,
    /// End at the first solution
    #[arg(long)]
    first: bool,
    /// Draw failed subtrees in full, not as one node with its size
    #[arg(long)]
    expand: bool,
    /// Predict the size of the whole tree from random probes, instead of drawing it
    #[arg(long, conflicts_with_all = ["depth", "max_nodes", "first"])]
    estimate: bool,
    /// The number of probes
    #[arg(long, value_name = "N", default_value_t = 100_000, requires = "estimate")]
    #[arg(value_parser = value_parser!(u64).range(2..))]
    probes: u64,
    /// The seed of the probes
    #[arg(long, value_name = "S", default_value_t = 0, requires = "estimate")]
    seed: u64,
    /// The same as --to json
    #[arg(long, conflicts_with = "to")]
    json: bool,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    destination: Destination,
}

impl Command {
    pub fn run(self) -> Status {
        match self {
            Self::Queens { n, strategy, drawing } => {
                Session::run(&drawing.limits, &drawing.destination, &[], |session| {
                    drawing.run_by(Queens::new(n), &strategy, &format!("{n} queens"), session)
                })
            }
            Self::Design(calls) => calls.run(),
            Self::Cover { file, drawing } => {
                Session::run(&drawing.limits, &drawing.destination, &file.inputs(), |session| {
                    drawing.run(Plain::new(&file.read(session)?)?, "Exact cover", session)
                })
            }
            Self::Sudoku { files, strategy, drawing } => {
                Session::run(&drawing.limits, &drawing.destination, &files.inputs(), |session| {
                    let puzzle = files.first(session)?;
                    let kind = if puzzle.is_variant() { "variant Sudoku" } else { "Sudoku" };
                    drawing.run_by(
                        Sudoku::new(&puzzle),
                        &strategy,
                        &format!("{} {kind}", puzzle.shape()),
                        session,
                    )
                })
            }
        }
    }
}

impl Drawing {
    fn target(&self, session: &Session) -> Target {
        match self.to {
            Some(target) => target,
            None if self.json => Target::Json,
            None if self.destination.is_terminal() => Target::Text,
            None if self.estimate => picture::by_name(&ESTIMATES, &self.destination, session),
            None => picture::by_name(&DRAWINGS, &self.destination, session),
        }
    }

    fn run_by(
        &self,
        puzzle: impl Places<Choice: Display>,
        flags: &StrategyFlags,
        name: &str,
        session: &Session,
    ) -> Result<()> {
        match flags.strategy() {
            strategy if strategy.is_plain() => self.run(puzzle, name, session),
            strategy => self.run(Lookahead::new(puzzle, strategy), name, session),
        }
    }

    fn run(
        &self,
        problem: impl Problem<Choice: Display>,
        name: &str,
        session: &Session,
    ) -> Result<()> {
        let target = self.target(session);
        if self.estimate {
            self.predict(problem, target, session);
            return Ok(());
        }
        let mut options = TreeOptions::default();
        (options.depth, options.max_nodes) = (self.depth.unwrap_or(usize::MAX), self.max_nodes);
        (options.first, options.expand) = (self.first, self.expand);
        let tree = SearchTree::record(problem, options, &session.control);
        if tree.outcome().is_err_and(|stop| !session.note_stop(stop)) {
            return Ok(());
        }
        let root = &tree.nodes()[0];
        if root.kind == NodeKind::Cut && root.size >= self.max_nodes {
            session.tell(format_args!(
                "note: the search was cut at {} nodes; see --max-nodes",
                root.size
            ));
        }
        let solutions = tree.nodes().iter().filter(|node| node.kind == NodeKind::Solution).count();
        let plural =
            |count: u64, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        let title = format!(
            "{name}: {}, {}",
            plural(root.size, "node"),
            plural(solutions as u64, "solution")
        );
        if self.limits.time_limit.is_some() && tree.nodes().len() > QUICKLY_DRAWN {
            return Ok(write_in_time(tree, title, target, session)?);
        }
        session.document(|out| write(&tree, &title, target, out));
        Ok(())
    }

    fn predict(&self, problem: impl Problem, target: Target, session: &Session) {
        let (found, end) =
            estimate_until_stopped(problem, self.probes, self.seed, &session.control);
        if end.is_err_and(|stop| !session.note_stop(stop)) {
            return;
        }
        // A standard error takes two probes.
        let figures = [("nodes", found.nodes), ("solutions", found.solutions)];
        let figures = figures.into_iter().filter(|_| found.probes >= 2);
        if target == Target::Json {
            let mut object = json!({ "probes": found.probes });
            for (name, figure) in figures {
                object[name] = json!({ "estimate": figure.value, "standard_error": figure.error });
            }
            if end.is_err() {
                object["result"] = "stopped".into();
            }
            return session.say(object);
        }
        let text = |Figure { value, error, .. }| match value {
            0.0 => "no probe met one".into(),
            ..1e7 => format!("{value:.0} ± {error:.0}"),
            ..f64::INFINITY => format!("{value:.2e} ± {error:.1e}"),
            _ => "more than 1e308".into(),
        };
        for (name, figure) in figures {
            session.say(format_args!("{name}: {}", text(figure)));
        }
        if end.is_err() {
            session.say(format_args!("probes: {} of {}\nstopped", found.probes, self.probes));
        }
    }
}

/// Drawing a node takes far longer than finding it. If the time runs out, the first must do.
fn write_in_time(
    tree: SearchTree,
    title: String,
    target: Target,
    session: &Session,
) -> io::Result<()> {
    let start = tree.first_nodes(QUICKLY_DRAWN);
    let heading = title.clone();
    let whole = session.within_limit(move || {
        let mut bytes = Vec::new();
        write(&tree, &heading, target, &mut bytes).map(|()| bytes)
    });
    match whole {
        Ok(bytes) => _ = session.write(&bytes?),
        Err(stop) => {
            session.note_stop(stop);
            session.tell(format_args!("note: only the first {QUICKLY_DRAWN} nodes are drawn"));
            session.document(|out| write(&start, &title, target, out));
        }
    }
    Ok(())
}

fn write(tree: &SearchTree, title: &str, target: Target, out: &mut impl Write) -> io::Result<()> {
    match target {
        Target::Svg => tree.write(title, Format::Svg, out),
        Target::Graphml => tree.write(title, Format::Graphml, out),
        Target::Dot => tree.write(title, Format::Dot, out),
        Target::Json => write_json(tree, title, out),
        Target::Text => write_text(tree, title, out),
    }
}

fn write_json(tree: &SearchTree, title: &str, out: &mut impl Write) -> io::Result<()> {
    write!(out, r#"{{"title":{},"nodes":["#, json!(title))?;
    for (id, node) in tree.nodes().iter().enumerate() {
        let comma = if id == 0 { "" } else { "," };
        let parent = json!(node.parent);
        let label = json!(node.label);
        let kind = node.kind;
        let size = node.size;
        write!(
            out,
            r#"{comma}{{"id":{id},"parent":{parent},"label":{label},"kind":"{kind}","size":{size}}}"#
        )?;
    }
    writeln!(out, "]}}")
}

fn write_text(tree: &SearchTree, title: &str, out: &mut impl Write) -> io::Result<()> {
    let mut depths = Vec::with_capacity(tree.nodes().len());
    writeln!(out, "{title}")?;
    for node in tree.nodes() {
        let depth = node.parent.map_or(0, |parent| depths[parent] + 1);
        depths.push(depth);
        write!(out, "{}{}", "│ ".repeat(depth), node.label)?;
        match node.kind {
            NodeKind::Choice => writeln!(out),
            NodeKind::Failed => writeln!(out, "  failed, {} nodes", node.size),
            kind => writeln!(out, "  {kind}"),
        }?;
    }
    Ok(())
}
