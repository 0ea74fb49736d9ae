//! Making puzzles: fill a grid at random, then take givens away while it stays unique.
//!
//! Attempt number `k` of a seed has a random stream of its own and asks the engines only whether
//! something is unique. So its puzzle depends on neither threads nor vectors, and many attempts can
//! go side by side through the lanes.

mod variant;

use std::ops::{ControlFlow, RangeInclusive};

use backtrail_search::{Control, Meaning, Meter, Outcome, Random, in_order};

pub use self::variant::VariantKind;
use crate::bits::bit;
use crate::general::General;
use crate::human::walk;
use crate::{Grid, Puzzle, Rating, Shape, Technique, count_each_to_two};

/// A pattern that the givens' positions follow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetry {
    /// No pattern.
    #[default]
    None,
    /// The same after a half turn.
    Rotational180,
    /// The same after a quarter turn.
    Rotational90,
    /// Left and right mirror each other.
    Mirror,
    /// Mirrored in the diagonal from the top left.
    Diagonal,
    /// The same after any turn or reflection of the square.
    Dihedral,
}

impl Symmetry {
    /// By its name, or a spelling that other generators use, such as `rotate180`.
    #[doc(hidden)]
    pub fn named(text: &str) -> Result<Self, &'static str> {
        match (text, text.trim_start_matches(|c: char| !c.is_ascii_digit())) {
            ("none", _) => Ok(Self::None),
            ("rotational", _) | (_, "180") => Ok(Self::Rotational180),
            (_, "90") => Ok(Self::Rotational90),
            ("mirror", _) => Ok(Self::Mirror),
            ("diagonal", _) => Ok(Self::Diagonal),
            ("dihedral", _) => Ok(Self::Dihedral),
            _ => Err("give one of none, rotational-180, rotational-90, mirror, diagonal, dihedral"),
        }
    }

    /// The sets of cells that stay or go together.
    #[doc(hidden)]
    pub fn orbits(self, size: usize) -> Vec<Vec<usize>> {
        let image = |cell: usize| {
            let row = cell / size;
            let column = cell % size;
            let last = size - 1;
            let (row, column) = match self {
                Self::None => (row, column),
                Self::Rotational180 => (last - row, last - column),
                Self::Rotational90 | Self::Dihedral => (column, last - row),
                Self::Mirror => (row, last - column),
                Self::Diagonal => (column, row),
            };
            row * size + column
        };
        let cycle = |first| {
            std::iter::successors(Some(first), move |&cell| {
                Some(image(cell)).filter(|&c| c != first)
            })
        };
        let orbit = |first: usize| {
            let mut cells: Vec<_> = cycle(first).collect();
            let reflected = first % size * size + first / size;
            if self == Self::Dihedral && !cells.contains(&reflected) {
                cells.extend(cycle(reflected));
            }
            cells.iter().all(|&cell| cell >= first).then_some(cells)
        };
        (0..size * size).filter_map(orbit).collect()
    }
}

/// What kind of puzzle to make. The default is any minimal 9x9.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Recipe {
    /// The size of the grid.
    pub shape: Shape,
    /// The pattern of the givens. A symmetric puzzle is minimal if no symmetric set of givens can go.
    pub symmetry: Symmetry,
    /// The ratings to accept.
    pub ratings: RangeInclusive<Rating>,
    /// A technique that the puzzle's explanation must use.
    pub technique: Option<Technique>,
    /// The numbers of givens to accept.
    pub clues: RangeInclusive<usize>,
    /// Whether every given must be needed. It gives way to a request for more clues than minimal
    /// puzzles have, and above 9x9 to a highest rating.
    pub minimal: bool,
    /// The variant to make, if any. Its puzzles keep the givens that their rating takes, whatever
    /// `minimal` says.
    pub variant: Option<VariantKind>,
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            shape: Shape::CLASSIC,
            symmetry: Symmetry::None,
            ratings: Rating::from_tenths(0)..=Rating::BEYOND,
            technique: None,
            clues: 0..=usize::MAX,
            minimal: true,
            variant: None,
        }
    }
}

impl Recipe {
    /// What to say when [`generate`] ends by itself.
    #[doc(hidden)]
    pub const TOO_RARE: &str = "hundreds of attempts in a row gave no such puzzle; widen the request, or try a larger grid";

