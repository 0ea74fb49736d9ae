//! The instructions that a design is compiled to.
//!
//! Each call has registers of 64 bits. One holds a whole number, the bits of a real, 0 or 1 for a
//! bool, the number of a text, or the handle of an array.

use super::Question;
use crate::error::Position;
use crate::typed::{Operator, Slot, Type, Variable};

/// The first are the variables, by their slots.
pub type Register = u32;

#[derive(Clone, Copy)]
pub enum Op {
    /// The start of the step with this number, where the machine can pause.
    Step(u32),
    Set {
        to: Register,
        value: i64,
    },
    Move {
        to: Register,
        from: Register,
    },
    Whole {
        operator: Operator,
        is_index: bool,
        to: Register,
        left: Register,
        right: Register,
    },
    Real {
        operator: Operator,
        to: Register,
        left: Register,
        right: Register,
    },
    Unary {
        operation: Unary,
        to: Register,
        from: Register,
    },
    Jump(u32),
    JumpIf {
        test: Register,
        is: bool,
        target: u32,
    },
    /// Moves a counter on, and jumps unless that has carried it out of range.
    Advance {
        counter: Register,
        down: bool,
        stride: u32,
        target: u32,
    },
    Get {
        to: Register,
        array: Register,
        index: Register,
    },
    Put {
        array: Register,
        index: Register,
        from: Register,
    },
    /// Gets an element that is an array.
    Row {
        to: Register,
        array: Register,
        index: Register,
    },
    Length {
        to: Register,
        array: Register,
    },
    /// Makes an array of zeros, of the type with this number.
    New {
        to: Register,
        kind: u32,
    },
    /// Makes an empty array, for its elements to be appended.
    Empty {
        to: Register,
        has_rows: bool,
    },
    Copy {
        to: Register,
        from: Register,
    },
    /// As `Move`, for an array.
    Hold {
        to: Register,
        from: Register,
    },
    /// Gives an array the elements of one that nobody else holds.
    Replace {
        array: Register,
        from: Register,
    },
    Append {
        array: Register,
        from: Register,
    },
    Pop {
        to: Register,
        array: Register,
    },
    /// `arguments` is the number of a list.
    Call {
        function: u32,
        arguments: u32,
        to: Register,
    },
    Return {
        from: Register,
    },
    Print {
        values: u32,
    },
    Ask {
        question: u32,
        to: Register,
    },
}

#[derive(Clone, Copy)]
pub enum Unary {
    Not,
    Negate,
    Abs,
    NegateReal,
    AbsReal,
    ToReal,
    ToIndex,
}

/// Where an instruction came from.
#[derive(Clone, Copy, Default)]
pub struct Site {
    /// Of its code.
    pub at: Position,
    /// The line of its step.
    pub line: usize,
    /// The latest variable in scope.
    pub scope: Option<Slot>,
    /// The variable that holds the array that it works on.
    pub subject: Option<Slot>,
}

#[derive(Default)]
pub struct Function {
    /// Empty for the main program.
    pub name: String,
    pub entry: usize,
    pub parameters: usize,
    pub result: Option<Type>,
    pub variables: Vec<Variable>,
    /// For each variable, the latest one that was in scope before it.
    pub outer: Vec<Option<Slot>>,
    pub registers: usize,
    /// The registers that hold arrays, and never anything else.
    pub arrays: Vec<Register>,
}

impl Function {
    /// The variables at a site, the latest first.
    pub fn in_scope(&self, site: Site) -> impl Iterator<Item = Slot> {
        std::iter::successors(site.scope, |&slot| self.outer[slot])
    }
}

#[derive(Default)]
pub struct Compiled {
    pub ops: Vec<Op>,
    /// By instruction.
    pub sites: Vec<Site>,
    /// The procedures, and then the main program.
    pub functions: Vec<Function>,
    /// By step, its line.
    pub lines: Vec<usize>,
    pub types: Vec<Type>,
    /// The arguments of calls and of `print`.
    pub lists: Vec<Vec<(Register, Type)>>,
    /// Each with the type of its answer, unless that is only "done".
    pub questions: Vec<(Question, Option<Type>)>,
}
