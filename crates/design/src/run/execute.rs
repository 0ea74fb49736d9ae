//! Carrying out instructions.

use backtrail_search::{Control, Meaning, Meter, Outcome, Stop};

use super::heap::{Full, MOST_MEMORY};
use super::op::{Compiled, Op, Register, Unary};
use super::{Activation, Machine, Pause, Until};
use crate::typed::{Operator, Type};

const DEEPEST_CALLS: usize = 100_000;

/// The most bytes of output that wait to be taken.
const MOST_OUTPUT: usize = 1 << 20;

const LONGEST_LINE: usize = 64 << 20;

/// So many cells are copied, or bytes printed, in one of the meter's units of work.
const CELLS_PER_UNIT: usize = 256;

/// What ends a run early.
enum Abort {
    Fault(String),
    Stop(Stop),
}

impl From<Stop> for Abort {
    fn from(stop: Stop) -> Self {
        Self::Stop(stop)
    }
}

impl From<Full> for Abort {
    fn from(_: Full) -> Self {
        Self::Fault(format!("the data needs more than {} MB", MOST_MEMORY >> 20))
    }
}

pub fn real(bits: i64) -> f64 {
    f64::from_bits(bits.cast_unsigned())
}

#[inline]
fn compare<T: PartialOrd>(operator: Operator, left: T, right: T) -> i64 {
    i64::from(match operator {
        Operator::Equal => left == right,
        Operator::Unequal => left != right,
        Operator::Less => left < right,
        Operator::AtLeast => left >= right,
        Operator::Greater => left > right,
        _ => left <= right,
    })
}

#[inline]
fn whole_result(operator: Operator, left: i64, right: i64) -> Option<i64> {
    match operator {
        Operator::Add => left.checked_add(right),
        Operator::Subtract => left.checked_sub(right),
        Operator::Multiply => left.checked_mul(right),
        Operator::Divide => left.checked_div(right),
        Operator::Remainder => left.checked_rem(right),
        Operator::Min => Some(left.min(right)),
        Operator::Max => Some(left.max(right)),
        _ => Some(compare(operator, left, right)),
    }
}

#[cold]
fn whole_fault(operator: Operator, left: i64, right: i64) -> Abort {
    let cause = match whole_result(operator, left, right) {
        Some(_) => "is below 0, which no index can be",
        None if operator.divides() && right == 0 => "divides by zero",
        None => "overflows 64 bits",
    };
    Abort::Fault(format!("{left} {} {right} {cause}", operator.sign()))
}

fn real_result(operator: Operator, left: f64, right: f64) -> Result<i64, Abort> {
    let result = match operator {
        Operator::Add => left + right,
        Operator::Subtract => left - right,
        Operator::Multiply => left * right,
        Operator::Divide => left / right,
        Operator::Min => left.min(right),
        Operator::Max => left.max(right),
        _ => return Ok(compare(operator, left, right)),
    };
    if result.is_finite() {
        return Ok(result.to_bits().cast_signed());
    }
    let cause = if right == 0.0 { "divides by zero" } else { "overflows a real" };
    Err(Abort::Fault(format!("{left:?} {} {right:?} {cause}", operator.sign())))
}

#[inline]
fn unary_result(operation: Unary, value: i64) -> Result<i64, Abort> {
    let overflow = || Abort::Fault(format!("the opposite of {value} overflows 64 bits"));
    let bits = |real: f64| Ok(real.to_bits().cast_signed());
    match operation {
        Unary::Not => Ok(1 - value),
        Unary::Negate => value.checked_neg().ok_or_else(overflow),
        Unary::Abs => value.checked_abs().ok_or_else(overflow),
        Unary::NegateReal => bits(-real(value)),
        Unary::AbsReal => bits(real(value).abs()),
        Unary::ToReal => bits(value as f64),
        Unary::ToIndex if value >= 0 => Ok(value),
        Unary::ToIndex => Err(Abort::Fault(format!("{value} is below 0, which no index can be"))),
    }
}

impl Machine {
    /// Runs to the next pause. A step counts as a node of `control`. If that stops the run, it can
    /// go on under another.
    pub fn run(&mut self, until: &Until, control: &Control) -> Outcome<Pause> {
        if let Some(halt) = &self.halt {
            return Ok(halt.clone());
        }
        let compiled = self.compiled.clone();
        let mut meter = Meter::start(control)?;
        meter.counting(Meaning::Step);
        self.is_stopped = false;
        let pause = match self.execute(&compiled, until, &mut meter) {
            Ok(pause) => pause,
            Err(Abort::Fault(cause)) => Pause::Fault(self.site().at.error(cause)),
            Err(Abort::Stop(stop)) => return Err(stop),
        };
        if !matches!(pause, Pause::Step | Pause::Print) {
            self.halt = Some(pause.clone());
        }
        Ok(pause)
    }

    #[inline]
    fn base(&self) -> usize {
        self.stack[self.stack.len() - 1].base
    }

