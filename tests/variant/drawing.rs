//! The picture of the rules and their statements, alone and in print.

use backtrail_variant::{Ink, Point, Primitive};

use super::variant;
use crate::support::{run, run_in};

fn outlines(text: &str) -> Vec<Vec<Point>> {
    let outline = |primitive| match primitive {
        Primitive::Path { points, is_closed: true, stroke: Some(_), .. } => Some(points),
        _ => None,
    };
    variant(text).rules.drawing().over.into_iter().filter_map(outline).collect()
}

fn texts(text: &str) -> Vec<(String, Point)> {
    let placed = |primitive| match primitive {
        Primitive::Text { text, centre, .. } => Some((text, centre)),
        _ => None,
    };
    variant(text).rules.drawing().over.into_iter().filter_map(placed).collect()
}

#[test]
fn a_cage_is_outlined_just_inside_its_cells() {
    let cage = ".Cage~12~R2C2~R1C1~R2C1";
    let hundredths = |point: &Point| point.map(|at| (at * 100.0).round() as i32);
    let corners: Vec<_> = outlines(cage).concat().iter().map(hundredths).collect();
    assert_eq!(corners, [[91, 9], [91, 109], [191, 109], [191, 191], [9, 191], [9, 9]]);
    assert!(matches!(&texts(cage)[..], [(total, [..0.3, ..0.3])] if total == "12"));
    let ring = ".Cage~~R1C1~R1C2~R1C3~R2C1~R2C3~R3C1~R3C2~R3C3";
    assert_eq!(outlines(ring).iter().map(Vec::len).collect::<Vec<_>>(), [4, 4]);
}

#[test]
fn the_parts_of_a_split_cage_share_a_letter() {
    let split = ".Cage~9~R1C1~R2C2~R5C5";
    assert_eq!(texts(split).into_iter().map(|(text, _)| text).collect::<Vec<_>>(), ["9a", "9a"]);
    assert!(variant(split).rules.statements()[1].contains("same small letter"));
}

#[test]
fn outside_clues_get_room_and_do_not_cover_each_other() {
    let clues = ".Sandwich~5~R2.XSum~R2~7~.Skyscraper~C9~~3";
    let places: Vec<_> = texts(clues).into_iter().map(|(_, centre)| centre).collect();
    assert_eq!(places, [[-0.5, 1.5], [-1.5, 1.5], [8.5, 9.5]]);
    assert_eq!(variant(clues).rules.drawing().margins, [0.0, 0.0, 1.0, 2.0]);
}

#[test]
fn lines_that_mean_different_things_have_different_colours() {
    let lines = ".Whisper~5~R1C1~R1C2.Whisper~4~R2C1~R2C2.Whisper~5~R3C1~R3C2.Entropic~R4C1~R4C2";
    let rules = variant(lines).rules;
    let ink = |primitive: &Primitive| match primitive {
        Primitive::Path { stroke: Some(stroke), .. } => stroke.paint.ink,
        _ => Ink::Paper,
    };
    let inks: Vec<_> = rules.drawing().under.iter().map(ink).collect();
    assert_eq!(inks, [Ink::Green, Ink::Blue, Ink::Green, Ink::Orange]);
    let expected = [
        "Neighbours on a green line differ by 5 or more.",
        "Neighbours on a blue line differ by 4 or more.",
        "Any three digits in a row on an orange line are one each of 123, 456 and 789.",
    ];
    assert_eq!(rules.statements(), expected);
}

/// It has one solution, a clue above the grid, and a label that would break SVG and the PDF's font.
const PRINTED: &str = ".Shape~4x4.Cage~3~R1C1~R1C2.Thermo~R1C1~R2C1.XSum~C4~10~.~R2C2_4~R3C1_2~R3C3_4~R4C2_3\
                       .Pair~___~_%3C%26%E6%97%A5~R4C3~R4C4.~R2C3_1~R1C1_1";

#[test]
fn print_draws_the_rules_on_puzzles_and_answers_and_states_them_once() {
    let svg = run("sudoku print --to svg --answers --per-page 1", PRINTED);
    assert_eq!(svg.status, 0, "{}", svg.err);
    let count = |part| svg.out.matches(part).count();
    assert_eq!(count("stroke-dasharray"), 2);
    assert_eq!(count("<circle"), 2 * 3);
    assert_eq!(count(">10</text>"), 2);
    assert_eq!(count("Digits on a grey thermometer rise from its bulb."), 1);
    assert_eq!(count("&lt;&amp;日"), 1);
}

#[test]
fn a_label_that_the_font_lacks_does_not_stop_a_pdf() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "sudoku print -o puzzle.pdf", PRINTED).is(0, "");
    let pdf = std::fs::read(folder.path().join("puzzle.pdf")).unwrap();
    let text = assert_cmd::Command::new("pdftotext").args(["-", "-"]).write_stdin(pdf).unwrap();
    assert!(String::from_utf8_lossy(&text.stdout).contains("\"<&?\""));
}
