//! Outside clues and rules for the whole grid.

use super::*;

pub fn outside(kind: &str, dice: &mut Dice) -> Option<Case> {
    let size = dice.size;
    let cells = dice.line();
    let sample = dice.grid().on(&cells);
    let id = if cells[0].0 == cells[1].0 {
        format!("R{}", cells[0].0 + 1)
    } else {
        format!("C{}", cells[0].1 + 1)
    };
    // The clue is what some grid shows, so that it is a possible one.
    let seen = |name: &str, clue_of: fn(&[i32]) -> i32| {
        let clue = clue_of(&sample).max(1);
        let gap = if cells[0] < cells[1] { "" } else { "~" };
        let cells = cells.clone();
        iss(dice, &format!(".{name}~{id}~{gap}{clue}"), move |g| clue_of(&g.on(&cells)) == clue)
    };
    Some(match kind {
        "sandwich" => {
            let clue = between_extremes(&sample);
            iss(dice, &format!(".Sandwich~{clue}~{id}"), move |g| {
                between_extremes(&g.on(&cells)) == clue
            })
        }
        "X-sum" => seen("XSum", |d| total(&d[..d[0] as usize])),
        "skyscraper" => seen("Skyscraper", |d| {
            (0..d.len()).filter(|&at| d[..at].iter().all(|&x| x < d[at])).count() as i32
        }),
        "hidden skyscraper" => seen("HiddenSkyscraper", |d| {
            (0..d.len()).find(|&at| d[..at].iter().any(|&x| x > d[at])).map_or(0, |at| d[at])
        }),
        "numbered room" => seen("NumberedRoom", |d| d[d[0] as usize - 1]),
        "little killer" => {
            let (row, column) = cells[0];
            let mut down = cells[1].0 - row;
            let mut right = cells[1].1 - column;
            *(if down == 0 { &mut down } else { &mut right }) = 2 * dice.roll(0, 1) - 1;
            let cells: Vec<_> =
                (0..size).map(|far| (row + far * down, column + far * right)).collect();
            let sum = total(&dice.grid().on(&cells));
            let direction = format!(
                "{}{}",
                if down > 0 { 'D' } else { 'U' },
                if right > 0 { 'R' } else { 'L' }
            );
            let clue = json!({"cell": names(&[(row - down, column - right)])[0], "direction": direction, "value": sum.to_string()});
            keys(dice, json!({"littlekillersum": [clue]}), move |g| total(&g.on(&cells)) == sum)
        }
        _ => return None,
    })
}

pub fn whole_grid(kind: &str, dice: &mut Dice) -> Option<Case> {
    let size = dice.size;
    let (height, width) = box_sides(size);
    let apart = |item: &str, clash: Box<dyn Fn(Cell, Cell, i32) -> bool>| {
        iss(dice, item, move |g| g.every_pair(|a, b, x, y| x != y || !clash(a, b, x)))
    };
    let squares = |item: &str, class: fn(i32) -> i32| {
        iss(dice, item, move |g| {
            all_cells(size - 1).all(|(r, c)| {
                let classes =
                    [(r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)].map(|cell| class(g.at(cell)));
                (0..3).all(|class| classes.contains(&class))
            })
        })
    };
    Some(match kind {
        "rising diagonal" => apart(
            ".Diagonal~1",
            Box::new(move |a, b, _| a.0 + a.1 == size - 1 && b.0 + b.1 == size - 1),
        ),
        "falling diagonal" => apart(".Diagonal~-1", Box::new(|a, b, _| a.0 == a.1 && b.0 == b.1)),
        "anti-knight" => {
            apart(".AntiKnight", Box::new(|a, b, _| ((a.0 - b.0) * (a.1 - b.1)).abs() == 2))
        }
        "anti-king" => {
            apart(".AntiKing", Box::new(|a, b, _| ((a.0 - b.0) * (a.1 - b.1)).abs() == 1))
        }
        "anti-taxicab" => {
            apart(".AntiTaxicab", Box::new(|a, b, x| (a.0 - b.0).abs() + (a.1 - b.1).abs() == x))
        }
        "windoku" => {
            let index = move |at: i32, side: i32| {
                (at % (side + 1) != 0 && (at / (side + 1) + 1) * (side + 1) < size)
                    .then_some(at / (side + 1))
            };
            let window = move |cell: Cell| {
                index(cell.0, height).zip(index(cell.1, width)).filter(|_| height > 1)
            };
            apart(
                ".Windoku",
                Box::new(move |a, b, _| window(a).is_some() && window(a) == window(b)),
            )
        }
        "disjoint sets" => apart(
            ".DisjointSets",
            Box::new(move |a, b, _| {
                height > 1 && (a.0 - b.0) % height == 0 && (a.1 - b.1) % width == 0
            }),
        ),
        "global entropy" => squares(".GlobalEntropy", |x| (x - 1) / 3),
        "global mod" => squares(".GlobalMod", |x| x % 3),
        "Dutch flatmates" => iss(dice, ".DutchFlatmates", |g| {
            all_cells(9)
                .all(|(r, c)| g.at((r, c)) != 5 || g.at((r - 1, c)) == 1 || g.at((r + 1, c)) == 9)
        }),
        "disjoint groups" => {
            with_regions(dice, json!({"disjointgroups": true}), move |g, region| {
                let place =
                    |cell| mates(size, cell, region).iter().position(|&other| other == cell);
                let places: Vec<_> = all_cells(size).map(place).collect();
                let place = |(row, column): Cell| places[(row * size + column) as usize];
                g.every_pair(|a, b, x, y| x != y || place(a) != place(b))
            })
        }
        "jigsaw" => {
            let regions = dice.regions();
            let layout: String = regions.iter().map(|region| format!("{region:x}")).collect();
            let boxes = if size > 6 || dice.roll(0, 2) == 0 { "" } else { ".NoBoxes" };
            let region = move |(row, column): Cell| regions[(row * size + column) as usize];
            iss(dice, &format!(".Jigsaw~{layout}{boxes}"), move |g| {
                g.every_pair(|a, b, x, y| x != y || region(a) != region(b))
            })
        }
        _ => return None,
    })
}
