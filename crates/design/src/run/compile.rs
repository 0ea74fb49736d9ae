//! From the steps of a typed tree to instructions.

use std::mem;

use super::heap::Heap;
use super::op::{Compiled, Function, Op, Register, Site};
use super::{AnswerKind, Question};
use crate::error::Result;
use crate::outline::{Kind, Step};
use crate::typed::{
    Body, Branch, Count, Datum, Design, Direction, For, Node, Operator, Procedure, Shared, Slot,
    Type, Valued, Variable,
};

/// The jumps out of a loop's steps, whose targets are not known yet.
#[derive(Default)]
pub struct Exits {
    pub breaks: Vec<usize>,
    pub continues: Vec<usize>,
}

pub struct Compiler<'a> {
    pub design: &'a Design<'a>,
    pub compiled: Compiled,
    pub heap: &'a mut Heap,
    pub function: Function,
    /// Of the next instruction.
    pub site: Site,
    pub loops: Vec<Exits>,
    /// The registers for intermediate values that are in use, and whether each is for arrays.
    busy: Vec<(Register, bool)>,
    /// The others: those for scalars, and those for arrays.
    idle: [Vec<Register>; 2],
    /// The depth in the outline at which refinement ends, counted from 1.
    deepest: usize,
}

/// Compiles a design as far as `level` of its diagram.
pub fn compile(design: &Design, level: usize, heap: &mut Heap) -> Result<Compiled> {
    let lines = design.outline.steps.iter().map(|step| step.at.line).collect();
    let mut compiler = Compiler {
        design,
        compiled: Compiled { lines, ..Compiled::default() },
        heap,
        function: Function::default(),
        site: Site::default(),
        loops: Vec::new(),
        busy: Vec::new(),
        idle: Default::default(),
        deepest: level.saturating_add(design.outline.root().is_some().into()),
    };
    for procedure in &design.procedures {
        compiler.procedure(procedure)?;
    }
    compiler.main(design)?;
    Ok(compiler.compiled)
}

/// The shared code of a step. Prose that makes no call is no fault beside native code.
fn shared<'a, T>(step: &Step, code: &'a Shared<T>) -> Result<Option<&'a T>> {
    match code {
        Err(error) if step.has_shared() => Err(error.clone()),
        _ => Ok(code.iter().flatten().next()),
    }
}

