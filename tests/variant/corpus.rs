//! Public puzzles with known answers. See `tests/corpus.rs` for where they are.

use std::path::Path;

use backtrail_search::Control;
use backtrail_variant::{FormatError, Variant, looks_like, read};

use super::explain::complete_steps;
use super::{search, solutions, variant};

/// So that a row which is out of reach fails by name rather than hangs.
const MOST_NODES: u64 = 1_000_000_000;

fn assert_answer(puzzle: &Variant, name: &str, count: &str, solution: &str) {
    let (expected, is_exact) =
        count.strip_suffix('+').map_or((count, true), |least| (least, false));
    let expected: usize = expected.parse().unwrap();
    let control = Control::new().with_node_limit(MOST_NODES);
    let found = search(puzzle, expected + usize::from(is_exact), &control).expect(name);
    assert_eq!(found.len(), expected, "{name}");
    if !solution.is_empty() && is_exact {
        let digit =
            |symbol: u8| if symbol.is_ascii_digit() { symbol - b'0' } else { symbol - b'A' + 1 };
        assert!(found.contains(&solution.bytes().map(digit).collect()), "{name}");
    }
}

/// Each row's fields by the names in the header.
fn rows(file: &str, mut check: impl FnMut(&dyn Fn(&str) -> String)) {
    let folder = std::env::var_os("BACKTRAIL_CORPUS").expect("BACKTRAIL_CORPUS names the corpus");
    let text = std::fs::read_to_string(Path::new(&folder).join("variants").join(file)).unwrap();
    let table: Vec<Vec<_>> = text.lines().map(|line| line.split('\t').collect()).collect();
    for row in &table[1..] {
        check(&|name| row[table[0].iter().position(|&column| column == name).unwrap()].into());
    }
}

#[test]
#[ignore = "needs the corpus"]
fn iss_strings_are_solved_or_refused_by_name() {
    for file in ["iss.tsv", "killer-hard.tsv"] {
        rows(file, |field| {
            let name = field("name");
            assert!(looks_like(&field("iss")), "{name}");
            match read(&field("iss")) {
                Ok((puzzle, _)) => {
                    assert_answer(&puzzle, &name, &field("count"), &field("solution"));
                    assert_eq!(variant(&puzzle.to_text()), puzzle, "{name}");
                }
                Err(FormatError::Unsupported(what)) if field("needed") == "no" => {
                    assert!(
                        field("kinds").split(',').any(|kind| what.contains(kind)),
                        "{name}: {what}"
                    );
                }
                Err(error) => panic!("{name}: {error}"),
            }
        });
    }
}

#[test]
#[ignore = "needs the corpus"]
fn f_puzzles_are_solved_as_read_and_as_written() {
    rows("fpuzzles.tsv", |field| {
        let name = field("name");
        assert!(looks_like(&field("fpuzzles")), "{name}");
        let (puzzle, warnings) = read(&field("fpuzzles")).expect(&name);
        assert_eq!(variant(&puzzle.to_text()), puzzle, "{name}");
        assert_eq!(variant(&puzzle.to_fpuzzles().unwrap()), puzzle, "{name}");
        if field("prose_only") == "yes" {
            assert!(!warnings.is_empty() && solutions(&puzzle, 2).len() == 2, "{name}");
            return;
        }
        for form in [&puzzle, &variant(&puzzle.to_iss().unwrap())] {
            assert_answer(form, &name, &field("count"), &field("solution"));
        }
    });
}

#[test]
#[ignore = "needs the corpus"]
fn unique_puzzles_are_explained_soundly_to_the_end() {
    /// The solver's nodes above which a puzzle would make this test slow.
    const QUICK: u64 = 5_000;
    let mut explained = 0;
    let mut is_sampled = [true, false, false, false].into_iter().cycle();
    for (file, column) in [("iss.tsv", "iss"), ("fpuzzles.tsv", "fpuzzles")] {
        rows(file, |field| {
            if is_sampled.next() == Some(false) {
                return;
            }
            let Ok((puzzle, _)) = read(&field(column)) else { return };
            let found = search(&puzzle, 2, &Control::new().with_node_limit(QUICK));
            let puzzle = backtrail::sudoku::Puzzle::from(puzzle);
            if puzzle.is_variant() && found.is_ok_and(|solutions| solutions.len() == 1) {
                complete_steps(&puzzle);
                explained += 1;
            }
        });
    }
    assert!(explained > 20, "{explained}");
}
