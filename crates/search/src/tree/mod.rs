//! Recording the tree of a search.

mod draw;

use std::fmt;

use crate::{Control, Event, Meter, Outcome, Problem, Stepper};

/// What to record of a search.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct TreeOptions {
    /// Search no more than this many choices deep.
    pub depth: usize,
    /// Search no more than this many nodes; a million by default.
    pub max_nodes: u64,
    /// Take no more than this many steps, not counting solutions.
    #[doc(hidden)]
    pub max_steps: u64,
    /// End at the first solution.
    pub first: bool,
    /// Keep every node of a subtree without a solution, instead of one node with its size.
    pub expand: bool,
}

impl Default for TreeOptions {
    fn default() -> Self {
        Self {
            depth: usize::MAX,
            max_nodes: 1_000_000,
            max_steps: u64::MAX,
            first: false,
            expand: false,
        }
    }
}

/// What became of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NodeKind {
    /// The search went on from here, as its children show.
    Choice,
    /// No choice is allowed here.
    DeadEnd,
    /// A whole solution.
    Solution,
    /// It stands for a subtree without a solution.
    Failed,
    /// A limit ended the search here, so there is more below than is shown.
    Cut,
}

impl fmt::Display for NodeKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["choice", "dead-end", "solution", "failed", "cut"][*self as usize])
    }
}

/// A state that the search reached.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TreeNode {
    /// An earlier node; `None` for the root.
    pub parent: Option<usize>,
    /// The choice that led here.
    pub label: String,
    /// What became of it.
    pub kind: NodeKind,
    /// The nodes searched in its subtree, itself included.
    pub size: u64,
}

/// The tree of a search.
#[derive(Clone, Debug)]
pub struct SearchTree {
    nodes: Vec<TreeNode>,
    outcome: Outcome<()>,
}

/// A node that the search has not left yet.
struct Open {
    node: usize,
    /// Nothing but failure has been seen below it.
    barren: bool,
}

impl SearchTree {
    /// Searches `problem` and records what it meets. If `control` stops the search, the tree so far
    /// is kept, and [`outcome`](Self::outcome) says so.
    pub fn record<P: Problem<Choice: fmt::Display>>(
        problem: P,
        options: TreeOptions,
        control: &Control,
    ) -> Self {
        let root =
            TreeNode { parent: None, label: "start".into(), kind: NodeKind::Choice, size: 1 };
        let mut tree = Self { nodes: vec![root], outcome: Ok(()) };
        let mut path = vec![Open { node: 0, barren: true }];
        let complete = tree.grow(Stepper::new(problem), &mut path, options, control);
        tree.outcome = complete.map(drop);
        while let Some(open) = path.pop() {
            if complete != Ok(true) {
                tree.nodes[open.node].kind = NodeKind::Cut;
            }
            tree.leave(open, &mut path, true);
        }
        tree
    }

    /// Returns whether the search came to its natural end.
    fn grow<P: Problem<Choice: fmt::Display>>(
        &mut self,
        mut stepper: Stepper<P>,
        path: &mut Vec<Open>,
        options: TreeOptions,
        control: &Control,
    ) -> Outcome<bool> {
        let mut meter = Meter::start(control)?;
        let mut searched = 1;
        let mut steps = 0;
        meter.node(0)?;
        while let Some(open) = path.last_mut() {
            if stepper.depth() >= options.depth && stepper.skip_below() {
                self.nodes[open.node].kind = NodeKind::Cut;
                open.barren = false;
            }
            let Some(event) = stepper.next() else { break };
            steps += u64::from(!matches!(event, Event::Solution));
            let is_full = matches!(event, Event::Place(_)) && searched >= options.max_nodes;
            if is_full || steps > options.max_steps {
                return Ok(false);
            }
            meter.event(&event, stepper.depth())?;
            match event {
                Event::Reject(_) => {}
                Event::Place(choice) => {
                    let parent = Some(open.node);
                    let label = choice.to_string();
                    path.push(Open { node: self.nodes.len(), barren: true });
                    self.nodes.push(TreeNode { parent, label, kind: NodeKind::Choice, size: 1 });
                    searched += 1;
                }
                Event::Solution => {
                    self.nodes[open.node].kind = NodeKind::Solution;
                    open.barren = false;
                    if options.first {
                        break;
                    }
                }
                Event::Undo(_) => {
                    let Some(open) = path.pop() else { break };
                    self.leave(open, path, options.expand);
                }
            }
        }
        Ok(true)
    }

    fn leave(&mut self, open: Open, path: &mut [Open], expand: bool) {
        let node = &mut self.nodes[open.node];
        let size = node.size;
        if node.kind == NodeKind::Choice && size == 1 {
            node.kind = NodeKind::DeadEnd;
        } else if open.barren && !expand {
            node.kind = NodeKind::Failed;
            self.nodes.truncate(open.node + 1);
        }
        if let Some(parent) = path.last_mut() {
            parent.barren &= open.barren;
            self.nodes[parent.node].size += size;
        }
    }

    /// The nodes in the order in which the search reached them, the root first.
    pub fn nodes(&self) -> &[TreeNode] {
        &self.nodes
    }

    /// The first `count` nodes, with those marked as cut that lose a part of their subtree.
    #[doc(hidden)]
    pub fn first_nodes(&self, count: usize) -> Self {
        let (kept, lost) = self.nodes.split_at(count.clamp(1, self.nodes.len()));
        let mut nodes = kept.to_vec();
        let mut above = lost.first().and_then(|node| node.parent);
        while let Some(node) = above {
            nodes[node].kind = NodeKind::Cut;
            above = nodes[node].parent;
        }
        Self { nodes, outcome: self.outcome }
    }

    /// The tree without what is below the nodes that `is_folded` picks by their number.
    #[doc(hidden)]
    pub fn folded(&self, is_folded: impl Fn(usize) -> bool) -> Self {
        let mut nodes: Vec<TreeNode> = Vec::new();
        // Each node's number in the new tree, or that of the folded node that hides it.
        let mut numbers = Vec::new();
        let mut folding = None;
        for (number, node) in self.nodes.iter().enumerate() {
            let parent = node.parent.map(|parent| numbers[parent]);
            if let Some(fold) = folding.filter(|_| parent == folding) {
                numbers.push(fold);
                let is_barren = !matches!(node.kind, NodeKind::Solution | NodeKind::Cut);
                let hider: &mut TreeNode = &mut nodes[fold];
                let stays_barren = is_barren && hider.kind != NodeKind::Cut;
                hider.kind = if stays_barren { NodeKind::Failed } else { NodeKind::Cut };
                continue;
            }
            folding = is_folded(number).then_some(nodes.len());
            numbers.push(nodes.len());
            nodes.push(TreeNode { parent, ..node.clone() });
        }
        Self { nodes, outcome: self.outcome }
    }

    /// `Err` if the control stopped the search.
    pub fn outcome(&self) -> Outcome<()> {
        self.outcome
    }
}
