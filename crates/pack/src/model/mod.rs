//! Every placement of a puzzle's pieces, and the exact cover problem that they make.

mod stranding;

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;

use backtrail_cover::{Cover, Item, Use};

use self::stranding::stranding;
use crate::area;
use crate::geometry::{Grid, Point, Shape, extent, minus, orientations, plus, points_within};
use crate::puzzle::{Copies, Need, Puzzle, PuzzleError, fault};

/// The most places to try for all orientations of all pieces, and the most cells in those.
const MOST_PLACEMENTS: u64 = 2_000_000;
const MOST_COVERED: u64 = 32_000_000;

pub(crate) struct Model {
    pub puzzle: Puzzle,
    /// Those that are not left open, in reading order.
    pub cells: Vec<Point>,
    pub numbers: Grid<u32>,
    /// Of each cell.
    pub is_optional: Vec<bool>,
    /// The puzzle's pieces, then the gaps.
    pub kinds: Vec<Kind>,
    /// In rising order.
    pub placements: Vec<Placement>,
    /// The cells along the board's short sides first, so that subproblems repeat.
    pub sweep: Vec<u32>,
}

pub(crate) struct Kind {
    pub copies: Copies,
    /// Whether a search must count the copies, as the board has room for a wrong number.
    pub is_tallied: bool,
    /// Whether it can lie anywhere, be that in a solution or not.
    pub fits: bool,
    pub placements: Range<usize>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Placement {
    pub kind: usize,
    /// In rising order.
    pub cells: Box<[u32]>,
}

impl Model {
    pub fn new(puzzle: &Puzzle) -> Result<Self, PuzzleError> {
        let gaps = area::gaps(puzzle)?;
        let board = &puzzle.board;
        let (cells, is_optional): (Vec<Point>, Vec<bool>) = (board.cells.iter())
            .filter(|cell| cell.need != Need::Open)
            .map(|cell| (cell.at, cell.need == Need::Optional))
            .unzip();
        let mut model = Self {
            puzzle: puzzle.clone(),
            numbers: Grid::new(board.extent, cells.iter().copied().zip(0..)),
            sweep: sweep(&cells, board.extent),
            cells,
            is_optional,
            kinds: Vec::new(),
            placements: Vec::new(),
        };
        for (piece, shapes) in puzzle.pieces.iter().zip(shapes_to_try(puzzle)?) {
            let places = shapes.iter().flat_map(|shape| model.places_of(shape)).collect();
            model.add_kind(piece.copies, model.cells.len() / piece.points.len(), places);
        }
        let optional = (0..model.cells.len()).filter(|&cell| model.is_optional[cell]);
        let places: Vec<_> = optional.map(|cell| [cell as u32].into()).collect();
        model.add_kind(gaps, places.len(), places);
        // The area alone then fixes the number of copies.
        if puzzle.pieces.len() == 1 && gaps.most == 0 {
            model.kinds[0].is_tallied = false;
        }
        Ok(model)
    }

    fn places_of(&self, shape: &Shape) -> impl Iterator<Item = Box<[u32]>> {
        points_within(leeway(shape, self.puzzle.board.extent)).filter_map(move |offset| {
            shape.iter().map(|&point| self.numbers.get(plus(point, offset))).collect()
        })
    }

    /// The board has room for `capacity` copies.
    fn add_kind(&mut self, mut copies: Copies, capacity: usize, mut places: Vec<Box<[u32]>>) {
        copies.most = copies.most.min(capacity as u32);
        if copies.most == 0 {
            places.clear();
        }
        places.sort_unstable();
        let start = self.placements.len();
        let kind = self.kinds.len();
        self.placements.extend(places.into_iter().map(|cells| Placement { kind, cells }));
        let is_tallied = copies.least > 0 || (copies.most as usize) < capacity;
        let placements = start..self.placements.len();
        self.kinds.push(Kind { copies, is_tallied, fits: !placements.is_empty(), placements });
    }

    /// The same solutions from fewer placements.
    pub fn pruned(mut self) -> Self {
        let mut strands = stranding(&self).into_iter();
        self.placements.retain(|_| strands.next() == Some(false));
        let start = |kind| self.placements.partition_point(|placement| placement.kind < kind);
        for (number, kind) in self.kinds.iter_mut().enumerate() {
            kind.placements = start(number)..start(number + 1);
        }
        self
    }

