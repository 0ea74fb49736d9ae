//! Further houses: jigsaw regions, diagonals, windows and disjoint groups.

use super::{DependsOn, GLOBAL, Kind, need, no_cell_twice};
use crate::format::{Args, Fields};
use crate::{Rule, geometry};

pub(super) static KINDS: &[Kind] = &[
    Kind {
        name: "jigsaw",
        iss: Some(("Jigsaw", Args::Layout)),
        check: |rule| {
            need(!rule.cells.is_empty(), "a region must have as many cells as a row")?;
            no_cell_twice(rule)
        },
        restate: |rule, _| extra_regions(rule, rule.cells.chunks(rule.size)),
        draw: |rule, canvas| canvas.jigsaw(rule.cells.chunks(rule.size)),
        statement: "Each outlined region holds every digit once.",
        ..GLOBAL
    },
    Kind {
        name: "rising diagonal",
        iss: Some(("Diagonal", Args::Flag(&["1"]))),
        fpuzzles: Some(("diagonal+", Fields::Flag)),
        translate: |_, to| to.distinct(&geometry::ray(to.size, to.size - 1, [1, -1])),
        draw: |rule, canvas| canvas.diagonal([rule.size as f32, 0.0], [0.0, rule.size as f32]),
        statement: "A marked diagonal holds every digit once.",
        ..GLOBAL
    },
    Kind {
        name: "falling diagonal",
        iss: Some(("Diagonal", Args::Flag(&["-1"]))),
        fpuzzles: Some(("diagonal-", Fields::Flag)),
        translate: |_, to| to.distinct(&geometry::ray(to.size, 0, [1, 1])),
        draw: |rule, canvas| canvas.diagonal([0.0; 2], [rule.size as f32; 2]),
        statement: "A marked diagonal holds every digit once.",
        ..GLOBAL
    },
    Kind {
        name: "windoku",
        iss: Some(("Windoku", Args::Flag(&[]))),
        restate: |rule, _| extra_regions(rule, windows(rule.size)),
        draw: |rule, canvas| canvas.tint(&windows(rule.size).concat()),
        statement: "Each {ink} window holds every digit once.",
        ..GLOBAL
    },
    Kind {
        name: "disjoint sets",
        iss: Some(("DisjointSets", Args::Flag(&[]))),
        restate: |rule, layout| match layout.has_boxes {
            true => Some(vec![rule.recast("disjoint groups", &[], &[])]),
            false => extra_regions(rule, by_place(&geometry::boxes(rule.size))),
        },
        translate: |_, to| {
            by_place(&geometry::boxes(to.size)).iter().for_each(|cells| to.distinct(cells));
        },
        statement: "Cells at the same place in their boxes hold different digits.",
        ..GLOBAL
    },
    Kind {
        name: "disjoint groups",
        fpuzzles: Some(("disjointgroups", Fields::Flag)),
        depends_on: DependsOn::Regions,
        restate: |rule, layout| match layout.has_boxes {
            true => Some(vec![rule.recast("disjoint sets", &[], &[])]),
            false => extra_regions(rule, by_place(&layout.region_cells())),
        },
        statement: "Cells at the same place in their regions hold different digits.",
        ..GLOBAL
    },
];

fn extra_regions(rule: &Rule, all: impl IntoIterator<Item: AsRef<[usize]>>) -> Option<Vec<Rule>> {
    Some(all.into_iter().map(|cells| rule.recast("extra region", cells.as_ref(), &[])).collect())
}

/// Blocks in the shape of a box, one cell apart and one from the edge.
fn windows(size: usize) -> Vec<Vec<usize>> {
    let Some(shape) = geometry::box_shape(size) else { return Vec::new() };
    let starts = |length: usize| (1..size - length).step_by(length + 1);
    let corners = starts(shape[0]).flat_map(|row| starts(shape[1]).map(move |at| row * size + at));
    corners.filter_map(|corner| geometry::block(size, corner, shape)).collect()
}

/// The first cells of all the regions, the second cells, and so on.
fn by_place(regions: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let at = |place| regions.iter().filter_map(|cells| cells.get(place).copied()).collect();
    (0..regions.iter().map(Vec::len).max().unwrap_or(0)).map(at).collect()
}
