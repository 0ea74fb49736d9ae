//! Top-down design. The page sends the outline's text with every request, as what it shows may not
//! be saved yet.

mod edit;
mod files;
mod run;

use std::collections::HashSet;

use backtrail_design::{Drawing, Error, Kind, Language, Outline};
use backtrail_diagram::{Format, Frame, Shape};
use serde::Deserialize;
use serde_json::{Value, json};

pub use edit::edit;
pub use files::{examples, open, read};
pub use run::{Runs, run, stop};

use crate::{Failure, Reply, Result};

impl From<Error> for Failure {
    fn from(Error { at, cause }: Error) -> Self {
        Self::bad(format!("line {}, column {}: {cause}", at.line, at.column))
    }
}

/// An outline, and how much of it is shown.
#[derive(Deserialize)]
pub struct View {
    text: String,
    level: Option<usize>,
    /// The lines of the folded steps.
    folded: HashSet<usize>,
    /// A language, or for an export also a format.
    target: String,
}

impl View {
    fn draw(&self, outline: &Outline) -> Drawing {
        outline.draw(self.level.unwrap_or(usize::MAX), |step| self.folded.contains(&step.at.line))
    }

    fn language(&self) -> Result<Language> {
        Language::named(&self.target).ok_or_else(|| Failure::bad("there is no such language"))
    }
}

fn remark(at: backtrail_design::Position, text: &str) -> Value {
    json!({ "line": at.line, "column": at.column, "text": text })
}

/// The steps, the tree and the program. A fault in the outline is an answer, for it is being typed.
pub fn show(view: View) -> Result<Reply> {
    let outline = match Outline::parse(&view.text) {
        Ok(outline) => outline,
        Err(error) => return Ok(json!({ "fault": remark(error.at, &error.cause) }).into()),
    };
    let steps =
        outline.steps().iter().map(|step| json!([step.at.line, step.last_line, step.typed]));
    let mut reply = tree(&view.draw(&outline), &outline);
    (reply["steps"], reply["levels"]) = (steps.collect(), outline.levels().into());
    let remarks = |all: &[Error]| all.iter().map(|it| remark(it.at, &it.cause)).collect();
    match outline.program(view.language()?) {
        Ok(program) => {
            reply["warnings"] = remarks(&program.warnings);
            reply["origins"] = program.origins.into();
            reply["todos"] = program.todos.iter().map(|it| remark(it.at, &it.prose)).collect();
            reply["code"] = program.source.into();
        }
        Err(error) => {
            // A forgotten colon may be its cause.
            reply["warnings"] = remarks(&outline.warnings());
            reply["fault"] = remark(error.at, &error.cause);
        }
    }
    Ok(reply.into())
}

fn tree(drawing: &Drawing, outline: &Outline) -> Value {
    let layout = drawing.tree.layout();
    let nodes = drawing.tree.nodes().iter().zip(&layout.frames).zip(&drawing.steps);
    let nodes = nodes.map(|((node, frame), step)| {
        let step = step.map(|step| &outline.steps()[step]);
        let look = match node.look.shape {
            Shape::Diamond => "condition",
            Shape::Rounded => "loop",
            _ if step.is_some_and(|step| step.kind.is_procedural()) => "procedure",
            _ => "block",
        };
        let line = step.map_or(0, |step| step.at.line);
        json!([node.parent, line, node.label, look, node.look.dashed, rounded(frame)])
    });
    json!({
        "nodes": nodes.collect::<Value>(), "tests": tests(drawing, outline),
        "width": layout.width, "height": layout.height,
    })
}

fn rounded(frame: &Frame) -> [i64; 4] {
    [frame.x, frame.y, frame.width, frame.height].map(|length| length.round() as i64)
}

/// The nodes that are the tests of loops. That of a `while` shares its step with its parent.
fn tests(drawing: &Drawing, outline: &Outline) -> Vec<usize> {
    let is_test = |&node: &usize| {
        let step = drawing.steps[node];
        drawing.tree.nodes()[node].parent.is_some_and(|parent| drawing.steps[parent] == step)
            || step.is_some_and(|step| ends_a_loop(outline.steps()[step].kind))
    };
    (0..drawing.steps.len()).filter(is_test).collect()
}

fn ends_a_loop(kind: Kind) -> bool {
    matches!(kind, Kind::DoWhile | Kind::Until)
}

/// The index of the step whose line or details hold `line`.
fn step_on(outline: &Outline, line: usize) -> Option<usize> {
    outline.steps().partition_point(|step| step.at.line <= line).checked_sub(1)
}

/// Whether the first step is the root of the tree. Several steps at the top get a made-up one.
fn has_own_root(outline: &Outline) -> bool {
    outline.draw(0, |_| false).steps[0].is_some()
}

pub fn export(view: View) -> Result<Reply> {
    let outline = Outline::parse(&view.text)?;
    let (format, drawing) = match &*view.target {
        "svg" => (Format::Svg, view.draw(&outline)),
        "dot" => (Format::Dot, view.draw(&outline)),
        // This one can be opened again, so it leaves nothing out.
        "graphml" => (Format::Graphml, outline.draw(usize::MAX, |_| false)),
        _ => {
            let language = view.language()?;
            let name = format!("design.{}", language.extension());
            return Ok(Reply::file(&name, outline.program(language)?.source.into()));
        }
    };
    let mut bytes = Vec::new();
    drawing.tree.write(format, &mut bytes).map_err(Failure::bad)?;
    Ok(Reply::file(&format!("design.{}", view.target), bytes))
}
