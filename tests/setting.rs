//! Explaining, rating, generating and printing.

use std::collections::HashSet;
use std::ops::ControlFlow;

use backtrail::Control;
use backtrail::sudoku::{self, Format, Placement, Puzzle, Rating, Recipe, Shape, Step, Technique};
use proptest::prelude::*;

use crate::oracle;
use crate::support::{own_puzzles, partial_grid, puzzle, run, run_in, seeded};

/// The steps of a unique puzzle, checked against its solution.
pub fn sound_steps(puzzle: &Puzzle) -> Vec<Step> {
    let solution = sudoku::solve(puzzle, &Control::new()).unwrap().unwrap();
    let explanation = sudoku::explain(puzzle, &Control::new()).unwrap().unwrap();
    let size = puzzle.shape().size();
    let is_true =
        |p: &Placement| solution.digits()[p.cell().row * size + p.cell().column] == p.digit();
    for step in &explanation.steps {
        assert!(
            step.placements.iter().all(is_true) && !step.eliminations.iter().any(is_true),
            "{puzzle:?} {step:?}"
        );
        assert!(!step.cells.is_empty() && step.reason.ends_with('.'), "{step:?}");
        assert!(step.links.iter().all(|link| link.reason.ends_with('.')), "{step:?}");
        assert!(step.links.first().is_none_or(|link| link.is_assumed), "{step:?}");
    }
    if explanation.rating != Rating::BEYOND {
        let placed: usize = explanation.steps.iter().map(|step| step.placements.len()).sum();
        assert_eq!(placed + puzzle.givens().filled(), size * size);
        assert!(explanation.steps.iter().all(|step| step.rating <= explanation.rating));
    }
    explanation.steps
}

