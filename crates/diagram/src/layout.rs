//! Tidy tree layout in linear time, without recursion.
//!
//! The method is Walker's as Buchheim, Jünger and Leipert made it linear, with nodes of differing
//! widths. Subtrees are laid out bottom up and pushed together until their facing contours are a
//! gap apart; a parent is centred over its first and last child. A contour is followed from a node
//! to its outermost child, or where it has none along a thread into a neighbouring subtree. Every
//! position is relative to an ancestor's, so that moving a subtree takes one step.

use crate::Tree;
use crate::text::node_size;

const SIBLING_GAP: f64 = 8.0;
const COUSIN_GAP: f64 = 14.0;
const LEVEL_GAP: f64 = 30.0;

const NONE: u32 = u32::MAX;

/// Where a node is: its centre and its size.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Frame {
    /// Rightwards from the left edge of the layout.
    pub x: f64,
    /// Downwards from the top edge.
    pub y: f64,
    /// From side to side.
    pub width: f64,
    /// From top to bottom.
    pub height: f64,
}

/// A frame for each node of a tree. No two overlap.
#[derive(Clone, Debug)]
pub struct Layout {
    /// By node.
    pub frames: Vec<Frame>,
    /// Of the whole.
    pub width: f64,
    /// Of the whole.
    pub height: f64,
}

#[derive(Clone, Copy)]
struct Walk {
    parent: u32,
    first_child: u32,
    last_child: u32,
    next_sibling: u32,
    /// Its place among its siblings.
    number: u32,
    thread: u32,
    /// The latest subtree root that had this node on its right contour.
    ancestor: u32,
    half_width: f64,
    /// Its centre, before its ancestors' offsets are added.
    x: f64,
    /// What is added to the centre of everything below it.
    offset: f64,
    /// Moves still to be shared out among the siblings to its left.
    shift: f64,
    change: f64,
}

impl Tree {
    /// Lays the tree out from the top down.
    pub fn layout(&self) -> Layout {
        let size = |node: &crate::Node| node_size(&node.label, node.look.shape);
        let frame = |(width, height)| Frame { x: 0.0, y: 0.0, width, height };
        let mut frames: Vec<_> = self.nodes().iter().map(size).map(frame).collect();
        let width = self.place_across(&mut frames);
        let height = self.place_down(&mut frames);
        Layout { frames, width, height }
    }

    fn place_across(&self, frames: &mut [Frame]) -> f64 {
        let mut walker = Walker::new(self, frames);
        // A child comes after its parent, so going backwards is going bottom up.
        (0..frames.len() as u32).rev().for_each(|node| walker.join_children(node));
        frames[0].x = walker.0[0].x;
        for (parent, child) in self.edges() {
            let above = walker.0[parent].offset;
            walker.0[child].offset += above;
            frames[child].x = walker.0[child].x + above;
        }
        let left = frames.iter().map(|f| f.x - f.width / 2.0).fold(f64::INFINITY, f64::min);
        frames.iter_mut().for_each(|frame| frame.x -= left);
        frames.iter().map(|frame| frame.x + frame.width / 2.0).fold(0.0, f64::max)
    }

    /// Each level is as high as its highest node.
    fn place_down(&self, frames: &mut [Frame]) -> f64 {
        let mut depths = vec![0; frames.len()];
        let mut heights = vec![frames[0].height];
        for (parent, child) in self.edges() {
            depths[child] = depths[parent] + 1;
            heights.resize(heights.len().max(depths[child] + 1), 0.0);
            heights[depths[child]] = heights[depths[child]].max(frames[child].height);
        }
        let mut bottom = -LEVEL_GAP;
        let top = |height: &f64| {
            bottom += LEVEL_GAP + height;
            bottom - height
        };
        let tops: Vec<_> = heights.iter().map(top).collect();
        for (frame, depth) in frames.iter_mut().zip(depths) {
            frame.y = tops[depth] + frame.height / 2.0;
        }
        bottom
    }
}

struct Walker(Vec<Walk>);

/// A node on a contour, with the sum of the offsets above it.
#[derive(Clone, Copy)]
struct Edge {
    node: u32,
    offset: f64,
}

