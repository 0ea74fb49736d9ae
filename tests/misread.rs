//! Sudoku files in which something else could be taken for the puzzle.

use backtrail::Control;
use backtrail::sudoku::{self, Cell, Format, Puzzle, Shape};

use crate::formats::{records, rows, two};
use crate::oracle;
use crate::support::{partial_grid, puzzle, run, run_in};

/// The text with two puzzles for `<a>` and `<b>`, and their solutions for `<A>` and `<B>`.
fn filled(text: &str) -> String {
    let [a, b] = two();
    let solved = |line| sudoku::solve(&puzzle(line), &Control::new()).unwrap().unwrap().to_string();
    text.replace("<a>", a).replace("<b>", b).replace("<A>", &solved(a)).replace("<B>", &solved(b))
}

fn warnings(text: &str) -> Vec<String> {
    let mut warnings = Vec::new();
    let warn = |warning: sudoku::ReadWarning| warnings.push(warning.to_string());
    sudoku::read_with(text.as_bytes(), None, warn).for_each(drop);
    warnings
}

#[track_caller]
fn assert_both_read(text: &str) {
    assert_eq!(records(filled(text)), two(), "{text}");
    assert_eq!(warnings(&filled(text)), [""; 0], "{text}");
}

fn transposed(line: &str) -> String {
    let size = line.len().isqrt();
    (0..line.len()).map(|at| char::from(line.as_bytes()[at % size * size + at / size])).collect()
}

/// A unique puzzle that has no solution unless its boxes are taller than wide, and those boxes.
pub fn tall(size: usize) -> (String, Shape) {
    let wide = Shape::new(size).unwrap();
    let shape = Shape::with_boxes(wide.box_columns(), wide.box_rows()).unwrap();
    let count = |line: &str| sudoku::count_up_to(&puzzle(line), 2, &Control::new()).unwrap();
    let mut lines = (0..).map(|seed| partial_grid(size, 70, seed));
    let line = lines.find(|line| count(line) == 1 && count(&transposed(line)) == 0).unwrap();
    (transposed(&line), shape)
}

#[test]
fn fields_may_hold_anything() {
    for table in [
        "day\tpuzzle\tsolution\nJune 1, 2025\t<a>\t<A>\nSat; hard\t<b>\t<B>",
        "score;solution;puzzle\n1,5;<A>;<a>\n2;<B>;<b>",
        "\"by, for\",solution,puzzle\nme,<A>,<a>\n\"\"\"you\"\", too\",<B>,<b>",
        "#,solution,puzzle\n1,<A>,<a>\n# a remark\n2,<B>,<b>",
        "name,puzzle\n#7 May,<a>\n%5,<b>",
        "puzzle,note\n<a>,\"one\n\n# two\n<B>\"\n<b>,three",
        "puzzle_id,grid\n1,<a>\npuzzle_id,grid\n2,<b>",
        "name,puzzle\nbare, comma,<a>\nnone,<b>",
        "Mine, and yours\nid,quiz\n1,<a>\n2,<b>\nTotal: 2",
        "Megoldás;Feladvány\n<A>;<a>\n<B>;<b>",
        "\tpuzzle\tsolution\n0\t<a>\t<A>\n1\t<b>\t<B>",
        "puzzle\tsolution\n1\t<a>\t<A>\n2\t<b>\t<B>",
        "puzzle,solution\n<A>,<a>\n<B>,<b>",
        "id，puzzle\n1，<a>\n2，<b>\n\u{feff}",
    ] {
        assert_both_read(table);
    }
}

