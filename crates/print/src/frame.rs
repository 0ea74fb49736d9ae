//! The measures that all pages share. Nothing is printed in the margins, not even a page's number.

use crate::error::require;
use crate::mark::{BLACK, Place};
use crate::{Book, PrintError};

/// The least size of type that counts as large print.
pub const LARGE_PRINT: f32 = 16.0;

/// The least width and height within the margins.
const LEAST_ROOM: f32 = 140.0;

/// Keeps the thick border of a grid, which straddles its edge, out of the margin.
const INSET: f32 = 1.5;

/// The grey of what matters less: a level, a page to turn to, a digit that was not given.
const QUIET: u8 = 80;

/// The sizes of type and the distances of a book.
pub struct Frame {
    margin: f32,
    gutter: f32,
    pub top: f32,
    pub width: f32,
    pub height: f32,
    pub heading_size: f32,
    pub caption_size: f32,
    /// Of running heads and the numbers of pages.
    pub small_size: f32,
    pub quiet: u8,
    pub is_large: bool,
}

/// How so many grids share a page.
#[derive(Clone, Copy)]
pub struct Arrangement {
    pub per_page: usize,
    columns: usize,
    pub side: f32,
    /// The height below a caption that a grid and its statements may take.
    pub room: f32,
}

impl Frame {
    pub fn new(book: &Book) -> Result<Self, PrintError> {
        let shorter_side = book.paper.width.min(book.paper.height);
        let usual_margin = (shorter_side / 12.0).clamp(27.0, 48.0);
        let margin = book.margin.map_or(usual_margin, |margin| margin.points) + INSET;
        let width = book.paper.width - 2.0 * margin - book.gutter.points;
        let height = book.paper.height - 2.0 * margin;
        require(width.min(height) >= LEAST_ROOM, "the margins leave too little of the paper")?;
        let size = |usual: f32, large: f32| if book.large_print { large } else { usual };
        let caption_size = (shorter_side / 44.0).clamp(8.0, 11.0);
        Ok(Self {
            margin,
            gutter: book.gutter.points,
            top: margin,
            width,
            height,
            heading_size: size(1.8 * caption_size, 24.0),
            caption_size: size(caption_size, LARGE_PRINT),
            small_size: size(0.85 * caption_size, LARGE_PRINT),
            quiet: if book.large_print { BLACK } else { QUIET },
            is_large: book.large_print,
        })
    }

    /// An odd page is a right-hand one, and is bound on its left.
    pub fn left(&self, page_number: usize) -> f32 {
        if page_number.is_multiple_of(2) { self.margin } else { self.margin + self.gutter }
    }

    /// The height that a heading may take.
    pub fn head_height(&self) -> f32 {
        1.25 * self.heading_size
    }

    pub fn head_baseline(&self) -> f32 {
        self.top + self.heading_size
    }

    /// The line under the head.
    pub fn rule(&self) -> f32 {
        self.head_baseline() + 0.4 * self.heading_size
    }

    pub fn foot_baseline(&self) -> f32 {
        self.top + self.height - 0.25 * self.small_size
    }

    /// From the baseline of a caption to its grid.
    pub fn below_caption(&self) -> f32 {
        0.6 * self.caption_size
    }

    fn caption_height(&self) -> f32 {
        self.caption_size + self.below_caption()
    }

    fn column_gap(&self) -> f32 {
        self.width / 22.0
    }

    /// Above each caption.
    fn row_gap(&self) -> f32 {
        self.height / 42.0
    }

    fn row_height(&self, rows: usize) -> f32 {
        let bottom = self.foot_baseline() - self.small_size - self.row_gap();
        (bottom - self.rule()) / rows as f32
    }

    /// The arrangement that makes the grids largest.
    pub fn arrange(&self, per_page: usize) -> Arrangement {
        let with_columns = |columns: usize| {
            let across = (self.width + self.column_gap()) / columns as f32 - self.column_gap();
            let room = self.row_height(per_page / columns) - self.row_gap() - self.caption_height();
            Arrangement { per_page, columns, side: across.min(room), room }
        };
        let others =
            (2..=per_page).filter(|&columns| per_page.is_multiple_of(columns)).map(with_columns);
        others
            .fold(with_columns(1), |best, other| if other.side > best.side { other } else { best })
    }

    /// The square of a page's grid with this index, at the top of its room.
    pub fn place(&self, arrangement: Arrangement, index: usize, page_number: usize) -> Place {
        let Arrangement { per_page, columns, side, .. } = arrangement;
        let gaps = (columns - 1) as f32;
        let spare = self.width - columns as f32 * side - gaps * self.column_gap();
        let share = spare / (columns + 1) as f32;
        let across = share + (index % columns) as f32 * (side + self.column_gap() + share);
        let down = (index / columns) as f32 * self.row_height(per_page / columns);
        Place {
            left: self.left(page_number) + across,
            top: self.rule() + down + self.row_gap() + self.caption_height(),
            side,
        }
    }
}
