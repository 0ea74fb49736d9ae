//! Each level of nesting by itself, against the solution and against the plain techniques.

use std::ops::ControlFlow;

use backtrail_sudoku::{Recipe, Technique, generate, solve};

use super::*;

fn needing_dynamic_chains(count: usize) -> Vec<Puzzle> {
    let mut recipe = Recipe::default();
    recipe.ratings = Rating::from_tenths(88)..=Rating::from_tenths(92);
    let mut puzzles = Vec::new();
    let keep = |puzzle| {
        puzzles.push(puzzle);
        if puzzles.len() < count { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    generate(&recipe, 1, &Control::new(), keep).unwrap();
    puzzles
}

#[test]
fn no_level_eliminates_a_true_digit() {
    let control = Control::new();
    for puzzle in needing_dynamic_chains(2) {
        let solution = solve(&puzzle, &control).unwrap().unwrap();
        let is_true =
            |candidate: usize| usize::from(solution.digits()[candidate / 9]) == candidate % 9 + 1;
        let mut rater = Rater::new(Solving::new(&puzzle, &control).unwrap().unwrap());
        rater.take_plain_steps(Rating::from_tenths(84)).unwrap();
        let position = Position::new(rater.solving.candidates());
        for nesting in Nesting::ALL {
            let found = Survey::new().run(&position, nesting, rater.solving.meter()).unwrap();
            assert!(!found.is_empty(), "{nesting:?}");
            assert!(!found.iter().any(|one| is_true(one.candidate)), "{nesting:?}");
        }
    }
}

#[test]
fn chains_without_nesting_are_rated_as_the_plain_techniques_rate_them() {
    let control = Control::new();
    let mut survey = Survey::new();
    let mut differences = Vec::new();
    for puzzle in needing_dynamic_chains(10) {
        let mut solving = Solving::new(&puzzle, &control).unwrap().unwrap();
        while !solving.is_solved() {
            let position = Position::new(solving.candidates());
            let step = solving.step(Rating::BEYOND).unwrap().unwrap();
            if step.technique == Technique::DynamicChains {
                let found = survey.run(&position, Nesting::Singles, solving.meter()).unwrap();
                let shortest = found.iter().map(|one| one.length).min().unwrap();
                let rating = Rating::of_chain(Nesting::Singles.base(), shortest as usize);
                differences.push(rating.tenths().unwrap().abs_diff(step.rating.tenths().unwrap()));
            }
        }
    }
    let equal = differences.iter().filter(|&&difference| difference == 0).count();
    assert!(equal >= 10 && 10 * equal >= 8 * differences.len(), "{differences:?}");
    assert!(differences.iter().all(|&difference| difference <= 1), "{differences:?}");
}
