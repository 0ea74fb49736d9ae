//! All the rules of a puzzle, checked and translated.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::layout::{Layout, RuleError};
use crate::rules::DependsOn;
use crate::translation::Translation;
use crate::{Constraint, Rule, geometry};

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
