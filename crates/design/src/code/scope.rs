//! The names that code can use, and what it has done with them.

use std::cell::Cell;
use std::collections::{HashMap, HashSet};

use super::syntax::Signature;
use super::types::Type;
use crate::error::{Position, Result};
use crate::outline::heading::is_name_part;

/// The usual methods that leave a value as it is. Any other may change it.
const READERS: &str = "abs as_bytes as_slice as_str bytes chars chunks clone concat contains \
    ends_with first get is_empty iter join last len lines map max min parse pow size split sqrt \
    starts_with to_owned to_string to_vec trim windows";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Declared data, or the copy that a procedure gets.
    Own,
    Counter,
    /// The caller's, to read.
    Lent,
    /// The caller's, to change.
    Var,
}

pub struct Variable {
    pub kind: Type,
    pub role: Role,
    /// As [`Value::reach`](super::value::Value::reach).
    pub reach: Option<u64>,
    pub is_used: Cell<bool>,
    pub is_changed: Cell<bool>,
}

#[derive(Default)]
pub struct Scope {
    pub procedures: HashMap<String, Signature>,
    pub variables: HashMap<String, Variable>,
    ever_declared: HashSet<String>,
}

impl Scope {
    pub fn declare(&mut self, name: &str, kind: Type, role: Role, at: Position) -> Result<()> {
        if ["and", "or", "not", "true", "false"].contains(&name) {
            return Err(at.error(format!("`{name}` cannot name data")));
        }
        if self.procedures.contains_key(name) {
            return Err(at.error(format!("`{name}` is already the name of a procedure")));
        }
        self.ever_declared.insert(name.into());
        let variable =
            Variable { kind, role, reach: None, is_used: false.into(), is_changed: false.into() };
        match self.variables.insert(name.into(), variable) {
            Some(_) => Err(at.error(format!("`{name}` is already declared"))),
            None => Ok(()),
        }
    }

    /// `wish`, or a name like it if the outline has taken that.
    pub fn fresh_name(&self, wish: &str) -> String {
        let is_taken =
            |name: &str| self.ever_declared.contains(name) || self.procedures.contains_key(name);
        let (mut name, mut number) = (wish.to_owned(), 1);
        while is_taken(&name) {
            number += 1;
            name = format!("{wish}{number}");
        }
        name
    }

    /// Notes what native code seems to do. Taking a use for a change costs only a warning.
    pub fn note_native(&self, code: &str) {
        for (start, name) in names(code) {
            // A name that is reserved has gained an underscore.
            let declared = self.variables.get(name);
            let Some(variable) = declared.or_else(|| self.variables.get(name.strip_suffix('_')?))
            else {
                continue;
            };
            variable.is_used.set(true);
            if !variable.is_changed.get() {
                variable.is_changed.set(may_change(&code[..start], &code[start + name.len()..]));
            }
        }
    }

    /// Whether an expression has had one value so far.
    pub fn is_steady(&self, code: &str) -> bool {
        names(code).all(|(_, name)| {
            name.starts_with(|first: char| first.is_ascii_digit())
                || self.variables.get(name).is_some_and(|variable| !variable.is_changed.get())
        })
    }
}

fn names(code: &str) -> impl Iterator<Item = (usize, &str)> {
    let names = code.split(|char| !is_name_part(char)).filter(|name| !name.is_empty());
    names.map(move |name| (name.as_ptr().addr() - code.as_ptr().addr(), name))
}

/// Whether the code around a name may change what it names.
fn may_change(before: &str, after: &str) -> bool {
    let mut depth = 0;
    let after = after.trim_start_matches(|char: char| {
        depth += i32::from(char == '[') - i32::from(char == ']');
        depth > 0 || char == ']' && depth == 0 || char.is_whitespace()
    });
    let method = after.strip_prefix('.').filter(|rest| !rest.starts_with('.'));
    let method = method.and_then(|rest| rest.split(|char| !is_name_part(char)).next());
    let assigns =
        |rest: &str| rest.starts_with('=') && !rest.starts_with("==") && !rest.starts_with("=>");
    let signs = ["", "+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>"];
    let before = before.trim_end();
    // As in `(a, b) = (b, a)`.
    let tuple =
        after.strip_prefix([',', ')']).map(|_| after.split([';', '\n']).next().unwrap_or(after));
    signs.iter().any(|sign| after.strip_prefix(sign).is_some_and(assigns))
        || tuple.is_some_and(|rest| rest.contains(") = "))
        || method.is_some_and(|method| !READERS.split(' ').any(|reader| reader == method))
        || ["++", "--"].iter().any(|sign| after.starts_with(sign) || before.ends_with(sign))
        || ["&mut", ">>", "write!(", "writeln!("].iter().any(|taker| before.ends_with(taker))
}
