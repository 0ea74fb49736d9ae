//! Variants in the library.

use std::path::Path;

use backtrail_library::{Library, Purpose};
use rusqlite::Connection;

use super::commands::{SOLVED, THERMO};
use crate::support::{Run, puzzle, run, run_in};

/// The givens of [`THERMO`] and three more, which make a classic puzzle with its solution.
const CLASSIC: &str = "123.3...21....2.";

fn library(folder: &Path, args: &str, input: &str) -> Run {
    run_in(folder, &format!("library {args} --db my.sqlite"), input)
}

fn version(folder: &Path) -> i64 {
    let db = Connection::open(folder.join("my.sqlite")).unwrap();
    db.query_row("PRAGMA user_version", [], |row| row.get(0)).unwrap()
}

#[test]
fn a_variant_is_stored_whole_and_is_a_duplicate_only_of_itself() {
    let folder = tempfile::tempdir().unwrap();
    let library = |args: &str, input: &str| library(folder.path(), args, input);
    let cage = ".Cage~3~R1C1~R1C2";
    let other = THERMO.replace(cage, "");
    let reordered = format!("{cage}{other}");
    let packed = run("sudoku convert --to fpuzzles", THERMO).out;
    let file = format!("{THERMO}\n{other}\n{reordered}\n{packed}{CLASSIC}\n");
    library("import", &file).is(0, "added 3, duplicates 2, not unique 0\n");

    let exported = library("export", "");
    let stored: Vec<_> = exported.lines().into_iter().map(puzzle).collect();
    assert_eq!(stored, [THERMO, &other, CLASSIC].map(puzzle));
    run("sudoku solve", library("export --to iss", "").out).is(0, &format!("{SOLVED}\n").repeat(3));
    let found = library(&format!("list --json --search {THERMO}"), "").json();
    assert_eq!(puzzle(found[0]["puzzle"].as_str().unwrap()), puzzle(THERMO));

    let refused = library("export --to csv", "");
    refused.refuses("puzzle 2: this format cannot hold the puzzle's rules");
    assert_eq!(refused.lines(), ["puzzle", CLASSIC]);

    library("remove 1", "").is(0, "");
    library("import", &packed).is(0, "added 1, duplicates 0, not unique 0\n");
    assert_eq!(library("export", "").out, exported.out);
}

/// The first release refuses any version above 1.
#[test]
fn a_library_of_either_version_opens_whole_and_takes_variants() {
    let fixtures = [
        (include_str!("../fixtures/library-1.sql"), "added 1, duplicates 0, not unique 0\n"),
        (include_str!("../fixtures/library-2.sql"), "added 0, duplicates 1, not unique 0\n"),
    ];
    for (fixture, report) in fixtures {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("my.sqlite");
        Connection::open(&path).unwrap().execute_batch(fixture).unwrap();
        library(folder.path(), "import", THERMO).is(0, report);
        assert_eq!(version(folder.path()), 3);
        let opened = Library::open(&path, Purpose::Read).unwrap();
        assert_eq!(opened.get(1).unwrap().title, "First");
        assert_eq!(opened.get(2).unwrap().puzzle, puzzle(THERMO));
    }
}
