//! Both parsers on damaged puzzles: each is refused, or can be named, drawn and written.

use backtrail_search::Random;
use backtrail_variant::{Rule, looks_like, read};
use serde_json::{Value, json};

use super::checker::Dice;
use super::{meanings, variant};

const ROUNDS: usize = 60;

/// A puzzle of each kind in each of two sizes.
fn samples() -> impl Iterator<Item = String> {
    let case = |kind, size| meanings::case(kind, &mut Dice { size, random: Random::new(1) });
    let texts =
        Rule::kinds().flat_map(move |kind| [4, 9].map(|size| case(kind, size).unwrap().text));
    texts.filter(|text| read(text).is_ok())
}

/// Says whether it was read.
fn survives(text: &str) -> bool {
    looks_like(text);
    let puzzle = match read(text) {
        Ok((puzzle, _)) => puzzle,
        Err(error) => {
            assert!(!error.to_string().contains('\n'), "{text}");
            return false;
        }
    };
    assert_eq!(variant(&puzzle.to_text()), puzzle, "{text}");
    variant(&puzzle.to_iss().unwrap());
    puzzle.to_fpuzzles().iter().for_each(|written| drop(variant(written)));
    assert!(!format!("{:?}", puzzle.rules.drawing()).contains("NaN"), "{text}");
    true
}

fn pick<'a, T>(items: &'a [T], random: &mut Random) -> &'a T {
    &items[random.below(items.len())]
}

#[test]
fn damaged_iss_strings() {
    let random = &mut Random::new(1);
    let strings: Vec<_> = samples().map(|text| variant(&text).to_iss().unwrap()).collect();
    let odd = [
        "~",
        ".",
        "~-",
        "~~",
        "_",
        "~0",
        "~-1",
        "~1000000",
        "~99999999999",
        "~R1C1",
        "~R0C0",
        "~é",
        "~LOOP",
        ".Or",
        ".And",
        ".End",
        ".Replicate~D",
        ".NoBoxes",
        ".Shape~1x1",
        "%",
        "_=_",
        "",
    ];
    let mut read = 0;
    for string in strings.iter().flat_map(|string| [string; ROUNDS]) {
        let starts = string.match_indices(['.', '~', '_']).map(|(at, _)| at).chain([string.len()]);
        let starts: Vec<_> = starts.collect();
        let mut parts: Vec<_> = starts.windows(2).map(|ends| &string[ends[0]..ends[1]]).collect();
        for _ in 0..=random.below(3) {
            let at = random.below(parts.len());
            let other = pick(&strings, random);
            match random.below(6) {
                0 => parts[at] = *pick(&odd, random),
                1 => parts.insert(at, *pick(&odd, random)),
                2 => parts[at] = *pick(&parts, random),
                3 => parts.truncate(at + 1),
                4 => {
                    parts[at] = &other[other.rfind('.').unwrap()
                        ..other.rfind('~').unwrap_or(0).max(other.rfind('.').unwrap())]
                }
                _ => parts[at] = parts[at].get(..random.below(parts[at].len() + 1)).unwrap_or(""),
            }
        }
        read += usize::from(survives(&parts.concat()));
    }
    assert!(read > strings.len() * ROUNDS / 10, "{read}");
}

/// Replaces, repeats or removes something inside a value.
fn damage(value: &mut Value, random: &mut Random) {
    let odd = json!([
        null,
        true,
        0,
        -1,
        2.5,
        1e300,
        "",
        "0",
        "17",
        "R0C0",
        "R1C1",
        "R1C0",
        "R2C2",
        "UL",
        [],
        {},
        [[]],
        [{}]
    ]);
    match value {
        Value::Array(items) if !items.is_empty() && random.below(8) > 0 => {
            let at = random.below(items.len());
            match random.below(6) {
                0 => drop(items.remove(at)),
                1 => items.push(items[at].clone()),
                _ => damage(&mut items[at], random),
            }
        }
        Value::Object(fields) if random.below(8) > 0 => {
            let others = ["value", "region", "cells", "given", "parity"].map(String::from);
            let keys: Vec<_> =
                fields.keys().cloned().chain([pick(&others, random).clone()]).collect();
            damage(fields.entry(pick(&keys, random)).or_insert(Value::Null), random);
        }
        _ => *value = pick(odd.as_array().unwrap(), random).clone(),
    }
}

#[test]
fn damaged_f_puzzles() {
    let random = &mut Random::new(1);
    let mut tried = 0;
    let mut read = 0;
    for data in samples().filter_map(|text| variant(&text).to_fpuzzles().ok()) {
        let json = String::from_utf16(&lz_str::decompress_from_base64(&data).unwrap()).unwrap();
        let whole: Value = serde_json::from_str(&json).unwrap();
        for _ in 0..ROUNDS {
            let mut puzzle = whole.clone();
            let keys: Vec<_> = whole.as_object().unwrap().keys().skip(1).collect();
            (0..=random.below(2)).for_each(|_| damage(&mut puzzle[pick(&keys, random)], random));
            tried += 1;
            read += usize::from(survives(&puzzle.to_string()));
            let mut bytes = data.clone().into_bytes();
            bytes[random.below(data.len())] = *pick(b"AZgz09+/=% ", random);
            survives(str::from_utf8(&bytes[..data.len() - random.below(4)]).unwrap());
        }
    }
    assert!(read > tried / 10, "{read} of {tried}");
}
