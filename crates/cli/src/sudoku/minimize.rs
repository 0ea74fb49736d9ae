//! `sudoku minimize`

use backtrail_search::{Control, Outcome};
use backtrail_sudoku::{
    Cell, Effort, Format, NotUnique, Puzzle, minimize, minimize_givens, redundant_clues,
    redundant_givens,
};
use clap::Args;
use serde_json::json;

use super::draw;
use super::files::Files;
use super::parts::{listed, names, part_word};
use super::pipeline::{self, Answers, Entry, Job, each};
use crate::args::{BoardReport, Limits, Style};
use crate::session::Status;

#[derive(Args)]
pub struct Minimize {
    #[command(flatten)]
    files: Files,
    /// Only list the givens and clues of which any one could go, or say `minimal`
    #[arg(long)]
    list: bool,
    /// Leave a variant's cages, lines and other clues alone
    #[arg(long)]
    keep_clues: bool,
    /// Try the givens and clues in a random order, not from the first
    #[arg(long, value_name = "S", conflicts_with = "list")]
    seed: Option<u64>,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    output: BoardReport,
}

impl Minimize {
    pub fn run(self) -> Status {
        let job = Minimizing { style: self.output.style(), command: &self };
        pipeline::run(&self.files, &self.limits, &self.output.report.destination, || Ok(job))
    }

    fn list(&self, puzzle: &Puzzle, control: &Control) -> Outcome<Result<Spare, NotUnique>> {
        let cells = match redundant_givens(puzzle, control)? {
            Ok(cells) => cells,
            Err(why) => return Ok(Err(why)),
        };
        let indices = match puzzle.is_variant() && !self.keep_clues {
            true => redundant_clues(puzzle, control)?.unwrap_or_default(),
            false => Vec::new(),
        };
        let rules = puzzle.rule_names();
        let clues = indices.into_iter().map(|index| rules[index].clone()).collect();
        Ok(Ok(Spare { shown: puzzle.clone(), cells, clues }))
    }

    fn remove(&self, puzzle: &Puzzle, control: &Control) -> Outcome<Result<Spare, NotUnique>> {
        let thin_out = if self.keep_clues { minimize_givens } else { minimize };
        Ok(thin_out(puzzle, self.seed, control)?.map(|minimal| Spare {
            cells: lost(given_cells(puzzle), given_cells(&minimal)),
            clues: lost(puzzle.rule_names(), minimal.rule_names()),
            shown: minimal,
        }))
    }
}

fn given_cells(puzzle: &Puzzle) -> Vec<Cell> {
    let size = puzzle.shape().size();
    let given = (0..size * size).filter(|&cell| puzzle.givens().digits()[cell] != 0);
    given.map(|cell| Cell { row: cell / size, column: cell % size }).collect()
}

/// The items that a list has lost, given those that it has kept, in the same order.
fn lost<T: PartialEq>(mut all: Vec<T>, kept: Vec<T>) -> Vec<T> {
    let mut kept = kept.into_iter().peekable();
    all.retain(|item| kept.next_if_eq(item).is_none());
    all
}

struct Minimizing<'a> {
    style: Style,
    command: &'a Minimize,
}

/// The givens and clues that a puzzle does not need.
struct Spare {
    /// The puzzle with them if they are only listed, and else without.
    shown: Puzzle,
    cells: Vec<Cell>,
    clues: Vec<String>,
}

impl Job for Minimizing<'_> {
    type Answer = Result<Spare, NotUnique>;

    fn style(&self) -> Style {
        self.style
    }

    fn effort(&self) -> Effort {
        Effort::Study
    }

    fn answer(&self, puzzles: &[&Puzzle], control: &Control) -> Answers<Self::Answer> {
        let answer = if self.command.list { Minimize::list } else { Minimize::remove };
        each(puzzles, |puzzle| answer(self.command, puzzle, control))
    }

    fn show(&self, entry: Entry, answer: &Self::Answer, out: &mut Vec<u8>) -> Status {
        let Spare { shown, cells, clues } = match answer {
            Ok(spare) => spare,
            Err(why) => return self.show_word(entry, why, out),
        };
        match (self.style, self.command.list) {
            (Style::Plain, false) => Format::Line.write_whole(shown, out),
            (Style::Plain, true) if cells.is_empty() && clues.is_empty() => {
                out.extend_from_slice(b"minimal\n");
            }
            (Style::Plain, true) => draw::write_lines([listed(cells, clues)], out),
            (Style::Json, list) => {
                let mut details = match list {
                    true => json!({ "redundant": names(cells) }),
                    false => {
                        json!({ "minimal": part_word(shown, entry.puzzle), "removed": names(cells) })
                    }
                };
                if entry.puzzle.is_variant() {
                    details["rules"] = json!(clues);
                }
                entry.write_json("unique", details, out);
            }
            (Style::Drawn { colour }, list) => {
                let what = if list { "could each go" } else { "removed" };
                let givens = shown.givens();
                let heading = format!("givens: {}; {what}: {}", givens.filled(), cells.len());
                entry.place.write_heading(heading, out);
                draw::write_lines(draw::board(givens, shown, cells, colour), out);
                let what = if list { "Could go" } else { "Removed" };
                draw::write_lines(clues.iter().map(|clue| format!("{what}: {clue}")), out);
                if shown.is_variant() && !list {
                    Format::Line.write_whole(shown, out);
                }
            }
        }
        Status::Done
    }
}
