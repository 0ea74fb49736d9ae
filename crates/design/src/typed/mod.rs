//! The typed tree: an outline with its names resolved and its types known.
//!
//! `check/` builds it. The interpreter and the three generators read it, and parse nothing.

mod expression;
mod types;

pub use self::expression::{Expression, Form, Operator};
pub use self::types::Type;
use crate::error::{Error, Position, Result};
use crate::outline::{Outline, Step};

/// The place of a variable among those of its function.
pub type Slot = usize;

/// What a step means without its native code; `None` if that is only prose.
///
/// A fault is kept here only beside native code, for it is none to a language that has its own.
pub type Shared<T> = Result<Option<T>>;

/// An outline that has been checked.
pub struct Design<'a> {
    pub(crate) outline: &'a Outline,
    pub(crate) data: Vec<Datum>,
    pub(crate) steps: Vec<Node<'a>>,
    /// Of the main program.
    pub(crate) variables: Vec<Variable>,
    pub(crate) procedures: Vec<Procedure<'a>>,
    pub(crate) warnings: Vec<Error>,
}

pub struct Procedure<'a> {
    pub signature: Signature,
    /// The parameters come first.
    pub variables: Vec<Variable>,
    pub body: Body<'a>,
    /// Whether a call may print or run native code.
    pub has_effects: bool,
}

#[derive(Clone)]
pub struct Signature {
    pub name: String,
    pub parameters: Vec<Parameter>,
    pub result: Option<Type>,
}

#[derive(Clone)]
pub struct Parameter {
    pub name: String,
    pub kind: Type,
    /// Whether the procedure may change the caller's array.
    pub is_var: bool,
}

#[derive(Clone)]
pub struct Variable {
    pub name: String,
    pub kind: Type,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Declared data, or the copy that a procedure gets.
    Own,
    Counter,
    /// The caller's, to read.
    Lent,
    /// The caller's, to change.
    Var,
}

/// A line of `@data`.
pub enum Datum {
    Prose(String),
    Declared { slot: Slot, value: Option<Expression>, remark: String, at: Position },
}

/// A step, or the siblings that make one structure.
pub enum Node<'a> {
    Block(Body<'a>),
    /// The data of all the conditions is declared before the first.
    Choice(Vec<Branch<'a>>, Option<Body<'a>>),
    While(Branch<'a>),
    /// The data of both is declared before the loop.
    Do(Body<'a>, Valued<'a>),
    For(For<'a>),
    /// Without `@code`, its one statement is its prose.
    Call(Body<'a>),
    Return(Valued<'a>),
}

/// A step whose statements run before its children.
pub struct Body<'a> {
    pub step: &'a Step,
    pub data: Vec<Datum>,
    pub statements: Shared<Vec<Statement>>,
    pub children: Vec<Node<'a>>,
}

/// A condition or a `return`.
pub struct Valued<'a> {
    pub step: &'a Step,
    pub data: Vec<Datum>,
    pub value: Shared<Expression>,
}

pub struct Branch<'a> {
    pub test: Valued<'a>,
    pub children: Vec<Node<'a>>,
}

pub struct For<'a> {
    pub step: &'a Step,
    /// Declared once, before the loop.
    pub data: Vec<Datum>,
    pub count: Shared<Count>,
    /// Declared in each round, as it depends on the counter.
    pub round_data: Vec<Datum>,
    pub children: Vec<Node<'a>>,
}

pub struct Count {
    pub counter: Slot,
    pub first: Expression,
    pub direction: Direction,
    pub last: Expression,
    pub stride: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    UpTo,
    Below,
    DownTo,
}

pub struct Statement {
    pub at: Position,
    pub action: Action,
}

pub enum Action {
    /// The value is worked out before the target is looked at.
    Assign {
        target: Expression,
        operator: Option<Operator>,
        value: Expression,
    },
    Call(usize, Vec<Expression>),
    Print(Vec<Expression>),
    Append(Expression, Expression),
    Pop(Expression),
    Break,
    Continue,
}

impl Node<'_> {
    /// Its first step.
    pub fn step(&self) -> &Step {
        match self {
            Self::Block(body) | Self::Call(body) | Self::Do(body, _) => body.step,
            Self::Choice(branches, _) => branches[0].test.step,
            Self::While(branch) => branch.test.step,
            Self::For(for_loop) => for_loop.step,
            Self::Return(valued) => valued.step,
        }
    }
}
