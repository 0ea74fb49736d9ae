//! XY-wing and XYZ-wing: whatever a pivot cell holds, it or one of two pincers holds a digit.

use super::board::{Board, worth};
use super::{Step, Technique};

/// A wing whose pivot has `digits` candidates, 2 or 3.
pub(super) fn find(board: &Board, digits: u32) -> Option<Step> {
    let cells = board.cells();
    for pivot in (0..cells.len()).filter(|&cell| cells[cell].count_ones() == digits) {
        let is_pincer = |&&peer: &&usize| {
            cells[peer].count_ones() == 2 && (cells[peer] | cells[pivot]).count_ones() == 3
        };
        let pincers = board.tables.peers[pivot].iter().filter(is_pincer).copied();
        for (one, other) in
            pincers.clone().flat_map(|one| pincers.clone().map(move |other| (one, other)))
        {
            let shared = cells[one] & cells[other];
            let all = cells[one] | cells[other] | cells[pivot];
            if !shared.is_power_of_two() || all.count_ones() != 3 || cells[pivot] | shared != all {
                continue;
            }
            let holders = &[one, other, pivot][..digits as usize];
            let eliminations = board.seen_by_all(holders, shared);
            if eliminations.is_empty() {
                continue;
            }
            let kind = if digits == 2 {
                worth(Technique::XyWing, 42)
            } else {
                worth(Technique::XyzWing, 44)
            };
            return Some(board.step(kind, &eliminations, || {
                let digit = board.name_digits(shared);
                let reason = format!(
                    "Whichever digit {} holds, {} must be {digit}, so no cell that sees {} can be {digit}.",
                    board.cell(pivot),
                    board.name_any_cell(holders),
                    if digits == 2 { "both" } else { "all three" }
                );
                (vec![pivot, one, other], reason)
            }));
        }
    }
    None
}
