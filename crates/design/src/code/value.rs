//! An expression that has been translated.

use super::dialect::Dialect;
use super::scope::Role;
use super::types::Type;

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
    /// Whether it is made of literals, which take the type that they meet.
    pub is_literal: bool,
    /// How far from 0 it can be, if it is a whole number that a compiler may take for 32 bits.
    pub reach: Option<u64>,
    /// Of the variable, if it is a whole one.
    pub role: Option<Role>,
    /// The variable that it is, or is an element of.
    pub owner: Option<String>,
    /// Its negation, where that needs no `not`.
    pub opposite: Option<Box<Self>>,
}

impl Value {
    pub fn new(code: String, kind: Type, binding: Binding) -> Self {
        Self {
            code,
            kind,
            binding,
            is_literal: false,
            reach: None,
            role: None,
            owner: None,
            opposite: None,
        }
    }

    pub fn literal(code: String, kind: Type) -> Self {
        Self { is_literal: true, ..Self::new(code, kind, Binding::Whole) }
    }

    /// Its code, in brackets if it binds less than `least`.
    pub fn operand(&self, least: Binding) -> String {
        if self.binding < least { format!("({})", self.code) } else { self.code.clone() }
    }

    pub fn negated(mut self, dialect: &dyn Dialect) -> Self {
        if let Some(opposite) = self.opposite.take() {
            return *opposite;
        }
        let not = dialect.spell("not");
        let binding = if not == "!" { Binding::Sign } else { Binding::Not };
        let code = format!("{not}{}", self.operand(Binding::Sign));
        Self { opposite: Some(self.into()), ..Self::new(code, Type::Bool, binding) }
    }

    /// The value as one of `kind`, if it can be.
    pub fn into_kind(self, kind: &Type, dialect: &dyn Dialect) -> Result<Self, String> {
        match (&self.kind, kind) {
            _ if self.kind == *kind => Ok(self),
            (Type::Int, Type::Index) if self.is_literal => Ok(Self { kind: Type::Index, ..self }),
            (Type::Int, Type::Real) if self.code.parse::<i32>().is_ok() => {
                Ok(Self::literal(self.code + ".0", Type::Real))
            }
            (from, to) if from.is_whole() && to.is_number() => Ok(dialect.convert(self, kind)),
            (from, _) => Err(format!("this is {from}, where {kind} is needed")),
        }
    }
}
