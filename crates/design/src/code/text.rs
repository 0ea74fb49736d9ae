//! Keeping prose inside its comment or its string.

use crate::outline::escape::is_unwritable;

/// Whether a character could end a line for some compiler, or reorder the code in an editor.
fn is_hazard(char: char) -> bool {
    is_unwritable(char)
        || matches!(char, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

/// The lines of a comment, without its mark.
pub fn comment_lines(prose: &str, columns: usize) -> Vec<String> {
    let prose = prose.replace(is_hazard, " ");
    let safe = |line: &str| {
        // C++ would join the next line to this one; `??/` is a backslash where trigraphs are on.
        let joins = line.ends_with('\\') || line.ends_with("??/");
        format!("{line}{}", if joins { " ." } else { "" })
    };
    backtrail_diagram::wrap(&prose, columns).into_iter().map(safe).collect()
}

/// A literal that reads the same in all three languages.
pub fn quoted(text: &str) -> String {
    let text = text.replace(is_hazard, " ").replace('\\', "\\\\").replace('"', "\\\"");
    format!("\"{}\"", text.replace('\n', "\\n").replace('\t', "\\t"))
}
