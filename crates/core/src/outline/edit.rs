//! The buttons and drags of the Design view. Each acts on the node that the user sees, and two
//! kinds of node are no steps of their own: a made-up root, and the test of a loop.

use backtrail_design::{Edit, Edited, Error, Kind, Outline, Place};
use serde::Deserialize;
use serde_json::json;

use super::{ends_a_loop, has_own_root, step_on};
use crate::{Failure, Reply, Result};

/// What an `else` becomes when it has lost its `if`.
const UNCONDITIONAL: &str = "in every case";

#[derive(Deserialize)]
#[serde(tag = "act", rename_all = "lowercase", rename_all_fields = "camelCase")]
enum Act {
    Add {
        place: String,
    },
    Move {
        place: String,
        to: usize,
        #[serde(default)]
        to_test: bool,
    },
    Earlier,
    Later,
    Deeper,
    Shallower,
    Remove,
    Retype {
        typed: String,
    },
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Change {
    text: String,
    line: usize,
    /// Whether the node of a loop's test is chosen. That of a `while` has the line of its loop.
    #[serde(default)]
    on_test: bool,
    #[serde(flatten)]
    act: Act,
}

/// A node of the tree, with the index of its step.
#[derive(Clone, Copy)]
enum Node {
    MadeUpRoot,
    Step(usize),
    Test(usize),
}

impl Node {
    fn on(outline: &Outline, line: usize, is_test: bool) -> Self {
        match step_on(outline, line) {
            Some(step) if is_test => Self::Test(step),
            Some(step) => Self::Step(step),
            None if has_own_root(outline) => Self::Step(0),
            None => Self::MadeUpRoot,
        }
    }

    /// A place at this node, as a place at the step on a line.
    fn opening(self, outline: &Outline, place: &str) -> (Place, usize) {
        let steps = outline.steps();
        match (self, place) {
            (Self::Step(step), "before") => (Place::Before, steps[step].at.line),
            (Self::Step(step), "into") => (Place::Into, steps[step].at.line),
            (Self::Step(step), _) => (Place::After, steps[step].at.line),
            // A test is drawn within its loop, so all that is beside it is there too.
            (Self::Test(step), _) => match steps.get(step + 1) {
                Some(first) if first.at.line <= steps[step].last_line => {
                    (Place::Before, first.at.line)
                }
                _ => (Place::Into, steps[step].at.line),
            },
            (Self::MadeUpRoot, _) => {
                let end = steps[steps.len() - 1].last_line;
                let last_at_top = steps.iter().find(|step| step.last_line >= end);
                (Place::After, last_at_top.map_or(end, |step| step.at.line))
            }
        }
    }
}

fn not_done(cause: &str) -> Failure {
    Failure::bad(format!("not done: {cause}"))
}

pub fn edit(change: Change) -> Result<Reply> {
    let outline = Outline::parse(&change.text)?;
    let node = Node::on(&outline, change.line, change.on_test);
    let apply = |edit| outline.edit(change.line, edit);
    let edited = match (&change.act, node) {
        (Act::Add { place }, _) => {
            let (place, line) = node.opening(&outline, place);
            outline.edit(line, Edit::Add(place))
        }
        (_, Node::MadeUpRoot) => {
            return Err(not_done("the root only holds the steps together; choose one of them"));
        }
        (Act::Retype { typed }, _) => apply(Edit::Retype(typed)),
        (Act::Remove, Node::Step(step)) if !ends_a_loop(outline.steps()[step].kind) => {
            remove(&outline, step)
        }
        (Act::Remove, _) | (_, Node::Test(_)) => {
            return Err(not_done("a test stays with its loop; choose the loop itself"));
        }
        (Act::Move { place, to, to_test }, _) => {
            let (place, line) = Node::on(&outline, *to, *to_test).opening(&outline, place);
            apply(Edit::Move(place, line))
        }
        (Act::Earlier, _) => apply(Edit::Earlier),
        (Act::Later, _) => apply(Edit::Later),
        (Act::Deeper, _) => apply(Edit::Deeper),
        (Act::Shallower, _) => apply(Edit::Shallower),
    };
    let edited = edited.map_err(|error| not_done(&error.cause))?;
    Ok(json!({ "text": edited.text, "line": edited.line, "origins": edited.origins }).into())
}

/// Removes a step and what is under it. The next branch of an `if` takes its place.
fn remove(outline: &Outline, step: usize) -> std::result::Result<Edited, Error> {
    let step = &outline.steps()[step];
    let with_branches = outline.edit(step.at.line, Edit::Remove)?;
    let next = outline.steps().iter().find(|next| next.at.line > step.last_line);
    let is_branch = |line| step.kind == Kind::If && !with_branches.origins.contains(&line);
    let Some(branch) = next.filter(|next| is_branch(next.at.line)) else {
        return Ok(with_branches);
    };
    let typed = match branch.kind {
        Kind::ElseIf => format!("if {}:", branch.text),
        _ if branch.text.is_empty() => UNCONDITIONAL.into(),
        _ => format!("{UNCONDITIONAL}, {}", branch.text),
    };
    let parted = outline.edit(branch.at.line, Edit::Retype(&typed))?;
    Outline::parse(&parted.text)?.edit(step.at.line, Edit::Remove)
}
