//! Drawing the tree of a search.

use std::io::{self, Write};

use backtrail_diagram::{Format, Look, Shape, Tree};

use super::{NodeKind, SearchTree, TreeNode};

impl SearchTree {
    /// Writes the tree as a diagram. `out` should be buffered.
    pub fn write(&self, title: &str, format: Format, out: &mut impl Write) -> io::Result<()> {
        diagram(self, title).write(format, out)
    }
}

const fn look(shape: Shape, fill: &'static str, stroke: &'static str) -> Look {
    Look { shape, fill, stroke, dashed: false }
}

/// Each kind has a shape of its own, for those who cannot tell the colours apart.
static LOOKS: [(NodeKind, &str, Look); 5] = [
    (NodeKind::Choice, "choice", look(Shape::Rounded, "#e8f0fe", "#3b6fd4")),
    (NodeKind::DeadEnd, "dead end", look(Shape::Rectangle, "#fde8e6", "#c2413b")),
    (NodeKind::Solution, "solution", look(Shape::Hexagon, "#bfeccb", "#1a7a3c")),
    (NodeKind::Failed, "failed subtree", look(Shape::Trapezoid, "#eeeff2", "#737c8c")),
    (
        NodeKind::Cut,
        "cut short",
        Look { dashed: true, ..look(Shape::Ellipse, "#fff4d6", "#9a6b00") },
    ),
];

fn diagram(tree: &SearchTree, title: &str) -> Tree {
    let drawn = |node: &TreeNode| {
        let label = match node.kind {
            NodeKind::Failed => format!("{}\n{} nodes", node.label, node.size),
            NodeKind::Cut => format!("{}\n… cut", node.label),
            _ => node.label.clone(),
        };
        (label, &LOOKS[node.kind as usize].2)
    };
    let (label, look) = drawn(&tree.nodes[0]);
    let mut diagram = Tree::new(label, look);
    for node in &tree.nodes[1..] {
        let (label, look) = drawn(node);
        diagram.add(node.parent.unwrap_or(0), label, look);
    }
    let is_used = |kind| tree.nodes.iter().any(|node| node.kind == kind);
    let used = LOOKS.iter().filter(|(kind, ..)| is_used(*kind));
    diagram.legend = used.map(|(_, meaning, look)| (look, *meaning)).collect();
    diagram.title = title.into();
    diagram
}