#[test]
fn a_row_without_its_puzzle_keeps_its_place() {
    for table in [
        "id,puzzle\n1,<a>\n#N/A,#N/A\n3,<b>",
        "puzzle\n<a>\n#REF!\n<b>",
        "Megoldás;Feladvány\n<A>;<a>\n<A>;\n<B>;<b>",
        "puzzle,state\n<a>,\n,<a>\n<b>,",
        "name,puzzle\nMon,<a>\nPuzzle 7,lost\nWed,<b>",
        "# easy\n1,<a>,\n2,,<B>\n3,<b>,",
        "id|solution|puzzle\n1|<A>|<a>\n2|<A>|\n3|<B>|<b>",
    ] {
        let found = records(filled(table));
        assert!(found.len() == 3 && found[1].starts_with("3: "), "{table}: {found:?}");
    }
    for (rows, lost) in [
        ("<a> <A>\n<A>\n<b> <B>\n", 1),
        ("<a> <A>\n<a> <A>\n <B>\n", 2),
        ("1 <a> <A>\n2 <A>\n3 <b> <B>\n", 1),
        ("<A> <a>\n<A>\n<B> <b>\n", 1),
        ("<a>\t<A>\n<A>\n<b>\t<B>\n", 1),
        ("<A>\n<a> <A>\n<b> <B>\n", 0),
        ("{'quiz': '<a>'}\n{'quiz': '', 'answer': '<A>'}\n{'quiz': '<b>'}\n", 1),
        ("1 1.....3..4.....2 1324423124133142\n2 1324423124133142\n3 1.....3..4.....2\n", 1),
    ] {
        let found = records(filled(rows));
        let damaged: Vec<_> =
            (0..3).filter(|&at| found[at].contains("only its solution")).collect();
        assert_eq!(damaged, [lost], "{rows}: {found:?}");
    }
    let unclosed = records(filled("note,puzzle\nfine,<a>\n\"open,<b>\nnext,<b>\n"));
    assert!(unclosed[1].starts_with("3: a quote opens"), "{unclosed:?}");
}

