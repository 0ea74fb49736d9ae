//! Boards for a terminal.

use unicode_width::UnicodeWidthStr;

use super::{Region, Scene};
use crate::geometry::{COLUMN, LAYER, ROW};
use crate::model::Model;

/// Layers stand side by side in this many columns.
const SCREEN: usize = 80;
const BETWEEN_LAYERS: &str = "  ";

/// A square has at least this many columns, as a character is higher than wide.
const NARROWEST: usize = 3;

/// By the walls that meet there: 1 goes up, 2 down, 4 left and 8 right.
const JOINTS: [char; 16] =
    [' ', '╵', '╷', '│', '╴', '┘', '┐', '┤', '╶', '└', '┌', '├', '─', '┴', '┬', '┼'];

/// The first of a terminal's 216 colours of red, green and blue, which is black.
const COLOUR_CUBE: u8 = 16;

pub(crate) fn coloured(model: &Model, placements: &[usize]) -> String {
    let scene = Scene::new(model, placements);
    let width = (scene.widest_label() + 1).max(NARROWEST);
    let square = |region: Option<&Region>| match region {
        Some(region @ Region { colour: Some([red, green, blue]), .. }) => {
            let ground = COLOUR_CUBE + 36 * red + 6 * green + blue;
            format!("\x1b[48;5;{ground};38;5;{COLOUR_CUBE}m{}\x1b[0m", caption(Some(region), width))
        }
        Some(_) => format!("\x1b[1m{}\x1b[0m", caption(region, width)),
        None => caption(None, width),
    };
    let [_, rows, columns] = scene.extent;
    let line =
        |layer, row| (0..columns).map(|c| square(scene.region_at([layer, row, c]))).collect();
    arrange(&scene, width * columns as usize, |layer| {
        (0..rows).map(|row| line(layer, row)).collect()
    })
}

pub(crate) fn walled(model: &Model, placements: &[usize]) -> String {
    let scene = Scene::new(model, placements);
    let width = scene.widest_label().max(NARROWEST);
    let layer_width = (width + 1) * scene.extent[COLUMN] as usize + 1;
    arrange(&scene, layer_width, |layer| walled_layer(&scene, layer, width))
}

fn walled_layer(scene: &Scene, layer: i32, width: usize) -> Vec<String> {
    let wall_above = |row, c| scene.has_wall_between([layer, row - 1, c], [layer, row, c]);
    let wall_left = |row, c| scene.has_wall_between([layer, row, c - 1], [layer, row, c]);
    let mut lines = Vec::new();
    for row in 0..=scene.extent[ROW] {
        let mut edges = String::new();
        let mut squares = String::new();
        for column in 0..=scene.extent[COLUMN] {
            let joint = usize::from(wall_left(row - 1, column))
                + 2 * usize::from(wall_left(row, column))
                + 4 * usize::from(wall_above(row, column - 1))
                + 8 * usize::from(wall_above(row, column));
            edges.push(JOINTS[joint]);
            squares.push(if wall_left(row, column) { '│' } else { ' ' });
            if column < scene.extent[COLUMN] {
                edges += &(if wall_above(row, column) { "─" } else { " " }).repeat(width);
                squares += &caption(scene.region_at([layer, row, column]), width);
            }
        }
        lines.extend([edges, squares]);
    }
    lines.pop();
    lines
}

/// What a square says, in the middle of `width` columns.
fn caption(region: Option<&Region>, width: usize) -> String {
    let text =
        region.map_or("", |region| if region.label.is_empty() { "·" } else { &region.label });
    let spare = width - text.width();
    format!("{}{text}{}", " ".repeat(spare / 2), " ".repeat(spare.div_ceil(2)))
}

/// Joins the layers, each of which `draw` gives as lines of `width` columns.
fn arrange(scene: &Scene, width: usize, draw: impl Fn(i32) -> Vec<String>) -> String {
    let mut layers: Vec<_> = (0..scene.extent[LAYER]).map(draw).collect();
    if layers.len() > 1 {
        for (number, lines) in (1..).zip(&mut layers) {
            let heading = format!("layer {number}");
            let heading = if heading.len() > width { number.to_string() } else { heading };
            lines.insert(0, format!("{heading:width$}"));
        }
    }
    let mut text = String::new();
    for band in layers.chunks((SCREEN / (width + BETWEEN_LAYERS.len())).max(1)) {
        for line in 0..band[0].len() {
            let parts: Vec<_> = band.iter().map(|lines| &*lines[line]).collect();
            text += parts.join(BETWEEN_LAYERS).trim_end();
            text.push('\n');
        }
    }
    text
}
