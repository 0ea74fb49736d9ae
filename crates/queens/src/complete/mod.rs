//! Completing a board that has some queens placed and some squares blocked.
//!
//! A roomy board falls to local search at once, however large (`evict.rs`). A tight one needs a search
//! that can prove there is no way: exact cover is quickest, unless it keeps meeting one hidden
//! contradiction, which the search that learns sees through. The three take turns, with a budget
//! that doubles, and none looks at the clock, so the answer is reproducible.

mod evict;
mod open;

use std::collections::HashSet;
use std::ops::ControlFlow;

use backtrail_cover::Solver;
use backtrail_search::{Control, Count, Finding, Meter, Outcome};

use self::evict::Evictions;
use self::open::Open;
use crate::{Size, SizeError, Square, Verdict, verify_squares};

/// CSPLib's boards reach 7,907. A tight board takes some 300 bytes for each free square.
pub(crate) const LARGEST: usize = 10_000;

/// The first round's budgets: squares for local search, nodes for exact cover, and conflicts for
/// learning. Exact cover gets most of the time, as it wins on most hard boards.
const LOOKS: u64 = 100_000;
const NODES: u64 = 20_000;
const CONFLICTS: u64 = 30;

/// A board to complete.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    n: usize,
    queens: Vec<Square>,
    blocked: HashSet<Square>,
    /// Diagonals that are blocked whole, as [`Square::lines`] numbers them.
    excluded: HashSet<usize>,
}

/// A diagonal, by what its squares have in common when counted from 0.
#[derive(Clone, Copy)]
pub(crate) enum Diagonal {
    /// Row plus column.
    Sum(i64),
    /// Row minus column.
    Difference(i64),
}

/// A square that is not on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{square} is not on a board of {n}x{n}")]
#[non_exhaustive]
pub struct OutsideError {
    square: Square,
    n: usize,
}

/// What is wrong with the queens that are placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// These two attack each other.
    #[error("the queens on {0} and {1} attack each other")]
    Attack(Square, Square),
    /// This one stands on a blocked square.
    #[error("the queen on {0} stands on a blocked square")]
    Blocked(Square),
}

impl Board {
    /// An empty board with `n` squares a side, from 1 to 10,000.
    pub fn new(n: usize) -> Result<Self, SizeError> {
        match n {
            1..=LARGEST => Ok(Self {
                n,
                queens: Vec::new(),
                blocked: HashSet::new(),
                excluded: HashSet::new(),
            }),
            _ => Err(SizeError { most: LARGEST }),
        }
    }

    /// The number of squares a side.
    pub fn size(&self) -> usize {
        self.n
    }

    /// Puts a queen on `square`, where she stays.
    pub fn place(&mut self, square: Square) -> Result<(), OutsideError> {
        self.holds(square)?;
        // One more than n are sure to show an attack.
        if self.queens.len() <= self.n && !self.queens.contains(&square) {
            self.queens.push(square);
        }
        Ok(())
    }

    /// Forbids `square`. Queens still attack across it.
    pub fn block(&mut self, square: Square) -> Result<(), OutsideError> {
        self.holds(square)?;
        self.blocked.insert(square);
        Ok(())
    }

    /// Forbids every square of a diagonal, and returns whether the board has it.
    pub(crate) fn exclude(&mut self, diagonal: Diagonal) -> bool {
        let last = self.n as i64 - 1;
        let (row, column, direction) = match diagonal {
            Diagonal::Sum(sum) => (sum.min(last), sum - sum.min(last), 2),
            Diagonal::Difference(difference) => (difference.max(0), (-difference).max(0), 3),
        };
        let is_inside = [row, column].iter().all(|at| (0..=last).contains(at));
        if is_inside {
            let square = Square { row: row as u32, column: column as u32 };
            self.excluded.insert(square.lines(self.n)[direction]);
        }
        is_inside
    }

    fn is_blocked(&self, square: Square) -> bool {
        self.blocked.contains(&square)
            || square.lines(self.n).iter().any(|line| self.excluded.contains(line))
    }

    fn holds(&self, square: Square) -> Result<(), OutsideError> {
        let is_inside = (square.row.max(square.column) as usize) < self.n;
        if is_inside { Ok(()) } else { Err(OutsideError { square, n: self.n }) }
    }

