//! One named rule, as plain data.

use std::fmt;
use std::sync::Arc;

use crate::rules::{self, Kind};
use crate::{MAX_SIZE, geometry};

/// The most cells that one rule may list.
pub(crate) const MAX_CELLS: usize = 1000;

/// The most characters of a setter's text that a message or a statement repeats.
const MAX_QUOTED: usize = 60;

/// A cage, a line, a dot, an outside clue or a rule for the whole grid. It displays as a solver
/// would name it: "cage 27 at r1c1".
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    pub(crate) kind: &'static Kind,
    pub(crate) size: usize,
    pub(crate) cells: Vec<usize>,
    /// The clue comes first, where there is one.
    pub(crate) numbers: Vec<i32>,
    /// A pair table or an automaton as ISS encodes it, or a regular expression.
    pub(crate) code: Option<Arc<str>>,
    /// What the setter calls that code.
    pub(crate) label: Option<Arc<str>>,
    pub(crate) children: Vec<Rule>,
}

impl Rule {
    pub(crate) fn new(kind: &'static Kind, size: usize, cells: &[usize], numbers: &[i32]) -> Self {
        Self {
            kind,
            size,
            cells: cells.to_vec(),
            numbers: numbers.to_vec(),
            code: None,
            label: None,
            children: Vec::new(),
        }
    }

    pub(crate) fn named(kind: &str, size: usize, cells: &[usize], numbers: &[i32]) -> Self {
        let kind = rules::kinds().find(|known| known.name == kind).expect("a kind has this name");
        Self::new(kind, size, cells, numbers)
    }

    /// A rule of one of [`Self::kinds`], or why the cells and numbers make none. The caller gives
    /// as many [numbers](Self::numbers) as the kind has.
    pub fn of_kind(
        kind: &str,
        size: usize,
        cells: &[usize],
        numbers: &[i32],
    ) -> Result<Self, String> {
        let rule = Self::named(kind, size, cells, numbers);
        rule.check(size).map(|()| rule)
    }

    /// Cells that hold no digit twice, and add up to the total if there is one.
    pub fn cage(size: usize, cells: &[usize], total: Option<u16>) -> Self {
        let total = total.filter(|&total| total != 0).map(i32::from);
        Self::named("cage", size, cells, total.as_slice())
    }

    /// Regions of `size` cells that each hold every digit. They do not remove the boxes.
    pub fn jigsaw(size: usize, regions: &[Vec<usize>]) -> Self {
        let mut regions = regions.to_vec();
        regions.iter_mut().for_each(|region| region.sort_unstable());
        regions.sort_unstable();
        let are_whole = regions.iter().all(|region| region.len() == size);
        let cells = if are_whole { regions.concat() } else { Vec::new() };
        Self::named("jigsaw", size, &cells, &[])
    }

    /// No repeats from the bottom left to the top right, or else from the top left.
    pub fn diagonal(size: usize, is_rising: bool) -> Self {
        Self::named(if is_rising { "rising diagonal" } else { "falling diagonal" }, size, &[], &[])
    }

    /// Cells a knight's move apart differ.
    pub fn anti_knight(size: usize) -> Self {
        Self::named("anti-knight", size, &[], &[])
    }

    /// Digits rise from the first cell.
    pub fn thermometer(size: usize, cells: &[usize]) -> Self {
        Self::named("thermometer", size, cells, &[])
    }

    /// Two adjacent cells differ by 1.
    pub fn white_dot(size: usize, cells: [usize; 2]) -> Self {
        Self::named("white dot", size, &cells, &[1])
    }

    /// One of two adjacent cells is double the other.
    pub fn black_dot(size: usize, cells: [usize; 2]) -> Self {
        Self::named("black dot", size, &cells, &[2])
    }

    /// Every white and black dot is given.
    pub fn strict_kropki(size: usize) -> Self {
        Self::named("strict Kropki", size, &[], &[])
    }

