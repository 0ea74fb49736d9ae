//! The classic methods, jobs and search trees.

use std::ops::ControlFlow;
use std::sync::Arc;

use backtrail::queens::Queens;
use backtrail::search::{
    self, Event, Job, NodeKind, Pace, Problem, SearchTree, Stepper, TreeOptions,
};
use backtrail::sudoku::Sudoku;
use backtrail::{Control, Stop};
use proptest::prelude::*;

use crate::oracle::{self, QUEENS};
use crate::support::{own_puzzles, partial_grid, puzzle, run, seeded};

fn recursive_events<P: Problem>(mut problem: P) -> Vec<Event<P::Choice>> {
    let mut events = Vec::new();
    let record = |event, _: &P| {
        events.push(event);
        ControlFlow::Continue(())
    };
    search::recursive(&mut problem, &Control::new(), record).unwrap();
    events
}

/// One forced choice after another, holding a token so that a test can see it dropped.
#[derive(Clone)]
struct Ladder {
    rung: u64,
    top: u64,
    _token: Arc<()>,
}

impl Problem for Ladder {
    type Choice = &'static str;

    fn is_solved(&self) -> bool {
        self.rung == self.top
    }

    fn choices(&self) -> impl Iterator<Item = &'static str> {
        ["<b> & \"up\" \\N"].into_iter()
    }

    fn allows(&self, _: &str) -> bool {
        true
    }

    fn place(&mut self, _: &str) {
        self.rung += 1;
    }

    fn undo(&mut self, _: &str) {
        self.rung -= 1;
    }
}

