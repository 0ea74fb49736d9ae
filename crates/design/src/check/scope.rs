//! The names that shared code can use.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use crate::typed::{Role, Signature, Slot, Type, Variable};

#[derive(Default)]
pub struct Scope {
    pub signatures: Vec<Signature>,
    /// The number of each procedure.
    pub procedures: HashMap<String, usize>,
    /// Every variable of the function so far.
    pub variables: Vec<Variable>,
    visible: HashMap<String, Slot>,
    /// The loops around the step.
    pub loops: usize,
    /// The procedures that the function calls.
    pub callees: RefCell<Vec<usize>>,
    /// Whether the function itself prints, or has native code.
    pub has_effects: Cell<bool>,
}

impl Scope {
    pub fn slot(&self, name: &str) -> Option<Slot> {
        self.visible.get(name).copied()
    }

    pub fn declare(&mut self, name: &str, kind: Type, role: Role) -> Result<Slot, String> {
        if ["and", "or", "not", "true", "false"].contains(&name) {
            return Err(format!("`{name}` cannot name data"));
        }
        if self.procedures.contains_key(name) {
            return Err(format!("`{name}` is already the name of a procedure"));
        }
        if self.visible.contains_key(name) {
            return Err(format!("`{name}` is already declared"));
        }
        self.visible.insert(name.into(), self.variables.len());
        self.variables.push(Variable { name: name.into(), kind, role });
        Ok(self.variables.len() - 1)
    }

    /// Puts the variables from `first` on out of reach.
    pub fn hide(&mut self, first: Slot) {
        for variable in &self.variables[first..] {
            self.visible.remove(&variable.name);
        }
    }

    /// Ends a function, and returns its variables.
    pub fn finish(&mut self) -> Vec<Variable> {
        self.visible.clear();
        std::mem::take(&mut self.variables)
    }
}
