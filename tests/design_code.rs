//! Generated programs, which real compilers build and run.

use std::thread;

use assert_cmd::Command;
use backtrail_design::EXAMPLES;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use crate::design::outlines;
use crate::support::{Run, own_puzzles, run, seeded};

#[derive(PartialEq, Eq)]
pub enum Warnings {
    Allowed,
    Denied,
}

/// Builds an outline's program in a language, and runs it.
pub fn compiled_and_run(outline: &str, language: &str, input: &str, warnings: Warnings) -> Run {
    let code = run(&format!("design code --lang {language}"), outline);
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(code.status, 0, "{}", code.err);
    let (source, build, start) = match language {
        "rust" => ("a.rs", "rustc --edition 2021 -D warnings -C opt-level=0 a.rs", "./a"),
        "cpp" => (
            "a.cpp",
            "g++ -std=c++17 -Wall -Wextra -pedantic -Werror -Wno-unused-parameter a.cpp -o a",
            "./a",
        ),
        _ => ("a.py", "python3 -W error -m py_compile a.py", "python3 a.py"),
    };
    let lenient = build.replace("-D warnings", "--cap-lints allow").replace("-Werror", "-w");
    let build = if warnings == Warnings::Allowed { &lenient } else { build };
    std::fs::write(folder.path().join(source), &code.out).unwrap();
    let [built, ran] = [build, start].map(|line| {
        let mut shell = Command::new("sh");
        shell.args(["-c", line]).current_dir(&folder).write_stdin(input);
        let output = shell.timeout(std::time::Duration::from_secs(120)).output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Run {
            status: output.status.code().unwrap(),
            out: text(&output.stdout),
            err: text(&output.stderr),
        }
    });
    assert_eq!(built.status, 0, "{}\n{}", built.err, code.out);
    ran
}

fn in_every_language(outline: &str, input: &str, judge: impl Fn(Run) + Sync) {
    thread::scope(|scope| {
        for language in ["rust", "cpp", "python"] {
            scope.spawn(|| judge(compiled_and_run(outline, language, input, Warnings::Denied)));
        }
    });
}

#[test]
fn the_first_queens_are_found() {
    let outline = include_str!("../examples/design/queens-first.outline");
    run("design check", outline).is(0, "");
    in_every_language(outline, "", |ran| ran.is(0, "1 5 8 6 3 7 2 4\n"));
}

#[test]
fn all_queens_are_listed_and_counted() {
    let expected = run("queens list 8", "").out + "92\n";
    in_every_language(include_str!("../examples/design/queens-all.outline"), "", |ran| {
        ran.is(0, &expected)
    });
}

#[test]
fn a_sudoku_solver_with_native_input_agrees_with_ours() {
    let puzzles = format!("{}\n11{}\n", own_puzzles()[..3].join("\n"), ".".repeat(79));
    let expected = run("sudoku solve", &*puzzles).out;
    assert!(expected.ends_with("\nnone\n"));
    in_every_language(include_str!("fixtures/design-1-sudoku.outline"), &puzzles, |ran| {
        ran.is(0, &expected)
    });
}

#[test]
fn the_other_examples_print_what_they_print_when_run() {
    for name in ["sudoku", "subset-sum", "permutations", "knights-tour", "map-colouring"] {
        let outline = EXAMPLES.iter().find(|example| example.name == name).unwrap().text;
        let expected = run("design run", outline).out;
        in_every_language(outline, "", |ran| ran.is(0, &expected));
    }
}

#[test]
fn an_outline_s_own_names_win_over_the_built_in_ones() {
    let outline = r#"
use them
  @data len: int[2] = [4, 2]
  @data continue: int = min(len[0], len[1])
  @code continue += len(len) + max(1, 2)
  @code break
  @code print(continue)
procedure min(a, b) -> int:
  return a * b:
procedure break:
  @code print(-6 / 2)
procedure print(number):
  @rust println!("<{number}>");
  @cpp std::cout << '<' << number << ">\n";
  @python print(f"<{number}>")
"#;
    in_every_language(outline, "", |ran| ran.is(0, "<-3>\n<12>\n"));
}

