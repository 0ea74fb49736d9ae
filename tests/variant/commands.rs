//! The commands on variants.

use backtrail::Control;
use backtrail::sudoku::{self, Format, Grid, Puzzle, Verdict};
use serde_json::json;

use super::fpuzzle;
use crate::support::{own_puzzles, partial_grid, puzzle, run};

/// It has two solutions without its thermometer, and needs no cage.
pub const THERMO: &str =
    ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4.Cage~3~R1C1~R1C2.~R2C1_3~R3C1_2~R3C2_1~R4C3_2";
pub const SOLVED: &str = "1234341221434321";

/// The solution would not do with boxes.
const JIGSAW: &str = ".Shape~4x4.NoBoxes.Jigsaw~0111002102232333.~R1C1_1~R1C2_2~R1C3_3~R2C1_2";

const LATIN: &str = ".Shape~3x3.~R1C1_1~R2C2_3";

fn solutions(puzzle: &Puzzle) -> Vec<String> {
    let mut all = Vec::new();
    sudoku::for_each_solution(puzzle, &Control::new(), |grid| {
        all.push(grid.to_string());
        std::ops::ControlFlow::Continue(())
    })
    .unwrap();
    all.sort();
    all
}

#[test]
fn variants_are_read_among_classic_puzzles_in_every_notation() {
    let classic = own_puzzles()[0];
    let solved = run("sudoku solve", classic).out;
    let packed = run("sudoku convert --to fpuzzles", THERMO).out;
    let packed = packed.trim();
    let forms = [
        THERMO.to_owned(),
        THERMO.replace('.', " ."),
        format!("Monday, {THERMO}, by me"),
        format!("https://sigh.github.io/Interactive-Sudoku-Solver/?q={THERMO}"),
        format!("“{THERMO}”"),
        packed.to_owned(),
        format!("https://www.f-puzzles.com/?load={packed}"),
        format!("See (https://sudokupad.app/fpuzzles{packed})"),
        json!({ "puzzle": THERMO, "source": "https://sudokupad.app/abc" }).to_string(),
        run("sudoku solve --json", THERMO).out.trim().to_owned(),
    ];
    for form in forms {
        let all = run("sudoku solve", format!("{classic}\r\n{form}\r\n{classic}\r\n"));
        all.is(0, &format!("{solved}{SOLVED}\n{solved}"));
        assert_eq!(all.err, "", "{form}");
    }
    run(&format!("sudoku solve {THERMO} {LATIN}"), "").is(0, &format!("{SOLVED}\n123231312\n"));

    let credit = "https://sudokupad.app/abc";
    let table = format!("name\tcode\tcredit\nA\t{THERMO}\t{credit}\nB\t{classic}\t{credit}\n");
    run("sudoku check", table).is(0, "unique\nunique\n");
    run("sudoku check", credit).refuses("<stdin>:1: this link does not hold its puzzle");
    assert!(run("sudoku check", format!("{classic} .AntiKnight\n")).err.contains("passed over"));
}

#[test]
fn errors_and_warnings_name_their_lines() {
    let prose = fpuzzle(4, json!({ "ruleset": "Digits on the grey line are prime." }));
    let spread = serde_json::to_string_pretty(&prose).unwrap();
    let checked = run("sudoku check", format!("{THERMO}\n.Wormhole~R1C1\n{spread}\n"));
    checked.is(2, "unique\ninvalid\nmultiple\n");
    assert!(checked.err.contains("<stdin>:2: ") && checked.err.contains("Wormhole"), "{checked:?}");
    assert!(checked.err.contains("<stdin>:3: warning: "), "{checked:?}");
    let many = run("sudoku check", format!("{prose}\n").repeat(8));
    assert_eq!(many.err.matches("warning").count(), 8);

    let long = THERMO.replace(".Cage", &format!("{}.Cage", " ".repeat(2 << 20)));
    run("sudoku check", long).is(0, "unique\n");
    assert!(THERMO.parse::<Grid>().is_err());
}

