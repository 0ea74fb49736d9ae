//! The fast solver against a plain one, on mixtures of rules that make it derive more.

use std::ops::ControlFlow;
use std::time::Duration;

use backtrail_lanes::Vectors;
use backtrail_search::{Control, Random, Stop};
use backtrail_variant::{Constraint, Digits, Rule, Rules, Solver, Variant, digits};

use super::{solutions, variant};

/// Backtracking that narrows by one constraint at a time.
fn plain_solutions(Variant { candidates, rules }: &Variant) -> Vec<Vec<u8>> {
    fn search(constraints: &[Constraint], mut state: Vec<Digits>, found: &mut Vec<Vec<u8>>) {
        loop {
            let before = state.clone();
            if !constraints.iter().all(|constraint| constraint.narrow(&mut state)) {
                return;
            }
            if state == before {
                break;
            }
        }
        let open = (0..state.len()).filter(|&cell| state[cell].count_ones() > 1);
        let Some(cell) = open.min_by_key(|&cell| state[cell].count_ones()) else {
            return found.push(state.iter().flat_map(|&digit| digits::each(digit)).collect());
        };
        for digit in digits::each(state[cell]) {
            let mut child = state.clone();
            child[cell] = digits::only(digit);
            search(constraints, child, found);
        }
    }
    let mut constraints: Vec<_> = rules.houses().into_iter().map(Constraint::Distinct).collect();
    (0..rules.list().len()).for_each(|rule| constraints.extend_from_slice(rules.constraints(rule)));
    let mut found = Vec::new();
    search(&constraints, candidates.clone(), &mut found);
    found.sort();
    found
}

fn union(solutions: &[Vec<u8>]) -> Option<Vec<Digits>> {
    let cell =
        |cell| solutions.iter().fold(0, |set, grid: &Vec<u8>| set | digits::only(grid[cell]));
    solutions.first().map(|grid| (0..grid.len()).map(cell).collect())
}

fn assert_answers(puzzle: &Variant, expected: &[Vec<u8>]) {
    let solver = Solver::new(&puzzle.rules, &puzzle.candidates);
    let control = Control::new();
    let text = puzzle.to_text();
    assert!(solutions(puzzle, usize::MAX) == expected, "{text}");
    assert_eq!(solver.count(u128::MAX, &control), Ok(expected.len() as u128), "{text}");
    assert_eq!(solver.count(3, &control), Ok(expected.len().min(3) as u128), "{text}");
    assert_eq!(solver.true_candidates(&control), Ok(union(expected)), "{text}");
}

fn name(size: usize, cell: usize) -> String {
    format!("R{}C{}", cell / size + 1, cell % size + 1)
}

fn some_grid(size: usize, random: &mut Random) -> Vec<u8> {
    let grid =
        solutions(&variant(&format!(".Shape~{size}x{size}")), 200).swap_remove(random.below(200));
    let mut symbols: Vec<_> = (1..=size as u8).collect();
    random.shuffle(&mut symbols);
    grid.iter().map(|&digit| symbols[usize::from(digit - 1)]).collect()
}

/// Cuts the grid into snakes of up to `longest` cells whose digits differ.
fn cages(size: usize, grid: &[u8], longest: usize, random: &mut Random) -> Vec<Rule> {
    let mut free = vec![true; grid.len()];
    let mut cages = Vec::new();
    while let Some(first) = free.iter().position(|&free| free) {
        let mut cage: Vec<usize> = Vec::new();
        let mut next = Some(first);
        while let Some(cell) = next.filter(|_| cage.len() < longest) {
            free[cell] = false;
            cage.push(cell);
            let touches = |other: usize| {
                (other / size).abs_diff(cell / size) + (other % size).abs_diff(cell % size) == 1
            };
            let is_new = |other: usize| cage.iter().all(|&cell| grid[cell] != grid[other]);
            next = random.pick((0..grid.len()).filter(|&at| free[at] && touches(at) && is_new(at)));
        }
        let total = cage.iter().map(|&cell| u16::from(grid[cell])).sum();
        cages.push(Rule::cage(size, &cage, Some(total)));
    }
    cages
}

