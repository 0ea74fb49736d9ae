//! From a yEd diagram to an outline: XML, then a graph, then a tree, then steps.

mod arrows;
mod graph;
mod html;
mod rooting;
mod steps;
mod xml;

use self::graph::Graph;
use self::rooting::Rooted;
use crate::error::{Error, Position, Result, brief};
use crate::outline::{Outline, write};

/// The most bytes of a diagram.
pub const LARGEST_DIAGRAM: usize = 256 << 20;

/// More warnings of one kind than this are counted, not spelled out.
const MOST_WARNINGS: usize = 10;

/// What a diagram makes.
#[derive(Debug)]
pub struct Imported {
    /// The text of the outline.
    pub outline: String,
    /// What was left out of it, or had to be guessed.
    pub warnings: Vec<Error>,
}

/// The outline of a tree in GraphML.
pub fn import(text: &str) -> Result<Imported> {
    let document = xml::parse(text)?;
    let graph = graph::read(&document, text)?;
    let tree = rooting::root(&graph)?;
    let found = steps::read(&graph, &tree)?;
    let written = write::text(&found.preamble, &found.steps);
    let restyled = |outline: Outline| write::text(&outline.preamble, &outline.steps);
    let meaning = Outline::parse(&written).map(restyled).map_err(|error| {
        Position::START.error(format!("the diagram makes no outline: {}", error.cause))
    })?;
    // The lines that the nodes carry keep their author's style, if they still say the same.
    let is_current = Outline::parse(&found.carried).map(restyled).is_ok_and(|old| old == meaning);
    let outline = if is_current { found.carried } else { written };
    Ok(Imported { outline, warnings: warnings(&graph, &tree) })
}

fn warnings(graph: &Graph, tree: &Rooted) -> Vec<Error> {
    let mut warnings = Vec::new();
    if tree.is_guess {
        let root = graph.nodes[tree.root].name();
        let cause = format!("the arrows do not all lead one way; {root} is taken as the root");
        warnings.push(graph.error(tree.root, cause));
    }
    let mut left_out = |kind: &str, all: Vec<(usize, &str)>| {
        let warning = |&(offset, label): &(usize, &str)| {
            xml::error_at(
                graph.text,
                offset,
                format!("the {kind} \"{}\" is left out", brief(label)),
            )
        };
        warnings.extend(all.iter().take(MOST_WARNINGS).map(warning));
        if let Some(&(offset, _)) = all.get(MOST_WARNINGS) {
            let cause = format!("so are {} more", all.len() - MOST_WARNINGS);
            warnings.push(xml::error_at(graph.text, offset, cause));
        }
    };
    let captions = tree.captions.iter().map(|&node| &graph.nodes[node]);
    left_out("loose caption", captions.map(|node| (node.offset, &*node.label)).collect());
    left_out(
        "edge label",
        graph.edge_labels.iter().map(|(offset, label)| (*offset, &**label)).collect(),
    );
    warnings
}
