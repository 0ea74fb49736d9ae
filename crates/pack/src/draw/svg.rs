//! Boards as SVG.

use html_escape::encode_text;
use unicode_width::UnicodeWidthStr;

use super::{Colour, Region, Scene};
use crate::geometry::{LAYER, Point, plus};
use crate::model::Model;
use crate::solution::Solution;

/// Lengths, in pixels.
const CELL: i32 = 40;
const MARGIN: i32 = 16;
const CAPTION: i32 = 22;
const BETWEEN_LAYERS: i32 = 20;
const BETWEEN_BOARDS: i32 = 48;
const PAGE: i32 = 1400;
const FONT: f64 = 17.0;

/// The width of a bold letter, as a share of the font's size.
const LETTER: f64 = 0.66;

const INK: &str = "#1c2430";
const BARE: &str = "#f3f4f6";

/// What a terminal shows for each of the six levels of red, green and blue.
const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];

/// The solutions in rows, or the bare board if there are none.
pub(crate) fn sheet(model: &Model, solutions: &[Solution]) -> String {
    let [layers, rows, columns] = model.puzzle.board.extent;
    let caption = if layers > 1 || solutions.len() != 1 { CAPTION } else { 0 };
    let layer_size = [columns * CELL, rows * CELL + caption];
    let of_layers = Tiling::new(layers, layer_size, BETWEEN_LAYERS);
    let boards = solutions.len().max(1) as i32;
    let of_boards = Tiling::new(boards, of_layers.size(), BETWEEN_BOARDS);

    let [width, height] = of_boards.size().map(|side| side + 2 * MARGIN);
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" aria-label=\"A packing puzzle\" \
         width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"sans-serif\" fill=\"{INK}\" stroke-linecap=\"round\">\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n"
    );
    for board in 0..boards {
        let solution = solutions.get(board as usize);
        let scene = Scene::new(model, solution.map_or(&[], |solution| &solution.placements));
        let mut drawn = vec![String::new(); layers as usize];
        for region in &scene.regions {
            for points in region.points.chunk_by(|a, b| a[LAYER] == b[LAYER]) {
                drawn[points[0][LAYER] as usize] += &patch(&scene, region, points);
            }
        }
        for (layer, patches) in (0..).zip(drawn) {
            let [left, top] = of_boards.corner(board);
            let [x, y] = of_layers.corner(layer);
            let corner = format!("{} {}", MARGIN + left + x, MARGIN + top + y + caption);
            svg += &format!("<g transform=\"translate({corner})\">\n");
            if caption > 0 {
                let title = title(board, solutions.len(), (layers > 1).then_some(layer));
                svg += &format!("<text y=\"-8\" font-size=\"13\">{title}</text>\n");
            }
            svg += &format!("<g text-anchor=\"middle\">\n{patches}</g></g>\n");
        }
    }
    svg + "</svg>\n"
}

fn title(board: i32, solutions: usize, layer: Option<i32>) -> String {
    let of_board = match solutions {
        0 => Some("no solution".into()),
        1 => None,
        _ => Some(format!("#{}", board + 1)),
    };
    let of_layer = layer.map(|layer| format!("layer {}", layer + 1));
    let of_board = of_board.filter(|_| layer.is_none_or(|layer| layer == 0));
    of_board.into_iter().chain(of_layer).collect::<Vec<String>>().join(", ")
}

/// The `points` that a region has in one layer.
fn patch(scene: &Scene, region: &Region, points: &[Point]) -> String {
    let mut squares = String::new();
    let mut walls = String::new();
    for &point in points {
        let [_, y, x] = point.map(|at| at * CELL);
        squares += &format!("M{x} {y}h{CELL}v{CELL}h-{CELL}z");
        let sides = [
            ([0, -1, 0], x, y, 'h'),
            ([0, 1, 0], x, y + CELL, 'h'),
            ([0, 0, -1], x, y, 'v'),
            ([0, 0, 1], x + CELL, y, 'v'),
        ];
        for (step, x, y, direction) in sides {
            if scene.has_wall_between(point, plus(point, step)) {
                walls += &format!("M{x} {y}{direction}{CELL}");
            }
        }
    }
    let fill = region.colour.map_or(BARE.into(), hex);
    format!(
        "<path d=\"{squares}\" fill=\"{fill}\" stroke=\"{INK}\" stroke-opacity=\".1\"/>\
         <path d=\"{walls}\" stroke=\"{INK}\" stroke-width=\"2.5\"/>{}\n",
        labels(scene, region, points)
    )
}

/// A piece is named once, or in layers on every cell, as its parts there need not touch.
fn labels(scene: &Scene, region: &Region, points: &[Point]) -> String {
    if region.label.is_empty() {
        return String::new();
    }
    let room = f64::from(CELL - 6);
    let size = FONT.min(room / (LETTER * region.label.width() as f64));
    let weight = if region.colour.is_none() { " font-weight=\"bold\"" } else { "" };
    let label = |point: &Point| {
        let [_, y, x] = point.map(|at| at * CELL + CELL / 2);
        let baseline = f64::from(y) + 0.35 * size;
        let text = encode_text(&region.label);
        format!("<text x=\"{x}\" y=\"{baseline:.1}\" font-size=\"{size:.1}\"{weight}>{text}</text>")
    };
    match scene.extent[LAYER] {
        1 => label(&points[points.len() / 2]),
        _ => points.iter().map(label).collect(),
    }
}

fn hex(colour: Colour) -> String {
    let [red, green, blue] = colour.map(|level| LEVELS[usize::from(level)]);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Equal boxes, in rows that fit the page.
struct Tiling {
    count: i32,
    across: i32,
    /// From one box to the next, rightwards and downwards.
    pitch: [i32; 2],
    between: i32,
}

impl Tiling {
    fn new(count: i32, size: [i32; 2], between: i32) -> Self {
        let pitch = size.map(|side| side + between);
        Self { count, across: (PAGE / pitch[0]).clamp(1, count), pitch, between }
    }

    fn corner(&self, index: i32) -> [i32; 2] {
        [index % self.across * self.pitch[0], index / self.across * self.pitch[1]]
    }

    fn size(&self) -> [i32; 2] {
        let down = (self.count - 1) / self.across + 1;
        [self.across * self.pitch[0] - self.between, down * self.pitch[1] - self.between]
    }
}
