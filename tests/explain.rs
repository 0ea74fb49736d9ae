//! The links of chains, and the candidates that `explain` draws.

use std::collections::HashSet;

use backtrail::sudoku::{Link, Placement, Puzzle, Rating, Step, Technique};
use backtrail_sudoku::candidates_by_step;

use crate::setting::{generated, sound_steps};
use crate::support::run;

/// A row, a column and a digit from 1.
type Candidate = (usize, usize, u8);

fn candidate(placement: Placement) -> Candidate {
    (placement.cell().row, placement.cell().column, placement.digit())
}

/// Whether two candidates are in the same cell, row, column or box, as a reason names it.
fn share(reason: &str, one: Candidate, other: Candidate) -> bool {
    let box_of = |(row, column, _): Candidate| row / 3 * 3 + column / 3;
    let reason = reason.to_lowercase();
    let names = |word, index: usize| reason.contains(&format!("{word} {}", index + 1));
    match () {
        _ if names("row", one.0) => (one.0, one.2) == (other.0, other.2),
        _ if names("column", one.1) => (one.1, one.2) == (other.1, other.2),
        _ if names("box", box_of(one)) => (box_of(one), one.2) == (box_of(other), other.2),
        _ => (one.0, one.1) == (other.0, other.1),
    }
}

/// Holds each link of a 9x9 step against the house that its reason names.
fn follow(step: &Step, cells: &[u32]) {
    let all = (0..81).flat_map(|cell| (1..=9).map(move |digit| (cell / 9, cell % 9, digit)));
    let live: Vec<_> = all.filter(|c| cells[9 * c.0 + c.1] >> (c.2 - 1) & 1 == 1).collect();
    let mut known = HashSet::new();
    for Link { candidate: placement, is_true, is_assumed, reason, .. } in &step.links {
        let own = candidate(*placement);
        let mut rivals = live.iter().filter(|&&other| other != own && share(reason, own, other));
        assert!(live.contains(&own), "{step:?}");
        if *is_assumed {
            known.clear();
        } else if *is_true {
            assert!(rivals.all(|&rival| known.contains(&(rival, false))), "{reason} {step:?}");
        } else if reason.contains(" now ") {
            assert_eq!(step.technique, Technique::DynamicChainsPlus);
        } else {
            assert!(rivals.any(|&rival| known.contains(&(rival, true))), "{reason} {step:?}");
        }
        known.insert((own, *is_true));
    }
}

fn is_chain(step: &Step) -> bool {
    step.rating >= Rating::from_tenths(65) && step.technique != Technique::AlignedTripleExclusion
}

fn with_chains(count: usize) -> impl Iterator<Item = (Puzzle, Vec<Step>)> {
    let explained = |puzzle| {
        let steps = sound_steps(&puzzle);
        (puzzle, steps)
    };
    generated(9, 3, count).into_iter().map(explained).filter(|one| one.1.iter().any(is_chain))
}

#[test]
fn each_link_follows_for_the_reason_that_it_gives() {
    let mut techniques = HashSet::new();
    for (puzzle, steps) in with_chains(400) {
        for (step, cells) in steps.iter().zip(candidates_by_step(&puzzle, &steps)) {
            assert_eq!(is_chain(step), !step.links.is_empty(), "{step:?}");
            follow(step, &cells);
            techniques.extend(is_chain(step).then_some(step.technique));
        }
    }
    assert!(techniques.len() >= 7, "{techniques:?}");
}

#[test]
fn links_are_in_the_text_and_the_json() {
    let (puzzle, steps) = with_chains(20).next().unwrap();
    let line = puzzle.givens().to_string();
    let index = steps.iter().position(is_chain).unwrap();
    let piped = run("sudoku explain", &*line);
    assert_eq!(piped.lines().len(), steps.len() + 2);
    assert!(steps[index].links.iter().all(|link| piped.lines()[index + 1].contains(&link.reason)));

    let links: usize = steps.iter().map(|step| step.links.len()).sum();
    assert_eq!(run("sudoku explain --links", &*line).lines().len(), steps.len() + links + 2);

    let json = &run("sudoku explain --json", &*line).json()[0]["steps"][index]["links"][1];
    let link = &steps[index].links[1];
    assert_eq!(json["cell"], link.candidate.cell().to_string());
    assert_eq!(json["is_true"], link.is_true);
    assert_eq!(json["reason"], link.reason);
}

#[test]
fn candidates_are_drawn_before_the_steps_asked_for() {
    let puzzle = "1.....3..4.....2";
    let drawn = run("sudoku explain --candidates 1,end", puzzle);
    assert_eq!(drawn.lines()[2].trim(), "│ [1]  23  │ 24   4   │");
    assert_eq!(drawn.lines()[21].trim(), "│ [1]  [3] │ [2]  [4] │");

    let json = &run("sudoku explain --json --candidates 2..3,99", puzzle).json()[0];
    let has_candidates = |index: usize| json["steps"][index]["candidates"].is_array();
    assert_eq!([0, 1, 2, 3].map(has_candidates), [false, true, true, false]);
    assert_eq!(json["candidates_left"][1], "");
    run("sudoku explain --candidates 0", puzzle).is(2, "");
}
