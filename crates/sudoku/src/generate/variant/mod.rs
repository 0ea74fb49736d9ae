//! Making variants: fill a grid, draw the rules on it, and loosen the puzzle for as long as human
//! techniques still solve it. Those assume nothing, so the puzzle stays unique.
//!
//! As for classic puzzles, attempt number `k` of a seed has a random stream of its own.

mod drafts;
mod fill;
mod kind;
mod marks;

use std::ops::ControlFlow::{self, Break, Continue};

use backtrail_search::{Control, Meaning, Meter, Outcome, Random, in_order};
use backtrail_variant::{Digits, Rule};

use self::drafts::{Cages, Draft, Givens, rules};
pub use self::kind::VariantKind;
use crate::count::count_to_two;
use crate::human::variant::{Layout, Walk};
use crate::{Grid, Level, Puzzle, Rating, Recipe, Step};

/// Attempts in a row that may fail, times the cells of the grid.
const PATIENCE: usize = 400 * 81;

/// Up to here no step needs a contradiction, and rating a draft is quick.
const QUICK: Rating = Rating::from_tenths(44);

/// Ends by itself if the recipe has a fault, or is met too rarely.
pub(super) fn generate(
    kind: VariantKind,
    recipe: &Recipe,
    seed: u64,
    control: &Control,
    mut visit: impl FnMut(Puzzle) -> ControlFlow<()> + Send,
) -> Outcome<()> {
    if kind.fault(recipe).is_some() {
        return Ok(());
    }
    // Cancelled once there is enough, so that attempts made in advance end too.
    let alone = control.child().with_threads(1);
    let work = |number| Attempt { recipe, control: &alone }.run(kind, Random::stream(seed, number));
    let mut end = Ok(());
    let mut failures = 0;
    in_order(control.threads(), 0u64.., work, |puzzle: Outcome<Option<Puzzle>>| {
        failures = if matches!(puzzle, Ok(None)) { failures + 1 } else { 0 };
        let flow = match puzzle {
            Ok(Some(puzzle)) => visit(puzzle),
            Ok(None) if failures * recipe.shape.cells() < PATIENCE => Continue(()),
            last => {
                end = last.map(drop);
                Break(())
            }
        };
        if flow.is_break() {
            alone.cancel();
        }
        flow
    });
    end
}

struct Attempt<'a> {
    recipe: &'a Recipe,
    control: &'a Control,
}

