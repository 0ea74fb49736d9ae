//! The example outlines.
//!
//! A package holds only its own folder, so `outlines/` repeats `examples/design/`. A test keeps
//! the two equal.

/// An outline that comes with the program.
#[derive(Clone, Copy, Debug)]
pub struct Example {
    /// That of its file, without `.outline`. An exercise's ends with `-exercise`.
    pub name: &'static str,
    /// The whole outline.
    pub text: &'static str,
}

macro_rules! examples {
    ($($name:literal),*) => {
        [$(Example { name: $name, text: include_str!(concat!("../outlines/", $name, ".outline")) }),*]
    };
}

/// Every one, with the exercises last.
pub const EXAMPLES: [Example; 11] = examples![
    "queens-first",
    "queens-all",
    "sudoku",
    "subset-sum",
    "permutations",
    "knights-tour",
    "map-colouring",
    "subset-sum-exercise",
    "permutations-exercise",
    "knights-tour-exercise",
    "map-colouring-exercise"
];