fn blank(size: usize, has_boxes: bool, rules: Vec<Rule>) -> Variant {
    let rules = Rules::new(size, has_boxes, rules).unwrap();
    Variant { candidates: vec![digits::all(size); size * size], rules }
}

#[test]
fn innies_and_outies_lose_no_solution() {
    let random = &mut Random::new(1);
    for _ in 0..12 {
        let grid = some_grid(6, random);
        let mut cages = cages(6, &grid, 4, random);
        cages.remove(random.below(cages.len()));
        let puzzle = blank(6, true, cages);
        assert_answers(&puzzle, &plain_solutions(&puzzle));
    }
}

#[test]
fn long_and_overlapping_sums_are_shortened_without_loss() {
    let random = &mut Random::new(2);
    let all = solutions(&variant(".Shape~4x4"), usize::MAX);
    for _ in 0..60 {
        let grid = &all[random.below(all.len())];
        let mut factors: Vec<i32> = (0..16).map(|_| [0, 1, 1, 1][random.below(4)]).collect();
        let mut expected = all.clone();
        let mut text = String::from(".Shape~4x4");
        for _ in 0..3 {
            factors[random.below(16)] = [-10, -1, 1, 3][random.below(4)];
            let terms: Vec<_> = (0..16).zip(factors.clone()).filter(|term| term.1 != 0).collect();
            let total =
                |grid: &[u8]| terms.iter().map(|&(at, k)| k * i32::from(grid[at])).sum::<i32>();
            expected.retain(|other| total(other) == total(grid));
            text += &format!(".Sum~{}_=", total(grid));
            text.extend(terms.iter().map(|(_, factor)| format!("_{factor}")));
            text.extend(terms.iter().map(|&(cell, _)| format!("~{}", name(4, cell))));
        }
        assert_answers(&variant(&text), &expected);
    }
}

#[test]
fn leftovers_and_symmetry_lose_no_solution_of_a_jigsaw() {
    let random = &mut Random::new(3);
    let mut solvable = 0;
    for round in 0..16 {
        let mut cells: Vec<_> = (0..25).collect();
        (0..3).for_each(|_| cells.swap(random.below(25), random.below(25)));
        let regions: Vec<_> = cells.chunks(5).map(Vec::from).collect();
        let mut puzzle = blank(5, false, vec![Rule::jigsaw(5, &regions)]);
        for digit in 1..=2 + round % 2 {
            puzzle.candidates[random.below(25)] = digits::only(digit);
        }
        let expected = plain_solutions(&puzzle);
        solvable += usize::from(!expected.is_empty());
        assert_answers(&puzzle, &expected);
    }
    assert!((4..16).contains(&solvable), "{solvable}");
}

#[test]
fn digits_that_nothing_tells_apart_are_counted_without_listing_them() {
    let count = |text| {
        let puzzle = variant(text);
        Solver::new(&puzzle.rules, &puzzle.candidates).count(u128::MAX, &Control::new())
    };
    // Latin squares, and diagonal Latin squares.
    assert_eq!(count(".Shape~6x6.NoBoxes"), Ok(812_851_200));
    assert_eq!(count(".Shape~7x7.Diagonal~1.Diagonal~-1"), Ok(862_848_000));
}

#[test]
fn listing_the_images_of_one_solution_can_be_stopped() {
    let puzzle = variant(".Shape~16x16.NoBoxes");
    let solver = Solver::new(&puzzle.rules, &puzzle.candidates);
    let go_on = |_: &[u8]| ControlFlow::Continue(());
    assert_eq!(solver.for_each_solution(1000, &Control::new(), go_on), Ok(false));
    let control = Control::new().with_time_limit(Duration::from_secs(60));
    let cancel = |_: &[u8]| {
        control.cancel();
        ControlFlow::Continue(())
    };
    assert_eq!(solver.for_each_solution(u64::MAX, &control, cancel), Err(Stop::Cancelled));
}

