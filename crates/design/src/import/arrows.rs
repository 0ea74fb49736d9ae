//! The root of a tree whose arrows do not all lead one way.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::graph::Graph;

/// The node that most arrows lead away from, or towards if more do that. One stray arrow can leave
/// two such nodes, and then the drawing decides: a tree grows in one direction from its root.
///
/// `members` and `parents` are the tree as it hangs from its topmost node.
pub fn likeliest_root(graph: &Graph, members: &[usize], parents: &[usize]) -> usize {
    let edges = graph.edges.len();
    let arrows: HashSet<_> = graph.edges.iter().collect();
    let away = agreement(members, parents, |from, to| arrows.contains(&[from, to]));
    let growth = |axis: usize, sign: f64| {
        let place = |node: usize| sign * graph.nodes[node].place(axis);
        agreement(members, parents, |from, to| place(from) < place(to))
    };
    let [down, up, right, left] =
        [growth(1, 1.0), growth(1, -1.0), growth(0, 1.0), growth(0, -1.0)];
    let grown = |node: usize| down[node].max(up[node]).max(right[node]).max(left[node]);
    let mut outgoing = vec![0; parents.len()];
    graph.edges.iter().for_each(|&[source, _]| outgoing[source] += 1);

    let topmost = members[0];
    let rank = |&node: &usize| {
        let towards = edges - away[node];
        (away[node].max(towards), away[node] >= towards, grown(node), outgoing[node], Reverse(node))
    };
    let best = members.iter().copied().max_by_key(rank).unwrap_or(topmost);
    // Lines without arrowheads are drawn in any direction, but a tidy tree still hangs from its root.
    if down[topmost] == edges && grown(best) < edges { topmost } else { best }
}

/// For each node as the root, how many edges `lead` from parent to child.
fn agreement(
    members: &[usize],
    parents: &[usize],
    lead: impl Fn(usize, usize) -> bool,
) -> Vec<usize> {
    let mut counts = vec![0; parents.len()];
    counts[members[0]] = members[1..].iter().filter(|&&node| lead(parents[node], node)).count();
    // Moving the root to a neighbour turns only the edge between them.
    for &node in &members[1..] {
        let parent = parents[node];
        counts[node] =
            counts[parent] + usize::from(lead(node, parent)) - usize::from(lead(parent, node));
    }
    counts
}