impl Attempt<'_> {
    fn run(&self, kind: VariantKind, mut random: Random) -> Outcome<Option<Puzzle>> {
        let random = &mut random;
        let (layout, solution) = self.solution(kind, random)?;
        let size = layout.shape.size();
        let marked = |marks| Layout::new(layout.shape, &rules(size, true, marks));
        let layout = match kind {
            VariantKind::Killer => {
                let cages = Cages::new(&solution);
                let [first, further] = cages.moves(random);
                return self.finish(cages, &first, &further);
            }
            VariantKind::Thermo => marked(marks::thermometers(&solution, random)),
            VariantKind::Kropki => marked(marks::dots(&solution, random)),
            _ => layout,
        };
        let mut orbits = self.recipe.symmetry.orbits(size);
        random.shuffle(&mut orbits);
        let givens = Givens { layout: &layout, grid: solution, fewest: *self.recipe.clues.start() };
        // A small grid may have no room for a thermometer, or regions that are just boxes.
        let puzzle = self.finish(givens, &orbits, &orbits)?;
        let read_back = |puzzle: Puzzle| puzzle.to_variant().ok().map(Puzzle::from);
        Ok(puzzle.and_then(read_back).filter(Puzzle::is_variant))
    }

    /// The rules that do not depend on the digits, and a full grid that keeps them.
    fn solution(&self, kind: VariantKind, random: &mut Random) -> Outcome<(Layout, Grid)> {
        let boxed = self.recipe.shape;
        let size = boxed.size();
        let has_boxes = kind != VariantKind::Jigsaw;
        let shape = if has_boxes { boxed } else { crate::Shape::without_boxes(size) };
        // With its usual share of dots, a Kropki is seldom hard even without givens.
        let shuns_dots = kind == VariantKind::Kropki && self.recipe.floor().level() >= Level::Hard;
        let prefer = |grid: &[u8], cell| match shuns_dots {
            true => marks::dotless(shape, grid, cell),
            false => Digits::MAX,
        };
        loop {
            Meter::start(self.control)?.counting(Meaning::Attempt).node(0)?;
            let list = match kind {
                VariantKind::Jigsaw => vec![marks::jigsaw(boxed, random)],
                VariantKind::Diagonal => [true, false].map(|up| Rule::diagonal(size, up)).into(),
                VariantKind::AntiKnight => vec![Rule::anti_knight(size)],
                _ => Vec::new(),
            };
            let layout = Layout::new(shape, &rules(size, has_boxes, list));
            if let Some(solution) = fill::fill(&layout, &prefer, random) {
                return Ok((layout, solution));
            }
        }
    }

    fn finish<D: Draft>(
        &self,
        draft: D,
        first: &[D::Move],
        further: &[D::Move],
    ) -> Outcome<Option<Puzzle>> {
        let (draft, rating) = self.loosen(draft, first)?;
        let Some(draft) = self.harden(draft, rating, further)? else { return Ok(None) };
        let puzzle = draft.puzzle();
        let mut is_used = self.recipe.technique.is_none();
        if let Some(technique) = self.recipe.technique {
            let note = |step: &Step| {
                is_used = step.technique == technique;
                !is_used
            };
            draft.with_layout(&puzzle, |layout| {
                Walk::new(layout, &puzzle, false, self.control)?.run(Rating::BEYOND, note)
            })?;
        }
        Ok((is_used && draft.is_presentable(self.recipe)).then_some(puzzle))
    }

    fn rate(&self, draft: &impl Draft, puzzle: &Puzzle, ceiling: Rating) -> Outcome<Rating> {
        draft.with_layout(puzzle, |layout| {
            Walk::new(layout, puzzle, false, self.control)?.run(ceiling, |_| true)
        })
    }

    /// Makes each move that leaves the puzzle quick to rate, and not too hard. While moves succeed,
    /// several are tried at once.
    fn loosen<D: Draft>(&self, mut draft: D, mut moves: &[D::Move]) -> Outcome<(D, Rating)> {
        let ceiling = QUICK.min(*self.recipe.ratings.end());
        let mut rating = Rating::from_tenths(0);
        let mut stride = self.recipe.shape.cells() / 2;
        let mut streak = 0;
        loop {
            let mut trial = draft.clone();
            let mut rest = moves.iter();
            let made = rest.by_ref().filter(|one| trial.make(one)).take(stride).count();
            if made == 0 {
                return Ok((draft, rating));
            }
            let reached = self.rate(&trial, &trial.puzzle(), ceiling)?;
            if reached <= ceiling {
                draft = trial;
                rating = reached;
                moves = rest.as_slice();
                streak += made;
                stride = (streak / 2).max(1);
            } else if made > 1 {
                stride = made / 2;
                streak = stride;
            } else {
                moves = rest.as_slice();
                streak = 0;
            }
        }
    }

    /// Makes moves that keep the puzzle unique and not too hard, until it is hard enough.
    fn harden<D: Draft>(
        &self,
        mut draft: D,
        mut rating: Rating,
        moves: &[D::Move],
    ) -> Outcome<Option<D>> {
        let floor = self.recipe.floor();
        let ceiling = *self.recipe.ratings.end();
        // Without a highest rating, it is enough to know that the lowest is reached.
        let below_floor = Rating::from_tenths(floor.tenths().unwrap_or(u8::MAX).saturating_sub(1));
        let looked_at = if ceiling == Rating::BEYOND { below_floor } else { ceiling };
        for one in moves {
            if rating >= floor {
                break;
            }
            let mut trial = draft.clone();
            if !trial.make(one) {
                continue;
            }
            let puzzle = trial.puzzle();
            if ceiling > QUICK && count_to_two(&puzzle, self.control)? > 1 {
                continue;
            }
            let reached = self.rate(&trial, &puzzle, looked_at)?;
            if reached <= ceiling {
                draft = trial;
                rating = reached;
            }
        }
        Ok((rating >= floor).then_some(draft))
    }
}
