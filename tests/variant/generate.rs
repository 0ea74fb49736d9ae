//! Generating variants.

use std::collections::HashSet;

use backtrail::sudoku::{Level, Puzzle, Technique, VariantKind};
use backtrail_variant::Rule;

use super::explain::complete_steps;
use super::{solutions, variant};
use crate::support::{puzzle, run};

fn made(options: &str) -> Vec<String> {
    let made = run(&format!("sudoku generate --seed 5 --variant {options}"), "");
    assert_eq!((made.status, made.err.as_str()), (0, ""), "{options}");
    made.lines().into_iter().map(String::from).collect()
}

fn level(puzzle: &Puzzle) -> Level {
    complete_steps(puzzle).iter().map(|step| step.rating).max().unwrap().level()
}

fn are_adjacent(one: usize, other: usize) -> bool {
    (one / 9).abs_diff(other / 9) + (one % 9).abs_diff(other % 9) == 1
}

fn is_connected(cells: &[usize]) -> bool {
    let mut reached = HashSet::from([cells[0]]);
    for &cell in cells.iter().cycle().take(cells.len().pow(2)) {
        if reached.iter().any(|&other| are_adjacent(cell, other)) {
            reached.insert(cell);
        }
    }
    reached.len() == cells.len()
}

fn share_no_cell(rules: &[Rule]) -> bool {
    let mut seen = HashSet::new();
    rules.iter().flat_map(Rule::cells).all(|cell| seen.insert(cell))
}

#[test]
fn every_kind_comes_at_every_level_unique_and_as_books_have_it() {
    for &kind in VariantKind::ALL {
        for wanted in Level::ALL {
            let [line] = &made(&format!("{kind} --level {wanted}"))[..] else { panic!("{kind}") };
            assert!(line.starts_with('.'), "{line}");
            assert_eq!(level(&puzzle(line)), wanted, "{line}");
            let [solution] = &solutions(&variant(line), 2)[..] else { panic!("{line}") };
            let rules = variant(line).rules;
            let rules = rules.list();
            let looks_right = match kind {
                VariantKind::Killer => {
                    share_no_cell(rules)
                        && rules.iter().all(|cage| is_connected(cage.cells()))
                        && rules.iter().map(|cage| cage.cells().len()).sum::<usize>() == 81
                        && puzzle(line).givens().filled() == 0
                }
                VariantKind::Jigsaw => {
                    !puzzle(line).shape().has_boxes()
                        && rules[0].cells().chunks(9).all(is_connected)
                }
                VariantKind::Thermo => {
                    let mut links = rules.iter().flat_map(|rule| rule.cells().windows(2));
                    share_no_cell(rules) && links.all(|link| are_adjacent(link[0], link[1]))
                }
                VariantKind::Kropki => {
                    let pairs = (0..81).flat_map(|a| (0..a).map(move |b| (a, b)));
                    let has_dot = |&(a, b): &(usize, usize)| {
                        let [x, y] = [solution[a], solution[b]];
                        are_adjacent(a, b) && (x.abs_diff(y) == 1 || x == 2 * y || y == 2 * x)
                    };
                    line.contains("StrictKropki")
                        && pairs.filter(has_dot).count() == rules.len() - 1
                }
                VariantKind::Diagonal => line.matches("Diagonal").count() == 2,
                _ => line.contains("AntiKnight"),
            };
            assert!(looks_right, "{line}");
        }
    }
}

#[test]
fn other_sizes_are_made_too() {
    for &kind in VariantKind::ALL {
        for size in (4..9).filter(|&size| kind.shape(size).is_some()) {
            for line in made(&format!("{kind} --size {size} -n 2 --level easy")) {
                let puzzle = puzzle(&line);
                assert!(puzzle.is_variant() && puzzle.shape().size() == size, "{line}");
                assert_eq!(level(&puzzle), Level::Easy, "{line}");
            }
        }
    }
}

#[test]
fn a_seed_gives_the_same_puzzles_on_any_number_of_threads() {
    for kind in VariantKind::ALL {
        let alone = made(&format!("{kind} --size 6 -n 5 --threads 1"));
        assert_eq!(alone.iter().collect::<HashSet<_>>().len(), 5);
        assert_eq!(made(&format!("{kind} --size 6 -n 3 --threads 4")), alone[..3]);
    }
}

#[test]
fn givens_and_techniques_can_be_asked_for() {
    let symmetric = puzzle(&made("diagonal --clues 30 --symmetry rotational-180")[0]);
    let is_given: Vec<_> = symmetric.givens().digits().iter().map(|&digit| digit != 0).collect();
    assert!(symmetric.givens().filled() == 30 && is_given.iter().eq(is_given.iter().rev()));
    let steps = complete_steps(&puzzle(&made("killer --technique outies")[0]));
    assert!(steps.iter().any(|step| step.technique == Technique::Outies));
    let json = &run("sudoku generate --seed 5 --variant thermo --json", "").json()[0];
    assert_eq!(json["puzzle"], made("thermo")[0]);
}

#[test]
fn a_request_that_cannot_be_met_is_refused() {
    for (options, cause) in [
        ("--variant sandwich", "killer"),
        ("--variant killer --size 7", "sizes 4, 6, 8 and 9"),
        ("--variant jigsaw --size 16", "sizes 4, 5, 6, 7, 8 and 9"),
        ("--variant killer --clues 5..", "a killer has no givens"),
        ("--variant killer --rating ..1.2", "no killer is rated below 1.5"),
        ("--variant thermo --technique bug", "no thermo puzzle takes bug"),
        ("--variant jigsaw --technique innies", "no jigsaw puzzle takes innies"),
        ("--technique innies", "only a variant takes innies"),
        ("--variant jigsaw --rating 1.6..1.9", "no rating for a variant"),
        ("--variant diagonal --clues ..7", "fewer than 8 givens"),
        ("--variant kropki --size 4 --level extreme", "no harder than medium"),
        ("--variant diagonal --size 6 --clues 33 --level hard", "attempts in a row"),
    ] {
        run(&format!("sudoku generate {options}"), "").refuses(cause);
    }
}
