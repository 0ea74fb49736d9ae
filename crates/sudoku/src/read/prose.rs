//! The text around puzzles: names, comments, titles, labels and remarks.

use super::words::{DELIMITERS, words};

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

/// Sections of a SadMan file that hold a grid which is not the puzzle.
const OTHER_GRIDS: [&str; 5] = ["state", "pencilmarks", "solution", "colours", "colors"];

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

/// The keys in a line of a program that may hold a variant's rules, as `'cages': [(3, 4)]` does.
pub(super) fn rule_keys(line: &str) -> impl Iterator<Item = &str> {
    let parts = || line.split([':', '=']).map(str::trim);
    parts().zip(parts().skip(1)).filter_map(|(before, value)| {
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

/// What follows the `1.` or `2)` of a numbered list.
pub(super) fn without_list_number(text: &str) -> &str {
    let rest = text.trim_start_matches(char::is_numeric);
    rest.strip_prefix(". ").or(rest.strip_prefix(") ")).map_or(text, str::trim_start)
}

/// Whether a comment is no more than a heading such as `# Solution 2`.
pub(super) fn heads_solution(comment: &str) -> bool {
    let mut named = words(comment).filter(|word| word.contains(char::is_alphabetic));
    named.next().is_some_and(names_solution) && named.next().is_none()
}

/// Whether text amid one-line puzzles is plainly none of them. Any other is reported, since
/// skipping it would shift every later answer by a line.
pub(super) fn is_remark(text: &str, title: Option<&str>, after_break: bool) -> bool {
    let stem = |text: &str| text.replace(|c: char| c.is_ascii_digit(), "");
    let is_statistic = text.ends_with(':')
        || text.split_once(": ").is_some_and(|(key, _)| key.contains(char::is_alphabetic));
    let is_sentence = text.ends_with('.') && text.split(' ').count() > 3;
    let ends_quoted_field = text.matches('"').count() % 2 == 1;
    let repeats_title = title.is_some_and(|title| stem(text) == stem(title));
    let has_fields = text.trim_end_matches(DELIMITERS).contains(DELIMITERS);
    is_statistic || is_sentence || ends_quoted_field || repeats_title || after_break && !has_fields
}

/// What a command or a spreadsheet writes in the place of a puzzle.
pub(super) fn is_placeholder(text: &str) -> bool {
    let errors = ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#NUM!", "#DIV/0!", "#NULL!", "#SPILL!"];
    ["invalid", "none", "multiple", "stopped"].contains(&text)
        || errors.iter().any(|error| text.starts_with(error))
}

pub(super) fn is_comment(text: &str) -> bool {
    let is_brackets =
        text.contains(['{', '}', '[', ']']) && text.chars().all(|char| "{}[],; ".contains(char));
    let is_marked = ["#", "\"#", "//", "%", "```"].iter().any(|start| text.starts_with(start));
    is_brackets || is_marked && !is_placeholder(text) || is_move(text)
}

/// What Simple Sudoku saves below a game: `I049` enters 9 in cell 4, `E08001` excludes 1 from cell 8.
fn is_move(text: &str) -> bool {
    matches!(text.as_bytes(), [b'I', _, _, _] | [b'E', _, _, _, _, _])
        && text.bytes().skip(1).all(|byte| byte.is_ascii_digit())
}

/// If the text heads a section of a SadMan file, as `[Puzzle]` does: whether it may hold a puzzle.
pub(super) fn section(text: &str) -> Option<bool> {
    let name = text.strip_prefix('[')?.strip_suffix(']')?.to_lowercase();
    let is_name = name.len() > 1 && name.chars().all(char::is_alphabetic);
    is_name.then(|| !OTHER_GRIDS.contains(&name.as_str()))
}

/// Starts as `2024-01-31` or `31.01.2024` does, or with slashes.
pub(super) fn is_date(line: &str) -> bool {
    let first = line.trim_matches([' ', '"']).split([' ', 'T', ',', ';', '\t', '"']).next();
    ['-', '.', '/'].into_iter().any(|mark| {
        let parts = first.unwrap_or_default().split(mark);
        let lengths: Option<Vec<_>> =
            parts.map(|p| p.parse::<u16>().ok().map(|_| p.len())).collect();
        let recent = first.is_some_and(|first| first.contains("20") || first.contains("19"));
        recent && matches!(lengths.as_deref(), Some([4, 2, 2] | [2, 2, 4]))
    })
}
