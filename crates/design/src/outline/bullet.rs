//! The bullets, numbers and check boxes that lists start their lines with.

/// These are also operators and dashes, so they are bullets only before a space.
const SPACED: &str = "-*+–—−→⇒";

/// The last three are what Word's symbol fonts leave in plain text.
const SYMBOLS: &str = "•◦▪▫‣⁃∙·●○■□◆◇▶▷►▸➢➤❖✓✔☐☑☒・\u{f0b7}\u{f0a7}\u{f0d8}";

/// A line, which starts with no space, without its bullet.
pub fn strip(line: &str) -> &str {
    let word = line.split(char::is_whitespace).next().unwrap_or_default();
    let rest = &line[word.len()..];
    let is_spaced = word.chars().count() == 1 && SPACED.contains(word);
    let is_tabbed = rest.starts_with('\t') && (word == "o" || is_section(word));
    let rest = match line.strip_prefix(|first| SYMBOLS.contains(first)) {
        Some(rest) => rest,
        None if is_spaced || is_tabbed || is_number(word) && !rest.is_empty() => rest,
        None => line,
    };
    let rest = rest.trim_start();
    let unboxed = ["[ ] ", "[x] ", "[X] "].iter().find_map(|check| rest.strip_prefix(check));
    unboxed.unwrap_or(rest).trim_start()
}

/// Whether a word is such as `1.`, `2.3.1`, `(4)`, `b)` or `iv.`, but not `1.5`.
pub fn is_number(word: &str) -> bool {
    let is_roman = |count: &str| {
        ["ivx", "IVX"].iter().any(|digits| count.chars().all(|char| digits.contains(char)))
    };
    let is_count = |count: &str| {
        let is_letter = count.len() == 1 && count.as_bytes()[0].is_ascii_alphabetic();
        !count.is_empty() && (is_section(count) || is_letter || is_roman(count))
    };
    match word.strip_suffix(')') {
        Some(count) => is_count(count.strip_prefix('(').unwrap_or(count)),
        None => {
            word.strip_suffix('.').is_some_and(is_count)
                || is_section(word) && word.matches('.').count() > 1 && word.len() < 10
        }
    }
}

fn is_section(word: &str) -> bool {
    word.split('.').all(|part| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit()))
}
