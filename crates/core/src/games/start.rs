//! New games: which can be made, making one, and why a pasted puzzle is none.

use backtrail_library::Generated;
use backtrail_search::Control;
use backtrail_sudoku::{Level, Puzzle, Recipe, Symmetry, VariantKind, blame, read};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Core, Failure, Reply, Result};

const CLASSIC: &str = "classic";
const SIZES: [usize; 9] = [4, 5, 6, 7, 8, 9, 10, 12, 16];

/// The most clues that are named as the cause of a contradiction.
const CLUES_NAMED: usize = 8;

#[derive(Deserialize)]
pub struct Order {
    kind: String,
    size: usize,
    level: String,
}

fn recipe(variant: Option<VariantKind>, size: usize, level: Level) -> Result<Recipe> {
    let mut recipe = Recipe::default();
    recipe.variant = variant;
    recipe.shape = recipe.shape_for(size).map_err(Failure::bad)?;
    recipe.ratings = level.ratings();
    if variant.is_none() {
        recipe.symmetry = Symmetry::Rotational180;
    }
    recipe.difficulty_fault().map_or(Ok(recipe), |fault| Err(Failure::bad(fault)))
}

/// Each kind of game, with its sizes and their levels.
pub fn kinds() -> Reply {
    let describe = |variant: Option<VariantKind>| {
        let offer = |size| {
            let levels = Level::ALL.into_iter().filter(|&it| recipe(variant, size, it).is_ok());
            let levels: Vec<_> = levels.map(Level::name).collect();
            (!levels.is_empty()).then(|| json!({ "size": size, "levels": levels }))
        };
        let sizes: Vec<_> = SIZES.into_iter().filter_map(offer).collect();
        json!({ "name": variant.map_or(CLASSIC, VariantKind::name), "sizes": sizes })
    };
    let variants = VariantKind::ALL.iter().copied().map(Some);
    Value::from_iter([None].into_iter().chain(variants).map(describe)).into()
}

/// Makes a puzzle and adds it to the library, which is not held meanwhile.
pub async fn make(core: &Core, Order { kind, size, level }: Order) -> Result<Reply> {
    let variant = VariantKind::ALL.iter().copied().find(|variant| variant.name() == kind);
    let known = Level::ALL.into_iter().find(|known| known.name() == level);
    let level = known
        .filter(|_| variant.is_some() || kind == CLASSIC)
        .ok_or_else(|| Failure::bad(format!("there is no {level} {kind} puzzle")))?;
    let recipe = recipe(variant, size, level)?;
    let made =
        core.search(|control| Generated::by(&recipe, 1, core.host.seed(), control)).await?.pop();
    let too_rare = || Failure::bad("no such puzzle turned up; try a larger grid or another level");
    let mut made = made.ok_or_else(too_rare)?;
    made.labels.title = format!("{}{} {size}x{size}", kind[..1].to_uppercase(), &kind[1..]);
    let id = core.library().add_generated([&made])?;
    Ok(json!({ "id": id }).into())
}

/// Why the first puzzle of a text, which is not unique, cannot be played.
pub fn fault(core: &Core, text: &[u8]) -> Result<Reply> {
    let puzzle = read(text).next().ok_or_else(|| Failure::bad("there is no puzzle there"))?;
    Ok(json!(why_not_unique(&puzzle.map_err(Failure::bad)?, &core.host.brief())?).into())
}

pub fn why_not_unique(puzzle: &Puzzle, control: &Control) -> Result<String> {
    if let Some(flaw) = puzzle.flaw() {
        return Ok(format!("that puzzle has no solution: {flaw}"));
    }
    let Some(blame) = blame(puzzle, control)? else {
        return Ok("that puzzle has more than one solution".into());
    };
    let mut clues: Vec<_> = blame.cells.iter().map(ToString::to_string).collect();
    clues.splice(..0, blame.rules);
    let unnamed = clues.len().saturating_sub(CLUES_NAMED);
    clues.truncate(CLUES_NAMED);
    clues.extend((unnamed > 0).then(|| format!("and {unnamed} more")));
    let clues = clues.join(", ");
    Ok(format!("that puzzle has no solution, as these clues clash: {clues}"))
}
