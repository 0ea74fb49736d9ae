//! The library, through the command line. Games and documents are tested with the core.

use std::fs;
use std::path::Path;

use backtrail::Control;
use backtrail::sudoku::solve;
use backtrail_sudoku::play::{Action, Game};

use crate::support::{Run, own_puzzles, puzzle, run, run_in};

fn library(folder: &Path, args: &str, input: &str) -> Run {
    run_in(folder, &format!("library {args} --db my.sqlite"), input)
}

fn lines(puzzles: &[&str]) -> String {
    puzzles.iter().map(|line| format!("{line}\n")).collect()
}

#[test]
fn an_import_reports_what_it_leaves_out_and_is_all_or_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let own = own_puzzles();
    let library = |args: &str, input: &str| library(folder.path(), args, input);
    library("import", &lines(&[own[0], &own[1][1..]]))
        .refuses("<stdin>:2: the puzzle has 80 cells");
    library("import - missing.txt", own[0]).refuses("nothing was added");
    library("export", "").is(0, "");
    let import = library("import", &lines(&[own[0], own[1], own[0], &".".repeat(81)]));
    import.is(1, "added 2, duplicates 1, not unique 1\n");
    assert!(
        import.err.contains(":3: a duplicate of puzzle 1") && import.err.contains(":4: left out")
    );
    library("export", "").is(0, &lines(&own[..2]));
    library("export -o my.sqlite", "").refuses("overwrite");
}

#[test]
fn damaged_records_are_skipped_on_request() {
    let folder = tempfile::tempdir().unwrap();
    let own = own_puzzles();
    let file = lines(&[own[0], &own[1][1..], own[2]]);
    library(folder.path(), "import", &file).refuses("--skip-damaged adds the rest");
    let import = library(folder.path(), "import --skip-damaged", &file);
    import.is(1, "added 2, duplicates 0, not unique 0, damaged 1\n");
    assert!(import.err.contains("<stdin>:2: the puzzle has 80 cells"));
}

#[test]
fn titles_are_exported_on_request() {
    let folder = tempfile::tempdir().unwrap();
    let library = |args: &str, input: &str| library(folder.path(), args, input);
    let puzzle = own_puzzles()[0];
    let csv = format!("puzzle,title,notes\n{puzzle},\"'=A1\",\"one\n{}\"\n", own_puzzles()[1]);
    library("import", &csv).is(0, "added 1, duplicates 0, not unique 0\n");
    library("export --titles", "").is(0, &csv);
    assert_eq!(library("export --titles --to json", "").json()[0]["title"], "=A1");
    library("export --to csv", "").is(0, &lines(&["puzzle", puzzle]));
    library("export --titles --to sdk", "").refuses("--to csv or --to json");
    assert!(library("import --title Other", &csv).err.contains("which keeps its title"));
    run("sudoku convert --to line", csv).is(0, &lines(&[puzzle]));
}

#[test]
fn listing_editing_and_removing() {
    let folder = tempfile::tempdir().unwrap();
    let own = own_puzzles();
    let library = |args: &str| library(folder.path(), args, &lines(&own));
    library("import").is(0, "added 200, duplicates 0, not unique 0\n");
    library("list --per-page 1 --page 2").is(0, &format!("199\t{}\t-\t-\tnew\t\n", own[198]));
    library("edit 7 --title Über';--% --notes x").is(0, "");
    for search in ["üBER';--%", "#7", own[6]] {
        assert_eq!(
            library(&format!("list --json --search {search}")).json()[0]["title"],
            "Über';--%"
        );
    }
    library("export --search _").is(0, "");
    let easy = library("export --level easy").out;
    let rated = run("sudoku rate --json", easy).json();
    assert!(rated.len() > 10 && rated.iter().all(|rating| rating["level"] == "easy"));
    library("remove 7 999").refuses("no puzzle 999");
    library("random --search #7").is(0, &lines(&own[6..7]));
    library("remove 7").is(0, "");
    library("random --search #7").is(1, "");
    library("restore 7").is(0, "");
    assert_eq!(library("export --progress new").out, lines(&own));
}