#[test]
fn every_method_obeys_the_rules() {
    // Half of the 288 grids rise in their first two cells. A grid without boxes is a Latin square.
    let cases = [(".Shape~4x4.Thermo~R1C1~R1C2", 144), (".Shape~3x3", 12), (".Shape~1x1", 1)];
    let cases = cases.into_iter().chain([(".Shape~4x4.NoBoxes", 576), (LATIN, 1), (JIGSAW, 1)]);
    for (text, count) in cases.chain([(".Shape~4x4.Cage~9~R1C1~R1C2", 0)]) {
        let all = solutions(&puzzle(text));
        for method in ["", "--method recursive", "--method iterative"] {
            run(&format!("sudoku count {method}"), text).is(0, &format!("{count}\n"));
        }
        let least = all.first().map_or("none", String::as_str);
        assert_eq!(run("sudoku solve --method recursive", text).lines(), [least]);
    }
    run("sudoku count", ".Shape~5x5").is(0, "161280\n");
    for text in [THERMO, JIGSAW, LATIN] {
        for seed in 0..4 {
            let found = run(&format!("sudoku solve --method local-search --seed {seed}"), text);
            assert_eq!(found.lines(), solutions(&puzzle(text)));
        }
    }
    let two_ways = ".Shape~2x2.Thermo~R1C2~R1C1";
    for seed in 0..8 {
        run(&format!("sudoku solve --method monte-carlo --seed {seed}"), two_ways).is(0, "2112\n");
    }
    let full = ".Shape~2x2.Thermo~R1C2~R1C1.~R1C1_1~R1C2_2~R2C1_2~R2C2_1";
    run("sudoku check --method iterative", full).is(1, "none\n");
    let tree = run("tree sudoku --to svg", THERMO).out;
    assert!(tree.contains("4x4 variant Sudoku") && tree.contains(" 1 solution<"), "{tree}");
}

#[test]
fn why_names_the_rules_and_givens_that_clash() {
    let wrong = ".AntiKing.Cage~17~R9C8~R9C9.Cage~3~R1C1~R1C2.Thermo~R5C5~R5C6.~R1C9_2~R7C1_4";
    run("sudoku check --why", wrong).is(1, "none r1c9 [cage 3 at r1c1]\n");
    let why = &run("sudoku check --why --json", wrong).json()[0];
    assert_eq!(why["rules"], json!(["cage 3 at r1c1"]));
    assert_eq!(puzzle(why["why"].as_str().unwrap()), puzzle(".Cage~3~R1C1~R1C2.~R1C9_2"));
    let reason = &run("sudoku check --json", wrong).json()[0]["reason"];
    assert_eq!(reason, "the cage rule cannot be met at r1c1");

    let rules_alone = ".Cage~3~R1C1~R1C2.Cage~4~R1C8~R1C9.Cage~10~R5C1~R5C2";
    run("sudoku check --why", rules_alone).is(1, "none [cage 3 at r1c1] [cage 4 at r1c8]\n");
    let marks = ".Thermo~R1C1~R1C2.~R1C1_8_9~R1C2_1_2~R5C5_1_2";
    run("sudoku check --why", marks).is(1, "none r1c1 r1c2 [thermometer from r1c1]\n");
    let marks_alone = ".AntiKing.~R1C1_1_2~R1C2_1_2~R1C3_1_2";
    let why = &run("sudoku check --why --json", marks_alone).json()[0];
    assert_eq!(why["why"], ".~R1C1_1_2~R1C2_1_2~R1C3_1_2");

    // Without their dot, the first two cells would clash under the negative rule too.
    let negative = ".StrictXV.V~R1C1~R1C2.~R1C1_1~R1C2_4~R9C8_3~R9C9_7";
    let why = &run("sudoku check --why --json", negative).json()[0];
    assert_eq!((&why["cells"], &why["rules"]), (&json!(["r9c8", "r9c9"]), &json!(["strict XV"])));

    // These givens would clash in a box.
    assert_eq!(puzzle(".NoBoxes.~R1C1_1~R2C2_1").flaw(), None);
}

#[test]
fn candidates_are_those_of_the_solutions_and_keep_the_rules() {
    let text = ".Shape~4x4.Thermo~R1C1~R1C2~R1C3.Cage~5~R4C3~R4C4";
    let all = solutions(&puzzle(text));
    let of_cell = |cell: usize| -> String {
        let is_used = |digit: &char| all.iter().any(|grid| grid[cell..].starts_with(*digit));
        "1234".chars().filter(is_used).collect()
    };
    let expected: Vec<_> = (0..16).map(of_cell).collect();
    assert_eq!(run("sudoku candidates --json", text).json()[0]["cells"], json!(expected));
    let line = run("sudoku candidates", text).out;
    assert!(line.starts_with("12...23."), "{line}");
    assert_eq!(solutions(&puzzle(&line)), all);
}

