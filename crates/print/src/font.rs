//! The one typeface, DejaVu Sans Condensed: its glyphs, and text measured and wrapped by them.

use std::sync::OnceLock;

use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};
use unicode_linebreak::linebreaks;

/// How far above the baseline the middle of a figure is, as a share of the size.
pub const MIDDLE: f32 = 0.365;

/// The distance between lines, as a share of their size.
pub const LEADING: f32 = 1.22;

/// What a size is multiplied by while its text does not fit.
const SHRINKING: f32 = 0.95;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Weight {
    Regular,
    Bold,
}

#[derive(Clone, Copy)]
pub struct Glyph {
    pub id: u32,
    /// As a share of the size.
    pub advance: f32,
}

/// These scripts run from right to left or join their letters, which takes a shaper.
fn needs_shaping(char: char) -> bool {
    matches!(char, '\u{590}'..'\u{10a0}' | '\u{fb1d}'..'\u{fe00}' | '\u{fe70}'..'\u{fefd}')
}

impl Weight {
    pub fn file(self) -> &'static [u8] {
        match self {
            Self::Regular => dejavu::sans_condensed::regular(),
            Self::Bold => dejavu::sans_condensed::bold(),
        }
    }

    pub fn glyph(self, char: char) -> Option<Glyph> {
        // A book has up to a million digits.
        static ASCII: [OnceLock<Vec<Option<Glyph>>>; 2] = [const { OnceLock::new() }; 2];
        let ascii = ASCII[self as usize]
            .get_or_init(|| ('\0'..='~').map(|char| self.look_up(char)).collect());
        ascii.get(char as usize).copied().unwrap_or_else(|| self.look_up(char))
    }

    fn look_up(self, char: char) -> Option<Glyph> {
        let font = FontRef::new(self.file()).expect("the font is built in");
        let id = font.charmap().map(char).filter(|_| !needs_shaping(char))?;
        let metrics = font.glyph_metrics(Size::unscaled(), LocationRef::default());
        let em = font.metrics(Size::unscaled(), LocationRef::default()).units_per_em;
        Some(Glyph { id: id.to_u32(), advance: metrics.advance_width(id)? / f32::from(em) })
    }

    /// A character that the font lacks counts as a square, as those of Chinese are.
    pub fn width(self, text: &str, size: f32) -> f32 {
        text.chars().map(|char| self.glyph(char).map_or(1.0, |glyph| glyph.advance)).sum::<f32>()
            * size
    }

    /// The text in lines no wider than `room`. A word that is wider has a line to itself.
    pub fn wrap(self, text: &str, size: f32, room: f32) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        let mut start = 0;
        let mut used = 0.0;
        for (end, _) in linebreaks(text) {
            let word = &text[start..end];
            match lines.last_mut() {
                Some(line) if used + self.width(word.trim_end(), size) <= room => {
                    line.push_str(word)
                }
                _ => {
                    lines.push(word.into());
                    used = 0.0;
                }
            }
            used += self.width(word, size);
            start = end;
        }
        lines.iter().map(|line| line.trim_end().into()).collect()
    }

    /// The text wrapped into a box, at `size` or as little less as it takes.
    pub fn fit(self, text: &str, mut size: f32, width: f32, height: f32) -> Block {
        loop {
            let block = Block { size, lines: self.wrap(text, size, width) };
            if block.height() <= height
                && block.lines.iter().all(|line| self.width(line, size) <= width)
            {
                return block;
            }
            size *= SHRINKING;
        }
    }
}

/// Lines of one size.
pub struct Block {
    pub size: f32,
    pub lines: Vec<String>,
}

impl Block {
    pub fn height(&self) -> f32 {
        self.lines.len() as f32 * LEADING * self.size
    }

    /// Each line with its baseline, given that of the last.
    pub fn ending_at(&self, baseline: f32) -> impl Iterator<Item = (&str, f32)> {
        let first = baseline - self.height() + LEADING * self.size;
        let placed = move |index: usize| first + index as f32 * LEADING * self.size;
        self.lines.iter().enumerate().map(move |(index, line)| (&**line, placed(index)))
    }
}