/// Short thermometers say so little that the search stalls, probes and calls on the learner.
#[test]
fn a_search_that_starts_over_gives_each_solution_once_on_any_vectors() {
    let random = &mut Random::new(4);
    let grid = some_grid(9, random);
    let mut rules = Vec::new();
    for cage in cages(9, &grid, 3, random).iter().filter(|cage| cage.cells().len() > 1) {
        let mut cells = cage.cells().to_vec();
        cells.sort_by_key(|&cell| grid[cell]);
        rules.push(Rule::thermometer(9, &cells));
    }
    let mut puzzle = blank(9, true, rules);
    let control = Control::new();
    let mut cells: Vec<_> = (0..81).collect();
    random.shuffle(&mut cells);
    let count = |puzzle: &Variant| {
        Solver::new(&puzzle.rules, &puzzle.candidates).count(3000, &control).unwrap()
    };
    while count(&puzzle) == 3000 {
        let cell = cells.pop().unwrap();
        puzzle.candidates[cell] = digits::only(grid[cell]);
    }

    let mut orders = Vec::new();
    for vectors in Vectors::available() {
        let mut order = Vec::new();
        let keep = |grid: &[u8]| {
            order.push(grid.to_vec());
            ControlFlow::Continue(())
        };
        let solver = Solver::new(&puzzle.rules, &puzzle.candidates);
        solver.for_each_solution(u64::MAX, &Control::new().with_vectors(vectors), keep).unwrap();
        orders.push(order);
    }
    assert!(orders.iter().all(|order| *order == orders[0]));
    let mut expected = orders.swap_remove(0);
    expected.sort();
    expected.dedup();
    assert!(expected.contains(&grid));
    assert_answers(&puzzle, &expected);
}

/// Loose marks on every cell outlast the 9x9 engine's patience, with one solution, none or several.
#[test]
fn hard_pencil_marks_get_the_answers_of_an_unhurried_search() {
    use backtrail::sudoku::{self, Puzzle, Verdict};

    let random = &mut Random::new(5);
    let control = Control::new();
    let grid = some_grid(9, random);
    let mut marks = blank(9, true, Vec::new());
    let mut others: Vec<_> = (0..81).flat_map(|cell| (1..=9).map(move |d| (cell, d))).collect();
    others.retain(|&(cell, digit)| grid[cell] != digit);
    random.shuffle(&mut others);
    let mut stages = Vec::new();
    while solutions(&marks, 2).len() > 1 {
        stages = vec![marks.clone()];
        for (cell, digit) in others.drain(..10) {
            marks.candidates[cell] &= !digits::only(digit);
        }
    }
    stages.push(marks.clone());
    marks.candidates[0] &= !digits::only(grid[0]);
    stages.push(marks);
    for (stage, count) in stages.iter().zip([2, 1, 0]) {
        let puzzle: Puzzle = stage.to_text().parse().unwrap();
        let mut listed = Vec::new();
        let keep = |grid| {
            listed.push(grid);
            if listed.len() < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        sudoku::for_each_solution(&puzzle, &control, keep).unwrap();
        assert_eq!(sudoku::count_up_to(&puzzle, 2, &control), Ok(count));
        assert_eq!(sudoku::solve(&puzzle, &control), Ok(listed.first().cloned()));
        let verdict = match &listed[..] {
            [] => Verdict::None,
            [only] => Verdict::Unique(only.clone()),
            [one, other, ..] => Verdict::Multiple(one.clone(), other.clone()),
        };
        assert_eq!(sudoku::check(&puzzle, &control), Ok(verdict));
    }
}
