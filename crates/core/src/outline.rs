//! Top-down design. The page holds the outline's text, and sends it with every request.

use std::collections::HashSet;

use backtrail_design::{
    Drawing, Edit, Error, Imported, Language, Outline, Place, decode, import, is_xml,
};
use backtrail_diagram::{Format, Shape};
use serde::Deserialize;
use serde_json::{Value, json};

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
    match outline.program(view.language()?) {
        Ok(program) => {
            reply["todos"] = program.todos.iter().map(|it| remark(it.at, &it.prose)).collect();
            reply["code"] = program.source.into();
        }
        Err(error) => reply["fault"] = remark(error.at, &error.cause),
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
        let frame =
            [frame.x, frame.y, frame.width, frame.height].map(|length| length.round() as i64);
        let line = step.map_or(0, |step| step.at.line);
        json!([node.parent, line, node.label, look, node.look.dashed, frame])
    });
    json!({ "nodes": nodes.collect::<Value>(), "width": layout.width, "height": layout.height })
}

#[derive(Deserialize)]
#[serde(tag = "act", rename_all = "lowercase")]
enum Act {
    Add { place: String },
    Move { place: String, to: usize },
    Earlier,
    Later,
    Deeper,
    Shallower,
    Remove,
    Retype { typed: String },
}

#[derive(Deserialize)]
pub struct Change {
    text: String,
    line: usize,
    #[serde(flatten)]
    act: Act,
}

pub fn edit(change: Change) -> Result<Reply> {
    let place = |name: &str| match name {
        "before" => Place::Before,
        "into" => Place::Into,
        _ => Place::After,
    };
    let edit = match &change.act {
        Act::Add { place: name } => Edit::Add(place(name)),
        Act::Move { place: name, to } => Edit::Move(place(name), *to),
        Act::Earlier => Edit::Earlier,
        Act::Later => Edit::Later,
        Act::Deeper => Edit::Deeper,
        Act::Shallower => Edit::Shallower,
        Act::Remove => Edit::Remove,
        Act::Retype { typed } => Edit::Retype(typed),
    };
    let edited = Outline::parse(&change.text)?.edit(change.line, edit);
    let edited = edited.map_err(|error| Failure::bad(format!("not done: {}", error.cause)))?;
    Ok(json!({ "text": edited.text, "line": edited.line, "origins": edited.origins }).into())
}

/// The text of an outline's file, which may have faults to mend, or the outline of a diagram's.
fn opened(bytes: &[u8]) -> std::result::Result<Imported, Error> {
    let text = decode(bytes)?;
    if is_xml(&text) { import(&text) } else { Ok(Imported { outline: text, warnings: Vec::new() }) }
}

pub fn open(bytes: &[u8]) -> Result<Reply> {
    Ok(json!(opened(bytes)?.outline).into())
}

/// As [`open`], with the warnings.
pub fn read(bytes: &[u8]) -> Result<Reply> {
    let Imported { outline, warnings } = opened(bytes)?;
    let warnings: Vec<_> = warnings.iter().map(|warning| &warning.cause).collect();
    Ok(json!({ "text": outline, "warnings": warnings }).into())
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
