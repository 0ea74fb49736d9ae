//! Packing puzzles: known counts, the format, the pictures and the command.

use std::collections::BTreeSet;
use std::fs;

use backtrail::pack::{self, Solver};
use backtrail::{Control, Stop};
use quick_xml::events::Event;
use serde_json::json;

use crate::support::{run, run_in};

const PENTOMINOES: &str = include_str!("../examples/pack/pentominoes-6x10.pack");
const SOMA: &str = include_str!("../examples/pack/soma.pack");
const CALENDAR: &str = include_str!("../examples/pack/calendar.pack");
const DOMINOES: &str = "pack 1\npiece D copies any\n##\n";

fn solver(text: &str) -> Solver {
    Solver::new(&pack::read(text.as_bytes()).unwrap()).unwrap()
}

fn count(solver: &Solver) -> u128 {
    solver.count(&Control::new()).unwrap().to_u128().unwrap()
}

/// Of all solutions, and of the unique ones.
fn counts(text: &str) -> (u128, u128) {
    let solver = solver(text);
    (count(&solver), count(&solver.unique()))
}

fn pentominoes_in(board: &str) -> String {
    PENTOMINOES.replace("board 6x10", board)
}

/// The texts of a picture, which must be sound XML.
fn captions(svg: &str) -> Vec<String> {
    let mut reader = quick_xml::Reader::from_str(svg);
    while reader.read_event().unwrap() != Event::Eof {}
    let ends = svg.split("</text>").filter_map(|before| before.rsplit_once("\">"));
    ends.map(|(_, text)| text.to_owned()).filter(|text| !text.contains('<')).collect()
}

#[test]
fn the_examples_have_their_known_counts() {
    assert_eq!(counts(PENTOMINOES), (9356, 2339));
    assert_eq!(counts(SOMA), (11520, 240));
    assert_eq!(solver(SOMA).unique().solutions(&Control::new()).count(), 240);
    run("pack count examples/pack/calendar.pack Oct 6", "").is(0, "7\n");
    run("pack count - jan,25", CALENDAR).is(0, "216\n");
}

#[test]
fn pentominoes_in_other_boards() {
    let unique = |board| count(&solver(&pentominoes_in(board)).unique());
    assert_eq!(unique("board 3x20"), 2);
    assert_eq!(unique("board 15x4"), 368);
    assert_eq!(unique("board 2x3x10"), 12);
    let rim = "########\n".repeat(3);
    assert_eq!(unique(&format!("board\n{rim}###..###\n###..###\n{rim}")), 65);
}

#[test]
fn classes_are_counted_without_listing_them() {
    assert_eq!(counts(&format!("{DOMINOES}board 4x4")), (36, 9));
    assert_eq!(counts(&format!("{DOMINOES}board 6x6")), (6728, 930));
    assert_eq!(counts(&format!("{DOMINOES}board 10x10")), (258_584_046_368, 32_324_350_352));
}

#[test]
fn a_long_board_is_as_easy_either_way_round() {
    let control = Control::new().with_node_limit(1_000_000);
    let count = |size| solver(&format!("{DOMINOES}board {size}")).count(&control).unwrap();
    assert_eq!(count("6x30"), count("30x6"));
}

#[test]
fn symmetry_saves_search() {
    let nodes = |solver: &Solver, by_listing: bool| {
        let control = Control::new().with_threads(1);
        match by_listing {
            true => assert!(solver.solutions(&control).count() > 0),
            false => assert!(solver.count(&control).is_ok()),
        }
        control.stats().nodes
    };
    let copies = "pack 1\npieces copies 2\nIIII OO TTT L    SS\n     OO  T  LLL SS\nboard 5x8";
    for (text, saving) in [(SOMA, 10), (PENTOMINOES, 3), (copies, 1)] {
        let all = solver(text);
        for by_listing in [false, true] {
            assert!(saving * nodes(&all.unique(), by_listing) < nodes(&all, by_listing), "{text}");
        }
    }
}

#[test]
fn a_mirror_counts_only_where_the_pieces_allow_it() {
    let l = "#\n###\n";
    let j = "..#\n###\n";
    let counts = |pieces: String| counts(&format!("pack 1\n{pieces}board 2x4"));
    assert_eq!(counts(format!("piece L copies 2\n{l}")), (2, 1));
    assert_eq!(counts(format!("piece L copies 2 one-sided\n{l}")), (1, 1));
    let either = "copies any one-sided";
    assert_eq!(counts(format!("piece L {either}\n{l}piece J {either}\n{j}")), (2, 1));
    // Pieces of one shape and two names are told apart.
    assert_eq!(counts(format!("piece A\n{l}piece B\n{l}")), (4, 1));
}

