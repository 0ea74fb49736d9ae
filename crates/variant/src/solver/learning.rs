//! The constraints for the search that learns. It takes some fifty times as long over a node, but
//! cuts short the trees in which the same conflict recurs.

use backtrail_search::{Constraints, Finding, Learner, Literal, Meter, Outcome};

use super::cells::CellSet;
use super::model::Model;
use super::sums::Sum;
use crate::{Automaton, Constraint, Digits, MAX_SIZE, digits};

pub(super) struct Learning {
    learner: Learner,
    cells: Vec<Options>,
    /// How many states are excluded.
    excluded: usize,
}

/// The option of each digit that a cell may take.
type Options = [Option<u32>; MAX_SIZE];

impl Learning {
    /// `None` if a sum is too long to spell out.
    pub fn new(model: &Model, candidates: &[Digits]) -> Option<Self> {
        let mut problem = Constraints::new(0);
        let mut scope = Scope { problem: &mut problem, candidates, cells: Vec::new(), off: None };
        scope.cells = candidates.iter().map(|&digits| scope.cell(digits)).collect();
        model.constraints.iter().try_for_each(|constraint| scope.add(constraint))?;
        for &[left, right] in &model.twins {
            scope.add_subset(left, right);
            scope.add_subset(right, left);
        }
        let cells = scope.cells;
        Some(Self { learner: Learner::of(&problem), cells, excluded: 0 })
    }

    /// Rules out all digits but these.
    pub fn limit(&mut self, candidates: &[Digits]) {
        for (cell, &digits) in self.cells.iter().zip(candidates) {
            among(cell, !digits)
                .for_each(|option| self.learner.add_clause([Literal::left(option)]));
        }
    }

    /// Rules out the solutions within each of these states. The list only grows from call to call.
    pub fn exclude(&mut self, states: &[Vec<Digits>]) {
        for state in &states[self.excluded..] {
            let others =
                self.cells.iter().zip(state).flat_map(|(cell, &known)| among(cell, !known));
            self.learner.add_clause(others.map(Literal::taken));
        }
        self.excluded = states.len();
    }

    /// Searches through at most `conflicts`. A solution comes as a candidate for each cell.
    pub fn search(&mut self, conflicts: u64, meter: &mut Meter) -> Outcome<Learnt> {
        Ok(match self.learner.next_solution(conflicts, meter)? {
            Finding::Solution(mut taken) => {
                taken.sort_unstable();
                let is_taken = |option: &Option<u32>| {
                    option.is_some_and(|option| taken.binary_search(&option).is_ok())
                };
                let digit = |cell: &Options| cell.iter().position(is_taken).map_or(0, |at| 1 << at);
                Learnt::Solution(self.cells.iter().map(digit).collect())
            }
            Finding::Exhausted => Learnt::Exhausted,
            Finding::Undecided => Learnt::Undecided,
        })
    }
}

pub(super) enum Learnt {
    Solution(Vec<Digits>),
    Exhausted,
    Undecided,
}

fn among(cell: &Options, digits: Digits) -> impl Iterator<Item = u32> {
    digits::each(digits).filter_map(|digit| cell[usize::from(digit - 1)])
}

/// The whole puzzle, or a branch of a choice. A branch has its own copy of its cells, and while it
/// is off none of its options is taken.
struct Scope<'a> {
    problem: &'a mut Constraints,
    candidates: &'a [Digits],
    cells: Vec<Options>,
    off: Option<u32>,
}

