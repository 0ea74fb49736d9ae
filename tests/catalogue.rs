//! Canonical forms, filters, neighbours, patterns and series.

use std::collections::BTreeSet;

use backtrail::catalogue::canonical;
use backtrail::sudoku::{Grid, Puzzle};
use backtrail_search::Random;

use crate::oracle;
use crate::support::{Run, disguise, own_puzzles, partial_grid, puzzle, run, run_in};

const SMALL: &str = "1.....3..4.....2";

const PATTERN: &str = "x...x...x\n.x.....x.\n..x.x.x..\n...x.x...\nx.x...x.x\n...x.x...\n..x.x.x..\n.x.....x.\nx...x...x\n";

fn least(line: &str) -> String {
    canonical(&puzzle(line)).unwrap().grid.to_string()
}

fn made(options: &str) -> Vec<String> {
    let done = run(&format!("sudoku generate --seed 1 {options}"), "");
    assert_eq!(done.status, 0, "{done:?}");
    done.out.lines().map(String::from).collect()
}

/// An equivalent line, in any order of bands, stacks and lines.
fn shuffled(line: &str, seed: u64) -> String {
    let mut random = Random::new(seed);
    let mut order = || {
        let mut bands = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
        random.shuffle(&mut bands);
        bands.iter_mut().for_each(|band| random.shuffle(band));
        bands.concat()
    };
    let [rows, columns] = [order(), order()];
    let cell = |cell: usize| char::from(line.as_bytes()[rows[cell / 9] * 9 + columns[cell % 9]]);
    disguise(&(0..81).map(cell).collect::<String>(), seed)
}

#[test]
fn equivalent_grids_share_a_form_that_none_is_below() {
    for (seed, percent) in (0..120).zip([2, 10, 30, 60, 95, 100].into_iter().cycle()) {
        let line = partial_grid(9, percent, seed);
        let other = shuffled(&line, seed);
        assert_eq!(canonical(&puzzle(&line)), canonical(&puzzle(&other)), "{line}");
        assert!(least(&line) <= line.min(other));
    }
}

#[test]
fn automorphisms_that_can_be_counted_by_hand() {
    let blanks = |count| ".".repeat(count);
    let cases = [
        (blanks(81), blanks(81), 3_359_232),
        (format!("5{}", blanks(80)), format!("{}1", blanks(80)), 3_359_232 / 81),
        // Digits may clash. A box has 18 such pairs of cells.
        (format!("55{}", blanks(79)), format!("{}11", blanks(79)), 3_359_232 / (9 * 18)),
    ];
    for (line, form, number) in cases {
        run("sudoku canonical --automorphisms", line).is(0, &format!("{form}\t{number}\n"));
    }
    let json = run("sudoku canonical --json", partial_grid(9, 100, 0)).json();
    assert_eq!(json[0]["automorphisms"], 54);
}

#[test]
fn only_classic_puzzles_have_equivalents() {
    let good = own_puzzles()[0];
    for (other, kind) in [(SMALL, "is 4x4"), (".Thermo~R1C1~R1C2", "is a variant")] {
        let input = format!("{other}\n{good}\n");
        let cause =
            format!("<stdin>:1: this is for classic 9x9 puzzles only, and the puzzle {kind}");
        for (command, out) in [
            ("canonical", format!("invalid\n{}\n", least(good))),
            ("filter --distinct", format!("{good}\n")),
            ("neighbours --remove 0 --add 0", format!("{}\n", least(good))),
        ] {
            let done = run(&format!("sudoku {command}"), input.clone());
            done.refuses(&cause);
            done.is(2, &out);
        }
    }
    run("sudoku generate --size 6 --distinct", "").refuses("classic 9x9");
    run("sudoku generate --variant killer --pattern -", PATTERN).refuses("classic 9x9");
    run("sudoku generate --pattern -", SMALL).refuses("classic 9x9");
}

