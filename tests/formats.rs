//! Reading and writing Sudoku files.

use backtrail::sudoku::{Format, Puzzle, read};
use proptest::prelude::*;

use crate::support::{own_puzzles, partial_grid, puzzle, run, seeded};

/// Each record as its givens, or as `line: cause`.
pub fn records(text: impl AsRef<[u8]>) -> Vec<String> {
    let show = |record: Result<Puzzle, backtrail::sudoku::ReadError>| match record {
        Ok(puzzle) => puzzle.givens().to_string(),
        Err(error) => format!("{}: {}", error.line(), error.cause()),
    };
    read(text.as_ref()).map(show).collect()
}

/// A line as rows, with `between` between the cells.
pub fn rows(line: &str, between: &str) -> String {
    let cells: Vec<_> = line.chars().map(String::from).collect();
    cells.chunks(line.len().isqrt()).map(|row| row.join(between) + "\n").collect()
}

pub fn two() -> [&'static str; 2] {
    [own_puzzles()[0], own_puzzles()[1]]
}

#[track_caller]
fn assert_damaged(record: &str, start: &str) {
    assert!(record.starts_with(start), "{record:?} does not start with {start:?}");
}

#[test]
fn one_line_puzzles_with_any_blank_and_anything_beside() {
    let [a, b] = two();
    let solution = partial_grid(9, 100, 1);
    for blank in [".", "0", "*", "_", "-", "X", "x", "·"] {
        for frame in [
            "@",
            "  @  ",
            "@ # remark",
            "@,S,3.4",
            "17;@;S",
            "\"@\"\t\"S\"",
            "0123456789ab @  7.2",
            "@:1:S",
            "123e4567-e89b-12d3-a456-426614174000,@",
            "https://example.org/play?s=@&d=1",
            "1234567890123456 @",
            "{\"id\":7,\"quiz\":\"@\",\"solution\":\"S\"}",
            "1. @ ED=2.3/1.2/1.2",
        ] {
            let line = |p: &str| frame.replace('S', &solution).replace('@', &p.replace('.', blank));
            assert_eq!(records(format!("{}\n{}", line(a), line(b))), [a, b], "{blank} in {frame}");
        }
    }
}

#[test]
fn one_line_puzzles_in_pieces() {
    let [a, _] = two();
    let grouped = |length: usize, between: &str| {
        let groups: Vec<_> = (0..81).step_by(length).map(|at| &a[at..at + length]).collect();
        groups.join(between)
    };
    for line in
        [grouped(1, " "), grouped(1, ","), grouped(9, "/"), grouped(9, " "), grouped(27, "|")]
    {
        assert_eq!(records(&line), [a], "{line}");
    }
    assert_eq!(records(grouped(1, ",").replace('.', "")), [a]);
    assert_eq!(records(format!("[{}]", grouped(1, ", ").replace('.', "0"))), [a]);
}

#[test]
fn encodings_and_line_endings() {
    let [a, b] = two();
    for text in [format!("Mine\n\n{a}\n\n{b}\n"), format!("{}\n{}", rows(a, " "), rows(b, ""))] {
        let utf16 = |bytes: fn(u16) -> [u8; 2], mark: &str| -> Vec<u8> {
            format!("{mark}{text}").encode_utf16().flat_map(bytes).collect()
        };
        let saved = [
            text.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            text.trim_end().as_bytes().to_vec(),
            format!("\u{feff}{text}\u{1a}").into_bytes(),
            [b"# caf\xe9\n", text.as_bytes()].concat(),
            utf16(u16::to_le_bytes, "\u{feff}"),
            utf16(u16::to_be_bytes, "\u{feff}"),
            utf16(u16::to_le_bytes, ""),
        ];
        for bytes in saved {
            assert_eq!(records(&bytes), [a, b]);
        }
    }
}

#[test]
fn titles_counts_and_checksums_are_no_puzzles() {
    let [a, b] = two();
    let titles = [
        "2",
        "49151",
        "2026-01-31",
        "Grid 01",
        "Puzzle 123456789",
        "9x9",
        "[Puzzle]",
        "Hardest110626",
        "=====",
        "puzzle,solution",
        "SUDOKU OF THE DAY",
        "id;puzzle;rating",
        "Level 7.2 - hard",
    ];
    for title in titles {
        assert_eq!(records(format!("{title}\n{a}\n{b}\n")), [a, b], "{title}");
        assert_eq!(
            records(format!("{title}\n{}\n{title}\n{}", rows(a, ""), rows(b, " "))),
            [a, b],
            "{title}"
        );
    }
    for checksum in ["d41d8cd98f00b204e9800998ecf8427e", "1c291ca3", "4294967295"] {
        assert_eq!(records(format!("{}{checksum}\n", rows(a, " "))), [a]);
        assert_eq!(records(format!("{}\n{checksum}\n", rows(a, " "))), [a]);
    }
    assert_eq!(records(format!("[Puzzle]\n{}[State]\n{}", rows(a, ""), rows(b, ""))), [a]);
}

