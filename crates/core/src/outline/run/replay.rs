//! A run that can be at any of its moments. Going back is running again from an earlier one.

use backtrail_design::{Error, Machine, Outline, Pause, Setup, Until};
use backtrail_search::{Control, Outcome};
use serde::{Deserialize, Serialize};

/// A copy of the machine is kept every so many steps, so that a step back seldom runs more.
const CHECKPOINT_STEPS: u64 = 1 << 20;

const MOST_CALLS: usize = 100_000;
const DEEPEST_CALL: usize = 200;

/// What is run.
#[derive(Clone, PartialEq, Eq, Deserialize)]
pub struct Script {
    text: String,
    level: Option<usize>,
    /// The one procedure that the tree of calls has, unless it has all.
    only: Option<String>,
}

/// A point of a run. By default, that before its first step.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Moment {
    step: u64,
    /// Past the start of the step, at a question, a fault or the end.
    is_within: bool,
    /// To the questions on the way.
    answers: Vec<String>,
}

impl Moment {
    /// The latest start of a step before this.
    pub fn back(&self) -> Self {
        let step = self.step.saturating_sub(u64::from(!self.is_within));
        Self { step, is_within: false, answers: self.answers.clone() }
    }

    /// Nothing is shown before the first step.
    pub fn or_first(self) -> Self {
        Self { step: self.step.max(1), ..self }
    }
}

#[derive(Clone)]
struct State {
    machine: Machine,
    /// `None` in the middle of a step.
    pause: Option<Pause>,
    answers: Vec<String>,
}

impl State {
    fn leads_to(&self, moment: &Moment) -> bool {
        let is_past_start = self.pause != Some(Pause::Step);
        (self.machine.steps(), is_past_start) <= (moment.step, moment.is_within)
            && moment.answers.starts_with(&self.answers)
    }
}

pub struct Replay {
    pub script: Script,
    pub outline: Outline,
    pub procedures: Vec<String>,
    start: State,
    checkpoint: State,
    now: State,
}

impl Replay {
    pub fn new(script: Script) -> Result<Self, Error> {
        let outline = Outline::parse(&script.text)?;
        let design = outline.check()?;
        let setup = Setup {
            level: script.level.unwrap_or(usize::MAX),
            most_calls: MOST_CALLS,
            call_depth: DEEPEST_CALL,
            only: script.only.iter().cloned().collect(),
        };
        let machine = Machine::new(&design, &setup)?;
        let procedures = design.procedures().map(String::from).collect();
        let start = State { machine, pause: Some(Pause::Step), answers: Vec::new() };
        Ok(Self {
            script,
            outline,
            procedures,
            checkpoint: start.clone(),
            now: start.clone(),
            start,
        })
    }

    pub fn machine(&self) -> &Machine {
        &self.now.machine
    }

    /// The question, the fault or the end that it is at.
    pub fn halt(&self) -> Option<&Pause> {
        self.now.pause.as_ref().filter(|&pause| *pause != Pause::Step)
    }

    pub fn moment(&self) -> Moment {
        let answers = self.now.answers.clone();
        Moment { step: self.machine().steps(), is_within: self.halt().is_some(), answers }
    }

    /// Goes to a moment, or as near as the run comes. After a stop it can go on from where it is.
    pub fn seek(&mut self, moment: &Moment, control: &Control) -> Outcome<()> {
        if !self.now.leads_to(moment) {
            if !self.checkpoint.leads_to(moment) {
                self.checkpoint = self.start.clone();
            }
            self.now = self.checkpoint.clone();
        }
        let step = moment.step.saturating_add(moment.is_within.into());
        loop {
            match &self.now.pause {
                Some(Pause::Step) if self.machine().steps() >= step => return Ok(()),
                Some(Pause::Step) | None => {
                    self.advance(&Until { step, ..Until::default() }, control)?;
                }
                Some(_) => {
                    let answer = moment.answers.get(self.now.answers.len());
                    if answer.is_none_or(|answer| self.answer(answer).is_err()) {
                        return Ok(());
                    }
                }
            }
        }
    }

    /// Runs to the next pause.
    pub fn advance(&mut self, until: &Until, control: &Control) -> Outcome<()> {
        loop {
            let checkpoint = (self.machine().steps() + 1).next_multiple_of(CHECKPOINT_STEPS);
            let leg = Until { step: until.step.min(checkpoint), ..*until };
            self.now.pause = None;
            self.now.pause = Some(self.now.machine.run(&leg, control)?);
            let machine = &self.now.machine;
            if self.halt().is_some() || machine.steps() < checkpoint {
                return Ok(());
            }
            self.checkpoint = self.now.clone();
            if checkpoint >= until.step
                || machine.depth() <= until.depth
                || until.lines.contains(&machine.line())
            {
                return Ok(());
            }
        }
    }

    /// Runs to the end of a step that it is in the middle of.
    pub fn settle(&mut self, control: &Control) -> Outcome<()> {
        match self.now.pause {
            None => self.advance(&Until { step: 0, ..Until::default() }, control),
            Some(_) => Ok(()),
        }
    }

    /// Answers the question that it is at, or says what would.
    pub fn answer(&mut self, answer: &str) -> Result<(), String> {
        self.now.machine.answer(answer)?;
        self.now.answers.push(answer.into());
        self.now.pause = None;
        Ok(())
    }
}
