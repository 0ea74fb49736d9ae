//! From an outline to its typed tree: the functions, their data and their plain steps.

mod expression;
mod scope;
mod slips;
mod statement;
mod structures;
mod syntax;
mod tokens;

use std::cell::RefCell;

use self::expression::Reader;
use self::scope::Scope;
pub use self::structures::NO_RESULT;
use self::syntax::{Count, Declaration};
use crate::error::{Error, Result};
use crate::outline::{Detail, Kind, Outline, Step, Tag, heading};
use crate::span::Span;
use crate::typed::{Body, Datum, Design, Expression, Procedure, Role, Shared, Signature, Type};

struct Checker<'a> {
    outline: &'a Outline,
    scope: Scope,
    /// The type of the function's result.
    result: Option<Type>,
    warnings: RefCell<Vec<Error>>,
}

impl Outline {
    /// The typed tree, unless the outline's data, calls or shared code are wrong.
    pub fn check(&self) -> Result<Design<'_>> {
        let warnings = self.warnings().into();
        let mut checker =
            Checker { outline: self, scope: Scope::default(), result: None, warnings };
        let headings = self.steps.iter().filter(|step| step.kind == Kind::Procedure);
        for step in headings.clone() {
            checker.announce(step)?;
        }
        if let Some(line) = tagged(&self.preamble, &Tag::Shared).next() {
            return Err(line.error("shared code belongs under a step"));
        }
        let data = checker.data(&self.preamble)?;
        let steps = checker.sequence(&self.top)?;
        let variables = checker.scope.finish();
        let mut procedures = Vec::new();
        let mut callers = vec![Vec::new(); checker.scope.signatures.len()];
        for (number, step) in headings.enumerate() {
            procedures.push(checker.procedure(step, number)?);
            for callee in checker.scope.callees.take() {
                callers[callee].push(number);
            }
        }
        spread_effects(&mut procedures, &callers);
        let mut warnings = checker.warnings.take();
        warnings.sort_by_key(|warning| warning.at);
        Ok(Design { outline: self, data, steps, variables, procedures, warnings })
    }

    /// The prose that was probably meant as a structure.
    pub fn warnings(&self) -> Vec<Error> {
        let cause = "this is prose, so its steps always run; a structure starts with a keyword \
                     and ends with a colon";
        let lacks_colon = |step: &&Step| {
            let is_heading = match heading::keyword(&step.typed) {
                Some((Kind::For, rest)) => Count::parse(Span::new(rest, step.at)).is_ok(),
                Some((Kind::Procedure, rest)) => rest.contains('('),
                _ => false,
            };
            let is_refined = step.kind == Kind::Block && !step.children.is_empty();
            step.resembles_structure() || is_heading && is_refined
        };
        self.steps.iter().filter(lacks_colon).map(|step| step.at.error(cause)).collect()
    }
}

impl Design<'_> {
    /// What may not do what was meant in any language, in the order of the outline.
    pub fn warnings(&self) -> &[Error] {
        &self.warnings
    }
}

/// Reads a value that stands outside any outline.
pub fn lone_value(span: Span, kind: &Type) -> Result<Expression> {
    Reader::new(span, &Scope::default())?.value(kind)
}

/// Whoever calls a procedure with effects has them too.
fn spread_effects(procedures: &mut [Procedure], callers: &[Vec<usize>]) {
    let mut waiting: Vec<_> =
        (0..procedures.len()).filter(|&number| procedures[number].has_effects).collect();
    while let Some(callee) = waiting.pop() {
        for &caller in &callers[callee] {
            if !std::mem::replace(&mut procedures[caller].has_effects, true) {
                waiting.push(caller);
            }
        }
    }
}

fn prose(step: &Step) -> Span<'_> {
    Span::new(&step.text, step.text_at)
}

fn tagged<'a>(details: &'a [Detail], tag: &'a Tag) -> impl Iterator<Item = Span<'a>> {
    let details = details.iter().filter(move |detail| detail.tag == *tag);
    details.flat_map(|detail| Span::new(&detail.text, detail.at).lines())
}

/// The shared code of a condition, a count or a result.
fn only_line(step: &Step) -> Result<Option<Span<'_>>> {
    let mut lines = tagged(&step.details, &Tag::Shared);
    let first = lines.next();
    match lines.next() {
        Some(second) => Err(second.error("this step takes one line of shared code")),
        None => Ok(first),
    }
}

impl<'a> Checker<'a> {
    fn announce(&mut self, step: &Step) -> Result<()> {
        let signature = Signature::parse(prose(step))?;
        let name = &signature.name;
        if self.scope.procedures.insert(name.clone(), self.scope.signatures.len()).is_some() {
            return Err(step.text_at.error(format!("there is already a procedure `{name}`")));
        }
        self.scope.signatures.push(signature);
        Ok(())
    }

    fn procedure(&mut self, step: &'a Step, number: usize) -> Result<Procedure<'a>> {
        let signature = self.scope.signatures[number].clone();
        for parameter in &signature.parameters {
            let lent = if parameter.is_var { Role::Var } else { Role::Lent };
            let role = if parameter.kind.is_lent() { lent } else { Role::Own };
            let declared = self.scope.declare(&parameter.name, parameter.kind.clone(), role);
            declared.map_err(|cause| step.text_at.error(cause))?;
        }
        self.result.clone_from(&signature.result);
        self.scope.callees.take();
        self.scope.has_effects.set(false);
        let body = self.body(step)?;
        let has_effects = self.scope.has_effects.get();
        Ok(Procedure { signature, variables: self.scope.finish(), body, has_effects })
    }

    fn reader<'b>(&'b self, span: Span<'b>) -> Result<Reader<'b>> {
        Reader::new(span, &self.scope)
    }

    /// Runs `check`, after which the data that it declares is out of reach.
    fn scoped<T>(&mut self, check: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let first = self.scope.variables.len();
        check(self).inspect(|_| self.scope.hide(first))
    }

    fn data(&mut self, details: &[Detail]) -> Result<Vec<Datum>> {
        tagged(details, &Tag::Data).map(|line| self.datum(line)).collect()
    }

    fn datum(&mut self, line: Span) -> Result<Datum> {
        let Some(Declaration { name, kind, value, remark }) = Declaration::parse(line)? else {
            return Ok(Datum::Prose(line.text.into()));
        };
        let value = value.map(|value| self.reader(value)?.value(&kind)).transpose()?;
        let slot = self.scope.declare(name.text, kind, Role::Own);
        let slot = slot.map_err(|cause| name.error(cause))?;
        Ok(Datum::Declared { slot, value, remark: remark.into(), at: line.at() })
    }

    /// Raises a fault in a step's shared code, unless some language has no need of that code.
    fn shared<T>(&self, step: &Step, checked: Shared<T>) -> Result<Shared<T>> {
        if !step.has_native() {
            return checked.map(Ok);
        }
        self.scope.has_effects.set(true);
        Ok(checked)
    }

    fn body(&mut self, step: &'a Step) -> Result<Body<'a>> {
        let data = self.data(&step.details)?;
        self.body_after(step, data)
    }

    fn body_after(&mut self, step: &'a Step, data: Vec<Datum>) -> Result<Body<'a>> {
        let lines = tagged(&step.details, &Tag::Shared);
        let statements: Result<Vec<_>> = lines.map(|line| self.reader(line)?.statement()).collect();
        let statements = statements.map(|all| Some(all).filter(|all| !all.is_empty()));
        let statements = self.shared(step, statements)?;
        Ok(Body { step, data, statements, children: self.sequence(&step.children)? })
    }
}
