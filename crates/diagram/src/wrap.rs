//! Breaking text into lines, in any script.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// A word of up to this many columns is never broken.
const LONGEST_WORD: usize = 26;

/// The lines of `text`, each of at most `columns` or of one word. They break at line feeds, where
/// Unicode's annex 14 allows, and failing that between graphemes. There is at least one.
pub fn wrap(text: &str, columns: usize) -> Vec<&str> {
    let mut lines = Vec::new();
    for paragraph in text.split('\n') {
        let mut start = 0;
        let mut end = 0;
        let mut used = 0;
        for piece in pieces(paragraph, columns) {
            if used > 0 && used + piece.trim_end().width() > columns {
                lines.push(paragraph[start..end].trim_end());
                (start, used) = (end, 0);
            }
            (end, used) = (end + piece.len(), used + piece.width());
        }
        lines.push(paragraph[start..].trim_end());
    }
    lines
}

/// The runs of `paragraph` that stay together, each with the spaces after it.
fn pieces(paragraph: &str, columns: usize) -> Vec<&str> {
    let mut pieces = Vec::new();
    let mut start = 0;
    for (end, _) in unicode_linebreak::linebreaks(paragraph) {
        let word = &paragraph[std::mem::replace(&mut start, end)..end];
        match word.trim_end().width() > columns.max(LONGEST_WORD) {
            true => pieces.extend(word.graphemes(true)),
            false => pieces.push(word),
        }
    }
    pieces
}
