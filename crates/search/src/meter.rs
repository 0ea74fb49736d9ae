//! One thread's counters, which reach the shared [`Control`] only now and then.

use crate::{Control, Event, Meaning, Outcome, Stats, Stop};

/// Units of work between two looks at the control. A unit takes 10 µs at most.
const POLL_EVERY: u64 = 2048;

/// Tries are so cheap that threads would contend for the control if each were a unit of work.
const TRIES_A_UNIT: u64 = 64;

/// Some steps of a search, in the terms of [`Stats`].
#[derive(Clone, Copy, Debug)]
pub struct Steps {
    /// States visited.
    pub nodes: u64,
    /// Choices tried, legal or not.
    pub tried: u64,
    /// Dead ends.
    pub backtracks: u64,
    /// The most choices in force at once, or 0 if that means nothing.
    pub depth: usize,
}

impl Steps {
    /// No step, to fill in the fields that a search does not count.
    pub const NONE: Self = Self { nodes: 0, tried: 0, backtracks: 0, depth: 0 };
    /// The state that a search starts from.
    pub const ROOT: Self = Self { nodes: 1, ..Self::NONE };
    /// One choice, tried and made.
    pub const NODE: Self = Self { tried: 1, ..Self::ROOT };
    /// One dead end.
    pub const BACKTRACK: Self = Self { backtracks: 1, ..Self::NONE };
}

/// Counts a search's work cheaply, and tells it when to stop. Dropping it reports the rest.
#[derive(Debug)]
pub struct Meter<'a> {
    control: &'a Control,
    unreported: Stats,
    /// The bit of each meaning that its nodes have had.
    meanings: u32,
    progress: f64,
    nodes_left: u64,
    work: u64,
    /// The work before the latest look at the control.
    earlier_work: u64,
}

impl<'a> Meter<'a> {
    /// Starts counting, unless `control` has stopped already.
    pub fn start(control: &'a Control) -> Outcome<Self> {
        control.proceed()?;
        let nodes_left = control.nodes_left();
        Ok(Self {
            control,
            unreported: Stats::default(),
            meanings: 0,
            progress: 0.0,
            nodes_left,
            work: 0,
            earlier_work: 0,
        })
    }

    /// Says what the nodes are that it is about to count, for `--stats`.
    #[inline]
    pub fn counting(&mut self, meaning: Meaning) -> &mut Self {
        self.meanings |= meaning.bit();
        self
    }

    /// Counts one node, `depth` choices below the root.
    #[inline]
    pub fn node(&mut self, depth: usize) -> Outcome<()> {
        if self.unreported.nodes >= self.nodes_left {
            return Err(Stop::NodeLimit);
        }
        self.unreported.nodes += 1;
        self.unreported.depth = self.unreported.depth.max(depth as u64);
        Ok(())
    }

    /// Counts one step of a classic method, which leaves `depth` choices in force.
    #[inline]
    pub fn event<C>(&mut self, event: &Event<C>, depth: usize) -> Outcome<()> {
        match event {
            Event::Place(_) => {
                self.node(depth)?;
                self.unreported.tried += 1;
            }
            Event::Reject(_) => self.unreported.tried += 1,
            Event::Undo(_) => self.unreported.backtracks += 1,
            Event::Solution => {}
        }
        self.work(1)
    }

    /// Counts steps of a search that is no classic method.
    #[inline]
    pub fn add(&mut self, Steps { nodes, tried, backtracks, depth }: Steps) -> Outcome<()> {
        self.unreported.nodes += nodes;
        self.unreported.tried += tried;
        self.unreported.backtracks += backtracks;
        self.unreported.depth = self.unreported.depth.max(depth as u64);
        if self.unreported.nodes > self.nodes_left {
            self.poll()
        } else {
            self.work(1 + tried / TRIES_A_UNIT)
        }
    }

    /// Notes that a share of the whole search, which is 1, is done.
    #[inline]
    pub fn advance(&mut self, share: f64) {
        self.progress += share;
    }

    /// Notes work that is no node, so that a stop is still heard in time.
    #[inline]
    pub fn work(&mut self, units: u64) -> Outcome<()> {
        self.work += units;
        if self.work < POLL_EVERY { Ok(()) } else { self.poll() }
    }

    /// The control that it reports to.
    pub fn control(&self) -> &'a Control {
        self.control
    }

    /// The units of work so far: a rough clock that reads the same on every run.
    #[inline]
    pub fn clock(&self) -> u64 {
        self.earlier_work + self.work
    }

    #[cold]
    fn poll(&mut self) -> Outcome<()> {
        self.flush();
        self.control.proceed()
    }

    fn flush(&mut self) {
        let steps = std::mem::take(&mut self.unreported);
        let meanings = match self.meanings {
            _ if steps.nodes == 0 => 0,
            0 => Meaning::Choice.bit(),
            stated => stated,
        };
        self.control.report(steps, meanings, std::mem::take(&mut self.progress));
        self.earlier_work += std::mem::take(&mut self.work);
        self.nodes_left = self.control.nodes_left();
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.flush();
    }
}
