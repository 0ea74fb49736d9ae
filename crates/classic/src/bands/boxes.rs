//! The ways to fill each box, and which of them fit together.

use backtrail_lanes::ones;
use backtrail_search::{Meter, Outcome};

/// The digits in each of a box's three lines, as nine bits for each. There are 1,680.
type Partition = u32;

/// Each digit in each line.
const WHOLE: Partition = (1 << 27) - 1;

/// A box has 362,880 fillings if nothing is known of it. With many such, no count would ever end.
const MOST_FILLINGS: usize = 1 << 20;

/// A filled box, as the numbers that its stack and its band give its partitions.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Filling {
    pub columns: u16,
    pub rows: u16,
}

/// A band or a stack.
#[derive(Clone)]
pub struct Chute {
    /// How many partitions each of its boxes can have.
    pub partitions: [usize; 3],
    /// The partitions that put each digit once in each line.
    pub ways: Vec<[u16; 3]>,
}

impl Chute {
    /// Each box's `partitions` are in rising order.
    fn new(partitions: &[Vec<Partition>; 3]) -> Self {
        let mut ways = Vec::new();
        for (a, first) in (0..).zip(&partitions[0]) {
            for (b, second) in (0..).zip(&partitions[1]).filter(|(_, second)| first & *second == 0)
            {
                let third = partitions[2].binary_search(&(WHOLE ^ first ^ second));
                ways.extend(third.map(|c| [a, b, c as u16]));
            }
        }
        Self { partitions: partitions.each_ref().map(Vec::len), ways }
    }

    /// For each box of a band, how many of its `fillings` have each partition of the rows.
    pub fn tallies(&self, fillings: [&[Filling]; 3]) -> [Vec<f64>; 3] {
        [0, 1, 2].map(|place| {
            let mut tally = vec![0.0; self.partitions[place]];
            fillings[place].iter().for_each(|filling| tally[usize::from(filling.rows)] += 1.0);
            tally
        })
    }

    /// How many fillings a band has.
    pub fn size(&self, fillings: [&[Filling]; 3]) -> f64 {
        self.weigh(&self.tallies(fillings))
    }

    /// The sum over all ways of the product of their partitions' `weights`.
    pub fn weigh(&self, weights: &[Vec<f64>; 3]) -> f64 {
        let product = |way: &[u16; 3]| -> f64 {
            weights.iter().zip(way).map(|(weights, &it)| weights[usize::from(it)]).product()
        };
        self.ways.iter().map(product).sum()
    }

    /// What a stack's last box must have, with its boxes taken in `order`.
    pub fn thirds(&self, order: [usize; 3]) -> Thirds {
        let [firsts, seconds, none] = order.map(|place| self.partitions[place]);
        let mut table = vec![none as u16; firsts * seconds];
        for way in &self.ways {
            let [first, second, third] = order.map(|place| way[place]);
            table[usize::from(first) * seconds + usize::from(second)] = third;
        }
        Thirds { table, seconds, none }
    }

    /// Whether each partition of one box is in any way.
    fn supported(&self, place: usize) -> Vec<bool> {
        let mut supported = vec![false; self.partitions[place]];
        self.ways.iter().for_each(|way| supported[usize::from(way[place])] = true);
        supported
    }
}

/// The partition that completes each two in a stack.
pub struct Thirds {
    table: Vec<u16>,
    seconds: usize,
    /// One more than the last partition. It stands where two do not fit.
    pub none: usize,
}

impl Thirds {
    /// By the second partition.
    #[inline]
    pub fn after(&self, first: u16) -> &[u16] {
        &self.table[usize::from(first) * self.seconds..][..self.seconds]
    }
}

/// A puzzle as the fillings of its boxes.
pub struct Grid {
    pub bands: [Chute; 3],
    pub stacks: [Chute; 3],
    /// By band and stack, in rising order.
    boxes: [[Vec<Filling>; 3]; 3],
}

impl Grid {
    /// `None` if its boxes have too many fillings.
    pub fn new(candidates: &[u32; 81], meter: &mut Meter) -> Outcome<Option<Self>> {
        let mut found: [[Vec<[Partition; 2]>; 3]; 3] = Default::default();
        let mut total = 0;
        for (index, found) in found.as_flattened_mut().iter_mut().enumerate() {
            let corner = index / 3 * 27 + index % 3 * 3;
            let cells = std::array::from_fn(|cell| candidates[corner + cell / 3 * 9 + cell % 3]);
            fill(&cells, 0, 0, [0, 0], found);
            meter.work(found.len() as u64 / 64)?;
            total += found.len();
            if total > MOST_FILLINGS {
                return Ok(None);
            }
        }
        let distinct = |band: usize, stack: usize, side: usize| {
            let mut partitions: Vec<_> = found[band][stack].iter().map(|it| it[side]).collect();
            partitions.sort_unstable();
            partitions.dedup();
            partitions
        };
        let rows = square(|band, stack| distinct(band, stack, 0));
        let columns = square(|stack, band| distinct(band, stack, 1));
        let bands = rows.each_ref().map(Chute::new);
        let stacks = columns.each_ref().map(Chute::new);
        let boxes =
            square(|band, stack| {
                let number = |all: &[Partition], one| all.partition_point(|&it| it < one) as u16;
                let numbered = found[band][stack].iter().map(|&[across, down]| Filling {
                    rows: number(&rows[band][stack], across),
                    columns: number(&columns[stack][band], down),
                });
                let in_band = bands[band].supported(stack);
                let in_stack = stacks[stack].supported(band);
                sorted(numbered.filter(|it| {
                    in_band[usize::from(it.rows)] && in_stack[usize::from(it.columns)]
                }))
            });
        Ok(Some(Self { bands, stacks, boxes }))
    }

    pub fn transposed(&self) -> Self {
        let turn = |it: &Filling| Filling { rows: it.columns, columns: it.rows };
        let boxes = square(|band, stack| sorted(self.boxes[stack][band].iter().map(turn)));
        Self { bands: self.stacks.clone(), stacks: self.bands.clone(), boxes }
    }

    pub fn fillings(&self) -> [[&[Filling]; 3]; 3] {
        square(|band, stack| &self.boxes[band][stack][..])
    }
}

fn square<T>(at: impl Fn(usize, usize) -> T) -> [[T; 3]; 3] {
    [0, 1, 2].map(|outer| [0, 1, 2].map(|inner| at(outer, inner)))
}

fn sorted(fillings: impl Iterator<Item = Filling>) -> Vec<Filling> {
    let mut fillings: Vec<_> = fillings.collect();
    fillings.sort_unstable();
    fillings
}

/// Adds the partitions of the rows and of the columns, for each way to fill a box from `cell` on.
fn fill(
    cells: &[u32; 9],
    cell: usize,
    used: u32,
    [rows, columns]: [Partition; 2],
    found: &mut Vec<[Partition; 2]>,
) {
    let Some(candidates) = cells.get(cell) else { return found.push([rows, columns]) };
    for digit in ones(candidates & !used).map(|digit| 1 << digit) {
        let partitions = [rows | digit << (cell / 3 * 9), columns | digit << (cell % 3 * 9)];
        fill(cells, cell + 1, used | digit, partitions, found);
    }
}
