//! Ordering and pruning, against searches that are written out here from their definitions.

use std::collections::BTreeMap;

use backtrail::Control;
use backtrail::queens::{Queens, Square};
use backtrail::search::{self, Lookahead, Order, Problem, Prune, Stepper, Strategy};
use backtrail::sudoku::{self, Grid, Sudoku};
use proptest::prelude::{ProptestConfig, prop_assert, prop_assert_eq, proptest};

use crate::oracle::{self, QUEENS};
use crate::support::{own_puzzles, partial_grid, puzzle, run, seeded};

/// The candidates of each open place.
type Open = BTreeMap<usize, Vec<usize>>;

/// Whether two places cannot have these two values.
type Clash = fn((usize, usize), (usize, usize)) -> bool;

fn strategies() -> impl Iterator<Item = Strategy> {
    let with = |(_, order)| Prune::NAMED.map(|(_, prune)| Strategy { order, prune });
    Order::NAMED.into_iter().flat_map(with)
}

fn flags(Strategy { order, prune }: Strategy) -> String {
    format!("--order {order:?} --prune {prune:?}").to_lowercase()
}

fn queens_clash(one: (usize, usize), other: (usize, usize)) -> bool {
    one.1 == other.1 || one.0.abs_diff(other.0) == one.1.abs_diff(other.1)
}

fn digits_clash(one: (usize, usize), other: (usize, usize)) -> bool {
    let units = |cell: usize| [cell / 9, cell % 9, cell / 27 * 3 + cell % 9 / 3];
    one.1 == other.1 && units(one.0).into_iter().zip(units(other.0)).any(|(a, b)| a == b)
}

fn strike(open: &mut Open, choice: (usize, usize), clash: Clash) {
    for (&place, values) in open.iter_mut().filter(|(place, _)| **place != choice.0) {
        values.retain(|&value| !clash(choice, (place, value)));
    }
}

fn nodes_by_definition(mut open: Open, strategy: Strategy, clash: Clash) -> u64 {
    let mut before = Open::new();
    while strategy.prune == Prune::Propagate && before != open {
        before = open.clone();
        for (&place, values) in before.iter().filter(|(_, values)| values.len() == 1) {
            strike(&mut open, (place, values[0]), clash);
        }
    }
    if strategy.prune != Prune::None && open.values().any(Vec::is_empty) {
        return 1;
    }
    let rank = |place: &usize| if strategy.order == Order::Fewest { open[place].len() } else { 0 };
    let Some(place) = open.keys().copied().min_by_key(rank) else { return 1 };
    let below = |&value: &usize| {
        let mut rest = open.clone();
        rest.remove(&place);
        strike(&mut rest, (place, value), clash);
        nodes_by_definition(rest, strategy, clash)
    };
    1 + open[&place].iter().map(below).sum::<u64>()
}

/// The solutions and the nodes.
fn searched<P: Problem<Choice: Send> + Clone + Send>(problem: P) -> (u128, u64) {
    let control = Control::new().with_threads(3);
    (search::count(problem, &control).unwrap(), control.stats().nodes)
}

#[test]
fn eight_queens_have_the_nodes_of_the_manual() {
    for (strategy, nodes) in strategies().zip([2057, 1725, 993, 1361, 1361, 983]) {
        let flags = flags(strategy);
        for method in ["auto", "recursive", "iterative"] {
            let counted = run(&format!("queens count 8 --method {method} {flags} --stats"), "");
            counted.is(0, "92\n");
            assert!(counted.err.starts_with(&format!("nodes: {nodes}\n")), "{flags}: {counted:?}");
        }
        let tree = run(&format!("tree queens 8 --to text {flags}"), "");
        assert_eq!(tree.lines()[0], format!("8 queens: {nodes} nodes, 92 solutions"));
        assert_eq!(run(&format!("queens list 8 --unique {flags}"), "").lines().len(), 12);
        assert!(oracle::queens_at_peace(
            run(&format!("queens first 12 {flags}"), "").out.trim(),
            12
        ));
    }
}