impl Compiler<'_> {
    fn start_function(&mut self, variables: &[Variable]) {
        let arrays = (0..).zip(variables).filter(|(_, variable)| variable.kind.is_array());
        self.function = Function {
            entry: self.compiled.ops.len(),
            variables: variables.to_vec(),
            outer: vec![None; variables.len()],
            registers: variables.len(),
            arrays: arrays.map(|(register, _)| register).collect(),
            ..Function::default()
        };
        self.site = Site::default();
        self.busy.clear();
        self.idle = Default::default();
    }

    fn main(&mut self, design: &Design) -> Result<()> {
        self.start_function(&design.variables);
        self.data(&design.data);
        if design.steps.is_empty() || self.deepest == 0 {
            self.place(&design.outline.steps[0]);
            self.ask(None, "the main program", None);
        } else {
            self.sequence(&design.steps)?;
        }
        self.emit(Op::Return { from: 0 });
        self.compiled.functions.push(mem::take(&mut self.function));
        Ok(())
    }

    fn procedure(&mut self, procedure: &Procedure) -> Result<()> {
        let Procedure { signature, variables, body, .. } = procedure;
        self.start_function(variables);
        self.function.name.clone_from(&signature.name);
        self.function.parameters = signature.parameters.len();
        self.function.result.clone_from(&signature.result);
        (0..signature.parameters.len()).for_each(|slot| self.reveal(slot));
        self.step(body.step);
        self.data(&body.data);
        // One question is enough for a procedure that has nothing to run but must have a result.
        let is_empty = body.children.is_empty() && !body.step.has_shared();
        if signature.result.is_none() || !(is_empty || self.is_closed(body.step, &body.children)) {
            self.body(body)?;
        }
        self.place(body.step);
        let prose = format!("the result of {}", signature.name);
        let result = signature.result.as_ref();
        let from = result.map_or(0, |kind| self.ask(Some(body.step), &prose, Some(kind)));
        self.emit(Op::Return { from });
        self.compiled.functions.push(mem::take(&mut self.function));
        Ok(())
    }

    /// Adds an instruction, and returns its index.
    pub fn emit(&mut self, op: Op) -> usize {
        self.compiled.ops.push(op);
        self.compiled.sites.push(self.site);
        self.compiled.ops.len() - 1
    }

    fn next(&self) -> u32 {
        self.compiled.ops.len() as u32
    }

    pub fn jump_if(&mut self, test: Register, is: bool) -> usize {
        self.emit(Op::JumpIf { test, is, target: 0 })
    }

    /// Aims jumps at the next instruction.
    pub fn land(&mut self, jumps: impl IntoIterator<Item = usize>) {
        let next = self.next();
        for jump in jumps {
            if let Op::Jump(target) | Op::JumpIf { target, .. } = &mut self.compiled.ops[jump] {
                *target = next;
            }
        }
    }

    /// A register for an intermediate value, until the end of [`briefly`](Self::briefly).
    pub fn temporary(&mut self, kind: &Type) -> Register {
        let is_array = kind.is_array();
        let register = self.idle[usize::from(is_array)].pop().unwrap_or_else(|| {
            let register = self.function.registers as Register;
            self.function.registers += 1;
            self.function.arrays.extend(is_array.then_some(register));
            register
        });
        self.busy.push((register, is_array));
        register
    }

    pub fn briefly<T>(&mut self, compile: impl FnOnce(&mut Self) -> T) -> T {
        let busy = self.busy.len();
        let result = compile(self);
        for (register, is_array) in self.busy.drain(busy..) {
            self.idle[usize::from(is_array)].push(register);
        }
        result
    }

    fn scoped<T>(&mut self, compile: impl FnOnce(&mut Self) -> T) -> T {
        let scope = self.site.scope;
        let result = compile(self);
        self.site.scope = scope;
        result
    }

    fn reveal(&mut self, slot: Slot) {
        self.function.outer[slot] = self.site.scope.replace(slot);
    }

    /// Notes that the next instructions are those of `step`.
    fn place(&mut self, step: &Step) {
        self.site.at = step.at;
        self.site.line = step.at.line;
    }

    fn step(&mut self, step: &Step) {
        self.place(step);
        let number = self.compiled.lines.partition_point(|&line| line < step.at.line);
        self.emit(Op::Step(number as u32));
    }

    /// Asks for a value of `kind`, or else for `prose` to be done, in place of the code of `step`.
    pub fn ask(&mut self, step: Option<&Step>, prose: &str, kind: Option<&Type>) -> Register {
        let wanted = match kind {
            None => AnswerKind::Done,
            Some(Type::Bool) => AnswerKind::YesOrNo,
            Some(kind) => AnswerKind::Value(kind.to_string()),
        };
        let is_native = step.is_some_and(|step| step.has_native() && !step.has_shared());
        let question = Question { at: self.site.at, prose: prose.into(), wanted, is_native };
        let to = kind.map_or(0, |kind| self.temporary(kind));
        self.emit(Op::Ask { question: self.compiled.questions.len() as u32, to });
        self.compiled.questions.push((question, kind.cloned()));
        to
    }

    fn data(&mut self, data: &[Datum]) {
        for datum in data {
            if let Datum::Declared { slot, value, at, .. } = datum {
                let outer = mem::replace(&mut self.site.at, *at);
                self.briefly(|this| this.initialise(*slot, value.as_ref()));
                self.site.at = outer;
                self.reveal(*slot);
            }
        }
    }

    /// Gives zeros to the data of steps that are left out, as later steps may use it.
    fn leave_out(&mut self, nodes: &[Node]) {
        for node in nodes {
            let (data, children): (Vec<_>, &[_]) = match node {
                Node::Block(body) | Node::Call(body) => (vec![&body.data], &body.children),
                Node::Choice(all, _) => (all.iter().map(|it| &it.test.data).collect(), &[]),
                Node::While(Branch { test, .. }) | Node::Return(test) => (vec![&test.data], &[]),
                Node::Do(body, test) => (vec![&body.data, &test.data], &[]),
                Node::For(for_loop) => (vec![&for_loop.data], &[]),
            };
            for datum in data.into_iter().flatten() {
                if let Datum::Declared { slot, .. } = datum {
                    self.initialise(*slot, None);
                    self.reveal(*slot);
                }
            }
            self.leave_out(children);
        }
    }

    /// Whether a step's refinement lies below the level that is to run.
    fn is_closed(&self, step: &Step, children: &[Node]) -> bool {
        step.depth + 1 + usize::from(!children.is_empty()) > self.deepest
    }

    fn sequence(&mut self, nodes: &[Node]) -> Result<()> {
        nodes.iter().try_for_each(|node| self.briefly(|this| this.node(node)))
    }

    fn node(&mut self, node: &Node) -> Result<()> {
        match node {
            Node::Block(body) | Node::Call(body) => {
                self.step(body.step);
                self.data(&body.data);
                self.body(body)
            }
            Node::Choice(branches, otherwise) => self.choice(branches, otherwise.as_ref()),
            Node::While(branch) => self.while_loop(branch),
            Node::Do(body, test) => self.do_loop(body, test),
            Node::For(for_loop) => self.for_loop(for_loop),
            Node::Return(valued) => {
                self.step(valued.step);
                self.data(&valued.data);
                let kind = self.function.result.clone();
                let from = kind.map_or(Ok(0), |kind| self.valued(valued, &kind))?;
                self.emit(Op::Return { from });
                Ok(())
            }
        }
    }

    fn body(&mut self, Body { step, statements, children, .. }: &Body) -> Result<()> {
        let is_closed = self.is_closed(step, children);
        if is_closed {
            self.leave_out(children);
        }
        match shared(step, statements)? {
            Some(statements) if !is_closed => {
                statements.iter().for_each(|it| self.briefly(|this| this.statement(it)));
            }
            None if !is_closed && !children.is_empty() && !step.has_native() => {}
            _ => self.ask_steps(step, !is_closed),
        }
        if is_closed { Ok(()) } else { self.sequence(children) }
    }

    fn ask_steps(&mut self, step: &Step, stands_for_code: bool) {
        let is_plain = matches!(step.kind, Kind::Block | Kind::Call);
        let prose = format!("{}{}", if is_plain { "" } else { "the steps of: " }, step.label());
        self.place(step);
        self.ask(stands_for_code.then_some(step), &prose, None);
    }

    /// The steps under a condition or a `for`.
    fn children(&mut self, step: &Step, children: &[Node]) -> Result<()> {
        if children.is_empty() || self.is_closed(step, children) {
            self.ask_steps(step, false);
            return Ok(());
        }
        self.scoped(|this| this.sequence(children))
    }

    fn valued(&mut self, Valued { step, value, .. }: &Valued, kind: &Type) -> Result<Register> {
        Ok(match shared(step, value)? {
            Some(value) => self.value(value),
            None => self.ask(Some(step), &step.label(), Some(kind)),
        })
    }

    /// Makes a test, and returns the jump that is taken if its result `is` so.
    fn test(&mut self, test: &Valued, is: bool) -> Result<usize> {
        self.briefly(|this| this.valued(test, &Type::Bool).map(|test| this.jump_if(test, is)))
    }

    fn choice(&mut self, branches: &[Branch], otherwise: Option<&Body>) -> Result<()> {
        self.step(branches[0].test.step);
        branches.iter().for_each(|branch| self.data(&branch.test.data));
        let mut ends = Vec::new();
        for (index, Branch { test, children }) in branches.iter().enumerate() {
            if index > 0 {
                self.step(test.step);
            }
            let fails = self.test(test, false)?;
            self.children(test.step, children)?;
            if otherwise.is_some() || index + 1 < branches.len() {
                ends.push(self.emit(Op::Jump(0)));
            }
            self.land([fails]);
        }
        if let Some(body) = otherwise {
            self.scoped(|this| {
                this.step(body.step);
                this.data(&body.data);
                this.body(body)
            })?;
        }
        self.land(ends);
        Ok(())
    }

    /// Compiles one round, up to where `continue` leads, and returns the jumps of `break`.
    fn round(&mut self, compile: impl FnOnce(&mut Self) -> Result<()>) -> Result<Vec<usize>> {
        self.loops.push(Exits::default());
        self.scoped(compile)?;
        let Exits { breaks, continues } = self.loops.pop().unwrap_or_default();
        self.land(continues);
        Ok(breaks)
    }

    /// Ends a round: the loop's step comes again, and then the instruction at `top`.
    fn repeat(&mut self, step: &Step, top: u32) {
        self.step(step);
        self.emit(Op::Jump(top));
    }

    fn while_loop(&mut self, Branch { test, children }: &Branch) -> Result<()> {
        self.step(test.step);
        self.data(&test.data);
        let top = self.next();
        let fails = self.test(test, false)?;
        let breaks = self.round(|this| this.children(test.step, children))?;
        self.repeat(test.step, top);
        self.land(breaks.into_iter().chain([fails]));
        Ok(())
    }

    fn do_loop(&mut self, body: &Body, test: &Valued) -> Result<()> {
        self.step(body.step);
        self.data(&body.data);
        self.data(&test.data);
        let top = self.next();
        let breaks = self.round(|this| this.body(body))?;
        self.step(test.step);
        let ends = self.test(test, test.step.kind == Kind::Until)?;
        self.repeat(body.step, top);
        self.land(breaks.into_iter().chain([ends]));
        Ok(())
    }

    fn for_loop(&mut self, for_loop: &For) -> Result<()> {
        let step = for_loop.step;
        self.step(step);
        self.data(&for_loop.data);
        if let Some(count) = shared(step, &for_loop.count)? {
            return self.scoped(|this| this.counted(for_loop, count));
        }
        let top = self.next();
        let prose = format!("another round of: {}", step.label());
        let answer = self.ask(Some(step), &prose, Some(&Type::Bool));
        let ends = self.jump_if(answer, false);
        let breaks = self.for_round(for_loop)?;
        self.repeat(step, top);
        self.land(breaks.into_iter().chain([ends]));
        Ok(())
    }

    fn for_round(&mut self, for_loop: &For) -> Result<Vec<usize>> {
        self.round(|this| {
            this.data(&for_loop.round_data);
            this.children(for_loop.step, &for_loop.children)
        })
    }

    fn counted(&mut self, for_loop: &For, count: &Count) -> Result<()> {
        let counter = count.counter as Register;
        let last = self.temporary(&Type::Int);
        let test = self.temporary(&Type::Bool);
        self.briefly(|this| {
            this.value_into(&count.first, counter);
            this.value_into(&count.last, last);
        });
        self.reveal(count.counter);
        let operator = match count.direction {
            Direction::UpTo => Operator::AtMost,
            Direction::Below => Operator::Less,
            Direction::DownTo => Operator::AtLeast,
        };
        let top = self.next();
        self.emit(Op::Whole { operator, is_index: false, to: test, left: counter, right: last });
        let ends = self.jump_if(test, false);
        let breaks = self.for_round(for_loop)?;
        self.step(for_loop.step);
        let down = count.direction == Direction::DownTo;
        self.emit(Op::Advance { counter, down, stride: count.stride, target: top });
        self.land(breaks.into_iter().chain([ends]));
        Ok(())
    }
}
