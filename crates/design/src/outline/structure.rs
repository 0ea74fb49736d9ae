//! Whether the structures of an outline fit together.
//!
//! "do the shopping:", "call the bank:" and "return the books:" head ordinary lists. Such a line
//! stays prose unless the test, the procedure or the caller that it needs is there.

use std::collections::HashSet;

use super::{Kind, Outline, heading};
use crate::error::{Position, Result};

pub fn resolve(outline: &mut Outline) -> Result<()> {
    if outline.steps.is_empty() {
        return Err(Position::START.error("the outline has no step"));
    }
    let procedures = outline.steps.iter().filter(|step| step.kind == Kind::Procedure);
    let procedures: HashSet<_> =
        procedures.map(|step| heading::procedure_name(&step.text)).collect();
    for index in 0..outline.steps.len() {
        let step = &outline.steps[index];
        let before = outline.around(index).0.last().map(|&before| outline.steps[before].kind);
        let is_structure = match step.kind {
            Kind::ElseIf | Kind::Else if !before.is_some_and(Kind::admits_else) => {
                return Err(step.at.error("`else` needs an `if` before it, at its indentation"));
            }
            Kind::Until if before != Some(Kind::Do) => {
                return Err(step.at.error("`until` needs a `do` before it, at its indentation"));
            }
            Kind::Until if !step.children.is_empty() => {
                let at = outline.steps[step.children[0]].at;
                return Err(at.error("the steps of a loop stand under its `do`, not its `until`"));
            }
            Kind::Do => find_test(outline, index)?,
            Kind::Call => {
                procedures.contains(&heading::procedure_name(&step.text))
                    || step.children.is_empty() && reads_as_code(&step.text)
            }
            Kind::Return => step.text.is_empty() || is_in_procedure(outline, index),
            _ => true,
        };
        if !is_structure {
            let step = &mut outline.steps[index];
            (step.kind, step.text) = (Kind::Block, step.typed.clone());
        }
    }
    Ok(())
}

/// Marks the test of a `do`, and says whether there is one.
fn find_test(outline: &mut Outline, index: usize) -> Result<bool> {
    if let Some(&next) = outline.around(index).1.first() {
        let next = &mut outline.steps[next];
        if next.kind == Kind::While && next.children.is_empty() {
            next.kind = Kind::DoWhile;
        }
    }
    let step = &outline.steps[index];
    let has_test = outline.test_of(index).is_some();
    let test_is_misplaced =
        matches!(heading::keyword(&step.text), Some((Kind::While | Kind::Until, _)));
    if !has_test && (step.text.is_empty() || test_is_misplaced) {
        return Err(step.at.error(
            "`do` needs a line `while …:` or `until …:` after its steps, at its indentation",
        ));
    }
    Ok(has_test)
}

/// Whether a call is such as `solve(row)`, and not such as `the bank (soon)`.
fn reads_as_code(call: &str) -> bool {
    call.split_once('(')
        .is_some_and(|(name, rest)| name.ends_with(heading::is_name_part) && rest.ends_with(')'))
}

fn is_in_procedure(outline: &Outline, index: usize) -> bool {
    std::iter::successors(Some(index), |&step| outline.steps[step].parent)
        .any(|step| outline.steps[step].kind == Kind::Procedure)
}
