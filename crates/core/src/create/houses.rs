//! A draft's boxes, and the jigsaw regions that a setter makes of them by moving cells.

use backtrail_library::Fields;
use backtrail_sudoku::Shape;
use backtrail_variant::{Ink, MAX_SIZE, Primitive, Rule, Stroke};
use serde_json::Value;

use super::place::Place;
use crate::shapes::homes;

/// As wide as the borders of a finished jigsaw.
const BORDER: f32 = 0.064;

pub fn region_field(cell: usize, size: usize) -> String {
    format!("region.{size}.{}", Place::of_cell(cell, size))
}

pub struct Houses {
    size: usize,
    /// A grid of prime size has none.
    pub boxes: Option<Shape>,
    /// The fields that move cells to other regions.
    pub moves: Vec<String>,
    /// Each cell's region, from 0.
    pub labels: Vec<usize>,
}

impl Houses {
    pub fn read(content: &Fields, size: usize) -> Self {
        let chosen = content.get("boxes").and_then(Value::as_str).map(Shape::parse_boxes);
        let chosen = chosen.and_then(Result::ok).filter(|boxes| boxes.size() == size);
        let boxes = chosen.or(Shape::new(size).ok());
        let mut houses = Self { size, boxes, moves: Vec::new(), labels: homes(boxes, size) };
        for cell in (0..size * size).filter(|_| size <= MAX_SIZE) {
            let field = region_field(cell, size);
            let region = content.get(&field).and_then(Value::as_u64);
            if let Some(region) = region.filter(|&region| region < size as u64) {
                houses.labels[cell] = region as usize;
                houses.moves.push(field);
            }
        }
        houses
    }

    /// Each cell's region before any is moved.
    pub fn homes(&self) -> Vec<usize> {
        homes(self.boxes, self.size)
    }

    /// The regions, if they are not the usual boxes or their lack.
    pub fn jigsaw(&self) -> Option<Rule> {
        let jigsaw = Rule::jigsaw(self.size, &regions(&self.labels));
        let usual = regions(&homes(Shape::new(self.size).ok(), self.size));
        let is_usual = match self.boxes {
            Some(_) => jigsaw == Rule::jigsaw(self.size, &usual),
            None => self.moves.is_empty(),
        };
        (!is_usual).then_some(jigsaw)
    }

    /// What is wrong with the regions, if any has too many cells or too few.
    pub fn unevenness(&self) -> Option<String> {
        let count = |region| self.labels.iter().filter(|&&label| label == region).count();
        let uneven = (0..self.size).filter(|&region| count(region) != self.size);
        let name = |region| match self.labels.iter().position(|&label| label == region) {
            Some(first) => {
                format!("the one at {} has {}", Place::of_cell(first, self.size), count(region))
            }
            None => format!("number {} has none", region + 1),
        };
        let named: Vec<_> = uneven.map(name).collect();
        let size = self.size;
        (!named.is_empty()).then(|| format!("a region needs {size} cells; {}", named.join(", ")))
    }

    /// The lines between regions that are no jigsaw yet.
    pub fn borders(&self) -> Vec<Primitive> {
        let size = self.size;
        let stroke = Some(Stroke { paint: Ink::Black.at(1.0), width: BORDER, dash: None });
        let line = |points| Primitive::Path { points, is_closed: false, stroke, fill: None };
        let mut borders = Vec::new();
        for (cell, &label) in self.labels.iter().enumerate() {
            let [x, y] = [cell % size, cell / size].map(|index| index as f32);
            if cell % size > 0 && self.labels[cell - 1] != label {
                borders.push(line(vec![[x, y], [x, y + 1.0]]));
            }
            if cell >= size && self.labels[cell - size] != label {
                borders.push(line(vec![[x, y], [x + 1.0, y]]));
            }
        }
        borders
    }
}

fn regions(labels: &[usize]) -> Vec<Vec<usize>> {
    let mut regions = vec![Vec::new(); labels.len().isqrt()];
    labels.iter().enumerate().for_each(|(cell, &label)| regions[label].push(cell));
    regions
}