#[test]
fn eight_queens_by_the_book() {
    let events = recursive_events(Queens::new(8));
    assert!(Stepper::new(Queens::new(8)).eq(events.iter().copied()));
    let placed =
        |events: &[Event<_>]| events.iter().filter(|e| matches!(e, Event::Place(_))).count();
    let first = events.iter().position(|&event| event == Event::Solution).unwrap();
    assert_eq!((placed(&events), placed(&events[..first])), (2056, 113));
    for method in ["recursive", "iterative"] {
        let counted = run(&format!("queens count 8 --method {method} --stats"), "");
        counted.is(0, "92\n");
        assert!(
            counted
                .err
                .starts_with("nodes: 2057\ntried: 15720\nbacktracks: 2056\ndepth: 8\ntime: ")
        );
        let first = run(&format!("queens first 8 --method {method} --stats"), "");
        first.is(0, "1 5 8 6 3 7 2 4\n");
        assert!(first.err.starts_with("nodes: 114\n"));
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn recursive_and_iterative_take_the_same_steps(seed: u64) {
        let sudoku = Sudoku::new(&puzzle(&partial_grid(6, 45, seed)));
        prop_assert!(Stepper::new(sudoku.clone()).eq(recursive_events(sudoku)));
    }
}

#[test]
fn threads_change_neither_the_first_solution_nor_the_count() {
    let alone = search::solutions(Queens::new(22), &Control::new()).next().unwrap().unwrap();
    for threads in [1, 2, 7] {
        let control = Control::new().with_threads(threads);
        assert_eq!(search::count(Queens::new(12), &control), Ok(QUEENS[11].0));
        assert_eq!(control.stats().nodes, 856_189);
        assert!((control.progress() - 1.0).abs() < 1e-6);
        assert_eq!(
            search::first(Queens::new(22), &control).unwrap().unwrap().columns(),
            alone.columns()
        );
        assert_eq!(search::count_up_to(Queens::new(13), 5000, &control), Ok(5000));
    }
}

#[test]
fn depth_is_no_limit_to_the_loop() {
    let ladder = Ladder { rung: 0, top: 2_000_000, _token: Arc::default() };
    assert_eq!(search::count(ladder, &Control::new()), Ok(1));
}

#[test]
fn a_node_limit_is_exact_and_is_not_none() {
    let control = Control::new().with_node_limit(113);
    assert_eq!(search::first(Queens::new(8), &control).err(), Some(Stop::NodeLimit));
    assert!(search::first(Queens::new(8), &Control::new().with_node_limit(114)).unwrap().is_some());
    assert_eq!(
        Job::spawn(Queens::new(8), Pace::Full, &control).finish().err(),
        Some(Stop::NodeLimit)
    );
    run("queens first 3 --method iterative", "").is(1, "none\n");
}

#[test]
fn monte_carlo_solves_the_tiny_and_stops_on_the_real() {
    let queens = run("queens first 6 --method monte-carlo --seed 4", "");
    assert!(oracle::queens_at_peace(queens.out.trim(), 6));
    assert!(queens.err.contains("6^6 = 46656 fillings") && queens.err.contains(" tries"));
    let full = partial_grid(9, 100, 1);
    run("sudoku solve --method monte-carlo", format!("....{}", &full[4..])).is(0, &(full + "\n"));
    run("sudoku solve --method monte-carlo --node-limit 10000", own_puzzles()[0])
        .is(3, "stopped\n");
    run("queens first 3 --method monte-carlo", "").is(3, "stopped\n");
    run("queens count 6 --method monte-carlo", "").refuses("random method");
}

#[test]
fn local_search_solves_both_puzzles() {
    for n in [1, 4, 6, 8, 300] {
        let result = run(&format!("queens first {n} --method local-search --seed {n}"), "");
        assert!(oracle::queens_at_peace(result.out.trim(), n), "{result:?}");
    }
    let solved = run("sudoku solve --method local-search", own_puzzles()[..5].join("\n"));
    assert_eq!(solved.lines().len(), 5);
    assert!(
        own_puzzles().iter().zip(solved.lines()).all(|(puzzle, line)| oracle::solves(puzzle, line))
    );
    run("sudoku solve --method local-search --node-limit 9999", format!("{:.<81}", "11"))
        .is(3, "stopped\n");
}

#[test]
fn the_classic_methods_serve_every_sudoku_command() {
    let several = partial_grid(9, 100, 1).replace(['1', '2'], ".");
    for command in ["check", "count", "solve --all"] {
        let input = format!("{several}\n{}\n{:.<81}", partial_grid(9, 80, 1), "11");
        let sorted = |method: &str| {
            let mut lines: Vec<_> = run(&format!("sudoku {command} --method {method}"), &*input)
                .out
                .lines()
                .map(String::from)
                .collect();
            lines.sort();
            lines
        };
        assert!(
            sorted("auto").len() >= 3
                && sorted("auto") == sorted("recursive")
                && sorted("auto") == sorted("iterative")
        );
    }
}

#[test]
fn a_job_steps_pauses_and_finishes() {
    let job = Job::spawn(Queens::new(8), Pace::PAUSED, &Control::new());
    let mut stepper = Stepper::new(Queens::new(8));
    assert_eq!(job.snapshot().steps, 0);
    for steps in [1, 2, 40, 41] {
        stepper.nth(steps - job.snapshot().steps as usize - 1);
        job.set_pace(Pace::Until(steps as u64));
        while job.snapshot().steps < steps as u64 {}
        let snapshot = job.snapshot();
        assert_eq!(
            (snapshot.steps, snapshot.board.columns()),
            (steps as u64, stepper.problem().columns())
        );
    }
    assert_eq!(job.finish().unwrap().unwrap().columns(), [0, 4, 7, 5, 2, 6, 1, 3]);
    assert!(Job::spawn(Queens::new(3), Pace::Full, &Control::new()).finish().unwrap().is_none());
}

#[test]
fn dropping_a_job_ends_its_thread_and_nothing_else() {
    let token = Arc::new(());
    let control = Control::new();
    for pace in [Pace::PAUSED, Pace::PerSecond(5.0), Pace::Full] {
        drop(Job::spawn(Ladder { rung: 0, top: u64::MAX, _token: token.clone() }, pace, &control));
        assert_eq!(Arc::strong_count(&token), 1);
    }
    assert_eq!(control.proceed(), Ok(()));
    let job = Job::spawn(Queens::new(60), Pace::Full, &control);
    let early = job.snapshot().steps;
    while job.snapshot().steps == early {}
    control.cancel();
    assert_eq!(job.finish().err(), Some(Stop::Cancelled));
}

fn tree(n: u16, change: impl FnOnce(&mut TreeOptions)) -> SearchTree {
    let mut options = TreeOptions::default();
    change(&mut options);
    SearchTree::record(Queens::new(n), options, &Control::new())
}

fn number_of(tree: &SearchTree, kind: NodeKind) -> usize {
    tree.nodes().iter().filter(|node| node.kind == kind).count()
}

#[test]
fn a_collapsed_tree_accounts_for_every_node() {
    let whole = tree(8, |options| options.expand = true);
    let collapsed = tree(8, |_| {});
    assert_eq!((whole.nodes().len(), number_of(&whole, NodeKind::Failed)), (2057, 0));
    let stands_for =
        |node: &search::TreeNode| if node.kind == NodeKind::Failed { node.size } else { 1 };
    assert_eq!(collapsed.nodes().iter().map(stands_for).sum::<u64>(), 2057);
    assert!(collapsed.nodes().len() < 1200);
    assert_eq!(number_of(&collapsed, NodeKind::Solution), 92);
}

#[test]
fn a_tree_shows_where_it_was_cut() {
    let shallow = tree(8, |options| options.depth = 2);
    assert_eq!((shallow.nodes().len(), number_of(&shallow, NodeKind::Cut)), (1 + 8 + 42, 42));
    let short = tree(30, |options| (options.max_nodes, options.expand) = (100, true));
    assert_eq!((short.nodes().len(), short.nodes()[0].kind), (100, NodeKind::Cut));
    assert_eq!(number_of(&tree(8, |options| options.max_nodes = 2057), NodeKind::Cut), 0);
    let first = tree(8, |options| options.first = true);
    assert_eq!((first.nodes()[0].size, number_of(&first, NodeKind::Cut)), (114, 0));
}

#[test]
fn labels_stay_text() {
    let ladder = Ladder { rung: 0, top: 1, _token: Arc::default() };
    let tree = SearchTree::record(ladder, TreeOptions::default(), &Control::new());
    let written = |format| {
        let mut bytes = Vec::new();
        tree.write("a < b\0", format, &mut bytes).unwrap();
        String::from_utf8(bytes).unwrap()
    };
    for format in [search::Format::Svg, search::Format::Graphml] {
        assert!(
            written(format).contains("&lt;b&gt; &amp; &quot;up&quot;")
                && !written(format).contains('\0')
        );
    }
    assert!(written(search::Format::Dot).contains(r#"label="<b> &amp; \"up\" \\N""#));
}

#[test]
fn probes_estimate_the_size_within_their_error() {
    let found = search::estimate(Queens::new(12), 20_000, 1, &Control::new()).unwrap();
    assert!(
        (found.nodes.value - 856_189.0).abs() < 4.0 * found.nodes.error
            && found.nodes.error < 10_000.0
    );
    assert!((found.solutions.value - 14_200.0).abs() < 4.0 * found.solutions.error);
    assert!(run("tree queens 25 --estimate --probes 1000", "").out.contains(" ± "));
}
