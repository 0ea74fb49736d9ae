//! Walking an outline for one language: its functions, their data and their plain steps.

use std::mem;

use super::dialect::{Dialect, Parts};
use super::expression::Reader;
use super::listing::Listing;
use super::scope::{Role, Scope};
use super::syntax::{Declaration, Signature, Span};
use super::types::Type;
use super::value::{Binding, Value};
use super::{Program, Todo};
use crate::error::{Position, Result};
use crate::outline::{Detail, Kind, Outline, Step, Tag, notes};

/// The code that a step carries for the language.
pub enum Code<'a> {
    Native(String),
    Shared(Vec<Span<'a>>),
    Missing,
}

/// A declaration, which is written once it is known whether the data changes.
struct Declared<'a> {
    line: usize,
    name: &'a str,
    value: Option<String>,
    /// The comment at the end of its line.
    remark: String,
}

pub struct Translator<'a> {
    pub outline: &'a Outline,
    pub dialect: &'a dyn Dialect,
    pub scope: Scope,
    pub listing: Listing<'a>,
    /// The type of the function's result.
    pub result: Option<Type>,
    /// Its statement for ending without one.
    pub bare_return: &'static str,
    /// The line and the value of its latest `return`.
    pub last_return: Option<(usize, String)>,
    pub loops: usize,
    declared: Vec<Declared<'a>>,
    todos: Vec<Todo>,
    has_todo_value: bool,
}

pub fn translate(outline: &Outline, dialect: &dyn Dialect) -> Result<Program> {
    let mut scope = Scope::default();
    let procedures = || outline.steps.iter().filter(|step| step.kind == Kind::Procedure);
    for step in procedures() {
        let signature = Signature::parse(prose(step))?;
        if let Some(twin) = scope.procedures.insert(signature.name.clone(), signature) {
            return Err(step
                .text_at
                .error(format!("there is already a procedure `{}`", twin.name)));
        }
    }
    let mut translator = Translator {
        outline,
        dialect,
        scope,
        listing: Listing::new(dialect),
        result: None,
        bare_return: "return",
        last_return: None,
        loops: 0,
        declared: Vec::new(),
        todos: Vec::new(),
        has_todo_value: false,
    };
    let (preamble, main) = (translator.preamble()?, translator.main()?);
    let procedures = procedures().map(|step| translator.procedure(step)).collect::<Result<_>>()?;
    let Translator { mut todos, has_todo_value, .. } = translator;
    todos.sort_by_key(|todo| todo.at);
    let parts = Parts { preamble, main, procedures, has_todo: !todos.is_empty(), has_todo_value };
    Ok(Program { source: dialect.assemble(parts), todos })
}

pub fn prose(step: &Step) -> Span<'_> {
    Span::new(&step.text, step.text_at)
}

fn tagged<'a>(details: &'a [Detail], tag: &'a Tag) -> impl Iterator<Item = Span<'a>> {
    let details = details.iter().filter(move |detail| detail.tag == *tag);
    details.flat_map(|detail| Span::new(&detail.text, detail.at).lines())
}

impl<'a> Translator<'a> {
    fn take_listing(&mut self) -> String {
        mem::replace(&mut self.listing, Listing::new(self.dialect)).text()
    }

    fn preamble(&mut self) -> Result<String> {
        let details = &self.outline.preamble;
        if let Some(line) = tagged(details, &Tag::Shared).next() {
            return Err(line.error("shared code belongs under a step"));
        }
        self.listing.comment(&notes(details));
        if let Code::Native(code) = self.code(details) {
            code.lines().for_each(|line| _ = self.listing.line(line));
        }
        Ok(self.take_listing())
    }

