//! The `piece` and `pieces` sections.

use std::collections::BTreeMap;

use super::Section;
use super::drawing::{self, Mark};
use crate::geometry::stray_point;
use crate::puzzle::{Copies, Piece, PuzzleError, fault, quoted};

pub(super) const LONGEST_NAME: usize = 20;

const MOST_PIECES: usize = 2000;

/// What a heading says of its pieces.
struct Traits {
    copies: Copies,
    is_one_sided: bool,
    may_be_disconnected: bool,
}

/// A named piece, drawn with `#`.
pub(super) fn read_one(section: &Section, pieces: &mut Vec<Piece>) -> Result<(), PuzzleError> {
    let Some((name, words)) = section.words.split_first() else {
        return fault(section.line, "the piece needs a name, as in `piece L`");
    };
    let name = name.trim_end_matches([':', ',']);
    check_name(name).or_else(|cause| fault(section.line, cause))?;
    let traits = traits(words).or_else(|cause| fault(section.line, cause))?;
    let marks = drawing::characters(section)?;
    if let Some(mark) = marks.iter().find(|mark| mark.text != "#" && mark.text != name) {
        let cause = format!("{} in piece {name} is neither `#` nor `.`", quoted(mark.text));
        return fault(mark.line, cause);
    }
    add(name, section.line, &marks, &traits, pieces)
}

/// A piece for each letter or digit of the drawing, in the order of those.
pub(super) fn read_several(section: &Section, pieces: &mut Vec<Piece>) -> Result<(), PuzzleError> {
    let traits = traits(&section.words).or_else(|cause| fault(section.line, cause))?;
    let mut by_name: BTreeMap<&str, Vec<Mark>> = BTreeMap::new();
    for mark in drawing::characters(section)? {
        if !mark.text.starts_with(char::is_alphanumeric) {
            let cause = format!(
                "{} names no piece; under `pieces`, each is drawn with a letter or digit of its own",
                quoted(mark.text)
            );
            return fault(mark.line, cause);
        }
        by_name.entry(mark.text).or_default().push(mark);
    }
    by_name.iter().try_for_each(|(name, marks)| add(name, marks[0].line, marks, &traits, pieces))
}

fn add(
    name: &str,
    line: u64,
    marks: &[Mark],
    traits: &Traits,
    pieces: &mut Vec<Piece>,
) -> Result<(), PuzzleError> {
    if let Some(earlier) = pieces.iter().find(|piece| piece.name == name) {
        let cause = format!(
            "piece {name} is drawn on line {} already; for two alike, write `copies 2` there",
            earlier.line
        );
        return fault(line, cause);
    } else if pieces.len() == MOST_PIECES {
        return fault(line, format!("a puzzle has at most {MOST_PIECES} different pieces"));
    }
    let points: Vec<_> = marks.iter().map(|mark| mark.at).collect();
    let stray = stray_point(&points).filter(|_| !traits.may_be_disconnected);
    if let Some(mark) = marks.iter().find(|mark| Some(mark.at) == stray) {
        let cause = format!(
            "piece {name} falls apart here; if that is meant, add `disconnected` to its heading"
        );
        return fault(mark.line, cause);
    }
    let Traits { copies, is_one_sided, .. } = *traits;
    pieces.push(Piece { name: name.into(), line, points, copies, is_one_sided });
    Ok(())
}

fn check_name(name: &str) -> Result<(), String> {
    let is_word = name.chars().all(|c| c.is_alphanumeric() || "-_'".contains(c));
    if !is_word || !(1..=LONGEST_NAME).contains(&name.chars().count()) {
        let rule = format!("a name has up to {LONGEST_NAME} letters, digits, `-`, `_` and `'`");
        return Err(format!("{} cannot name a piece: {rule}", quoted(name)));
    } else if traits(&[name]).is_ok() || name.eq_ignore_ascii_case("copies") {
        return Err(format!("the piece needs a name before `{name}`"));
    }
    // In Knuth's format, pieces and cells are all items.
    let letters = name.split(|c: char| c.is_ascii_digit()).filter(|part| !part.is_empty());
    let is_cell = matches!(letters.collect::<Vec<_>>()[..], ["r", "c"] | ["l", "r", "c"]);
    if is_cell { Err(format!("`{name}` names a cell, so not a piece")) } else { Ok(()) }
}

fn traits(words: &[&str]) -> Result<Traits, String> {
    let mut traits =
        Traits { copies: Copies::ONE, is_one_sided: false, may_be_disconnected: false };
    let mut copies = None;
    let mut is_optional = false;
    let mut words = words.iter().map(|word| word.trim_end_matches([':', ',']).to_lowercase());
    while let Some(word) = words.next() {
        match &*word {
            "optional" => is_optional = true,
            "one-sided" => traits.is_one_sided = true,
            "disconnected" => traits.may_be_disconnected = true,
            "copies" if copies.is_some() => return Err("`copies` is given twice".into()),
            "copies" => {
                let given = words.next().and_then(|word| parse_copies(&word));
                copies = Some(given.ok_or("write `copies 2`, `copies 1-3` or `copies any`")?);
            }
            _ => {
                let known = "`copies N`, `optional`, `one-sided` or `disconnected`";
                return Err(format!("{} is not {known}", quoted(&word)));
            }
        }
    }
    traits.copies = copies.unwrap_or(Copies::ONE);
    if is_optional {
        traits.copies.least = 0;
    }
    Ok(traits)
}

fn parse_copies(word: &str) -> Option<Copies> {
    if word == "any" {
        return Some(Copies::ANY);
    }
    let (least, most) = word.split_once(['-', '–']).unwrap_or((word, word));
    let copies = Copies { least: least.parse().ok()?, most: most.parse().ok()? };
    (copies.least <= copies.most).then_some(copies)
}
