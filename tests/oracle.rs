//! The rules of the games, written again with no code from the product.

use std::collections::HashMap;

/// All solutions and those distinct under symmetry, for 1 queen and up: OEIS A000170 and A002562.
pub const QUEENS: [(u128, u128); 20] = [
    (1, 1),
    (0, 0),
    (0, 0),
    (2, 1),
    (10, 2),
    (4, 1),
    (40, 6),
    (92, 12),
    (352, 46),
    (724, 92),
    (2680, 341),
    (14_200, 1787),
    (73_712, 9233),
    (365_596, 45_752),
    (2_279_184, 285_053),
    (14_772_512, 1_846_955),
    (95_815_104, 11_977_939),
    (666_090_624, 83_263_591),
    (4_968_057_848, 621_012_754),
    (39_029_188_884, 4_878_666_808),
];

fn symbols(size: usize) -> &'static [u8] {
    if size <= 9 { &b"123456789"[..size] } else { &b"ABCDEFGHIJKLMNOPQRSTUVWXY"[..size] }
}

/// The cells of every row, column and box.
fn units(size: usize) -> Vec<Vec<usize>> {
    let high = (1..=size).filter(|h| size.is_multiple_of(*h) && h * h <= size).max().unwrap_or(1);
    let wide = size / high;
    let mut units = vec![Vec::new(); 3 * size];
    for cell in 0..size * size {
        let row = cell / size;
        let column = cell % size;
        units[row].push(cell);
        units[size + column].push(cell);
        units[2 * size + row / high * high + column / wide].push(cell);
    }
    units
}

/// Whether `solution` keeps the givens of `puzzle` and has each symbol once in every unit.
pub fn solves(puzzle: &str, solution: &str) -> bool {
    let size = puzzle.len().isqrt();
    let filled = solution.as_bytes();
    let complete = |unit: &Vec<usize>| {
        symbols(size).iter().all(|symbol| unit.iter().any(|&cell| filled[cell] == *symbol))
    };
    filled.len() == puzzle.len()
        && puzzle.bytes().zip(filled).all(|(given, &digit)| given == b'.' || given == digit)
        && units(size).iter().all(complete)
}

/// The solutions of `puzzle`, up to `limit`, by exact cover over plain lists.
pub fn count(puzzle: &str, limit: usize) -> usize {
    let size = puzzle.len().isqrt();
    let units = units(size);
    let mut options = Vec::new();
    for (cell, given) in puzzle.bytes().enumerate() {
        let own: Vec<_> = (0..3 * size).filter(|&unit| units[unit].contains(&cell)).collect();
        for digit in (0..size).filter(|&d| given == b'.' || given == symbols(size)[d]) {
            let in_unit = |which: usize| size * size + own[which] * size + digit;
            options.push([cell, in_unit(0), in_unit(1), in_unit(2)]);
        }
    }
    cover(&options, &mut vec![true; 4 * size * size], limit)
}

fn cover(options: &[[usize; 4]], open: &mut Vec<bool>, limit: usize) -> usize {
    let mut ways = vec![0; open.len()];
    options.iter().flatten().for_each(|&item| ways[item] += 1);
    let Some(item) = (0..open.len()).filter(|&item| open[item]).min_by_key(|&item| ways[item])
    else {
        return 1;
    };
    let mut found = 0;
    for option in options.iter().filter(|option| option.contains(&item)) {
        if found < limit {
            option.iter().for_each(|&item| open[item] = false);
            let rest: Vec<_> =
                options.iter().filter(|o| o.iter().all(|&i| open[i])).copied().collect();
            found += cover(&rest, open, limit - found);
            option.iter().for_each(|&item| open[item] = true);
        }
    }
    found
}

/// Whether `solution`, some lines of `problem` joined by ` | `, is an exact cover.
pub fn covers(problem: &str, solution: &str) -> bool {
    let mut lines = problem
        .lines()
        .map(str::trim)
        .filter(|it| !it.is_empty() && !it.starts_with('|') && !it.starts_with("//"));
    let items = lines.next().unwrap_or_default();
    let mut unused: HashMap<_, usize> = HashMap::new();
    lines.for_each(|option| *unused.entry(option).or_default() += 1);
    let mut colours: HashMap<_, Vec<_>> = HashMap::new();
    for option in solution.split(" | ").map(str::trim).filter(|option| !option.is_empty()) {
        match unused.get_mut(option) {
            Some(copies @ 1..) => *copies -= 1,
            _ => return false,
        }
        for word in option.split_whitespace() {
            let (item, colour) = word.split_once(':').unwrap_or((word, ""));
            colours.entry(item).or_default().push(colour);
        }
    }
    let mut items = items.split_whitespace();
    let is_met = |item: &str| {
        let (times, name) = item.split_once('|').unwrap_or(("1", item));
        let (least, most) = times.split_once(':').unwrap_or((times, times));
        let covered = colours.get(name).map_or(0, Vec::len);
        (least.parse().unwrap()..=most.parse().unwrap()).contains(&covered)
    };
    let agree =
        |all: &Vec<&str>| all.len() < 2 || all.iter().all(|&it| !it.is_empty() && it == all[0]);
    items.by_ref().take_while(|&item| item != "|").all(is_met)
        && items.filter_map(|item| colours.get(item)).all(agree)
}

/// Whether a line of columns from 1 puts `n` queens at peace.
pub fn queens_at_peace(line: &str, n: usize) -> bool {
    let columns: Vec<usize> = line.split(' ').map(|word| word.parse().unwrap_or(0)).collect();
    let all_differ = |key: fn(usize, usize, usize) -> usize| {
        let mut keys: Vec<_> = columns.iter().enumerate().map(|(r, &c)| key(n, r, c)).collect();
        keys.sort_unstable();
        keys.windows(2).all(|pair| pair[0] != pair[1])
    };
    columns.len() == n
        && columns.iter().all(|column| (1..=n).contains(column))
        && all_differ(|_, _, column| column)
        && all_differ(|_, row, column| row + column)
        && all_differ(|n, row, column| n + row - column)
}
