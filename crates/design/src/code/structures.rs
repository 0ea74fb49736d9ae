//! Choices, loops, calls and returns.

use super::dialect::Counter;
use super::expression::takes;
use super::scope::Role;
use super::syntax::{Count, Span};
use super::translate::{Code, Translator, only, prose};
use super::types::Type;
use super::value::{Binding, Value};
use crate::error::{Result, brief};
use crate::outline::{Kind, Step, Tag, heading, notes};

fn marked(step: &Step) -> String {
    format!("TODO: {}", step.label())
}

impl<'a> Translator<'a> {
    /// Writes siblings, and says whether the function surely ends among them.
    pub fn sequence(&mut self, steps: &[usize]) -> Result<bool> {
        let (all, mut returns, mut follows_block) = (&self.outline.steps, false, false);
        let continues = |_: &usize, &next: &usize| all[next].kind.continues_structure();
        for structure in steps.chunk_by(continues) {
            let step = &all[structure[0]];
            // The comment of a plain step should not seem to cover what follows it.
            if step.kind != Kind::Procedure
                && std::mem::replace(&mut follows_block, step.kind == Kind::Block)
            {
                self.listing.paragraph();
            }
            returns |= match step.kind {
                Kind::If => self.choice(structure)?,
                Kind::While => self.while_loop(step)?,
                Kind::Do => self.do_loop(step, &all[structure[1]]).map(|()| false)?,
                Kind::For => self.for_loop(step).map(|()| false)?,
                Kind::Call => self.call(step).map(|()| false)?,
                Kind::Return => self.end(step).map(|()| true)?,
                Kind::Procedure => false,
                _ => self.block(step)?,
            };
        }
        Ok(returns)
    }

    /// Writes the inside of a block that has just been opened.
    fn inside(
        &mut self,
        step: &Step,
        write: impl FnOnce(&mut Self) -> Result<bool>,
    ) -> Result<bool> {
        let is_loop = usize::from(matches!(step.kind, Kind::While | Kind::Do | Kind::For));
        self.loops += is_loop;
        let (blocks, loops) = self.dialect.deepest();
        if self.listing.depth() > blocks || self.loops > loops {
            return Err(step.at.error(format!(
                "{} nests at most {loops} loops and {blocks} blocks; move some into a procedure",
                self.dialect.language().name()
            )));
        }
        self.scoped(write).inspect(|_| self.loops -= is_loop)
    }

    /// Declares the data of a step, and returns its value and the comment that this needs.
    fn valued(&mut self, step: &'a Step, kind: &Type) -> Result<(Value, String)> {
        self.prepare(step)?;
        let is_code = matches!(self.code(&step.details), Code::Missing);
        let (value, prose) = match self.value(step, kind)? {
            Some(value) => (value, if is_code { String::new() } else { step.label() }),
            None => (self.todo_value(step.at, &step.label(), kind), marked(step)),
        };
        Ok((value, format!("{prose}\n{}", notes(&step.details)).trim().into()))
    }

    /// Declares the data of a structure, in one paragraph with it.
    fn prepare(&mut self, step: &'a Step) -> Result<()> {
        if step.details.iter().any(|detail| detail.tag == Tag::Data) {
            self.listing.paragraph();
            self.data(&step.details)?;
            self.listing.hold();
        }
        Ok(())
    }

    fn announce(&mut self, comment: &str) {
        if !comment.is_empty() {
            self.listing.paragraph();
            self.listing.comment(comment);
        }
    }

