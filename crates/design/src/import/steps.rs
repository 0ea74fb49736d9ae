//! From the nodes of a tree to steps.
//!
//! What is seen decides: a node's shape gives its kind, and its label its prose. The lines that a
//! node of ours carries add its details, and its exact prose while the label still shows that.

use backtrail_diagram::Shape;

use super::graph::{Graph, Node, plain};
use super::rooting::Rooted;
use crate::draw::{self, ROOT_LABEL, printable};
use crate::error::{Position, Result};
use crate::outline::{Detail, Kind, Outline, Step, Tag, escape, heading, notes};

/// Labels that say no more than the shape of a loop does.
const NAMELESS: [&str; 3] = ["loop", "repeat", "while"];

#[derive(Default)]
pub struct Found {
    pub preamble: Vec<Detail>,
    pub steps: Vec<Step>,
    /// The lines that the nodes carry, in the order of the steps.
    pub carried: String,
}

pub fn read(graph: &Graph, tree: &Rooted) -> Result<Found> {
    let carried = |(index, node): (usize, &Node)| {
        carried(node).map_err(|cause| graph.error(index, format!("{}: {cause}", node.name())))
    };
    let carried = graph.nodes.iter().enumerate().map(carried).collect::<Result<Vec<_>>>()?;
    let shape = |&node: &usize| &graph.nodes[node].shape;
    let is_uniform = tree.members.iter().all(|node| shape(node) == shape(&tree.root));
    let nodes = &graph.nodes;
    let children = &tree.children;
    let mut reader =
        Reader { nodes, children, carried: &carried, is_uniform, found: Found::default() };
    let is_added_root = carried[tree.root].as_ref().is_some_and(|lines| lines.steps.is_empty())
        && nodes[tree.root].label == ROOT_LABEL
        && !children[tree.root].is_empty();
    if is_added_root {
        reader.take_lines(tree.root);
        reader.siblings(&children[tree.root], 0);
    } else {
        reader.siblings(&[tree.root], 0);
    }
    Ok(reader.found)
}

fn carried(node: &Node) -> std::result::Result<Option<Outline>, String> {
    let source = node.source.trim_start();
    if source.is_empty() {
        return Ok(None);
    }
    let (version, lines) = source.split_once('\n').unwrap_or((source, ""));
    let read = |text: &str| Outline::fragment(text).map_err(|error| error.cause);
    read(version)?;
    let lines = escape::decode(lines).filter(|_| version.starts_with("@outline "));
    read(&lines.ok_or("the outline that it carries is damaged")?).map(Some)
}

/// Whether a label is `text`, but for wrapping.
fn shows(label: &str, text: &str) -> bool {
    let text = printable(text);
    let rest =
        label.lines().try_fold(&*text, |rest, line| rest.trim_start().strip_prefix(line.trim()));
    rest.is_some_and(|rest| rest.trim().is_empty())
}

/// A loop that has a diamond for its condition.
struct Loop<'a> {
    node: usize,
    name: &'a str,
    condition: usize,
    body: &'a [usize],
    details: Vec<Detail>,
}

struct Reader<'a> {
    nodes: &'a [Node],
    children: &'a [Vec<usize>],
    carried: &'a [Option<Outline>],
    is_uniform: bool,
    found: Found,
}

