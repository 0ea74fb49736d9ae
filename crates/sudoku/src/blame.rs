//! Why a puzzle has no solution: givens and rules that have none together, and that would have one
//! without any one of them.

use std::ops::ControlFlow::Break;

use backtrail_search::{Control, Outcome};
use backtrail_variant::{Rules, Solver};

use crate::clues::changed_by_loss;
use crate::count::has_solution;
use crate::setting::{given_cells, thin_out};
use crate::{Cell, Flaw, Puzzle};

/// Batches that a variant's search gets in each pass. What is quick to refute is plain to a setter
/// too, and leaves little for the last pass, which is exact.
const PATIENCE: [u64; 3] = [2, 64, u64::MAX];

/// The least of a puzzle that still has no solution.
#[derive(Clone, Debug)]
pub struct Blame {
    /// Those parts as a puzzle. It also has the marks that give a negative rule its meaning.
    pub puzzle: Puzzle,
    /// The givens, and in a variant the cells with pencil marks.
    pub cells: Vec<Cell>,
    /// The names of the rules.
    pub rules: Vec<String>,
}

/// If the puzzle has no solution: some of its givens and rules that have none either, and that
/// would have one without any one of them. A negative rule keeps the marks that it speaks of.
pub fn contradiction(puzzle: &Puzzle, control: &Control) -> Outcome<Option<Puzzle>> {
    Ok(blame(puzzle, control)?.map(|blame| blame.puzzle))
}

/// [`contradiction`], with its parts by name.
pub fn blame(puzzle: &Puzzle, control: &Control) -> Outcome<Option<Blame>> {
    if has_solution(puzzle, control)? {
        return Ok(None);
    }
    if let Some(rules) = puzzle.rules() {
        return blame_variant(puzzle, rules, control).map(Some);
    }
    // Two givens that clash are the plainest reason, so all others are tried first.
    let mut cells = given_cells(puzzle);
    if let Some(Flaw::Clash { cells: clash, .. }) = puzzle.flaw() {
        cells.sort_by_key(|&cell| clash.contains(&puzzle.shape().cell(cell)));
    }
    let puzzle = thin_out(puzzle, cells, 0, control)?;
    let cells = given_cells(&puzzle).into_iter().map(|cell| puzzle.shape().cell(cell)).collect();
    Ok(Some(Blame { puzzle, cells, rules: Vec::new() }))
}

#[derive(Clone, Copy)]
enum Suspect {
    Rule(usize),
    Cell(usize),
}

/// A rule is waived and not erased, so that the others keep their meaning: without its dots, a
/// negative rule would make a contradiction that the puzzle does not have.
fn blame_variant(puzzle: &Puzzle, rules: &Rules, control: &Control) -> Outcome<Blame> {
    let shape = puzzle.shape();
    let mut least = puzzle.clone();
    let mut in_force = rules.clone();
    let mut is_waived = vec![false; rules.list().len()];
    let mut suspects = suspects(puzzle, rules);
    for patience in PATIENCE {
        for suspect in std::mem::take(&mut suspects) {
            let (trial, trial_rules) = match suspect {
                Suspect::Rule(index) => (least.clone(), in_force.waiving(index)),
                Suspect::Cell(cell) => (least.without(cell), in_force.clone()),
            };
            let mut is_solvable = false;
            let solver = Solver::new(&trial_rules, &trial.allowed_digits());
            let is_settled = solver.for_each_solution(patience, control, |_| {
                is_solvable = true;
                Break(())
            })?;
            if !is_settled {
                suspects.push(suspect);
            } else if !is_solvable {
                least = trial;
                in_force = trial_rules;
                if let Suspect::Rule(index) = suspect {
                    is_waived[index] = true;
                }
            }
        }
    }
    let needed = rules.list().iter().zip(&is_waived).filter(|(_, is_waived)| !**is_waived);
    Ok(Blame {
        cells: limited_cells(&least).into_iter().map(|cell| shape.cell(cell)).collect(),
        rules: needed.map(|(rule, _)| rule.to_string()).collect(),
        puzzle: least.with_rules(Some(erase(rules, is_waived)).filter(|left| !left.is_classic())),
    })
}

/// In the order in which they are let off: rules for the whole grid first, and last whatever shows a
/// flaw at a glance.
fn suspects(puzzle: &Puzzle, rules: &Rules) -> Vec<Suspect> {
    let list = rules.list();
    let flaw = puzzle.flaw();
    let rank = |suspect: &Suspect| match (*suspect, flaw) {
        (Suspect::Cell(cell), Some(Flaw::Clash { cells, .. }))
            if cells.contains(&puzzle.shape().cell(cell)) =>
        {
            3
        }
        (Suspect::Rule(index), Some(Flaw::Rule { index: broken, .. })) if index == broken => 3,
        (Suspect::Cell(cell), Some(Flaw::Rule { index, .. }))
            if list[index].cells().contains(&cell) =>
        {
            3
        }
        (Suspect::Cell(_), _) => 2,
        (Suspect::Rule(index), _) => u8::from(list[index].is_clue()),
    };
    let cells = limited_cells(puzzle).into_iter().map(Suspect::Cell);
    let mut suspects: Vec<_> = (0..list.len()).map(Suspect::Rule).chain(cells).collect();
    suspects.sort_by_key(rank);
    suspects
}

fn limited_cells(puzzle: &Puzzle) -> Vec<usize> {
    let allowed = puzzle.allowed();
    (0..allowed.len()).filter(|&cell| allowed[cell] != puzzle.shape().all_digits()).collect()
}

/// The rules without those that are waived, but for any on which the meaning of the rest depends.
fn erase(rules: &Rules, mut is_waived: Vec<bool>) -> Rules {
    let mut left = rules.clone();
    for index in (0..is_waived.len()).rev() {
        if !is_waived[index] {
            continue;
        }
        let trial = left.without(index);
        if changed_by_loss(&left, index, &trial).all(|changed| is_waived[changed]) {
            left = trial;
            is_waived.remove(index);
        }
    }
    left
}
