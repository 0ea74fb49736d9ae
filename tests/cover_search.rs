//! Exact cover on problems where a plain walk thrashes: `solve`, the pruned list, and the sweep.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use backtrail::cover::{Engine, Listing, Solver, Tuning, read};
use backtrail::{Control, Stop};
use backtrail_cover::Plain;
use backtrail_search::Random;

use crate::cover::{dominoes, queens};
use crate::oracle;
use crate::support::{every_vector_path, run};

/// Three-colouring a random graph, by plain secondary items for some edges and by colours for the
/// others. A few primary items with multiplicities bound how many of some vertices are red.
fn colouring(vertices: usize, edges: usize, seed: u64) -> String {
    let mut random = Random::new(seed);
    let mut items: String = (0..vertices).map(|vertex| format!("v{vertex} ")).collect();
    let mut options: Vec<_> =
        (0..3 * vertices).map(|at| format!("v{0} c{0}:{1}", at / 3, at % 3)).collect();
    let mut secondary: String = (0..vertices).map(|vertex| format!(" c{vertex}")).collect();
    let mut some_vertices = |count: usize| {
        let mut all: Vec<_> = (0..vertices).collect();
        random.shuffle(&mut all);
        all[..count].to_vec()
    };
    for (quota, times) in ["2:4", "0:3", "3", "1:9"].into_iter().enumerate() {
        items += &format!("{times}|q{quota} ");
        some_vertices(9).iter().for_each(|vertex| options[3 * vertex] += &format!(" q{quota}"));
    }
    for edge in 0..edges {
        let ends = some_vertices(2);
        if edge % 8 == 0 {
            items += &format!("e{edge} ");
            let pairs = (0..9).map(|at| (at / 3, at % 3)).filter(|(a, b)| a != b);
            options
                .extend(pairs.map(|(a, b)| format!("e{edge} c{}:{a} c{}:{b}", ends[0], ends[1])));
            continue;
        }
        for colour in 0..3 {
            let item = format!(" e{edge}-{colour}");
            ends.iter().for_each(|end| options[3 * end + colour] += &item);
            secondary += &item;
        }
    }
    format!("{items}|{secondary}\n{}", options.join("\n"))
}

/// Refilling holes in the Latin square of addition.
fn latin_square(order: usize, holes: usize) -> String {
    let mut cells: Vec<_> = (0..order * order).map(|at| (at / order, at % order)).collect();
    Random::new(1).shuffle(&mut cells);
    let items_of = |(row, column): (usize, usize), symbol: usize| {
        [format!("p{row}-{column}"), format!("r{row}-{symbol}"), format!("c{column}-{symbol}")]
    };
    let holes = &cells[..holes];
    let items: BTreeSet<_> =
        holes.iter().flat_map(|&at| items_of(at, (at.0 + at.1) % order)).collect();
    let options = holes.iter().flat_map(|&at| (0..order).map(move |symbol| items_of(at, symbol)));
    let options = options.filter(|option| option.iter().all(|item| items.contains(item)));
    let options: String = options.map(|option| format!("\n{}", option.join(" "))).collect();
    items.iter().map(|item| format!("{item} ")).collect::<String>() + &options
}

/// Dominoes on a board without two opposite corners.
fn mutilated(side: usize) -> String {
    format!("x y {}\nx 0\ny {}", dominoes(side, side), side * side - 1)
}

fn line(listing: &Listing, solution: &[usize]) -> String {
    solution.iter().map(|&option| listing.option(option)).collect::<Vec<_>>().join(" | ")
}

fn tuned(listing: &Listing, engine: Engine) -> Solver {
    let mut tuning = Tuning::default();
    tuning.engine = engine;
    Solver::tuned(listing.cover(), tuning).unwrap()
}

