//! Unique rectangles and loops.
//!
//! If cells that hold only two digits meet each of their units in pairs, the digits could be
//! swapped for a second solution. The puzzle has one, so some cell of such a loop holds another.

use std::ops::ControlFlow::Continue;

use backtrail_search::{Meter, Outcome};

use super::board::{Board, worth};
use super::bug::{one_holds, sharing};
use super::subsets::{cells_at, digits_by_place};
use super::tuples::{narrow, tuples};
use super::{Step, Technique};
use crate::bits::ones;

/// A longer loop is no use to a person, and a large grid has too many to search.
const LONGEST: usize = 18;

/// The easiest step of any loop.
pub(super) fn find(board: &Board, meter: &mut Meter) -> Outcome<Option<Step>> {
    let mut search = Search { board, pair: 0, path: Vec::new(), visited: Vec::new(), best: None };
    for (start, &pair) in
        board.cells().iter().enumerate().filter(|(_, pair)| pair.count_ones() == 2)
    {
        (search.pair, search.visited) = (pair, vec![[false; 2]; 3 * board.size]);
        search.extend(start, usize::MAX, (0, 0), meter)?;
    }
    Ok(search.best.map(|(_, step)| step))
}

struct Search<'a> {
    board: &'a Board<'a>,
    pair: u32,
    path: Vec<usize>,
    /// Whether each unit has a cell at an even place of the path, and at an odd one.
    visited: Vec<[bool; 2]>,
    /// With its value and its type, by which steps are compared.
    best: Option<((u8, u8), Step)>,
}

