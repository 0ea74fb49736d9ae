//! What each kind of rule means, stated directly on a full grid: a random instance as text in one
//! of the formats, and the test of it.

mod cells;
mod custom;
mod grid;
mod lines;
mod marks;

use serde_json::{Value, json};

use super::checker::{Cell, Dice, Grid, all_cells, box_of, box_sides, differ, occurrences, total};
use super::fpuzzle;

pub struct Case {
    pub text: String,
    pub has_boxes: bool,
    pub holds: Box<dyn Fn(&Grid) -> bool>,
}

fn ids(cells: &[Cell]) -> String {
    cells.iter().map(|(row, column)| format!("~R{:x}C{:x}", row + 1, column + 1)).collect()
}

fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().map(|(row, column)| format!("R{}C{}", row + 1, column + 1)).collect()
}

fn joined(numbers: &[i32], between: &str) -> String {
    numbers.iter().map(i32::to_string).collect::<Vec<_>>().join(between)
}

fn iss(dice: &Dice, items: &str, holds: impl Fn(&Grid) -> bool + 'static) -> Case {
    let text = format!(".Shape~{0}x{0}{items}", dice.size);
    Case { text, has_boxes: !items.contains(".NoBoxes"), holds: Box::new(holds) }
}

/// An ISS item that ends in its cells, and a test of their digits.
fn on(dice: &Dice, item: &str, cells: Vec<Cell>, holds: impl Fn(&[i32]) -> bool + 'static) -> Case {
    iss(dice, &format!(".{item}{}", ids(&cells)), move |grid| holds(&grid.on(&cells)))
}

fn keys(dice: &Dice, keys: Value, holds: impl Fn(&Grid) -> bool + 'static) -> Case {
    let has_boxes = keys["grid"].is_null();
    Case { text: fpuzzle(dice.size as usize, keys).to_string(), has_boxes, holds: Box::new(holds) }
}

fn neighbours(test: impl Fn(i32, i32) -> bool) -> impl Fn(&[i32]) -> bool {
    move |digits| digits.windows(2).all(|pair| test(pair[0], pair[1]))
}

fn every_two(digits: &[i32], test: impl Fn(i32, i32) -> bool) -> bool {
    (0..digits.len()).all(|later| digits[..later].iter().all(|&a| test(a, digits[later])))
}

fn all_equal(sums: impl IntoIterator<Item = i32>) -> bool {
    every_two(&sums.into_iter().collect::<Vec<_>>(), |a, b| a == b)
}

fn sorted(digits: &[i32]) -> Vec<i32> {
    let mut digits = digits.to_vec();
    digits.sort();
    digits
}

fn in_ratio(a: i32, b: i32, times: i32) -> bool {
    a == b * times || b == a * times
}

fn between_extremes(digits: &[i32]) -> i32 {
    let place = |digit: Option<&i32>| digits.iter().position(|other| Some(other) == digit).unwrap();
    let ends = [place(digits.iter().min()), place(digits.iter().max())];
    total(&digits[ends[0].min(ends[1]) + 1..ends[0].max(ends[1])])
}

fn cuts_into(digits: &[i32], sum: i32) -> bool {
    let starts_so = |end: usize| total(&digits[..end]) == sum && cuts_into(&digits[end..], sum);
    digits.is_empty() || (1..=digits.len()).any(starts_so)
}

/// Six bits to a character, the lowest first.
fn sextets(bits: &[bool]) -> String {
    let alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    let value = |six: &[bool]| (0..six.len()).filter(|&at| six[at]).map(|at| 1 << at).sum();
    bits.chunks(6).map(|six| alphabet.chars().nth(value(six)).unwrap()).collect()
}

pub fn case(kind: &str, dice: &mut Dice) -> Option<Case> {
    let families = [
        marks::cage,
        marks::mark,
        lines::line,
        lines::sum,
        cells::cell,
        cells::count,
        grid::outside,
        grid::whole_grid,
        custom::custom,
    ];
    families.iter().find_map(|family| family(kind, dice))
}

/// An f-puzzles grid with its default regions or a jigsaw, and a test that is told a cell's region.
fn with_regions(
    dice: &mut Dice,
    mut puzzle: Value,
    holds: impl Fn(&Grid, &dyn Fn(Cell) -> Cell) -> bool + 'static,
) -> Case {
    let size = dice.size;
    if dice.roll(0, 1) == 0 || size > 6 {
        return keys(dice, puzzle, move |g| holds(g, &|cell| box_of(size, cell)));
    }
    let regions = dice.regions();
    let cells: Vec<_> = regions.iter().map(|region| json!({"region": region})).collect();
    puzzle["grid"] = cells.chunks(size as usize).collect();
    keys(dice, puzzle, move |g| {
        let region = |(row, column): Cell| (regions[(row * size + column) as usize], 0);
        g.every_pair(|a, b, x, y| x != y || region(a) != region(b)) && holds(g, &region)
    })
}

/// The cells of the region of a cell, in reading order.
fn mates(size: i32, cell: Cell, region: &dyn Fn(Cell) -> Cell) -> Vec<Cell> {
    all_cells(size).filter(|&other| region(other) == region(cell)).collect()
}
