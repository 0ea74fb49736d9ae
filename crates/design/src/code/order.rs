//! Keeping the order of operands.
//!
//! C++ works them out in any order, and Rust refuses to read an array while it is lent for change.
//! Where either could matter, the operands are *pinned*: each gets a name first, from left to right.

use super::value::{Binding, Value};
use super::writer::Writer;
use crate::typed::{Expression, Form};

/// The declarations of pinned operands, or `None` if they may stay where they are.
pub struct Pins(Option<Vec<String>>);

impl Pins {
    pub fn when(is_needed: bool) -> Self {
        Self(is_needed.then(Vec::new))
    }
}

/// Whether the variable that holds `changed` is named again among `operands`, which include it.
pub fn is_named_again(changed: &Expression, operands: &[&Expression]) -> bool {
    let mentions = |slot| operands.iter().map(|operand| operand.mentions(slot)).sum::<usize>();
    changed.owner().is_some_and(|slot| mentions(slot) > 1)
}

impl Writer<'_> {
    /// Whether working it out may print, or change an array.
    pub fn has_effects(&self, value: &Expression) -> bool {
        let procedures = &self.design.procedures;
        let prints = |part: &Expression| matches!(part.form, Form::Call(number) if procedures[number].has_effects);
        value.changes_array || value.has_call && value.any(&prints)
    }

    /// Whether the order of `operands` may matter.
    pub fn is_tangled(&self, operands: &[&Expression]) -> bool {
        let count =
            |has: &dyn Fn(&Expression) -> bool| operands.iter().filter(|it| has(it)).count();
        let is_borrowed = |it: &Expression| matches!(it.form, Form::Element) && it.kind.is_lent();
        count(&|it| self.has_effects(it)) > 1
            || count(&|it| it.changes_array) > 0 && count(&|it| it.reads_array) > 1
            || count(&|it| is_borrowed(it) && self.has_effects(it)) > 0
    }

    /// Pins for the operands of a value, which a language that keeps their order can do without.
    pub fn pins(&self, is_needed: impl FnOnce() -> bool) -> Pins {
        Pins::when(!self.dialect.keeps_order() && is_needed())
    }

    pub fn operand(&mut self, operand: &Expression, pins: &mut Pins) -> Value {
        if matches!(operand.form, Form::Element) && operand.kind.is_array() {
            return self.place(operand, pins);
        }
        let value = self.value(operand);
        let is_steady = operand.is_todo() || !operand.has_call && !operand.reads_array;
        let Some(declarations) = &mut pins.0 else { return value };
        if is_steady || matches!(operand.form, Form::Variable(_)) {
            return value;
        }
        let name = loop {
            self.pinned += 1;
            let name = format!("value{}", self.pinned);
            if self.names.is_free(&name) {
                break name;
            }
        };
        let is_borrowed = matches!(operand.form, Form::Element) && operand.kind.is_lent();
        let code = if is_borrowed { self.dialect.copy(&value) } else { value.code };
        declarations.push(self.dialect.declaration(&name, &operand.kind, Some(&code), false));
        Value { is_natural: value.is_natural, ..Value::whole(name, &operand.kind) }
    }

    /// A variable or an element, of which only the indices are pinned.
    pub fn place(&mut self, place: &Expression, pins: &mut Pins) -> Value {
        let (Form::Element, [array, index]) = (&place.form, &place.operands[..]) else {
            return self.value(place);
        };
        let array = self.operand(array, pins).operand(Binding::Whole);
        Value::whole(format!("{array}[{}]", self.operand(index, pins).code), &place.kind)
    }

    /// A value with its pins.
    pub fn after(&self, pins: Pins, value: Value) -> Value {
        match pins.0.filter(|declarations| !declarations.is_empty()) {
            Some(declarations) => self.dialect.after(&declarations.join(" "), value),
            None => value,
        }
    }

    /// Writes the pins of the next statement.
    pub fn declare(&mut self, pins: Pins) {
        pins.0.into_iter().flatten().for_each(|line| _ = self.listing.line(line));
    }
}
