//! Exact cover: every engine against brute force, the format, and the command.

use std::ops::ControlFlow;

use backtrail::cover::{Cover, Engine, OptionError, Recall, Solver, Tuning, read};
use backtrail::{Control, Stop};
use backtrail_cover::{Plain, Plan, Scheme, constraints};
use backtrail_search::stored::Shard;
use backtrail_search::{Finding, Learner, Literal, Meter, walk};
use proptest::prelude::*;

use crate::support::{every_vector_path, run, seeded};

/// Primary items by their bounds, then secondary ones. An entry is an item and a colour, 0 for none.
#[derive(Clone, Debug)]
struct Small {
    bounds: Vec<(usize, usize)>,
    options: Vec<Vec<(usize, u8)>>,
}

const SECONDARY: usize = 3;

impl Small {
    fn text(&self) -> String {
        let primary = self.bounds.iter().enumerate().map(|(i, (a, b))| format!("{a}:{b}|i{i} "));
        let secondary = (0..SECONDARY).map(|i| format!(" i{}", self.bounds.len() + i));
        let mut text: String = primary.chain(["|".into()]).chain(secondary).collect();
        for option in &self.options {
            text.push('\n');
            for (item, colour) in option {
                text +=
                    &if *colour == 0 { format!("i{item} ") } else { format!("i{item}:c{colour} ") };
            }
        }
        text
    }

    /// Tries every set of options.
    fn solutions(&self) -> Vec<Vec<usize>> {
        let holds = |chosen: &Vec<usize>| {
            let colours = |item| -> Vec<u8> {
                let entries = chosen.iter().flat_map(|&option| &self.options[option]);
                entries.filter(|entry| entry.0 == item).map(|entry| entry.1).collect()
            };
            let agree = |all: Vec<u8>| all.len() < 2 || all.iter().all(|&c| c != 0 && c == all[0]);
            let primary = self.bounds.len();
            chosen.iter().all(|&option| self.options[option].iter().any(|entry| entry.0 < primary))
                && self
                    .bounds
                    .iter()
                    .enumerate()
                    .all(|(i, &(a, b))| (a..=b).contains(&colours(i).len()))
                && (primary..primary + SECONDARY).all(|item| agree(colours(item)))
        };
        let n = self.options.len();
        let sets =
            (0..1u32 << n).map(|set| (0..n).filter(|option| set >> option & 1 != 0).collect());
        let mut solutions: Vec<_> = sets.filter(holds).collect();
        solutions.sort();
        solutions
    }
}

fn small() -> impl Strategy<Value = Small> {
    let bound = prop_oneof![3 => Just((1, 1)), 1 => Just((0, 1)), 2 => (0..3usize, 0..3usize).prop_map(|(a, more)| (a, a + more))];
    let single = prop_oneof![3 => Just((1, 1)), 1 => Just((0, 1))];
    let bounds =
        prop_oneof![prop::collection::vec(bound, 1..6), prop::collection::vec(single, 1..6)];
    bounds.prop_flat_map(|bounds| {
        let primary = bounds.len();
        let option = prop::collection::btree_map(0..primary + SECONDARY, 0..3u8, 1..4).prop_map(
            move |entries| {
                entries
                    .into_iter()
                    .map(|(item, colour)| (item, if item < primary { 0 } else { colour }))
                    .collect()
            },
        );
        prop::collection::vec(option, 0..13)
            .prop_map(move |options| Small { bounds: bounds.clone(), options })
    })
}

fn solver(text: &str, engine: Engine, recall: Recall, memory: usize) -> Solver {
    let mut tuning = Tuning::default();
    (tuning.engine, tuning.recall, tuning.memory) = (engine, recall, memory);
    Solver::tuned(read(text.as_bytes()).unwrap().cover(), tuning).unwrap()
}

