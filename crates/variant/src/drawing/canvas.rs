//! Where rules draw themselves. It keeps the layers in order, and marks from covering each other.

use hashbrown::{HashMap, HashSet};

use super::{Drawing, Ink, Paint, Point, Primitive, Stroke};
use crate::geometry::{self, Step};
use crate::layout::Layout;

/// The strength of ink behind a whole cell, and that of a broad line: digits stay legible on both.
pub(super) const TINT: f32 = 0.2;
pub(super) const BROAD: f32 = 0.42;

/// The width of a figure, as a share of the size of its font.
const FIGURE_WIDTH: f32 = 0.56;

/// From the bottom up. The lines of the grid come before `Borders`.
#[derive(Clone, Copy)]
pub(super) enum Layer {
    Tints,
    Pills,
    BroadLines,
    ThinLines,
    Borders,
    Marks,
}

/// A place that several marks may want.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Spot {
    Tint(usize),
    Outline(usize),
    Corner(usize),
    /// A line of footnotes in a cell, from the bottom.
    Foot(usize, u8),
    /// A line from one cell to another, the lower first.
    Segment(usize, usize),
    /// The same for a thin line.
    Thread(usize, usize),
    /// The edge between the two.
    Edge(usize, usize),
    Outside(Step),
}

pub(crate) struct Canvas<'a> {
    pub layout: &'a Layout,
    /// The colour of the rule that is being drawn.
    pub(super) ink: Ink,
    /// Whether that rule is one of some alternatives.
    pub(super) is_optional: bool,
    /// The name of its alternative, until that has been written beside it.
    pub(super) branch: Option<String>,
    /// Statements that explain a way of drawing, rather than a rule.
    pub(super) notes: Vec<&'static str>,
    pub(super) regions_drawn: usize,
    /// The labels such as `=a` that are drawn, with their cells.
    pub(super) equalities: HashSet<(usize, String)>,
    pub(super) margins: [f32; 4],
    layers: [Vec<Primitive>; 6],
    /// The rule of each of those primitives.
    owners: [Vec<usize>; 6],
    /// How much of each spot is taken: a count of marks, or a length of text.
    taken: HashMap<Spot, f32>,
    tags: usize,
}

/// `from`, moved `times` by `step`.
pub(super) fn along(from: Point, step: Point, times: f32) -> Point {
    [from[0] + step[0] * times, from[1] + step[1] * times]
}

/// The step of length 1 from one point towards another.
pub(super) fn towards(from: Point, to: Point) -> Point {
    let step = along(to, from, -1.0);
    along([0.0; 2], step, 1.0 / step[0].hypot(step[1]).max(f32::EPSILON))
}

pub(super) fn vector([down, right]: Step) -> Point {
    [right as f32, down as f32]
}

pub(super) fn solid(paint: Paint, width: f32) -> Stroke {
    Stroke { paint, width, dash: None }
}

pub(super) fn text_width(text: &str, size: f32) -> f32 {
    text.chars().count() as f32 * FIGURE_WIDTH * size
}

pub(super) fn rectangle([x, y]: Point, [across, down]: Point) -> Vec<Point> {
    vec![
        [x - across, y - down],
        [x + across, y - down],
        [x + across, y + down],
        [x - across, y + down],
    ]
}

pub(super) fn diamond([x, y]: Point, radius: f32) -> Vec<Point> {
    vec![[x, y - radius], [x + radius, y], [x, y + radius], [x - radius, y]]
}

/// The two strokes of an arrowhead.
pub(super) fn chevron(tip: Point, heading: Point, length: f32) -> Vec<Point> {
    let base = along(tip, heading, -length);
    let across = [-heading[1], heading[0]];
    vec![along(base, across, length), tip, along(base, across, -length)]
}

