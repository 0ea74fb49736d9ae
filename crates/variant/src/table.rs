//! A relation between two digits.

use crate::format::sextets;
use crate::{Digits, MAX_SIZE, digits};

/// For each first digit, the second digits that may go with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Table([Digits; MAX_SIZE]);

impl Table {
    pub fn new(size: usize, related: impl Fn(u8, u8) -> bool) -> Self {
        let mut rows = [0; MAX_SIZE];
        for (first, row) in (1..).zip(&mut rows[..size]) {
            *row = digits::such_that(size, |second| related(first, second));
        }
        Self(rows)
    }

    /// From ISS's key, which has a bit for each pair, row by row.
    pub fn from_key(size: usize, key: &str) -> Option<Self> {
        let bits = sextets::unpack(key)?;
        let index = |first, second| usize::from(first - 1) * size + usize::from(second - 1);
        Some(Self::new(size, |first, second| bits.get(index(first, second)) == Some(&true)))
    }

    pub fn key(self, size: usize) -> String {
        let bit = |index: usize| self.0[index / size] >> (index % size) & 1 != 0;
        sextets::pack(&(0..size * size).map(bit).collect::<Vec<_>>())
    }

    pub fn partners(&self, first: u8) -> Digits {
        self.0[usize::from(first - 1)]
    }

    pub fn allows(&self, first: u8, second: u8) -> bool {
        self.partners(first) & digits::only(second) != 0
    }

    pub fn forbids_equal(&self) -> bool {
        (1..=MAX_SIZE as u8).all(|digit| !self.allows(digit, digit))
    }

    pub fn is_symmetric(&self) -> bool {
        *self == Self::new(MAX_SIZE, |first, second| self.allows(second, first))
    }
}
