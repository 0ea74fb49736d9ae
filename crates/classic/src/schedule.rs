//! Keeping the lanes full: opening rounds while tasks are short, and else rounds of guessing.

use backtrail_lanes::{Kernel, Words, ones};
use backtrail_search::{Control, Meaning, Meter, Outcome, Steps};

use crate::Puzzles;
use crate::goal::{Goal, Results, Tally};
use crate::opening::Opening;
use crate::round::{Batch, Report, Stage};
use crate::state::DEPTH;
use crate::sweep::Board;
use crate::tasks::Tasks;

/// Searches as many puzzles as there are `tallies`, and fills those in.
pub fn search(
    puzzles: &dyn Puzzles,
    tallies: &mut [Tally],
    goal: Goal,
    control: &Control,
) -> Outcome<()> {
    let results = Results { tallies, goal };
    let meter = Meter::start(control)?;
    Search { puzzles, results, meter }.dispatch(control.vectors())
}

struct Search<'a, 'g> {
    puzzles: &'a dyn Puzzles,
    results: Results<'a, 'g>,
    meter: Meter<'a>,
}

impl Kernel for Search<'_, '_> {
    type Output = Outcome<()>;

    fn is_brief(&self) -> bool {
        self.results.tallies.len() == 1 && self.results.goal.limit <= 2
    }

    #[inline(always)]
    fn run<W: Words>(self, zero: W) -> Outcome<()> {
        let Self { puzzles, mut results, mut meter } = self;
        let mut board = Board::new(zero);
        let mut batch = Batch::new();
        let mut opening = Opening::new(puzzles, results.tallies.len());
        let mut tasks = Tasks::new(puzzles, W::LANES);
        loop {
            batch.clear();
            tasks.update(&mut opening.ripe, &mut results);
            if tasks.len() < W::LANES {
                opening.fill(&mut batch, W::LANES);
            }
            let stage = if batch.len() > 0 { Stage::Opening } else { Stage::Guessing };
            match stage {
                Stage::Opening => {}
                Stage::Guessing if tasks.len() == 0 => return Ok(()),
                Stage::Guessing => tasks.fill(&mut batch),
            }
            let report = board.round(stage, &mut batch);
            match stage {
                Stage::Opening => opening.file(&batch, &report, &mut results),
                Stage::Guessing => tasks.file(&batch, &report, &mut results, &mut meter)?,
            }
            measure(&batch, &report, &mut meter)?;
        }
    }
}

#[inline(always)]
fn measure(batch: &Batch, report: &Report, meter: &mut Meter) -> Outcome<()> {
    let count = |lanes: u32| u64::from(lanes.count_ones());
    let nodes = count(report.ripe | report.dead | report.solved & !batch.solved_before);
    let deepest = ones(report.ripe).map(|lane| batch.states[lane].0[DEPTH]).max().unwrap_or(0);
    meter.counting(Meaning::Settled).add(Steps {
        nodes,
        tried: 2 * count(report.ripe),
        backtracks: count(report.dead),
        depth: deepest.into(),
    })
}