    fn main(&mut self) -> Result<String> {
        let (heading, bare_return) = self.dialect.main(!self.scope.procedures.is_empty());
        let outline = self.outline;
        self.bare_return = bare_return;
        self.listing.open(heading);
        self.scoped(|this| {
            this.data(&outline.preamble)?;
            if !this.has_steps(&outline.top) {
                this.todo(Position::START, "the main program");
            }
            this.sequence(&outline.top)
        })?;
        self.listing.close("");
        self.bare_return = "return";
        Ok(self.take_listing())
    }

    /// The heading of a procedure, and the whole of it.
    fn procedure(&mut self, step: &'a Step) -> Result<(String, String)> {
        let signature = Signature::parse(prose(step))?;
        for parameter in &signature.parameters {
            let lent = if parameter.is_var { Role::Var } else { Role::Lent };
            let role = if parameter.kind.is_lent() { lent } else { Role::Own };
            self.scope.declare(&parameter.name, parameter.kind.clone(), role, step.text_at)?;
        }
        (self.result, self.last_return) = (signature.result.clone(), None);
        self.listing.comment(&notes(&step.details));
        let opening = self.listing.open("");
        let returns =
            self.scoped(|this| this.data(&step.details).and_then(|()| this.body(step)))?;
        if self.result.is_some() && !returns {
            self.todo(step.at, &format!("return the result of {}", signature.name));
        }
        let tail = self.last_return.take().filter(|(line, _)| self.listing.is_tail(*line));
        if let Some((line, value)) = tail.filter(|_| self.dialect.has_tail_values()) {
            self.listing.rewrite(line, value);
        }
        self.listing.close("");
        let heading = self.dialect.signature(&signature, &self.scope);
        self.listing.rewrite_opening(opening, &heading);
        self.scope.variables.clear();
        Ok((heading, self.take_listing()))
    }

    /// Runs `write`, after which the data that it declares is out of reach.
    pub fn scoped<T>(&mut self, write: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = self.declared.len();
        let written = write(self)?;
        for Declared { line, name, value, remark } in self.declared.split_off(outer) {
            if let Some(variable) = self.scope.variables.remove(name) {
                let (name, changes) = (self.dialect.name(name), variable.is_changed.get());
                let code =
                    self.dialect.declaration(&name, &variable.kind, value.as_deref(), changes);
                self.listing.rewrite(line, code + &remark);
            }
        }
        Ok(written)
    }

    pub fn data(&mut self, details: &'a [Detail]) -> Result<()> {
        for line in tagged(details, &Tag::Data) {
            let Some(Declaration { name, kind, value, remark }) = Declaration::parse(line)? else {
                self.listing.comment(&format!("Data: {}", line.text));
                continue;
            };
            let value = value.map(|value| self.reader(value)?.value(&kind)).transpose()?;
            let declared = self.scope.declare(name.text, kind, Role::Own, Position::START);
            declared.map_err(|error| name.error(error.cause))?;
            let remark = self.listing.aside(remark);
            let (line, value) = (self.listing.line(""), value.map(|value| value.code));
            self.declared.push(Declared { line, name: name.text, value, remark });
        }
        Ok(())
    }

    /// Writes what stands above a step's code: `prose`, its notes and its data.
    pub fn introduce(&mut self, step: &'a Step, prose: &str) -> Result<()> {
        let notes = notes(&step.details);
        if !prose.is_empty() || !notes.is_empty() {
            self.listing.paragraph();
        }
        self.listing.comment(prose);
        self.listing.comment(&notes);
        self.data(&step.details)
    }