fn listed(solver: &Solver, control: &Control) -> Vec<Vec<usize>> {
    let mut all = Vec::new();
    let visit = |solution: &[usize]| {
        all.push(solution.to_vec());
        ControlFlow::Continue(())
    };
    solver.for_each_solution(control, visit).unwrap();
    all
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn every_engine_agrees_with_brute_force(problem in small()) {
        let text = problem.text();
        let expected = problem.solutions();
        let listing = read(text.as_bytes()).unwrap();
        let control = Control::new();
        let in_order: Vec<_> =
            backtrail::search::solutions(Plain::new(&listing).unwrap(), &control).map(|state| state.unwrap().taken()).collect();
        let mut sorted = in_order.clone();
        sorted.sort();
        prop_assert_eq!(&sorted, &expected);
        for (engine, control) in every_vector_path().map(|c| (Engine::Bitset, c)).chain([(Engine::Sparse, control)]) {
            for recall in [Recall::Always, Recall::Never] {
                prop_assert_eq!(solver(&text, engine, recall, 1 << 20).count(&control).unwrap(), expected.len() as u128);
            }
            let solver = solver(&text, engine, Recall::Auto, 0);
            prop_assert_eq!(&listed(&solver, &control), &in_order);
            prop_assert_eq!(&solver.solutions(&control).map(Result::unwrap).collect::<Vec<_>>(), &in_order);
            prop_assert_eq!(solver.first(&control).unwrap(), in_order.first().cloned());
            let sweep = Plan::new(&solver, Shard::WHOLE, Some(Scheme::Sweep), None, &control).unwrap();
            prop_assert_eq!(walk::count(&sweep, None, &control).unwrap(), expected.len() as u128);
            let any = solver.solve(expected.len() as u64 % 3, &control).unwrap();
            prop_assert!(any.map_or(expected.is_empty(), |any| expected.contains(&any)));
        }
    }

    #[test]
    fn the_learner_agrees_with_brute_force(problem in small()) {
        let mut learner = Learner::of(&constraints(read(problem.text().as_bytes()).unwrap().cover()));
        for (option, entries) in (0..).zip(&problem.options) {
            if entries.iter().all(|entry| entry.0 >= problem.bounds.len()) {
                learner.add_clause([Literal::left(option)]);
            }
        }
        let control = Control::new();
        let mut meter = Meter::start(&control).unwrap();
        let mut found = Vec::new();
        while let Finding::Solution(taken) = learner.next_solution(u64::MAX, &mut meter).unwrap() {
            found.push((0..problem.options.len()).filter(|&it| taken.contains(&(it as u32))).collect::<Vec<_>>());
        }
        found.sort();
        prop_assert_eq!(found, problem.solutions());
    }
}

pub fn queens(n: usize) -> String {
    let lines = |kinds: [&'static str; 2], count| {
        (0..count).map(move |i| format!("{}{i} {}{i} ", kinds[0], kinds[1]))
    };
    let squares = (0..n * n)
        .map(|i| (i / n, i % n))
        .map(|(r, c)| format!("\nr{r} c{c} a{} b{}", r + c, n + r - c));
    lines(["r", "c"], n)
        .chain(["| ".into()])
        .chain(lines(["a", "b"], 2 * n))
        .chain(squares)
        .collect()
}

pub fn dominoes(rows: usize, columns: usize) -> String {
    let cells = 0..rows * columns;
    let across = cells
        .clone()
        .filter(|cell| (cell + 1) % columns != 0)
        .map(|cell| format!("\n{cell} {}", cell + 1));
    let down = cells.clone().skip(columns).map(|cell| format!("\n{} {cell}", cell - columns));
    cells.map(|cell| format!("{cell} ")).chain(across).chain(down).collect()
}

/// Many options over few items, so that sizes pass 255 and tables take many words.
fn crowded(options: usize, bounds: &str, colours: usize) -> String {
    let mut random = backtrail_search::Random::new(1);
    let mut text = format!("{bounds}p0 p1 p2 {bounds}p3 | s0 s1 s2 s3 s4");
    for _ in 0..options {
        text += &format!("\np{}", random.below(4));
        text.extend((0..5).map(|item| format!(" s{item}:{}", random.below(colours))));
    }
    text
}

