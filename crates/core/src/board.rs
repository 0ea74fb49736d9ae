//! A variant's rules, as the page is told of them: shapes to paint and words to say.
//!
//! The fields are listed under `Rules` in the page's `types.js`.

use std::hash::{DefaultHasher, Hash, Hasher};

use backtrail_sudoku::Puzzle;
use backtrail_variant::{Drawing, Paint, Point, Primitive, Rules, Stroke};
use serde_json::{Value, json};

/// The parts of a cell's height in which a label is in the way of notes, and not on its edge.
const HEAD: std::ops::Range<f32> = 0.05..0.3;
const FOOT: std::ops::Range<f32> = 0.7..0.95;

/// What the page needs to draw a puzzle's rules, or `null` if it is classic.
pub fn rules(puzzle: &Puzzle) -> Value {
    puzzle.rules().map_or(Value::Null, describe)
}

fn describe(rules: &Rules) -> Value {
    let drawing = rules.drawing();
    let shapes = |primitives: &[Primitive]| primitives.iter().map(shape).collect::<Vec<_>>();
    let mut key = DefaultHasher::new();
    rules.hash(&mut key);
    json!({
        "key": key.finish().to_string(),
        "under": shapes(&drawing.under), "over": shapes(&drawing.over), "margins": drawing.margins,
        "owners": drawing.owners,
        "hasBoxes": rules.has_boxes(), "regions": rules.regions(), "statements": rules.statements(),
        "names": rules.list().iter().map(ToString::to_string).collect::<Vec<_>>(),
        "touching": touching(rules),
        "headed": labelled(&drawing, rules.size(), &HEAD),
        "footed": labelled(&drawing, rules.size(), &FOOT),
    })
}

/// For each cell, the rules that speak of it and not of the whole grid.
fn touching(rules: &Rules) -> Vec<Vec<usize>> {
    let mut touching = vec![Vec::new(); rules.size() * rules.size()];
    for (index, rule) in rules.list().iter().enumerate() {
        let mut cells = rule.cells().to_vec();
        if cells.is_empty() {
            cells.extend(rules.constraints(index).iter().flat_map(|constraint| constraint.cells()));
        }
        cells.sort_unstable();
        cells.dedup();
        if cells.len() < touching.len() {
            cells.into_iter().for_each(|cell| touching[cell].push(index));
        }
    }
    touching
}

/// The cells that have text in a part of their height.
fn labelled(drawing: &Drawing, size: usize, part: &std::ops::Range<f32>) -> Vec<usize> {
    let grid = 0.0..size as f32;
    let cell = |primitive: &Primitive| {
        let Primitive::Text { centre: [x, y], .. } = *primitive else { return None };
        let is_inside = grid.contains(&x) && grid.contains(&y) && x.fract() != 0.0;
        (is_inside && part.contains(&y.fract())).then(|| y as usize * size + x as usize)
    };
    drawing.over.iter().filter_map(cell).collect()
}

/// To a thousandth of a cell, which is finer than a pixel and short to write.
fn rounded(length: f32) -> f64 {
    (f64::from(length) * 1000.0).round() / 1000.0
}

fn point(point: Point) -> [f64; 2] {
    point.map(rounded)
}

fn paint(Paint { ink, strength }: Paint) -> Value {
    json!([ink.name(), rounded(strength)])
}

fn pen(stroke: Stroke) -> Value {
    json!({ "paint": paint(stroke.paint), "width": rounded(stroke.width), "dash": stroke.dash.map(rounded) })
}

pub fn shape(primitive: &Primitive) -> Value {
    match primitive {
        Primitive::Path { points, is_closed, stroke, fill } => json!({
            "points": points.iter().copied().map(point).collect::<Vec<_>>(), "isClosed": is_closed,
            "stroke": stroke.map(pen), "fill": fill.map(paint),
        }),
        Primitive::Circle { centre, radius, stroke, fill } => json!({
            "centre": point(*centre), "radius": rounded(*radius),
            "stroke": stroke.map(pen), "fill": fill.map(paint),
        }),
        Primitive::Text { centre, size, paint: fill, text } => json!({
            "centre": point(*centre), "size": rounded(*size), "text": text, "fill": paint(*fill),
        }),
    }
}
