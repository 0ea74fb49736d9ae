//! A digit with one place left in a unit, and a cell with one digit left.

use super::board::{Board, worth};
use super::{Step, Technique};

pub(super) fn hidden(board: &Board) -> Option<Step> {
    let single_in = |unit: usize| {
        let digit = board.places(unit).iter().position(|places| places.is_power_of_two())?;
        Some((unit, board.members(board.house(unit, digit)).next()?))
    };
    let last_cell = board.fresh_units().filter(|&unit| board.blanks[unit] == 1).find_map(single_in);
    let (unit, candidate) = last_cell.or_else(|| board.fresh_units().find_map(single_in))?;
    let tenths = match last_cell {
        Some(_) => 10,
        None if unit < board.size => 12,
        None => 15,
    };
    Some(board.placing(worth(Technique::HiddenSingle, tenths), candidate, || {
        let cell = board.cell(board.cell_of(candidate));
        let digit = board.symbol(board.digit_of(candidate));
        let reason = match last_cell {
            Some(_) => {
                format!("{cell} is the last free cell of {}, so it is {digit}.", board.unit(unit))
            }
            None => format!("In {}, {digit} fits only in {cell}.", board.unit(unit)),
        };
        (board.tables.units[unit].clone(), reason)
    }))
}

pub(super) fn naked(board: &Board) -> Option<Step> {
    let cell = board.cells().iter().position(|digits| digits.is_power_of_two())?;
    let candidate = board.members(cell).next()?;
    Some(board.placing(worth(Technique::NakedSingle, 23), candidate, || {
        let digit = board.symbol(board.digit_of(candidate));
        (vec![cell], format!("{digit} is the only digit left for {}.", board.cell(cell)))
    }))
}
