//! A classic grid that comes with its request, for scripts. The page works on drafts.

use backtrail_sudoku::play::Game;
use backtrail_sudoku::{Grid, NotUnique, Puzzle, Shape, rate, redundant_givens, true_candidates};
use serde::Deserialize;
use serde_json::json;

use crate::shapes::{geometry, index};
use crate::{Core, Failure, Reply, Result};

#[derive(Deserialize)]
pub struct Drawing {
    /// As in `3x2`; the usual ones if it is left out.
    boxes: Option<String>,
}

pub fn analyse(core: &Core, drawing: Drawing, digits: Vec<u8>) -> Result<Reply> {
    let grid = Grid::from_digits(&digits).map_err(Failure::bad)?;
    let shape = drawing
        .boxes
        .map_or(Ok(grid.shape()), |boxes| Shape::parse_boxes(&boxes))
        .map_err(Failure::bad)?;
    let puzzle = Puzzle::from(
        grid.with_shape(shape).ok_or_else(|| Failure::bad("the boxes are of another size"))?,
    );
    let control = core.host.brief();
    let mut reply = json!({
        "shape": geometry(shape), "text": puzzle.to_text(), "clashes": Game::new(puzzle.clone()).clashes(),
        "redundant": [], "options": [], "rating": null, "level": null, "reason": null,
    });
    let redundant = redundant_givens(&puzzle, &control)?;
    reply["verdict"] =
        redundant.as_ref().map_or_else(ToString::to_string, |_| "unique".into()).into();
    match redundant {
        Ok(cells) => {
            reply["redundant"] = cells.into_iter().map(|cell| index(cell, shape)).collect();
            let rating = rate(&puzzle, &control)?.ok();
            reply["rating"] = json!(rating.map(|rating| rating.to_string()));
            reply["level"] = json!(rating.map(|rating| rating.level().name()));
        }
        Err(NotUnique::Multiple) => {
            reply["options"] = json!(true_candidates(&puzzle, &control)?.map(|p| p.allowed()))
        }
        Err(NotUnique::None) => reply["reason"] = json!(puzzle.flaw().map(|flaw| flaw.to_string())),
    }
    Ok(reply.into())
}

/// The givens of a pasted puzzle.
pub fn read(text: String) -> Result<Reply> {
    let mut warnings = Vec::new();
    let puzzle = Puzzle::parse_text(&text, |warning| warnings.push(warning.message().to_owned()));
    let puzzle = puzzle.map_err(Failure::bad)?;
    if puzzle.is_variant() {
        return Err(Failure::bad("that puzzle is a variant, and the app cannot show its rules"));
    }
    if puzzle.has_marks() {
        return Err(Failure::bad(
            "that puzzle has pencil marks, and only givens can be designed here",
        ));
    }
    let grid = puzzle.givens();
    Ok(json!({ "shape": geometry(grid.shape()), "digits": grid.digits(), "warnings": warnings })
        .into())
}