#[test]
fn spreadsheet_blocks_with_empty_cells() {
    let [a, b] = two();
    let hollow = format!("{}{}", ".".repeat(9), &a[9..]);
    for delimiter in [",", ";", "\t"] {
        let block = |line: &str| rows(line, delimiter).replace('.', "");
        let blank = delimiter.repeat(8) + "\n";
        assert_eq!(records(block(a)), [a]);
        assert_eq!(records(block(&hollow)), [hollow.as_str()]);
        assert_eq!(records(format!("Title{blank}{blank}{}", block(&hollow))), [hollow.as_str()]);
        assert_eq!(
            records(format!("{}{blank}{}{blank}{}", block(a), block(&hollow), block(b))),
            [a, &hollow, b]
        );
        assert_eq!(records(block(a).replace('\n', &format!("{delimiter}\n"))), [a]);
        // One blank row too many, and nothing to say on which side.
        let unclear = records(format!("{}{blank}", block(&hollow)));
        assert!(unclear.len() == 1 && unclear[0].contains("unclear"), "{unclear:?}");
    }
}

#[test]
fn dashes_are_blanks_or_borders_as_the_grid_shows() {
    let [a, _] = two();
    let hollow = format!("{}{}{}", &a[..27], ".".repeat(9), &a[36..]);
    assert_eq!(records(rows(&hollow, " ").replace('.', "-")), [hollow]);
    let lines: Vec<_> = rows(a, "").lines().map(|row| format!("{row}\n")).collect();
    let ruled = lines.chunks(3).map(<[String]>::concat).collect::<Vec<_>>().join("---------\n");
    assert_eq!(records(&ruled), [a]);
    assert_eq!(records(ruled.replace('.', "-")), [a]);
    assert_eq!(records("-".repeat(81)), [".".repeat(81)]);
}

#[test]
fn a_players_entries_are_no_givens() {
    let [a, _] = two();
    assert_eq!(records(a.replacen('.', "+8", 2)), [a]);
    assert_eq!(records(rows(a, " ").replacen('.', "u8", 2)), [a]);
}

#[test]
fn large_grids_in_every_alphabet() {
    let line = partial_grid(16, 50, 3);
    let spell = |symbols: &str, blank: char| -> String {
        let symbol = |c: char| symbols.chars().nth((c as usize).wrapping_sub('A' as usize));
        line.chars().map(|c| symbol(c).unwrap_or(blank)).collect()
    };
    let hex = "0123456789ABCDEF";
    let from_one = "123456789ABCDEFG";
    let spelled = [
        line.to_lowercase(),
        line.replace('.', "0"),
        line.replace('.', "X"),
        spell(hex, '.'),
        spell(&hex.to_lowercase(), '*'),
        spell(from_one, '0'),
        spell(from_one, '-'),
    ];
    for text in spelled {
        for layout in [text.clone(), rows(&text, ""), rows(&text, " "), rows(&text, ",")] {
            assert_eq!(records(&layout), [line.as_str()], "{layout}");
        }
    }
    let numbers: Vec<_> = line.bytes().map(|byte| byte.saturating_sub(b'@').to_string()).collect();
    assert_eq!(records(numbers.join(" ")), [line.as_str()]);
    assert_eq!(
        records(numbers.chunks(16).map(|row| row.join("\t") + "\n").collect::<String>()),
        [line.as_str()]
    );

    let unclear = spell(from_one, '.').replace('G', ".");
    run("sudoku convert", &*unclear).refuses("start at 0 or at 1");
    run("sudoku convert --symbols from-1", &*unclear).is(0, &(line.replace('P', ".") + "\n"));
    let with_x = partial_grid(25, 60, 1);
    assert!(with_x.contains('X'));
    assert_eq!(records(&with_x), [with_x.as_str()]);
}

