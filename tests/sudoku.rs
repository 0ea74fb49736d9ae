//! The Sudoku engines against each other and against the oracle.

use std::ops::ControlFlow;
use std::time::Duration;

use backtrail::sudoku::{self, Grid, Puzzle, Shape, Sudoku, Verdict};
use backtrail::{Control, Stop};
use backtrail_sudoku::Effort;
use proptest::prelude::*;

use crate::oracle;
use crate::support::{disguise, every_vector_path, own_puzzles, partial_grid, puzzle, seeded};

fn all_solutions(puzzle: &Puzzle, limit: usize, control: &Control) -> Vec<String> {
    let mut found = Vec::new();
    let visit = |grid: Grid| {
        found.push(grid.to_string());
        if found.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    sudoku::for_each_solution(puzzle, control, visit).unwrap();
    found
}

/// Part of a full grid, with perhaps one cell overwritten, so that all three verdicts come up.
fn any_puzzle(size: usize, percent: std::ops::Range<usize>) -> impl Strategy<Value = String> {
    let slip = proptest::option::of((0..size * size, 1..=size as u8));
    (percent, any::<u64>(), slip).prop_map(move |(percent, seed, slip)| {
        let mut line = partial_grid(size, percent, seed);
        if let Some((cell, digit)) = slip {
            line.replace_range(cell..=cell, &Shape::new(size).unwrap().symbol(digit).to_string());
        }
        line
    })
}

fn from_line(line: &str) -> Puzzle {
    let digit =
        |byte: u8| if byte == b'.' { 0 } else { byte & 31 & if byte < b'A' { 15 } else { 31 } };
    Grid::from_digits(&line.bytes().map(digit).collect::<Vec<_>>()).unwrap().into()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_vector_path_finds_what_the_plain_solver_does(line in any_puzzle(9, 38..60)) {
        let count = oracle::count(&line, 300);
        prop_assume!(count < 300 && line.matches('.').count() < 54);
        let puzzle = puzzle(&line);
        let plain = backtrail::search::all(Sudoku::new(&puzzle), &Control::new()).unwrap();
        let expected: Vec<_> = plain.iter().map(|state| state.grid().to_string()).collect();
        prop_assert_eq!(expected.len(), count);
        prop_assert!(expected.iter().all(|solution| oracle::solves(&line, solution)));
        let in_order = all_solutions(&puzzle, usize::MAX, &Control::new());
        for control in every_vector_path() {
            prop_assert_eq!(sudoku::count(&puzzle, &control), Ok(expected.len() as u128));
            prop_assert_eq!(&all_solutions(&puzzle, usize::MAX, &control), &in_order);
        }
        let mut sorted = in_order;
        sorted.sort();
        prop_assert_eq!(sorted, expected);
    }

    #[test]
    fn other_sizes_agree_with_the_oracle(line in prop_oneof![
        any_puzzle(4, 0..60), any_puzzle(6, 20..60), any_puzzle(8, 35..60),
        any_puzzle(10, 40..60), any_puzzle(12, 45..65), any_puzzle(16, 52..70),
    ]) {
        let puzzle = from_line(&line);
        let control = Control::new();
        let expected = oracle::count(&line, 30);
        prop_assert_eq!(sudoku::count_up_to(&puzzle, 30, &control), Ok(expected as u128));
        let mut found = all_solutions(&puzzle, 30, &control);
        let first = sudoku::solve(&puzzle, &control).unwrap().map(|grid| grid.to_string());
        prop_assert_eq!(first.as_ref(), found.first());
        found.sort();
        found.dedup();
        prop_assert_eq!(found.len(), expected);
        prop_assert!(found.iter().all(|solution| oracle::solves(&line, solution)));
    }

    #[test]
    fn pencil_marks_limit_the_solutions(seed: u64, gaps in proptest::collection::vec(0..729usize, 0..12)) {
        let free = puzzle(&partial_grid(9, 42, seed));
        prop_assume!(free.givens().filled() >= 30);
        let mut marks = Vec::new();
        sudoku::Format::Candidates.write(&free, &mut marks);
        gaps.iter().for_each(|&gap| marks[gap] = b'.');
        let allowed = |solution: &String| {
            solution.bytes().enumerate().all(|(cell, digit)| marks[9 * cell..][..9].contains(&digit))
        };
        let expected = all_solutions(&free, usize::MAX, &Control::new()).into_iter().filter(allowed).count();
        let marked = puzzle(std::str::from_utf8(&marks).unwrap());
        for control in every_vector_path() {
            prop_assert_eq!(sudoku::count(&marked, &control), Ok(expected as u128));
        }
    }
}

#[test]
fn an_answer_does_not_depend_on_threads_vectors_or_neighbours() {
    let lines: Vec<_> =
        (0..5000).map(|seed| partial_grid(9, 5 + seed as usize % 40, seed)).collect();
    let mut puzzles: Vec<_> = lines.iter().map(|line| puzzle(line)).collect();
    let alone: Vec<_> =
        puzzles.iter().map(|p| sudoku::check(p, &Control::new()).unwrap()).collect();
    puzzles.reverse();
    for (threads, control) in every_vector_path().enumerate() {
        let control = control.with_threads(threads + 1);
        let checked = sudoku::check_batch(&puzzles, &control).into_iter().rev();
        let solved = sudoku::solve_batch(&puzzles, &control).into_iter().rev();
        assert_eq!([checked.len(), solved.len()], [puzzles.len(); 2]);
        for ((verdict, solution), (expected, line)) in
            checked.zip(solved).zip(alone.iter().zip(&lines))
        {
            assert_eq!(verdict.as_ref(), Ok(expected));
            let (Verdict::Unique(first) | Verdict::Multiple(first, _)) = expected else {
                panic!("{line}")
            };
            assert_eq!(solution.unwrap().as_ref(), Some(first));
            assert!(oracle::solves(line, &first.to_string()));
        }
    }
}

#[test]
fn a_contradiction_among_a_few_digits_of_a_sparse_grid_is_found_in_few_nodes() {
    let lines = [
        "1.....4..4......1...2.........2413....13.....32......4..3.1....2.......1.....4...",
        "....35..8.....85..36..............6...............23.9....8...............6......",
        "..4..123...2...41...324.....4....3213.......42....4......31.....1............2...",
        "........1...........2...3..23....4..4......3.....21......2....4.................3",
    ];
    for line in lines {
        let verdict = |seed| {
            let control = Control::new().with_node_limit(500_000);
            sudoku::count_up_to(&puzzle(&disguise(line, seed)), 2, &control).unwrap()
        };
        assert!((0..24).all(|seed| verdict(seed) == 0), "{line}");
    }
}

#[test]
fn a_large_count_is_the_same_split_over_threads() {
    let is_large =
        |line: &String| sudoku::count_up_to(&puzzle(line), 300_000, &Control::new()) == Ok(300_000);
    let thinned = (0..10).map(|gone| own_puzzles()[0].replacen(|c| c != '.', ".", gone));
    let line = thinned.into_iter().find(is_large).unwrap();
    let puzzle = puzzle(&line);
    let mut listed = 0;
    let visit = |_| {
        listed += 1;
        ControlFlow::Continue(())
    };
    sudoku::for_each_solution(&puzzle, &Control::new(), visit).unwrap();
    for threads in [1, 3] {
        let control = Control::new().with_threads(threads);
        assert_eq!(sudoku::count(&puzzle, &control), Ok(listed));
        assert!(control.progress() > 0.999);
        assert_eq!(sudoku::count_up_to(&puzzle, listed - 1, &control), Ok(listed - 1));
    }
}

#[test]
fn empty_grids_of_every_size_are_solved() {
    for shape in (0..30).filter_map(|size| Shape::new(size).ok()) {
        let empty = Grid::empty(shape);
        let solution = sudoku::solve(&empty.clone().into(), &Control::new()).unwrap().unwrap();
        assert!(oracle::solves(&empty.to_string(), &solution.to_string()), "{shape}");
    }
    assert_eq!(
        sudoku::count(&Grid::empty(Shape::new(4).unwrap()).into(), &Control::new()),
        Ok(288)
    );
}

#[test]
fn a_large_grid_with_thousands_of_solutions_lists_each_once() {
    let line = partial_grid(12, 100, 1).replace(['A', 'B', 'C', 'D'], ".");
    let mut found = all_solutions(&puzzle(&line), 3000, &Control::new());
    let listed = found.len();
    found.sort();
    found.dedup();
    assert!(listed > 1000 && found.len() == listed);
    assert_eq!(sudoku::count_up_to(&puzzle(&line), 3000, &Control::new()), Ok(listed as u128));
}

#[test]
fn stopping_is_not_having_no_solution() {
    let empty: Puzzle = Grid::empty(Shape::CLASSIC).into();
    let count = |control: Control| sudoku::count(&empty, &control);
    assert_eq!(
        count(Control::new().with_time_limit(Duration::from_millis(30))),
        Err(Stop::TimeLimit)
    );
    assert_eq!(count(Control::new().with_node_limit(1000)), Err(Stop::NodeLimit));
    let cancelled = Control::new();
    cancelled.cancel();
    assert_eq!(sudoku::solve(&empty, &cancelled), Err(Stop::Cancelled));
}

#[test]
fn flaws_name_their_cells() {
    let flaw = |line: &str| puzzle(&format!("{line:.<81}")).flaw().map(|flaw| flaw.to_string());
    assert_eq!(flaw("5...5").unwrap(), "row 1 has 5 twice, at r1c1 and r1c5");
    assert_eq!(flaw("5.........5").unwrap(), "box 1 has 5 twice, at r1c1 and r2c2");
    assert_eq!(flaw(".234567891").unwrap(), "r1c1 has no candidate");
    assert_eq!(flaw("234.........1"), None);
    assert_eq!(flaw("234.........1...........1").unwrap(), "box 1 has no place for 1");
}

#[test]
fn a_threads_piece_ends_once_it_is_full() {
    let classic: Puzzle = ".".repeat(81).parse().unwrap();
    let large: Puzzle = ".".repeat(256).parse().unwrap();
    let mut batch = vec![&classic; 40];
    batch.extend([&large, &large, &classic]);
    let lengths = |effort: Effort| Vec::from_iter(effort.pieces(&batch, |it| it).map(<[_]>::len));
    assert_eq!(lengths(Effort::Scan), [43]);
    assert_eq!(lengths(Effort::Solve), [41, 1, 1]);
    assert_eq!(lengths(Effort::Study), [32, 9, 1, 1]);
    assert_eq!(lengths(Effort::Slow), [1; 43]);
}
