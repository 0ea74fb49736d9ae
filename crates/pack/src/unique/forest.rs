//! A weighted sum of the counts of several problems, as one search with one progress and one memory.

use std::sync::Arc;

use backtrail_cover::{Cover, Solver, Tuning};
use backtrail_search::walk::{self, Node, Recall, Search, Tree};
use backtrail_search::{Control, Count, Meter, Outcome};

/// A problem that is stated only when its turn comes, and what each of its solutions counts for.
pub(super) struct Case {
    weight: u128,
    state: Box<dyn Fn() -> Cover + Send + Sync>,
}

impl Case {
    pub fn new(weight: u128, state: impl Fn() -> Cover + Send + Sync + 'static) -> Self {
        Self { weight, state: Box::new(state) }
    }
}

pub(super) fn count(cases: Vec<Case>, control: &Control) -> Outcome<Count> {
    walk::count(&Forest(cases.into()), None, control)
}

struct Forest(Arc<[Case]>);

impl Search for Forest {
    fn tree(&self, control: &Control) -> Box<dyn Tree> {
        let cases = self.0.clone();
        Box::new(Place { cases, control: control.clone(), latest: None, is_at_root: true })
    }

    fn memo(&self) -> (Recall, usize) {
        let tuning = Tuning::default();
        (tuning.recall, tuning.memory)
    }
}

/// The root has a child for each case, which is the root of that case's tree.
struct Place {
    cases: Arc<[Case]>,
    control: Control,
    /// The case that was entered last, and its tree.
    latest: Option<(u32, Box<dyn Tree>)>,
    is_at_root: bool,
}

impl Place {
    fn within(&mut self) -> &mut (u32, Box<dyn Tree>) {
        self.latest.as_mut().expect("a case has been entered")
    }
}

impl Tree for Place {
    fn root(&mut self, _: &mut Meter) -> Outcome<Node> {
        self.is_at_root = true;
        Ok(if self.cases.is_empty() { Node::Dead } else { Node::Branch(self.cases.len() as u32) })
    }

    fn enter(&mut self, depth: usize, child: u32, meter: &mut Meter) -> Outcome<Node> {
        if let Some(depth) = depth.checked_sub(1) {
            return self.within().1.enter(depth, child, meter);
        }
        if self.latest.as_ref().is_none_or(|&(case, _)| case != child) {
            self.control.proceed()?;
            let solver = Solver::new(&(self.cases[child as usize].state)());
            self.latest = Some((child, solver.tree(&self.control)));
        }
        self.is_at_root = false;
        self.within().1.root(meter)
    }

    fn weigh(&mut self, _: &mut Meter) -> Outcome<u128> {
        let case = self.within().0;
        Ok(self.cases[case as usize].weight)
    }

    fn key(&self, out: &mut Vec<u64>) {
        match &self.latest {
            Some((case, tree)) if !self.is_at_root => {
                out.push(u64::from(*case));
                tree.key(out);
            }
            _ => out.push(u64::MAX),
        }
    }

    fn spared(&mut self, steps: u64) {
        if let Some((_, tree)) = &mut self.latest {
            tree.spared(steps);
        }
    }
}