    pub fn code(&self, details: &'a [Detail]) -> Code<'a> {
        let language = self.dialect.language();
        let is_native =
            |detail: &&Detail| matches!(&detail.tag, Tag::Native(all) if all.contains(&language));
        let native: Vec<_> = details.iter().filter(is_native).map(|detail| &*detail.text).collect();
        let shared: Vec<_> = tagged(details, &Tag::Shared).collect();
        match (native.join("\n"), shared) {
            (code, _) if !code.trim().is_empty() => Code::Native(code),
            (_, lines) if !lines.is_empty() => Code::Shared(lines),
            _ => Code::Missing,
        }
    }

    pub fn reader<'b>(&'b self, span: Span<'b>) -> Result<Reader<'b>> {
        Reader::new(span, &self.scope, self.dialect)
    }

    fn has_steps(&self, steps: &[usize]) -> bool {
        steps.iter().any(|&step| self.outline.steps[step].kind != Kind::Procedure)
    }

    /// Writes a plain step. This and its like say whether the function surely ends there.
    pub fn block(&mut self, step: &'a Step) -> Result<bool> {
        if self.has_steps(&step.children) || !matches!(self.code(&step.details), Code::Missing) {
            self.introduce(step, &step.text)?;
            return self.body(step);
        }
        self.introduce(step, &format!("TODO: {}", step.text))?;
        self.fail(step.at, &step.text);
        Ok(true)
    }

    /// Writes the statements that a step carries, and then its children.
    pub fn body(&mut self, step: &'a Step) -> Result<bool> {
        match self.statements(step)? {
            Some(returns) => Ok(self.sequence(&step.children)? || returns),
            None => self.children(step),
        }
    }

    /// Writes the children of a structure, which must have some.
    pub fn children(&mut self, step: &Step) -> Result<bool> {
        if self.has_steps(&step.children) {
            return self.sequence(&step.children);
        }
        self.todo(step.at, &format!("the steps of: {}", step.label()));
        Ok(true)
    }

    /// Writes the statements that a step carries, if it has any.
    pub fn statements(&mut self, step: &'a Step) -> Result<Option<bool>> {
        match self.code(&step.details) {
            Code::Missing => Ok(None),
            Code::Shared(lines) => {
                for line in lines {
                    let statement = self.reader(line)?.statement()?;
                    self.listing.statement(&statement);
                }
                Ok(Some(false))
            }
            Code::Native(code) => {
                self.scope.note_native(&code);
                code.lines().for_each(|line| _ = self.listing.line(line));
                // Only the compiler can tell for sure whether native code gives the result.
                let is_value = self.dialect.has_tail_values() && !code.ends_with(';');
                Ok(Some(is_value || code.contains("return")))
            }
        }
    }

    /// The value that a step carries or, if its prose reads as shared code, is.
    pub fn value(&self, step: &'a Step, kind: &Type) -> Result<Option<Value>> {
        match self.code(&step.details) {
            Code::Native(code) => {
                Ok(Some(Value::new(self.one_line(&code), kind.clone(), Binding::Unknown)))
            }
            Code::Shared(lines) => self.reader(only(&lines)?)?.value(kind).map(Some),
            Code::Missing => Ok(self.reader(prose(step)).and_then(|it| it.value(kind)).ok()),
        }
    }

    /// Native code that stands within a line.
    pub fn one_line(&self, code: &str) -> String {
        self.scope.note_native(code);
        code.lines().map(str::trim).collect::<Vec<_>>().join(" ")
    }

    fn todo(&mut self, at: Position, prose: &str) {
        self.listing.paragraph();
        self.listing.comment(&format!("TODO: {prose}"));
        self.fail(at, prose);
    }

    fn fail(&mut self, at: Position, prose: &str) {
        self.listing.statement(&self.dialect.todo(prose));
        self.todos.push(Todo { at, prose: prose.into() });
    }

    pub fn todo_value(&mut self, at: Position, prose: &str, kind: &Type) -> Value {
        self.todos.push(Todo { at, prose: prose.into() });
        self.has_todo_value = true;
        Value::new(self.dialect.todo_value(prose, kind), kind.clone(), Binding::Whole)
    }
}

/// The shared code of a condition, a count or a result.
pub fn only<'a>(lines: &[Span<'a>]) -> Result<Span<'a>> {
    match lines.get(1) {
        Some(second) => Err(second.error("this step takes one line of shared code")),
        None => Ok(lines[0]),
    }
}
