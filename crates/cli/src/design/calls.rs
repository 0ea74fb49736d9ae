//! `backtrail tree design`

use std::io::{self, Write};

use backtrail_design::{Call, Pause, Setup, Until};
use backtrail_diagram::{Format, Look, Shape, Tree};
use clap::{Args, value_parser};
use serde_json::json;

use super::run::{Runner, Script};
use crate::args::{Destination, Limits};
use crate::picture;
use crate::session::Status;
use crate::tree::{DRAWINGS, MOST_NODES, QUICKLY_DRAWN, Target};

/// The steps between two looks at whether the tree is full.
const BATCH: u64 = 4096;

/// Deeper calls get their depth as a number, or runaway recursion would fill a disk with bars.
const DEEPEST_INDENT: usize = 200;

/// Each kind of node: its name in JSON and text, its meaning and its look.
static KINDS: [(&str, &str, Look); 3] = [
    (
        "call",
        "call",
        Look { shape: Shape::Rounded, fill: "#e8f0fe", stroke: "#3b6fd4", dashed: false },
    ),
    (
        "printed",
        "call that printed",
        Look { shape: Shape::Hexagon, fill: "#bfeccb", stroke: "#1a7a3c", dashed: false },
    ),
    (
        "cut",
        "cut short",
        Look { shape: Shape::Ellipse, fill: "#fff4d6", stroke: "#9a6b00", dashed: true },
    ),
];

#[derive(Args)]
pub struct Calls {
    #[command(flatten)]
    script: Script,
    /// The format [default: by the name after -o, else text on a terminal, else svg]
    #[arg(long, value_name = "FORMAT", value_enum, help_heading = "Tree")]
    to: Option<Target>,
    /// Draw only the calls of this procedure; repeat it for several
    #[arg(long, value_name = "NAME", help_heading = "Tree")]
    only: Vec<String>,
    /// Draw no more than K calls deep
    #[arg(long, value_name = "K", help_heading = "Tree")]
    depth: Option<usize>,
    /// End the run at this many nodes
    #[arg(long, value_name = "N", default_value_t = 1_000_000, help_heading = "Tree")]
    #[arg(value_parser = value_parser!(u64).range(1..=MOST_NODES))]
    max_nodes: u64,
    /// End at the first line that is printed
    #[arg(long, help_heading = "Tree")]
    first: bool,
    /// The same as --to json
    #[arg(long, conflicts_with = "to", help_heading = "Tree")]
    json: bool,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    destination: Destination,
}

impl Calls {
    pub fn run(self) -> Status {
        self.script.source.run_within(&self.limits, &self.destination, |file, session| {
            let target = match self.to {
                Some(target) => target,
                None if self.json => Target::Json,
                None if self.destination.is_terminal() => Target::Text,
                None => picture::by_name(&DRAWINGS, &self.destination, session),
            };
            let setup = Setup {
                most_calls: self.max_nodes as usize,
                call_depth: self.depth.unwrap_or(usize::MAX),
                only: self.only.iter().map(|name| name.replace(' ', "_")).collect(),
                ..Setup::default()
            };
            let outline = file.outline()?;
            let mut runner = Runner::new(&self.script, file, &outline, setup, session)?;
            while !runner.machine.has_too_many_calls() {
                let step = runner.machine.steps() + BATCH;
                let until = Until { step, print: self.first, ..Until::default() };
                match runner.machine.run(&until, &session.control) {
                    Ok(Pause::Print) => break,
                    Ok(pause) if runner.attend(&pause)?.is_continue() => {}
                    Err(stop) if !session.note_stop(stop) => return Ok(()),
                    _ => break,
                }
            }
            let calls = runner.machine.calls();
            if runner.machine.has_too_many_calls() {
                let count = calls.len();
                session
                    .tell(format_args!("note: the run was cut at {count} nodes; see --max-nodes"));
            }
            let name = file.0.name();
            if self.limits.time_limit.is_none() || calls.len() <= QUICKLY_DRAWN {
                session.document(|out| write(calls, &name, target, out));
                return Ok(());
            }
            // Drawing a node takes far longer than making its call.
            let whole = (calls.to_vec(), name.clone());
            let drawn = session.within_limit(move || {
                let mut bytes = Vec::new();
                write(&whole.0, &whole.1, target, &mut bytes).map(|()| bytes)
            });
            match drawn {
                Ok(bytes) => _ = session.write(&bytes?),
                Err(stop) => {
                    session.note_stop(stop);
                    session
                        .tell(format_args!("note: only the first {QUICKLY_DRAWN} nodes are drawn"));
                    session.document(|out| write(&first_calls(calls), &name, target, out));
                }
            }
            Ok(())
        })
    }
}

