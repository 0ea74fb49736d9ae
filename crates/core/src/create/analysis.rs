//! The searches that follow each edit of a draft. They run on one worker, the quickest first, and
//! the page looks at what they have found so far.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use backtrail_search::{Control, Event, Outcome, Pace};
use backtrail_sudoku::{
    Cell, Puzzle, Verdict, blame, check, rate, redundant_clues, redundant_givens, true_candidates,
};
use backtrail_variant::{Rule, Solver};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::draft::Draft;
use super::picture;
use crate::shapes::index;
use crate::{Core, Failure, Result, Worker, Workers};

/// Up to this size a classic grid's candidates come at once, so nobody watches them come.
const QUICK_SIZE: usize = 9;

/// What is known so far. `None` is not known yet.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Findings {
    verdict: Option<&'static str>,
    /// Each cell's digits in the solutions found so far.
    candidates: Vec<u32>,
    has_all_candidates: bool,
    rating: Option<String>,
    level: Option<&'static str>,
    /// Of which any one could go.
    spare_givens: Option<Vec<usize>>,
    spare_rules: Option<Vec<String>>,
    /// Why there is no solution, if that shows at a glance.
    reason: Option<String>,
    /// The few that have no solution together.
    blamed_cells: Option<Vec<usize>>,
    blamed_rules: Option<Vec<String>>,
    /// Why nothing more will come, though some is missing.
    stopped: Option<String>,
    is_done: bool,
    /// There is something that the page has not seen.
    #[serde(skip)]
    is_news: bool,
}

type Shared = Arc<Mutex<Findings>>;

fn lock(findings: &Shared) -> MutexGuard<'_, Findings> {
    findings.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Deserialize)]
#[serde(tag = "to", rename_all = "kebab-case")]
pub enum AnalysisOrder {
    /// Starts on a draft as it is saved, and answers with its picture.
    Start {
        draft: i64,
    },
    /// Answers with the findings, after a short wait if there are no new ones.
    Look,
    Stop,
}

/// A tab's analysis. There is one at a time, so it takes one of the host's workers.
#[derive(Default)]
pub struct Analysis {
    findings: Shared,
    worker: Option<Box<dyn Worker<()>>>,
}

impl Analysis {
    pub fn obey(
        &mut self,
        order: AnalysisOrder,
        core: &Core,
        workers: &impl Workers,
    ) -> Result<Value> {
        match order {
            AnalysisOrder::Look => return Ok(self.look()),
            AnalysisOrder::Stop => *self = Self::default(),
            AnalysisOrder::Start { draft } => {
                *self = Self::default();
                let draft = Draft::read(&super::open(core, draft)?.content)?;
                let picture = picture::describe(&draft);
                if let Err(failure) = self.start(draft, workers) {
                    lock(&self.findings).stopped = Some(failure.message);
                }
                return Ok(picture);
            }
        }
        Ok(json!({}))
    }

    fn start(&mut self, draft: Draft, workers: &impl Workers) -> Result<()> {
        let puzzle = draft.puzzle.map_err(Failure::bad)?;
        let entries = draft.entries.into_iter();
        let fields: Vec<_> = entries.filter_map(|it| Some((it.rule.ok()?, it.field))).collect();
        let findings = self.findings.clone();
        let control = workers.control().with_threads(1);
        let worker = workers.start((), Pace::Full, &control, move |control, watcher| {
            let update = &mut |write: &dyn Fn(&mut Findings)| {
                let mut findings = lock(&findings);
                write(&mut findings);
                findings.is_news = true;
                drop(findings);
                // This wakes a look that is waiting. A stop is heard through the control.
                let _ = watcher(Event::Place(()), &());
            };
            Search { puzzle: &puzzle, fields: &fields, control, update }.run()
        });
        self.worker = Some(worker?);
        Ok(())
    }

    fn look(&mut self) -> Value {
        let is_news = lock(&self.findings).is_news;
        let end = match &self.worker {
            Some(_) if is_news => None,
            Some(worker) => worker.snapshot().end,
            None => Some(Ok(false)),
        };
        let mut findings = lock(&self.findings);
        if let Some(Err(stop)) = end {
            findings.stopped = Some(stop.to_string());
        }
        findings.is_done |= end.is_some();
        findings.is_news = false;
        let reply = json!(*findings);
        let is_done = findings.is_done;
        drop(findings);
        if is_done {
            self.worker = None;
        }
        reply
    }
}

