//! The board's symmetries, and what they do to placements.
//!
//! A piece keeps its name where it can lie as its image does. Where it cannot, as a one-sided or
//! solid piece in a mirror, the image is its **twin** if the puzzle has one, and else nothing.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::geometry::{Isometry, Shape, least_corner, orientations, plus, shape};
use crate::model::{Kind, Model, Placement};

#[derive(Clone)]
pub(super) struct Symmetry {
    /// Of each placement.
    images: Arc<[u32]>,
}

const NO_IMAGE: u32 = u32::MAX;

/// Those that may carry a solution onto another, with the identity first.
pub(super) fn symmetries(model: &Model) -> Vec<Symmetry> {
    let twins = twins(model);
    let mut permutations = Vec::new();
    for permutation in Isometry::all().filter_map(|isometry| on_cells(model, isometry)) {
        // On a flat board they come in equal pairs.
        if !permutations.contains(&permutation) {
            permutations.push(permutation);
        }
    }
    let mut all: Vec<_> = permutations.iter().map(|on| Symmetry::new(model, on, &twins)).collect();
    let identity = all.remove(0);
    all.retain(|symmetry| !symmetry.is_hopeless(model));
    all.insert(0, identity);
    all
}

/// The image of each cell, if the board is its own image.
fn on_cells(model: &Model, isometry: Isometry) -> Option<Vec<u32>> {
    let corner = least_corner(&model.cells);
    let image = |(point, &is_optional)| {
        let cell = model.numbers.get(plus(point, corner))?;
        (model.is_optional[cell as usize] == is_optional).then_some(cell)
    };
    isometry.apply(&model.cells).into_iter().zip(&model.is_optional).map(image).collect()
}

/// For each kind, its twin or else itself. Where there is a choice, pieces with as many copies pair
/// off first, in their order.
fn twins(model: &Model) -> Vec<usize> {
    let pieces = &model.puzzle.pieces;
    let own: Vec<_> = pieces.iter().map(|p| orientations(&p.points, p.is_one_sided)).collect();
    let mirror = |shapes: &BTreeSet<Shape>| -> BTreeSet<Shape> {
        shapes.iter().map(|points| shape(points, Isometry::MIRROR)).collect()
    };
    let mirrored: Vec<_> = own.iter().map(mirror).collect();
    let mut twins: Vec<usize> = (0..model.kinds.len()).collect();
    for wants_equal_copies in [true, false] {
        for a in (0..pieces.len()).filter(|&a| own[a] != mirrored[a]) {
            for b in (a + 1..pieces.len()).filter(|&b| own[b] == mirrored[a]) {
                let suits = !wants_equal_copies || model.kinds[a].copies == model.kinds[b].copies;
                if suits && twins[a] == a && twins[b] == b {
                    twins.swap(a, b);
                }
            }
        }
    }
    twins
}

impl Symmetry {
    fn new(model: &Model, on_cells: &[u32], twins: &[usize]) -> Self {
        let mut moved = Vec::new();
        let image = |Placement { kind, cells }: &Placement| {
            moved.clear();
            moved.extend(cells.iter().map(|&cell| on_cells[cell as usize]));
            moved.sort_unstable();
            let found = model.find(*kind, &moved).or_else(|| model.find(twins[*kind], &moved));
            found.map_or(NO_IMAGE, |placement| placement as u32)
        };
        Self { images: model.placements.iter().map(image).collect() }
    }

    pub fn image(&self, placement: usize) -> Option<usize> {
        let image = self.images[placement];
        (image != NO_IMAGE).then_some(image as usize)
    }

    pub fn carry(&self, placements: &[usize]) -> Option<Vec<usize>> {
        placements.iter().map(|&placement| self.image(placement)).collect()
    }

    /// The kinds that the placements of `kind` become.
    fn kinds_of(&self, kind: &Kind, model: &Model) -> impl Iterator<Item = Option<usize>> {
        kind.placements.clone().map(|placement| Some(model.placements[self.image(placement)?].kind))
    }

    /// Whether every solution has a piece without an image.
    fn is_hopeless(&self, model: &Model) -> bool {
        let mut needed = model.kinds.iter().filter(|kind| kind.copies.least > 0);
        needed.any(|kind| self.kinds_of(kind, model).all(|image| image.is_none()))
    }

    /// Whether each kind becomes one kind with as many copies, so that solutions stay solutions.
    pub fn is_total(&self, model: &Model) -> bool {
        model.kinds.iter().all(|kind| {
            let mut images = self.kinds_of(kind, model);
            let Some(first) = images.next() else { return true };
            first.is_some_and(|first| model.kinds[first].copies == kind.copies)
                && images.all(|image| image == first)
        })
    }
}
