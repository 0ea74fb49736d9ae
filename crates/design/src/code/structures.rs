//! Choices, loops, calls and returns.

use super::dialect::Counter;
use super::order::Pins;
use super::value::{Binding, Value};
use super::writer::{Code, Loop, Writer};
use crate::check::NO_RESULT;
use crate::error::Result;
use crate::outline::{Kind, Step, notes};
use crate::typed::{
    Action, Body, Branch, Count, Datum, Direction, Expression, For, Form, Node, Type, Valued,
};

fn marked(step: &Step) -> String {
    format!("TODO: {}", step.label())
}

/// The label of a step that may be a bare keyword, which needs no comment.
fn label_if_any(step: &Step) -> String {
    if step.text.is_empty() { String::new() } else { step.label() }
}

/// Native code that stands within a line.
fn one_line(code: &str) -> String {
    code.lines().map(str::trim).collect::<Vec<_>>().join(" ")
}

impl<'a> Writer<'a> {
    /// Writes siblings, and says whether the function surely ends among them.
    pub fn sequence(&mut self, nodes: &'a [Node]) -> Result<bool> {
        let mut returns = false;
        let mut follows_block = false;
        for node in nodes {
            // The comment of a plain step should not seem to cover what follows it.
            if std::mem::replace(&mut follows_block, matches!(node, Node::Block(_))) {
                self.listing.paragraph();
            }
            self.enter(node.step());
            returns |= match node {
                Node::Block(body) => self.block(body),
                Node::Choice(branches, otherwise) => self.choice(branches, otherwise.as_ref()),
                Node::While(branch) => self.while_loop(branch),
                Node::Do(body, test) => self.do_loop(body, test).map(|()| false),
                Node::For(for_loop) => self.for_loop(for_loop).map(|()| false),
                Node::Call(body) => self.call_step(body).map(|()| false),
                Node::Return(valued) => self.end(valued).map(|()| true),
            }?;
        }
        Ok(returns)
    }

    /// Writes the inside of a block that has just been opened.
    fn inside(
        &mut self,
        step: &Step,
        write: impl FnOnce(&mut Self) -> Result<bool>,
    ) -> Result<bool> {
        let (blocks, loops) = self.dialect.deepest();
        if self.listing.depth() > blocks || self.loops.len() > loops {
            return Err(step.at.error(format!(
                "{} nests at most {loops} loops and {blocks} blocks; move some into a procedure",
                self.dialect.language().name()
            )));
        }
        self.scoped(write)
    }

    /// As [`inside`](Self::inside), but says whether a `break` leaves the loop.
    fn looped(
        &mut self,
        step: &Step,
        ends: Option<String>,
        write: impl FnOnce(&mut Self) -> Result<bool>,
    ) -> Result<bool> {
        self.loops.push(Loop { ends, has_break: false });
        self.inside(step, write)?;
        Ok(self.loops.pop().unwrap_or_default().has_break)
    }

    /// Declares the data of a step, and returns its value and the comment that this needs.
    fn valued(&mut self, valued: &'a Valued, kind: &Type) -> Result<(Value, String)> {
        let step = valued.step;
        self.prepare(step, &valued.data);
        let prose = if self.has_code(step) { step.label() } else { String::new() };
        let (value, prose) = match self.code(step, &valued.value)? {
            Code::Native(code) => {
                (Value::new(one_line(&code), kind.clone(), Binding::Unknown), prose)
            }
            Code::Shared(value) => (self.value(value), prose),
            Code::Missing => (self.todo_value(&step.label(), kind), marked(step)),
        };
        Ok((value, format!("{prose}\n{}", notes(&step.details)).trim().into()))
    }

    /// Declares the data of a structure, in one paragraph with it.
    fn prepare(&mut self, step: &Step, data: &[Datum]) {
        self.enter(step);
        if !data.is_empty() {
            self.listing.paragraph();
            self.data(data);
            self.listing.hold();
        }
    }

    fn announce(&mut self, comment: &str) {
        if !comment.is_empty() {
            self.listing.paragraph();
            self.listing.comment(comment);
        }
    }

    fn choice(&mut self, branches: &'a [Branch], otherwise: Option<&'a Body>) -> Result<bool> {
        let tests = branches.iter().map(|branch| self.valued(&branch.test, &Type::Bool));
        let tests = tests.collect::<Result<Vec<_>>>()?;
        let mut returns = otherwise.is_some();
        for (index, (branch, (test, comment))) in branches.iter().zip(tests).enumerate() {
            let step = branch.test.step;
            self.enter(step);
            if index == 0 {
                self.announce(&comment);
                self.listing.open(&self.dialect.heading("if", &test.code));
            } else {
                let keyword = self.dialect.spell("else if");
                self.listing.reopen(&self.dialect.heading(keyword, &test.code));
                self.listing.comment(&comment);
            }
            returns &= self.inside(step, |this| this.children(step, &branch.children))?;
        }
        if let Some(body) = otherwise {
            self.enter(body.step);
            self.listing.reopen("else");
            returns &= self.inside(body.step, |this| {
                this.introduce(body.step, &body.data, &body.step.text);
                this.body(body)
            })?;
        }
        self.listing.close("");
        Ok(returns)
    }

