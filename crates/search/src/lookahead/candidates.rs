//! The values that each place may still take, with a trail to take strikes back by.

/// A table of places by values, from which candidates are struck out.
#[derive(Clone, Debug)]
pub struct Candidates {
    values: usize,
    /// A row of `values` for each place.
    is_candidate: Vec<bool>,
    /// How many candidates each place has.
    counts: Vec<usize>,
    /// The place and value of each strike, oldest first.
    trail: Vec<(usize, usize)>,
    /// Places that have come down to one candidate, and have not been asked for since.
    singles: Vec<usize>,
}

impl Candidates {
    pub(super) fn full(places: usize, values: usize) -> Self {
        Self {
            values,
            is_candidate: vec![true; places * values],
            counts: vec![values; places],
            trail: Vec::new(),
            singles: Vec::new(),
        }
    }

    /// Whether `place` may still take `value`.
    #[inline]
    pub fn has(&self, place: usize, value: usize) -> bool {
        self.is_candidate[place * self.values + value]
    }

    /// The candidates of a place, ascending.
    #[inline]
    pub fn of(&self, place: usize) -> impl Iterator<Item = usize> {
        (0..self.values).filter(move |&value| self.has(place, value))
    }

    /// Strikes a candidate out, unless it is gone already.
    #[inline]
    pub fn strike(&mut self, place: usize, value: usize) {
        if self.has(place, value) {
            self.is_candidate[place * self.values + value] = false;
            self.counts[place] -= 1;
            self.trail.push((place, value));
            if self.counts[place] == 1 {
                self.singles.push(place);
            }
        }
    }

    #[inline]
    pub(super) fn count(&self, place: usize) -> usize {
        self.counts[place]
    }

    pub(super) fn next_single(&mut self) -> Option<usize> {
        self.singles.pop()
    }

    pub(super) fn trail(&self) -> &[(usize, usize)] {
        &self.trail
    }

    /// Takes back all but the first `strikes`.
    pub(super) fn restore(&mut self, strikes: usize) {
        for (place, value) in self.trail.drain(strikes..) {
            self.is_candidate[place * self.values + value] = true;
            self.counts[place] += 1;
        }
        self.singles.clear();
    }
}
