//! What every picture of a packed board shows.

pub(crate) mod svg;
pub(crate) mod text;

use unicode_width::UnicodeWidthStr;

use crate::geometry::{Grid, Point, neighbours};
use crate::model::Model;

/// Red, green and blue from 0 to 5, as in a terminal's cube of colours. All suit black text.
type Colour = [u8; 3];

const PALETTE: [Colour; 18] = [
    [5, 2, 2],
    [2, 3, 5],
    [5, 4, 1],
    [2, 4, 2],
    [4, 3, 5],
    [5, 3, 1],
    [1, 4, 4],
    [5, 3, 4],
    [3, 4, 0],
    [3, 2, 4],
    [4, 3, 2],
    [3, 5, 5],
    [4, 2, 3],
    [1, 3, 2],
    [5, 5, 3],
    [1, 3, 4],
    [3, 5, 3],
    [4, 2, 1],
];

/// What is seen of one piece, or of one cell that stays bare.
struct Region {
    label: String,
    /// None for a bare cell.
    colour: Option<Colour>,
    points: Vec<Point>,
}

struct Scene {
    extent: Point,
    regions: Vec<Region>,
    owners: Grid<usize>,
}

impl Scene {
    fn new(model: &Model, placements: &[usize]) -> Self {
        let board = &model.puzzle.board;
        let mut regions = Vec::new();
        let mut preferences = Vec::new();
        let mut next_spare = model.puzzle.pieces.len();
        let kind_of = |&placement: &usize| model.placements[placement].kind;
        for copies in placements.chunk_by(|a, b| kind_of(a) == kind_of(b)) {
            let kind = kind_of(&copies[0]);
            let name = &model.puzzle.pieces[kind].name;
            // Only a number shows which parts in different layers are one copy.
            let is_numbered = board.is_layered() && copies.len() > 1;
            let joint = if name.ends_with(char::is_numeric) { "." } else { "" };
            for (number, &placement) in (1..).zip(copies) {
                let cells = &model.placements[placement].cells;
                regions.push(Region {
                    label: if is_numbered {
                        format!("{name}{joint}{number}")
                    } else {
                        name.clone()
                    },
                    colour: None,
                    points: cells.iter().map(|&cell| model.cells[cell as usize]).collect(),
                });
                preferences.push(if number == 1 { kind } else { next_spare });
                next_spare += usize::from(number > 1);
            }
        }
        let covered = owners(board.extent, &regions);
        for cell in board.cells.iter().filter(|cell| covered.get(cell.at).is_none()) {
            let label = cell.label.clone().unwrap_or_default();
            regions.push(Region { label, colour: None, points: vec![cell.at] });
        }
        let owners = owners(board.extent, &regions);
        let mut scene = Self { extent: board.extent, regions, owners };
        preferences
            .into_iter()
            .enumerate()
            .for_each(|(piece, preferred)| scene.paint(piece, preferred));
        scene
    }

    /// Gives a piece the first colour from `preferred` on that no neighbour has.
    fn paint(&mut self, piece: usize, preferred: usize) {
        let around = self.regions[piece].points.iter().flat_map(|&point| neighbours(point));
        let taken: Vec<_> = around.filter_map(|point| self.region_at(point)?.colour).collect();
        let colour = |step: usize| PALETTE[(preferred + step) % PALETTE.len()];
        let free = (0..PALETTE.len()).map(colour).find(|colour| !taken.contains(colour));
        self.regions[piece].colour = free.or(Some(colour(0)));
    }

    fn region_at(&self, point: Point) -> Option<&Region> {
        self.owners.get(point).map(|owner| &self.regions[owner])
    }

    fn has_wall_between(&self, a: Point, b: Point) -> bool {
        self.owners.get(a) != self.owners.get(b)
    }

    /// In a terminal's columns.
    fn widest_label(&self) -> usize {
        self.regions.iter().map(|region| region.label.width()).fold(1, usize::max)
    }
}

fn owners(extent: Point, regions: &[Region]) -> Grid<usize> {
    let owned = regions.iter().enumerate();
    Grid::new(extent, owned.flat_map(|(owner, r)| r.points.iter().map(move |&at| (at, owner))))
}
