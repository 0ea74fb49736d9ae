//! Removing candidates, one box at a time.
//!
//! A triad is the three cells that a box shares with a row or a column. A box needs to know only
//! the triads of the other boxes in its band and stack, so its nine cells stay in registers while
//! four rules act on them: locked candidates, hidden singles, full triads and naked singles. The
//! singles of a row or column need no rule of their own, as locked candidates turn them into
//! singles of a box.

use backtrail_lanes::Words;

use crate::state::{ALL, BLOCKS};

/// The candidates of a box's triads in one direction, by line.
pub type Triads<W> = [W; 3];

/// What a box tells the others.
#[derive(Clone, Copy)]
pub struct Summary<W> {
    pub across: Triads<W>,
    pub down: Triads<W>,
    /// The digits of its decided cells.
    pub placed: W,
}

/// One state in each lane.
pub struct Board<W> {
    pub cells: [W; 8 * BLOCKS],
    /// Nine, row by row. The room for sixteen lets a remainder spare the check of an index.
    pub boxes: [Summary<W>; 16],
    pub zero: W,
}

/// A box, by its first cell and its number, with the other two in its band and in its stack.
struct Visit {
    corner: u8,
    own: u8,
    in_band: [u8; 2],
    in_stack: [u8; 2],
}

/// The boxes, diagonal by diagonal: those on one share nothing, so the CPU overlaps their work.
static ROUTE: [Visit; 9] = {
    const fn visit(band: u8, stack: u8) -> Visit {
        Visit {
            corner: 27 * band + 3 * stack,
            own: 3 * band + stack,
            in_band: [3 * band + (stack + 1) % 3, 3 * band + (stack + 2) % 3],
            in_stack: [(band + 1) % 3 * 3 + stack, (band + 2) % 3 * 3 + stack],
        }
    }
    let mut route = [const { visit(0, 0) }; 9];
    let mut step = 0;
    while step < 9 {
        route[step as usize] = visit(step % 3, (step + step / 3) % 3);
        step += 1;
    }
    route
};

impl Visit {
    /// Where cell `i` of the box is in the grid. The remainder only spares a check of the index.
    #[inline(always)]
    fn cell(&self, i: usize) -> usize {
        usize::from(self.corner) % 64 + 9 * (i / 3) + i % 3
    }
}

/// Locked candidates: the digits that may go in each line of a box, because the other two lines can
/// still be shared out between the other two boxes.
#[inline(always)]
fn room<W: Words>([a, b, c]: Triads<W>, [x, y, z]: Triads<W>) -> Triads<W> {
    [(b & z) | (c & y), (a & z) | (c & x), (a & y) | (b & x)]
}

/// For each triad, the candidates of the other two.
#[inline(always)]
fn others<W: Words>([a, b, c]: Triads<W>) -> Triads<W> {
    [b | c, a | c, a | b]
}

/// Full triads: what a triad must give up. If the `others` in its box lack three digits, those fill
/// it, and it has no room for any of theirs.
#[inline(always)]
fn crowded_out<W: Words>(others: W) -> W {
    let gaps_beyond_two = match others.count_ones() {
        Some(count) => others.splat(7).saturating_sub(count),
        None => {
            let one_filled = others | (others + others.splat(1));
            others.splat(ALL - 1).saturating_sub(one_filled) & !one_filled
        }
    };
    others.if_any(gaps_beyond_two)
}

#[inline(always)]
fn triads<W: Words>([a, b, c, d, e, f, g, h, i]: [W; 9]) -> (Triads<W>, Triads<W>) {
    ([a | b | c, d | e | f, g | h | i], [a | d | g, b | e | h, c | f | i])
}

/// The candidates if there is just one, and else 0.
#[inline(always)]
fn if_single<W: Words>(candidates: W) -> W {
    let less = candidates - candidates.splat(1);
    // The bits up to the lowest candidate outweigh `less` only if no other is above them.
    (candidates ^ less).saturating_sub(less)
}

/// Removes the digits of decided cells from the rest of a box, and returns those digits.
#[inline(always)]
fn naked_singles<W: Words>(cells: &mut [W; 9], zero: W) -> W {
    let mut placed = zero;
    let mut singles = [zero; 9];
    for i in 0..9 {
        singles[i] = if_single(cells[i]);
        placed = placed | singles[i];
    }
    for i in 0..9 {
        cells[i] = (cells[i] & !placed) | singles[i];
    }
    placed
}

impl<W: Words> Board<W> {
    #[inline(always)]
    pub fn new(zero: W) -> Self {
        let summary = Summary { across: [zero; 3], down: [zero; 3], placed: zero };
        Self { cells: [zero; _], boxes: [summary; _], zero }
    }

    /// Removes the digits of decided cells from the rest of their boxes.
    #[inline(always)]
    pub fn clear_boxes(&mut self) {
        for visit in &ROUTE {
            let mut cells = self.load(visit);
            naked_singles(&mut cells, self.zero);
            self.store(visit, cells);
        }
    }

    /// Derives the triads from cells that have just been loaded.
    #[inline(always)]
    pub fn summarise(&mut self) {
        for visit in &ROUTE {
            let triads = triads(self.load(visit));
            let summary = self.summary(visit.own);
            (summary.across, summary.down) = triads;
        }
    }

    /// Updates every box once, and returns the digits that any has placed since the sweep before.
    #[inline(always)]
    pub fn sweep(&mut self) -> W {
        let mut news = self.zero;
        // Written out for each box, the code would not fit the decoded cache of older CPUs.
        for visit in std::hint::black_box(&ROUTE[..]) {
            news = news | self.update(visit);
        }
        news
    }

    #[inline(always)]
    fn update(&mut self, visit: &Visit) -> W {
        let [left, right] = visit.in_band;
        let [upper, lower] = visit.in_stack;
        let in_row = room(self.summary(left).across, self.summary(right).across);
        let in_column = room(self.summary(upper).down, self.summary(lower).down);
        let mut cells = self.load(visit);
        for (i, cell) in cells.iter_mut().enumerate() {
            *cell = *cell & in_row[i / 3] & in_column[i % 3];
        }
        let (across, down) = triads(cells);
        let [a, b, c] = others(across);
        let [d, e, f] = others(down);
        let twice = (a & b & c) | (d & e & f);
        let lost_across = [crowded_out(a), crowded_out(b), crowded_out(c)];
        let lost_down = [crowded_out(d), crowded_out(e), crowded_out(f)];
        for (i, cell) in cells.iter_mut().enumerate() {
            let beside_hidden = twice.if_any(*cell & !twice);
            *cell = *cell & !(beside_hidden | lost_across[i / 3] | lost_down[i % 3]);
        }
        let placed = naked_singles(&mut cells, self.zero);
        self.store(visit, cells);
        let (across, down) = triads(cells);
        placed ^ std::mem::replace(self.summary(visit.own), Summary { across, down, placed }).placed
    }

    #[inline(always)]
    fn summary(&mut self, number: u8) -> &mut Summary<W> {
        &mut self.boxes[usize::from(number) % 16]
    }

    #[inline(always)]
    fn load(&self, visit: &Visit) -> [W; 9] {
        let mut cells = [self.zero; 9];
        for (i, cell) in cells.iter_mut().enumerate() {
            *cell = self.cells[visit.cell(i)];
        }
        cells
    }

    #[inline(always)]
    fn store(&mut self, visit: &Visit, cells: [W; 9]) {
        for (i, &cell) in cells.iter().enumerate() {
            self.cells[visit.cell(i)] = cell;
        }
    }
}