#[test]
fn pruning_keeps_the_order_and_solve_agrees() {
    const WANTED: usize = 200;
    let mut solvable = 0;
    let mut shortened = 0;
    for seed in 0..20 {
        let text = colouring(100, 205 + seed as usize, seed);
        let listing = read(text.as_bytes()).unwrap();
        let solver = tuned(&listing, [Engine::Auto, Engine::Sparse][seed as usize % 2]);
        let unaided = Control::new().with_node_limit(2_000_000);
        let expected: Result<Vec<_>, _> = solver.unaided_solutions(&unaided).take(WANTED).collect();
        let Ok(expected) = expected else { continue };
        let aided = Control::new();
        assert!(
            solver.solutions(&aided).take(WANTED).map(Result::unwrap).eq(expected.clone()),
            "{seed}"
        );
        let mut listed = Vec::new();
        let visit = |solution: &[usize]| {
            listed.push(solution.to_vec());
            if listed.len() < WANTED { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        solver.for_each_solution(&Control::new().with_threads(3), visit).unwrap();
        assert!(listed == expected, "{seed}");
        match solver.solve(seed % 3, &Control::new()).unwrap() {
            Some(solution) => assert!(oracle::covers(&text, &line(&listing, &solution)), "{seed}"),
            None => assert!(expected.is_empty(), "{seed}"),
        }
        solvable += usize::from(!expected.is_empty());
        shortened +=
            usize::from(!expected.is_empty() && 2 * aided.stats().nodes < unaided.stats().nodes);
    }
    assert!(solvable >= 10 && shortened >= 5, "{solvable} {shortened}");
}

#[test]
fn first_is_that_of_the_plain_solver() {
    for seed in 0..6 {
        let listing = read(colouring(70, 150, seed).as_bytes()).unwrap();
        let control = Control::new();
        let mut plain = backtrail::search::solutions(Plain::new(&listing).unwrap(), &control);
        let expected = plain.next().map(|state| state.unwrap().taken());
        assert_eq!(Solver::new(listing.cover()).first(&control).unwrap(), expected);
    }
}

#[test]
fn a_pruned_list_goes_on_after_each_stop() {
    for seed in 0..4 {
        let solver = Solver::new(read(colouring(150, 335, seed).as_bytes()).unwrap().cover());
        let mut solutions = solver.solutions(&Control::new());
        let mut attempts =
            (300..).map(|nodes| solutions.next_under(&Control::new().with_node_limit(nodes)));
        assert_eq!(attempts.next(), Some(Err(Stop::NodeLimit)));
        assert_eq!(attempts.find_map(Result::ok).unwrap(), solver.first(&Control::new()).unwrap());
    }
}

#[test]
fn solve_gives_the_same_whatever_the_threads_vectors_and_engine() {
    for text in [latin_square(30, 340), colouring(300, 620, 1), queens(60)] {
        let listing = read(text.as_bytes()).unwrap();
        let solver = Solver::new(listing.cover());
        let solutions = [0, 1].map(|seed| {
            let expected = solver.solve(seed, &Control::new().with_threads(1)).unwrap().unwrap();
            assert!(oracle::covers(&text, &line(&listing, &expected)));
            for control in every_vector_path() {
                let again = solver.solve(seed, &control.with_threads(4));
                assert_eq!(again.unwrap().unwrap(), expected);
            }
            let sparse = tuned(&listing, Engine::Sparse).solve(seed, &Control::new());
            assert_eq!(sparse.unwrap().unwrap(), expected);
            expected
        });
        assert_ne!(solutions[0], solutions[1]);
    }
}

#[test]
fn hard_problems_take_few_nodes() {
    let within = "--threads 1 --node-limit 1000000";
    let square = latin_square(40, 660);
    assert!(oracle::covers(&square, &run(&format!("cover solve {within}"), square.clone()).out));
    for hopeless in [mutilated(14), colouring(300, 800, 1)] {
        for command in ["solve", "first", "list"] {
            run(&format!("cover {command} {within}"), hopeless.clone()).is(1, "none\n");
        }
    }
    let tall = run("cover count", dominoes(30, 6)).out;
    run("cover count --node-limit 10000", dominoes(6, 30)).is(0, &tall);
}

#[test]
fn an_item_that_takes_several_of_all_the_options_is_not_swept() {
    // Five queens dominate the board.
    let squares = || (0..64i32).map(|square| (square / 8, square % 8));
    let option = |(row, column): (i32, i32)| {
        let sees =
            |&(r, c): &(i32, i32)| r == row || c == column || (r - row).abs() == (c - column).abs();
        let seen: String = squares().filter(sees).map(|(r, c)| format!(" s{r}{c}")).collect();
        format!("\nqueens{seen}")
    };
    let items: String = squares().map(|(r, c)| format!(" 1:5|s{r}{c}")).collect();
    let text = format!("5|queens{items}{}", squares().map(option).collect::<String>());
    run("cover count --threads 1 --node-limit 1000000", text).is(0, "4860\n");
}

#[test]
fn threads_help_to_refute_a_crowded_problem() {
    let holes: String = (0..11).map(|hole| format!(" h{hole}")).collect();
    let options: String = (0..12 * 11).map(|at| format!("\np{} h{}", at / 11, at % 11)).collect();
    let pigeons: String = (0..12).map(|pigeon| format!("p{pigeon} ")).collect();
    run("cover solve --threads 3", format!("{pigeons}|{holes}{options}")).is(1, "none\n");
}

#[test]
fn the_tightest_of_very_many_items_is_that_of_a_scan() {
    // Items with nine options wait until the queens, which have fewer, are placed.
    let padded = |items: usize| {
        let options: String = (0..9 * items).map(|at| format!("\nx{}", at / 9)).collect();
        let items: String = (0..items).map(|item| format!("x{item} ")).collect();
        let listing = read(format!("{items}{}{options}", queens(8)).as_bytes()).unwrap();
        let solver = tuned(&listing, Engine::Sparse);
        let control = Control::new().with_threads(1);
        let first = solver.first(&control).unwrap().unwrap();
        (first[..8].to_vec(), control.stats().backtracks)
    };
    assert_eq!(padded(9000), padded(10));
}

#[test]
fn a_long_run_on_one_item() {
    let text = format!("100000|a{}", "\na".repeat(200_000));
    let solver = Solver::new(read(text.as_bytes()).unwrap().cover());
    let mut expected: Vec<_> = (0..100_000).collect();
    for solution in solver.solutions(&Control::new()).take(3) {
        assert!(solution.unwrap() == expected);
        expected[99_999] += 1;
    }
}

#[test]
fn the_commands() {
    run("cover solve", "a b\nb\na b").is(0, "a b\n");
    run("cover solve --json", "a b\nb\na b")
        .is(0, "{\"result\":\"solved\",\"options\":[\"a b\"],\"numbers\":[2]}\n");
    run("cover solve --json", "a b\nb").is(1, "{\"result\":\"none\"}\n");
    run("cover solve --node-limit 10", mutilated(12)).is(3, "stopped\n");
    let all = run("cover list", queens(6));
    assert_eq!(run("cover list --limit 3", queens(6)).lines(), all.lines()[..3]);
    run("cover list --limit 5 --method iterative", queens(6)).is(0, &all.out);
    run("cover list --limit 0", queens(6)).refuses("--limit");
    let solver = Solver::new(read(mutilated(12).as_bytes()).unwrap().cover());
    assert_eq!(solver.solve(0, &Control::new().with_node_limit(5000)), Err(Stop::NodeLimit));
}
