//! Small marks: in cells, between them, and outside the grid.

use super::canvas::{
    BROAD, Canvas, Layer, Spot, along, chevron, diamond, rectangle, solid, text_width, towards,
    vector,
};
use super::{Ink, Point, Stroke};
use crate::Rule;
use crate::geometry::{self, Step};

const OUTLINE: f32 = 0.022;
const FOOTNOTE_SIZE: f32 = 0.2;
const FOOTNOTE_LINES: u8 = 4;

/// What is drawn round an outside clue, to tell its kind.
#[derive(Clone, Copy)]
pub(crate) enum Frame {
    None,
    Circle,
    Square,
    DashedSquare,
    Diamond,
}

impl Canvas<'_> {
    pub fn disc(&mut self, cell: usize) {
        self.circle(Layer::BroadLines, self.centre(cell), 0.36, None, Some(self.ink.at(BROAD)));
    }

    pub fn square(&mut self, cell: usize) {
        let points = rectangle(self.centre(cell), [0.34; 2]);
        self.polygon(Layer::BroadLines, points, None, Some(self.ink.at(BROAD)));
    }

    /// A tinted cell with a chevron at each neighbour: outwards for 1, and inwards for -1.
    pub fn extreme(&mut self, cell: usize, neighbours: impl Iterator<Item = usize>, outwards: f32) {
        self.tint(&[cell]);
        for neighbour in neighbours {
            let heading = towards(self.centre(cell), self.centre(neighbour));
            let tip = along(self.centre(cell), heading, 0.385 + 0.04 * outwards);
            let points = chevron(tip, along([0.0; 2], heading, outwards), 0.08);
            self.stroke(Layer::Marks, points, solid(self.black(), OUTLINE));
        }
    }

    /// Small text at the foot of a cell, to the left of any that is there or else above it.
    pub fn footnote(&mut self, cell: usize, text: &str) {
        let text = self.branch.take().map_or(text.into(), |branch| format!("{branch}:{text}"));
        let width = text_width(&text, FOOTNOTE_SIZE);
        let mut line = 0;
        let before = loop {
            let before = self.take(Spot::Foot(cell, line), width + 0.07);
            if before == 0.0 || before + width < 0.9 || line == FOOTNOTE_LINES - 1 {
                break before;
            }
            line += 1;
        };
        let [x, y] = self.centre(cell);
        let centre = [x + 0.43 - before - width / 2.0, y + 0.36 - f32::from(line) * FOOTNOTE_SIZE];
        self.label(centre, FOOTNOTE_SIZE, self.black(), &text);
    }

    /// Each branch of a choice, tagged with a letter for the choice and a number for the branch.
    pub fn alternatives(&mut self, branches: &[Rule]) {
        let was_optional = std::mem::replace(&mut self.is_optional, true);
        let tag = self.branch.take().unwrap_or_default() + &self.tag();
        for (number, branch) in (1..).zip(branches) {
            let is_group = branch.kind() == "group";
            for part in if is_group { &branch.children } else { std::slice::from_ref(branch) } {
                self.branch = Some(format!("{tag}{number}"));
                (part.kind.draw)(part, self);
                if let Some((name, &first)) = self.branch.take().zip(part.cells.first()) {
                    self.footnote(first, &name);
                }
            }
        }
        self.is_optional = was_optional;
    }

    /// The middle of the edge between two cells, or beside the marks that are there.
    fn on_edge(&mut self, a: usize, b: usize) -> Point {
        let before = self.take(Spot::Edge(a.min(b), a.max(b)), 1.0);
        let [x, y] = towards(self.centre(a.min(b)), self.centre(a.max(b)));
        let middle = along(along([0.0; 2], self.centre(a), 0.5), self.centre(b), 0.5);
        along(middle, [y, x], [0.0, 0.3, -0.3][before as usize % 3])
    }

    pub fn dot(&mut self, cells: &[usize], colour: Ink, number: &str) {
        let centre = self.on_edge(cells[0], cells[1]);
        let white = Ink::White.at(1.0);
        let black = if self.is_optional { self.black() } else { Ink::Jet.at(1.0) };
        let [fill, figures] = if colour == Ink::Paper { [white, black] } else { [black, white] };
        let radius = if number.is_empty() { 0.11 } else { 0.15 };
        self.circle(Layer::Marks, centre, radius, Some(solid(self.black(), OUTLINE)), Some(fill));
        if !number.is_empty() {
            self.note("A number on a dot is the difference or the ratio instead.");
            self.text(centre, 0.23, figures, number);
        }
    }

    pub fn letter(&mut self, cells: &[usize], text: &str) {
        let centre = self.on_edge(cells[0], cells[1]);
        self.label(centre, 0.32, self.black(), text);
    }

    pub fn sign(&mut self, higher: usize, lower: usize) {
        let heading = towards(self.centre(higher), self.centre(lower));
        let centre = self.on_edge(higher, lower);
        self.circle(Layer::Marks, centre, 0.13, None, Some(Ink::Paper.at(1.0)));
        let points = chevron(along(centre, heading, 0.06), heading, 0.11);
        self.stroke(Layer::Marks, points, solid(self.black(), 0.035));
    }

    /// A circle on the bottom right corner of a cell, with two digits to a line.
    pub fn quadruple(&mut self, cell: usize, digits: &[i32]) {
        let centre = along(self.centre(cell), [0.5; 2], 1.0);
        let outline = solid(self.black(), OUTLINE);
        self.circle(Layer::Marks, centre, 0.28, Some(outline), Some(Ink::Paper.at(1.0)));
        let size = if digits.iter().any(|&digit| digit > 9) { 0.16 } else { 0.22 };
        let middle = (digits.len().div_ceil(2) as f32 - 1.0) / 2.0;
        for (line, digits) in digits.chunks(2).enumerate() {
            let text = digits.iter().map(i32::to_string).collect::<Vec<_>>().join(" ");
            self.text(along(centre, [0.0, 0.2], line as f32 - middle), size, self.black(), &text);
        }
    }

    /// The centre of the first free place outside the grid from which `step` leads to the cell.
    fn outside(&mut self, cell: usize, step: Step) -> Point {
        let mut place = geometry::position(self.layout.size, cell);
        loop {
            place = [place[0] - step[0], place[1] - step[1]];
            if self.take(Spot::Outside(place), 1.0) == 0.0 {
                break;
            }
        }
        let [x, y] = vector(place);
        let last = self.layout.size as f32 - 1.0;
        for (margin, beyond) in self.margins.iter_mut().zip([-y, x - last, y - last, -x]) {
            *margin = margin.max(beyond);
        }
        [x + 0.5, y + 0.5]
    }

    pub fn outside_clue(&mut self, rule: &Rule, frame: Frame) {
        let centre = self.outside(rule.cells[0], rule.heading());
        let outline = solid(self.black(), OUTLINE);
        let square = rectangle(centre, [0.33; 2]);
        match frame {
            Frame::None => {}
            Frame::Circle => self.circle(Layer::Marks, centre, 0.37, Some(outline), None),
            Frame::Square => self.polygon(Layer::Marks, square, Some(outline), None),
            Frame::DashedSquare => {
                self.polygon(
                    Layer::Marks,
                    square,
                    Some(Stroke { dash: Some(0.066), ..outline }),
                    None,
                );
            }
            Frame::Diamond => {
                self.polygon(Layer::Marks, diamond(centre, 0.43), Some(outline), None)
            }
        }
        let size = if rule.number() > 99 { 0.34 } else { 0.44 };
        self.text(centre, size, self.black(), &rule.fill("{n}"));
    }

    /// A number with an arrow along its diagonal.
    pub fn diagonal_clue(&mut self, cell: usize, step: Step, total: i32) {
        let centre = self.outside(cell, step);
        let heading = towards([0.0; 2], vector(step));
        let tip = along(centre, heading, 0.6);
        let pen = solid(self.black(), 0.028);
        self.stroke(Layer::Marks, vec![along(centre, heading, 0.3), tip], pen);
        self.stroke(Layer::Marks, chevron(tip, heading, 0.08), pen);
        self.text(along(centre, heading, -0.04), 0.42, self.black(), &total.to_string());
    }
}
