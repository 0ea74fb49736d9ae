//! A puzzle part way through its steps.

use backtrail_search::{Control, Meaning, Meter, Outcome, Steps};

use super::board::{Board, Fresh};
use super::variant::{self, Layout};
use super::{FINDERS, NotUnique, Rating, Step, require_unique};
use crate::Puzzle;

/// A classic puzzle that is being solved, by the techniques here and by the caller's own.
pub struct Solving<'a> {
    board: Board<'static>,
    /// For each of the finders, where it has yet to look.
    fresh: [Fresh; FINDERS.len()],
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
        let board = Board::new(puzzle, with_reasons);
        Ok(Self { board, fresh: [Fresh::ALL; _], meter: Meter::start(control)? })
    }

    /// Whether no blank is left.
    pub fn is_solved(&self) -> bool {
        self.board.is_solved()
    }

    /// Takes the easiest step, unless that is above `ceiling`.
    pub fn step(&mut self, ceiling: Rating) -> Outcome<Option<Step>> {
        let found = self.easiest(ceiling)?;
        let Some(step) = found.filter(|step| step.rating <= ceiling) else { return Ok(None) };
        self.meter.counting(Meaning::Deduction).add(Steps::NODE)?;
        let changes = self.board.apply(&step);
        self.fresh.iter_mut().for_each(|fresh| fresh.add(changes));
        Ok(Some(step))
    }

    fn easiest(&mut self, ceiling: Rating) -> Outcome<Option<Step>> {
        let finders =
            FINDERS.iter().take_while(|(least, _)| Rating::from_tenths(*least) <= ceiling);
        for ((_, find), fresh) in finders.zip(&mut self.fresh) {
            self.board.fresh = *fresh;
            if let Some(step) = find(&self.board, &mut self.meter)? {
                return Ok(Some(step));
            }
            *fresh = Fresh::NONE;
        }
        Ok(None)
    }

    /// Those of the blanks, each numbered `cell * size + digit`, with digits from 0.
    pub fn candidates(&self) -> impl Iterator<Item = usize> {
        self.board.candidates()
    }

    /// Removes a candidate that the caller has shown to be false.
    pub fn remove(&mut self, candidate: usize) {
        self.board.remove(candidate);
        self.fresh.fill(Fresh::ALL);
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