impl Search<'_> {
    /// Goes on from `cell`, reached along a unit of kind `via`. So far `extras` are the other
    /// digits of the path's cells, and the number of cells that have any.
    fn extend(
        &mut self,
        cell: usize,
        via: usize,
        extras: (u32, usize),
        meter: &mut Meter,
    ) -> Outcome<()> {
        let (board, parity) = (self.board, self.path.len() % 2);
        let units = board.tables.units_of[cell];
        if units.iter().any(|&unit| self.visited[unit][parity]) {
            return Ok(());
        }
        meter.work(1)?;
        self.path.push(cell);
        units.iter().for_each(|&unit| self.visited[unit][parity] = true);
        let closed = |&cell: &usize| {
            board.tables.units_of[cell].iter().all(|&u| self.visited[u] == [true; 2])
        };
        if self.path.len() >= 4 && self.path.iter().all(closed) {
            self.use_loop();
        } else if self.path.len() < LONGEST {
            for kind in [0, 2, 1].into_iter().filter(|&kind| kind != via) {
                let places =
                    ones(self.pair).fold(!0, |both, digit| both & board.places(units[kind])[digit]);
                for next in cells_at(board, units[kind], places).filter(|&next| next != cell) {
                    let more = board.masks[next] & !self.pair;
                    let extras = (extras.0 | more, extras.1 + usize::from(more != 0));
                    if (extras.1 <= 2 || extras.0.is_power_of_two()) && !self.path.contains(&next) {
                        self.extend(next, kind, extras, meter)?;
                    }
                }
            }
        }
        units.iter().for_each(|&unit| self.visited[unit][parity] = false);
        self.path.pop();
        Ok(())
    }

    fn use_loop(&mut self) {
        let (board, pair) = (self.board, self.pair);
        let rescuers: Vec<_> =
            self.path.iter().copied().filter(|&cell| board.masks[cell] != pair).collect();
        let extra = rescuers.iter().fold(0, |all, &cell| all | board.masks[cell]) & !pair;
        let names = || board.name_cells(&rescuers);
        if let [only] = rescuers[..] {
            return self.offer(1, 0, board.among([only], pair), || {
                format!("{} cannot be {}", names(), board.name_any_digit(pair))
            });
        }
        if extra.is_power_of_two() {
            let why = || one_holds(board, &rescuers, extra);
            self.offer(2, 0, board.seen_by_all(&rescuers, extra), why);
        }
        let [one, other] = rescuers[..] else { return };
        for unit in board.shared_units(&rescuers) {
            if !extra.is_power_of_two() {
                self.offer_subsets([one, other], extra, unit);
            }
            if let Some(locked) =
                ones(pair).find(|&digit| board.places(unit)[digit].count_ones() == 2)
            {
                let (digit, rest) = (board.symbol(locked), pair & !(1 << locked));
                let why = || {
                    format!(
                        "{} cannot both hold those digits. One of them is the {digit} of {}, so neither can be {}",
                        names(),
                        board.unit(unit),
                        board.name_digits(rest)
                    )
                };
                self.offer(4, 0, board.among([one, other], rest), why);
            }
        }
    }

    /// Type 3: the two cells act as one that holds their extra digits, or as one place for the pair.
    fn offer_subsets(&mut self, cells: [usize; 2], extra: u32, unit: usize) {
        let (board, pair) = (self.board, self.pair);
        let place = |cell| board.tables.units[unit].partition_point(|&other| other < cell);
        let (first, both) = (1 << place(cells[0]), 1 << place(cells[0]) | 1 << place(cells[1]));
        let by_place = &digits_by_place(board, unit)[..board.size];
        let by_digit: Vec<_> = board.places(unit).iter().map(|places| places & !both).collect();
        let names = || board.name_cells(&cells);
        for count in (2..=4).filter(|count| 2 * count <= board.blanks[unit]) {
            let eligible = narrow(by_place, count) & !both;
            let _ = tuples::<()>(
                by_place,
                eligible,
                (count - 1, count),
                (0, extra),
                &mut |places, digits| {
                    let theirs = ones(places).fold(0, |all, place| all | by_place[place]);
                    if theirs | (board.masks[cells[0]] & board.masks[cells[1]] & extra) == digits {
                        let eliminations =
                            board.among(cells_at(board, unit, !(places | both)), digits);
                        self.offer(3, count as u8 - 1, eliminations, || {
                            let partners: Vec<_> = cells_at(board, unit, places).collect();
                            format!(
                                "{} must be {}. {}",
                                board.name_any_cell(&cells),
                                board.name_any_digit(extra),
                                sharing(board, &partners, digits, unit)
                            )
                        });
                    }
                    Continue(())
                },
            );
            if 2 * count == board.blanks[unit] || count < extra.count_ones() as usize {
                continue;
            }
            let open = (0..board.size)
                .filter(|&digit| by_digit[digit] != 0)
                .fold(0, |all, d| all | 1 << d);
            let start = (pair, ones(pair).fold(first, |places, digit| places | by_digit[digit]));
            let eligible = open & !pair & !extra;
            let _ = tuples::<()>(
                &by_digit,
                eligible,
                (count - 2, count),
                start,
                &mut |digits, places| {
                    let eliminations = board.among(cells_at(board, unit, places & !both), !digits);
                    self.offer(3, count as u8 - 2, eliminations, || {
                        let partners = board
                            .name_cells(&cells_at(board, unit, places & !both).collect::<Vec<_>>());
                        format!(
                            "{} cannot both hold those digits. That leaves one of them and {partners} for {} in {}, so {partners} can hold nothing else",
                            names(),
                            board.name_digits(digits),
                            board.unit(unit)
                        )
                    });
                    Continue(())
                },
            );
        }
    }

    fn offer(
        &mut self,
        kind: u8,
        surcharge: u8,
        eliminations: Vec<usize>,
        consequence: impl FnOnce() -> String,
    ) {
        let (technique, tenths) = match self.path.len() {
            4 => (Technique::UniqueRectangle, 45),
            6 => (Technique::UniqueLoop, 46),
            8 => (Technique::UniqueLoop, 47),
            _ => (Technique::UniqueLoop, 50),
        };
        let rank = (tenths + surcharge, kind);
        if eliminations.is_empty() || self.best.as_ref().is_some_and(|(best, _)| *best <= rank) {
            return;
        }
        let step = self.board.step(worth(technique, rank.0), &eliminations, || {
            let (cells, pair) = (self.board.name_cells(&self.path), self.board.name_digits(self.pair));
            let reason = format!(
                "If {cells} held only {pair}, the two digits could be swapped, and the puzzle would have two solutions. So {} (type {kind}).",
                consequence()
            );
            (self.path.clone(), reason)
        });
        self.best = Some((rank, step));
    }
}
