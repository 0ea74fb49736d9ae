//! Writing a typed tree in one language: its functions, their data and their plain steps.

use std::collections::HashMap;
use std::mem;

use super::dialect::{Dialect, Parts};
use super::listing::Listing;
use super::names::Names;
use super::value::{Binding, Value};
use super::{Program, Todo, native};
use crate::error::{Error, Position, Result};
use crate::outline::{self, Detail, Step, Tag, notes};
use crate::typed::{Body, Datum, Design, Node, Procedure, Shared, Slot, Type, Variable};

/// What a step has for the language.
pub enum Code<'a, T> {
    Native(String),
    Shared(&'a T),
    Missing,
}

/// What the code so far has shown of a variable.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub is_used: bool,
    pub is_changed: bool,
    /// As in [`Value`].
    pub reach: Option<u64>,
    pub is_natural: bool,
}

/// A declaration, which is written once it is known whether the data changes.
struct Declared {
    line: usize,
    slot: Slot,
    value: Option<String>,
    /// The comment at the end of its line.
    remark: String,
}

/// A loop around the step that is being written.
#[derive(Default)]
pub struct Loop {
    /// What ends a `do`.
    pub ends: Option<String>,
    pub has_break: bool,
}

pub struct Writer<'a> {
    pub design: &'a Design<'a>,
    pub dialect: &'a dyn Dialect,
    pub names: Names,
    pub listing: Listing<'a>,
    /// The procedure that is being written, unless that is the main program.
    pub procedure: Option<&'a Procedure<'a>>,
    pub variables: &'a [Variable],
    pub usage: Vec<Usage>,
    /// The names that native code can mean, but for a procedure's.
    pub visible: HashMap<&'a str, Slot>,
    /// The procedures whose names are reserved.
    renamed: Vec<&'a str>,
    /// The line and the value of the function's latest `return`.
    pub last_return: Option<(usize, String)>,
    pub loops: Vec<Loop>,
    /// The number of the latest name for a value that had to be worked out early.
    pub pinned: usize,
    /// Whether any step has native code for the language.
    pub is_mixed: bool,
    /// Of the step that is being written.
    at: Position,
    declared: Vec<Declared>,
    todos: Vec<Todo>,
    warnings: Vec<Error>,
    has_todo_value: bool,
}

pub fn write(design: &Design, dialect: &dyn Dialect) -> Result<Program> {
    let procedures = design.procedures.iter().map(|procedure| &*procedure.signature.name);
    let mut details = design.outline.steps().iter().flat_map(|step| &step.details);
    let is_native = |detail: &Detail| matches!(&detail.tag, Tag::Native(languages) if languages.contains(&dialect.language()));
    let mut writer = Writer {
        design,
        dialect,
        names: Names::new(design, dialect.language()),
        listing: Listing::new(|mark| dialect.spell(mark)),
        procedure: None,
        variables: &[],
        usage: Vec::new(),
        visible: HashMap::new(),
        renamed: procedures.filter(|&name| dialect.name(name) != name).collect(),
        last_return: None,
        loops: Vec::new(),
        pinned: 0,
        is_mixed: details.any(is_native),
        at: Position::START,
        declared: Vec::new(),
        todos: Vec::new(),
        warnings: design.warnings.clone(),
        has_todo_value: false,
    };
    let preamble = writer.preamble().text();
    let mut listings = vec![writer.main()?];
    let mut procedures = Vec::new();
    for procedure in &design.procedures {
        let (heading, listing) = writer.procedure(procedure)?;
        procedures.push((heading, listing.text()));
        listings.push(listing);
    }
    let Writer { mut todos, mut warnings, has_todo_value, names, .. } = writer;
    todos.sort_by_key(|todo| todo.at);
    warnings.sort_by_key(|warning| warning.at);
    warnings.dedup();
    let source = dialect.assemble(Parts {
        preamble,
        main: listings[0].text(),
        procedures,
        helpers: names.definitions(|name| dialect.helper(name)),
        has_todo: !todos.is_empty(),
        has_todo_value,
    });
    Ok(Program { origins: origins(&source, &listings), source, todos, warnings })
}

