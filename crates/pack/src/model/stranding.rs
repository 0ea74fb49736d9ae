//! Placements that are in no solution, as they wall in a cell that nothing else can then cover.
//!
//! A search would see that at once, but again at every node. They also make a corner seem to have
//! more choices than it has, which misleads the branching.

use super::{Model, Placement};
use crate::geometry::neighbours;

/// With more cells than this in all placements, the looking takes longer than one would wait.
const MOST_COVERED: usize = 200_000;

/// For each placement, whether it strands a cell. Symmetric ones get the same answer.
pub(super) fn stranding(model: &Model) -> Vec<bool> {
    let placements = &model.placements;
    if placements.iter().map(|placement| placement.cells.len()).sum::<usize>() > MOST_COVERED {
        return vec![false; placements.len()];
    }
    let on_cells = model.placements_on_cells();
    // The latest placement to be looked at that covers each cell.
    let mut covered_by = vec![usize::MAX; model.cells.len()];
    let strands = |(number, Placement { kind, cells }): (usize, &Placement)| {
        cells.iter().for_each(|&cell| covered_by[cell as usize] = number);
        let is_free = |cell: &u32| covered_by[*cell as usize] != number;
        let fits = |&other: &usize| {
            let other = &placements[other];
            (other.kind != *kind || model.kinds[*kind].copies.most > 1)
                && other.cells.iter().all(is_free)
        };
        let around = cells.iter().flat_map(|&cell| neighbours(model.cells[cell as usize]));
        let mut free = around.filter_map(|point| model.numbers.get(point)).filter(is_free);
        free.any(|cell| !on_cells[cell as usize].iter().any(fits))
    };
    placements.iter().enumerate().map(strands).collect()
}
