//! `sudoku generate`

use std::io::Write;
use std::ops::{ControlFlow, RangeInclusive};
use std::str::FromStr;

use backtrail_search::Random;
use backtrail_sudoku::{
    Format, Level, Puzzle, Rating, Recipe, Symmetry, Technique, VariantKind, generate,
};
use clap::Args;
use serde_json::json;

use super::draw;
use crate::args::{Limits, Look, Style, one_of};
use crate::session::{Session, Status};

#[derive(Args)]
pub struct Generate {
    /// How many puzzles to make
    #[arg(short = 'n', long, value_name = "K", default_value_t = 1)]
    count: u64,
    /// The same seed and options give the same puzzles [default: a new one each time]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// A variant to make, written as an ISS string
    #[arg(long, value_name = "NAME")]
    #[arg(value_parser = one_of(VariantKind::ALL.iter().map(|&kind| (kind.name(), kind))))]
    variant: Option<VariantKind>,
    /// The side of the grid: 4, 6, 8, 9, 10, 12, 14, 15 or 16; up to 9 for a variant, and 5 or 7 too
    /// for a jigsaw
    #[arg(long, value_name = "N", default_value_t = 9)]
    size: usize,
    /// The ratings to accept, such as 3.0..4.4, 7.. or 4.2
    #[arg(long, value_name = "LO..HI", value_parser = parse_ratings)]
    rating: Option<RangeInclusive<Rating>>,
    /// A named range of ratings
    #[arg(long, value_name = "NAME", conflicts_with = "rating")]
    #[arg(value_parser = one_of(Level::ALL.map(|level| (level.name(), level))))]
    level: Option<Level>,
    /// A technique that solving it must take
    #[arg(long, value_name = "NAME")]
    #[arg(value_parser = one_of(Technique::ALL.iter().chain(Technique::FOR_VARIANTS).map(|&one| (one.name(), one))))]
    technique: Option<Technique>,
    /// The numbers of givens to accept, such as 22..25
    #[arg(long, value_name = "LO..HI", value_parser = parse_clues)]
    clues: Option<RangeInclusive<usize>>,
    /// The pattern of the givens: none, rotational-180, rotational-90, mirror, diagonal or dihedral
    #[arg(long, value_name = "NAME", default_value = "none", value_parser = Symmetry::named)]
    symmetry: Symmetry,
    /// Keep givens that are not needed, where that meets --clues or the highest rating
    #[arg(long)]
    no_minimal: bool,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    look: Look,
}

impl Generate {
    fn recipe(&self) -> anyhow::Result<Recipe> {
        let mut recipe = Recipe::default();
        recipe.variant = self.variant;
        recipe.shape = recipe.shape_for(self.size).map_err(|cause| {
            anyhow::anyhow!("invalid value '{}' for '--size <N>': {cause}", self.size)
        })?;
        recipe.symmetry = self.symmetry;
        (recipe.technique, recipe.minimal) = (self.technique, !self.no_minimal);
        recipe.ratings =
            self.rating.clone().or(self.level.map(Level::ratings)).unwrap_or(recipe.ratings);
        recipe.clues = self.clues.clone().unwrap_or(recipe.clues);
        Ok(recipe)
    }

    pub fn run(self) -> Status {
        Session::run(&self.limits, &self.look.report.destination, &[], |session| {
            let (recipe, style) = (self.recipe()?, self.look.style());
            let seed = self.seed.unwrap_or_else(Random::fresh_seed);
            anyhow::ensure!(
                *recipe.clues.start() <= recipe.shape.cells(),
                "a {} grid has fewer cells than that",
                recipe.shape
            );
            if let Some(fault) = recipe.difficulty_fault() {
                anyhow::bail!(fault);
            }
            if let Some(fault) = recipe.clues_fault() {
                // A script that tries ever fewer clues under a limit relies on `stopped`.
                anyhow::ensure!(self.limits.is_limited(), fault);
                session.tell(format_args!("note: {fault}, so none will be found"));
            }
            if recipe.variant.is_none() && recipe.minimal && !recipe.is_minimal() {
                session.tell("note: such puzzles are hardly ever minimal, so these keep the givens that it takes");
            }
            if self.count == 0 {
                return Ok(());
            }
            let mut made = 0;
            let mut is_wanted = true;
            session.progress.expect(self.count);
            let end = session.stream(|stream| {
                generate(&recipe, seed, &session.control, |puzzle| {
                    made += 1;
                    session.progress.advance(1, 1);
                    let flow = stream.add(|out| show(&puzzle, seed, style, out));
                    is_wanted = flow.is_continue() && made < self.count;
                    if is_wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                })
            });
            end.unwrap_or_else(|stop| session.say_stopped(stop, style));
            anyhow::ensure!(end.is_err() || !is_wanted, Recipe::TOO_RARE);
            Ok(())
        })
    }
}

fn show(puzzle: &Puzzle, seed: u64, style: Style, out: &mut Vec<u8>) -> Status {
    let givens = puzzle.givens();
    match style {
        Style::Plain => Format::Line.write(puzzle, out),
        Style::Json => {
            let _ = writeln!(
                out,
                "{}",
                json!({ "puzzle": puzzle.to_word(), "clues": givens.filled(), "seed": seed })
            );
        }
        // A drawing that left the rules out would be another puzzle.
        Style::Drawn { .. } if puzzle.is_variant() => Format::Iss.write(puzzle, out),
        Style::Drawn { colour } => {
            let heading = format!("# {givens}");
            draw::write_lines(
                [heading].into_iter().chain(draw::board(givens, puzzle, &[], colour)),
                out,
            );
        }
    }
    Status::Done
}

fn parse_ratings(text: &str) -> Result<RangeInclusive<Rating>, String> {
    parse_range(text, Rating::from_tenths(0), Rating::BEYOND)
}

fn parse_clues(text: &str) -> Result<RangeInclusive<usize>, String> {
    parse_range(text, 0, usize::MAX)
}

/// `LO..HI` with both ends included and either left out, or one value.
pub fn parse_range<T: FromStr<Err: ToString> + Ord>(
    text: &str,
    least: T,
    most: T,
) -> Result<RangeInclusive<T>, String> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let end = |text: &str, open: T| {
        if text.is_empty() { Ok(open) } else { text.parse().map_err(|e: T::Err| e.to_string()) }
    };
    let range = end(low, least)?..=end(high.trim_start_matches('='), most)?;
    if range.is_empty() { Err("the range ends before it starts".into()) } else { Ok(range) }
}