impl<'a> Canvas<'a> {
    pub(super) fn new(layout: &'a Layout) -> Self {
        Self {
            layout,
            ink: Ink::Grey,
            is_optional: false,
            branch: None,
            notes: Vec::new(),
            regions_drawn: 0,
            equalities: HashSet::new(),
            margins: [0.0; 4],
            layers: Default::default(),
            owners: Default::default(),
            taken: HashMap::new(),
            tags: 0,
        }
    }

    pub(super) fn finish(self) -> Drawing {
        let (under, over) = self.layers.split_at(Layer::Borders as usize);
        let owners = self.owners.concat();
        Drawing { under: under.concat(), over: over.concat(), margins: self.margins, owners }
    }

    /// Says which rule has drawn all that is new since the last call.
    pub(super) fn sign_for(&mut self, rule: usize) {
        for (owners, layer) in self.owners.iter_mut().zip(&self.layers) {
            owners.resize(layer.len(), rule);
        }
    }

    pub fn note(&mut self, statement: &'static str) {
        self.notes.push(statement);
    }

    /// A new name for marks that belong together: a to z, then aa and so on.
    pub fn tag(&mut self) -> String {
        self.tags += 1;
        let numbers =
            std::iter::successors(Some(self.tags - 1), |number| (number / 26).checked_sub(1));
        let letters: Vec<_> =
            numbers.map(|number| char::from(b'a' + (number % 26) as u8)).collect();
        letters.iter().rev().collect()
    }

    /// Takes some of a spot, and says how much was taken before.
    pub(super) fn take(&mut self, spot: Spot, amount: f32) -> f32 {
        let taken = self.taken.entry(spot).or_default();
        std::mem::replace(taken, *taken + amount)
    }

    /// The lowest level that is free on all of the spots, which it takes.
    pub(super) fn level(&mut self, spots: &[Spot]) -> f32 {
        let level =
            spots.iter().filter_map(|spot| self.taken.get(spot)).fold(0.0, |a, &b| f32::max(a, b));
        self.taken.extend(spots.iter().map(|&spot| (spot, level + 1.0)));
        level
    }

    /// What is black in a rule that certainly holds.
    pub(super) fn black(&self) -> Paint {
        if self.is_optional { self.ink } else { Ink::Black }.at(1.0)
    }

    pub(super) fn centre(&self, cell: usize) -> Point {
        along([0.5; 2], vector(geometry::position(self.layout.size, cell)), 1.0)
    }

    pub(super) fn centres(&self, cells: &[usize]) -> Vec<Point> {
        cells.iter().map(|&cell| self.centre(cell)).collect()
    }

    pub(super) fn stroke(&mut self, layer: Layer, points: Vec<Point>, stroke: Stroke) {
        let path = Primitive::Path { points, is_closed: false, stroke: Some(stroke), fill: None };
        self.layers[layer as usize].push(path);
    }

    pub(super) fn polygon(
        &mut self,
        layer: Layer,
        points: Vec<Point>,
        stroke: Option<Stroke>,
        fill: Option<Paint>,
    ) {
        self.layers[layer as usize].push(Primitive::Path { points, is_closed: true, stroke, fill });
    }

    pub(super) fn circle(
        &mut self,
        layer: Layer,
        centre: Point,
        radius: f32,
        stroke: Option<Stroke>,
        fill: Option<Paint>,
    ) {
        self.layers[layer as usize].push(Primitive::Circle { centre, radius, stroke, fill });
    }

    pub(super) fn text(&mut self, centre: Point, size: f32, paint: Paint, text: &str) {
        self.layers[Layer::Marks as usize].push(Primitive::Text {
            centre,
            size,
            paint,
            text: text.into(),
        });
    }

    /// Text on a patch of paper.
    pub(super) fn label(&mut self, centre: Point, size: f32, paint: Paint, text: &str) {
        let patch = rectangle(centre, [text_width(text, size) / 2.0 + 0.015, 0.44 * size]);
        self.polygon(Layer::Marks, patch, None, Some(Ink::Paper.at(1.0)));
        self.text(centre, size, paint, text);
    }
}
