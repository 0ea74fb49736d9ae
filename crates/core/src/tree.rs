//! The tree of a watched search. The classic search is always the same, so its first so many steps
//! are simply searched again.

use std::collections::HashSet;
use std::fmt::Display;

use backtrail_diagram::{Format, Look, Shape, Tree};
use backtrail_queens::Queens;
use backtrail_search::{Control, Lookahead, Places, SearchTree, TreeOptions};
use backtrail_sudoku::Sudoku;
use serde::Deserialize;
use serde_json::json;

use crate::subject::{Named, Plan, Subject};
use crate::{Core, Failure, Reply, Result};

const MOST_NODES: u64 = 100_000;

/// The page draws every node the same size, which is that of this label in this look.
const WIDEST_LABEL: &str = "r9c9=9";
static BOX: Look = Look { shape: Shape::Rounded, fill: "", stroke: "", dashed: false };

#[derive(Deserialize)]
pub struct Growth {
    subject: Named,
    #[serde(default)]
    plan: Plan,
    nodes: u64,
    /// The steps that the search has taken, so that the tree is no further on than its board.
    steps: Option<u64>,
    /// Nodes whose children are hidden, by their order in the search.
    #[serde(default)]
    folded: HashSet<usize>,
    #[serde(default)]
    graphml: bool,
}

impl Growth {
    /// Searches, and makes the reply while the library is still free.
    async fn record(
        &self,
        core: &Core,
        reply: fn(&SearchTree, &Self) -> Result<Reply>,
    ) -> Result<Reply> {
        let subject = self.subject.resolve(core)?;
        core.search(|control| {
            let tree = match subject {
                Subject::Queens(size) => self.search(Queens::new(size.get() as u16), control),
                Subject::Sudoku(position) => self.search(Sudoku::new(&position), control),
            };
            reply(&tree, self)
        })
        .await
    }

    fn search(&self, puzzle: impl Places<Choice: Display>, control: &Control) -> SearchTree {
        let mut options = TreeOptions::default();
        options.max_nodes = self.nodes.clamp(1, MOST_NODES);
        options.max_steps = self.steps.unwrap_or(u64::MAX);
        options.first = !self.plan.all;
        options.expand = true;
        match self.plan.strategy() {
            None => SearchTree::record(puzzle, options, control),
            Some(strategy) => {
                SearchTree::record(Lookahead::new(puzzle, strategy), options, control)
            }
        }
    }
}

pub async fn layout(core: &Core, growth: Growth) -> Result<Reply> {
    growth.record(core, visible_nodes).await
}

pub async fn export(core: &Core, growth: Growth) -> Result<Reply> {
    growth.record(core, picture).await
}

/// A list for each of their properties.
fn visible_nodes(tree: &SearchTree, growth: &Growth) -> Result<Reply> {
    let mut diagram = Tree::new(WIDEST_LABEL.into(), &BOX);
    let mut ids = vec![0];
    let mut places = vec![Some(0)];
    for (id, node) in tree.nodes().iter().enumerate().skip(1) {
        let parent = node
            .parent
            .filter(|parent| !growth.folded.contains(parent))
            .and_then(|parent| places[parent]);
        places.push(parent.map(|parent| diagram.add(parent, WIDEST_LABEL.into(), &BOX)));
        ids.extend(parent.map(|_| id));
    }
    let frames = diagram.layout().frames;
    let shown = || ids.iter().map(|&id| &tree.nodes()[id]);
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

fn picture(tree: &SearchTree, growth: &Growth) -> Result<Reply> {
    let (format, name) =
        if growth.graphml { (Format::Graphml, "tree.graphml") } else { (Format::Svg, "tree.svg") };
    let title = format!("Search tree: {} nodes", tree.nodes().len());
    let mut bytes = Vec::new();
    let shown = tree.folded(|node| growth.folded.contains(&node));
    shown.write(&title, format, &mut bytes).map_err(Failure::bad)?;
    Ok(Reply::file(name, bytes))
}
