//! The values of shared code, which are checked as they are read.

use super::scope::Scope;
use super::slips::{advice_on_sign, undeclared};
use super::tokens::{Token, tokens};
use crate::error::{Error, Result, brief};
use crate::outline::heading::is_name_start;
use crate::span::Span;
use crate::typed::{Expression, Form, Operator, Parameter, Role, Type};

const DEEPEST_BRACKETS: usize = 30;

/// Reads one line.
pub struct Reader<'a> {
    pub scope: &'a Scope,
    tokens: Vec<Token<'a>>,
    pub next: usize,
    depth: usize,
}

pub fn fitted(value: Expression, kind: &Type, token: Token) -> Result<Expression> {
    value.into_kind(kind).map_err(|cause| token.span.error(cause))
}

pub fn check_operator(sign: Token, operator: Operator, kind: &Type) -> Result<()> {
    let fits = match operator {
        Operator::Equal | Operator::Unequal => !kind.is_array(),
        Operator::And | Operator::Or => true,
        Operator::Remainder => kind.is_whole(),
        _ => kind.is_number(),
    };
    let cause = || sign.span.error(format!("`{}` does not work on {kind}", sign.word));
    fits.then_some(()).ok_or_else(cause)
}

pub fn binary(sign: Token, left: Expression, right: Expression) -> Result<Expression> {
    // A single `=` compares too.
    let operator = Operator::parse(sign.word).unwrap_or(Operator::Equal);
    if operator.divides() && matches!(right.form, Form::Whole(0)) {
        return Err(sign.span.error("this divides by zero"));
    }
    let claim = |side: &Expression| match side.kind {
        Type::Int if side.is_literal && !(left.is_literal && right.is_literal) => Type::Index,
        _ => side.kind.clone(),
    };
    let is_logic = matches!(operator, Operator::And | Operator::Or);
    let kind = if is_logic { Type::Bool } else { claim(&left).max(claim(&right)) };
    let operands = vec![fitted(left, &kind, sign)?, fitted(right, &kind, sign)?];
    check_operator(sign, operator, &kind)?;
    let kind = if operator.opposite().is_some() { Type::Bool } else { kind };
    Ok(Expression::new(Form::Binary(operator), kind, operands))
}

impl<'a> Reader<'a> {
    pub fn new(span: Span<'a>, scope: &'a Scope) -> Result<Self> {
        Ok(Self { scope, tokens: tokens(span)?, next: 0, depth: 0 })
    }

    /// The line as a value of any type.
    pub fn any(mut self) -> Result<Expression> {
        let value = self.expression()?;
        self.expect("").map(|()| value)
    }

    /// The line as a value of `kind` that may be kept.
    pub fn value(mut self, kind: &Type) -> Result<Expression> {
        let value = self.kept(kind)?;
        self.expect("").map(|()| value)
    }

    /// The line as an argument.
    pub fn argument(mut self, parameter: &Parameter) -> Result<Expression> {
        let value = self.passed(parameter)?;
        self.expect("").map(|()| value)
    }