/// The neighbours, by trying every change. `check` is held against the oracle elsewhere.
fn plain_neighbours(line: &str, remove: usize, add: usize) -> BTreeSet<String> {
    let mut grids = BTreeSet::from([puzzle(line).givens().digits().to_vec()]);
    let as_puzzle = |digits: &Vec<u8>| Puzzle::from(Grid::from_digits(digits).unwrap());
    for step in 0..remove + add {
        let digits = if step < remove { 0..=0 } else { 1..=9 };
        let mut next = BTreeSet::new();
        for grid in &grids {
            for cell in (0..81).filter(|&cell| (grid[cell] != 0) == (step < remove)) {
                next.extend(
                    digits.clone().map(|d| [&grid[..cell], &[d], &grid[cell + 1..]].concat()),
                );
            }
        }
        grids = next;
    }
    let puzzles: Vec<_> = grids.iter().map(as_puzzle).collect();
    let counts = backtrail::sudoku::count_batch(&puzzles, 2, &backtrail::Control::new());
    let unique = puzzles.iter().zip(counts).filter(|(_, count)| *count == Ok(1));
    unique.map(|(puzzle, _)| canonical(puzzle).unwrap().grid.to_string()).collect()
}

#[test]
fn neighbours_are_all_the_unique_puzzles_in_reach() {
    let sparse = made("--clues ..22").remove(0);
    let generous = made("--clues 32").remove(0);
    let open = sparse.replacen(char::is_numeric, ".", 2);
    let clashing = sparse.replacen('.', "1", 1);
    let cases = [
        (&sparse, 1, 1),
        (&sparse, 2, 1),
        (&sparse, 0, 1),
        (&generous, 1, 1),
        (&generous, 2, 0),
        (&open, 0, 2),
        (&clashing, 1, 1),
    ];
    for (line, remove, add) in cases {
        let command = format!("sudoku neighbours --remove {remove} --add {add}");
        let done = run(&format!("{command} --threads 3"), format!("{line}\n{}", shuffled(line, 1)));
        let mut found = done.lines();
        found.sort_unstable();
        let expected = plain_neighbours(line, remove, add);
        assert!(!found.is_empty() && found.iter().eq(&expected), "{command} {line}");
        run(&format!("{command} --threads 1 --simd portable"), line.clone()).is(0, &done.out);
    }
    run("sudoku neighbours --remove 23", sparse.clone()).is(0, "");
    let endless = run("sudoku neighbours --remove 9 --add 40 --time-limit 50ms", sparse);
    assert!(endless.status == 3 && endless.out.ends_with("stopped\n"));
}

