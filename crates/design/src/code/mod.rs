//! From a typed tree to a program: structures become control flow, and prose becomes comments.

mod cpp;
mod dialect;
mod expression;
mod listing;
mod names;
mod native;
mod order;
mod python;
mod rust;
mod statement;
mod structures;
mod text;
mod value;
mod writer;

use crate::error::{Error, Position, Result};
use crate::{Design, Language, Outline};

/// Something that a language has no code for yet.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Todo {
    /// Of its step.
    pub at: Position,
    /// What is to be done.
    pub prose: String,
}

/// An outline in one language.
#[derive(Debug)]
pub struct Program {
    /// One file, which needs only the standard library.
    pub source: String,
    /// Where it fails when run, in the order of the outline.
    pub todos: Vec<Todo>,
    /// Where it may not do what was meant, in the order of the outline.
    pub warnings: Vec<Error>,
    /// For each line of the source, the line of the step that it came from, or 0.
    pub origins: Vec<usize>,
}

impl Outline {
    /// The program, unless the outline's data, calls or shared code are wrong.
    pub fn program(&self, language: Language) -> Result<Program> {
        self.check()?.program(language)
    }
}

impl Design<'_> {
    /// The program, unless the language cannot hold it.
    pub fn program(&self, language: Language) -> Result<Program> {
        let dialect: &dyn dialect::Dialect = match language {
            Language::Rust => &rust::Rust,
            Language::Cpp => &cpp::Cpp,
            Language::Python => &python::Python,
        };
        writer::write(self, dialect)
    }
}
