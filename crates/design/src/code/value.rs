//! An expression in one language.

use crate::typed::{Role, Type};

/// How tightly the outermost operator of an expression binds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Binding {
    /// Native code, or a cast, which reads better in brackets.
    Unknown,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Sign,
    Whole,
}

#[derive(Clone)]
pub struct Value {
    pub code: String,
    pub kind: Type,
    pub binding: Binding,
    /// Whether it is a text in quotes.
    pub is_quoted: bool,
    /// How far from 0 it can be, if it is a whole number that a compiler may take for 32 bits.
    pub reach: Option<u64>,
    /// Of the variable, if it is a whole one.
    pub role: Option<Role>,
    /// Whether it is a whole number that is surely not negative.
    pub is_natural: bool,
    /// Its negation, where that needs no `not`.
    pub opposite: Option<Box<Self>>,
}

impl Value {
    pub fn new(code: String, kind: Type, binding: Binding) -> Self {
        let is_natural = kind == Type::Index;
        Self {
            code,
            kind,
            binding,
            is_quoted: false,
            reach: None,
            role: None,
            is_natural,
            opposite: None,
        }
    }

    /// A name, a literal or a call.
    pub fn whole(code: String, kind: &Type) -> Self {
        Self::new(code, kind.clone(), Binding::Whole)
    }

    /// Its code, in brackets if it binds less than `least`.
    pub fn operand(&self, least: Binding) -> String {
        if self.binding < least { format!("({})", self.code) } else { self.code.clone() }
    }

    /// `not` is the operator, as the language spells it.
    pub fn negated(mut self, not: &str) -> Self {
        if let Some(opposite) = self.opposite.take() {
            return *opposite;
        }
        let binding = if not == "!" { Binding::Sign } else { Binding::Not };
        let code = format!("{not}{}", self.operand(Binding::Sign));
        Self { opposite: Some(self.into()), ..Self::new(code, Type::Bool, binding) }
    }
}