    /// The shape of a size that can be generated in reasonable time.
    #[doc(hidden)]
    pub fn shape_of_size(size: usize) -> Result<Shape, &'static str> {
        Shape::new(size).ok().filter(|_| size <= 16).ok_or("give 4, 6, 8, 9, 10, 12, 14, 15 or 16")
    }

    /// [`shape_of_size`](Self::shape_of_size), for this recipe's variant if it has one.
    #[doc(hidden)]
    pub fn shape_for(&self, size: usize) -> Result<Shape, String> {
        match self.variant {
            Some(kind) => kind.shape(size).ok_or_else(|| kind.size_fault()),
            None => Ok(Self::shape_of_size(size)?),
        }
    }

    /// Whether the puzzles will be minimal. Two requests rule that out, because chance almost never
    /// meets them: many clues, and a highest rating above 9x9. Givens are then removed only while
    /// the puzzle stays within both bounds.
    #[doc(hidden)]
    pub fn is_minimal(&self) -> bool {
        // About one minimal puzzle in a hundred has more clues than this.
        let most = match self.shape.size() {
            4 => 5,
            6 => 12,
            9 => 27,
            _ => self.shape.cells() * 3 / 8,
        };
        let capped = self.shape.size() > 9 && *self.ratings.end() != Rating::BEYOND;
        self.minimal && *self.clues.start() <= most && !capped
    }

    /// The lowest rating that both the ratings and the technique allow.
    pub(crate) fn floor(&self) -> Rating {
        let least = self.technique.map(Technique::least_rating);
        least.into_iter().fold(*self.ratings.start(), Rating::max)
    }

    /// Whether it asks for some ratings or a technique.
    #[doc(hidden)]
    pub fn is_rated(&self) -> bool {
        self.technique.is_some() || self.ratings != Self::default().ratings
    }

    /// Whether a unique puzzle has one of the ratings and takes the technique.
    #[doc(hidden)]
    pub fn suits_difficulty(&self, puzzle: &Puzzle, control: &Control) -> Outcome<bool> {
        if !self.is_rated() {
            return Ok(true);
        }
        let mut is_used = self.technique.is_none();
        let note = |step: &crate::Step| {
            is_used |= Some(step.technique) == self.technique;
            true
        };
        let rating = walk(puzzle, *self.ratings.end(), false, control, note)?;
        Ok(is_used && self.ratings.contains(&rating))
    }
}

/// Makes unique puzzles and shows each to `visit`, until it breaks. The same recipe and seed give
/// the same puzzles on any machine. A recipe that nothing meets runs until `control` stops it,
/// but one for a variant ends by itself, with `Ok`, after some hundreds of vain attempts in a row.
pub fn generate(
    recipe: &Recipe,
    seed: u64,
    control: &Control,
    visit: impl FnMut(Puzzle) -> ControlFlow<()> + Send,
) -> Outcome<()> {
    generate_with(recipe, seed, control, |puzzle, _| Ok(puzzle), visit)
}

/// [`generate`], showing what `examine` makes of each puzzle. The threads share that work too,
/// but for a variant, which takes far longer to make.
pub fn generate_with<T: Send>(
    recipe: &Recipe,
    seed: u64,
    control: &Control,
    examine: impl Fn(Puzzle, &Control) -> Outcome<T> + Sync,
    mut visit: impl FnMut(T) -> ControlFlow<()> + Send,
) -> Outcome<()> {
    if let Some(kind) = recipe.variant {
        let mut end = Ok(());
        variant::generate(kind, recipe, seed, control, |puzzle| {
            let examined = examine(puzzle, control).inspect_err(|&stop| end = Err(stop));
            examined.map_or(ControlFlow::Break(()), &mut visit)
        })?;
        return end;
    }
    let orbits = recipe.symmetry.orbits(recipe.shape.size());
    let mut end = Ok(());
    // Cancelled once there is enough, so that attempts made in advance end too.
    let alone = control.child().with_threads(1);
    // The first batches are small, so that one puzzle comes quickly.
    let widest = if recipe.shape.size() > 9 { 1 } else { 128 };
    let batches =
        std::iter::successors(Some(0..1), |done| Some(done.end..done.end + done.end.min(widest)));
    let work = |attempts: std::ops::Range<u64>| {
        let drafts = attempts
            .map(|attempt| Draft::new(recipe, &orbits, Random::stream(seed, attempt), &alone));
        let puzzles = finish(drafts.collect::<Outcome<_>>()?, recipe, &alone)?;
        puzzles.into_iter().map(|puzzle| examine(puzzle, &alone)).collect()
    };
    in_order(control.threads(), batches, work, |puzzles: Outcome<Vec<T>>| {
        end = puzzles.as_ref().map(drop).map_err(|&stop| stop);
        let flow =
            puzzles.map_or(ControlFlow::Break(()), |all| all.into_iter().try_for_each(&mut visit));
        if flow.is_break() {
            alone.cancel();
        }
        flow
    });
    end
}

