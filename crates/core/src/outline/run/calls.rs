//! The tree of a run's calls. It stays small enough to read: the first levels are open, and so is
//! the way to the current call. The rest is folded.

use std::collections::HashSet;

use backtrail_design::{Call, Machine};
use backtrail_diagram::{Look, Shape, Tree, wrap};
use serde_json::{Value, json};

use crate::outline::rounded;

/// As many whole levels are open as have no more nodes than this.
const OPEN_NODES: usize = 150;

/// Of a call's own calls the latest so many are drawn, and one node for the others.
const MOST_SIBLINGS: usize = 100;

const LABEL_COLUMNS: usize = 20;

static BOX: Look = Look { shape: Shape::Rectangle, fill: "", stroke: "", dashed: false };

/// Calls are numbered from 1 here, as the page's trees number their nodes by lines.
struct Shown {
    number: usize,
    look: &'static str,
    /// The calls that it stands for, beside its own.
    hidden: usize,
    step: u64,
}

struct Family {
    children: Vec<Vec<usize>>,
    descendants: Vec<usize>,
    /// The calls above this depth are open.
    open_depth: usize,
}

impl Family {
    fn of(calls: &[Call]) -> Self {
        let mut children = vec![Vec::new(); calls.len()];
        let mut descendants = vec![0; calls.len()];
        let edges = calls.iter().enumerate().filter_map(|(id, call)| Some((call.parent?, id)));
        edges.clone().for_each(|(parent, id)| children[parent].push(id));
        edges.rev().for_each(|(parent, id)| descendants[parent] += descendants[id] + 1);
        let below = |level: &Vec<usize>| {
            let next: Vec<_> = level.iter().flat_map(|&id| &children[id]).copied().collect();
            Some(next).filter(|next| !next.is_empty())
        };
        let mut nodes = 0;
        let levels = std::iter::successors(Some(vec![0]), below).take_while(|level| {
            nodes += level.len();
            nodes <= OPEN_NODES
        });
        let open_depth = (levels.count() - 1).max(1);
        Self { children, descendants, open_depth }
    }
}

fn label(call: &Call) -> String {
    let mut lines = wrap(&call.label, LABEL_COLUMNS).join("\n");
    if let Some(result) = &call.result {
        lines += &format!("\n→ {}", wrap(result, LABEL_COLUMNS).join("\n"));
    }
    lines
}

fn look(call: &Call) -> &'static str {
    match call {
        Call { has_returned: false, .. } => "open",
        Call { has_printed: true, .. } => "printed",
        _ => "block",
    }
}

/// In the shape of a design's own tree.
pub fn describe(machine: &Machine, toggled: &HashSet<usize>) -> Value {
    let calls = machine.calls();
    let family = Family::of(calls);
    let mut tree = Tree::new(label(&calls[0]), &BOX);
    let mut shown = Vec::new();
    let mut waiting = vec![(0, None, 0)];
    while let Some((id, parent, depth)) = waiting.pop() {
        let call = &calls[id];
        let node = parent.map_or(0, |parent| tree.add(parent, label(call), &BOX));
        let is_open =
            (depth < family.open_depth || !call.has_returned) != toggled.contains(&(id + 1));
        let hidden = if is_open { 0 } else { family.descendants[id] };
        shown.push(Shown { number: id + 1, look: look(call), hidden, step: call.step });
        let children = if is_open { &family.children[id][..] } else { &[] };
        let (earlier, latest) = children.split_at(children.len().saturating_sub(MOST_SIBLINGS));
        if let Some(&first) = earlier.first() {
            tree.add(node, format!("{} earlier", earlier.len()), &BOX);
            let step = calls[first].step;
            shown.push(Shown { number: first + 1, look: "block", hidden: 0, step });
        }
        waiting.extend(latest.iter().rev().map(|&child| (child, Some(node), depth + 1)));
    }
    let layout = tree.layout();
    let nodes = tree.nodes().iter().zip(&layout.frames).zip(&shown).map(|((node, frame), it)| {
        json!([node.parent, it.number, node.label, it.look, it.hidden > 0, rounded(frame)])
    });
    let hidden = shown.iter().filter(|it| it.hidden > 0).map(|it| (it.number, it.hidden));
    json!({
        "nodes": nodes.collect::<Value>(), "tests": [], "width": layout.width, "height": layout.height,
        "hidden": hidden.collect::<Vec<_>>(),
        "steps": shown.iter().map(|it| (it.number, it.step)).collect::<Vec<_>>(),
        "current": calls.iter().rposition(|call| !call.has_returned).map_or(0, |id| id + 1),
        "total": calls.len() - 1, "isCut": calls.iter().any(|call| call.is_cut),
    })
}
