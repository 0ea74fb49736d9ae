//! The patterns that an assumption may use: locked candidates, pairs and X-wings.

use crate::position::{CELLS, FIRST_LINE, HOUSES, Position, TABLES, is_pair};
use crate::set::Set;
use crate::trace::Trace;

/// Adds to `trace` every instance of the first pattern that has any, and returns whether one had.
/// `source` has none, so each has a house that differs on `position`.
pub fn apply(source: &Position, position: &Position, trace: &mut Trace) -> bool {
    let changed = Changed::new(source, position);
    let mut search = Search { position, trace, has_found: false };
    changed.among(CELLS..HOUSES).for_each(|house| search.locked(house));
    let pairs = |houses| changed.among(houses).filter(|&house| is_pair(position.masks[house]));
    if !search.has_found {
        pairs(CELLS..HOUSES).for_each(|house| search.hidden_pair(house));
    }
    if !search.has_found {
        pairs(0..CELLS).for_each(|cell| search.naked_pair(cell));
    }
    if !search.has_found {
        pairs(FIRST_LINE..HOUSES).for_each(|house| search.x_wing(house));
    }
    search.has_found
}

/// The houses that have been reduced to two or three candidates, in order.
struct Changed {
    houses: [u16; HOUSES],
    count: usize,
}

impl Changed {
    fn new(source: &Position, position: &Position) -> Self {
        let is_changed: [bool; HOUSES] = std::array::from_fn(|house| {
            let mask = position.masks[house];
            let beyond_three = (0..3).fold(mask, |rest, _| rest & rest.wrapping_sub(1));
            (mask != source.masks[house]) & (mask != 0) & (beyond_three == 0)
        });
        let mut changed = Self { houses: [0; HOUSES], count: 0 };
        for (house, is_changed) in (0..).zip(is_changed) {
            changed.houses[changed.count] = house;
            changed.count += usize::from(is_changed);
        }
        changed
    }

    fn among(&self, range: std::ops::Range<usize>) -> impl Iterator<Item = usize> {
        let houses = self.houses[..self.count].iter().map(|&house| usize::from(house));
        houses.filter(move |house| range.contains(house))
    }
}

struct Search<'a> {
    position: &'a Position,
    trace: &'a mut Trace,
    has_found: bool,
}

impl Search<'_> {
    fn locked(&mut self, house: usize) {
        let mask = self.position.masks[house];
        let is_within = |parts: [u16; 3]| parts.iter().any(|part| mask & !part == 0);
        let is_in_a_third = is_within([0o007, 0o070, 0o700]);
        if is_in_a_third || house < FIRST_LINE && is_within([0o111, 0o222, 0o444]) {
            let members = self.position.members(house);
            let seen = members.fold(self.position.live, |seen, member| seen & TABLES.peers[member]);
            self.add(seen, [house, house]);
        }
    }

    fn hidden_pair(&mut self, house: usize) {
        let first_digit = house - house % 9;
        (first_digit..first_digit + 9).for_each(|other| self.parallel(house, other));
    }

    fn naked_pair(&mut self, cell: usize) {
        for membership in &TABLES.memberships[9 * cell][1..] {
            for peer in TABLES.at[usize::from(membership.house)] {
                self.parallel(cell, usize::from(peer) / 9);
            }
        }
    }

    fn x_wing(&mut self, house: usize) {
        let first_line = house - house % CELLS + house % 9;
        (0..9).for_each(|line| self.parallel(house, first_line + 9 * line));
    }

    /// Two houses of two whose candidates see each other place by place use up both places.
    #[inline]
    fn parallel(&mut self, house: usize, other: usize) {
        if self.position.masks[house] == self.position.masks[other] && house != other {
            let ours = self.position.pair(house);
            let theirs = self.position.pair(other);
            let seen = |place: usize| TABLES.peers[ours[place]] & TABLES.peers[theirs[place]];
            self.add((seen(0) | seen(1)) & self.position.live, [house, other]);
        }
    }

    fn add(&mut self, eliminations: Set, [one, other]: [usize; 2]) {
        if !(eliminations - self.trace.denied).is_empty() {
            let premises = (TABLES.members[one] | TABLES.members[other]) - self.position.live;
            self.trace.add_pattern(eliminations, premises);
            self.has_found = true;
        }
    }
}
