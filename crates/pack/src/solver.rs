//! A puzzle made ready for searching.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};

use backtrail_cover as cover;
use backtrail_search::{Control, Count, Outcome};

use crate::model::Model;
use crate::puzzle::{Puzzle, PuzzleError};
use crate::solution::Solution;
use crate::unique::Classes;
use crate::{draw, knuth};

/// Counts, finds and lists the solutions of one [`Puzzle`].
#[derive(Clone)]
pub struct Solver {
    model: Arc<Model>,
    /// None where every solution counts.
    classes: Option<Arc<Classes>>,
    lister: Arc<OnceLock<Lister>>,
}

struct Lister {
    solver: cover::Solver,
    /// The placement of each option.
    placements: Vec<usize>,
}

impl Solver {
    /// Prepares `puzzle`, unless the areas of its pieces and board do not match or it is too large.
    pub fn new(puzzle: &Puzzle) -> Result<Self, PuzzleError> {
        let model = Model::new(puzzle)?.pruned().into();
        Ok(Self { model, classes: None, lister: Arc::default() })
    }

    /// A solver that counts and lists just one of the solutions that a rotation or reflection of the
    /// board turns into each other.
    #[must_use]
    pub fn unique(&self) -> Self {
        let classes = Classes::new(&self.model).map(Arc::new);
        Self { model: self.model.clone(), classes, lister: Arc::default() }
    }

    /// The number of solutions, counted on all of the control's threads.
    pub fn count(&self, control: &Control) -> Outcome<Count> {
        let Some(classes) = &self.classes else {
            return cover::Solver::new(&self.model.cover()).count(control);
        };
        classes.count(control).unwrap_or_else(|| {
            let mut count = 0;
            let end = self.for_each_solution(control, |_| {
                count += 1;
                ControlFlow::Continue(())
            });
            end.map(|()| Count::from(count))
        })
    }

    /// Any one solution, by the fastest means. The same `seed` gives the same one.
    pub fn solve(&self, seed: u64, control: &Control) -> Outcome<Option<Solution>> {
        let found = cover::Solver::new(&self.model.cover()).solve(seed, control)?;
        Ok(found.map(|placements| Solution::new(&self.model, placements)))
    }

    /// Shows `visit` each solution until it breaks. All of the control's threads search, and the
    /// order does not depend on them.
    pub fn for_each_solution(
        &self,
        control: &Control,
        mut visit: impl FnMut(Solution) -> ControlFlow<()> + Send,
    ) -> Outcome<()> {
        self.lister().solver.for_each_solution(control, |options| {
            self.admit(options).map_or(ControlFlow::Continue(()), &mut visit)
        })
    }

    /// The solutions in the same order, each found on the calling thread when it is asked for.
    pub fn solutions(&self, control: &Control) -> Solutions {
        let covers = self.lister().solver.solutions(control);
        Solutions { solver: self.clone(), covers }
    }

    /// Writes the puzzle in Knuth's format, with all its solutions. `out` should be buffered.
    pub fn write_cover(&self, out: &mut impl Write) -> io::Result<()> {
        let unpruned = Model::new(&self.model.puzzle).expect("it was accepted before");
        knuth::write(&unpruned, out)
    }

    /// Some of this solver's solutions in one SVG document, or the bare board if there are none.
    #[doc(hidden)]
    pub fn sheet(&self, solutions: &[Solution]) -> String {
        draw::svg::sheet(&self.model, solutions)
    }

    /// The cells of the board, with those that are left open.
    #[doc(hidden)]
    pub fn board_cells(&self) -> usize {
        self.model.puzzle.board.cells.len()
    }

    /// The line and name of each piece that fits nowhere on the board.
    #[doc(hidden)]
    pub fn misfits(&self) -> impl Iterator<Item = (u64, &str)> {
        (self.model.puzzle.pieces.iter().zip(&self.model.kinds))
            .filter(|(piece, kind)| piece.copies.most > 0 && !kind.fits)
            .map(|(piece, _)| (piece.line, &*piece.name))
    }

    fn lister(&self) -> &Lister {
        self.lister.get_or_init(|| {
            let (cover, placements) = match &self.classes {
                Some(classes) => classes.candidates(),
                None => (self.model.cover(), (0..self.model.placements.len()).collect()),
            };
            Lister { solver: cover::Solver::new(&cover), placements }
        })
    }

    /// The solution that the lister has found, unless another stands for its class.
    fn admit(&self, options: &[usize]) -> Option<Solution> {
        let of_options = &self.lister().placements;
        let placements: Vec<_> = options.iter().map(|&option| of_options[option]).collect();
        let is_wanted = self.classes.as_ref().is_none_or(|classes| classes.is_least(&placements));
        is_wanted.then(|| Solution::new(&self.model, placements))
    }
}

/// The iterator of [`Solver::solutions`]. If the control stops it, its last item says why.
pub struct Solutions {
    solver: Solver,
    covers: cover::Solutions,
}

impl Solutions {
    /// The next solution, under another control. A search that was stopped goes on.
    #[doc(hidden)]
    pub fn next_under(&mut self, control: &Control) -> Outcome<Option<Solution>> {
        while let Some(options) = self.covers.next_under(control)? {
            if let Some(solution) = self.solver.admit(&options) {
                return Ok(Some(solution));
            }
        }
        Ok(None)
    }
}

impl Iterator for Solutions {
    type Item = Outcome<Solution>;

    fn next(&mut self) -> Option<Self::Item> {
        self.covers.find_map(|found| found.map(|options| self.solver.admit(&options)).transpose())
    }
}