#[test]
fn a_solution_is_no_puzzle() {
    for text in [
        "<A>,<a>\n<B> <b>",
        "Puzzle: <a>\nSolution: <A>\nAnswer 2: <B>\nPuzzle: <b>",
        "1. Puzzle: <a>\n1. Solution: <A>\n2) Puzzle: <b>\n2) Solution: <B>",
        "Solution:\n<A>\n<a>\nThe solution\n<A>\n<b>\nPuzzle 2 solution: <B>",
        r#"[{"grid":"<A>","mask":"<a>"},["<b>","Hard"]]"#,
        r#"[["<a>","<A>"],["<B>","<b>"]]"#,
        r#"[["<a>","<b>"],["easy","hard"]]"#,
        r#"{"0":["<a>","<b>"],"1":["<A>","<B>"],"2":[]}"#,
        "<a>\nsolution_1 = <A>\n<b>\n# Solution 2\n<B>",
        "Solution\n<A>\n<a>\n<b>",
        "# Solution\n<A>\n<a>\n<b>",
        "Solution 1\n<A>\nPuzzle 1\n<a>\nSolution 2\n<B>\nPuzzle 2\n<b>",
        "The answers\n<B>\n<A>\nPuzzles\n<a>\n<b>",
        "<a>\n<b>\n\nSolutions\n\nPuzzle 1\n<A>\n\nPuzzle 2\n<B>",
        r#"{"data":[[0,"<a>","<A>"],[1,"<b>","<B>"]]}"#,
    ] {
        assert_both_read(text);
    }
    let drawn = |name: &str| rows(&filled(name), " ");
    assert_both_read(&format!(
        "{}\nSolution\n{}\nNext\n{}",
        drawn("<a>"),
        drawn("<A>"),
        drawn("<b>")
    ));
    assert_both_read(&format!("Solution\n{}\nPuzzle\n{}\n<b>", drawn("<A>"), drawn("<a>")));
    assert_both_read(&format!("{}Solution:\nA =\n\n{}\n<b>", drawn("<a>"), drawn("<A>")));
    for text in ["<a>\n<a>\nSolution:\n<A>\n\nPuzzle 3\n<B>", "<a>,<A>\n<a>\n<B>"] {
        assert_eq!(records(filled(text)), ["<a>", "<a>", "<B>"].map(filled), "{text}");
    }
    for text in [
        "<A>\n<B>",
        "Solution\n<A>\nSolution\n<B>",
        "Solutions\n<A> solved\n<B>",
        &run("sudoku solve --board", filled("<a>\n<b>")).out,
    ] {
        assert_eq!(records(filled(text)), [filled("<A>"), filled("<B>")], "{text}");
    }
    for text in ["Antwort;Rätsel\n<A>;", "Lösung;Aufgabe\n<A>;k.A.", r#"{"quiz":"","full":"<A>"}"#]
    {
        assert!(filled(text).parse::<Puzzle>().is_err(), "{text}");
    }
}

#[test]
fn a_solution_does_not_stand_in_for_a_damaged_grid() {
    let [a, _] = two();
    let text = format!("{}\n# Solution\n{}", &rows(a, " ")[18..], rows(&filled("<A>"), " "));
    assert_eq!(records(text), ["1: up to line 8 there are 8 rows of 9 cells, which make no grid"]);
}

#[test]
fn a_puzzle_in_pieces_is_not_lost_to_its_solution() {
    let pieces = rows(two()[0], "").replace('\n', " ");
    assert!(records(filled(&format!("{pieces},<A>")))[0].contains("only its solution"));
    assert_eq!(records(filled(&format!("x,y\n{pieces},<A>"))), [two()[0]]);
}

#[test]
fn a_file_of_solutions_is_read_with_a_warning() {
    for text in [
        "id,solution\n1,<A>\n2,<B>",
        r#"[{"id":1,"solution":"<A>"},{"solution":"<B>"}]"#,
        "Solutions\n<A>\n<B>",
    ] {
        assert_eq!(records(filled(text)), [filled("<A>"), filled("<B>")], "{text}");
        assert!(warnings(&filled(text))[0].contains("its solution is read"), "{text}");
    }
    assert!(filled(r#"{"puzzle":null,"solution":"<A>"}"#).parse::<Puzzle>().is_err());
}

#[test]
fn what_is_passed_over_is_a_warning() {
    for (text, warning) in [
        ("<b>\n<a> <b>", "line 2: a second puzzle"),
        ("<a>,<A>,<b>\n", "line 1: a second puzzle"),
        ("<B>,<a>", "line 1: a second puzzle"),
        ("easy,hard\n<a>,<b>\n", "line 2: a second puzzle"),
        (r#"{"puzzle":"<a>","cages":[{"sum":3}],"tags":["x"]}"#, "line 1: passed over `cages`;"),
        ("[\n{\n\"regions\": \"<A>\",\n\"grid\": \"<a>\"\n}\n]", "line 2: passed over `regions`;"),
        (
            r#"{"puzzle":{"grid":"<a>","thermos":[[1,2]]},"antiknight":true}"#,
            "line 1: passed over `antiknight`, `thermos`;",
        ),
        (r#"{"puzzle":"<a>","type":"killer","next":"<b>"}"#, "line 1: passed over `next`, `type`;"),
        (r#"{"start":"<a>","now":"<b>"}"#, "line 1: passed over `now`"),
        ("<a>\nOutput:\n<A>\n", "line 3: this full grid solves the puzzle before it"),
        ("Q: <a>\nA: <A>\n", "line 2: this full grid solves the puzzle before it"),
        ("Row 1: 5 3 . . 7 . . . .\n<a>", "line 1: this text is no puzzle"),
        ("puzzle: ''\nsolution: '<A>'\npuzzle: '<b>'", "line 1: this text is no puzzle"),
        ("puzzle,variant\n<a>,classic\n<b>,diagonal\n", "line 3: passed over the column `variant`"),
        ("{'puzzle': '<a>', 'cages': [{'sum': 3}], 'regions': []}", "line 1: passed over `cages`;"),
        (
            "{'puzzle': '<a>',\n 'variant': None,\n 'antiknight': True}",
            "line 3: passed over `antiknight`;",
        ),
        ("dict(grid='<a>', thermos=[(1, 2)])", "line 1: passed over `thermos`;"),
        ("", "line 1: there is no puzzle"),
        ("# nothing\n\n", "line 1: there is no puzzle"),
    ] {
        let found = warnings(&filled(text));
        assert!(found.len() == 1 && found[0].starts_with(warning), "{text}: {found:?}");
    }
    assert_eq!(warnings(&filled("<a> <b>\n").repeat(100)).len(), 5);

    let empty = run("sudoku solve", "");
    empty.is(0, "");
    assert!(empty.err.starts_with("<stdin>:1: warning: there is no puzzle"));
    let folder = tempfile::tempdir().unwrap();
    for command in ["sudoku check", "sudoku print -o a.pdf", "tree sudoku", "library import --db a"]
    {
        let result = run_in(folder.path(), command, filled("<a> <b>"));
        assert!(result.status == 0 && result.err.contains(":1: warning: a second"), "{result:?}");
    }
}

#[test]
fn deleted_candidates_are_pencil_marks() {
    let [a, _] = two();
    let at = a.find('.').unwrap();
    let row = at / 9;
    let column = at % 9;
    let right = filled("<A>").as_bytes()[at] - b'0';
    let line = |digit: u8| format!(":0100:3:{a}:{digit}{}{}:111::", row + 1, column + 1);
    assert!(!puzzle(&line(right)).allows(Cell { row, column }, right));
    run("sudoku check", line(right)).is(1, "none\n");
    run("sudoku check", line(right % 9 + 1)).is(0, "unique\n");
    run("sudoku check", format!(":0100:3:{a}:12::")).refuses("deleted candidate \"12\"");
}

#[test]
fn tall_boxes_are_drawn_told_or_hinted_at() {
    for size in [6, 8, 12] {
        let (line, shape) = tall(size);
        let boxes = format!("{}x{}", shape.box_rows(), shape.box_columns());
        let unaided = run("sudoku check", &*line);
        unaided.is(1, "none\n");
        assert!(unaided.err.contains(&format!("--boxes {boxes}")), "{unaided:?}");

        let solved = run(&format!("sudoku solve --boxes {boxes}"), &*line);
        assert!(oracle::solves(&transposed(&line), &transposed(solved.out.trim())));
        let rated = run(&format!("sudoku rate --boxes {boxes}"), &*line);
        run("sudoku check", rated.out).is(0, "unique\n");

        let told = puzzle(&line).with_shape(shape).unwrap();
        for format in ["line", "grid", "candidates", "sdk", "ss", "opensudoku", "csv", "json"] {
            let written = run(&format!("sudoku convert --boxes {boxes} --to {format}"), &*line);
            let is_kept = puzzle(&written.out) == told;
            assert_eq!(is_kept, ["grid", "ss", "json"].contains(&format), "{format}");
            assert_eq!(is_kept, !written.err.contains("drops the shape"), "{format}");
        }
    }
    run("sudoku check --boxes 1x6", "").refuses("no grid has boxes of 1x6");
    assert!(Shape::new(5).is_err());
}

#[test]
fn drawn_boxes_win() {
    let (line, _) = tall(6);
    let drawn = run("sudoku convert --boxes 3x2 --to grid", line).out;
    let result = run("sudoku check --boxes 2x3", &*drawn);
    result.is(0, "unique\n");
    assert!(result.err.contains("shows boxes of 3x2"));
    run("sudoku check", drawn.replace('|', "")).is(0, "unique\n");
}

#[test]
fn the_library_keeps_boxes() {
    let folder = tempfile::tempdir().unwrap();
    let library =
        |args: &str, input: &str| run_in(folder.path(), &format!("library {args} --db a"), input);
    let (line, shape) = tall(6);
    assert!(library("import", &line).err.contains("--boxes 3x2"));
    assert_eq!(library("import --boxes 3x2", &line).status, 0);
    for format in ["line", "grid", "sdk", "opensudoku", "csv", "json"] {
        let exported = library(&format!("export --to {format}"), "");
        assert_eq!(Some(puzzle(&exported.out)), puzzle(&line).with_shape(shape), "{format}");
        assert_eq!(exported.err.contains("only 9x9"), format == "opensudoku");
    }
}

#[test]
fn opensudoku_is_told_what_it_cannot_open() {
    let marked: Puzzle = puzzle(&rows(two()[0], " ").replacen('.', "1459", 3));
    assert!(Format::OpenSudoku.caveat(&marked, false).unwrap().contains("drops pencil marks"));
    assert!(Format::OpenSudoku.caveat(&marked, true).unwrap().contains("cannot open"));
    assert!(
        run("sudoku convert --to opensudoku", partial_grid(16, 50, 1)).err.contains("only 9x9")
    );
    assert_eq!(run("sudoku convert --to opensudoku", two()[0]).err, "");
}

#[test]
fn games_in_progress_give_their_givens() {
    let [a, _] = two();
    for (root, version, notes) in [("opensudoku2", 4, "6|0"), ("opensudoku", 5, "6|0|2")] {
        let cell = |c| if c == '.' { format!("4|{notes}|1|") } else { format!("{c}|{notes}|0|") };
        let cells: String = a.chars().map(cell).collect();
        let game = format!("<game cells_data='version: {version}&#10;{cells}'/>");
        assert_eq!(records(format!("<{root}><folder>{game}</folder></{root}>")), [a]);
    }
    assert_eq!(records(run("sudoku convert --to ss", a).out + "I153\nE78007\nI001\n"), [a]);
}

#[test]
fn blanks_as_programs_and_people_write_them() {
    let [a, _] = two();
    for blank in ["?", "-1", "-1.0", "None", "null", "nan"] {
        let listed: Vec<_> = rows(a, ", ").lines().map(|row| format!("[{row}]")).collect();
        let list = |between| format!("[{}]", listed.join(between));
        for text in [rows(a, ","), rows(a, " "), list(", "), list(",\n ")] {
            assert_eq!(records(text.replace('.', blank)), [a], "{blank} in {text}");
        }
    }
    let drawn = |to: &str| run(&format!("sudoku convert --to {to}"), a).out;
    let unframed: String =
        drawn("grid").lines().map(|line| line.get(1..24).unwrap_or("").to_owned() + "\n").collect();
    for text in [a.into(), rows(a, ""), drawn("grid"), drawn("ss"), unframed] {
        for blank in ["?", " "] {
            assert_eq!(records(text.replace('.', blank)), [a], "{blank:?} in {text}");
        }
    }
}

#[test]
fn indented_json() {
    let [a, b] = two();
    let table = |line: &str| -> Vec<Vec<u8>> {
        puzzle(line).givens().digits().chunks(9).map(<[u8]>::to_vec).collect()
    };
    let strings = |line: &str| rows(line, "").lines().map(String::from).collect::<Vec<_>>();
    for value in [
        serde_json::json!([table(a), table(b)]),
        serde_json::json!([a, b]),
        serde_json::json!([{ "solution": table(&filled("<A>")), "board": table(a) }, { "rows": strings(b) }]),
        serde_json::json!({ "name": "Mine", "puzzles": [{ "id": 1, "puzzle": a }, { "puzzle": b }] }),
        serde_json::json!({ "easy": [a], "hard": [b] }),
        serde_json::json!({ "puzzle": { "0": a, "1": b }, "solution": { "0": filled("<A>") } }),
    ] {
        assert_both_read(&format!("{value:#}"));
        assert_both_read(&value.to_string());
    }
    let found = records(format!("{:#}", serde_json::json!([a, "lost", b])));
    assert_eq!(found, [a, "1: item 2 of the list holds no puzzle", b]);
    let short = &table(a)[1..];
    let solution = table(&filled("<A>"));
    for value in [
        serde_json::json!([short, table(b)]),
        serde_json::json!([[short, solution], [table(b), table(&filled("<B>"))]]),
        serde_json::json!([{ "value": short, "solution": solution }, { "value": table(b) }]),
        serde_json::json!({ "1": { "grid": &a[1..] }, "2": { "grid": b } }),
    ] {
        let found = records(value.to_string());
        assert!(found.len() == 2 && found[0].starts_with("1: ") && found[1] == b, "{found:?}");
    }
}

#[test]
fn json_from_python_has_nan_for_a_blank() {
    let cells = |line: &str| -> Vec<Option<f64>> {
        line.chars().map(|cell| cell.to_digit(10).filter(|&it| it > 0).map(f64::from)).collect()
    };
    let title = r#"NaN \" NaN \"#;
    let value = serde_json::json!(
        two().map(|it| serde_json::json!({ "title": title, "board": cells(it) }))
    );
    for text in [value.to_string(), format!("{value:#}")] {
        assert_both_read(&text.replace("null", "NaN"));
    }
}

#[test]
fn a_faulty_grid_in_json_is_not_called_missing() {
    let rest = "[0,0,0,2],[0,0,0,0],[0,0,0,0]";
    for (key, first) in [("puzzle", "[1,0,0]"), ("board", r#"[1,"n/a",0,0]"#)] {
        run("sudoku convert", format!(r#"{{"{key}":[{first},{rest}]}}"#))
            .refuses(&format!(":1: `{key}` holds no grid"));
    }
    run("sudoku convert", r#"{"title":"One"}"#).refuses("the object has no `puzzle`");
}

#[test]
fn a_clash_or_a_remark_does_not_break_a_grid() {
    let full = partial_grid(12, 100, 2);
    let clashing = format!("{}{}", &full[1..2], &full[1..]);
    run("sudoku check", rows(&clashing, "")).is(1, "none\n");
    let [a, _] = two();
    assert_eq!(
        records(run("sudoku convert --to grid", a).out.replace("+\n", "+ (from Ann)\n")),
        [a]
    );
}
