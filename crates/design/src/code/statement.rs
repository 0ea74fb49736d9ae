//! Statements in one language.

use super::order::{Pins, is_named_again};
use super::writer::Writer;
use crate::typed::{Action, Expression, Operator, Type};

impl Writer<'_> {
    pub fn statement(&mut self, action: &Action) {
        let (pins, code) = match action {
            Action::Assign { target, operator, value } => self.assignment(target, *operator, value),
            Action::Call(number, arguments) => self.call(*number, arguments),
            Action::Print(values) => self.print(values),
            Action::Append(list, value) => {
                let operands = [list, value];
                let mut pins =
                    self.pins(|| self.is_tangled(&operands) || is_named_again(list, &operands));
                let list = self.changed(list, &mut pins).code;
                let value = self.operand(value, &mut pins).code;
                (pins, format!("{list}.{}({value})", self.dialect.append()))
            }
            Action::Pop(list) => {
                let mut pins =
                    self.pins(|| self.has_effects(list) || is_named_again(list, &[list]));
                let list = self.changed(list, &mut pins).code;
                (pins, self.dialect.pop(&list, false, &self.names))
            }
            Action::Break => {
                self.loops.iter_mut().rev().take(1).for_each(|it| it.has_break = true);
                (Pins::when(false), "break".into())
            }
            Action::Continue => {
                let ends = self.loops.last().and_then(|innermost| innermost.ends.as_ref());
                if let Some(ends) = ends.filter(|_| !self.dialect.has_do()) {
                    self.dialect.break_if(&mut self.listing, ends);
                }
                (Pins::when(false), "continue".into())
            }
        };
        self.declare(pins);
        self.listing.statement(&code);
    }

    fn assignment(
        &mut self,
        target: &Expression,
        operator: Option<Operator>,
        value: &Expression,
    ) -> (Pins, String) {
        let is_list = |kind: &Type| matches!(kind, Type::Array(_, None));
        let in_list =
            target.owner().is_some_and(|it| self.variables[it].kind.layers().any(is_list));
        let mut pins = Pins::when(
            self.has_effects(target)
                || self.is_tangled(&[value, target])
                || in_list && !self.dialect.keeps_order() && is_named_again(target, &[target]),
        );
        let value = self.operand(value, &mut pins);
        let place = self.changed(target, &mut pins);
        let code = match operator {
            None if target.kind.is_array() => {
                format!("{} = {}", self.dialect.whole_array(place), value.code)
            }
            None => format!("{} = {}", place.code, value.code),
            Some(operator) => match self.signed_division(operator, &place, &value) {
                Some(result) => format!("{} = {result}", place.code),
                None => {
                    format!("{} {}= {}", place.code, self.sign(operator, &place.kind), value.code)
                }
            },
        };
        (pins, code)
    }

    fn print(&mut self, values: &[Expression]) -> (Pins, String) {
        // No part of the line may be out before the last value is known.
        let operands: Vec<_> = values.iter().collect();
        let has_effects = values.len() > 1 && values.iter().any(|value| self.has_effects(value));
        let mut pins = Pins::when(has_effects || self.is_tangled(&operands));
        let values: Vec<_> = values.iter().map(|value| self.operand(value, &mut pins)).collect();
        (pins, self.dialect.print(&values, &self.names))
    }
}