#[test]
fn a_damaged_line_is_one_error_in_its_place() {
    let [a, b] = two();
    let solution = partial_grid(9, 100, 1);
    let damaged = [
        a[..80].to_owned(),
        format!("{a}1"),
        a[..40].to_owned(),
        a[..16].to_owned(),
        a[..11].to_owned(),
        format!("{},{solution}", &a[1..]),
        format!("{} 1", &a[1..]),
        format!(",{solution}"),
        a.replacen('.', "?", 1),
        a.replacen('.', "é", 1),
        a.replacen('.', "O", 1),
        "4.30021E+78".into(),
        "garbage".into(),
        "z".repeat(81),
        a[..64].replace('9', "."),
    ];
    for line in damaged {
        let found = records(format!("{a}\n{line}\n{b}\n"));
        assert!(found.len() == 3 && found[0] == a && found[2] == b, "{line}: {found:?}");
        assert_damaged(&found[1], "2: ");
    }
    assert_eq!(records(format!("{}\n{b}", &a[..80])), ["1: the puzzle has 80 cells, not 81", b]);
    assert_damaged(&records(format!("id,puzzle\n1,lost\n2,{b}"))[0], "2: ");
    assert_eq!(records("Dear reader,\nno puzzle today"), ["2: there is no puzzle here"]);
}

#[test]
fn a_damaged_grid_is_one_error_in_its_place() {
    let [a, b] = two();
    let lines: Vec<_> = rows(a, " ").lines().map(|row| format!("{row}\n")).collect();
    let with_fourth = |row: &str| [&lines[..3].concat(), row, &lines[4..].concat()].concat();
    let damaged = [
        (with_fourth(""), "1: "),
        (with_fourth(&lines[3].repeat(2)), "1: "),
        (with_fourth(&lines[3][2..]), "4: the row has 8 cells"),
        (with_fourth(&lines[3].replacen('.', "?", 1)), "4: r4c"),
    ];
    for (grid, start) in damaged {
        for between in ["\n", "Next\n"] {
            let found = records(format!("{grid}{between}{}", rows(b, " ")));
            assert!(found.len() == 2 && found[1] == b, "{found:?}");
            assert_damaged(&found[0], start);
        }
    }
}

#[test]
fn a_header_that_puts_the_solution_first_is_believed() {
    let [a, _] = two();
    assert_eq!(
        records(format!("Solution,\"Note\",Puzzle\n{},\"x, y\",{a}", partial_grid(9, 100, 1))),
        [a]
    );
}

#[test]
fn what_is_no_text_is_refused() {
    let [a, _] = two();
    assert_damaged(
        &records(b"PK\x03\x04\x14\0\0\0\x08\0 and so on")[0],
        "1: this is a binary file",
    );
    let long = records(format!("{a}\n{}\n{a}\n", "1".repeat(5 << 20)));
    assert_eq!(long.len(), 2);
    assert_damaged(&long[1], "2: the line is longer than 4 MB");
    assert!(read(std::io::repeat(b'.')).next().unwrap().is_err());
}

#[test]
fn opensudoku() {
    let [a, b] = two();
    let game = |line: &str| format!("<game data='{}'/>\n", line.replace('.', "0"));
    let saved: String =
        a.chars().map(|c| if c == '.' { "5|-|1|".into() } else { format!("{c}|-|0|") }).collect();
    let file = format!(
        "<?xml version='1.0'?>\n<opensudoku>\n<!-- {} -->{}{}<game data='version: 1&#10;{saved}'/></opensudoku>",
        game(b).trim(),
        game(&a[1..]),
        game(b),
    );
    assert_eq!(records(&file), ["3: the puzzle has 80 cells, not 81", b, a]);
    assert!(records(&file[..file.len() - 13])[3].contains("ends in mid-element"));
    assert!(records("<?xml version='1.0'?><html></html>")[0].contains("not OpenSudoku"));
    assert!(records(format!("<opensudoku>{}", "<a>".repeat(100)))[0].contains("nested"));
}

#[test]
fn grids_with_nothing_between_them_stream() {
    let text: String = own_puzzles().iter().cycle().take(1000).map(|line| rows(line, "")).collect();
    assert!(records(text).iter().eq(own_puzzles().iter().cycle().take(1000)));
}

const FORMATS: [Format; 8] = [
    Format::Line,
    Format::Grid,
    Format::Candidates,
    Format::Sdk,
    Format::Ss,
    Format::OpenSudoku,
    Format::Csv,
    Format::Json,
];

fn written(format: Format, puzzles: &[Puzzle]) -> Vec<u8> {
    let mut bytes = format.header().as_bytes().to_vec();
    puzzles.iter().for_each(|puzzle| format.write(puzzle, &mut bytes));
    [&bytes, format.footer().as_bytes()].concat()
}

