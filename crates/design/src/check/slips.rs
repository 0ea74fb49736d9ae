//! The slips of someone who knows another language: what to warn of, and what to advise.

use super::syntax::Declaration;
use super::tokens::{Token, tokens};
use super::{Checker, prose, tagged};
use crate::error::{Error, Result, brief};
use crate::outline::heading::{self, is_name_part};
use crate::outline::{Kind, Step, Tag};
use crate::span::Span;

pub const STATEMENT_AS_HEADING: &str =
    "this `@code` stands for the line above it; give a statement a step of its own";

/// What to say of a sign that other languages have.
pub fn advice_on_sign(sign: &str) -> Option<&'static str> {
    Some(match sign {
        ";" => "a line is one statement, without `;`",
        "#" => "a comment goes in a `@note`",
        "'" | "“" | "”" | "„" | "‘" => "a text stands in straight double quotes",
        "." => "there are no methods, but `len(list)` and `append(list, x)`",
        "^" | "*" => "there is no sign for a power",
        "/" | "div" => "`/` divides whole numbers too",
        "mod" => "the remainder is `%`",
        _ => return None,
    })
}

/// What to say of a name that means nothing here, given the word after it.
pub fn undeclared(name: &str, next: &str) -> String {
    let advice = match (name, next) {
        ("True" | "False", _) => "write `true` or `false`",
        ("print", _) => "write `print(…)`",
        _ if heading::keyword(name).is_some() => {
            "a structure is a step of its own, which ends with a colon"
        }
        (_, "(") => "no line `procedure …:` has that name",
        _ => return format!("`{}` is not declared here", brief(name)),
    };
    format!("`{}` is not declared here; {advice}", brief(name))
}

fn words(span: Span<'_>) -> Vec<&str> {
    tokens(span).unwrap_or_default().iter().map(|token| token.word).collect()
}

fn is_operand(token: &Token) -> bool {
    token.word.starts_with(is_name_part) && !["and", "or", "not"].contains(&token.word)
}

impl Checker<'_> {
    fn warn(&self, warning: Error) {
        self.warnings.borrow_mut().push(warning);
    }

    /// Whether `line` would do as a statement. Asking leaves no trace in the function's effects.
    pub fn is_statement(&self, line: Span) -> bool {
        let callees = self.scope.callees.borrow().len();
        let had_effects = self.scope.has_effects.get();
        let is_statement = self.reader(line).and_then(|reader| reader.statement()).is_ok();
        self.scope.callees.borrow_mut().truncate(callees);
        self.scope.has_effects.set(had_effects);
        is_statement
    }

    /// Prose has words side by side; code has a comparison or some data.
    fn resembles_code(&self, span: Span) -> bool {
        let tokens = tokens(span).unwrap_or_default();
        let is_telling = |token: &Token| {
            ["<", "<=", ">", ">=", "==", "!="].contains(&token.word)
                || self.scope.slot(token.word).is_some()
        };
        tokens.iter().any(is_telling) && !tokens.windows(2).any(|pair| pair.iter().all(is_operand))
    }

    /// The value that some prose of `step` was `read` as, with a warning if it just missed.
    pub fn spoken<T>(&self, step: &Step, span: Span, read: Result<T>) -> Option<T> {
        let doubt = |Error { at, cause }| {
            if !step.has_native() && self.resembles_code(span) {
                self.warn(at.error(format!("{cause}, so this is prose, and a to-do")));
            }
        };
        read.map_err(doubt).ok()
    }

    /// Warns of a to-do that is code already, but for its `@code` or its colon.
    pub fn doubt_todo(&self, step: &Step) {
        if !step.children.is_empty() || step.has_shared() || step.has_native() {
            return;
        }
        let line = Span::new(&step.typed, step.at);
        let lacks_colon = match heading::keyword(&step.typed) {
            Some((Kind::Call, rest)) => self.is_statement(line.part(rest)),
            Some((Kind::Return, rest)) => {
                let rest = line.part(rest);
                let is_literal =
                    rest.text.parse::<f64>().is_ok() || rest.text.parse::<bool>().is_ok();
                self.result.is_some() && (is_literal || self.resembles_code(rest))
            }
            _ => false,
        };
        if lacks_colon {
            self.warn(step.at.error("this is prose, and a to-do; end it with a colon to run it"));
        } else if self.is_statement(line) {
            self.warn(step.at.error("this is prose, and a to-do; put it in a `@code` to run it"));
        }
    }

    /// Warns of `@code n = 1` under `if n > 0:`, which compares where it seems to assign.
    pub fn doubt_test(&self, step: &Step, line: Span) {
        let assigns = line.split("=").is_some() && self.is_statement(line);
        if assigns && self.resembles_code(prose(step)) && prose(step).text.contains(['<', '>', '='])
        {
            self.warn(line.error(STATEMENT_AS_HEADING));
        }
    }

    /// Warns of data such as the middle of a binary search, which seems to follow the loop's test.
    pub fn doubt_loop_data(&self, step: &Step) {
        let test = words(tagged(&step.details, &Tag::Shared).next().unwrap_or(prose(step)));
        let is_tested = |word: &str| test.contains(&word) && self.scope.slot(word).is_some();
        for line in tagged(&step.details, &Tag::Data) {
            if let Ok(Some(Declaration { name, value: Some(value), .. })) = Declaration::parse(line)
                && !is_tested(name.text)
                && words(value).into_iter().any(is_tested)
            {
                self.warn(name.error(
                    "this is worked out once, before the loop; for each round, declare it in a \
                     step of the loop",
                ));
            }
        }
    }
}