    pub fn peek(&self) -> Token<'a> {
        self.ahead(0)
    }

    pub fn ahead(&self, tokens: usize) -> Token<'a> {
        self.tokens[(self.next + tokens).min(self.tokens.len() - 1)]
    }

    pub fn take(&mut self, words: &[&str]) -> Option<Token<'a>> {
        let token = Some(self.peek()).filter(|token| words.contains(&token.word));
        token.inspect(|_| self.next += 1)
    }

    pub fn expect(&mut self, word: &str) -> Result<()> {
        let wanted =
            if word.is_empty() { "the end of the line".into() } else { format!("`{word}`") };
        self.take(&[word]).map(drop).ok_or_else(|| self.unexpected(&wanted))
    }

    pub fn unexpected(&self, wanted: &str) -> Error {
        let Token { word, span } = self.peek();
        let advice = advice_on_sign(word).map(|advice| format!("; {advice}"));
        span.error(format!("{wanted} should come here{}", advice.unwrap_or_default()))
    }

    /// What stands between commas, up to `end`.
    pub fn list<T>(
        &mut self,
        end: &str,
        mut read: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while self.take(&[end]).is_none() {
            items.push(self.nested(&mut read)?);
            if self.peek().word != end {
                self.take(&[","]).ok_or_else(|| self.unexpected(&format!("`,` or `{end}`")))?;
            }
        }
        Ok(items)
    }

    fn typed(&mut self, kind: &Type) -> Result<Expression> {
        let start = self.peek();
        let (Type::Array(element, length), "[") = (kind, start.word) else {
            return self.expression().and_then(|value| fitted(value, kind, start));
        };
        self.next += 1;
        let elements = self.list("]", |reader| reader.kept(element))?;
        let count = elements.len();
        if length.is_some_and(|length| length as usize != count) {
            let noun = if count == 1 { "element" } else { "elements" };
            return Err(start
                .span
                .error(format!("this has {count} {noun}, where {kind} is needed")));
        }
        Ok(Expression::new(Form::Array, kind.clone(), elements))
    }

    pub fn kept(&mut self, kind: &Type) -> Result<Expression> {
        let value = self.typed(kind)?;
        let is_borrowed = matches!(value.form, Form::Variable(_) | Form::Element | Form::Text(_));
        Ok(match kind.is_lent() && is_borrowed {
            true => Expression::new(Form::Copy, kind.clone(), vec![value]),
            false => value,
        })
    }

    pub fn passed(&mut self, parameter: &Parameter) -> Result<Expression> {
        let start = self.peek();
        let value = self.typed(&parameter.kind)?;
        if parameter.is_var {
            self.check_change(&value, start)?;
        }
        Ok(value)
    }

    pub fn check_change(&self, target: &Expression, token: Token) -> Result<()> {
        Err(token.span.error(match target.owner().map(|slot| self.scope.variables[slot].role) {
            None => "only declared data can be changed",
            Some(Role::Counter) => "the counter of a loop cannot be changed",
            Some(Role::Lent) => {
                "this belongs to the caller; only an array marked `var` can be changed"
            }
            Some(Role::Own | Role::Var) => return Ok(()),
        }))
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == DEEPEST_BRACKETS {
            return Err(self
                .peek()
                .span
                .error(format!("this is nested over {DEEPEST_BRACKETS} deep")));
        }
        self.depth += 1;
        read(self).inspect(|_| self.depth -= 1)
    }

    pub fn expression(&mut self) -> Result<Expression> {
        self.nested(|reader| reader.chain(&["or"], |it| it.chain(&["and"], Self::negation)))
    }

    /// Sides with any of `signs` between them.
    fn chain(
        &mut self,
        signs: &[&str],
        side: fn(&mut Self) -> Result<Expression>,
    ) -> Result<Expression> {
        let mut left = side(self)?;
        while let Some(sign) = self.take(signs) {
            left = binary(sign, left, side(self)?)?;
        }
        Ok(left)
    }

    fn negation(&mut self) -> Result<Expression> {
        let Some(not) = self.take(&["not"]) else { return self.comparison() };
        let value = fitted(self.nested(Self::negation)?, &Type::Bool, not)?;
        Ok(Expression::new(Form::Not, Type::Bool, vec![value]))
    }

    fn comparison(&mut self) -> Result<Expression> {
        let left = self.sum()?;
        match self.take(&["=", "==", "!=", "<", "<=", ">", ">="]) {
            Some(sign) => binary(sign, left, self.sum()?),
            None => Ok(left),
        }
    }

    fn sum(&mut self) -> Result<Expression> {
        self.chain(&["+", "-"], |reader| reader.chain(&["*", "/", "%"], Self::signed))
    }

    fn signed(&mut self) -> Result<Expression> {
        let Some(minus) = self.take(&["-"]) else { return self.element() };
        let value = self.nested(Self::signed)?;
        check_operator(minus, Operator::Subtract, &value.kind)?;
        let kind = value.kind.clone().max(Type::Int);
        let value = fitted(value, &kind, minus)?;
        Ok(Expression::new(Form::Negate, kind, vec![value]))
    }

    pub fn element(&mut self) -> Result<Expression> {
        let mut value = self.atom()?;
        while let Some(bracket) = self.take(&["["]) {
            let Type::Array(element, length) = value.kind.clone() else {
                return Err(bracket.span.error(format!("this is {}, and no array", value.kind)));
            };
            let index = self.typed(&Type::Index)?;
            if let (Form::Whole(index), Some(length)) = (&index.form, length)
                && *index >= length.into()
            {
                return Err(bracket.span.error("this is past the end; elements count from 0"));
            }
            self.expect("]")?;
            value = Expression::new(Form::Element, *element, vec![value, index]);
        }
        Ok(value)
    }

    fn atom(&mut self) -> Result<Expression> {
        let Token { word, span } = self.peek();
        if word == "[" {
            return Err(span.error("a list of values can stand only where an array is needed"));
        }
        let starts_value = |first: char| is_name_start(first) || "(\"0123456789".contains(first);
        if !word.starts_with(starts_value) {
            return Err(self.unexpected("a value"));
        }
        if let Some(value) = self.called()? {
            return Ok(value);
        }
        self.next += 1;
        if let Some(slot) = self.scope.slot(word) {
            let kind = self.scope.variables[slot].kind.clone();
            return Ok(Expression::leaf(Form::Variable(slot), kind));
        }
        match word {
            "(" => self.expression().and_then(|value| self.expect(")").map(|()| value)),
            "true" | "false" => Ok(Expression::leaf(Form::Bool(word == "true"), Type::Bool)),
            _ if word.starts_with('"') => {
                Ok(Expression::leaf(Form::Text(word[1..word.len() - 1].into()), Type::Text))
            }
            _ if word.starts_with(is_name_start) => {
                Err(span.error(undeclared(word, self.peek().word)))
            }
            _ => number(word)
                .ok_or_else(|| span.error(format!("`{}` is no number that fits", brief(word)))),
        }
    }
}

fn number(word: &str) -> Option<Expression> {
    if word.contains('.') {
        let real = word.parse().ok().filter(|real: &f64| real.is_finite())?;
        return Some(Expression::leaf(Form::Real(real), Type::Real));
    }
    Some(Expression::leaf(Form::Whole(word.parse().ok()?), Type::Int))
}
