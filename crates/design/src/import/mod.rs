//! From a yEd diagram to an outline: XML, then a graph, then a tree, then steps.

mod graph;
mod html;
mod rooting;
mod steps;
mod xml;

use crate::error::{Position, Result};
use crate::outline::{Outline, write};

/// The most bytes of a diagram.
pub const LARGEST_DIAGRAM: usize = 256 << 20;

/// The outline of a tree in GraphML.
pub fn import(text: &str) -> Result<String> {
    let document = xml::parse(text)?;
    let graph = graph::read(&document, text)?;
    let found = steps::read(&graph, &rooting::root(&graph)?)?;
    let written = write::text(&found.preamble, &found.steps);
    let restyled = |outline: Outline| write::text(&outline.preamble, &outline.steps);
    let meaning = Outline::parse(&written).map(restyled).map_err(|error| {
        Position::START.error(format!("the diagram makes no outline: {}", error.cause))
    })?;
    // The lines that the nodes carry keep their author's style, if they still say the same.
    let is_current = Outline::parse(&found.carried).map(restyled).is_ok_and(|old| old == meaning);
    Ok(if is_current { found.carried } else { written })
}
