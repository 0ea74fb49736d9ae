//! A game: a puzzle, and what a player has written in it.
//!
//! An [`Action`] is what the player asks for. It becomes a [`Move`], which only says what the changed
//! cells hold afterwards. So stored moves replay the same whatever the rules of later releases.

use backtrail_search::{Control, Outcome};

use crate::bits::bit;
use crate::human::explain_until;
use crate::{Grid, Puzzle, Step, solve};

/// What a player asks for. Cells are numbered row by row from 0.
#[derive(Clone, Debug)]
pub enum Action {
    /// Write a digit in a cell, and strike it from the notes of its peers. 0 erases the digit, or
    /// the notes of a cell without one.
    Put(usize, u8),
    /// Add a note to a cell, or take it out.
    Note(usize, u8),
    /// Note every digit that no peer rules out, in the blanks that have no notes yet.
    FillNotes,
    /// Take out all notes.
    ClearNotes,
    /// Take out everything.
    Restart,
    /// Do what a hint says.
    Follow(Hint),
}

/// The easiest next step.
#[derive(Clone, Debug)]
pub struct Hint {
    /// What to do, and why.
    pub step: Step,
    /// Each cell's candidates before it, with bit `d - 1` for digit `d`.
    pub candidates: Vec<u32>,
}

/// Some cells, each with its new digit and notes. Notes have bit `d - 1` for digit `d`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move(pub Vec<(usize, u8, u32)>);

/// A stored move that is damaged, or belongs to another puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a saved move does not fit its puzzle")]
pub struct BadMove;

/// A puzzle in play.
#[derive(Clone, Debug)]
pub struct Game {
    puzzle: Puzzle,
    /// The givens and the entries.
    grid: Grid,
    notes: Vec<u32>,
}

impl Game {
    /// A game with nothing written in it.
    pub fn new(puzzle: Puzzle) -> Self {
        let (all, allowed) = (puzzle.shape().all_digits(), puzzle.allowed());
        // A puzzle's own pencil marks are part of it, so they are there from the start.
        let own =
            |(&marks, &given): (&u32, &u8)| if marks == all || given != 0 { 0 } else { marks };
        let notes = allowed.iter().zip(puzzle.givens().digits()).map(own).collect();
        Self { grid: puzzle.givens().clone(), notes, puzzle }
    }

    /// A game that has come to `grid`, if that keeps the puzzle's givens.
    pub fn with_entries(puzzle: Puzzle, grid: &Grid) -> Option<Self> {
        let grid = grid.clone().with_shape(puzzle.shape())?;
        puzzle.is_completed_by(&grid).then(|| Self { grid, ..Self::new(puzzle) })
    }

    /// The givens and the entries.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Each cell's notes, with bit `d - 1` for digit `d`.
    pub fn notes(&self) -> &[u32] {
        &self.notes
    }

    /// The game as it stands, with the entries as givens.
    pub fn position(&self) -> Puzzle {
        self.position_with(self.puzzle.allowed())
    }

    fn position_with(&self, marks: Vec<u32>) -> Puzzle {
        Puzzle::with_marks(self.grid.clone(), marks).with_rules(self.puzzle.rules().cloned())
    }

    /// Whether every cell is filled, and rightly.
    pub fn is_solved(&self) -> bool {
        !self.grid.digits().contains(&0)
            && self.clashes().is_empty()
            && self.puzzle.rules_hold_in(&self.grid)
    }

    /// The cells whose digit a peer has too, or the puzzle's own marks rule out.
    pub fn clashes(&self) -> Vec<usize> {
        let (digits, allowed) = (self.grid.digits(), self.puzzle.allowed());
        let peers = &self.grid.shape().tables().peers;
        let clashes = |&cell: &usize| {
            allowed[cell] & bit(digits[cell]) == 0
                || peers[cell].iter().any(|&peer| digits[peer] == digits[cell])
        };
        (0..digits.len()).filter(|&cell| digits[cell] != 0).filter(clashes).collect()
    }

    fn is_open(&self, cell: usize) -> bool {
        self.puzzle.givens().digits().get(cell) == Some(&0)
    }

    /// Replays a move.
    pub fn apply(&mut self, Move(changes): &Move) -> Result<(), BadMove> {
        for &(cell, digit, notes) in changes {
            let shape = self.grid.shape();
            if !self.is_open(cell)
                || usize::from(digit) > shape.size()
                || notes > shape.all_digits()
            {
                return Err(BadMove);
            }
            (self.grid.digits_mut()[cell], self.notes[cell]) = (digit, notes);
        }
        Ok(())
    }