    fn execute(
        &mut self,
        compiled: &Compiled,
        until: &Until,
        meter: &mut Meter,
    ) -> Result<Pause, Abort> {
        let mut base = self.base();
        macro_rules! register {
            ($number:expr) => {
                self.registers[base + $number as usize]
            };
        }
        loop {
            let op = compiled.ops[self.next];
            self.next += 1;
            match op {
                Op::Step(step) => {
                    let depth = self.stack.len();
                    if let Err(stop) = meter.work(1).and_then(|()| meter.node(depth - 1)) {
                        self.next -= 1;
                        self.is_stopped = true;
                        return Err(stop.into());
                    }
                    self.steps += 1;
                    self.counts[step as usize] += 1;
                    if self.steps >= until.step
                        || depth <= until.depth
                        || !until.lines.is_empty()
                            && until.lines.contains(&compiled.lines[step as usize])
                    {
                        return Ok(Pause::Step);
                    }
                }
                Op::Set { to, value } => register!(to) = value,
                Op::Move { to, from } => register!(to) = register!(from),
                Op::Whole { operator, is_index, to, left, right } => {
                    let [left, right] = [register!(left), register!(right)];
                    match whole_result(operator, left, right) {
                        Some(result) if result >= 0 || !is_index => register!(to) = result,
                        _ => return Err(whole_fault(operator, left, right)),
                    }
                }
                Op::Real { operator, to, left, right } => {
                    register!(to) =
                        real_result(operator, real(register!(left)), real(register!(right)))?;
                }
                Op::Unary { operation, to, from } => {
                    register!(to) = unary_result(operation, register!(from))?;
                }
                Op::Jump(target) => self.next = target as usize,
                Op::JumpIf { test, is, target } => {
                    if (register!(test) != 0) == is {
                        self.next = target as usize;
                    }
                }
                Op::Advance { counter, down, stride, target } => {
                    let stride = if down { -i64::from(stride) } else { i64::from(stride) };
                    if let Some(advanced) = register!(counter).checked_add(stride) {
                        register!(counter) = advanced;
                        self.next = target as usize;
                    }
                }
                Op::Get { to, array, index } => {
                    register!(to) = self.get(register!(array), register!(index))?;
                }
                Op::Put { array, index, from } => {
                    let [array, index] = [register!(array), register!(index)];
                    match self.heap.element(array, index) {
                        Some(element) => *element = register!(from),
                        None => return Err(self.out_of_range(array, index)),
                    }
                }
                Op::Row { to, array, index } => {
                    let row = self.get(register!(array), register!(index))?;
                    self.heap.hold(row);
                    self.keep(to, row);
                }
                Op::Length { to, array } => {
                    register!(to) = self.heap.array(register!(array)).cells.len() as i64;
                }
                Op::New { to, kind } => {
                    self.keep(to, 0);
                    let before = self.heap.used();
                    register!(to) = self.heap.zero(&compiled.types[kind as usize])?;
                    meter.work(((self.heap.used() - before) / CELLS_PER_UNIT) as u64)?;
                }
                Op::Copy { to, from } => {
                    self.keep(to, 0);
                    let before = self.heap.used();
                    register!(to) = self.heap.copy(register!(from))?;
                    meter.work(((self.heap.used() - before) / CELLS_PER_UNIT) as u64)?;
                }
                Op::Empty { to, has_rows } => {
                    let array = self.heap.empty(has_rows)?;
                    self.keep(to, array);
                }
                Op::Hold { to, from } => {
                    let array = self.heap.hold(register!(from));
                    self.keep(to, array);
                }
                Op::Replace { array, from } => {
                    self.heap.swap_elements(register!(array), register!(from));
                    self.keep(from, 0);
                }
                Op::Append { array, from } => {
                    self.heap.append(register!(array), register!(from))?
                }
                Op::Pop { to, array } => self.pop(register!(array), to)?,
                Op::Call { function, arguments, to } => {
                    self.call(
                        compiled,
                        function as usize,
                        &compiled.lists[arguments as usize],
                        to,
                    )?;
                    base = self.base();
                }
                Op::Return { .. } if self.stack.len() == 1 => {
                    self.record_end();
                    return Ok(Pause::End);
                }
                Op::Return { from } => {
                    self.leave(compiled, from);
                    base = self.base();
                }
                Op::Print { values } => {
                    let length = self.print(&compiled.lists[values as usize], until.print)?;
                    if until.print {
                        return Ok(Pause::Print);
                    }
                    meter.work((length / CELLS_PER_UNIT) as u64)?;
                }
                Op::Ask { question, .. } => {
                    return Ok(Pause::Question(compiled.questions[question as usize].0.clone()));
                }
            }
        }
    }

    /// Hands an array that the caller holds to a register, which lets go of its own.
    #[inline]
    pub(super) fn keep(&mut self, to: Register, array: i64) {
        let place = self.base() + to as usize;
        self.heap.release(std::mem::replace(&mut self.registers[place], array));
    }

