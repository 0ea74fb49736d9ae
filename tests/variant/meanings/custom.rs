//! Tables, automata and choices.

use super::*;

pub fn custom(kind: &str, dice: &mut Dice) -> Option<Case> {
    let size = dice.size;
    let walk = dice.walk(2, 5);
    let mut bits: Vec<_> = (0..size * size).map(|_| dice.roll(0, 3) > 0).collect();
    let bit = move |a: i32, b: i32| ((a - 1) * size + b - 1) as usize;
    Some(match kind {
        "pair table" => on(
            dice,
            &format!("Pair~{}~_a%20name", sextets(&bits)),
            walk,
            neighbours(move |a, b| bits[bit(a, b)]),
        ),
        "all-pairs table" => {
            let may_repeat = dice.roll(0, 1) == 1;
            for (a, b) in all_cells(size) {
                bits[bit(a + 1, b + 1)] = bits[bit(b + 1, a + 1)] && (a != b || may_repeat);
            }
            on(dice, &format!("PairX~{}~", sextets(&bits)), walk, move |d| {
                every_two(d, |a, b| bits[bit(a, b)])
            })
        }
        "regular expression" => {
            let (pattern, matches): (_, fn(&[i32]) -> bool) = match dice.roll(0, 3) {
                0 => (".*(12|[3-4]{2}).*", |d| {
                    d.windows(2).any(|p| matches!(p, [1, 2] | [3 | 4, 3 | 4]))
                }),
                1 => ("[^1]+?1?", |d| !d[..d.len() - 1].contains(&1)),
                2 => ("([13].){1,2}.?", |d| d.chunks_exact(2).all(|pair| matches!(pair[0], 1 | 3))),
                _ => ("(|2)(.*)*[^2]{2,}", |d| !d[d.len() - 2..].contains(&2)),
            };
            let mut bits: Vec<_> =
                pattern.bytes().flat_map(|byte| high_first(byte.into(), 8)).collect();
            on(dice, &format!("Regex~{}", base64(&mut bits)), walk, matches)
        }
        "automaton" => automaton(dice, walk),
        "choice" | "group" | "given" => {
            let [a, b, c] = [(); 3].map(|()| dice.cells(2, 2));
            let x = dice.digit();
            let y = dice.digit();
            let givens = format!(".{}_{x}_{y}{}_{x}", ids(&a[..1]), ids(&a[1..]));
            let both =
                format!(".And.Thermo{}.Or.Cage~5{}.Renban{}.End.End", ids(&b), ids(&c), ids(&a));
            iss(dice, &format!(".Or{givens}{both}.End"), move |g| {
                let [a, b, c] = [&a, &b, &c].map(|cells| g.on(cells));
                [x, y].contains(&a[0]) && a[1] == x
                    || b[0] < b[1] && (total(&c) == 5 || (a[0] - a[1]).abs() == 1)
            })
        }
        _ => return None,
    })
}

fn high_first(value: i32, width: i32) -> impl Iterator<Item = bool> {
    (0..width).rev().map(move |bit| value >> bit & 1 == 1)
}

fn base64(bits: &mut Vec<bool>) -> String {
    bits.resize(bits.len().next_multiple_of(8).next_multiple_of(6), false);
    bits.chunks_mut(6).for_each(<[bool]>::reverse);
    sextets(bits)
}

/// Four states, of which 0 and 1 start and 0 and 2 accept, on two lists with a break between.
fn automaton(dice: &mut Dice, walk: Vec<Cell>) -> Case {
    let symbols = dice.size + 1;
    let is_masked = dice.roll(0, 1) == 1;
    let mut fields =
        vec![(is_masked.into(), 2), (2 - 1, 4), (symbols - 1, 4), (2, 2), (1, 2), (0b01, 2)];
    fields.extend((!is_masked).then_some((5, 4)));
    let mut moves = Vec::new();
    for state in 0..4 {
        let most = if is_masked { 1 } else { 2 };
        let mut own = Vec::new();
        for symbol in 0..symbols {
            own.extend(
                (0..dice.roll(0, 4).min(most))
                    .map(|_| (symbol, dice.roll(0, 3)))
                    .collect::<Vec<_>>(),
            );
        }
        let mask = own.iter().fold(0, |mask, (symbol, _)| mask | 1 << symbol);
        fields.push(if is_masked { (mask, symbols) } else { (own.len() as i32, 5) });
        for (symbol, target) in own {
            fields.extend((!is_masked).then_some((symbol, if symbols > 8 { 4 } else { 3 })));
            fields.push((target, 2));
            moves.push((state, symbol, target));
        }
    }
    let code = base64(
        &mut fields.into_iter().flat_map(|(value, width)| high_first(value, width)).collect(),
    );
    let cut = dice.roll(0, walk.len() as i32) as usize;
    iss(dice, &format!(".NFA~{code}~_{}~-{}", ids(&walk[..cut]), ids(&walk[cut..])), move |g| {
        let mut digits = g.on(&walk);
        digits.insert(cut, symbols);
        let ends = digits.iter().fold(vec![0, 1], |states, digit| {
            let taken = moves
                .iter()
                .filter(|(from, symbol, _)| states.contains(from) && symbol + 1 == *digit);
            taken.map(|&(_, _, to)| to).collect()
        });
        ends.contains(&0) || ends.contains(&2)
    })
}
