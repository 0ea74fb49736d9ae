//! Adding, moving and removing steps in an outline's text, whose other lines stay as typed.

use std::ops::Range;

use super::read::{indentation, is_indentation};
use super::{Kind, Outline, bullet};
use crate::error::Result;

const NEW_STEP: &str = "a new step";

/// Where a step goes, beside or within another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// As the sibling before it.
    Before,
    /// As the sibling after it.
    After,
    /// As its last child.
    Into,
}

/// A change to a step. An `if` moves with its `else`, and a `do` with its test.
#[derive(Clone, Copy, Debug)]
pub enum Edit<'a> {
    /// Adds a step there.
    Add(Place),
    /// Moves it to the step on that line.
    Move(Place, usize),
    /// Moves it before the sibling before it.
    Earlier,
    /// Moves it after the sibling after it.
    Later,
    /// Moves it into the sibling before it.
    Deeper,
    /// Moves it after its parent.
    Shallower,
    /// Removes it and its descendants.
    Remove,
    /// Replaces its line, but for the indentation and the bullet.
    Retype(&'a str),
}

/// An outline after an [`Edit`].
#[derive(Debug)]
pub struct Edited {
    /// The whole of it.
    pub text: String,
    /// The line of the step that was added or changed, or of a neighbour of the one removed.
    pub line: usize,
    /// For each line, its number before the edit, or 0 if it is new.
    pub origins: Vec<usize>,
}

/// A line, and its number before the edit.
type Line = (String, usize);

impl Outline {
    /// Changes the step on `line`, unless what results is no outline.
    pub fn edit(&self, line: usize, edit: Edit) -> Result<Edited> {
        let lines = self.source.lines().map(String::from).zip(1..).collect();
        let mut editor = Editor { outline: self, lines };
        let index = editor.apply(self.step_on(line), edit)?;
        let (lines, origins): (Vec<_>, _) = editor.lines.into_iter().unzip();
        let text: String = lines.iter().flat_map(|line| [line, "\n"]).collect();
        if !text.trim().is_empty() {
            Self::parse(&text)?;
        }
        Ok(Edited { text, line: index + 1, origins })
    }

    /// The step whose line or details hold `line`.
    fn step_on(&self, line: usize) -> usize {
        self.steps.partition_point(|step| step.at.line <= line).saturating_sub(1)
    }
}

struct Editor<'a> {
    outline: &'a Outline,
    lines: Vec<Line>,
}

impl Editor<'_> {
    /// Returns the index of the line to go to.
    fn apply(&mut self, step: usize, edit: Edit) -> Result<usize> {
        let outline = self.outline;
        let at = self.outline.steps[step].at;
        let is_branch = outline.steps[step].kind.is_later_branch();
        let (first, last) = if is_branch { (step, step) } else { self.structure(step) };
        let before = outline.around(first).0.last();
        let after = outline.around(last).1.first();
        let (place, target) = match edit {
            Edit::Add(place) => {
                let (index, margin) = self.opening(place, step, false);
                let (_, bullet) = self.prefix(step);
                let is_numbered = bullet::is_number(bullet.trim());
                let bullet = if is_numbered { "" } else { bullet };
                self.lines.insert(index, (format!("{margin}{bullet}{NEW_STEP}"), 0));
                return Ok(index);
            }
            Edit::Retype(typed) => {
                let (margin, bullet) = self.prefix(step);
                let typed = if typed.trim().is_empty() { "\\" } else { typed.trim() };
                let typed = typed.replace(['\n', '\r'], " ");
                self.lines[at.line - 1].0 = format!("{margin}{bullet}{typed}");
                return Ok(at.line - 1);
            }
            Edit::Remove => {
                let range = self.range(first, last);
                self.lines.drain(range.clone());
                return Ok(range.start.saturating_sub(1));
            }
            Edit::Move(place, line) => (place, Some(outline.step_on(line))),
            Edit::Earlier => (Place::Before, before.copied()),
            Edit::Later => (Place::After, after.copied()),
            Edit::Deeper => (Place::Into, before.copied()),
            Edit::Shallower => (Place::After, outline.steps[step].parent),
        };
        let target = target.ok_or_else(|| at.error("the step can go no further that way"))?;
        let range = self.range(first, last);
        if range.contains(&(outline.steps[target].at.line - 1)) {
            return Err(at.error("a step cannot move into itself"));
        }
        let (index, margin) = self.opening(place, target, is_branch);
        let old_width = indentation(self.prefix(first).0);
        let shift = |(line, origin): Line| (reindented(&line, old_width, &margin), origin);
        let moved: Vec<_> = self.lines.drain(range.clone()).map(shift).collect();
        let index = if index > range.start { index.max(range.end) - moved.len() } else { index };
        self.lines.splice(index..index, moved);
        Ok(index + (at.line - 1 - range.start))
    }

    /// The first and last of the siblings that make one structure with `step`.
    fn structure(&self, step: usize) -> (usize, usize) {
        let continues = |step: usize| self.outline.steps[step].kind.continues_structure();
        let (before, after) = self.outline.around(step);
        let first = before.iter().copied().chain([step]).rfind(|&step| !continues(step));
        let last = after.iter().copied().take_while(|&step| continues(step)).last();
        (first.unwrap_or(step), last.unwrap_or(step))
    }

    fn range(&self, first: usize, last: usize) -> Range<usize> {
        self.outline.steps[first].at.line - 1..self.outline.steps[last].last_line
    }

    /// The indentation and the bullet of a step.
    fn prefix(&self, step: usize) -> (&str, &str) {
        let line = &self.lines[self.outline.steps[step].at.line - 1].0;
        let content = line.trim_start_matches(is_indentation);
        let bullet = &content[..content.len() - bullet::strip(content).len()];
        (&line[..line.len() - content.len()], bullet)
    }

    /// The index and the indentation of a line at that place. Only a branch splits a structure.
    fn opening(&self, place: Place, target: usize, is_branch: bool) -> (usize, String) {
        let steps = &self.outline.steps;
        let (first, last) = if is_branch { (target, target) } else { self.structure(target) };
        match place {
            Place::Before => (steps[first].at.line - 1, self.prefix(first).0.into()),
            Place::After => (steps[last].last_line, self.prefix(last).0.into()),
            Place::Into => {
                let is_test = matches!(steps[target].kind, Kind::DoWhile | Kind::Until);
                let parent = if is_test { self.structure(target).0 } else { target };
                let margin = match steps[parent].children.last() {
                    Some(&child) => self.prefix(child).0.into(),
                    None => format!("{}{}", self.prefix(parent).0, self.one_level()),
                };
                (steps[parent].last_line, margin)
            }
        }
    }

    /// What this outline indents a child by.
    fn one_level(&self) -> &str {
        let level = self.outline.steps.iter().enumerate().find_map(|(child, step)| {
            self.prefix(child).0.strip_prefix(self.prefix(step.parent?).0)
        });
        level.unwrap_or("  ")
    }
}

/// A line with `margin` in place of its first `old_width` columns.
fn reindented(line: &str, old_width: usize, margin: &str) -> String {
    let content = line.trim_start_matches(is_indentation);
    let further = indentation(line).saturating_sub(old_width);
    let space = &line[..line.len() - content.len()];
    let tabs = "\t".repeat(further / indentation("\t"));
    let fits = indentation(&format!("{margin}{tabs}")) == indentation(margin) + further;
    match content {
        "" => String::new(),
        _ if fits && space.ends_with('\t') => format!("{margin}{tabs}{content}"),
        _ => format!("{margin}{}{content}", " ".repeat(further)),
    }
}
