//! Lines through cells, and what stands at their ends.

use super::canvas::{BROAD, Canvas, Layer, Spot, along, chevron, diamond, solid, towards};
use super::{Ink, Point, Stroke};
use crate::geometry;

const BULB: f32 = 0.38;
const THIN: f32 = 0.045;

impl Canvas<'_> {
    /// It is narrower where it runs over another.
    pub fn line(&mut self, cells: &[usize]) {
        let segment = |pair: &[usize]| Spot::Segment(pair[0].min(pair[1]), pair[0].max(pair[1]));
        let level = self.level(&cells.windows(2).map(segment).collect::<Vec<_>>());
        let stroke = solid(self.ink.at(BROAD), 0.24 / (1.0 + level));
        self.stroke(Layer::BroadLines, self.trimmed(cells, [0.0; 2]), stroke);
    }

    /// The forks of a thermometer run over each other, and are all as wide.
    pub fn thermometer(&mut self, cells: &[usize]) {
        let paint = self.ink.at(BROAD);
        self.stroke(Layer::BroadLines, self.trimmed(cells, [0.0; 2]), solid(paint, 0.26));
        self.circle(Layer::BroadLines, self.centre(cells[0]), BULB, None, Some(paint));
    }

    pub fn thread(&mut self, cells: &[usize]) {
        self.stroke(Layer::ThinLines, self.centres(cells), solid(self.ink.at(BROAD), 1.5 * THIN));
    }

    /// A thin line that starts at a dot.
    pub fn pointer(&mut self, cells: &[usize]) {
        if let Some(&first) = cells.first() {
            self.thread(cells);
            self.circle(Layer::ThinLines, self.centre(first), 0.15, None, Some(self.ink.at(BROAD)));
        }
    }

    pub fn ring(&mut self, cell: usize) {
        self.circle(
            Layer::Bulbs,
            self.centre(cell),
            BULB,
            Some(self.pen()),
            Some(Ink::Paper.at(1.0)),
        );
    }

    pub fn between_circles(&mut self, cells: &[usize]) {
        self.thread(cells);
        self.ring(cells[0]);
        self.ring(cells[cells.len() - 1]);
    }

    pub fn between_diamonds(&mut self, cells: &[usize]) {
        self.thread(cells);
        for end in [cells[0], cells[cells.len() - 1]] {
            let points = diamond(self.centre(end), 0.45);
            self.polygon(Layer::Bulbs, points, Some(self.pen()), Some(Ink::Paper.at(1.0)));
        }
    }

    pub fn arrow(&mut self, bulb: &[usize], shaft: &[usize]) {
        let start = geometry::nearest(self.layout.size, bulb, shaft[0]);
        let points = self.trimmed(&[&[start], shaft].concat(), [0.0, -0.18]);
        let [.., before, tip] = points[..] else { return };
        self.stroke(Layer::ThinLines, chevron(tip, towards(before, tip), 0.17), self.pen());
        self.stroke(Layer::ThinLines, points, self.pen());
        if let [cell] = *bulb {
            return self.ring(cell);
        }
        self.stroke(Layer::Bulbs, self.centres(bulb), solid(self.pen().paint, 2.0 * BULB + THIN));
        self.stroke(Layer::Bulbs, self.centres(bulb), solid(Ink::Paper.at(1.0), 2.0 * BULB - THIN));
    }

    pub fn diagonal(&mut self, from: Point, to: Point) {
        self.stroke(Layer::ThinLines, vec![from, to], solid(Ink::Blue.at(0.6), 0.035));
    }

    fn pen(&self) -> Stroke {
        solid(self.ink.at(0.75), THIN)
    }

    /// The centres of the cells, with each end drawn back by a length. One cell makes a dot.
    fn trimmed(&self, cells: &[usize], [start, end]: [f32; 2]) -> Vec<Point> {
        let mut points = self.centres(cells);
        if let [only] = points[..] {
            points.push(only);
        }
        let last = points.len() - 1;
        points[0] = along(points[0], towards(points[0], points[1]), start);
        points[last] = along(points[last], towards(points[last], points[last - 1]), end);
        points
    }
}