#[test]
fn the_first_version_of_the_format_is_read() {
    let text = include_str!("fixtures/pack-1.pack");
    run("pack count", text).is(0, "257\n");
    run("pack count - Mon", text).is(0, "53\n");
}

#[test]
fn a_file_may_be_typed_and_saved_in_many_ways() {
    let clean =
        "pack 1\npiece S copies 2\n.##\n##.\npiece o copies 4\n#\nboard\n####\n####\n####\n";
    let expected = run("pack list", clean).out;
    assert!(expected.lines().count() > 4);
    let wide: Vec<u8> =
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    run("pack list", wide).is(0, &expected);
    for text in [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', "  // note\n\t"),
        clean.replace('.', " "),
        clean.replace('#', "# ").replace('.', ". "),
        clean.replace('#', "#\t").replace('.', "\t"),
        clean.replace("board", "\n\nBoard:\n"),
        clean.replace("board\n####\n####\n####", "board 3 x 4"),
        clean.replace(".##\n##.", ".SS\nSS."),
        clean.replace("piece S copies 2\n.##\n##.", "pieces copies 2\n SS\nSS"),
    ] {
        run("pack list", text).is(0, &expected);
    }
}

#[test]
fn an_error_names_the_line_and_the_cause() {
    let many: String = (0..9).map(|n| format!("piece {n} copies any\n##\n#\n")).collect();
    for (text, message) in [
        (
            "piece I\n##\nboard 1x3",
            "4: the areas do not match: the pieces cover 2 cells, and the board has 3",
        ),
        (
            "piece I copies 2-3\n##\nboard 1x3",
            "4: the areas do not match: the pieces cover at least 4",
        ),
        ("piece I copies any\n##\nboard 3x3", "4: the areas do not match: no choice of the pieces"),
        ("piece I\n##", "3: there is no `board`"),
        ("board 2x2", "2: there is no `piece`"),
        ("board 2x2\nboard 1x1", "3: there is a board already, on line 2"),
        ("board 2x0", "2: `2x0` is not `optional`, nor a size"),
        ("board 2x2\n##", "3: the board has a size"),
        ("board 99999x99999x99999", "2: rows times columns times layers is at most 65536"),
        ("board\n##\n#*", "4: `*` is not `#`"),
        ("board\nXX\nXX", "4: two cells have the label `XX`"),
        ("board\n1 2 3\n  4 5", "4: a board with labels has a word for each cell"),
        ("board\n## | ##\n##", "4: this row has 0 `|`"),
        ("board\n## |  #", "3: the layers differ in width"),
        ("board\n##\n\n##", "5: `##` is not `piece`, `pieces` or `board`"),
        ("board\n..", "2: the drawing has no cell"),
        ("piece\n#", "2: the piece needs a name"),
        ("piece optional\n#", "2: the piece needs a name"),
        ("piece r1c1\n#", "2: `r1c1` names a cell"),
        ("piece a|b\n#", "2: `a|b` cannot name a piece"),
        ("piece A\nboard 1x1", "2: no drawing follows"),
        ("piece A x2\n#", "2: `x2` is not `copies N`"),
        ("piece A copies 3-2\n#", "2: write `copies 2`"),
        ("piece A\n#\n#o", "4: `o` in piece A"),
        ("piece A\n#.\n.#", "4: piece A falls apart"),
        ("piece A\n#\npieces\nB A", "5: piece A is drawn on line 2 already"),
        ("pieces\nAA ##", "3: `#` names no piece"),
        ("pieces\n字字", "3: `字` is not one column wide"),
        (&format!("{many}board 255x255"), "23: the puzzle is too large"),
    ] {
        run("pack count", format!("pack 1\n{text}")).refuses(&format!("<stdin>:{message}"));
    }
    run("pack count", "").refuses(":1: a packing puzzle starts with the line `pack 1`");
    run("pack count", "\npack 2").refuses(":2: the format's version is `2`");
    run("pack solve", CALENDAR).refuses("name 2 to leave open, such as `Jan 31`");
    run("pack solve - Oct 32", CALENDAR).refuses("no cell `32`; its labels are Jan Feb");
    run("pack solve - Oct oct", CALENDAR).refuses("`oct` is left open twice");
}

#[test]
fn cells_are_left_open_by_label_or_by_place() {
    let expected = run("pack list - Oct 6", CALENDAR).out;
    for cells in ["06 OCT", "oct,6", "r2c4 R3C6"] {
        run(&format!("pack list - {cells}"), CALENDAR).is(0, &expected);
    }
    run("pack list - l1r1c1", format!("{DOMINOES}board 1x1x3")).is(0, "D l2r1c1 l3r1c1\n");
}

