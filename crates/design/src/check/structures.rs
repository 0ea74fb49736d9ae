//! Choices, loops, calls and returns.

use super::slips::STATEMENT_AS_HEADING;
use super::statement::{is_built_in, takes};
use super::syntax::{self, Declaration};
use super::tokens::tokens;
use super::{Checker, only_line, prose, tagged};
use crate::error::{Result, brief};
use crate::outline::{Kind, Step, Tag, heading};
use crate::span::Span;
use crate::typed::{
    Action, Branch, Count, Expression, For, Form, Node, Role, Statement, Type, Valued,
};

pub const NO_RESULT: &str = "this returns a value; give the procedure a result, as in `-> int`";

impl<'a> Checker<'a> {
    pub fn sequence(&mut self, steps: &[usize]) -> Result<Vec<Node<'a>>> {
        let all = &self.outline.steps;
        let mut nodes = Vec::new();
        for structure in steps.chunk_by(|_, &next| all[next].kind.continues_structure()) {
            let step = &all[structure[0]];
            let check = match step.kind {
                Kind::Procedure => continue,
                Kind::If => Self::choice,
                Kind::While => Self::while_loop,
                Kind::Do => Self::do_loop,
                Kind::For => Self::for_loop,
                Kind::Call => Self::call,
                Kind::Return => Self::end,
                _ => Self::block,
            };
            let structure: Vec<_> = structure.iter().map(|&step| &all[step]).collect();
            nodes.push(check(self, &structure)?);
        }
        Ok(nodes)
    }

    fn block(&mut self, steps: &[&'a Step]) -> Result<Node<'a>> {
        self.body(steps[0]).map(Node::Block).inspect(|_| self.doubt_todo(steps[0]))
    }

    fn looped<T>(&mut self, check: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.scope.loops += 1;
        self.scoped(check).inspect(|_| self.scope.loops -= 1)
    }

    /// The value that a step carries or, if its prose reads as shared code, is.
    fn valued(&mut self, step: &'a Step, kind: &Type) -> Result<Valued<'a>> {
        let data = self.data(&step.details)?;
        let value = only_line(step).and_then(|line| match line {
            Some(line) => match self.reader(line)?.value(kind) {
                Err(_) if self.is_statement(line) => Err(line.error(STATEMENT_AS_HEADING)),
                value => value.map(Some).inspect(|_| self.doubt_test(step, line)),
            },
            None => {
                let read = self.reader(prose(step)).and_then(|reader| reader.value(kind));
                Ok(self.spoken(step, prose(step), read))
            }
        });
        Ok(Valued { step, data, value: self.shared(step, value)? })
    }

    fn choice(&mut self, steps: &[&'a Step]) -> Result<Node<'a>> {
        let tested = steps.iter().filter(|step| step.kind != Kind::Else);
        let tests: Result<Vec<_>> = tested.map(|step| self.valued(step, &Type::Bool)).collect();
        let mut branches = Vec::new();
        for test in tests? {
            let children = self.scoped(|this| this.sequence(&test.step.children))?;
            branches.push(Branch { test, children });
        }
        let otherwise = steps.get(branches.len()).map(|step| self.scoped(|this| this.body(step)));
        Ok(Node::Choice(branches, otherwise.transpose()?))
    }

    fn while_loop(&mut self, steps: &[&'a Step]) -> Result<Node<'a>> {
        let test = self.valued(steps[0], &Type::Bool)?;
        self.doubt_loop_data(test.step);
        let children = self.looped(|this| this.sequence(&test.step.children))?;
        Ok(Node::While(Branch { test, children }))
    }

    fn do_loop(&mut self, steps: &[&'a Step]) -> Result<Node<'a>> {
        let data = self.data(&steps[0].details)?;
        // The test is read first, for in C++ it cannot see the data of the loop's steps.
        let test = self.valued(steps[1], &Type::Bool)?;
        Ok(Node::Do(self.looped(|this| this.body_after(steps[0], data))?, test))
    }

    fn for_loop(&mut self, steps: &[&'a Step]) -> Result<Node<'a>> {
        let step = steps[0];
        let heading = only_line(step).and_then(|line| match line {
            Some(line) => syntax::Count::parse(line).map(Some).map_err(|fault| {
                let is_counted = syntax::Count::parse(prose(step)).is_ok();
                if is_counted { line.error(STATEMENT_AS_HEADING) } else { fault }
            }),
            None => Ok(syntax::Count::parse(prose(step)).ok()),
        });
        let counter = heading.iter().flatten().map(|heading| heading.name.text);
        let mut per_round: Vec<_> =
            counter.filter(|name| self.scope.slot(name).is_none()).collect();
        let mut data = Vec::new();
        let mut round_lines = Vec::new();
        for line in tagged(&step.details, &Tag::Data) {
            match Declaration::parse(line)? {
                Some(Declaration { name, value: Some(value), .. })
                    if tokens(value)?.iter().any(|token| per_round.contains(&token.word)) =>
                {
                    per_round.push(name.text);
                    round_lines.push(line);
                }
                _ => data.push(self.datum(line)?),
            }
        }
        self.looped(|this| {
            let count = heading
                .and_then(|heading| heading.map(|heading| this.count(step, &heading)).transpose());
            let count = this.shared(step, count)?;
            let round_data = round_lines.into_iter().map(|line| this.datum(line));
            let round_data = round_data.collect::<Result<_>>()?;
            let children = this.sequence(&step.children)?;
            Ok(Node::For(For { step, data, count, round_data, children }))
        })
    }

    fn count(&mut self, step: &Step, heading: &syntax::Count) -> Result<Count> {
        let bound = |span: Span| {
            let value = self.reader(span).and_then(|reader| reader.any()).and_then(|value| {
                let cause = || span.error("a loop counts in whole numbers");
                value.kind.is_whole().then_some(value).ok_or_else(cause)
            });
            if step.has_shared() { value.map(Some) } else { Ok(self.spoken(step, span, value)) }
        };
        let first = bound(heading.first)?;
        let last = bound(heading.last)?;
        let typed = first.iter().chain(&last).filter(|bound| !bound.is_literal);
        let widest = typed.map(|bound| bound.kind.clone()).max();
        let kind = heading.kind.clone().or(widest).unwrap_or(Type::Int);
        let fitted = |bound: Option<Expression>, span: Span| match bound {
            Some(bound) => bound.into_kind(&kind).map_err(|cause| span.error(cause)),
            None => Ok(Expression::leaf(Form::Todo(span.text.into()), kind.clone())),
        };
        let first = fitted(first, heading.first)?;
        let last = fitted(last, heading.last)?;
        let counter = self.scope.declare(heading.name.text, kind, Role::Counter);
        let counter = counter.map_err(|cause| heading.name.error(cause))?;
        Ok(Count { counter, first, direction: heading.direction, last, stride: heading.stride })
    }

    fn call(&mut self, steps: &[&'a Step]) -> Result<Node<'a>> {
        let step = steps[0];
        self.childless(step)?;
        let mut body = self.body(step)?;
        if !step.has_shared() {
            body.statements = self.shared(step, self.spoken_call(step).map(|it| Some(vec![it])))?;
        }
        Ok(Node::Call(body))
    }

    /// The call that a step's prose makes. An argument that is no shared code is a to-do.
    fn spoken_call(&self, step: &Step) -> Result<Statement> {
        let name = heading::procedure_name(&step.text);
        let Some(&number) = self.scope.procedures.get(&name) else {
            if is_built_in(&name) {
                return self.reader(prose(step))?.statement();
            }
            return Err(step.text_at.error(format!("there is no procedure `{}`", brief(&name))));
        };
        let procedure = &self.scope.signatures[number];
        let given = prose(step).arguments()?;
        if given.as_ref().is_some_and(|given| given.len() != procedure.parameters.len()) {
            return Err(step.text_at.error(takes(procedure)));
        }
        let arguments = procedure.parameters.iter().enumerate().map(|(index, parameter)| {
            let span = given.as_ref().map(|given| given[index]);
            let read = |span| {
                self.spoken(step, span, self.reader(span).and_then(|it| it.argument(parameter)))
            };
            span.and_then(read).unwrap_or_else(|| {
                let prose = span.map_or(&*parameter.name, |span| span.text);
                Expression::leaf(Form::Todo(format!("{prose}, for {name}")), parameter.kind.clone())
            })
        });
        let action = Action::Call(number, arguments.collect());
        self.scope.callees.borrow_mut().push(number);
        Ok(Statement { at: step.at, action })
    }

    fn end(&mut self, steps: &[&'a Step]) -> Result<Node<'a>> {
        let step = steps[0];
        self.childless(step)?;
        if let Some(kind) = self.result.clone() {
            return self.valued(step, &kind).map(Node::Return);
        }
        let is_value = self.reader(prose(step)).and_then(|reader| reader.any()).is_ok();
        if is_value || step.has_shared() {
            return Err(step.at.error(NO_RESULT));
        }
        Ok(Node::Return(Valued { step, data: self.data(&step.details)?, value: Ok(None) }))
    }

    fn childless(&self, step: &Step) -> Result<()> {
        let cause = || format!("`{}` has no steps under it", heading::join(step.kind, ""));
        step.children
            .first()
            .map_or(Ok(()), |&child| Err(self.outline.steps[child].at.error(cause())))
    }
}
