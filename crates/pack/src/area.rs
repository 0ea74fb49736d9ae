//! Whether the pieces and the board match in area.

use crate::puzzle::{Copies, Need, Piece, Puzzle, PuzzleError, fault};

/// How many optional cells can stay empty, unless no choice of the pieces has a fitting area.
pub(crate) fn gaps(puzzle: &Puzzle) -> Result<Copies, PuzzleError> {
    let board = &puzzle.board;
    let cells = |need| board.cells.iter().filter(|cell| cell.need == need).count();
    let required = cells(Need::Required);
    let room = required + cells(Need::Optional);
    if room == 0 {
        return fault(board.line, "every cell of the board is left open");
    }
    let is_reached = reachable_areas(&puzzle.pieces, room);
    let fitting = || (required..=room).filter(|&area| is_reached[area]);
    match fitting().min().zip(fitting().max()) {
        Some((least, most)) => {
            Ok(Copies { least: (room - most) as u32, most: (room - least) as u32 })
        }
        None => {
            let cause = mismatch(puzzle, required as u64, room as u64);
            fault(board.line, format!("the areas do not match: {cause}"))
        }
    }
}

/// For each area up to `room`, whether some choice of the pieces has it.
fn reachable_areas(pieces: &[Piece], room: usize) -> Vec<bool> {
    let mut is_reached = vec![false; room + 1];
    let least = total(pieces, |copies| copies.least);
    if least > room as u64 {
        return is_reached;
    }
    is_reached[least as usize] = true;
    for piece in pieces {
        let size = piece.points.len();
        let spare = piece.copies.most - piece.copies.least;
        // The fewest spare copies of this piece that reach each area.
        let mut used = vec![0; room + 1];
        for area in size..=room {
            if !is_reached[area] && is_reached[area - size] && used[area - size] < spare {
                is_reached[area] = true;
                used[area] = used[area - size] + 1;
            }
        }
    }
    is_reached
}

fn total(pieces: &[Piece], count: impl Fn(Copies) -> u32) -> u64 {
    pieces.iter().map(|piece| piece.points.len() as u64 * u64::from(count(piece.copies))).sum()
}

fn mismatch(puzzle: &Puzzle, required: u64, room: u64) -> String {
    let least = total(&puzzle.pieces, |copies| copies.least);
    let most = total(&puzzle.pieces, |copies| copies.most);
    let bound = |words| if least == most { "" } else { words };
    if least > room {
        format!("the pieces cover {}{least} cells, and the board has {room}", bound("at least "))
    } else if most < required {
        format!(
            "the pieces cover {}{most} cells, and the board has {required} to cover{}",
            bound("at most "),
            advice(puzzle, required - most)
        )
    } else if required == room {
        format!("no choice of the pieces covers the board's {room} cells")
    } else {
        format!("no choice of the pieces covers from {required} to {room} cells")
    }
}

/// A board with labels is meant to have some of them left open.
fn advice(puzzle: &Puzzle, excess: u64) -> String {
    let cells = puzzle.board.cells.iter().filter(|cell| cell.need == Need::Required);
    let labels: Vec<_> = cells.filter_map(|cell| cell.label.as_deref()).collect();
    match (excess, &labels[..]) {
        (1, [.., last]) => format!("; name one more to leave open, such as `{last}`"),
        (2, [first, .., last]) => format!("; name 2 to leave open, such as `{first} {last}`"),
        (_, [first, ..]) => format!("; name {excess} to leave open, such as `{first}`"),
        _ => String::new(),
    }
}
