//! Values in one language.

use super::dialect::spaced;
use super::order::{Pins, is_named_again};
use super::value::{Binding, Value};
use super::writer::Writer;
use crate::Language;
use crate::typed::{Expression, Form, Operator, Slot, Type};

impl Writer<'_> {
    pub fn value(&mut self, value: &Expression) -> Value {
        match value.form {
            // A long sum nests deeply, so this path keeps its frames small.
            Form::Binary(operator) => self.binary(operator, value),
            _ => self.term(value),
        }
    }

    fn term(&mut self, value: &Expression) -> Value {
        let Expression { form, kind, operands, .. } = value;
        match form {
            Form::Whole(number) => self.whole_number(*number, kind),
            Form::Real(real) => Value::whole(format!("{real:?}"), kind),
            Form::Bool(truth) => {
                let word = |truth: bool| self.dialect.spell(&truth.to_string()).to_owned();
                let opposite = Some(Value::whole(word(!truth), kind).into());
                Value { opposite, ..Value::whole(word(*truth), kind) }
            }
            Form::Text(text) => {
                Value { is_quoted: true, ..Value::whole(self.dialect.string(text), kind) }
            }
            Form::Array => Value::whole(self.array(value, false), kind),
            Form::Variable(slot) => self.variable(*slot),
            Form::Todo(prose) => self.todo_value(prose, kind),
            Form::Convert => self.converted(&operands[0], kind),
            Form::Not => self.value(&operands[0]).negated(self.dialect.spell("not")),
            Form::Negate => {
                let operand = self.value(&operands[0]);
                let code = format!("-{}", operand.operand(Binding::Whole));
                Value { reach: operand.reach, ..Value::new(code, kind.clone(), Binding::Sign) }
            }
            Form::Abs => {
                let Value { code, reach, .. } = self.value(&operands[0]);
                let code = self.dialect.function("abs", &code, kind, &self.names);
                Value { reach, is_natural: true, ..Value::whole(code, kind) }
            }
            Form::Len => {
                let length = self.length(&operands[0]);
                Value { is_natural: true, ..self.dialect.convert(length, kind) }
            }
            Form::Element => {
                let mut pins = self.pins(|| self.is_tangled(&[&operands[0], &operands[1]]));
                let element = self.place(value, &mut pins);
                self.after(pins, element)
            }
            Form::Copy => {
                let mut pins = self.pins(|| self.is_tangled(&[&operands[0]]));
                let original = self.place(&operands[0], &mut pins);
                self.after(pins, Value::whole(self.dialect.copy(&original), kind))
            }
            Form::Pop => {
                let list = &operands[0];
                let mut pins =
                    self.pins(|| self.has_effects(list) || is_named_again(list, &[list]));
                let list = self.changed(list, &mut pins).code;
                self.after(pins, Value::whole(self.dialect.pop(&list, true, &self.names), kind))
            }
            Form::Call(number) => {
                let (pins, code) = self.call(*number, operands);
                self.after(pins, Value::whole(code, kind))
            }
            Form::Binary(operator) => self.binary(*operator, value),
        }
    }

    fn whole_number(&self, number: i64, kind: &Type) -> Value {
        let reach = i32::try_from(number).ok().map(|_| number.unsigned_abs());
        let suffix = if reach.is_some() { "" } else { self.dialect.spell("long") };
        Value { reach, is_natural: true, ..Value::whole(format!("{number}{suffix}"), kind) }
    }

    fn variable(&mut self, slot: Slot) -> Value {
        let variable = &self.variables[slot];
        let usage = &mut self.usage[slot];
        usage.is_used = true;
        let mut value = Value::whole(self.dialect.name(&variable.name), &variable.kind);
        value.is_natural |= usage.is_natural;
        Value { reach: usage.reach, role: Some(variable.role), ..value }
    }

    fn array(&mut self, array: &Expression, is_element: bool) -> String {
        let elements = array.operands.iter().map(|element| match element.form {
            Form::Array => self.array(element, true),
            _ => self.value(element).code,
        });
        let elements = spaced(elements, ", ");
        self.dialect.array(&elements, &array.kind, is_element)
    }

    fn length(&mut self, array: &Expression) -> Value {
        let mut pins = self.pins(|| self.is_tangled(&[array]));
        let array = self.operand(array, &mut pins).operand(Binding::Whole);
        self.after(pins, Value::whole(self.dialect.length(&array, &self.names), &Type::Index))
    }

    fn converted(&mut self, number: &Expression, kind: &Type) -> Value {
        if matches!(number.form, Form::Len) && *kind == Type::Index {
            return self.length(&number.operands[0]);
        }
        let number = self.value(number);
        if *kind == Type::Real && number.code.parse::<i32>().is_ok() {
            return Value::new(number.code + ".0", Type::Real, number.binding);
        }
        let is_natural = number.is_natural || *kind == Type::Index;
        Value { is_natural, ..self.dialect.convert(number, kind) }
    }

    /// A place that is about to be changed.
    pub fn changed(&mut self, place: &Expression, pins: &mut Pins) -> Value {
        if let Some(slot) = place.owner() {
            self.usage[slot].is_changed = true;
        }
        self.place(place, pins)
    }

    pub fn call(&mut self, number: usize, arguments: &[Expression]) -> (Pins, String) {
        let signature = &self.design.procedures[number].signature;
        let operands: Vec<_> = arguments.iter().collect();
        let passed = signature.parameters.iter().zip(arguments);
        let mut changed = passed.clone().filter(|(parameter, _)| parameter.is_var);
        let lent = arguments.iter().filter(|argument| argument.kind.is_array());
        let mut owners = changed.clone().filter_map(|(_, argument)| argument.owner());
        if self.dialect.language() == Language::Rust
            && let Some(slot) =
                owners.find(|&slot| lent.clone().filter(|it| it.owner() == Some(slot)).count() > 1)
        {
            let name = &self.variables[slot].name;
            self.warn(format!("rust will not lend `{name}` for change and again; pass a copy"));
        }
        let mut pins = self.pins(|| {
            self.is_tangled(&operands) || changed.any(|(_, it)| is_named_again(it, &operands))
        });
        let arguments = passed.map(|(parameter, argument)| {
            let value = match parameter.is_var {
                true => self.changed(argument, &mut pins),
                false => self.operand(argument, &mut pins),
            };
            match argument.kind.is_lent() && !argument.is_todo() {
                true => self.dialect.lend(value, parameter.is_var),
                false => value.code,
            }
        });
        let arguments = spaced(arguments, ", ");
        (pins, format!("{}({arguments})", self.dialect.name(&signature.name)))
    }

    fn binary(&mut self, operator: Operator, value: &Expression) -> Value {
        let [left, right] = [&value.operands[0], &value.operands[1]];
        let is_logic = matches!(operator, Operator::And | Operator::Or);
        let mut pins = self.pins(|| !is_logic && self.is_tangled(&[left, right]));
        let left = self.operand(left, &mut pins);
        let right = self.operand(right, &mut pins);
        let combined = self.combined(operator, left, right);
        self.after(pins, combined)
    }

    fn combined(&self, operator: Operator, left: Value, right: Value) -> Value {
        if let Some(opposite) = operator.opposite() {
            let is_quoted = left.is_quoted && right.is_quoted;
            let left = if is_quoted { self.dialect.comparable(left) } else { left };
            let [one, other] = [&left, &right].map(|side| side.operand(Binding::Sum));
            let compared = |operator: Operator| {
                let code = format!("{one} {} {other}", operator.sign());
                Value::new(code, Type::Bool, Binding::Comparison)
            };
            // A real may be neither less than another, nor at least as much.
            let opposite = (left.kind != Type::Real).then(|| compared(opposite).into());
            return Value { opposite, ..compared(operator) };
        }
        match operator {
            Operator::And | Operator::Or => {
                let binding = if operator == Operator::Or { Binding::Or } else { Binding::And };
                // An `and` within an `or` gets brackets, for which C++ compilers ask.
                let [one, other] = [left, right].map(|side| {
                    side.operand(if side.binding == binding { binding } else { Binding::Not })
                });
                let code = format!("{one} {} {other}", self.dialect.spell(operator.sign()));
                Value::new(code, Type::Bool, binding)
            }
            Operator::Min | Operator::Max => {
                let arguments = format!("{}, {}", left.code, right.code);
                let code =
                    self.dialect.function(operator.sign(), &arguments, &left.kind, &self.names);
                let is_natural = left.is_natural && right.is_natural;
                Value { is_natural, ..Value::whole(code, &left.kind) }
            }
            _ => self.arithmetic(operator, left, right),
        }
    }

    fn arithmetic(&self, operator: Operator, mut left: Value, right: Value) -> Value {
        if let Some(code) = self.signed_division(operator, &left, &right) {
            return Value::whole(code, &left.kind);
        }
        let is_natural = left.kind == Type::Index
            || left.is_natural && right.is_natural && operator != Operator::Subtract;
        let (binding, tighter) = match operator {
            Operator::Add | Operator::Subtract => (Binding::Sum, Binding::Product),
            _ => (Binding::Product, Binding::Sign),
        };
        let reach = self.widen_if_needed(&mut left, operator, &right);
        let sign = self.sign(operator, &left.kind);
        let code = format!("{} {sign} {}", left.operand(binding), right.operand(tighter));
        Value { reach, is_natural, ..Value::new(code, left.kind, binding) }
    }

    /// A division that the language's operator might round the wrong way.
    pub fn signed_division(
        &self,
        operator: Operator,
        left: &Value,
        right: &Value,
    ) -> Option<String> {
        if !operator.divides() || !left.kind.is_whole() || left.is_natural && right.is_natural {
            return None;
        }
        // Beside native code it divides as that does, which outlines rely on.
        if self.is_mixed {
            return None;
        }
        self.dialect.division(operator, &format!("{}, {}", left.code, right.code), &self.names)
    }

    pub fn sign(&self, operator: Operator, kind: &Type) -> &'static str {
        if kind.is_whole() { self.dialect.spell(operator.sign()) } else { operator.sign() }
    }

    /// Gives `left` its full width if the result may not fit 32 bits, and else returns its reach.
    fn widen_if_needed(&self, left: &mut Value, operator: Operator, right: &Value) -> Option<u64> {
        let reach = match operator {
            Operator::Multiply => left.reach? * right.reach?,
            Operator::Add | Operator::Subtract => left.reach? + right.reach?,
            _ => right.reach.and(left.reach)?,
        };
        if i32::try_from(reach).is_err() {
            *left = self.dialect.convert(left.clone(), &left.kind);
        }
        left.reach.and(Some(reach))
    }
}