#[test]
fn pencil_marks_survive_the_formats_that_hold_them() {
    let grid: String = rows(two()[0], " ").replacen('.', "1459", 3).replacen('.', "u7", 1);
    let marked = [puzzle(&grid)];
    assert!(marked[0].has_marks());
    assert_eq!(read(&written(Format::Json, &marked)[..]).next(), Some(Ok(marked[0].clone())));
    let line = written(Format::Candidates, &marked);
    assert_eq!(written(Format::Candidates, &[read(&line[..]).next().unwrap().unwrap()]), line);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_format_reads_back_at_every_size(
        size in proptest::sample::select(vec![4, 6, 8, 9, 9, 9, 10, 12, 14, 15, 16, 18, 20, 21, 22, 24, 25]),
        percent in prop_oneof![Just(0), Just(100), 0..100usize],
        count in 1..4u64,
        seed: u64,
    ) {
        let lines: Vec<_> = (0..count).map(|i| partial_grid(size, percent, seed ^ i)).collect();
        let puzzles: Vec<_> = lines.iter().map(|line| puzzle(line)).collect();
        for format in FORMATS {
            prop_assert_eq!(&records(written(format, &puzzles)), &lines, "{:?}", format);
        }
    }

    #[test]
    fn no_damage_makes_the_reader_panic(
        format in proptest::sample::select(&FORMATS[..]),
        edits in proptest::collection::vec((any::<usize>(), 0..30usize, "[-0-9A-GXu+.,;|\t\n\"<>é ]{0,12}"), 1..8),
    ) {
        let mut bytes = written(format, &two().map(puzzle));
        for (at, length, text) in edits {
            let start = at % (bytes.len() + 1);
            bytes.splice(start..(start + length).min(bytes.len()), text.bytes());
        }
        let lines = bytes.iter().filter(|&&byte| byte == b'\n').count() as u64 + 1;
        prop_assert!(read(&bytes[..]).filter_map(Result::err).all(|e| (1..=lines).contains(&e.line())));
    }
}

#[test]
fn a_solution_never_stands_in_for_a_damaged_puzzle() {
    let [a, b] = two();
    let solution = partial_grid(9, 100, 1);
    for lost in ["", "N/A", &a[..20], &a[..40], "5.3007E+80"] {
        for table in [
            "puzzle,solution\n@,S\nB,S",
            "id,solution,board\n1,S,@\n2,S,B",
            "Solved;Unsolved\nS;@\nS;B",
        ] {
            let (header, rows) = table.split_once('\n').unwrap();
            let found = records(format!(
                "{header}\n{}",
                rows.replace('S', &solution).replace('B', b).replace('@', lost)
            ));
            assert!(
                found.len() == 2 && found[0].starts_with("2: ") && found[1] == b,
                "{table} {lost}: {found:?}"
            );
        }
        if lost != "N/A" {
            assert_damaged(&records(format!("{lost},{solution}"))[0], "1: ");
        }
    }
}

#[test]
fn a_damaged_first_record_is_no_title() {
    let [a, b] = two();
    let large = partial_grid(12, 50, 1);
    let damaged = [
        "078040920500920078923678541".into(),
        a.replace('.', "o"),
        large[..48].to_owned(),
        "invalid".into(),
        rows(a, "").replace('.', "o"),
        rows(a, " ").replacen('.', "74", 1),
    ];
    for record in damaged {
        let found = records(format!("{record}\n{b}"));
        assert!(
            found.len() == 2 && found[0].starts_with("1: ") && found[1] == b,
            "{record}: {found:?}"
        );
    }
}

#[test]
fn grids_as_other_programs_frame_them() {
    let [a, _] = two();
    let numbered = |from: usize, between: &str| -> String {
        rows(a, between)
            .lines()
            .zip(from..)
            .map(|(row, index)| format!("{index}{between}{row}\n"))
            .collect()
    };
    let framed = [
        format!(",0,1,2,3,4,5,6,7,8\n{}", numbered(0, ",").replace('.', "0")),
        format!("  1 2 3 4 5 6 7 8 9\n{}", numbered(1, " ")),
        format!("[code]{}[/code]", rows(a, "")),
        format!("{{\n  \"puzzle\": \"{a}\",\n  \"solution\": \"{}\"\n}}", partial_grid(9, 100, 1)),
        rows(a, " | ").replace('.', " ").lines().map(|row| format!("| {row} |\n")).collect(),
        run("sudoku convert --to grid", a).out.replace(['+', '-'], "─").replace('\n', "\t\n"),
    ];
    for text in framed {
        assert_eq!(records(&text), [a], "{text}");
    }
}
