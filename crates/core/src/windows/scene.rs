//! What a solve window shows of a search's state.

use std::cell::Cell;

use backtrail_queens::Queens;
use backtrail_search::{Lookahead, Places, Problem};
use backtrail_sudoku::{Grid, Sudoku};
use serde_json::{Value, json};

/// A state that the page can draw.
pub trait Scene: Clone + Send + 'static {
    /// Fields of a frame: `board`, and whatever else there is to see.
    fn fields(&self) -> Value;
}

impl Scene for Grid {
    fn fields(&self) -> Value {
        json!({ "board": self.digits() })
    }
}

/// The column of each row's queen. An open row has none, or one that is off the board.
impl Scene for Vec<u32> {
    fn fields(&self) -> Value {
        json!({ "board": self })
    }
}

/// A count of solutions.
impl Scene for u128 {
    fn fields(&self) -> Value {
        json!({ "board": [self] })
    }
}

impl Scene for Queens {
    fn fields(&self) -> Value {
        AsRef::<Vec<u32>>::as_ref(self).fields()
    }
}

impl Scene for Sudoku {
    fn fields(&self) -> Value {
        self.grid().fields()
    }
}

impl<P: Places + Scene> Scene for Lookahead<P> {
    fn fields(&self) -> Value {
        let puzzle = self.puzzle();
        let mut fields = puzzle.fields();
        fields["candidates"] = self.candidates().map(|it| json!(puzzle.locate(it))).collect();
        fields["struck"] = self.struck().map(|it| json!(puzzle.locate(it))).collect();
        fields
    }
}

/// A problem that remembers its latest try, which leaves no mark on the board if it is rejected.
#[derive(Clone)]
pub struct Traced<P: Problem, Puzzle> {
    problem: P,
    /// It knows the place and the value of a choice.
    puzzle: Puzzle,
    latest: Cell<Option<P::Choice>>,
}

impl<P: Problem, Puzzle> Traced<P, Puzzle> {
    pub fn new(problem: P, puzzle: Puzzle) -> Self {
        Self { problem, puzzle, latest: None.into() }
    }
}

impl<P: Problem, Puzzle> Problem for Traced<P, Puzzle> {
    type Choice = P::Choice;

    fn is_solved(&self) -> bool {
        self.problem.is_solved()
    }

    fn choices(&self) -> impl Iterator<Item = P::Choice> {
        self.problem.choices()
    }

    fn allows(&self, choice: P::Choice) -> bool {
        self.latest.set(Some(choice));
        self.problem.allows(choice)
    }

    fn place(&mut self, choice: P::Choice) {
        self.problem.place(choice);
    }

    fn undo(&mut self, choice: P::Choice) {
        self.latest.set(Some(choice));
        self.problem.undo(choice);
    }
}

impl<P, Puzzle> Scene for Traced<P, Puzzle>
where
    P: Problem<Choice: Send> + Scene,
    Puzzle: Places<Choice = P::Choice> + Scene,
{
    fn fields(&self) -> Value {
        let mut fields = self.problem.fields();
        fields["choice"] = json!(self.latest.get().map(|choice| self.puzzle.locate(choice)));
        fields
    }
}