    /// The move that an action comes to; `None` if it would change nothing.
    pub fn consider(&self, action: &Action) -> Option<Move> {
        let mut after = self.clone();
        let fits =
            |cell, digit| self.is_open(cell) && usize::from(digit) <= self.grid.shape().size();
        match *action {
            Action::Put(cell, digit) if fits(cell, digit) => after.put(cell, digit),
            Action::Note(cell, digit @ 1..)
                if fits(cell, digit) && self.grid.digits()[cell] == 0 =>
            {
                after.notes[cell] ^= bit(digit);
            }
            Action::Put(..) | Action::Note(..) => {}
            Action::FillNotes => (0..self.notes.len()).zip(self.position().candidates()).for_each(
                |(cell, digits)| {
                    if self.grid.digits()[cell] == 0 && self.notes[cell] == 0 {
                        after.notes[cell] = digits;
                    }
                },
            ),
            Action::ClearNotes => after.notes.fill(0),
            Action::Restart => after = Self::new(self.puzzle.clone()),
            Action::Follow(ref hint) => after.follow(hint),
        }
        // A puzzle's own marks are clues, so they come back in a cell that is left with nothing.
        for (cell, own) in Self::new(self.puzzle.clone()).notes.into_iter().enumerate() {
            if after.grid.digits()[cell] == 0 && after.notes[cell] == 0 {
                after.notes[cell] = own;
            }
        }
        let content = |game: &Self, cell: usize| (cell, game.grid.digits()[cell], game.notes[cell]);
        let changed =
            (0..self.notes.len()).filter(|&cell| content(self, cell) != content(&after, cell));
        Some(Move(changed.map(|cell| content(&after, cell)).collect()))
            .filter(|it| !it.0.is_empty())
    }

    fn put(&mut self, cell: usize, digit: u8) {
        if digit != 0 || self.grid.digits()[cell] == 0 {
            self.notes[cell] = 0;
        }
        self.grid.digits_mut()[cell] = digit;
        for &peer in self.grid.shape().tables().peers[cell].iter().filter(|_| digit != 0) {
            self.notes[peer] &= !bit(digit);
        }
    }

    fn follow(&mut self, Hint { step, candidates }: &Hint) {
        // The next hint builds on an elimination only if every blank has its notes.
        if !step.eliminations.is_empty() {
            for (cell, notes) in self.notes.iter_mut().enumerate() {
                *notes = if self.grid.digits()[cell] == 0 { candidates[cell] } else { 0 };
            }
        }
        step.eliminations
            .iter()
            .for_each(|gone| self.notes[usize::from(gone.cell)] &= !bit(gone.digit));
        step.placements.iter().for_each(|placed| self.put(placed.cell.into(), placed.digit));
    }

    /// The entries that differ from the solution of a unique puzzle.
    pub fn mistakes(&self, control: &Control) -> Outcome<Vec<usize>> {
        let Some(solution) = solve(&self.puzzle, control)? else { return Ok(Vec::new()) };
        let is_wrong =
            |&cell: &usize| ![0, solution.digits()[cell]].contains(&self.grid.digits()[cell]);
        Ok((0..self.notes.len()).filter(is_wrong).collect())
    }

    /// The easiest next step; `None` if an entry is wrong or no technique applies. Notes count as
    /// candidates once every blank has some, except where they lack the right digit.
    pub fn hint(&self, control: &Control) -> Outcome<Option<Hint>> {
        let Some(solution) = solve(&self.position(), control)? else { return Ok(None) };
        let mut marks = self.puzzle.allowed();
        if self
            .notes
            .iter()
            .zip(self.grid.digits())
            .all(|(&notes, &digit)| notes != 0 || digit != 0)
        {
            for ((marks, &notes), &digit) in
                marks.iter_mut().zip(&self.notes).zip(solution.digits())
            {
                *marks &= if notes & bit(digit) == 0 { !0 } else { notes };
            }
        }
        let position = self.position_with(marks);
        let step =
            explain_until(&position, control, |_| true)?.ok().and_then(|mut one| one.steps.pop());
        Ok(step.map(|step| Hint { step, candidates: position.candidates() }))
    }
}
