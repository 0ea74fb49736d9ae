//! What the bitset engine knows of a problem beforehand.

use crate::cover::{Cover, Demand, Entry};

/// The table of conflicts is square in the options: this many take 128 MB.
pub(crate) const MOST_OPTIONS: usize = 1 << 15;

/// The most items that are needed or can be covered more than once.
pub(crate) const MOST_TALLIED: usize = 1 << 12;

/// A multiplicity must fit a byte, with room to tell a small tally from one that has saturated.
pub(crate) const MOST_TIMES: u32 = 127;

/// A byte for each of 64 items.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Bytes(pub [u8; 64]);

impl Bytes {
    pub const ZERO: Self = Self([0; 64]);
}

/// Blocks of items that are summed together, in registers.
const MOST_IN_GROUP: usize = 4;

pub(crate) struct Tables {
    pub(super) options: usize,
    /// In a set of options.
    pub(super) words: usize,
    /// Blocks of tallied items in a group.
    pub(super) group: usize,
    /// For each group and in it each option, a 1 for each of the option's items.
    pub(super) rows: Vec<Bytes>,
    /// For each option, itself and those that can never go with it.
    conflicts: Vec<u64>,
    /// For each tallied item, its options.
    columns: Vec<u64>,
    pub(super) needs: Vec<Bytes>,
    /// 0 for an item that conflicts see to, or that has room for all its options.
    pub(super) rooms: Vec<Bytes>,
    pub(super) has_multiple: bool,
    pub(super) is_swept: bool,
}

fn is_tallied(demand: &Demand) -> bool {
    demand.least > 0 || demand.most > 1
}

/// The items that the engine would tally, if it can take the problem at all.
pub(crate) fn tallied_items(cover: &Cover) -> Option<usize> {
    let mut sizes = vec![0; cover.items.len()];
    cover.entries.iter().for_each(|entry| sizes[entry.item as usize] += 1);
    let fits_byte = |(demand, size): (&Demand, u32)| {
        demand.least <= MOST_TIMES && (demand.most <= MOST_TIMES || demand.most >= size)
    };
    let tallied = cover.items.iter().filter(|demand| is_tallied(demand)).count();
    let is_small = cover.options() as usize <= MOST_OPTIONS && tallied <= MOST_TALLIED;
    (is_small && cover.items.iter().zip(sizes).all(fits_byte)).then_some(tallied)
}

impl Tables {
    pub fn new(cover: &Cover) -> Self {
        let options = cover.options() as usize;
        let words = options.div_ceil(64);
        let tallied = cover.items.iter().filter(|d| is_tallied(d));
        let blocks = tallied.count().div_ceil(64).max(1);
        let group = blocks.div_ceil(blocks.div_ceil(MOST_IN_GROUP));
        let blocks = blocks.next_multiple_of(group);
        let mut tables = Self {
            options,
            words,
            group,
            rows: vec![Bytes::ZERO; blocks * options],
            conflicts: vec![0; options * words],
            columns: Vec::new(),
            needs: vec![Bytes::ZERO; blocks],
            rooms: vec![Bytes::ZERO; blocks],
            has_multiple: cover.items.iter().any(|demand| demand.most > 1),
            is_swept: cover.is_swept,
        };
        (0..options)
            .for_each(|option| flip(&mut tables.conflicts[option * words..], option as u32));
        let mut next_tallied = 0;
        for (demand, mut members) in cover.items.iter().zip(cover.columns()) {
            let mut column = vec![0; words];
            members.iter().for_each(|&(option, _)| flip(&mut column, option));
            if is_tallied(demand) {
                tables.tally(next_tallied, demand, &members);
                tables.columns.extend_from_slice(&column);
                next_tallied += 1;
            }
            if demand.most == 1 {
                tables.set_against_each_other(&mut members, &mut column);
            }
        }
        tables
    }

    fn tally(&mut self, item: usize, demand: &Demand, members: &[(u32, u32)]) {
        let block = item / 64;
        let lane = item % 64;
        self.needs[block].0[lane] = demand.least as u8;
        if demand.most > 1 && (demand.most as usize) < members.len() {
            self.rooms[block].0[lane] = demand.most as u8;
        }
        for &(option, _) in members {
            let row = (block / self.group * self.options + option as usize) * self.group;
            self.rows[row + block % self.group].0[lane] = 1;
        }
    }

    fn set_against_each_other(&mut self, members: &mut [(u32, u32)], column: &mut [u64]) {
        members.sort_unstable_by_key(|&(_, colour)| colour);
        for alike in members.chunk_by(|a, b| a.1 == b.1) {
            let friends = if alike[0].1 == Entry::UNCOLOURED { &[] } else { alike };
            friends.iter().for_each(|&(option, _)| flip(column, option));
            for &(option, _) in alike {
                let conflicts = &mut self.conflicts[option as usize * self.words..];
                conflicts.iter_mut().zip(&*column).for_each(|(word, rivals)| *word |= rivals);
            }
            friends.iter().for_each(|&(option, _)| flip(column, option));
        }
    }

    #[inline(always)]
    pub(super) fn conflicts(&self, option: u32) -> &[u64] {
        &self.conflicts[option as usize * self.words..][..self.words]
    }

    #[inline(always)]
    pub(super) fn column(&self, item: usize) -> &[u64] {
        &self.columns[item * self.words..][..self.words]
    }
}

fn flip(words: &mut [u64], option: u32) {
    words[option as usize / 64] ^= 1 << (option % 64);
}
