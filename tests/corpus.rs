//! Real inputs with known answers. They are not ours to ship, so these tests are ignored unless
//! `scripts/test` finds the folder, which it names in `BACKTRAIL_CORPUS`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use backtrail::Vectors;

use crate::oracle;
use crate::setting::sound_steps;
use crate::support::{Run, disguise, puzzle, run, run_in};

fn folder() -> PathBuf {
    std::env::var_os("BACKTRAIL_CORPUS").expect("BACKTRAIL_CORPUS names the corpus").into()
}

fn text(name: &str) -> String {
    std::fs::read_to_string(folder().join(name)).unwrap()
}

fn run_here(args: &str) -> Run {
    run_in(&folder(), args, "")
}

/// The rows of a table, without its first `skip`.
fn table(name: &str, between: char, skip: usize) -> Vec<Vec<String>> {
    text(name)
        .lines()
        .skip(skip)
        .map(|row| row.split(between).map(String::from).collect())
        .collect()
}

fn assert_solved(name: &str) {
    let puzzles = text(name);
    let solved = run_here(&format!("sudoku solve {name}"));
    assert_eq!(solved.lines().len(), puzzles.lines().count());
    assert!(
        puzzles.lines().zip(solved.lines()).all(|(puzzle, line)| oracle::solves(puzzle, line)),
        "{name}"
    );
}

