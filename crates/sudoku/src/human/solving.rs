//! A puzzle part way through its steps.

use backtrail_search::{Control, Meaning, Meter, Outcome, Steps};

use super::board::Board;
use super::variant::{self, Layout};
use super::{FINDERS, NotUnique, Rating, Step, require_unique};
use crate::Puzzle;

/// A classic puzzle that is being solved, by the techniques here and by the caller's own.
pub struct Solving<'a> {
    board: Board<'static>,
    meter: Meter<'a>,
}

impl<'a> Solving<'a> {
    /// The start of a puzzle without rules. Its steps come without cells or words.
    pub fn new(puzzle: &Puzzle, control: &'a Control) -> Outcome<Result<Self, NotUnique>> {
        match require_unique(puzzle, control)? {
            Ok(()) => Self::of_unique(puzzle, false, control).map(Ok),
            Err(why) => Ok(Err(why)),
        }
    }

    pub(super) fn of_unique(
        puzzle: &Puzzle,
        with_reasons: bool,
        control: &'a Control,
    ) -> Outcome<Self> {
        Ok(Self { board: Board::new(puzzle, with_reasons), meter: Meter::start(control)? })
    }

    /// Whether no blank is left.
    pub fn is_solved(&self) -> bool {
        self.board.is_solved()
    }

    /// Takes the easiest step, unless that is above `ceiling`.
    pub fn step(&mut self, ceiling: Rating) -> Outcome<Option<Step>> {
        let finders =
            FINDERS.iter().take_while(|(least, _)| Rating::from_tenths(*least) <= ceiling);
        let mut tries = finders.map(|(_, find)| find(&self.board, &mut self.meter));
        let found = tries.find_map(Result::transpose).transpose()?;
        let Some(step) = found.filter(|step| step.rating <= ceiling) else { return Ok(None) };
        self.meter.counting(Meaning::Deduction).add(Steps::NODE)?;
        self.board.apply(&step);
        Ok(Some(step))
    }

    /// Those of the blanks, each numbered `cell * size + digit`, with digits from 0.
    pub fn candidates(&self) -> impl Iterator<Item = usize> {
        self.board.candidates()
    }

    /// Removes a candidate that the caller has shown to be false.
    pub fn remove(&mut self, candidate: usize) {
        self.board.remove(candidate);
    }

    /// What the caller's own work counts against.
    pub fn meter(&mut self) -> &mut Meter<'a> {
        &mut self.meter
    }
}

/// The candidates of each cell before each of a puzzle's `steps`, and after the last. A filled cell
/// has none.
pub fn candidates_by_step(puzzle: &Puzzle, steps: &[Step]) -> Vec<Vec<u32>> {
    if let Some(rules) = puzzle.rules() {
        return variant::candidates_by_step(&Layout::new(puzzle.shape(), rules), puzzle, steps);
    }
    let mut board = Board::new(puzzle, false);
    let mut stages = vec![board.cells().to_vec()];
    for step in steps {
        board.apply(step);
        stages.push(board.cells().to_vec());
    }
    stages
}