    fn choice(&mut self, branches: &[usize]) -> Result<bool> {
        let branches = branches.iter().map(|&branch| &self.outline.steps[branch]);
        let branches: Vec<_> = branches.collect();
        // Data for any of the conditions is declared before them all.
        let tested = branches.iter().filter(|branch| branch.kind != Kind::Else);
        let tests =
            tested.map(|branch| self.valued(branch, &Type::Bool)).collect::<Result<Vec<_>>>()?;
        let mut returns = tests.len() < branches.len();
        for (index, branch) in branches.into_iter().enumerate() {
            returns &= match tests.get(index) {
                Some((test, comment)) if index == 0 => {
                    self.announce(comment);
                    self.listing.open(&self.dialect.heading("if", &test.code));
                    self.inside(branch, |this| this.children(branch))?
                }
                Some((test, comment)) => {
                    let keyword = self.dialect.spell("else if");
                    self.listing.reopen(&self.dialect.heading(keyword, &test.code));
                    self.listing.comment(comment);
                    self.inside(branch, |this| this.children(branch))?
                }
                None => {
                    self.listing.reopen("else");
                    self.inside(branch, |this| {
                        this.introduce(branch, &branch.text).and_then(|()| this.body(branch))
                    })?
                }
            };
        }
        self.listing.close("");
        Ok(returns)
    }

    fn while_loop(&mut self, step: &'a Step) -> Result<bool> {
        let (test, comment) = self.valued(step, &Type::Bool)?;
        self.announce(&comment);
        let is_endless = test.code == self.dialect.spell("true");
        let heading = self.dialect.heading("while", &test.code);
        self.listing.open(if is_endless { self.dialect.forever() } else { &heading });
        self.inside(step, |this| this.children(step))?;
        self.listing.close("");
        Ok(is_endless)
    }

    fn do_loop(&mut self, step: &'a Step, test: &'a Step) -> Result<()> {
        self.introduce(step, &if step.text.is_empty() { String::new() } else { step.label() })?;
        // The test is read first, for in C++ it cannot see the data of the loop's steps.
        let (value, comment) = self.valued(test, &Type::Bool)?;
        self.dialect.open_do(&mut self.listing);
        self.inside(step, |this| this.body(step))?;
        self.announce(&comment);
        let (holds, fails) = (value.code.clone(), value.negated(self.dialect).code);
        let (repeats, ends) =
            if test.kind == Kind::Until { (fails, holds) } else { (holds, fails) };
        self.dialect.close_do(&mut self.listing, &repeats, &ends);
        Ok(())
    }

    fn for_loop(&mut self, step: &'a Step) -> Result<()> {
        self.prepare(step)?;
        let (count, is_prose) = match self.code(&step.details) {
            Code::Shared(lines) => (Count::parse(only(&lines)?)?, false),
            Code::Native(code) => {
                let heading = self.dialect.heading("for", &self.one_line(&code));
                return self.uncounted(step, &step.label(), &heading);
            }
            Code::Missing => match Count::parse(prose(step)) {
                Ok(count) => (count, true),
                Err(_) => {
                    let last = &self.todo_value(step.at, &step.label(), &Type::Int);
                    let first = &Value::new("0".into(), Type::Int, Binding::Whole);
                    let name = self.scope.fresh_name("round_");
                    let heading = self.dialect.count(&Counter::rounds(&name, first, last));
                    return self.uncounted(step, &marked(step), &heading);
                }
            },
        };
        self.counted(step, &count, is_prose)
    }

    /// A `for` that declares no counter to the outline.
    fn uncounted(&mut self, step: &'a Step, comment: &str, heading: &str) -> Result<()> {
        self.announce(comment);
        self.listing.comment(&notes(&step.details));
        self.listing.open(heading);
        self.inside(step, |this| this.children(step))?;
        self.listing.close("");
        Ok(())
    }

