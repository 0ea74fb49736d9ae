//! The command contract: lines, statuses, pipes and signals.

use std::io::{BufRead, BufReader, Read, Write};
#[cfg(unix)]
use std::process::Command;

use crate::oracle;
#[cfg(target_os = "linux")]
use crate::support::BACKTRAIL;
use crate::support::{own_puzzles, partial_grid, run, run_in, spawn};

const EMPTY: &str =
    ".................................................................................";

/// A unique puzzle, one with several solutions, and one with none.
fn three() -> [String; 3] {
    [
        own_puzzles()[0].into(),
        partial_grid(9, 100, 1).replace(['1', '2'], "."),
        format!("{:.<81}", "5...5"),
    ]
}

#[test]
fn lines_and_statuses() {
    let [unique, multiple, none] = three();
    run("sudoku check", &*unique).is(0, "unique\n");
    run("sudoku check", three().join("\n")).is(1, "unique\nmultiple\nnone\n");
    run("sudoku solve", &*none).is(1, "none\n");
    run("sudoku check", "").is(0, "");
    let count = oracle::count(&multiple, 100);
    run("sudoku count", three().join("\n")).is(0, &format!("1\n{count}\n0\n"));
    run("sudoku count --limit 2", three().join("\n")).is(0, "1\n2+\n0\n");
    let all = run("sudoku solve --all", format!("{multiple}\n{unique}"));
    assert_eq!(all.lines().len(), count + 1);
    assert!(
        oracle::solves(&multiple, all.lines()[0]) && oracle::solves(&unique, all.lines()[count])
    );
}

#[test]
fn bad_input_is_named_and_outranks_the_rest() {
    let [unique, _, none] = three();
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.txt"), format!("{none}\n{}\n{unique}\n", &unique[1..]))
        .unwrap();
    let result = run_in(folder.path(), "sudoku check a.txt missing.txt . -", &*unique);
    result.is(2, "none\ninvalid\nunique\nunique\n");
    for message in ["a.txt:2: the puzzle has 80 cells", "missing.txt: ", ".: this is a folder"] {
        result.refuses(message);
    }
    run("sudoku check --threads 0", "").refuses("--threads");
    run("sudoku check --time-limit soon", "").refuses("such as");
}

#[test]
fn a_puzzle_may_be_typed() {
    let [unique, ..] = three();
    run(&format!("sudoku check {unique} {}", "-".repeat(81)), "").is(1, "unique\nmultiple\n");
    run(&format!("sudoku check {}", &unique[1..]), "").refuses("80 cells");
    // Windows would take these for the folder itself and for the file.
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("1"), unique).unwrap();
    run_in(folder.path(), &format!("sudoku check {EMPTY} {:.<81}", 1), "")
        .is(1, "multiple\nmultiple\n");
}

#[test]
fn evidence_as_json_and_drawn() {
    let json = run("sudoku check --json", three().join("\n") + "\n123..").json();
    let results: Vec<_> = json.iter().map(|line| line["result"].as_str().unwrap()).collect();
    assert_eq!(results, ["unique", "multiple", "none", "invalid"]);
    let solutions = json[1]["solutions"].as_array().unwrap();
    assert_ne!(solutions[0], solutions[1]);
    assert!(
        solutions.iter().all(|solution| oracle::solves(&three()[1], solution.as_str().unwrap()))
    );
    assert_eq!(json[2]["cells"], serde_json::json!(["r1c1", "r1c5"]));
    let drawn = run("sudoku check --board", three().join("\n")).out;
    assert!(
        drawn.contains("two solutions differ") && drawn.contains("│[5] ·  · │ · [5]"),
        "{drawn}"
    );
}

#[test]
fn many_puzzles_keep_their_order_on_any_threads() {
    let lines: Vec<_> = (0..20_000)
        .map(
            |seed| {
                if seed % 4 == 3 { partial_grid(6, 80, seed) } else { partial_grid(9, 40, seed) }
            },
        )
        .collect();
    let one = run("sudoku solve --threads 1 --simd portable", lines.join("\n"));
    assert_eq!(one.lines().len(), lines.len());
    assert!(lines.iter().zip(one.lines()).all(|(line, solution)| oracle::solves(line, solution)));
    assert!(run("sudoku solve --threads 5", lines.join("\n")).out == one.out);
}

#[test]
fn a_limit_stops_only_what_is_unfinished() {
    let [unique, ..] = three();
    run("sudoku count --time-limit 1s", format!("{unique}\n{EMPTY}\n{unique}"))
        .is(3, "1\nstopped\n1\n");
    run("sudoku count --node-limit 5000", EMPTY).is(3, "stopped\n");
}

#[test]
fn a_time_limit_ends_an_endless_input() {
    let mut child = spawn("sudoku check --time-limit 50ms");
    let _still_open = child.stdin.take();
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[test]
fn a_writer_that_waits_gets_each_answer() {
    let mut child = spawn("sudoku check");
    let mut input = child.stdin.take().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap());
    let [unique, ..] = three();
    let drawn = run("sudoku convert --to grid", &*unique).out.trim_end().to_owned();
    for puzzle in [&unique, &drawn, "1.....3..4.....2", &unique] {
        input.write_all(format!("{puzzle}\n").as_bytes()).unwrap();
        let mut answer = String::new();
        output.read_line(&mut answer).unwrap();
        assert_eq!(answer, "unique\n");
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = spawn(&format!("sudoku solve --all {EMPTY}"));
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    run("sudoku solve -o /dev/full", own_puzzles()[0]).refuses("No space left");
    let full = std::fs::File::create("/dev/full").unwrap();
    let output =
        Command::new(BACKTRAIL).args(["queens", "count", "8"]).stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
}

#[test]
fn output_never_costs_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.txt");
    std::fs::write(&path, own_puzzles()[0]).unwrap();
    run_in(folder.path(), "sudoku convert a.txt --to csv -o ./a.txt", "")
        .refuses("overwrite an input");
    run_in(folder.path(), "sudoku convert missing.txt --to csv -o a.txt", "")
        .refuses("missing.txt");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), own_puzzles()[0]);
}

#[test]
#[cfg(unix)]
fn an_interrupt_leaves_whole_lines_even_in_a_full_pipe() {
    // The first is busy or blocked on its output, the second waits for input.
    for (args, width) in [(format!("sudoku solve --all {EMPTY}"), 82), ("sudoku check".into(), 7)] {
        let mut child = spawn(&args);
        let mut input = child.stdin.take().unwrap();
        let mut output = child.stdout.take().unwrap();
        writeln!(input, "{}", own_puzzles()[0]).unwrap();
        output.read_exact(&mut vec![0; width]).unwrap();
        assert!(
            Command::new("kill")
                .args(["-INT", &child.id().to_string()])
                .status()
                .unwrap()
                .success()
        );
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert_eq!(output.read_to_end(&mut Vec::new()).unwrap() % width, 0);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn millions_of_puzzles_stream_in_little_memory() {
    let mut child = spawn("sudoku check --threads 2");
    let mut input = child.stdin.take().unwrap();
    let output = child.stdout.take().unwrap();
    let block = (partial_grid(9, 90, 1) + "\n").repeat(1000);
    let writer = std::thread::spawn(move || {
        (0..2000).for_each(|_| input.write_all(block.as_bytes()).unwrap());
        input
    });
    assert_eq!(BufReader::new(output).lines().take(2_000_000).count(), 2_000_000);
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let peak = status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap();
    assert!(peak.parse::<u32>().unwrap() < 64 << 10, "{peak} kB");
    drop(writer.join());
    child.wait().unwrap();
}
