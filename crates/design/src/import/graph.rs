//! The nodes and edges of GraphML, in the dialects of yEd, of yEd Live and of plainer writers.
//!
//! yEd keeps a node's place, label and shape in one element. yEd Live has a key for each, and may
//! move a value to a table that nodes share. A key is known by its name, for its id varies.

use std::collections::HashMap;

use backtrail_diagram::Shape;
use backtrail_text::with_line_feeds;

use super::html;
use super::xml::{Element, error_at};
use crate::draw::SOURCE_PROPERTY;
use crate::error::{Error, Result, brief};

/// From the least coordinate to the greatest, across and then down.
pub type Bounds = [[f64; 2]; 2];

#[derive(Default)]
pub struct Node {
    pub id: String,
    pub label: String,
    /// The name of its shape, in lower case and without separators.
    pub shape: String,
    pub bounds: Bounds,
    pub description: String,
    pub url: String,
    /// What [`SOURCE_PROPERTY`] holds.
    pub source: String,
    pub is_group: bool,
    has_no_border: bool,
    pub offset: usize,
}

impl Node {
    /// The nearest of the three shapes of a design.
    pub fn nearest_shape(&self) -> Shape {
        match &*self.shape {
            "diamond" | "diamond2" | "decision" => Shape::Diamond,
            "roundrectangle" | "looplimit" => Shape::Rounded,
            _ => Shape::Rectangle,
        }
    }

    /// Whether it is drawn as a remark: an annotation, a note, or bare text.
    pub fn looks_like_caption(&self) -> bool {
        self.has_no_border || ["annotation", "umlnotenode", "voidnodestyle"].contains(&&*self.shape)
    }

    /// Twice its centre, across (0) or down (1).
    pub fn place(&self, axis: usize) -> f64 {
        self.bounds[axis].iter().sum()
    }

    /// What a message calls it.
    pub fn name(&self) -> String {
        format!("\"{}\" ({})", brief(&self.label), brief(&self.id))
    }
}

pub struct Graph<'a> {
    pub text: &'a str,
    pub nodes: Vec<Node>,
    /// The source and the target.
    pub edges: Vec<[usize; 2]>,
    /// Each with the offset of its edge.
    pub edge_labels: Vec<(usize, String)>,
}

impl Graph<'_> {
    pub fn error(&self, node: usize, cause: impl Into<String>) -> Error {
        error_at(self.text, self.nodes[node].offset, cause)
    }
}

pub fn read<'a>(root: &Element, text: &'a str) -> Result<Graph<'a>> {
    let reader = Reader::new(root);
    let mut graph = Graph { text, nodes: Vec::new(), edges: Vec::new(), edge_labels: Vec::new() };
    let mut edges = Vec::new();
    let mut waiting: Vec<_> = root.all("graph").collect();
    while let Some(inner) = waiting.pop() {
        if let Some(edge) = inner.first("hyperedge") {
            return Err(error_at(text, edge.offset, "a tree has no hyperedge"));
        }
        edges.extend(inner.all("edge"));
        for node in inner.all("node") {
            graph.nodes.push(reader.node(node));
            waiting.extend(node.all("graph"));
        }
    }
    graph.nodes.sort_by_key(|node| node.offset);
    let mut ids = HashMap::new();
    for (index, node) in graph.nodes.iter().enumerate() {
        if ids.insert(node.id.as_str(), index).is_some() {
            return Err(graph.error(index, format!("two nodes have the id `{}`", brief(&node.id))));
        }
    }
    let end = |edge: &Element, name| {
        let id = edge.attribute(name).unwrap_or_default();
        let cause = || format!("the {name} of this edge, `{}`, is no node", brief(&id));
        ids.get(&*id).copied().ok_or_else(|| error_at(text, edge.offset, cause()))
    };
    let ends = edges.iter().map(|edge| Ok([end(edge, "source")?, end(edge, "target")?]));
    graph.edges = ends.collect::<Result<_>>()?;
    let labels = edges.iter().map(|edge| (edge.offset, reader.edge_label(edge)));
    graph.edge_labels = labels.filter(|(_, label)| !label.is_empty()).collect();
    Ok(graph)
}

