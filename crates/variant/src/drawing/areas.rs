//! Cages, regions and tints.

use super::canvas::{Canvas, Layer, Spot, TINT, along, rectangle, solid, text_width, vector};
use super::{Ink, Paint, Point, Stroke};
use crate::geometry::{self, SIDES};

/// How far inside its cells a cage is drawn, and how much further for each cage that it overlaps.
const INSET: f32 = 0.09;
const FURTHER: f32 = 0.055;
const DEEPEST: f32 = 0.3;

const TOTAL_SIZE: f32 = 0.25;

impl Canvas<'_> {
    pub fn cage(&mut self, cells: &[usize], total: &str) {
        self.outlined(cells, total, self.black(), 0.018);
    }

    /// Cells that follow each other like a line, with a diagonal step, are clearer as that.
    pub fn coloured_cage(&mut self, cells: &[usize], clue: &str) {
        let step = |pair: &[usize]| geometry::step_between(self.layout.size, pair[0], pair[1]);
        let steps: Vec<_> = cells.windows(2).map(|pair| step(pair).map(i32::abs)).collect();
        let is_line = steps.iter().flatten().all(|&length| length <= 1);
        let is_in_one_piece = self.outlines(cells, 0.0).len() == 1;
        if is_line && !is_in_one_piece && steps.contains(&[1, 1]) {
            self.note("A thin line with a label at its dot counts as a cage.");
            self.pointer(cells);
            self.corner_label(cells[0], clue);
        } else {
            self.outlined(cells, clue, self.ink.at(1.0), 0.028);
        }
    }

    /// A tint of its own while there are colours and it overlaps no other, and otherwise a cage.
    pub fn region(&mut self, cells: &[usize], total: &str) {
        let is_clear =
            self.level(&cells.iter().map(|&cell| Spot::Tint(cell)).collect::<Vec<_>>()) == 0.0;
        match Ink::COLOURS.get(self.regions_drawn) {
            Some(ink) if is_clear && total.is_empty() && !self.is_optional => {
                self.regions_drawn += 1;
                cells.iter().for_each(|&cell| self.fill(cell, 0.5, ink.at(TINT)));
            }
            _ => self.cage(cells, total),
        }
    }

    /// A second tint on a cell is a smaller square inside the first.
    pub fn tint(&mut self, cells: &[usize]) {
        for &cell in cells {
            let level = self.take(Spot::Tint(cell), 1.0).min(3.0);
            self.fill(cell, 0.5 - 0.1 * level, self.ink.at(TINT));
        }
    }

    fn fill(&mut self, cell: usize, reach: f32, paint: Paint) {
        self.polygon(Layer::Tints, rectangle(self.centre(cell), [reach; 2]), None, Some(paint));
    }

    /// Bold borders, or coloured ones inside the cells where there are boxes too.
    pub fn jigsaw<'c>(&mut self, regions: impl Iterator<Item = &'c [usize]>) {
        let (inset, stroke) = match self.layout.has_boxes {
            true => (0.07, solid(Ink::Blue.at(0.7), 0.04)),
            false => (0.0, solid(self.black(), 0.064)),
        };
        for points in regions.flat_map(|cells| self.outlines(cells, inset)).collect::<Vec<_>>() {
            self.polygon(Layer::Borders, points, Some(stroke), None);
        }
    }

    fn outlined(&mut self, cells: &[usize], clue: &str, paint: Paint, width: f32) {
        let mut cells = geometry::each_once(cells);
        cells.sort_unstable();
        let level = self.level(&cells.iter().map(|&cell| Spot::Outline(cell)).collect::<Vec<_>>());
        let inset = (INSET + FURTHER * level).min(DEEPEST);
        let stroke = Stroke { paint, width, dash: Some(0.07) };
        for points in self.outlines(&cells, inset) {
            self.polygon(Layer::Borders, points, Some(stroke), None);
        }
        let corners = self.join_parts(&cells, inset, solid(paint, 1.6 * width));
        let mut clue = clue.to_owned();
        if corners.len() > 1 {
            self.note("Parts with the same small letter are one cage.");
            clue += &self.tag();
        }
        corners.into_iter().for_each(|corner| self.corner_label(corner, &clue));
    }

    fn corner_label(&mut self, cell: usize, text: &str) {
        // Cages that are only said to be equal can share the label that says so.
        let is_there = text.starts_with('=') && !self.equalities.insert((cell, text.into()));
        if !text.is_empty() && !is_there {
            let width = text_width(text, TOTAL_SIZE);
            let before = self.take(Spot::Corner(cell), width + 0.12);
            let [x, y] = self.centre(cell);
            self.label(
                [x - 0.44 + before + width / 2.0, y - 0.345],
                TOTAL_SIZE,
                self.black(),
                text,
            );
        }
    }

    /// Links the parts of a cage that touch only at a corner, and gives the first cell of each part
    /// that is still apart. `cells` ascend.
    fn join_parts(&mut self, cells: &[usize], inset: f32, link: Stroke) -> Vec<usize> {
        let mut firsts = cells.to_vec();
        for step in [[0, 1], [1, 0], [1, 1], [1, -1]] {
            for (index, &cell) in cells.iter().enumerate() {
                let other = geometry::moved(self.layout.size, cell, step);
                let Some(other) = other.and_then(|other| cells.binary_search(&other).ok()) else {
                    continue;
                };
                let parts = [firsts[index], firsts[other]];
                if parts[0] != parts[1] && !step.contains(&0) {
                    let ends = [0.5 - inset, 0.5 + inset]
                        .map(|far| along(self.centre(cell), vector(step), far));
                    self.stroke(Layer::Marks, ends.into(), link);
                }
                let joined = firsts.iter_mut().filter(|first| parts.contains(first));
                joined.for_each(|first| *first = parts[0].min(parts[1]));
            }
        }
        geometry::each_once(&firsts)
    }

    /// The borders of some cells, each followed clockwise at a distance inside them.
    fn outlines(&self, cells: &[usize], inset: f32) -> Vec<Vec<Point>> {
        let beside = |cell, side: usize| {
            geometry::moved(self.layout.size, cell, SIDES[side % 4])
                .filter(|other| cells.contains(other))
        };
        let mut followed = hashbrown::HashSet::new();
        let mut outlines = Vec::new();
        for (mut cell, mut side) in
            cells.iter().flat_map(|&cell| (0..4).map(move |side| (cell, side)))
        {
            let mut points = Vec::new();
            while beside(cell, side).is_none() && followed.insert((cell, side)) {
                let on_edge = along(self.centre(cell), vector(SIDES[side]), 0.5 - inset);
                let forwards = vector(SIDES[(side + 1) % 4]);
                match beside(cell, side + 1).map(|ahead| (ahead, beside(ahead, side))) {
                    None => {
                        points.push(along(on_edge, forwards, 0.5 - inset));
                        side = (side + 1) % 4;
                    }
                    Some((ahead, None)) => cell = ahead,
                    Some((_, Some(round_the_corner))) => {
                        points.push(along(on_edge, forwards, 0.5 + inset));
                        cell = round_the_corner;
                        side = (side + 3) % 4;
                    }
                }
            }
            outlines.extend((!points.is_empty()).then_some(points));
        }
        outlines
    }
}
