//! Cages, and marks between cells.

use super::*;

pub fn cage(kind: &str, dice: &mut Dice) -> Option<Case> {
    let size = dice.size;
    let cells = dice.cells(2, 4);
    let sum = total(&dice.digits(cells.len() as i32));
    Some(match kind {
        "cage" => {
            let sum = sum * dice.roll(0, 3).min(1);
            on(dice, &format!("Cage~{sum}"), cells, move |d| {
                differ(d) && (sum == 0 || total(d) == sum)
            })
        }
        "extra region" => on(dice, "AllDifferent", cells, differ),
        "Rellik cage" => {
            let banned = dice.roll(2, 2 * size);
            on(dice, &format!("RellikCage~{banned}"), cells, move |d| {
                let part = |mask: usize| {
                    (0..d.len()).filter(|at| mask >> at & 1 == 1).map(|at| d[at]).sum::<i32>()
                };
                differ(d) && (1..1 << d.len()).all(|mask| part(mask) != banned)
            })
        }
        "equality cage" => {
            on(dice, "EqualityCage", cells[..cells.len() / 2 * 2].to_vec(), move |d| {
                let count =
                    |test: &dyn Fn(i32) -> bool| d.iter().filter(|&&digit| test(digit)).count();
                let halves = [
                    count(&|x| x % 2 == 0),
                    count(&|x| 2 * x < size + 1),
                    count(&|x| 2 * x > size + 1),
                ];
                differ(d) && halves == [d.len() / 2; 3]
            })
        }
        "lunchbox" => {
            let filling = dice.roll(0, size);
            on(dice, &format!("Lunchbox~{filling}"), cells, move |d| {
                differ(d) && between_extremes(d) == filling
            })
        }
        _ => return None,
    })
}

pub fn mark(kind: &str, dice: &mut Dice) -> Option<Case> {
    let pair = dice.domino();
    let other = dice.domino();
    let n = dice.roll(1, 3);
    let valued =
        |cells: &[Cell], value: i32| json!([{"cells": names(cells), "value": value.to_string()}]);
    let digits = |cells: &[Cell]| {
        let cells = cells.to_vec();
        move |grid: &Grid| (grid.at(cells[0]), grid.at(cells[1]))
    };
    let [first, second] = [digits(&pair), digits(&other)];
    Some(match kind {
        "white dot" if n == 1 => on(dice, "WhiteDot", pair, |d| (d[0] - d[1]).abs() == 1),
        "white dot" => keys(dice, json!({"difference": valued(&pair, n)}), move |g| {
            (first(g).0 - first(g).1).abs() == n
        }),
        "black dot" if n < 3 => on(dice, "BlackDot", pair, |d| in_ratio(d[0], d[1], 2)),
        "black dot" => keys(dice, json!({"ratio": valued(&pair, n)}), move |g| {
            in_ratio(first(g).0, first(g).1, n)
        }),
        "X" => on(dice, "X", pair, |d| total(d) == 10),
        "V" => on(dice, "V", pair, |d| total(d) == 5),
        "pair sum" => {
            keys(dice, json!({"sum": valued(&pair, n + 3)}), move |g| total(&g.on(&pair)) == n + 3)
        }
        "greater-than sign" => {
            let mut cells = vec![(0, 0), (0, 1), (1, 0), (1, 1), (3, 3)];
            dice.random.shuffle(&mut cells);
            iss(dice, &format!(".GreaterThan{}", ids(&cells)), move |g| {
                let touch = |a: Cell, b: Cell| (a.0 - b.0).abs() + (a.1 - b.1).abs() == 1;
                (0..5).all(|at| {
                    cells[..at].iter().all(|&a| !touch(a, cells[at]) || g.at(a) > g.at(cells[at]))
                })
            })
        }
        "strict Kropki" => {
            let grid = dice.grid();
            let edges =
                all_cells(dice.size).flat_map(|a| [[a, (a.0 + 1, a.1)], [a, (a.0, a.1 + 1)]]);
            let inner = edges.filter(|edge| grid.at(edge[1]) != 0);
            let is_white = |d: &[i32]| (d[0] - d[1]).abs() == 1;
            let is_black = |d: &[i32]| in_ratio(d[0], d[1], 2);
            let (white, rest): (Vec<_>, Vec<_>) = inner.partition(|edge| is_white(&grid.on(edge)));
            let mut black: Vec<_> =
                rest.into_iter().filter(|edge| is_black(&grid.on(edge))).collect();
            black.truncate(black.len().saturating_sub(usize::from(n == 1)));
            let items = |name, edges: &[[Cell; 2]]| {
                edges.iter().map(|edge| format!(".{name}{}", ids(edge))).collect::<String>()
            };
            iss(
                dice,
                &format!(".StrictKropki{}{}", items("WhiteDot", &white), items("BlackDot", &black)),
                move |g| {
                    let dots: Vec<_> = white.iter().chain(&black).map(|edge| &edge[..]).collect();
                    white.iter().all(|edge| is_white(&g.on(edge)))
                        && black.iter().all(|edge| is_black(&g.on(edge)))
                        && g.every_edge(&dots, |a, b| !is_white(&[a, b]) && !is_black(&[a, b]))
                },
            )
        }
        "strict XV" => iss(dice, &format!(".V{}.StrictXV", ids(&pair)), move |g| {
            total(&g.on(&pair)) == 5 && g.every_edge(&[&pair], |a, b| a + b != 5 && a + b != 10)
        }),
        "non-consecutive" => {
            keys(dice, json!({"nonconsecutive": true, "ratio": valued(&pair, 2)}), move |g| {
                in_ratio(first(g).0, first(g).1, 2)
                    && g.every_edge(&[&pair], |a, b| (a - b).abs() != 1)
            })
        }
        "anti-consecutive" => {
            let dot = if n == 1 { format!(".BlackDot{}", ids(&pair)) } else { String::new() };
            iss(dice, &format!(".AntiConsecutive{dot}"), move |g| {
                (n != 1 || in_ratio(first(g).0, first(g).1, 2))
                    && g.every_edge(&[], |a, b| (a - b).abs() != 1)
            })
        }
        "negative ratio" | "negative difference" => {
            let name = &kind["negative ".len()..];
            let is_ratio = name == "ratio";
            let puzzle = json!({"negative": [name], "ratio": valued(&pair, n + 1), "difference": valued(&other, n)});
            keys(dice, puzzle, move |g| {
                let is_black = |(a, b)| in_ratio(a, b, n + 1);
                let is_white = |(a, b): (i32, i32)| (a - b).abs() == n;
                let is_banned = |digits| if is_ratio { is_black(digits) } else { is_white(digits) };
                is_black(first(g))
                    && is_white(second(g))
                    && g.every_edge(&[&pair, &other], |a, b| !is_banned((a, b)))
            })
        }
        "negative sum" => {
            keys(dice, json!({"sum": valued(&pair, n + 3), "negative": ["sum"]}), move |g| {
                total(&g.on(&pair)) == n + 3 && g.every_edge(&[&pair], |a, b| a + b != n + 3)
            })
        }
        _ => return None,
    })
}
