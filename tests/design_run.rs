//! Running designs: the command, the tree of calls, and the machine that a debugger drives.

use backtrail::{Control, Stop};
use backtrail_design::{
    AnswerKind, EXAMPLES, Language, Machine, Outline, Pause, Setup, Until, Value,
};

use crate::support::{Run, own_puzzles, run};

const FIBONACCI: &str = "\
show
  @code print(fib(3))
procedure fib(n) -> int:
  if n < 2:
    return n:
  return fib(n - 1) + fib(n - 2):
";

fn example(name: &str) -> Run {
    run(&format!("design run examples/design/{name}.outline"), "")
}

fn machine(text: &str) -> Machine {
    let setup = Setup { most_calls: 100, ..Setup::default() };
    Machine::new(&Outline::parse(text).unwrap().check().unwrap(), &setup).unwrap()
}

fn go(machine: &mut Machine, until: Until) -> Pause {
    machine.run(&until, &Control::new()).unwrap()
}

#[test]
fn the_examples_print_their_answers() {
    example("queens-first").is(0, "1 5 8 6 3 7 2 4\n");
    example("queens-all").is(0, &(run("queens list 8", "").out + "92\n"));
    example("subset-sum").is(0, "2 6 7\n3 5 7\n6 9\n");
    let solution = run("sudoku solve", own_puzzles()[0]).out;
    assert_eq!(example("sudoku").out.replace([' ', '\n'], ""), solution.trim());
    let orders = example("permutations");
    assert!(orders.lines().len() == 24 && orders.lines().is_sorted_by(|one, next| one < next));
    let colours = "WA red\nNT green\nSA blue\nQLD red\nNSW green\nVIC red\nTAS red\n";
    example("map-colouring").is(0, colours);

    let tour = example("knights-tour").out;
    let moves: Vec<usize> = tour.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let square = |number| moves.iter().position(|&it| it == number).unwrap();
    for [from, to] in (1..25).map(|number| [square(number), square(number + 1)]) {
        assert_eq!((from / 5).abs_diff(to / 5) * (from % 5).abs_diff(to % 5), 2, "{tour}");
    }
}

#[test]
fn the_packaged_examples_are_those_of_the_folder() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/design");
    assert_eq!(folder.read_dir().unwrap().count(), EXAMPLES.len());
    for example in EXAMPLES {
        let text = std::fs::read_to_string(folder.join(example.name).with_extension("outline"));
        assert_eq!(text.unwrap(), example.text, "copy it to crates/design/outlines");
        let checked = run("design check", example.text);
        assert_eq!(
            (checked.status, &*checked.err),
            (example.name.ends_with("-exercise").into(), "")
        );
    }
}

#[test]
fn a_fault_has_its_line_and_its_values() {
    let data = "a\n @data n: int = 9223372036854775807\n @data u: index\n @data r: real\n \
                @data g: int[2][3]\n @data l: int[]\n @code print(1)\n @code ";
    for (code, cause) in [
        ("n += 1", "9223372036854775807 + 1 overflows 64 bits"),
        ("n = abs(-n - 1)", "the opposite of -9223372036854775808 overflows"),
        ("n = 7 % u", "7 % 0 divides by zero"),
        ("r = 1 / r", "1.0 / 0.0 divides by zero"),
        ("u -= 1", "0 - 1 is below 0"),
        ("u = -n", "-9223372036854775807 is below 0"),
        ("g[u + 2][0] = 1", "index 2 is out of range, as `g` runs from 0 to 1"),
        ("n = g[1][-1]", "index -1 is out of range, as a row of `g` runs from 0 to 2"),
        ("l[0] = 1", "index 0 is out of range, as `l` is empty"),
        ("pop(l)", "`l` is empty"),
    ] {
        let ran = run("design run", format!("{data}{code}"));
        ran.is(2, "1\n");
        ran.refuses(&format!("<stdin>:8:8: {cause}"));
        ran.refuses("u = 0, r = 0.0, g = [[0, 0, 0], [0, 0, 0]], l = []");
    }
}

#[test]
fn runaway_programs_are_stopped() {
    let endless = run("design run", "call f(0):\nprocedure f(n):\n  call f(n + 1):");
    endless.refuses("<stdin>:3:3: calls are nested over 100000 deep");
    endless.refuses("in f(n = 99999), line 3");
    run("design run", "a\n @data a: int[4000000000][4000000000]")
        .refuses("2:8: the data needs more");
    let hoard = "while true:\n @data all: int[][500000]\n keep\n  @data one: int[500000]\n  @code append(all, one)";
    run("design run", hoard).refuses("more than 256 MB");
    let spin = "while true:\n a\n  @data list: int[1000]\n  @code list[0] = 1";
    run("design run --time-limit 50ms", spin).is(3, "stopped\n");
    // Each round's array is let go, or these would fill the memory.
    run("design run --node-limit 80000", spin).is(3, "stopped\n");
}

