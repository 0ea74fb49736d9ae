//! VSIDS: the option to decide next is the one most involved in recent conflicts.

/// Each conflict counts this much more than the one before.
const GROWTH: f64 = 1.0 / 0.99;

/// Activities are scaled down long before they could overflow.
const RESCALE_ABOVE: f64 = 1e100;

const ABSENT: u32 = u32::MAX;

/// A binary heap by activity, which knows where each option is so that it can rise.
#[derive(Clone, Debug)]
pub(super) struct Vsids {
    heap: Vec<u32>,
    places: Vec<u32>,
    activity: Vec<f64>,
    increment: f64,
}

impl Vsids {
    pub fn new(options: usize) -> Self {
        let heap: Vec<_> = (0..options as u32).collect();
        Self { places: heap.clone(), heap, activity: vec![0.0; options], increment: 1.0 }
    }

    /// From now on `options` are decided only when no other is open.
    pub fn put_last(&mut self, options: &[u32]) {
        options.iter().for_each(|&option| self.activity[option as usize] = f64::NEG_INFINITY);
        let activity = |option: &u32| self.activity[*option as usize];
        self.heap.sort_by(|a, b| activity(b).total_cmp(&activity(a)));
        (0..).zip(&self.heap).for_each(|(place, &option)| self.places[option as usize] = place);
    }

    pub fn bump(&mut self, option: u32) {
        self.activity[option as usize] += self.increment;
        if self.places[option as usize] != ABSENT {
            self.sift_up(self.places[option as usize] as usize, option);
        }
    }

    /// Makes later bumps count for more, which is as if all activities decayed.
    pub fn decay(&mut self) {
        self.increment *= GROWTH;
        if self.increment > RESCALE_ABOVE {
            self.activity.iter_mut().for_each(|activity| *activity /= self.increment);
            self.increment = 1.0;
        }
    }

    /// Makes an option eligible again.
    #[inline]
    pub fn restore(&mut self, option: u32) {
        if self.places[option as usize] == ABSENT {
            self.heap.push(option);
            self.sift_up(self.heap.len() - 1, option);
        }
    }

    /// Takes out options until one is `open`.
    pub fn pop(&mut self, open: impl Fn(u32) -> bool) -> Option<u32> {
        loop {
            let top = *self.heap.first()?;
            let last = self.heap.pop()?;
            if top != last {
                self.sift_down(last);
            }
            self.places[top as usize] = ABSENT;
            if open(top) {
                return Some(top);
            }
        }
    }

    fn is_above(&self, one: u32, other: u32) -> bool {
        self.activity[one as usize] > self.activity[other as usize]
    }

    fn put(&mut self, place: usize, option: u32) {
        self.heap[place] = option;
        self.places[option as usize] = place as u32;
    }

    fn sift_up(&mut self, mut place: usize, option: u32) {
        while place > 0 && self.is_above(option, self.heap[(place - 1) / 2]) {
            self.put(place, self.heap[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        self.put(place, option);
    }

    /// Lets an option down from the top to where it belongs.
    fn sift_down(&mut self, option: u32) {
        let mut place = 0;
        while let Some(&left) = self.heap.get(2 * place + 1) {
            let right =
                self.heap.get(2 * place + 2).is_some_and(|&right| self.is_above(right, left));
            let child = 2 * place + 1 + usize::from(right);
            if !self.is_above(self.heap[child], option) {
                break;
            }
            self.put(place, self.heap[child]);
            place = child;
        }
        self.put(place, option);
    }
}