impl Walker {
    fn new(tree: &Tree, frames: &[Frame]) -> Self {
        let walk = |(node, frame): (usize, &Frame)| Walk {
            parent: NONE,
            first_child: NONE,
            last_child: NONE,
            next_sibling: NONE,
            number: 0,
            thread: NONE,
            ancestor: node as u32,
            half_width: frame.width / 2.0,
            x: 0.0,
            offset: 0.0,
            shift: 0.0,
            change: 0.0,
        };
        let mut walks: Vec<_> = frames.iter().enumerate().map(walk).collect();
        for (parent, child) in tree.edges() {
            walks[child].parent = parent as u32;
            match std::mem::replace(&mut walks[parent].last_child, child as u32) {
                NONE => walks[parent].first_child = child as u32,
                before => {
                    walks[before as usize].next_sibling = child as u32;
                    walks[child].number = walks[before as usize].number + 1;
                }
            }
        }
        Self(walks)
    }

    fn at(&mut self, node: u32) -> &mut Walk {
        &mut self.0[node as usize]
    }

    /// Sets the laid-out subtrees of a node's children side by side, and the node over them.
    fn join_children(&mut self, parent: u32) {
        let Walk { first_child: first, last_child: last, .. } = *self.at(parent);
        if first == NONE {
            return;
        }
        let mut before = first;
        let mut default_ancestor = first;
        while before != last {
            let Walk { next_sibling: child, x, half_width, .. } = *self.at(before);
            let walk = self.at(child);
            let beside = x + half_width + SIBLING_GAP + walk.half_width;
            (walk.offset, walk.x) = (beside - walk.x, beside);
            default_ancestor = self.separate(first, before, child, default_ancestor);
            before = child;
        }
        self.spread(first);
        self.at(parent).x = f64::midpoint(self.at(first).x, self.at(last).x);
    }

    fn below(&self, edge: Edge, child: fn(&Walk) -> u32) -> Option<Edge> {
        let walk = &self.0[edge.node as usize];
        let node = if child(walk) == NONE { walk.thread } else { child(walk) };
        (node != NONE).then_some(Edge { node, offset: edge.offset + walk.offset })
    }

    /// Moves the subtree of `child` right until it clears those from `first` to `before`.
    fn separate(&mut self, first: u32, before: u32, child: u32, default_ancestor: u32) -> u32 {
        let leftwards = |walk: &Walk| walk.first_child;
        let rightwards = |walk: &Walk| walk.last_child;
        let start = |node| Edge { node, offset: 0.0 };
        // The two contours of the earlier subtrees, and the two of the new one.
        let [mut old_left, mut old_right, mut new_left, mut new_right] =
            [first, before, child, child].map(start);
        loop {
            match (self.below(old_right, rightwards), self.below(new_left, leftwards)) {
                (Some(old), Some(new)) => {
                    (old_right, new_left) = (old, new);
                    old_left = self.below(old_left, leftwards).unwrap_or(old_left);
                    new_right = self.below(new_right, rightwards).unwrap_or(new_right);
                }
                (Some(deeper), None) => {
                    self.thread(new_right, deeper);
                    return default_ancestor;
                }
                (None, Some(deeper)) => {
                    self.thread(old_left, deeper);
                    return child;
                }
                (None, None) => return default_ancestor,
            }
            self.at(new_right.node).ancestor = child;
            let old = *self.at(old_right.node);
            let new = *self.at(new_left.node);
            let overlap = (old.x + old_right.offset + old.half_width + COUSIN_GAP)
                - (new.x + new_left.offset - new.half_width);
            if overlap > 0.0 {
                let is_sibling = self.at(old.ancestor).parent == self.at(child).parent;
                self.push(if is_sibling { old.ancestor } else { default_ancestor }, child, overlap);
                new_left.offset += overlap;
                new_right.offset += overlap;
            }
        }
    }

    /// Lets a contour that ends at `end` go on at `deeper`.
    fn thread(&mut self, end: Edge, deeper: Edge) {
        let walk = self.at(end.node);
        (walk.thread, walk.offset) = (deeper.node, deeper.offset - end.offset);
    }

    /// Moves `child` away from its sibling `obstacle`, and notes that those between should follow.
    fn push(&mut self, obstacle: u32, child: u32, distance: f64) {
        let each = distance / f64::from(self.at(child).number - self.at(obstacle).number);
        self.at(obstacle).change += each;
        let walk = self.at(child);
        walk.change -= each;
        walk.shift += distance;
        walk.x += distance;
        walk.offset += distance;
    }

    /// Carries out the noted moves, so that small subtrees stand evenly between large ones.
    fn spread(&mut self, first: u32) {
        let mut node = first;
        let mut shift = 0.0;
        let mut slope = 0.0;
        while node != NONE {
            let walk = self.at(node);
            // A pushed subtree has made its own move already.
            shift += slope - walk.shift;
            slope += walk.change;
            walk.x += shift;
            walk.offset += shift;
            node = walk.next_sibling;
        }
    }
}
