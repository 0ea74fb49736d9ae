//! From an outline to a tree diagram.
//!
//! A step is a node. A loop's condition is a child of the loop, the first or the last as it is
//! tested. Several steps at the top get a root of their own. Each node carries its lines of the
//! outline, so that importing the diagram loses nothing.

use backtrail_diagram::{Look, Property, Shape, Tree, wrap};

use crate::outline::{Kind, Outline, Step, VERSION, escape, heading, notes};

/// The property that holds a node's lines, after a line with their version.
pub const SOURCE_PROPERTY: &str = "backtrail.outline";

/// The label of the root over several steps at the top.
pub const ROOT_LABEL: &str = "design";

/// A look as it is, and dashed for a step whose children are hidden.
const fn looks(shape: Shape, fill: &'static str, stroke: &'static str) -> [Look; 2] {
    [Look { shape, fill, stroke, dashed: false }, Look { shape, fill, stroke, dashed: true }]
}

static BLOCK: [Look; 2] = looks(Shape::Rectangle, "#eff3fb", "#566072");
static PROCEDURE: [Look; 2] = looks(Shape::Rectangle, "#e9defa", "#6741a8");
static CONDITION: [Look; 2] = looks(Shape::Diamond, "#fff1c7", "#8a6100");
static LOOP: [Look; 2] = looks(Shape::Rounded, "#dcf4e3", "#146632");

/// A diagram, and what its nodes stand for.
#[derive(Debug)]
pub struct Drawing {
    /// Ready to lay out or write.
    pub tree: Tree,
    /// By node, the index of its step; `None` for a root over several steps.
    pub steps: Vec<Option<usize>>,
}

impl Outline {
    /// The number of levels below the root of the whole diagram.
    pub fn levels(&self) -> usize {
        let own =
            |step: &Step| step.depth + usize::from(matches!(step.kind, Kind::While | Kind::Do));
        self.steps.iter().map(own).max().unwrap_or(0) + usize::from(self.root().is_none())
    }

    /// The diagram down to `depth` levels below its root, without the descendants of folded steps.
    pub fn draw(&self, depth: usize, is_folded: impl Fn(&Step) -> bool) -> Drawing {
        let depth_of_top = usize::from(self.root().is_none());
        let is_open = |step: &Step| step.depth + depth_of_top < depth && !is_folded(step);
        let mut painter = Painter { outline: self, is_open, nodes: Vec::new() };
        match self.root() {
            Some(root) => painter.step(root, None),
            None => {
                let look = &BLOCK[usize::from(depth == 0)];
                painter.nodes.push(Painted::bare(None, None, ROOT_LABEL, look));
                if depth > 0 {
                    painter.children(&self.top, 0);
                }
            }
        }
        let root = &mut painter.nodes[0];
        let preamble = &self.source[..self.steps[0].source.start];
        root.source = Some(format!("{preamble}{}", root.source.as_deref().unwrap_or_default()));
        assemble(painter.nodes)
    }

    /// The step that all others refine, if there is one.
    pub(crate) fn root(&self) -> Option<usize> {
        match self.top[..] {
            [only] => Some(only),
            [first, _] if self.steps[first].kind == Kind::Do => Some(first),
            _ => None,
        }
    }
}

pub fn shape(kind: Kind) -> Shape {
    looks_of(kind)[0].shape
}

fn looks_of(kind: Kind) -> &'static [Look; 2] {
    match kind {
        Kind::Block | Kind::Return => &BLOCK,
        Kind::Procedure | Kind::Call => &PROCEDURE,
        Kind::If | Kind::ElseIf | Kind::Else | Kind::DoWhile | Kind::Until => &CONDITION,
        Kind::While | Kind::Do | Kind::For => &LOOP,
    }
}

/// The label of a `do` whose children are hidden.
pub fn closed_label(step: &Step, test: &Step) -> String {
    format!("{} … {}", step.label(), test.label())
}

/// Text without the characters that a picture or XML cannot show.
pub fn printable(text: &str) -> String {
    text.replace(|char| char == '\t' || escape::is_unwritable(char), " ")
}

struct Painted {
    parent: Option<usize>,
    step: Option<usize>,
    label: String,
    look: &'static Look,
    notes: String,
    source: Option<String>,
}

impl Painted {
    fn bare(parent: Option<usize>, step: Option<usize>, label: &str, look: &'static Look) -> Self {
        let columns = match look.shape {
            // A diamond is about twice as wide as its text.
            Shape::Diamond => 14,
            _ if PROCEDURE.contains(look) => 26,
            _ => 18,
        };
        // A long text widens too, or it would be a tower.
        let columns = columns.max((label.chars().count() * 3).isqrt().min(60));
        let label = wrap(printable(label).trim(), columns).join("\n");
        Self { parent, step, label, look, notes: String::new(), source: None }
    }
}

struct Painter<'a, F> {
    outline: &'a Outline,
    is_open: F,
    nodes: Vec<Painted>,
}

impl<F: Fn(&Step) -> bool> Painter<'_, F> {
    fn children(&mut self, steps: &[usize], parent: usize) {
        for &step in steps.iter().filter(|&&step| !self.outline.steps[step].kind.is_test()) {
            self.step(step, Some(parent));
        }
    }

    fn step(&mut self, index: usize, parent: Option<usize>) {
        let outline = self.outline;
        let step = &outline.steps[index];
        let test = outline.test_of(index);
        let is_open = (self.is_open)(step);
        let mut source = outline.source[step.source.clone()].to_owned();
        let text = match test.map(|test| &outline.steps[test]) {
            Some(test) if !is_open => {
                source += &outline.source[test.source.clone()];
                closed_label(step, test)
            }
            _ if is_open && step.kind == Kind::While => heading::join(Kind::While, ""),
            _ => step.label(),
        };
        let look = &looks_of(step.kind)[usize::from(!is_open && !step.children.is_empty())];
        let node = self.nodes.len();
        let bare = Painted::bare(parent, Some(index), &text, look);
        let notes = notes(&step.details).replace(escape::is_unwritable, " ");
        self.nodes.push(Painted { notes, source: Some(source), ..bare });
        if !is_open {
            return;
        }
        if step.kind == Kind::While {
            self.nodes.push(Painted::bare(Some(node), Some(index), &step.text, &CONDITION[0]));
        }
        self.children(&step.children, node);
        if let Some(test) = test {
            self.step(test, Some(node));
        }
    }
}

fn assemble(nodes: Vec<Painted>) -> Drawing {
    let mut tree = Tree::new(nodes[0].label.clone(), nodes[0].look);
    let mut steps = Vec::new();
    let mut notes = Vec::new();
    let mut sources = Vec::new();
    for node in nodes {
        if let Some(parent) = node.parent {
            tree.add(parent, node.label, node.look);
        }
        let stored = |lines: String| format!("@outline {VERSION}\n{}", escape::encode(&lines));
        steps.push(node.step);
        notes.push(node.notes);
        sources.push(node.source.map(stored).unwrap_or_default());
    }
    tree.properties = vec![
        Property { name: "description", values: notes },
        Property { name: SOURCE_PROPERTY, values: sources },
    ];
    Drawing { tree, steps }
}