#[test]
fn minimize_removes_givens_and_clues_and_keeps_the_solution() {
    run("sudoku minimize --list", THERMO).is(0, "r3c1 [cage 3 at r1c1]\n");
    run("sudoku minimize --list --keep-clues", THERMO).is(0, "r3c1\n");
    let kept = puzzle(&run("sudoku minimize --keep-clues", THERMO).out);
    assert_eq!((kept.rule_names().len(), kept.givens().filled()), (2, 3));
    let answer = &run("sudoku minimize --json", THERMO).json()[0];
    assert_eq!(answer["rules"], json!(["cage 3 at r1c1"]));
    assert_eq!(solutions(&puzzle(answer["minimal"].as_str().unwrap())), [SOLVED]);

    // Without its second V this is unique too, but has another solution.
    let negative = ".Shape~5x5.StrictXV.V~R1C2~R1C3.V~R3C5~R4C5.~R1C1_1~R1C2_2~R1C3_3~R2C1_3\
                    ~R2C2_1~R2C3_5~R3C1_4~R3C2_3~R3C3_1~R4C1_5~R4C2_4~R4C3_2~R4C4_1~R4C5_3";
    let negative = &format!("{negative}~R5C1_2~R5C2_5~R5C3_4~R5C4_3~R5C5_1");
    run("sudoku check", negative.replace(".V~R3C5~R4C5", "")).is(0, "unique\n");
    assert!(!run("sudoku minimize --list", negative.as_str()).out.contains('['));
    let control = Control::new();
    for text in [THERMO, JIGSAW, negative] {
        let solution = sudoku::check(&puzzle(text), &control).unwrap();
        assert!(matches!(solution, Verdict::Unique(_)), "{text}");
        for seed in 0..4 {
            let minimal = run(&format!("sudoku minimize --seed {seed}"), text).out;
            assert_eq!(sudoku::check(&puzzle(&minimal), &control).unwrap(), solution, "{minimal}");
            run("sudoku minimize --list", minimal).is(0, "minimal\n");
        }
    }
}

#[test]
fn a_format_holds_the_whole_puzzle_or_refuses() {
    let tall = format!("{} boxes=3x2", ".".repeat(35) + "1");
    let marked = run("sudoku candidates", "12.. .... .... ....").out;
    let large = partial_grid(16, 50, 1);
    for text in [THERMO, JIGSAW, LATIN, own_puzzles()[0], &tall, &marked, &large] {
        for format in ["iss", "fpuzzles", "json"] {
            let written = run(&format!("sudoku convert --to {format}"), text);
            assert_eq!((written.status, written.err.as_str()), (0, ""), "{text} as {format}");
            assert!(puzzle(&written.out).is_same_as(&puzzle(text)), "{text} as {format}");
        }
    }
    for (name, format) in Format::NAMED {
        if !["iss", "fpuzzles", "json"].contains(&name) {
            let refused = run(&format!("sudoku convert --to {name}"), THERMO);
            refused.refuses("<stdin>:1: this format cannot hold the puzzle's rules");
        }
        for write in [Format::write, Format::write_whole] {
            let mut file = format.header().as_bytes().to_vec();
            write(format, &puzzle(THERMO), &mut file);
            let file = String::from_utf8(file).unwrap() + format.footer();
            assert!(puzzle(&file).is_same_as(&puzzle(THERMO)), "{file}");
        }
    }
    run("sudoku convert --to iss", partial_grid(25, 50, 1)).refuses("up to 16x16");
    run("sudoku convert --to fpuzzles", ".Or.Thermo~R1C1~R1C2.Cage~3~R5C5~R5C6.End")
        .refuses("the f-puzzles format cannot hold");
}

#[test]
fn print_states_the_rules() {
    let printed = run("sudoku print --to svg", THERMO);
    assert!(printed.status == 0 && printed.out.contains("thermometer"), "{printed:?}");
}

#[test]
fn a_board_shows_the_walls_that_the_puzzle_has() {
    let board = |text| run("sudoku solve --board", text).lines()[1..].join("\n");
    assert_eq!(board(LATIN), "┌─────────┐\n│ 1  2  3 │\n│ 2  3  1 │\n│ 3  1  2 │\n└─────────┘");
    assert!(board(THERMO).ends_with("└──────┴──────┘\nRules not drawn: cage, thermometer"));
    let jigsaw = [
        "┌───┬───────────┐",
        "│ 1 │ 2   3   4 │",
        "│   └───┬───┐   │",
        "│ 2   3 │ 4 │ 1 │",
        "│   ┌───┘   ├───┤",
        "│ 4 │ 1   2 │ 3 │",
        "├───┼───────┘   │",
        "│ 3 │ 4   1   2 │",
        "└───┴───────────┘",
    ];
    assert_eq!(board(JIGSAW), jigsaw.join("\n"));
}