struct Reader<'a> {
    /// The name of each key, in lower case, by its id.
    keys: HashMap<String, String>,
    default_style: Option<&'a Element<'a>>,
    shared: HashMap<String, &'a Element<'a>>,
}

impl<'a> Reader<'a> {
    fn new(root: &'a Element) -> Self {
        let name = |key: &Element| key.attribute("attr.name").unwrap_or_default().to_lowercase();
        let keys = root.all("key").filter_map(|key| Some((key.attribute("id")?.into(), name(key))));
        let style = root.all("key").find(|key| name(key) == "nodestyle");
        let tables = root.all("data").flat_map(|data| data.all("SharedData"));
        let shared = tables.flat_map(|table| &table.children);
        Self {
            keys: keys.collect(),
            default_style: style.and_then(|key| key.first("default")?.children.first()),
            shared: shared.filter_map(|it| Some((it.attribute("Key")?.into(), it))).collect(),
        }
    }

    fn node(&self, element: &'a Element) -> Node {
        let mut node = Node {
            id: element.attribute("id").unwrap_or_default().into(),
            is_group: element.first("graph").is_some()
                || element.attribute("yfiles.foldertype").is_some(),
            offset: element.offset,
            ..Node::default()
        };
        if let Some(style) = self.default_style {
            self.style(style, &mut node);
        }
        let mut plain_label = None;
        let mut is_drawn = false;
        for data in element.all("data") {
            let key = data.attribute("key").unwrap_or_default();
            let name = self.keys.get(&*key).map_or(&*key, String::as_str);
            let value = data.children.first().map(|value| self.resolved(value));
            let text = || value.unwrap_or(data).text.trim().to_owned();
            let number = || text().parse().ok().filter(|number: &f64| number.is_finite());
            match (name, value) {
                (SOURCE_PROPERTY, _) => node.source.clone_from(&value.unwrap_or(data).text),
                ("description", _) => node.description = with_line_feeds(text()),
                ("url", _) => node.url = with_line_feeds(text()),
                ("label", None) => plain_label = Some(text()),
                ("name" | "text", None) => plain_label = plain_label.or_else(|| Some(text())),
                ("x", None) => node.bounds[0] = [number().unwrap_or_default(); 2],
                ("y", None) => node.bounds[1] = [number().unwrap_or_default(); 2],
                ("nodelabels", Some(list)) => node.label = self.labels(list),
                ("nodestyle", Some(style)) => self.style(style, &mut node),
                ("nodegeometry", Some(rectangle)) => {
                    node.bounds = bounds(rectangle, ["X", "Width", "Y", "Height"]);
                    is_drawn = true;
                }
                (_, Some(graphics)) => is_drawn |= desktop(graphics, &mut node),
                _ => {}
            }
        }
        if node.label.trim().is_empty() {
            let id = (!is_drawn).then(|| node.id.clone());
            node.label = plain_label.or(id).unwrap_or_default();
        }
        node.label = with_line_feeds(node.label.trim().into());
        node
    }

    fn edge_label(&self, edge: &'a Element) -> String {
        joined(edge.all("data").map(|data| {
            let key = data.attribute("key").unwrap_or_default();
            let name = self.keys.get(&*key).map_or(&*key, String::as_str);
            match (name, data.children.first().map(|value| self.resolved(value))) {
                ("label" | "name" | "text", None) => data.text.clone(),
                ("edgelabels", Some(list)) => self.labels(list),
                (_, Some(graphics)) => {
                    joined(graphics.all("EdgeLabel").map(|label| plain(&label.text, false)))
                }
                _ => String::new(),
            }
        }))
    }

    /// The value that an element is, or refers to.
    fn resolved(&self, value: &'a Element) -> &'a Element<'a> {
        let key = (value.name() == "GraphMLReference").then(|| value.attribute("ResourceKey"));
        key.flatten().and_then(|key| self.shared.get(&*key).copied()).unwrap_or(value)
    }

    /// The value that an attribute such as `{y:GraphMLReference 3}` refers to.
    fn referred(&self, attribute: &str) -> Option<&'a Element<'a>> {
        let (_, key) = attribute.strip_suffix('}')?.split_once("GraphMLReference ")?;
        self.shared.get(key.trim()).copied()
    }

