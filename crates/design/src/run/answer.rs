//! Answering a to-do.

use super::op::Op;
use super::{Machine, Pause};
use crate::check::lone_value;
use crate::error::{Position, brief};
use crate::span::Span;
use crate::typed::{Expression, Form, Role, Type};

/// A real with its sign, if `value` is no more than that.
fn real(value: &Expression) -> Option<f64> {
    match value.form {
        Form::Real(real) => Some(real),
        Form::Negate => real(&value.operands[0]).map(|real| -real),
        Form::Convert => whole(&value.operands[0]).map(|whole| whole as f64),
        _ => None,
    }
}

fn whole(value: &Expression) -> Option<i64> {
    match value.form {
        Form::Whole(whole) => Some(whole),
        Form::Negate => whole(&value.operands[0]).map(|whole| -whole),
        Form::Convert => whole(&value.operands[0]),
        _ => None,
    }
}

fn example(kind: &Type) -> String {
    match kind {
        Type::Index => "3".into(),
        Type::Int => "-3".into(),
        Type::Real => "2.5".into(),
        Type::Bool => "true".into(),
        Type::Text => "\"word\"".into(),
        Type::Array(element, _) => format!("[{}, …]", example(element)),
    }
}

fn hint(kind: &Type) -> String {
    format!("answer with a value of type {kind}, such as {}", example(kind))
}

impl Machine {
    /// Answers the question that it has paused at, or says what would. Values are written as in
    /// shared code, but a text needs no quotes, and an array no brackets. A step may be done by
    /// giving data new values, as in `column[0] = 3; row = 1`.
    pub fn answer(&mut self, answer: &str) -> Result<(), String> {
        let compiled = self.compiled.clone();
        let asked =
            matches!(self.halt, Some(Pause::Question(_))).then(|| compiled.ops[self.next - 1]);
        let Some(Op::Ask { question, to }) = asked else { return Err("nothing is asked".into()) };
        let answer = answer.trim();
        match (&compiled.questions[question as usize].1, &*answer.to_lowercase()) {
            (None, "" | "done" | "d" | "yes" | "y") => {}
            (None, _) => self.assign(answer)?,
            (Some(Type::Bool), "yes" | "y" | "true") => self.store(to, 1, false),
            (Some(Type::Bool), "no" | "n" | "false") => self.store(to, 0, false),
            (Some(Type::Bool), _) => return Err("answer `yes` or `no`".into()),
            (Some(kind), _) => {
                let value = self.read(answer, kind).ok_or_else(|| hint(kind))?;
                self.store(to, value, kind.is_array());
            }
        }
        self.halt = None;
        Ok(())
    }

    /// Makes every assignment, or none.
    fn assign(&mut self, answer: &str) -> Result<(), String> {
        let mut changed = self.clone();
        let mut rest = Span::new(answer, Position::START);
        while !rest.text.is_empty() {
            let (assignment, others) =
                rest.split(";").unwrap_or((rest, rest.part(&rest.text[..0])));
            let hint = "answer `done`, or say what it changes, as in `list[0] = 3; count = 1`";
            let (target, value) = assignment.split("=").ok_or(hint)?;
            changed.set(target.text, value.text)?;
            rest = others;
        }
        *self = changed;
        Ok(())
    }

    fn set(&mut self, target: &str, value: &str) -> Result<(), String> {
        let compiled = self.compiled.clone();
        let call = self.stack[self.stack.len() - 1];
        let function = &compiled.functions[call.function];
        let mut parts = target.split('[').map(str::trim);
        let name = parts.next().unwrap_or_default();
        let slot = function.in_scope(self.site()).find(|&it| function.variables[it].name == name);
        let slot = slot.filter(|&it| matches!(function.variables[it].role, Role::Own | Role::Var));
        let slot =
            slot.ok_or_else(|| format!("`{}` is no data that this step can change", brief(name)))?;
        let mut kind = &function.variables[slot].kind;
        let mut cell = self.registers[call.base + slot];
        let mut place = None;
        for part in parts {
            let no_element = || format!("there is no element `{}`", brief(target));
            let index = part.strip_suffix(']').and_then(|digits| digits.trim().parse().ok());
            let (Type::Array(element, _), Some(index)) = (kind, index) else {
                return Err(no_element());
            };
            place = Some((cell, index));
            cell = *self.heap.element(cell, index).ok_or_else(no_element)?;
            kind = element;
        }
        let value = self.read(value, kind).ok_or_else(|| hint(kind))?;
        if kind.is_array() {
            self.heap.swap_elements(cell, value);
            self.heap.release(value);
        } else if let Some(element) =
            place.and_then(|(array, index)| self.heap.element(array, index))
        {
            *element = value;
        } else {
            self.registers[call.base + slot] = value;
        }
        Ok(())
    }

    fn read(&mut self, answer: &str, kind: &Type) -> Option<i64> {
        if *kind == Type::Text {
            let quoted = answer.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
            return Some(self.heap.intern(quoted.unwrap_or(answer)));
        }
        let code = match kind.is_array() && !answer.starts_with('[') {
            true if answer.contains([',', '"']) => format!("[{answer}]"),
            true => format!("[{}]", answer.split_whitespace().collect::<Vec<_>>().join(", ")),
            false => answer.into(),
        };
        self.constant(&lone_value(Span::new(&code, Position::START), kind).ok()?)
    }

    fn constant(&mut self, value: &Expression) -> Option<i64> {
        match (&value.form, &value.kind) {
            (Form::Bool(truth), _) => Some(i64::from(*truth)),
            (Form::Text(text), _) => Some(self.heap.intern(text)),
            (Form::Copy, _) => self.constant(&value.operands[0]),
            (Form::Array, Type::Array(element, _)) => {
                let array = self.heap.empty(element.is_array()).ok()?;
                let filled = value.operands.iter().try_for_each(|operand| {
                    let cell = self.constant(operand)?;
                    let appended = self.heap.append(array, cell);
                    self.heap.release(if element.is_array() { cell } else { 0 });
                    appended.ok()
                });
                if filled.is_none() {
                    self.heap.release(array);
                }
                filled.map(|()| array)
            }
            (_, Type::Real) => real(value).map(|real| real.to_bits().cast_signed()),
            (_, kind) => whole(value).filter(|&whole| whole >= 0 || *kind == Type::Int),
        }
    }
}