#[test]
fn to_dos_and_native_code_are_questions() {
    let outline = "get ready\n  @python import os\nif it rains:\n  call show(some numbers, a name):\n\
                   procedure show(list: real[], name: text):\n  @code print(name, list)";
    let stopped = run("design run", outline);
    assert!(stopped.status == 1 && stopped.err.contains("1:1: native code is not run: get ready"));
    assert!(run("design run --answer done", outline).err.contains("3:1: to do: if it rains"));
    run("design run --answer done --answer no", outline).is(0, "");
    let yes = "design run --answer done --answer yes --answer";
    run(&format!("{yes} 1,-2.5 --answer Ada"), outline).is(0, "Ada 1.0 -2.5\n");
    run(&format!("{yes} many"), outline).refuses("a value of type real[], such as [2.5, …]");
}

#[test]
fn a_design_runs_at_every_level() {
    let outline = "top\n  find\n    deep\n      @data n: int = 5\n      @code n += 1\n  show\n    @code print(n)";
    run("design run --level 0 --answer done", outline).is(0, "");
    assert!(run("design run --level 1", outline).err.contains("2:3: to do: find"));
    run("design run --level 1 --answer done", outline).is(0, "0\n");
    run("design run --level 1 --answer n=7", outline).is(0, "7\n");
    run("design run --level 2", outline).is(0, "6\n");
    for (example, level) in EXAMPLES.iter().flat_map(|it| (0..7).map(move |level| (it, level))) {
        let outline = Outline::parse(example.text).unwrap();
        let setup = Setup { level, ..Setup::default() };
        let mut machine = Machine::new(&outline.check().unwrap(), &setup).unwrap();
        while let Pause::Question(_) = go(&mut machine, Until { step: 300, ..Until::default() }) {
            assert!(["done", "no", "0"].iter().any(|answer| machine.answer(answer).is_ok()));
        }
    }
}

#[test]
fn an_answer_may_change_data_or_else_changes_nothing() {
    let mut machine =
        machine("fill\n @data grid: int[2][2]\n @data word: text\nshow\n @code print(grid, word)");
    go(&mut machine, Until::default());
    for wrong in ["grid[0][0] = 9; grid[2][0] = 1", "grid[0] = 1", "other = 1", "word[0] = a", "hm"]
    {
        assert!(machine.answer(wrong).is_err(), "{wrong}");
    }
    machine.answer("grid[0][1] = -3; grid[1] = 4 5; word = \"a;b\";").unwrap();
    go(&mut machine, Until::default());
    assert_eq!(machine.output(), "0 -3 4 5 a;b\n");
}

#[test]
fn a_trace_lists_the_steps() {
    let traced = run("design run --trace", FIBONACCI.replace("fib(3)", "fib(1)"));
    traced.is(0, "1\n");
    assert_eq!(traced.err, "   1  show\n   3    fib(n = 1)\n   4    if n < 2\n   5    return n\n");
}

#[test]
fn the_tree_of_calls_is_drawn() {
    let tree = "<stdin>: 5 calls\nstart  printed\n│ fib(3) → 2\n│ │ fib(2) → 1\n│ │ │ fib(1) → 1\n\
                │ │ │ fib(0) → 0\n│ │ fib(1) → 1\n";
    run("tree design --to text", FIBONACCI).is(0, tree);
    assert!(run("tree design --to text --depth 1", FIBONACCI).out.ends_with("│ fib(3) → 2  cut\n"));
    assert!(run("tree design --max-nodes 3", FIBONACCI).err.contains("cut at 3 nodes"));
    assert_eq!(run("tree design --to dot", FIBONACCI).out.matches(" -> ").count(), 5);
    run("tree design --only fob", FIBONACCI).refuses("no procedure `fob`");

    let queens =
        &run("tree design examples/design/queens-all.outline --only complete --json", "").json()[0];
    let nodes = queens["nodes"].as_array().unwrap();
    assert_eq!((&nodes[1]["size"], &nodes[1]["result"]), (&2057.into(), &"92".into()));
    assert_eq!(nodes[1..].iter().filter(|node| node["kind"] == "printed").count(), 92);
}

