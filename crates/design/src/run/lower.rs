//! From statements and values to instructions.

use super::compile::Compiler;
use super::op::{Op, Register, Unary};
use crate::typed::{Action, Expression, Form, Operator, Slot, Statement, Type};

fn operation(operator: Operator, kind: &Type, to: Register, [left, right]: [Register; 2]) -> Op {
    match kind {
        Type::Real => Op::Real { operator, to, left, right },
        _ => Op::Whole { operator, is_index: *kind == Type::Index, to, left, right },
    }
}

impl Compiler<'_> {
    pub fn initialise(&mut self, slot: Slot, value: Option<&Expression>) {
        let to = slot as Register;
        let kind = &self.function.variables[slot].kind;
        match value {
            Some(value) => self.value_into(value, to),
            None if kind.is_array() => {
                self.compiled.types.push(kind.clone());
                self.emit(Op::New { to, kind: self.compiled.types.len() as u32 - 1 });
            }
            None => drop(self.emit(Op::Set { to, value: 0 })),
        }
    }

    pub fn statement(&mut self, Statement { at, action }: &Statement) {
        self.site.at = *at;
        match action {
            Action::Assign { target, operator, value } => self.assignment(target, *operator, value),
            Action::Call(function, arguments) => {
                let arguments = self.list(arguments);
                let result = self.result_of(*function);
                let to = self.temporary(&result);
                self.emit(Op::Call { function: *function as u32, arguments, to });
            }
            Action::Print(values) => {
                let values = self.list(values);
                self.emit(Op::Print { values });
            }
            Action::Append(list, value) => {
                let array = self.value(list);
                let from = self.value(value);
                self.emit(Op::Append { array, from });
            }
            Action::Pop(list) => {
                let array = self.value(list);
                let to = self.temporary(list.kind.layers().nth(1).unwrap_or(&Type::Int));
                self.emit_on(list, Op::Pop { to, array });
            }
            Action::Break | Action::Continue => {
                let jump = self.emit(Op::Jump(0));
                let exits = self.loops.last_mut().expect("the checker has seen a loop");
                let is_break = matches!(action, Action::Break);
                (if is_break { &mut exits.breaks } else { &mut exits.continues }).push(jump);
            }
        }
    }

    /// The type of the register that takes a procedure's result, wanted or not.
    fn result_of(&self, function: usize) -> Type {
        self.design.procedures[function].signature.result.clone().unwrap_or(Type::Int)
    }

    fn assignment(&mut self, target: &Expression, operator: Option<Operator>, value: &Expression) {
        let from = self.value(value);
        let kind = &target.kind;
        if kind.is_array() {
            let array = self.value(target);
            self.emit(Op::Replace { array, from });
        } else if let [whole, index] = &target.operands[..] {
            let array = self.value(whole);
            let index = self.index(index);
            let from = operator.map_or(from, |operator| {
                let to = self.temporary(kind);
                self.emit_on(target, Op::Get { to, array, index });
                self.emit(operation(operator, kind, to, [to, from]));
                to
            });
            self.emit_on(target, Op::Put { array, index, from });
        } else {
            let to = self.value(target);
            let changed = operator.map(|operator| operation(operator, kind, to, [to, from]));
            self.emit(changed.unwrap_or(Op::Move { to, from }));
        }
    }

    /// Adds an instruction whose faults should name the array that holds `subject`.
    fn emit_on(&mut self, subject: &Expression, op: Op) {
        let index = self.emit(op);
        self.compiled.sites[index].subject = subject.owner();
    }

    fn list(&mut self, values: &[Expression]) -> u32 {
        let list = values.iter().map(|value| (self.value(value), value.kind.clone())).collect();
        self.compiled.lists.push(list);
        self.compiled.lists.len() as u32 - 1
    }

    /// The register that will hold a value. No variable but an array can change within one
    /// statement, so each may stand for itself.
    pub fn value(&mut self, value: &Expression) -> Register {
        if let Form::Variable(slot) = value.form {
            return slot as Register;
        }
        let to = self.temporary(&value.kind);
        self.briefly(|this| this.value_into(value, to));
        to
    }

    /// Works out a value that does not itself read `to`.
    pub fn value_into(&mut self, value: &Expression, to: Register) {
        match value.form {
            // A long sum nests deeply, so this path keeps its frames small.
            Form::Binary(operator) => self.binary(operator, &value.operands, to),
            _ => self.term(value, to),
        }
    }

    fn binary(&mut self, operator: Operator, operands: &[Expression], to: Register) {
        if matches!(operator, Operator::And | Operator::Or) {
            self.value_into(&operands[0], to);
            let is_settled = self.jump_if(to, operator == Operator::Or);
            self.value_into(&operands[1], to);
            return self.land([is_settled]);
        }
        let sides = [self.value(&operands[0]), self.value(&operands[1])];
        self.emit(operation(operator, &operands[0].kind, to, sides));
    }

    fn term(&mut self, value: &Expression, to: Register) {
        let Expression { form, kind, operands, .. } = value;
        let moved =
            |from| if kind.is_array() { Op::Hold { to, from } } else { Op::Move { to, from } };
        let mut unary = |operation| Op::Unary { operation, to, from: self.value(&operands[0]) };
        let op = match (form, kind) {
            (Form::Not, _) => unary(Unary::Not),
            (Form::Negate, Type::Real) => unary(Unary::NegateReal),
            (Form::Negate, _) => unary(Unary::Negate),
            (Form::Abs, Type::Real) => unary(Unary::AbsReal),
            (Form::Abs, _) => unary(Unary::Abs),
            (Form::Convert, Type::Real) => unary(Unary::ToReal),
            (Form::Convert, Type::Index) => unary(Unary::ToIndex),
            (Form::Convert, _) | (Form::Copy, Type::Text) => {
                return self.value_into(&operands[0], to);
            }
            (Form::Copy, _) => Op::Copy { to, from: self.value(&operands[0]) },
            (Form::Whole(value), _) => Op::Set { to, value: *value },
            (Form::Real(real), _) => Op::Set { to, value: real.to_bits().cast_signed() },
            (Form::Bool(truth), _) => Op::Set { to, value: i64::from(*truth) },
            (Form::Text(text), _) => Op::Set { to, value: self.heap.intern(text) },
            (Form::Variable(slot), _) => moved(*slot as Register),
            (Form::Todo(prose), _) => moved(self.ask(None, prose, Some(kind))),
            (Form::Len, _) => Op::Length { to, array: self.value(&operands[0]) },
            (Form::Pop, _) => {
                let array = self.value(&operands[0]);
                return self.emit_on(&operands[0], Op::Pop { to, array });
            }
            (Form::Element, _) => {
                let array = self.value(&operands[0]);
                let index = self.index(&operands[1]);
                if kind.is_array() {
                    Op::Row { to, array, index }
                } else {
                    Op::Get { to, array, index }
                }
            }
            (Form::Array, _) => {
                self.emit(Op::Empty { to, has_rows: kind.layers().count() > 2 });
                for element in operands {
                    let from = self.briefly(|this| this.value(element));
                    self.emit(Op::Append { array: to, from });
                }
                return;
            }
            (Form::Call(function), _) => {
                Op::Call { function: *function as u32, arguments: self.list(operands), to }
            }
            (Form::Binary(operator), _) => return self.binary(*operator, operands, to),
        };
        self.emit_on(value, op);
    }

    /// The array's own check of an index covers its sign, and has more to say.
    fn index(&mut self, index: &Expression) -> Register {
        self.value(if matches!(index.form, Form::Convert) { &index.operands[0] } else { index })
    }
}