#[test]
fn a_filter_agrees_with_the_other_commands() {
    let mut lines = made("-n 40");
    lines.extend(made("-n 5 --clues 32 --symmetry mirror"));
    lines.extend([lines[0].replacen(char::is_numeric, ".", 1), shuffled(&lines[1], 3)]);
    let input = lines.join("\n") + "\n";
    let agrees = |condition: &str, command: &str, passes: &dyn Fn(&str) -> bool| {
        let answers = run(&format!("sudoku {command}"), input.clone());
        let kept = lines.iter().zip(answers.lines()).filter(|(_, answer)| passes(answer));
        let kept: String = kept.map(|(line, _)| format!("{line}\n")).collect();
        assert!(!kept.is_empty() && kept != input, "{condition}");
        run(&format!("sudoku filter {condition} --threads 2"), input.clone()).is(0, &kept);
    };
    let rating = |answer: &str| answer[82..].parse().unwrap_or(99.0);
    agrees("--unique", "check", &|answer| answer == "unique");
    agrees("--minimal", "minimize --list", &|answer| answer == "minimal");
    agrees("--rating 2.0..4.2", "rate", &|answer| (2.0..=4.2).contains(&rating(answer)));
    agrees("--level easy", "rate", &|answer| rating(answer) <= 1.5);
    agrees("--technique pointing", "explain --json", &|steps| steps.contains(r#":"pointing""#));
    agrees("--clues 25..", "convert", &|line| line.matches('.').count() <= 56);
    agrees("--symmetry mirror", "convert", &|line| line.matches('.').count() == 49);
    agrees("--distinct", "convert", &|line| line != lines[46]);
}

#[test]
fn a_filter_prints_the_input_s_own_text() {
    let [a, b] = [own_puzzles()[0], own_puzzles()[1]];
    let twin = shuffled(a, 1).replace('.', "0");
    let drawn = |line: &str| run("sudoku convert --to grid", line).out.trim_end().to_owned();
    let solution = |line: &str| run("sudoku solve", line).out;
    type Layout<'a> = &'a dyn Fn(&str) -> String;
    let layouts: [(&str, Layout); 11] = [
        ("# Heap\n", &|line| format!("{line}  # found\n")),
        ("", &|line| format!("{line}\r\r")),
        ("id;Puzzle;note\r\n", &|line| format!("7;\"{line}\";\"é, \"\"two\"\"\r\nlines\"\r\n")),
        ("", &|line| format!("7,{line},\"a\n\nb\"\n")),
        ("", &|line| format!("7,\"a\nb\",{line}\n")),
        ("# \"Heap\n", &|line| format!("\"a\r\nb\",\"{line}\",\"c\r\nd\"\r\n")),
        ("", &|line| format!("{{\"id\": 1,\n \"puzzle\": \"{line}\"}}\n")),
        ("", &|line| format!("{line}\nSolution: {}\n", solution(line))),
        ("Week 3\n\n", &|line| format!("Grid {}\n{}\n\n", &least(line)[80..], drawn(line))),
        ("", &|line| format!("{}\n", drawn(line))),
        ("", &|line| format!("{}\n\nSolution:\n{}\n\n", drawn(line), drawn(&solution(line)))),
    ];
    for (header, row) in layouts {
        let input = [header.into(), row(a), row(&twin), row(b), row(a)].concat();
        run("sudoku filter", input.clone()).is(0, &input);
        run("sudoku filter --distinct", input.clone()).is(0, &[header, &row(a), &row(b)].concat());
        run("sudoku filter --clues 80", input).is(0, header);
    }
    for document in [
        run("sudoku convert --to opensudoku", format!("{a}\n{twin}\n{b}\n")).out,
        format!(
            "[\n{{\"puzzle\": \"{a}\"}},\n{{\"puzzle\": \"{b}\"}},\n{{\"puzzle\": \"{a}\"}}\n]"
        ),
    ] {
        let done = run("sudoku filter --distinct", document);
        done.is(0, &format!("{a}\n{b}\n"));
        assert_eq!(done.err.matches("has no rows").count(), 1);
    }
    let damaged = run("sudoku filter", format!("{a}\n{}\n{b}", &a[..80]));
    damaged.refuses("<stdin>:2:");
    damaged.is(2, &format!("{a}\n{b}\n"));
}

#[test]
fn a_filter_tells_a_solution_from_a_remark() {
    let classic = own_puzzles()[0];
    let remark = "Source: the forum, post 56789 of 2014-03-01\n";
    run("sudoku filter --clues 80", format!("{classic}\n{remark}")).is(0, remark);
    let solution = run("sudoku solve", SMALL).out;
    let mixed = format!("{SMALL}\nSolution: {solution}{classic}\n");
    run("sudoku filter --clues 17..", mixed).is(0, &format!("{classic}\n"));
}

#[test]
fn a_filter_joins_long_tables_under_one_header() {
    let puzzles = own_puzzles();
    let row = |n: usize| format!("{n},{},\"a\r\nb\"\r\n", shuffled(puzzles[n % 200], n as u64));
    let table = |count| format!("id,puzzle,note\r\n{}", (0..count).map(row).collect::<String>());
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("heap.csv"), table(4000)).unwrap();
    run_in(folder.path(), "sudoku filter heap.csv --threads 3", "").is(0, &table(4000));
    run_in(folder.path(), "sudoku filter heap.csv - --distinct", table(300)).is(0, &table(200));
    let other_endings = table(300).replace("\r\n", "\n");
    run_in(folder.path(), "sudoku filter heap.csv - --distinct", other_endings).is(0, &table(200));
}

fn with_pattern(options: &str, pattern: &str) -> Run {
    run(&format!("sudoku generate --pattern - --seed 1 {options}"), pattern)
}

#[test]
fn givens_lie_where_the_pattern_has_marks() {
    let done = with_pattern("-n 3 --rating ..2.8 --threads 3", PATTERN);
    assert_eq!(done.lines().len(), 3);
    for line in done.lines() {
        assert_eq!(line.replace(char::is_numeric, "x"), PATTERN.replace('\n', ""));
        assert_eq!(oracle::count(line, 2), 1);
    }
    run("sudoku filter --rating ..2.8", done.out.clone()).is(0, &done.out);
    with_pattern("-n 3 --rating ..2.8 --threads 1 --simd portable", PATTERN).is(0, &done.out);

    let first = with_pattern("", PATTERN).out;
    for same in [
        first.clone(),
        first.replace('.', "x"),
        PATTERN.replace('x', "#").replace('\n', ""),
        format!("# My star\n{}", PATTERN.replace('x', "# ").replace('.', ". ")),
        format!("Star\r\n{}", PATTERN.replace('x', "■").replace('.', "0").replace('\n', "\r\n")),
        PATTERN.replace('x', "X,").replace('.', ",").replace(",\n", "\n"),
        PATTERN.replace('x', "*").replace('.', " "),
        PATTERN.lines().map(|row| row.replace('.', " ").trim_end().to_owned() + "\n").collect(),
        PATTERN.replace('x', "+"),
        PATTERN.replace('x', "= ").replace('.', ". ") + "\n",
        PATTERN.replace('.', "o"),
        PATTERN.replace('x', "●").replace('.', "○"),
        PATTERN.replace('x', "❤\u{fe0f}").replace('.', "⬜"),
        run("sudoku convert --to grid", first.clone()).out.replace(char::is_numeric, "o"),
    ] {
        with_pattern("", &same).is(0, &first);
    }
}

#[test]
fn a_hopeless_pattern_is_refused() {
    let rows: Vec<_> = PATTERN.lines().collect();
    with_pattern("", &PATTERN.replacen('x', ".", 8)).refuses("the pattern has 16");
    let without_two = [&rows[..3], &[".........", rows[4], "........."], &rows[6..]].concat();
    with_pattern("", &without_two.join("\n")).refuses("rows 4 and 6");
    with_pattern("", &"..xxxxxxx\n".repeat(9)).refuses("columns 1 and 2");
    with_pattern("", &rows[..8].join("\n")).refuses("<stdin>: line 1");
    with_pattern("", &PATTERN.replacen('.', "", 1)).refuses("<stdin>: line");
    with_pattern("", &"x".repeat(81)).refuses("no blank");
}

#[test]
fn a_series_leaves_out_an_earlier_book() {
    let all = made("-n 6");
    assert_eq!(made("-n 6 --distinct"), all);
    let earlier = format!("{}\n{}\n", shuffled(&all[0], 1), shuffled(&all[2], 2));
    let later = run("sudoku generate --seed 1 -n 4 --exclude -", earlier.clone());
    assert_eq!(later.lines(), [&all[1], &all[3], &all[4], &all[5]]);
    run("sudoku generate --exclude -", earlier + &all[1][..80]).refuses("<stdin>:3:");
}

#[test]
fn spread_ratings_take_turns() {
    let lines = made("-n 9 --rating 1.5..2.9 --spread --threads 3");
    assert_eq!(made("-n 5 --rating 1.5..2.9 --spread --threads 1"), lines[..5]);
    let rated = run("sudoku rate", lines.join("\n"));
    assert_eq!(rated.lines().len(), 9);
    for (line, band) in rated.lines().iter().zip([1.5..2.0, 2.0..2.5, 2.5..3.0].iter().cycle()) {
        assert!(band.contains(&line[82..].parse::<f64>().unwrap()), "{line}");
    }
    run("sudoku generate --rating 7.. --spread", "").refuses("a range with a highest one");
}
