//! The outline: a tree of steps, and the text that it is stored as.

mod bullet;
mod edit;
pub mod escape;
pub mod heading;
mod read;
mod structure;
mod tag;
pub mod write;

use std::ops::Range;

pub use self::edit::{Edit, Edited, Place};
use crate::Language;
use crate::error::{Position, Result};

/// The version of the format. A file that names none is of the first.
pub const VERSION: u32 = 1;

/// The most levels of an outline.
pub const DEEPEST: usize = 200;

/// The most bytes of an outline.
pub const LARGEST_OUTLINE: usize = 16 << 20;

pub const MOST_STEPS: usize = 200_000;

/// What a step does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    /// Its children, in order.
    #[default]
    Block,
    /// The first branch of a choice.
    If,
    /// A further branch.
    ElseIf,
    /// The last branch.
    Else,
    /// A loop that tests first.
    While,
    /// A loop that tests last. Its next sibling is the test.
    Do,
    /// The test of a `do`, which repeats it.
    DoWhile,
    /// The test of a `do`, which ends it.
    Until,
    /// A counted loop.
    For,
    /// Steps that run when they are called.
    Procedure,
    /// A call of a procedure.
    Call,
    /// The end of a procedure, or of the program.
    Return,
}

impl Kind {
    /// Whether it is a procedure, or a call of one.
    pub fn is_procedural(self) -> bool {
        matches!(self, Self::Procedure | Self::Call)
    }

    pub(crate) fn is_test(self) -> bool {
        matches!(self, Self::DoWhile | Self::Until)
    }

    /// Whether it makes one structure with the sibling before it.
    pub(crate) fn continues_structure(self) -> bool {
        self.is_later_branch() || self.is_test()
    }

    pub(crate) fn is_later_branch(self) -> bool {
        matches!(self, Self::ElseIf | Self::Else)
    }

    pub(crate) fn admits_else(self) -> bool {
        matches!(self, Self::If | Self::ElseIf)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Tag {
    Note,
    Data,
    Shared,
    Native(Vec<Language>),
}

#[derive(Clone, Debug)]
pub struct Detail {
    pub tag: Tag,
    /// One line or several, without their common indentation.
    pub text: String,
    /// Where the text starts.
    pub at: Position,
}

/// A line of an outline, with its details.
#[derive(Clone, Debug, Default)]
pub struct Step {
    /// What it does.
    pub kind: Kind,
    /// Its prose, without bullet, keyword and colon.
    pub text: String,
    /// Where it starts, after any bullet.
    pub at: Position,
    /// Its line as typed, from there on.
    pub typed: String,
    /// The last line of its details and its descendants.
    pub last_line: usize,
    /// The number of its ancestors.
    pub(crate) depth: usize,
    pub(crate) text_at: Position,
    pub(crate) details: Vec<Detail>,
    /// The bytes of its line and its details, and of the blank lines before them.
    pub(crate) source: Range<usize>,
    pub(crate) parent: Option<usize>,
    pub(crate) children: Vec<usize>,
}

impl Step {
    /// What its node says, before that is wrapped.
    pub fn label(&self) -> String {
        heading::join(self.kind, &self.text)
    }

    pub(crate) fn has_shared(&self) -> bool {
        self.details.iter().any(|detail| detail.tag == Tag::Shared && !detail.text.is_empty())
    }

    pub(crate) fn has_native(&self) -> bool {
        Language::ALL.into_iter().any(|language| native(&self.details, language).is_some())
    }

    /// Whether it is prose that was probably meant as a structure, as `if x > 0` without its colon.
    pub fn resembles_structure(&self) -> bool {
        let first = self.typed.split([' ', ':']).next().unwrap_or_default().to_lowercase();
        let is_keyword = ["if", "elif", "else", "otherwise", "while"].contains(&first.as_str());
        self.kind == Kind::Block && is_keyword && !self.children.is_empty()
    }
}

/// Steps in the order of their lines.
#[derive(Clone, Debug, Default)]
pub struct Outline {
    pub(crate) source: String,
    /// The details above the first step, which are about the whole program.
    pub(crate) preamble: Vec<Detail>,
    pub(crate) steps: Vec<Step>,
    pub(crate) top: Vec<usize>,
}

impl Outline {
    /// Reads an outline of at least one step.
    pub fn parse(text: &str) -> Result<Self> {
        let mut outline = Self::fragment(text)?;
        structure::resolve(&mut outline)?;
        Ok(outline)
    }

    /// Reads lines, without asking whether the steps fit together.
    pub(crate) fn fragment(text: &str) -> Result<Self> {
        read::read(backtrail_text::with_line_feeds(text.into()))
    }

    /// Every step.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub(crate) fn children(&self, parent: Option<usize>) -> &[usize] {
        parent.map_or(&self.top, |parent| &self.steps[parent].children)
    }

    /// The siblings before a step, and those after it.
    pub(crate) fn around(&self, step: usize) -> (&[usize], &[usize]) {
        let siblings = self.children(self.steps[step].parent);
        let place = siblings.partition_point(|&sibling| sibling < step);
        (&siblings[..place], &siblings[place + 1..])
    }

    /// The test of a `do`.
    pub(crate) fn test_of(&self, step: usize) -> Option<usize> {
        self.around(step).1.first().copied().filter(|&next| self.steps[next].kind.is_test())
    }
}

/// The code that `details` have for one language alone.
pub fn native(details: &[Detail], language: Language) -> Option<String> {
    let is_native =
        |detail: &&Detail| matches!(&detail.tag, Tag::Native(all) if all.contains(&language));
    let pieces: Vec<_> = details.iter().filter(is_native).map(|detail| &*detail.text).collect();
    Some(pieces.join("\n")).filter(|code| !code.trim().is_empty())
}

/// The notes among `details`, a line each.
pub fn notes(details: &[Detail]) -> String {
    let notes = details.iter().filter(|detail| detail.tag == Tag::Note);
    notes.map(|note| note.text.as_str()).collect::<Vec<_>>().join("\n")
}