/// The origin of each line of `source`, which holds the listings in their order.
fn origins(source: &str, listings: &[Listing]) -> Vec<usize> {
    let mut origins = vec![0; source.lines().count()];
    let mut before = source;
    let mut line = origins.len();
    // From the end, as native code at the top may look like anything.
    for listing in listings.iter().rev() {
        let start = before.rfind(&listing.text()).expect("a dialect keeps each listing whole");
        line -= before[start..].lines().count();
        before = &before[..start];
        origins[line..].iter_mut().zip(listing.origins()).for_each(|(to, from)| *to = from);
    }
    origins
}

impl<'a> Writer<'a> {
    fn take_listing(&mut self) -> Listing<'a> {
        let dialect = self.dialect;
        mem::replace(&mut self.listing, Listing::new(|mark| dialect.spell(mark)))
    }

    fn preamble(&mut self) -> Listing<'a> {
        let details = &self.design.outline.preamble;
        self.listing.comment(&notes(details));
        let code = outline::native(details, self.dialect.language()).unwrap_or_default();
        code.lines().for_each(|line| _ = self.listing.line(line));
        self.take_listing()
    }

    fn start_function(&mut self, variables: &'a [Variable]) {
        self.variables = variables;
        self.usage = vec![Usage::default(); variables.len()];
        self.visible.clear();
        self.last_return = None;
        self.pinned = 0;
    }

    fn main(&mut self) -> Result<Listing<'a>> {
        let design = self.design;
        self.start_function(&design.variables);
        self.listing.open(self.dialect.main(!design.procedures.is_empty()).0);
        self.scoped(|this| {
            this.data(&design.data);
            if design.steps.is_empty() {
                this.todo("the main program");
            }
            this.sequence(&design.steps)
        })?;
        self.listing.close("");
        Ok(self.take_listing())
    }

    /// The heading of a procedure, and the whole of it.
    fn procedure(&mut self, procedure: &'a Procedure) -> Result<(String, Listing<'a>)> {
        let Procedure { signature, variables, body, .. } = procedure;
        self.procedure = Some(procedure);
        self.start_function(variables);
        self.visible.extend(signature.parameters.iter().map(|it| &*it.name).zip(0..));
        self.enter(body.step);
        self.listing.comment(&notes(&body.step.details));
        let opening = self.listing.open("");
        let returns = self.scoped(|this| {
            this.data(&body.data);
            this.body(body)
        })?;
        if signature.result.is_some() && !returns {
            self.enter(body.step);
            self.todo(&format!("return the result of {}", signature.name));
        }
        let tail = self.last_return.take().filter(|(line, _)| self.listing.is_tail(*line));
        if let Some((line, value)) = tail.filter(|_| self.dialect.has_tail_values()) {
            self.listing.rewrite(line, value);
        }
        self.listing.close("");
        let is_changed: Vec<_> = self.usage.iter().map(|usage| usage.is_changed).collect();
        let heading = self.dialect.signature(signature, &is_changed);
        self.listing.rewrite_opening(opening, &heading);
        Ok((heading, self.take_listing()))
    }

    /// Notes that the next lines and to-dos are those of `step`.
    pub fn enter(&mut self, step: &Step) {
        self.at = step.at;
        self.listing.origin = step.at.line;
    }

    /// Runs `write`, after which the data that it declares is out of reach.
    pub fn scoped<T>(&mut self, write: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = self.declared.len();
        let written = write(self)?;
        for Declared { line, slot, value, remark } in self.declared.split_off(outer) {
            let Variable { name, kind, .. } = &self.variables[slot];
            self.visible.remove(&**name);
            let name = self.dialect.name(name);
            let is_changed = self.usage[slot].is_changed;
            let code = self.dialect.declaration(&name, kind, value.as_deref(), is_changed);
            self.listing.rewrite(line, code + &remark);
        }
        Ok(written)
    }

    pub fn data(&mut self, data: &[Datum]) {
        for datum in data {
            match datum {
                Datum::Prose(prose) => self.listing.comment(&format!("Data: {prose}")),
                Datum::Declared { slot, value, remark, .. } => {
                    let value = value.as_ref().map(|value| self.value(value).code);
                    self.visible.insert(&self.variables[*slot].name, *slot);
                    let remark = self.listing.aside(remark);
                    let line = self.listing.line("");
                    self.declared.push(Declared { line, slot: *slot, value, remark });
                }
            }
        }
    }

    /// Writes what stands above a step's code: `prose`, its notes and its data.
    pub fn introduce(&mut self, step: &Step, data: &[Datum], prose: &str) {
        self.enter(step);
        let notes = notes(&step.details);
        if !prose.is_empty() || !notes.is_empty() {
            self.listing.paragraph();
        }
        self.listing.comment(prose);
        self.listing.comment(&notes);
        self.data(data);
    }

    pub fn native(&self, step: &Step) -> Option<String> {
        outline::native(&step.details, self.dialect.language())
    }

    /// Whether a step has code beside its prose.
    pub fn has_code(&self, step: &Step) -> bool {
        step.has_shared() || self.native(step).is_some()
    }

    pub fn code<T>(&mut self, step: &Step, shared: &'a Shared<T>) -> Result<Code<'a, T>> {
        let Some(code) = self.native(step) else {
            let shared = shared.as_ref().map_err(Error::clone)?;
            return Ok(shared.as_ref().map_or(Code::Missing, Code::Shared));
        };
        if step.has_shared() {
            let language = self.dialect.language().name();
            self.warn(format!(
                "in {language}, `@{language}` runs instead of this step's `@code`; for both to \
                 run, make two steps"
            ));
        }
        self.note_native(&code);
        Ok(Code::Native(code))
    }

    pub fn warn(&mut self, cause: String) {
        self.warnings.push(self.at.error(cause));
    }

    fn note_native(&mut self, code: &str) {
        let language = self.dialect.language().name();
        let own_name = self.procedure.map(|procedure| &*procedure.signature.name);
        for (start, name) in native::names(code) {
            let declared = self.visible.get(name).copied();
            // Within `print`, that word will be meant as the language's own.
            let is_procedure = self.renamed.contains(&name) && own_name != Some(name);
            if declared.is_some() || is_procedure {
                let renamed = self.dialect.name(name);
                if renamed != name && !code.contains(&renamed) {
                    self.warn(format!(
                        "{language} reserves `{name}`, so native code must call it `{renamed}`"
                    ));
                }
            }
            let renamed = || self.visible.get(name.strip_suffix('_')?).copied();
            if let Some(slot) = declared.or_else(renamed) {
                let usage = &mut self.usage[slot];
                usage.is_used = true;
                usage.is_changed = usage.is_changed
                    || native::may_change(&code[..start], &code[start + name.len()..]);
            }
        }
    }

    /// Writes a plain step. This and its like say whether the function surely ends there.
    pub fn block(&mut self, body: &'a Body) -> Result<bool> {
        let step = body.step;
        if !body.children.is_empty() || self.has_code(step) {
            self.introduce(step, &body.data, &step.text);
            return self.body(body);
        }
        self.introduce(step, &body.data, &format!("TODO: {}", step.text));
        self.fail(&step.text);
        Ok(true)
    }

    /// Writes the statements that a step carries, and then its children.
    pub fn body(&mut self, body: &'a Body) -> Result<bool> {
        self.enter(body.step);
        let returns = match self.code(body.step, &body.statements)? {
            Code::Missing => return self.children(body.step, &body.children),
            Code::Shared(statements) => {
                statements.iter().for_each(|statement| self.statement(&statement.action));
                false
            }
            Code::Native(code) => {
                code.lines().for_each(|line| _ = self.listing.line(line));
                // Only the compiler can tell for sure whether native code gives the result.
                self.dialect.has_tail_values() && !code.ends_with(';') || code.contains("return")
            }
        };
        Ok(self.sequence(&body.children)? || returns)
    }

    /// Writes the children of a structure, which must have some.
    pub fn children(&mut self, step: &Step, children: &'a [Node]) -> Result<bool> {
        if !children.is_empty() {
            return self.sequence(children);
        }
        self.enter(step);
        self.todo(&format!("the steps of: {}", step.label()));
        Ok(true)
    }

    fn todo(&mut self, prose: &str) {
        self.listing.paragraph();
        self.listing.comment(&format!("TODO: {prose}"));
        self.fail(prose);
    }

    fn fail(&mut self, prose: &str) {
        self.listing.statement(&self.dialect.todo(prose));
        self.todos.push(Todo { at: self.at, prose: prose.into() });
    }

    pub fn todo_value(&mut self, prose: &str, kind: &Type) -> Value {
        self.todos.push(Todo { at: self.at, prose: prose.into() });
        self.has_todo_value = true;
        Value::new(self.dialect.todo_value(prose, kind), kind.clone(), Binding::Whole)
    }
}
