//! Finding the tree in a graph: its root, and the order of siblings.

use std::collections::HashSet;

use super::arrows;
use super::graph::Graph;
use crate::error::{Position, Result};
use crate::outline::DEEPEST;

/// How many faults a message lists, and how many nodes of each.
const MOST_NAMED: usize = 12;

pub struct Rooted {
    pub root: usize,
    /// By node, in order.
    pub children: Vec<Vec<usize>>,
    /// The nodes of the tree, each after its parent.
    pub members: Vec<usize>,
    /// Whether the arrows disagree about the root.
    pub is_guess: bool,
    /// Remarks that no edge joins to the tree.
    pub captions: Vec<usize>,
}

pub fn root(graph: &Graph) -> Result<Rooted> {
    let mut neighbours = vec![Vec::new(); graph.nodes.len()];
    let mut is_end = vec![[false; 2]; graph.nodes.len()];
    for (edge, &[source, target]) in graph.edges.iter().enumerate() {
        neighbours[source].push((target, edge));
        neighbours[target].push((source, edge));
        (is_end[source][0], is_end[target][1]) = (true, true);
    }
    let counts = |&node: &usize| !graph.nodes[node].is_group || !neighbours[node].is_empty();
    let is_caption =
        |&node: &usize| graph.nodes[node].looks_like_caption() && neighbours[node].is_empty();
    let (mut captions, mut nodes): (Vec<_>, Vec<_>) =
        (0..graph.nodes.len()).filter(counts).partition(is_caption);
    if nodes.is_empty() {
        nodes.append(&mut captions);
    }
    let sole = |never: usize| {
        let mut found = nodes.iter().copied().filter(|&node| !is_end[node][never]);
        found.next().filter(|_| found.next().is_none())
    };
    let topmost = nodes.iter().copied().min_by(|&one, &other| by_place(graph, 1, one, other));
    let agreed = sole(1).or_else(|| sole(0));
    let mut root =
        agreed.or(topmost).ok_or_else(|| Position::START.error("the diagram has no node"))?;

    let mut forest = Forest::new(graph.nodes.len());
    let starts = [root].into_iter().chain(nodes);
    let mut parts: Vec<_> = starts.filter_map(|start| forest.grow(start, &neighbours)).collect();
    if parts.len() > 1 || forest.edges.len() < graph.edges.len() {
        return Err(forest.refusal(graph, parts));
    }
    let mut members = parts.remove(0);
    if agreed.is_none() {
        root = arrows::likeliest_root(graph, &members, &forest.parents);
        forest = Forest::new(graph.nodes.len());
        members = forest.grow(root, &neighbours).unwrap_or_default();
    }
    // An added root and a loop's condition are levels that the outline does not have.
    if let Some(&deep) = members.iter().find(|&&node| forest.depths[node] > Some(DEEPEST + 1)) {
        let name = graph.nodes[deep].name();
        return Err(graph.error(deep, format!("{name} is nested more than {DEEPEST} deep")));
    }
    let mut children = vec![Vec::new(); graph.nodes.len()];
    members[1..].iter().for_each(|&node| children[forest.parents[node]].push(node));
    children.iter_mut().for_each(|siblings| arrange(graph, siblings));
    Ok(Rooted { root, children, members, is_guess: agreed.is_none(), captions })
}

/// Compares centres along `axis` and then along the other, and last the order in the file.
fn by_place(graph: &Graph, axis: usize, one: usize, other: usize) -> std::cmp::Ordering {
    let along = |axis| graph.nodes[one].place(axis).total_cmp(&graph.nodes[other].place(axis));
    along(axis).then(along(1 - axis)).then(one.cmp(&other))
}

/// Orders siblings along the axis on which they spread. Nodes of differing sizes may be lined up by
/// either edge or by their centres, so the least of those three spreads counts.
fn arrange(graph: &Graph, siblings: &mut [usize]) {
    let spread = |axis: usize| {
        let at = |share: f64| {
            let bounds = siblings.iter().map(|&node| graph.nodes[node].bounds[axis]);
            let places = bounds.map(|[least, most]| least + (most - least) * share);
            places.clone().fold(f64::MIN, f64::max) - places.fold(f64::MAX, f64::min)
        };
        at(0.0).min(at(0.5)).min(at(1.0))
    };
    let axis = usize::from(spread(1) > spread(0));
    siblings.sort_by(|&one, &other| by_place(graph, axis, one, other));
}

/// A tree that spans each part of the graph. Any other edge closes a cycle.
struct Forest {
    parents: Vec<usize>,
    depths: Vec<Option<usize>>,
    edges: HashSet<usize>,
}

impl Forest {
    fn new(nodes: usize) -> Self {
        Self { parents: vec![0; nodes], depths: vec![None; nodes], edges: HashSet::new() }
    }

    /// The part that holds `start`, unless it is spanned already.
    fn grow(&mut self, start: usize, neighbours: &[Vec<(usize, usize)>]) -> Option<Vec<usize>> {
        if self.depths[start].is_some() {
            return None;
        }
        self.depths[start] = Some(0);
        let mut part = vec![start];
        let mut done = 0;
        while let Some(&node) = part.get(done) {
            for &(next, edge) in &neighbours[node] {
                if self.depths[next].is_none() {
                    self.depths[next] = self.depths[node].map(|depth| depth + 1);
                    self.parents[next] = node;
                    self.edges.insert(edge);
                    part.push(next);
                }
            }
            done += 1;
        }
        Some(part)
    }

    /// The path in the forest between two nodes.
    fn path(&self, [mut one, mut other]: [usize; 2]) -> Vec<usize> {
        let mut up = Vec::new();
        let mut down = Vec::new();
        while one != other {
            let is_deeper = self.depths[one] > self.depths[other];
            let (node, side) =
                if is_deeper { (&mut one, &mut up) } else { (&mut other, &mut down) };
            side.push(std::mem::replace(node, self.parents[*node]));
        }
        up.into_iter().chain([one]).chain(down.into_iter().rev()).collect()
    }

    fn refusal(&self, graph: &Graph, mut parts: Vec<Vec<usize>>) -> crate::Error {
        parts.sort_by_key(|part| std::cmp::Reverse(part.len()));
        let closing = (0..graph.edges.len()).filter(|edge| !self.edges.contains(edge));
        let cycles = closing.take(MOST_NAMED).map(|edge| match self.path(graph.edges[edge]) {
            path if path.len() == 1 => ("joined to itself", path),
            path if path.len() == 2 => ("joined twice", path),
            path => ("in a cycle", path),
        });
        let apart = parts[1..].iter().take(MOST_NAMED);
        let apart = apart.map(|part| ("not joined to the rest", part.clone()));
        let faults: Vec<_> = cycles.chain(apart).collect();
        let mut cause = String::from("the diagram is not a tree");
        for (fault, nodes) in &faults {
            let names = nodes.iter().take(MOST_NAMED).map(|&node| graph.nodes[node].name());
            cause += &format!("\n  {fault}: {}", names.collect::<Vec<_>>().join(", "));
            if nodes.len() > MOST_NAMED {
                cause += &format!(" and {} more", nodes.len() - MOST_NAMED);
            }
        }
        let untold = graph.edges.len() - self.edges.len() + parts.len() - 1 - faults.len();
        if untold > 0 {
            cause += &format!("\n  and {untold} more such faults");
        }
        graph.error(faults[0].1[0], cause)
    }
}
