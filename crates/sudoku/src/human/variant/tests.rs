//! Each technique for variants on the smallest pattern that shows it.

use std::collections::BTreeMap;

use backtrail_search::Control;

use super::{Layout, Walk, houses};
use crate::{Grid, Puzzle, Rating, Step};

/// The step that `find` takes in an ISS string, as in `rule 1.5 r1c1=2 r1c2≠57`.
fn step(text: &str, find: impl FnOnce(Walk) -> Option<Step>) -> String {
    let puzzle: Puzzle = text.parse().unwrap();
    let layout = Layout::new(puzzle.shape(), puzzle.rules().unwrap());
    let control = Control::new();
    let step = find(Walk::new(&layout, &puzzle, true, &control).unwrap()).expect("a step");
    let mut lost = BTreeMap::<_, String>::new();
    for gone in &step.eliminations {
        *lost.entry(gone.cell().to_string()).or_default() += &gone.digit.to_string();
    }
    let placed: String = step.placements.iter().map(|placed| format!(" {placed}")).collect();
    let lost: String = lost.iter().map(|(cell, digits)| format!(" {cell}≠{digits}")).collect();
    format!("{} {}{placed}{lost}", step.technique, step.rating)
}

fn easiest(text: &str) -> String {
    step(text, |mut walk| walk.easiest(Rating::BEYOND).unwrap())
}

/// The cages would be narrowed first, so this asks for a balance with so many blanks.
fn balance(text: &str, blanks: usize) -> String {
    step(text, |mut walk| walk.notes.by_balance(&walk.position, blanks..=blanks))
}

/// The 5 has left its row, column and box without a step.
#[test]
fn no_repeat() {
    assert_eq!(easiest(".AntiKnight.~R1C3_5"), "no-repeat 1.5 r2c5≠5 r3c4≠5");
}

/// 1+3, as 2+2 repeats.
#[test]
fn cage_combination() {
    assert_eq!(easiest(".Shape~6x6.Cage~4~R1C1~R1C2"), "cage-combination 1.5 r1c1≠2456 r1c2≠2456");
}

#[test]
fn thermometer_bounds() {
    let found = easiest(".Thermo~R1C1~R1C2~R1C3");
    assert_eq!(found, "thermometer-bounds 1.5 r1c1≠89 r1c2≠19 r1c3≠12");
}

/// These digits have neither a half nor a double.
#[test]
fn rule() {
    assert_eq!(easiest(".BlackDot~R1C1~R1C2"), "rule 1.5 r1c1≠579 r1c2≠579");
}

/// The row's 10, less 7.
#[test]
fn innies() {
    assert_eq!(balance(".Shape~4x4.Cage~7~R1C1~R1C2~R1C3", 1), "innies 1.5 r1c4=3");
}

/// 6 + 17, less the row's 21.
#[test]
fn outies() {
    let cages = ".Shape~6x6.Cage~6~R1C1~R1C2~R1C3.Cage~17~R1C4~R1C5~R1C6~R2C6";
    assert_eq!(balance(cages, 1), "outies 1.5 r2c6=2");
}

/// The row's 21, less 6 + 10, is what r1c6 has more than r2c5.
#[test]
fn innies_and_outies() {
    let cages = ".Shape~6x6.Cage~6~R1C1~R1C2~R1C3.Cage~10~R1C4~R1C5~R2C5";
    assert_eq!(balance(cages, 2), "innies-and-outies 3.5 r1c6=6 r2c5=1");
}

/// 1+2+5 or 1+3+4.
#[test]
fn needed_digit() {
    let cage = ".Shape~6x6.Cage~8~R1C1~R1C2~R1C3";
    let found = step(cage, |mut walk| walk.notes.needed_digit(&walk.position));
    assert_eq!(found, "needed-digit 2.6 r1c4≠1 r1c5≠1 r1c6≠1 r2c1≠1 r2c2≠1 r2c3≠1");
}

/// The first box has its 5 in row 2: in the column of r4c2, or a knight's move from it.
#[test]
fn common_peer() {
    let given = ".Shape~6x6.AntiKnight.~R1C6_5";
    assert_eq!(step(given, |walk| houses::locked(&walk.position)), "common-peer 3.0 r4c2≠5");
}

/// Either dot allows the 1, but together they would put two 2s in the box.
#[test]
fn contradiction() {
    let dots = ".WhiteDot~R1C1~R1C2.WhiteDot~R1C1~R2C1.~R1C1_1_5.~R1C2_2_4_6.~R2C1_2_4_6";
    assert_eq!(easiest(dots), "contradiction 4.5 r1c1≠1");
}

/// Every candidate is in some solution, so no technique applies. One blank has the fewest.
#[test]
fn search() {
    let solution = Grid::from_digits(&[1, 2, 3, 4, 3, 4, 1, 2, 4, 3, 2, 1, 2, 1, 4, 3]).unwrap();
    let first = |walk: Walk| walk.explain(&solution, |_| true).unwrap().steps.pop();
    let found = step(".Shape~4x4.WhiteDot~R1C1~R1C2.~R4C4_1_3", first);
    assert_eq!(found, format!("search {} r4c4=3", Rating::BEYOND));
}