/// Adds to the findings.
type Update<'a> = &'a mut dyn FnMut(&dyn Fn(&mut Findings));

struct Search<'a> {
    puzzle: &'a Puzzle,
    /// The field that holds each rule.
    fields: &'a [(Rule, String)],
    control: &'a Control,
    update: Update<'a>,
}

impl Search<'_> {
    fn run(mut self) -> Outcome<()> {
        let only = |digit: &u8| 1u32 << (digit - 1);
        match check(self.puzzle, self.control)? {
            Verdict::None => {
                let reason = self.puzzle.flaw().map(|flaw| flaw.to_string());
                (self.update)(&|found| {
                    found.verdict = Some("none");
                    found.reason = reason.clone();
                });
                self.blame()?;
            }
            Verdict::Unique(solution) => {
                (self.update)(&|found| {
                    found.verdict = Some("unique");
                    found.candidates = solution.digits().iter().map(only).collect();
                    found.has_all_candidates = true;
                });
                self.appraise()?;
            }
            Verdict::Multiple(first, second) => {
                (self.update)(&|found| {
                    let both = first.digits().iter().zip(second.digits());
                    found.verdict = Some("multiple");
                    found.candidates = both.map(|(a, b)| only(a) | only(b)).collect();
                });
                self.candidates()?;
            }
        }
        (self.update)(&|found| found.is_done = true);
        Ok(())
    }

    fn candidates(&mut self) -> Outcome<()> {
        let puzzle = self.puzzle;
        let is_slow = puzzle.is_variant() || puzzle.shape().size() > QUICK_SIZE;
        let mut add = |seen: &[u32]| {
            (self.update)(&|found| {
                found.candidates.iter_mut().zip(seen).for_each(|(known, seen)| *known |= seen);
            });
        };
        if is_slow && let Ok(variant) = puzzle.to_variant() {
            let solver = Solver::new(&variant.rules, &variant.candidates);
            solver.watch_true_candidates(self.control, &mut |seen| {
                add(&seen.iter().map(|&digits| digits.into()).collect::<Vec<_>>());
            })?;
        } else if let Some(marked) = true_candidates(puzzle, self.control)? {
            add(&marked.allowed());
        }
        (self.update)(&|found| found.has_all_candidates = true);
        Ok(())
    }

    /// The level of a unique puzzle, and what it could do without.
    fn appraise(&mut self) -> Outcome<()> {
        let rating = rate(self.puzzle, self.control)?.ok();
        (self.update)(&|found| {
            found.rating = rating.map(|rating| rating.to_string());
            found.level = rating.map(|rating| rating.level().name());
        });
        let givens = self.indices(redundant_givens(self.puzzle, self.control)?.unwrap_or_default());
        (self.update)(&|found| found.spare_givens = Some(givens.clone()));
        let clues = redundant_clues(self.puzzle, self.control)?.unwrap_or_default();
        let clues = self.fields_of(clues.into_iter().map(|at| &rules(self.puzzle)[at]));
        (self.update)(&|found| found.spare_rules = Some(clues.clone()));
        Ok(())
    }

    fn blame(&mut self) -> Outcome<()> {
        let Some(blame) = blame(self.puzzle, self.control)? else { return Ok(()) };
        // Its puzzle also keeps the marks that give a negative rule its meaning.
        let named = rules(&blame.puzzle).iter().filter(|it| blame.rules.contains(&it.to_string()));
        let fields = self.fields_of(named);
        let cells = self.indices(blame.cells);
        (self.update)(&|found| {
            found.blamed_cells = Some(cells.clone());
            found.blamed_rules = Some(fields.clone());
        });
        Ok(())
    }

    fn indices(&self, cells: Vec<Cell>) -> Vec<usize> {
        cells.into_iter().map(|cell| index(cell, self.puzzle.shape())).collect()
    }

    fn fields_of<'r>(&self, rules: impl Iterator<Item = &'r Rule>) -> Vec<String> {
        let rules: HashSet<_> = rules.collect();
        let held = self.fields.iter().filter(|(rule, _)| rules.contains(rule));
        held.map(|(_, field)| field.clone()).collect()
    }
}

fn rules(puzzle: &Puzzle) -> &[Rule] {
    puzzle.rules().map_or(&[], |rules| rules.list())
}
