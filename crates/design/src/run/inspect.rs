//! Looking into a machine that has paused.

use std::fmt;
use std::sync::Arc;

use super::Machine;
use super::execute::real;
use super::op::Site;
use crate::typed::Type;

/// The most elements of one variable that a frame shows.
const MOST_SHOWN: usize = 10_000;

/// A brief value shows no more elements of an array, or characters of a text.
const BRIEF_ELEMENTS: usize = 16;
const BRIEF_TEXT: usize = 40;

/// What a variable holds. It is displayed as shared code would have it, with long parts cut.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// An int or an index.
    Whole(i64),
    /// Always finite.
    Real(f64),
    /// True or false.
    Bool(bool),
    /// Without its quotes.
    Text(Arc<str>),
    /// Its first elements, and its length.
    Array(Vec<Self>, usize),
}

impl Value {
    fn write(&self, f: &mut fmt::Formatter<'_>, room: &mut usize) -> fmt::Result {
        let (elements, length) = match self {
            Self::Whole(number) => return write!(f, "{number}"),
            Self::Real(number) => return write!(f, "{number:?}"),
            Self::Bool(truth) => return write!(f, "{truth}"),
            Self::Text(text) => {
                let more = if text.chars().nth(BRIEF_TEXT).is_some() { "…" } else { "" };
                return write!(f, "\"{text:.BRIEF_TEXT$}{more}\"");
            }
            Self::Array(elements, length) => (elements, *length),
        };
        f.write_str("[")?;
        for index in 0..length {
            f.write_str(if index == 0 { "" } else { ", " })?;
            let Some(element) = elements.get(index).filter(|_| *room > 0) else {
                return f.write_str("…]");
            };
            *room -= 1;
            element.write(f, room)?;
        }
        f.write_str("]")
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, &mut { BRIEF_ELEMENTS })
    }
}

/// A call that has not returned, or the main program.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    /// Its procedure's name; empty for the main program.
    pub procedure: String,
    /// Of the step that it has come to; 0 before the first.
    pub line: usize,
    /// The names and values of the data in scope, in the order of declaration.
    pub variables: Vec<(String, Value)>,
    /// So many of those are its arguments.
    pub arguments: usize,
}

impl Machine {
    /// Of the latest instruction.
    pub(super) fn site(&self) -> Site {
        self.site_at(self.stack.len() - 1)
    }

    fn site_at(&self, depth: usize) -> Site {
        let next = self.stack.get(depth + 1).map_or(self.next, |callee| callee.back);
        let function = &self.compiled.functions[self.stack[depth].function];
        // A jump may have led to the step that it has stopped short of.
        let is_ahead = next == function.entry || self.is_stopped && depth + 1 == self.stack.len();
        self.compiled.sites[if is_ahead { next } else { next - 1 }]
    }

    /// The line of the current step; 0 before the first.
    pub fn line(&self) -> usize {
        if self.steps == 0 { 0 } else { self.site().line }
    }

    /// A frame of the call stack: 0 is the main program, and the current call is the last below
    /// [`depth`](Self::depth).
    pub fn frame(&self, depth: usize) -> Frame {
        let call = self.stack[depth];
        let function = &self.compiled.functions[call.function];
        let site = self.site_at(depth);
        let variables = function.in_scope(site).map(|slot| {
            let variable = &function.variables[slot];
            let cell = self.registers[call.base + slot];
            (variable.name.clone(), self.value(cell, &variable.kind, &mut { MOST_SHOWN }))
        });
        let mut variables: Vec<_> = variables.collect();
        variables.reverse();
        let line = if self.steps == 0 { 0 } else { site.line };
        Frame { procedure: function.name.clone(), line, variables, arguments: function.parameters }
    }

    pub(super) fn brief(&self, cell: i64, kind: &Type) -> String {
        self.value(cell, kind, &mut { BRIEF_ELEMENTS }).to_string()
    }

    fn value(&self, cell: i64, kind: &Type, room: &mut usize) -> Value {
        match kind {
            Type::Int | Type::Index => Value::Whole(cell),
            Type::Real => Value::Real(real(cell)),
            Type::Bool => Value::Bool(cell != 0),
            Type::Text => Value::Text(self.heap.text(cell).clone()),
            Type::Array(element, _) => {
                let cells = &self.heap.array(cell).cells;
                let elements = cells.iter().map_while(|&cell| {
                    *room = room.checked_sub(1)?;
                    Some(self.value(cell, element, room))
                });
                Value::Array(elements.collect(), cells.len())
            }
        }
    }
}
