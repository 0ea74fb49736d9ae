//! Assuming each candidate in turn, to find all that one level of nesting eliminates.
//!
//! No candidate is assumed false. Singles follow from that only in a house of two, where it is the
//! same as assuming the other one true.

use backtrail_search::{Meter, Outcome};

use crate::chains::Chains;
use crate::patterns;
use crate::position::{HOUSES, Position, TABLES};
use crate::set::CANDIDATES;
use crate::trace::{Elimination, Trace};

/// What an assumption may use once singles run out. Each level has the patterns, and tries what it
/// adds only if those find nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Nesting {
    Singles,
    Patterns,
    Chains,
    /// `Chains`, and then multiple chains.
    MultipleChains,
    /// A survey at `Singles`.
    DynamicChains,
    /// `DynamicChains`, and then a survey at `Chains`.
    NestedChains,
}

impl Nesting {
    pub const ALL: [Self; 6] = [
        Self::Singles,
        Self::Patterns,
        Self::Chains,
        Self::MultipleChains,
        Self::DynamicChains,
        Self::NestedChains,
    ];

    /// The rating of its shortest chains, in tenths.
    pub fn base(self) -> u8 {
        85 + 5 * self as u8
    }
}

/// So many false candidates take about as long as a unit of [`Meter::work`] does elsewhere.
const FACTS_PER_UNIT: u64 = 16;

/// How a candidate is eliminated.
#[derive(Clone, Copy)]
enum Proof {
    Contradiction,
    /// Each member of this house makes it false.
    Cases(u16),
}

/// The memory for surveys, which is reused.
pub struct Survey {
    /// One for each candidate of the latest position, at its place in `trace_of`.
    traces: Vec<Trace>,
    trace_of: [u16; CANDIDATES],
    chains: Chains,
    inner: Option<Box<Survey>>,
}

impl Survey {
    pub fn new() -> Self {
        Self { traces: Vec::new(), trace_of: [0; CANDIDATES], chains: Chains::new(), inner: None }
    }

    /// Every elimination with its shortest proof. `position` must have no single and no pattern.
    pub fn run(
        &mut self,
        position: &Position,
        nesting: Nesting,
        meter: &mut Meter,
    ) -> Outcome<Vec<Elimination>> {
        for (index, candidate) in position.live.iter().enumerate() {
            if index == self.traces.len() {
                self.traces.push(Trace::new());
            }
            self.trace_of[candidate] = index as u16;
            self.assume(position, candidate, nesting, meter)?;
        }
        Ok(self.eliminations(position))
    }

    fn assume(
        &mut self,
        source: &Position,
        candidate: usize,
        nesting: Nesting,
        meter: &mut Meter,
    ) -> Outcome<()> {
        let trace = &mut self.traces[usize::from(self.trace_of[candidate])];
        let mut position = source.clone();
        trace.assume(&mut position, candidate);
        while trace.follow::<true>(source, &mut position) && nesting > Nesting::Singles {
            if patterns::apply(source, &position, trace) {
                continue;
            }
            let mut found = match nesting {
                Nesting::Singles | Nesting::Patterns => break,
                Nesting::Chains => self.chains.simple(&position),
                Nesting::MultipleChains => self.chains.simple_or_multiple(&position),
                Nesting::DynamicChains | Nesting::NestedChains => {
                    let inner = self.inner.get_or_insert_with(|| Self::new().into());
                    match inner.run(&position, Nesting::Singles, meter)? {
                        none if none.is_empty() && nesting == Nesting::NestedChains => {
                            inner.run(&position, Nesting::Chains, meter)?
                        }
                        found => found,
                    }
                }
            };
            if found.is_empty() {
                break;
            }
            meter.work(found.len() as u64)?;
            found.sort_by_key(|elimination| elimination.length);
            found.iter().for_each(|elimination| trace.add_nested(&position, elimination));
        }
        meter.work(1 + trace.work() / FACTS_PER_UNIT)
    }

    fn trace(&self, candidate: usize) -> &Trace {
        &self.traces[usize::from(self.trace_of[candidate])]
    }

    fn eliminations(&self, position: &Position) -> Vec<Elimination> {
        let mut best = [(u32::MAX, Proof::Contradiction); CANDIDATES];
        for found in position.live.iter().filter_map(|candidate| self.trace(candidate).refutation())
        {
            best[found.candidate].0 = found.length;
        }
        for house in (0..HOUSES).filter(|&house| position.masks[house] != 0) {
            let cases = position.members(house).map(|member| self.trace(member));
            for common in cases.clone().fold(position.live, |all, case| all & case.denied).iter() {
                let length = cases.clone().map(|case| case.length(common)).sum();
                if length < best[common].0 {
                    best[common] = (length, Proof::Cases(house as u16));
                }
            }
        }
        let elimination = |candidate: usize| match best[candidate] {
            (_, Proof::Contradiction) => self.trace(candidate).refutation(),
            (length, Proof::Cases(house)) => {
                let cases =
                    position.members(house.into()).map(|one| self.trace(one).grounds(candidate));
                let grounds =
                    cases.fold(TABLES.members[usize::from(house)], |all, case| all | case);
                Some(Elimination { candidate, length, grounds })
            }
        };
        position.live.iter().filter_map(elimination).collect()
    }
}