#[test]
fn data_under_a_for_is_made_in_each_round_only_if_it_needs_the_counter() {
    let outline = "for i from 1 to 3:\n @data sum: int\n @data square: int = i * i\n \
                   @data next: int = square + 1\n add\n  @code sum += next\ncall print(sum):";
    run("design run", outline).is(0, "17\n");
}

#[test]
fn code_that_may_not_do_what_was_meant_gets_a_warning() {
    for (outline, warning) in [
        ("a\n @code print(1)\n @python pass", "1:1: warning: in python, `@python` runs instead"),
        ("a\n @data list: int[]\n @python list.append(1)", "must call it `list_`"),
        ("for i from 1 to 3\n a\n  @code print(1)", "1:1: warning: this is prose"),
    ] {
        let code = run("design code --lang python", outline);
        assert!(code.status == 0 && code.err.contains(warning), "{code:?}");
        assert!(run("design check", outline).err.contains(warning));
    }
    let twice = "a\n @data a: int[2]\n @code f(a, a)\nprocedure f(var a: int[2], b: int[2]):";
    assert!(run("design check", twice).err.contains("1:1: warning: rust will not lend `a`"));
    // Shared code is no concern of a language that has its own.
    let outline = "a\n @code nonsense\n @python pass";
    assert_eq!(run("design code --lang python", outline).status, 0);
    run("design run", outline).refuses("2:8: `nonsense` is not declared");
}

#[test]
fn the_first_version_of_the_format_still_runs() {
    in_every_language(include_str!("fixtures/design-1.outline"), "", |ran| ran.is(0, "10\n"));
}

#[test]
fn shared_code_means_the_same_everywhere() {
    let outline = r#"
try everything
  @data type: int = 7
  @data lambda: index = 2
  @data class: real = type / 2 + 0.5
  @data self: text = "a??/\b"
  @data grid: int[2][3]
  @data names: text[2]
  @data board: where the queens stand
  @data большой: int = 5000000000
  mix the types
    @code grid[1][lambda] = lambda - type
    @code names[1] = self
    @code type /= lambda
    @code type %= 4
    @code show(grid[1][2] * -(type - 1))
    @code show(большой / 1000000000 + -lambda)
  if class == 3.5 and not (type < 3 or names[1] != "a??/\b") or false:
    call show(1):
  if same(self, names[0]):
    call show(0):
  copy an array
    @data twin: int[2][3] = echo(grid)
    @code twin[1][2] += 1
    @code show(grid[1][2] - twin[1][2])
  for i: index from 4 down to 0 by 2:
    call show(i):
  for i from 1 to type:
    shrink the bound, which was read at the start
      @code type -= 1
      @code show(i + type - type)
  for i from 0 below 2:
    call pause:
  if even(10):
    call show(10):
procedure same(one: text, other: text) -> bool:
  return one == other:
procedure echo(grid: int[2][3]) -> int[2][3]:
  return grid:
procedure pause:
  call show(9):
procedure even(n) -> bool:
  if n == 0:
    return true:
  else:
    return odd(n - 1):
procedure odd(n) -> bool:
  count down
    @code n -= 1
  return n >= 0 and even(n):
procedure show(number):
  @rust print!("{number} ");
  @cpp std::cout << number << ' ';
  @python print(number, end=" ")
"#;
    in_every_language(outline, "", |ran| ran.is(0, "10 3 1 -1 4 2 0 1 2 3 9 9 10 "));
}

#[test]
fn any_prose_compiles_and_a_to_do_fails_loudly() {
    let mut runner = TestRunner::new(seeded(1));
    let mut outline = "@note coding: utf-7\nfirst {of} \"all\" \\\n".to_owned();
    outline += "for i from 1 to the end:\n  call fill(some list, a name, i):\n";
    outline += "procedure fill(var list: int[], name: text, n) -> text[2]:\n  while true:\n";
    (0..25).for_each(|_| outline += &outlines(false).new_tree(&mut runner).unwrap().current());
    in_every_language(&outline, "", |ran| {
        assert!(ran.status != 0 && ran.err.contains("first {of} \"all\" \\"), "{ran:?}");
    });
}

#[test]
fn a_condition_to_do_fails_only_when_it_is_reached() {
    let outline = "if false:\n  a step\nwhile it rains:\n  wait\n";
    in_every_language(outline, "", |ran| {
        assert!(ran.status != 0 && ran.err.contains("not yet refined: while it rains"), "{ran:?}");
    });
}

