//! Regions, thermometers and dots, laid out as puzzle books have them.

use backtrail_search::Random;
use backtrail_variant::{Digits, Rule, digits};

use crate::{Grid, Shape};

/// How many exchanges between regions are tried for each cell of the grid.
const EXCHANGES: usize = 12;

/// How many paths are tried for each thermometer. The longest is drawn.
const PATHS: usize = 30;

const SHORTEST_THERMOMETER: usize = 3;

/// Regions that are each in one piece: boxes, or else rows, after many exchanges of two cells.
pub(super) fn jigsaw(shape: Shape, random: &mut Random) -> Rule {
    let size = shape.size();
    let mut regions = shape.tables().units[..size].to_vec();
    for _ in 0..EXCHANGES * shape.cells() {
        let one = random.below(size);
        let other = random.below(size);
        let mut facing = |from: usize, to: usize| {
            let touches = |&place: &usize| {
                shape.beside(regions[from][place]).any(|cell| regions[to].contains(&cell))
            };
            random.pick((0..size).filter(touches))
        };
        let (Some(give), Some(take)) = (facing(one, other), facing(other, one)) else { continue };
        let exchange = |regions: &mut [Vec<usize>]| {
            let given = regions[one][give];
            regions[one][give] = std::mem::replace(&mut regions[other][take], given);
        };
        exchange(&mut regions);
        if !is_compact(shape, &regions[one]) || !is_compact(shape, &regions[other]) {
            exchange(&mut regions);
        }
    }
    Rule::jigsaw(size, &regions)
}

/// Whether the cells are connected, and do not make a whole row or column.
fn is_compact(shape: Shape, cells: &[usize]) -> bool {
    let mut reached = vec![cells[0]];
    let mut next = 0;
    while let Some(&cell) = reached.get(next) {
        next += 1;
        for beside in shape.beside(cell) {
            if cells.contains(&beside) && !reached.contains(&beside) {
                reached.push(beside);
            }
        }
    }
    let first = shape.cell(cells[0]);
    let is_row = cells.iter().all(|&cell| shape.cell(cell).row == first.row);
    let is_column = cells.iter().all(|&cell| shape.cell(cell).column == first.column);
    reached.len() == cells.len() && !is_row && !is_column
}

/// Thermometers over about two fifths of the grid. They go from side to side and share no cell, so
/// they cannot cross.
pub(super) fn thermometers(solution: &Grid, random: &mut Random) -> Vec<Rule> {
    let shape = solution.shape();
    let digits = solution.digits();
    let mut taken = Vec::new();
    let mut rules = Vec::new();
    while 5 * taken.len() < 2 * shape.cells() {
        let path = |_| {
            let is_free = |cell: &usize| !taken.contains(cell);
            let bulb = random.pick((0..shape.cells()).filter(is_free));
            let rise = |&last: &usize| {
                let higher = shape.beside(last).filter(|&cell| digits[cell] > digits[last]);
                random.pick(higher.filter(is_free))
            };
            std::iter::successors(bulb, rise).collect::<Vec<_>>()
        };
        let longest = (0..PATHS).map(path).max_by_key(Vec::len).unwrap_or_default();
        if longest.len() < SHORTEST_THERMOMETER {
            break;
        }
        rules.push(Rule::thermometer(shape.size(), &longest));
        taken.extend(longest);
    }
    rules
}

/// Every dot, and the rule that says so. A 1 beside a 2 gets either colour.
pub(super) fn dots(solution: &Grid, random: &mut Random) -> Vec<Rule> {
    let shape = solution.shape();
    let mut rules = vec![Rule::strict_kropki(shape.size())];
    for pair in shape.edges() {
        let [a, b] = pair.map(|cell| solution.digits()[cell]);
        let white = is_white(a, b).then_some(Rule::white_dot as fn(_, _) -> _);
        let black = is_black(a, b).then_some(Rule::black_dot as fn(_, _) -> _);
        rules
            .extend(random.pick(white.into_iter().chain(black)).map(|dot| dot(shape.size(), pair)));
    }
    rules
}

/// The digits that would give a cell no dot with the digits beside it.
pub(super) fn dotless(shape: Shape, grid: &[u8], cell: usize) -> Digits {
    let has_dot = |a, b| b != 0 && (is_white(a, b) || is_black(a, b));
    digits::such_that(shape.size(), |digit| !shape.beside(cell).any(|c| has_dot(digit, grid[c])))
}

fn is_white(a: u8, b: u8) -> bool {
    a.abs_diff(b) == 1
}

fn is_black(a: u8, b: u8) -> bool {
    a.max(b) == 2 * a.min(b)
}