#[test]
fn larger_problems_give_one_order_whatever_the_engine_and_threads() {
    let padded = queens(9).replacen(
        "r0",
        &format!("{} r0", (0..800).map(|i| format!("x{i} ")).collect::<String>()),
        1,
    ) + &(0..2)
        .map(|_| (0..800).fold("\n".to_string(), |line, i| line + &format!("x{i} ")))
        .collect::<String>();
    for text in [queens(10), dominoes(6, 6), crowded(1100, "", 3), crowded(1100, "1:2|", 3), padded]
    {
        let expected = listed(
            &solver(&text, Engine::Sparse, Recall::Never, 0),
            &Control::new().with_threads(1),
        );
        assert!(expected.len() > 100);
        for (engine, threads) in [(Engine::Auto, 1), (Engine::Auto, 3), (Engine::Bitset, 8)] {
            let control = Control::new().with_threads(threads);
            // So little memory that the table forgets all the time.
            for (recall, memory) in [(Recall::Auto, 1 << 24), (Recall::Always, 1 << 18)] {
                assert_eq!(
                    solver(&text, engine, recall, memory).count(&control).unwrap(),
                    expected.len() as u128
                );
            }
            assert!(listed(&solver(&text, engine, Recall::Never, 0), &control) == expected);
        }
    }
}

/// The sparse engine keeps an item of up to 64 options in one way, and a longer one in another.
#[test]
fn items_on_both_sides_of_64_options_list_as_the_plain_solver_does() {
    let control = Control::new().with_threads(1);
    for (options, bounds) in (230..290).step_by(6).zip(["", "2|", "1:2|"].into_iter().cycle()) {
        let text = crowded(options, bounds, 2);
        let listing = read(text.as_bytes()).unwrap();
        let plain = backtrail::search::solutions(Plain::new(&listing).unwrap(), &control);
        let expected: Vec<_> = plain.map(|state| state.unwrap().taken()).collect();
        let sparse = solver(&text, Engine::Sparse, Recall::Auto, 1 << 20);
        assert!(!expected.is_empty() && listed(&sparse, &control) == expected, "{options}");
        assert_eq!(sparse.count(&control).unwrap(), expected.len() as u128);
    }
}

#[test]
fn counts_do_not_overflow() {
    // Strips two squares wide are counted by Fibonacci's numbers.
    let mut before = backtrail::Count::from(1);
    let mut count = backtrail::Count::from(1);
    for _ in 1..1000 {
        before += &count;
        std::mem::swap(&mut before, &mut count);
    }
    assert!(
        count.to_string().starts_with("70330367711422815821835254877") && count.to_u128().is_none()
    );
    run("cover count", dominoes(1000, 2)).is(0, &format!("{count}\n"));
    let free = format!("0:200|a{}", "\na".repeat(130));
    run("cover count --json", free)
        .is(0, "{\"result\":\"counted\",\"count\":1361129467683753853853498429727072845824}\n");
    run("cover count", format!("150|a{}", "\na".repeat(152))).is(0, "11476\n");
}

#[test]
fn a_long_strip_is_counted_by_remembering() {
    // By a transfer matrix.
    let tilings = "1018709947455280816268549971911937229829916589861581662323307808269333200303622637672239247963164682780544982353221\n";
    for engine in ["auto", "sparse"] {
        run(&format!("cover count --engine {engine} --node-limit 3000000"), dominoes(120, 8))
            .is(0, tilings);
    }
}

#[test]
fn depth_has_no_limit() {
    let items: String = (0..100_000).map(|i| format!("{i} ")).collect();
    let twice: String = (0..200_000).map(|i| format!("\n{}", i / 2)).collect();
    assert_eq!(run("cover first", items.clone() + &twice).out.matches('|').count(), 99_999);
    run("cover first --method recursive", items + &twice).refuses("at most");
}