/// A puzzle that is losing givens.
struct Draft<'a> {
    grid: Grid,
    /// The givens still to try, from the last.
    untried: Vec<&'a [usize]>,
    /// How many givens may still go.
    spare: usize,
}

impl<'a> Draft<'a> {
    fn new(
        recipe: &Recipe,
        orbits: &'a [Vec<usize>],
        mut random: Random,
        control: &Control,
    ) -> Outcome<Self> {
        Meter::start(control)?.counting(Meaning::Attempt).node(0)?;
        let grid = random_solution(recipe.shape, &mut random, control)?;
        let cells = recipe.shape.cells();
        let mut untried: Vec<_> = orbits.iter().map(Vec::as_slice).collect();
        random.shuffle(&mut untried);
        let least = *recipe.clues.start();
        let most = *recipe.clues.end();
        let keep = match recipe.is_minimal() {
            true => 0,
            false if most >= cells => least,
            false => least + random.below(most.saturating_sub(least) + 1),
        };
        Ok(Self { grid, untried, spare: cells.saturating_sub(keep) })
    }

    /// The puzzle without the next givens to try, and their number.
    fn next_trial(&mut self) -> Option<(Puzzle, usize)> {
        let orbit =
            std::iter::from_fn(|| self.untried.pop()).find(|orbit| orbit.len() <= self.spare)?;
        let mut grid = self.grid.clone();
        orbit.iter().for_each(|&cell| grid.digits_mut()[cell] = 0);
        Some((grid.into(), orbit.len()))
    }
}

/// Thins the drafts out side by side, and keeps those that meet the recipe.
fn finish(mut drafts: Vec<Draft>, recipe: &Recipe, control: &Control) -> Outcome<Vec<Puzzle>> {
    let ceiling = *recipe.ratings.end();
    let guided = !recipe.is_minimal() && ceiling != Rating::BEYOND;
    // Below unique rectangles no technique assumes uniqueness, so to be solved is to be unique.
    let needs_engine = !guided || ceiling >= Rating::from_tenths(45);
    loop {
        let trial = |(index, draft): (usize, &mut Draft)| {
            draft.next_trial().map(|(p, gone)| ((index, gone), p))
        };
        let (owners, trials): (Vec<_>, Vec<_>) =
            drafts.iter_mut().enumerate().filter_map(trial).unzip();
        if trials.is_empty() {
            break;
        }
        let counts = if needs_engine {
            count_each_to_two(&trials, control)
        } else {
            vec![Ok(1); trials.len()]
        };
        for (((index, gone), trial), count) in owners.into_iter().zip(trials).zip(counts) {
            if count? == 1
                && (!guided || walk(&trial, ceiling, false, control, |_| true)? <= ceiling)
            {
                drafts[index].grid.clone_from(trial.givens());
                drafts[index].spare -= gone;
            }
        }
    }
    let mut accepted = Vec::new();
    for draft in drafts.into_iter().filter(|draft| recipe.clues.contains(&draft.grid.filled())) {
        let puzzle = Puzzle::from(draft.grid);
        if recipe.suits_difficulty(&puzzle, control)? {
            accepted.push(puzzle);
        }
    }
    Ok(accepted)
}

/// A random full grid: random digits for the cells with fewest candidates, and a fresh start at a
/// dead end, which is quicker than backing out of it.
pub fn random_solution(shape: Shape, random: &mut Random, control: &Control) -> Outcome<Grid> {
    if shape.size() > 9 {
        return General::new(&Grid::empty(shape).into()).fill_at_random(random, control);
    }
    let tables = shape.tables();
    'again: loop {
        let mut grid = Grid::empty(shape);
        let mut used = [0; 27];
        let mut open: Vec<_> = (0..shape.cells()).collect();
        // A band at a time keeps the search for the narrowest cell short.
        for band in open.chunks_mut(shape.size() * shape.box_rows()) {
            for left in (1..=band.len()).rev() {
                let free = |cell: usize| {
                    tables.units_of[cell].iter().fold(shape.all_digits(), |set, &u| set & !used[u])
                };
                let narrowest =
                    (0..left).min_by_key(|&at| free(band[at]).count_ones()).unwrap_or(0);
                let cell = band[narrowest];
                let Some(digit) = random.pick(crate::bits::digits(free(cell))) else {
                    continue 'again;
                };
                band.swap(narrowest, left - 1);
                grid.digits_mut()[cell] = digit;
                tables.units_of[cell].iter().for_each(|&unit| used[unit] |= bit(digit));
            }
        }
        return Ok(grid);
    }
}