    /// The name of every kind of rule.
    pub fn kinds() -> impl Iterator<Item = &'static str> {
        rules::kinds().map(|kind| kind.name)
    }

    /// The name of its kind, such as "cage", "thermometer" or "anti-knight".
    pub fn kind(&self) -> &'static str {
        self.kind.name
    }

    /// The cells that it is drawn on, in its own order. A rule for the whole grid has none.
    pub fn cells(&self) -> &[usize] {
        &self.cells
    }

    /// Its clue, if it has one, and then whatever else its kind needs.
    pub fn numbers(&self) -> &[i32] {
        &self.numbers
    }

    /// What any rule of a kind demands, with N for its number.
    pub fn meaning_of(kind: &str) -> String {
        let blank = Self::named(kind, 1, &[], &[]);
        blank.fill(&without_colour(blank.kind.statement).replace("{n}", "N"))
    }

    /// Whether it is a mark on some cells, which a setter might add or erase, rather than a rule
    /// for the whole grid or its regions.
    pub fn is_clue(&self) -> bool {
        !self.cells.is_empty() && self.kind() != "jigsaw"
    }

    /// What it demands, in a sentence that names no colour.
    pub fn statement(&self) -> String {
        self.fill(&without_colour(self.kind.statement))
    }

    pub(crate) fn number(&self) -> i32 {
        self.numbers[0]
    }

    pub(crate) fn code(&self) -> &str {
        self.code.as_deref().unwrap_or_default()
    }

    /// A rule of another kind in the same grid.
    pub(crate) fn recast(&self, kind: &str, cells: &[usize], numbers: &[i32]) -> Self {
        Self::named(kind, self.size, cells, numbers)
    }

    /// The step from its first cell to its second.
    pub(crate) fn heading(&self) -> geometry::Step {
        geometry::step_between(self.size, self.cells[0], self.cells[1])
    }

    /// Why it is not a rule of its kind in a grid of this size.
    pub(crate) fn check(&self, size: usize) -> Result<(), String> {
        if self.size != size || size > MAX_SIZE {
            return Err(format!("it is for a grid of size {}", self.size));
        }
        if self.cells.iter().any(|&cell| cell >= size * size) {
            return Err("it has a cell outside the grid".into());
        }
        if self.cells.len() < self.kind.fewest_cells {
            return Err(format!("it needs {} or more cells", self.kind.fewest_cells));
        }
        if self.cells.len() > MAX_CELLS {
            return Err(format!("it lists more than {MAX_CELLS} cells"));
        }
        for child in &self.children {
            child.check(size).map_err(|cause| format!("{child}: {cause}"))?;
        }
        Ok((self.kind.check)(self)?)
    }

    /// Fills in a title or a statement. See [`Kind::title`] for what may stand in braces.
    pub(crate) fn fill(&self, template: &str) -> String {
        let name = |cell: Option<&usize>| cell.map(|&cell| geometry::name(self.size.max(1), cell));
        let word = |word: &str| match word {
            "{n}" => self.numbers.first().map(i32::to_string),
            "{first}" => name(self.cells.first()),
            "{last}" => name(self.cells.last()),
            "{corner}" => name(self.cells.iter().min()),
            "{side}" => self.side(),
            "{label}" => self.label.as_deref().map(quoted),
            "{code}" => self.code.as_deref().map(quoted),
            _ => Some(word.to_owned()),
        };
        let (words, stop) = template.strip_suffix('.').map_or((template, ""), |words| (words, "."));
        words.split_whitespace().filter_map(word).collect::<Vec<_>>().join(" ") + stop
    }

    /// Where a clue stands that looks along the rule's row or column.
    fn side(&self) -> Option<String> {
        let [row, column] = geometry::position(self.size, *self.cells.get(1)?);
        Some(match self.heading() {
            [0, 1] => format!("left of row {}", row + 1),
            [0, _] => format!("right of row {}", row + 1),
            [1, _] => format!("above column {}", column + 1),
            _ => format!("below column {}", column + 1),
        })
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let title = if self.cells.is_empty() { String::new() } else { self.fill(self.kind.title) };
        f.pad(format!("{} {title}", self.kind.name).trim_end())
    }
}

fn without_colour(statement: &str) -> String {
    statement.replace("a {ink}", "the").replace("A {ink}", "The").replace("{ink} ", "")
}

/// Someone's text in quotes, on one line, and cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    let shown = text.chars().take(MAX_QUOTED).map(|c| if c.is_control() { ' ' } else { c });
    let more = if text.chars().nth(MAX_QUOTED).is_some() { "..." } else { "" };
    format!("\"{}{more}\"", shown.collect::<String>())
}
