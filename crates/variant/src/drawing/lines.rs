//! Lines through cells, and what stands at their ends. Circles and diamonds are hollow and lines
//! stop at them, so that they hide nothing.

use super::canvas::{BROAD, Canvas, Layer, Spot, along, chevron, diamond, solid, towards};
use super::{Ink, Point, Stroke};
use crate::geometry;

const BULB: f32 = 0.38;
const DIAMOND: f32 = 0.46;
const THIN: f32 = 0.045;

impl Canvas<'_> {
    pub fn line(&mut self, cells: &[usize]) {
        let width = if self.leaps(cells) { THIN } else { 0.24 };
        let stroke = solid(self.ink.at(BROAD), width * self.narrowing(cells, Spot::Segment));
        self.stroke(Layer::BroadLines, self.trimmed(cells, [0.0; 2]), stroke);
    }

    /// The forks of a thermometer run over each other, and are all as wide.
    pub fn thermometer(&mut self, cells: &[usize]) {
        let paint = self.ink.at(BROAD);
        self.narrowing(cells, Spot::Segment);
        self.stroke(Layer::BroadLines, self.trimmed(cells, [0.0; 2]), solid(paint, 0.26));
        self.circle(Layer::BroadLines, self.centre(cells[0]), BULB, None, Some(paint));
    }

    pub fn thread(&mut self, cells: &[usize]) {
        self.short_thread(cells, [0.0; 2]);
    }

    fn short_thread(&mut self, cells: &[usize], gaps: [f32; 2]) {
        let width = if self.leaps(cells) { THIN } else { 0.09 };
        let stroke = solid(self.ink.at(BROAD), width * self.narrowing(cells, Spot::Thread));
        self.stroke(Layer::ThinLines, self.trimmed(cells, gaps), stroke);
    }

    /// A thin line that starts at a dot.
    pub fn pointer(&mut self, cells: &[usize]) {
        if let Some(&first) = cells.first() {
            self.thread(cells);
            self.circle(Layer::ThinLines, self.centre(first), 0.15, None, Some(self.ink.at(BROAD)));
        }
    }

    pub fn ring(&mut self, cell: usize) {
        self.circle(Layer::ThinLines, self.centre(cell), BULB, Some(self.pen()), None);
    }

    /// A thin line that starts at a circle.
    pub fn leash(&mut self, cells: &[usize]) {
        self.short_thread(cells, [BULB + THIN, 0.0]);
        self.ring(cells[0]);
    }

    pub fn between_circles(&mut self, cells: &[usize]) {
        self.short_thread(cells, [BULB + THIN; 2]);
        self.ring(cells[0]);
        self.ring(cells[cells.len() - 1]);
    }

    pub fn between_diamonds(&mut self, cells: &[usize]) {
        let last = cells.len() - 1;
        let ends = [[cells[0], cells[1]], [cells[last], cells[last - 1]]];
        let gap = |[end, next]: [usize; 2]| {
            let [x, y] = towards(self.centre(end), self.centre(next));
            DIAMOND / (x.abs() + y.abs()).max(1.0) + THIN
        };
        self.short_thread(cells, ends.map(gap));
        for [end, _] in ends {
            self.polygon(
                Layer::ThinLines,
                diamond(self.centre(end), DIAMOND),
                Some(self.pen()),
                None,
            );
        }
    }

    pub fn arrow(&mut self, bulb: &[usize], shaft: &[usize]) {
        let start = geometry::nearest(self.layout.size, bulb, shaft[0]);
        let points = self.trimmed(&[&[start], shaft].concat(), [BULB, -0.18]);
        let [.., before, tip] = points[..] else { return };
        self.stroke(Layer::ThinLines, chevron(tip, towards(before, tip), 0.17), self.pen());
        self.stroke(Layer::ThinLines, points, self.pen());
        if let [cell] = *bulb {
            return self.ring(cell);
        }
        self.stroke(Layer::Pills, self.centres(bulb), solid(self.pen().paint, 2.0 * BULB + THIN));
        self.stroke(Layer::Pills, self.centres(bulb), solid(Ink::Paper.at(1.0), 2.0 * BULB - THIN));
    }

    pub fn diagonal(&mut self, from: Point, to: Point) {
        self.stroke(Layer::ThinLines, vec![from, to], solid(Ink::Blue.at(0.6), 0.035));
    }

    fn pen(&self) -> Stroke {
        solid(self.ink.at(0.75), THIN)
    }

    /// Whether a line passes over cells that are not its own, which a broad one would seem to have.
    fn leaps(&self, cells: &[usize]) -> bool {
        let step = |pair: &[usize]| geometry::step_between(self.layout.size, pair[0], pair[1]);
        cells.windows(2).flat_map(step).any(|length| length.abs() > 1)
    }

    /// The share of its usual width that a line gets, which is less if it runs over others.
    fn narrowing(&mut self, cells: &[usize], spot: fn(usize, usize) -> Spot) -> f32 {
        let segments =
            cells.windows(2).map(|pair| spot(pair[0].min(pair[1]), pair[0].max(pair[1])));
        1.0 / (1.0 + self.level(&segments.collect::<Vec<_>>()).min(2.0))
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
