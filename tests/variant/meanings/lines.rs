//! Lines and sums.

use super::*;

pub fn line(kind: &str, dice: &mut Dice) -> Option<Case> {
    let walk = dice.walk(2, 6);
    let cells = dice.cells(2, 3);
    let n = dice.roll(1, dice.size / 2 + 1);
    let inner = |d: &[i32], test: &dyn Fn(i32, i32, i32) -> bool| {
        let ends = sorted(&[d[0], d[d.len() - 1]]);
        d[1..d.len() - 1].iter().all(|&digit| test(ends[0], digit, ends[1]))
    };
    let all_classes_differ = |d: &[i32], period: usize, class: &dyn Fn(i32) -> i32| {
        d.windows(period.min(d.len())).all(|window| every_two(window, |a, b| class(a) != class(b)))
    };
    Some(match kind {
        "thermometer" => on(dice, "Thermo", walk, neighbours(|a, b| a < b)),
        "slow thermometer" => {
            keys(dice, json!({"slowthermometer": [{"lines": [names(&walk)]}]}), move |g| {
                g.on(&walk).is_sorted()
            })
        }
        "whisper" => {
            on(dice, &format!("Whisper~{n}"), walk, neighbours(move |a, b| (a - b).abs() >= n))
        }
        "renban" => on(dice, "Renban", cells, |d| neighbours(|a, b| a + 1 == b)(&sorted(d))),
        "nabner" => keys(dice, json!({"nabner": [{"lines": [names(&cells)]}]}), move |g| {
            every_two(&g.on(&cells), |a, b| (a - b).abs() >= 2)
        }),
        "palindrome" => on(dice, "Palindrome", walk, |d| d.iter().eq(d.iter().rev())),
        "modular line" => {
            let modulus = dice.roll(1, 6);
            on(dice, &format!("Modular~{modulus}"), walk, move |d| {
                all_classes_differ(d, modulus as usize, &|x| x % modulus)
            })
        }
        "entropic line" => {
            on(dice, "Entropic", walk, move |d| all_classes_differ(d, 3, &|x| (x + 2) / 3))
        }
        "between line" => {
            let walk = dice.walk(3, 6);
            on(dice, "Between", walk, move |d| inner(d, &|low, x, high| low < x && x < high))
        }
        "lockout line" => on(dice, &format!("Lockout~{n}"), walk, move |d| {
            (d[0] - d[d.len() - 1]).abs() >= n && inner(d, &|low, x, high| x < low || x > high)
        }),
        _ => return None,
    })
}

pub fn sum(kind: &str, dice: &mut Dice) -> Option<Case> {
    let size = dice.size;
    let walk = dice.walk(3, 6);
    Some(match kind {
        "arrow" => on(dice, "Arrow", walk, |d| d[0] == total(&d[1..])),
        "pill arrow" => {
            let pill = dice.domino();
            let cells = [pill.clone(), dice.walk(4, 6)].concat();
            let spells = move |tens: i32, units: i32, rest: &[i32]| {
                units < 10 && 10 * tens + units == total(rest)
            };
            if dice.roll(0, 1) == 0 {
                let first = usize::from(pill[1] < pill[0]);
                return Some(on(dice, "PillArrow~2", cells, move |d| {
                    spells(d[first], d[1 - first], &d[2..])
                }));
            }
            let arrow = json!([{"cells": names(&pill), "lines": [names(&cells[1..])]}]);
            keys(dice, json!({"arrow": arrow}), move |g| {
                spells(g.at(pill[0]), g.at(pill[1]), &g.on(&cells[2..]))
            })
        }
        "double arrow" => {
            on(dice, "DoubleArrow", walk, |d| 2 * (d[0] + d[d.len() - 1]) == total(d))
        }
        "sum" => {
            let factors: Vec<_> = walk.iter().map(|_| dice.roll(-2, 3)).collect();
            let sum = factors.iter().map(|factor| factor * dice.digit()).sum::<i32>();
            on(dice, &format!("Sum~{sum}_=_{}", joined(&factors, "_")), walk, move |d| {
                d.iter().zip(&factors).map(|(digit, factor)| digit * factor).sum::<i32>() == sum
            })
        }
        "equal sums" => {
            let groups: Vec<_> = (0..dice.roll(2, 3)).map(|_| dice.cells(1, 3)).collect();
            let listed: Vec<_> = groups.iter().map(|group| ids(group)).collect();
            iss(dice, &format!(".EqualSum{}", listed.join("~-")), move |g| {
                all_equal(groups.iter().map(|group| total(&g.on(group))))
            })
        }
        "region sum line" => with_regions(
            dice,
            json!({"regionsumline": [{"lines": [names(&walk)]}]}),
            move |g, region| {
                all_equal(
                    walk.chunk_by(|&a, &b| region(a) == region(b)).map(|piece| total(&g.on(piece))),
                )
            },
        ),
        "zipper" => on(dice, "Zipper", walk, |d| {
            let opposite = |at: usize| if 2 * at + 1 == d.len() { 0 } else { d[d.len() - 1 - at] };
            all_equal((0..d.len()).map(|at| d[at] + opposite(at)))
        }),
        "sum line" => {
            let sum = dice.roll(size, 2 * size);
            let turns = if dice.roll(0, 1) == 1 { walk.len() } else { 1 };
            iss(
                dice,
                &format!(".SumLine~{sum}{}{}", ids(&walk), if turns > 1 { "~LOOP" } else { "" }),
                move |g| {
                    (0..turns)
                        .any(|turn| cuts_into(&g.on(&[&walk[turn..], &walk[..turn]].concat()), sum))
                },
            )
        }
        _ => return None,
    })
}
