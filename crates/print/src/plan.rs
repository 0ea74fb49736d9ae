//! Which puzzles and answers stand on which page.

use std::ops::Range;

use backtrail_sudoku::{Level, Rating};

use crate::error::require;
use crate::frame::{Arrangement, Frame, LARGE_PRINT};
use crate::{Book, Item, PrintError, grid};

/// The title page and its blank back.
const FRONT_PAGES: usize = 2;

/// The least side of a cell, in points: one that can be read at all, the cell of a small answer,
/// and one to write in.
const LEGIBLE: f32 = 4.0;
const READABLE: f32 = 11.0;
const WRITABLE: f32 = 22.0;

/// Unless asked, a page holds as many larger grids as it would of this size.
const USUAL_SIZE: usize = 9;

/// A puzzle in its place in the book.
pub struct Entry<'a> {
    pub item: &'a Item,
    pub number: usize,
    pub page: usize,
    pub answer_page: Option<usize>,
}

/// A run of pages under one heading.
pub struct Section {
    /// `None` for the puzzles of a book without sections.
    pub name: Option<String>,
    pub has_answers: bool,
    pub arrangement: Arrangement,
    /// Indices of entries.
    pub entries: Vec<usize>,
    /// The numbers of its pages.
    pub pages: Range<usize>,
}

pub struct Plan<'a> {
    pub entries: Vec<Entry<'a>>,
    pub sections: Vec<Section>,
    /// The numbers of all pages.
    pub pages: Range<usize>,
}

impl<'a> Plan<'a> {
    pub fn new(book: &Book, frame: &Frame, items: &'a [Item]) -> Result<Self, PrintError> {
        let (for_puzzles, for_answers) = arrangements(book, frame, items)?;
        let level = |item: &Item| item.rating.filter(|_| book.sections).map(Rating::level);
        let mut items: Vec<_> = items.iter().collect();
        items.sort_by_key(|item| (level(item).is_none(), level(item)));

        let first_page = book.first_page as usize;
        let front_pages = if book.title_page { FRONT_PAGES } else { 0 };
        let mut plan = Self {
            entries: Vec::new(),
            sections: Vec::new(),
            pages: first_page..first_page + front_pages,
        };
        for group in items.chunk_by(|one, other| level(one) == level(other)) {
            let first = plan.entries.len();
            plan.entries.extend(group.iter().enumerate().map(|(index, item)| Entry {
                item,
                number: book.first_number as usize + first + index,
                page: plan.pages.end + index / for_puzzles.per_page,
                answer_page: None,
            }));
            let name = book.sections.then(|| heading(level(group[0])));
            plan.add(name, false, for_puzzles, (first..plan.entries.len()).collect());
        }

        let has_answer = |&index: &usize| plan.entries[index].item.answer.is_some();
        let answered: Vec<_> = (0..plan.entries.len()).filter(has_answer).collect();
        for (index, &entry) in answered.iter().enumerate() {
            plan.entries[entry].answer_page = Some(plan.pages.end + index / for_answers.per_page);
        }
        if !answered.is_empty() {
            plan.add(Some("Answers".into()), true, for_answers, answered);
        }
        Ok(plan)
    }

    fn add(
        &mut self,
        name: Option<String>,
        has_answers: bool,
        arrangement: Arrangement,
        entries: Vec<usize>,
    ) {
        let first = self.pages.end;
        self.pages.end += entries.len().div_ceil(arrangement.per_page);
        self.sections.push(Section {
            name,
            has_answers,
            arrangement,
            entries,
            pages: first..self.pages.end,
        });
    }

    /// The numbers of a section's puzzles, as `51–100`.
    pub fn numbers(&self, section: &Section) -> String {
        let number = |index: usize| self.entries[section.entries[index]].number;
        match section.entries.len() - 1 {
            0 => number(0).to_string(),
            last => format!("{}–{}", number(0), number(last)),
        }
    }
}

impl Section {
    /// What the contents call it.
    pub fn label(&self) -> &str {
        self.name.as_deref().unwrap_or("Puzzles")
    }
}

fn heading(level: Option<Level>) -> String {
    let (initial, rest) = level.map_or("unrated", Level::name).split_at(1);
    initial.to_uppercase() + rest
}

/// Those of the puzzles and of the answers.
fn arrangements(
    book: &Book,
    frame: &Frame,
    items: &[Item],
) -> Result<(Arrangement, Arrangement), PrintError> {
    let size = items.iter().map(|item| item.puzzle.shape().size()).max().unwrap_or(USUAL_SIZE);
    let fullest = |counts: &[usize], least_side: f32| {
        let fits = |&&count: &&usize| frame.arrange(count).side >= least_side;
        counts.iter().find(fits).copied().unwrap_or(1)
    };
    let large_side = size as f32 * LARGE_PRINT / grid::LARGE_DIGIT;
    let per_page = book.per_page.unwrap_or_else(|| match book.large_print {
        true => 1,
        false => fullest(&[4, 2], USUAL_SIZE as f32 * WRITABLE),
    });
    let answers_per_page = book.answers_per_page.unwrap_or_else(|| match size {
        _ if book.large_print => fullest(&[6, 4, 2], large_side),
        ..=USUAL_SIZE => fullest(&[6, 4, 2], size as f32 * READABLE),
        _ => per_page,
    });
    let legible = |count: usize, is_used: bool| {
        let arrangement = frame.arrange(count);
        require(
            !is_used || arrangement.side >= size as f32 * LEGIBLE,
            format_args!(
                "{size}x{size} grids at {count} a page would be too small to read on this paper"
            ),
        )
        .map(|()| arrangement)
    };
    Ok((legible(per_page, true)?, legible(answers_per_page, book.answers)?))
}
