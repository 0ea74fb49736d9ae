//! Each part on an example small enough to follow by hand.

use super::clauses::{Clauses, IRREDUNDANT};
use super::literal::{FALSE, OPEN, TRUE};
use super::search::luby;
use super::vsids::Vsids;
use super::{Constraints, Finding, Learner, Literal, Verdict};
use crate::{Control, Meter};

/// As in DIMACS files: 3 takes option 3, and -3 leaves it. Option 0 is not used.
fn literal(number: i32) -> Literal {
    let taken = Literal::taken(number.unsigned_abs());
    if number > 0 { taken } else { !taken }
}

fn literals(numbers: &[i32]) -> Vec<Literal> {
    numbers.iter().copied().map(literal).collect()
}

fn of_clauses(clauses: &[&[i32]]) -> Learner {
    let mut constraints = Constraints::new(10);
    clauses.iter().for_each(|clause| constraints.clause(literals(clause)));
    Learner::of(&constraints)
}

/// Decides each in turn, and learns from the conflict that the last one brings.
fn learn(learner: &mut Learner, decisions: &[i32]) -> (Vec<Literal>, u32) {
    let mut outcome = Ok(());
    for &decision in decisions {
        assert!(outcome.is_ok());
        learner.decide(literal(decision));
        outcome = learner.propagate();
    }
    learner.learn_from(outcome.unwrap_err());
    learner.clauses.all().pop().unwrap()
}

fn pigeonhole(pigeons: u32, holes: u32) -> Learner {
    let mut constraints = Constraints::new(pigeons * holes);
    for pigeon in 0..pigeons {
        constraints.group(&Vec::from_iter(pigeon * holes..(pigeon + 1) * holes), 1..=1);
    }
    for hole in 0..holes {
        constraints.group(&Vec::from_iter((0..pigeons).map(|it| it * holes + hole)), 0..=1);
    }
    Learner::of(&constraints)
}

#[test]
fn groups_cardinalities_and_clauses_propagate_in_a_chain() {
    let mut constraints = Constraints::new(10);
    constraints.group(&[1, 2], 0..=1);
    constraints.group(&[2, 3], 1..=1);
    constraints.group(&[1, 3, 4, 5], 0..=2);
    constraints.clause(literals(&[4, 5, 6]));
    let mut learner = Learner::of(&constraints);
    learner.decide(literal(1));
    assert!(learner.propagate().is_ok());
    assert_eq!(learner.trail, literals(&[1, -2, 3, -4, -5, 6]));
    learner.backjump(0);
    assert!(learner.values.iter().all(|&value| value == OPEN));
    assert_eq!(learner.phases[1..=6], [true, false, true, false, false, true]);
}

#[test]
fn it_learns_at_the_first_uip_and_backjumps_over_an_idle_decision() {
    // 3 implies 4, which with 1 implies both 5 and 6. So the UIP is 4, and 2 has no part.
    let mut learner = of_clauses(&[&[-3, 4], &[-4, -1, 5], &[-4, 6], &[-5, -6]]);
    assert_eq!(learn(&mut learner, &[1, 2, 3]), (literals(&[-4, -1]), 2));
    assert_eq!(learner.trail, literals(&[1, -4]));
}

#[test]
fn minimisation_drops_a_literal_that_another_implies() {
    let mut learner = of_clauses(&[&[-1, 2], &[-2, 3], &[-4, -1, 5], &[-4, -3, -5]]);
    assert_eq!(learn(&mut learner, &[1, 4]), (literals(&[-4, -1]), 2));
}

#[test]
fn the_lbd_counts_levels_and_not_literals() {
    let mut learner = of_clauses(&[&[-1, 2], &[-1, 3], &[-5, -2, -4, 6], &[-5, -3, -6]]);
    let (mut learnt, lbd) = learn(&mut learner, &[1, 4, 5]);
    assert_eq!(learnt[..2], literals(&[-5, -4]));
    learnt.sort_unstable();
    assert_eq!((learnt, lbd), (literals(&[-2, -3, -4, -5]), 3));
}

