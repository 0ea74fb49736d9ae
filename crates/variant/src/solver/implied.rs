//! What follows from a union of houses holding each digit equally often.

use super::cells::CellSet;
use super::sums::Sum;

/// Of up to this many houses every union is tried, and of more only the runs.
const ALL_UNIONS: usize = 9;

/// The most families of houses whose unions are tried.
const MAX_FAMILIES: usize = 8;

/// Longer sums of innies and outies, and larger leftovers, cost more than they find.
const MAX_INNIES: usize = 5;
const MAX_LEFTOVERS: usize = 6;

/// The unions of houses within each family that does not overlap: rows, columns, boxes and regions.
pub(super) fn areas(size: usize, houses: &[CellSet]) -> Vec<CellSet> {
    let mut areas = Vec::new();
    let mut rest = houses;
    for _ in 0..MAX_FAMILIES {
        let runs = |houses: &[CellSet]| -> Vec<CellSet> {
            let join = |area: &mut CellSet, &house: &CellSet| {
                (*area & house).is_empty().then(|| *area = *area | house).map(|()| *area)
            };
            houses.iter().scan(CellSet::default(), join).collect()
        };
        let family;
        (family, rest) = rest.split_at(runs(rest).len());
        if size > ALL_UNIONS {
            areas.extend((0..family.len()).flat_map(|first| runs(&family[first..])));
            continue;
        }
        let start = areas.len();
        for &house in family {
            let end = areas.len();
            areas.push(house);
            (start..end).for_each(|at| areas.push(areas[at] | house));
        }
    }
    areas
}

/// What is left of an area once the pieces that lie mostly in it are taken away.
struct Leftover {
    innies: CellSet,
    outies: CellSet,
    /// The weights of those pieces.
    taken: i32,
}

fn leftover(area: CellSet, pieces: &[(CellSet, usize, i32)]) -> Leftover {
    let mut covered = CellSet::default();
    let mut taken = 0;
    for &(piece, length, weight) in pieces {
        if (piece & covered).is_empty() && 2 * (piece & area).len() > length {
            covered = covered | piece;
            taken += weight;
        }
    }
    Leftover { innies: area - covered, outies: covered - area, taken }
}

/// The short sums that cages leave of areas.
pub(super) fn innies_and_outies(size: usize, areas: &[CellSet], sums: &[Sum]) -> Vec<Sum> {
    let cages = sums.iter().filter(|sum| sum.is_plain());
    let cages: Vec<_> = cages.map(|sum| (sum.cells(), sum.terms.len(), sum.total)).collect();
    let caged = cages.iter().fold(CellSet::default(), |all, cage| all | cage.0);
    let sum = |&area: &CellSet| {
        let Leftover { innies, outies, taken } = leftover(area, &cages);
        let total = (area.len() * (size + 1) / 2) as i32 - taken;
        (innies != area && innies.len() + outies.len() <= MAX_INNIES)
            .then(|| Sum::of(innies, outies, total))
    };
    areas.iter().filter(|&&area| (area - caged).len() <= MAX_INNIES).filter_map(sum).collect()
}

/// The law of leftovers: where some houses nearly coincide with as many others, the cells that
/// stick out of each hold the same digits. And where they leave just a house's worth of cells, as
/// the windows of Windoku do, those are a house.
pub(super) fn leftovers(
    size: usize,
    areas: &[CellSet],
    irregular: &[CellSet],
) -> (Vec<[CellSet; 2]>, Vec<CellSet>) {
    let pieces: Vec<_> = irregular.iter().map(|&house| (house, size, 1)).collect();
    let mut twins = Vec::new();
    let mut houses = Vec::new();
    for &area in areas {
        let Leftover { innies, outies, .. } = leftover(area, &pieces);
        if innies.len() == outies.len() && (1..=MAX_LEFTOVERS).contains(&innies.len()) {
            twins.push([innies.min(outies), innies.max(outies)]);
        } else if innies.len() == size && outies.is_empty() && innies != area {
            houses.push(innies);
        }
    }
    houses.sort_unstable();
    houses.dedup();
    twins.sort_unstable();
    twins.dedup();
    (twins, houses)
}