pub fn generated(size: usize, seed: u64, count: usize) -> Vec<Puzzle> {
    let mut recipe = Recipe::default();
    let mut puzzles = Vec::new();
    recipe.shape = Shape::new(size).unwrap();
    let keep = |puzzle| {
        puzzles.push(puzzle);
        if puzzles.len() < count { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    sudoku::generate(&recipe, seed, &Control::new(), keep).unwrap();
    puzzles
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn no_step_removes_a_true_digit(size in proptest::sample::select(vec![4, 6, 8, 9, 9, 10, 12]), seed: u64) {
        let puzzle = &generated(size, seed, 1)[0];
        let hardest = sound_steps(puzzle).iter().map(|step| step.rating).max().unwrap();
        let rating = sudoku::rate(puzzle, &Control::new()).unwrap().unwrap();
        prop_assert!(rating == hardest || rating == Rating::BEYOND);
    }

    #[test]
    fn true_candidates_are_the_union_of_all_solutions(seed: u64) {
        let open = puzzle(&partial_grid(6, 35, seed));
        let control = Control::new();
        let mut union = vec![b'.'; 216];
        let add = |grid: sudoku::Grid| {
            grid.digits().iter().enumerate().for_each(|(cell, &d)| union[6 * cell + usize::from(d) - 1] = b'0' + d);
            ControlFlow::Continue(())
        };
        sudoku::for_each_solution(&open, &control, add).unwrap();
        let mut line = Vec::new();
        Format::Candidates.write(&sudoku::true_candidates(&open, &control).unwrap().unwrap(), &mut line);
        prop_assert_eq!(line.trim_ascii_end(), &union);
        let marked = sudoku::true_candidates(&open, &control).unwrap().unwrap();
        let corner = sudoku::Cell { row: 0, column: 0 };
        prop_assert!((1..=6).all(|digit| marked.allows(corner, digit) == (union[usize::from(digit) - 1] != b'.')));
    }

    #[test]
    fn a_contradiction_needs_each_of_its_givens(index in 0..100usize, digit in 1..=9u8) {
        let line = own_puzzles()[index].replacen('.', &digit.to_string(), 1);
        match sudoku::contradiction(&puzzle(&line), &Control::new()).unwrap() {
            None => prop_assert_eq!(oracle::count(&line, 2), 1),
            Some(core) => {
                let core = core.givens().to_string();
                prop_assert!(core.chars().zip(line.chars()).all(|(kept, given)| kept == '.' || kept == given));
                let count = |line: &str| sudoku::count_up_to(&puzzle(line), 1, &Control::new()).unwrap();
                prop_assert!(count(&core) == 0 && each_without_a_given(&core).all(|less| count(&less) == 1));
            }
        }
    }
}

fn each_without_a_given(line: &str) -> impl Iterator<Item = String> {
    line.match_indices(|c| c != '.').map(|(at, _)| format!("{}.{}", &line[..at], &line[at + 1..]))
}

fn is_minimal(line: &str) -> bool {
    oracle::count(line, 2) == 1
        && each_without_a_given(line).all(|less| oracle::count(&less, 2) == 2)
}

#[test]
fn thousands_of_puzzles_use_nearly_every_technique_soundly() {
    let steps = generated(9, 1, 4000).into_iter().flat_map(|puzzle| sound_steps(&puzzle));
    let used: HashSet<_> = steps.map(|step| step.technique).collect();
    assert!(used.len() + 3 >= Technique::ALL.len(), "{used:?}");
}

#[test]
fn rate_and_explain_lines() {
    let [unique, multiple, none] =
        [own_puzzles()[0].into(), ".".repeat(81), format!("{:.<81}", "11")];
    let rated = run("sudoku rate", format!("{unique}\n{multiple}\n{none}"));
    let rating = sudoku::rate(&puzzle(&unique), &Control::new()).unwrap().unwrap();
    rated.is(1, &format!("{unique} {rating}\n{multiple} multiple\n{none} none\n"));
    let steps = sound_steps(&puzzle(&unique));
    assert_eq!(run("sudoku explain", &*unique).lines().len(), steps.len() + 2);
    let json = run("sudoku explain --json", &*unique).json();
    assert_eq!(json[0]["steps"][0]["reason"], steps[0].reason);
    assert_eq!(
        (Rating::BEYOND.to_string(), "4.2".parse()),
        ("9.5+".into(), Ok(Rating::from_tenths(42)))
    );
}

#[test]
fn generated_puzzles_are_minimal_and_the_same_everywhere() {
    let made = run("sudoku generate -n 400 --seed 5 --threads 1 --simd portable", "");
    assert_eq!(made.out, run("sudoku generate -n 400 --seed 5 --threads 3", "").out);
    assert_eq!(made.lines().iter().collect::<HashSet<_>>().len(), 400);
    assert!(made.lines().iter().all(|line| oracle::count(line, 2) == 1));
    assert!(made.lines()[..10].iter().all(|line| is_minimal(line)));
    assert_ne!(run("sudoku generate", "").out, run("sudoku generate", "").out);
    for size in [4, 6] {
        let small = run(&format!("sudoku generate -n 20 --size {size}"), "");
        assert_eq!(small.lines().iter().filter(|line| is_minimal(line)).count(), 20);
    }
}

#[test]
fn a_seed_keeps_its_meaning() {
    assert_eq!(run("sudoku generate -n 200 --seed 1", "").lines(), own_puzzles());
}

#[test]
fn generate_meets_the_request() {
    let made = |options: &str| {
        let result = run(&format!("sudoku generate -n 4 --seed 2 {options}"), "");
        assert_eq!((result.status, result.lines().len()), (0, 4), "{options}");
        result.lines().into_iter().map(puzzle).collect::<Vec<_>>()
    };
    let rating = |puzzle: &Puzzle| sudoku::rate(puzzle, &Control::new()).unwrap().unwrap();
    for level in sudoku::Level::ALL {
        assert!(made(&format!("--level {level}")).iter().all(|p| rating(p).level() == level));
    }
    assert!(
        made("--rating 4.2..4.4").iter().all(|p| (42..=44).contains(&rating(p).tenths().unwrap()))
    );
    assert!(
        made("--technique x-wing")
            .iter()
            .all(|p| sound_steps(p).iter().any(|s| s.technique == Technique::XWing))
    );
    for (least, most) in [(21, 22), (36, 40)] {
        let puzzles = made(&format!("--clues {least}..{most}"));
        assert!(
            puzzles.iter().all(|p| (least..=most).contains(&p.givens().filled())
                && rating(p) > Rating::from_tenths(0))
        );
    }
    for size in [12, 16] {
        let puzzles = made(&format!("--size {size} --level easy"));
        assert!(
            puzzles
                .iter()
                .all(|p| p.shape().size() == size && rating(p) <= Rating::from_tenths(15))
        );
    }
    type Image = fn(usize, usize) -> usize;
    let images: [(&str, Image); 6] = [
        ("rotational-180", |r, c| 9 * (8 - r) + 8 - c),
        ("rotational-90", |r, c| 9 * c + 8 - r),
        ("mirror", |r, c| 9 * r + 8 - c),
        ("diagonal", |r, c| 9 * c + r),
        ("dihedral", |r, c| 9 * c + r),
        ("dihedral", |r, c| 9 * r + 8 - c),
    ];
    for (name, image) in images {
        for puzzle in made(&format!("--symmetry {name}")) {
            let blank = |cell: usize| puzzle.givens().digits()[cell] == 0;
            assert!((0..81).all(|cell| blank(cell) == blank(image(cell / 9, cell % 9))), "{name}");
            assert_eq!(oracle::count(&puzzle.givens().to_string(), 2), 1);
        }
    }
}

#[test]
fn a_hopeless_request_stops_and_keeps_what_it_found() {
    run("sudoku generate --clues 10..12 --time-limit 100ms", "").is(3, "stopped\n");
    let some = run("sudoku generate -n 99999999 --seed 1 --node-limit 500000", "");
    assert!(
        some.status == 3
            && some.out.starts_with(own_puzzles()[0])
            && some.out.ends_with("\nstopped\n")
    );
    run("sudoku generate --size 4 --clues 15 --symmetry mirror --node-limit 100", "")
        .is(3, "stopped\n");
    run("sudoku generate --rating 5..3", "").refuses("ends before");
    run("sudoku generate --size 7", "").refuses("give 4, 6");
}

#[test]
fn minimize_removes_or_lists_what_is_redundant() {
    let full = partial_grid(9, 100, 1);
    assert!(is_minimal(run("sudoku minimize --seed 3", &*full).out.trim()));
    let solution = run("sudoku solve", own_puzzles()[0]).out;
    let blank = own_puzzles()[0].find('.').unwrap();
    let padded = own_puzzles()[0].replacen('.', &solution[blank..=blank], 1);
    assert!(run("sudoku minimize --list", padded).out.contains(&format!("r1c{}", blank + 1)));
    run("sudoku minimize --list", format!("{}\n{}", own_puzzles()[0], ".".repeat(81)))
        .is(1, "minimal\nmultiple\n");
    run("sudoku check --why", format!("{:.<81}\n{full}", "2345.5"))
        .is(1, "none r1c4 r1c6\nunique\n");
    run("sudoku candidates", format!("{:.<81}", "11")).is(1, "none\n");
}

fn tool(program: &str, args: &[&str], input: impl Into<Vec<u8>>) -> String {
    let output = assert_cmd::Command::new(program).args(args).write_stdin(input).unwrap();
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn qqwing_agrees_that_generated_puzzles_are_unique() {
    let verdicts = tool(
        "qqwing",
        &["--solve", "--count-solutions", "--nosolution"],
        run("sudoku generate -n 200 --seed 9", "").out,
    );
    assert_eq!(verdicts.matches("is unique").count(), 200);
}

#[test]
fn seven_puzzles_at_four_a_page_take_two_pages() {
    let folder = tempfile::tempdir().unwrap();
    let pages = |options: &str| {
        run_in(
            folder.path(),
            &format!("sudoku print -o out.pdf {options}"),
            own_puzzles()[..7].join("\n"),
        )
        .is(0, "");
        let text = tool(
            "pdftotext",
            &["-raw", "-", "-"],
            std::fs::read(folder.path().join("out.pdf")).unwrap(),
        );
        text.split_terminator('\x0c').map(|page| page.replace([' ', '\n'], "")).collect::<Vec<_>>()
    };
    let plain = pages("--title (Übung)");
    assert!(plain.len() == 2 && plain[1].starts_with("(Übung)"));
    assert!((0..7).all(|index| plain[index / 4].contains(&own_puzzles()[index].replace('.', ""))));
    assert_eq!(pages("--per-page 1 --paper letter --answers --title Урок").len(), 7 + 2);
}

#[test]
fn a_name_of_another_picture_type_gets_a_pdf_and_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let print =
        |options| run_in(folder.path(), &format!("sudoku print {options}"), own_puzzles()[0]);
    let written = |name| std::fs::read(folder.path().join(name));
    for (options, name, warning) in [
        ("-o a.png", "a.png", "the file will hold a PDF, not png\n"),
        ("-o a.JPG", "a.JPG", "the file will hold a PDF, not jpg\n"),
        ("-o b.png --to pdf", "b.png", ""),
        ("-o week.3", "week.3", ""),
    ] {
        let printed = print(options);
        assert_eq!((printed.status, printed.err.as_str()), (0, warning));
        assert!(written(name).unwrap().starts_with(b"%PDF"));
    }
}

#[test]
fn a_title_stays_text() {
    let svg = run("sudoku print --to svg --title <b>&数独", own_puzzles()[..7].join("\n")).out;
    assert!(svg.matches(r#"class="page""#).count() == 2 && svg.contains("&lt;b&gt;&amp;数独"));
    run("sudoku print --title 数独", own_puzzles()[0]).refuses("print to SVG");
    run("sudoku print", "").refuses("no puzzle");
}

#[test]
fn a_request_that_cannot_be_met_is_refused() {
    for (request, cause) in [
        ("--technique jellyfish --level hard", "jellyfish is rated 5.2 or more"),
        ("--technique x-wing --rating ..3.0", "x-wing is rated 3.2 or more"),
        ("--technique naked-quad --size 6", "no 6x6 puzzle takes naked-quad"),
        ("--size 4 --level medium", "every 4x4 puzzle is easy"),
        ("--rating 3.1", "no rating from 3.1 to 3.1"),
        ("--rating 15..20", "no rating from"),
        ("--rating ..1.0", "no minimal 9x9 puzzle"),
        ("--clues 79.. --level hard", "so many givens"),
        ("--clues ..16", "fewer than 17"),
        ("--size 6 --clues 7", "fewer than 8"),
        ("--clues 26..27 --symmetry rotational-90", "this symmetry"),
    ] {
        run(&format!("sudoku generate {request}"), "").refuses(cause);
    }
    for request in ["--rating 1.0 --no-minimal", "--clues 81", "--technique x-wing --level expert"]
    {
        assert_eq!(run(&format!("sudoku generate --seed 1 {request}"), "").status, 0, "{request}");
    }
}

#[test]
fn what_a_puzzle_has_is_never_refused() {
    for size in [4, 6, 8, 9] {
        let made = run(&format!("sudoku generate --size {size} -n 300 --seed 1"), "");
        for puzzle in made.lines().into_iter().map(puzzle) {
            let explanation = sudoku::explain(&puzzle, &Control::new()).unwrap().unwrap();
            let mut recipe = sudoku::Recipe::default();
            recipe.shape = puzzle.shape();
            recipe.clues = puzzle.givens().filled()..=puzzle.givens().filled();
            recipe.ratings = explanation.rating..=explanation.rating;
            assert_eq!(recipe.clues_fault(), None);
            for step in &explanation.steps {
                recipe.technique = Some(step.technique);
                assert_eq!(recipe.difficulty_fault(), None);
            }
        }
    }
}
