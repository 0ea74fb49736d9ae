//! Keeping the lanes full: opening rounds while tasks are short, and else rounds of guessing.

use backtrail_lanes::{Kernel, Words};
use backtrail_search::{Control, Meaning, Meter, Outcome};

use super::goal::{Goal, Results, Tally};
use super::opening::Opening;
use super::round::{Crew, Report, Stage};
use super::state::DEPTH;
use super::sweep::Board;
use super::tasks::Tasks;
use crate::Puzzle;
use crate::bits::ones;

/// Searches the 9x9 puzzles among `puzzles`, filling in a tally for each.
pub(crate) fn search(
    puzzles: &[&Puzzle],
    tallies: &mut [Tally],
    goal: Goal,
    control: &Control,
) -> Outcome<()> {
    let (results, meter) = (Results { tallies, goal }, Meter::start(control)?);
    Search { puzzles, results, meter }.dispatch(control.vectors())
}

struct Search<'a, 'g> {
    puzzles: &'a [&'a Puzzle],
    results: Results<'a, 'g>,
    meter: Meter<'a>,
}

impl Kernel for Search<'_, '_> {
    type Output = Outcome<()>;

    fn is_brief(&self) -> bool {
        self.puzzles.len() == 1 && self.results.goal.limit <= 2
    }

    #[inline(always)]
    fn run<W: Words>(self, zero: W) -> Outcome<()> {
        let Self { puzzles, mut results, mut meter } = self;
        let (mut board, mut crew) = (Board::new(zero), Crew::new());
        let (mut opening, mut tasks) = (Opening::new(puzzles), Tasks::new(W::LANES));
        loop {
            crew.clear();
            tasks.update(&mut opening.ripe, &mut results);
            if tasks.len() < W::LANES {
                opening.fill(&mut crew, W::LANES);
            }
            let stage = if crew.len() > 0 { Stage::Opening } else { Stage::Guessing };
            match stage {
                Stage::Opening => {}
                Stage::Guessing if tasks.len() == 0 => return Ok(()),
                Stage::Guessing => tasks.fill(&mut crew),
            }
            let report = board.round(stage, &mut crew);
            match stage {
                Stage::Opening => opening.file(&crew, &report, &mut results),
                Stage::Guessing => tasks.file(&crew, &report, &mut results, &mut meter)?,
            }
            measure(&crew, &report, &mut meter)?;
        }
    }
}

#[inline(always)]
fn measure(crew: &Crew, report: &Report, meter: &mut Meter) -> Outcome<()> {
    let count = |lanes: u32| u64::from(lanes.count_ones());
    let nodes = count(report.ripe | report.dead | report.solved & !crew.solved_before);
    let deepest = ones(report.ripe).map(|lane| crew.states[lane].0[DEPTH]).max().unwrap_or(0);
    meter.counting(Meaning::Settled).bulk(
        nodes,
        2 * count(report.ripe),
        count(report.dead),
        deepest.into(),
    )
}
