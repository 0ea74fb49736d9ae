//! What columns, keys and labels are called: those of puzzles, of solutions and of a variant's rules.

use super::words::{has_rounded, words};

/// How the names of a puzzle's column or key start.
const PUZZLE_NAMES: [&str; 14] = [
    "puzzle", "quiz", "question", "board", "grid", "given", "clue", "problem", "unsolved",
    "sudoku", "mission", "rätsel", "aufgabe", "grille",
];

const SOLUTION_NAMES: [&str; 9] = [
    "solution",
    "answer",
    "solved",
    "lösung",
    "solución",
    "soluzione",
    "solução",
    "oplossing",
    "решение",
];

/// How a name ends that only tells of the puzzle, as `puzzle_id` does.
const PROPERTIES: [&str; 6] = ["id", "no", "number", "name", "size", "count"];

/// Words in the names of what holds a variant's rules.
const RULES: [&str; 9] =
    ["cage", "region", "variant", "rule", "constraint", "diagonal", "jigsaw", "killer", "anti"];

/// Further such words, which alone do not keep a key from holding a puzzle.
const MARKINGS: [&str; 4] = ["thermo", "arrow", "kropki", "sandwich"];

pub(super) fn names_puzzle(name: &str) -> bool {
    let name = name.trim_start_matches(['#', '%', ' ']).to_lowercase();
    let rest = PUZZLE_NAMES.iter().find_map(|start| name.strip_prefix(start));
    rest.is_some_and(|rest| !PROPERTIES.contains(&rest.trim_matches(['_', ' ', '-', '.'])))
        && !names_solution(&name)
}

pub(super) fn names_rule(name: &str) -> bool {
    let name = name.to_lowercase();
    RULES.iter().any(|word| name.contains(word))
}

/// Whether the text under a rule's name says that there is one.
pub(super) fn may_be_rule(text: &str) -> bool {
    !["", "classic", "standard", "none", "no", "false", "0"].contains(&text.to_lowercase().as_str())
}

/// Whether the code before a list shows that it is a puzzle or a solution, and no mask or rule.
pub(super) fn names_grid(code: &str) -> bool {
    let is_letter = |word: &str| word.len() == 1 && word.starts_with(char::is_alphabetic);
    let is_name = |word: &str| names_puzzle(word) || names_solution(word) || is_letter(word);
    // A dict may hold several grids of one puzzle.
    !code.contains(['\'', '"'])
        && !names_rule(code)
        && code.split_once('=').is_none_or(|(name, _)| words(name).any(is_name))
}

/// What stands on either side of each `:` or `=` in a line of a program.
fn assignments(line: &str) -> impl Iterator<Item = (&str, &str)> {
    let parts = || line.split([':', '=']).map(str::trim);
    parts().zip(parts().skip(1))
}

/// Whether a puzzle's key has an empty string, as in `puzzle: ""`, or a rounded number.
pub(super) fn lacks_puzzle(line: &str) -> bool {
    assignments(line).any(|(before, value)| {
        let quotes = value.len() - value.trim_start_matches(['"', '\'']).len();
        (quotes == 2 || has_rounded(value)) && words(before).last().is_some_and(names_puzzle)
    })
}

/// The keys that may hold a variant's rules, as in `'cages': [(3, 4)]`.
pub(super) fn rule_keys(line: &str) -> impl Iterator<Item = &str> {
    assignments(line).filter_map(|(before, value)| {
        let key = words(before).last()?;
        let is_named = names_rule(key) || MARKINGS.iter().any(|word| key.starts_with(word));
        let holds_rules = match value.strip_prefix(['[', '{', '(']) {
            Some(items) => is_named && !items.starts_with([']', '}', ')']),
            // Without its quotes, the key may be a word of a sentence.
            None if before.ends_with('\'') => {
                let word = words(value.split(',').next()?).next()?;
                is_named && may_be_rule(word) || key == "type" && names_rule(word)
            }
            None => false,
        };
        holds_rules.then_some(key)
    })
}

pub(super) fn names_solution(name: &str) -> bool {
    let name = name.to_lowercase();
    name.split(['_', ' ', '#'])
        .any(|word| SOLUTION_NAMES.iter().any(|&start| word.starts_with(start)))
}

/// Whether a word of the line says that a solution follows. `solution_1` and the like may be ids,
/// and count only `after_puzzles`.
pub(super) fn labels_solution(text: &str, after_puzzles: bool) -> bool {
    let is_other = |char: char| !char.is_alphabetic();
    let is_label = |word: &str| {
        let word = if after_puzzles { word.trim_matches(is_other) } else { word };
        !word.contains(is_other) && names_solution(word)
    };
    // So ends the heading of a board that `solve` has drawn, which is there to be read back.
    !text.ends_with(": solved") && words(text).any(is_label)
}

/// Whether a comment is no more than a heading such as `# Solution 2`.
pub(super) fn heads_solution(comment: &str) -> bool {
    let mut named = words(comment).filter(|word| word.contains(char::is_alphabetic));
    named.next().is_some_and(names_solution) && named.next().is_none()
}
