//! The counts of branches by their keys, shared by all threads, within a budget of memory.
//!
//! Keys are kept and compared whole: a hash alone could give a wrong count.

use std::hash::BuildHasher;
use std::sync::Mutex;

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::Count;
use crate::parallel::lock;

#[derive(Clone)]
pub(super) struct Known {
    pub count: Count,
    /// What it would take to count again.
    pub steps: u64,
}

pub(super) struct Table {
    hasher: DefaultHashBuilder,
    /// Lock striping: there are many, so that threads seldom meet.
    stripes: Vec<Mutex<Stripe>>,
    stripe_bytes: usize,
}

#[derive(Default)]
#[repr(align(64))]
struct Stripe {
    index: HashTable<u32>,
    entries: Vec<Entry>,
    /// The entries' keys, end to end.
    keys: Vec<u64>,
    bytes: usize,
}

struct Entry {
    hash: u64,
    key: std::ops::Range<u32>,
    known: Known,
}

impl Entry {
    fn key<'a>(&self, keys: &'a [u64]) -> &'a [u64] {
        &keys[self.key.start as usize..self.key.end as usize]
    }

    /// With its place in the index, which is at times half empty.
    fn bytes(&self) -> usize {
        size_of::<Self>() + 12 + 8 * self.key.len() + self.known.count.heap_bytes()
    }
}

impl Table {
    pub fn new(bytes: usize, stripes: usize) -> Self {
        Self {
            hasher: DefaultHashBuilder::default(),
            stripes: (0..stripes).map(|_| Mutex::default()).collect(),
            stripe_bytes: (bytes / stripes).min(u32::MAX as usize),
        }
    }

    fn stripe(&self, hash: u64) -> &Mutex<Stripe> {
        // The index uses the lowest bits and the highest seven.
        &self.stripes[(((hash >> 32 & 0xff_ffff) * self.stripes.len() as u64) >> 24) as usize]
    }

    pub fn get(&self, key: &[u64]) -> Option<Known> {
        let hash = self.hasher.hash_one(key);
        let Stripe { index, entries, keys, .. } = &*lock(self.stripe(hash));
        let at = index.find(hash, |&at| entries[at as usize].key(keys) == key)?;
        Some(entries[*at as usize].known.clone())
    }

    /// Two threads may insert one key; either entry then serves.
    pub fn insert(&self, key: &[u64], known: Known) {
        if 8 * key.len() + known.count.heap_bytes() > self.stripe_bytes / 2 {
            return;
        }
        let hash = self.hasher.hash_one(key);
        let stripe = &mut *lock(self.stripe(hash));
        let start = stripe.keys.len() as u32;
        stripe.keys.extend_from_slice(key);
        stripe.entries.push(Entry { hash, key: start..stripe.keys.len() as u32, known });
        stripe.admit(stripe.entries.len() - 1);
        if stripe.bytes > self.stripe_bytes {
            stripe.forget_half();
        }
    }
}

impl Stripe {
    fn admit(&mut self, at: usize) {
        let entries = &self.entries;
        self.index.insert_unique(entries[at].hash, at as u32, |&at| entries[at as usize].hash);
        self.bytes += entries[at].bytes();
    }

    /// Forgets the oldest quarter, which the walk has most likely left behind, and the quarter
    /// that is cheapest to count again.
    fn forget_half(&mut self) {
        let oldest = self.entries.len().div_ceil(4);
        self.entries.drain(..oldest);
        let mut worths: Vec<_> =
            self.entries.iter().map(|entry| entry.known.steps).zip(0..).collect();
        let third = worths.len() / 3;
        let least = if third > 0 { *worths.select_nth_unstable(third).1 } else { (0, 0usize) };
        let keys = &mut self.keys;
        let mut at = 0;
        let mut end = 0;
        self.entries.retain_mut(|entry| {
            let kept = (entry.known.steps, at) >= least;
            at += 1;
            if kept {
                keys.copy_within(entry.key.start as usize..entry.key.end as usize, end as usize);
                entry.key = end..end + entry.key.len() as u32;
                end = entry.key.end;
            }
            kept
        });
        keys.truncate(end as usize);
        self.index.clear();
        self.bytes = 0;
        (0..self.entries.len()).for_each(|at| self.admit(at));
    }
}
