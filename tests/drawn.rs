//! Drawn grids as spreadsheets and programs write them, whole and with a slip.

use crate::formats::{records, rows, two};
use crate::support::partial_grid;

/// The rows of a puzzle with `0` for a blank, each put in the place of the `@`.
fn framed(line: &str, between: &str, frame: &str) -> Vec<String> {
    let rows = rows(&line.replace('.', "0"), between);
    rows.lines().map(|row| frame.replace('@', row) + "\n").collect()
}

fn in_bands(line: &str) -> String {
    framed(line, " ", "@").chunks(3).map(<[String]>::concat).collect::<Vec<_>>().join("\n")
}

#[test]
fn spare_cells_do_not_make_a_larger_grid() {
    let [a, _] = two();
    assert_eq!(records(format!(",,,,,,,,,\n{}", framed(a, ",", ",@").concat())), [a]);
    let small = partial_grid(8, 70, 1);
    let sheet = framed(&small, ";", "@;").concat().replace('0', "");
    assert_eq!(records(sheet + ";;;;;;;;\n"), [small]);
    for digit in [2, 1] {
        let sparse = format!("1{}{digit}{}", ".".repeat(19), ".".repeat(60));
        assert_eq!(records(rows(&sparse, ",").replace('.', "")), [sparse]);
    }
}

#[test]
fn headings_are_no_cells() {
    for size in [4, 6, 8, 9, 16] {
        let line = partial_grid(size, 60, 2);
        let number = |char: char| char.to_digit(36).map_or(0, |n| if size > 9 { n - 9 } else { n });
        let numbers: Vec<_> = line.chars().map(|char| number(char).to_string()).collect();
        let top: String = (0..size).map(|column| format!(",{column}")).collect();
        let numbered = numbers.chunks(size).enumerate();
        let body: String = numbered.map(|(at, row)| format!("\n{at},{}", row.join(","))).collect();
        assert_eq!(records(top + &body), [line]);
    }
    let [a, _] = two();
    let hollow = format!("{}{}{}", &a[..36], ".".repeat(9), &a[45..]);
    let sheet = rows(&hollow, ",").replace('.', "");
    assert_eq!(records(format!("1,2,3,4,5,6,7,8,9\n{sheet}")), [&*hollow]);
    for rule in [":-:", "---"] {
        let top =
            format!("| 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 |\n|{}\n", format!("{rule}|").repeat(9));
        let body = framed(&hollow, " | ", "| @ |").concat().replace('0', " ");
        assert_eq!(records(top + &body), [&*hollow], "{rule}");
    }

    let in_box = format!("2{}", ".".repeat(80));
    let sheet = rows(&in_box, ",").replace('.', "");
    assert_eq!(records(format!("1,2,3,4,5,6,7,8,9\n{sheet}")), [in_box]);

    let from_r = framed(a, ",", "@").concat();
    assert_eq!(records(format!("V1,V2,V3,V4,V5,V6,V7,V8,V9\n{from_r}")), [a]);
}

#[test]
fn two_capitals_after_a_row_are_a_remark() {
    let [a, _] = two();
    assert_eq!(records(framed(a, " ", "@ NA").concat()), [a]);
}

#[test]
fn a_list_may_start_on_the_line_of_its_name() {
    let [a, b] = two();
    for (opening, between, frame, closing) in [
        ("board = [", ", ", "[@],", "]"),
        ("Out[3]: array([", ", ", "[@],", "])"),
        ("int grid[9][9] = { ", ", ", "{ @ },", "};"),
        ("A = [", " ", "@;", "];"),
        ("[", ". ", "[@.]", "]"),
        ("", ".000000000000000000e+00 ", "@.000000000000000000e+00", ""),
    ] {
        let list = |line| format!("{opening}{}{closing}\n", framed(line, between, frame).concat());
        assert_eq!(records(list(a) + &list(b)), [a, b], "{}", list(a));
    }
    let named = |name, line: &str| format!("{name} = [{}]\n", framed(line, ", ", "[@],").concat());
    assert_eq!(records(named("puzzle", a) + &named("solution", &partial_grid(9, 100, 1))), [a]);
    assert!(!records(named("board", a) + &named("regions", b)).contains(&b.into()));
}

#[test]
fn bands_of_two_grids_are_not_joined() {
    let [a, b] = two();
    for between in ["", "=====\n"] {
        assert_eq!(records([a, b, a].map(in_bands).join(between)), [a, b, a]);
    }
    let short = |line| framed(line, " ", "@")[..6].concat();
    assert!(records(short(a) + "\n" + &short(b)).iter().all(|it| it.contains("6 rows")));
    let doubled = format!("{}{}\n{}", &in_bands(a)[..18], in_bands(a), in_bands(b));
    let found = records(doubled);
    assert!(found.len() == 2 && found[0].contains("10 rows") && found[1] == b, "{found:?}");
}

#[test]
fn a_spoilt_row_is_named_and_spoils_no_other_grid() {
    let [a, b] = two();
    let sheet = |line| rows(line, ",").replace('.', "");
    let with_row = |index: usize, row: &str| {
        let mut lines: Vec<_> = sheet(a).lines().map(String::from).collect();
        lines[index] = row.into();
        records(format!("{}\n\n{}", lines.join("\n"), sheet(b)))
    };
    for (index, row, error) in [
        (0, "1,n/a,,2,,3,,,", "1: r1c2"),
        (0, "inf,,,2,,3,,,", "1: r1c1"),
        (4, "#REF!,,,,,,7,,", "5: r5c1"),
        (4, ",five,,,,,7,,", "5: r5c2"),
        (8, "1,2,,,3,five,7,,", "9: r9c6"),
    ] {
        assert_eq!(with_row(index, row), [&format!("{error} holds text that is no digit"), b]);
    }

    assert_eq!(records(format!("- - - - Easy - - - -\n{}", rows(a, " "))), [a]);

    let whole = sheet(a);
    let (first, rest) = whole.split_once('\n').unwrap();
    let broken = records(format!("{first}\nTitle,,,,,,,,\n,,,,,,,,\n{rest}"));
    assert_eq!(broken, ["1: the grid is broken by the text on line 2"]);

    let mut java = framed(a, ", ", "{@},");
    java.insert(1, java[0].clone());
    assert!(records(java.concat().trim_end_matches([',', '\n']))[0].contains("10 rows"));
}
