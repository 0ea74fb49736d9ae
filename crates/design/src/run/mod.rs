//! Running a design.
//!
//! A [`Machine`] has no input, output, thread or clock of its own, and keeps its calls on a stack
//! of its own. The same design and answers always give the same run, so going back is running a
//! new machine, or an earlier clone, to an earlier step.

mod answer;
mod calls;
mod compile;
mod execute;
mod heap;
mod inspect;
mod lower;
mod op;

use std::sync::Arc;

pub use self::calls::Call;
use self::calls::Calls;
use self::heap::Heap;
pub use self::inspect::{Frame, Value};
use self::op::{Compiled, Register};
use crate::error::{Error, Position, Result};
use crate::typed::Design;

/// How to run a design.
#[derive(Clone, Debug)]
pub struct Setup {
    /// Steps this many levels below the root of the diagram are to-dos, if they have steps.
    pub level: usize,
    /// The most nodes of the tree of calls, of which there is always the root.
    pub most_calls: usize,
    /// The most levels of that tree below its root.
    pub call_depth: usize,
    /// The procedures whose calls it has; all, if this is empty.
    pub only: Vec<String>,
}

impl Default for Setup {
    fn default() -> Self {
        Self { level: usize::MAX, most_calls: 1, call_depth: usize::MAX, only: Vec::new() }
    }
}

/// When to pause: at the first of these to hold. By default, never.
#[derive(Clone, Copy, Debug)]
pub struct Until<'a> {
    /// At a step, once [`Machine::steps`] is at least this.
    pub step: u64,
    /// At a step on any of these lines.
    pub lines: &'a [usize],
    /// At a step, if [`Machine::depth`] is at most this.
    pub depth: usize,
    /// After each line of output. None is then lost, if the caller takes it.
    pub print: bool,
}

impl Default for Until<'_> {
    fn default() -> Self {
        Self { step: u64::MAX, lines: &[], depth: 0, print: false }
    }
}

/// Why a machine is not running.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pause {
    /// It has come to a step, and done none of that yet.
    Step,
    /// It has printed a line.
    Print,
    /// It needs an [answer](Machine::answer).
    Question(Question),
    /// The program is over. The data of its main part can still be read.
    End,
    /// It can go no further. Its stack is as the fault found it.
    Fault(Error),
}

/// A to-do that a run has reached.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    /// Of its step.
    pub at: Position,
    /// What is to be done or found.
    pub prose: String,
    /// The kind of answer.
    pub wanted: AnswerKind,
    /// Whether it stands for native code, which is never run.
    pub is_native: bool,
}

/// What answers a question.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AnswerKind {
    /// `done`, nothing, or assignments.
    Done,
    /// `yes` or `no`.
    YesOrNo,
    /// A value of the type with this name.
    Value(String),
}

/// A call that has not returned.
#[derive(Clone, Copy)]
struct Activation {
    function: usize,
    /// The place of its first register.
    base: usize,
    /// The next instruction of its caller, and the caller's register for its result.
    back: usize,
    result: Register,
    /// Its node in the tree of calls, or else that of the nearest caller with one.
    node: usize,
    has_node: bool,
}

/// A design that runs, and can pause at any step.
#[derive(Clone)]
pub struct Machine {
    compiled: Arc<Compiled>,
    /// The next instruction.
    next: usize,
    stack: Vec<Activation>,
    registers: Vec<i64>,
    heap: Heap,
    /// A question, a fault or the end, which running again does not pass.
    halt: Option<Pause>,
    /// Whether a control has stopped it just short of a step.
    is_stopped: bool,
    steps: u64,
    counts: Vec<u64>,
    output: String,
    is_output_cut: bool,
    calls: Calls,
}

impl Machine {
    /// A machine before its first step, unless shared code beside native code is wrong.
    pub fn new(design: &Design, setup: &Setup) -> Result<Self> {
        let mut heap = Heap::new();
        let compiled = compile::compile(design, setup.level, &mut heap)?;
        let function = compiled.functions.len() - 1;
        let main = &compiled.functions[function];
        Ok(Self {
            next: main.entry,
            stack: vec![Activation {
                function,
                base: 0,
                back: 0,
                result: 0,
                node: 0,
                has_node: true,
            }],
            registers: vec![0; main.registers],
            heap,
            halt: None,
            is_stopped: false,
            steps: 0,
            counts: vec![0; compiled.lines.len()],
            output: String::new(),
            is_output_cut: false,
            calls: Calls::new(design, setup),
            compiled: compiled.into(),
        })
    }

    /// The steps so far, the current one included. A loop is a step again after each round.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// How often each of [`Outline::steps`](crate::Outline::steps) has been reached.
    pub fn counts(&self) -> &[u64] {
        &self.counts
    }

    /// The calls that have not returned, counting the main program as one.
    pub fn depth(&self) -> usize {
        self.stack.len()
    }

    /// What has been printed and not taken, in whole lines.
    pub fn output(&self) -> &str {
        &self.output
    }

    /// Whether lines are missing at the end of the output, which holds a megabyte.
    pub fn is_output_cut(&self) -> bool {
        self.is_output_cut
    }

    /// Empties the output.
    pub fn take_output(&mut self) -> String {
        self.is_output_cut = false;
        std::mem::take(&mut self.output)
    }
}
