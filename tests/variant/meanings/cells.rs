//! Marks on cells, and counts of digits.

use super::*;

pub fn cell(kind: &str, dice: &mut Dice) -> Option<Case> {
    let size = dice.size;
    let pair = dice.domino();
    let each = json!(names(&pair).iter().map(|name| json!({"cell": name})).collect::<Vec<_>>());
    let extreme = |pair: Vec<Cell>, sign: i32| {
        move |g: &Grid| {
            g.every_pair(|a, b, x, y| {
                let is_beside = (a.0 - b.0).abs() + (a.1 - b.1).abs() == 1;
                !(is_beside && pair.contains(&a) && !pair.contains(&b)) || sign * x > sign * y
            })
        }
    };
    Some(match kind {
        "odd cell" => {
            keys(dice, json!({"odd": each}), move |g| g.on(&pair).iter().all(|x| x % 2 == 1))
        }
        "even cell" => {
            keys(dice, json!({"even": each}), move |g| g.on(&pair).iter().all(|x| x % 2 == 0))
        }
        "maximum" => keys(dice, json!({"maximum": each}), extreme(pair, 1)),
        "minimum" => keys(dice, json!({"minimum": each}), extreme(pair, -1)),
        "row indexer" => iss(dice, &format!(".Indexing~R{}", ids(&pair)), move |g| {
            pair.iter().all(|&(row, column)| g.at((g.at((row, column)) - 1, column)) == row + 1)
        }),
        "column indexer" => iss(dice, &format!(".Indexing~C{}", ids(&pair)), move |g| {
            pair.iter().all(|&(row, column)| g.at((row, g.at((row, column)) - 1)) == column + 1)
        }),
        "box indexer" => with_regions(
            dice,
            json!({"boxindexer": [{"cells": names(&pair)}]}),
            move |g, region| {
                pair.iter().all(|&cell| {
                    let cells = mates(size, cell, region);
                    cells[g.at(cells[g.at(cell) as usize - 1]) as usize - 1] == cell
                })
            },
        ),
        "value indexer" => {
            let walk = dice.walk(3, 7);
            on(dice, "ValueIndexing", walk, |d| d.get(d[1] as usize + 1) == Some(&d[0]))
        }
        _ => return None,
    })
}

pub fn count(kind: &str, dice: &mut Dice) -> Option<Case> {
    let size = dice.size;
    let many = dice.roll(1, if size == 9 { 14 } else { 3 });
    let wanted = dice.digits(many);
    let cells = dice.cells(many, 2 * many + 1);
    Some(match kind {
        "quadruple" => {
            let row = dice.roll(0, size - 2);
            let column = dice.roll(0, size - 2);
            let wanted = wanted[..wanted.len().min(4)].to_vec();
            iss(
                dice,
                &format!(".Quad{}~{}", ids(&[(row, column)]), joined(&wanted, "~")),
                move |g| {
                    let d = g.on(&[
                        (row, column),
                        (row, column + 1),
                        (row + 1, column),
                        (row + 1, column + 1),
                    ]);
                    wanted.iter().all(|&x| occurrences(&d, x) >= occurrences(&wanted, x))
                },
            )
        }
        "at-least cage" => {
            on(dice, &format!("ContainAtLeast~{}", joined(&wanted, "_")), cells, move |d| {
                wanted.iter().all(|&x| occurrences(d, x) >= occurrences(&wanted, x))
            })
        }
        "exact cage" => {
            on(dice, &format!("ContainExact~{}", joined(&wanted, "_")), cells, move |d| {
                wanted.iter().all(|&x| occurrences(d, x) == occurrences(&wanted, x))
            })
        }
        "look-and-say cage" => {
            let clue = [dice.roll(0, 2), dice.roll(1, 2), dice.roll(0, 2), dice.roll(3, 4)];
            on(dice, &format!("LookAndSay~{}", joined(&clue, "")), cells, move |d| {
                clue.chunks(2).all(|pair| occurrences(d, pair[1]) == pair[0] as usize)
            })
        }
        "same digits" => {
            let sets = dice.roll(2, 3);
            let length = dice.roll(1, 4);
            let cells = dice.cells(sets * length, sets * length);
            on(dice, &format!("SameValues~{sets}"), cells, move |d| {
                d.chunks(length as usize).all(|part| sorted(part) == sorted(&d[..part.len()]))
            })
        }
        "clone" => {
            let [cells, copies] = [(); 2].map(|()| dice.cells(2, 2));
            keys(
                dice,
                json!({"clone": [{"cells": names(&cells), "cloneCells": names(&copies)}]}),
                move |g| g.on(&cells) == g.on(&copies),
            )
        }
        "counting circles" => {
            let cells = dice.cells(1, 9);
            on(dice, "CountingCircles", cells, |d| {
                d.iter().all(|&x| occurrences(d, x) == x as usize)
            })
        }
        "distinct count" => {
            let walk = dice.walk(2, 6);
            on(dice, "CountDistinct", walk, move |d| {
                (1..=size).filter(|x| d[1..].contains(x)).count() == d[0] as usize
            })
        }
        _ => return None,
    })
}