impl Scope<'_> {
    fn exactly_one(&mut self, options: impl IntoIterator<Item = u32>) {
        let members: Vec<_> = options.into_iter().chain(self.off).collect();
        self.problem.group(&members, 1..=1);
    }

    /// New options of which exactly one is taken.
    fn alternatives(&mut self, count: usize) -> Vec<u32> {
        let options: Vec<_> = (0..count).map(|_| self.problem.option()).collect();
        self.exactly_one(options.iter().copied());
        options
    }

    fn cell(&mut self, candidates: Digits) -> Options {
        let mut cell = Options::default();
        let options = self.alternatives(candidates.count_ones() as usize);
        for (digit, option) in digits::each(candidates).zip(options) {
            cell[usize::from(digit - 1)] = Some(option);
        }
        cell
    }

    fn implies(&mut self, all: &[u32], any: impl IntoIterator<Item = u32>) {
        let premises = all.iter().copied().map(Literal::left);
        self.problem.clause(premises.chain(any.into_iter().map(Literal::taken)));
    }

    fn places(&self, cells: &[usize], digit: usize) -> Vec<u32> {
        cells.iter().filter_map(|&cell| self.cells[cell][digit]).collect()
    }

    fn add(&mut self, constraint: &Constraint) -> Option<()> {
        let size = self.candidates.len().isqrt();
        match constraint {
            Constraint::Within(cell, digits) => {
                let cell = self.cells[*cell];
                self.exactly_one(among(&cell, *digits));
            }
            Constraint::Distinct(cells) | Constraint::Combination(cells, _)
                if constraint.cells().len() < cells.len() =>
            {
                self.exactly_one([]);
            }
            Constraint::Distinct(cells) if cells.len() >= size => {
                (0..size).for_each(|digit| self.exactly_one(self.places(cells, digit)));
            }
            Constraint::Distinct(cells) => {
                (0..size).for_each(|digit| self.problem.group(&self.places(cells, digit), 0..=1));
            }
            Constraint::Combination(cells, sets) => {
                // A digit is in one of the cells, or else the set lacks it.
                let options = self.alternatives(sets.len());
                for digit in 0..size {
                    let lacking =
                        sets.iter().zip(&options).filter(|(set, _)| *set >> digit & 1 == 0);
                    let places = self.places(cells, digit);
                    self.exactly_one(lacking.map(|(_, &option)| option).chain(places));
                }
            }
            Constraint::Sum(terms, total) => {
                self.add(&Sum::new(terms.iter().copied(), *total).automaton(self.candidates)?)?;
            }
            Constraint::Automaton(automaton) => self.add_automaton(automaton),
            Constraint::Choice(branches) => {
                for (branch, on) in branches.iter().zip(self.alternatives(branches.len())) {
                    self.add_branch(branch, on)?;
                }
            }
        }
        Some(())
    }

    /// Each digit in `part` is in `whole`.
    fn add_subset(&mut self, part: CellSet, whole: CellSet) {
        let [part, whole] = [part, whole].map(|set| set.iter().collect::<Vec<_>>());
        for digit in 0..MAX_SIZE {
            for place in self.places(&part, digit) {
                self.implies(&[place], self.places(&whole, digit));
            }
        }
    }

    /// An option for each state. A state and a digit lead to a next state and come from an earlier
    /// one, and each of them needs some edge.
    fn add_automaton(&mut self, automaton: &Automaton) {
        let mut sources = self.alternatives(1);
        for (at, layer) in automaton.layers.iter().enumerate() {
            let count = automaton.layers.get(at + 1).map_or(1, |next| next.states().len());
            let targets = self.alternatives(count);
            let cell = self.cells[layer.cell];
            let mut edges = Vec::new();
            for (leaving, &source) in layer.states().zip(&sources) {
                for edge in leaving {
                    let target = targets[edge.target as usize];
                    edges.extend(among(&cell, edge.digits).map(|digit| [source, digit, target]));
                }
            }
            self.add_edges(&sources, &cell, &mut edges);
            edges.iter_mut().for_each(|edge| edge.reverse());
            self.add_edges(&targets, &cell, &mut edges);
            sources = targets;
        }
    }

    /// Edges are a state, a digit, and the state at the other end.
    fn add_edges(&mut self, states: &[u32], cell: &Options, edges: &mut [[u32; 3]]) {
        for digit in among(cell, !0) {
            self.implies(
                &[digit],
                edges.iter().filter(|edge| edge[1] == digit).map(|edge| edge[0]),
            );
        }
        edges.sort_unstable();
        for &state in states {
            let from = &edges[edges.partition_point(|edge| edge[0] < state)..];
            let from = &from[..from.partition_point(|edge| edge[0] == state)];
            self.implies(&[state], from.iter().map(|edge| edge[1]));
            self.implies(&[state], from.iter().map(|edge| edge[2]));
            for alike in from.chunk_by(|a, b| a[1] == b[1]) {
                self.implies(&[state, alike[0][1]], alike.iter().map(|edge| edge[2]));
            }
        }
    }

    fn add_branch(&mut self, branch: &[Constraint], on: u32) -> Option<()> {
        let off = self.problem.option();
        self.problem.group(&[on, off], 1..=1);
        let cells = vec![Options::default(); self.cells.len()];
        let mut inner =
            Scope { problem: self.problem, candidates: self.candidates, cells, off: Some(off) };
        for cell in branch.iter().flat_map(Constraint::cells) {
            if inner.cells[cell] == Options::default() {
                let copy = inner.cell(self.candidates[cell]);
                for (copy, original) in among(&copy, !0).zip(among(&self.cells[cell], !0)) {
                    inner.implies(&[copy], [original]);
                    inner.implies(&[on, original], [copy]);
                }
                inner.cells[cell] = copy;
            }
        }
        branch.iter().try_for_each(|constraint| inner.add(constraint))
    }
}

#[cfg(test)]
mod tests {
    use backtrail_search::Control;

    use super::*;
    use crate::Solver;

    #[test]
    fn every_kind_of_constraint_keeps_its_solutions() {
        let control = Control::new();
        let meter = &mut Meter::start(&control).unwrap();
        for rules in [
            ".Cage~7~R1C1~R1C2~R2C3.Sum~9~R2C1~R3C3~R4C4",
            ".Thermo~R1C1~R2C2~R3C3.Whisper~2~R4C1~R4C2~R3C2.AntiKnight",
            ".PillArrow~2~R1C1~R1C2~R2C2~R2C3~R3C3~R3C4~R4C4",
            ".Or.Cage~3~R1C1~R1C2.And.Renban~R2C1~R3C2~R4C3.~R1C1_4.End.Cage~30~R4C3~R4C4.End",
            ".Or.Or.V~R1C1~R1C2.Thermo~R1C1~R1C2~R1C3.End.AllDifferent~R1C1~R2C3~R3C2~R4C4.End",
            ".NoBoxes.Jigsaw~0001201122313332.~R1C1_1~R1C2_2~R1C3_3",
            ".Regex~KDEuKXwoLjIp~R1C1~R3C3",
        ] {
            let puzzle = crate::read(&format!(".Shape~4x4{rules}")).unwrap().0;
            let solver = Solver::new(&puzzle.rules, &puzzle.candidates);
            let mut learning = Learning::new(&solver.model, &solver.model.candidates).unwrap();
            let mut found = Vec::new();
            while let Learnt::Solution(solution) = learning.search(u64::MAX, meter).unwrap() {
                found.push(solution);
                learning.exclude(&found);
            }
            let count = found.len() as u128 * solver.symmetry.order();
            assert_eq!(solver.count(u128::MAX, &control), Ok(count), "{rules}");
        }
    }
}