impl<'a> Reader<'a> {
    /// The step that a node was drawn for.
    fn original(&self, node: usize) -> Option<&'a Step> {
        self.carried[node].as_ref()?.steps.first()
    }

    fn shape(&self, node: usize) -> Shape {
        let shape = self.nodes[node].nearest_shape();
        let is_as_drawn = self.original(node).is_some_and(|step| draw::shape(step.kind) == shape);
        if self.is_uniform && !is_as_drawn { Shape::Rectangle } else { shape }
    }

    /// The label of a node, without the line breaks that we put there.
    fn label(&self, node: usize, original: Option<&Step>) -> String {
        let label = &self.nodes[node].label;
        let Some(step) = original else {
            let is_structure = self.shape(node) != Shape::Rectangle;
            return label
                .strip_suffix(':')
                .filter(|_| is_structure)
                .unwrap_or(label)
                .trim_end()
                .into();
        };
        let same = [step.label(), step.text.clone(), step.typed.clone()];
        match same.into_iter().find(|text| shows(label, text)) {
            Some(text) => text,
            None if step.text.contains('\n') => label.clone(),
            None => label.replace('\n', " "),
        }
    }

    /// The kind and prose of the step that a node was drawn for, if `label` is still its own.
    fn unchanged(&self, node: usize, label: &str) -> Option<(Kind, &'a str)> {
        let step =
            self.original(node).filter(|step| step.kind != Kind::Block && step.label() == label)?;
        Some((step.kind, &step.text))
    }

    fn take_lines(&mut self, node: usize) {
        if let Some(lines) = &self.carried[node] {
            if !self.found.carried.is_empty() && !self.found.carried.ends_with('\n') {
                self.found.carried.push('\n');
            }
            self.found.carried += &lines.source;
            self.found.preamble.extend_from_slice(&lines.preamble);
        }
    }

    /// The details that a node carries, with the notes that yEd shows.
    fn details(&mut self, node: usize) -> Vec<Detail> {
        self.take_lines(node);
        let mut details = self.original(node).map(|step| step.details.clone()).unwrap_or_default();
        let Node { description, url, .. } = &self.nodes[node];
        let note = |text: &str| {
            (!text.is_empty()).then(|| Detail {
                tag: Tag::Note,
                text: text.into(),
                at: Position::START,
            })
        };
        if !shows(&printable(description), &notes(&details)) {
            details.retain(|detail| detail.tag != Tag::Note);
            details.splice(..0, note(plain(description, false).trim()));
        }
        details.extend(note(url));
        details
    }

    fn push(&mut self, kind: Kind, text: &str, depth: usize, details: Vec<Detail>) {
        self.found.steps.push(Step { kind, text: text.into(), depth, details, ..Step::default() });
    }

    fn siblings(&mut self, nodes: &[usize], depth: usize) {
        let mut before = Kind::Block;
        for &node in nodes {
            let label = self.label(node, self.original(node));
            let (kind, text) = match self.shape(node) {
                Shape::Rounded => {
                    self.repetition(node, &label, depth);
                    before = Kind::Block;
                    continue;
                }
                Shape::Diamond => match self.unchanged(node, &label).or(heading::keyword(&label)) {
                    Some((Kind::If, text)) => (Kind::If, text),
                    Some((kind, text)) if kind.is_later_branch() && before.admits_else() => {
                        (kind, text)
                    }
                    _ => (Kind::If, &*label),
                },
                _ => match (heading::keyword(&label), self.original(node)) {
                    (
                        Some((kind @ (Kind::Procedure | Kind::Call | Kind::Return), text)),
                        Some(was),
                    ) if was.kind == kind && label != was.typed => (kind, text),
                    _ => (Kind::Block, &*label),
                },
            };
            let details = self.details(node);
            self.push(kind, text, depth, details);
            self.siblings(&self.children[node], depth + 1);
            before = kind;
        }
    }

    /// Whether a child of a loop is its condition: a diamond without children, and not an `if`.
    fn is_condition(&self, node: usize) -> bool {
        let is_branch = |kind: Kind| kind == Kind::If || kind.is_later_branch();
        self.shape(node) == Shape::Diamond
            && self.children[node].is_empty()
            && !self.original(node).is_some_and(|step| is_branch(step.kind))
    }

    fn repetition(&mut self, node: usize, label: &str, depth: usize) {
        let children = &self.children[node][..];
        let details = self.details(node);
        if let Some([step, test]) = self.carried[node].as_ref().map(|lines| &lines.steps[..])
            && shows(&self.nodes[node].label, &draw::closed_label(step, test))
        {
            self.push(Kind::Do, &step.text, depth, details);
            self.siblings(children, depth + 1);
            return self.push(test.kind, &test.text, depth, test.details.clone());
        }
        let (keyword, text) = heading::keyword(label).unwrap_or((Kind::Block, label));
        let is_condition =
            |&(&child, _): &(&usize, _)| keyword != Kind::For && self.is_condition(child);
        let first = children.split_first().filter(is_condition);
        let last = children.split_last().filter(is_condition);
        let ends_with_until = last.is_some_and(|(&last, _)| {
            matches!(heading::keyword(&self.nodes[last].label), Some((Kind::Until, _)))
        });
        let may_test_first = keyword == Kind::While || keyword != Kind::Do && !ends_with_until;
        let name = if NAMELESS.contains(&&*label.to_lowercase()) { "" } else { label };
        match (first.filter(|_| may_test_first), last) {
            (Some((&condition, body)), _) => {
                self.tested_first(Loop { node, name, condition, body, details }, depth);
            }
            (None, Some((&condition, body))) => {
                let name = if keyword == Kind::Do { text } else { name };
                self.tested_last(Loop { node, name, condition, body, details }, depth);
            }
            (None, None) => {
                match keyword {
                    Kind::For | Kind::While => self.push(keyword, text, depth, details),
                    _ => self.push(Kind::While, label, depth, details),
                }
                self.siblings(children, depth + 1);
            }
        }
    }

    fn tested_first(&mut self, found: Loop, depth: usize) {
        let Loop { node, name, condition, body, mut details } = found;
        let was = self.original(condition).or(self.original(node));
        let label = self.label(condition, was);
        let test = match heading::keyword(&label) {
            Some((Kind::While, rest)) if was.is_none_or(|was| was.text != label) => rest,
            _ => &label,
        };
        // A `while` has no prose but its condition, so a name becomes a step around it.
        let is_named = !name.is_empty() && name != test && name != heading::join(Kind::While, test);
        if is_named {
            self.push(Kind::Block, name, depth, Vec::new());
        }
        let depth = depth + usize::from(is_named);
        details.extend(self.details(condition));
        self.push(Kind::While, test, depth, details);
        self.siblings(body, depth + 1);
    }

    fn tested_last(&mut self, found: Loop, depth: usize) {
        let Loop { node, name, condition, body, mut details } = found;
        // The code of a `while` is that of its condition, and moves with it.
        let was_while = self.original(node).is_some_and(|step| step.kind == Kind::While);
        let moves = |detail: &mut Detail| was_while && !matches!(detail.tag, Tag::Note | Tag::Data);
        let mut code: Vec<_> = details.extract_if(.., moves).collect();
        self.push(Kind::Do, name, depth, details);
        self.siblings(body, depth + 1);
        let label = self.label(condition, self.original(condition).or(self.original(node)));
        let (kind, test) = match heading::keyword(&label) {
            Some(test @ (Kind::While | Kind::Until, _)) => test,
            _ => (Kind::While, &*label),
        };
        code.extend(self.details(condition));
        self.push(kind, test, depth, code);
    }
}