#[test]
fn a_machine_steps_into_over_and_back() {
    let start = machine(FIBONACCI);
    let mut stepped = start.clone();
    let mut lines = Vec::new();
    while go(&mut stepped, Until { step: 0, ..Until::default() }) == Pause::Step {
        lines.push(stepped.line());
        let mut again = start.clone();
        go(&mut again, Until { step: stepped.steps(), ..Until::default() });
        assert_eq!(
            (again.frame(again.depth() - 1), again.calls()),
            (stepped.frame(stepped.depth() - 1), stepped.calls())
        );
    }
    assert_eq!(lines, [1, 3, 4, 6, 3, 4, 6, 3, 4, 5, 3, 4, 5, 3, 4, 5]);
    assert_eq!((stepped.counts(), stepped.output()), (&[1, 5, 5, 3, 2][..], "2\n"));

    let mut machine = start;
    go(&mut machine, Until { lines: &[5], ..Until::default() });
    let stack: Vec<_> = (0..machine.depth()).map(|depth| machine.frame(depth).line).collect();
    assert_eq!(stack, [1, 6, 6, 5]);
    assert_eq!(machine.frame(2).variables, [("n".into(), Value::Whole(2))]);
    assert_eq!(go(&mut machine, Until { depth: 3, ..Until::default() }), Pause::Step);
    assert_eq!((machine.steps(), machine.line()), (14, 3));
}

#[test]
fn a_machine_goes_on_after_a_stop_or_an_answer() {
    let mut machine =
        machine("for i from 1 to the last:\n  show\n    @code print(i, i, i, i, i, i)");
    let Pause::Question(question) = go(&mut machine, Until::default()) else { panic!() };
    assert_eq!(question.wanted, AnswerKind::Value("int".into()));
    assert!(machine.answer("i").is_err() && machine.answer(" 40000 ").is_ok());
    let limited = Control::new().with_node_limit(5);
    assert_eq!(machine.run(&Until::default(), &limited), Err(Stop::NodeLimit));
    assert_eq!(go(&mut machine, Until::default()), Pause::End);
    assert_eq!(machine.counts(), [40_001, 40_000]);
    assert!(machine.is_output_cut() && machine.output().len() <= 1 << 20);
}

#[test]
fn each_line_of_code_knows_its_step() {
    for language in Language::ALL {
        let program = Outline::parse(FIBONACCI).unwrap().program(language).unwrap();
        assert_eq!(program.origins.len(), program.source.lines().count());
        for (code, line) in [("fib(3)", 1), ("n < 2", 4), ("return n", 5), ("fib(n - 2)", 6)] {
            let index = program.source.lines().position(|it| it.contains(code)).unwrap();
            assert_eq!(program.origins[index], line, "{code} in {}", program.source);
        }
    }
}

#[test]
fn the_longest_sum_and_the_deepest_outline_run() {
    let nest: String = (0..199).map(|depth| format!("{}if true:\n", " ".repeat(depth))).collect();
    let margin = " ".repeat(199);
    let text = format!("{nest}{margin}add\n{margin} @code print(1{})", " + 1".repeat(498));
    let mut machine = machine(&text);
    go(&mut machine, Until::default());
    assert_eq!(machine.output(), "499\n");
    assert!(Outline::parse(&text).unwrap().program(Language::Cpp).is_ok());
}

#[test]
fn a_slip_is_named_with_its_cause() {
    for (slip, said) in [
        ("if m > 2:\n  x", "3:5: warning: `m` is not declared here, so this is prose"),
        ("if n % 2:\n  x", "3:5: warning: this is int, where bool is needed"),
        ("for i from 1 to n + m:\n  x", "3:22: warning: `m` is not declared"),
        ("call f(n):\nprocedure f(k: int[]):\n x", "3:9: warning: this is int, where int[]"),
        ("n = n + 1", "3:2: warning: this is prose, and a to-do; put it in a `@code`"),
        ("call print(n)", "3:2: warning: this is prose, and a to-do; end it with a colon"),
        ("procedure f -> int:\n  return 1", "4:3: warning: this is prose, and a to-do; end"),
        ("while n > 0:\n  @data half: int = n / 2\n  x", "4:9: warning: this is worked out once"),
        ("if n > 0:\n  @code n = 1", "4:9: warning: this `@code` stands for the line above"),
        ("while n > 0:\n  @code n -= 1", "4:9: this `@code` stands for the line above"),
        ("for i from 1 to 3:\n  @code print(i)", "4:9: this `@code` stands for the line above"),
        ("@code n = 1;", "without `;`"),
        ("@code print(True)", "write `true` or `false`"),
        ("@code return n", "a structure is a step of its own"),
    ] {
        for command in ["design run", "design check"] {
            let err = run(command, format!("a\n @data n: int = 3\n {slip}\n")).err;
            assert!(err.contains(said), "{slip}: {err}");
        }
    }
    let prose = "a\n @data n: int\n if n is odd:\n  return the books\n while hungry:\n  call mum\n";
    assert_eq!(run("design check", prose).err, "");
}

#[test]
fn the_statistics_say_that_a_node_is_a_step() {
    let err = run("design run --stats", FIBONACCI).err;
    assert!(
        err.ends_with("as nodes: steps of the design that are reached; no backtracks\n"),
        "{err}"
    );
}
