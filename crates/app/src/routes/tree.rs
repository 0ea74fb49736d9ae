//! The tree of a watched search. The classic search is always the same, so its first so many nodes
//! are simply searched again.

use std::collections::HashSet;

use axum::extract::State;
use axum::response::Response;
use backtrail_diagram::{Format, Look, Shape, Tree};
use backtrail_queens::Queens;
use backtrail_search::{SearchTree, TreeOptions};
use backtrail_sudoku::Sudoku;
use serde::Deserialize;
use serde_json::json;

use super::{Json, Shared, download};
use crate::App;
use crate::failure::{Failure, Reply, aside};
use crate::subject::{Named, Subject};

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
    fn record(&self, app: &App) -> Reply<SearchTree> {
        let mut options = TreeOptions::default();
        (options.max_nodes, options.first, options.expand) =
            (self.nodes.clamp(1, MOST_NODES), true, true);
        Ok(match self.subject.resolve(app)? {
            Subject::Queens(size) => {
                SearchTree::record(Queens::new(size.get() as u16), options, &app.brief())
            }
            Subject::Sudoku(position) => {
                SearchTree::record(Sudoku::new(&position), options, &app.brief())
            }
        })
    }
}

/// The visible nodes, as a list for each of their properties.
pub async fn layout(State(app): Shared, axum::Json(growth): axum::Json<Growth>) -> Reply<Response> {
    aside(move || {
        let tree = growth.record(&app)?;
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
        let reply: Json = axum::Json(json!({
            "ids": ids,
            "parents": diagram.nodes().iter().map(|node| node.parent).collect::<Vec<_>>(),
            "xs": frames.iter().map(|frame| frame.x as i64).collect::<Vec<_>>(),
            "labels": shown().map(|node| &node.label).collect::<Vec<_>>(),
            "kinds": shown().map(|node| node.kind as u8).collect::<Vec<_>>(),
            "sizes": shown().map(|node| node.size).collect::<Vec<_>>(),
            "most": MOST_NODES,
        }));
        // Writing this much JSON is work too.
        Ok(axum::response::IntoResponse::into_response(reply))
    })
    .await
}

pub async fn export(State(app): Shared, axum::Json(growth): axum::Json<Growth>) -> Reply<Response> {
    aside(move || {
        let (format, name) = if growth.graphml {
            (Format::Graphml, "tree.graphml")
        } else {
            (Format::Svg, "tree.svg")
        };
        let (tree, mut bytes) = (growth.record(&app)?, Vec::new());
        tree.write(&format!("Search tree: {} nodes", tree.nodes().len()), format, &mut bytes)
            .map_err(Failure::bad)?;
        Ok(download(name, bytes))
    })
    .await
}
