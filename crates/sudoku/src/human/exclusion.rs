//! Aligned exclusion: of all ways to fill two or three cells, strike those that would empty a cell
//! which sees them all, a witness. A candidate that is in no remaining way is false.

use backtrail_search::{Meter, Outcome};

use super::board::{Board, either, keep, worth};
use super::{Step, Technique};
use crate::bits::{has_several, has_two_to, ones};
use crate::shape::MAX_SIZE;

/// An exclusion among `count` cells, 2 or 3.
pub(super) fn find(board: &Board, count: usize, meter: &mut Meter) -> Outcome<Option<Step>> {
    // Only a cell with so few candidates can be emptied.
    let small = board.cells_where(|digits| has_two_to(count, digits));
    let blanks = board.cells_where(|digits| digits != 0);
    let mut witnesses = Witnesses::new(board);
    let mut firsts = Vec::new();
    let mut thirds = Vec::new();
    let mut near = Vec::new();
    for (place, &second) in blanks.iter().enumerate() {
        meter.work(place as u64)?;
        witnesses.gather(second, &small, &blanks);
        firsts.clear();
        firsts.extend_from_slice(&blanks[..place]);
        keep(&mut firsts, |first| are_enough(witnesses.seeing[first]));
        if count == 3 {
            near.clone_from(&small);
            keep(&mut near, |third| third != second && are_enough(witnesses.seeing[third]));
        }
        for &first in &firsts {
            let shared = witnesses.seeing[first];
            if count == 2 {
                match exclude(board, [first, second], &witnesses, shared) {
                    None => continue,
                    step => return Ok(step),
                }
            }
            thirds.clone_from(&near);
            keep(&mut thirds, |third| {
                (third != first) & are_enough(shared & witnesses.seeing[third])
            });
            keep(&mut thirds, |third| !was_tried(board, [first, second, third]));
            // Those that see the first cell are tried before those that see only the second.
            let mut best = None;
            for &third in &thirds {
                let sees_first = board.sees(third, first);
                if sees_first || best.is_none() && board.sees(third, second) {
                    let shared = shared & witnesses.seeing[third];
                    match exclude(board, [first, second, third], &witnesses, shared) {
                        Some(step) if sees_first => return Ok(Some(step)),
                        step => best = best.or(step),
                    }
                }
            }
            if best.is_some() {
                return Ok(best);
            }
        }
    }
    Ok(None)
}

/// Whether the same three came before, with another of them as the third.
#[inline(always)]
fn was_tried(board: &Board, [first, second, third]: [usize; 3]) -> bool {
    let sees_another = |cell| board.sees(first, second) | board.sees(cell, third);
    let was_third =
        |cell: usize| (third < cell) & has_two_to(3, board.masks[cell]) & sees_another(cell);
    was_third(first) | was_third(second)
}

/// It takes two witnesses.
#[inline]
fn are_enough(witnesses: u64) -> bool {
    witnesses & witnesses.wrapping_sub(1) != 0
}

/// The small peers of one cell. No cell has more than 64 peers, so a set of them is a word.
struct Witnesses<'a> {
    board: &'a Board<'a>,
    cells: Vec<usize>,
    /// For each cell of the grid, those that see it.
    seeing: Vec<u64>,
}

impl<'a> Witnesses<'a> {
    fn new(board: &'a Board<'a>) -> Self {
        Self { board, cells: Vec::new(), seeing: vec![0; board.cells().len()] }
    }

    fn gather(&mut self, cell: usize, small: &[usize], blanks: &[usize]) {
        let units_of = &self.board.tables.units_of;
        self.cells.clear();
        self.cells.extend_from_slice(small);
        keep(&mut self.cells, |other| self.board.sees(cell, other));
        let mut in_unit = [0; 3 * MAX_SIZE];
        for (bit, &cell) in self.cells.iter().enumerate() {
            units_of[cell].iter().for_each(|&unit| in_unit[unit] |= 1 << bit);
        }
        for &cell in blanks {
            self.seeing[cell] = units_of[cell].iter().fold(0, |all, &unit| all | in_unit[unit]);
        }
        for (bit, &cell) in self.cells.iter().enumerate() {
            self.seeing[cell] &= !(1 << bit);
        }
    }
}

#[inline(always)]
fn exclude<const N: usize>(
    board: &Board,
    cells: [usize; N],
    all_witnesses: &Witnesses,
    chosen: u64,
) -> Option<Step> {
    let digits = board.cells();
    let all = cells.iter().fold(0, |all, &cell| all | digits[cell]);
    let is_at_risk = |bit: usize| digits[all_witnesses.cells[bit]] & !all == 0;
    let at_risk = ones(chosen).fold(0, |set, bit| set | u64::from(is_at_risk(bit)) << bit);
    if at_risk == 0 {
        return None;
    }
    let at_risk = ones(at_risk).map(|bit| digits[all_witnesses.cells[bit]]);
    let eliminations = impossible(board, &cells, at_risk)?;
    let kind = match N {
        2 => worth(Technique::AlignedPairExclusion, 62),
        _ => worth(Technique::AlignedTripleExclusion, 75),
    };
    Some(board.step(kind, &eliminations, || {
        let witnesses: Vec<_> = ones(chosen).map(|bit| all_witnesses.cells[bit]).collect();
        let reason = format!(
            "With {}, every way to fill {} repeats a digit or leaves no digit for {}.",
            either(eliminations.iter().map(|&gone| board.placement(gone))),
            board.name_cells(&cells),
            board.name_any_cell(&witnesses)
        );
        ([&cells[..], &witnesses].concat(), reason)
    }))
}

/// The candidates of `cells` that are in no way to fill them which leaves a digit of each set `at_risk`.
#[inline(always)]
fn impossible(
    board: &Board,
    cells: &[usize],
    at_risk: impl Iterator<Item = u32> + Clone,
) -> Option<Vec<usize>> {
    // The last cell's digits are dealt with all at once. In a pair, the first stands for the second too.
    let [first, second, last] = [cells[0], cells[cells.len() - 2], cells[cells.len() - 1]];
    let digits = [board.masks[first], board.masks[second], board.masks[last]];
    let if_seen = |one, other| if board.sees(one, other) { u32::MAX } else { 0 };
    let first_to_second = if_seen(first, second);
    let first_to_last = if_seen(first, last);
    let second_to_last = if_seen(second, last);
    let mut possible = [0; 3];
    for a in ones(digits[0]).map(|digit| 1 << digit) {
        let choices = if second == first { a } else { digits[1] & !(a & first_to_second) };
        for b in ones(choices).map(|digit| 1 << digit) {
            let mut c = digits[2] & !(a & first_to_last) & !(b & second_to_last);
            for left in at_risk.clone().map(|digits| digits & !(a | b)) {
                c &= if has_several(left) { u32::MAX } else { !left };
                c &= if left == 0 { 0 } else { u32::MAX };
            }
            let is_way = if c == 0 { 0 } else { u32::MAX };
            possible = [possible[0] | a & is_way, possible[1] | b & is_way, possible[2] | c];
        }
    }
    (possible != digits).then(|| {
        let lost = [first, second, last].into_iter().zip(possible).skip(3 - cells.len());
        lost.flat_map(|(cell, possible)| board.among([cell], !possible)).collect()
    })
}
