//! What the page shows of a run that has paused.

use std::collections::BTreeMap;

use backtrail_design::{AnswerKind, Frame, Machine, Pause, Question, Value};
use serde_json::{Value as Json, json};

use super::replay::Replay;
use crate::outline::remark;

/// The latest calls that are shown, beside the main program.
const MOST_FRAMES: usize = 20;

/// The elements shown of one array, which is room for 32 rows of 32, and of all together.
const MOST_ELEMENTS: usize = 32 * 33;
const MOST_ELEMENTS_IN_ALL: usize = 20_000;

/// The bytes shown of the end of the output.
const MOST_OUTPUT: usize = 64 << 10;

/// The frames that are shown, by their depths.
pub struct Stack(BTreeMap<usize, Frame>);

impl Stack {
    pub fn of(machine: &Machine) -> Self {
        let depths = (1..machine.depth()).rev().take(MOST_FRAMES).chain([0]);
        Self(depths.map(|depth| (depth, machine.frame(depth))).collect())
    }

    /// The latest call first, with what differs from `before`.
    fn describe(&self, before: &Self) -> Json {
        let mut room = MOST_ELEMENTS_IN_ALL;
        let frames = self.0.iter().rev().map(|(depth, frame)| {
            let old = before.0.get(depth).filter(|old| old.procedure == frame.procedure);
            let data = frame.variables.iter().map(|(name, value)| {
                let old = old.and_then(|old| old.variables.iter().find(|(known, _)| known == name));
                variable(name, value, old.map(|(_, value)| value), &mut room)
            });
            let data: Json = data.collect();
            json!({ "depth": depth, "heading": heading(frame), "line": frame.line, "data": data })
        });
        frames.collect()
    }
}

fn heading(frame: &Frame) -> String {
    let arguments = frame.variables.iter().take(frame.arguments);
    let arguments: Vec<_> = arguments.map(|(_, value)| value.to_string()).collect();
    match &*frame.procedure {
        "" => "main program".into(),
        name => format!("{name}({})", arguments.join(", ")),
    }
}

/// `changes` are the elements that differ, each as its indices.
fn variable(name: &str, value: &Value, old: Option<&Value>, room: &mut usize) -> Json {
    let allowed = MOST_ELEMENTS.min(*room);
    let mut walk = Walk { room: allowed, path: Vec::new(), changes: Vec::new() };
    let shown = walk.show(value, old, old.is_some());
    *room -= allowed - walk.room;
    json!({ "name": name, "value": shown, "isChanged": old != Some(value), "changes": walk.changes })
}

struct Walk {
    /// For more elements.
    room: usize,
    path: Vec<usize>,
    changes: Vec<Vec<usize>>,
}

impl Walk {
    /// Values are texts, as a page's numbers have too few bits. A cut array ends with `…`.
    fn show(&mut self, value: &Value, old: Option<&Value>, is_compared: bool) -> Json {
        let Value::Array(elements, length) = value else {
            if is_compared && old != Some(value) {
                self.changes.push(self.path.clone());
            }
            return value.to_string().into();
        };
        let old = if let Some(Value::Array(old, _)) = old { &old[..] } else { &[] };
        let mut shown = Vec::new();
        for (index, element) in elements.iter().enumerate() {
            let Some(room) = self.room.checked_sub(1) else { break };
            self.room = room;
            self.path.push(index);
            shown.push(self.show(element, old.get(index), is_compared));
            self.path.pop();
        }
        if shown.len() < *length {
            shown.push("…".into());
        }
        shown.into()
    }
}

pub fn describe(replay: &Replay, before: &Stack, breakpoints: &[usize]) -> Json {
    let machine = replay.machine();
    let counts = replay.outline.steps().iter().zip(machine.counts());
    let counts = counts.filter(|(_, count)| **count > 0).map(|(step, count)| (step.at.line, count));
    let mut reply = json!({
        "at": replay.moment(), "line": machine.line(), "counts": counts.collect::<Vec<_>>(),
        "stack": Stack::of(machine).describe(before), "output": output(machine),
        "procedures": replay.procedures,
    });
    reply["pause"] = match replay.halt() {
        Some(Pause::Question(asked)) => {
            reply["question"] = question(asked);
            "question"
        }
        Some(Pause::Fault(fault)) => {
            reply["fault"] = remark(fault.at, &fault.cause);
            "fault"
        }
        Some(_) => "end",
        None if breakpoints.contains(&machine.line()) => "breakpoint",
        None => "step",
    }
    .into();
    reply
}

fn question(Question { prose, wanted, is_native, .. }: &Question) -> Json {
    let (wanted, kind) = match wanted {
        AnswerKind::Done => ("done", None),
        AnswerKind::YesOrNo => ("choice", None),
        AnswerKind::Value(kind) => ("value", Some(kind)),
    };
    json!({ "text": prose, "wanted": wanted, "type": kind, "isNative": is_native })
}

fn output(machine: &Machine) -> Json {
    let whole = machine.output();
    let start = whole.len().saturating_sub(MOST_OUTPUT);
    let end = (start..).find_map(|start| whole.get(start..)).unwrap_or_default();
    let whole_lines = end.split_once('\n').map(|(_, rest)| rest);
    let text = whole_lines.filter(|rest| start > 0 && !rest.is_empty()).unwrap_or(end);
    json!({ "text": text, "lacksStart": start > 0, "lacksEnd": machine.is_output_cut() })
}
