//! A puzzle's rules as a solver sees them: houses, cells that must differ, and clues.

use std::cell::OnceCell;

use backtrail_variant::{Constraint, Rule, Rules};

use super::cells::Cells;
use super::clue::{Clue, Source};
use super::house::{Family, House};
use super::innies;
use crate::Shape;
use crate::human::board::Houses;
use crate::shape::Tables;

pub(crate) struct Layout {
    pub shape: Shape,
    pub(super) size: usize,
    pub rules: Rules,
    /// In the order of their families.
    pub houses: Vec<House>,
    /// For each cell, the others of its houses.
    pub(super) housemates: Vec<Cells>,
    /// For each cell, those that a house or any rule makes differ from it.
    pub peers: Vec<Cells>,
    /// Cells that are too few for a house and must differ, with the index of their rule.
    pub(super) groups: Vec<(usize, Cells)>,
    /// Those of the rules, and from `first_innie` on the innies and outies.
    pub(super) clues: Vec<Clue>,
    pub(super) first_innie: usize,
    /// The cells that the clues of the rules bear on.
    pub(super) clued: Cells,
    classic: OnceCell<(Tables, Houses)>,
}

impl Layout {
    pub fn new(shape: Shape, rules: &Rules) -> Self {
        let (houses, groups) = houses_and_groups(shape, rules);
        let housemates = mates(shape, houses.iter().map(|house| house.set));
        let sets = houses.iter().map(|house| house.set).chain(groups.iter().map(|group| group.1));
        let peers = mates(shape, sets);
        let mut clues = clues(rules, &peers);
        let first_innie = clues.len();
        let clued = clues.iter().fold(Cells::default(), |all, clue| all | clue.set);
        clues.extend(innies::all(shape, rules, &houses, &peers));
        Self {
            shape,
            size: shape.size(),
            rules: rules.clone(),
            houses,
            housemates,
            peers,
            groups,
            clues,
            first_innie,
            clued,
            classic: OnceCell::new(),
        }
    }

    pub(super) fn rule(&self, index: usize) -> &Rule {
        &self.rules.list()[index]
    }

    /// The rule that makes two cells differ, if no house does.
    pub(super) fn rule_between(&self, one: usize, other: usize) -> Option<usize> {
        let holds_both = |(_, cells): &&(usize, Cells)| cells.has(one) && cells.has(other);
        let group = self.groups.iter().find(holds_both)?;
        (!self.housemates[one].has(other)).then_some(group.0)
    }

    /// The units for the classic techniques that name no box. Regions stand in for missing boxes,
    /// or else the rows do, which adds nothing.
    pub(super) fn classic(&self) -> &(Tables, Houses) {
        self.classic.get_or_init(|| {
            let blocks = &self.houses[..self.size];
            let block_of = |cell| blocks.iter().position(|house| house.set.has(cell));
            let blocks: Option<Vec<_>> = (0..self.shape.cells()).map(block_of).collect();
            let tables = match blocks {
                Some(blocks) => Tables::with_blocks(self.size, |cell| blocks[cell]),
                None => Tables::with_blocks(self.size, |cell| cell / self.size),
            };
            let houses = Houses::new(self.size, &tables);
            (tables, houses)
        })
    }
}

fn houses_and_groups(shape: Shape, rules: &Rules) -> (Vec<House>, Vec<(usize, Cells)>) {
    let size = shape.size();
    let mut houses = Vec::new();
    let mut groups = Vec::new();
    let families = [(Family::Row, "row"), (Family::Column, "column"), (Family::Box, "box")];
    for (index, cells) in rules.houses().iter().enumerate() {
        let (family, word) = families[index / size];
        let number = index % size + 1;
        houses.push(House::new(family, number, format!("{word} {number}"), cells));
    }
    for (index, rule) in rules.list().iter().enumerate() {
        for constraint in rules.constraints(index) {
            let (Constraint::Distinct(cells) | Constraint::Combination(cells, _)) = constraint
            else {
                continue;
            };
            let set = Cells::of(cells);
            if set.len() < size {
                groups.push((index, set));
            } else if houses.iter().all(|house| house.set != set) {
                let corner = shape.cell(set.iter().next().unwrap_or(0));
                let (family, name) = match rule.kind() {
                    "jigsaw" => (Family::Region, format!("the region at {corner}")),
                    "windoku" => (Family::Extra, format!("the window at {corner}")),
                    "disjoint sets" | "disjoint groups" => {
                        (Family::Extra, format!("the disjoint group of {corner}"))
                    }
                    _ => (Family::Extra, format!("the {rule}")),
                };
                houses.push(House::new(family, 0, name, cells));
            }
        }
    }
    houses.sort_by_key(|house| house.family);
    (houses, groups)
}

/// For each cell, the others that share one of the sets with it.
fn mates(shape: Shape, sets: impl Iterator<Item = Cells>) -> Vec<Cells> {
    let mut mates = vec![Cells::default(); shape.cells()];
    for set in sets {
        for cell in set.iter() {
            mates[cell] = mates[cell] | set;
            mates[cell].remove(cell);
        }
    }
    mates
}

/// A mark on the grid is one clue. A rule for the whole grid is one wherever it applies.
fn clues(rules: &Rules, peers: &[Cells]) -> Vec<Clue> {
    let mut clues = Vec::new();
    for (index, rule) in rules.list().iter().enumerate() {
        let says_more = |constraint: &&Constraint| !matches!(constraint, Constraint::Distinct(_));
        let constraints: Vec<_> = rules.constraints(index).iter().filter(says_more).collect();
        let together = if rule.is_clue() { usize::MAX } else { 1 };
        let clue = |constraints| Clue::new(Source::Rule(index), constraints, rules.size(), peers);
        clues.extend(constraints.chunks(together).map(clue));
    }
    clues
}
