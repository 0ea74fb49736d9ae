//! Every kind of rule against brute force, and what `Rules` says of itself.

use backtrail_search::{Control, Random};
use backtrail_variant::{Rule, Rules, Variant, digits};
use serde_json::json;

use super::checker::{Dice, Grid};
use super::meanings::{self, Case};
use super::{fpuzzle, search, solutions, variant};

const NEED_NINE_DIGITS: [&str; 4] =
    ["entropic line", "global entropy", "global mod", "Dutch flatmates"];

/// These are translated another way above 9x9.
const DIFFER_WHEN_LARGE: [&str; 5] =
    ["sandwich", "lunchbox", "X-sum", "pill arrow", "all-pairs table"];

/// Blocks are made of these, so no puzzle lists them itself.
const INSIDE_BLOCKS: [&str; 2] = ["given", "group"];

fn sizes(kind: &str) -> Vec<i32> {
    if NEED_NINE_DIGITS.contains(&kind) {
        return vec![9; 4];
    }
    let large = if DIFFER_WHEN_LARGE.contains(&kind) { 4 } else { 0 };
    [vec![4; 12], vec![5; 4], vec![6; 4], vec![9; 3], vec![10; large]].concat()
}

/// A full grid with all cells of a few digits erased, which leaves up to some thousands of ways to
/// fill it. Where it can, it starts from a solution, as few random grids meet a whole-grid rule.
fn opened_grid(puzzle: &Variant, dice: &mut Dice) -> Grid {
    let mut grid = dice.grid();
    let mut nudged = puzzle.clone();
    nudged.candidates[0] = digits::only(grid.digits[0]);
    let solve = |puzzle| search(puzzle, 1, &Control::new().with_node_limit(100_000)).ok()?.pop();
    if let Some(solution) = solve(&nudged).or_else(|| solve(puzzle)) {
        grid.digits = solution;
    }
    let mut erased: Vec<_> = (1..=dice.size as u8).collect();
    dice.random.shuffle(&mut erased);
    erased.truncate(if dice.size <= 6 { 4 } else { 3 });
    grid.digits.iter_mut().filter(|digit| erased.contains(digit)).for_each(|digit| *digit = 0);
    grid
}

/// Says how many grids the checker accepted and how many it refused.
fn compare(kind: &str, case: &Case, dice: &mut Dice) -> [usize; 2] {
    let mut puzzle = variant(&case.text);
    let open = opened_grid(&puzzle, dice);
    for (candidates, &digit) in puzzle.candidates.iter_mut().zip(&open.digits) {
        *candidates = if digit == 0 { *candidates } else { digits::only(digit) };
    }
    let grids = open.completions(case.has_boxes, usize::MAX);
    let accepted = grids.iter().filter(|grid| (case.holds)(grid));
    let mut expected: Vec<_> = accepted.map(|grid| grid.digits.clone()).collect();
    expected.sort();
    let written = [puzzle.to_iss().ok(), puzzle.to_fpuzzles().ok()];
    assert!(
        written[0].is_some() && (written[1].is_some() || case.text.starts_with('.')),
        "{}",
        case.text
    );
    for form in written.iter().flatten().map(|text| variant(text)).chain([puzzle.clone()]) {
        assert!(solutions(&form, usize::MAX) == expected, "{kind}: {}\n{written:?}", case.text);
    }
    assert_eq!(variant(&puzzle.to_text()), puzzle, "{}", case.text);
    assert!(puzzle.rules.list().is_empty() || !puzzle.rules.statements().is_empty());
    [expected.len(), grids.len() - expected.len()]
}

#[test]
fn every_kind_has_the_solutions_of_brute_force_as_read_and_as_written() {
    for kind in Rule::kinds() {
        let mut is_listed = INSIDE_BLOCKS.contains(&kind);
        let mut verdicts = [0; 2];
        for (seed, size) in (0..).zip(sizes(kind)) {
            let dice = &mut Dice { size, random: Random::new(seed) };
            let case = meanings::case(kind, dice).unwrap_or_else(|| panic!("{kind} has no case"));
            is_listed |= variant(&case.text).rules.list().iter().any(|rule| rule.kind() == kind);
            let [accepted, refused] = compare(kind, &case, dice);
            verdicts = [verdicts[0] + accepted, verdicts[1] + refused];
        }
        assert!(is_listed && !verdicts.contains(&0), "the case of {kind} is idle: {verdicts:?}");
    }
}