#[test]
fn queens_are_searched_as_defined() {
    for (n, strategy) in (1..=9).flat_map(|n| strategies().map(move |strategy| (n, strategy))) {
        let open = (0..n).map(|row| (row, (0..n).collect())).collect();
        assert_eq!(
            searched(Lookahead::new(Queens::new(n as u16), strategy)),
            (QUEENS[n - 1].0, nodes_by_definition(open, strategy, queens_clash)),
            "{n} queens, {strategy:?}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(6) })]

    #[test]
    fn sudoku_is_searched_as_defined(seed: u64) {
        let line = partial_grid(9, 50, seed);
        let blanks = line.match_indices('.').map(|(cell, _)| (cell, (1..=9).collect()));
        let mut open: Open = blanks.collect();
        for (cell, given) in line.bytes().enumerate().filter(|&(_, given)| given != b'.') {
            strike(&mut open, (cell, usize::from(given - b'0')), digits_clash);
        }
        let solutions = sudoku::count(&puzzle(&line), &Control::new()).unwrap();
        for strategy in strategies() {
            prop_assert_eq!(
                searched(Lookahead::new(Sudoku::new(&puzzle(&line)), strategy)),
                (solutions, nodes_by_definition(open.clone(), strategy, digits_clash))
            );
        }
        let plain = Sudoku::new(&puzzle(&line));
        prop_assert!(Stepper::new(Lookahead::new(plain.clone(), Strategy::default())).eq(Stepper::new(plain)));
    }
}

#[test]
fn marks_and_rules_hold_under_every_strategy() {
    let marked = format!("12.4.23.1..4{}", "1234".repeat(13));
    let lines = [
        &marked,
        ".Shape~4x4.Thermo~R1C1~R1C2~R2C2",
        ".Shape~4x4.Cage~7~R1C1~R1C2.AntiKnight",
        ".Shape~4x4.Cage~3~R1C1~R1C2.Cage~3~R1C3~R1C4",
        ".Shape~6x6.AntiKing.Arrow~R1C1~R2C2~R3C3.Thermo~R6C1~R6C2~R6C3~R6C4~R6C5",
        "11..............",
        "1234341221434321",
    ];
    for line in lines {
        let plain = Sudoku::new(&puzzle(line));
        let (solutions, _) = searched(plain.clone());
        assert_eq!(sudoku::count(&puzzle(line), &Control::new()), Ok(solutions));
        for strategy in strategies() {
            let found = searched(Lookahead::new(plain.clone(), strategy)).0;
            assert_eq!(found, solutions, "{line}, {strategy:?}");
        }
        assert!(
            Stepper::new(Lookahead::new(plain.clone(), Strategy::default()))
                .eq(Stepper::new(plain))
        );
    }
}

#[test]
fn the_board_says_what_is_placed_and_struck() {
    let strategy = Strategy { order: Order::Fewest, prune: Prune::Forward };
    let mut queens = Lookahead::new(Queens::new(4), strategy);
    let names = |squares: &mut dyn Iterator<Item = Square>| {
        squares.map(|square| square.to_string()).collect::<Vec<_>>().join(" ")
    };
    let queen = Square { row: 2, column: 0 };
    queens.place(queen);
    assert_eq!(names(&mut queens.placed()), "r3c1");
    assert_eq!(names(&mut queens.struck()), "r1c1 r1c3 r2c1 r2c2 r4c1 r4c2");
    assert_eq!(names(&mut queens.candidates()), "r1c2 r1c4 r2c3 r2c4 r4c3 r4c4");
    queens.undo(queen);
    assert_eq!((queens.struck().count(), queens.candidates().count()), (0, 16));

    let start = Lookahead::new(Sudoku::new(&puzzle(own_puzzles()[0])), strategy);
    let solved = search::first(start, &Control::new()).unwrap().unwrap();
    let grid: &Grid = solved.as_ref();
    assert!(oracle::solves(own_puzzles()[0], &grid.to_string()));
}

#[test]
fn the_sudoku_commands_take_a_strategy() {
    let input = own_puzzles()[..3].join("\n");
    for command in ["solve", "solve --all", "check", "count"] {
        let expected = run(&format!("sudoku {command}"), &*input).out;
        run(&format!("sudoku {command} --order fewest --prune propagate"), &*input)
            .is(0, &expected);
    }
    run("queens first 8 --method local-search --prune forward", "").refuses("--order and --prune");
    run("cover count --order fewest", "").refuses("--order");
}

#[test]
fn stats_say_what_they_count() {
    for (command, meaning) in [
        ("queens count 8 --method recursive", "each choice made"),
        ("queens count 10", "partial boards"),
        ("queens first 6 --method local-search", "random fillings"),
        ("sudoku solve examples/sudoku/puzzles.txt", "all that is forced"),
        ("cover count examples/cover/langford.dlx", "each option taken"),
    ] {
        let told = run(&format!("{command} --stats"), "").err;
        let counted: Vec<_> = told.lines().filter(|line| line.starts_with("counted")).collect();
        assert!(counted.len() == 1 && counted[0].contains(meaning), "{command}: {told}");
    }
}

#[test]
fn an_estimate_cut_short_reports_its_probes() {
    let cut = run("tree queens 12 --estimate --node-limit 20000 --json", "");
    let mut cut_json = cut.json().remove(0);
    assert_eq!((cut.status, cut_json["result"].take()), (3, "stopped".into()));
    let whole =
        run(&format!("tree queens 12 --estimate --probes {} --json", cut_json["probes"]), "");
    assert_eq!(whole.json()[0]["nodes"], cut_json["nodes"]);
    run("tree queens 12 --estimate --node-limit 1", "").is(3, "probes: 0 of 100000\nstopped\n");
}
