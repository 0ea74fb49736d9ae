//! Constraints that follow from the others, and that let propagation see further.

use super::cells::CellSet;
use super::knob;
use crate::Constraint;

/// Cells and what their digits add up to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cage {
    pub cells: CellSet,
    pub total: i32,
}

/// The sums that are left of whole houses once the cages that lie mostly in them are taken away:
/// innies count for the total, and outies against it.
pub(super) fn innies_and_outies(
    size: usize,
    houses: &[CellSet],
    cages: &[Cage],
) -> Vec<Constraint> {
    let most = knob("INNIES", 6.0) as usize;
    let mut found = Vec::new();
    if cages.is_empty() {
        return Vec::new();
    }
    for area in areas(size, houses) {
        let mut total = (area.len() / size * size * (size + 1) / 2) as i32;
        let mut covered = CellSet::default();
        for cage in cages {
            let inside = (cage.cells & area).len();
            if 2 * inside > cage.cells.len() && (cage.cells & covered).is_empty() {
                covered = covered | cage.cells;
                total -= cage.total;
            }
        }
        let (innies, outies) = (area - covered, covered - area);
        let length = innies.len() + outies.len();
        if !covered.is_empty() && length <= most {
            found.push((
                length,
                innies.max(outies),
                innies.min(outies),
                if innies >= outies { total } else { -total },
            ));
        }
    }
    found.sort_unstable();
    found.dedup();
    let sum = |(_, plus, minus, total): (usize, CellSet, CellSet, i32)| {
        let terms = plus.iter().map(|cell| (cell, 1)).chain(minus.iter().map(|cell| (cell, -1)));
        Constraint::Sum(terms.collect(), total)
    };
    found.into_iter().map(sum).collect()
}

/// Unions of houses that do not overlap.
fn areas(size: usize, houses: &[CellSet]) -> Vec<CellSet> {
    let mut areas = Vec::new();
    for family in houses.chunks(size) {
        let disjoint = family.iter().fold(CellSet::default(), |all, &house| all | house).len()
            == family.len() * size;
        if !disjoint {
            areas.extend(family);
        } else if family.len() <= 9 {
            let start = areas.len();
            areas.push(CellSet::default());
            for &house in family {
                for at in start..areas.len() {
                    areas.push(areas[at] | house);
                }
            }
        } else {
            for first in 0..family.len() {
                areas.extend(family[first..].iter().scan(CellSet::default(), |all, &house| {
                    *all = *all | house;
                    Some(*all)
                }));
            }
        }
    }
    areas
}
