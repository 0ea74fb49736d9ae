//! Sudoku from 4x4 to 25x25, and variants up to 16x16.
//!
//! # Puzzles
//!
//! A [`Puzzle`] is parsed from text in any known format, or made from a [`Grid`] of some [`Shape`].
//!
//! ```
//! use backtrail::sudoku::{Grid, Puzzle, Shape};
//!
//! let grid = Grid::from_digits(&[1, 0, 0, 0, 0, 0, 3, 0, 0, 4, 0, 0, 0, 0, 0, 2])?;
//! assert_eq!((grid.shape(), grid.filled()), (Shape::new(4)?, 4));
//! assert_eq!(Puzzle::from(grid), "1... ..3. .4.. ...2".parse()?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Solving, checking and counting
//!
//! [`solve`] gives a solution, [`for_each_solution`] all, [`check`] a [`Verdict`], and [`count`] and
//! [`count_up_to`] their number.
//!
//! ```
//! use std::ops::ControlFlow;
//!
//! use backtrail::Control;
//! use backtrail::sudoku::{self, Grid, Shape, Verdict};
//!
//! let control = Control::new();
//! let puzzle = "1... ..3. .4.. ...2".parse()?;
//! let solution: Grid = "1324 4231 2413 3142".parse()?;
//! assert_eq!(sudoku::solve(&puzzle, &control)?.as_ref(), Some(&solution));
//! assert_eq!(sudoku::check(&puzzle, &control)?, Verdict::Unique(solution));
//!
//! let empty = Grid::empty(Shape::new(4)?).into();
//! assert_eq!(sudoku::count(&empty, &control)?, 288);
//! assert_eq!(sudoku::count_up_to(&empty, 10, &control)?, 10);
//!
//! let mut grids = Vec::new();
//! sudoku::for_each_solution(&empty, &control, |grid| {
//!     grids.push(grid);
//!     ControlFlow::Continue(())
//! })?;
//! assert_eq!(grids.len(), 288);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Files and batches
//!
//! [`read`] takes any known format, and a [`Format`] writes one. [`solve_batch`], [`check_batch`] and
//! [`count_batch`] are many times faster than a loop.
//!
//! ```
//! use backtrail::Control;
//! use backtrail::sudoku::{self, Format, Verdict};
//!
//! let control = Control::new();
//! let file = "1.....3..4.....2\n1.....3..4....1.\n";
//! let puzzles = sudoku::read(file.as_bytes()).collect::<Result<Vec<_>, _>>()?;
//! assert_eq!(sudoku::count_batch(&puzzles, 2, &control), [Ok(1), Ok(0)]);
//! assert_eq!(sudoku::check_batch(&puzzles, &control)[1], Ok(Verdict::None));
//! assert!(matches!(sudoku::solve_batch(&puzzles, &control)[..], [Ok(Some(_)), Ok(None)]));
//!
//! let mut csv = Format::Csv.header().as_bytes().to_vec();
//! Format::Csv.write(&puzzles[0], &mut csv);
//! assert_eq!(csv, b"puzzle\n1.....3..4.....2\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`read_with`] is told the boxes of grids that do not show theirs, and gives each [`ReadWarning`].
//!
//! ```
//! use backtrail::sudoku::{self, Shape};
//!
//! let tall = Shape::with_boxes(3, 2)?;
//! let file = format!(r#"{{"puzzle": "{}", "cages": [[0, 1]]}}"#, ".".repeat(36));
//! let mut warnings = Vec::new();
//! let puzzle = sudoku::read_with(file.as_bytes(), Some(tall), |w| warnings.push(w)).next().unwrap()?;
//! assert_eq!(puzzle.shape(), tall);
//! assert!(warnings[0].message().contains("cages"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Rating and explaining
//!
//! [`rate`] gives a unique puzzle its [`Rating`], and [`explain`] each [`Step`] that a person would take.
//! The step of a chain has its [`Link`]s.
//!
//! ```
//! use backtrail::Control;
//! use backtrail::sudoku::{self, Level, NotUnique, Technique};
//!
//! let control = Control::new();
//! let puzzle = "1... ..3. .4.. ...2".parse()?;
//! assert_eq!(sudoku::rate(&puzzle, &control)??.level(), Level::Easy);
//!
//! let steps = sudoku::explain(&puzzle, &control)??.steps;
//! assert_eq!((steps.len(), steps[0].technique), (12, Technique::HiddenSingle));
//!
//! let open = "1... .... .... ....".parse()?;
//! assert_eq!(sudoku::rate(&open, &control)?, Err(NotUnique::Multiple));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`rate_deep`] goes on where those stop, at [`Rating::BEYOND`]. It gives a classic 9x9 puzzle a
//! [`DeepRating`], and says why any other is [`Unrated`].
//!
//! ```
//! use backtrail::Control;
//! use backtrail::sudoku::{self, Rating, Unrated};
//!
//! let control = Control::new();
//! let hard = "..9.....82...579.....3..........82..65..7.....1.4.....5......9...6.2.7....8..4..3".parse()?;
//! let deep = sudoku::rate_deep(&hard, &control)??;
//! assert_eq!(deep.rating, Rating::from_tenths(96));
//! assert!(deep.diamond <= deep.pearl && deep.pearl <= deep.rating);
//!
//! let small = "1... ..3. .4.. ...2".parse()?;
//! assert_eq!(sudoku::rate_deep(&small, &control)?, Err(Unrated::NotClassic));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Generating
//!
//! [`generate`] makes puzzles to a [`Recipe`].
//!
//! ```
//! use std::ops::ControlFlow;
//!
//! use backtrail::Control;
//! use backtrail::sudoku::{self, Level, Recipe, Shape, Symmetry};
//!
//! let mut recipe = Recipe::default();
//! (recipe.shape, recipe.symmetry) = (Shape::new(6)?, Symmetry::Mirror);
//! recipe.ratings = Level::Easy.ratings();
//!
//! let control = Control::new();
//! let seed = 1;
//! let mut puzzles = Vec::new();
//! sudoku::generate(&recipe, seed, &control, |puzzle| {
//!     puzzles.push(puzzle);
//!     if puzzles.len() < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
//! })?;
//! assert_eq!(sudoku::rate(&puzzles[1], &control)??.level(), Level::Easy);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! With a [`VariantKind`] it makes variants, which [`rate`] and [`explain`] take too.
//!
//! ```
//! use std::ops::ControlFlow;
//!
//! use backtrail::Control;
//! use backtrail::sudoku::{self, Level, Recipe, Technique, VariantKind};
//!
//! let mut recipe = Recipe::default();
//! recipe.variant = Some(VariantKind::Killer);
//! recipe.ratings = Level::Medium.ratings();
//!
//! let mut killer = None;
//! sudoku::generate(&recipe, 1, &Control::new(), |puzzle| {
//!     killer = Some(puzzle);
//!     ControlFlow::Break(())
//! })?;
//! let steps = sudoku::explain(&killer.unwrap(), &Control::new())??.steps;
//! assert!(steps.iter().any(|step| step.technique == Technique::CageCombination));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # A puzzle in the making
//!
//! For too many givens there are [`redundant_givens`] and [`minimize`]; for too few,
//! [`true_candidates`]; for wrong ones, [`Puzzle::flaw`] and [`contradiction`].
//!
//! ```
//! use backtrail::Control;
//! use backtrail::sudoku::{self, Cell, Puzzle};
//!
//! let control = Control::new();
//! let generous = "1324 ..3. .4.. ...2".parse()?;
//! assert!(sudoku::redundant_givens(&generous, &control)??.contains(&Cell { row: 0, column: 1 }));
//! let minimal = sudoku::minimize(&generous, None, &control)??;
//! assert_eq!(sudoku::redundant_givens(&minimal, &control)??, []);
//!
//! let marked = sudoku::true_candidates(&"12.. .... .... ....".parse()?, &control)?.unwrap();
//! let corner = Cell { row: 0, column: 3 };
//! assert!(marked.allows(corner, 3) && !marked.allows(corner, 2));
//!
//! let wrong: Puzzle = "1..1 ..3. .... ....".parse()?;
//! assert_eq!(wrong.flaw().unwrap().to_string(), "row 1 has 1 twice, at r1c1 and r1c4");
//! assert_eq!(sudoku::contradiction(&wrong, &control)?, Some("1..1 .... .... ....".parse()?));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Variants
//!
//! An ISS string, f-puzzles JSON or text, or a link that holds one, is a [`Puzzle`] with rules, which
//! every function here obeys. [`redundant_clues`] tells which could go, and [`Format::try_write`] gives
//! a [`WriteError`] where a format cannot hold them.
//!
//! ```
//! use backtrail::Control;
//! use backtrail::sudoku::{self, Format, Puzzle};
//!
//! let text = ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4.Cage~3~R1C1~R1C2.~R2C1_3~R3C1_2~R3C2_1~R4C3_2";
//! let control = Control::new();
//! let puzzle = text.parse::<Puzzle>()?;
//! assert!(puzzle.is_variant());
//! assert_eq!(sudoku::solve(&puzzle, &control)?.unwrap().to_string(), "1234341221434321");
//!
//! let spare = sudoku::redundant_clues(&puzzle, &control)??;
//! assert_eq!(puzzle.rule_names()[spare[0]], "cage 3 at r1c1");
//!
//! let mut file = Vec::new();
//! assert!(Format::Sdk.try_write(&puzzle, &mut file).is_err());
//! Format::Fpuzzles.try_write(&puzzle, &mut file)?;
//! assert_eq!(sudoku::count(&String::from_utf8(file)?.parse()?, &control)?, 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Step by step
//!
//! [`Sudoku`] is the plain solver, for [`search`](crate::search). Its choices are [`Placement`]s.
//!
//! ```
//! use backtrail::search::{Event, Stepper};
//! use backtrail::sudoku::Sudoku;
//!
//! let mut steps = Stepper::new(Sudoku::new(&"1... ..3. .4.. ...2".parse()?));
//! let Some(Event::Reject(placement)) = steps.next() else { panic!("the row has a 1") };
//! assert_eq!(placement.to_string(), "r1c2=1");
//!
//! steps.find(|&event| event == Event::Solution);
//! assert_eq!(steps.problem().grid().to_string(), "1324423124133142");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use backtrail_deep::{DeepRating, Unrated, rate_deep};
pub use backtrail_sudoku::{
    Cell, Explanation, Flaw, Format, Grid, GridError, Level, Link, NotUnique, Placement, Puzzle,
    Rating, RatingError, ReadError, ReadWarning, Recipe, Shape, Step, Sudoku, Symmetry, Technique,
    Unit, VariantKind, Verdict, WriteError, check, check_batch, contradiction, count, count_batch,
    count_up_to, explain, for_each_solution, generate, minimize, rate, read, read_with,
    redundant_clues, redundant_givens, solve, solve_batch, true_candidates,
};
