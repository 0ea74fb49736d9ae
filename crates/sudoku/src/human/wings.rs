//! XY-wing and XYZ-wing: whatever a pivot cell holds, it or one of two pincers holds a digit.

use super::board::{Board, keep, worth};
use super::{Step, Technique};
use crate::bits::is_pair;

/// A wing whose pivot has `digits` candidates, 2 or 3.
pub(super) fn find(board: &Board, digits: u32) -> Option<Step> {
    let cells = board.cells();
    let pairs = board.cells_where(is_pair);
    let mut pincers = Vec::new();
    for pivot in board.cells_where(|own| own.count_ones() == digits) {
        // A pincer and the pivot have three digits.
        let fits = |cell: usize| {
            let beyond = cells[cell] & !cells[pivot];
            if digits == 2 { beyond.is_power_of_two() } else { beyond == 0 }
        };
        pincers.clone_from(&pairs);
        keep(&mut pincers, fits);
        keep(&mut pincers, |cell| board.sees(cell, pivot));
        let later = |(place, &one)| pincers[place + 1..].iter().map(move |&other| (one, other));
        for (one, other) in pincers.iter().enumerate().flat_map(later) {
            let shared = cells[one] & cells[other];
            let all = cells[one] | cells[other] | cells[pivot];
            if !shared.is_power_of_two() || cells[pivot] | shared != all {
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
