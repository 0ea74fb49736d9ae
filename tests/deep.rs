//! `sudoku rate --deep`

use backtrail::Control;
use backtrail::sudoku::{self, Rating};

use crate::setting::{generated, sound_steps};
use crate::support::{puzzle, run};

/// Pencil marks without a given, which need nested chains.
fn hard() -> String {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/nested-chains.txt");
    std::fs::read_to_string(path).unwrap()
}

#[test]
fn a_puzzle_that_plain_techniques_solve_has_the_ratings_of_their_steps() {
    for puzzle in generated(9, 5, 100) {
        let steps = sound_steps(&puzzle);
        let hardest = |count| steps.iter().take(count).map(|step| step.rating).max().unwrap();
        let placing = steps.iter().position(|step| !step.placements.is_empty()).unwrap();
        let deep = sudoku::rate_deep(&puzzle, &Control::new()).unwrap().unwrap();
        assert_eq!(
            [deep.rating, deep.pearl, deep.diamond],
            [steps.len(), placing + 1, 1].map(hardest)
        );
    }
}

#[test]
fn a_puzzle_beyond_them_gets_a_figure() {
    let hard = puzzle(&hard());
    assert_eq!(sudoku::rate(&hard, &Control::new()), Ok(Ok(Rating::BEYOND)));
    let deep = sudoku::rate_deep(&hard, &Control::new()).unwrap().unwrap();
    assert!(Rating::from_tenths(95) < deep.rating && deep.rating < Rating::BEYOND);
    assert!(deep.diamond <= deep.pearl && deep.pearl <= deep.rating);
}

#[test]
fn the_command_prints_three_ratings_in_order_on_any_threads() {
    let puzzles = generated(9, 5, 20);
    let input: String = puzzles.iter().map(|one| format!("{}\n", one.givens())).collect();
    let deep = |one| sudoku::rate_deep(one, &Control::new()).unwrap().unwrap();
    let lines: String =
        puzzles.iter().map(|one| format!("{} {}\n", one.givens(), deep(one))).collect();
    for threads in [1, 3] {
        run(&format!("sudoku rate --deep --threads {threads}"), &*input).is(0, &lines);
    }
    let json = &run("sudoku rate --deep --json", input).json()[0];
    let figures =
        ["rating", "pearl", "diamond"].map(|key| format!("{:.1}", json[key].as_f64().unwrap()));
    assert_eq!(figures.join("/"), deep(&puzzles[0]).to_string());
}

#[test]
fn what_has_no_deep_rating_says_why() {
    let open = ".".repeat(81);
    run("sudoku rate --deep", &*open).is(1, &format!("{open} multiple\n"));
    for other in ["1.....3..4.....2", ".AntiKnight.~R1C1_1"] {
        let refused = run("sudoku rate --deep", other);
        refused.is(2, "invalid\n");
        assert!(refused.err.contains(":1: only a classic 9x9 puzzle"), "{}", refused.err);
    }
    assert!(run("sudoku rate --deep --node-limit 1", hard()).out.ends_with(" stopped\n"));
}

#[test]
fn a_full_grid_has_no_step() {
    let full = sudoku::solve(&generated(9, 5, 1)[0], &Control::new()).unwrap().unwrap();
    run("sudoku rate --deep", full.to_string()).is(0, &format!("{full} 0.0/0.0/0.0\n"));
}
