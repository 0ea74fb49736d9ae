//! The candidates of a 9x9 grid, and the houses that they make up.

use crate::set::{CANDIDATES, Set};

/// The first houses are the cells. Then come the boxes, the columns and the rows, each as
/// `9 * unit + digit`.
pub const CELLS: usize = 81;
pub const FIRST_LINE: usize = 2 * CELLS;
pub const HOUSES: usize = 4 * CELLS;

/// A house, and a candidate's bit in its mask.
#[derive(Clone, Copy)]
pub struct Membership {
    pub house: u16,
    pub bit: u16,
}

pub struct Tables {
    /// Each candidate in its cell, box, row and column.
    pub memberships: [[Membership; 4]; CANDIDATES],
    /// The candidate at each place of a house.
    pub at: [[u16; 9]; HOUSES],
    pub members: [Set; HOUSES],
    /// The others of a candidate's houses.
    pub peers: [Set; CANDIDATES],
}

pub static TABLES: Tables = tables();

/// A candidate's houses, each with its place there.
const fn places(candidate: usize) -> [(usize, usize); 4] {
    let cell = candidate / 9;
    let digit = candidate % 9;
    let row = cell / 9;
    let column = cell % 9;
    [
        (cell, digit),
        (CELLS + 9 * (row / 3 * 3 + column / 3) + digit, row % 3 * 3 + column % 3),
        (FIRST_LINE + CELLS + 9 * row + digit, column),
        (FIRST_LINE + 9 * column + digit, row),
    ]
}

const fn tables() -> Tables {
    let mut tables = Tables {
        memberships: [[Membership { house: 0, bit: 0 }; 4]; CANDIDATES],
        at: [[0; 9]; HOUSES],
        members: [Set::EMPTY; HOUSES],
        peers: [Set::EMPTY; CANDIDATES],
    };
    let mut index = 0;
    while index < 4 * CANDIDATES {
        let candidate = index / 4;
        let (house, place) = places(candidate)[index % 4];
        tables.memberships[candidate][index % 4] =
            Membership { house: house as u16, bit: 1 << place };
        tables.at[house][place] = candidate as u16;
        tables.members[house].insert(candidate);
        // Places are filled in order, so each meets those before it.
        let mut earlier = 0;
        while earlier < place {
            let peer = tables.at[house][earlier] as usize;
            tables.peers[candidate].insert(peer);
            tables.peers[peer].insert(candidate);
            earlier += 1;
        }
        index += 1;
    }
    tables
}

/// The candidates at the places `mask` of a house.
#[inline]
pub fn members(house: usize, mut mask: u16) -> impl Iterator<Item = usize> + Clone {
    let at = &TABLES.at[house];
    std::iter::from_fn(move || {
        let member = *at.get(mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(member.into())
    })
}

/// Whether a mask has one bit. A default build has no instruction to count them.
#[inline]
pub fn is_single(mask: u16) -> bool {
    mask ^ mask.wrapping_sub(1) > mask.wrapping_sub(1)
}

#[inline]
pub fn is_pair(mask: u16) -> bool {
    is_single(mask & mask.wrapping_sub(1))
}

/// The candidates of the blanks.
#[derive(Clone)]
pub struct Position {
    /// What is left of each house. A settled house has nothing.
    pub masks: [u16; HOUSES],
    pub live: Set,
}

impl Position {
    pub fn new(candidates: impl Iterator<Item = usize>) -> Self {
        let mut position = Self { masks: [0; HOUSES], live: Set::EMPTY };
        for candidate in candidates {
            position.live.insert(candidate);
            for membership in TABLES.memberships[candidate] {
                position.masks[usize::from(membership.house)] |= membership.bit;
            }
        }
        position
    }

    #[inline]
    pub fn members(&self, house: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        members(house, self.masks[house])
    }

    /// The members of a house that has two.
    #[inline]
    pub fn pair(&self, house: usize) -> [usize; 2] {
        let mask = self.masks[house];
        [mask.trailing_zeros(), mask.ilog2()].map(|place| TABLES.at[house][place as usize].into())
    }
}
