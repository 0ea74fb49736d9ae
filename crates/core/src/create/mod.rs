//! Setting a puzzle. The page sets the fields of a draft, and is told what they make.

mod analysis;
mod draft;
pub mod givens;
mod houses;
mod links;
pub mod paste;
mod picture;
mod place;
mod sketch;
mod tools;

use backtrail_library::{Document, Kind};
use backtrail_sudoku::{Puzzle, Shape};
use backtrail_variant::MAX_SIZE;
use serde::Deserialize;
use serde_json::{Value, json};

pub use analysis::{Analysis, AnalysisOrder};
pub use draft::check_fields;

use crate::printing::{printed, sheet};
use crate::shapes::geometry;
use crate::{Cause, Core, Failure, Reply, Result};
use draft::Draft;

const SMALLEST_OFFERED: usize = 4;

/// The sizes that a setter is offered, those that only a pasted puzzle has, and the tools.
pub fn catalogue() -> Result<Reply> {
    let is_offered = |shape: &Shape| (SMALLEST_OFFERED..=MAX_SIZE).contains(&shape.size());
    let (offered, others): (Vec<_>, Vec<_>) = draft::shapes().partition(is_offered);
    let [offered, others] =
        [offered, others].map(|it| Value::from_iter(it.into_iter().map(geometry)));
    Ok(json!({ "shapes": offered, "otherShapes": others, "groups": tools::catalogue() }).into())
}

fn open(core: &Core, id: i64) -> Result<Document> {
    let document = Some(core.library().document(id)?).filter(|it| it.kind == Kind::Draft);
    document.ok_or_else(|| Failure::new(Cause::Missing, format!("there is no draft {id}")))
}

/// A draft's puzzle and title, and the number of its rules that are left out.
pub fn finished(core: &Core, id: i64) -> Result<(Puzzle, String, usize)> {
    let document = open(core, id)?;
    let draft = Draft::read(&document.content)?;
    let left_out = draft.entries.iter().filter(|entry| entry.rule.is_err()).count();
    let title = document.name().replace(char::is_control, " ");
    Ok((draft.puzzle.map_err(Failure::bad)?, title, left_out))
}

/// The puzzle as the library takes it, and as links.
pub fn share(core: &Core, id: i64) -> Result<Reply> {
    let (puzzle, title, left_out) = finished(core, id)?;
    let links = links::describe(&puzzle, &title);
    Ok(json!({ "text": puzzle.to_text(), "links": links, "leftOut": left_out }).into())
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Printing {
    letter: bool,
    answer: bool,
}

pub async fn print(core: &Core, id: i64, printing: Printing) -> Result<Reply> {
    let (puzzle, title, _) = finished(core, id)?;
    let mut book = sheet(title);
    book.answers = printing.answer;
    if printing.letter {
        book.paper = "letter".parse().map_err(Failure::bad)?;
    }
    let items = core.search(|control| book.items(&[puzzle], control, |_, _| {})).await?;
    printed(&book, &items, &format!("draft-{id}"))
}
