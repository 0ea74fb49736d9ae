//! All that a player has written in a game, and how it is stored.
//!
//! | Field | Holds |
//! |---|---|
//! | `digit.CELL`, `notes.CELL` | the entry, and the notes, with bit `d - 1` for digit `d` |
//! | `corner.CELL` | the corner notes, likewise |
//! | `colours.CELL` | the cell's colours, with bit `c - 1` for colour `c` |
//! | `struck.CELL` | the notes that were taken out by hand, which tell hints what is done |

use backtrail_library::{Error, Fields, Result};
use backtrail_sudoku::Puzzle;
use backtrail_sudoku::play::{Action, Game, Move};
use serde::Deserialize;

const COLOURS: u8 = 9;

/// What a digit's key writes.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pen {
    Digit,
    Note,
    Corner,
    Colour,
}

#[derive(Clone)]
pub struct Writing {
    pub game: Game,
    pub corners: Vec<u32>,
    pub colours: Vec<u32>,
    pub struck: Vec<u32>,
}

pub fn number(fields: &Fields, name: &str) -> Option<u32> {
    fields.get(name)?.as_u64()?.try_into().ok()
}

impl Writing {
    pub fn read(puzzle: &Puzzle, content: &Fields) -> Result<Self> {
        let mut game = Game::new(puzzle.clone());
        let field = |name: &str, cell: usize| number(content, &format!("{name}.{cell}"));
        let written = game.notes().iter().enumerate().filter_map(|(cell, &own_notes)| {
            let digit = field("digit", cell);
            let notes = field("notes", cell);
            let entered = digit.map_or(0, |digit| digit.try_into().unwrap_or(u8::MAX));
            digit.or(notes).map(|_| (cell, entered, notes.unwrap_or(own_notes)))
        });
        game.apply(&Move(written.collect())).map_err(|error| Error::Damaged(error.to_string()))?;
        let cells = 0..game.notes().len();
        let [corners, colours, struck] = ["corner", "colours", "struck"]
            .map(|name| cells.clone().map(|cell| field(name, cell).unwrap_or(0)).collect());
        Ok(Self { game, corners, colours, struck })
    }

    /// Stores what differs from `before`.
    pub fn store(&self, before: &Self, content: &mut Fields) {
        for cell in 0..self.corners.len() {
            let entry = |it: &Self| (it.game.grid().digits()[cell], it.game.notes()[cell]);
            if entry(self) != entry(before) {
                content.insert(format!("digit.{cell}"), entry(self).0.into());
                content.insert(format!("notes.{cell}"), entry(self).1.into());
            }
            for (name, now, was) in [
                ("corner", self.corners[cell], before.corners[cell]),
                ("colours", self.colours[cell], before.colours[cell]),
                ("struck", self.struck[cell], before.struck[cell]),
            ] {
                if now != was {
                    content.insert(format!("{name}.{cell}"), now.into());
                }
            }
        }
    }

    pub fn act(&mut self, action: &Action) {
        if matches!(action, Action::ClearNotes) {
            self.corners.fill(0);
            self.struck.fill(0);
        }
        let Some(change) = self.game.consider(action) else { return };
        for &(cell, digit, _) in &change.0 {
            if digit != 0 && digit != self.game.grid().digits()[cell] {
                self.corners[cell] = 0;
                self.game.peers()[cell].iter().for_each(|&peer| self.corners[peer] &= !bit(digit));
            }
        }
        if let Action::Follow(advice) = action {
            let digits = 1..=self.game.grid().shape().size() as u8;
            for &(cell, digit) in advice.eliminations.iter().filter(|it| digits.contains(&it.1)) {
                self.corners.get_mut(cell).into_iter().for_each(|notes| *notes &= !bit(digit));
            }
        }
        self.game.apply(&change).expect("the game made this move");
    }

    /// Writes a digit in some cells; 0 erases. A note or a colour goes into all of them, or out
    /// if all have it.
    pub fn write(&mut self, pen: Pen, cells: &[usize], digit: u8) {
        let size = self.game.grid().shape().size();
        let mut cells = cells.to_vec();
        cells.retain(|&cell| cell < size * size);
        cells.sort_unstable();
        cells.dedup();
        let mut blanks = cells.clone();
        blanks.retain(|&cell| self.game.grid().digits()[cell] == 0);
        match (pen, digit) {
            (_, 0) => self.erase(pen, &cells),
            (Pen::Colour, ..=COLOURS) => toggle(&mut self.colours, &cells, digit),
            (Pen::Colour, _) => {}
            _ if usize::from(digit) > size => {}
            (Pen::Digit, _) => cells.iter().for_each(|&cell| self.act(&Action::Put(cell, digit))),
            (Pen::Corner, _) => toggle(&mut self.corners, &blanks, digit),
            (Pen::Note, _) => {
                let mut notes = self.game.notes().to_vec();
                toggle(&mut notes, &blanks, digit);
                blanks.retain(|&cell| notes[cell] != self.game.notes()[cell]);
                for cell in blanks {
                    self.act(&Action::Note(cell, digit));
                    self.struck[cell] = (self.struck[cell] | bit(digit)) & !notes[cell];
                }
            }
        }
    }

    /// Erases what the pen writes, or if there is none of that, the topmost thing that is there.
    fn erase(&mut self, pen: Pen, cells: &[usize]) {
        for pen in [pen, Pen::Digit, Pen::Note, Pen::Corner, Pen::Colour] {
            let mut has_erased = false;
            for &cell in cells {
                let is_blank = self.game.grid().digits()[cell] == 0;
                has_erased |= match pen {
                    Pen::Digit => !is_blank && self.empty(cell),
                    Pen::Note => is_blank && self.empty(cell),
                    Pen::Corner => std::mem::take(&mut self.corners[cell]) != 0,
                    Pen::Colour => std::mem::take(&mut self.colours[cell]) != 0,
                };
            }
            if has_erased {
                return;
            }
        }
    }

    /// Takes out a cell's digit, or else its notes, and says whether there was any to take.
    fn empty(&mut self, cell: usize) -> bool {
        let action = Action::Put(cell, 0);
        let has_effect = self.game.consider(&action).is_some();
        self.act(&action);
        has_effect
    }
}

fn bit(digit: u8) -> u32 {
    1 << (digit - 1)
}

fn toggle(sets: &mut [u32], cells: &[usize], digit: u8) {
    let is_everywhere = cells.iter().all(|&cell| sets[cell] & bit(digit) != 0);
    for &cell in cells {
        sets[cell] = if is_everywhere { sets[cell] & !bit(digit) } else { sets[cell] | bit(digit) };
    }
}