#[test]
fn code_is_indented_with_its_comments() {
    let code = run("design code examples/design/queens-first.outline --lang rust", "").out;
    assert!(code.contains("\n        } else {\n            // go back\n"));
    assert!(code.contains("\n    let mut row: usize = 0; // the first row without a queen\n"));
    assert!(code.contains("        }\n    }\n    true\n}\n"));
}

#[test]
fn check_lists_what_is_left() {
    let outline = "top\n  a\n    @python pass\n  if b:\n    @rust,cpp true\n    c\n  procedure f -> int:\n    @rust 1\n";
    run("design check --lang rust", outline)
        .is(1, "<stdin>:2:3: to do: a\n<stdin>:6:5: to do: c\n");
    let all = run("design check", outline);
    assert_eq!(
        all.lines()[..2],
        ["<stdin>:2:3: to do in rust, cpp: a", "<stdin>:4:3: to do in python: if b"]
    );
    let json = &run("design check --json", outline).json()[3];
    assert_eq!((&json["line"], &json["languages"][0]), (&7.into(), &"cpp".into()));
    let code = run("design code --lang rust", outline);
    assert!(code.status == 0 && code.out.contains("// TODO: a\n") && code.err.contains("2 to-dos"));
    run("design code", outline).refuses("give --lang");
}

#[test]
fn faults_in_code_are_named_with_line_and_column() {
    let nested = format!("a\n @data n: int = {}1", "(".repeat(500));
    for (outline, cause) in [
        ("a\n @code n = 1", "2:8: `n` is not declared"),
        ("a\n @data n: itn", "2:11: `itn` is no type"),
        ("a\n @data n = 1", "2:8: give its type"),
        ("a\n @data n: int\n @data n: bool", "3:8: `n` is already declared"),
        (
            "a\n @data n: int\n @code\n   n = 1\n   n = true",
            "5:8: this is bool, where int is needed",
        ),
        ("if a:\n @code 1 +", "2:11: a value should come here"),
        ("call f(1):", "1:6: there is no procedure `f`"),
        ("call f(1):\nprocedure f:", "1:6: `f` takes 0 arguments"),
        ("procedure f:\nprocedure f:", "2:11: there is already a procedure"),
        ("procedure f:\n return 1:", "2:2: this returns a value"),
        ("procedure f(a: int[2]):\n @code a[0] = 1", "2:8: this belongs to the caller"),
        ("for i from 1 to 2:\n a\n  @code i = 1", "3:9: the counter of a loop"),
        ("a\n @code break", "2:8: `break` needs a loop"),
        ("a\n @data a: int[3] = [1, 2]", "2:20: this has 2 elements, where int[3] is needed"),
        ("a\n @data a: int[3]\n @code append(a, 1)", "3:15: this is int[3], and no list"),
        ("a\n @code print(len(3), 1)", "2:14: `len` takes one array"),
        ("a\n @data\n  a: int[] = [1,\n  true]", "4:3: this is bool, where int"),
        (&nested, "2:47: this is nested over 30 deep"),
    ] {
        run("design check", outline).refuses(&format!("<stdin>:{cause}"));
    }
}

#[test]
fn whole_numbers_have_their_full_width_and_data_keeps_its_name() {
    let outline = r#"
count
  @data large: int = 100000 * 100000
  @data i_last: int = 3
  @data hits: int = 0
  move the bound
    @code i_last += 1
  for i from 1 to i_last:
    add the bound
      @code hits += i_last
  for k from 99999 to 100000:
    if k * k > 2000000000 and -k * k < -2000000000:
      add a hundred
        @code hits += 100
  print both
    @rust println!("{large} {hits}");
    @cpp std::cout << large << ' ' << hits << '\n';
    @python print(large, hits)
"#;
    in_every_language(outline, "", |ran| ran.is(0, "10000000000 216\n"));
}

#[test]
fn beside_python_code_division_is_pythons() {
    let printed = |last_line: &str| {
        let outline = format!("wrap\n  @data a: int = -7\n  @data b: int = a % 2\n  {last_line}\n");
        compiled_and_run(&outline, "python", "", Warnings::Denied).out
    };
    assert_eq!(printed("@python print(b)"), "1\n");
    assert_eq!(printed("@code print(b)"), "-1\n");
}
