//! Shared code: expressions, assignments and calls, which are checked and translated as they are
//! read.

use super::dialect::Dialect;
use super::scope::{Role, Scope, Variable};
use super::syntax::{Parameter, Signature, Span};
use super::tokens::{Token, tokens};
use super::types::Type;
use super::value::{Binding, Value};
use crate::error::{Error, Result, brief};
use crate::outline::heading::is_name_start;

const DEEPEST_BRACKETS: usize = 30;

const COMPARISONS: [(&str, &str); 6] =
    [("==", "!="), ("!=", "=="), ("<", ">="), (">=", "<"), (">", "<="), ("<=", ">")];

/// Reads one line.
pub struct Reader<'a> {
    scope: &'a Scope,
    dialect: &'a dyn Dialect,
    tokens: Vec<Token<'a>>,
    next: usize,
    depth: usize,
}

impl<'a> Reader<'a> {
    pub fn new(span: Span<'a>, scope: &'a Scope, dialect: &'a dyn Dialect) -> Result<Self> {
        Ok(Self { scope, dialect, tokens: tokens(span)?, next: 0, depth: 0 })
    }

    /// The line as a value of any type.
    pub fn any(mut self) -> Result<Value> {
        let value = self.expression()?;
        self.expect("").map(|()| value)
    }

    /// The line as a value of `kind` that may be kept.
    pub fn value(mut self, kind: &Type) -> Result<Value> {
        let value = self.kept(kind)?;
        self.expect("").map(|()| value)
    }

    /// The line as an argument.
    pub fn argument(mut self, parameter: &Parameter) -> Result<String> {
        let code = self.passed(parameter)?;
        self.expect("").map(|()| code)
    }

    /// The line as an assignment or a call.
    pub fn statement(mut self) -> Result<String> {
        let start = self.peek();
        if let Some(procedure) = self.scope.procedures.get(start.word) {
            self.next += 1;
            let code = self.call(procedure)?;
            return self.expect("").map(|()| code);
        }
        let target = self.element()?;
        let signs = ["=", "+=", "-=", "*=", "/=", "%="];
        let sign = self.take(&signs).ok_or_else(|| self.unexpected("`=`, as this is a step,"))?;
        if target.kind.is_array() {
            return Err(start.span.error("an array is assigned element by element"));
        }
        let operator = sign.word.trim_end_matches('=');
        if !operator.is_empty() {
            self.check_operator(sign, operator, &target.kind)?;
        }
        self.change(&target, start)?;
        let value = self.kept(&target.kind)?.code;
        let operator = self.arithmetic(operator, &target.kind);
        self.expect("").map(|()| format!("{} {operator}= {value}", target.code))
    }