    /// Puts a value in a register. If it is an array, the caller holds it.
    #[inline]
    pub(super) fn store(&mut self, to: Register, value: i64, is_array: bool) {
        if is_array {
            return self.keep(to, value);
        }
        let place = self.base() + to as usize;
        self.registers[place] = value;
    }

    #[inline]
    fn get(&mut self, array: i64, index: i64) -> Result<i64, Abort> {
        self.heap.element(array, index).copied().ok_or_else(|| self.out_of_range(array, index))
    }

    fn pop(&mut self, list: i64, to: Register) -> Result<(), Abort> {
        let Some(last) = self.heap.pop(list) else {
            let name = self.subject(list);
            return Err(Abort::Fault(format!("{name} is empty, so there is nothing to pop")));
        };
        self.store(to, last, self.heap.array(list).has_rows);
        Ok(())
    }

    /// What to call the array that the latest instruction works on.
    fn subject(&self, array: i64) -> String {
        let Some(slot) = self.site().subject else { return "the array".into() };
        let Activation { function, base, .. } = self.stack[self.stack.len() - 1];
        let name = &self.compiled.functions[function].variables[slot].name;
        format!("{}`{name}`", if self.registers[base + slot] == array { "" } else { "a row of " })
    }

    #[cold]
    fn out_of_range(&self, array: i64, index: i64) -> Abort {
        let name = self.subject(array);
        Abort::Fault(match self.heap.array(array).cells.len() {
            0 => format!("index {index} is out of range, as {name} is empty"),
            length => {
                format!("index {index} is out of range, as {name} runs from 0 to {}", length - 1)
            }
        })
    }

    #[inline]
    fn call(
        &mut self,
        compiled: &Compiled,
        function: usize,
        arguments: &[(Register, Type)],
        result: Register,
    ) -> Result<(), Abort> {
        let callee = &compiled.functions[function];
        if self.stack.len() > DEEPEST_CALLS {
            let name = &callee.name;
            let cause =
                format!("calls are nested over {DEEPEST_CALLS} deep; does `{name}` ever end?");
            return Err(Abort::Fault(cause));
        }
        self.heap.claim(callee.registers)?;
        let caller = self.stack[self.stack.len() - 1];
        let base = self.registers.len();
        self.registers.resize(base + callee.registers, 0);
        for (slot, (from, kind)) in arguments.iter().enumerate() {
            let value = self.registers[caller.base + *from as usize];
            self.registers[base + slot] =
                if kind.is_array() { self.heap.hold(value) } else { value };
        }
        self.stack.push(Activation {
            function,
            base,
            back: self.next,
            result,
            has_node: false,
            ..caller
        });
        self.next = callee.entry;
        self.record_call();
        Ok(())
    }

    #[inline]
    fn leave(&mut self, compiled: &Compiled, from: Register) {
        let Some(call) = self.stack.pop() else { return };
        let function = &compiled.functions[call.function];
        let result = function.result.as_ref();
        let result = result.map(|kind| (self.registers[call.base + from as usize], kind));
        if call.has_node {
            self.record_return(call.node, result);
        }
        if let Some((value, kind)) = result {
            let value = if kind.is_array() { self.heap.hold(value) } else { value };
            self.store(call.result, value, kind.is_array());
        }
        for &register in &function.arrays {
            self.heap.release(self.registers[call.base + register as usize]);
        }
        self.registers.truncate(call.base);
        self.heap.give_back(function.registers);
        self.next = call.back;
    }

    /// Adds a line to the output, and returns its length.
    fn print(&mut self, values: &[(Register, Type)], is_taken: bool) -> Result<usize, Abort> {
        let mut line = String::new();
        for (register, kind) in values {
            self.words(self.registers[self.base() + *register as usize], kind, &mut line)?;
        }
        line.pop();
        line.push('\n');
        self.is_output_cut |= !is_taken && self.output.len() + line.len() > MOST_OUTPUT;
        if !self.is_output_cut {
            self.output += &line;
        }
        self.record_print();
        Ok(line.len())
    }

    /// Adds each word of a value, with a space after it.
    fn words(&self, value: i64, kind: &Type, line: &mut String) -> Result<(), Abort> {
        match kind {
            Type::Array(element, _) => {
                let cells = &self.heap.array(value).cells;
                return cells.iter().try_for_each(|&cell| self.words(cell, element, line));
            }
            Type::Text => *line += self.heap.text(value),
            Type::Real => {
                *line += format!("{:.6}", real(value)).trim_end_matches('0');
                line.extend(line.ends_with('.').then_some('0'));
            }
            Type::Bool => *line += if value == 0 { "false" } else { "true" },
            Type::Int | Type::Index => *line += &value.to_string(),
        }
        line.push(' ');
        if line.len() > LONGEST_LINE {
            return Err(Abort::Fault(format!("this line is over {} MB long", LONGEST_LINE >> 20)));
        }
        Ok(())
    }
}
