//! ISS strings, f-puzzles and links: what is read, what is refused, and the limits.

use backtrail_variant::{FormatError, looks_like, looks_like_json, read};
use serde_json::{Value, json};

use super::{fpuzzle, solutions, variant};

fn refusal(text: &str) -> String {
    read(text).map(drop).expect_err(text).to_string()
}

fn warnings(keys: Value) -> Vec<String> {
    read(&fpuzzle(4, keys).to_string()).unwrap().1
}

fn count(items: &str) -> usize {
    solutions(&variant(&format!(".Shape~4x4{items}")), usize::MAX).len()
}

#[test]
fn classic_lines_do_not_look_like_variants() {
    let classic = [
        "",
        ".",
        "..3.1",
        ".A.B..G",
        ".ABCDEFGHI.",
        ".abcdefgh.",
        "N4IG.B",
        "n4ig",
        "123",
        ".Ab.",
        ". . 3 | ~",
    ];
    assert_eq!(classic.iter().find(|text| looks_like(text)), None);
    let others = [
        ".AntiKnight",
        ".Windoku",
        ".AntiQueen",
        ".~R1C1_1",
        ".X~R1C1",
        ".Or.V~R1C1",
        " N4IgzglgXg",
        "https://f-puzzles.com/?id=a",
    ];
    assert_eq!(others.iter().find(|text| !looks_like(text)), None);
    assert!(looks_like_json(&fpuzzle(4, json!({}))));
    assert!(!looks_like_json(&json!({"grid": [[1, 2], [2, 1]]})) && !looks_like_json(&json!([1])));
}

#[test]
fn iss_strings_may_be_written_in_several_ways() {
    let same = [
        [".Shape~4x4.Whisper~5~R1C1~R1C2", " .Whisper ~r1c1\n~R1C2..Shape~4x4~1-4."],
        [".Shape~12x12.~RaCc_10", ".Given~RACC_9_10.Shape~12x12~12.~RaCc_10_11"],
        [".XSum~R1~5~7", ".XSum~R1~9~7.XSum~R1~5"],
        [".Quad~R1C1~2", ".Quad~R1C1~1.Quad~R1C1~2"],
        [".Pair~a-b_~_~R1C1~R1C2", ".Binary~a_b-~R1C1~R1C2"],
        [".Pair~ab~_x~R1C1~R1C2.Pair~ab~_x~R2C1~R2C2", ".Pair~ab~_x~R1C1~R1C2~~R2C1~R2C2"],
        [".V~R1C1~R1C2.V~R1C2~R2C2", ".V~R1C1~R1C2~R2C2"],
        [".Thermo~R2C2~R3C2.Thermo~R2C4~R3C4", ".Replicate~F~R2C2.Thermo~R2C2~R3C2.End"],
        [".Thermo~R1C1~R1C2.~R1C1_2", ".And.Thermo~R1C1~R1C2.~R1C1_2.End.SearchPriority~3~R1C1"],
        [".Shape~2x2.Jigsaw~abba", ".Jigsaw~2x2~0110.Shape~2x2.NoBoxes"],
    ];
    for [plain, other] in same {
        assert_eq!(variant(plain), variant(other), "{other}");
    }
}

#[test]
fn blocks_mean_what_they_do_in_iss() {
    assert_eq!(count(".Or.End"), 0);
    assert_eq!(count(".Or.And.End.~R1C1_1.End"), 288);
    assert_eq!(count(".Or.~R1C1_1~R1C2_2.~R1C1_3.End"), 24 + 72);
    assert_eq!(count(".Or.XSum~R1~1~.XSum~R1~10~.End"), 144);
    assert_eq!(count(".XSum~R1~1~.And.XSum~R1~10~.End"), 0);
    assert_eq!(count(".Cage~5~R1C1~R1C2~R1C2"), 48);
    assert_eq!(count(".~R1C1_1~R1C1_2"), 0);
}