    /// A reason why the board has no completion, if the placed queens show one.
    pub fn flaw(&self) -> Option<Flaw> {
        match verify_squares(self.n, self.queens.iter().copied()) {
            Verdict::Attack(one, other) => Some(Flaw::Attack(one, other)),
            _ => {
                self.queens.iter().find(|&&queen| self.is_blocked(queen)).map(|&q| Flaw::Blocked(q))
            }
        }
    }

    /// Each row's column, with `added` beside the queens that are placed.
    fn solution(&self, added: impl Iterator<Item = Square>) -> Vec<u32> {
        let mut columns = vec![0; self.n];
        self.queens.iter().copied().chain(added).for_each(|q| columns[q.row as usize] = q.column);
        columns
    }
}

/// A solution with the board's queens and none on a blocked square, or `None` if there is none.
///
/// Of several it is the same one whatever the threads and vectors. A later release may pick another.
pub fn complete(board: &Board, control: &Control) -> Outcome<Option<Vec<u32>>> {
    let meter = &mut Meter::start(control)?;
    let Some(open) = Open::unless_hopeless(board, meter)? else { return Ok(None) };
    let mut evictions = Evictions::new(&open);
    let mut exhaustive = None;
    for effort in (0..).map(|round: u32| 1u64 << round.min(30)) {
        if let Some(added) = evictions.run(effort * (LOOKS + 20 * open.len() as u64), meter)? {
            return Ok(Some(board.solution(added.into_iter())));
        }
        let (squares, solutions, learner) = match &mut exhaustive {
            Some(exhaustive) => exhaustive,
            none => {
                let solutions = open.solver(meter)?.unaided_solutions(control);
                none.insert((open.squares().collect::<Vec<_>>(), solutions, open.learner()))
            }
        };
        // A node costs more on a board with more free squares.
        let nodes = effort * NODES / (1 + open.len() as u64 / 2000);
        let taken = match solutions.next_under(&control.child().with_node_limit(nodes)) {
            Ok(taken) => taken,
            Err(_) => match control
                .proceed()
                .and_then(|()| learner.next_solution(effort * CONFLICTS, meter))?
            {
                Finding::Solution(taken) => Some(taken.into_iter().map(|at| at as usize).collect()),
                Finding::Exhausted => None,
                Finding::Undecided => continue,
            },
        };
        return Ok(taken.map(|taken| board.solution(taken.iter().map(|&at| squares[at]))));
    }
    unreachable!("the rounds do not end")
}

/// The number of completions, counted on all of the control's threads.
pub fn count_completions(board: &Board, control: &Control) -> Outcome<Count> {
    let is_empty = board.queens.is_empty() && board.blocked.is_empty() && board.excluded.is_empty();
    if is_empty && let Ok(size) = Size::new(board.n) {
        return crate::count(size, control).map(Count::from);
    }
    let completions = Completions::of(board, control)?;
    completions.map_or(Ok(Count::default()), |all| all.solver.count(control))
}

/// Shows `visit` each completion until it breaks, in an order that does not depend on the threads.
pub fn for_each_completion(
    board: &Board,
    control: &Control,
    visit: impl FnMut(&[u32]) -> ControlFlow<()> + Send,
) -> Outcome<()> {
    Completions::of(board, control)?.map_or(Ok(()), |all| all.for_each(control, visit))
}

/// A board as an exact cover problem, with an option for each free square.
pub struct Completions {
    board: Board,
    squares: Vec<Square>,
    solver: Solver,
}

impl Completions {
    /// `None` if there is no completion, which learning proves far sooner than exact cover.
    pub fn of(board: &Board, control: &Control) -> Outcome<Option<Self>> {
        if complete(board, control)?.is_none() {
            return Ok(None);
        }
        let meter = &mut Meter::start(control)?;
        let Some(open) = Open::unless_hopeless(board, meter)? else { return Ok(None) };
        let solver = open.solver(meter)?;
        Ok(Some(Self { board: board.clone(), squares: open.squares().collect(), solver }))
    }

    /// As [`for_each_completion`].
    pub fn for_each(
        &self,
        control: &Control,
        mut visit: impl FnMut(&[u32]) -> ControlFlow<()> + Send,
    ) -> Outcome<()> {
        self.solver.for_each_solution(control, |taken| {
            visit(&self.board.solution(taken.iter().map(|&at| self.squares[at])))
        })
    }
}
