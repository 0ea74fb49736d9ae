//! What is drawn.

/// The outline of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// With square corners.
    Rectangle,
    /// A rectangle with round corners.
    Rounded,
    /// An ellipse.
    Ellipse,
    /// With a point at the left and at the right.
    Hexagon,
    /// Wider at the bottom, like a subtree.
    Trapezoid,
    /// With a point at the middle of each side.
    Diamond,
}

/// How a node is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    /// Its outline.
    pub shape: Shape,
    /// The colour inside, as `#rrggbb`.
    pub fill: &'static str,
    /// The colour of the outline, as `#rrggbb`.
    pub stroke: &'static str,
    /// Whether the outline is dashed.
    pub dashed: bool,
}

/// A node of a [`Tree`].
#[derive(Clone, Debug)]
pub struct Node {
    /// An earlier node; `None` for the first, which is the root.
    pub parent: Option<usize>,
    /// Plain text, with a line feed where a line ends.
    pub label: String,
    /// How it is drawn.
    pub look: &'static Look,
}

/// Text that GraphML carries beside the labels, and yEd shows among a node's properties.
#[derive(Clone, Debug)]
pub struct Property {
    /// yEd shows the one named `description` as a tooltip.
    pub name: &'static str,
    /// By node; empty where a node has none.
    pub values: Vec<String>,
}

/// Nodes, each after its parent. Siblings stand from left to right in the order they were added.
#[derive(Clone, Debug)]
pub struct Tree {
    /// What the diagram shows, as plain text.
    pub title: String,
    /// What each look means.
    pub legend: Vec<(&'static Look, &'static str)>,
    /// What the nodes carry unseen.
    pub properties: Vec<Property>,
    nodes: Vec<Node>,
}

impl Tree {
    /// A tree of just its root, which is node 0.
    pub fn new(label: String, look: &'static Look) -> Self {
        let nodes = vec![Node { parent: None, label, look }];
        Self { title: String::new(), legend: Vec::new(), properties: Vec::new(), nodes }
    }

    /// Adds a last child to `parent`, which must exist, and returns its index.
    pub fn add(&mut self, parent: usize, label: String, look: &'static Look) -> usize {
        assert!(parent < self.nodes.len(), "a node comes after its parent");
        self.nodes.push(Node { parent: Some(parent), label, look });
        self.nodes.len() - 1
    }

    /// Every node.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// Each parent and child.
    pub(crate) fn edges(&self) -> impl Iterator<Item = (usize, usize)> {
        self.nodes.iter().enumerate().filter_map(|(child, node)| Some((node.parent?, child)))
    }
}
