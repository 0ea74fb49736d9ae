//! Measuring labels, and keeping them text in every format.

use std::fmt::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::Shape;

pub const FONT_SIZE: f64 = 12.0;
pub const LINE_HEIGHT: f64 = 15.0;

/// The width of a column of text. Labels are set in a monospaced font, so that their size is known
/// without the viewer's fonts.
const COLUMN: f64 = 7.3;

pub fn width(line: &str) -> f64 {
    line.width() as f64 * COLUMN
}

/// The width and height of a node that holds `label`, in whole and even units.
pub fn node_size(label: &str, shape: Shape) -> (f64, f64) {
    let text_width = label.split('\n').map(width).fold(0.0, f64::max);
    let text_height = label.split('\n').count() as f64 * LINE_HEIGHT;
    let (width, height) = match shape {
        Shape::Rectangle | Shape::Rounded => (text_width + 12.0, text_height + 9.0),
        Shape::Ellipse => (text_width * 1.3 + 8.0, text_height * 1.3 + 4.0),
        Shape::Hexagon | Shape::Trapezoid => (text_width * 1.2 + 14.0, text_height + 9.0),
        Shape::Diamond => diamond_size(label, text_height),
    };
    ((width / 2.0).ceil() * 2.0, (height / 2.0).ceil() * 2.0)
}

/// A diamond narrows away from its middle, so each line asks for a width of its own.
fn diamond_size(label: &str, text_height: f64) -> (f64, f64) {
    let height = text_height * 1.8 + 14.0;
    let needed = |(index, line)| {
        let from_middle = ((index as f64 + 0.5) * LINE_HEIGHT - text_height / 2.0).abs();
        (width(line) + 10.0) / (1.0 - (2.0 * from_middle + FONT_SIZE) / height)
    };
    (label.split('\n').enumerate().map(needed).fold(48.0, f64::max), height)
}

/// Text for XML content or a quoted attribute. Characters that XML cannot hold become U+FFFD.
pub struct Xml<'a>(pub &'a str);

impl fmt::Display for Xml<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|char| match char {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            '\n' => f.write_str("&#10;"),
            '\t' => f.write_str("&#9;"),
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => f.write_char('\u{fffd}'),
            _ => f.write_char(char),
        })
    }
}

/// Text for a quoted string of DOT, where backslashes and entities would be expanded.
pub struct Dot<'a>(pub &'a str);

impl fmt::Display for Dot<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|char| match char {
            '\\' | '"' => write!(f, "\\{char}"),
            '&' => f.write_str("&amp;"),
            '\n' => f.write_str("\\n"),
            '\0'..' ' => f.write_char(' '),
            _ => f.write_char(char),
        })
    }
}