#[test]
fn solutions_are_lines_boards_or_json() {
    let text = "pack 1\npiece L\n#\n##\npiece i copies 2\n#\nboard\n# # #\n# up .\n. . #\n";
    let json = run("pack list - up r1c3 --json", text.replace("copies 2", "")).json();
    let pieces = json!([
        { "name": "L", "cells": [[1, 1, 1], [1, 1, 2], [1, 2, 1]] },
        { "name": "i", "cells": [[1, 3, 3]] },
    ]);
    assert_eq!(json, [json!({ "result": "solved", "pieces": pieces })]);
    run("pack solve - up", text).is(0, "L r1c1 r1c2 r2c1 | i r1c3 | i r3c3\n");
    let board = "\
┌───────┬───┐
│ L   L │ i │
│   ┌───┼───┘
│ L │up │
└───┴───┼───┐
        │ i │
        └───┘
";
    run("pack solve - up --board", text).is(0, board);
    run("pack count --json --unique", SOMA).is(0, "{\"result\":\"counted\",\"count\":240}\n");
    assert_eq!(run("pack list --limit 3", SOMA).lines().len(), 3);
    let lists = [1, 3].map(|n| run(&format!("pack list --unique --threads {n}"), SOMA).out);
    assert_eq!(lists[0], lists[1]);
}

#[test]
fn neighbouring_copies_differ_in_colour() {
    let control = Control::new();
    let solution = solver(&format!("{DOMINOES}board 1x80")).solve(0, &control).unwrap().unwrap();
    let ansi = solution.to_ansi();
    let grounds: Vec<_> = ansi.split("\x1b[48;5;").skip(1).map(|rest| &rest[..3]).collect();
    assert_eq!(grounds.len(), 80);
    assert!((1..80).all(|cell| (grounds[cell] == grounds[cell - 1]) == (cell % 2 == 1)));
}

#[test]
fn a_name_that_ends_with_svg_gets_a_picture() {
    let folder = tempfile::tempdir().unwrap();
    let draw = |command: &str, text: &str, status| {
        run_in(folder.path(), &format!("pack {command} -o out.svg"), text).is(status, "");
        captions(&fs::read_to_string(folder.path().join("out.svg")).unwrap())
    };
    let layered: BTreeSet<_> = draw("solve", SOMA, 0).into_iter().collect();
    assert!(
        layered.iter().eq(["A", "B", "L", "P", "T", "V", "Z", "layer 1", "layer 2", "layer 3"])
    );
    let sheet = draw("list - Oct 6", CALENDAR, 0);
    assert_eq!(sheet.iter().filter(|text| *text == "Oct").count(), 7);
    assert!(
        draw("solve - <b>&", &format!("{DOMINOES}board\n<b>& # #"), 0)
            .contains(&"&lt;b&gt;&amp;".into())
    );
    assert_eq!(draw("solve", &format!("{DOMINOES}board\n#.#"), 1), ["no solution"]);
    // A search that is stopped with nothing to show leaves the older picture.
    assert_eq!(draw("solve --time-limit 0", SOMA, 3), ["no solution"]);
}

#[test]
fn none_and_limits_have_their_statuses() {
    let flat = run("pack solve", SOMA.split("board").next().unwrap().to_owned() + "board 3x9");
    flat.is(1, "none\n");
    assert!(flat.err.contains("<stdin>:9: note: piece A fits nowhere"), "{}", flat.err);
    run("pack count", format!("{DOMINOES}board\n#.#")).is(0, "0\n");
    run("pack list --json", format!("{DOMINOES}board\n#.#")).is(1, "{\"result\":\"none\"}\n");
    let hard = pentominoes_in("board 3x4x5");
    for command in ["count", "count --unique"] {
        run(&format!("pack {command} --node-limit 1000"), &*hard).is(3, "stopped\n");
    }
    run("pack list --unique --time-limit 0", &*hard).is(3, "stopped\n");
    assert!(run("pack count --stats --unique", SOMA).err.starts_with("nodes: "));
    let cancelled = Control::new();
    cancelled.cancel();
    assert_eq!(solver(&hard).unique().count(&cancelled), Err(Stop::Cancelled));
}

#[test]
fn convert_writes_knuth_s_format() {
    let converted = run("pack convert", "pack 1\npiece I copies 1-2\n##\nboard\n##??");
    let lines = ["1:2|I r1c1 r1c2 | r1c3 r1c4", "I r1c1 r1c2", "I r1c2 r1c3", "I r1c3 r1c4"];
    assert_eq!(converted.lines()[1..], lines);
    run("cover count", run("pack convert", SOMA).out).is(0, "11520\n");
}
