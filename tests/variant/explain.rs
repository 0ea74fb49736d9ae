//! Explaining and rating variants.

use backtrail::Control;
use backtrail::sudoku::{self, Puzzle, Rating, Step, Technique};
use backtrail_search::Random;
use backtrail_variant::{Rule, digits};

use super::checker::Dice;
use super::{meanings, search, variant};
use crate::setting::sound_steps;
use crate::support::{puzzle, run};

/// The steps, once they are known to be sound, to reach the end and to agree with the rating.
pub fn complete_steps(puzzle: &Puzzle) -> Vec<Step> {
    let steps = sound_steps(puzzle);
    let placed: usize = steps.iter().map(|step| step.placements.len()).sum();
    assert_eq!(placed + puzzle.givens().filled(), puzzle.shape().cells());
    let hardest = steps.iter().map(|step| step.rating).max().unwrap_or(Rating::from_tenths(0));
    assert_eq!(sudoku::rate(puzzle, &Control::new()), Ok(Ok(hardest)));
    for step in steps.iter().filter(|_| puzzle.is_variant()) {
        use Technique::{Bug, UniqueLoop, UniqueRectangle};
        assert!(![UniqueRectangle, UniqueLoop, Bug].contains(&step.technique), "{step:?}");
        let names_a_box = (1..=9).any(|number| step.reason.contains(&format!(" box {number}")));
        assert!(puzzle.shape().has_boxes() || !names_a_box, "{step:?}");
        assert!(!step.placements.is_empty() || !step.eliminations.is_empty(), "{step:?}");
    }
    steps
}

/// The variant with givens added, each where two solutions differ, until it is unique.
fn made_unique(text: &str, random: &mut Random) -> Option<Puzzle> {
    let mut draft = variant(text);
    loop {
        match &search(&draft, 2, &Control::new().with_node_limit(200_000)).ok()?[..] {
            [] => return None,
            [one, other] => {
                let cell = random.pick((0..one.len()).filter(|&cell| one[cell] != other[cell]))?;
                draft.candidates[cell] = digits::only([one, other][random.below(2)][cell]);
            }
            _ => return Some(draft.into()),
        }
    }
}

#[test]
fn every_kind_of_rule_is_explained_soundly_to_the_end() {
    let needs_nine = ["entropic line", "global entropy", "global mod", "Dutch flatmates"];
    let mut unexplained = Vec::new();
    for kind in Rule::kinds() {
        let sizes: &[i32] =
            if needs_nine.contains(&kind) { &[9, 9] } else { &[4, 4, 4, 4, 5, 6, 6, 6, 6] };
        let mut explained = 0;
        for (seed, &size) in (0..).zip(sizes) {
            let dice = &mut Dice { size, random: Random::new(seed) };
            let text = meanings::case(kind, dice).unwrap().text;
            if let Some(puzzle) = made_unique(&text, &mut dice.random) {
                complete_steps(&puzzle);
                explained += 1;
            }
        }
        unexplained.extend((explained == 0).then_some(kind));
    }
    // The random marks of a kind may have no solution in any of its grids.
    assert!(unexplained.len() <= 2, "{unexplained:?}");
}

#[test]
fn steps_are_told_in_a_solvers_words() {
    let told = |options: &str, words: &[&str]| {
        let made = run(&format!("sudoku generate --seed 1 -n 4 --variant {options}"), "").out;
        let explained = run("sudoku explain", made);
        assert_eq!(explained.status, 0, "{}", explained.err);
        for words in words {
            assert!(explained.out.contains(words), "{options} lacks {words:?}");
        }
    };
    let killer =
        ["The only combination is ", " adds up to 45. Cages of ", "cannot repeat in the cage"];
    told("killer --level hard", &killer);
    told("killer --level hard", &[" innies: ", " outies: ", " needed-digit: "]);
    told("thermo", &["Digits rise along the thermometer from ", " must be at least "]);
    told("jigsaw --level medium", &["In the region at ", " fits only within "]);
    told("diagonal", &["In the rising diagonal, ", "In the falling diagonal, "]);
    told(
        "anti-knight --level expert",
        &["a knight's move from the ", " contradiction: ", ". Now "],
    );
    told("kropki", &["The black dot between ", "Neighbours with no dot "]);
}

#[test]
fn every_innie_and_outie_is_true_of_the_solution() {
    let mut checked = 0;
    for line in run("sudoku generate --seed 2 -n 3 --variant killer --level hard", "").lines() {
        let solution = sudoku::solve(&puzzle(line), &Control::new()).unwrap().unwrap();
        let value = |term: &str| match *term.as_bytes() {
            [b'r', row, b'c', column] => {
                solution.digits()[usize::from((row - b'1') * 9 + column - b'1')].into()
            }
            _ => term.parse::<u32>().unwrap(),
        };
        let total = |side: &str| side.split('+').map(|term| value(term.trim())).sum::<u32>();
        for step in complete_steps(&puzzle(line)) {
            let Some((_, rest)) = step.reason.split_once("Cages of ") else { continue };
            let cages = rest.split_once(" cover").unwrap().0;
            let cells = rest.split_once(", so ").unwrap().1.split('.').next().unwrap();
            for (left, right) in [cages, cells].map(|both| both.split_once(" = ").unwrap()) {
                assert_eq!(total(left), total(right), "{}", step.reason);
            }
            checked += 1;
        }
    }
    assert!(checked > 10);
}

#[test]
fn where_no_technique_applies_a_search_goes_on() {
    let made = run("sudoku generate --seed 1 --variant jigsaw --rating 9.5+", "").out;
    let steps = complete_steps(&puzzle(&made));
    assert!(steps.iter().any(|step| step.technique == Technique::Search));
    let explained = run("sudoku explain", made);
    assert!(explained.out.contains(" 9.5+ search: ") && !explained.out.contains("From here on"));
}

#[test]
fn a_variant_that_is_not_unique_is_not_rated() {
    let open = ".Shape~4x4.Cage~3~R1C1~R1C2";
    let broken = ".Shape~4x4.Cage~9~R1C1~R1C2";
    for command in ["sudoku rate", "sudoku explain"] {
        let answers = run(command, format!("{open}\n{broken}\n"));
        let last_word = |line: &&str| line.rsplit(' ').next().unwrap().to_owned();
        assert_eq!(answers.lines().iter().map(last_word).collect::<Vec<_>>(), ["multiple", "none"]);
    }
}