#[test]
#[ignore = "needs the corpus"]
fn classic_sets() {
    for set in ["easy", "17clue", "top1465", "hardest11plus", "serg"] {
        let name = format!("sudoku/{set}.txt");
        let expected = if set == "serg" { "multiple\n" } else { "unique\n" }
            .repeat(text(&name).lines().count());
        for vectors in Vectors::available() {
            assert!(
                run_here(&format!("sudoku check {name} --simd {vectors}")).out == expected,
                "{set}"
            );
        }
        assert_solved(&name);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn large_sets() {
    run_here("sudoku check sudoku/top44_16x16.txt").is(0, &"unique\n".repeat(44));
    for set in ["top44_16x16", "16x16-open", "25x25"] {
        assert_solved(&format!("sudoku/{set}.txt"));
    }
}

#[test]
#[ignore = "needs the corpus"]
fn known_counts() {
    let counts: String = table("sudoku/known-counts.txt", ':', 0)
        .iter()
        .map(|row| format!("{}\n", row[1]))
        .collect();
    run_here("sudoku count sudoku/known-counts.txt").is(0, &counts);
}

#[test]
#[ignore = "needs the corpus"]
fn awkward_grids_in_any_disguise_take_few_nodes() {
    for row in table("sudoku/awkward.tsv", '\t', 1) {
        for seed in 0..24 {
            let result = run("sudoku check --node-limit 100000", disguise(&row[0], seed));
            assert_eq!(result.lines(), [&row[1]], "{}", row[2]);
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn sample_files() {
    for (list, format) in
        [("expected", "line"), ("expected16", "line"), ("expected-candidates", "candidates")]
    {
        let mut expected = BTreeMap::<_, String>::new();
        for row in table(&format!("formats/{list}.tsv"), '\t', 0) {
            expected.entry(row[0].clone()).or_default().extend([&row[1].replace(' ', "\n"), "\n"]);
        }
        for (file, puzzles) in expected {
            run_here(&format!("sudoku convert formats/{file} --to {format}")).is(0, &puzzles);
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn sudoku_files_that_are_easily_misread() {
    let mut rows = table("misread/expected.tsv", '\t', 1);
    rows.retain(|row| row[1].starts_with("sudoku"));
    assert!(!rows.is_empty());
    for row in rows {
        let result = run_here(&row[1].replace("{}", &format!("misread/{}", row[0])));
        assert_eq!(result.lines().join("\\n"), row[2], "{}: {}", row[0], result.err);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn queens_counts() {
    for row in table("queens/counts.tsv", '\t', 1).iter().take(17) {
        run(&format!("queens count {}", row[0]), "").is(0, &format!("{}\n", row[1]));
        run(&format!("queens count {} --unique", row[0]), "").is(0, &format!("{}\n", row[2]));
    }
}

#[test]
#[ignore = "needs the corpus"]
fn ratings_match_sudoku_explainer() {
    let ours = run_here("sudoku rate sudoku/rated-explainer.txt");
    let tenths = |line: &str| line[82..].replace('.', "").parse::<i32>().unwrap();
    let theirs = text("sudoku/rated-explainer.txt");
    let pairs = theirs.lines().zip(ours.lines()).map(|(a, b)| (tenths(a), tenths(b)));
    let (plain, chains): (Vec<_>, Vec<_>) = pairs.partition(|&(theirs, _)| theirs <= 62);
    assert_eq!((plain.len(), chains.len()), (1354, 594));
    assert!(plain.iter().all(|(theirs, ours)| theirs == ours));
    assert!(chains.iter().filter(|(theirs, ours)| theirs == ours).count() >= 590);
}

#[test]
#[ignore = "needs the corpus"]
fn deep_ratings_are_near_sudoku_explainers() {
    let sample: Vec<_> = table("sudoku/rated-deep.txt", ' ', 0).into_iter().step_by(13).collect();
    let puzzles: String = sample.iter().flat_map(|row| [&row[0], "\n"]).collect();
    let ours = run("sudoku rate --deep", puzzles);
    assert_eq!(ours.lines().len(), sample.len());
    let tenths = |figure: &str| figure.replace('.', "").parse::<u8>().unwrap();
    for (row, line) in sample.iter().zip(ours.lines()) {
        let mut pairs = row[1..].iter().zip(line[82..].split('/'));
        assert!(pairs.all(|(theirs, ours)| tenths(theirs).abs_diff(tenths(ours)) <= 2), "{line}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn no_step_is_wrong_on_either_rated_set() {
    for name in ["sudoku/rated-explainer.txt", "sudoku/rated-sukaku.txt"] {
        table(name, ' ', 0).iter().for_each(|row| drop(sound_steps(&puzzle(&row[0]))));
    }
}

#[test]
#[ignore = "needs the corpus"]
fn exact_cover_counts() {
    let instances = tempfile::tempdir().unwrap();
    let mut make = std::process::Command::new("python3");
    assert!(
        make.arg(folder().join("cover/make_instances.py"))
            .arg(instances.path())
            .status()
            .unwrap()
            .success()
    );
    for row in table("cover/expected.tsv", '\t', 1) {
        run_in(instances.path(), &format!("cover count {}.dlx", row[0]), "")
            .is(0, &format!("{}\n", row[3]));
    }
}

#[test]
#[ignore = "needs the corpus"]
fn blocked_queens() {
    for row in table("queens/blocked/expected.tsv", '\t', 1) {
        let name = format!("queens/blocked/{}", row[0]);
        let answer = run_here(&format!("queens complete {name}"));
        if row[1] == "no" {
            answer.is(1, "none\n");
            continue;
        }
        run("queens verify", answer.out.clone()).is(0, "valid\n");
        let blocks = text(&name);
        let mut queens = answer.out.split_whitespace().zip(1..);
        assert!(
            queens.all(|(column, row)| !blocks.contains(&format!("[{row},{column}]"))),
            "{name}"
        );
    }
}

#[test]
#[ignore = "needs the corpus"]
fn canonical_forms() {
    let rows = table("sudoku/canonical.tsv", '\t', 1);
    let grids: String = rows.iter().map(|row| format!("{}\n", row[0])).collect();
    let forms: String = rows.iter().map(|row| format!("{}\t{}\n", row[1], row[2])).collect();
    for vectors in Vectors::available() {
        let command = format!("sudoku canonical --automorphisms --simd {vectors}");
        run(&command, grids.clone()).is(0, &forms);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn neighbours_of_17_clue_puzzles_are_known() {
    let known = run_here("sudoku canonical sudoku/17clue.txt");
    let known: std::collections::HashSet<_> = known.out.lines().collect();
    let some = text("sudoku/17clue.txt").lines().step_by(200).collect::<Vec<_>>().join("\n");
    let found = run("sudoku neighbours --remove 1 --add 1", some.clone());
    assert!(found.lines().len() > some.lines().count());
    assert!(found.lines().iter().all(|line| known.contains(line)));
}