#[test]
fn a_reduction_keeps_glue_then_the_used_then_those_of_low_lbd() {
    let mut clauses = Clauses::new(10);
    for (other, lbd) in [(2, IRREDUNDANT), (3, 2), (4, 3), (5, 4), (6, 5)] {
        clauses.add(&literals(&[1, other]), lbd);
    }
    let used = clauses.add(&literals(&[1, 7]), 9);
    clauses.mark_used(used);
    let kept = |clauses: &mut Clauses| {
        clauses.reduce(0, &[OPEN; 20]);
        Vec::from_iter(clauses.all().iter().map(|(literals, _)| literals[1].option()))
    };
    assert_eq!(kept(&mut clauses), [2, 3, 7, 4]);
    assert_eq!(kept(&mut clauses), [2, 3, 4]);
    assert_eq!(clauses.watches[literal(1).index()].len(), 3);
}

#[test]
fn a_reduction_drops_satisfied_clauses_and_false_literals() {
    let mut clauses = Clauses::new(10);
    clauses.add(&literals(&[2, 3, 1]), IRREDUNDANT);
    clauses.add(&literals(&[4, 5, -1]), IRREDUNDANT);
    let mut values = [OPEN; 20];
    values[literal(1).index()] = TRUE;
    values[literal(-1).index()] = FALSE;
    clauses.reduce(0, &values);
    assert_eq!(clauses.all(), [(literals(&[4, 5]), IRREDUNDANT)]);
}

#[test]
fn vsids_prefers_frequent_and_then_recent_conflicts() {
    let mut vsids = Vsids::new(5);
    vsids.put_last(&[0]);
    for option in [3, 3, 1, 2, 0] {
        vsids.bump(option);
        vsids.decay();
    }
    assert_eq!(Vec::from_iter(std::iter::from_fn(|| vsids.pop(|_| true))), [3, 2, 1, 4, 0]);
    vsids.restore(1);
    vsids.restore(3);
    assert_eq!(vsids.pop(|option| option != 3), Some(1));
}

#[test]
fn restarts_follow_lubys_sequence() {
    assert_eq!(Vec::from_iter((1..=15).map(luby)), [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]);
}

#[test]
fn a_refutation_names_the_assumptions_that_suffice_and_spoils_nothing() {
    let control = Control::new();
    let meter = &mut Meter::start(&control).unwrap();
    let mut learner = of_clauses(&[&[-1, -3, 5], &[-1, -3, -5]]);
    assert_eq!(learner.solve(&literals(&[1, 2, 3, 4]), u64::MAX, meter), Ok(Verdict::Refuted(3)));
    let Ok(Verdict::Solution(taken)) = learner.solve(&literals(&[3]), u64::MAX, meter) else {
        panic!("3 holds where 1 does not");
    };
    assert!(taken.contains(&3) && !taken.contains(&1));
}

#[test]
fn a_search_goes_on_after_each_allowance_and_through_reductions() {
    let control = Control::new();
    let meter = &mut Meter::start(&control).unwrap();
    let mut learner = pigeonhole(8, 7);
    let first_reduction = learner.clauses.next_reduction;
    while learner.next_solution(100, meter) == Ok(Finding::Undecided) {}
    assert_eq!(learner.next_solution(0, meter), Ok(Finding::Exhausted));
    assert!(learner.clauses.next_reduction > first_reduction);
}

#[test]
fn blocking_clauses_give_each_solution_once() {
    let control = Control::new();
    let meter = &mut Meter::start(&control).unwrap();
    let mut learner = pigeonhole(4, 4);
    let mut found = std::collections::BTreeSet::new();
    while let Ok(Finding::Solution(mut taken)) = learner.next_solution(u64::MAX, meter) {
        taken.sort_unstable();
        assert!(found.insert(taken));
    }
    assert_eq!(found.len(), 24);
}
