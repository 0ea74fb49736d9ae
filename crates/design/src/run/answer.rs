//! Answering a to-do.

use super::op::Op;
use super::{Machine, Pause};
use crate::check::{Span, lone_value};
use crate::error::Position;
use crate::typed::{Expression, Form, Type};

/// A number with its sign, if `value` is no more than that.
fn number(value: &Expression) -> Option<f64> {
    match value.form {
        Form::Real(real) => Some(real),
        Form::Negate => number(&value.operands[0]).map(|real| -real),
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

impl Machine {
    /// Answers the question that it has paused at, or says what would. Values are written as in
    /// shared code, but a text needs no quotes, and an array no brackets.
    pub fn answer(&mut self, answer: &str) -> Result<(), String> {
        let compiled = self.compiled.clone();
        let asked =
            matches!(self.halt, Some(Pause::Question(_))).then(|| compiled.ops[self.next - 1]);
        let Some(Op::Ask { question, to }) = asked else { return Err("nothing is asked".into()) };
        let answer = answer.trim();
        match (&compiled.questions[question as usize].1, &*answer.to_lowercase()) {
            (None, "" | "done" | "d" | "yes" | "y") => {}
            (None, _) => return Err("answer `done`, or nothing".into()),
            (Some(Type::Bool), "yes" | "y" | "true") => self.store(to, 1, false),
            (Some(Type::Bool), "no" | "n" | "false") => self.store(to, 0, false),
            (Some(Type::Bool), _) => return Err("answer `yes` or `no`".into()),
            (Some(kind), _) => {
                let cause =
                    || format!("answer with a value of type {kind}, such as {}", example(kind));
                let value = self.read(answer, kind).ok_or_else(cause)?;
                self.store(to, value, kind.is_array());
            }
        }
        self.halt = None;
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
            (_, Type::Real) => number(value).map(|real| real.to_bits().cast_signed()),
            (_, kind) => whole(value).filter(|&whole| whole >= 0 || *kind == Type::Int),
        }
    }
}
