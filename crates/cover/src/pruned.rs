//! The tree without branches that are proved to have no solution. The others come in their order.
//!
//! While solutions keep coming, this only notes the path. Once the walk stalls, it takes turns with
//! the search that learns, which is asked the first of these until it knows, then the others in turn:
//!
//! - Is there any solution? That is a [`Race`], which all threads share.
//! - Is there one below the highest node on the path that is not known to have one? This is the
//!   question that matters, but it may be hard.
//! - Which is the highest node on the path that is easily refuted?

use std::sync::{Arc, Mutex};

use backtrail_search::walk::{Node, Recall, Search, Tree};
use backtrail_search::{Control, Finding, Guided, Literal, Meter, Outcome, Verdict};

use crate::constraints::constraints;
use crate::layout::Layout;
use crate::race::Race;
use crate::turns::{Share, TURN, Turns, head_start};

/// A list remembers dead ends in this fraction of the memory that a count has.
const MEMORY_ONE_IN: usize = 8;

/// So many head starts without a solution are a stall. After each in which the learner was of no
/// help, patience doubles, up to so many.
const PATIENCE: u64 = 4;
const MOST_PATIENCE: u64 = 1024;

/// A refutation is of help if it is at least this far above the dead end that the walk had reached.
const HELPFUL_HEIGHT: usize = 12;

/// A search whose trees are [`Pruned`].
pub(crate) struct Pruning {
    layout: Layout,
    root: Arc<Mutex<Root>>,
}

/// What the threads know of whether there is any solution.
#[derive(Default)]
struct Root {
    race: Option<Race>,
    answer: Option<Finding>,
}

impl Pruning {
    pub fn new(layout: &Layout) -> Self {
        Self { layout: layout.clone(), root: Arc::default() }
    }
}

impl Search for Pruning {
    fn tree(&self, control: &Control) -> Box<dyn Tree> {
        Box::new(Pruned {
            tree: self.layout.tree(control),
            path: Vec::new(),
            degree: 0,
            refuted: None,
            proven: None,
            stalled: 0,
            patience: PATIENCE * head_start(&self.layout.cover),
            adviser: None,
            layout: self.layout.clone(),
            root: self.root.clone(),
        })
    }

    fn memo(&self) -> (Recall, usize) {
        (self.layout.tuning.recall, self.layout.tuning.memory / MEMORY_ONE_IN)
    }
}

#[derive(Clone, Copy)]
struct Step {
    child: u32,
    degree: u32,
}

struct Pruned {
    tree: Box<dyn Tree>,
    path: Vec<Step>,
    /// Of the latest branch.
    degree: u32,
    /// The depth of a node on the path that has no solution, and of the deepest known to have one.
    refuted: Option<usize>,
    proven: Option<usize>,
    /// The walk's work since its latest solution.
    stalled: u64,
    patience: u64,
    adviser: Option<Adviser>,
    layout: Layout,
    root: Arc<Mutex<Root>>,
}

/// What only a walk that has stalled needs.
struct Adviser {
    turns: Turns,
    share: Share,
    guided: Option<Guided>,
    /// The options of the latest solution that the learner found, in order.
    witness: Option<Vec<u32>>,
    /// The work on the highest open node, less that on the whole path.
    lead: i64,
    /// During a stall, whether it has been of help.
    has_helped: Option<bool>,
}

impl Pruned {
    #[cold]
    fn take_advice(&mut self, meter: &mut Meter) -> Outcome<()> {
        let mut adviser = self.adviser.take().unwrap_or_else(|| Adviser {
            turns: Turns::new(&self.layout.cover),
            share: Share::Least,
            guided: None,
            witness: None,
            lead: 0,
            has_helped: None,
        });
        let walked = self.stalled - self.patience;
        self.stalled = self.patience;
        adviser.turns.walked(walked, adviser.share, || self.progress());
        let mut outcome = Ok(());
        if !adviser.turns.is_the_walks() {
            let before = meter.clock();
            outcome = match self.proven {
                None => self.ask_about_root(&mut adviser, meter),
                Some(_) => self.ask_about_path(&mut adviser, meter),
            };
            adviser.turns.learnt(meter.clock() - before, adviser.share);
        }
        let helps = self.refuted.is_some_and(|depth| depth + HELPFUL_HEIGHT <= self.path.len());
        *adviser.has_helped.get_or_insert(false) |= helps;
        self.adviser = Some(adviser);
        outcome
    }

    fn end_stall(&mut self) {
        let Some(adviser) = &mut self.adviser else { return };
        let Some(has_helped) = adviser.has_helped.take() else { return };
        adviser.turns.forget_progress();
        let unit = head_start(&self.layout.cover);
        self.patience = match has_helped {
            true => PATIENCE * unit,
            false => (2 * self.patience).min(MOST_PATIENCE * unit),
        };
    }

    /// How far the walk is through the deepest node that is known to have a solution.
    fn progress(&self) -> f64 {
        let open = self.path[self.proven.unwrap_or(0)..].iter().rev();
        open.fold(0.0, |deeper, step| (f64::from(step.child) + deeper) / f64::from(step.degree))
    }