#[test]
fn the_format() {
    let text = "\u{feff}| a comment\r\n\r\n  größe 色 | s\r\ngröße\ts:dark-red\r\n | again\r\n色 s:dark-red\r\n色 s\r\ns:x\r\n色  s:dark-red";
    let all = run("cover list", text);
    all.is(0, "größe\ts:dark-red | 色 s:dark-red\ngröße\ts:dark-red | 色  s:dark-red\n");
    assert_eq!(all.err, "<stdin>:8: warning: the option has no primary item, and is dropped\n");
    let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    run("cover count", utf16).is(0, "2\n");
    run("cover count", b"caf\xe9 b\rcaf\xe9\rb\r".to_vec()).is(0, "1\n");
    run("cover first", "a b\na").is(1, "none\n");
    run("cover count", "a b\na").is(0, "0\n");
    assert!(run("cover count", "a b\na").err.contains("item `b` is in no option"));
    run("cover list", "0:1|a\na").is(0, "\na\n");
    assert_eq!(
        run("cover first --json", "a b\nb\na b\na").json()[0]["numbers"],
        serde_json::json!([2])
    );
    for (text, cause) in [
        ("a b\na c", ":2: `c` is not in the line of items"),
        ("a b\n\nb a b", ":3: `b` repeats"),
        ("a | s\na s:1 s:1", ":2: `s:1` repeats"),
        ("a | s\na:red", ":2: `a:red` colours a primary"),
        ("a | s\na s:", ":2: `s:` has no colour"),
        ("|\na | a", ":2: item `a` is listed twice"),
        ("a | b | c", "second lone"),
        ("a | 2|s", "secondary item cannot"),
        ("3:2|a", "lower bound"),
        ("a|b", "multiplicity is written"),
        ("99999999999|a", "at most"),
        ("a:b", "cannot have"),
        ("# title\na b", "starts with `|`"),
        ("a\na | note", ":2: an option cannot"),
        ("| nothing", "no line of items"),
        ("a\n\0", ":2: this is a binary"),
    ] {
        run("cover count", text).refuses(cause);
    }
    run("cover count --engine bitset", format!("200|a{}", "\na".repeat(300)))
        .refuses("bitset engine");
}

#[test]
fn the_examples() {
    for (name, count) in [("langford", 2), ("pentominoes", 8), ("diagonal-sudoku", 1), ("rota", 7)]
    {
        run(&format!("cover count examples/cover/{name}.dlx"), "").is(0, &format!("{count}\n"));
    }
    let fast = run("cover list examples/cover/rota.dlx", "").out;
    run("cover list examples/cover/rota.dlx --method recursive", "").is(0, &fast);
    let tree = run("tree cover examples/cover/langford.dlx --to text", "");
    assert!(tree.lines()[0].ends_with("2 solutions") && tree.out.contains("4 p1 p6"), "{tree:?}");
}

#[test]
fn the_builder_refuses_a_bad_option_whole() {
    let mut cover = Cover::new();
    let mut other = Cover::new();
    let a = cover.primary();
    let b = cover.primary_within(1..);
    let stranger = [other.primary(), other.primary(), other.primary()][2];
    assert_eq!(cover.option([a, b, a]), Err(OptionError::Repeated(2)));
    assert_eq!(cover.option([a, stranger]), Err(OptionError::Unknown(1)));
    assert_eq!(cover.option([a.coloured(1)]), Err(OptionError::ColouredPrimary(0)));
    assert_eq!((cover.option([a, b]), cover.option([b])), (Ok(0), Ok(1)));
    assert_eq!(listed(&Solver::new(&cover), &Control::new()), [vec![0], vec![0, 1]]);
}

