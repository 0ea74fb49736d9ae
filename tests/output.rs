//! No result is lost on its way out, and none comes long after the time limit.

use std::fs::{self, File};
use std::process::Command;

use crate::support::{BACKTRAIL, own_puzzles, run, run_in};

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_work() {
    let folder = tempfile::tempdir().unwrap();
    let empty = ".".repeat(81);
    // None of these would end.
    for work in ["queens count 32", "queens first 900", &format!("sudoku count {empty}")] {
        for output in ["missing/x.txt", "."] {
            run_in(folder.path(), &format!("{work} -o {output}"), "").refuses("cannot write to");
        }
    }
}

#[test]
fn a_refusal_neither_makes_nor_empties_the_output() {
    let folder = tempfile::tempdir().unwrap();
    let here = |args| run_in(folder.path(), args, "");
    fs::write(folder.path().join("old"), "kept").unwrap();
    here("cover count -o old").refuses("no line of items");
    here("cover count -o new").refuses("no line of items");
    here("sudoku solve new -o new").refuses("overwrite an input");
    assert_eq!(fs::read_to_string(folder.path().join("old")).unwrap(), "kept");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
#[cfg(target_os = "linux")]
fn a_count_outlives_a_full_disk() {
    run("queens count 8 -o /dev/full", "").refuses("the result is 92");
}

#[test]
fn appending_to_an_input_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("p.txt");
    fs::write(&path, own_puzzles()[0]).unwrap();
    for argument in [path.as_os_str(), "-".as_ref()] {
        let mut command = Command::new(BACKTRAIL);
        command.args(["sudoku", "solve"]).arg(argument).stdin(File::open(&path).unwrap());
        let output =
            command.stdout(File::options().append(true).open(&path).unwrap()).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert_eq!(fs::read_to_string(&path).unwrap(), own_puzzles()[0]);
    }
}

#[test]
fn the_file_on_standard_input_is_not_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("p.txt");
    fs::write(&path, own_puzzles()[0]).unwrap();
    let mut command = Command::new(BACKTRAIL);
    command.args(["sudoku", "solve", "-o"]).arg(&path).stdin(File::open(&path).unwrap());
    assert_eq!(command.output().unwrap().status.code(), Some(2));
    assert_eq!(fs::read_to_string(&path).unwrap(), own_puzzles()[0]);
}

#[test]
fn a_new_checkpoint_is_not_overwritten_under_another_name() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("sub")).unwrap();
    let count = |output: &str| {
        run_in(folder.path(), &format!("queens count 8 --checkpoint c -o {output}"), "")
    };
    count("sub/../c").refuses("overwrite the checkpoint");
    if folder.path().join("SUB").exists() {
        count("C").refuses("overwrite the checkpoint");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn every_picture_takes_its_format_from_its_name_by_one_rule() {
    let folder = tempfile::tempdir().unwrap();
    for (command, input, usual, opening) in [
        ("tree queens 4", "", "an SVG", "<svg"),
        ("design draw", "a\n  b", "an SVG", "<svg"),
        ("sudoku print", own_puzzles()[0], "a PDF", "%PDF"),
    ] {
        let draw = |name: &str, opening: &str| {
            let result = run_in(folder.path(), &format!("{command} -o {name}"), input);
            result.is(0, "");
            assert!(fs::read(folder.path().join(name)).unwrap().starts_with(opening.as_bytes()));
            result.err
        };
        assert_eq!(draw("a.SVG", "<svg"), "");
        assert_eq!(draw("week.3", opening), "");
        for ending in ["jpeg", "png", "webp"] {
            let warning = format!("the file will hold {usual}, not {ending}\n");
            assert_eq!(draw(&format!("a.{ending}"), opening), warning);
        }
    }
    assert!(run_in(folder.path(), "tree queens 4 -o a.pdf", "").err.contains("an SVG, not pdf"));
}

#[test]
fn a_time_limit_holds_while_a_large_result_is_put_together() {
    run("queens place 100000000 --time-limit 1ms", "").is(3, "stopped\n");
    let tree = run("tree queens 20 --expand --max-nodes 20000000 --time-limit 500ms --json", "");
    assert_eq!(tree.status, 3);
    assert_eq!(tree.json()[0]["nodes"][0]["kind"], "cut");
}

#[test]
fn the_start_of_a_tree_is_marked_where_it_is_cut() {
    use backtrail::search::{NodeKind, SearchTree, TreeOptions};
    let problem = backtrail::queens::Queens::new(4);
    let tree = SearchTree::record(problem, TreeOptions::default(), &backtrail::Control::new());
    let kinds: Vec<_> = tree.first_nodes(4).nodes().iter().map(|node| node.kind).collect();
    assert_eq!(kinds, [NodeKind::Cut, NodeKind::Failed, NodeKind::Cut, NodeKind::Cut]);
    assert_eq!(tree.first_nodes(usize::MAX).nodes(), tree.nodes());
}

#[test]
fn merge_takes_the_records_in_a_folder() {
    let folder = tempfile::tempdir().unwrap();
    let here = |args: &str| run_in(folder.path(), args, "");
    here("merge .").refuses("no shard record");
    fs::write(folder.path().join("job.log"), "Seq\tHost\n").unwrap();
    here("queens count 9 --shard 1/3 -o 1.json --checkpoint c.json");
    here("queens count 9 --shard 2/3 -o second");
    here("merge .").refuses("missing 1 of 3 shards: 3");
    here("queens count 9 --shard 3/3 -o 3.json");
    for _again in 0..2 {
        here("merge . -o total.json").is(0, "");
    }
    assert_eq!(fs::read_to_string(folder.path().join("total.json")).unwrap(), "352\n");
    here("merge . -o 1.json").refuses("overwrite an input");
}

#[test]
fn help_offers_only_the_methods_that_a_command_takes() {
    let offers_random = |command| run(&format!("{command} --help"), "").out.contains("monte-carlo");
    let exhaustive = [
        "cover first",
        "cover list",
        "cover count",
        "queens count",
        "queens list",
        "sudoku check",
        "sudoku count",
    ];
    assert!(!exhaustive.into_iter().any(offers_random));
    assert!(["sudoku solve", "queens first", "queens place"].into_iter().all(offers_random));
}
