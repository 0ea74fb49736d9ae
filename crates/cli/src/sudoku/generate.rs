//! `sudoku generate`

use std::ffi::OsString;
use std::io::Write;
use std::ops::{ControlFlow, RangeInclusive};
use std::str::FromStr;

use anyhow::{Context, Result};
use backtrail_catalogue::{Distinct, Pattern, Series};
use backtrail_search::Random;
use backtrail_sudoku::{Format, Level, Puzzle, Rating, Recipe, Symmetry, Technique, VariantKind};
use clap::Args;
use clap::builder::TypedValueParser;
use serde_json::json;

use super::draw;
use super::files::{Files, located, warnings};
use crate::args::{BoardReport, Limits, Style, one_of};
use crate::input::Input;
use crate::session::{Session, Status};

/// The most bytes of a pattern's file.
const LARGEST_PATTERN: usize = 1 << 20;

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
    #[command(flatten)]
    traits: Traits,
    /// Keep givens that are not needed, where that meets --clues or the highest rating
    #[arg(long)]
    no_minimal: bool,
    /// A 9x9 grid that has anything but a blank where the givens are to be
    #[arg(long, value_name = "FILE", conflicts_with_all = ["clues", "symmetry"])]
    pattern: Option<OsString>,
    /// Make no two 9x9 puzzles that are equivalent
    #[arg(long)]
    distinct: bool,
    /// As --distinct, and make none that is equivalent to a puzzle of this file; may be repeated
    #[arg(long, value_name = "FILE")]
    exclude: Vec<OsString>,
    /// Cut the range of ratings into bands of about 0.5, and take a puzzle from each in turn
    #[arg(long)]
    spread: bool,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    output: BoardReport,
}

// What a puzzle is to be like, whether it is made or chosen.
#[derive(Args)]
pub struct Traits {
    /// The ratings to accept, such as 3.0..4.4, 7.. or 4.2
    #[arg(long, value_name = "LO..HI", value_parser = parse_ratings)]
    rating: Option<RangeInclusive<Rating>>,
    /// A named range of ratings
    #[arg(long, value_name = "NAME", conflicts_with = "rating", value_parser = level_parser())]
    level: Option<Level>,
    /// A technique that solving it must take
    #[arg(long, value_name = "NAME", value_parser = technique_parser())]
    pub technique: Option<Technique>,
    /// The numbers of givens to accept, such as 22..25
    #[arg(long, value_name = "LO..HI", value_parser = parse_clues)]
    pub clues: Option<RangeInclusive<usize>>,
    /// The pattern of the givens: none, rotational-180, rotational-90, mirror, diagonal or dihedral
    #[arg(long, value_name = "NAME", default_value = "none", value_parser = Symmetry::named)]
    pub symmetry: Symmetry,
}

impl Traits {
    pub fn ratings(&self) -> Option<RangeInclusive<Rating>> {
        self.rating.clone().or(self.level.map(Level::ratings))
    }
}

impl Generate {
    fn recipe(&self) -> Result<Recipe> {
        let mut recipe = Recipe::default();
        recipe.variant = self.variant;
        recipe.shape = recipe.shape_for(self.size).map_err(|cause| {
            anyhow::anyhow!("invalid value '{}' for '--size <N>': {cause}", self.size)
        })?;
        recipe.symmetry = self.traits.symmetry;
        (recipe.technique, recipe.minimal) =
            (self.traits.technique, !self.no_minimal && self.pattern.is_none());
        recipe.ratings = self.traits.ratings().unwrap_or(recipe.ratings);
        recipe.clues = self.traits.clues.clone().unwrap_or(recipe.clues);
        Ok(recipe)
    }

    fn pattern_input(&self) -> Option<Input> {
        let is_typed = |text: &str| text.chars().count() == 81;
        Input::all(std::slice::from_ref(self.pattern.as_ref()?), is_typed).pop()
    }

    fn earlier_books(&self) -> Option<Files> {
        (!self.exclude.is_empty()).then(|| Files::named(self.exclude.clone()))
    }

    fn series(&self, recipe: Recipe, session: &Session) -> Result<Series> {
        let mut series = Series::default();
        series.recipe = recipe;
        series.pattern = self.pattern_input().as_ref().map(read_pattern).transpose()?;
        series.distinct = self.distinct || !self.exclude.is_empty();
        series.spread = self.spread;
        if let Some(files) = self.earlier_books() {
            series.exclude = read_classes(&files, session)?;
        }
        Ok(series)
    }

    pub fn run(self) -> Status {
        let books = self.earlier_books().map_or(Vec::new(), |files| files.inputs());
        let inputs = Vec::from_iter(books.into_iter().chain(self.pattern_input()));
        Session::run(&self.limits, &self.output.report.destination, &inputs, |session| {
            let recipe = self.recipe()?;
            let style = self.output.style();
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
            let series = self.series(recipe, session)?;
            session.progress.end_reading();
            if self.count == 0 {
                return Ok(());
            }
            let mut made = 0;
            let mut is_wanted = true;
            session.progress.expect(self.count);
            let end = session.stream(|stream| {
                series.generate(seed, &session.control, |puzzle| {
                    made += 1;
                    session.progress.advance(1, 1);
                    let flow = stream.add(|out| show(&puzzle, seed, style, out));
                    is_wanted = flow.is_continue() && made < self.count;
                    if is_wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                })
            });
            match end {
                Ok(Err(refusal)) => anyhow::bail!(refusal),
                Ok(Ok(())) => anyhow::ensure!(!is_wanted, Recipe::TOO_RARE),
                Err(stop) => session.say_stopped(stop, style),
            }
            Ok(())
        })
    }
}

fn read_pattern(input: &Input) -> Result<Pattern> {
    let name = input.name();
    let text = backtrail_text::read_whole(input.open()?, LARGEST_PATTERN)
        .map_err(|error| anyhow::anyhow!("{name}:{}: {}", error.line, error.cause))?;
    text.parse().context(name)
}

/// The classes of the files' puzzles. A damaged one is an error, as it might be made again.
fn read_classes(files: &Files, session: &Session) -> Result<Distinct> {
    let mut classes = Distinct::new();
    for batch in files.batches() {
        let (file, batch) = batch?;
        warnings(&file, &batch).for_each(|warning| session.tell(warning));
        for record in batch.records {
            let puzzle = record.puzzle.map_err(|error| anyhow::anyhow!(located(&file, &error)))?;
            // A puzzle of another kind is equivalent to none that will be made.
            if let Err(refusal) = classes.insert(&puzzle) {
                session.tell(format_args!("{file}:{}: warning: {refusal}", record.line));
            }
        }
    }
    Ok(classes)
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

fn level_parser() -> impl TypedValueParser<Value = Level> {
    one_of(Level::ALL.map(|level| (level.name(), level)))
}

fn technique_parser() -> impl TypedValueParser<Value = Technique> {
    one_of(Technique::ALL.iter().chain(Technique::FOR_VARIANTS).map(|&one| (one.name(), one)))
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