#[test]
fn a_damaged_foreign_or_newer_file_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my.sqlite");
    library(folder.path(), "import", &lines(&own_puzzles()));
    let sound = fs::read(&path).unwrap();
    let altered = |sql: &str| {
        fs::write(&path, &sound).unwrap();
        rusqlite::Connection::open(&path).unwrap().execute_batch(sql).unwrap();
        fs::read(&path).unwrap()
    };
    let mut scribbled = sound.clone();
    scribbled[sound.len() - 4096..].fill(0xa5);
    let files = [
        (altered("PRAGMA user_version = 99"), "newer Backtrail"),
        (altered("PRAGMA application_id = 0"), "another program"),
        (sound[..sound.len() / 2].to_vec(), "damaged"),
        (scribbled, "damaged"),
        (b"my shopping list, which is long enough to have a header".repeat(9), "damaged"),
    ];
    for (bytes, cause) in files {
        fs::write(&path, &bytes).unwrap();
        for command in ["library list", "library import", "app --no-open --port 0"] {
            let result =
                run_in(folder.path(), &format!("{command} --db my.sqlite"), own_puzzles()[0]);
            result.refuses(cause);
            result.refuses("my.sqlite: ");
        }
        assert!(
            fs::read(&path).unwrap() == bytes && fs::read_dir(folder.path()).unwrap().count() == 1,
            "{cause}"
        );
    }
}

#[test]
fn pencil_marks_are_exported() {
    let folder = tempfile::tempdir().unwrap();
    let marked =
        run("sudoku convert --to candidates", "1.....3..4.....2").out.replacen("1234", ".23.", 1);
    library(folder.path(), "import", &marked).is(0, "added 1, duplicates 0, not unique 0\n");
    for format in ["line", "grid", "csv", "opensudoku", "json"] {
        let exported = library(folder.path(), &format!("export --to {format}"), "").out;
        run("sudoku convert --to candidates", exported).is(0, &marked);
    }
}

#[test]
fn a_hint_does_not_lean_on_a_few_notes() {
    let mut game = Game::new(puzzle(own_puzzles()[0]));
    let control = Control::new();
    let reason = |game: &Game| game.hint(&[], &control).unwrap().unwrap().step.reason;
    let before = reason(&game);
    let solution = solve(&game.position(), &control).unwrap().unwrap();
    for cell in 0..27 {
        if let Some(noted) = game.consider(&Action::Note(cell, solution.digits()[cell])) {
            game.apply(&noted).unwrap();
        }
    }
    assert_eq!(reason(&game), before);
}

#[test]
fn a_new_library_is_announced_once() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(library(folder.path(), "list", "").err, "note: made a new library at my.sqlite\n");
    assert_eq!(library(folder.path(), "list", "").err, "");
}

#[test]
#[cfg(unix)]
fn a_read_only_library_is_read_and_left_as_it_is() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    const NOBODY: u32 = 65534;
    let set_mode =
        |path: &Path, mode| fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
    // Permissions do not bind root, so another user runs a copy of the command that it can reach.
    let top = tempfile::tempdir().unwrap();
    let is_root = top.path().metadata().unwrap().uid() == 0;
    let program = top.path().join("backtrail");
    assert!(
        Command::new("cp").arg(crate::support::BACKTRAIL).arg(&program).status().unwrap().success()
    );
    set_mode(top.path(), 0o755);
    let folder = top.path().join("50% of #1?");
    fs::create_dir(&folder).unwrap();
    let puzzles = lines(&own_puzzles()[..20]);
    library(&folder, "import", &puzzles);
    let file = folder.join("my.sqlite");
    let before = fs::read(&file).unwrap();
    let rated = run("sudoku rate --json", &*puzzles).json();
    let easy = rated.iter().filter(|rated| rated["level"] == "easy").count();
    let guest = |args: &str| {
        let mut command = Command::new(&program);
        command.arg("library").args(args.split(' ')).arg("--db").arg(&file);
        if is_root {
            command.uid(NOBODY).gid(NOBODY);
        }
        let output = command.output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    for (folder_mode, file_mode) in [(0o555, 0o444), (0o555, 0o666), (0o777, 0o444)] {
        set_mode(&folder, folder_mode);
        set_mode(&file, file_mode);
        assert_eq!(guest("export"), puzzles);
        assert_eq!(guest("list").lines().count(), 20);
        assert_eq!(guest("list --level easy").matches("\teasy\t").count(), easy);
        assert!(guest("remove 1").contains("read-only"));
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
        assert!(fs::read(&file).unwrap() == before);
    }
}
