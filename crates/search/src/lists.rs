//! Many short lists in one allocation.

use std::ops::{Index, Range};

/// Lists of numbers, end to end: the rows of a sparse matrix.
#[derive(Clone, Debug)]
pub struct Lists {
    entries: Vec<u32>,
    /// Where each list starts, and where the last one ends.
    starts: Vec<u32>,
}

impl Default for Lists {
    fn default() -> Self {
        Self { entries: Vec::new(), starts: vec![0] }
    }
}

impl Lists {
    /// The rows of a matrix that has equally many entries in each.
    pub fn of_arrays<const N: usize>(rows: Vec<[u32; N]>) -> Self {
        let starts = (0..=rows.len()).map(|row| (N * row) as u32).collect();
        Self { entries: rows.into_flattened(), starts }
    }

    /// Adds a list.
    pub fn push(&mut self, list: impl IntoIterator<Item = u32>) {
        self.entries.extend(list);
        self.starts.push(self.entries.len() as u32);
    }

    /// The number of lists.
    pub fn count(&self) -> u32 {
        self.starts.len() as u32 - 1
    }

    /// All lists, end to end.
    #[inline]
    pub fn entries(&self) -> &[u32] {
        &self.entries
    }

    /// Where a list is in [`Self::entries`].
    #[inline]
    pub fn span(&self, list: u32) -> Range<usize> {
        self.starts[list as usize] as usize..self.starts[list as usize + 1] as usize
    }

    /// Each list in turn.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &[u32]> + ExactSizeIterator {
        self.starts.windows(2).map(|ends| &self.entries[ends[0] as usize..ends[1] as usize])
    }

    /// For each number below `bound`, the lists that have it, in rising order.
    pub fn transposed(&self, bound: usize) -> Self {
        let mut starts = vec![0; bound + 1];
        self.entries.iter().for_each(|&entry| starts[entry as usize] += 1);
        (0..bound).for_each(|entry| starts[entry + 1] += starts[entry]);
        let mut entries = vec![0; self.entries.len()];
        for (number, list) in self.iter().enumerate().rev() {
            for &entry in list {
                starts[entry as usize] -= 1;
                entries[starts[entry as usize] as usize] = number as u32;
            }
        }
        Self { entries, starts }
    }
}

impl Index<u32> for Lists {
    type Output = [u32];

    #[inline]
    fn index(&self, list: u32) -> &[u32] {
        &self.entries[self.span(list)]
    }
}

impl<L: IntoIterator<Item = u32>> FromIterator<L> for Lists {
    fn from_iter<I: IntoIterator<Item = L>>(all: I) -> Self {
        let mut lists = Self::default();
        all.into_iter().for_each(|list| lists.push(list));
        lists
    }
}
