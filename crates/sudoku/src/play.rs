//! A game: a puzzle, and what a player has written in it.
//!
//! An [`Action`] is what the player asks for. It becomes a [`Move`], which only says what the changed
//! cells hold afterwards. So stored moves replay the same whatever the rules of later releases.

use std::sync::Arc;

use backtrail_search::{Control, Outcome};
use backtrail_variant::Constraint;

use crate::bits::bit;
use crate::human::explain_until;
use crate::{Grid, Placement, Puzzle, Step, solve};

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
    Follow(Advice),
}

/// What a hint says to do. It is true of the solution, so it holds whatever is played meanwhile.
#[derive(Clone, Debug)]
pub struct Advice {
    /// Cells, each with a digit to write.
    pub placements: Vec<(usize, u8)>,
    /// Cells, each with a note to take out. One that has no other gets its remaining candidates.
    pub eliminations: Vec<(usize, u8)>,
    /// Each cell's candidates before.
    pub candidates: Vec<u32>,
}

impl Advice {
    fn removed_from(&self, cell: usize) -> u32 {
        let is_own = |&&(place, digit): &&(usize, u8)| place == cell && (1..=32).contains(&digit);
        self.eliminations.iter().filter(is_own).fold(0, |set, &(_, digit)| set | bit(digit))
    }
}

/// The easiest next step.
#[derive(Clone, Debug)]
pub struct Hint {
    /// What to do, and why.
    pub step: Step,
    /// Each cell's candidates before it, with bit `d - 1` for digit `d`.
    pub candidates: Vec<u32>,
    /// The eliminations that come before it, which the notes show already.
    pub earlier: Vec<Step>,
}

impl Hint {
    /// What it says to do.
    pub fn advice(&self) -> Advice {
        let pairs = |list: &[Placement]| list.iter().map(|it| (it.cell.into(), it.digit)).collect();
        Advice {
            placements: pairs(&self.step.placements),
            eliminations: pairs(&self.step.eliminations),
            candidates: self.candidates.clone(),
        }
    }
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
    peers: Arc<[Vec<usize>]>,
}

impl Game {
    /// A game with nothing written in it.
    pub fn new(puzzle: Puzzle) -> Self {
        let peers = peers(&puzzle, 0).into();
        Self { grid: puzzle.givens().clone(), notes: own_notes(&puzzle), peers, puzzle }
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
        let position = Puzzle::with_marks(self.grid.clone(), self.puzzle.allowed());
        position.with_rules(self.puzzle.rules().cloned())
    }

    /// For each cell, those that its row, column or box, or any rule, makes differ from it.
    pub fn peers(&self) -> &[Vec<usize>] {
        &self.peers
    }

    /// A filled cell's digit, and for a blank what its peers' digits leave.
    pub fn candidates(&self) -> Vec<u32> {
        self.left_by(&self.peers)
    }

    fn left_by(&self, peers: &[Vec<usize>]) -> Vec<u32> {
        let digits = self.grid.digits();
        let left = |(cell, allowed): (usize, u32)| match digits[cell] {
            0 => {
                let seen = peers[cell].iter().map(|&peer| digits[peer]).filter(|&digit| digit != 0);
                seen.fold(allowed, |left, digit| left & !bit(digit))
            }
            digit => bit(digit),
        };
        self.puzzle.allowed().into_iter().enumerate().map(left).collect()
    }

    /// Whether every cell is filled, and rightly.
    pub fn is_solved(&self) -> bool {
        !self.grid.digits().contains(&0)
            && self.clashes().is_empty()
            && self.puzzle.rules_hold_in(&self.grid)
    }

    /// The cells whose digit a peer has too, or the puzzle's own marks rule out.
    pub fn clashes(&self) -> Vec<usize> {
        let digits = self.grid.digits();
        let allowed = self.puzzle.allowed();
        let clashes = |&cell: &usize| {
            allowed[cell] & bit(digits[cell]) == 0
                || self.peers[cell].iter().any(|&peer| digits[peer] == digits[cell])
        };
        (0..digits.len()).filter(|&cell| digits[cell] != 0).filter(clashes).collect()
    }

    fn is_open(&self, cell: usize) -> bool {
        self.puzzle.givens().digits().get(cell) == Some(&0)
    }

