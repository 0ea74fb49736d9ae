//! A grid with its rules, checked but not yet translated.

use crate::{MAX_SIZE, Rule, geometry};

/// The most rules that a puzzle may have, counting those inside others.
pub(crate) const MAX_RULES: usize = 20_000;

/// Why rules do not make a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RuleError {
    /// The grid is empty or too large.
    #[error("a grid with rules has 1 to {MAX_SIZE} cells a side, not {0}")]
    Size(usize),
    /// There are too many.
    #[error("a puzzle may have at most {MAX_RULES} rules")]
    TooMany,
    /// One of them is malformed, or takes the puzzle over a limit.
    #[error("{rule}: {cause}")]
    Rule {
        /// Its name.
        rule: String,
        /// What is wrong with it.
        cause: String,
    },
}

/// A grid and its well-formed rules: all that the meaning of one of them can depend on.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Layout {
    pub size: usize,
    pub has_boxes: bool,
    pub list: Vec<Rule>,
    pub regions: Vec<Option<usize>>,
}

impl Layout {
    pub fn new(size: usize, has_boxes: bool, list: Vec<Rule>) -> Result<Self, RuleError> {
        if !(1..=MAX_SIZE).contains(&size) {
            return Err(RuleError::Size(size));
        }
        if list.len() > MAX_RULES {
            return Err(RuleError::TooMany);
        }
        for rule in &list {
            rule.check(size).map_err(|cause| RuleError::Rule { rule: rule.to_string(), cause })?;
        }
        let has_boxes = has_boxes && geometry::box_shape(size).is_some();
        let boxes = geometry::boxes(size).concat();
        let jigsaws = list.iter().filter(|rule| rule.kind() == "jigsaw").flat_map(Rule::cells);
        let cells = if has_boxes { boxes } else { jigsaws.copied().collect() };
        let mut regions = vec![None; size * size];
        for (index, cell) in cells.into_iter().enumerate() {
            regions[cell] = Some(index / size);
        }
        Ok(Self { size, has_boxes, list, regions })
    }

    /// The rules of some kinds.
    pub fn all(&self, kinds: &[&str]) -> impl Iterator<Item = &Rule> {
        self.list.iter().filter(|rule| kinds.contains(&rule.kind()))
    }

    /// The cells of each box, or else of each jigsaw region, in reading order.
    pub fn region_cells(&self) -> Vec<Vec<usize>> {
        let mut groups = geometry::groups(&self.regions);
        groups.retain(|group| self.regions[group[0]].is_some());
        groups
    }

    /// The ways to part the grid into houses, each as the house of a cell.
    pub fn partitions(&self) -> &'static [fn(usize, usize) -> usize] {
        static ALL: [fn(usize, usize) -> usize; 3] =
            [|size, cell| cell / size, |size, cell| cell % size, geometry::box_of];
        &ALL[..2 + usize::from(self.has_boxes)]
    }
}