#[test]
fn every_kind_is_in_the_manual() {
    let rows =
        include_str!("../../docs/variants.md").lines().filter_map(|row| row.split('|').nth(1));
    let listed: Vec<_> = rows.flat_map(|names| names.trim().split(", ")).collect();
    assert_eq!(Rule::kinds().find(|kind| !listed.contains(kind)), None);
}

#[test]
fn rules_have_a_solver_s_names() {
    let text = ".Cage~27~R2C1~R1C1~R3C1~R4C1.Cage~~R5C5~R5C6.Thermo~R1C2~R1C3.AntiKnight.WhiteDot~R1C1~R1C2\
                .XSum~C3~~12.Sandwich~0~R2.Pair~_~_my%0Arule~R9C1~R9C2.Or.~R1C1_1.~R1C2_1.End";
    let names: Vec<_> = variant(text).rules.list().iter().map(Rule::to_string).collect();
    let expected = [
        "cage 27 at r1c1",
        "cage at r5c5",
        "thermometer from r1c2",
        "anti-knight",
        "white dot between r1c1 and r1c2",
        "X-sum 12 below column 3",
        "sandwich 0 left of row 2",
        "pair table \"my rule\" from r9c1",
        "choice at r1c1",
    ];
    assert_eq!(names, expected);
}

#[test]
fn rules_that_are_made_equal_those_that_are_read() {
    let regions = [vec![15, 14, 13, 11], vec![0, 1, 2, 4], vec![3, 5, 6, 7], vec![8, 9, 10, 12]];
    let list = vec![
        Rule::jigsaw(4, &regions),
        Rule::cage(4, &[0, 1], Some(3)),
        Rule::diagonal(4, true),
        Rule::anti_knight(4),
        Rule::thermometer(4, &[5, 4]),
        Rule::white_dot(4, [0, 1]),
        Rule::black_dot(4, [1, 5]),
        Rule::strict_kropki(4),
    ];
    let text = ".Shape~4x4.NoBoxes.Jigsaw~aaababbbcccdcddd.Cage~3~R1C1~R1C2.Diagonal~1.AntiKnight\
                .Thermo~R2C2~R2C1.WhiteDot~R1C1~R1C2.BlackDot~R1C2~R2C2.StrictKropki";
    let rules = Rules::new(4, false, list).unwrap();
    assert_eq!(rules, variant(text).rules);
    assert_eq!(rules.regions()[..5], [0, 0, 0, 1, 0].map(Some));
    assert_eq!(rules.houses().len(), 8);
}

#[test]
fn rules_that_do_not_fit_their_grid_are_refused_by_name() {
    let refusal = |size, rule| Rules::new(size, true, vec![rule]).unwrap_err().to_string();
    assert_eq!(
        refusal(4, Rule::thermometer(4, &[0, 16])),
        "thermometer from r1c1: it has a cell outside the grid"
    );
    assert_eq!(refusal(4, Rule::anti_knight(9)), "anti-knight: it is for a grid of size 9");
    assert!(refusal(4, Rule::jigsaw(4, &[vec![0, 1]])).starts_with("jigsaw: a region"));
    assert!(refusal(17, Rule::anti_knight(17)).contains("1 to 16"));
    assert!(Rules::new(6, true, Vec::new()).unwrap().is_classic());
    assert!(!Rules::new(7, true, Vec::new()).unwrap().has_boxes());
}

#[test]
fn a_rule_that_is_taken_out_changes_those_that_depend_on_it() {
    let marks = json!({"maximum": [{"cell": "R1C1"}, {"cell": "R1C2"}], "nonconsecutive": true,
                       "difference": [{"cells": ["R3C3", "R3C4"]}]});
    let texts = [
        ".Shape~4x4.StrictKropki.WhiteDot~R1C1~R1C2.BlackDot~R2C1~R2C2.Thermo~R4C1~R4C2",
        ".Shape~4x4.NoBoxes.Jigsaw~aaababbbcccdcddd.Or.RegionSumLine~R1C2~R1C3~R1C4.~R1C1_1.End",
        &fpuzzle(6, marks).to_string(),
    ];
    for rules in texts.map(|text| variant(text).rules) {
        for index in 0..rules.list().len() {
            let fewer = rules.without(index);
            let mut list = rules.list().to_vec();
            list.remove(index);
            let fresh = Rules::new(rules.size(), rules.has_boxes(), list).unwrap();
            assert_eq!(fewer, fresh);
            assert!(
                (0..fresh.list().len()).all(|at| fewer.constraints(at) == fresh.constraints(at))
            );
        }
    }
}