    fn peek(&self) -> Token<'a> {
        self.tokens[self.next.min(self.tokens.len() - 1)]
    }

    fn take(&mut self, words: &[&str]) -> Option<Token<'a>> {
        let token = Some(self.peek()).filter(|token| words.contains(&token.word));
        token.inspect(|_| self.next += 1)
    }

    fn expect(&mut self, word: &str) -> Result<()> {
        let wanted =
            if word.is_empty() { "the end of the line".into() } else { format!("`{word}`") };
        self.take(&[word]).map(drop).ok_or_else(|| self.unexpected(&wanted))
    }

    fn unexpected(&self, wanted: &str) -> Error {
        self.peek().span.error(format!("{wanted} should come here"))
    }

    fn typed(&mut self, kind: &Type) -> Result<Value> {
        let start = self.peek();
        self.expression().and_then(|value| self.fitted(value, kind, start))
    }

    fn fitted(&self, value: Value, kind: &Type, token: Token) -> Result<Value> {
        value.into_kind(kind, self.dialect).map_err(|cause| token.span.error(cause))
    }

    fn kept(&mut self, kind: &Type) -> Result<Value> {
        let value = self.typed(kind)?;
        let is_borrowed = kind.is_lent() && (value.owner.is_some() || value.is_literal);
        Ok(if is_borrowed { Value { code: self.dialect.copy(&value), ..value } } else { value })
    }

    fn passed(&mut self, parameter: &Parameter) -> Result<String> {
        let (start, value) = (self.peek(), self.typed(&parameter.kind)?);
        if parameter.is_var {
            self.change(&value, start)?;
        }
        Ok(if value.kind.is_lent() {
            self.dialect.lend(value, parameter.is_var)
        } else {
            value.code
        })
    }

    fn change(&self, target: &Value, token: Token) -> Result<()> {
        let cause = match target.owner.as_ref().and_then(|name| self.scope.variables.get(name)) {
            None => "only declared data can be changed",
            Some(Variable { role: Role::Counter, .. }) => "the counter of a loop cannot be changed",
            Some(Variable { role: Role::Lent, .. }) => {
                "this belongs to the caller; only an array marked `var` can be changed"
            }
            Some(variable) => {
                variable.is_changed.set(true);
                return Ok(());
            }
        };
        Err(token.span.error(cause))
    }

    fn nested(&mut self, read: impl FnOnce(&mut Self) -> Result<Value>) -> Result<Value> {
        if self.depth == DEEPEST_BRACKETS {
            return Err(self
                .peek()
                .span
                .error(format!("this is nested over {DEEPEST_BRACKETS} deep")));
        }
        self.depth += 1;
        read(self).inspect(|_| self.depth -= 1)
    }

    fn expression(&mut self) -> Result<Value> {
        self.nested(|reader| reader.logic(Binding::Or))
    }

    fn logic(&mut self, binding: Binding) -> Result<Value> {
        let is_or = binding == Binding::Or;
        let side =
            |reader: &mut Self| if is_or { reader.logic(Binding::And) } else { reader.negation() };
        let mut left = side(self)?;
        while let Some(sign) = self.take(&[if is_or { "or" } else { "and" }]) {
            let right = side(self)?;
            // An `and` within an `or` gets brackets, for which C++ compilers ask.
            let [one, other] = [left, right].map(|side| {
                let side = self.fitted(side, &Type::Bool, sign)?;
                Ok::<_, Error>(side.operand(if side.binding == binding {
                    binding
                } else {
                    Binding::Not
                }))
            });
            let code = format!("{} {} {}", one?, self.dialect.spell(sign.word), other?);
            left = Value::new(code, Type::Bool, binding);
        }
        Ok(left)
    }

    fn negation(&mut self) -> Result<Value> {
        let Some(not) = self.take(&["not"]) else { return self.comparison() };
        let value = self.nested(Self::negation)?;
        Ok(self.fitted(value, &Type::Bool, not)?.negated(self.dialect))
    }

    fn comparison(&mut self) -> Result<Value> {
        let left = self.terms(Binding::Sum)?;
        let Some(sign) = self.take(&["=", "==", "!=", "<", "<=", ">", ">="]) else {
            return Ok(left);
        };
        let right = self.terms(Binding::Sum)?;
        let (left, right) = self.unified(left, right, sign)?;
        let (word, opposite) =
            COMPARISONS.into_iter().find(|(word, _)| *word == sign.word).unwrap_or(COMPARISONS[0]);
        self.check_operator(sign, word, &left.kind)?;
        let (one, other) = (left.operand(Binding::Sum), right.operand(Binding::Sum));
        let compared =
            |word| Value::new(format!("{one} {word} {other}"), Type::Bool, Binding::Comparison);
        // A real may be neither less than another, nor at least as much.
        let opposite = (left.kind != Type::Real).then(|| compared(opposite).into());
        Ok(Value { opposite, ..compared(word) })
    }

    fn terms(&mut self, binding: Binding) -> Result<Value> {
        let (signs, tighter): (&[_], _) = match binding {
            Binding::Sum => (&["+", "-"], Binding::Product),
            _ => (&["*", "/", "%"], Binding::Sign),
        };
        let side = |reader: &mut Self| match binding {
            Binding::Sum => reader.terms(Binding::Product),
            _ => reader.signed(),
        };
        let mut value = side(self)?;
        while let Some(sign) = self.take(signs) {
            let right = side(self)?;
            if right.code == "0" && matches!(sign.word, "/" | "%") {
                return Err(sign.span.error("this divides by zero"));
            }
            let (mut left, right) = self.unified(value, right, sign)?;
            self.check_operator(sign, sign.word, &left.kind)?;
            let reach = self.widen_if_needed(&mut left, sign.word, &right);
            let operator = self.arithmetic(sign.word, &left.kind);
            let code = format!("{} {operator} {}", left.operand(binding), right.operand(tighter));
            let is_literal = left.is_literal && right.is_literal && sign.word != "-";
            value = Value { is_literal, reach, ..Value::new(code, left.kind, binding) };
        }
        Ok(value)
    }

    /// Gives `left` its full width if the result may not fit 32 bits, and else returns its reach.
    fn widen_if_needed(&self, left: &mut Value, operator: &str, right: &Value) -> Option<u64> {
        let reach = match operator {
            "*" => left.reach? * right.reach?,
            "+" | "-" => left.reach? + right.reach?,
            _ => right.reach.and(left.reach)?,
        };
        if i32::try_from(reach).is_err() {
            *left = self.dialect.convert(left.clone(), &left.kind);
        }
        left.reach.and(Some(reach))
    }

    fn check_operator(&self, sign: Token, operator: &str, kind: &Type) -> Result<()> {
        let fits = match operator {
            "==" | "!=" => !kind.is_array(),
            "%" => kind.is_whole(),
            _ => kind.is_number(),
        };
        let cause = || sign.span.error(format!("`{}` does not work on {kind}", sign.word));
        fits.then_some(()).ok_or_else(cause)
    }

    fn arithmetic<'b>(&self, operator: &'b str, kind: &Type) -> &'b str {
        if operator == "/" && kind.is_whole() { self.dialect.spell("/") } else { operator }
    }

    fn unified(&self, left: Value, right: Value, sign: Token) -> Result<(Value, Value)> {
        let claim = |side: &Value| match side.kind {
            Type::Int if side.is_literal && !(left.is_literal && right.is_literal) => Type::Index,
            _ => side.kind.clone(),
        };
        let kind = claim(&left).max(claim(&right));
        Ok((self.fitted(left, &kind, sign)?, self.fitted(right, &kind, sign)?))
    }

    fn signed(&mut self) -> Result<Value> {
        let Some(minus) = self.take(&["-"]) else { return self.element() };
        let value = self.nested(Self::signed)?;
        self.check_operator(minus, "-", &value.kind)?;
        let kind = value.kind.clone().max(Type::Int);
        let value = self.fitted(value, &kind, minus)?;
        let code = format!("-{}", value.operand(Binding::Whole));
        Ok(Value { reach: value.reach, ..Value::new(code, kind, Binding::Sign) })
    }

    fn element(&mut self) -> Result<Value> {
        let mut value = self.atom()?;
        while let Some(bracket) = self.take(&["["]) {
            let Type::Array(element, length) = value.kind else {
                return Err(bracket.span.error(format!("this is {}, and no array", value.kind)));
            };
            let index = self.typed(&Type::Index)?.code;
            if length.is_some_and(|length| index.parse().is_ok_and(|index: u32| index >= length)) {
                return Err(bracket.span.error("this is past the end; elements count from 0"));
            }
            self.expect("]")?;
            let code = format!("{}[{index}]", value.code);
            value = Value { owner: value.owner, ..Value::new(code, *element, Binding::Whole) };
        }
        Ok(value)
    }

    fn atom(&mut self) -> Result<Value> {
        let Token { word, span } = self.peek();
        let starts_value = |first: char| is_name_start(first) || "(\"0123456789".contains(first);
        if !word.starts_with(starts_value) {
            return Err(self.unexpected("a value"));
        }
        self.next += 1;
        if let Some(variable) = self.scope.variables.get(word) {
            variable.is_used.set(true);
            let value = Value::new(self.dialect.name(word), variable.kind.clone(), Binding::Whole);
            return Ok(Value {
                reach: variable.reach,
                role: Some(variable.role),
                owner: Some(word.into()),
                ..value
            });
        }
        if let Some(procedure) = self.scope.procedures.get(word) {
            let kind = procedure.result.clone();
            let kind = kind.ok_or_else(|| span.error(format!("`{word}` has no result")))?;
            return Ok(Value::new(self.call(procedure)?, kind, Binding::Whole));
        }
        match word {
            "(" => self.expression().and_then(|value| self.expect(")").map(|()| value)),
            "true" | "false" => {
                let truth = |word| Value::literal(self.dialect.spell(word).into(), Type::Bool);
                let opposite = truth(if word == "true" { "false" } else { "true" });
                Ok(Value { opposite: Some(opposite.into()), ..truth(word) })
            }
            _ if word.starts_with('"') => {
                Ok(Value::literal(self.dialect.string(&word[1..word.len() - 1]), Type::Text))
            }
            _ if word.starts_with(is_name_start) => {
                Err(span.error(format!("`{}` is not declared here", brief(word))))
            }
            _ => self
                .number(word)
                .ok_or_else(|| span.error(format!("`{}` is no number that fits", brief(word)))),
        }
    }

    fn number(&self, word: &str) -> Option<Value> {
        if word.contains('.') {
            let real = word.parse().ok().filter(|real: &f64| real.is_finite())?;
            return Some(Value::literal(format!("{real:?}"), Type::Real));
        }
        let whole: i64 = word.parse().ok()?;
        Some(match i32::try_from(whole) {
            Ok(_) => Value {
                reach: Some(whole.unsigned_abs()),
                ..Value::literal(whole.to_string(), Type::Int)
            },
            Err(_) => Value::new(
                format!("{whole}{}", self.dialect.spell("long")),
                Type::Int,
                Binding::Whole,
            ),
        })
    }

    fn call(&mut self, procedure: &Signature) -> Result<String> {
        let (mut arguments, wanted) = (Vec::new(), procedure.parameters.len());
        let miscount = |reader: &Self| reader.peek().span.error(takes(procedure));
        if self.take(&["("]).is_some() {
            for (index, parameter) in procedure.parameters.iter().enumerate() {
                if self.peek().word == ")" {
                    return Err(miscount(self));
                }
                if index > 0 {
                    self.expect(",")?;
                }
                arguments.push(self.passed(parameter)?);
            }
            self.take(&[")"]).ok_or_else(|| miscount(self))?;
        } else if wanted > 0 {
            return Err(miscount(self));
        }
        Ok(format!("{}({})", self.dialect.name(&procedure.name), arguments.join(", ")))
    }
}

/// What to say of a call with too few or too many arguments.
pub fn takes(procedure: &Signature) -> String {
    let count = procedure.parameters.len();
    format!("`{}` takes {count} argument{}", procedure.name, if count == 1 { "" } else { "s" })
}