#[test]
fn what_is_lacking_is_refused_by_name() {
    let lacking = [
        (".Thermo~R1C1~VA.Var~A", "Var"),
        (".ChaosConstruction.NoBoxes", "ChaosConstruction"),
        (".FullRank~R1~3~", "FullRank"),
        (".Or.AntiQueen.End", "AntiQueen"),
        (".RegionSize~6", "RegionSize"),
        (".Shape~4x6", "4x6"),
        (".Shape~9x9~0-8", "0-8"),
        (".Shape~9x9~~Raw", "Raw"),
        (&fpuzzle(4, json!({"antiqueen": true})).to_string(), "antiqueen"),
        (&fpuzzle(4, json!({"negative": ["quadruple"]})).to_string(), "quadruple"),
        (r#"{"grid": [[{"prime": true}]]}"#, "prime"),
    ];
    for (text, name) in lacking {
        assert!(
            matches!(read(text), Err(FormatError::Unsupported(what)) if what.contains(name)),
            "{text}"
        );
    }
}

#[test]
fn malformed_puzzles_are_refused_with_their_cause() {
    let strings = [
        (".Thermo~R1C1~R1Ca", "\"R1Ca\" is not a cell of a 9x9 grid"),
        (".Cage~x~R1C1", "\"x\" is not a whole number"),
        (".Or.V~R1C1~R1C2", ".Or has no .End"),
        (".AntiKing.End", "no block is open"),
        (".Or.AntiKing.End", "may not stand inside"),
        (".Shape~4x4.Shape~6x6", "another shape"),
        (".Shape~17x17", "1 to 16"),
        (".V~R1C1~R2C2", "adjacent"),
        (".~R1C1_10", "given at r1c1: it lists a digit"),
        (".Shape~6x6.Entropic~R1C1~R1C2", "needs a 9x9 grid"),
        (".StrictXV.Or.X~R1C1~R1C2.~R1C1_1.End", "inside Or"),
        (".Replicate~C.Thermo~R1C8~R1C9.End", "outside the grid"),
        (".PairX~C~R1C1~R1C2", "symmetric"),
        (".Regex~KDE~R1C1", "lacks a `)`"),
        (".NFA~A~R1C1", "cut short"),
        ("https://www.f-puzzles.com/?id=abc", "does not hold its puzzle"),
        ("https://sudokupad.app/8bNmDd4J9G", "does not hold its puzzle"),
        ("https://sudokupad.app/sclN4IgxgpgNlDOIC4DaS", "SudokuPad's own format"),
        ("N4IgzglgXgpiBcBOANCA5gJw", "cut short"),
    ];
    let objects = [
        (
            json!({"thermometer": [{"lines": [["R1C1", "R5C1"]]}]}),
            "\"R5C1\" is not a cell of a 4x4",
        ),
        (json!({"thermometer": [{"line": [["R1C1", "R2C1"]]}]}), "has no lines"),
        (json!({"arrow": [{"cells": ["R1C1"], "lines": [["R2C1", "R3C1"]]}]}), "does not start"),
        (json!({"sandwichsum": [{"cell": "R2C2", "value": "3"}]}), "from outside"),
        (json!({"antiking": "no"}), "true or false"),
        (json!({"grid": [[{}]]}), "but the size is"),
    ];
    let objects = objects.map(|(keys, cause)| (fpuzzle(4, keys).to_string(), cause));
    for (text, cause) in objects.iter().map(|(text, cause)| (&text[..], *cause)).chain(strings) {
        assert!(refusal(text).contains(cause), "{text}: {}", refusal(text));
    }
}

#[test]
fn f_puzzles_keys_equal_their_iss_items() {
    let mut grid = vec![vec![json!({}); 9]; 9];
    grid[0][0] = json!({"value": 3, "given": true});
    grid[0][1] = json!({"value": 4, "centerPencilMarks": [1], "givenPencilMarks": null});
    grid[0][2] = json!({"givenPencilMarks": [1, 9]});
    let line = json!([{"lines": [["R5C1", "R5C2", "R5C3"]]}]);
    let same = [
        (json!({"grid": grid}), ".~R1C1_3~R1C3_1_9"),
        (
            json!({"diagonal+": true, "diagonal-": false, "negative": ["xv"]}),
            ".Diagonal~1.StrictXV",
        ),
        (
            json!({"whispers": line, "lockout": line}),
            ".Whisper~5~R5C1~R5C2~R5C3.Lockout~4~R5C1~R5C2~R5C3",
        ),
        (
            json!({"renban": [{"lines": [["R1C1", "R1C2", "R2C1", "R1C1"]]}]}),
            ".Renban~R1C1~R1C2~R2C1",
        ),
        (json!({"killercage": [{"cells": ["R1C1", "R1C2"], "value": 7.0}]}), ".Cage~7~R1C1~R1C2"),
        (json!({"xv": [{"cells": ["R1C1", "R1C2"], "value": "v"}]}), ".V~R1C1~R1C2"),
        (json!({"xsum": [{"cell": "R10C2", "value": "12"}, {"cell": "R0C2"}]}), ".XSum~C2~~12"),
        (
            json!({"littlekillersum": [{"cell": "R0C3", "direction": "DL", "value": "9"}]}),
            ".LittleKiller~9~R1C2",
        ),
        (
            json!({"quadruple": [{"cells": ["R2C2", "R1C1", "R1C2", "R2C1"], "values": [1, 1]}]}),
            ".Quad~R1C1~1~1",
        ),
        (
            json!({"arrow": [{"cells": ["R1C1"], "lines": [["R1C1", "R1C2", "R1C3"], ["R1C1", "R2C2"]]}]}),
            ".Arrow~R1C1~R1C2~R1C3.Arrow~R1C1~R2C2",
        ),
    ];
    for (keys, items) in same {
        assert_eq!(variant(&fpuzzle(9, keys).to_string()), variant(items), "{items}");
    }
}

#[test]
fn links_hold_the_same_puzzle() {
    let string = ".Shape~6x6.Thermo~R1C1~R1C2.Cage~9~R3C3~R3C4.Renban~R5C1~R6C1.~R2C2_5";
    let puzzle = variant(string);
    let data = puzzle.to_fpuzzles().unwrap();
    assert!(data.contains('+') || data.contains('/'));
    let encoded = data.replace('+', "%2B").replace('/', "%2F").replace('=', "%3D");
    let links = [
        format!(
            "https://sigh.github.io/Interactive-Sudoku-Solver/?x=1&q={}#top",
            string.replace('~', "%7E")
        ),
        format!("https://www.f-puzzles.com/?load={data}"),
        format!("f-puzzles.com/?load={}", data.replace('+', " ").trim_end_matches('=')),
        format!("https://sudokupad.app/fpuzzles{data}?setting-nogrid=1"),
        format!("https://beta.sudokupad.app/puzzle/fpuz{encoded}"),
        format!("https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{encoded}"),
        format!("fpuzzles{data}"),
        encoded,
    ];
    for link in links {
        assert!(looks_like(&link) && variant(&link) == puzzle, "{link}");
    }
}

#[test]
fn any_text_survives_compression() {
    for length in 0..40 {
        let key = "é𝄞aaaab".chars().cycle().take(length).collect::<String>() + "!";
        let json = serde_json::to_string_pretty(&fpuzzle(1, json!({&key: true}))).unwrap();
        assert!(refusal(&lz_str::compress_to_base64(&json)).contains(&key), "{key}");
    }
}

#[test]
fn prose_and_drawings_that_may_hold_a_rule_are_warned_of() {
    let line = json!([["R1C1", "R1C2"]]);
    let harmless = json!({
        "title": "A", "ruleset": "Normal sudoku rules apply.", "unheard": [],
        "line": [{"lines": line, "fromConstraint": "Renban"}],
        "cage": [{"cells": ["R1C1"], "value": "msgcorrect: Well done"}],
    });
    assert_eq!(warnings(harmless), [""; 0]);
    assert!(warnings(json!({"ruleset": "Primes never touch."}))[0].contains("prose"));
    assert!(warnings(json!({"betweenline": [{"lines": line}]}))[0].contains("betweenline"));
    assert!(warnings(json!({"line": [{"lines": line}]}))[0].contains("drawings (line)"));
    assert!(
        warnings(json!({"killercage": [{"cells": line[0], "value": "<5"}]}))[0]
            .contains("killercage")
    );
    assert!(warnings(json!({"xv": [{"cells": line[0], "value": "XV"}]}))[0].contains("xv"));
}

#[test]
fn f_puzzles_refuses_what_it_cannot_hold() {
    let cases = [
        (".Lunchbox~5~R1C1~R1C2~R1C3", "lunchbox 5 from r1c1"),
        (".Modular~2~R1C1~R1C2", "modular line from r1c1"),
        (".AntiConsecutive.BlackDot~R1C1~R1C2", "anti-consecutive"),
    ];
    for (text, rule) in cases {
        let refusal = variant(text).to_fpuzzles().unwrap_err().to_string();
        assert_eq!(refusal, format!("the f-puzzles format cannot hold the {rule}"));
    }
}

#[test]
fn two_clues_on_one_place_both_reach_iss() {
    let clues =
        json!({"sandwichsum": [{"cell": "R1C0", "value": "2"}, {"cell": "R1C5", "value": "3"}]});
    let written = variant(&fpuzzle(4, clues).to_string()).to_iss().unwrap();
    assert_eq!(written, ".Shape~4x4.Sandwich~2~R1.And.Sandwich~3~R1.End");
}

#[test]
fn limits_are_kept() {
    let nested = |depth| format!("{}.~R1C1_1{}", ".Or".repeat(depth), ".End".repeat(depth));
    assert!(read(&nested(32)).is_ok());
    let whole = "~R1C1~R2C2~R3C3~R4C4~R5C5~R6C6~R7C7~R8C8~R9C9~RaCa~RbCb~RcCc~RdCd~ReCe~RfCf~RgCg";
    let beyond = [
        (nested(33), "32 deep"),
        (".Thermo~R1C1".repeat(20_001), "20000 rules"),
        (format!("{}.~R1C1_1{}", ".Replicate~__".repeat(9), ".End".repeat(9)), "grid"),
        (format!(".Thermo{}", "~R1C1".repeat(1001)), "1000 cells"),
        (format!(".Thermo{}", "~R1C1".repeat(1_000_000)), "4000000 bytes"),
        (
            format!(".Shape~16x16.Sum~5_={}{}", "_100".repeat(32), whole.repeat(2)),
            "sum 5 at r1c1: the rules come to more",
        ),
        (format!(".Shape~16x16.CountDistinct{whole}"), "distinct count from r1c1: it unrolls"),
        (format!(".Shape~16x16{}", ".Renban~R1C1~R1C2".repeat(400)), "steps"),
        // ((.{99}){99}){99}
        (".Regex~KCguezk5fSl7OTl9KXs5OX0~R1C1".into(), "2000 parts"),
        (format!("{{\"grid\":{}", "[".repeat(100_000)), "recursion limit"),
        (
            lz_str::compress_to_base64(&format!("{{\"a{}", " ".repeat(4_000_000))),
            "decompresses to more",
        ),
    ];
    for (text, limit) in beyond {
        let refusal = refusal(&text);
        assert!(refusal.contains(limit) && refusal.len() < 200, "{limit}: {refusal}");
    }
}
