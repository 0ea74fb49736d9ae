//! The tree of a watched search. The classic search is always the same, so its first so many nodes
//! are simply searched again.

use std::collections::HashSet;

use backtrail_diagram::{Format, Look, Shape, Tree};
use backtrail_queens::Queens;
use backtrail_search::{SearchTree, TreeOptions};
use backtrail_sudoku::Sudoku;
use serde::Deserialize;
use serde_json::json;

use crate::subject::{Named, Subject};
use crate::{Core, Failure, Reply, Result};

const MOST_NODES: u64 = 100_000;

/// The page draws every node the same size, which is that of this label in this look.
const WIDEST_LABEL: &str = "r9c9=9";
static BOX: Look = Look { shape: Shape::Rounded, fill: "", stroke: "", dashed: false };

#[derive(Deserialize)]
pub struct Growth {
    subject: Named,
    nodes: u64,
    /// Nodes whose children are hidden, by their order in the search.
    #[serde(default)]
    folded: HashSet<usize>,
    #[serde(default)]
    graphml: bool,
}

impl Growth {
    fn record(&self, core: &Core) -> Result<SearchTree> {
        let mut options = TreeOptions::default();
        (options.max_nodes, options.first, options.expand) =
            (self.nodes.clamp(1, MOST_NODES), true, true);
        Ok(match self.subject.resolve(core)? {
            Subject::Queens(size) => {
                SearchTree::record(Queens::new(size.get() as u16), options, &core.host.brief())
            }
            Subject::Sudoku(position) => {
                SearchTree::record(Sudoku::new(&position), options, &core.host.brief())
            }
        })
    }
}

/// The visible nodes, as a list for each of their properties.
pub fn layout(core: &Core, growth: Growth) -> Result<Reply> {
    let tree = growth.record(core)?;
    let (mut diagram, mut ids, mut places) =
        (Tree::new(WIDEST_LABEL.into(), &BOX), vec![0], vec![Some(0)]);
    for (id, node) in tree.nodes().iter().enumerate().skip(1) {
        let parent = node
            .parent
            .filter(|parent| !growth.folded.contains(parent))
            .and_then(|parent| places[parent]);
        places.push(parent.map(|parent| diagram.add(parent, WIDEST_LABEL.into(), &BOX)));
        ids.extend(parent.map(|_| id));
    }
    let (frames, shown) = (diagram.layout().frames, || ids.iter().map(|&id| &tree.nodes()[id]));
    Ok(json!({
                "ids": ids,
                "parents": diagram.nodes().iter().map(|node| node.parent).collect::<Vec<_>>(),
                "xs": frames.iter().map(|frame| frame.x as i64).collect::<Vec<_>>(),
                "labels": shown().map(|node| &node.label).collect::<Vec<_>>(),
                "kinds": shown().map(|node| node.kind as u8).collect::<Vec<_>>(),
                "sizes": shown().map(|node| node.size).collect::<Vec<_>>(),
                "most": MOST_NODES,
    })
    .into())
}

pub fn export(core: &Core, growth: Growth) -> Result<Reply> {
    let (format, name) =
        if growth.graphml { (Format::Graphml, "tree.graphml") } else { (Format::Svg, "tree.svg") };
    let (tree, mut bytes) = (growth.record(core)?, Vec::new());
    tree.write(&format!("Search tree: {} nodes", tree.nodes().len()), format, &mut bytes)
        .map_err(Failure::bad)?;
    Ok(Reply::file(name, bytes))
}