    /// For each cell, the placements that cover it.
    pub fn placements_on_cells(&self) -> Vec<Vec<usize>> {
        let mut on_cells = vec![Vec::new(); self.cells.len()];
        for (number, placement) in self.placements.iter().enumerate() {
            placement.cells.iter().for_each(|&cell| on_cells[cell as usize].push(number));
        }
        on_cells
    }

    pub fn is_gap(&self, placement: usize) -> bool {
        self.placements[placement].kind == self.puzzle.pieces.len()
    }

    /// The number of a placement, if there is such a one.
    pub fn find(&self, kind: usize, cells: &[u32]) -> Option<usize> {
        let range = self.kinds[kind].placements.clone();
        let found = self.placements[range.clone()].binary_search_by(|p| (*p.cells).cmp(cells));
        found.ok().map(|index| range.start + index)
    }

    /// The whole problem. Its options have the numbers of the placements.
    pub fn cover(&self) -> Cover {
        let mut draft = Draft::new(self);
        (0..self.placements.len()).for_each(|placement| draft.place(placement, []));
        draft.cover
    }

    /// Adds an item for each cell.
    pub fn cell_items(&self, cover: &mut Cover) -> Vec<Item> {
        let mut items: Vec<_> = self.sweep.iter().map(|&cell| (cell, cover.primary())).collect();
        items.sort_unstable_by_key(|&(cell, _)| cell);
        items.into_iter().map(|(_, item)| item).collect()
    }
}

/// A problem that has a model's items, and is being given some of its placements.
pub(crate) struct Draft<'a> {
    pub cover: Cover,
    model: &'a Model,
    kinds: Vec<Option<Item>>,
    cells: Vec<Item>,
}

impl<'a> Draft<'a> {
    pub fn new(model: &'a Model) -> Self {
        let mut cover = Cover::new();
        let item = |kind: &Kind| {
            kind.is_tallied.then(|| cover.primary_within(kind.copies.least..=kind.copies.most))
        };
        let kinds = model.kinds.iter().map(item).collect();
        let cells = model.cell_items(&mut cover);
        Self { cover, model, kinds, cells }
    }

    /// Adds the option of a placement, with `further` items.
    pub fn place(&mut self, placement: usize, further: impl IntoIterator<Item = Use>) {
        let Placement { kind, cells } = &self.model.placements[placement];
        let cells = cells.iter().map(|&cell| self.cells[cell as usize]);
        let uses = self.kinds[*kind].into_iter().chain(cells).map(Use::from).chain(further);
        self.cover.option(uses).expect("a placement has distinct items, and they are limited");
    }
}

/// How many places a shape can take along each axis of a box.
fn leeway(shape: &Shape, within: Point) -> Point {
    minus(within, extent(shape)).map(|spare| (spare + 1).max(0))
}

/// The orientations of each piece, unless there is too much to try.
fn shapes_to_try(puzzle: &Puzzle) -> Result<Vec<BTreeSet<Shape>>, PuzzleError> {
    let mut all = Vec::new();
    let mut placements = 0;
    let mut covered = 0;
    for piece in &puzzle.pieces {
        let shapes = orientations(&piece.points, piece.is_one_sided);
        for shape in &shapes {
            let places = leeway(shape, puzzle.board.extent).iter().product::<i32>() as u64;
            placements += places;
            covered += places * shape.len() as u64;
        }
        if placements > MOST_PLACEMENTS || covered > MOST_COVERED {
            let cause = format!(
                "the puzzle is too large: with {}, the pieces have more than {MOST_PLACEMENTS} \
                 places to try, or more than {MOST_COVERED} cells in those",
                piece.name
            );
            return fault(piece.line, cause);
        }
        all.push(shapes);
    }
    Ok(all)
}

fn sweep(cells: &[Point], extent: Point) -> Vec<u32> {
    let mut axes = [0, 1, 2];
    axes.sort_by_key(|&axis| Reverse(extent[axis]));
    let mut sweep: Vec<u32> = (0..cells.len() as u32).collect();
    sweep.sort_by_key(|&cell| axes.map(|axis| cells[cell as usize][axis]));
    sweep
}