    fn fits(&self, cell: usize, digit: u8) -> bool {
        self.is_open(cell) && usize::from(digit) <= self.grid.shape().size()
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
        match *action {
            Action::Put(cell, digit) if self.fits(cell, digit) => after.put(cell, digit),
            Action::Note(cell, digit @ 1..)
                if self.fits(cell, digit) && self.grid.digits()[cell] == 0 =>
            {
                after.notes[cell] ^= bit(digit);
            }
            Action::Put(..) | Action::Note(..) => {}
            Action::FillNotes => {
                (0..self.notes.len()).zip(self.candidates()).for_each(|(cell, digits)| {
                    if self.grid.digits()[cell] == 0 && self.notes[cell] == 0 {
                        after.notes[cell] = digits;
                    }
                })
            }
            Action::ClearNotes => after.notes.fill(0),
            Action::Restart => after = Self::new(self.puzzle.clone()),
            Action::Follow(ref advice) => after.follow(advice),
        }
        // A puzzle's own marks are clues, so they come back in a cell that is left with nothing.
        for (cell, own) in own_notes(&self.puzzle).into_iter().enumerate() {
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
        for &peer in self.peers[cell].iter().filter(|_| digit != 0) {
            self.notes[peer] &= !bit(digit);
        }
    }

    fn follow(&mut self, advice: &Advice) {
        let candidates = self.candidates();
        for &(cell, digit) in &advice.eliminations {
            if self.fits(cell, digit) && digit != 0 && self.grid.digits()[cell] == 0 {
                // Notes show that the step is done, so the cell is not left without.
                if self.notes[cell] & !bit(digit) == 0 {
                    let before = advice.candidates.get(cell).copied().unwrap_or(!0);
                    self.notes[cell] = candidates[cell] & before & !advice.removed_from(cell);
                }
                self.notes[cell] &= !bit(digit);
            }
        }
        for &(cell, digit) in &advice.placements {
            if self.fits(cell, digit) {
                self.put(cell, digit);
            }
        }
    }

    /// The entries that differ from the solution of a unique puzzle.
    pub fn mistakes(&self, control: &Control) -> Outcome<Vec<usize>> {
        let Some(solution) = solve(&self.puzzle, control)? else { return Ok(Vec::new()) };
        let is_wrong =
            |&cell: &usize| ![0, solution.digits()[cell]].contains(&self.grid.digits()[cell]);
        Ok((0..self.notes.len()).filter(is_wrong).collect())
    }

    /// The first step from the bare position that the player has not taken; `None` if an entry is
    /// wrong or no technique applies. Notes are never taken for candidates, as they may be a few
    /// of them. `struck` has the notes that the player took out of each cell, if that is known.
    pub fn hint(&self, struck: &[u32], control: &Control) -> Outcome<Option<Hint>> {
        let position = self.position();
        let walk = explain_until(&position, control, |step| !self.shows(step, struck))?;
        let mut earlier = walk.map(|explanation| explanation.steps).unwrap_or_default();
        let Some(step) = earlier.pop().filter(|step| !self.shows(step, struck)) else {
            return Ok(None);
        };
        let mut candidates = self.left_by(&peers(&self.puzzle, self.grid.shape().size()));
        for gone in earlier.iter().flat_map(|step| &step.eliminations) {
            candidates[usize::from(gone.cell)] &= !bit(gone.digit);
        }
        Ok(Some(Hint { step, candidates, earlier }))
    }

    /// Whether the notes look as they would after a step.
    fn shows(&self, step: &Step, struck: &[u32]) -> bool {
        let is_in = |sets: &[u32], gone: &Placement| {
            sets.get(usize::from(gone.cell)).is_some_and(|set| set & bit(gone.digit) != 0)
        };
        let was_seen =
            |gone: &Placement| self.notes[usize::from(gone.cell)] != 0 || is_in(struck, gone);
        step.placements.is_empty()
            && !step.eliminations.iter().any(|gone| is_in(&self.notes, gone))
            && step.eliminations.iter().any(was_seen)
    }
}

/// A puzzle's own pencil marks are part of it, so they are there from the start.
fn own_notes(puzzle: &Puzzle) -> Vec<u32> {
    let all = puzzle.shape().all_digits();
    let own = |(marks, &given): (u32, &u8)| if marks == all || given != 0 { 0 } else { marks };
    puzzle.allowed().into_iter().zip(puzzle.givens().digits()).map(own).collect()
}

/// For each cell, the others that must differ from it, by a group of `fewest` or more cells.
fn peers(puzzle: &Puzzle, fewest: usize) -> Vec<Vec<usize>> {
    let Some(rules) = puzzle.rules() else {
        return puzzle.shape().tables().peers.iter().map(|peers| peers.to_vec()).collect();
    };
    let mut groups = rules.houses();
    for constraint in (0..rules.list().len()).flat_map(|index| rules.constraints(index)) {
        if let Constraint::Distinct(cells) | Constraint::Combination(cells, _) = constraint {
            groups.push(cells.clone());
        }
    }
    let mut peers = vec![Vec::new(); puzzle.shape().cells()];
    for group in groups.iter().filter(|group| group.len() >= fewest) {
        for &cell in group {
            peers[cell].extend(group.iter().filter(|&&other| other != cell));
        }
    }
    for peers in &mut peers {
        peers.sort_unstable();
        peers.dedup();
    }
    peers
}