fn first_calls(calls: &[Call]) -> Vec<Call> {
    let mut first = calls[..QUICKLY_DRAWN].to_vec();
    for open in std::iter::successors(calls[QUICKLY_DRAWN].parent, |&call| calls[call].parent) {
        first[open].is_cut = true;
    }
    first
}

fn kind(call: &Call) -> &'static (&'static str, &'static str, Look) {
    // With --first, the call that printed has not returned.
    let is_cut = call.is_cut || !call.has_returned && !call.has_printed;
    &KINDS[if is_cut { 2 } else { usize::from(call.has_printed) }]
}

fn label(call: &Call, gap: &str) -> String {
    let result = call.result.as_ref().map(|result| format!("{gap}→ {result}"));
    format!("{}{}", call.label, result.unwrap_or_default())
}

fn write(calls: &[Call], name: &str, target: Target, out: &mut impl Write) -> io::Result<()> {
    let count = calls.len() - 1;
    let title = format!("{name}: {count} call{}", if count == 1 { "" } else { "s" });
    match target {
        Target::Svg => diagram(calls, title).write(Format::Svg, out),
        Target::Graphml => diagram(calls, title).write(Format::Graphml, out),
        Target::Dot => diagram(calls, title).write(Format::Dot, out),
        Target::Json => write_json(calls, &title, out),
        Target::Text => write_text(calls, &title, out),
    }
}

fn diagram(calls: &[Call], title: String) -> Tree {
    let mut tree = Tree::new(label(&calls[0], "\n"), &kind(&calls[0]).2);
    for call in &calls[1..] {
        tree.add(call.parent.unwrap_or(0), label(call, "\n"), &kind(call).2);
    }
    let used = KINDS.iter().filter(|(name, ..)| calls.iter().any(|call| kind(call).0 == *name));
    tree.legend = used.map(|(_, meaning, look)| (look, *meaning)).collect();
    tree.title = title;
    tree
}

fn write_json(calls: &[Call], title: &str, out: &mut impl Write) -> io::Result<()> {
    let mut sizes = vec![1; calls.len()];
    for (id, call) in calls.iter().enumerate().skip(1).rev() {
        sizes[call.parent.unwrap_or(0)] += sizes[id];
    }
    write!(out, r#"{{"title":{},"nodes":["#, json!(title))?;
    for (id, call) in calls.iter().enumerate() {
        let node = json!({ "id": id, "parent": call.parent, "label": call.label, "kind": kind(call).0, "size": sizes[id], "result": call.result });
        write!(out, "{}{node}", if id == 0 { "" } else { "," })?;
    }
    writeln!(out, "]}}")
}

fn write_text(calls: &[Call], title: &str, out: &mut impl Write) -> io::Result<()> {
    let mut depths = Vec::with_capacity(calls.len());
    writeln!(out, "{title}")?;
    for call in calls {
        let depth = call.parent.map_or(0, |parent| depths[parent] + 1);
        depths.push(depth);
        let indent = match depth > DEEPEST_INDENT {
            true => format!("{}{depth} ", "│ ".repeat(DEEPEST_INDENT)),
            false => "│ ".repeat(depth),
        };
        write!(out, "{indent}{}", label(call, " ").replace(char::is_control, " "))?;
        match kind(call).0 {
            "call" => writeln!(out),
            name => writeln!(out, "  {name}"),
        }?;
    }
    Ok(())
}
