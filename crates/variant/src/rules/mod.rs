//! The table of the kinds of rule, a file for each family. An entry says all there is to say of its
//! kind, so a new kind is a new entry.

mod cages;
mod cells;
mod counts;
mod dots;
mod grid;
mod lines;
mod outside;
mod regions;
mod sums;
mod tables;

use std::fmt;
use std::hash::{Hash, Hasher};

use crate::drawing::Canvas;
use crate::format::{Args, Fields};
use crate::layout::Layout;
use crate::translation::Translation;
use crate::{Ink, Rule};

pub(crate) fn kinds() -> impl Iterator<Item = &'static Kind> {
    let families = [
        cages::KINDS,
        dots::KINDS,
        tables::KINDS,
        lines::KINDS,
        sums::KINDS,
        cells::KINDS,
        counts::KINDS,
        outside::KINDS,
        regions::KINDS,
        grid::KINDS,
    ];
    families.into_iter().flatten()
}

/// What else in a puzzle changes the meaning of a rule.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum DependsOn {
    Nothing,
    /// The boxes, or else the jigsaw regions.
    Regions,
    /// Any of the other rules.
    Marks,
}

pub(crate) struct Kind {
    pub name: &'static str,
    /// What follows the name in a message. Here and in the statement, these words are filled in:
    /// `{n}`, the clue; `{first}`, `{last}` and `{corner}`, cells; `{side}`, the place of an
    /// outside clue; `{label}` and `{code}`.
    pub title: &'static str,
    pub iss: Option<(&'static str, Args)>,
    pub fpuzzles: Option<(&'static str, Fields)>,
    pub fewest_cells: usize,
    /// What else must be true of a rule before the functions below are called.
    pub check: fn(&Rule) -> Result<(), &'static str>,
    pub depends_on: DependsOn,
    /// The same in rules of other kinds, for a format that cannot hold it as it is.
    pub restate: fn(&Rule, &Layout) -> Option<Vec<Rule>>,
    /// By default, the translation of what it is restated as.
    pub translate: fn(&Rule, &mut Translation),
    /// Its usual colour. Where that is taken it gets another, which `{ink}` in the statement names.
    pub ink: Ink,
    pub draw: fn(&Rule, &mut Canvas),
    pub statement: &'static str,
}

/// What an entry leaves out.
const PLAIN: Kind = Kind {
    name: "",
    title: "at {corner}",
    iss: None,
    fpuzzles: None,
    fewest_cells: 1,
    check: |_| Ok(()),
    depends_on: DependsOn::Nothing,
    restate: |_, _| None,
    translate: |rule, to| {
        let rules = (rule.kind.restate)(rule, to.layout).expect("it is translated or restated");
        rules.iter().for_each(|rule| to.rule(rule));
    },
    ink: Ink::Grey,
    draw: |_, _| {},
    statement: "",
};

/// The same for a rule of the whole grid.
const GLOBAL: Kind = Kind { title: "", iss: None, fewest_cells: 0, ..PLAIN };

/// The same for a line.
const LINE: Kind =
    Kind { title: "from {first}", draw: |rule, canvas| canvas.line(&rule.cells), ..PLAIN };

fn need(condition: bool, otherwise: &'static str) -> Result<(), &'static str> {
    if condition { Ok(()) } else { Err(otherwise) }
}

fn nine_digits(rule: &Rule) -> Result<(), &'static str> {
    need(rule.size == 9, "it needs a 9x9 grid")
}

fn positive(rule: &Rule) -> Result<(), &'static str> {
    need(rule.number() > 0, "its number must be 1 or more")
}

fn not_negative(rule: &Rule) -> Result<(), &'static str> {
    need(rule.number() >= 0, "its number must be 0 or more")
}

fn no_cell_twice(rule: &Rule) -> Result<(), &'static str> {
    need(crate::geometry::each_once(&rule.cells) == rule.cells, "it lists a cell twice")
}

fn all_digits(rule: &Rule) -> Result<(), &'static str> {
    let is_digit = |number| (1..=rule.size as i32).contains(number);
    need(rule.numbers.iter().all(is_digit), "it lists a digit that the grid does not have")
}

/// The first cell and the last, the second and the last but one, and so on.
fn mirror_pairs(cells: &[usize]) -> impl Iterator<Item = [usize; 2]> {
    cells.iter().zip(cells.iter().rev()).take(cells.len() / 2).map(|(&a, &b)| [a, b])
}

/// How far apart two digits are.
fn gap(a: u8, b: u8) -> i32 {
    a.abs_diff(b).into()
}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Kind {}

impl Hash for Kind {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl fmt::Debug for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name)
    }
}