    fn counted(&mut self, step: &'a Step, count: &Count, is_prose: bool) -> Result<()> {
        let bound = |span: Span| {
            let value = self.reader(span).and_then(|reader| reader.any()).and_then(|value| {
                let cause = || span.error("a loop counts in whole numbers");
                value.kind.is_whole().then_some(value).ok_or_else(cause)
            });
            if is_prose { Ok(value.ok()) } else { value.map(Some) }
        };
        let bounds = [bound(count.first)?, bound(count.last)?];
        let typed = bounds.iter().flatten().filter(|bound| !bound.is_literal);
        let kind =
            count.kind.clone().or(typed.map(|bound| bound.kind.clone()).max()).unwrap_or(Type::Int);
        let comment = match bounds {
            [Some(_), Some(_)] if is_prose => String::new(),
            [Some(_), Some(_)] => step.label(),
            _ => marked(step),
        };
        self.announce(format!("{comment}\n{}", notes(&step.details)).trim());
        let [first, last] = bounds;
        let [first, last] =
            [(first, count.first), (last, count.last)].map(|(bound, span)| match bound {
                Some(bound) => {
                    bound.into_kind(&kind, self.dialect).map_err(|cause| span.error(cause))
                }
                None => Ok(self.todo_value(step.at, span.text, &kind)),
            });
        let (first, last, name) = (&first?, &last?, count.name.text);
        let declared = self.scope.declare(name, kind, Role::Counter, step.at);
        declared.map_err(|error| count.name.error(error.cause))?;
        if let Some(counter) = self.scope.variables.get_mut(name) {
            counter.reach = first.reach.zip(last.reach).map(|(first, last)| first.max(last));
        }
        let opening = self.listing.open("");
        self.inside(step, |this| this.children(step))?;
        self.listing.close("");
        let heading = self.dialect.count(&Counter {
            name: &self.dialect.name(name),
            is_used: self.scope.variables.remove(name).is_some_and(|it| it.is_used.get()),
            first,
            direction: count.direction,
            last,
            kept_last: (!self.scope.is_steady(count.last.text))
                .then(|| self.scope.fresh_name(&format!("{}_last", self.dialect.name(name)))),
            stride: count.stride,
        });
        self.listing.rewrite_opening(opening, &heading);
        Ok(())
    }

    fn call(&mut self, step: &'a Step) -> Result<()> {
        self.childless(step)?;
        if !matches!(self.code(&step.details), Code::Missing) {
            self.introduce(step, &step.label())?;
            return self.statements(step).map(drop);
        }
        self.introduce(step, "")?;
        let name = heading::procedure_name(&step.text);
        let unknown = || step.text_at.error(format!("there is no procedure `{}`", brief(&name)));
        let procedure = self.scope.procedures.get(&name).ok_or_else(unknown)?;
        let given = prose(step).arguments()?;
        if given.as_ref().is_some_and(|given| given.len() != procedure.parameters.len()) {
            return Err(step.text_at.error(takes(procedure)));
        }
        let arguments = procedure.parameters.iter().enumerate().map(|(index, parameter)| {
            let span = given.as_ref().map(|given| given[index]);
            let code =
                span.and_then(|span| self.reader(span).and_then(|it| it.argument(parameter)).ok());
            let prose = span.map_or(&*parameter.name, |span| span.text);
            code.ok_or_else(|| (format!("{prose}, for {name}"), parameter.kind.clone()))
        });
        let arguments: Vec<_> = arguments.collect();
        if arguments.iter().any(|argument| argument.is_err()) {
            self.announce(&marked(step));
        }
        let arguments = arguments.into_iter().map(|argument| {
            argument.unwrap_or_else(|(prose, kind)| self.todo_value(step.at, &prose, &kind).code)
        });
        let arguments = arguments.collect::<Vec<_>>().join(", ");
        self.listing.statement(&format!("{}({arguments})", self.dialect.name(&name)));
        Ok(())
    }

    fn end(&mut self, step: &'a Step) -> Result<()> {
        self.childless(step)?;
        let Some(kind) = self.result.clone() else {
            let is_value = self.reader(prose(step)).and_then(|reader| reader.any()).is_ok();
            if is_value || !matches!(self.code(&step.details), Code::Missing) {
                return Err(step
                    .at
                    .error("this returns a value; give the procedure a result, as in `-> int`"));
            }
            self.introduce(step, &if step.text.is_empty() { String::new() } else { step.label() })?;
            self.listing.statement(self.bare_return);
            return Ok(());
        };
        let (value, comment) = self.valued(step, &kind)?;
        self.announce(&comment);
        let line = self.listing.statement(&format!("return {}", value.code));
        self.last_return = Some((line, value.code));
        Ok(())
    }

    fn childless(&self, step: &Step) -> Result<()> {
        let cause = || format!("`{}` has no steps under it", heading::join(step.kind, ""));
        step.children
            .first()
            .map_or(Ok(()), |&child| Err(self.outline.steps[child].at.error(cause())))
    }
}
