//! The statements of shared code, and calls.
//!
//! A built-in name counts only before a bracket, and never if a procedure has it.

use super::expression::{Reader, binary, check_operator};
use super::tokens::Token;
use crate::error::Result;
use crate::typed::{Action, Expression, Form, Operator, Signature, Statement, Type};

/// Whether a statement may be a call of this name, without a procedure.
pub fn is_built_in(name: &str) -> bool {
    ["print", "append", "pop"].contains(&name)
}

/// What to say of a call with too few or too many arguments.
pub fn takes(procedure: &Signature) -> String {
    let count = procedure.parameters.len();
    format!("`{}` takes {count} argument{}", procedure.name, if count == 1 { "" } else { "s" })
}

impl Reader<'_> {
    /// The line as a statement.
    pub fn statement(mut self) -> Result<Statement> {
        let start = self.peek();
        let procedure = self.scope.procedures.get(start.word);
        let action = match (procedure, start.word, self.ahead(1).word) {
            (Some(&number), ..) => Action::Call(number, self.arguments(number)?),
            (None, "break" | "continue", "") => self.jump(start)?,
            (None, name, "(") if is_built_in(name) => self.built_in_action(name)?,
            _ => self.assignment()?,
        };
        self.expect("").map(|()| Statement { at: start.span.at(), action })
    }

    fn jump(&mut self, word: Token) -> Result<Action> {
        if self.scope.loops == 0 {
            return Err(word.span.error(format!("`{}` needs a loop around it", word.word)));
        }
        self.next += 1;
        Ok(if word.word == "break" { Action::Break } else { Action::Continue })
    }

    fn assignment(&mut self) -> Result<Action> {
        let start = self.peek();
        let target = self.element()?;
        let signs = ["=", "+=", "-=", "*=", "/=", "%="];
        let sign =
            self.take(&signs).ok_or_else(|| self.unexpected("a sign such as `=` or `+=`"))?;
        let operator = Operator::parse(sign.word.trim_end_matches('='));
        if let Some(operator) = operator {
            check_operator(sign, operator, &target.kind)?;
        }
        self.check_change(&target, start)?;
        let value = self.kept(&target.kind)?;
        Ok(Action::Assign { target, operator, value })
    }

    fn built_in_action(&mut self, name: &str) -> Result<Action> {
        self.next += 2;
        if name == "print" {
            self.scope.has_effects.set(true);
            return self.printed(")").map(Action::Print);
        }
        let (list, element) = self.changed_list()?;
        let action = match name {
            "pop" => Action::Pop(list),
            _ => Action::Append(list, self.expect(",").and_then(|()| self.kept(&element))?),
        };
        self.expect(")").map(|()| action)
    }

    /// Values up to `end`, with the elements of any list of values among them.
    fn printed(&mut self, end: &str) -> Result<Vec<Expression>> {
        let groups = self.list(end, |reader| match reader.take(&["["]) {
            Some(_) => reader.printed("]"),
            None => Ok(vec![reader.expression()?]),
        })?;
        Ok(groups.into_iter().flatten().collect())
    }

    /// A list that is to grow or shrink, and the type of its elements.
    fn changed_list(&mut self) -> Result<(Expression, Type)> {
        let start = self.peek();
        let list = self.expression()?;
        let Type::Array(element, None) = list.kind.clone() else {
            let kind = list.kind;
            return Err(start.span.error(format!("this is {kind}, and no list such as int[]")));
        };
        self.check_change(&list, start).map(|()| (list, *element))
    }

    /// The value of a call, if one comes next.
    pub fn called(&mut self) -> Result<Option<Expression>> {
        let name = self.peek();
        let no_result = || name.span.error(format!("`{}` has no result", name.word));
        if let Some(&number) = self.scope.procedures.get(name.word) {
            let signature = &self.scope.signatures[number];
            let kind = signature.result.clone().ok_or_else(no_result)?;
            let mut call = Expression::new(Form::Call(number), kind, self.arguments(number)?);
            call.changes_array |= signature.parameters.iter().any(|parameter| parameter.is_var);
            return Ok(Some(call));
        }
        match (name.word, self.ahead(1).word) {
            ("print" | "append", "(") => Err(no_result()),
            ("len" | "abs" | "min" | "max" | "pop", "(") => self.built_in_value(name).map(Some),
            _ => Ok(None),
        }
    }

    fn built_in_value(&mut self, name: Token) -> Result<Expression> {
        self.next += 2;
        if name.word == "pop" {
            let (list, element) = self.changed_list()?;
            return self.expect(")").map(|()| Expression::new(Form::Pop, element, vec![list]));
        }
        let mut arguments = self.list(")", Self::expression)?;
        let wanted = |what| name.span.error(format!("`{}` takes {what}", name.word));
        match (name.word, &arguments[..]) {
            ("len", [array]) if array.kind.is_array() => {
                Ok(Expression::new(Form::Len, Type::Int, arguments))
            }
            ("len", _) => Err(wanted("one array")),
            ("abs", [number]) if number.kind.is_number() => {
                let number = arguments.remove(0).into_signed();
                Ok(Expression::new(Form::Abs, number.kind.clone(), vec![number]))
            }
            ("abs", _) => Err(wanted("one number")),
            (_, [_, _, ..]) => {
                let first = arguments.remove(0);
                arguments.into_iter().try_fold(first, |best, next| binary(name, best, next))
            }
            _ => Err(wanted("two numbers or more")),
        }
    }

    /// Passes a procedure's name, and reads its arguments.
    fn arguments(&mut self, number: usize) -> Result<Vec<Expression>> {
        let procedure = &self.scope.signatures[number];
        let miscount = |reader: &Self| reader.peek().span.error(takes(procedure));
        let mut arguments = Vec::new();
        self.next += 1;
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
        } else if !procedure.parameters.is_empty() {
            return Err(miscount(self));
        }
        self.scope.callees.borrow_mut().push(number);
        Ok(arguments)
    }
}