    fn ask_about_root(&mut self, adviser: &mut Adviser, meter: &mut Meter) -> Outcome<()> {
        // While another thread asks, this one walks on.
        let Ok(mut root) = self.root.try_lock() else {
            adviser.turns.learnt(TURN, adviser.share);
            return Ok(());
        };
        match &root.answer {
            None => {
                let race = root.race.get_or_insert_with(|| Race::beside_a_walk(&self.layout));
                let finding = race.advance(meter)?;
                if finding != Finding::Undecided {
                    adviser.guided = root.race.take().and_then(|race| race.guided);
                    root.answer = Some(finding);
                }
            }
            Some(Finding::Solution(taken)) => {
                adviser.note_witness(taken.clone());
                self.proven = Some(0);
            }
            Some(_) => self.refuted = Some(0),
        }
        Ok(())
    }

    fn ask_about_path(&mut self, adviser: &mut Adviser, meter: &mut Meter) -> Outcome<()> {
        adviser.share = Share::Quarter;
        let (literals, ends) = self.literals();
        meter.work(literals.len() as u64 / 16)?;
        let depth_of = |first: usize| ends.partition_point(|&end| end < first);
        if let Some(agreed) = adviser.agreement(&literals) {
            self.proven = self.proven.max(Some(depth_of(agreed + 1) - 1));
        }
        let highest_open = self.proven.map_or(0, |proven| proven + 1).min(self.path.len());
        let guided =
            adviser.guided.get_or_insert_with(|| Guided::new(&constraints(&self.layout.cover)));
        let before = meter.clock();
        let asks_high = adviser.lead <= 0;
        let verdict = match asks_high {
            true => guided.solve(&literals[..ends[highest_open]], TURN, meter)?,
            false => guided.learner.solve(&literals, TURN, meter)?,
        };
        let work = 1 + (meter.clock() - before) as i64;
        adviser.lead += if asks_high { work } else { -work };
        match verdict {
            Verdict::Solution(taken) => adviser.note_witness(taken),
            Verdict::Refuted(first) => self.refuted = Some(depth_of(first)),
            Verdict::Undecided => {}
        }
        Ok(())
    }

    /// What the path takes and rules out, and for each depth how much of that is above it.
    fn literals(&self) -> (Vec<Literal>, Vec<usize>) {
        let mut literals = Vec::new();
        let mut ends = vec![0];
        for (depth, step) in self.path.iter().enumerate() {
            literals.extend(self.tree.choice(depth, step.child).map(Literal::taken));
            let earlier = (0..step.child).filter_map(|child| self.tree.choice(depth, child));
            literals.extend(earlier.map(Literal::left));
            ends.push(literals.len());
        }
        (literals, ends)
    }
}

impl Adviser {
    fn note_witness(&mut self, mut taken: Vec<u32>) {
        taken.sort_unstable();
        self.witness = Some(taken);
        self.turns.forget_progress();
    }

    /// How many of the first `literals` hold in the witness.
    fn agreement(&self, literals: &[Literal]) -> Option<usize> {
        let witness = self.witness.as_ref()?;
        let holds = |it: &&Literal| witness.binary_search(&it.option()).is_ok() == it.is_taken();
        Some(literals.iter().take_while(holds).count())
    }
}

impl Tree for Pruned {
    fn root(&mut self, meter: &mut Meter) -> Outcome<Node> {
        self.path.clear();
        self.proven = self.proven.min(Some(0));
        self.refuted = self.refuted.filter(|&depth| depth == 0);
        let node = self.tree.root(meter)?;
        if let Node::Branch(degree) = node {
            self.degree = degree;
        }
        Ok(node)
    }

    fn enter(&mut self, depth: usize, child: u32, meter: &mut Meter) -> Outcome<Node> {
        if self.refuted.is_some_and(|refuted| refuted <= depth) {
            return Ok(Node::Dead);
        }
        self.refuted = None;
        self.proven = self.proven.min(Some(depth));
        let degree = self.path.get(depth).map_or(self.degree, |step| step.degree);
        self.path.truncate(depth);
        self.path.push(Step { child, degree });
        let before = meter.clock();
        let node = self.tree.enter(depth, child, meter)?;
        self.stalled += meter.clock() - before;
        match node {
            Node::Branch(degree) => self.degree = degree,
            Node::Leaf => {
                self.proven = Some(depth + 1);
                self.stalled = 0;
                self.end_stall();
            }
            Node::Dead if self.stalled > self.patience => self.take_advice(meter)?,
            Node::Dead => {}
        }
        Ok(node)
    }

    fn solution(&self, out: &mut Vec<u32>) {
        self.tree.solution(out);
    }

    fn key(&self, out: &mut Vec<u64>) {
        self.tree.key(out);
    }

    fn spared(&mut self, steps: u64) {
        self.tree.spared(steps);
    }
}
