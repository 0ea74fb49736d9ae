//! A value of shared code. Its operands are worked out from left to right.

use super::{Slot, Type};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Whole numbers round towards zero.
    Divide,
    /// It has the sign of the dividend.
    Remainder,
    Equal,
    Unequal,
    Less,
    AtLeast,
    Greater,
    AtMost,
    And,
    Or,
    Min,
    Max,
}

const SIGNS: [(Operator, &str); 15] = [
    (Operator::Add, "+"),
    (Operator::Subtract, "-"),
    (Operator::Multiply, "*"),
    (Operator::Divide, "/"),
    (Operator::Remainder, "%"),
    (Operator::Equal, "=="),
    (Operator::Unequal, "!="),
    (Operator::Less, "<"),
    (Operator::AtLeast, ">="),
    (Operator::Greater, ">"),
    (Operator::AtMost, "<="),
    (Operator::And, "and"),
    (Operator::Or, "or"),
    (Operator::Min, "min"),
    (Operator::Max, "max"),
];

impl Operator {
    pub fn parse(word: &str) -> Option<Self> {
        SIGNS.iter().find(|(_, sign)| *sign == word).map(|&(operator, _)| operator)
    }

    pub fn sign(self) -> &'static str {
        SIGNS[self as usize].1
    }

    /// Of a comparison, the one that holds when it does not.
    pub fn opposite(self) -> Option<Self> {
        Some(match self {
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
            Self::Less => Self::AtLeast,
            Self::AtLeast => Self::Less,
            Self::Greater => Self::AtMost,
            Self::AtMost => Self::Greater,
            _ => return None,
        })
    }

    pub fn divides(self) -> bool {
        matches!(self, Self::Divide | Self::Remainder)
    }
}

pub enum Form {
    Whole(i64),
    Real(f64),
    Bool(bool),
    Text(String),
    /// Its operands are its elements.
    Array,
    Variable(Slot),
    /// Of an array, at an index.
    Element,
    /// A whole number as a number of another type.
    Convert,
    /// An array or a text of one's own.
    Copy,
    Negate,
    Not,
    /// Both operands have one type.
    Binary(Operator),
    Abs,
    Len,
    Pop,
    /// Of the procedure with this number.
    Call(usize),
    /// Prose that stands for a value.
    Todo(String),
}

pub struct Expression {
    pub form: Form,
    pub kind: Type,
    pub operands: Vec<Self>,
    /// Whether it is made of small whole numbers, which take the type that they meet.
    pub is_literal: bool,
    /// Whether it names an array.
    pub reads_array: bool,
    /// Whether working it out may change an array.
    pub changes_array: bool,
    pub has_call: bool,
}

impl Expression {
    pub fn new(form: Form, kind: Type, operands: Vec<Self>) -> Self {
        let any = |has: fn(&Self) -> bool| operands.iter().any(has);
        let is_literal = match form {
            Form::Whole(number) => i32::try_from(number).is_ok(),
            Form::Binary(Operator::Subtract | Operator::Min | Operator::Max) => false,
            Form::Binary(_) => kind.is_whole() && !any(|operand| !operand.is_literal),
            _ => false,
        };
        let is_array = matches!(form, Form::Variable(_)) && kind.is_array();
        Self {
            is_literal,
            reads_array: is_array || any(|operand| operand.reads_array),
            changes_array: matches!(form, Form::Pop) || any(|operand| operand.changes_array),
            has_call: matches!(form, Form::Call(_)) || any(|operand| operand.has_call),
            form,
            kind,
            operands,
        }
    }

    pub fn leaf(form: Form, kind: Type) -> Self {
        Self::new(form, kind, Vec::new())
    }

    pub fn is_todo(&self) -> bool {
        matches!(self.form, Form::Todo(_))
    }

    /// The variable that it is, or is an element of.
    pub fn owner(&self) -> Option<Slot> {
        match self.form {
            Form::Variable(slot) => Some(slot),
            Form::Element => self.operands[0].owner(),
            _ => None,
        }
    }

    /// Whether it or any part of it passes `test`.
    pub fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.operands.iter().any(|operand| operand.any(test))
    }

    /// How often it names a variable.
    pub fn mentions(&self, slot: Slot) -> usize {
        let own = matches!(self.form, Form::Variable(named) if named == slot);
        usize::from(own) + self.operands.iter().map(|operand| operand.mentions(slot)).sum::<usize>()
    }

    /// The value as one of `kind`, if it can be.
    pub fn into_kind(self, kind: &Type) -> Result<Self, String> {
        match (&self.kind, kind) {
            _ if self.kind == *kind => Ok(self),
            (Type::Int, Type::Index) if self.is_literal => Ok(self.into_index()),
            (from, to) if from.is_whole() && to.is_number() => {
                Ok(Self::new(Form::Convert, kind.clone(), vec![self]))
            }
            (from, _) => Err(format!("this is {from}, where {kind} is needed")),
        }
    }

    fn into_index(self) -> Self {
        let operands = self.operands.into_iter().map(Self::into_index).collect();
        Self { kind: Type::Index, operands, ..self }
    }

    /// An index as an int whose differences may be negative.
    pub fn into_signed(self) -> Self {
        match self.form {
            _ if self.kind != Type::Index => self,
            Form::Whole(_) => Self { kind: Type::Int, ..self },
            Form::Binary(_) => {
                let operands = self.operands.into_iter().map(Self::into_signed).collect();
                Self { kind: Type::Int, operands, ..self }
            }
            _ => Self::new(Form::Convert, Type::Int, vec![self]),
        }
    }
}
