//! Running a design for the Design view.
//!
//! Each request says where the run is and how to go on, and is answered within a slice of time, so
//! an endless loop is only a page that keeps asking. A run is the same every time, which makes the
//! machines that are kept between requests a mere cache.

mod calls;
mod replay;
mod state;

use std::collections::{HashSet, VecDeque};
use std::ops::RangeInclusive;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use backtrail_design::{Kind, Outline, Until};
use backtrail_search::{Control, Stop};
use serde::{Deserialize, Serialize};
use serde_json::json;

use self::replay::{Moment, Replay, Script};
use self::state::Stack;
use super::{has_own_root, remark, step_on};
use crate::{Core, Failure, Reply, Result};

/// Short enough that Pause seems to act at once.
const SLICE: Duration = Duration::from_millis(40);

/// Each may hold hundreds of megabytes.
const MOST_KEPT: usize = 4;

/// The latest runs, by the names that their pages gave them.
#[derive(Default)]
pub struct Runs(Mutex<VecDeque<(String, Replay)>>);

impl Runs {
    fn take(&self, name: &str) -> Option<Replay> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let place = kept.iter().position(|(known, _)| known == name)?;
        kept.remove(place).map(|(_, replay)| replay)
    }

    fn keep(&self, name: String, replay: Replay) {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.push_front((name, replay));
        kept.truncate(MOST_KEPT);
    }
}

#[derive(Deserialize)]
pub struct Order {
    name: String,
    #[serde(flatten)]
    script: Script,
    #[serde(default)]
    at: Moment,
    go: Go,
    #[serde(default)]
    breakpoints: Vec<usize>,
    /// Asks for the tree of calls, with these folded or unfolded against the rule.
    calls: Option<HashSet<usize>>,
}

#[derive(Deserialize, Serialize)]
#[serde(tag = "do", rename_all = "lowercase")]
enum Go {
    Stay,
    Back,
    Into,
    Over,
    Out,
    Answer {
        answer: String,
    },
    /// Without a number of steps, for as long as the slice lasts.
    Run {
        steps: Option<u64>,
    },
    /// What is left of an `Over` or an `Out` that took more than a slice.
    Finish(Exit),
}

/// The first step that is no more than `depth` calls deep, unless it is that deep and on `lines`.
#[derive(Clone, Deserialize, Serialize)]
struct Exit {
    depth: usize,
    lines: Option<RangeInclusive<usize>>,
}

/// Moves a run, and shows it. A reply with `seeking` asks for the same request again, and one with
/// `rest` for that to be sent as the next move.
pub fn run(core: &Core, order: Order) -> Result<Reply> {
    let kept = core.design_runs.take(&order.name).filter(|replay| replay.script == order.script);
    let mut replay = match kept.map_or_else(|| Replay::new(order.script.clone()), Ok) {
        Ok(replay) => replay,
        Err(error) => return Ok(json!({ "refusal": remark(error.at, &error.cause) }).into()),
    };
    let reply = obey(core, &order, &mut replay);
    core.design_runs.keep(order.name, replay);
    reply
}

/// Frees a run's memory.
pub fn stop(core: &Core, name: String) -> Result<Reply> {
    core.design_runs.take(&name);
    Ok(Reply::done())
}

fn obey(core: &Core, order: &Order, replay: &mut Replay) -> Result<Reply> {
    let patience = core.host.brief();
    let slice = patience.clone().with_time_limit(SLICE);
    // To mark what a step has changed, going back goes one further and then forward.
    let from = match order.go {
        Go::Back => order.at.back().back(),
        _ => order.at.clone(),
    };
    match replay.seek(&from, &slice) {
        Err(Stop::TimeLimit) => return Ok(json!({ "seeking": replay.machine().steps() }).into()),
        sought => sought?,
    }
    let before = Stack::of(replay.machine());
    let breakpoints = step_lines(&replay.outline, &order.breakpoints);
    let mut rest = None;
    match &order.go {
        Go::Stay => {}
        Go::Back => replay.seek(&order.at.back().or_first(), &patience)?,
        Go::Into => replay.advance(&Until { step: 0, ..Until::default() }, &patience)?,
        Go::Answer { answer } => replay.answer(answer).map_err(Failure::bad)?,
        Go::Run { steps } => {
            let step = replay.machine().steps().saturating_add(steps.unwrap_or(u64::MAX));
            // The end of the slice is as good a place to pause as any.
            let _ =
                replay.advance(&Until { step, lines: &breakpoints, ..Until::default() }, &slice);
        }
        Go::Over => rest = leave(replay, exit_of_step(replay), &breakpoints, &slice),
        Go::Out => {
            let exit = Exit { depth: replay.machine().depth() - 1, lines: None };
            rest = leave(replay, exit, &breakpoints, &slice);
        }
        Go::Finish(exit) => rest = leave(replay, exit.clone(), &breakpoints, &slice),
    }
    replay.settle(&patience)?;
    let mut reply = state::describe(replay, &before, &breakpoints);
    if let Some(exit) = rest.filter(|exit| !exit.is_reached(replay, &breakpoints)) {
        reply["rest"] = json!(Go::Finish(exit));
    }
    if let Some(toggled) = &order.calls {
        reply["calls"] = calls::describe(replay.machine(), toggled);
    }
    Ok(reply.into())
}

/// The lines of the steps that hold these lines.
fn step_lines(outline: &Outline, lines: &[usize]) -> Vec<usize> {
    let steps = lines.iter().filter_map(|&line| step_on(outline, line));
    steps.map(|step| outline.steps()[step].at.line).collect()
}

/// Stepping over does a step's calls, and the whole refinement of a plain step. It enters a choice
/// or a loop, as in any debugger, and the root, which would be the whole run.
fn exit_of_step(replay: &Replay) -> Exit {
    let outline = &replay.outline;
    let index = step_on(outline, replay.machine().line());
    let step = index.filter(|&index| index > 0 || !has_own_root(outline));
    let plain = step.map(|index| &outline.steps()[index]).filter(|step| step.kind == Kind::Block);
    let lines = plain.map(|step| step.at.line + 1..=step.last_line);
    Exit { depth: replay.machine().depth(), lines }
}

/// Runs to an exit, and gives it back if the slice ends first.
fn leave(replay: &mut Replay, exit: Exit, breakpoints: &[usize], slice: &Control) -> Option<Exit> {
    let until = Until { depth: exit.depth, lines: breakpoints, ..Until::default() };
    while replay.advance(&until, slice).is_ok() {
        if exit.is_reached(replay, breakpoints) {
            return None;
        }
    }
    Some(exit)
}

impl Exit {
    fn is_reached(&self, replay: &Replay, breakpoints: &[usize]) -> bool {
        let machine = replay.machine();
        let is_within = self.lines.as_ref().is_some_and(|lines| lines.contains(&machine.line()));
        replay.halt().is_some()
            || breakpoints.contains(&machine.line())
            || machine.depth() < self.depth.saturating_add(usize::from(!is_within))
    }
}
