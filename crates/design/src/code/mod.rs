//! From an outline to a program: structures become control flow, and prose becomes comments.

mod cpp;
mod dialect;
mod expression;
mod listing;
mod python;
mod rust;
mod scope;
mod structures;
mod syntax;
mod text;
mod tokens;
mod translate;
mod types;
mod value;

use crate::error::{Position, Result};
use crate::{Language, Outline};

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
}

impl Outline {
    /// The program, unless the outline's data, calls or shared code are wrong.
    pub fn program(&self, language: Language) -> Result<Program> {
        let dialect: &dyn dialect::Dialect = match language {
            Language::Rust => &rust::Rust,
            Language::Cpp => &cpp::Cpp,
            Language::Python => &python::Python,
        };
        translate::translate(self, dialect)
    }
}
