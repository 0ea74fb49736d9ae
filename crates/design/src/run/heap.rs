//! The arrays and texts of a running design.
//!
//! An array lasts for as long as a register or another array holds its handle. Handle 0 is none.

use std::collections::HashMap;
use std::sync::Arc;

use crate::typed::Type;

/// The most bytes of arrays and registers.
pub const MOST_MEMORY: usize = 256 << 20;

const MOST_CELLS: usize = MOST_MEMORY / size_of::<i64>();

/// What an array costs beyond its elements, in cells.
const OVERHEAD: usize = 8;

#[derive(Clone, Default)]
pub struct Array {
    pub cells: Vec<i64>,
    /// Whether the cells are handles.
    pub has_rows: bool,
    holders: usize,
}

#[derive(Clone)]
pub struct Heap {
    arrays: Vec<Array>,
    free: Vec<i64>,
    /// The cells in use.
    used: usize,
    texts: Vec<Arc<str>>,
    /// Equal texts have one number, so they compare as whole numbers do.
    text_numbers: HashMap<Arc<str>, i64>,
}

/// The data would outgrow [`MOST_MEMORY`].
pub struct Full;

fn cells_of(kind: &Type) -> usize {
    let Type::Array(element, length) = kind else { return 0 };
    let each = cells_of(element).saturating_add(1);
    each.saturating_mul(length.unwrap_or(0) as usize).saturating_add(OVERHEAD)
}

impl Heap {
    pub fn new() -> Self {
        let mut heap = Self {
            arrays: vec![Array::default()],
            free: Vec::new(),
            used: 0,
            texts: Vec::new(),
            text_numbers: HashMap::new(),
        };
        // So that 0 is the zero of this type too.
        heap.intern("");
        heap
    }

    pub fn intern(&mut self, text: &str) -> i64 {
        *self.text_numbers.entry(text.into()).or_insert_with_key(|text| {
            self.texts.push(text.clone());
            self.texts.len() as i64 - 1
        })
    }

    pub fn text(&self, number: i64) -> &Arc<str> {
        &self.texts[number as usize]
    }

    #[inline]
    pub fn array(&self, handle: i64) -> &Array {
        &self.arrays[handle as usize]
    }

    #[inline]
    pub fn element(&mut self, handle: i64, index: i64) -> Option<&mut i64> {
        self.arrays[handle as usize].cells.get_mut(usize::try_from(index).ok()?)
    }

    pub fn used(&self) -> usize {
        self.used
    }

    #[inline]
    pub fn claim(&mut self, cells: usize) -> Result<(), Full> {
        if cells > MOST_CELLS - self.used {
            return Err(Full);
        }
        self.used += cells;
        Ok(())
    }

    #[inline]
    pub fn give_back(&mut self, cells: usize) {
        self.used -= cells;
    }

    /// An array whose cells have been claimed, and which the caller now holds.
    fn add(&mut self, cells: Vec<i64>, has_rows: bool) -> i64 {
        let handle = self.free.pop().unwrap_or_else(|| {
            self.arrays.push(Array::default());
            self.arrays.len() as i64 - 1
        });
        self.arrays[handle as usize] = Array { cells, has_rows, holders: 1 };
        handle
    }

    pub fn empty(&mut self, has_rows: bool) -> Result<i64, Full> {
        self.claim(OVERHEAD).map(|()| self.add(Vec::new(), has_rows))
    }

    pub fn zero(&mut self, kind: &Type) -> Result<i64, Full> {
        self.claim(cells_of(kind)).map(|()| self.claimed_zero(kind))
    }

    fn claimed_zero(&mut self, kind: &Type) -> i64 {
        let Type::Array(element, length) = kind else { return 0 };
        let mut cells = vec![0; length.unwrap_or(0) as usize];
        if element.is_array() {
            cells.fill_with(|| self.claimed_zero(element));
        }
        self.add(cells, element.is_array())
    }

    pub fn copy(&mut self, handle: i64) -> Result<i64, Full> {
        self.claim(self.array(handle).cells.len() + OVERHEAD)?;
        let Array { mut cells, has_rows, .. } = self.array(handle).clone();
        if has_rows {
            for row in &mut cells {
                *row = self.copy(*row)?;
            }
        }
        Ok(self.add(cells, has_rows))
    }

    #[inline]
    pub fn hold(&mut self, handle: i64) -> i64 {
        self.arrays[handle as usize].holders += 1;
        handle
    }

    #[inline]
    pub fn release(&mut self, handle: i64) {
        if handle != 0 {
            let array = &mut self.arrays[handle as usize];
            array.holders -= 1;
            if array.holders == 0 {
                self.remove(handle);
            }
        }
    }

    fn remove(&mut self, handle: i64) {
        let Array { cells, has_rows, .. } = std::mem::take(&mut self.arrays[handle as usize]);
        self.give_back(cells.len() + OVERHEAD);
        self.free.push(handle);
        if has_rows {
            cells.into_iter().for_each(|row| self.release(row));
        }
    }

    pub fn swap_elements(&mut self, one: i64, other: i64) {
        if let Ok([one, other]) = self.arrays.get_disjoint_mut([one as usize, other as usize]) {
            std::mem::swap(&mut one.cells, &mut other.cells);
        }
    }

    pub fn append(&mut self, handle: i64, element: i64) -> Result<(), Full> {
        self.claim(1)?;
        if self.array(handle).has_rows {
            self.hold(element);
        }
        self.arrays[handle as usize].cells.push(element);
        Ok(())
    }

    /// The last element, which the caller now holds if it is an array.
    pub fn pop(&mut self, handle: i64) -> Option<i64> {
        let cells = &mut self.arrays[handle as usize].cells;
        let last = cells.pop()?;
        // Else lists that were long once would hold memory that is no longer counted.
        if cells.capacity() > 4 * (cells.len() + OVERHEAD) {
            cells.shrink_to_fit();
        }
        self.give_back(1);
        Some(last)
    }
}
