//! The links of chains, and the sentence that says why each follows.

use super::Link;
use super::board::{Board, either, list};
use super::variant::capitalised;

/// A link that opens a chain.
pub(super) fn assumed(board: &Board, candidate: usize, is_true: bool) -> Link {
    Link::assumed(board.placement(candidate), is_true)
}

/// A candidate that is false because `holder` is the true one of `house`.
pub(super) fn denied(board: &Board, candidate: usize, house: usize, holder: usize) -> Link {
    let cell = board.cell(board.cell_of(holder));
    let digit = board.symbol(board.digit_of(holder));
    let reason = match board.is_cell(house) {
        true => format!("{cell} already holds {digit}."),
        false => format!("{cell} already has the {digit} of {}.", name_unit(board, house)),
    };
    Link::new(board.placement(candidate), false, reason)
}

/// A candidate that is true because the others that `board` has in `house` are false.
pub(super) fn left(board: &Board, candidate: usize, house: usize) -> Link {
    let others = board.members(house).filter(|&other| other != candidate);
    let digit = board.symbol(board.digit_of(candidate));
    let reason = match board.is_cell(house) {
        true => format!(
            "As it is not {}, {} has only {digit} left.",
            either(others.map(|other| board.symbol(board.digit_of(other)))),
            board.cell(house)
        ),
        false => format!(
            "{} has no other place for {digit}, as it is not in {}.",
            capitalised(&name_unit(board, house)),
            either(others.map(|other| board.cell(board.cell_of(other))))
        ),
    };
    Link::new(board.placement(candidate), true, reason)
}

/// A candidate that is false because of what `board` has left in one or two `houses`.
pub(super) fn crowded_out(board: &Board, candidate: usize, houses: &[usize]) -> Link {
    let cells = board.name_cells(&board.cells_of(houses));
    let members = houses.iter().flat_map(|&house| board.members(house));
    let set = members.fold(0u32, |all, member| all | 1 << board.digit_of(member));
    let digits = board.name_digits(set);
    let unit = || name_unit(board, houses[0]);
    let reason = match houses {
        [house, ..] if board.is_cell(*house) => {
            format!("It sees {cells}, which now hold {digits} between them.")
        }
        [_] => format!("In {}, {digits} now fits only in {cells}, which it sees.", unit()),
        _ if set.is_power_of_two() => {
            let lines = list(houses.iter().map(|&house| name_unit(board, house)));
            format!("In {lines}, {digits} now fits only in {cells}, which make an X-wing.")
        }
        _ => format!("In {}, {digits} now fit only in {cells}, and so fill them.", unit()),
    };
    Link::new(board.placement(candidate), false, reason)
}

fn name_unit(board: &Board, house: usize) -> String {
    match board.unit_and_digit(house).0 {
        unit if unit < board.size && !board.has_boxes => "their region".into(),
        unit => board.unit(unit).to_string(),
    }
}
