//! Aligned exclusion: of all ways to fill two or three cells, strike those that would empty a cell
//! which sees them all. A candidate that is in no remaining way is false.

use backtrail_search::{Meter, Outcome};

use super::board::{Board, either, worth};
use super::{Step, Technique};
use crate::bits::ones;

/// An exclusion among `count` cells, 2 or 3.
pub(super) fn find(board: &Board, count: usize, meter: &mut Meter) -> Outcome<Option<Step>> {
    let digits = board.cells();
    // Only a cell with so few candidates can be emptied.
    let is_small = |&cell: &usize| (2..=count).contains(&(digits[cell].count_ones() as usize));
    let small_peers = |(cell, peers): (usize, &Vec<usize>)| -> Vec<usize> {
        peers.iter().copied().filter(|peer| digits[cell] != 0 && is_small(peer)).collect()
    };
    let small: Vec<_> = board.tables.peers.iter().enumerate().map(small_peers).collect();
    let (mut shared, mut witnesses) = (Vec::new(), Vec::new());
    for second in (0..digits.len()).filter(|&cell| small[cell].len() > 1) {
        meter.work(second as u64)?;
        for first in (0..second).filter(|&cell| small[cell].len() > 1) {
            shared.clear();
            shared.extend(small[first].iter().filter(|&&cell| board.sees(cell, second)));
            if shared.len() < 2 {
                continue;
            }
            if count == 2 {
                match exclude(board, &[first, second], &shared) {
                    None => continue,
                    step => return Ok(step),
                }
            }
            let near_second = small[second].iter().filter(|&&cell| !board.sees(cell, first));
            for &third in
                small[first].iter().chain(near_second).filter(|&&c| c != first && c != second)
            {
                witnesses.clear();
                witnesses.extend(shared.iter().filter(|&&cell| board.sees(cell, third)));
                if witnesses.len() > 1
                    && let Some(step) = exclude(board, &[first, second, third], &witnesses)
                {
                    return Ok(Some(step));
                }
            }
        }
    }
    Ok(None)
}

fn exclude(board: &Board, cells: &[usize], witnesses: &[usize]) -> Option<Step> {
    let digits = board.cells();
    let all = cells.iter().fold(0, |all, &cell| all | digits[cell]);
    if witnesses.iter().all(|&cell| digits[cell] & !all != 0) {
        return None;
    }
    // The last cell's digits are dealt with all at once; a pair has a third cell that holds nothing.
    let [first, second, last] = [cells[0], cells[cells.len() - 2], cells[cells.len() - 1]];
    let unless_seen = |digit: u32, one, other| if board.sees(one, other) { !digit } else { !0 };
    let mut possible = [0; 3];
    for a in ones(digits[first]).map(|digit| 1 << digit) {
        let choices =
            if second == first { a } else { digits[second] & unless_seen(a, first, second) };
        for b in ones(choices).map(|digit| 1 << digit) {
            let mut c = digits[last] & unless_seen(a, first, last) & unless_seen(b, second, last);
            for left in witnesses.iter().map(|&cell| digits[cell] & !(a | b)) {
                c &= if left == 0 {
                    0
                } else if left.is_power_of_two() {
                    !left
                } else {
                    !0
                };
            }
            if c != 0 {
                possible = [possible[0] | a, possible[1] | b, possible[2] | c];
            }
        }
    }
    if possible == [digits[first], digits[second], digits[last]] {
        return None;
    }
    let lost = [first, second, last].into_iter().zip(possible).skip(3 - cells.len());
    let eliminations: Vec<_> =
        lost.flat_map(|(cell, possible)| board.among([cell], !possible)).collect();
    let kind = match cells.len() {
        2 => worth(Technique::AlignedPairExclusion, 62),
        _ => worth(Technique::AlignedTripleExclusion, 75),
    };
    Some(board.step(kind, &eliminations, || {
        let reason = format!(
            "With {}, every way to fill {} repeats a digit or leaves no digit for {}.",
            either(eliminations.iter().map(|&gone| board.placement(gone))),
            board.name_cells(cells),
            board.name_any_cell(witnesses)
        );
        ([cells, witnesses].concat(), reason)
    }))
}