    fn labels(&self, list: &'a Element) -> String {
        let text = |label: &'a Element| {
            let inline = label.first("Label.Style").and_then(|style| style.children.first());
            let style = inline.map(|style| self.resolved(style));
            let style = style.or_else(|| self.referred(&label.attribute("Style")?));
            let is_html = style
                .is_some_and(|style| matches!(style.name(), "MarkupLabelStyle" | "HtmlLabelStyle"));
            match (label.first("Label.Text"), label.attribute("Text")) {
                (Some(text), _) => {
                    plain(&text.children.first().map_or(text, |it| self.resolved(it)).text, is_html)
                }
                (None, text) => {
                    let text = text.unwrap_or_default();
                    let literal = text.strip_prefix("{}").unwrap_or(&text);
                    plain(self.referred(&text).map_or(literal, |shared| &shared.text), is_html)
                }
            }
        };
        joined(list.all("Label").map(text))
    }

    fn style(&self, style: &'a Element, node: &mut Node) {
        let style = self.resolved(style);
        let has = |name, value: &str| {
            style.attribute(name).is_some_and(|found| found.eq_ignore_ascii_case(value))
        };
        let is_round =
            !has("cornerSize", "0") && !has("corners", "none") && !has("cornerStyle", "cut");
        node.has_no_border = has("stroke", "{x:Null}") || has("stroke", "none");
        node.is_group |= style.name() == "GroupNodeStyle";
        node.shape = match (style.name(), style.attribute("shape").or(style.attribute("type"))) {
            (_, Some(shape)) => shape_name(&shape),
            ("RectangleNodeStyle", _) if is_round => "roundrectangle".into(),
            ("RectangleNodeStyle" | "ShapeNodeStyle", _) => "rectangle".into(),
            (other, _) => shape_name(other),
        };
    }
}

/// Reads the graphics of a node from yEd, and says whether that is what they are.
fn desktop(graphics: &Element, node: &mut Node) -> bool {
    // A group has one look for when it is open and one for when it is closed.
    let active = graphics.first("Realizers").and_then(|looks| {
        looks.children.get(looks.attribute("active").and_then(|at| at.parse().ok()).unwrap_or(0))
    });
    let graphics = active.unwrap_or(graphics);
    if !graphics.name().ends_with("Node") {
        return false;
    }
    if let Some(geometry) = graphics.first("Geometry") {
        node.bounds = bounds(geometry, ["x", "width", "y", "height"]);
    }
    node.label = joined(graphics.all("NodeLabel").map(|label| plain(&label.text, false)));
    let border = graphics.first("BorderStyle").and_then(|border| border.attribute("hasColor"));
    node.has_no_border = border.is_some_and(|has_colour| has_colour == "false");
    let shape = graphics.first("Shape").and_then(|shape| shape.attribute("type"));
    node.shape = match (graphics.name(), shape.or(graphics.attribute("configuration"))) {
        // The frame of a group is rounded by default, and says nothing of its kind.
        ("GroupNode" | "GenericGroupNode", _) | ("ShapeNode", None) => "rectangle".into(),
        (_, Some(shape)) => shape_name(&shape),
        (other, None) => shape_name(other),
    };
    true
}

fn shape_name(name: &str) -> String {
    name.rsplit('.').next().unwrap_or(name).replace(['_', '-'], "").to_lowercase()
}

fn bounds(element: &Element, names: [&str; 4]) -> Bounds {
    let [x, width, y, height] = names.map(|name| {
        let number = element.attribute(name).and_then(|value| value.trim().parse().ok());
        number.filter(|number: &f64| number.is_finite()).unwrap_or_default()
    });
    [[x, x + width], [y, y + height]]
}

fn joined(labels: impl Iterator<Item = String>) -> String {
    labels.filter(|label| !label.trim().is_empty()).collect::<Vec<_>>().join("\n")
}

/// The text of a label, which is HTML if its style or its first tag says so.
pub fn plain(label: &str, is_html: bool) -> String {
    let is_marked = |text: &str| {
        text.trim_start().get(..6).is_some_and(|start| start.eq_ignore_ascii_case("<html>"))
    };
    match label.strip_prefix('\u{200b}') {
        // This is how a diagram of ours keeps yEd from rendering a label.
        Some(literal) if is_marked(literal) => literal.into(),
        _ if is_html || is_marked(label) => html::text(label),
        _ => label.into(),
    }
}
