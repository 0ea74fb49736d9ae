//! All the rules of a puzzle, checked and translated.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::rules::DependsOn;
use crate::translation::Translation;
use crate::{Constraint, MAX_SIZE, Rule, geometry};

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

/// The size of a grid, its boxes and its rules, with the constraints that each rule stands for.
/// Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Rules {
    pub(crate) layout: Arc<Layout>,
    constraints: Arc<[Arc<[Constraint]>]>,
}

impl Rules {
    /// Checks and translates the rules. A size that is prime has no boxes, whatever is asked.
    pub fn new(size: usize, has_boxes: bool, list: Vec<Rule>) -> Result<Self, RuleError> {
        Self::translate(Layout::new(size, has_boxes, list)?)
    }

    pub(crate) fn translate(layout: Layout) -> Result<Self, RuleError> {
        let mut translation = Translation::limited(&layout);
        let translate = |rule: &Rule| {
            translation.of(rule).map_err(|cause| RuleError::Rule { rule: rule.to_string(), cause })
        };
        let constraints = layout.list.iter().map(translate).collect::<Result<_, _>>()?;
        Ok(Self { layout: Arc::new(layout), constraints })
    }

    /// The length of a side.
    pub fn size(&self) -> usize {
        self.layout.size
    }

    /// Whether the default boxes apply.
    pub fn has_boxes(&self) -> bool {
        self.layout.has_boxes
    }

    /// Whether it has boxes and no rule.
    pub fn is_classic(&self) -> bool {
        self.has_boxes() && self.list().is_empty()
    }

    /// The rules, in the order in which they were given.
    pub fn list(&self) -> &[Rule] {
        &self.layout.list
    }

    /// What the rule at an index of [`Self::list`] stands for, given the houses.
    pub fn constraints(&self, index: usize) -> &[Constraint] {
        &self.constraints[index]
    }

    /// The rows, the columns, and the boxes if it has them. They are in no rule's constraints.
    pub fn houses(&self) -> Vec<Vec<usize>> {
        let size = self.size();
        let rows = (0..size).map(|index| geometry::row(size, index));
        let columns = (0..size).map(|index| geometry::column(size, index));
        let boxes = if self.has_boxes() { geometry::boxes(size) } else { Vec::new() };
        rows.chain(columns).chain(boxes).collect()
    }

    /// For each cell its box, or in a grid without boxes its jigsaw region. They are numbered from
    /// 0 in the order of their first cells.
    pub fn regions(&self) -> &[Option<usize>] {
        &self.layout.regions
    }

    /// The same with the rule at an index still listed but not in force, so that the others keep
    /// their meaning. It is for searching only: it compares and is written as the whole rules are.
    pub fn waiving(&self, index: usize) -> Self {
        let mut constraints = self.constraints.to_vec();
        constraints[index] = Arc::new([]);
        Self { layout: self.layout.clone(), constraints: constraints.into() }
    }

    /// The same without the rule at an index. Under a negative rule such as strict Kropki, that
    /// does not only loosen the puzzle: the lack of a dot says something too.
    pub fn without(&self, index: usize) -> Self {
        let mut list = self.list().to_vec();
        let mut constraints = self.constraints.to_vec();
        let was_jigsaw = list.remove(index).kind() == "jigsaw";
        constraints.remove(index);
        let layout = Layout::new(self.size(), self.has_boxes(), list).expect("they were checked");
        let mut translation = Translation::unlimited(&layout);
        for (rule, constraints) in layout.list.iter().zip(&mut constraints) {
            let is_stale = match rule.kind.depends_on {
                DependsOn::Nothing => false,
                DependsOn::Regions => was_jigsaw,
                DependsOn::Marks => true,
            };
            if is_stale {
                *constraints = translation.of(rule).expect("it was translated before");
            }
        }
        Self { layout: Arc::new(layout), constraints: constraints.into() }
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        self.layout == other.layout
    }
}

impl Eq for Rules {}

impl Hash for Rules {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.layout.hash(state);
    }
}