    fn while_loop(&mut self, branch: &'a Branch) -> Result<bool> {
        let step = branch.test.step;
        let (test, comment) = self.valued(&branch.test, &Type::Bool)?;
        self.announce(&comment);
        let is_endless = test.code == self.dialect.spell("true");
        let heading = self.dialect.heading("while", &test.code);
        self.listing.open(if is_endless { self.dialect.forever() } else { &heading });
        let has_break = self.looped(step, None, |this| this.children(step, &branch.children))?;
        self.listing.close("");
        Ok(is_endless && !has_break)
    }

    fn do_loop(&mut self, body: &'a Body, test: &'a Valued) -> Result<()> {
        self.introduce(body.step, &body.data, &label_if_any(body.step));
        let (value, comment) = self.valued(test, &Type::Bool)?;
        let holds = value.code.clone();
        let fails = value.negated(self.dialect.spell("not")).code;
        let (repeats, ends) =
            if test.step.kind == Kind::Until { (fails, holds) } else { (holds, fails) };
        self.enter(body.step);
        self.dialect.open_do(&mut self.listing);
        self.looped(body.step, Some(ends.clone()), |this| this.body(body))?;
        self.enter(test.step);
        self.announce(&comment);
        self.dialect.close_do(&mut self.listing, &repeats, &ends);
        Ok(())
    }

    fn for_loop(&mut self, for_loop: &'a For) -> Result<()> {
        let step = for_loop.step;
        self.prepare(step, &for_loop.data);
        let (comment, heading) = match self.code(step, &for_loop.count)? {
            Code::Shared(count) => return self.counted(for_loop, count),
            Code::Native(code) => (step.label(), self.dialect.heading("for", &one_line(&code))),
            Code::Missing => {
                let first = &Value::whole("0".into(), &Type::Int);
                let last = &self.todo_value(&step.label(), &Type::Int);
                let name = self.names.fresh("round_");
                (marked(step), self.dialect.count(&Counter::rounds(&name, first, last)))
            }
        };
        self.announce(&comment);
        self.listing.comment(&notes(&step.details));
        self.listing.open(&heading);
        self.rounds(for_loop)
    }

    fn rounds(&mut self, For { step, round_data, children, .. }: &'a For) -> Result<()> {
        self.looped(step, None, |this| {
            this.data(round_data);
            this.children(step, children)
        })?;
        self.listing.close("");
        Ok(())
    }

    fn counted(&mut self, for_loop: &'a For, count: &Count) -> Result<()> {
        let step = for_loop.step;
        let comment = match count.first.is_todo() || count.last.is_todo() {
            true => marked(step),
            false if step.has_shared() => step.label(),
            false => String::new(),
        };
        self.announce(format!("{comment}\n{}", notes(&step.details)).trim());
        let mut pins = Pins::when(self.is_tangled(&[&count.first, &count.last]));
        let first = &self.operand(&count.first, &mut pins);
        let last = &self.operand(&count.last, &mut pins);
        self.declare(pins);
        let least = if count.direction == Direction::DownTo { last } else { first };
        let usage = &mut self.usage[count.counter];
        usage.reach = first.reach.zip(last.reach).map(|(first, last)| first.max(last));
        usage.is_natural = least.is_natural;
        let name = &*self.variables[count.counter].name;
        self.visible.insert(name, count.counter);
        let opening = self.listing.open("");
        self.rounds(for_loop)?;
        self.visible.remove(name);
        let name = &self.dialect.name(name);
        let may_move = count.last.any(&|part: &Expression| match part.form {
            Form::Variable(slot) => self.usage[slot].is_changed,
            Form::Call(_) | Form::Todo(_) => true,
            _ => false,
        });
        let heading = self.dialect.count(&Counter {
            name,
            is_used: self.usage[count.counter].is_used,
            first,
            direction: count.direction,
            last,
            kept_last: may_move.then(|| self.names.fresh(&format!("{name}_last"))),
            stride: count.stride,
        });
        self.listing.rewrite_opening(opening, &heading);
        Ok(())
    }

    fn call_step(&mut self, body: &'a Body) -> Result<()> {
        let step = body.step;
        let has_code = self.has_code(step);
        self.introduce(step, &body.data, &if has_code { step.label() } else { String::new() });
        if let (false, Ok(Some(statements))) = (has_code, &body.statements)
            && let Action::Call(_, arguments) = &statements[0].action
            && arguments.iter().any(Expression::is_todo)
        {
            self.announce(&marked(step));
        }
        self.body(body).map(drop)
    }

    fn end(&mut self, valued: &'a Valued) -> Result<()> {
        let step = valued.step;
        let Some(kind) = self.procedure.and_then(|it| it.signature.result.as_ref()) else {
            if self.has_code(step) {
                return Err(step.at.error(NO_RESULT));
            }
            self.introduce(step, &valued.data, &label_if_any(step));
            let (_, ends_main) = self.dialect.main(!self.design.procedures.is_empty());
            self.listing.statement(if self.procedure.is_some() { "return" } else { ends_main });
            return Ok(());
        };
        let (value, comment) = self.valued(valued, kind)?;
        self.announce(&comment);
        let line = self.listing.statement(&format!("return {}", value.code));
        self.last_return = Some((line, value.code));
        Ok(())
    }
}
