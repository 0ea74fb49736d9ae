//! The names that a program needs beyond those of its outline.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashSet};

use super::native;
use crate::Language;
use crate::outline;
use crate::typed::Design;

pub struct Names {
    /// Of data and of procedures.
    declared: HashSet<String>,
    /// The words of native code.
    native: HashSet<String>,
    /// The name that each helper in use prefers, and the one that it got.
    helpers: RefCell<BTreeMap<&'static str, String>>,
}

impl Names {
    pub fn new(design: &Design, language: Language) -> Self {
        let procedures = design.procedures.iter();
        let variables = procedures.clone().flat_map(|it| &it.variables).chain(&design.variables);
        let declared = variables.map(|it| &it.name).chain(procedures.map(|it| &it.signature.name));
        let details = design.outline.steps.iter().map(|step| &step.details);
        let mut words = HashSet::new();
        for details in details.chain([&design.outline.preamble]) {
            let code = outline::native(details, language).unwrap_or_default();
            words.extend(native::names(&code).map(|(_, word)| word.to_owned()));
        }
        Self { declared: declared.cloned().collect(), native: words, helpers: RefCell::default() }
    }

    pub fn is_free(&self, name: &str) -> bool {
        !self.declared.contains(name) && !self.native.contains(name)
    }

    /// `preferred`, or a name like it if the outline has taken that.
    pub fn fresh(&self, preferred: &str) -> String {
        let mut name = preferred.to_owned();
        let mut number = 1;
        while !self.is_free(&name) {
            number += 1;
            name = format!("{preferred}{number}");
        }
        name
    }

    /// The name of a helper, which the program will then define.
    pub fn helper(&self, preferred: &'static str) -> String {
        self.helpers.borrow_mut().entry(preferred).or_insert_with(|| self.fresh(preferred)).clone()
    }

    /// A function of the language, under another name if the outline hides it.
    pub fn built_in(&self, name: &'static str) -> String {
        if self.declared.contains(name) { self.helper(name) } else { name.into() }
    }

    /// The helpers in use, from the `template` of each.
    pub fn definitions<T: AsRef<str>>(&self, template: impl Fn(&'static str) -> T) -> Vec<String> {
        let helpers = self.helpers.borrow();
        helpers
            .iter()
            .map(|(preferred, name)| template(preferred).as_ref().replace("NAME", name))
            .collect()
    }
}