#[test]
fn limits_stop_it() {
    let solver = solver(&queens(30), Engine::Auto, Recall::Auto, 1 << 20);
    assert_eq!(solver.count(&Control::new().with_node_limit(100_000)), Err(Stop::NodeLimit));
    run("cover count --time-limit 50ms", queens(30)).is(3, "stopped\n");
    let listed = run("cover list --node-limit 300000", queens(16));
    assert!(listed.lines().len() > 100);
    let whole = solver_order(16, listed.lines().len() - 1);
    assert_eq!((listed.status, listed.out), (3, whole + "stopped\n"));
}

/// The first lines of the list of solutions.
fn solver_order(n: usize, lines: usize) -> String {
    let listing = read(queens(n).as_bytes()).unwrap();
    let line = |solution: Vec<usize>| {
        solution.iter().map(|&o| listing.option(o)).collect::<Vec<_>>().join(" | ") + "\n"
    };
    Solver::new(listing.cover())
        .solutions(&Control::new())
        .take(lines)
        .map(|s| line(s.unwrap()))
        .collect()
}

#[test]
fn slashes_start_a_comment_and_a_bar_needs_no_spaces() {
    for text in [
        "// one\n//two\na b | x y\na x\n  // b\nb y\nb x",
        "a b | x y // the items\na x // first\nb y //second\nb x",
        "// a b\na b |x y\n// a\na x\nb y\nb x",
        "a b| x y\na x\nb y\nb x",
    ] {
        run("cover list", text).is(0, "a x | b y\n");
    }
    run("cover list", "a b // two of them\na\nb").is(0, "a | b\n");
    run("cover list", "+ // *\n// *\n+\n").is(0, "// * | +\n");
    run("cover count", "a 2| b\na").refuses("no name");
    run("cover count", "// nothing\n").refuses("no line of items");
}

#[test]
fn an_item_belongs_to_its_problem_and_to_later_clones() {
    use backtrail::cover::OptionError::Unknown;
    let mut cover = Cover::new();
    let own = cover.primary();
    assert_eq!(cover.option([own, Cover::new().primary()]), Err(Unknown(1)));
    let mut clone = cover.clone();
    let later = cover.primary();
    let of_clone = clone.primary();
    assert_eq!(clone.option([own, later]), Err(Unknown(1)));
    assert_eq!(clone.option([own, of_clone]), Ok(0));
}

#[test]
fn every_engine_counts_the_same_steps() {
    let stats = |text: &str, engine| {
        let control = Control::new().with_threads(1);
        solver(text, engine, Recall::Never, 0).count(&control).unwrap();
        control.stats()
    };
    for engine in [Engine::Bitset, Engine::Sparse] {
        // The start, and two choices that each force one more option.
        let by_hand = stats("a b c\na\nb c\na b\nc", engine);
        assert_eq!([by_hand.nodes, by_hand.tried, by_hand.backtracks, by_hand.depth], [5, 4, 0, 2]);
    }
    let bitset = stats(&queens(9), Engine::Bitset);
    let sparse = stats(&queens(9), Engine::Sparse);
    assert!(bitset.backtracks > 500);
    assert_eq!([bitset.backtracks, bitset.depth], [sparse.backtracks, sparse.depth]);
}

#[test]
fn problems_that_just_fit_in_registers_and_just_do_not() {
    for control in every_vector_path() {
        for (items, each) in [(1, 255), (1, 256), (3, 85), (64, 2), (65, 2), (64, 3)] {
            let names: String = (0..items).map(|item| format!("i{item} ")).collect();
            let options = (0..items * each).map(|option| format!("\ni{}", option % items));
            let text = names + &String::from_iter(options);
            let bitset = solver(&text, Engine::Bitset, Recall::Always, 1 << 20);
            assert_eq!(walk::count(&bitset, None, &control).unwrap(), u128::from(each).pow(items));
            let first = |solver: Solver| Vec::from_iter(solver.solutions(&control).take(300));
            assert_eq!(first(bitset), first(solver(&text, Engine::Sparse, Recall::Never, 0)));
        }
    }
}
