//! What conflict analysis has found out about options and decision levels.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Unseen,
    /// In the learnt clause, or implied by it.
    Seen,
    /// Found not to be implied.
    Poison,
}

#[derive(Clone, Debug)]
pub(super) struct Marks {
    /// By option.
    marks: Vec<Mark>,
    marked: Vec<u32>,
    /// For each level, the latest `stamp` at which the learnt clause had it.
    levels: Vec<u64>,
    stamp: u64,
}

impl Marks {
    pub fn new(options: usize) -> Self {
        Self {
            marks: vec![Mark::Unseen; options],
            marked: Vec::new(),
            levels: vec![0; options + 1],
            stamp: 1,
        }
    }

    #[inline]
    pub fn of(&self, option: u32) -> Mark {
        self.marks[option as usize]
    }

    #[inline]
    pub fn set(&mut self, option: u32, mark: Mark) {
        self.marks[option as usize] = mark;
        self.marked.push(option);
    }

    /// Notes that the learnt clause has a literal of `level`. Returns whether that is news.
    #[inline]
    pub fn add_level(&mut self, level: usize) -> bool {
        std::mem::replace(&mut self.levels[level], self.stamp) != self.stamp
    }

    #[inline]
    pub fn has_level(&self, level: usize) -> bool {
        self.levels[level] == self.stamp
    }

    pub fn clear(&mut self) {
        for option in self.marked.drain(..) {
            self.marks[option as usize] = Mark::Unseen;
        }
        self.stamp += 1;
    }
}
