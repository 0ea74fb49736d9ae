//! The measures of Helvetica, which Arial shares.

/// How far above the baseline the middle of a figure is, as a share of the size.
pub(super) const MIDDLE: f32 = 0.35;

/// The widths of ASCII from the space, in thousandths of the size.
const WIDTHS: [u16; 95] = [
    278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556,
    556, 556, 556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556, 1015, 667, 667, 722, 722, 667,
    611, 778, 722, 278, 500, 667, 556, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667,
    667, 611, 278, 278, 278, 469, 556, 333, 556, 556, 500, 556, 556, 278, 556, 556, 222, 222, 500,
    222, 833, 556, 556, 556, 556, 333, 500, 278, 556, 500, 722, 500, 500, 500, 334, 260, 334, 584,
];

/// A guess for the other characters.
const OTHER_WIDTH: u16 = 584;

pub(super) fn width(text: &str, size: f32) -> f32 {
    let of = |char| WIDTHS.get((char as usize).wrapping_sub(32)).copied().unwrap_or(OTHER_WIDTH);
    text.chars().map(|char| f32::from(of(char))).sum::<f32>() * size / 1000.0
}

/// The words of a text, in lines no wider than `room`. A word that is wider has a line to itself.
pub(super) fn wrap(text: &str, size: f32, room: f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if width(&format!("{line} {word}"), size) <= room => {
                line.extend([" ", word])
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}
